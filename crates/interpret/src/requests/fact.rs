//! Reports of how things are: equipment that breaks, weather that turns.

use serde_json::json;

use crate::household::{Household, Name, spell};
use crate::language::pattern::{after, before, captures, has, is, trim_end, trim_start};
use crate::language::verbs;
use crate::language::words::Word;
use crate::sentence::Sentence;
use crate::{KnownFact, Reading};

const LINKS: &str = "is|are|'s|has|have|has been|have been|'s been|,|";
const ADVERBS: &str = "still|now|just|finally|currently|really|completely|totally|already|definitely|all";
const CLOSERS: &str = ",|again|today|this morning|at the moment|outside|out there|hard|heavily|a lot|a bit|a little";

const WORKING: &str = "working|working fine|works|works fine|fixed|repaired|mended|back|back on|back up|back in service|\
    back in action|back in order|back to normal|back working|in service|open|opened|reopened|available|usable|\
    running|up and running|ok|okay|fine|clear|cleared|unblocked|started working|come back|came back";
const BROKEN: &str = "out|out of order|out of service|out of action|out of use|broken|broke|broken down|broke down|\
    down|dead|died|stuck|jammed|bust|busted|kaput|packed up|packed in|conked out|gone down|gone out|went out|failed|\
    closed|closed off|shut|blocked|blocked off|unavailable|unusable|stopped|stopped working|not working|not running|\
    not available|not in service|does not work|do not work|no longer working|no longer works|no longer available|\
    being repaired|under repair|on the blink";
const BEGUN: &str = "started|starting|begun|began|back|here|come back|came back|falling|coming down";
const ENDED: &str = "stopped|over|gone|ended|finished|done|passed|cleared|cleared up|gone away";

/// States that a label may end in, each with its opposite.
const OPPOSITES: [(&str, &str); 5] = [
    ("open", "closed|shut"),
    ("working|works|fixed|repaired", "broken|out of order|out of service|not working|down"),
    ("available", "unavailable|not available"),
    ("clear", "blocked"),
    ("on", "off"),
];

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = trim_end(sentence.words(), CLOSERS);
    let facts = home.vocabulary.facts.iter().zip(&home.facts);
    let found: Vec<_> = facts.filter_map(|(fact, name)| Some((name, value(words, name, fact.usual)?))).collect();
    // "Door" can be named even where there is also a "Garage door".
    let in_full =
        |name: &Name| !name.label.is_empty() && words.windows(name.label.len()).any(|w| spell(w, &name.label));
    let exact: Vec<_> = found.iter().copied().filter(|(name, _)| in_full(name)).collect();
    match if exact.is_empty() { &found[..] } else { &exact[..] } {
        [] => None,
        [(name, value)] => {
            let arguments = json!({ "key": name.named.id, "value": value, "source": home.source() });
            Some(Reading::call("update_constraint", arguments))
        }
        several => Some(Reading::which(several.iter().map(|(name, _)| name.quoted()))),
    }
}

/// The positions of the facts that the words touch on.
pub fn mentioned(words: &[Word], home: &Household) -> Vec<usize> {
    let touches = |name: &Name| name.forms().filter_map(<[Word]>::last).any(|n| words.iter().any(|w| is_form(w, n)));
    (0..home.facts.len()).filter(|&index| touches(&home.facts[index])).collect()
}

/// What to type to report the opposite of what is known.
pub fn advice(fact: &KnownFact, name: &Name) -> String {
    let label = &fact.name.label;
    let (yes, no) = match (is_statement(&name.label), fact.usual) {
        (true, _) => (": true", ": false"),
        (false, true) => (" is available", " is unavailable"),
        (false, false) => (" has started", " has stopped"),
    };
    format!("To report a change, type “{label}{}”.", if fact.value { no } else { yes })
}

