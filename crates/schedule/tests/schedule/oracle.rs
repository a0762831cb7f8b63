//! The rules, stated again as plainly as possible, and brute force over them.

use std::collections::HashSet;

use threshold_schedule::{HORIZON, Problem, Slot, Way};

pub fn way_of(problem: &Problem, task: usize, slot: Slot) -> &Way {
    &problem.tasks[task].options[slot.option]
}

pub fn end(problem: &Problem, task: usize, slot: Slot) -> u32 {
    slot.start + way_of(problem, task, slot).minutes
}

pub fn makespan(problem: &Problem, slots: &[Slot]) -> u32 {
    slots.iter().enumerate().map(|(task, &slot)| end(problem, task, slot)).max().unwrap_or(0)
}

pub fn is_valid(problem: &Problem, slots: &[Slot]) -> bool {
    let all: Vec<_> = slots.iter().copied().enumerate().collect();
    slots.len() == problem.tasks.len() && all.iter().all(|&(task, slot)| fits(problem, &all[..task], task, slot))
}

/// Whether two ways can never run at once.
pub fn clash(problem: &Problem, a: &Way, b: &Way) -> bool {
    let crowded = |&(resource, more): &(usize, u32)| amount(a, resource) + more > problem.resources[resource].capacity;
    a.minutes.min(b.minutes) > 0 && (a.people.iter().any(|p| b.people.contains(p)) || b.uses.iter().any(crowded))
}

/// Every schedule made by taking the tasks in some order and ways, each as early as it fits without passing a task
/// that it clashes with. Whatever the goal, one of these is best.
pub fn schedules(problem: &Problem) -> Vec<Vec<Slot>> {
    let mut partial = vec![Vec::new()];
    for _ in &problem.tasks {
        let mut seen = HashSet::new();
        partial = partial.iter().flat_map(|placed| extensions(problem, placed)).collect();
        partial.retain(|placed| seen.insert(placed.iter().map(|(t, s)| (*t, s.option, s.start)).collect::<Vec<_>>()));
    }
    partial.into_iter().map(|placed| placed.into_iter().map(|(_, slot)| slot).collect()).collect()
}

type Placed = Vec<(usize, Slot)>;

fn extensions(problem: &Problem, placed: &Placed) -> Vec<Placed> {
    let is_placed = |task: &usize| placed.iter().any(|other| other.0 == *task);
    let mut extensions = Vec::new();
    for (index, task) in problem.tasks.iter().enumerate() {
        if is_placed(&index) || !task.after.iter().all(is_placed) {
            continue;
        }
        for (option, way) in task.options.iter().enumerate() {
            let clashing = placed.iter().filter(|other| clash(problem, way_of(problem, other.0, other.1), way));
            let from = clashing.map(|&(other, slot)| end(problem, other, slot)).max().unwrap_or(0);
            // Nothing opens after minute 22, and no way is longer than 6 minutes.
            let mut slots = (from..=22 + 6 * placed.len() as u32).map(|start| Slot { option, start });
            if let Some(slot) = slots.find(|&slot| fits(problem, placed, index, slot)) {
                let mut placed = placed.clone();
                placed.insert(placed.partition_point(|other| other.0 < index), (index, slot));
                extensions.push(placed);
            }
        }
    }
    extensions
}

fn amount(way: &Way, resource: usize) -> u32 {
    way.uses.iter().find(|used| used.0 == resource).map_or(0, |used| used.1)
}

fn fits(problem: &Problem, placed: &[(usize, Slot)], index: usize, slot: Slot) -> bool {
    let (task, way) = (&problem.tasks[index], way_of(problem, index, slot));
    let (start, stop) = (slot.start, slot.start + way.minutes);
    let others = || placed.iter().map(|&(t, slot)| (t, way_of(problem, t, slot), slot.start, end(problem, t, slot)));
    let is_there = |&person: &usize| {
        problem.people[person].available.as_ref().is_none_or(|open| open.iter().any(|w| w.0 <= start && stop <= w.1))
    };
    let in_order = |(other, its_way, its_start, its_end): (usize, &Way, u32, u32)| {
        let follows = task.after.contains(&other) || its_way.before.contains(&index);
        let precedes = problem.tasks[other].after.contains(&index) || way.before.contains(&other);
        (!follows || its_end <= start) && (!precedes || stop <= its_start)
    };
    let has_room = |minute: u32| {
        let running = || others().filter(|other| other.2 <= minute && minute < other.3).map(|other| other.1);
        let used = |resource: usize| running().map(|other| amount(other, resource)).sum::<u32>();
        running().all(|other| way.people.iter().all(|person| !other.people.contains(person)))
            && way.uses.iter().all(|&(resource, more)| used(resource) + more <= problem.resources[resource].capacity)
    };
    // Use only rises when a task starts.
    let rises = others().map(|other| other.2).chain([start]).filter(|minute| (start..stop).contains(minute));
    start >= task.release
        && stop <= task.deadline.unwrap_or(HORIZON)
        && way.people.iter().all(is_there)
        && others().all(in_order)
        && rises.into_iter().all(has_room)
}
