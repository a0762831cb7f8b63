//! Finds the times when a child would be at home with nobody who can mind them.

use super::{
    Clash, ClashKind, Commitment, Span,
    clashes::instant,
    journeys::{Journeys, Minute, minute},
};
use crate::{
    Setup,
    names::{PersonId, minutes},
};

/// A time when someone cannot mind a child, and the commitments behind it.
type Absence<'a> = (Minute, Minute, Vec<&'a Commitment>);

/// A child needs minding when someone in the household `minds` them.
pub fn clashes(journeys: &Journeys<'_>, window: Span, setup: &Setup) -> Vec<Clash> {
    let away = |person: &PersonId| {
        setup.times_away(&setup.people[person], window).map(|span| (minute(span.start), minute(span.end)))
    };
    let mut clashes = Vec::new();
    for child in setup.people.keys() {
        let minders = setup.residents().filter(|(_, person)| person.minds.contains(child));
        let theirs: Vec<Vec<Absence<'_>>> = minders
            .map(|(id, _)| absences(journeys, id).chain(away(id).map(|(from, to)| (from, to, Vec::new()))).collect())
            .collect();
        // At an event of their own, a child is in someone's care, unless it is at home.
        let elsewhere: Vec<_> = absences(journeys, child).map(|(from, to, _)| (from, to)).chain(away(child)).collect();
        let mut marks: Vec<_> = theirs
            .iter()
            .flatten()
            .map(|(from, to, _)| (*from, *to))
            .chain(elsewhere.iter().copied())
            .flat_map(<[_; 2]>::from)
            .collect();
        marks.sort_unstable();
        marks.dedup();
        let mut gaps: Vec<(Minute, Minute, &Commitment)> = Vec::new();
        for &[from, to] in marks.array_windows() {
            let covers = |start: Minute, end: Minute| start <= from && to <= end;
            let causes: Option<Vec<_>> =
                theirs.iter().map(|own| own.iter().find(|(start, end, _)| covers(*start, *end))).collect();
            let events = causes.iter().flatten().flat_map(|(_, _, events)| events);
            let looked_after = elsewhere.iter().any(|(start, end)| covers(*start, *end))
                || events.clone().any(|event| event.minder.is_some());
            // The last one out leaves the child alone.
            match (events.max_by_key(|event| event.span.start).filter(|_| !looked_after), gaps.last_mut()) {
                (Some(_), Some(gap)) if gap.1 == from => gap.1 = to,
                (Some(event), _) => gaps.push((from, to, event)),
                (None, _) => {}
            }
        }
        clashes.extend(gaps.into_iter().map(|(from, to, event)| {
            let (name, start, end) = (setup.name_of(child), setup.time(instant(from)), setup.time(instant(to)));
            Clash {
                key: format!("{}/minding/{child}", event.id),
                kind: ClashKind::Minding,
                at: instant(from),
                events: vec![event.id.clone()],
                people: vec![child.clone()],
                minutes: u32::try_from(to - from).unwrap_or(u32::MAX),
                text: format!(
                    "Nobody can mind {name} for {}, from {start} to {end}, around \"{}\".",
                    minutes(to - from),
                    event.title
                ),
            }
        }));
    }
    clashes
}

/// Someone who is only giving lifts can take the child along, and someone busy at home is still there.
fn absences<'a>(journeys: &Journeys<'a>, person: &PersonId) -> impl Iterator<Item = Absence<'a>> {
    let outings = journeys.outings.iter().filter(move |outing| outing.person == person).map(|outing| {
        let attended: Vec<_> = outing.stops.iter().filter(|stop| stop.leg.is_none()).map(|stop| stop.event).collect();
        (outing.leaves, outing.back, attended)
    });
    let stays = journeys.stays.iter().filter(move |(who, event)| *who == person && event.place.is_none());
    let stays = stays.map(|(_, event)| (minute(event.span.start), minute(event.span.end), vec![*event]));
    outings.filter(|(_, _, attended)| !attended.is_empty()).chain(stays)
}
