//! English, with no knowledge of any household.

pub mod numbers;
pub mod pattern;
pub mod verbs;
pub mod words;
