//! Dates, times and durations as a file spells them.
//!
//! Inside the crate a time is a count of seconds from 1970: a [`Wall`] as a clock on the wall shows it, an
//! [`Instant`] in UTC. Sums of them cannot fail, and are clamped once, on the way back to jiff.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime, date};
use jiff::tz::Offset;

pub(crate) type Wall = i64;
pub(crate) type Instant = i64;

pub(crate) const DAY: i64 = 86_400;
const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);

pub(crate) fn timestamp(instant: Instant) -> Timestamp {
    Timestamp::from_second(instant).unwrap_or(if instant < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

pub(crate) fn civil(wall: Wall) -> DateTime {
    Offset::UTC.to_datetime(timestamp(wall))
}

pub(crate) fn midnight(date: Date) -> Wall {
    date.duration_since(EPOCH.date()).as_secs()
}

pub(crate) fn start_of_day(wall: Wall) -> Wall {
    wall - wall.rem_euclid(DAY)
}

/// How a date or a time was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Date,
    Local,
    Utc,
}

impl Form {
    /// Reads `20270511`, `20270511T153000` or `20270511T133000Z`.
    pub fn read(text: &str) -> Option<(Self, Wall)> {
        let text = text.trim();
        let number = |from: usize, to: usize| digits(text.get(from..to)?);
        let day = midnight(Date::new(number(0, 4)? as i16, number(4, 6)? as i8, number(6, 8)? as i8).ok()?);
        let form = match text.as_bytes().get(8..)? {
            [] => return Some((Self::Date, day)),
            [b'T' | b't', _, _, _, _, _, _] => Self::Local,
            [b'T' | b't', _, _, _, _, _, _, b'Z' | b'z'] => Self::Utc,
            _ => return None,
        };
        let (hour, minute, second) = (number(9, 11)?, number(11, 13)?, number(13, 15)?);
        // Second 60 is a leap second.
        (hour < 24 && minute < 60 && second <= 60).then_some((form, day + hour * 3600 + minute * 60 + second.min(59)))
    }

    pub fn write(self, wall: Wall) -> String {
        let time = civil(wall);
        let day = format!("{:04}{:02}{:02}", time.year(), time.month(), time.day());
        let suffix = match self {
            Self::Date => return day,
            Self::Local => "",
            Self::Utc => "Z",
        };
        format!("{day}T{:02}{:02}{:02}{suffix}", time.hour(), time.minute(), time.second())
    }
}

/// How long an event lasts. Days follow the wall clock across a change of offset, and seconds do not.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Length {
    pub days: i64,
    pub seconds: i64,
}

impl Length {
    /// Reads a duration such as `P1W`, `P1DT2H` or `PT45M`, but not a negative one.
    pub fn read(text: &str) -> Option<Self> {
        let span: jiff::Span = text.trim().parse().ok()?;
        let days = i64::from(span.get_weeks()) * 7 + i64::from(span.get_days());
        let seconds = i64::from(span.get_hours()) * 3600 + span.get_minutes() * 60 + span.get_seconds();
        (!span.is_negative() && span.get_years() == 0 && span.get_months() == 0).then_some(Self { days, seconds })
    }

    /// Rounded up to whole days, and at least one.
    pub fn in_whole_days(self) -> Self {
        Self { days: (self.days + (self.seconds + DAY - 1) / DAY).max(1), seconds: 0 }
    }
}

/// Reads an offset such as `+0100` or `-000115`, as seconds east of Greenwich.
pub(crate) fn read_offset(text: &str) -> Option<i64> {
    let text = text.trim();
    let (sign, text) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |rest| (-1, rest));
    let (hours, minutes) = (digits(text.get(..2)?)?, digits(text.get(2..4)?)?);
    let seconds = match text.len() {
        4 => 0,
        6 => digits(text.get(4..)?)?,
        _ => return None,
    };
    (hours < 24 && minutes < 60 && seconds < 60).then_some(sign * (hours * 3600 + minutes * 60 + seconds))
}

/// For the few digits of one field.
fn digits(text: &str) -> Option<i64> {
    text.bytes().try_fold(0, |sum, byte| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0')))
}
