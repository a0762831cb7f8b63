//! Turns a conflict into a clause: first unique implication point, then minimisation.

use super::activity::Activity;
use super::arcs::Arcs;
use super::clauses::Clauses;
use super::store::{Conflict, Lit, Reason, Store};

const UNSEEN: i32 = i32::MIN;
const DEEPEST: u32 = 12;

#[derive(Default)]
pub(super) struct Learner {
    /// The clause last learnt. Its first literal is the one to set after going back.
    pub clause: Vec<Lit>,
    /// For each event, what is known of it in this conflict.
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// Events from earlier levels that the conflict rests on.
    earlier: Vec<usize>,
    /// For each view, the strongest bound that the clause may take for granted.
    granted: Vec<i32>,
    pending: Vec<Lit>,
    /// A bit for each level in the clause, modulo 64.
    levels: u64,
}

#[derive(Clone, Copy)]
struct Mark {
    /// The strongest bound that the conflict needs from this event.
    needed: i32,
    essential: bool,
}

const BLANK: Mark = Mark { needed: UNSEEN, essential: false };

/// Where to go back to, and how many levels the clause spans.
pub(super) struct Lesson {
    pub level: u32,
    pub span: u32,
}

/// Everything that reasons refer to.
struct Sources<'a> {
    store: &'a Store,
    clauses: &'a Clauses,
    arcs: &'a Arcs,
}

impl Sources<'_> {
    /// Adds literals that imply `lit` for `reason`, leaving out those that always hold.
    #[inline]
    fn explain(&self, lit: Lit, reason: Reason, into: &mut Vec<Lit>) {
        let mut add = |cause: Lit| {
            if !self.store.always_holds(cause) {
                into.push(cause);
            }
        };
        match reason {
            Reason::Given => {}
            Reason::Clause(clause) => {
                self.clauses.lits(clause).iter().filter(|other| other.view != lit.view).for_each(|&other| add(!other));
            }
            Reason::Arc(id) => {
                let arc = self.arcs.get(id);
                add(arc.guard);
                add(Lit { view: arc.from, bound: lit.bound - arc.weight });
            }
            Reason::Blocked(id, from) => {
                let arc = self.arcs.get(id);
                add(Lit { view: arc.from, bound: from });
                add(!Lit { view: arc.to, bound: from + arc.weight });
            }
            Reason::Listed(begin, end) => into.extend_from_slice(&self.store.because[begin as usize..end as usize]),
        }
    }
}

impl Learner {
    /// Returns `None` if the conflict rests on no decision, which proves that nothing is left to find.
    pub fn analyse(
        &mut self,
        Conflict(lit, reason): Conflict,
        store: &mut Store,
        clauses: &mut Clauses,
        arcs: &Arcs,
        activity: &mut Activity,
        now: u32,
    ) -> Option<Lesson> {
        if store.level() == 0 {
            return None;
        }
        self.marks.resize(self.marks.len().max(store.trail.len()), BLANK);
        self.granted.resize(store.views(), UNSEEN);
        self.pending.clear();
        Sources { store, clauses, arcs }.explain(lit, reason, &mut self.pending);
        self.pending.extend(Some(!lit).filter(|&denied| !store.always_holds(denied)));
        // A check that was put off can find a conflict that an earlier level already held.
        let mut index = self.pending.iter().map(|&lit| store.cause(lit)).max()?;
        let level = store.trail[index].level;

        let mut open = 0;
        let point = loop {
            store.steps += 4 + 6 * self.pending.len() as u64;
            while let Some(lit) = self.pending.pop() {
                let cause = store.cause(lit);
                let needed = &mut self.marks[cause].needed;
                if *needed == UNSEEN {
                    if store.trail[cause].level == level { open += 1 } else { self.earlier.push(cause) }
                }
                *needed = lit.bound.max(*needed);
            }
            while self.marks[index].needed == UNSEEN {
                index -= 1;
            }
            let event = store.trail[index];
            let lit = Lit { view: event.view, bound: std::mem::replace(&mut self.marks[index].needed, UNSEEN) };
            activity.bump(store.atom(lit), lit);
            open -= 1;
            if open == 0 {
                break lit;
            }
            if let Reason::Clause(clause) = event.reason {
                clauses.mark_used(clause, now);
            }
            Sources { store, clauses, arcs }.explain(lit, event.reason, &mut self.pending);
        };

        for &cause in &self.earlier {
            let lit = Lit { view: store.trail[cause].view, bound: self.marks[cause].needed };
            activity.bump(store.atom(lit), lit);
        }
        activity.decay();
        let mut steps = 20 * self.earlier.len() as u64;
        let lesson = self.minimise(point, &Sources { store, clauses, arcs }, &mut steps);
        store.steps += steps;
        Some(lesson)
    }

