//! A bound on the total cost of some choices.

use super::store::{Conflict, Lit, Store, Term};

/// One cost and the literal that incurs it.
pub(super) type Cost = (i64, Lit);

/// The costs that are chosen, one from each group, add up to at most `scale * limit`.
pub(super) struct Sum {
    /// Group by group, cheapest first, each less its group's cheapest.
    costs: Vec<Cost>,
    /// Where each group's costs begin and end, and its cheapest open cost when last read.
    groups: Vec<(u32, u32, i64)>,
    base: i64,
    scale: i64,
    limit: Term,
    /// How many conflicts it has found.
    pub conflicts: u32,
}

impl Sum {
    /// `base` is a cost that is always incurred.
    pub fn new(base: i64, scale: i64, limit: Term) -> Self {
        Self { costs: Vec::new(), groups: Vec::new(), base, scale, limit, conflicts: 0 }
    }

    /// Adds a group. Other constraints must see that exactly one of its literals holds.
    pub fn add(&mut self, costs: impl IntoIterator<Item = Cost>) {
        let first = self.costs.len();
        self.costs.extend(costs);
        let group = &mut self.costs[first..];
        group.sort_by_key(|cost| cost.0);
        let cheapest = group.first().map_or(0, |cost| cost.0);
        group.iter_mut().for_each(|cost| cost.0 -= cheapest);
        self.base += cheapest;
        if group.last().is_some_and(|cost| cost.0 > 0) {
            self.groups.push((first as u32, self.costs.len() as u32, 0));
        } else {
            self.costs.truncate(first);
        }
    }

    /// The literals whose variables it reads.
    pub fn inputs(&self) -> impl Iterator<Item = Lit> {
        self.costs.iter().map(|cost| cost.1).chain([self.limit.at_least(0)])
    }

    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.steps += 6 + 2 * self.costs.len() as u64;
        let limit = store.max(self.limit);
        let (mut slack, mut widest) = (self.scale * i64::from(limit) - self.base, 0);
        for (begin, end, least) in &mut self.groups {
            let (cheapest, dearest) = open_range(store, &self.costs[*begin as usize..*end as usize]);
            *least = cheapest;
            slack -= cheapest;
            widest = widest.max(dearest - cheapest);
        }
        if slack < 0 {
            self.conflicts += 1;
            let begin = self.cite(store, limit, None, -slack - 1);
            return Err(Conflict(Lit::FALSE, store.listed(begin)));
        }
        for (group, &(begin, end, least)) in self.groups.iter().enumerate().filter(|_| widest > slack) {
            let mut too_dear = self.costs[begin as usize..end as usize].iter().filter(|cost| cost.0 - least > slack);
            if let Some(&(cost, first)) = too_dear.find(|cost| !store.fails(cost.1)) {
                let begin = self.cite(store, limit, Some(group), cost - least - slack - 1);
                let reason = store.listed(begin);
                store.set(!first, reason)?;
                too_dear.try_for_each(|cost| store.set(!cost.1, reason))?;
            }
        }
        Ok(())
    }

    /// Cites the limit and what the groups cost, leaving out up to `spare` of it. Returns where the reason begins.
    fn cite(&self, store: &mut Store, limit: i32, except: Option<usize>, mut spare: i64) -> usize {
        store.steps += 3 * self.groups.len() as u64;
        let reason = store.begin_reason();
        store.cite(self.limit.at_most(limit));
        for (group, &(begin, end, least)) in self.groups.iter().enumerate() {
            if least > 0 && Some(group) != except {
                spare -= least - cite_cost(store, &self.costs[begin as usize..end as usize], least - spare).min(least);
            }
        }
        reason
    }
}

/// The cheapest and dearest of these sorted costs that have not been ruled out.
#[inline]
pub(super) fn open_range(store: &Store, costs: &[Cost]) -> (i64, i64) {
    let (mut least, mut most) = (i64::MAX, 0);
    for &(cost, lit) in costs {
        let open = !store.fails(lit);
        least = least.min(if open { cost } else { i64::MAX });
        most = if open { cost } else { most };
    }
    (least.min(most), most)
}

/// Cites why the choice among these sorted costs is at least `needed`, and returns how much that shows it to be.
#[inline]
pub(super) fn cite_cost(store: &mut Store, costs: &[Cost], needed: i64) -> i64 {
    let cheaper = costs.iter().take_while(|cost| cost.0 < needed || store.always_holds(!cost.1)).count();
    match costs[cheaper..] {
        [(_, only)] if store.holds(only) => store.cite(only),
        _ => costs[..cheaper].iter().for_each(|cost| store.cite(!cost.1)),
    }
    costs.get(cheaper).map_or(needed, |cost| cost.0)
}
