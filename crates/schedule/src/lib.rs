//! Finds the best order and owners for tasks that share people and resources.
//!
//! This crate knows nothing of households, does no I/O and reads no clock.

mod problem;
mod simple;
mod validate;
mod waits;

pub use problem::{HORIZON, Person, Problem, Resource, Slot, Task, Way};
pub use simple::{Arrangement, Budget, Solution, Status, Target, Wishes, arrange, arrange_quickly, retime, solve};
pub use validate::{MAX_LINKS, MAX_OPTIONS, MAX_PEOPLE, MAX_TASKS, MAX_WAYS, MAX_WINDOWS, ProblemError};
pub use waits::{Wait, chain, waits};
