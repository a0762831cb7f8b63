//! The plan in sentences, the same on a page, in a terminal and read aloud.

use super::{Fix, Hold, Plan, PlannedDeparture, PlannedTask, Status};
use crate::{
    Setup,
    names::{listed, minutes, quoted},
};

/// "9 minutes to spare", "just on time" or "2 minutes late".
pub fn spare(slack_minutes: i32) -> String {
    match slack_minutes {
        0 => "just on time".to_owned(),
        1.. => format!("{} to spare", minutes(slack_minutes)),
        _ => format!("{} late", minutes(-slack_minutes)),
    }
}

impl Plan {
    /// Are we on time, what is in the way, and what comes next.
    pub fn summary(&self, setup: &Setup) -> String {
        let mut said: Vec<_> = self.departures.iter().map(|departure| self.describe(departure, setup)).collect();
        said.dedup();
        if self.is_ready() {
            said.insert(0, "Everything is done.".to_owned());
        } else if self.departures.iter().all(|departure| departure.done) {
            said.push(format!("What is left takes {}.", minutes(self.total_minutes)));
        }
        said.extend(self.warnings(setup));
        let ready = self.to_do(None).into_iter().filter(|task| task.status == Status::Ready && task.starts_in == 0);
        let next: Vec<_> = (ready.take(5))
            .map(|task| match setup.names_of(&task.owners) {
                nobody if nobody.is_empty() => format!("\"{}\"", setup.title(&task.key)),
                owners => format!("\"{}\" for {owners}", setup.title(&task.key)),
            })
            .collect();
        if !next.is_empty() {
            said.push(format!("Next: {}.", listed(next, "and")));
        }
        let remedies =
            self.remedies.iter().map(|remedy| format!("{} to save {}.", remedy.text, minutes(remedy.saves_minutes)));
        said.into_iter().chain(remedies).collect::<Vec<_>>().join(" ")
    }

    /// Tasks that run over, are paused, or will miss a time of their own.
    pub fn warnings(&self, setup: &Setup) -> Vec<String> {
        let warning = |task: &PlannedTask| {
            let title = setup.title(&task.key);
            let leaves = self.departures.iter().any(|departure| departure.key == task.key);
            match (task.status, task.due.zip(task.slack_minutes)) {
                (Status::Started, _) if task.over_minutes > 0 => {
                    Some(format!("\"{title}\" is running {} over.", minutes(task.over_minutes)))
                }
                (Status::Paused, _) => Some(format!("\"{title}\" is paused, and the plan counts on it going on soon.")),
                (_, Some((due, slack @ ..0))) if !leaves => {
                    Some(format!("\"{title}\" will be {} for {}.", spare(slack), setup.time(due)))
                }
                _ => None,
            }
        };
        self.tasks.iter().filter_map(warning).collect()
    }

    /// What a task waits for, to follow its title: "waits for Bathroom, in use for "Sam showers"".
    pub fn reason(&self, task: &PlannedTask, setup: &Setup) -> Option<String> {
        let title = |id: &String| self.task(id).map_or("", |task| setup.title(&task.key));
        let start = setup.moment(self.after(task.starts_in), self.now);
        Some(match &task.held_by {
            Some(Hold::Person { person, task }) => {
                format!("Waits for {} to finish \"{}\"", setup.name_of(person), title(task))
            }
            Some(Hold::Room { room, task }) => {
                let room = setup.rooms.get(room).map_or(&**room, |room| &room.label);
                format!("Waits for the {}, in use for \"{}\"", room.to_lowercase(), title(task))
            }
            Some(Hold::Away(person)) => format!("Waits for {} to be back, at {start}", setup.name_of(person)),
            Some(Hold::Time) => format!("Not before {start}"),
            Some(Hold::Task(first)) => format!("Waits for \"{}\"", title(first)),
            None if task.waiting_for.is_empty() => return None,
            None => format!("Waits for {}", quoted(task.waiting_for.iter().map(title), "and")),
        })
    }

    fn describe(&self, departure: &PlannedDeparture, setup: &Setup) -> String {
        let Some(outside_at) = departure.outside_at else { return departure.blocked.clone().unwrap_or_default() };
        let who = match setup.task(&departure.key).filter(|_| self.departures.len() > 1) {
            Some(task) => format!("{}: outside", setup.names_of(&task.leaves)),
            None => "Outside".to_owned(),
        };
        let route = departure.route.as_ref().and_then(|id| setup.routes.get(id));
        let route = route.map(|route| format!(" by way of {}", route.label)).unwrap_or_default();
        let margin = departure.slack_minutes.zip(departure.leave_by);
        let margin = margin.map(|(slack, by)| format!(", {} for {}", spare(slack), setup.moment(by, self.now)));
        format!("{who} at {}{route}{}.", setup.moment(outside_at, self.now), margin.unwrap_or_default())
    }
}

impl Fix {
    pub(super) fn describe(&self, setup: &Setup) -> String {
        match self {
            Self::HandOver { task, from, to } => {
                format!("Hand \"{}\" from {} to {}", setup.title(task), setup.name_of(from), setup.name_of(to))
            }
            Self::Skip { task } => format!("Skip \"{}\"", setup.title(task)),
            Self::StartNow { task } => format!("Start \"{}\" early", setup.title(task)),
            Self::StartEarlier { routine, starts } => {
                let label = setup.routines.get(routine).map_or(&**routine, |routine| &routine.label);
                format!("From next time, start {label} at {}", starts.on(setup.clock))
            }
        }
    }
}
