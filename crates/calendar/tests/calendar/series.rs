use threshold_calendar::expand;

use crate::{check, file, in_2027, minutes, series, window};

const SOCCER: &str =
    "SUMMARY:Soccer|DTSTART;TZID=Europe/Berlin:20270504T180000|DURATION:PT1H|RRULE:FREQ=WEEKLY;COUNT=3";
const BINS: &str = "SUMMARY:Bins|DTSTART;VALUE=DATE:20270504|RRULE:FREQ=WEEKLY;COUNT=3";

#[test]
fn a_moved_all_day_occurrence_is_found_however_it_is_named() {
    for id in [";TZID=W. Europe Standard Time:20270511T000000", ":20270510T220000Z", ":20270511T000000Z", ":20270511"] {
        let file = series(&[BINS, &format!("RECURRENCE-ID{id}|DTSTART;VALUE=DATE:20270512")]);
        check(&file, &["05-04", "05-12", "05-18"]);
        assert_eq!(in_2027(&file).occurrences[1].recurrence_id.as_deref(), Some("20270511"));
    }
}

#[test]
fn a_moved_occurrence_keeps_its_identity() {
    let ids = |file: &str| in_2027(file).occurrences.into_iter().map(|it| it.recurrence_id).collect::<Vec<_>>();
    for id in [";TZID=Europe/London:20270511T170000", ":20270511T160000Z", ":20270511T180000", ";VALUE=DATE:20270511"] {
        let file = series(&[&format!("RECURRENCE-ID{id}|DTSTART:20270511T143000Z"), SOCCER]);
        check(&file, &["05-04 16:00", "05-11 14:30", "05-18 16:00"]);
        assert_eq!(ids(&file), ids(&series(&[SOCCER])));
    }
    assert_eq!(ids(&series(&["DTSTART:20270511T143000Z"])), [None]);
}

#[test]
fn an_occurrence_can_move_into_the_window_or_out_of_it() {
    let file = series(&[SOCCER, "RECURRENCE-ID:20270511T160000Z|DTSTART:20270801T100000Z"]);
    let count = |from, to| expand(file.as_bytes(), &window(from, to)).unwrap().occurrences.len();
    assert_eq!((count("2027-05-11", "2027-05-12"), count("2027-08-01", "2027-08-02")), (0, 1));
}

#[test]
fn occurrences_can_be_removed_cancelled_and_added() {
    let rest = ["05-04 16:00", "05-18 16:00"];
    check(&series(&[&format!("{SOCCER}|EXDATE:20270511T160000Z")]), &rest);
    check(&series(&[&format!("{SOCCER}|EXDATE;VALUE=DATE:20270511")]), &rest);
    check(&series(&[SOCCER, "RECURRENCE-ID:20270511T160000Z|STATUS:CANCELLED"]), &rest);
    check(&series(&[&format!("{SOCCER}|STATUS:CANCELLED")]), &[]);
    let extra =
        series(&[&format!("{SOCCER}|RDATE;VALUE=PERIOD:20270511T160000Z/PT2H,20270601T080000Z/20270601T083000Z")]);
    assert_eq!(minutes(&extra), [60, 120, 60, 30]);
}

#[test]
fn the_highest_sequence_wins() {
    let change =
        |sequence, hour| format!("RECURRENCE-ID:20270511T160000Z|SEQUENCE:{sequence}|DTSTART:20270511T{hour}0000Z");
    check(&series(&[SOCCER, &change(2, 12), &change(1, 10)]), &["05-04 16:00", "05-11 12:00", "05-18 16:00"]);
    check(&series(&["SEQUENCE:1|DTSTART:20270511T120000Z", "DTSTART:20270511T100000Z"]), &["05-11 12:00"]);
}

#[test]
fn a_reused_or_missing_uid_loses_no_event() {
    let file = series(&["DTSTART:20270511T120000Z", "DTSTART:20270512T120000Z", "DTSTART:20270512T120000Z"]);
    check(&file, &["05-11 12:00", "05-12 12:00"]);
    check(&file.replace("UID:a\r\n", ""), &["05-11 12:00", "05-12 12:00"]);
}

#[test]
fn an_invitation_to_one_occurrence_needs_no_series() {
    check(&series(&["RECURRENCE-ID:20270511T160000Z|DTSTART:20270511T143000Z"]), &["05-11 14:30"]);
}

#[test]
fn a_change_to_all_later_occurrences_follows_the_wall_clock() {
    let file = series(&[
        "DTSTART;TZID=Europe/Berlin:20270315T180000|RRULE:FREQ=WEEKLY;COUNT=3",
        "RECURRENCE-ID;RANGE=THISANDFUTURE:20270322T170000Z|DTSTART:20270323T160000Z|DURATION:PT30M",
    ]);
    check(&file, &["03-15 17:00", "03-23 16:00", "03-30 15:00"]);
    assert_eq!(minutes(&file), [0, 30, 30]);
}

#[test]
fn the_window_holds_what_touches_it() {
    check(&series(&["DTSTART:20261231T220000Z|DTEND:20261231T230000Z"]), &[]);
    check(&series(&["DTSTART:20261231T230000Z"]), &["12-31 23:00"]);
    check(&series(&["DTSTART:20271231T230000Z"]), &[]);
    check(&series(&["DTSTART;VALUE=DATE:20201223|DURATION:P2W|RRULE:FREQ=YEARLY"]), &["12-23", "12-23"]);
}

#[test]
fn an_alarm_lends_nothing_to_its_event() {
    let found = in_2027(&file(
        "begin:vevent|uid:a|BEGIN:VALARM|SUMMARY:Ring|DURATION:PT5M|END:VALARM|dtstart:20270511T120000Z|\
         SUMM| ARY;ALTREP=\"cid:a;b\":Tea\\, then\\ncake|LOCATION:Caf| é|transp:transparent|end:vevent",
    ));
    let [tea] = &found.occurrences[..] else { panic!("{found:?}") };
    assert_eq!((&*tea.summary, tea.location.as_deref()), ("Tea, then\ncake", Some("Café")));
    assert_eq!((tea.end, tea.busy), (tea.start, false));
}
