use fastrand::Rng;
use threshold_schedule::json::Instance;
use threshold_schedule::{Budget, Problem, Resource, Status, Task, Way, solve, solve_until};

use crate::oracle::{is_valid, makespan, schedules};
use crate::problems::{morning, problem, scaled, task, tiny, way};
use crate::seeds;

fn shortest(problem: &Problem) -> Option<u32> {
    let solution = solve(problem, Budget::UNLIMITED).unwrap();
    match solution.status {
        Status::Optimal => {
            assert!(is_valid(problem, &solution.slots), "{problem:?}");
            assert_eq!(solution.makespan, Some(makespan(problem, &solution.slots)));
        }
        status => assert_eq!((status, solution.slots.len()), (Status::Infeasible, 0)),
    }
    assert_eq!(solution.lower_bound, solution.makespan);
    solution.makespan
}

#[test]
fn proofs_agree_with_brute_force() {
    for seed in seeds(600) {
        let problem = tiny(&mut Rng::with_seed(seed), 2 + seed as usize % 4);
        let best = schedules(&problem).iter().map(|slots| makespan(&problem, slots)).min();
        assert_eq!(shortest(&problem), best, "seed {seed}");
    }
}

#[test]
fn the_unit_of_time_and_the_order_of_options_change_nothing() {
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let mut problem = tiny(&mut rng, 6 + seed as usize % 8);
        let best = shortest(&problem);
        problem.tasks.iter_mut().for_each(|task| rng.shuffle(&mut task.options));
        for factor in [1, 17, 5_000] {
            assert_eq!(shortest(&scaled(&problem, factor)), best.map(|best| best * factor), "seed {seed}");
        }
    }
}

#[test]
fn a_short_budget_never_claims_too_much() {
    for seed in seeds(10) {
        let (problem, _) = morning(&mut Rng::with_seed(seed), 4, 6);
        let best = shortest(&problem);
        for steps in [0, 1_000, 30_000, 100_000, 1_000_000] {
            let solution = solve(&problem, Budget::steps(steps)).unwrap();
            assert!(is_valid(&problem, &solution.slots));
            assert!(solution.lower_bound <= best && best <= solution.makespan, "seed {seed}");
            assert_eq!(solution.status == Status::Optimal, solution.lower_bound == solution.makespan);
        }
    }
}

#[test]
fn the_same_budget_gives_the_same_solution() {
    let (problem, _) = morning(&mut Rng::with_seed(1), 12, 20);
    let solution = solve(&problem, Budget::steps(3_000_000)).unwrap();
    assert!(is_valid(&problem, &solution.slots));
    assert_eq!(solve(&problem, Budget::steps(3_000_000)).unwrap(), solution);
}

#[test]
fn a_solve_that_is_told_to_stop_gives_its_best_so_far() {
    let (problem, _) = morning(&mut Rng::with_seed(1), 40, 100);
    let mut asked = 0;
    let stop = || {
        asked += 1;
        asked > 3
    };
    let solution = solve_until(&problem, Budget::UNLIMITED, stop).unwrap();
    assert_eq!(solution.status, Status::Feasible);
    assert!(is_valid(&problem, &solution.slots));
}

#[test]
fn too_many_tasks_to_order_in_pairs_are_still_solved_exactly() {
    // Only 5 + 3 and 4 + 4 fill the first sixteen minutes of two people, and many later tasks crowd the first person.
    let early =
        [5, 4, 3, 4].map(|minutes| Task { deadline: Some(8), ..task([way(&[0], minutes), way(&[1], minutes)]) });
    let late = (0..200).map(|index| Task { release: 8 + index, ..task([way(&[0], 1)]) });
    let mut problem = problem(2, early.into_iter().chain(late));
    assert_eq!(shortest(&problem), Some(208));
    problem.tasks[3].options.iter_mut().for_each(|way| way.minutes = 3);
    problem.tasks[2].options.iter_mut().for_each(|way| way.minutes = 5);
    assert_eq!(shortest(&problem), None);
}

#[test]
fn a_long_horizon_does_not_slow_a_proof() {
    // Some orders of the short tasks form cycles, which would otherwise creep forward a few minutes at a time.
    for seed in seeds(100) {
        let mut problem = tiny(&mut Rng::with_seed(seed), 9);
        let best = shortest(&problem);
        problem.tasks.push(Task { release: 900_000, ..task([way(&[], 1)]) });
        let solution = solve(&problem, Budget::steps(3_000_000)).unwrap();
        assert_eq!(solution.status, best.map_or(Status::Infeasible, |_| Status::Optimal), "seed {seed}");
    }
}

#[test]
fn nothing_to_do_takes_no_time_and_a_task_with_no_way_is_infeasible() {
    assert_eq!(shortest(&Problem::default()), Some(0));
    assert_eq!(shortest(&problem(0, [task([])])), None);
    let greedy = Way { uses: vec![(0, u32::MAX)], ..way(&[], 1) };
    assert_eq!(shortest(&Problem { resources: vec![Resource { capacity: 1 }], ..problem(0, [task([greedy])]) }), None);
}

#[test]
fn an_instance_is_read_and_answered_by_name() {
    let text = r#"{"people": [{"id": "alex", "available": [[5, 60]]}, {"id": "sam"}],
        "resources": [{"id": "bathroom", "capacity": 1}],
        "tasks": [{"id": "dress", "after": ["wash"], "options": [{"people": ["sam"], "minutes": 4}]},
                  {"id": "wash", "release": 0, "deadline": null,
                   "options": [{"people": ["sam"], "minutes": 12, "uses": {"bathroom": 1}},
                               {"people": ["sam", "alex"], "minutes": 6, "uses": {"bathroom": 1}}]}]}"#;
    let instance = Instance::parse(text).unwrap();
    let schedule = instance.schedule(&solve(&instance.problem, Budget::INTERACTIVE).unwrap(), 0.5);
    let expected = serde_json::json!({
        "status": "optimal", "makespan": 15, "lower_bound": 15, "solve_seconds": 0.5,
        "tasks": [{"id": "dress", "option": 0, "start": 11}, {"id": "wash", "option": 1, "start": 5}],
    });
    assert_eq!(serde_json::to_value(schedule).unwrap(), expected);
}
