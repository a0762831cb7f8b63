//! States a model and a goal as variables and constraints.

use super::arcs::Arcs;
use super::checks::Check;
use super::clauses::Clauses;
use super::pairs::{self, Pairs};
use super::store::{Conflict, Lit, Reason, Store, Term};
use super::sum::Sum;
use super::timetable::{Claim, Timetable};
use crate::goal::{Goal, Measure};
use crate::model::{Model, Plan};

const IMPOSSIBLE: Conflict = Conflict(Lit::FALSE, Reason::Given);

pub(super) struct Variables {
    pub start: Vec<Term>,
    pub end: Vec<Term>,
    /// For each mode.
    pub chosen: Vec<Lit>,
    pub objective: Term,
    pub meanings: Vec<Meaning>,
}

/// What a variable stands for.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Other,
    Start(u32),
    End(u32),
    /// The task is done in one of these modes, a bit for each.
    Modes(u32, u64),
    /// The first task ends before the second starts. If not, the second ends before the first starts.
    Order(u32, u32),
    /// The first task ends before the second starts. If not, nothing follows.
    Before(u32, u32),
}

impl Variables {
    /// Whether `lit` holds in `plan`.
    pub fn agrees(&self, lit: Lit, model: &Model, plan: &Plan) -> bool {
        let value = match self.meanings[lit.var()] {
            Meaning::Other => 0,
            Meaning::Start(task) => plan.start[task as usize],
            Meaning::End(task) => model.end(plan, task as usize),
            Meaning::Modes(task, modes) => {
                (modes >> (plan.mode[task as usize] - model.jobs[task as usize].modes.start) & 1) as i32
            }
            Meaning::Order(a, b) => i32::from(plan.start[a as usize] < plan.start[b as usize]),
            Meaning::Before(a, b) => {
                let (a, b) = (a as usize, b as usize);
                i32::from(plan.start[a] < plan.start[b] && model.clash(plan.mode[a], plan.mode[b]))
            }
        };
        (if lit.view & 1 == 0 { value } else { -value }) >= lit.bound
    }
}

pub(super) struct Encoding {
    pub store: Store,
    pub clauses: Clauses,
    pub arcs: Arcs,
    pub variables: Variables,
    pub checks: Vec<Check>,
}

/// About how many clauses and arcs the tasks need, or `None` if the goal cannot be stated in reasonable memory.
pub(super) fn size(model: &Model, goal: &Goal) -> Option<u64> {
    let mut size = model.size;
    for task in (0..model.jobs.len()).filter(|&task| model.jobs[task].modes.len() > 3) {
        let modes = model.modes_of(task);
        let subsets = 3 * modes.len() + modes.iter().map(|mode| mode.needs.len()).sum::<usize>();
        size += (modes.len() * subsets.min(1 << modes.len().min(16))) as u64;
    }
    match pairs::count(model, swaps(goal).is_some()) {
        Some(pairs) => size += 3 * pairs,
        None if swaps(goal).is_some() => return None,
        None => {}
    }
    (size <= 300_000).then_some(size)
}

fn swaps<'a>(goal: &Goal<'a>) -> Option<&'a [Option<i64>]> {
    goal.limits.iter().map(|limit| &limit.0).chain([goal.objective]).find_map(|measure| match measure {
        Measure::Swaps(ranks) => Some(*ranks),
        _ => None,
    })
}

impl Encoding {
    /// Covers the plans whose objective is at most `most`. Fails if it finds that there are none.
    pub fn new(model: &Model, goal: &Goal, least: i32, most: i32) -> Result<Self, Conflict> {
        let pair_count = pairs::count(model, swaps(goal).is_some());
        let (tasks, room) = (model.jobs.len(), pair_count.unwrap_or(0) as usize / 2);
        let mut store = Store::new(2 + 2 * tasks + model.modes.len() + room);
        let mut meanings = Vec::with_capacity(2 + 2 * tasks + model.modes.len() + room);
        meanings.extend([Meaning::Other; 2]);
        let variables = Variables {
            start: Vec::with_capacity(tasks),
            end: Vec::with_capacity(tasks),
            chosen: vec![Lit::FALSE; model.modes.len()],
            objective: store.variable(least, most),
            meanings,
        };
        let mut this = Self {
            store,
            clauses: Clauses::with_capacity(2 * model.modes.len() + 2 * room),
            arcs: Arcs::with_capacity(2 * model.modes.len() + 2 * tasks + room),
            variables,
            checks: Vec::new(),
        };
        let mut claims = vec![Vec::new(); model.machines.len()];
        let mut subsets = Vec::new();
        for task in 0..tasks {
            let latest_end = goal.latest_end(task, most).min(model.horizon);
            subsets.clear();
            let mut choice = Choice { task, first: model.jobs[task].modes.start, open: 0, subsets: &mut subsets };
            this.add_modes(model, &mut choice, latest_end)?;
            this.add_times(model, &mut choice, latest_end)?;
            this.add_claims(model, &mut choice, &mut claims)?;
        }
        this.add_prerequisites(model);

        let mut pairs = pair_count.map(|_| Pairs::new(model, swaps(goal)));
        for (machine, claims) in model.machines.iter().zip(claims) {
            let mut settled =
                claims.iter().map(|claim| i64::from(claim.amount)).sum::<i64>() <= machine.capacity.into();
            if let Some(pairs) = pairs.as_mut().filter(|_| !settled) {
                pairs.separate(&mut this, model, machine.capacity, &claims)?;
                settled = claims.iter().all(|claim| 2 * claim.amount > machine.capacity);
            }
            if !settled {
                this.checks.push(Check::Timetable(Timetable::new(machine.capacity, claims)));
            }
        }
        let reversals = pairs.map(|pairs| pairs.reversals).unwrap_or_default();
        this.add_measure(model, goal.objective, this.variables.objective, &reversals);
        for (measure, most) in &goal.limits {
            this.add_measure(model, measure, Term::constant(*most), &reversals);
        }
        this.clauses.watch_all(&mut this.store);
        this.arcs.index(&mut this.store)?;
        Ok(this)
    }

