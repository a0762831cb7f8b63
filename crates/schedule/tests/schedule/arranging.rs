use fastrand::Rng;
use threshold_schedule::{
    Arrangement, Budget, HORIZON, Problem, Slot, Target, Task, Wishes, arrange, arrange_quickly, retime,
};

use crate::oracle::{clash, end, is_valid, makespan, schedules, way_of};
use crate::problems::{morning, problem, task, tiny, way};
use crate::seeds;

fn some(slots: &[Slot]) -> Vec<Option<Slot>> {
    slots.iter().copied().map(Some).collect()
}

fn arranged(problem: &Problem, wishes: &Wishes, budget: Budget) -> Option<Arrangement> {
    let found = arrange(problem, wishes, budget).unwrap()?;
    assert!(is_valid(problem, &found.slots), "{problem:?}");
    assert_eq!(retime(problem, &some(&found.slots)).as_ref(), Some(&found.slots), "{problem:?}");
    Some(found)
}

fn lateness(problem: &Problem, slots: &[Slot], target: &Target) -> i32 {
    end(problem, target.task, slots[target.task]) as i32 - target.due
}

/// The goals that a proof covers.
fn timing(problem: &Problem, wishes: &Wishes, slots: &[Slot]) -> (Vec<i32>, Vec<i32>, u32) {
    let late = |target| lateness(problem, slots, target);
    let mut firm: Vec<i32> = wishes.targets.iter().filter(|target| target.firm).map(|t| late(t).max(0)).collect();
    let mut all: Vec<i32> = wishes.targets.iter().map(late).collect();
    firm.sort_by(|a, b| b.cmp(a));
    all.sort_by(|a, b| b.cmp(a));
    (firm, all, makespan(problem, slots))
}

/// Ways changed, and pairs reversed.
fn changes(problem: &Problem, wishes: &Wishes, slots: &[Slot]) -> (usize, usize) {
    let old = || wishes.previous.iter().enumerate().filter_map(|(task, slot)| Some((task, (*slot)?)));
    let reversed = |&((a, old_a), (b, old_b)): &((usize, Slot), (usize, Slot))| {
        old_a.start < old_b.start
            && slots[a].start > slots[b].start
            && clash(problem, way_of(problem, a, slots[a]), way_of(problem, b, slots[b]))
    };
    let pairs = old().flat_map(|a| old().map(move |b| (a, b)));
    (old().filter(|(task, old)| old.option != slots[*task].option).count(), pairs.filter(reversed).count())
}

fn heaviest_load(problem: &Problem, slots: &[Slot]) -> u32 {
    let has_choice = |person: &usize| {
        let ways = |task: &Task| task.options.iter().filter(|way| way.people.contains(person)).count();
        problem.tasks.iter().any(|task| (1..task.options.len()).contains(&ways(task)))
    };
    let ways = || slots.iter().enumerate().map(|(task, &slot)| way_of(problem, task, slot));
    let load = |person| ways().filter(|way| way.people.contains(&person)).map(|way| way.minutes).sum();
    (0..problem.people.len()).filter(has_choice).map(load).max().unwrap_or(0)
}

/// A tiny problem with no pinned task, all of its schedules, and wishes whose previous plan may no longer work.
fn case(seed: u64) -> (Problem, Vec<Vec<Slot>>, Wishes) {
    let mut rng = Rng::with_seed(seed);
    let tasks = 2 + seed as usize % 4;
    let mut problem = tiny(&mut rng, tasks);
    problem.tasks.iter_mut().for_each(|task| task.deadline = None);
    let all = schedules(&problem);
    let target = |rng: &mut Rng| Target { task: rng.usize(..tasks), due: rng.i32(-3..22), firm: rng.bool() };
    let targets = (0..rng.usize(..=4)).map(|_| target(&mut rng)).collect();
    let mut previous = match rng.u8(..4) {
        0 => Vec::new(),
        1 => problem.tasks.iter().map(|t| Some(Slot { option: rng.usize(..t.options.len()), start: 0 })).collect(),
        _ => rng.choice(&all).map_or(Vec::new(), |slots| some(slots)),
    };
    // Distinct starts leave no doubt about the order.
    let shuffled = previous.iter().flatten().all(|slot| slot.start == 0);
    for (task, slot) in previous.iter_mut().flatten().enumerate() {
        slot.start = 8 * if shuffled { rng.u32(..9) } else { slot.start } + task as u32;
    }
    if !previous.is_empty() && rng.bool() {
        previous[rng.usize(..tasks)] = None;
    }
    (problem, all, Wishes { targets, previous, calm_margin: rng.u32(..4) })
}

