//! What one file may cost. Work is counted in steps, so that the same file always gets the same answer.

use std::cell::Cell;

use crate::fault::Fault;

/// The largest calendar that is read.
pub const MAX_BYTES: usize = 32 << 20;
/// The most events that a calendar may have. A series counts as one, and so does each changed occurrence.
pub const MAX_EVENTS: usize = 100_000;
/// The most occurrences that a calendar may have in one window.
pub const MAX_OCCURRENCES: usize = 500_000;
/// An event with more occurrences than this in the window is left out, with a warning.
pub const MAX_OCCURRENCES_PER_EVENT: usize = 100_000;
/// How many bad events are named.
pub const MAX_WARNINGS: usize = 20;

/// Titles and places are cut to this, because each occurrence has its own copy.
pub(crate) const MAX_TEXT_CHARS: usize = 1_000;

/// RFC 5545 advises one.
pub(crate) const MAX_RULES: usize = 4;

const STEPS_PER_RULE: usize = 2_000_000;
const STEPS_PER_FILE: usize = 50_000_000;

/// The steps taken for one file. A step is about one day or one time looked at.
#[derive(Default)]
pub(crate) struct Work(Cell<usize>);

impl Work {
    pub fn spend(&self, steps: usize) -> Result<(), Fault> {
        self.0.set(self.0.get().saturating_add(steps));
        if self.is_exhausted() { Err(Fault::TooMuchWork) } else { Ok(()) }
    }

    pub fn is_exhausted(&self) -> bool {
        self.0.get() > STEPS_PER_FILE
    }

    pub fn for_rule(&self) -> RuleWork<'_> {
        RuleWork { file: self, spent: 0 }
    }
}

/// One rule's share, so that it fails alone before the file does.
pub(crate) struct RuleWork<'a> {
    file: &'a Work,
    spent: usize,
}

impl RuleWork<'_> {
    pub fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.spent += steps;
        self.file.spend(steps)?;
        if self.spent > STEPS_PER_RULE { Err(Fault::TooMuchWork) } else { Ok(()) }
    }
}