    pub fn boolean(&mut self, meaning: Meaning) -> Lit {
        self.variables.meanings.push(meaning);
        self.store.boolean()
    }

    pub fn require(&mut self, lits: &[Lit]) -> Result<(), Conflict> {
        self.clauses.require(&mut self.store, lits)
    }

    /// Exactly one of the modes that can end in time.
    fn add_modes(&mut self, model: &Model, choice: &mut Choice, latest_end: i32) -> Result<(), Conflict> {
        for (bit, mode) in model.modes_of(choice.task).iter().enumerate() {
            choice.open |= u64::from(mode.windows[0].0 + mode.minutes <= latest_end) << bit;
        }
        let (count, mut lits) = (choice.open.count_ones(), Vec::new());
        let mut last = Lit::FALSE;
        for (index, mode) in choice.modes(choice.open).enumerate() {
            last = match (count, index) {
                (1, _) | (2, 1) => !last,
                _ => self.boolean(Meaning::Modes(choice.task as u32, 1 << (mode - choice.first))),
            };
            self.variables.chosen[mode] = last;
            if count > 2 {
                lits.iter().try_for_each(|&other: &Lit| self.require(&[!other, !last]))?;
                lits.push(last);
            }
        }
        if matches!(count, 1 | 2) { Ok(()) } else { self.require(&lits) }
    }

    fn add_times(&mut self, model: &Model, choice: &mut Choice, latest_end: i32) -> Result<(), Conflict> {
        let modes = || choice.modes(choice.open).map(|mode| &model.modes[mode]);
        let (shortest, longest) =
            modes().fold((i32::MAX, 0), |(a, b), mode| (a.min(mode.minutes), b.max(mode.minutes)));
        let earliest = modes().map(|mode| mode.windows[0].0).min().ok_or(IMPOSSIBLE)?;
        let latest_end = modes().map(|mode| mode.closes()).max().ok_or(IMPOSSIBLE)?.min(latest_end);
        let start = self.store.variable(earliest, latest_end - shortest);
        self.variables.meanings.push(Meaning::Start(choice.task as u32));
        let mut end = start.plus(shortest);
        if shortest < longest {
            end = self.store.variable(earliest + shortest, latest_end);
            self.variables.meanings.push(Meaning::End(choice.task as u32));
        }
        self.variables.start.push(start);
        self.variables.end.push(end);

        for index in choice.modes(choice.open) {
            let (mode, chosen) = (&model.modes[index], self.variables.chosen[index]);
            self.require(&[!chosen, start.at_least(mode.windows[0].0)])?;
            self.require(&[!chosen, end.at_most(mode.closes())])?;
            for gap in mode.windows.windows(2) {
                self.require(&[!chosen, end.at_most(gap[0].1), start.at_least(gap[1].0)])?;
            }
            let alike = choice.subset(|other| model.modes[other].minutes == mode.minutes);
            if shortest < longest && choice.modes(alike).next() == Some(index) {
                let longer = choice.subset(|other| model.modes[other].minutes >= mode.minutes);
                let (at_least, at_most) = (self.any_of(choice, longer)?, self.any_of(choice, !longer | alike)?);
                self.arcs.require(at_least, start.plus(mode.minutes), end);
                self.arcs.require(at_most, end, start.plus(mode.minutes));
            }
        }
        Ok(())
    }

