//! Walks a rule through a range of time, without visiting what comes before it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;

use super::{Frequency, Rule};
use crate::clock::{DAY, Wall};
use crate::fault::Fault;
use crate::limits::{RuleWork, Work};

/// 30 December 9999, where jiff's instants end.
const LAST_DAY: i64 = 2_932_895;

impl Rule {
    /// Visits, in order, the times after `start` that are in `range`. `start` itself counts as the first of a COUNT.
    pub fn walk(
        &self,
        start: Wall,
        range: RangeInclusive<Wall>,
        work: &Work,
        mut visit: impl FnMut(Wall) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (from, to) = ((start + 1).max(*range.start()), (LAST_DAY * DAY).min(*range.end()));
        let mut work = work.for_rule();
        work.spend(1)?;
        if from > to {
            return Ok(());
        }
        let mut rule = self.clone();
        rule.anchor_to(start.div_euclid(DAY));
        let mut times = Times::new(&rule, start, &mut work)?;

        // A rule that repeats within a day is walked day by day, and `Times` applies its interval.
        let by_day = rule.frequency < Frequency::Daily;
        let stride = if by_day { 1 } else { rule.interval };
        let mut period = rule.period_of(start.div_euclid(DAY));
        if rule.count.is_none() {
            period += (rule.period_of(from.div_euclid(DAY)) - period) / stride * stride;
        }
        let last_period = rule.period_of(to.div_euclid(DAY));
        let mut left = rule.count.map_or(usize::MAX, |count| count as usize - 1);
        let mut days = Vec::new();
        while period <= last_period && left > 0 {
            days.clear();
            work.spend(rule.pick_days(period, &mut days))?;
            period += stride;
            let Some(&first_day) = days.first() else { continue };
            let times = times.on(first_day, &mut work)?;
            let all = days.len() * times.len();
            let positions = if by_day { &[] } else { &rule.positions[..] };
            work.spend(positions.len())?;
            let chosen = choose(positions, all);
            let size = chosen.as_ref().map_or(all, Vec::len);
            let nth = |index: usize| {
                let index = chosen.as_ref().map_or(index, |chosen| chosen[index]);
                days[index / times.len()] * DAY + times[index % times.len()]
            };

            // Times before the range are counted, not visited.
            let first = count_while(size, |index| nth(index) <= start);
            let end = size.min(first.saturating_add(left));
            left -= end - first;
            for wall in (count_while(end, |index| nth(index) < from)..end).map(nth).take_while(|&wall| wall <= to) {
                work.spend(1)?;
                visit(wall)?;
            }
        }
        Ok(())
    }
}

/// A binary search over `0..size`.
fn count_while(size: usize, holds: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, size);
    if size == 0 || holds(size - 1) {
        return size;
    }
    while low < high && holds(low) {
        let middle = low.midpoint(high);
        (low, high) = if holds(middle) { (middle + 1, high) } else { (low + 1, middle) };
    }
    low
}

/// The indices that BYSETPOS keeps of a set, in order; `None` keeps all.
fn choose(positions: &[i64], size: usize) -> Option<Vec<usize>> {
    if positions.is_empty() {
        return None;
    }
    let indices = positions.iter().map(|&place| if place > 0 { place - 1 } else { size as i64 + place });
    let mut indices: Vec<_> = indices.filter_map(|index| usize::try_from(index).ok()).filter(|&i| i < size).collect();
    indices.sort_unstable();
    indices.dedup();
    Some(indices)
}

/// The times of day that a rule picks, as seconds after midnight.
struct Times<'a> {
    rule: &'a Rule,
    /// The length of the rule's hour, minute or second, or a day for any longer period.
    unit: i64,
    /// Where the first unit begins.
    origin: Wall,
    within_unit: Vec<i64>,
    /// Days whose first unit begins at the same time of day are alike.
    by_phase: HashMap<i64, Vec<i64>>,
}

impl<'a> Times<'a> {
    fn new(rule: &'a Rule, start: Wall, work: &mut RuleWork) -> Result<Self, Fault> {
        let unit = match rule.frequency {
            Frequency::Secondly => 1,
            Frequency::Minutely => 60,
            Frequency::Hourly => 3600,
            _ => DAY,
        };
        let mut within_unit = vec![0];
        for (list, size, whole) in rule.clock_fields().into_iter().filter(|&(_, size, _)| size < unit) {
            let own = [start.rem_euclid(whole) / size];
            let values = if list.is_empty() { &own } else { list };
            within_unit = within_unit.iter().flat_map(|base| values.iter().map(move |n| base + n * size)).collect();
        }
        work.spend(within_unit.len() + rule.positions.len() + rule.year_days.len() + rule.weekdays.len())?;
        if unit < DAY
            && let Some(chosen) = choose(&rule.positions, within_unit.len())
        {
            within_unit = chosen.into_iter().map(|index| within_unit[index]).collect();
        }
        Ok(Self { rule, unit, origin: start - start.rem_euclid(unit), within_unit, by_phase: HashMap::new() })
    }

    fn on(&mut self, day: i64, work: &mut RuleWork) -> Result<&[i64], Fault> {
        if self.unit == DAY {
            return Ok(&self.within_unit);
        }
        let step = self.unit * self.rule.interval;
        let phase = (self.origin - day * DAY).rem_euclid(step).min(DAY);
        let vacant = match self.by_phase.entry(phase) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        let fields = self.rule.clock_fields();
        let allowed = |time: &i64| {
            let mut limits = fields.iter().filter(|(list, size, _)| *size >= self.unit && !list.is_empty());
            limits.all(|(list, size, whole)| list.binary_search(&(time % whole / size)).is_ok())
        };
        let units = (phase..DAY).step_by(step.min(DAY) as usize).filter(allowed);
        let times: Vec<_> = units.flat_map(|base| self.within_unit.iter().map(move |time| base + time)).collect();
        work.spend((DAY / step) as usize + times.len())?;
        Ok(vacant.insert(times))
    }
}

impl Rule {
    /// Each field's list, its size in seconds, and the size of what it is a part of.
    fn clock_fields(&self) -> [(&[i64], i64, i64); 3] {
        [(&self.hours, 3600, DAY), (&self.minutes, 60, 3600), (&self.seconds, 1, 60)]
    }
}
