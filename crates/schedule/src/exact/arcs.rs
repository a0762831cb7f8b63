//! Difference constraints that a literal switches on: `guard` implies `to >= from + weight`.

use super::store::{Conflict, Event, Lit, Reason, Store, Term};

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: u32,
    pub to: u32,
    pub weight: i32,
    pub guard: Lit,
}

#[derive(Default)]
pub(super) struct Arcs {
    /// After [`Self::index`], grouped by `from`.
    arcs: Vec<Arc>,
    leaving: Vec<u32>,
    /// Arcs grouped by their guard's view.
    switched: Vec<u32>,
    switching: Vec<u32>,
    /// How many arcs in a row carried each view's bound. More than there are views can only be a cycle.
    depth: Vec<u32>,
    longest_path: u32,
}

impl Arcs {
    pub fn with_capacity(constraints: usize) -> Self {
        Self { arcs: Vec::with_capacity(2 * constraints), ..Self::default() }
    }

    /// Requires `earlier <= later` whenever `guard`, a Boolean, holds.
    pub fn require(&mut self, guard: Lit, earlier: Term, later: Term) {
        let weight = earlier.offset - later.offset;
        self.arcs.push(Arc { from: earlier.view, to: later.view, weight, guard });
        self.arcs.push(Arc { from: later.view ^ 1, to: earlier.view ^ 1, weight, guard });
    }

    /// Ends the adding of arcs, and applies each of them once.
    pub fn index(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (leaving, by_source) = group(store.views(), &self.arcs, |arc| arc.from);
        self.arcs = by_source.iter().map(|&arc| self.arcs[arc as usize]).collect();
        (self.switching, self.switched) = group(store.views(), &self.arcs, |arc| arc.guard.view);
        self.longest_path = leaving.windows(2).filter(|range| range[0] < range[1]).count() as u32;
        self.leaving = leaving;
        self.depth = vec![0; store.views()];
        store.steps += (6 * self.arcs.len() + 2 * store.views()) as u64;
        (0..self.arcs.len()).try_for_each(|id| self.apply(store, id, store.bound(self.arcs[id].from), 0))
    }

    #[inline]
    pub fn get(&self, id: u32) -> Arc {
        self.arcs[id as usize]
    }

    #[inline]
    pub fn propagate(&mut self, store: &mut Store, event: &Event) -> Result<(), Conflict> {
        let view = event.view as usize;
        for index in self.switching[view]..self.switching[view + 1] {
            let id = self.switched[index as usize] as usize;
            store.steps += 2;
            self.apply(store, id, store.bound(self.arcs[id].from), 0)?;
        }
        let leaving = self.leaving[view] as usize..self.leaving[view + 1] as usize;
        // A later event will carry a better bound.
        if leaving.is_empty() || store.bound(event.view) != event.new {
            return Ok(());
        }
        let depth = if matches!(event.reason, Reason::Arc(_)) { self.depth[view] + 1 } else { 1 };
        if depth > self.longest_path {
            self.refute_cycle(store, event)?;
        }
        store.steps += leaving.len() as u64;
        for (id, arc) in leaving.clone().zip(&self.arcs[leaving]) {
            let pushed = Lit { view: arc.to, bound: event.new + arc.weight };
            let (on, off) = (store.holds(arc.guard), store.fails(arc.guard));
            // Without short cuts this is one branch, rarely taken.
            if (on & !store.holds(pushed)) | (!off & store.fails(pushed)) {
                if on {
                    store.set(pushed, Reason::Arc(id as u32))?;
                    self.depth[arc.to as usize] = depth;
                } else {
                    store.set(!arc.guard, Reason::Blocked(id as u32, 1 - store.bound(arc.to ^ 1) - arc.weight))?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn apply(&mut self, store: &mut Store, id: usize, from: i32, depth: u32) -> Result<(), Conflict> {
        let arc = self.arcs[id];
        let pushed = Lit { view: arc.to, bound: from + arc.weight };
        if !store.holds(arc.guard) {
            if store.fails(pushed) {
                store.set(!arc.guard, Reason::Blocked(id as u32, 1 - store.bound(arc.to ^ 1) - arc.weight))?;
            }
        } else if !store.holds(pushed) {
            store.set(pushed, Reason::Arc(id as u32))?;
            self.depth[arc.to as usize] = depth;
        }
        Ok(())
    }

    /// Fails on the guards of a cycle that led to `event`. Left alone, it would creep across the whole horizon.
    #[cold]
    fn refute_cycle(&self, store: &mut Store, event: &Event) -> Result<(), Conflict> {
        let mut path: Vec<Arc> = Vec::new();
        let mut event = *event;
        while let Reason::Arc(id) = event.reason {
            let arc = self.get(id);
            path.push(arc);
            store.steps += path.len() as u64;
            if let Some(first) = path.iter().position(|earlier| earlier.to == arc.from) {
                if path[first..].iter().map(|arc| i64::from(arc.weight)).sum::<i64>() <= 0 {
                    break;
                }
                let begin = store.begin_reason();
                path[first..].iter().for_each(|arc| store.cite(arc.guard));
                return Err(Conflict(Lit::FALSE, store.listed(begin)));
            }
            let Some(earlier) = store.last_event(arc.from) else { break };
            event = earlier;
        }
        Ok(())
    }
}

/// A counting sort: where each key's run begins, and the arcs' indices in order of key.
fn group(keys: usize, arcs: &[Arc], key: impl Fn(&Arc) -> u32) -> (Vec<u32>, Vec<u32>) {
    let mut begins = vec![0; keys + 1];
    for arc in arcs {
        begins[key(arc) as usize] += 1;
    }
    for index in 1..=keys {
        begins[index] += begins[index - 1];
    }
    let mut sorted = vec![0; arcs.len()];
    for (id, arc) in arcs.iter().enumerate().rev() {
        let begin = &mut begins[key(arc) as usize];
        *begin -= 1;
        sorted[*begin as usize] = id as u32;
    }
    (begins, sorted)
}
