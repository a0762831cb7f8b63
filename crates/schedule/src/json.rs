//! Problems and schedules as JSON, with names in place of indices. `docs/scheduler.md` describes the formats.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::problem::{Person, Problem, Resource, Task, Way};
use crate::solve::{Solution, Status};
use crate::validate::{ProblemError, validate};

/// The longest text that is read, in bytes.
pub const MAX_BYTES: usize = 2 << 20;

/// A problem that has been checked, and the ids of its tasks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instance {
    pub problem: Problem,
    pub task_ids: Vec<String>,
}

/// A solution, ready to serialise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub status: Status,
    pub makespan: Option<u32>,
    pub lower_bound: Option<u32>,
    pub tasks: Vec<Placement>,
    pub solve_seconds: f64,
}

/// How and when one task is done.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub id: String,
    pub option: usize,
    pub start: u32,
}

/// Why a text is not an instance.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("the instance is longer than the limit of {MAX_BYTES} bytes")]
    TooLong,

    #[error("this is not an instance: {0}")]
    Syntax(serde_json::Error),

    #[error("more than one {kind} has the id {id:?}")]
    Duplicate { kind: &'static str, id: String },

    #[error("task {task:?} names the {kind} {id:?}, which is not listed")]
    Unlisted { task: String, kind: &'static str, id: String },

    #[error("{kind} {id:?} {fault}")]
    Faulty { kind: &'static str, id: String, fault: &'static str },

    #[error(transparent)]
    Problem(ProblemError),
}

impl Instance {
    /// Reads and checks an instance.
    ///
    /// # Errors
    ///
    /// If it is malformed or beyond the limits. An unknown field is an error, since a misspelt deadline would
    /// otherwise be ignored.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        if text.len() > MAX_BYTES {
            return Err(ReadError::TooLong);
        }
        let raw: RawInstance = serde_json::from_str(text).map_err(ReadError::Syntax)?;
        let names = Names {
            people: Index::new("person", raw.people.iter().map(|person| &person.id))?,
            resources: Index::new("resource", raw.resources.iter().map(|resource| &resource.id))?,
            tasks: Index::new("task", raw.tasks.iter().map(|task| &task.id))?,
        };
        let problem = Problem {
            people: raw.people.iter().map(|person| Person { available: person.available.clone() }).collect(),
            resources: raw.resources.iter().map(|resource| Resource { capacity: resource.capacity }).collect(),
            tasks: raw.tasks.iter().map(|task| names.task(task)).collect::<Result<_, _>>()?,
        };
        let faulty = |kind, id: &String, fault| ReadError::Faulty { kind, id: id.clone(), fault };
        validate(&problem).map_err(|error| match error {
            ProblemError::Task { task, fault } => faulty("task", &raw.tasks[task].id, fault),
            ProblemError::Person { person, fault } => faulty("person", &raw.people[person].id, fault),
            ProblemError::Resource { resource, fault } => faulty("resource", &raw.resources[resource].id, fault),
            other => ReadError::Problem(other),
        })?;
        Ok(Self { problem, task_ids: raw.tasks.into_iter().map(|task| task.id).collect() })
    }

    /// Names the tasks of a solution to this instance. The caller times the solving, since this crate has no clock.
    pub fn schedule(&self, solution: &Solution, solve_seconds: f64) -> Schedule {
        let slots = self.task_ids.iter().zip(&solution.slots);
        Schedule {
            status: solution.status,
            makespan: solution.makespan,
            lower_bound: solution.lower_bound,
            tasks: slots
                .map(|(id, slot)| Placement { id: id.clone(), option: slot.option, start: slot.start })
                .collect(),
            solve_seconds,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with people, resources and tasks")]
struct RawInstance {
    #[serde(default)]
    people: Vec<RawPerson>,
    #[serde(default)]
    resources: Vec<RawResource>,
    tasks: Vec<RawTask>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a person")]
struct RawPerson {
    id: String,
    available: Option<Vec<(u32, u32)>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a resource")]
struct RawResource {
    id: String,
    capacity: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a task")]
struct RawTask {
    id: String,
    #[serde(default)]
    after: Vec<String>,
    #[serde(default)]
    release: u32,
    deadline: Option<u32>,
    options: Vec<RawWay>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an option")]
struct RawWay {
    #[serde(default)]
    people: Vec<String>,
    minutes: u32,
    #[serde(default)]
    uses: BTreeMap<String, u32>,
    #[serde(default)]
    before: Vec<String>,
}

struct Names<'a> {
    people: Index<'a>,
    resources: Index<'a>,
    tasks: Index<'a>,
}

impl Names<'_> {
    fn task(&self, task: &RawTask) -> Result<Task, ReadError> {
        let all = |index: &Index, ids: &[String]| ids.iter().map(|id| index.find(task, id)).collect::<Result<_, _>>();
        let way = |way: &RawWay| {
            let uses = way.uses.iter().map(|(id, &amount)| Ok((self.resources.find(task, id)?, amount)));
            Ok(Way {
                people: all(&self.people, &way.people)?,
                minutes: way.minutes,
                uses: uses.collect::<Result<_, _>>()?,
                before: all(&self.tasks, &way.before)?,
            })
        };
        Ok(Task {
            after: all(&self.tasks, &task.after)?,
            release: task.release,
            deadline: task.deadline,
            options: task.options.iter().map(way).collect::<Result<_, _>>()?,
        })
    }
}

struct Index<'a> {
    kind: &'static str,
    positions: HashMap<&'a str, usize>,
}

impl<'a> Index<'a> {
    fn new(kind: &'static str, ids: impl Iterator<Item = &'a String>) -> Result<Self, ReadError> {
        let mut positions = HashMap::new();
        for (position, id) in ids.enumerate() {
            if positions.insert(id.as_str(), position).is_some() {
                return Err(ReadError::Duplicate { kind, id: id.clone() });
            }
        }
        Ok(Self { kind, positions })
    }

    fn find(&self, task: &RawTask, id: &str) -> Result<usize, ReadError> {
        let unlisted = || ReadError::Unlisted { task: task.id.clone(), kind: self.kind, id: id.to_owned() };
        self.positions.get(id).copied().ok_or_else(unlisted)
    }
}
