//! Requests to take back the last change.

use serde_json::json;

use crate::Reading;
use crate::household::Household;
use crate::language::pattern::{fits, is};
use crate::sentence::Sentence;

pub fn read(sentence: &Sentence, home: &Household) -> Option<Reading> {
    let words = sentence.request();
    let asked = is(words, "take that back|take it back|undo what i just did")
        || fits(words, &["undo|revert", "that|it|this|"])
        || fits(words, &["undo|revert|take back", "the|my|that|", "last", "change|action|one|thing|step|"]);
    asked.then(|| match &home.vocabulary.last_receipt {
        Some(receipt) => Reading::call("undo_action", json!({ "receiptId": receipt })),
        None => Reading::ask("There is nothing to undo."),
    })
}
