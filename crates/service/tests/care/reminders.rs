use threshold_service::Data;

use crate::flat::*;

const SCHOOL: &str = r#"
name = "Elm"
zone = "Europe/London"
people.mina = { name = "Mina", role = "adult" }
people.noor = { name = "Noor", role = "child", notify = [{ email = "noor@example.org" }] }

[routines.school]
label = "School"
starts = "07:00"
closes = "13:00"
tasks = [
    { id = "lunch", title = "Pack lunch", who = "noor", minutes = 5, by = "07:30" },
    { id = "go", title = "Go", who = "noor", minutes = 1, by = "08:00", leaves = "noor" },
]
"#;

#[test]
fn each_occurrence_brings_one_notice_however_often_it_is_looked_at() {
    let flat = Flat::open(Data::in_memory().unwrap(), SCHOOL);
    for (morning, restarts, noon) in [("06:59", ["07:31", "07:56"], "12:00"), ("30:59", ["31:31", "31:56"], "36:00")] {
        flat.restart_at(morning);
        for time in restarts {
            flat.run_to(time);
            flat.restart_at(time);
        }
        (0..500).for_each(|_| drop(flat.service.catch_up().unwrap()));
        flat.restart_at(noon);
        assert_eq!(flat.last_to("noor").text, "Leave in 5 minutes: be outside by 08:00.");
        flat.told(&["07:30 noor missed", "07:55 noor leave"]);
    }
}

#[test]
fn no_reminder_comes_too_late_or_unwanted() {
    let flat = Flat::open(Data::in_memory().unwrap(), SCHOOL);
    flat.restart_at("07:00");
    flat.restart_at("08:10");
    flat.told(&["08:10 noor missed"]);
    let flat = Flat::open(Data::in_memory().unwrap(), &SCHOOL.replace("closes", "no_reminders = true\ncloses"));
    flat.restart_at("07:00");
    flat.restart_at("07:56");
    flat.told(&[]);
}
