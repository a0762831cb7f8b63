//! Clauses over bounds, with two watched literals each.

use super::store::{Conflict, Event, Lit, NONE, Reason, Store};

#[derive(Default)]
pub(super) struct Clauses {
    headers: Vec<Header>,
    lits: Vec<Lit>,
    /// Two for each clause, on its first two literals. They are linked in place, so watching allocates nothing.
    watches: Vec<Watch>,
    /// For each side of each atom, the first watch to wake when that side becomes true.
    heads: Vec<u32>,
    pub learnt: usize,
}

#[derive(Clone, Copy)]
struct Header {
    start: u32,
    len: u32,
    /// How many decision levels a learnt clause spanned, or 0 for a clause of the problem.
    levels: u32,
    /// When it last took part in a conflict.
    used: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    next: u32,
    /// Another literal of the clause. While it holds, the clause need not be read.
    blocker: Lit,
}

impl Clauses {
    pub fn with_capacity(clauses: usize) -> Self {
        let (headers, lits) = (Vec::with_capacity(clauses), Vec::with_capacity(3 * clauses));
        Self { headers, lits, ..Self::default() }
    }

    /// Adds a clause of the problem, at the root. It is not watched until [`Self::watch_all`].
    pub fn require(&mut self, store: &mut Store, lits: &[Lit]) -> Result<(), Conflict> {
        if lits.iter().any(|&lit| store.holds(lit)) {
            return Ok(());
        }
        let start = self.lits.len();
        self.lits.extend(lits.iter().filter(|&&lit| !store.fails(lit)));
        let len = self.lits.len() - start;
        if len < 2 {
            return store.set(self.lits.drain(start..).next().unwrap_or(Lit::FALSE), Reason::Given);
        }
        self.headers.push(Header { start: start as u32, len: len as u32, levels: 0, used: 0 });
        Ok(())
    }

    pub fn watch_all(&mut self, store: &mut Store) {
        self.heads.clear();
        self.heads.resize(2 * store.atom_count, NONE);
        self.watches.clear();
        self.watches.reserve(2 * self.headers.len());
        for clause in 0..self.headers.len() {
            self.watch(store, clause);
        }
        store.steps += (8 * self.headers.len() + self.heads.len() / 8) as u64;
    }

    /// Adds a clause whose first literal is about to be set, and whose second was the last to fail.
    pub fn learn(&mut self, store: &Store, lits: &[Lit], levels: u32, now: u32) -> Reason {
        let clause = self.headers.len();
        self.headers.push(Header { start: self.lits.len() as u32, len: lits.len() as u32, levels, used: now });
        self.lits.extend_from_slice(lits);
        self.learnt += 1;
        self.watch(store, clause);
        Reason::Clause(clause as u32)
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        let header = self.headers[clause as usize];
        &self.lits[header.start as usize..][..header.len as usize]
    }

    pub fn total_length(&self) -> usize {
        self.lits.len()
    }

    pub fn mark_used(&mut self, clause: u32, now: u32) {
        self.headers[clause as usize].used = now;
    }

    /// Forgets the less useful half of the learnt clauses, and whatever the root has settled. The root must be fully
    /// propagated.
    pub fn reduce(&mut self, store: &mut Store, now: u32) {
        let age = |header: &Header| u64::from(now.saturating_sub(header.used)) + 100;
        let cost = |header: &Header| age(header) * u64::from(header.levels.min(1_000)).pow(2);
        let mut costs: Vec<u64> = self.headers.iter().filter(|header| header.levels > 0).map(cost).collect();
        let middle = costs.len() / 2;
        let cutoff = if costs.is_empty() { 1 } else { *costs.select_nth_unstable(middle).1 };
        store.steps += (2 * self.lits.len() + 4 * self.headers.len()) as u64;

        let (lits, mut end) = (&mut self.lits, 0);
        self.headers.retain_mut(|header| {
            let range = header.start as usize..(header.start + header.len) as usize;
            if cost(header) >= cutoff || lits[range.clone()].iter().any(|&lit| store.holds(lit)) {
                return false;
            }
            header.start = end as u32;
            for index in range {
                lits[end] = lits[index];
                end += usize::from(!store.fails(lits[index]));
            }
            header.len = end as u32 - header.start;
            true
        });
        self.lits.truncate(end);
        self.learnt = self.headers.iter().filter(|header| header.levels > 0).count();
        self.watch_all(store);
    }

    /// Visits the clauses that watch a literal which `event` made fail.
    #[inline]
    pub fn propagate(&mut self, store: &mut Store, event: &Event) -> Result<(), Conflict> {
        let first = store.atom(Lit { view: event.view, bound: event.old + 1 });
        let last = store.atom(Lit { view: event.view, bound: event.new });
        store.steps += first.abs_diff(last) as u64 / 2;
        for atom in first.min(last)..first.max(last) + 1 {
            let list = 2 * atom + (event.view & 1) as usize;
            if self.heads[list] != NONE {
                self.visit(store, list)?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, store: &mut Store, list: usize) -> Result<(), Conflict> {
        let (mut previous, mut next) = (NONE, self.heads[list]);
        while next != NONE {
            let id = next;
            let watch = self.watches[id as usize];
            next = watch.next;
            store.steps += 1;
            if store.holds(watch.blocker) {
                previous = id;
                continue;
            }
            let header = self.headers[id as usize / 2];
            let lits = &mut self.lits[header.start as usize..][..header.len as usize];
            let side = id as usize & 1;
            let other = lits[side ^ 1];
            self.watches[id as usize].blocker = other;
            store.steps += 3;
            // A shared atom also wakes literals that have not failed yet.
            if store.holds(other) || !store.fails(lits[side]) {
                previous = id;
                continue;
            }
            let Some(skipped) = lits[2..].iter().position(|&lit| !store.fails(lit)) else {
                store.steps += lits.len() as u64 / 2;
                store.set(other, Reason::Clause(id / 2))?;
                previous = id;
                continue;
            };
            store.steps += 3 + skipped as u64 / 2;
            lits.swap(side, 2 + skipped);
            match previous {
                NONE => self.heads[list] = next,
                _ => self.watches[previous as usize].next = next,
            }
            // A clause has one literal for each view, so this is never the list being walked.
            let head = &mut self.heads[list_of(store, lits[side])];
            self.watches[id as usize].next = std::mem::replace(head, id);
        }
        Ok(())
    }

    fn watch(&mut self, store: &Store, clause: usize) {
        let start = self.headers[clause].start as usize;
        for side in 0..2 {
            let head = &mut self.heads[list_of(store, self.lits[start + side])];
            let next = std::mem::replace(head, self.watches.len() as u32);
            self.watches.push(Watch { next, blocker: self.lits[start + (side ^ 1)] });
        }
    }
}

/// The list that is woken when `lit` fails.
#[inline]
fn list_of(store: &Store, lit: Lit) -> usize {
    2 * store.atom(lit) + (!lit.view & 1) as usize
}
