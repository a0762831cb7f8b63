use serde_json::json;
use threshold_household::{
    Command, NewStatus,
    setup::{Role, Routine},
};

use crate::home::*;

#[test]
fn replacing_a_routine_must_be_explicit_and_keeps_finished_work() {
    let mut home = Home::relay();
    home.ticks(&["lunches"]);
    let tasks = json!([{ "id": "lunches", "title": "Lunches", "minutes": 5 }, { "title": "Keys", "minutes": 1 }]);
    let routine = Box::new(Routine::from_value(json!({ "label": "Workday morning", "tasks": tasks })).unwrap());
    let save = |replace| Command::SaveRoutine { id: None, routine: routine.clone(), replace };
    home.refuses(save(false), "routine_exists");
    home.does(save(true));
    assert_eq!([home.status("lunches"), home.status("keys")], ["done", "ready"]);
}

#[test]
fn an_edit_is_told_in_words_and_an_empty_or_faulty_one_is_refused() {
    let mut home = Home::relay();
    home.refuses(home.edit(|_| {}), "nothing_to_change");
    home.refuses(home.edit(|setup| _ = setup.rooms.shift_remove("kitchen")), "invalid_household");
    let change = home.does(home.edit(|setup| setup.routines[0].tasks[1].minutes = 11));
    assert_eq!(change.summary, "The task \"Sam gets ready\" in Workday morning: minutes from 8 to 11.");
    assert_eq!(home.plan().total_minutes, 21);
}

#[test]
fn nobody_locks_themselves_out() {
    let home = Home::relay();
    home.refuses(home.edit(|setup| setup.people["alex"].role = Role::Child), "invalid_arguments");
}

#[test]
fn removing_a_running_routine_ends_it_and_undo_brings_it_back() {
    let mut home = Home::relay();
    home.ticks(&["lunches"]);
    let removed = home.does(home.edit(|setup| setup.routines.clear()));
    assert!(home.is_idle());
    home.does(home.undo(&removed));
    assert_eq!(home.status("lunches"), "done");
    home.go_to("2027-01-05 07:00");
    assert_eq!(home.status("lunches"), "ready");
}

#[test]
fn a_room_made_smaller_holds_no_more_than_fit() {
    let mut home = Home::relay();
    home.does(home.edit(|setup| setup.rooms["bathroom"].capacity = Some(2)));
    home.does(set("alex-ready", NewStatus::Started));
    home.does(set("sam-ready", NewStatus::Started));
    home.does(home.edit(|setup| setup.rooms["bathroom"].capacity = Some(1)));
    assert_eq!(home.plan().tasks.iter().filter(|task| task.status.as_str() == "started").count(), 1);
}

#[test]
fn an_edit_beside_the_schedule_does_not_lose_todays_start() {
    let mut home = Home::new(RELAY, "2027-01-04 06:59");
    home.does(home.edit(|setup| setup.name = "Oak".into()));
    home.wait(5);
    assert!(!home.is_idle());
}