#[test]
fn every_goal_agrees_with_brute_force() {
    for seed in seeds(600) {
        let (problem, all, wishes) = case(seed);
        let wishes = Wishes { calm_margin: u32::MAX, ..wishes };
        let rank = |slots: &Vec<Slot>| {
            (timing(&problem, &wishes, slots), changes(&problem, &wishes, slots), heaviest_load(&problem, slots))
        };
        let best = all.iter().map(rank).min();
        let found = arranged(&problem, &wishes, Budget::INTERACTIVE);
        assert_eq!(found.as_ref().map(|found| rank(&found.slots)), best, "seed {seed}");
        assert!(found.is_none_or(|found| found.proved_best && !found.kept), "seed {seed}");

        let quick = arrange_quickly(&problem, &wishes, Budget::INTERACTIVE).unwrap();
        assert!(quick.as_ref().is_none_or(|quick| quick.proved_best && is_valid(&problem, &quick.slots)));
        assert_eq!(quick.map(|quick| rank(&quick.slots).0), best.map(|best| best.0), "seed {seed}");
    }
}

#[test]
fn the_calm_rule_agrees_with_brute_force() {
    let mut kept = 0;
    for seed in seeds(800) {
        let (problem, all, wishes) = case(seed);
        let Some(found) = arranged(&problem, &wishes, Budget::INTERACTIVE) else { continue };
        let timing = |slots: &Vec<Slot>| timing(&problem, &wishes, slots);
        let is_calm =
            |slots: &Vec<Slot>| timing(slots).1.first().is_some_and(|late| -late >= wishes.calm_margin as i32);
        let familiar = all.iter().filter(|slots| changes(&problem, &wishes, slots) == (0, 0));
        if wishes.previous.iter().all(Option::is_some) {
            let retimed = retime(&problem, &wishes.previous).filter(is_calm);
            assert_eq!(found.kept.then_some(&found.slots), retimed.as_ref(), "seed {seed}");
        } else {
            let best = familiar.filter(|slots| is_calm(slots)).map(timing).min();
            assert_eq!(found.kept.then(|| timing(&found.slots)), best, "seed {seed}");
        }
        assert!(!found.kept || changes(&problem, &wishes, &found.slots) == (0, 0), "seed {seed}");
        assert_eq!(found.proved_best, all.iter().map(timing).min() == Some(timing(&found.slots)), "seed {seed}");
        kept += usize::from(found.kept);
    }
    assert!(kept > 30, "only {kept} cases were calm");
}

#[test]
fn when_nothing_changes_nothing_moves() {
    for seed in seeds(12) {
        let (problem, targets) = morning(&mut Rng::with_seed(seed), 4, 6);
        let mut wishes = Wishes { targets, previous: Vec::new(), calm_margin: 5 };
        let first = arranged(&problem, &wishes, Budget::steps(200_000_000)).unwrap();
        assert!(first.proved_best, "seed {seed}");
        wishes.previous = some(&first.slots);
        for steps in [0, 50_000, Budget::INTERACTIVE.steps] {
            assert_eq!(arranged(&problem, &wishes, Budget::steps(steps)).unwrap().slots, first.slots, "seed {seed}");
        }
    }
}

