//! Requests to lift or restore a need.
//!
//! A need keeps someone safe, so no remark about it counts: only a request does.

use serde_json::json;

use crate::Reading;
use crate::household::{Household, Name};
use crate::language::pattern::{after, before, captures, trim_end, trim_start};
use crate::language::words::Word;
use crate::sentence::Sentence;

const NOUNS: &str = "need|requirement|rule|restriction";

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = trim_end(sentence.request(), "again");
    // The last column says whether the verb is clear enough without the word "need".
    let shapes: [(bool, &[&str], bool); 6] = [
        (false, &["lift|waive|suspend", "*"], true),
        (false, &["drop|remove|disable|turn off|switch off", "*"], false),
        (false, &["turn|switch", "*", "off"], false),
        (true, &["restore|reinstate|require", "*"], true),
        (true, &["enable|turn on|switch on|bring back|put back", "*"], false),
        (true, &["turn|switch|put|bring", "*", "on|back|back on"], false),
    ];
    for (value, shape, is_clear) in shapes {
        for [named] in captures(words, shape) {
            let named = trim_start(named, "the|a|my|our");
            let named = match named {
                [person, mark, rest @ ..] if person.person.is_some() && mark.text == "'s" => rest,
                _ => named,
            };
            let marked = before(named, NOUNS).or_else(|| after(named, NOUNS));
            let Some(bare) = marked.or(is_clear.then_some(named)) else { continue };
            let bare = trim_start(bare, ",|for|the|a|an");
            let needs = home.vocabulary.needs.iter().map(|need| home.name(need));
            let needs: Vec<_> = needs.filter(|need| names(bare, need) || names(named, need)).collect();
            match &needs[..] {
                [] => {}
                [need] => {
                    let arguments = json!({ "key": need.named.id, "value": value, "source": home.source() });
                    return Some(Reading::call("update_constraint", arguments));
                }
                _ => return Some(Reading::which(needs.iter().map(Name::quoted))),
            }
        }
    }
    None
}

fn names(words: &[Word], need: &Name) -> bool {
    need.is(words) || words.len() > 1 && words.iter().all(|word| need.has(word))
}
