//! The typed actions that a proposal can hold, and that an adult can also take directly.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{CalendarKind, Commitment, Details, Leg, Lift, OwnEvent, Span, Tweak};
use crate::{
    Event, Refusal, Report, Setup,
    clock::{Day, TimeOfDay, plus_days},
    draft::{self, Draft},
    history::Subject,
    names::{PersonId, PlaceId, find, find_among},
    setup::limits,
};

/// Of a weekly event, this many weeks are checked for clashes.
const WEEKS_CHECKED: usize = 8;
/// Marks the events that Threshold wrote to a calendar, so that they are known when they come back.
pub(super) const OWN_UID: &str = "@event.threshold";

/// Names are as they were given. They are looked up when the action is taken.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    LiftNeed {
        need: String,
        source: String,
        note: Option<String>,
    },
    Pause {
        person: String,
        until: jiff::Timestamp,
    },
    AddEvent(NewEvent),
    /// With no `end` it keeps its length, and with no `date` its day.
    MoveEvent {
        event: String,
        date: Option<Day>,
        start: TimeOfDay,
        end: Option<TimeOfDay>,
    },
    /// With `series`, every occurrence of an event that was entered here.
    CancelEvent {
        event: String,
        series: bool,
    },
    /// For this occurrence; for both legs when `leg` is absent.
    SetDriver {
        event: String,
        leg: Option<Leg>,
        driver: String,
    },
    SetMinder {
        event: String,
        minder: String,
    },
    /// For every occurrence.
    Describe {
        event: String,
        details: Details,
    },
    AcceptTask {
        task: String,
    },
    DropTask {
        task: String,
    },
    /// Anything that only someone outside can do, such as a booking or a message. No adapter does these.
    Outside {
        what: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewEvent {
    pub event: OwnEvent,
    pub details: Details,
    /// A CalDAV calendar to write it to as well.
    pub calendar: Option<String>,
}

/// An action in plain words.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub what: String,
    pub before: String,
    pub after: String,
    /// What happens, or does not, outside Threshold.
    pub outside: Option<String>,
    /// The days that it bears on.
    pub days: Vec<Date>,
}

/// Something to be done outside once a change is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Errand {
    pub what: String,
    /// Absent when nothing is connected that could do it.
    pub write: Option<Write>,
}

/// An event to write to a CalDAV calendar.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Write {
    pub calendar: String,
    pub uid: String,
    pub recurrence: Option<String>,
    pub title: String,
    pub location: Option<String>,
    /// Where it must still be for a move to go ahead. Absent for a new event.
    pub was: Option<Span>,
    pub to: Span,
}

