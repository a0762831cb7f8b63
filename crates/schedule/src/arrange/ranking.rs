//! Works down the goals: minimise one, hold it there, and go on to the next.
//!
//! "The worst off first" needs care. Once the worst lateness is known, which target should bear it? Each answer is a
//! *branch*, and a branch lives for as long as it ties for best.

use std::cmp::Reverse;

use super::Target;
use super::past::Past;
use crate::budget::{Budget, Meter};
use crate::goal::{Goal, Limit, Measure, loads};
use crate::model::{Model, NEVER, Plan};
use crate::optimise::{Range, minimise};
use crate::problem::Problem;

/// More ties than this are dropped, and the proof with them.
const MOST_BRANCHES: usize = 64;
/// The least that is spent looking for a first plan, on the rare problem where a list gives none.
const FIRST_PLAN: Budget = Budget::steps(500_000);

/// A plan's standing on the goals that `proved_best` covers. Less is better.
pub(super) fn score(model: &Model, targets: &[Target], plan: &Plan) -> impl Ord + use<> {
    let worst_first = |mut values: Vec<i32>| {
        values.sort_unstable_by_key(|&value| Reverse(value));
        values
    };
    let late = |target: &Target| lateness(model, plan, target);
    let firm = targets.iter().filter(|target| target.firm).map(|target| late(target).max(0));
    let makespan = Measure::makespan(model).of(model, plan);
    (worst_first(firm.collect()), worst_first(targets.iter().map(late).collect()), makespan)
}

fn lateness(model: &Model, plan: &Plan, target: &Target) -> i32 {
    model.end(plan, target.task) - target.due
}

pub(super) struct Ranking<'a> {
    model: &'a Model,
    targets: &'a [Target],
    /// Never empty.
    branches: Vec<Branch>,
    /// What every branch holds to, besides its caps.
    limits: Vec<Limit<'a>>,
    proved: bool,
    /// Only whether the first plan can be beaten is of interest.
    challenging: bool,
}

#[derive(Clone)]
struct Branch {
    /// The most that each target may be late.
    caps: Vec<i32>,
    /// The targets that are still being improved.
    open: Vec<usize>,
    /// The best plan known within the caps and limits.
    plan: Plan,
}

impl<'a> Ranking<'a> {
    pub fn new(model: &'a Model, targets: &'a [Target], plan: Plan) -> Self {
        let branch = Branch { caps: vec![NEVER; targets.len()], open: Vec::new(), plan };
        Self { model, targets, branches: vec![branch], limits: Vec::new(), proved: true, challenging: false }
    }

    /// Starts from `seed`, or else from the first plan that can be found.
    pub fn starting(model: &'a Model, targets: &'a [Target], seed: Option<Plan>, meter: &mut Meter) -> Option<Self> {
        let plan = seed.or_else(|| {
            let measure = match targets {
                [] => Measure::makespan(model),
                _ => Measure::Lateness(targets.iter().map(|target| (target.task, target.due)).collect()),
            };
            let any = Range { enough: NEVER, ceiling: NEVER };
            let goal = Goal::new(model, &measure, &[]);
            let first = |meter: &mut Meter| Some(minimise(model, &goal, any, None, meter).best?.0);
            if meter.left() < FIRST_PLAN.steps { first(&mut Meter::new(FIRST_PLAN, None)) } else { first(meter) }
        })?;
        Some(Self::new(model, targets, plan))
    }

    pub fn plan(&self) -> &Plan {
        &self.branches[0].plan
    }

    /// Whether every goal so far was settled with a proof.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// Whether the first plan is provably best. It stops as soon as it finds a better one.
    pub fn withstands_search(mut self, meter: &mut Meter) -> bool {
        let first = score(self.model, self.targets, self.plan());
        self.challenging = true;
        self.meet_targets_and_end_early(meter);
        // A plan that was found as a tie may have gone on to win.
        self.proved && first == score(self.model, self.targets, self.plan())
    }

    pub fn meet_targets_and_end_early(&mut self, meter: &mut Meter) {
        let targets = self.targets;
        self.branches[0].open = (0..targets.len()).filter(|&target| targets[target].firm).collect();
        meter.share(if targets.iter().all(|target| target.firm) { 80 } else { 50 }, |meter| self.worst_first(0, meter));
        for branch in &mut self.branches {
            // A firm target that is late is already as early as it can be.
            branch.open =
                (0..targets.len()).filter(|&target| !targets[target].firm || branch.caps[target] <= 0).collect();
        }
        meter.share(85, |meter| self.worst_first(-NEVER, meter));
        self.hold(Measure::makespan(self.model), meter);
    }

    pub fn change_least(&mut self, past: &'a Past, meter: &mut Meter) {
        if !past.is_empty() {
            meter.share(50, |meter| self.hold(Measure::Switches(&past.modes), meter));
            meter.share(80, |meter| self.hold(Measure::Swaps(&past.ranks), meter));
        }
    }