    /// One claim for each amount that the task may take of each machine.
    fn add_claims(&mut self, model: &Model, choice: &mut Choice, claims: &mut [Vec<Claim>]) -> Result<(), Conflict> {
        let task = choice.task;
        for need in choice.modes(choice.open).flat_map(|mode| &model.modes[mode].needs) {
            let &(machine, amount) = need;
            if claims[machine].iter().rev().take_while(|claim| claim.task == task).any(|claim| claim.amount == amount) {
                continue;
            }
            let users = choice.subset(|mode| model.modes[mode].needs.binary_search(need).is_ok());
            let minutes = choice.modes(users).map(|mode| model.modes[mode].minutes).min().unwrap_or(0);
            let (start, end) = (self.variables.start[task], self.variables.end[task]);
            claims[machine].push(Claim { task, start, end, present: self.any_of(choice, users)?, amount, minutes });
        }
        Ok(())
    }

    fn add_prerequisites(&mut self, model: &Model) {
        let Variables { start, end, chosen, .. } = &self.variables;
        for (task, job) in model.jobs.iter().enumerate() {
            job.after.iter().for_each(|&earlier| self.arcs.require(Lit::TRUE, end[earlier], start[task]));
        }
        for (mode, &chosen) in model.modes.iter().zip(chosen).filter(|(_, chosen)| **chosen != Lit::FALSE) {
            mode.before.iter().for_each(|&later| self.arcs.require(chosen, end[mode.task], start[later]));
        }
    }

    fn add_measure(&mut self, model: &Model, measure: &Measure, limit: Term, reversals: &[Lit]) {
        let chosen = &self.variables.chosen;
        match measure {
            Measure::Lateness(dues) => {
                dues.iter()
                    .for_each(|&(task, due)| self.arcs.require(Lit::TRUE, self.variables.end[task], limit.plus(due)));
            }
            Measure::Switches(previous) => {
                self.checks.push(count(previous.iter().flatten().map(|&mode| !chosen[mode]), limit));
            }
            Measure::Swaps(_) => self.checks.push(count(reversals.iter().copied(), limit)),
            Measure::Load(people) => {
                // Each person alone, then all together: the heaviest load is at least the mean.
                for group in people.chunks(1).chain((people.len() > 1).then_some(&people[..])) {
                    let work = |mode: usize| {
                        let mode = &model.modes[mode];
                        let members = mode.needs.iter().filter(|need| group.binary_search(&need.0).is_ok());
                        members.count() as i64 * i64::from(mode.minutes)
                    };
                    let mut sum = Sum::new(0, group.len() as i64, limit);
                    for job in &model.jobs {
                        let open = job.modes.clone().filter(|&mode| chosen[mode] != Lit::FALSE);
                        sum.add(open.map(|mode| (work(mode), chosen[mode])));
                    }
                    self.store.steps += 3 * model.size;
                    self.checks.push(Check::Sum(sum));
                }
            }
        }
    }

    /// A literal for "one of these modes is chosen". A task of up to three modes never needs a new variable.
    fn any_of(&mut self, choice: &mut Choice, modes: u64) -> Result<Lit, Conflict> {
        let (inside, outside) = (modes & choice.open, !modes & choice.open);
        let chosen = |mode: usize| self.variables.chosen[mode];
        if inside.count_ones() <= 1 {
            return Ok(choice.modes(inside).next().map_or(Lit::FALSE, chosen));
        } else if outside.count_ones() <= 1 {
            return Ok(!choice.modes(outside).next().map_or(Lit::FALSE, chosen));
        } else if let Some(&(known, lit)) = choice.subsets.iter().find(|known| [inside, outside].contains(&known.0)) {
            return Ok(if known == inside { lit } else { !lit });
        }
        let any = self.boolean(Meaning::Modes(choice.task as u32, inside));
        choice.subsets.push((inside, any));
        for (modes, lit) in [(inside, any), (outside, !any)] {
            let mut members: Vec<Lit> = choice.modes(modes).map(|mode| self.variables.chosen[mode]).collect();
            members.iter().try_for_each(|&member| self.require(&[!member, lit]))?;
            members.push(!lit);
            self.require(&members)?;
        }
        Ok(any)
    }
}

/// At most `limit` of `lits` hold.
fn count(lits: impl Iterator<Item = Lit>, limit: Term) -> Check {
    let mut sum = Sum::new(0, 1, limit);
    lits.for_each(|lit| sum.add([(0, !lit), (1, lit)]));
    Check::Sum(sum)
}

/// One task's modes, as bits counted from `first`.
struct Choice<'a> {
    task: usize,
    first: usize,
    open: u64,
    /// Subsets that already have a variable.
    subsets: &'a mut Vec<(u64, Lit)>,
}

impl Choice<'_> {
    fn modes(&self, mut bits: u64) -> impl Iterator<Item = usize> + use<> {
        let first = self.first;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(first + bit as usize)
        })
    }

    fn subset(&self, include: impl Fn(usize) -> bool) -> u64 {
        self.modes(self.open).fold(0, |bits, mode| bits | u64::from(include(mode)) << (mode - self.first))
    }
}
