//! Requests to plan for a leaving time.

use serde_json::json;

use super::fact;
use crate::Reading;
use crate::household::Household;
use crate::language::numbers::{self, Half};
use crate::language::pattern::{after, captures, has, trim_end, trim_start};
use crate::language::verbs;
use crate::language::words::Word;
use crate::sentence::Sentence;

const LEADS: &str = "we|i|all|really|let us|need to|have to|have got to|got to|must|want to|would like to|will|are|am|\
    going to|plan to|planning to|aim to|help us|help me|get us|get me|get everyone|everyone|needs to|has to|be|get|to";
/// Arriving is missing on purpose: "be there by nine" is not a time to be outside.
const LEAVING: &str = "leave|leaving|leave home|leave the house|leaving the house|depart|departing|departure|outside|\
    out|out the door|out of the door|out of the house|out of here|head out|heading out|head off|set off|setting off|\
    go|go out|going out|ready to leave|ready to go|on our way";
const PLANNING: &str = "plan|replan|re plan|make a plan|plan a departure|plan our departure|plan the departure|\
    plan a trip|plan our trip|plan the trip";
const DAYS: [(&str, bool, Option<Half>); 6] = [
    ("tomorrow morning", true, Some(Half::Morning)),
    ("tomorrow afternoon|tomorrow evening|tomorrow night", true, Some(Half::Afternoon)),
    ("tomorrow", true, None),
    ("this morning|in the morning", false, Some(Half::Morning)),
    ("tonight|this afternoon|this evening|in the afternoon|in the evening", false, Some(Half::Afternoon)),
    ("today", false, None),
];
/// A destination is free text, so it is the one place where a second request could hide.
const NOT_A_PLACE: &str = ",|and|or|but|then|so|is|are|am|has|have|i|we|it|me|us|you|can|will|on|off|out|in|at|by|to|for|\
    from|with|after|before|next|every|day|days|week|weekend|weekdays|monday|tuesday|wednesday|thursday|friday|\
    saturday|sunday|minutes|hour|hours|pm|undo|skip|pause|start|give|turn|ready|sure|once|good|real|instead|ish|lol";

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let (words, tomorrow, half) = without_day(sentence.request())?;
    let words = trim_end(trim_start(&words, ","), ",|instead|sharp|at the latest");
    let moved = captures(words, &["change|move|set", "the|our|", "plan|departure|departure time|leaving time", "*"]);
    let led = trim_start(words, LEADS);
    let planned = after(led, PLANNING);
    let rest = moved.last().map(|[rest]| *rest).or(planned).or_else(|| after(led, LEAVING))?;

    for start in 0..rest.len() {
        for end in (start + 1..=rest.len().min(start + 7)).rev() {
            let Some(time) = numbers::clock(&rest[start..end], half) else { continue };
            let first = trim_end(&rest[..start], if moved.is_empty() { "by|at|for|around|about" } else { "to|for" });
            // Only "plan 8:30" can do without a "by": "leave two" is no time.
            if first.len() == start && !(start == 0 && rest[0].text.contains(':')) {
                continue;
            }
            let last = trim_start(&rest[end..], ",|sharp");
            let place = match (first, trim_start(last, "departure")) {
                (place, []) | ([], place) => place,
                _ => continue,
            };
            let linked = after(place, "for|to|to go to|to get to|going to");
            let named = linked.unwrap_or(place);
            let routines = home.routines(named);
            if routines.len() > 1 {
                return Some(Reading::which(routines.iter().map(|routine| format!("“{}”", routine.label))));
            }
            // "To avoid traffic" is a reason and not a place.
            let is_reason =
                named.len() > 1 && place.len() == named.len() + 1 && place[0].is("to") && !named[0].is("the|a|my|our");
            let destination = linked.filter(|_| !is_reason).and_then(|place| destination(place, home));
            let routine = routines.first().filter(|_| linked.is_some() || planned.is_some());
            if place.is_empty() || destination.is_some() || routine.is_some() {
                let arguments = json!({
                    "departAt": time,
                    "destination": destination,
                    "routine": routine.map(|routine| &routine.id),
                    "day": tomorrow.then_some("tomorrow"),
                });
                return Some(Reading::call("plan_departure", arguments));
            }
        }
    }
    None
}

/// Takes out the day, which can stand anywhere. Two different days are refused.
fn without_day(mut words: &[Word]) -> Option<(Vec<Word>, bool, Option<Half>)> {
    let (mut kept, mut tomorrow, mut half) = (Vec::new(), false, None);
    let says_today = has(words, "today|tonight|this morning|this afternoon|this evening");
    while let Some((first, others)) = words.split_first() {
        let from = after(words, "for").unwrap_or(words);
        match DAYS.iter().find_map(|(phrases, next, part)| Some((after(from, phrases)?, *next, *part))) {
            Some((rest, next, part)) => {
                tomorrow |= next;
                half = half.or(part);
                words = trim_start(rest, "'s");
            }
            None => {
                kept.push(first.clone());
                words = others;
            }
        }
    }
    (!(tomorrow && says_today)).then_some((kept, tomorrow, half))
}

fn destination(words: &[Word], home: &Household) -> Option<String> {
    let words = trim_start(words, "the|a|an|our|my");
    let is_plain = |word: &Word| {
        word.text.chars().all(|c| c.is_alphabetic() || c == '\'')
            && !verbs::is_past(&word.text)
            && numbers::number(std::slice::from_ref(word)).is_none()
    };
    let is_place = (1..=4).contains(&words.len())
        && words.iter().all(is_plain)
        && !has(words, NOT_A_PLACE)
        && fact::mentioned(&words[1..], home).is_empty();
    is_place.then(|| words.iter().map(|word| word.typed.as_str()).collect::<Vec<_>>().join(" ").replace(" 's", "'s"))
}
