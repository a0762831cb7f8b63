//! Puts calendars, own events and what the family said of them together into commitments.

use jiff::{Timestamp, civil::Date};

use super::{Commitment, Details, Lift, OwnEvent, Span, series_of};
use crate::{
    Household, Refusal, Setup,
    clock::{TimeOfDay, plus_days, plus_minutes},
    names::{PersonId, PlaceId, RoutineId, listed, shorten},
    setup::{Role, Task},
};

/// An event that is named by its title alone is looked for this far ahead.
const SEARCH_DAYS: i64 = 60;

impl Setup {
    /// From the start of `first`, for so many days.
    pub fn days(&self, first: Date, count: i64) -> Span {
        let midnight = |date| self.zone.instant(date, TimeOfDay::MIDNIGHT);
        Span { start: midnight(first), end: midnight(plus_days(first, count)) }
    }

    /// "Saturday 16 January, 16:30 to 17:30".
    pub fn when(&self, span: Span) -> String {
        format!("{}, {} to {}", self.day(span.start), self.time(span.start), self.moment(span.end, span.start))
    }

    pub fn day(&self, instant: Timestamp) -> String {
        self.zone.date(instant).strftime("%A %-d %B").to_string()
    }

    /// Between two places, or home for `None`. By way of home, unless the household knows a quicker way.
    pub fn travel(&self, from: Option<&PlaceId>, to: Option<&PlaceId>) -> u32 {
        let place = |id: Option<&PlaceId>| self.places.get(id?);
        let direct = |from, to: Option<&PlaceId>| place(from)?.minutes_to.get(to?).copied();
        let by_home: u32 = [from, to].into_iter().filter_map(place).map(|place| place.minutes).sum();
        if from == to {
            0
        } else {
            direct(from, to).or(direct(to, from)).map_or(by_home, |minutes| minutes.min(by_home))
        }
    }

    /// The place whose name is the longest run of whole words in `location`.
    fn place_at(&self, location: &str) -> Option<PlaceId> {
        let spaced = |text: &str| {
            let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            format!(" {} ", words.join(" ").to_lowercase())
        };
        let location = spaced(location);
        let names = self.places.iter().flat_map(|(id, place)| {
            [&**id, &place.label]
                .into_iter()
                .chain(place.words.iter().map(String::as_str))
                .map(move |name| (spaced(name), id))
        });
        names
            .filter(|(name, _)| name.len() > 2 && location.contains(name))
            .max_by_key(|(name, _)| name.len())
            .map(|(_, id)| id.clone())
    }
}

impl OwnEvent {
    /// It runs past midnight when it ends before it starts.
    pub(super) fn on(&self, date: Date, setup: &Setup) -> Span {
        Span {
            start: setup.zone.instant(date, self.start),
            end: setup.zone.instant(plus_days(date, self.end < self.start), self.end),
        }
    }

    pub(super) fn dates(&self) -> impl Iterator<Item = Date> {
        let weeks = std::iter::successors(Some(self.date), |date| Some(plus_days(*date, 7)));
        weeks.take_while(|date| *date <= self.weekly_until.unwrap_or(self.date))
    }

    pub(super) fn id_on(&self, series: &str, date: Date) -> String {
        if self.weekly_until.is_some() { format!("{series}.{}", date.strftime("%Y%m%d")) } else { series.to_owned() }
    }
}

impl Household {
    /// Those that touch a span of time, by start.
    pub fn commitments(&self, window: Span) -> Vec<Commitment> {
        let moved_in =
            self.agenda.tweaks.iter().filter(|(_, tweak)| tweak.moved.is_some_and(|(_, to)| to.overlaps(window)));
        let moved_in: Vec<_> = moved_in.map(|(id, _)| id.as_str()).collect();
        let mut found = self.gather(|id, span| span.overlaps(window) || moved_in.contains(&id));
        found.retain(|commitment| commitment.span.overlaps(window));
        found
    }

    pub fn commitment(&self, id: &str) -> Option<Commitment> {
        self.gather(|known, _| known == id).pop()
    }

    /// What the household itself has said of a series.
    pub fn details(&self, series: &str) -> Details {
        self.agenda.details.get(series).cloned().unwrap_or_default()
    }

    /// By id, or by words of its title: on the day `on` if there is one then, or else in the weeks to come.
    pub(super) fn find_event(&self, name: &str, on: Option<Date>, now: Timestamp) -> Result<Commitment, Refusal> {
        if let Some(commitment) = self.commitment(name) {
            return Ok(commitment);
        }
        let (setup, lower) = (&self.setup, name.trim().to_lowercase());
        let named = |window| {
            let mut found = self.commitments(window);
            found.retain(|it| it.series() == name || it.title.to_lowercase().contains(&lower));
            found
        };
        let mut found = on.map(|date| named(setup.days(date, 1))).unwrap_or_default();
        if found.is_empty() {
            found = named(setup.days(setup.zone.date(now), SEARCH_DAYS));
        }
        let name = shorten(name);
        match found.len() {
            1 => Ok(found.remove(0)),
            0 => Err(Refusal::Invalid(format!("there is no event called \"{name}\"; take its id from the agenda"))),
            _ => {
                let choices =
                    listed(found.iter().take(4).map(|it| format!("{} ({})", it.id, setup.when(it.span))), "or");
                Err(Refusal::Invalid(format!(
                    "\"{name}\" could be more than one event; give its id, such as {choices}"
                )))
            }
        }
    }

