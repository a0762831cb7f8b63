use threshold_schedule::json::{Instance, MAX_BYTES};
use threshold_schedule::{Budget, HORIZON, MAX_TASKS, Problem, Resource, Target, Wishes, arrange, solve};

use crate::problems::{problem, task, way};

#[track_caller]
fn refused(spoil: impl FnOnce(&mut Problem), expected: &str) {
    let mut problem = problem(1, vec![task([way(&[0], 5)]); 2]);
    problem.resources.push(Resource { capacity: 1 });
    spoil(&mut problem);
    let error = solve(&problem, Budget::UNLIMITED).unwrap_err();
    assert!(error.to_string().contains(expected), "{error}");
    assert_eq!(arrange(&problem, &Wishes::default(), Budget::UNLIMITED), Err(error));
}

#[test]
fn a_malformed_problem_is_refused() {
    refused(|p| p.tasks[1].after = vec![2], "task 1 comes after a task that does not exist");
    refused(|p| p.tasks[1].after = vec![1], "task 1 waits for itself");
    refused(|p| (p.tasks[1].after, p.tasks[1].options[0].before) = (vec![0], vec![0]), "waits for itself");
    refused(|p| p.tasks[0].options[0].before = vec![2], "comes before a task that does not exist");
    refused(|p| p.tasks[0].options[0].people = vec![usize::MAX], "needs a person who does not exist");
    refused(|p| p.tasks[0].options[0].people = vec![0, 0], "the same person twice");
    refused(|p| p.tasks[0].options[0].uses = vec![(1, 1)], "uses a resource that does not exist");
    refused(|p| p.people[0].available = Some(vec![(0, 9), (8, 20)]), "person 0 has windows that overlap");
    refused(|p| p.people[0].available = Some(vec![(9, 8)]), "out of order");
}

#[test]
fn an_oversized_problem_is_refused() {
    refused(|p| p.tasks = vec![task([way(&[], 1)]); MAX_TASKS + 1], "1001 tasks; the limit is 1000");
    refused(|p| p.tasks[0] = task(vec![way(&[], 1); 65]), "65 options for one task");
    refused(|p| p.tasks[1].after = vec![0; 100_001], "the limit is 100000");
    refused(|p| p.tasks[0].options[0].minutes = u32::MAX, "could run past minute 1000000");
    refused(|p| p.tasks[0].deadline = Some(HORIZON + 1), "after minute 1000000");
    refused(|p| p.people[0].available = Some(vec![(0, u32::MAX)]), "after minute 1000000");
    refused(|p| p.resources[0].capacity = u32::MAX, "capacity above");
}

#[test]
fn malformed_wishes_are_refused() {
    let problem = problem(1, [task([way(&[0], 5)])]);
    let aiming = |task, due| Wishes { targets: vec![Target { task, due, firm: true }], ..Wishes::default() };
    for wishes in [aiming(1, 0), aiming(0, i32::MIN), Wishes { previous: vec![None; 2], ..Wishes::default() }] {
        assert!(arrange(&problem, &wishes, Budget::INTERACTIVE).is_err());
    }
}

#[test]
fn a_bad_instance_is_refused_in_its_own_words() {
    let cases = [
        ("", "this is not an instance: EOF"),
        (r#"{"tasks": [{"id": "a", "options": [{"minutes": -1}]}]}"#, "invalid value: integer `-1`"),
        (r#"{"tasks": [{"id": "a", "dedline": 5, "options": []}]}"#, "unknown field `dedline`"),
        (r#"{"people": [{"id": "a"}, {"id": "a"}], "tasks": []}"#, r#"more than one person has the id "a""#),
        (r#"{"tasks": [{"id": "a", "after": ["b"], "options": []}]}"#, r#"names the task "b", which is not listed"#),
        (r#"{"tasks": [{"id": "a", "after": ["a"], "options": []}]}"#, r#"task "a" waits for itself"#),
        (&" ".repeat(MAX_BYTES + 1), "longer than the limit"),
    ];
    for (text, expected) in cases {
        let error = Instance::parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
