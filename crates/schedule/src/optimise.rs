//! Minimises one goal, by turns with the exact search and the annealer.

use crate::budget::Meter;
use crate::exact::{self, Progress, Search};
use crate::goal::Goal;
use crate::heuristic::{Annealer, Draft, Lister};
use crate::model::{Model, NEVER, Plan};

/// The steps in a turn. They grow from the first to the second, which is also how often the meter is read.
const TURNS: (u64, u64) = (30_000, 1 << 20);
/// Above this many tasks, proofs are rare and the annealer finds the better plans.
const MANY_TASKS: usize = 100;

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
        if !run.is_settled() {
            run.bound = run.bound.max(goal.machine_bound(model));
        }
        meter.spend(lister.take_steps() + 4 * model.size);
        if !run.is_settled() {
            let fallback = seed.cloned().unwrap_or(draft.plan);
            Turns { run: &mut run, lister, fallback, annealer: None, exact: Exact::NotStarted }.take(meter);
        }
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

impl Run<'_> {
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
        // The bound ignores all waiting, so the objective will be well above it.
        let likely = self.bound + self.bound.abs() / 2;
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
}

/// The two methods, each set up only when its first turn comes.
struct Turns<'a, 'r> {
    run: &'r mut Run<'a>,
    lister: Lister<'a>,
    /// What to work from until there is a best plan.
    fallback: Plan,
    annealer: Option<Annealer<'a>>,
    exact: Exact<'a>,
}

enum Exact<'a> {
    NotStarted,
    Running(Box<Search<'a>>),
    /// It would not fit in the budget or in memory.
    TooLarge,
}

impl Turns<'_, '_> {
    fn take(mut self, meter: &mut Meter) {
        let is_large = self.run.model.jobs.len() > MANY_TASKS;
        // The annealer's percentage of a turn, which fades while it finds nothing.
        let (most, least) = if is_large { (90, 75) } else { (35, 8) };
        let mut percent = most;
        let mut turn = (80 * self.run.model.size).clamp(TURNS.0, TURNS.1);
        let mut probed = false;
        if is_large {
            self.anneal(turn, meter);
        }
        while !self.run.is_settled() && !meter.is_spent() {
            self.search(turn * (100 - percent) / 100, meter);
            if turn == TURNS.1 && !probed {
                probed = true;
                self.probe(meter);
            }
            let ceiling = self.run.ceiling;
            self.anneal(turn * percent / 100, meter);
            percent = if self.run.ceiling < ceiling { most } else { (percent * 9 / 10).max(least) };
            turn = (turn + turn / 2).min(TURNS.1);
        }
    }

    fn anneal(&mut self, steps: u64, meter: &mut Meter) {
        let Self { run, lister, fallback, annealer, .. } = self;
        let until = meter.left().saturating_sub(steps);
        while meter.left() > until && !run.is_settled() {
            let best = run.best.as_ref().map_or(&*fallback, |best| &best.0);
            let annealer = annealer.get_or_insert_with(|| Annealer::new(lister, run.goal, best, run.ceiling));
            if annealer.aim() != run.ceiling {
                annealer.adopt(lister, best, run.ceiling);
            }
            if let Some(plan) = annealer.run(lister, meter.left() - until) {
                run.offer(plan);
                annealer.aim_at(lister, run.ceiling);
            }
            meter.spend(lister.take_steps());
        }
    }

    fn search(&mut self, steps: u64, meter: &mut Meter) {
        let Self { run, lister, fallback, exact, .. } = self;
        if matches!(exact, Exact::NotStarted) {
            *exact = Exact::TooLarge;
            let Some(setup) = exact::setup_steps(run.model, run.goal).filter(|&setup| 3 * setup < meter.left()) else {
                return;
            };
            meter.spend(setup);
            match Search::new(run.model, run.goal, run.bound, run.ceiling) {
                Some(search) => *exact = Exact::Running(Box::new(search)),
                None => run.bound = run.ceiling + 1,
            }
        }
        let until = meter.left().saturating_sub(steps);
        while let Exact::Running(search) = exact
            && meter.left() > until
            && !run.is_settled()
        {
            search.lower_ceiling(run.ceiling);
            let progress = search.run(run.best.as_ref().map_or(fallback, |best| &best.0), meter.left() - until);
            meter.spend(search.take_steps());
            match progress {
                Progress::Found(plan) => run.offer(lister.compact(run.goal, plan)),
                Progress::Exhausted => run.bound = run.ceiling + 1,
                Progress::Paused => {}
                Progress::Abandoned => *exact = Exact::TooLarge,
            }
            meter.spend(lister.take_steps());
        }
    }

    /// A proof is not coming soon, so a good lower bound is worth a little time.
    fn probe(&mut self, meter: &mut Meter) {
        if let Exact::Running(search) = &mut self.exact
            && !self.run.is_settled()
        {
            self.run.bound =
                search.probe(self.run.bound, (meter.left() / 16).min(4 * TURNS.1)).min(self.run.ceiling + 1);
            meter.spend(search.take_steps());
        }
    }
}
