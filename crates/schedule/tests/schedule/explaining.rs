use fastrand::Rng;
use threshold_schedule::{Budget, HORIZON, Resource, Slot, Task, Wait, Way, Wishes, arrange, chain, retime, waits};

use crate::oracle::{end, is_valid};
use crate::problems::{problem, task, tiny, way};
use crate::seeds;

fn at<const N: usize>(starts: [u32; N]) -> [Slot; N] {
    starts.map(|start| Slot { option: 0, start })
}

#[test]
fn every_task_that_starts_late_has_a_true_reason() {
    for seed in seeds(400) {
        let problem = tiny(&mut Rng::with_seed(seed), 8);
        let Some(found) = arrange(&problem, &Wishes::default(), Budget::steps(20_000)).unwrap() else { continue };
        for (task, wait) in waits(&problem, &found.slots).into_iter().enumerate() {
            let start = found.slots[task].start;
            assert_eq!(wait.is_some(), start > 0, "seed {seed}");
            if let Some(Wait::Task(other) | Wait::Person { task: other, .. } | Wait::Resource { task: other, .. }) =
                wait
            {
                assert_eq!(end(&problem, other, found.slots[other]), start, "seed {seed}");
            }
            let mut sooner = found.slots.clone();
            sooner[task].start = start.saturating_sub(1);
            assert!(start == 0 || !is_valid(&problem, &sooner), "seed {seed}");
        }
    }
}

#[test]
fn each_kind_of_wait_is_named_and_the_chain_follows_them() {
    let wash = |person| task([Way { uses: vec![(0, 1)], ..way(&[person], 5) }]);
    let mut problem = problem(
        2,
        [
            wash(0),
            wash(1),
            task([way(&[1], 5)]),
            Task { after: vec![2], ..task([Way { before: vec![4], ..way(&[1], 5) }]) },
            task([way(&[], 0)]),
            Task { release: 7, ..task([way(&[], 1)]) },
        ],
    );
    problem.resources = vec![Resource { capacity: 1 }];
    problem.people[0].available = Some(vec![(2, HORIZON)]);
    let slots = at([2, 7, 12, 17, 22, 7]);
    let expected = [
        Wait::Away { person: 0 },
        Wait::Resource { resource: 0, task: 0 },
        Wait::Person { person: 1, task: 1 },
        Wait::Task(2),
        Wait::Person { person: 1, task: 3 },
        Wait::Release,
    ];
    assert_eq!(waits(&problem, &slots), expected.map(Some));
    assert_eq!(chain(&problem, &slots, 4), [0, 1, 2, 3, 4]);
    assert_eq!(chain(&problem, &slots, 5), [5]);
}

#[test]
fn retiming_keeps_the_order_even_where_a_gap_opens() {
    let problem = problem(1, [Task { release: 20, ..task([way(&[0], 5)]) }, task([way(&[0], 5)])]);
    assert_eq!(retime(&problem, &at([100, 101]).map(Some)), Some(at([20, 25]).to_vec()));
    assert_eq!(retime(&problem, &at([101, 100]).map(Some)), Some(at([20, 0]).to_vec()));
}

#[test]
fn retiming_fails_when_the_order_no_longer_works() {
    let mut problem = problem(1, [task([way(&[0], 5)]), Task { deadline: Some(5), ..task([way(&[0], 5)]) }]);
    assert_eq!(retime(&problem, &at([0, 5]).map(Some)), None);
    assert_eq!(retime(&problem, &[None, Some(Slot::default())]), None);
    problem.tasks[1].deadline = None;
    problem.tasks[0].after = vec![1];
    assert_eq!(retime(&problem, &at([0, 5]).map(Some)), None);
}

#[test]
fn nonsense_is_explained_as_nothing() {
    let broken = Way { uses: vec![(9, 1)], before: vec![0, 9], ..way(&[9], 0) };
    let problem =
        problem(0, [Task { after: vec![1, 9], ..task([broken.clone()]) }, Task { after: vec![0], ..task([broken]) }]);
    for slots in [&at([u32::MAX; 2])[..], &at([1]), &at([1; 3]), &[Slot { option: 9, start: 1 }; 2]] {
        assert_eq!(waits(&problem, slots).len(), 2);
        assert!(chain(&problem, slots, 0).len() <= 2 && chain(&problem, slots, 9).is_empty());
        assert_eq!(retime(&problem, &slots.iter().copied().map(Some).collect::<Vec<_>>()), None);
    }
}