#[test]
fn started_tasks_stay_put_and_there_is_a_plan_on_any_budget() {
    for seed in seeds(24) {
        let mut rng = Rng::with_seed(seed);
        let people = if seed % 8 == 0 { 50 } else { 5 };
        let (mut problem, targets) = morning(&mut rng, people, 8);
        let mut wishes = Wishes { targets, previous: Vec::new(), calm_margin: 5 };
        wishes.previous = some(&arranged(&problem, &wishes, Budget::steps(0)).unwrap().slots);
        // Each carer starts a chore out of turn.
        let last = problem.tasks.len() - 1;
        for carer in 0..2 {
            let chore = &mut problem.tasks[last - carer];
            chore.options = vec![chore.options[carer].clone()];
            chore.deadline = Some(chore.options[0].minutes);
            wishes.previous[last - carer] = wishes.previous[last - carer].filter(|_| rng.bool());
            wishes.previous[last - carer].iter_mut().for_each(|slot| slot.option = 0);
        }
        wishes.targets[1].due -= rng.i32(0..200);
        for budget in [0, 20_000, 500_000].map(Budget::steps) {
            let found = arranged(&problem, &wishes, budget).unwrap();
            assert_eq!((found.slots[last].start, found.slots[last - 1].start), (0, 0));
            assert_eq!(arrange(&problem, &wishes, budget).unwrap(), Some(found));
            let quick = arrange_quickly(&problem, &wishes, budget).unwrap().unwrap();
            assert!(is_valid(&problem, &quick.slots));
        }
    }
}

#[test]
fn a_zero_budget_finds_a_plan_whenever_the_only_deadlines_are_pins() {
    for seed in seeds(600) {
        let (mut problem, _, wishes) = case(seed);
        for window in problem.people.iter_mut().filter_map(|person| person.available.as_mut()?.last_mut()) {
            window.1 = HORIZON;
        }
        for task in problem.tasks.iter_mut().filter(|task| task.after.is_empty()).take(1 + seed as usize % 2) {
            task.options.truncate(1);
            (task.release, task.deadline) = (0, Some(task.options[0].minutes));
        }
        let found = arranged(&problem, &wishes, Budget::steps(0));
        assert_eq!(found.is_none(), schedules(&problem).is_empty(), "seed {seed}");
    }
}

#[test]
fn the_bus_is_protected_even_if_another_departure_is_later_for_it() {
    let problem = problem(1, [task([way(&[0], 10)]), task([way(&[0], 10)])]);
    let targets = vec![Target { task: 0, due: 5, firm: false }, Target { task: 1, due: 15, firm: true }];
    let found = arranged(&problem, &Wishes { targets, ..Wishes::default() }, Budget::INTERACTIVE).unwrap();
    assert_eq!((found.slots[1].start, found.slots[0].start), (0, 10));
}

#[test]
fn starting_a_task_out_of_turn_keeps_the_rest_of_a_calm_plan() {
    let chore = task([way(&[0], 5), way(&[1], 5)]);
    let started = Task { deadline: Some(5), ..task([way(&[0], 5)]) };
    let problem = problem(2, [chore.clone(), chore, started]);
    let previous = [0, 5, 10].map(|start| Some(Slot { option: 0, start })).to_vec();
    let wishes = Wishes { targets: vec![Target { task: 1, due: 30, firm: false }], previous, calm_margin: 5 };
    let slots = [5, 10, 0].map(|start| Slot { option: 0, start }).to_vec();
    let expected = Arrangement { slots, proved_best: false, kept: true };
    assert_eq!(arranged(&problem, &wishes, Budget::INTERACTIVE), Some(expected));
}

#[test]
fn work_is_shared_beyond_the_heaviest_load() {
    // The first person is busiest whatever happens, which says nothing yet about the other two.
    let chores = vec![task([way(&[1], 5), way(&[2], 5), way(&[0], 5)]); 4];
    let late = Task { release: 35, ..task([way(&[1], 5)]) };
    let problem = problem(3, chores.into_iter().chain([late.clone(), late, task([way(&[0], 45)])]));
    let found = arranged(&problem, &Wishes::default(), Budget::INTERACTIVE).unwrap();
    assert_eq!(found.slots[..4].iter().filter(|slot| slot.option == 1).count(), 3);
}
