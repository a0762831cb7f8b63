//! Simulated annealing over task lists and modes.
//!
//! It aims one better than the best plan so far, and pays for each minute by which any task is too late for that. This
//! is smoother than the objective itself, which most moves leave alone.

use super::list::{Draft, Lister};
use super::random::Random;
use crate::goal::{Goal, Measure};
use crate::model::{Mode, Model, Plan};
use crate::weights::{FULL_WEIGHT, weights};

/// The cost of one minute too late.
const MINUTE: i64 = 256;
/// The rise in cost that is accepted half the time, at the start and the end of a cooling.
const HEAT: (i64, i64) = (MINUTE / 2, MINUTE / 16);
/// The cost of one minute of work on the scarcest machine.
const WORK: i64 = MINUTE / 4;
/// When a task picks between its modes, a minute of such work counts as this many minutes of delay.
const THRIFT: i64 = 4;
/// How far along the list to look for a task to trade with.
const REACH: usize = 16;

pub(crate) struct Annealer<'a> {
    model: &'a Model,
    goal: &'a Goal<'a>,
    random: Random,
    /// Whether the objective is a lateness.
    is_about_time: bool,
    /// The cost of each mode's claim on scarce machines.
    prices: Vec<i64>,
    /// The objective aimed for, and the latest end of each task that it allows.
    aim: i32,
    latest_end: Vec<i32>,
    current: Draft,
    cost: i64,
    trial: Draft,
    /// Where each task is in the current list.
    position: Vec<usize>,
    /// The moves made in this cooling, and how many it lasts.
    cooled: u64,
    cooling: u64,
}

impl<'a> Annealer<'a> {
    /// Starts from `plan` or from a list of its own, whichever is closer to `aim`.
    pub fn new(lister: &mut Lister<'a>, goal: &'a Goal<'a>, plan: &Plan, aim: i32) -> Self {
        let model = lister.model;
        let draft = Draft::of(model, plan.clone());
        let mut this = Self {
            model,
            goal,
            random: Random::default(),
            is_about_time: matches!(goal.objective, Measure::Lateness(_)),
            prices: prices(model, goal, &draft.plan, &mut lister.timeline.steps),
            aim,
            latest_end: Vec::new(),
            trial: draft.clone(),
            current: draft,
            cost: i64::MAX,
            position: vec![0; model.jobs.len()],
            cooled: 0,
            cooling: 8 * model.jobs.len() as u64,
        };
        this.aim_at(lister, aim);
        if model.modes.len() > model.jobs.len() {
            for thrift in [2, 6, 16] {
                let latest_end = |task: usize| this.latest_end[task].into();
                this.trial = lister.construct(latest_end, |mode| this.prices[mode] * thrift * 16 / WORK);
                this.try_trial(lister, 0, this.cost);
            }
        }
        this
    }

    pub fn aim(&self) -> i32 {
        self.aim
    }

    /// Takes up a plan found elsewhere.
    pub fn adopt(&mut self, lister: &mut Lister, plan: &Plan, aim: i32) {
        self.current = Draft::of(self.model, plan.clone());
        self.aim_at(lister, aim);
    }

    pub fn aim_at(&mut self, lister: &mut Lister, aim: i32) {
        self.aim = aim;
        self.latest_end.clear();
        self.latest_end.extend((0..self.model.jobs.len()).map(|task| self.goal.latest_end(task, aim)));
        self.trial.clone_from(&self.current);
        self.try_trial(lister, 0, i64::MAX);
    }

    /// Anneals until it has a plan that reaches the aim, or `lister` has taken `steps`.
    pub fn run(&mut self, lister: &mut Lister, steps: u64) -> Option<Plan> {
        let mut changed = true;
        while !(changed && self.has_arrived()) {
            if lister.timeline.steps >= steps {
                return None;
            }
            self.cooled += 1;
            if self.cooled >= self.cooling {
                (self.cooled, self.cooling) = (0, self.cooling + self.cooling / 2);
            }
            let heat = HEAT.0 - (HEAT.0 - HEAT.1) * self.cooled as i64 / self.cooling as i64;
            let bar = self.cost + self.random.exponential(heat);
            let unchanged = self.mutate();
            lister.timeline.steps += 20 + self.position.len() as u64 / 2;
            changed = self.try_trial(lister, unchanged, bar);
        }
        Some(self.current.plan.clone())
    }

    fn has_arrived(&self) -> bool {
        let (model, plan) = (self.model, &self.current.plan);
        self.goal.objective.of(model, plan) <= self.aim && self.current.is_valid(model) && self.goal.admits(model, plan)
    }

    /// Makes `trial` a neighbour of `current`, and returns how many tasks at the head of its list are untouched.
    fn mutate(&mut self) -> usize {
        self.trial.list.clone_from(&self.current.list);
        self.trial.plan.mode.clone_from(&self.current.plan.mode);
        self.trial.plan.start.clone_from(&self.current.plan.start);
        let from = self.pick();
        let task = self.current.list[from];
        let modes = self.model.jobs[task].modes.clone();
        let mut unchanged = from;
        if modes.len() > 1 && self.random.percent(35) {
            let old = self.current.plan.mode[task];
            let new = modes.start + (old - modes.start + 1 + self.random.below(modes.len() - 1)) % modes.len();
            self.trial.plan.mode[task] = new;
            if self.random.percent(60) {
                unchanged = unchanged.min(self.trade(from, old, new));
            }
            if self.random.percent(60) {
                return unchanged;
            }
        }
        let job = &self.model.jobs[task];
        let followers = job.next.iter().chain(&self.model.modes[self.trial.plan.mode[task]].before);
        let first = job.after.iter().map(|&earlier| self.position[earlier] + 1).max().unwrap_or(0);
        let end = followers.map(|&later| self.position[later]).min().unwrap_or(self.position.len()).max(first + 1);
        let to = first + self.random.below(end - first);
        if to < from {
            self.trial.list[to..=from].rotate_right(1);
        } else {
            self.trial.list[from..=to].rotate_left(1);
        }
        unchanged.min(to)
    }