impl Draft<'_> {
    /// Checks no rights: the caller has.
    pub fn perform(&mut self, action: &Action) -> Result<Step, Refusal> {
        let find_event = |name: &str, on: Option<Day>| self.home.find_event(name, on.map(|day| day.0), self.now);
        match action {
            Action::LiftNeed { need, source, note } => {
                let (id, need) = find("need", need, &self.before.setup.needs)?;
                let (source, note, by) = (source.clone(), note.clone(), self.actor_name());
                self.set_need(id, Report { value: false, source, by, at: self.now, note, until: None });
                Ok(step(format!("Lift the need \"{}\"", need.label), "Plans and cues allow for it", "They do not"))
            }
            Action::Pause { person, until } => {
                let (setup, person) = (&self.before.setup, person.as_str().into());
                self.begin_pause(&person, *until)?;
                let what = format!(
                    "Pause {}'s check-ins until {}",
                    setup.name_of(&person),
                    setup.moment_for(&person, *until, self.now)
                );
                Ok(step(
                    what,
                    "A missed check-in alerts the contacts",
                    "Nobody is asked, and only a call for help alerts anyone",
                ))
            }
            Action::AddEvent(new) => self.add_event(new),
            Action::MoveEvent { event, date, start, end } => {
                self.move_event(&find_event(event, *date)?, *date, *start, *end)
            }
            Action::CancelEvent { event, series } => self.cancel_event(&find_event(event, None)?, *series),
            Action::SetDriver { event, leg, driver } => self.set_driver(&find_event(event, None)?, *leg, driver),
            Action::SetMinder { event, minder } => self.set_minder(&find_event(event, None)?, minder),
            Action::Describe { event, details } => self.describe(&find_event(event, None)?, details),
            Action::AcceptTask { task } => self.answer_todo(task, true),
            Action::DropTask { task } => self.answer_todo(task, false),
            Action::Outside { what } => {
                let what = draft::required("what", what, limits::NOTE_CHARS)?;
                let outside = self.order_errand(what.clone(), None);
                Ok(Step { outside, ..step(what, "", "") })
            }
        }
    }

    fn add_event(&mut self, NewEvent { event, details, calendar }: &NewEvent) -> Result<Step, Refusal> {
        let setup = &self.before.setup;
        let event = OwnEvent { title: draft::required("title", &event.title, limits::LABEL_CHARS)?, ..event.clone() };
        let last = event.weekly_until.unwrap_or(event.date);
        if self.home.agenda.events.len() >= limits::EVENTS {
            return Err(Refusal::Invalid(format!(
                "there are {} events already; put more in a calendar",
                limits::EVENTS
            )));
        } else if last < event.date || last > plus_days(event.date, 2 * 366) {
            return Err(Refusal::Invalid("a weekly event ends within two years of its first day".to_owned()));
        }
        let span = self.to_come(event.on(event.date, setup))?;
        let details = checked(details, setup)?;
        if details.people.is_none() {
            return Err(Refusal::Invalid("say whose event it is".to_owned()));
        }
        let series = format!("e{}-{}", self.before.revision + 1, self.events.len());
        self.emit(Event::OwnEventSet { series: series.clone(), before: None, after: Some(event.clone()) });
        self.set_details(&series, Some(details));
        let added = self
            .home
            .commitment(&event.id_on(&series, event.date))
            .ok_or_else(|| Refusal::Invalid("that event cannot be added".to_owned()))?;
        let outside = match calendar {
            None => None,
            Some(_) if event.weekly_until.is_some() => {
                return Err(Refusal::Invalid(
                    "only a single event can be written to a calendar; add a series there yourself".to_owned(),
                ));
            }
            Some(name) => {
                let calendars = self.before.agenda.calendars.iter();
                let (id, calendar) =
                    find_among("calendar", name, calendars.map(|(id, it)| (id.as_str(), it as _, (id, it))))?;
                // The time keeps it apart from what an earlier installation wrote to the same calendar.
                let uid = format!("{series}+{}{OWN_UID}", self.now.as_second());
                let (title, location) =
                    (event.title.clone(), added.place.as_ref().map(|place| setup.places[place].label.clone()));
                let write = Write { calendar: id.clone(), uid, recurrence: None, title, location, was: None, to: span };
                let what = format!("Add \"{}\" to the calendar {}", event.title, calendar.label);
                self.order_errand(what, Some(write).filter(|_| calendar.kind == CalendarKind::CalDav))
            }
        };
        let weekly = event
            .weekly_until
            .map(|until| format!(", weekly until {}", until.strftime("%-d %B %Y")))
            .unwrap_or_default();
        let after = format!("{}{weekly}: {}", setup.when(span), added.particulars(setup));
        Ok(Step {
            outside,
            days: event.dates().take(WEEKS_CHECKED).collect(),
            ..step(format!("Add \"{}\"", event.title), "Nothing", after)
        })
    }

    fn move_event(
        &mut self,
        event: &Commitment,
        date: Option<Day>,
        start: TimeOfDay,
        end: Option<TimeOfDay>,
    ) -> Result<Step, Refusal> {
        let setup = &self.before.setup;
        if event.all_day {
            return Err(Refusal::Invalid(format!("\"{}\" lasts all day; move it in its own calendar", event.title)));
        }
        let date = date.map_or_else(|| setup.zone.date(event.span.start), |day| day.0);
        let from = setup.zone.instant(date, start);
        let same_length = from.saturating_add(event.span.end.duration_since(event.span.start)).unwrap_or(from);
        let to = self.to_come(Span {
            start: from,
            end: end.map_or(same_length, |end| setup.zone.instant(plus_days(date, end < start), end)),
        })?;
        if to == event.span {
            return Err(Refusal::NothingToChange(format!("\"{}\" is at that time already", event.title)));
        }
        self.tweak(event, |tweak| {
            tweak.moved = Some((event.source_span, to));
            tweak.day = tweak.day.max(setup.zone.date(to.end));
        });
        let calendar = event.calendar.as_ref().and_then(|id| self.before.agenda.calendars.get_key_value(id));
        let outside = calendar.and_then(|(id, calendar)| {
            let source =
                calendar.events.iter().find(|it| it.id == event.id).filter(|_| calendar.kind == CalendarKind::CalDav);
            let write = source.map(|source| Write {
                calendar: id.clone(),
                uid: source.uid.clone(),
                recurrence: source.recurrence.clone(),
                title: event.title.clone(),
                location: None,
                was: Some(event.span),
                to,
            });
            self.order_errand(format!("Move \"{}\" in the calendar {}", event.title, calendar.label), write)
        });
        let days = vec![setup.zone.date(event.span.start), date];
        Ok(Step { outside, days, ..step(format!("Move \"{}\"", event.title), setup.when(event.span), setup.when(to)) })
    }

    fn cancel_event(&mut self, event: &Commitment, series: bool) -> Result<Step, Refusal> {
        let own = self.home.agenda.events.get(event.series()).cloned().filter(|_| series || !event.repeats());
        let after = match own {
            Some(own) => {
                self.emit(Event::OwnEventSet { series: event.series().to_owned(), before: Some(own), after: None });
                if event.repeats() { "Cancelled, every week" } else { "Cancelled" }
            }
            None if series && event.repeats() => {
                return Err(Refusal::Invalid("cancel that series in its own calendar".to_owned()));
            }
            None => {
                self.tweak(event, |tweak| tweak.cancelled = true);
                "Cancelled"
            }
        };
        let calendar = event.calendar.as_ref().and_then(|id| self.before.agenda.calendars.get(id));
        let outside = calendar.and_then(|calendar| {
            self.order_errand(format!("Remove \"{}\" from the calendar {}", event.title, calendar.label), None)
        });
        Ok(Step {
            outside,
            ..self.step_on(event, format!("Cancel \"{}\"", event.title), self.before.setup.when(event.span), after)
        })
    }

    fn set_driver(&mut self, event: &Commitment, leg: Option<Leg>, driver: &str) -> Result<Step, Refusal> {
        let setup = &self.before.setup;
        let lift = checked_lift(&Lift::By(driver.into()), event.place.as_ref(), setup)?;
        let legs = leg.map_or(Leg::BOTH.to_vec(), |leg| vec![leg]);
        self.tweak(event, |tweak| {
            legs.iter().for_each(|leg| {
                *if *leg == Leg::DropOff { &mut tweak.drop_off } else { &mut tweak.pick_up } = Some(lift.clone())
            });
        });
        let mut before: Vec<_> = legs.iter().map(|leg| event.lift(*leg).driver(setup)).collect();
        before.dedup();
        let which = leg.map_or("drop-off and pick-up", Leg::name);
        let what = format!(
            "{} does the {which} for \"{}\" on {}",
            lift.driver(setup),
            event.title,
            setup.day(event.span.start)
        );
        Ok(self.step_on(event, what, before.join(" and "), lift.driver(setup)))
    }

    fn set_minder(&mut self, event: &Commitment, minder: &str) -> Result<Step, Refusal> {
        let setup = &self.before.setup;
        let (id, minder) = find("person", minder, &setup.people)?;
        if minder.minds.is_empty() || event.people.contains(id) {
            return Err(Refusal::Invalid(format!(
                "{} cannot mind a child then; choose someone who minds them and is free",
                minder.name
            )));
        }
        self.tweak(event, |tweak| tweak.minder = Some(id.clone()));
        let what = format!(
            "{} minds {} during \"{}\" on {}",
            minder.name,
            setup.names_of(&minder.minds),
            event.title,
            setup.day(event.span.start)
        );
        Ok(self.step_on(event, what, event.minder.as_ref().map_or("Nobody", |id| setup.name_of(id)), &minder.name))
    }

    fn describe(&mut self, event: &Commitment, details: &Details) -> Result<Step, Refusal> {
        let setup = &self.before.setup;
        let mut details = checked(
            &Details {
                place: details.place.clone().or(event.place.clone().filter(|_| event.location.is_some())),
                ..details.clone()
            },
            setup,
        )?;
        // A place that came from the calendar's own words keeps following them.
        details.place = details
            .place
            .filter(|place| Some(place) != event.place.as_ref() || self.home.details(event.series()).place.is_some());
        self.set_details(event.series(), Some(details));
        if self.home.agenda.tweaks.contains_key(&event.id) {
            self.tweak(event, |tweak| (tweak.drop_off, tweak.pick_up) = (None, None));
        }
        let after = self.home.commitment(&event.id).map(|event| event.particulars(setup)).unwrap_or_default();
        Ok(self.step_on(event, format!("Change \"{}\"", event.title), event.particulars(setup), after))
    }

    pub(super) fn set_details(&mut self, series: &str, after: Option<Details>) {
        self.emit(Event::DetailsSet {
            series: series.to_owned(),
            before: self.home.agenda.details.get(series).cloned(),
            after,
        });
    }

    fn tweak(&mut self, event: &Commitment, change: impl FnOnce(&mut Tweak)) {
        let before = self.home.agenda.tweaks.get(&event.id).cloned();
        let day = self.before.setup.zone.date(event.span.end.max(event.source_span.end));
        let mut after = before.clone().unwrap_or(Tweak {
            day,
            moved: None,
            drop_off: None,
            pick_up: None,
            minder: None,
            cancelled: false,
        });
        change(&mut after);
        self.rests_on.insert(Subject::Series(event.series().to_owned()));
        self.emit(Event::TweakSet { event: event.id.clone(), before, after: Some(after) });
    }

    /// Gives what to tell the person who approves it.
    fn order_errand(&mut self, what: String, write: Option<Write>) -> Option<String> {
        let told = match write {
            Some(_) => format!("Threshold will also do this: {what}."),
            None => format!("Threshold is not connected for this, so someone must do it: {what}."),
        };
        self.emit(Event::ErrandOrdered { errand: Errand { what, write } });
        Some(told)
    }

    fn to_come(&self, span: Span) -> Result<Span, Refusal> {
        let setup = &self.before.setup;
        let hours = span.end.duration_since(span.start).as_hours();
        if span.end <= self.now {
            Err(Refusal::Invalid(format!(
                "{} {} has passed; check the date",
                setup.when(span),
                setup.zone.date(span.start).year()
            )))
        } else if span.end == span.start
            || hours >= 12 && setup.zone.time(span.end) < setup.zone.time(span.start) && hours < 24
        {
            Err(Refusal::Invalid("the event ends before it begins; check am and pm".to_owned()))
        } else {
            Ok(span)
        }
    }

    fn step_on(&self, event: &Commitment, what: String, before: impl Into<String>, after: impl Into<String>) -> Step {
        Step { days: vec![self.before.setup.zone.date(event.span.start)], ..step(what, before, after) }
    }
}

