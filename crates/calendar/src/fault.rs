//! What can be wrong with one event, and how it is reported.

use crate::limits::{MAX_OCCURRENCES_PER_EVENT, MAX_WARNINGS};

/// Each reads as the end of a sentence, after "because".
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it has no start")]
    NoStart,
    #[error("it ends before it starts")]
    Backwards,
    #[error("its BEGIN and END lines do not pair up")]
    Unclosed,
    #[error("its time zone \"{0}\" is unknown")]
    UnknownZone(String),
    #[error("its {0} \"{1}\" cannot be read")]
    Unreadable(&'static str, String),
    #[error("it uses {0}, which is not supported")]
    Unsupported(&'static str),
    #[error("it repeats more than {MAX_OCCURRENCES_PER_EVENT} times in these days")]
    TooOften,
    #[error("its repeat rule takes too long to work out")]
    TooMuchWork,
}

impl Fault {
    pub fn unreadable(what: &'static str, value: &str) -> Self {
        Self::Unreadable(what, excerpt(value))
    }
}

/// Enough of a file's text to recognise it by, on one line.
pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(80).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[derive(Default)]
pub(crate) struct Warnings {
    sentences: Vec<String>,
    unnamed: usize,
}

impl Warnings {
    pub fn left_out(&mut self, name: &str, fault: &Fault) {
        self.add(|| format!("\"{}\" was left out, because {fault}.", excerpt(name)));
    }

    pub fn garbled(&mut self, name: &str) {
        self.add(|| format!("\"{}\" has letters that could not be read; save the calendar as UTF-8.", excerpt(name)));
    }

    fn add(&mut self, sentence: impl FnOnce() -> String) {
        if self.sentences.len() < MAX_WARNINGS {
            self.sentences.push(sentence());
        } else {
            self.unnamed += 1;
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        match self.unnamed {
            0 => {}
            1 => self.sentences.push("1 more event has a problem.".to_owned()),
            count => self.sentences.push(format!("{count} more events have problems.")),
        }
        self.sentences
    }
}