    /// Lightens the heaviest load, leaves whoever bears it at that, and lightens the rest in turn.
    pub fn share_work(&mut self, problem: &Problem, meter: &mut Meter) {
        let mut people = people_with_a_choice(problem);
        while !people.is_empty() && !meter.is_spent() {
            meter.share(70, |meter| self.hold(Measure::Load(people.clone()), meter));
            self.branches.truncate(1);
            let loads = loads(self.model, self.plan());
            let heaviest = people.iter().copied().max_by_key(|&person| loads[person]);
            people.retain(|&person| Some(person) != heaviest);
            // The rest are about to be held at least as tightly, so one limit for each person is enough.
            if let Some((Measure::Load(held), _)) = self.limits.last_mut() {
                *held = heaviest.into_iter().collect();
            }
        }
    }

    /// Minimises the worst lateness among the open targets, then the next worst, until the rest are within `enough`.
    fn worst_first(&mut self, enough: i32, meter: &mut Meter) {
        let targets = self.targets;
        let measure = |branch: &Branch| {
            Measure::Lateness(branch.open.iter().map(|&target| (targets[target].task, targets[target].due)).collect())
        };
        while !self.branches[0].open.is_empty() {
            let share = if self.branches[0].open.len() == 1 { 100 } else { 60 };
            let worst = meter.share(share, |meter| self.narrow(measure, enough, meter));
            for branch in &mut self.branches {
                branch.open.iter().for_each(|&target| branch.caps[target] = branch.caps[target].min(worst));
            }
            if worst == enough {
                return;
            }
            self.split(worst, meter);
        }
    }

    /// Makes a branch for each open target that might be the one to bear `worst`.
    fn split(&mut self, worst: i32, meter: &mut Meter) {
        let (model, targets) = (self.model, self.targets);
        let mut children: Vec<Branch> = Vec::new();
        for branch in std::mem::take(&mut self.branches) {
            let mut bearers = branch.open.clone();
            bearers.sort_by_key(|&target| Reverse(lateness(model, &branch.plan, &targets[target])));
            let doomed = |&target: &usize| model.jobs[targets[target].task].earliest_end - targets[target].due >= worst;
            if let Some(target) = bearers.iter().copied().find(doomed) {
                bearers = vec![target];
            }
            for bearer in bearers {
                if children.len() == MOST_BRANCHES || (!children.is_empty() && meter.is_spent()) {
                    self.proved = false;
                    break;
                }
                meter.spend((20 + children.len() + targets.len() + model.jobs.len()) as u64 * 4);
                let mut child = branch.clone();
                child.open.retain(|&target| target != bearer);
                if !children.iter().any(|other| other.open == child.open && other.caps == child.caps) {
                    children.push(child);
                }
            }
        }
        self.branches = children;
    }

    fn hold(&mut self, measure: Measure<'a>, meter: &mut Meter) {
        let least = self.narrow(|_| measure.clone(), -NEVER, meter);
        self.limits.push((measure, least));
    }

    /// Minimises each branch's measure, down to `enough`, and keeps the branches that tie. Returns what they reach.
    fn narrow(&mut self, measure: impl Fn(&Branch) -> Measure<'a>, enough: i32, meter: &mut Meter) -> i32 {
        let model = self.model;
        let value = |branch: &Branch| measure(branch).of(model, &branch.plan).max(enough);
        let mut branches: Vec<_> = self.branches.drain(..).map(|branch| (value(&branch), branch)).collect();
        branches.sort_by_key(|branch| branch.0);
        let mut least = branches[0].0;

        for (reached, branch) in branches.iter_mut().filter(|branch| branch.0 > enough) {
            if self.challenging && !self.proved {
                break;
            }
            let capped = self.targets.iter().zip(&branch.caps).filter(|(_, cap)| **cap < NEVER);
            self.limits.push((Measure::Lateness(capped.map(|(t, cap)| (t.task, t.due + cap)).collect()), 0));
            let objective = measure(branch);
            let goal = Goal::new(model, &objective, &self.limits);
            let range = Range { enough: if self.challenging { least - 1 } else { enough }, ceiling: least };
            let outcome = minimise(model, &goal, range, Some(&branch.plan), meter);
            self.limits.pop();
            self.proved &= outcome.settled;
            if let Some((plan, value)) = outcome.best {
                self.proved &= !self.challenging || value >= least;
                (branch.plan, *reached) = (plan, value.max(enough));
                least = *reached;
            }
        }
        self.branches = branches.into_iter().filter(|branch| branch.0 == least).map(|branch| branch.1).collect();
        least
    }
}

/// Those who are in some ways of a task but not in all, in order.
fn people_with_a_choice(problem: &Problem) -> Vec<usize> {
    let mut has_choice = vec![false; problem.people.len()];
    let mut ways = vec![0; problem.people.len()];
    for task in &problem.tasks {
        let people = || task.options.iter().flat_map(|way| &way.people);
        people().for_each(|&person| ways[person] += 1);
        people().for_each(|&person| has_choice[person] |= ways[person] < task.options.len());
        people().for_each(|&person| ways[person] = 0);
    }
    (0..has_choice.len()).filter(|&person| has_choice[person]).collect()
}