pub(super) fn step(what: String, before: impl Into<String>, after: impl Into<String>) -> Step {
    Step { what, before: before.into(), after: after.into(), outside: None, days: Vec::new() }
}

/// Turns names into ids.
fn checked(details: &Details, setup: &Setup) -> Result<Details, Refusal> {
    let person = |name: &PersonId| Ok::<_, Refusal>(find("person", name, &setup.people)?.0.clone());
    let place =
        details.place.as_ref().map(|name| find("place", name, &setup.places)).transpose()?.map(|(id, _)| id.clone());
    let lift = |lift: &Option<Lift>| lift.as_ref().map(|lift| checked_lift(lift, place.as_ref(), setup)).transpose();
    Ok(Details {
        people: details
            .people
            .as_ref()
            .filter(|it| !it.is_empty())
            .map(|people| people.iter().map(person).collect())
            .transpose()?,
        drop_off: lift(&details.drop_off)?,
        pick_up: lift(&details.pick_up)?,
        routine: details
            .routine
            .as_ref()
            .map(|name| find("routine", name, &setup.routines))
            .transpose()?
            .map(|(id, _)| id.clone()),
        place,
    })
}

fn checked_lift(lift: &Lift, place: Option<&PlaceId>, setup: &Setup) -> Result<Lift, Refusal> {
    match lift {
        Lift::By(_) | Lift::Open if place.is_none() => {
            Err(Refusal::Invalid("a lift needs one of the household's places; give the event one".to_owned()))
        }
        Lift::By(name) => match find("person", name, &setup.people)? {
            (id, _) if setup.can_take(id, place) => Ok(Lift::By(id.clone())),
            (_, person) => Err(Refusal::Invalid(format!("{} does not drive; choose someone who does", person.name))),
        },
        other => Ok(other.clone()),
    }
}

