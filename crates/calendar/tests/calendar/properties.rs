//! Promises that hold for any calendar.

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use threshold_calendar::{Occurrence, Published, Window, expand, feed, moved};

use crate::writing::soccer;
use crate::zones::definition;
use crate::{berlin, file, in_2027, series, window};

const FREQUENCIES: &[&str] = &["YEARLY", "MONTHLY", "WEEKLY", "DAILY", "HOURLY;INTERVAL=7", "MINUTELY;INTERVAL=1700"];
const PARTS: &[&str] = &[
    ";INTERVAL=30",
    ";COUNT=90",
    ";UNTIL=20270901T000000Z",
    ";BYDAY=MO,SU,-1FR",
    ";BYMONTH=3,10",
    ";BYMONTHDAY=1,28,-1",
    ";BYHOUR=2,23",
    ";BYSETPOS=1,-1",
    ";WKST=SU",
];
const EXTREMES: &[&str] = &[
    "DTSTART:00000101T000000",
    "DTSTART;TZID=Ours:99991231T235960",
    "DTSTART;VALUE=DATE:99991231",
    "DTSTART;TZID=Pacific/Apia:20111230T120000",
    "DTEND:99991231T235959Z",
    "DURATION:P7304484DT175307616H10518456960M631107417600S",
    "RRULE:FREQ=SECONDLY;INTERVAL=4294967295;COUNT=4294967295;BYDAY=MO;UNTIL=00100101",
    "RRULE:FREQ=YEARLY;INTERVAL=4294967295;BYWEEKNO=-53;BYSETPOS=-366",
    "RRULE:FREQ=WEEKLY;UNTIL=99991231",
    "RRULE:FREQ=MONTHLY;BYDAY=é",
    "RDATE:00000101/99991231,99991231T000000Z/P1W",
    "EXDATE:00000101T000000Z,99991231",
    "END:VEVENT|BEGIN:VEVENT|UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:00000101T000000Z",
    "END:VEVENT|BEGIN:VEVENT|UID:a|RECURRENCE-ID:99991231",
    "SEQUENCE:9223372036854775807",
    "BEGIN:VALARM",
    "END:VALARM",
    " \\",
];

prop_compose! {
    fn any_series()(
        zone in select(&["Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe", "UTC"][..]),
        (day, hour, hours) in (0..700_i32, 0..24, 0..60),
        frequency in select(FREQUENCIES),
        parts in subsequence(PARTS, 0..4),
    ) -> String {
        let day = (date(2025, 6, 1) + day.days()).strftime("%Y%m%d").to_string();
        let parts = parts.concat();
        series(&[&format!("DTSTART;TZID={zone}:{day}T{hour:02}3000|DURATION:PT{hours}H|RRULE:FREQ={frequency}{parts}")])
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_narrow_window_shows_its_part_of_a_wide_one(text in any_series(), day in 0..330_i32, days in 1..30_i32) {
        let from = date(2027, 1, 1) + day.days();
        let narrow = Window { from, to: from + days.days(), zone: berlin() };
        let [from, to] = [narrow.from, narrow.to].map(|day| berlin().to_timestamp(day.into()).unwrap());
        let mut wide = expand(text.as_bytes(), &window("2025-01-01", "2028-01-01")).unwrap();
        wide.occurrences.retain(|it| it.start < to && (it.end > from || it.start >= from));
        prop_assert_eq!(expand(text.as_bytes(), &narrow).unwrap(), wide);
    }

    #[test]
    fn a_defined_zone_agrees_with_the_database(text in any_series()) {
        let zone = definition("Ours", "+0100", "+0200").replace('|', "\r\n");
        let defined = text.replace("Europe/Berlin", "Ours").replace("VERSION:2.0", &zone);
        prop_assert_eq!(in_2027(&defined), in_2027(&text));
    }

    #[test]
    fn a_move_changes_one_occurrence(text in any_series(), which: Index, quarter in 0..30_000_i32, length in 0..600_i32) {
        let mut wanted = in_2027(&text).occurrences;
        prop_assume!(!wanted.is_empty());
        let it = which.get_mut(&mut wanted);
        it.start = crate::utc("2027-01-02T00:00") + (quarter * 15).minutes();
        it.end = it.start + length.minutes();
        let text = moved(&text, "a", it.recurrence_id.as_deref(), it.start, it.end, &berlin(), it.start).unwrap();
        let mut found = in_2027(&text).occurrences;
        for list in [&mut found, &mut wanted] {
            list.sort_by_key(|it: &Occurrence| it.recurrence_id.clone());
        }
        prop_assert_eq!(found, wanted);
    }

    #[test]
    fn text_stays_text(summary in "x(\\PC|[\\\\,;:\n]|\nEND:VEVENT\n){0,120}x", anything: String) {
        prop_assume!(!summary.contains(char::REPLACEMENT_CHARACTER));
        let event = Published { summary: summary.clone(), description: Some(anything.clone()), ..soccer() };
        let text = feed(&anything, &[event], Timestamp::UNIX_EPOCH);
        prop_assert!(text.split("\r\n").all(|line| line.len() <= 75 && !line.contains(['\r', '\n'])));
        let found: Vec<_> = in_2027(&text).occurrences.into_iter().map(|it| it.summary).collect();
        prop_assert_eq!(found, [summary]);
    }

    #[test]
    fn nothing_causes_a_panic(
        lines in prop::collection::vec(select(EXTREMES), 0..7),
        damage in prop::collection::vec(any::<(Index, u8)>(), 0..3),
        from in select(vec![Date::MIN, date(0, 1, 1), date(2011, 12, 30), date(9999, 12, 1)]),
        zone in select(&["Pacific/Apia", "Etc/GMT+12"][..]),
    ) {
        let ours = definition("Ours", "-2359", "+2359");
        let mut bytes = file(&format!("{ours}|BEGIN:VEVENT|UID:a|{}|END:VEVENT", lines.join("|"))).into_bytes();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        let window = Window { from, to: from.saturating_add(40.days()), zone: TimeZone::get(zone).unwrap() };
        for it in expand(&bytes, &window).unwrap_or_default().occurrences.iter().take(2) {
            prop_assert!(it.start <= it.end);
            let (text, id) = (String::from_utf8_lossy(&bytes), it.recurrence_id.as_deref());
            let _ = moved(&text, &it.uid, id, Timestamp::MIN, Timestamp::MAX, &window.zone, Timestamp::MAX);
        }
    }
}
