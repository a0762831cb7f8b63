//! Whatever passes the checks can be planned.

use serde_json::{Map, Value, json};
use threshold_household::{Setup, setup::limits};

use crate::home::*;

/// Twenty adults, and so many tasks in routines of the largest size.
fn household(tasks: usize, away: usize, task: impl Fn(usize) -> Value) -> Value {
    let away: Vec<_> =
        (0..away).map(|hour| json!({ "from": format!("{hour}:10"), "to": format!("{hour}:20") })).collect();
    let people: Map<_, _> =
        everyone().into_iter().map(|id| (id, json!({ "name": "P", "role": "adult", "away": away }))).collect();
    let tasks: Vec<_> = (0..tasks)
        .map(|at| {
            let at = at % limits::TASKS_IN_ROUTINE;
            let mut task = task(at);
            (task["id"], task["title"]) = (format!("t{at}").into(), "T".into());
            task
        })
        .collect();
    let routines: Map<_, _> = (tasks.chunks(limits::TASKS_IN_ROUTINE).enumerate())
        .map(|(at, tasks)| (format!("r{at}"), json!({ "label": "R", "starts": "00:00", "tasks": tasks })))
        .collect();
    json!({ "name": "Hall", "zone": "UTC", "people": people, "routines": routines })
}

fn everyone() -> Vec<String> {
    ('a'..).take(limits::CHOICES).map(String::from).collect()
}

/// Finds the most tasks of this shape that pass, runs them all at once, and gives their number.
fn largest(away: usize, task: impl Fn(usize) -> Value) -> usize {
    let sizes: Vec<_> = (1..=limits::TASKS + 1).collect();
    let most = sizes.partition_point(|&size| Setup::from_value(household(size, away, &task)).is_ok());
    let file = Setup::from_value(household(most, away, &task)).unwrap().to_file();
    assert_eq!(Home::new(&file, "2027-01-04 00:00").plan().tasks.len(), most);
    most
}

#[test]
fn the_most_tasks_at_their_longest_can_be_planned() {
    let task = |at: usize| {
        let after: Vec<_> = at.checked_sub(1).map(|last| format!("t{last}")).into_iter().collect();
        json!({ "who": everyone()[at % 20], "minutes": limits::MINUTES, "after": after })
    };
    assert_eq!(largest(0, task), limits::TASKS);
}

#[test]
fn the_most_departures_can_be_planned() {
    assert_eq!(largest(0, |at| json!({ "minutes": 1, "leaves": everyone()[at % 20] })), limits::TASKS / 2);
}

#[test]
fn the_most_choices_can_be_planned() {
    assert_eq!(largest(0, |_| json!({ "minutes": 1, "any_of": everyone() })), 500);
}

#[test]
fn the_most_times_away_can_be_planned() {
    assert!(largest(limits::TIMES_AWAY, |_| json!({ "minutes": 1, "who": everyone() })) > 50);
    assert!(Setup::from_value(household(1, limits::TIMES_AWAY + 1, |_| json!({ "minutes": 1 }))).is_err());
}

#[test]
fn too_much_is_refused_with_its_limit() {
    says(&Setup::from_file(&"#".repeat(limits::FILE_BYTES + 1)).unwrap_err().to_string(), "256 kB");
    says(&Setup::from_file(&elm("").replace("Elm", &"x".repeat(121))).unwrap_err().to_string(), "120 characters");
    says(&Setup::from_file(&format!("name = {}", "[".repeat(100_000))).unwrap_err().to_string(), "not valid TOML");
    let home = Home::cedar();
    says(&home.refuses(note("bag", &"x".repeat(limits::NOTE_CHARS + 1)), "invalid_arguments"), "500 characters");
    says(&home.refuses(estimate("bag", u32::MAX), "invalid_arguments"), "720");
}

#[test]
fn a_clock_far_out_still_gives_a_plan() {
    let mut home = Home::new(MAPLE, "2027-01-04 07:00");
    for day in ["1970-01-01", "2999-01-01"] {
        let now = format!("{day}T00:00:00Z").parse().unwrap();
        assert!(home.state.plan(now).is_some());
    }
    home.go_to("2999-01-01 07:00");
}
