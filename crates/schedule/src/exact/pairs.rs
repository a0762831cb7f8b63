//! Order Booleans for pairs of tasks that can clash. Clauses learnt over orders hold at any time of day.

use super::encode::{Encoding, Meaning};
use super::store::{Conflict, Lit};
use super::timetable::Claim;
use crate::model::Model;

/// Beyond this, pairs cost more than they teach, and timetables do their job.
const MOST_PAIRS: u64 = 8_000;
/// Swaps cannot be counted without pairs, so more are allowed for that.
const MOST_PAIRS_FOR_SWAPS: u64 = 40_000;

/// At most how many pairs of claims share a machine, if that is few enough.
pub(super) fn count(model: &Model, for_swaps: bool) -> Option<u64> {
    let mut claims = vec![(0, usize::MAX, 0); model.machines.len()];
    for mode in &model.modes {
        for &(machine, amount) in &mode.needs {
            let (count, task, taken) = claims[machine];
            claims[machine] = (count + u64::from((task, taken) != (mode.task, amount)), mode.task, amount);
        }
    }
    let pairs = claims.iter().map(|&(count, ..)| count * count.saturating_sub(1) / 2).sum();
    (pairs <= if for_swaps { MOST_PAIRS_FOR_SWAPS } else { MOST_PAIRS }).then_some(pairs)
}

pub(super) struct Pairs<'a> {
    /// Row by row, a bit for each task that must precede a task.
    ancestors: Vec<u64>,
    words: usize,
    /// For each pair, in a triangle, its index in `orders` plus one.
    index: Vec<u16>,
    /// Whether the lower-numbered task goes first, and whether the other does.
    orders: Vec<[Lit; 2]>,
    ranks: Option<&'a [Option<i64>]>,
    /// The literals that put a pair against its ranks.
    pub reversals: Vec<Lit>,
}

impl<'a> Pairs<'a> {
    pub fn new(model: &Model, ranks: Option<&'a [Option<i64>]>) -> Self {
        let tasks = model.jobs.len();
        let words = tasks.div_ceil(64);
        let mut ancestors = vec![0; tasks * words];
        for &task in &model.order {
            for &earlier in &model.jobs[task].after {
                (0..words).for_each(|word| ancestors[task * words + word] |= ancestors[earlier * words + word]);
                ancestors[task * words + earlier / 64] |= 1 << (earlier % 64);
            }
        }
        Self { ancestors, words, index: vec![0; tasks * tasks / 2], orders: Vec::new(), ranks, reversals: Vec::new() }
    }

    /// Keeps apart every two claims that do not fit on the machine together. The claims are in order of task.
    pub fn separate(
        &mut self,
        encoding: &mut Encoding,
        model: &Model,
        capacity: i32,
        claims: &[Claim],
    ) -> Result<(), Conflict> {
        for (position, b) in claims.iter().enumerate() {
            encoding.store.steps += 4 * position as u64;
            for a in claims[..position].iter().filter(|a| a.task != b.task && a.amount + b.amount > capacity) {
                let cell = b.task * (b.task - 1) / 2 + a.task;
                if self.index[cell] == 0 {
                    let order = self.order(encoding, model, [a, b])?;
                    self.orders.push(order);
                    self.index[cell] = self.orders.len() as u16;
                }
                let [forwards, backwards] = self.orders[usize::from(self.index[cell]) - 1];
                if forwards != !backwards {
                    encoding.require(&[forwards, backwards, !a.present, !b.present])?;
                }
            }
        }
        Ok(())
    }

    fn order(&mut self, encoding: &mut Encoding, model: &Model, pair: [&Claim; 2]) -> Result<[Lit; 2], Conflict> {
        let store = &encoding.store;
        let sides = [(pair[0], pair[1]), (pair[1], pair[0])];
        let forced = sides.map(|(a, b)| self.precedes(a.task, b.task) || store.max(a.end) <= store.min(b.start));
        let possible =
            [0, 1].map(|side| !forced[side ^ 1] && store.min(sides[side].0.end) <= store.max(sides[side].1.start));
        let reversed = self.ranks.and_then(|ranks| {
            let (a, b) = (ranks[pair[0].task]?, ranks[pair[1].task]?);
            (a != b).then_some(usize::from(a < b))
        });
        // An order that holds anyway still needs a variable if it counts as a swap when the two clash.
        if (0..2).any(|side| forced[side] && reversed != Some(side)) {
            return Ok([Lit::TRUE, Lit::FALSE]);
        }

        let tasks = sides.map(|(a, b)| (a.task as u32, b.task as u32));
        let order = if always_clash(model, pair) && possible == [true, true] {
            let forwards = encoding.boolean(Meaning::Order(tasks[0].0, tasks[0].1));
            [forwards, !forwards]
        } else {
            let mut lit = |side: usize| encoding.boolean(Meaning::Before(tasks[side].0, tasks[side].1));
            let order = [0, 1].map(|side| if possible[side] { lit(side) } else { Lit::FALSE });
            encoding.require(&[!order[0], !order[1]])?;
            order
        };
        for (guard, (a, b)) in order.into_iter().zip(sides).filter(|&(guard, _)| guard != Lit::FALSE) {
            encoding.arcs.require(guard, a.end, b.start);
        }
        self.reversals.extend(reversed.map(|side| order[side]));
        encoding.store.steps += 40;
        Ok(order)
    }

    fn precedes(&self, earlier: usize, later: usize) -> bool {
        self.ancestors[later * self.words + earlier / 64] >> (earlier % 64) & 1 == 1
    }
}

/// May say no where finding out would be slow.
fn always_clash(model: &Model, [a, b]: [&Claim; 2]) -> bool {
    let (ours, theirs) = (&model.jobs[a.task].modes, &model.jobs[b.task].modes);
    (a.present == Lit::TRUE && b.present == Lit::TRUE)
        || (ours.len() * theirs.len() <= 36 && ours.clone().all(|a| theirs.clone().all(|b| model.clash(a, b))))
}
