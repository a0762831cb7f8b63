//! Numbers, lengths of time and clock times.

use super::pattern::{after, before, captures, is, trim_end};
use super::words::Word;

const MINUTES: &str = "minutes|minute|mins|min";
const MINUTES_IN_A_DAY: u32 = 24 * 60;

/// A number in digits, or in words up to ninety-nine.
pub fn number(words: &[Word]) -> Option<u32> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
                         fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let place = |list: &str, word: &Word| list.split(' ').zip(0..).find(|(name, _)| *name == word.text).map(|x| x.1);
    let tens = |word| place(TENS, word).map(|place: u32| place * 10 + 20);
    match words {
        [word] => word.text.parse().ok().or_else(|| place(SMALL, word)).or_else(|| tens(word)),
        [first, second] => Some(tens(first)? + place(SMALL, second).filter(|unit| (1..10).contains(unit))?),
        _ => None,
    }
}

/// "Ten minutes" or "half an hour", from a minute to a day.
pub fn minutes(words: &[Word]) -> Option<u32> {
    let count = |words| if is(words, "a|an") { Some(1) } else { number(words) };
    let minutes = if is(words, "half an hour|a half hour|half hour") {
        30
    } else if is(words, "a quarter of an hour|quarter of an hour") {
        15
    } else if let Some(hours) = before(words, "hour|hours") {
        count(hours)?.checked_mul(60)?
    } else {
        count(before(words, MINUTES)?)?
    };
    (1..=MINUTES_IN_A_DAY).contains(&minutes).then_some(minutes)
}

/// "Five more minutes", "another five minutes" or "five minutes longer".
pub fn extra_minutes(words: &[Word]) -> Option<u32> {
    if is(words, "another minute|an extra minute") {
        return Some(1);
    }
    if let Some(length) = after(words, "another|an extra").or_else(|| before(words, "more|longer|extra")) {
        return minutes(length);
    }
    let [count] = captures(words, &["*", "more|extra", MINUTES]).pop()?;
    number(count).filter(|minutes| (1..=MINUTES_IN_A_DAY).contains(minutes))
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Half {
    Morning,
    Afternoon,
}

/// A clock time as "HH:MM". `half` is what the rest of the sentence says, as in "tonight".
///
/// With no am or pm the hour stays as written, since this crate has no clock to guess from.
pub fn clock(words: &[Word], half: Option<Half>) -> Option<String> {
    let (words, half) = match (before(words, "am|a m"), before(words, "pm|p m"), half) {
        (Some(_), _, Some(Half::Afternoon)) | (_, Some(_), Some(Half::Morning)) => return None,
        (Some(words), _, _) => (words, Some(Half::Morning)),
        (_, Some(words), _) => (words, Some(Half::Afternoon)),
        // "Twelve tonight" is midnight, and "twelve this morning" may be either.
        (_, _, Some(_)) if face(words)?.0 == 12 => return None,
        _ => (words, half),
    };
    let (hour, offset) = face(words)?;
    let hour = match (half, hour) {
        (_, 24..) | (Some(Half::Morning), 13..) | (Some(Half::Afternoon), 0) => return None,
        (Some(Half::Morning), _) => hour % 12,
        (Some(Half::Afternoon), _) => hour % 12 + 12,
        // "Quarter to one" is 12:45 on a clock face.
        (None, 1) if offset < 0 => 13,
        (None, _) => hour,
    };
    let time = (hour * 60).checked_add_signed(offset)?;
    Some(format!("{:02}:{:02}", time / 60, time % 60))
}

/// The hour that is named, and the minutes after or before it.
fn face(words: &[Word]) -> Option<(u32, i32)> {
    let hour = |words| if is(words, "noon|midday") { Some(12) } else { number(words) };
    let minute = |count: u32| i32::try_from(count).ok().filter(|count| *count < 60);
    let words = trim_end(words, "oclock|o clock");
    if let [word] = words {
        let digits = word.text.split_once([':', '.']).or_else(|| match word.text.len() {
            length @ (3 | 4) if word.text.bytes().all(|c| c.is_ascii_digit()) => word.text.split_at_checked(length - 2),
            _ => None,
        });
        return match digits {
            Some((hours, minutes)) if minutes.len() == 2 => Some((hours.parse().ok()?, minute(minutes.parse().ok()?)?)),
            Some(_) => None,
            None => Some((hour(words)?, 0)),
        };
    }
    for (link, sign) in [("past|after", 1), ("to|before", -1)] {
        if let Some([count, named]) = captures(words, &["*", link, "*"]).pop() {
            let count = if is(count, "quarter|a quarter") {
                15
            } else if is(count, "half") && sign > 0 {
                30
            } else {
                // A bare "8 to 9" is more likely a range than 8:52.
                before(count, MINUTES).and_then(number).or_else(|| number(count).filter(|count| count % 5 == 0))?
            };
            return Some((hour(named)?, sign * minute(count)?));
        }
    }
    if let Some(named) = after(words, "half") {
        return Some((hour(named)?, 30));
    }
    let (named, rest) = words.split_at_checked(1)?;
    let count = match after(rest, "oh|o") {
        Some(unit) => number(unit).filter(|unit| *unit < 10)?,
        None => number(rest).filter(|count| *count >= 10 || rest[0].text.starts_with('0'))?,
    };
    // "Twenty five" is one number, which the filter above refuses as 20:05.
    Some((hour(named)?, minute(count)?))
}
