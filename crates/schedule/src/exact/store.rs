//! Integer variables, their bounds, and the trail that records why each bound moved.
//!
//! A variable has two *views*, itself and its negation, so every bound is a lower bound on a view. A Boolean is a
//! variable from 0 to 1.

use std::ops::{Neg, Not};

/// Marks the end of a linked list.
pub(super) const NONE: u32 = u32::MAX;

/// The statement `view >= bound`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Lit {
    pub view: u32,
    pub bound: i32,
}

impl Lit {
    pub const TRUE: Self = Self { view: 0, bound: 0 };
    pub const FALSE: Self = Self { view: 1, bound: 1 };

    pub fn var(self) -> usize {
        self.view as usize / 2
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self { view: self.view ^ 1, bound: 1 - self.bound }
    }
}

/// A view plus a constant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Term {
    pub view: u32,
    pub offset: i32,
}

impl Term {
    pub fn constant(value: i32) -> Self {
        Self { view: 0, offset: value }
    }

    pub fn plus(self, amount: i32) -> Self {
        Self { view: self.view, offset: self.offset + amount }
    }

    pub fn at_least(self, value: i32) -> Lit {
        Lit { view: self.view, bound: value - self.offset }
    }

    pub fn at_most(self, value: i32) -> Lit {
        !self.at_least(value + 1)
    }
}

impl Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        Self { view: self.view ^ 1, offset: -self.offset }
    }
}

/// Why a literal holds.
#[derive(Debug, Clone, Copy)]
pub(super) enum Reason {
    /// It was decided, or it holds at the root.
    Given,
    Clause(u32),
    /// An arc carried a bound.
    Arc(u32),
    /// An arc is off, because its source had reached this bound and its target could not follow.
    Blocked(u32, i32),
    /// A range of [`Store::because`].
    Listed(u32, u32),
}

/// A literal that had to hold, for this reason, and could not.
#[derive(Debug, Clone, Copy)]
pub(super) struct Conflict(pub Lit, pub Reason);

#[derive(Clone, Copy)]
pub(super) struct Event {
    pub view: u32,
    pub old: i32,
    pub new: i32,
    /// The event that last moved the same view.
    pub previous: u32,
    pub level: u32,
    pub reason: Reason,
}

/// How a variable's bounds map to *atoms*, which hold watches and activity. Wide domains share atoms.
#[derive(Clone, Copy)]
struct Atoms {
    first: u32,
    least: i32,
    shift: u32,
}

const ATOMS_PER_VARIABLE: u32 = 128;

pub(super) struct Store {
    bounds: Vec<i32>,
    root: Vec<i32>,
    /// The bounds as they were before they were last undone.
    saved: Vec<i32>,
    latest: Vec<u32>,
    atoms: Vec<Atoms>,
    pub atom_count: usize,
    pub trail: Vec<Event>,
    /// The lengths of `trail` and `because` when each decision was made.
    levels: Vec<(usize, usize)>,
    /// The literals of every listed reason.
    pub because: Vec<Lit>,
    pub steps: u64,
}

impl Store {
    pub fn new(variables: usize) -> Self {
        let mut store = Self {
            bounds: Vec::with_capacity(2 * variables),
            root: Vec::with_capacity(2 * variables),
            latest: Vec::with_capacity(2 * variables),
            atoms: Vec::with_capacity(variables),
            atom_count: 0,
            saved: Vec::with_capacity(2 * variables),
            trail: Vec::with_capacity(2 * variables),
            levels: Vec::new(),
            because: Vec::new(),
            steps: 0,
        };
        store.variable(0, 0);
        store
    }

    pub fn variable(&mut self, least: i32, most: i32) -> Term {
        let view = self.bounds.len() as u32;
        self.bounds.extend([least, -most]);
        self.root.extend([least, -most]);
        self.saved.extend([least, -most]);
        self.latest.extend([NONE, NONE]);
        let width = (most - least).max(1) as u32;
        let shift = width.div_ceil(ATOMS_PER_VARIABLE).next_power_of_two().ilog2();
        self.atoms.push(Atoms { first: self.atom_count as u32, least, shift });
        self.atom_count += ((width - 1) >> shift) as usize + 1;
        Term { view, offset: 0 }
    }

