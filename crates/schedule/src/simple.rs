//! A list scheduler.

use crate::problem::{HORIZON, Problem, Slot, Way};
use crate::validate::{ProblemError, validate};

/// A deterministic limit on work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Budget {
    pub steps: u64,
}

impl Budget {
    pub const INTERACTIVE: Self = Self::steps(1_000_000);

    pub const fn steps(steps: u64) -> Self {
        Self { steps }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Optimal,
    Feasible,
    Infeasible,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solution {
    pub status: Status,
    pub slots: Vec<Slot>,
    pub makespan: Option<u32>,
    pub lower_bound: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Target {
    pub task: usize,
    pub due: i32,
    pub firm: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Wishes {
    pub targets: Vec<Target>,
    pub previous: Vec<Option<Slot>>,
    pub calm_margin: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Arrangement {
    pub slots: Vec<Slot>,
    pub proved_best: bool,
    pub kept: bool,
}

pub fn solve(problem: &Problem, budget: Budget) -> Result<Solution, ProblemError> {
    let slots = arrange_quickly(problem, &Wishes::default(), budget)?.map(|found| found.slots);
    let makespan = slots.as_ref().map(|slots| (0..slots.len()).map(|t| end(problem, t, slots[t])).max().unwrap_or(0));
    let status = if slots.is_some() { Status::Feasible } else { Status::Unknown };
    Ok(Solution { status, slots: slots.unwrap_or_default(), makespan, lower_bound: Some(0) })
}

pub fn arrange(problem: &Problem, wishes: &Wishes, budget: Budget) -> Result<Option<Arrangement>, ProblemError> {
    let fresh = arrange_quickly(problem, wishes, budget)?;
    let calm = retime(problem, &wishes.previous).filter(|slots| {
        let spare = |t: &Target| Some(i64::from(t.due) - i64::from(end(problem, t.task, *slots.get(t.task)?)));
        !wishes.targets.is_empty() && wishes.targets.iter().all(|t| spare(t) >= Some(wishes.calm_margin.into()))
    });
    Ok(calm.map(|slots| Arrangement { slots, proved_best: false, kept: true }).or(fresh))
}

pub fn arrange_quickly(problem: &Problem, _: &Wishes, _: Budget) -> Result<Option<Arrangement>, ProblemError> {
    validate(problem)?;
    Ok(list(problem, None).map(|slots| Arrangement { slots, proved_best: false, kept: false }))
}

pub fn retime(problem: &Problem, previous: &[Option<Slot>]) -> Option<Vec<Slot>> {
    validate(problem).ok()?;
    let previous: Vec<Slot> = previous.iter().copied().collect::<Option<_>>()?;
    (previous.len() == problem.tasks.len()).then(|| list(problem, Some(&previous)))?
}

fn end(problem: &Problem, task: usize, slot: Slot) -> u32 {
    slot.start + problem.tasks[task].options[slot.option].minutes
}

fn list(problem: &Problem, previous: Option<&[Slot]>) -> Option<Vec<Slot>> {
    let tasks = &problem.tasks;
    let mut slots: Vec<Option<Slot>> = vec![None; tasks.len()];
    let ways = |t: usize| {
        tasks[t].options.iter().enumerate().filter(move |(o, _)| previous.is_none_or(|slots| slots[t].option == *o))
    };
    for _ in tasks {
        let ready = |&t: &usize| {
            let held = |o: usize| slots[o].is_none() && ways(o).any(|(_, way)| way.before.contains(&t));
            slots[t].is_none() && tasks[t].after.iter().all(|&o| slots[o].is_some()) && !(0..tasks.len()).any(held)
        };
        let (_, _, task, option, start) = (0..tasks.len())
            .filter(ready)
            .flat_map(|t| ways(t).map(move |(o, way)| (t, o, way)))
            .filter_map(|(t, o, way)| {
                let start = earliest(problem, &slots, t, way, previous.is_some())?;
                let rank = previous.map_or(tasks[t].deadline.unwrap_or(HORIZON), |slots| slots[t].start);
                Some((rank, start, t, o, start))
            })
            .min()?;
        slots[task] = Some(Slot { option, start });
    }
    slots.into_iter().collect()
}

fn earliest(problem: &Problem, slots: &[Option<Slot>], task: usize, way: &Way, append: bool) -> Option<u32> {
    let placed = || {
        let view = |(t, slot): (usize, &Option<Slot>)| {
            slot.map(|slot| (t, &problem.tasks[t].options[slot.option], slot.start, end(problem, t, slot)))
        };
        slots.iter().enumerate().filter_map(view)
    };
    let amount = |way: &Way, r: usize| way.uses.iter().find(|u| u.0 == r).map_or(0, |u| u64::from(u.1));
    let shares =
        |other: &Way| way.minutes.min(other.minutes) > 0 && way.people.iter().any(|p| other.people.contains(p));
    let this = &problem.tasks[task];
    let ready = placed()
        .filter(|(t, other, ..)| this.after.contains(t) || other.before.contains(&task) || (append && shares(other)))
        .fold(this.release, |ready, (.., end)| ready.max(end));
    let windows = |p: &usize| problem.people[*p].available.clone().unwrap_or(vec![(0, HORIZON)]);
    let candidates = placed().map(|(.., end)| end).chain(way.people.iter().flat_map(windows).map(|w| w.0));
    let fits = |&start: &u32| {
        let stop = start + way.minutes;
        let overlapping = || placed().filter(|&(_, _, a, b)| a.max(start) < b.min(stop));
        let room = |r: usize, at: u32| {
            let used: u64 = overlapping().filter(|&(_, _, a, b)| a <= at && at < b).map(|o| amount(o.1, r)).sum();
            way.minutes == 0 || used + amount(way, r) <= problem.resources[r].capacity.into()
        };
        stop <= this.deadline.unwrap_or(HORIZON)
            && way.people.iter().all(|p| windows(p).iter().any(|&(a, b)| a <= start && stop <= b))
            && !overlapping().any(|other| shares(other.1))
            && way.uses.iter().all(|u| room(u.0, start) && overlapping().all(|other| room(u.0, other.2.max(start))))
    };
    candidates.chain([ready]).filter(|&start| start >= ready).filter(fits).min()
}
