//! Turns a household's words into a proposed tool call.
