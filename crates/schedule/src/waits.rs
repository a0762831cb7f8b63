//! Why each task of a schedule starts when it does.

use serde::{Deserialize, Serialize};

use crate::problem::{Problem, Slot, Way};

/// What stops a task from starting a minute sooner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    /// A task that it comes `after`.
    Task(usize),
    /// Someone is busy with `task`, or has to finish it `before` this one.
    Person { person: usize, task: usize },
    /// There is no room until `task` ends.
    Resource { resource: usize, task: usize },
    /// Someone is not available.
    Away { person: usize },
    /// Its own release.
    Release,
}

/// Why each task cannot start a minute sooner. Where several things bind, the first variant of [`Wait`] wins.
///
/// An entry is `None` if the task starts at 0, if nothing holds it, or if its slot is missing or names no way.
pub fn waits(problem: &Problem, slots: &[Slot]) -> Vec<Option<Wait>> {
    let placed = placed(problem, slots);
    (0..problem.tasks.len()).map(|task| wait(problem, &placed, task)).collect()
}

/// The tasks that set when `last` ends, first to last. It is empty if `last` has no slot.
pub fn chain(problem: &Problem, slots: &[Slot], last: usize) -> Vec<usize> {
    let placed = placed(problem, slots);
    let mut chain = Vec::new();
    let mut next = placed.iter().find(|other| other.task == last).map(|other| other.task);
    // Only a malformed problem can lead back to a task.
    while let Some(task) = next.filter(|task| !chain.contains(task)) {
        chain.push(task);
        next = match wait(problem, &placed, task) {
            Some(Wait::Task(task) | Wait::Person { task, .. } | Wait::Resource { task, .. }) => Some(task),
            Some(Wait::Away { .. } | Wait::Release) | None => None,
        };
    }
    chain.reverse();
    chain
}

struct Placed<'a> {
    task: usize,
    way: &'a Way,
    start: u64,
    end: u64,
}

impl Placed<'_> {
    fn amount(&self, resource: usize) -> u64 {
        self.way.uses.iter().filter(|used| used.0 == resource).map(|used| u64::from(used.1)).sum()
    }
}

fn placed<'a>(problem: &'a Problem, slots: &[Slot]) -> Vec<Placed<'a>> {
    let place = |(task, slot): (usize, &Slot)| {
        let way = problem.tasks.get(task)?.options.get(slot.option)?;
        Some(Placed { task, way, start: slot.start.into(), end: u64::from(slot.start) + u64::from(way.minutes) })
    };
    slots.iter().enumerate().filter_map(place).collect()
}

fn wait(problem: &Problem, placed: &[Placed], task: usize) -> Option<Wait> {
    let this = placed.iter().find(|other| other.task == task)?;
    let sooner = this.start.checked_sub(1)?;
    let just_ended = || placed.iter().filter(|other| other.end == this.start && other.task != task);
    let running = || placed.iter().filter(|other| other.start <= sooner && sooner < other.end && this.way.minutes > 0);
    let shared = |other: &Placed| this.way.people.iter().copied().find(|person| other.way.people.contains(person));

    let prerequisite = || just_ended().find(|other| problem.tasks[task].after.contains(&other.task));
    let busy = || running().find_map(|other| Some(Wait::Person { person: shared(other)?, task: other.task }));
    let unfinished = || {
        let other = just_ended().find(|other| other.way.before.contains(&task))?;
        let person = shared(other).or(other.way.people.first().copied());
        Some(person.map_or(Wait::Task(other.task), |person| Wait::Person { person, task: other.task }))
    };
    let full = || {
        this.way.uses.iter().find_map(|&(resource, amount)| {
            let used: u64 = running().map(|other| other.amount(resource)).sum();
            let capacity = problem.resources.get(resource)?.capacity;
            let leaver = running().filter(|other| other.amount(resource) > 0).min_by_key(|other| other.end)?;
            (used + u64::from(amount) > capacity.into()).then_some(Wait::Resource { resource, task: leaver.task })
        })
    };
    let away = || {
        let covers = |&(from, until): &(u32, u32)| u64::from(from) <= sooner && this.end - 1 <= until.into();
        this.way.people.iter().find_map(|&person| {
            let windows = problem.people.get(person)?.available.as_ref()?;
            (!windows.iter().any(covers)).then_some(Wait::Away { person })
        })
    };
    prerequisite()
        .map(|other| Wait::Task(other.task))
        .or_else(busy)
        .or_else(unfinished)
        .or_else(full)
        .or_else(away)
        .or_else(|| (sooner < problem.tasks[task].release.into()).then_some(Wait::Release))
}
