//! How much work machines can do over time.

use crate::model::{Machine, Window};

/// A running total of weighted machine minutes.
#[derive(Default)]
pub(super) struct Supply {
    /// `(time, total so far, rate from then on)`.
    pieces: Vec<(i32, i64, i64)>,
}

impl Supply {
    /// Takes each machine with its weight and the span outside which nothing can use it.
    pub fn new<'a>(machines: impl Iterator<Item = (&'a Machine, i64, Window)>) -> Self {
        let mut pieces = Vec::new();
        for (machine, weight, span) in machines {
            let rate = weight * i64::from(machine.capacity);
            pieces.extend(machine.open_within(span).flat_map(|(from, until)| [(from, 0, rate), (until, 0, -rate)]));
        }
        pieces.sort_unstable();
        let mut last = (0, 0, 0);
        for piece in &mut pieces {
            last = (piece.0, last.1 + last.2 * i64::from(piece.0 - last.0), last.2 + piece.2);
            *piece = last;
        }
        Self { pieces }
    }

    #[inline]
    pub fn until(&self, time: i32) -> i64 {
        let passed = &self.pieces[..self.pieces.partition_point(|piece| piece.0 <= time)];
        passed.last().map_or(0, |&(from, total, rate)| total + rate * i64::from(time - from))
    }
}
