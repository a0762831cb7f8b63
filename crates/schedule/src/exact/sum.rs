//! A weighted count of literals that a term bounds.

use super::store::{Conflict, Lit, Store, Term};

/// `base` plus the weights of the literals that hold is at most `scale * limit`.
pub(super) struct Sum {
    /// Heaviest first. Every weight is positive.
    terms: Vec<(Lit, i64)>,
    base: i64,
    scale: i64,
    pub limit: Term,
}

impl Sum {
    pub fn new(mut terms: Vec<(Lit, i64)>, base: i64, scale: i64, limit: Term) -> Self {
        terms.retain(|term| term.1 > 0);
        terms.sort_by_key(|term| -term.1);
        Self { terms, base, scale, limit }
    }

    pub fn lits(&self) -> impl Iterator<Item = Lit> {
        self.terms.iter().map(|term| term.0)
    }

    pub fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        store.steps += 4 + 2 * self.terms.len() as u64;
        let total = self.base + self.terms.iter().filter(|term| store.holds(term.0)).map(|term| term.1).sum::<i64>();
        let limit = store.max(self.limit);
        let slack = self.scale * i64::from(limit) - total;
        let too_heavy = &self.terms[..self.terms.partition_point(|term| term.1 > slack)];
        if slack >= 0 && !too_heavy.iter().any(|term| store.is_open(term.0)) {
            return Ok(());
        }

        let begin = store.begin_reason();
        store.cite(self.limit.at_most(limit));
        let mut spare = -slack - 1;
        for &(lit, weight) in self.terms.iter().rev() {
            if store.holds(lit) && !store.always_holds(lit) {
                if weight <= spare { spare -= weight } else { store.cite(lit) }
            }
        }
        let reason = store.listed(begin);
        if slack < 0 {
            return Err(Conflict(Lit::FALSE, reason));
        }
        for &(lit, _) in too_heavy {
            if store.is_open(lit) {
                store.set(!lit, reason)?;
            }
        }
        Ok(())
    }
}