    /// A position in the list, leaning towards tasks with little time to spare.
    fn pick(&mut self) -> usize {
        let draws = if self.random.percent(30) { 5 } else { 1 };
        let Draft { list, plan } = &self.current;
        let spare = |&position: &usize| self.latest_end[list[position]] - self.model.end(plan, list[position]);
        (0..draws).map(|_| self.random.below(list.len())).min_by_key(spare).unwrap_or(0)
    }

    /// The task at `from` is moving from `old` to `new`: sends a task near it the other way. Returns its position.
    fn trade(&mut self, from: usize, old: usize, new: usize) -> usize {
        let modes = &self.model.modes;
        let needs = |mode: usize, machine: usize| modes[mode].needs.iter().any(|need| need.0 == machine);
        let only = |a: usize, b: usize| modes[a].needs.iter().map(|need| need.0).find(|&machine| !needs(b, machine));
        let (Some(freed), Some(taken)) = (only(old, new), only(new, old)) else { return from };
        for _ in 0..REACH {
            let near = (from + self.random.below(2 * REACH + 1)).wrapping_sub(REACH);
            let Some(&other) = self.current.list.get(near).filter(|_| near != from) else { continue };
            if needs(self.current.plan.mode[other], taken)
                && let Some(mode) = self.model.jobs[other].modes.clone().find(|&m| needs(m, freed) && !needs(m, taken))
            {
                self.trial.plan.mode[other] = mode;
                return near;
            }
        }
        from
    }

    /// Schedules `trial`, and makes it current unless it costs more than `bar`.
    fn try_trial(&mut self, lister: &mut Lister, unchanged: usize, bar: i64) -> bool {
        let (model, Draft { list, plan }) = (self.model, &mut self.trial);
        let mut cost: i64 = plan.mode.iter().map(|&mode| self.prices[mode]).sum();
        lister.clear();
        for (position, &task) in list.iter().enumerate() {
            if cost > bar {
                return false;
            }
            let (mut mode, mut start) = (plan.mode[task], plan.start[task]);
            if position >= unchanged {
                start = lister.fit(&model.modes[mode]);
            }
            // A task that the move has delayed may go to someone else, which stops one move from spoiling the rest.
            if position > unchanged && start > plan.start[task] && self.is_about_time {
                let rank = |(mode, start): (usize, i32)| {
                    let end = start + model.modes[mode].minutes;
                    (end > model.modes[mode].closes(), WORK * i64::from(end) + THRIFT * self.prices[mode])
                };
                for other in model.jobs[task].modes.clone().filter(|&other| other != plan.mode[task]) {
                    let choice = (other, lister.fit(&model.modes[other]));
                    (mode, start) = std::cmp::min_by_key((mode, start), choice, |&choice| rank(choice));
                }
                cost += self.prices[mode] - self.prices[plan.mode[task]];
            }
            (plan.mode[task], plan.start[task]) = (mode, start);
            let broken = lister.place(&model.modes[mode], start);
            let late = (start + model.modes[mode].minutes - self.latest_end[task]).max(0);
            cost += MINUTE * i64::from(late + 2 * broken);
        }
        lister.timeline.steps += self.goal.steps(model);
        for (measure, most) in &self.goal.limits {
            cost += 4 * MINUTE * i64::from((measure.of(model, plan) - most).max(0));
        }
        if !self.is_about_time {
            cost += MINUTE * i64::from(self.goal.objective.of(model, plan));
        }
        if cost > bar {
            return false;
        }
        std::mem::swap(&mut self.current, &mut self.trial);
        self.current.list.iter().enumerate().for_each(|(position, &task)| self.position[task] = position);
        self.cost = cost;
        // This also pays for asking whether it has arrived.
        lister.timeline.steps += self.goal.steps(model) + self.position.len() as u64;
        true
    }
}

fn prices(model: &Model, goal: &Goal, plan: &Plan, steps: &mut u64) -> Vec<i64> {
    if model.modes.len() == model.jobs.len() || !matches!(goal.objective, Measure::Lateness(_)) {
        return vec![0; model.modes.len()];
    }
    let end = (0..model.jobs.len()).map(|task| model.end(plan, task)).max().unwrap_or(0);
    let supply: Vec<i64> = model.machines.iter().map(|machine| machine.supply((0, end))).collect();
    let weights = weights(model, |_| true, &supply, steps);
    let price = |mode: &Mode| {
        let rate: i64 = mode.needs.iter().map(|&(machine, amount)| weights[machine] * i64::from(amount)).sum();
        rate.min(4 * FULL_WEIGHT) * i64::from(mode.minutes) * WORK / FULL_WEIGHT
    };
    model.modes.iter().map(price).collect()
}
