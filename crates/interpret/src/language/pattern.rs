//! Matches words against phrases.
//!
//! `choices` lists phrases between bars, as in `"turn on|switch on"`. An empty one matches nothing
//! at all, which makes a step optional.

use super::words::Word;

/// Whether the words are exactly one of the choices.
pub fn is(words: &[Word], choices: &str) -> bool {
    phrases(choices).any(|phrase| strip(words, phrase).is_some_and(<[Word]>::is_empty))
}

/// Whether one of the choices occurs anywhere.
pub fn has(words: &[Word], choices: &str) -> bool {
    phrases(choices).any(|phrase| (0..words.len()).any(|at| strip(&words[at..], phrase).is_some()))
}

/// What follows the longest choice that opens the words.
pub fn after<'a>(words: &'a [Word], choices: &str) -> Option<&'a [Word]> {
    phrases(choices).filter_map(|phrase| strip(words, phrase)).min_by_key(|rest| rest.len())
}

/// What precedes the longest choice that closes the words.
pub fn before<'a>(words: &'a [Word], choices: &str) -> Option<&'a [Word]> {
    let strip_end = |phrase: &str| {
        phrase
            .split_ascii_whitespace()
            .rev()
            .try_fold(words, |rest, part| rest.split_last().filter(|(last, _)| last.text == part).map(|(_, rest)| rest))
    };
    phrases(choices).filter_map(strip_end).min_by_key(|rest| rest.len())
}

pub fn trim_start<'a>(mut words: &'a [Word], choices: &str) -> &'a [Word] {
    while let Some(rest) = after(words, choices).filter(|rest| rest.len() < words.len()) {
        words = rest;
    }
    words
}

pub fn trim_end<'a>(mut words: &'a [Word], choices: &str) -> &'a [Word] {
    while let Some(rest) = before(words, choices).filter(|rest| rest.len() < words.len()) {
        words = rest;
    }
    words
}

/// Whether the steps, each a list of choices, cover all the words.
pub fn fits(words: &[Word], steps: &[&str]) -> bool {
    !captures::<0>(words, steps).is_empty()
}

/// Every way in which the steps cover all the words. A step of `"*"` captures one word or more.
pub fn captures<'a, const N: usize>(words: &'a [Word], steps: &[&str]) -> Vec<[&'a [Word]; N]> {
    let mut found = Vec::new();
    walk(words, steps, &mut Vec::new(), &mut found);
    found
}

fn walk<'a, const N: usize>(
    words: &'a [Word],
    steps: &[&str],
    held: &mut Vec<&'a [Word]>,
    found: &mut Vec<[&'a [Word]; N]>,
) {
    match steps.split_first() {
        None if words.is_empty() => found.extend(<[&[Word]; N]>::try_from(held.as_slice())),
        None => {}
        Some((&"*", steps)) => {
            for end in 1..=words.len() {
                held.push(&words[..end]);
                walk(&words[end..], steps, held, found);
                held.pop();
            }
        }
        Some((choices, steps)) => {
            for rest in phrases(choices).filter_map(|phrase| strip(words, phrase)) {
                walk(rest, steps, held, found);
            }
        }
    }
}

/// Phrases are short, and a plain scan beats the set-up of a search for one character.
fn phrases(choices: &str) -> impl Iterator<Item = &str> {
    choices.split(['|'])
}

fn strip<'a>(mut words: &'a [Word], mut phrase: &str) -> Option<&'a [Word]> {
    while !phrase.is_empty() {
        let (first, rest) = words.split_first()?;
        phrase = phrase.strip_prefix(first.text.as_str())?;
        if !phrase.is_empty() {
            phrase = phrase.strip_prefix(' ')?;
        }
        words = rest;
    }
    Some(words)
}
