//! A zone that a file defines with VTIMEZONE, worked out a year at a time as it is needed.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::clock::{DAY, Form, Instant, Wall, read_offset};
use crate::components::Component;
use crate::fault::Fault;
use crate::limits::{MAX_RULES, Work};
use crate::lines::lines;
use crate::rule::{Frequency, Rule};

const YEAR: i64 = 366 * DAY;

/// When the clocks change, and to what offset.
type Change = (Instant, i64);

pub(crate) struct Defined<'a> {
    observances: Vec<Observance>,
    /// The offset before the first change.
    initial: i64,
    /// The changes in each year, after the last one before it.
    years: RefCell<BTreeMap<i64, Vec<Change>>>,
    work: &'a Work,
}

/// A STANDARD or DAYLIGHT part.
#[derive(Default)]
struct Observance {
    start: Wall,
    from: i64,
    to: i64,
    rules: Vec<Rule>,
    dates: Vec<(Form, Wall)>,
}

impl<'a> Defined<'a> {
    /// `None` if any part is unreadable, since half a zone would give wrong times.
    pub fn read(zone: &Component, work: &'a Work) -> Option<Self> {
        work.spend(zone.raw.len()).ok().filter(|()| zone.closed)?;
        let mut observances = Vec::new();
        let mut begun = None;
        for line in lines(zone.raw) {
            let is_observance = || line.property().is("STANDARD") || line.property().is("DAYLIGHT");
            match &*line.name() {
                b"BEGIN" if is_observance() => begun = Some(line.at),
                b"END" if is_observance() => observances.push(Observance::read(&zone.raw[begun.take()?..line.at])?),
                _ => {}
            }
        }
        let initial = observances.iter().min_by_key(|observance| observance.start)?.from;
        Some(Self { observances, initial, years: RefCell::default(), work })
    }

    pub fn offset(&self, instant: Instant) -> i64 {
        let mut years = self.years.borrow_mut();
        let changes = years.entry(instant.div_euclid(YEAR)).or_insert_with_key(|year| {
            // Only a lack of steps can stop this. Using up the rest fails the file, so no wrong time gets out.
            self.changes(year * YEAR).or_else(|_| self.work.spend(usize::MAX).map(|()| Vec::new())).unwrap_or_default()
        });
        let passed = changes.partition_point(|&(at, _)| at <= instant);
        changes[..passed].last().map_or(self.initial, |&(_, offset)| offset)
    }

    fn changes(&self, from: Instant) -> Result<Vec<Change>, Fault> {
        let mut changes = Vec::new();
        for observance in &self.observances {
            observance.changes(from, from + YEAR, self.work, &mut changes)?;
        }
        changes.sort_unstable();
        let earlier = changes.partition_point(|&(at, _)| at < from);
        Ok(changes.split_off(earlier.saturating_sub(1)))
    }
}

impl Observance {
    fn read(bytes: &[u8]) -> Option<Self> {
        let (mut start, mut from, mut to) = (None, None, None);
        let mut observance = Self::default();
        for line in lines(bytes) {
            let property = line.property();
            match &*line.name() {
                b"DTSTART" => start = Form::read(property.value()),
                b"TZOFFSETFROM" => from = read_offset(property.value()),
                b"TZOFFSETTO" => to = read_offset(property.value()),
                b"RRULE" if observance.rules.len() == MAX_RULES => return None,
                b"RRULE" => {
                    let rule = Rule::read(property.value()).ok();
                    observance.rules.push(rule.filter(|rule| rule.frequency == Frequency::Yearly)?);
                }
                b"RDATE" => observance.dates.extend(property.values().map(Form::read).collect::<Option<Vec<_>>>()?),
                _ => {}
            }
        }
        observance.dates.push(start?);
        Some(Self { start: start?.1, from: from?, to: to?, ..observance })
    }

    /// Adds its changes from `from` to `to`, and at least the last one before.
    fn changes(&self, from: Instant, to: Instant, work: &Work, changes: &mut Vec<Change>) -> Result<(), Fault> {
        let instant = |(form, wall): (Form, Wall)| if form == Form::Utc { wall } else { wall - self.from };
        work.spend(self.dates.len())?;
        changes.extend(self.dates.iter().map(|&date| (instant(date), self.to)).filter(|&(at, _)| at <= to));
        for rule in &self.rules {
            let last = rule.until.map_or(to, |until| instant(until).min(to));
            let known = changes.len();
            // A rule with a COUNT or an INTERVAL may last have changed the clocks long ago.
            for first in [from.min(last) - YEAR - 7 * DAY, self.start - DAY] {
                rule.walk(self.start, first + self.from..=last + self.from, work, |wall| {
                    changes.push((wall - self.from, self.to));
                    work.spend(8)
                })?;
                if changes.get(known).is_some_and(|&(at, _)| at < from) {
                    break;
                }
            }
        }
        Ok(())
    }
}
