//! Finds the best order and owners for tasks that share people and resources, and proves that nothing is better.
//!
//! - [`solve`] finds the schedule that ends soonest.
//! - [`arrange`] meets leaving times, and changes as little of the previous plan as it can.
//! - [`retime`] moves a plan to the present without solving.
//! - [`waits`] and [`chain`] say why each task starts when it does.
//!
//! This crate knows nothing of households, does no I/O and reads no clock. Work is limited by a [`Budget`] of steps,
//! so the same input always gives the same answer.
//!
//! ```
//! use threshold_schedule::{Budget, Person, Problem, Resource, Status, Task, Wait, Way, solve, waits};
//!
//! let (alex, sam, bathroom) = (0, 1, 0);
//! let shower = |person| Way { people: vec![person], minutes: 10, uses: vec![(bathroom, 1)], before: vec![] };
//! let breakfast = Way { people: vec![sam], minutes: 15, ..Way::default() };
//! let problem = Problem {
//!     people: vec![Person::default(); 2],
//!     resources: vec![Resource { capacity: 1 }],
//!     tasks: vec![
//!         Task { options: vec![shower(alex)], ..Task::default() },
//!         Task { options: vec![shower(sam)], ..Task::default() },
//!         Task { options: vec![breakfast], after: vec![1], ..Task::default() },
//!     ],
//! };
//!
//! let solution = solve(&problem, Budget::INTERACTIVE)?;
//! assert_eq!((solution.status, solution.makespan), (Status::Optimal, Some(25)));
//! // Sam showers first, and Alex waits for the bathroom.
//! assert_eq!(waits(&problem, &solution.slots)[0], Some(Wait::Resource { resource: bathroom, task: 1 }));
//! # Ok::<(), threshold_schedule::ProblemError>(())
//! ```

mod arrange;
mod budget;
mod exact;
mod goal;
mod heuristic;
pub mod json;
mod model;
mod optimise;
mod problem;
mod retime;
mod solve;
mod validate;
mod waits;
mod weights;

pub use arrange::{Arrangement, Target, Wishes, arrange, arrange_quickly};
pub use budget::Budget;
pub use problem::{HORIZON, Person, Problem, Resource, Slot, Task, Way};
pub use retime::retime;
pub use solve::{Solution, Status, solve, solve_until};
pub use validate::{MAX_LINKS, MAX_OPTIONS, MAX_PEOPLE, MAX_TASKS, MAX_WAYS, MAX_WINDOWS, ProblemError};
pub use waits::{Wait, chain, waits};
