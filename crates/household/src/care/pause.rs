//! Pausing check-ins. A pause always ends, the contacts always hear of it, and a call for help goes through it.

use jiff::Timestamp;

use super::{LetterKind, Watch};
use crate::{Refusal, Right, agenda::Action, clock::plus_minutes, draft::Draft, names::PersonId};

pub(super) const LONGEST_DAYS: i64 = 30;

impl Draft<'_> {
    pub(super) fn pause(&mut self, person: Option<&str>, until: Timestamp, confirm: bool) -> Result<String, Refusal> {
        self.require(Right::Edit)?;
        let (person, _) = self.checked_person(person)?;
        if self.require(Right::Manage).is_err() {
            return self.propose(None, &[Action::Pause { person: person.to_string(), until }]);
        } else if !confirm {
            return Err(Refusal::Invalid(
                "confirm: nobody is asked or alerted during a pause; confirm that you mean it".to_owned(),
            ));
        }
        self.begin_pause(person, until)
    }

    /// Checks no rights: the caller has.
    pub fn begin_pause(&mut self, person: &PersonId, until: Timestamp) -> Result<String, Refusal> {
        if until <= self.now || until > plus_minutes(self.now, LONGEST_DAYS * 24 * 60) {
            return Err(Refusal::Invalid(format!("until: a pause ends within the next {LONGEST_DAYS} days")));
        }
        let (setup, now, by) = (&self.before.setup, self.now, self.actor_name());
        let (person, check_in) = self.checked_person(Some(person))?;
        let told = |reader| {
            format!(
                "{by} paused {}'s check-ins until {}.",
                setup.name_of(person),
                setup.both_times(person, reader, until, now)
            )
        };
        for to in &check_in.contacts {
            self.tell(
                to,
                LetterKind::Paused,
                "Check-ins are paused",
                &format!("{} A call for help still reaches you.", told(to)),
                None,
            );
        }
        let (date, time) = (setup.zone_of(person).date(until), setup.zone_of(person).time(until));
        self.log(
            person,
            "paused",
            now,
            &format!("{by} paused check-ins until {}, {} local time.", date.strftime("%-d %B"), time.on(setup.clock)),
        );
        let watch = Watch { paused_until: Some(until), ..self.watch(person) };
        if watch.round.as_ref().is_some_and(|round| !round.alerted.is_empty()) {
            self.set_watch(person, watch);
            return Ok(format!("{} The open alert goes on until someone closes it.", told(person)));
        }
        self.end_round(person, watch);
        Ok(told(person))
    }

    pub(super) fn resume(&mut self, person: Option<&str>) -> Result<String, Refusal> {
        self.require(Right::Edit)?;
        let (person, _) = self.checked_person(person)?;
        let mut watch = self.watch(person);
        watch.paused_until.take().ok_or_else(|| Refusal::NothingToChange("check-ins are not paused".to_owned()))?;
        let text = self.tell_resumed(person, &format!("{} ended the pause", self.actor_name()));
        self.log(person, "resumed", self.now, &text);
        self.set_watch(person, watch);
        Ok(text)
    }

    pub(super) fn tell_resumed(&mut self, person: &PersonId, cause: &str) -> String {
        let setup = &self.before.setup;
        let text = format!("{cause}, and {}'s check-ins are on again.", setup.name_of(person));
        setup.checkins[person]
            .contacts
            .iter()
            .for_each(|to| self.tell(to, LetterKind::Resumed, "Check-ins are on again", &text, None));
        text
    }
}
