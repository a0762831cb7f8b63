//! Turns a household's words into a proposed tool call.

mod reading;
mod vocabulary;

pub use reading::Reading;
pub use vocabulary::{KnownFact, KnownTask, Named, Vocabulary};

/// The longest sentence that is read, in characters.
pub const MAX_SENTENCE_CHARS: usize = 500;

/// Reads one sentence against a household's names.
pub fn interpret(_sentence: &str, _vocabulary: &Vocabulary) -> Reading {
    Reading::Ask {
        question: "I did not understand that.".into(),
    }
}
