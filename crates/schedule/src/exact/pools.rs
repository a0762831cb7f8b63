//! Chooses the *pools*, weighted groups of machines, whose load is worth checking.

use super::encode::Variables;
use super::load::Load;
use super::store::{Lit, Store, Term};
use super::sum::Sum;
use super::supply::Supply;
use crate::model::{Mode, Model, NEVER, Window};
use crate::weights::weights;

/// A machine is checked on its own if all that might use it would fill this much of it.
const BUSY_PERCENT: i64 = 80;
const MOST_MACHINES: usize = 16;

/// A weight for each machine.
pub(super) type Pool = Vec<i64>;

/// What each machine can supply, given the bounds at the root.
pub(super) struct Pools<'a> {
    model: &'a Model,
    /// Nothing can use a machine outside its span.
    spans: Vec<Window>,
    supply: Vec<i64>,
    /// The machines that could be nearly full, fullest first.
    busy: Vec<usize>,
}

impl<'a> Pools<'a> {
    /// The store must be at the root.
    pub fn new(model: &'a Model, variables: &Variables, store: &mut Store) -> Self {
        let mut spans = vec![(NEVER, 0); model.machines.len()];
        let (mut users, mut demand) = (vec![0; spans.len()], vec![0; spans.len()]);
        for (mode, _) in model.modes.iter().zip(&variables.chosen).filter(|(_, chosen)| !store.fails(**chosen)) {
            let from = mode.open_from(store.min(variables.start[mode.task]));
            let followers = mode.before.iter().map(|&later| store.max(variables.start[later]));
            let until = followers.fold(store.max(variables.end[mode.task]).min(mode.closes()), i32::min);
            for &(machine, amount) in &mode.needs {
                spans[machine] = (spans[machine].0.min(from), spans[machine].1.max(until));
                users[machine] += 1;
                demand[machine] += i64::from(amount) * i64::from(mode.minutes);
            }
        }
        store.steps += 4 * model.size;
        let supply: Vec<i64> = model.machines.iter().zip(&spans).map(|(machine, &span)| machine.supply(span)).collect();
        let percent = |machine: usize| 100 * demand[machine] / supply[machine].max(1);
        let mut busy: Vec<usize> = (0..spans.len()).filter(|&m| users[m] > 2 && percent(m) > BUSY_PERCENT).collect();
        busy.sort_by_key(|&machine| -percent(machine));
        busy.truncate(MOST_MACHINES);
        Self { model, spans, supply, busy }
    }

    /// A pool for each busy machine on its own.
    pub fn singles(&self) -> impl Iterator<Item = Pool> {
        self.busy.iter().map(|&machine| (0..self.supply.len()).map(|other| i64::from(other == machine)).collect())
    }

    /// The pool that the modes now open leave fullest, unless it is a single machine.
    pub fn fullest(&self, variables: &Variables, store: &mut Store) -> Option<Pool> {
        let mut steps = 0;
        let pool = weights(self.model, |mode| !store.fails(variables.chosen[mode]), &self.supply, &mut steps);
        store.steps += steps;
        (pool.iter().filter(|&&weight| weight > 0).count() > 1).then_some(pool)
    }

    /// Whether the modes now open cannot fit in a pool.
    pub fn overflows(&self, pool: &Pool, variables: &Variables, store: &mut Store) -> bool {
        store.steps += 2 * self.model.size;
        let least_work = |task: usize| {
            let open = self.modes(task, variables, store).filter(|(_, chosen)| !store.fails(*chosen));
            open.map(|(mode, _)| work(pool, mode)).min().unwrap_or(0)
        };
        (0..self.model.jobs.len()).map(least_work).sum::<i64>() > self.total_supply(pool)
    }

    /// A check of the pool's total load, which is cheap and has short reasons.
    pub fn sum(&self, pool: &Pool, variables: &Variables, store: &mut Store) -> Sum {
        store.steps += 3 * self.model.size;
        let mut sum = Sum::new(-self.total_supply(pool), 0, Term::constant(0));
        for task in 0..self.model.jobs.len() {
            sum.add(self.modes(task, variables, store).map(|(mode, chosen)| (work(pool, mode), chosen)));
        }
        sum
    }

    /// A check of the pool's load in every stretch of time.
    pub fn load(&self, pool: &Pool, variables: &Variables, store: &mut Store) -> Load {
        store.steps += 4 * self.model.size;
        let members = (0..pool.len()).filter(|&machine| pool[machine] > 0);
        let mut load = Load::new(Supply::new(members.map(|m| (&self.model.machines[m], pool[m], self.spans[m]))));
        for task in 0..self.model.jobs.len() {
            let modes =
                self.modes(task, variables, store).map(|(mode, chosen)| (rate(pool, mode), mode.minutes, chosen));
            load.add(variables.start[task], variables.end[task], modes);
        }
        load
    }

    fn total_supply(&self, pool: &Pool) -> i64 {
        pool.iter().zip(&self.supply).map(|(weight, supply)| weight * supply).sum()
    }

    /// The task's modes that are open at the root.
    fn modes(&self, task: usize, variables: &Variables, store: &Store) -> impl Iterator<Item = (&Mode, Lit)> {
        let modes = self.model.jobs[task].modes.clone().map(|mode| (&self.model.modes[mode], variables.chosen[mode]));
        modes.filter(|(_, chosen)| !store.always_holds(!*chosen))
    }
}

fn rate(pool: &Pool, mode: &Mode) -> i64 {
    mode.needs.iter().map(|&(machine, amount)| pool[machine] * i64::from(amount)).sum()
}

fn work(pool: &Pool, mode: &Mode) -> i64 {
    rate(pool, mode) * i64::from(mode.minutes)
}
