//! Serial list scheduling: each task in turn takes the first place where it fits.

use super::timeline::Timeline;
use crate::goal::Goal;
use crate::model::{Mode, Model, NEVER, Plan};

/// A list of tasks, prerequisites first, and the plan that it gives. The plan may run late.
#[derive(Clone)]
pub(crate) struct Draft {
    pub list: Vec<usize>,
    pub plan: Plan,
}

impl Draft {
    /// Lists a plan's tasks in order of start.
    pub fn of(model: &Model, plan: Plan) -> Self {
        let mut list = model.order.clone();
        list.sort_by_key(|&task| plan.start[task]);
        Self { list, plan }
    }

    /// Whether every window and every `before` is respected. Nothing else can be wrong with a draft.
    pub fn is_valid(&self, model: &Model) -> bool {
        self.plan.mode.iter().zip(&self.plan.start).all(|(&mode, &start)| {
            let (mode, end) = (&model.modes[mode], start + model.modes[mode].minutes);
            end <= mode.closes() && mode.before.iter().all(|&later| end <= self.plan.start[later])
        })
    }
}

/// Places tasks one after another.
pub(crate) struct Lister<'a> {
    pub(super) model: &'a Model,
    pub(super) timeline: Timeline,
    /// When each task's prerequisites end, as far as they have been placed.
    ready: Vec<i32>,
    /// The start of each task that has been placed, or [`NEVER`].
    started: Vec<i32>,
}

impl<'a> Lister<'a> {
    pub fn new(model: &'a Model) -> Self {
        let tasks = model.jobs.len();
        Self { model, timeline: Timeline::new(model), ready: vec![0; tasks], started: vec![NEVER; tasks] }
    }

    /// The steps taken since this was last called.
    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.timeline.steps)
    }

    /// Takes the most urgent task first, in the mode that ends soonest after adding its `price` in sixteenths of a
    /// minute. `latest_end` must leave room for each task's followers.
    pub fn construct(&mut self, latest_end: impl Fn(usize) -> i64, price: impl Fn(usize) -> i64) -> Draft {
        let model = self.model;
        let mut urgency: Vec<i64> =
            (0..model.jobs.len()).map(|t| latest_end(t) - i64::from(model.jobs[t].shortest)).collect();
        // A task goes ahead of all that it may have to precede, but only a prerequisite goes ahead of a started task.
        for &task in model.order.iter().rev() {
            let possible = model.modes_of(task).iter().flat_map(|mode| &mode.before);
            let followers =
                possible.filter(|&&later| model.jobs[later].latest_start() > 0).chain(&model.jobs[task].next);
            urgency[task] = followers.fold(urgency[task], |least, &later| least.min(urgency[later]));
        }
        let mut list = model.order.clone();
        list.sort_by_key(|&task| urgency[task]);

        self.clear();
        let mut plan = Plan { mode: vec![0; list.len()], start: vec![0; list.len()] };
        for &task in &list {
            let mut best = (i32::MAX, 0);
            for index in model.jobs[task].modes.clone() {
                let (mode, start) = (&model.modes[index], self.fit(&model.modes[index]));
                let end = start + mode.minutes;
                let rank = (self.overrun(mode, end), 16 * i64::from(end) + price(index));
                if rank < best {
                    (best, plan.mode[task], plan.start[task]) = (rank, index, start);
                }
            }
            self.place(&model.modes[plan.mode[task]], plan.start[task]);
        }
        self.timeline.steps += 8 * model.size;
        Draft { list, plan }
    }

    /// Moves the tasks of a valid plan into any earlier gaps, if the goal is none the worse for it.
    pub fn compact(&mut self, goal: &Goal, plan: Plan) -> Plan {
        let model = self.model;
        let mut draft = Draft::of(model, plan.clone());
        self.clear();
        for &task in &draft.list {
            let mode = &model.modes[draft.plan.mode[task]];
            draft.plan.start[task] = self.fit(mode);
            self.place(mode, draft.plan.start[task]);
        }
        self.timeline.steps += 4 * model.size + 3 * goal.steps(model);
        let no_worse = goal.objective.of(model, &draft.plan) <= goal.objective.of(model, &plan);
        if no_worse && goal.admits(model, &draft.plan) { draft.plan } else { plan }
    }

    pub(super) fn clear(&mut self) {
        self.timeline.clear();
        self.ready.fill(0);
        self.started.fill(NEVER);
    }

    #[inline]
    pub(super) fn fit(&mut self, mode: &Mode) -> i32 {
        self.timeline.fit(mode, self.ready[mode.task])
    }

    /// Returns by how many minutes this breaks a window or a `before`.
    #[inline]
    pub(super) fn place(&mut self, mode: &Mode, start: i32) -> i32 {
        let (end, next) = (start + mode.minutes, &self.model.jobs[mode.task].next);
        self.timeline.book(mode, start);
        self.timeline.steps += (3 + next.len() + mode.before.len()) as u64;
        self.started[mode.task] = start;
        for &later in next.iter().chain(&mode.before) {
            self.ready[later] = self.ready[later].max(end);
        }
        self.overrun(mode, end)
    }

    #[inline]
    fn overrun(&self, mode: &Mode, end: i32) -> i32 {
        (end - mode.before.iter().map(|&later| self.started[later]).fold(mode.closes(), i32::min)).max(0)
    }
}
