//! What does not fit: overlaps, journeys that take too long, lifts with no driver or car, and children left alone.

use jiff::Timestamp;

use super::{
    Commitment, Leg, Lift, Span,
    journeys::{Journeys, Late, Minute, Stop, minute},
};
use crate::{
    Household, Setup,
    clock::plus_minutes,
    names::{PersonId, minutes},
};

/// Yesterday evening's outing bears on this morning, and tomorrow's early start on tonight.
const MARGIN_MINUTES: i64 = 12 * 60;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clash {
    /// Names what goes wrong, whoever is driving and by however much.
    pub key: String,
    pub kind: ClashKind,
    pub at: Timestamp,
    /// The event that suffers, then the one that is in the way.
    pub events: Vec<String>,
    pub people: Vec<PersonId>,
    /// How late, or for how long.
    pub minutes: u32,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClashKind {
    Overlap,
    /// The events do not overlap, but the way between them is too long.
    Travel,
    /// The driver is late or away, or there is none.
    Driver,
    Car,
    Minding,
    Routine,
}

impl ClashKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Overlap => "overlap",
            Self::Travel => "travel",
            Self::Driver => "driver",
            Self::Car => "car",
            Self::Minding => "minding",
            Self::Routine => "routine",
        }
    }
}

impl Household {
    /// Among commitments, lifts and children, in order of time. Routines are not solved for this.
    pub fn clashes(&self, window: Span) -> Vec<Clash> {
        let (setup, commitments) = (&*self.setup, self.commitments(with_margin(window)));
        let journeys = Journeys::new(setup, &commitments);
        let mut clashes: Vec<_> = journeys.late.iter().map(|late| late_clash(late, setup)).collect();
        clashes.extend(
            commitments.iter().flat_map(|event| Leg::BOTH.map(|leg| driver_clash(event, leg, setup))).flatten(),
        );
        clashes.extend(car_clashes(&journeys, setup));
        clashes.extend(super::minding::clashes(&journeys, with_margin(window), setup));
        clashes.retain(|clash| (window.start..window.end).contains(&clash.at));
        // One lift that fails for two reasons is one clash.
        clashes.sort_by(|one, other| (&one.key, other.minutes).cmp(&(&other.key, one.minutes)));
        clashes.dedup_by(|one, other| one.key == other.key);
        clashes.sort_by_key(|clash| clash.at);
        clashes
    }

    /// When each person is out or taken up by a commitment.
    pub(crate) fn taken_up(&self, window: Span) -> Vec<(PersonId, Span)> {
        let commitments = self.commitments(with_margin(window));
        let journeys = Journeys::new(&self.setup, &commitments);
        let spans =
            self.setup.people.keys().flat_map(|person| journeys.taken_up(person).map(move |span| (person, span)));
        spans.map(|(person, (from, to))| (person.clone(), Span { start: instant(from), end: instant(to) })).collect()
    }
}

pub(super) fn instant(minute: Minute) -> Timestamp {
    plus_minutes(Timestamp::UNIX_EPOCH, minute)
}

pub(super) fn with_margin(window: Span) -> Span {
    Span { start: plus_minutes(window.start, -MARGIN_MINUTES), end: plus_minutes(window.end, MARGIN_MINUTES) }
}

impl Stop<'_> {
    fn clash(self, kind: ClashKind, person: &PersonId, late: Minute, text: String) -> Clash {
        let event = self.event;
        Clash {
            key: format!("{}/{}", event.id, self.leg.map_or(&**person, |leg| leg.name())),
            kind,
            at: if self.leg == Some(Leg::PickUp) { event.span.end } else { event.span.start },
            events: vec![event.id.clone()],
            people: vec![person.clone()],
            minutes: u32::try_from(late).unwrap_or(u32::MAX),
            text,
        }
    }

    /// Who would be how late, up to the reason.
    fn lateness(self, person: &PersonId, late: Minute, setup: &Setup) -> String {
        let (title, late, name) = (&self.event.title, minutes(late), setup.name_of(person));
        match self.leg {
            None => format!("{name} would be {late} late for \"{title}\""),
            Some(Leg::DropOff) => format!(
                "{} would be {late} late for \"{title}\" with {name} driving",
                setup.names_of(&self.event.people)
            ),
            Some(Leg::PickUp) => format!(
                "{name} would be {late} late to collect {} from \"{title}\"",
                setup.names_of(&self.event.people)
            ),
        }
    }
}

