//! The scheduler through its public API. Every random case is seeded.

mod arranging;
mod explaining;
mod oracle;
mod problems;
mod refusing;
mod solving;

/// The seeds of a property test. `SCHEDULE_CASES=100` runs a hundred times as many.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("SCHEDULE_CASES").map_or(1, |factor| factor.parse().expect("a whole number"))
}