    /// Builds the clause from the literals that the others do not imply.
    fn minimise(&mut self, point: Lit, sources: &Sources, steps: &mut u64) -> Lesson {
        let trail = &sources.store.trail;
        self.earlier.sort_unstable();
        self.clause.clear();
        self.clause.push(!point);
        self.levels = 0;

        // Only the strongest bound on each view matters.
        let mut kept = Vec::with_capacity(self.earlier.len());
        self.granted[point.view as usize] = point.bound;
        for &cause in self.earlier.iter().rev() {
            let lit = Lit { view: trail[cause].view, bound: std::mem::replace(&mut self.marks[cause].needed, UNSEEN) };
            if self.granted[lit.view as usize] == UNSEEN {
                self.granted[lit.view as usize] = lit.bound;
                self.levels |= 1 << (trail[cause].level % 64);
                kept.push((cause, lit));
            }
        }
        kept.iter().for_each(|(_, lit)| self.granted[lit.view as usize] = UNSEEN);

        // A literal is granted only to those after it, so that no two are dropped on each other's account.
        let mut lesson = Lesson { level: 0, span: 1 };
        for &(cause, lit) in kept.iter().rev() {
            if !self.is_implied(lit, cause, 0, sources, steps) {
                self.clause.push(!lit);
                lesson.span += u32::from(trail[cause].level != lesson.level);
                lesson.level = trail[cause].level;
            }
            self.granted[lit.view as usize] = lit.bound;
        }
        self.clause[1..].reverse();

        kept.iter().for_each(|(_, lit)| self.granted[lit.view as usize] = UNSEEN);
        self.granted[point.view as usize] = UNSEEN;
        self.marked.drain(..).for_each(|cause| self.marks[cause] = BLANK);
        self.earlier.clear();
        lesson
    }

    /// Whether `lit`, which began to hold at event `cause`, follows from what is granted.
    fn is_implied(&mut self, lit: Lit, cause: usize, depth: u32, sources: &Sources, steps: &mut u64) -> bool {
        let event = &sources.store.trail[cause];
        if self.marks[cause].needed >= lit.bound {
            return true;
        }
        let hopeless = matches!(event.reason, Reason::Given) || self.levels & (1 << (event.level % 64)) == 0;
        if hopeless || self.marks[cause].essential || depth > DEEPEST {
            return false;
        }
        let begin = self.pending.len();
        sources.explain(lit, event.reason, &mut self.pending);
        *steps += 6 + 2 * (self.pending.len() - begin) as u64;
        let implied = (begin..self.pending.len()).all(|index| {
            let lit = self.pending[index];
            self.granted[lit.view as usize] >= lit.bound
                || self.is_implied(lit, sources.store.cause(lit), depth + 1, sources, steps)
        });
        self.pending.truncate(begin);
        self.marked.push(cause);
        let mark = &mut self.marks[cause];
        if implied {
            mark.needed = lit.bound
        } else {
            mark.essential = true
        }
        implied
    }
}
