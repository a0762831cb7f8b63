//! Minimises one goal, by turns with the exact search and the annealer.

use crate::budget::Meter;
use crate::exact::{self, Progress, Search};
use crate::goal::Goal;
use crate::heuristic::{Annealer, Draft, Lister};
use crate::model::{Model, NEVER, Plan};

/// The most steps between two looks at the meter.
const LONGEST_TURN: u64 = 1 << 20;

/// The values of the objective that are of interest.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    /// Stop at a plan this good.
    pub enough: i32,
    /// Ignore plans worse than this.
    pub ceiling: i32,
}

impl Range {
    pub const ANY: Self = Self { enough: -NEVER, ceiling: NEVER };
}

pub(crate) struct Outcome {
    /// The best plan within the range, and its objective.
    pub best: Option<(Plan, i32)>,
    /// No plan has a smaller objective.
    pub bound: i32,
    /// Whether `best` is good enough, or nothing in the range is better.
    pub settled: bool,
}

/// `seed` is a valid plan to start from. It need not be within the goal's limits.
pub(crate) fn minimise(model: &Model, goal: &Goal, range: Range, seed: Option<&Plan>, meter: &mut Meter) -> Outcome {
    let mut run = Run {
        model,
        goal,
        enough: range.enough,
        ceiling: range.ceiling.min(goal.upper_bound(model)),
        bound: goal.lower_bound(model),
        best: None,
    };
    meter.spend(100 + 4 * model.size + goal.steps(model));
    if let Some(seed) = seed.filter(|seed| goal.admits(model, seed)) {
        run.offer(seed.clone());
    }
    if !run.is_settled() && (seed.is_none() || !meter.is_spent()) {
        let mut lister = Lister::new(model);
        let draft = run.construct(&mut lister);
        meter.spend(lister.take_steps());
        run.improve(&mut lister, seed.cloned().unwrap_or(draft.plan), meter);
    }
    Outcome { settled: run.is_settled(), bound: run.bound, best: run.best }
}

struct Run<'a> {
    model: &'a Model,
    goal: &'a Goal<'a>,
    enough: i32,
    /// The largest objective that would be an improvement.
    ceiling: i32,
    bound: i32,
    best: Option<(Plan, i32)>,
}

impl<'a> Run<'a> {
    fn is_settled(&self) -> bool {
        self.bound > self.ceiling || self.best.as_ref().is_some_and(|best| best.1 <= self.enough)
    }

    /// Keeps a valid plan that is within the limits, if it is an improvement.
    fn offer(&mut self, plan: Plan) {
        let value = self.goal.objective.of(self.model, &plan);
        if value <= self.ceiling {
            (self.best, self.ceiling) = (Some((plan, value)), value - 1);
        }
    }

    /// Lists by urgency. If that misses a deadline, lists again with the deadlines first.
    fn construct(&mut self, lister: &mut Lister) -> Draft {
        let (model, goal) = (self.model, self.goal);
        let likely = self.bound + 5_i32 * self.bound.abs() / 10;
        let mut draft = lister.construct(|task| goal.latest_end(task, likely).into(), |_| 0);
        let works = |draft: &Draft| draft.is_valid(model) && goal.admits(model, &draft.plan);
        if !works(&draft) {
            let latest_end = |task: usize| match model.jobs[task].latest_end {
                NEVER => i64::from(NEVER) + i64::from(goal.latest_end(task, model.horizon)),
                deadline => deadline.into(),
            };
            draft = lister.construct(latest_end, |_| 0);
        }
        if works(&draft) {
            self.offer(draft.plan.clone());
        }
        draft
    }

    fn improve(&mut self, lister: &mut Lister<'a>, start: Plan, meter: &mut Meter) {
        let (model, goal) = (self.model, self.goal);
        if self.is_settled() {
            return;
        }
        let mut setup = exact::setup_steps(model, goal);
        let mut search: Option<Search> = None;
        let mut annealer: Option<Annealer> = None;
        let mut annealed = 0;
        let mut turn = model.size * 100_u64;
        let big = model.jobs.len() > 100;
        let mut skip = 0_i64 == 0 && !big;
        let mut probed = false;
        let mut aim = self.ceiling;
        let mut share = 50_u64;

        while !self.is_settled() && !meter.is_spent() {
            let mut left = if std::mem::take(&mut skip) { 0 } else { (turn * share / 100).min(meter.left()) };
            while left > 0 && !self.is_settled() {
                let guide = self.best.as_ref().map_or(&start, |best| &best.0);
                let annealer = annealer.get_or_insert_with(|| {
                    aim = self.ceiling;
                    Annealer::new(lister, goal, Draft::of(model, guide.clone()), self.ceiling)
                });
                if aim != self.ceiling {
                    annealer.adopt(lister, guide, self.ceiling);
                }
                if let Some(plan) = annealer.run(lister, left) {
                    self.offer(plan);

                    annealer.aim_at(lister, self.ceiling);
                }
                aim = self.ceiling;
                let steps = lister.take_steps();
                annealed += steps;
                left = left.saturating_sub(steps);
                meter.spend(steps);
            }
            if self.is_settled() {
                break;
            }
            if let Some(steps) = setup.take_if(|steps| (!big || annealed > 8 * *steps) && *steps < meter.left()) {
                meter.spend(steps);
                search = Search::new(model, goal, self.bound, self.ceiling);
                if search.is_none() {
                    self.bound = self.ceiling + 1;
                }
            }
            let mut left = (if big { turn / 16 } else { turn }).min(meter.left());
            while let Some(exact) = search.as_mut().filter(|_| left > 0 && !self.is_settled()) {
                exact.lower_ceiling(self.ceiling);
                let progress = exact.run(self.best.as_ref().map_or(&start, |best| &best.0), left);
                if !probed && turn >= LONGEST_TURN && matches!(progress, Progress::Paused) {
                    probed = true;
                    self.bound = exact.probe(self.bound, 4 * turn);
                }
                let steps = exact.take_steps();
                match progress {
                    Progress::Found(plan) => {
                        self.offer(lister.compact(goal, plan));
                    }
                    Progress::Exhausted => {
                        self.bound = self.ceiling + 1;
                    }
                    Progress::Paused => {}
                    Progress::Abandoned => search = None,
                }
                let steps = steps + lister.take_steps();
                left = left.saturating_sub(steps);
                meter.spend(steps);
            }
            turn = (turn + turn / 2).min(LONGEST_TURN);
            if !big {
                share = (share * 90_u64 / 100).max(5_u64);
            }
        }
    }
}
