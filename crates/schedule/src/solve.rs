//! The smallest makespan.

use serde::{Deserialize, Serialize};

use crate::budget::{Budget, Meter};
use crate::goal::{Goal, Measure};
use crate::model::Model;
use crate::optimise::{Range, minimise};
use crate::problem::{Problem, Slot};
use crate::validate::ProblemError;

/// What is known when solving stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a schedule, and a proof that none is shorter.
    Optimal,
    /// There is a schedule, and there may be a shorter one.
    Feasible,
    /// There is a proof that no schedule exists.
    Infeasible,
    /// The budget ran out before a schedule or a proof was found.
    Unknown,
}

/// The answer of [`solve`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    pub status: Status,
    /// One for each task, or none if there is no schedule.
    pub slots: Vec<Slot>,
    /// When the last task ends, if there is a schedule.
    pub makespan: Option<u32>,
    /// No schedule is shorter. It is `None` only if no schedule exists.
    pub lower_bound: Option<u32>,
}

/// Finds the schedule that ends soonest. The same problem and budget always give the same solution.
///
/// # Errors
///
/// If the problem is malformed or beyond the limits.
pub fn solve(problem: &Problem, budget: Budget) -> Result<Solution, ProblemError> {
    solve_metered(problem, &mut Meter::new(budget, None))
}

/// Like [`solve`], but also gives up once `stop` returns true. It is asked every few milliseconds.
///
/// # Errors
///
/// If the problem is malformed or beyond the limits.
pub fn solve_until(
    problem: &Problem,
    budget: Budget,
    mut stop: impl FnMut() -> bool,
) -> Result<Solution, ProblemError> {
    solve_metered(problem, &mut Meter::new(budget, Some(&mut stop)))
}

fn solve_metered(problem: &Problem, meter: &mut Meter) -> Result<Solution, ProblemError> {
    let infeasible = Solution { status: Status::Infeasible, slots: Vec::new(), makespan: None, lower_bound: None };
    let model = Model::new(problem)?;
    if model.is_impossible() {
        return Ok(infeasible);
    }
    let makespan = Measure::makespan(&model);
    let outcome = minimise(&model, &Goal::new(&model, &makespan, &[]), Range::ANY, None, meter);
    let lower_bound = Some(outcome.bound as u32);
    Ok(match outcome.best {
        Some((plan, value)) => Solution {
            status: if outcome.settled { Status::Optimal } else { Status::Feasible },
            slots: model.slots(&plan),
            makespan: Some(value as u32),
            lower_bound,
        },
        None if outcome.settled => infeasible,
        None => Solution { status: Status::Unknown, lower_bound, ..infeasible },
    })
}
