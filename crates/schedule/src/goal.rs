//! What one run of the optimiser minimises, and what it must preserve.

use crate::model::{Model, NEVER, Plan};

/// Something to count in a plan. Less is better.
#[derive(Clone)]
pub(crate) enum Measure<'a> {
    /// The most by which any of these `(task, due)` pairs ends after it is due.
    Lateness(Vec<(usize, i32)>),
    /// How many tasks are not done in their previous mode.
    Switches(&'a [Option<usize>]),
    /// How many pairs of tasks that clash run against the order of their previous starts.
    Swaps(&'a [Option<i64>]),
    /// The most minutes that any of these people works.
    Load(Vec<usize>),
}

impl Measure<'_> {
    pub fn makespan(model: &Model) -> Self {
        let last = (0..model.jobs.len()).filter(|&task| model.jobs[task].next.is_empty());
        Self::Lateness(last.map(|task| (task, 0)).collect())
    }

    pub fn of(&self, model: &Model, plan: &Plan) -> i32 {
        match self {
            Self::Lateness(dues) => dues.iter().map(|&(task, due)| model.end(plan, task) - due).max().unwrap_or(0),
            Self::Switches(modes) => {
                modes.iter().zip(&plan.mode).filter(|(old, new)| old.is_some_and(|old| old != **new)).count() as i32
            }
            Self::Swaps(ranks) => swaps(model, ranks, plan),
            Self::Load(people) => {
                let loads = loads(model, plan);
                people.iter().map(|&person| loads[person]).max().unwrap_or(0)
            }
        }
    }

    /// The steps that [`Self::of`] takes.
    pub fn steps(&self, model: &Model) -> u64 {
        let tasks = model.jobs.len() as u64;
        match self {
            Self::Lateness(dues) => dues.len() as u64,
            Self::Switches(_) => tasks,
            Self::Swaps(_) => model.pair_steps(),
            Self::Load(_) => 20 + model.size / 2,
        }
    }
}

/// The minutes for which each machine is in use.
pub(crate) fn loads(model: &Model, plan: &Plan) -> Vec<i32> {
    let mut loads = vec![0; model.machines.len()];
    for mode in plan.mode.iter().map(|&mode| &model.modes[mode]) {
        for &(machine, _) in &mode.needs {
            loads[machine] += mode.minutes;
        }
    }
    loads
}

fn swaps(model: &Model, ranks: &[Option<i64>], plan: &Plan) -> i32 {
    let mut count = 0;
    for (a, first) in ranks.iter().enumerate() {
        let Some(first) = first else { continue };
        for (b, second) in ranks[..a].iter().enumerate() {
            let Some(second) = second else { continue };
            let reversed = (first - second) * i64::from(plan.start[a] - plan.start[b]) < 0;
            count += i32::from(reversed && model.clash(plan.mode[a], plan.mode[b]));
        }
    }
    count
}

/// A measure and the most that it may be.
pub(crate) type Limit<'a> = (Measure<'a>, i32);

/// A measure to minimise within limits, with every lateness passed back through the prerequisites.
pub(crate) struct Goal<'a> {
    pub objective: &'a Measure<'a>,
    /// The limits that `deadline` does not already hold.
    pub limits: Vec<&'a Limit<'a>>,
    /// The latest end of each task.
    pub deadline: Vec<i32>,
    /// Each task ends at most this long after the objective's value, or [`NEVER`].
    pub due: Vec<i32>,
}

impl<'a> Goal<'a> {
    pub fn new(model: &Model, objective: &'a Measure<'a>, limits: &'a [Limit<'a>]) -> Self {
        let deadline = model.jobs.iter().map(|job| job.latest_end).collect();
        let mut goal = Self { objective, limits: Vec::new(), deadline, due: vec![NEVER; model.jobs.len()] };
        for limit in limits {
            match limit {
                (Measure::Lateness(dues), most) => tighten(&mut goal.deadline, dues, *most),
                _ => goal.limits.push(limit),
            }
        }
        if let Measure::Lateness(dues) = objective {
            tighten(&mut goal.due, dues, 0);
        }
        for ends in [&mut goal.deadline, &mut goal.due] {
            for &task in model.order.iter().rev() {
                let (job, end) = (&model.jobs[task], ends[task]);
                for &earlier in job.after.iter().filter(|_| end < NEVER) {
                    ends[earlier] = ends[earlier].min(end - job.shortest);
                }
            }
        }
        goal
    }

    /// The latest end of `task` in a plan whose objective is at most `value`.
    pub fn latest_end(&self, task: usize, value: i32) -> i32 {
        if self.due[task] == NEVER { self.deadline[task] } else { self.deadline[task].min(self.due[task] + value) }
    }

    /// What the objective would be if nobody ever had to wait for anyone else.
    pub fn lower_bound(&self, model: &Model) -> i32 {
        match self.objective {
            Measure::Lateness(dues) => {
                dues.iter().map(|&(task, due)| model.jobs[task].earliest_end - due).max().unwrap_or(0)
            }
            _ => 0,
        }
    }

    /// A lower bound from the work that one machine has to do in any case, from some time on.
    pub fn machine_bound(&self, model: &Model) -> i32 {
        let mut certain = Vec::with_capacity(2 * model.jobs.len());
        for (task, job) in model.jobs.iter().enumerate().filter(|&(task, _)| self.due[task] < NEVER) {
            let modes = model.modes_of(task);
            for &(machine, _) in &modes[0].needs {
                let work = modes.iter().map(|mode| {
                    let need = mode.needs.binary_search_by_key(&machine, |need| need.0);
                    need.map_or(0, |need| i64::from(mode.needs[need].1) * i64::from(mode.minutes))
                });
                certain
                    .extend(work.min().filter(|&work| work > 0).map(|work| (machine, -job.earliest_start, task, work)));
            }
        }
        certain.sort_unstable_by_key(|&(machine, start, ..)| (machine, start));
        let mut bound = -NEVER;
        for tasks in certain.chunk_by(|a, b| a.0 == b.0) {
            let capacity = i64::from(model.machines[tasks[0].0].capacity);
            let (mut total, mut due) = (capacity - 1, -NEVER);
            for &(_, start, task, work) in tasks {
                (total, due) = (total + work, due.max(self.due[task]));
                bound = bound.max((total / capacity) as i32 - start - due);
            }
        }
        bound
    }

    /// No plan without needless waiting has a larger objective.
    pub fn upper_bound(&self, model: &Model) -> i32 {
        let tasks = model.jobs.len() as i32;
        match self.objective {
            Measure::Lateness(dues) => dues.iter().map(|&(_, due)| model.horizon - due).max().unwrap_or(0),
            Measure::Switches(_) => tasks,
            Measure::Swaps(_) => tasks * tasks,
            Measure::Load(_) => model.horizon,
        }
    }

    /// The steps that it takes to measure a plan.
    pub fn steps(&self, model: &Model) -> u64 {
        self.limits.iter().map(|limit| &limit.0).chain([self.objective]).map(|measure| measure.steps(model)).sum()
    }

    /// Whether a valid plan keeps within the limits.
    pub fn admits(&self, model: &Model, plan: &Plan) -> bool {
        self.deadline.iter().enumerate().all(|(task, &deadline)| model.end(plan, task) <= deadline)
            && self.limits.iter().all(|(measure, most)| measure.of(model, plan) <= *most)
    }
}

fn tighten(ends: &mut [i32], dues: &[(usize, i32)], lateness: i32) {
    for &(task, due) in dues {
        ends[task] = ends[task].min(due + lateness);
    }
}