fn late_clash(&Late { person, stop, minutes: late, after }: &Late<'_>, setup: &Setup) -> Clash {
    let overlap = after
        .filter(|(_, first)| stop.leg.is_none() && first.leg.is_none() && first.event.span.end > stop.event.span.start);
    let mut clash = if let Some((_, first)) = overlap {
        let shared = minute(first.event.span.end.min(stop.event.span.end)) - minute(stop.event.span.start);
        let (name, one, other) = (setup.name_of(person), &first.event.title, &stop.event.title);
        stop.clash(
            ClashKind::Overlap,
            person,
            shared,
            format!("\"{one}\" and \"{other}\" overlap by {} for {name}.", minutes(shared)),
        )
    } else {
        let reason = after.map(|(who, first)| {
            let (who, title) = (setup.name_of(who), &first.event.title);
            match first.leg {
                None => format!(": {who} is at \"{title}\" until {}", setup.time(first.event.span.end)),
                Some(leg) => format!(": {who} has the {} for \"{title}\" first", leg.name()),
            }
        });
        let kind = if stop.leg.is_some() { ClashKind::Driver } else { ClashKind::Travel };
        stop.clash(kind, person, late, format!("{}{}.", stop.lateness(person, late, setup), reason.unwrap_or_default()))
    };
    clash.events.extend(after.map(|(_, first)| first.event.id.clone()));
    clash
}

/// A lift that nobody has, or that its driver cannot do at all. It costs the whole event.
fn driver_clash(event: &Commitment, leg: Leg, setup: &Setup) -> Option<Clash> {
    let (stop, what) = (Stop { event, leg: Some(leg) }, format!("the {} for \"{}\"", leg.name(), event.title));
    let (person, text) = match event.lift(leg) {
        Lift::NotNeeded => return None,
        Lift::Open => (event.people.first()?, format!("Nobody is down for {what}.")),
        Lift::By(driver) => {
            let (name, way) = (setup.name_of(driver), i64::from(setup.travel(None, event.place.as_ref())));
            let at = if leg == Leg::DropOff { event.span.start } else { event.span.end };
            let trip = Span { start: plus_minutes(at, -way), end: plus_minutes(at, way) };
            if !setup.can_take(driver, event.place.as_ref()) {
                (driver, format!("{name} is down for {what}, but does not drive."))
            } else if setup.times_away(&setup.people[driver], trip).next().is_some() {
                (driver, format!("{name} is down for {what}, but is away then."))
            } else {
                return None;
            }
        }
    };
    Some(stop.clash(ClashKind::Driver, person, minute(event.span.end) - minute(event.span.start), text))
}

/// Whoever leaves first has the car, so the wait falls on whoever finds none.
fn car_clashes(journeys: &Journeys<'_>, setup: &Setup) -> Vec<Clash> {
    let mut outings: Vec<_> = journeys.outings.iter().filter(|outing| outing.needs_car).collect();
    outings.sort_by_key(|outing| outing.leaves);
    // When each car is back, and who has it until then.
    let mut cars = vec![(Minute::MIN, None); setup.cars.len()];
    let mut clashes = Vec::new();
    for outing in outings {
        // Someone's own double booking is reported as that, and they have one car for both.
        let is_theirs = |back: Minute, driver| driver == Some(outing.person) && back > outing.leaves;
        let car = cars.iter_mut().min_by_key(|(back, driver)| (!is_theirs(*back, *driver), *back));
        let Some(((back, driver), stop)) = car.zip(outing.stops.first()) else { continue };
        if *back > outing.leaves && !is_theirs(*back, *driver) {
            let (wait, free_at) = (*back - outing.leaves, setup.time(instant(*back)));
            let text = format!("{}: no car is free until {free_at}.", stop.lateness(outing.person, wait, setup));
            clashes.push(stop.clash(ClashKind::Car, outing.person, wait, text));
        }
        if outing.back > *back {
            (*back, *driver) = (outing.back, Some(outing.person));
        }
    }
    clashes
}
