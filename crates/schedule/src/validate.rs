//! Refuses malformed and oversized problems before any work is done on them.

use crate::problem::{HORIZON, Problem, Way};

/// The most tasks in a problem.
pub const MAX_TASKS: usize = 1_000;
/// The most ways of doing one task.
pub const MAX_OPTIONS: usize = 64;
/// The most people, and the most resources.
pub const MAX_PEOPLE: usize = 256;
/// The most windows for one person.
pub const MAX_WINDOWS: usize = 64;
/// The most ways in a problem.
pub const MAX_WAYS: usize = 10_000;
/// The most links in a problem: each `after`, `before` and `uses` entry, and each window of each person of each way.
pub const MAX_LINKS: usize = 100_000;

/// Why a problem was refused. A problem that merely has no schedule is not an error.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    #[error("there are {found} {what}; the limit is {limit}")]
    TooLarge { what: &'static str, found: usize, limit: usize },

    #[error("done one after another, the tasks could run past minute {HORIZON}; use a coarser unit of time")]
    TooLong,

    #[error("task {task} {fault}")]
    Task { task: usize, fault: &'static str },

    #[error("person {person} {fault}")]
    Person { person: usize, fault: &'static str },

    #[error("resource {resource} {fault}")]
    Resource { resource: usize, fault: &'static str },

    #[error("the wishes {0}")]
    Wishes(&'static str),
}

/// Checks `problem` and returns its tasks in an order that respects every `after` and `before`.
pub(crate) fn validate(problem: &Problem) -> Result<Vec<usize>, ProblemError> {
    let Problem { people, resources, tasks } = problem;
    at_most("tasks", tasks.len(), MAX_TASKS)?;
    at_most("people", people.len(), MAX_PEOPLE)?;
    at_most("resources", resources.len(), MAX_PEOPLE)?;
    at_most("options", tasks.iter().map(|task| task.options.len()).sum(), MAX_WAYS)?;

    for (person, windows) in people.iter().map(|person| person.available.as_deref().unwrap_or_default()).enumerate() {
        at_most("windows for one person", windows.len(), MAX_WINDOWS)?;
        if windows.iter().any(|&(from, until)| from > until) || windows.windows(2).any(|pair| pair[0].1 > pair[1].0) {
            return Err(ProblemError::Person { person, fault: "has windows that overlap or are out of order" });
        }
        if windows.last().is_some_and(|&(_, until)| until > HORIZON) {
            return Err(ProblemError::Person { person, fault: "has a window that ends after minute 1000000" });
        }
    }
    if let Some(resource) = resources.iter().position(|resource| resource.capacity > HORIZON) {
        return Err(ProblemError::Resource { resource, fault: "has a capacity above 1000000" });
    }

    let mut links = 0;
    for (index, task) in tasks.iter().enumerate() {
        let refuse = |fault| ProblemError::Task { task: index, fault };
        at_most("options for one task", task.options.len(), MAX_OPTIONS)?;
        if task.after.iter().any(|&other| other >= tasks.len()) {
            return Err(refuse("comes after a task that does not exist"));
        }
        if task.release.max(task.deadline.unwrap_or(0)) > HORIZON {
            return Err(refuse("has a release or deadline after minute 1000000"));
        }
        links += task.after.len();
        for way in &task.options {
            check_way(problem, way).map_err(refuse)?;
            let windows = way.people.iter().map(|&person| people[person].available.as_ref().map_or(1, Vec::len).max(1));
            links += way.before.len() + way.uses.len() + windows.sum::<usize>();
        }
        at_most("links between tasks, windows and resources, or more", links, MAX_LINKS)?;
    }
    if serial_end(problem) > u64::from(HORIZON) {
        return Err(ProblemError::TooLong);
    }
    prerequisites_first(problem)
}

/// No task ends later than this in a schedule without needless waiting.
pub(crate) fn serial_end(problem: &Problem) -> u64 {
    let openings = problem.people.iter().filter_map(|person| Some(person.available.as_ref()?.last()?.0));
    let last_event = openings.chain(problem.tasks.iter().map(|task| task.release)).max().unwrap_or(0);
    let longest = problem.tasks.iter().filter_map(|task| task.options.iter().map(|way| u64::from(way.minutes)).max());
    u64::from(last_event) + longest.sum::<u64>()
}

fn at_most(what: &'static str, found: usize, limit: usize) -> Result<(), ProblemError> {
    if found > limit { Err(ProblemError::TooLarge { what, found, limit }) } else { Ok(()) }
}

fn check_way(problem: &Problem, way: &Way) -> Result<(), &'static str> {
    if !distinct_below(way.people.iter().copied(), problem.people.len()) {
        return Err("needs a person who does not exist, or the same person twice");
    }
    if !distinct_below(way.uses.iter().map(|&(resource, _)| resource), problem.resources.len()) {
        return Err("uses a resource that does not exist, or the same resource twice");
    }
    if way.before.iter().any(|&other| other >= problem.tasks.len()) {
        return Err("comes before a task that does not exist");
    }
    Ok(())
}

fn distinct_below(mut indices: impl Iterator<Item = usize>, count: usize) -> bool {
    let mut seen = [false; MAX_PEOPLE];
    indices.all(|index| index < count && !std::mem::replace(&mut seen[index], true))
}

/// A depth-first topological sort, which can name a task that is on a cycle.
fn prerequisites_first(problem: &Problem) -> Result<Vec<usize>, ProblemError> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        Open,
        Done,
    }

    let tasks = &problem.tasks;
    let mut conditional = vec![Vec::new(); tasks.len()];
    for (index, task) in tasks.iter().enumerate() {
        for &later in task.options.iter().flat_map(|way| &way.before) {
            conditional[later].push(index);
        }
    }
    let mut marks = vec![Mark::New; tasks.len()];
    let mut order = Vec::with_capacity(tasks.len());
    let mut path = Vec::new();
    for root in 0..tasks.len() {
        if marks[root] == Mark::New {
            path.push((root, 0));
        }
        while let Some((task, next)) = path.pop() {
            marks[task] = Mark::Open;
            let Some(&earlier) = tasks[task].after.iter().chain(&conditional[task]).nth(next) else {
                marks[task] = Mark::Done;
                order.push(task);
                continue;
            };
            path.push((task, next + 1));
            match marks[earlier] {
                Mark::New => path.push((earlier, 0)),
                Mark::Open => return Err(ProblemError::Task { task, fault: "waits for itself through a cycle" }),
                Mark::Done => {}
            }
        }
    }
    Ok(order)
}
