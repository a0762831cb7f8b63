//! What a sentence was taken to mean.

use serde_json::{Map, Value};

/// A proposed tool call, or a question for the person who typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    /// The sentence asks for this call.
    Call {
        /// The tool's public name.
        tool: &'static str,
        /// Its arguments, apart from `expectedRevision` and `requestId`, which the caller adds.
        arguments: Map<String, Value>,
    },
    /// Nothing should change until the person says more.
    Ask {
        /// A short question, or a sentence that says what to type.
        question: String,
    },
}
