//! Reads a spoken or texted answer. Only a plain "I'm OK" counts as one, and any sign of trouble outweighs it.

use super::Answer;

const TROUBLE: &str = "help sos emergency ambulance fallen fell fall hurt hurts pain bleeding unwell ill sick dizzy poorly stuck \
    terrible awful stroke 999 911 112";
const WELL: &str = "ok okay fine well good alright great";
const DENIALS: &str = "not no never cant cannot dont isnt aint wasnt havent wont couldnt";
/// Trouble when denied: "I can't get up".
const ABILITIES: &str = "breathe move up stand walk";
/// They hold one of the words above, and mean no trouble.
const HARMLESS: &str = "dont need any help, dont need help, do not need any help, do not need help, no help needed, \
    no need to worry, not to worry, dont worry, do not worry, no worries, no problems, no problem, no complaints, \
    cant complain, never better, no pain, not hurt, not ill, not too bad, not bad, fell asleep, good morning, \
    good afternoon, good evening, good night";
/// All else that a plain answer may hold.
const FILLERS: &str = "i im am all is alls everything everythings yes yeah yep thanks thank you very quite feel feeling \
    doing today love dear hello hi here just really x xx xxx";
/// A phone sends these, with our own message quoted, when someone reacts to it.
const REACTIONS: &str = "liked loved disliked laughed emphasized emphasised questioned reacted";

/// `None` when it is not clear, so the person must be asked again.
pub fn heard(sentence: &str) -> Option<Answer> {
    let clauses = clauses(sentence);
    let clauses: Vec<Vec<_>> = clauses.iter().map(|clause| clause.split_whitespace().collect()).collect();
    let words = clauses.concat();
    if among(REACTIONS, words.first()?) && sentence.contains(['"', '“']) {
        return None;
    }
    let is_trouble = |clause: &Vec<&str>| {
        let mut denied = clause.iter().skip_while(|word| !among(DENIALS, word));
        clause.iter().any(|word| among(TROUBLE, word)) || denied.any(|word| among(WELL, word) || among(ABILITIES, word))
    };
    if clauses.iter().any(is_trouble) {
        return Some(Answer::Help);
    }
    // A question mark, or a picture such as a thumb turned down, can reverse the words.
    let is_plain = words.iter().all(|word| among(WELL, word) || among(FILLERS, word))
        && sentence.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || ".,!'’-👍".contains(c));
    // "Am I OK" asks, "you OK" is about someone else, and "well" may be only the start of a sentence.
    let is_statement = !matches!(words[..], ["am" | "is" | "you", ..]);
    let said = words.strip_prefix(&["well"]).unwrap_or(&words);
    (is_plain && is_statement && said.iter().any(|word| among(WELL, word))).then_some(Answer::Ok)
}

/// In lower case, without the harmless phrases. A denial reaches to the end of its clause.
fn clauses(sentence: &str) -> Vec<String> {
    let plain = sentence.to_lowercase().replace(['\'', '’'], "").replace("o.k", "ok").replace("all right", "alright");
    // Speech comes without commas, and "no I'm fine" denies nothing.
    let plain = plain.replace("no, i", "no i");
    let tidy = |clause: &str| {
        let words: Vec<_> = clause.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let clause = format!(" {} ", words.join(" ")).replace(" no im ", " im ").replace(" no i am ", " im ");
        HARMLESS.split(", ").fold(clause, |clause, phrase| clause.replace(&format!(" {phrase} "), " "))
    };
    plain.split(['.', ',', ';', '!', '?', '\n']).map(tidy).collect()
}

fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}
