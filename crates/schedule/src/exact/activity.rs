//! Ranks literals by how recently they took part in conflicts.

use super::store::{Lit, NONE, Store};

/// Each conflict counts this much more than the one before.
const GROWTH: f32 = 1.08;

pub(super) struct Activity {
    /// Each atom's index in `entries`, plus one. Atoms that never met a conflict have none.
    entry_of: Vec<u32>,
    entries: Vec<Entry>,
    /// `(score, entry)`, highest first.
    heap: Vec<(f32, u32)>,
    /// Entries that left the heap, and the level at which they did.
    parked: Vec<(u32, u32)>,
    increment: f32,
    /// How much a conflict counts for each variable.
    weights: Vec<f32>,
}

struct Entry {
    lit: Lit,
    score: f32,
    place: u32,
}

impl Activity {
    pub fn new(atoms: usize, weights: Vec<f32>) -> Self {
        let (entries, heap, parked) = (Vec::new(), Vec::new(), Vec::new());
        Self { entry_of: vec![0; atoms], entries, heap, parked, increment: 1.0, weights }
    }

    #[inline]
    pub fn bump(&mut self, atom: usize, lit: Lit) {
        let increment = self.increment * self.weights[lit.var()];
        let Some(id) = self.entry_of[atom].checked_sub(1) else {
            self.entries.push(Entry { lit, score: increment, place: NONE });
            self.entry_of[atom] = self.entries.len() as u32;
            return self.insert(self.entries.len() as u32 - 1);
        };
        let entry = &mut self.entries[id as usize];
        entry.lit = lit;
        entry.score += increment;
        let (place, score) = (entry.place, entry.score);
        if place != NONE {
            self.rise(place as usize, (score, id));
        }
    }

    pub fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > 1e30 {
            // Small scores become zero, since subnormal numbers are slow.
            let shrink = |score: &mut f32| *score = if *score < 1.0 { 0.0 } else { *score * 1e-30 };
            self.entries.iter_mut().for_each(|entry| shrink(&mut entry.score));
            self.heap.iter_mut().for_each(|(score, _)| shrink(score));
            shrink(&mut self.increment);
        }
    }

    /// The most active literal that is still open.
    pub fn pick(&mut self, store: &mut Store) -> Option<Lit> {
        loop {
            let (_, id) = *self.heap.first()?;
            let entry = &mut self.entries[id as usize];
            if store.is_open(entry.lit) {
                return Some(entry.lit);
            }
            entry.place = NONE;
            self.parked.push((id, store.level()));
            store.steps += 12;
            let last = self.heap.pop()?;
            if !self.heap.is_empty() {
                self.sink(last);
            }
        }
    }

    pub fn backtrack(&mut self, level: u32) {
        while let Some((id, _)) = self.parked.pop_if(|parked| parked.1 > level) {
            self.insert(id);
        }
    }

    fn insert(&mut self, id: u32) {
        let item = (self.entries[id as usize].score, id);
        self.heap.push(item);
        self.rise(self.heap.len() - 1, item);
    }

    #[inline]
    fn rise(&mut self, mut place: usize, item: (f32, u32)) {
        while place > 0 && self.heap[(place - 1) / 2].0 < item.0 {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, item);
    }

    fn sink(&mut self, item: (f32, u32)) {
        let mut place = 0;
        while let Some(left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).unwrap_or(left);
            let child = 2 * place + 1 + usize::from(right.0 > left.0);
            if self.heap[child].0 <= item.0 {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, item);
    }

    #[inline]
    fn put(&mut self, place: usize, item: (f32, u32)) {
        self.heap[place] = item;
        self.entries[item.1 as usize].place = place as u32;
    }
}
