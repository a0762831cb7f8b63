//! Turns hours of the week, and lengths of time, into instants.

use jiff::Timestamp;

use super::{Away, Lasts};
use crate::{
    agenda::Span,
    clock::{TimeOfDay, Weekday, Zone, plus_days, plus_minutes},
};

/// Each time that these hours touch a window.
pub fn spans<'a>(hours: &'a [Away], zone: &'a Zone, window: Span) -> impl Iterator<Item = Span> + 'a {
    let last = zone.date(window.end);
    let dates = std::iter::successors(Some(plus_days(zone.date(window.start), -1)), |date| date.tomorrow().ok());
    let times = dates.take_while(move |date| *date <= last).flat_map(move |date| {
        let today = hours.iter().filter(move |it| it.days.is_empty() || it.days.contains(&Weekday::of(date)));
        today.map(move |it| Span {
            start: zone.instant(date, it.from),
            end: zone.instant(plus_days(date, it.to < it.from), it.to),
        })
    });
    times.filter(move |span| span.overlaps(window))
}

impl Lasts {
    /// When a report that is made `now` lapses.
    pub(crate) fn end(self, now: Timestamp, zone: &Zone) -> Timestamp {
        match self {
            Self::Today => zone.instant(plus_days(zone.date(now), 1), TimeOfDay::MIDNIGHT),
            Self::Minutes(minutes) => plus_minutes(now, minutes),
        }
    }
}
