//! Keeps a machine within its capacity, from the parts of tasks that must run whatever their start.

use super::store::{Conflict, Lit, Store, Term};

/// A task that takes `amount` of the machine, for at least `minutes`, if `present` holds.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub task: usize,
    pub start: Term,
    pub end: Term,
    pub present: Lit,
    pub amount: i32,
    pub minutes: i32,
}

pub(super) struct Timetable {
    capacity: i32,
    claims: Vec<Claim>,
    largest: i32,
    /// The claims that have a certain part, and that part.
    parts: Vec<(usize, i32, i32)>,
    changes: Vec<i64>,
    /// Stretches of constant use that are too full for the largest claim.
    peaks: Vec<Peak>,
}

#[derive(Clone, Copy)]
struct Peak {
    from: i32,
    until: i32,
    used: i32,
}

impl Timetable {
    pub fn new(capacity: i32, mut claims: Vec<Claim>) -> Self {
        // Reasons cite the largest claims first, so that they need fewer.
        claims.sort_by_key(|claim| -claim.amount);
        let largest = claims.first().map_or(0, |claim| claim.amount);
        Self { capacity, claims, largest, parts: Vec::new(), changes: Vec::new(), peaks: Vec::new() }
    }

    /// The literals whose variables it reads.
    pub fn inputs(&self) -> impl Iterator<Item = Lit> {
        self.claims.iter().flat_map(|claim| [claim.start.at_least(0), claim.end.at_least(0), claim.present])
    }

    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let highest = self.find_peaks(store)?;
        for claim in self.claims.iter().take_while(|claim| claim.amount + highest > self.capacity) {
            store.steps += 2;
            if store.holds(claim.present) {
                if store.min(claim.start) < store.max(claim.start) || store.min(claim.end) < store.max(claim.end) {
                    self.push(store, claim)?;
                }
            } else if !store.fails(claim.present) {
                self.rule_out(store, claim)?;
            }
        }
        Ok(())
    }

    /// Returns the use at the highest peak.
    fn find_peaks(&mut self, store: &mut Store) -> Result<i32, Conflict> {
        self.parts.clear();
        self.changes.clear();
        self.peaks.clear();
        for (index, claim) in self.claims.iter().enumerate() {
            let (from, until) = (store.max(claim.start), store.min(claim.end));
            if from < until && store.holds(claim.present) {
                self.parts.push((index, from, until));
                // Time above amount, so that one integer sort orders them.
                self.changes.push(i64::from(from) << 32 | i64::from(claim.amount as u32));
                self.changes.push(i64::from(until) << 32 | i64::from(-claim.amount as u32));
            }
        }
        self.changes.sort_unstable();
        store.steps += (4 + self.claims.len() + 4 * self.changes.len()) as u64;

        let (mut used, mut highest) = (0, 0);
        for pair in self.changes.windows(2) {
            used += pair[0] as i32;
            let (from, until) = ((pair[0] >> 32) as i32, (pair[1] >> 32) as i32);
            if from < until && used + self.largest > self.capacity {
                if used > self.capacity {
                    let (begin, middle) = (store.begin_reason(), from + (until - from) / 2);
                    self.cite(store, middle, middle + 1, self.capacity);
                    return Err(Conflict(Lit::FALSE, store.listed(begin)));
                }
                highest = highest.max(used);
                self.peaks.push(Peak { from, until, used });
            }
        }
        Ok(highest)
    }

    /// Moves a claim's bounds past the peaks that have no room for it.
    fn push(&self, store: &mut Store, claim: &Claim) -> Result<(), Conflict> {
        let room = self.capacity - claim.amount;
        // A peak within the claim's own certain part already counts it.
        let (latest_start, earliest_end) = (store.max(claim.start), store.min(claim.end));
        let (mut start, mut end) = (store.min(claim.start), earliest_end);
        store.steps += 2 + self.peaks.len() as u64;
        for peak in &self.peaks {
            if peak.from >= end.min(latest_start) {
                break;
            }
            if peak.until > start && peak.used > room {
                let (begin, minute) = (store.begin_reason(), end.min(peak.until) - 1);
                let reaches = claim.start.at_least(minute + 1 - claim.minutes);
                store.cite(if store.holds(reaches) { reaches } else { claim.end.at_least(minute + 1) });
                store.cite(claim.present);
                self.cite(store, minute, peak.until, room);
                store.set(claim.start.at_least(peak.until), store.listed(begin))?;
                (start, end) = (peak.until, end.max(peak.until + claim.minutes));
            }
        }
        let (mut start, mut end) = (latest_start, store.max(claim.end));
        for peak in self.peaks.iter().rev() {
            if peak.until <= start.max(earliest_end) {
                break;
            }
            if peak.from < end && peak.used > room {
                let (begin, minute) = (store.begin_reason(), start.max(peak.from));
                let reaches = claim.end.at_most(minute + claim.minutes);
                store.cite(if store.holds(reaches) { reaches } else { claim.start.at_most(minute) });
                store.cite(claim.present);
                self.cite(store, peak.from, minute + 1, room);
                store.set(claim.end.at_most(peak.from), store.listed(begin))?;
                (start, end) = (start.min(peak.from - claim.minutes), peak.from);
            }
        }
        Ok(())
    }

    /// Drops a claim that would have to run through a peak with no room for it.
    fn rule_out(&self, store: &mut Store, claim: &Claim) -> Result<(), Conflict> {
        let room = self.capacity - claim.amount;
        let (from, until) = (store.max(claim.start), store.min(claim.end).max(store.min(claim.start) + claim.minutes));
        if from >= until {
            return Ok(());
        }
        store.steps += self.peaks.len() as u64;
        let blocks = |peak: &&Peak| peak.used > room && peak.from < until && from < peak.until;
        let Some(peak) = self.peaks.iter().find(blocks) else { return Ok(()) };
        let (begin, minute) = (store.begin_reason(), from.max(peak.from));
        let reaches = claim.start.at_least(minute + 1 - claim.minutes);
        store.cite(if store.holds(reaches) { reaches } else { claim.end.at_least(minute + 1) });
        store.cite(claim.start.at_most(minute));
        self.cite(store, minute, minute + 1, room);
        store.set(!claim.present, store.listed(begin))
    }

    /// Cites claims that take more than `room` throughout `from..until`.
    fn cite(&self, store: &mut Store, from: i32, until: i32, mut room: i32) {
        store.steps += 6 + self.parts.len() as u64;
        for &(index, ..) in self.parts.iter().filter(|part| part.1 <= from && until <= part.2) {
            let claim = &self.claims[index];
            store.cite(claim.present);
            store.cite(claim.start.at_most(from));
            store.cite(claim.end.at_least(until));
            room -= claim.amount;
            if room < 0 {
                break;
            }
        }
    }
}
