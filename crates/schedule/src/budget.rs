//! Limits on work, counted in steps so that the same input always gives the same answer.

use serde::{Deserialize, Serialize};

/// How much work a call may do. A step is one turn of an inner loop, a few nanoseconds.
///
/// Checking the problem and finding a first schedule are done even when the budget is zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    pub steps: u64,
}

impl Budget {
    /// At most about 100 ms in a release build, for up to 300 tasks.
    pub const INTERACTIVE: Self = Self::steps(20_000_000);

    /// No limit. A proof for a large problem may never come, so use it with [`solve_until`](crate::solve_until).
    pub const UNLIMITED: Self = Self::steps(u64::MAX);

    /// A budget of `steps` steps.
    pub const fn steps(steps: u64) -> Self {
        Self { steps }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::INTERACTIVE
    }
}

/// What is left of a budget.
pub(crate) struct Meter<'a> {
    left: u64,
    stop: Option<&'a mut dyn FnMut() -> bool>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, stop: Option<&'a mut dyn FnMut() -> bool>) -> Self {
        Self { left: budget.steps, stop }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn spend(&mut self, steps: u64) {
        self.left = self.left.saturating_sub(steps);
    }

    /// Gives up whatever is left beyond `steps`.
    pub fn cap(&mut self, steps: u64) {
        self.left = self.left.min(steps);
    }

    pub fn is_spent(&mut self) -> bool {
        if self.left > 0 && self.stop.as_mut().is_some_and(|stop| stop()) {
            self.left = 0;
        }
        self.left == 0
    }

    /// Lets `work` spend up to `percent` of what is left. What it does not spend is kept.
    pub fn share<T>(&mut self, percent: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.left / 100 * (100 - percent);
        self.left -= held;
        let result = work(self);
        self.left += held;
        result
    }
}
