//! Requests to switch a cue.

use serde_json::json;

use crate::Reading;
use crate::household::{Household, Name};
use crate::language::pattern::{captures, is, trim_end, trim_start};
use crate::language::words::Word;
use crate::sentence::Sentence;

/// Words for any cue. The tool then picks one that meets the household's needs.
const NOUNS: &str = "cue|cues|light|lights|signal";
const QUALITIES: &str = "quiet|silent|gentle|soft|warm|departure|leaving|visual";

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = trim_end(sentence.request(), "again|for me|for us");
    let words = match words {
        [rest @ .., link, person] if link.text == "for" && person.person.is_some() => rest,
        _ => words,
    };
    let shapes: [(&str, &[&str]); 4] = [
        ("warm", &["turn on|switch on|put on|start|activate|light|give us|give me|give|show|set|use", "*"]),
        ("warm", &["turn|switch|put|set|", "*", "on|back on|to warm"]),
        ("off", &["turn off|switch off|turn out|put out|shut off|stop|cancel|deactivate|kill", "*"]),
        ("off", &["turn|switch|put|shut|set|", "*", "off|back off|to off"]),
    ];
    shapes.iter().find_map(|(mode, shape)| captures(words, shape).iter().find_map(|[named]| switch(named, mode, home)))
}

pub fn is_mentioned(words: &[Word], home: &Household) -> bool {
    let cues = home.vocabulary.cues.iter().map(|cue| home.name(cue));
    cues.into_iter().any(|cue| cue.label.last().is_some_and(|noun| words.iter().any(|word| word.spells(noun))))
}

pub fn advice(home: &Household) -> String {
    match home.vocabulary.cues.first() {
        Some(cue) => format!("To switch a cue, type, for example, “turn on {0}” or “turn off {0}”.", cue.label),
        None => "This household has no cues to switch.".into(),
    }
}

fn switch(words: &[Word], mode: &str, home: &Household) -> Option<Reading> {
    let words = trim_start(words, "the|a|an|our|my");
    let call = |cue: Option<&str>| Reading::call("set_departure_cue", json!({ "mode": mode, "cue": cue }));
    let cues: Vec<_> = home.vocabulary.cues.iter().map(|cue| home.name(cue)).collect();
    if !cues.is_empty() && is(trim_start(words, QUALITIES), NOUNS) && !cues.iter().any(|cue| cue.is(words)) {
        return Some(call(None));
    }
    let last = words.last()?;
    let fits = |cue: &&Name| {
        let has_noun = last.is(NOUNS) || cue.forms().filter_map(<[Word]>::last).any(|noun| last.spells(noun));
        has_noun && words.iter().all(|word| cue.has(word) || word.is(NOUNS) || word.is(QUALITIES))
    };
    let mut found: Vec<_> = cues.iter().filter(|cue| cue.is(words)).collect();
    if found.is_empty() {
        found = cues.iter().filter(fits).collect();
    }
    match found[..] {
        [] => None,
        [cue] => Some(call(Some(&cue.named.id))),
        _ => Some(Reading::which(found.iter().map(|cue| cue.quoted()))),
    }
}
