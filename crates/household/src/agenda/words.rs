//! Times, lifts and commitments as the family reads them.

use jiff::Timestamp;

use super::{Commitment, Leg, Lift, Span};
use crate::Setup;

impl Setup {
    /// "Saturday 16 January, 16:30 to 17:30".
    pub fn when(&self, span: Span) -> String {
        // Never "tomorrow", which would be read from today.
        let same_day = self.zone.date(span.start) == self.zone.date(span.end);
        let last_day = if same_day { String::new() } else { format!(" on {}", self.day(span.end)) };
        format!("{}, {} to {}{last_day}", self.day(span.start), self.time(span.start), self.time(span.end))
    }

    pub fn day(&self, instant: Timestamp) -> String {
        self.zone.date(instant).strftime("%A %-d %B").to_string()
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
