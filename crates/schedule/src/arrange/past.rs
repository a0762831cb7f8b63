//! The previous plan, and what can be kept of it.

use super::Target;
use super::ranking::Ranking;
use crate::budget::Meter;
use crate::model::{Model, Plan};
use crate::problem::{Problem, Slot};
use crate::retime::{self, in_order, left_shift};

pub(super) struct Past {
    /// Each task's previous mode, if it had one that can still be used.
    pub modes: Vec<Option<usize>>,
    /// Each task's place in the previous order, if it had one.
    pub ranks: Vec<Option<i64>>,
}

impl Past {
    pub fn new(model: &Model, previous: &[Option<Slot>]) -> Self {
        let slots = || (0..model.jobs.len()).map(|task| (task, previous.get(task).copied().flatten()));
        // Someone who starts a task out of turn has changed the order already.
        let rank = |task: usize, slot: Slot| if model.jobs[task].latest_start() == 0 { -1 } else { slot.start.into() };
        Self {
            modes: slots().map(|(task, slot)| model.mode_for(task, slot?.option)).collect(),
            ranks: slots().map(|(task, slot)| Some(rank(task, slot?))).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ranks.iter().all(Option::is_none)
    }

    /// The previous plan as early as possible, if it covers every task and still works.
    pub fn retimed(&self, model: &Model, meter: &mut Meter) -> Option<Plan> {
        let modes = self.modes.iter().copied().collect::<Option<_>>()?;
        meter.spend(retime::steps(model));
        in_order(model, modes, &self.ranks.iter().flatten().copied().collect::<Vec<_>>())
    }

    /// The best plan that adds the new tasks to the previous ways and order, if there are new tasks and that works.
    pub fn extended(&self, problem: &Problem, model: &Model, targets: &[Target], meter: &mut Meter) -> Option<Plan> {
        if self.is_empty() || self.ranks.iter().all(Option::is_some) {
            return None;
        }
        meter.spend(3 * retime::steps(model));
        let (frozen, modes) = self.freeze(problem, model)?;
        let inner = Model::new(&frozen).ok().filter(|inner| !inner.is_impossible())?;
        let mut ranking = Ranking::starting(&inner, targets, None, meter)?;
        meter.share(80, |meter| ranking.meet_targets_and_end_early(meter));
        ranking.share_work(problem, meter);
        let Plan { mode, start } = ranking.plan().clone();
        let mode = mode.iter().map(|&mode| modes[inner.modes[mode].task][inner.modes[mode].option]).collect();
        Some(left_shift(model, Plan { mode, start }))
    }

    /// The problem with the previous ways as the only ones and the previous order as prerequisites, and the mode of
    /// `model` that each of its ways stands for.
    fn freeze(&self, problem: &Problem, model: &Model) -> Option<(Problem, Vec<Vec<usize>>)> {
        let mut frozen = problem.clone();
        let mut modes = vec![Vec::new(); model.jobs.len()];
        let mut old: Vec<usize> = model.order.iter().copied().filter(|&task| self.ranks[task].is_some()).collect();
        old.sort_by_key(|&task| self.ranks[task]);

        // Bits for the tasks that each is already known to follow, so that only a few prerequisites are added.
        let mut behind = vec![vec![0u64; model.jobs.len().div_ceil(64)]; model.jobs.len()];
        for (position, &task) in old.iter().enumerate() {
            let (mode, mut known) = (self.modes[task]?, std::mem::take(&mut behind[task]));
            for &earlier in old[..position].iter().rev() {
                if known[earlier / 64] >> (earlier % 64) & 1 == 0 && model.clash(modes[earlier][0], mode) {
                    frozen.tasks[task].after.push(earlier);
                    known.iter_mut().zip(&behind[earlier]).for_each(|(word, more)| *word |= more);
                    known[earlier / 64] |= 1 << (earlier % 64);
                }
            }
            behind[task] = known;
            modes[task].push(mode);
        }

        // A new task cannot take a way that would put it before something it now has to follow.
        let mut earlier: Vec<Vec<usize>> = frozen.tasks.iter().map(|task| task.after.clone()).collect();
        let new = model.order.iter().filter(|&&task| self.ranks[task].is_none());
        for &task in old.iter().chain(new) {
            let before = |mode: usize| &problem.tasks[task].options[model.modes[mode].option].before;
            if modes[task].is_empty() {
                modes[task].extend(model.jobs[task].modes.clone());
                if modes[task].iter().any(|&mode| !before(mode).is_empty()) {
                    let ancestors = ancestors(&earlier, task);
                    modes[task].retain(|&mode| before(mode).iter().all(|&later| !ancestors[later]));
                }
            }
            modes[task].iter().flat_map(|&mode| before(mode)).for_each(|&later| earlier[later].push(task));
            let way = |&mode: &usize| problem.tasks[task].options[model.modes[mode].option].clone();
            frozen.tasks[task].options = modes[task].iter().map(way).collect();
        }
        Some((frozen, modes))
    }
}

fn ancestors(earlier: &[Vec<usize>], task: usize) -> Vec<bool> {
    let mut found = vec![false; earlier.len()];
    let mut pending = vec![task];
    while let Some(task) = pending.pop() {
        pending.extend(earlier[task].iter().filter(|&&other| !std::mem::replace(&mut found[other], true)));
    }
    found
}
