//! Reads a spoken or texted answer. Only a plain "I'm OK" counts as one, and any sign of trouble outweighs it.

use super::Answer;

const TROUBLE: &str = "help sos emergency ambulance fallen fell fall hurt hurts pain bleeding unwell ill sick dizzy poorly stuck \
    terrible awful stroke 999 911 112";
const WELL: &str = "ok okay fine well good alright great";
const DENIALS: &str = "not no never cant cannot dont isnt aint";
/// Trouble when denied: "I can't get up".
const ABILITIES: &str = "breathe move up stand walk";
/// They hold one of the words above, and mean no trouble.
const HARMLESS: [&str; 11] = [
    "dont need any help",
    "dont need help",
    "do not need help",
    "no help needed",
    "no pain",
    "not hurt",
    "not bad",
    "not too bad",
    "no problem",
    "no worries",
    "fell asleep",
];
/// All else that a plain answer may hold.
const FILLERS: &str =
    "i im am all is alls everything everythings yes yeah yep thanks thank you very quite feel feeling doing today love";

/// `None` when it is not clear, so the person must be asked again.
pub fn heard(sentence: &str) -> Option<Answer> {
    let plain = sentence.to_lowercase().replace(['\'', '’'], "").replace("o.k", "ok").replace("all right", "alright");
    // "No, I'm fine" denies nothing, and "good morning" answers nothing.
    let plain = plain.replace("no, im", "im").replace("good morning", "");
    let plain = HARMLESS.iter().fold(plain, |text, phrase| text.replace(phrase, " unclear "));
    let words: Vec<_> = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let among = |list: &str, word: &str| list.split_whitespace().any(|known| known == word);
    let is_denied = |at: usize| words[at.saturating_sub(3)..at].iter().any(|word| among(DENIALS, word));
    let is_trouble = |(at, word): (usize, &&str)| {
        among(TROUBLE, word) || (among(WELL, word) || among(ABILITIES, word)) && is_denied(at)
    };
    if words.iter().enumerate().any(is_trouble) {
        return Some(Answer::Help);
    }
    let is_plain = words.iter().all(|word| among(WELL, word) || among(FILLERS, word)) && !sentence.contains('?');
    // "Am I OK" asks, "you OK" is about someone else, and "well" alone may be only the start of a sentence.
    let is_statement = !matches!(words[..], ["am" | "is" | "you", ..] | ["well"]);
    (is_plain && is_statement && words.iter().any(|word| among(WELL, word))).then_some(Answer::Ok)
}
