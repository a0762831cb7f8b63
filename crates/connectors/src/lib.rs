//! One small module for each outside service.
//!
//! A connector blocks, makes one attempt and classifies the result. It never retries or decides, and never puts an
//! address or a password in an error, a log or `Debug` output.
//!
//! ```
//! use threshold_connectors::{Failure, feed};
//!
//! assert_eq!(feed::check_address("webcal://club.example/private-4f2a/team.ics"), Ok(()));
//!
//! let refused = feed::check_address("http://club.example/private-4f2a/team.ics").unwrap_err();
//! assert!(matches!(refused, Failure::NeedsRepair(_)));
//! assert!(!refused.to_string().contains("private-4f2a"));
//! ```

mod address;
pub mod caldav;
pub mod feed;
mod http;

/// Why an attempt failed, in a sentence for the family.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The same attempt may work later.
    #[error("{0}")]
    TryLater(String),

    /// It will not work until a person changes something.
    #[error("{0}")]
    NeedsRepair(String),

    /// Nothing was written, so as not to overwrite someone else's edit.
    #[error("Someone changed this event in its own calendar, so it was left as it is.")]
    Conflict,
}

impl Failure {
    fn later(sentence: &str) -> Self {
        Self::TryLater(sentence.to_owned())
    }

    fn repair(sentence: &str) -> Self {
        Self::NeedsRepair(sentence.to_owned())
    }
}
