use threshold_household::{Command, CueMode, NewStatus};

use crate::home::*;

#[test]
fn two_undos_in_a_row_work_and_an_undo_can_be_undone() {
    let mut home = Home::cedar();
    let out = home.does(report("elevator", false));
    let back = home.does(report("elevator", true));
    says(&home.refuses(home.undo(&out), "cannot_undo"), "Elevator: yes");
    home.does(home.undo(&back));
    let undone = home.does(home.undo(&out));
    assert_eq!(home.state.fact_report(&"elevator".into()), None);
    says(&home.refuses(home.undo(&out), "cannot_undo"), "undone it already");
    says(&home.does(home.undo(&undone)).summary, "Restored: Elevator: no");
    assert_eq!(home.way_out(), "ramp 08:25");
    home.does(home.undo(&out));
    assert_eq!(home.way_out(), "elevator 08:21");
}

#[test]
fn an_unrelated_change_is_not_in_the_way() {
    let mut home = Home::cedar();
    let noted = home.does(note("bag", "inhaler"));
    home.does(hand("alex", "sam", &["bag"]));
    home.does(cue(CueMode::Warm));
    home.does(home.undo(&noted));
    assert_eq!((home.task("bag").note, &*home.owners("bag")), (None, "Sam"));
}

#[test]
fn what_a_later_change_depends_on_cannot_be_undone() {
    let ready = || {
        let mut home = Home::cedar();
        home.ticks(&["bottle", "shoes"]);
        home.does(report("elevator", false));
        home
    };
    let tick = |task| ready().tick(task);
    for (first, then) in [
        (tick("books"), tick("bag")),
        (tick("books"), set("bag", NewStatus::Started)),
        (report("rain", true), tick("cover")),
        (hand("sam", "alex", &["keys"]), tick("keys")),
        (hand("sam", "alex", &["keys"]), set("keys", NewStatus::Started)),
        (hand("sam", "alex", &["keys"]), set("keys", NewStatus::Paused)),
        (cue(CueMode::Warm), cue(CueMode::Warm)),
        (leave("08:40"), leave("08:40")),
        (tick("books"), end("library")),
    ] {
        let mut home = ready();
        let first = home.does(first);
        home.does(then);
        home.refuses(home.undo(&first), "cannot_undo");
    }
}

#[test]
fn yesterdays_tick_and_thresholds_own_steps_cannot_be_undone() {
    let mut home = Home::relay();
    home.refuses(home.undo(&home.changes[0]), "cannot_undo");
    home.refuses(home.undo(&home.changes[1]), "cannot_undo");
    let ticked = home.does(home.tick("lunches"));
    home.go_to("2027-01-05 07:00");
    home.refuses(home.undo(&ticked), "cannot_undo");
}

#[test]
fn undoing_an_edit_never_puts_yesterdays_tick_on_todays_task() {
    let mut home = Home::morning(r#"{ title = "Tablets", who = "ida", minutes = 1 }, { title = "Cat", minutes = 1 }"#);
    home.ticks(&["tablets"]);
    let removed = home.does(home.edit(|setup| _ = setup.routines[0].tasks.remove(0)));
    home.go_to("2027-01-05 07:00");
    home.refuses(home.undo(&removed), "cannot_undo");
}

#[test]
fn undoing_an_end_or_a_restart_brings_the_ticks_back() {
    for command in [end("library"), Command::StartRoutine { routine: "library".into(), restart: true }] {
        let mut home = Home::cedar();
        home.ticks(&["books"]);
        let change = home.does(command);
        home.does(home.undo(&change));
        assert_eq!((home.status("books"), &*home.way_out()), ("done", "elevator 08:21"));
    }
}

#[test]
fn undo_does_not_bring_work_back_to_someone_who_has_been_removed() {
    let mut home = Home::morning(r#"{ title = "Bins", who = "ida", minutes = 4 }"#);
    home.does(hand("ida", "jon", &[]));
    let ended = home.does(end("morning"));
    home.does(home.edit(|setup| _ = setup.people.shift_remove("jon")));
    home.does(home.undo(&ended));
    assert_eq!(home.owners("bins"), "Ida");
}

#[test]
fn undoing_a_new_start_time_does_not_run_the_day_twice() {
    let mut home = Home::new(RELAY, "2027-01-04 06:00");
    home.wait(1);
    let moved = home.does(Command::Reschedule { routine: "workday".into(), starts: "06:30".parse().unwrap() });
    home.go_to("06:40");
    home.does(home.undo(&moved));
    home.ticks(&["lunches"]);
    home.go_to("07:00");
    assert_eq!(home.status("lunches"), "done");

    let mut home = Home::new(RELAY, "2027-01-04 06:00");
    let begun_early = home.does(start("workday"));
    home.does(home.undo(&begun_early));
    home.go_to("07:00");
    assert!(!home.is_idle(), "a start that was undone has not used the day up");
}

#[test]
fn undo_needs_every_change_since() {
    let mut home = Home::cedar();
    let change = Box::new(home.does(report("rain", true)));
    home.does(report("rain", false));
    home.refuses(Command::Undo { change, later: Vec::new() }, "cannot_undo");
}
