//! The constraints that read many variables at once, and when to run them.

use super::encode::Variables;
use super::load::Load;
use super::pools::{Pool, Pools};
use super::store::{Conflict, Lit, Store};
use super::sum::Sum;
use super::timetable::Timetable;
use crate::model::Model;

const MOST_CUTS: usize = 8;
/// The most conflicts between two looks for a cut.
const LONGEST_WAIT: u32 = 24;

pub(super) enum Check {
    Timetable(Timetable),
    Sum(Sum),
    Load(Load),
}

pub(super) struct Checks<'a> {
    model: &'a Model,
    /// The checks of the problem itself, then a sum for each of `cuts`, then other sums and loads of pools.
    checks: Vec<Check>,
    required: usize,
    /// `None` until the root has been propagated under the present ceiling.
    pools: Option<Pools<'a>>,
    /// The fullest pool at the root, and how many times the checks of pools have been built.
    fullest: Option<Pool>,
    refreshes: u32,
    /// Pools that were found overflowing during the search.
    cuts: Vec<Pool>,
    /// Conflicts to wait before looking for a cut, and how many the next wait will be.
    wait: u32,
    patience: u32,
    /// For each variable, a bit for each check that reads it. Checks share bits, modulo 64.
    readers: Vec<u64>,
    woken: u64,
}

impl<'a> Checks<'a> {
    pub fn new(model: &'a Model, checks: Vec<Check>, store: &mut Store) -> Self {
        let mut this = Self {
            model,
            required: checks.len(),
            checks,
            pools: None,
            fullest: None,
            refreshes: 0,
            cuts: Vec::new(),
            wait: LONGEST_WAIT,
            patience: 1,
            readers: vec![0; store.views() / 2],
            woken: 0,
        };
        this.wake_all(store);
        this
    }

    #[inline]
    pub fn notice(&mut self, view: u32) {
        self.woken |= self.readers[view as usize / 2];
    }

    pub fn sleep(&mut self) {
        self.woken = 0;
    }

    /// Runs the first check that has something new to read. Returns whether there was one.
    pub fn run_next(&mut self, store: &mut Store) -> Result<bool, Conflict> {
        if self.woken == 0 {
            return Ok(false);
        }
        let first = self.woken.trailing_zeros() as usize;
        self.woken &= self.woken - 1;
        for check in self.checks.iter_mut().skip(first).step_by(64) {
            match check {
                Check::Timetable(timetable) => timetable.propagate(store)?,
                Check::Sum(sum) => sum.propagate(store)?,
                Check::Load(load) => load.propagate(store)?,
            }
        }
        Ok(true)
    }

    /// The checks of pools stay valid under a lower ceiling, but they could be tighter.
    pub fn mark_stale(&mut self) {
        self.pools = None;
    }

    /// At a fully propagated root, rebuilds the checks of pools if they are stale. Returns whether it did.
    pub fn refresh(&mut self, variables: &Variables, store: &mut Store) -> bool {
        if self.pools.is_some() {
            return false;
        }
        let pools = Pools::new(self.model, variables, store);
        let has_choices = self.model.modes.len() > self.model.jobs.len();
        // The weights change little from one ceiling to the next.
        if has_choices && self.refreshes.is_multiple_of(3) {
            self.fullest = pools.fullest(variables, store);
        }
        self.refreshes += 1;
        let chosen: Vec<Pool> = self.fullest.iter().cloned().chain(pools.singles()).collect();
        self.checks.truncate(self.required);
        let summed = self.cuts.iter().chain(chosen.iter().filter(|_| has_choices));
        self.checks.extend(summed.map(|pool| Check::Sum(pools.sum(pool, variables, store))));
        self.checks.extend(chosen.iter().map(|pool| Check::Load(pools.load(pool, variables, store))));
        self.pools = Some(pools);
        self.wake_all(store);
        true
    }

    pub fn count_conflict(&mut self) {
        self.wait = self.wait.saturating_sub(1);
    }

    /// Now and then, looks for a pool that the choices so far overflow, and keeps checking it. Returns whether it
    /// found one. This catches what no fixed weights can, such as a helper whose spare time is already taken.
    pub fn look_for_cut(&mut self, variables: &Variables, store: &mut Store) -> bool {
        let Some(pools) =
            self.pools.as_ref().filter(|_| self.wait == 0 && self.model.modes.len() > self.model.jobs.len())
        else {
            return false;
        };
        let Some(cut) = pools.fullest(variables, store).filter(|pool| pools.overflows(pool, variables, store)) else {
            self.patience = (self.patience + self.patience / 4 + 1).min(LONGEST_WAIT);
            self.wait = self.patience;
            return false;
        };
        self.patience /= 4;
        self.wait = self.patience.max(1);
        if self.cuts.len() == MOST_CUTS {
            // Halving the counts lets a cut that was once useful make way in time.
            let sums = self.checks[self.required..][..self.cuts.len()].iter_mut().map(|check| match check {
                Check::Sum(sum) => {
                    let halved = sum.conflicts / 2;
                    std::mem::replace(&mut sum.conflicts, halved)
                }
                _ => 0,
            });
            let idlest = sums.enumerate().min_by_key(|&(_, conflicts)| conflicts).map_or(0, |(index, _)| index);
            self.cuts.remove(idlest);
            self.checks.remove(self.required + idlest);
        }
        self.checks.insert(self.required + self.cuts.len(), Check::Sum(pools.sum(&cut, variables, store)));
        self.cuts.push(cut);
        self.wake_all(store);
        true
    }

    fn wake_all(&mut self, store: &mut Store) {
        self.readers.fill(0);
        store.steps += self.readers.len() as u64 / 4;
        for (index, check) in self.checks.iter().enumerate() {
            let subscribe = |lit: Lit| {
                self.readers[lit.var()] |= 1 << (index % 64);
                store.steps += 1;
            };
            match check {
                Check::Timetable(timetable) => timetable.inputs().for_each(subscribe),
                Check::Sum(sum) => sum.inputs().for_each(subscribe),
                Check::Load(load) => load.inputs().for_each(subscribe),
            }
            self.woken |= 1 << (index % 64);
        }
    }
}