impl Lift {
    pub fn driver(&self, setup: &Setup) -> String {
        match self {
            Self::NotNeeded => "No lift",
            Self::Open => "Nobody yet",
            Self::By(driver) => setup.name_of(driver),
        }
        .to_owned()
    }
}

impl Commitment {
    /// "Jo, at Riverside field, drop-off: Sam, pick-up: Alex".
    pub fn particulars(&self, setup: &Setup) -> String {
        let place = self.place.as_ref().map(|id| format!("at {}", setup.places[id].label));
        let place = place.or(self.location.as_ref().map(|location| format!("at {location} (travel time unknown)")));
        let lifts = Leg::BOTH.into_iter().filter(|leg| *self.lift(*leg) != Lift::NotNeeded);
        let parts = [Some(setup.names_of(&self.people)).filter(|names| !names.is_empty()), place].into_iter().flatten();
        let parts = parts.chain(lifts.map(|leg| format!("{}: {}", leg.name(), self.lift(leg).driver(setup))));
        let minder = self.minder.as_ref().map(|minder| format!("{} minds", setup.name_of(minder)));
        let routine = self.routine.as_ref().map(|id| format!("after {}", setup.routines[id].label));
        parts.chain(minder).chain(routine).collect::<Vec<_>>().join(", ")
    }
}
