//! A complete search with clause learning. It finds better plans, and proves when there are none.

mod activity;
mod arcs;
mod checks;
mod clauses;
mod encode;
mod learn;
mod load;
mod pairs;
mod pools;
mod store;
mod sum;
mod supply;
mod timetable;

use activity::Activity;
use checks::Checks;
use encode::{Encoding, Meaning};
use learn::Learner;
use store::{Conflict, Lit, Reason};

use crate::goal::Goal;
use crate::model::{Model, Plan};

/// Together these keep a search under about 60 MB.
const MOST_EVENTS: usize = 400_000;
const MOST_LITERALS: usize = 1_500_000;

/// The conflicts between restarts are this many times the Luby sequence.
const RESTART_UNIT: u32 = 30;

pub(crate) enum Progress {
    Found(Plan),
    /// No plan is within the ceiling.
    Exhausted,
    /// The steps ran out. The search can go on from here.
    Paused,
    /// Going on would take too much memory.
    Abandoned,
}

pub(crate) struct Search<'a> {
    model: &'a Model,
    encoding: Encoding,
    checks: Checks<'a>,
    /// How many events have been propagated.
    head: usize,
    activity: Activity,
    learner: Learner,
    exhausted: bool,
    conflicts: u32,
    restarts: u32,
    next_restart: u32,
    most_learnt: usize,
}

/// The steps that it takes to set up a search, or `None` if the problem is too large for one.
pub(crate) fn setup_steps(model: &Model, goal: &Goal) -> Option<u64> {
    encode::size(model, goal).map(|size| 20 * size)
}

impl<'a> Search<'a> {
    /// A search for plans whose objective is at most `ceiling`, or `None` if there plainly are none. `least` is a
    /// known lower bound, no higher than `ceiling`.
    pub fn new(model: &'a Model, goal: &Goal, least: i32, ceiling: i32) -> Option<Self> {
        let mut encoding = Encoding::new(model, goal, least, ceiling).ok()?;
        // Who does what decides most proofs, yet it takes part in fewer conflicts than times do.
        let weight = |meaning: &Meaning| if matches!(meaning, Meaning::Modes(..)) { 5.0 } else { 1.0 };
        Some(Self {
            model,
            checks: Checks::new(model, std::mem::take(&mut encoding.checks), &mut encoding.store),
            head: 0,
            activity: Activity::new(
                encoding.store.atom_count,
                encoding.variables.meanings.iter().map(weight).collect(),
            ),
            learner: Learner::default(),
            exhausted: false,
            conflicts: 0,
            restarts: 0,
            next_restart: RESTART_UNIT,
            most_learnt: 1_000,
            encoding,
        })
    }