fn value(words: &[Word], name: &Name, usual: bool) -> Option<bool> {
    if !words.iter().any(|word| name.forms().flatten().any(|part| is_form(word, part))) {
        return None;
    }
    for (value, states) in [(true, "on|true"), (false, "off|false")] {
        let set = captures(words, &["set|", "*", "to|,", states]);
        if set.iter().any(|[thing]| name.is(trim_start(thing, "the"))) {
            return Some(value);
        }
    }
    if is_statement(&name.label) {
        return statement(words, &name.label);
    }
    let states = if usual { [(true, WORKING), (false, BROKEN)] } else { [(true, BEGUN), (false, ENDED)] };
    for [thing, rest] in captures(words, &["*", "*"]) {
        if names(thing, name) {
            let rest = trim_start(rest, ADVERBS);
            let state = trim_start(after(rest, LINKS).unwrap_or(rest), ADVERBS);
            let still = before(state, "any more").filter(|state| has(state, "not")).unwrap_or(state);
            let switched = [(true, "on"), (false, "off")];
            if let Some((value, _)) = states.iter().chain(&switched).find(|(_, states)| is(still, states)) {
                return Some(*value);
            }
        }
    }
    if usual { mended(words, name) } else { happening(words, name) }
}

/// "They have fixed the gate".
fn mended(words: &[Word], name: &Name) -> Option<bool> {
    let shape = ["they|we|i|someone", "have|has|", "just|finally|", "fixed|repaired|mended|reopened|unblocked", "*"];
    captures(words, &shape).iter().any(|[thing]| names(thing, name)).then_some(true)
}

/// "It's snowing", "there is fog", "it has stopped snowing".
fn happening(words: &[Word], name: &Name) -> Option<bool> {
    let goes_on = |words: &[Word]| matches!(words, [word] if word.text.ends_with("ing") || word.text.ends_with('y'));
    let happens = |words: &[Word]| match words {
        [word] if !verbs::is_past(&word.text) => name.forms().any(|form| matches!(form, [n] if is_form(word, n))),
        _ => name.is(words),
    };
    let rest = trim_start(after(words, "it is|it has|it|").unwrap_or(words), ADVERBS);
    if goes_on(rest) && happens(rest) || after(words, "it is").is_some() && name.is(rest) {
        return Some(true);
    }
    let shapes: [(bool, &[Word], &[&str]); 4] = [
        (
            true,
            rest,
            &["started|started to|starting to|begun|begun to|began|began to|pouring with|pouring down with", "*"],
        ),
        (true, words, &["there is|there are|we have|we have got", "*"]),
        (false, rest, &["stopped|finished|quit|no longer|no more", "*"]),
        (false, rest, &["not", "*", "any more"]),
    ];
    let found = shapes.iter().find(|(_, words, shape)| captures(words, shape).iter().any(|[thing]| happens(thing)));
    found.map(|(value, ..)| *value)
}

/// A label such as "Gate closed" is a statement already, and "the gate is back" says nothing of it.
fn is_statement(label: &[Word]) -> bool {
    let ends_in_state = [WORKING, BROKEN, "on|off"].iter().any(|states| before(label, states).is_some());
    label.len() > 1 && (ends_in_state || has(label, "no|not|is|are"))
}

/// Compares the sentence with a label that is itself a statement.
fn statement(words: &[Word], label: &[Word]) -> Option<bool> {
    let bare = |words: &[Word]| -> Vec<Word> {
        words.iter().filter(|word| !word.is("the|is|are|'s|there|still")).cloned().collect()
    };
    let (words, label) = (bare(words), bare(label));
    if spell(&words, &label) {
        return Some(true);
    }
    OPPOSITES.iter().flat_map(|&(one, other)| [(one, other), (other, one)]).find_map(|(same, opposite)| {
        let thing = before(&label, same)?;
        let says = |states| before(&words, states).is_some_and(|said| spell(said, thing));
        if says(same) { Some(true) } else { says(opposite).then_some(false) }
    })
}

/// Every word belongs to the name, and its main noun is among them.
fn names(words: &[Word], name: &Name) -> bool {
    let words = trim_start(words, "the|our|my");
    let ends_well = |last: &Word| name.forms().filter_map(<[Word]>::last).any(|head| last.spells(head));
    words.last().is_some_and(ends_well) && words.iter().all(|word| name.has(word))
}

/// "Snowing" and "snowy" are both forms of "snow".
fn is_form(word: &Word, noun: &Word) -> bool {
    word.spells(noun) || verbs::same(&word.text, &noun.text)
}
