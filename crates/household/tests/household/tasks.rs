use threshold_household::{Command, NewStatus::*, TaskUpdate};

use crate::home::*;

#[test]
fn a_task_is_done_only_after_its_prerequisites_and_on_a_persons_word() {
    let mut home = Home::cedar();
    says(&home.refuses(home.tick("bag"), "waiting"), "Fill the water bottle");
    home.refuses(set("bag", Started), "waiting");
    home.refuses(
        Command::CompleteTask { task: "books".into(), confirmed_by: "the camera".into() },
        "invalid_arguments",
    );
    home.ticks(&["books"]);
    home.does(set("bottle", Skipped));
    assert_eq!(home.status("bag"), "ready");
}

#[test]
fn a_second_tick_is_told_who_and_when_and_tomorrows_stays_open() {
    let mut home = Home::morning(r#"{ title = "Tablets", who = "ida", minutes = 1 }"#);
    home.wait(3);
    home.ticks(&["tablets"]);
    home.wait(1);
    says(&home.refuses(home.tick("tablets"), "already_done"), "Ida already confirmed \"Tablets\" at 07:03");
    home.go_to("2027-01-05 07:00");
    assert_eq!(home.status("tablets"), "ready");
}

#[test]
fn changing_one_field_leaves_the_others() {
    let mut home = Home::cedar();
    home.does(note("bag", "inhaler"));
    home.does(hand("alex", "sam", &["bag"]));
    home.does(estimate("bag", 9));
    let bag = home.task("bag");
    assert_eq!((bag.note.as_deref(), bag.minutes, &*home.owners("bag")), (Some("inhaler"), 9, "Sam"));
    home.refuses(Command::UpdateTask(TaskUpdate { task: "bag".into(), ..Default::default() }), "nothing_to_change");
    home.does(note("bag", ""));
    assert_eq!(home.task("bag").note, None);
}

#[test]
fn a_pause_names_all_that_must_wait_and_keeps_the_work_done() {
    let mut home = Home::relay();
    home.does(set("alex-ready", Started));
    home.wait(2);
    says(&home.does(set("alex-ready", Paused)).summary, "\"Make breakfast to go\" and \"Load the car\" must wait");
    assert_eq!(home.task("alex-ready").holds_up, ["breakfast", "leave"]);
    home.wait(5);
    home.does(set("alex-ready", Ready));
    assert_eq!(home.task("alex-ready").minutes, 4);
}

#[test]
fn a_started_task_counts_down_and_is_seen_to_run_over() {
    let mut home = Home::relay();
    home.does(set("alex-ready", Started));
    home.wait(4);
    assert_eq!(home.task("alex-ready").minutes, 2);
    home.wait(5);
    assert_eq!((home.task("alex-ready").minutes, home.task("alex-ready").over_minutes), (1, 3));
    says(&home.plan().summary(home.setup()), "running 3 minutes over");
}

#[test]
fn nobody_starts_two_things_or_enters_a_full_room() {
    let mut home = Home::relay();
    home.does(set("sam-ready", Started));
    says(&home.refuses(set("alex-ready", Started), "busy"), "Bathroom");
    says(&home.refuses(set("lunches", Started), "busy"), "Sam");
}

#[test]
fn a_handoff_moves_what_is_unfinished_and_not_personal_for_today() {
    let mut home = Home::relay();
    home.refuses(hand("sam", "alex", &["sam-ready"]), "cannot_hand_over");
    home.refuses(hand("sam", "alex", &["breakfast"]), "cannot_hand_over");
    home.refuses(hand("sam", "sam", &[]), "nothing_to_change");
    home.does(hand("sam", "alex", &[]));
    assert_eq!(["lunches", "sam-ready", "leave"].map(|id| home.owners(id)), ["Alex", "Sam", "Alex and Sam"]);
    home.go_to("2027-01-05 07:00");
    assert_eq!(home.owners("lunches"), "Sam");
}

#[test]
fn a_handoff_covers_tasks_that_appear_later_and_leaves_finished_ones() {
    let mut home = Home::cedar();
    home.ticks(&["shoes"]);
    home.does(hand("sam", "alex", &[]));
    home.does(report("elevator", false));
    home.does(report("rain", true));
    assert_eq!(["shoes", "cover"].map(|id| home.owners(id)), ["Sam", "Alex"]);
}

#[test]
fn reopening_a_task_keeps_later_work_but_not_the_departure() {
    let mut home = Home::cedar();
    home.ticks(&["books", "bottle", "bag", "shoes", "keys", "together"]);
    home.does(set("books", Ready));
    assert_eq!(["books", "bag", "together"].map(|id| home.status(id)), ["ready", "done", "waiting"]);
}

#[test]
fn three_timed_mornings_suggest_an_estimate_that_a_person_accepts() {
    let mut home = Home::morning(r#"{ title = "Shower", who = "ida", minutes = 8 }"#);
    for (tomorrow, took) in [("2027-01-05 07:00", 11), ("2027-01-06 07:00", 90), ("2027-01-07 07:00", 10)] {
        assert_eq!(home.state.suggestions(), []);
        home.does(set("shower", Started));
        home.wait(took);
        home.ticks(&["shower"]);
        home.go_to(tomorrow);
    }
    assert_eq!(home.state.suggestions()[0].text, "\"Shower\" takes 11 minutes, not 8");
    assert_eq!(home.task("shower").minutes, 8);
    let accept = Command::ReviewEstimate { task: "shower".into(), accept: true };
    assert_eq!(home.clone().asks(&home.adult().relayed(), accept.clone()).unwrap_err().code(), "not_allowed");
    home.does(accept);
    assert_eq!((home.task("shower").minutes, home.state.suggestions()), (11, vec![]));
}

#[test]
fn a_clock_set_back_never_makes_a_task_longer_than_it_can_be() {
    let mut home = Home::morning(r#"{ title = "Tax", who = "ida", minutes = 8 }"#);
    home.does(set("tax", Started));
    home.wait(600);
    home.does(estimate("tax", 700));
    home.wait(-600);
    assert_eq!(home.task("tax").minutes, threshold_household::setup::limits::MINUTES);
}