    /// The steps taken since this was last called.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.encoding.store.steps)
    }

    /// From now on, only plans whose objective is at most `ceiling` count.
    pub fn lower_ceiling(&mut self, ceiling: i32) {
        let within = self.encoding.variables.objective.at_most(ceiling);
        if !self.encoding.store.always_holds(within) {
            self.backtrack(0);
            self.exhausted |= self.encoding.store.set(within, Reason::Given).is_err();
            self.checks.mark_stale();
        }
    }

    /// Searches until it has taken about `steps`, trying first what agrees with `guide`.
    pub fn run(&mut self, guide: &Plan, steps: u64) -> Progress {
        while !self.exhausted {
            match self.propagate(steps) {
                Err(conflict) => self.learn(conflict),
                Ok(false) if self.is_too_deep() => return Progress::Abandoned,
                Ok(false) => return Progress::Paused,
                Ok(true) if self.encoding.store.level() == 0 && self.tidy() => {}
                Ok(true) if self.conflicts > self.next_restart => self.restart(),
                Ok(true) if self.checks.look_for_cut(&self.encoding.variables, &mut self.encoding.store) => {}
                Ok(true) => match self.choose(guide) {
                    Some(lit) => self.encoding.store.decide(lit).unwrap_or_else(|conflict| self.learn(conflict)),
                    None => return Progress::Found(self.plan()),
                },
            }
        }
        Progress::Exhausted
    }

    /// Raises a lower bound by bisection, as far as propagation alone can show within `steps`.
    pub fn probe(&mut self, mut least: i32, steps: u64) -> i32 {
        let objective = self.encoding.variables.objective;
        self.backtrack(0);
        let root = self.propagate(steps);
        self.exhausted |= root.is_err();
        if !matches!(root, Ok(true)) {
            return least;
        }
        least = least.max(self.encoding.store.min(objective));
        let mut most = self.encoding.store.max(objective);
        while least < most {
            let middle = least + (most - least) / 2;
            match self.encoding.store.decide(objective.at_most(middle)).and_then(|()| self.propagate(steps)) {
                Err(_) => least = middle + 1,
                Ok(_) => most = middle,
            }
            self.backtrack(0);
        }
        least
    }

    /// Returns whether it reached a fixed point before the steps or the memory ran out.
    fn propagate(&mut self, steps: u64) -> Result<bool, Conflict> {
        loop {
            if self.encoding.store.steps >= steps || self.is_too_deep() {
                return Ok(false);
            }
            let Encoding { store, clauses, arcs, .. } = &mut self.encoding;
            if let Some(&event) = store.trail.get(self.head) {
                self.head += 1;
                store.steps += 8;
                self.checks.notice(event.view);
                clauses.propagate(store, &event)?;
                arcs.propagate(store, &event)?;
            } else if !self.checks.run_next(store)? {
                return Ok(true);
            }
        }
    }

    fn is_too_deep(&self) -> bool {
        self.encoding.store.trail.len() > MOST_EVENTS || self.encoding.store.because.len() > MOST_LITERALS
    }

    fn learn(&mut self, conflict: Conflict) {
        self.conflicts = self.conflicts.saturating_add(1);
        self.checks.count_conflict();
        let Encoding { store, clauses, arcs, .. } = &mut self.encoding;
        let Some(lesson) = self.learner.analyse(conflict, store, clauses, arcs, &mut self.activity, self.conflicts)
        else {
            self.exhausted = true;
            return;
        };
        self.backtrack(lesson.level);
        let (Encoding { store, clauses, .. }, clause) = (&mut self.encoding, &self.learner.clause);
        let reason = match clause.len() {
            1 => Reason::Given,
            _ => clauses.learn(store, clause, lesson.span, self.conflicts),
        };
        let asserted = store.set(clause[0], reason);
        debug_assert!(asserted.is_ok());
        if clauses.total_length() > 2 * MOST_LITERALS {
            self.next_restart = 0;
        }
    }

    fn backtrack(&mut self, level: u32) {
        if level < self.encoding.store.level() {
            self.encoding.store.backtrack(level);
            self.activity.backtrack(level);
            self.head = self.encoding.store.trail.len();
            self.checks.sleep();
        }
    }

    fn restart(&mut self) {
        self.backtrack(0);
        self.restarts += 1;
        self.next_restart = self.conflicts.saturating_add(RESTART_UNIT.saturating_mul(luby(self.restarts)));
    }

    /// Work that needs a fully propagated root. Returns whether there is more to propagate.
    fn tidy(&mut self) -> bool {
        let Encoding { store, clauses, variables, .. } = &mut self.encoding;
        if clauses.learnt > self.most_learnt || (clauses.learnt > 0 && clauses.total_length() > MOST_LITERALS) {
            clauses.reduce(store, self.conflicts);
            self.most_learnt = (self.most_learnt + 100).min(30_000);
        }
        self.checks.refresh(variables, store)
    }

    /// The most active open literal. When there is none, the plan is filled in from the start of the day.
    fn choose(&mut self, guide: &Plan) -> Option<Lit> {
        let Encoding { store, variables, .. } = &mut self.encoding;
        if let Some(lit) = self.activity.pick(store) {
            // Every other run carries on from where the search was, in case no better plan is near the guide.
            let last = store.last_value(lit).filter(|_| self.restarts % 2 == 1);
            return Some(if last.unwrap_or_else(|| variables.agrees(lit, self.model, guide)) { lit } else { !lit });
        }
        store.steps += 3 * self.model.jobs.len() as u64;
        let open_mode = |task: usize| {
            let modes = std::iter::once(guide.mode[task]).chain(self.model.jobs[task].modes.clone());
            modes.map(|mode| variables.chosen[mode]).find(|&lit| !store.fails(lit)).filter(|&lit| !store.holds(lit))
        };
        let starts = variables.start.iter().copied().enumerate();
        let (task, start) = starts
            .filter(|&(task, start)| store.min(start) < store.max(start) || open_mode(task).is_some())
            .min_by_key(|&(_, start)| (store.min(start), store.max(start)))?;
        Some(open_mode(task).unwrap_or(start.at_most(store.min(start))))
    }

    fn plan(&self) -> Plan {
        let Encoding { store, variables, .. } = &self.encoding;
        let chosen = |modes: std::ops::Range<usize>| modes.clone().find(|&mode| store.holds(variables.chosen[mode]));
        Plan {
            mode: self.model.jobs.iter().map(|job| chosen(job.modes.clone()).unwrap_or(job.modes.start)).collect(),
            start: variables.start.iter().map(|&start| store.min(start)).collect(),
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ... counted from 1.
fn luby(mut index: u32) -> u32 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