    /// When a departure must be outside for the event that its routine leads to that day.
    pub(crate) fn leaving_for(&self, routine: &RoutineId, date: Date, departure: &Task) -> Option<Timestamp> {
        let by_place = self.setup.places.values().map(|place| &place.routine);
        by_place
            .chain(self.agenda.details.values().map(|details| &details.routine))
            .flatten()
            .find(|id| *id == routine)?;
        let day = self.setup.days(date, 1);
        let events = self.commitments(day).into_iter().filter(|event| {
            let theirs = departure.leaves.iter().any(|person| event.people.contains(person));
            event.routine.as_ref() == Some(routine) && theirs && !event.all_day && event.span.start >= day.start
        });
        events
            .map(|event| plus_minutes(event.span.start, -i64::from(self.setup.travel(None, event.place.as_ref()))))
            .min()
    }

    fn gather(&self, wanted: impl Fn(&str, Span) -> bool) -> Vec<Commitment> {
        let plain = |id: &str, title: &str, span| Commitment {
            id: id.to_owned(),
            title: title.to_owned(),
            span,
            all_day: false,
            busy: true,
            people: Vec::new(),
            place: None,
            location: None,
            drop_off: Lift::NotNeeded,
            pick_up: Lift::NotNeeded,
            minder: None,
            routine: None,
            calendar: None,
            source_span: span,
        };
        let mut found = Vec::new();
        for (id, calendar) in &self.agenda.calendars {
            found.extend(calendar.events.iter().filter(|event| wanted(&event.id, event.span)).map(|event| {
                Commitment {
                    all_day: event.all_day,
                    busy: !event.free && !event.all_day,
                    people: calendar.people.clone(),
                    location: event.location.clone(),
                    calendar: Some(id.clone()),
                    ..plain(&event.id, &event.title, event.span)
                }
            }));
        }
        for (series, event) in &self.agenda.events {
            let occurrences = event.dates().map(|date| (event.id_on(series, date), event.on(date, &self.setup)));
            found.extend(
                occurrences.filter(|(id, span)| wanted(id, *span)).map(|(id, span)| plain(&id, &event.title, span)),
            );
        }
        // An invitation is in several people's calendars, and is one event.
        found.sort_by(|one, other| one.id.cmp(&other.id));
        found.dedup_by(|copy, kept| {
            let same = (&copy.id, copy.span) == (&kept.id, kept.span);
            if same {
                kept.people.append(&mut copy.people);
            }
            same
        });
        let mut found: Vec<_> = found.into_iter().filter_map(|commitment| self.completed(commitment)).collect();
        found.sort_by_key(|commitment| commitment.span);
        found
    }

    /// Adds what the household knows, and drops what names someone or something that has since been removed.
    fn completed(&self, mut event: Commitment) -> Option<Commitment> {
        let (setup, details) = (&self.setup, self.details(series_of(&event.id)));
        let tweak = self.agenda.tweaks.get(&event.id);
        if tweak.is_some_and(|tweak| tweak.cancelled) {
            return None;
        }
        event.span =
            tweak.and_then(|tweak| tweak.moved).filter(|(was, _)| *was == event.span).map_or(event.span, |(_, to)| to);
        let people = details.people.unwrap_or(event.people);
        event.people = setup.residents().map(|(id, _)| id).filter(|id| people.contains(id)).cloned().collect();
        event.place = details
            .place
            .filter(|id| setup.places.contains_key(id))
            .or_else(|| setup.place_at(event.location.as_deref()?));
        let place = event.place.as_ref().map(|id| &setup.places[id]);
        event.routine = details
            .routine
            .or(place.and_then(|place| place.routine.clone()))
            .filter(|id| setup.routines.contains_key(id));
        let alone = |person: &PersonId| setup.people[person].role == Role::Child;
        let usual = place
            .and_then(|place| place.driver.clone())
            .filter(|_| !event.people.is_empty() && event.people.iter().all(alone));
        let lift = |own: Option<Lift>, series: Option<Lift>| match own.or(series).or(usual.clone().map(Lift::By)) {
            _ if !event.busy || place.is_none() => Lift::NotNeeded,
            Some(Lift::By(driver)) if !setup.people.contains_key(&driver) => Lift::Open,
            lift => lift.unwrap_or_default(),
        };
        event.drop_off = lift(tweak.and_then(|tweak| tweak.drop_off.clone()), details.drop_off);
        event.pick_up = lift(tweak.and_then(|tweak| tweak.pick_up.clone()), details.pick_up);
        event.minder = tweak.and_then(|tweak| tweak.minder.clone()).filter(|minder| setup.people.contains_key(minder));
        Some(event)
    }
}