    pub fn boolean(&mut self) -> Lit {
        self.variable(0, 1).at_least(1)
    }

    pub fn views(&self) -> usize {
        self.bounds.len()
    }

    /// The atom of a literal that was open when its variable was made. Its negation has the same one.
    #[inline]
    pub fn atom(&self, lit: Lit) -> usize {
        let Atoms { first, least, shift } = self.atoms[lit.var()];
        let bound = if lit.view & 1 == 0 { lit.bound } else { 1 - lit.bound };
        (first + ((bound - least - 1) as u32 >> shift)) as usize
    }

    #[inline]
    pub fn bound(&self, view: u32) -> i32 {
        self.bounds[view as usize]
    }

    #[inline]
    pub fn min(&self, term: Term) -> i32 {
        self.bound(term.view) + term.offset
    }

    #[inline]
    pub fn max(&self, term: Term) -> i32 {
        -self.min(-term)
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.bound(lit.view) >= lit.bound
    }

    #[inline]
    pub fn fails(&self, lit: Lit) -> bool {
        self.holds(!lit)
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.holds(lit) && !self.fails(lit)
    }

    #[inline]
    pub fn always_holds(&self, lit: Lit) -> bool {
        self.root[lit.view as usize] >= lit.bound
    }

    /// Whether `lit` held when its variable was last settled that far.
    pub fn last_value(&self, lit: Lit) -> Option<bool> {
        let held = |lit: Lit| self.saved[lit.view as usize] >= lit.bound;
        (held(lit) || held(!lit)).then(|| held(lit))
    }

    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub fn set(&mut self, lit: Lit, reason: Reason) -> Result<(), Conflict> {
        let view = lit.view as usize;
        let old = self.bounds[view];
        if old >= lit.bound {
            return Ok(());
        }
        if self.fails(lit) {
            return Err(Conflict(lit, reason));
        }
        let previous = std::mem::replace(&mut self.latest[view], self.trail.len() as u32);
        self.trail.push(Event { view: lit.view, old, new: lit.bound, previous, level: self.level(), reason });
        self.bounds[view] = lit.bound;
        if self.levels.is_empty() {
            self.root[view] = lit.bound;
        }
        Ok(())
    }

    /// Where the next listed reason begins.
    #[inline]
    pub fn begin_reason(&self) -> usize {
        self.because.len()
    }

    /// Adds a literal that holds to the reason being listed.
    #[inline]
    pub fn cite(&mut self, lit: Lit) {
        debug_assert!(self.holds(lit));
        if !self.always_holds(lit) {
            self.because.push(lit);
        }
    }

    /// The reason made of everything cited since `begin`.
    #[inline]
    pub fn listed(&self, begin: usize) -> Reason {
        Reason::Listed(begin as u32, self.because.len() as u32)
    }

    /// The event at which `lit` began to hold. It must not have held from the start.
    #[inline]
    pub fn cause(&self, lit: Lit) -> usize {
        let mut index = self.latest[lit.view as usize] as usize;
        while self.trail[index].old >= lit.bound {
            index = self.trail[index].previous as usize;
        }
        index
    }

    pub fn last_event(&self, view: u32) -> Option<Event> {
        self.trail.get(self.latest[view as usize] as usize).copied()
    }

    pub fn decide(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.levels.push((self.trail.len(), self.because.len()));
        self.set(lit, Reason::Given)
    }

    pub fn backtrack(&mut self, level: u32) {
        let Some(&(events, reasons)) = self.levels.get(level as usize) else { return };
        self.steps += (self.trail.len() - events) as u64;
        for event in self.trail.drain(events..).rev() {
            let view = event.view as usize;
            self.saved[view] = event.new;
            self.saved[view ^ 1] = self.saved[view ^ 1].min(-event.new);
            self.bounds[view] = event.old;
            self.latest[view] = event.previous;
        }
        self.because.truncate(reasons);
        self.levels.truncate(level as usize);
    }
}
