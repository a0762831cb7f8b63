use threshold_calendar::{Error, moved};

use crate::{berlin, check, in_2027, series, utc};

const ALARM: &str = "X-COLOUR:green|BEGIN:VALARM|TRIGGER:-PT30M|DURATION:PT5M|END:VALARM";
const STAMPS: &str = "DTSTAMP:20270501T080000Z|LAST-MODIFIED:20270501T080000Z";
const WEEKLY: &str = "DTSTART;TZID=Europe/London:20270504T170000|DURATION:PT1H|RRULE:FREQ=WEEKLY;COUNT=3|SEQUENCE:4";

fn move_to(object: &str, id: Option<&str>, start: &str, end: &str) -> Result<String, Error> {
    moved(object, "a", id, utc(start), utc(end), &berlin(), utc("2027-05-01T08:00"))
}

#[test]
fn a_single_event_changes_its_time_and_nothing_else() {
    let before =
        series(&[&format!("DTSTART;TZID=Europe/London:20270504T170000|DURATION:PT1H|SUMMARY:So| ccer|{ALARM}")]);
    let after = crate::file(&format!(
        "BEGIN:VEVENT|DTSTART;TZID=Europe/London:20270504T153000|DTEND;TZID=Europe/London:20270504T163000|\
         SEQUENCE:1|{STAMPS}|UID:a|SUMMARY:So| ccer|{ALARM}|END:VEVENT"
    ));
    assert_eq!(move_to(&before, None, "2027-05-04T14:30", "2027-05-04T15:30").unwrap(), after);
}

#[test]
fn an_occurrence_gets_one_override_however_often_it_moves() {
    let (before, id) = (series(&[&format!("{WEEKLY}|{ALARM}")]), Some("20270511T160000Z"));
    let once = move_to(&before, id, "2027-05-11T14:30", "2027-05-11T15:30").unwrap();
    let added = format!(
        "BEGIN:VEVENT|RECURRENCE-ID;TZID=Europe/London:20270511T170000|DTSTART;TZID=Europe/London:20270511T153000|\
         DTEND;TZID=Europe/London:20270511T163000|SEQUENCE:5|{STAMPS}|UID:a|{ALARM}|END:VEVENT|END:VCALENDAR"
    );
    assert_eq!(once, before.replace("END:VCALENDAR", &added.replace('|', "\r\n")));

    let twice = move_to(&once, id, "2027-05-12T10:00", "2027-05-12T11:00").unwrap();
    check(&twice, &["05-04 16:00", "05-12 10:00", "05-18 16:00"]);
    assert_eq!((twice.matches("BEGIN:VEVENT").count(), twice.contains("SEQUENCE:6")), (2, true));
}

#[test]
fn an_all_day_event_stays_one_only_on_whole_days() {
    let (bins, id) = (series(&["DTSTART;VALUE=DATE:20270504|RRULE:FREQ=WEEKLY;COUNT=2"]), Some("20270511"));
    check(&move_to(&bins, id, "2027-05-11T22:00", "2027-05-12T22:00").unwrap(), &["05-04", "05-12"]);
    check(&move_to(&bins, id, "2027-05-12T06:00", "2027-05-12T07:00").unwrap(), &["05-04", "05-12 06:00"]);
}

#[test]
fn a_move_into_the_repeated_hour_is_exact() {
    let after = move_to(&series(&["DTSTART:20270504T170000"]), None, "2027-10-31T01:30", "2027-10-31T02:00");
    check(&after.unwrap(), &["10-31 01:30"]);
}

#[test]
fn what_is_not_there_is_not_moved() {
    let attempt = |object: String, id| move_to(&object, Some(id), "2027-05-11T14:30", "2027-05-11T15:30");
    let id = "20270511T160000Z";
    for result in [
        attempt(series(&[WEEKLY]).replace("UID:a", "UID:b"), id),
        attempt(series(&[WEEKLY]), "20270525T160000Z"),
        attempt(series(&[WEEKLY]), "nonsense"),
        attempt(series(&[&format!("{WEEKLY}|EXDATE:{id}")]), id),
        attempt(series(&[WEEKLY, &format!("RECURRENCE-ID:{id}|STATUS:CANCELLED")]), id),
    ] {
        assert_eq!(result, Err(Error::NoSuchEvent));
    }
}

#[test]
fn a_move_never_takes_other_occurrences_along() {
    let object =
        series(&[WEEKLY, "RECURRENCE-ID;RANGE=THISANDFUTURE:20270511T160000Z|DTSTART:20270511T170000Z|SUMMARY:Later"]);
    let attempt = |id| move_to(&object, id, "2027-05-20T14:30", "2027-05-20T15:30");
    assert!(matches!(attempt(None), Err(Error::CannotMove(_))));
    assert!(matches!(attempt(Some("20270511T160000Z")), Err(Error::CannotMove(_))));
    let after = attempt(Some("20270518T160000Z")).unwrap();
    check(&after, &["05-04 16:00", "05-11 17:00", "05-20 14:30"]);
    assert_eq!(in_2027(&after).occurrences[2].summary, "Later");
}
