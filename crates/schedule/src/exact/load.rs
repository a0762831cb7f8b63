//! Checks that the work due within any stretch of time fits into it.
//!
//! Work is minutes on machines, each machine with a weight. One weight gives the check for a person or a room;
//! several give it for people who stand in for one another.

use super::store::{Conflict, Lit, Store, Term};
use super::sum::{Cost, cite_cost, open_range};
use super::supply::Supply;

pub(super) struct Load {
    supply: Supply,
    items: Vec<Item>,
    /// Each item's modes as `(work, chosen)`, lightest first.
    modes: Vec<Cost>,
    /// Items by earliest start, and by latest end backwards. They stay nearly sorted between calls.
    orders: [Vec<u32>; 2],
    rows: Vec<Row>,
    /// Calls in a row that found nothing, and calls still to skip because of them.
    idle: u32,
    skip: u32,
}

struct Item {
    /// The start, and the end negated: time runs forwards on side 0 and backwards on side 1.
    sides: [Term; 2],
    modes: std::ops::Range<usize>,
    /// The least work per minute of any mode that does some.
    rate: i64,
    /// The work of its lightest and heaviest open modes.
    least: i64,
    most: i64,
    /// The bound on each side, and the supply up to it.
    bounds: [(i32, i64); 2],
}

/// An item as seen from one side.
#[derive(Clone, Copy)]
struct Row {
    from: i32,
    until: i32,
    item: u32,
    supply: i64,
    least: i64,
    most: i64,
    /// What is left between `from` and the end in hand.
    slack: i64,
}

/// A stretch of time on one side, and the supply in it that the items inside leave over.
#[derive(Clone, Copy)]
struct Stretch {
    side: usize,
    from: i32,
    until: i32,
    slack: i64,
}

impl Load {
    pub fn new(supply: Supply) -> Self {
        let (items, modes, rows) = (Vec::new(), Vec::new(), Vec::new());
        Self { supply, items, modes, orders: Default::default(), rows, idle: 0, skip: 0 }
    }

    /// Adds a task, given `(work per minute, minutes, chosen)` for each mode that is open at the root.
    pub fn add(&mut self, start: Term, end: Term, modes: impl Iterator<Item = (i64, i32, Lit)>) {
        let (first, mut least_rate) = (self.modes.len(), i64::MAX);
        for (rate, minutes, chosen) in modes {
            self.modes.push((rate * i64::from(minutes), chosen));
            least_rate = if rate > 0 { least_rate.min(rate) } else { least_rate };
        }
        if least_rate == i64::MAX {
            return self.modes.truncate(first);
        }
        self.modes[first..].sort_by_key(|mode| mode.0);
        self.orders.iter_mut().for_each(|order| order.push(self.items.len() as u32));
        let modes = first..self.modes.len();
        self.items.push(Item { sides: [start, -end], modes, rate: least_rate, least: 0, most: 0, bounds: [(0, 0); 2] });
    }

    /// The literals whose variables it reads.
    pub fn inputs(&self) -> impl Iterator<Item = Lit> {
        let times = self.items.iter().flat_map(|item| item.sides).map(|side| side.at_least(0));
        times.chain(self.modes.iter().map(|mode| mode.1))
    }

    /// Other constraints imply this one, so it runs less often while it finds nothing.
    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.skip > 0 && store.level() > 0 {
            self.skip -= 1;
            return Ok(());
        }
        let events = store.trail.len();
        self.read(store);
        let result = self.sweep(store, 0).and_then(|tight| if tight { self.sweep(store, 1) } else { Ok(false) });
        self.idle = match result {
            Err(_) => 0,
            Ok(_) if store.trail.len() > events => self.idle / 2,
            Ok(_) => self.idle.saturating_add(1),
        };
        self.skip = self.idle / 2;
        result.map(drop)
    }

    fn read(&mut self, store: &mut Store) {
        store.steps += (10 + 10 * self.items.len() + self.modes.len()) as u64;
        for item in &mut self.items {
            (item.least, item.most) = open_range(store, &self.modes[item.modes.clone()]);
            let (start, end) = (store.min(item.sides[0]), store.max(-item.sides[1]));
            item.bounds = [(start, self.supply.until(start)), (-end, -self.supply.until(end))];
        }
        for (side, order) in self.orders.iter_mut().enumerate() {
            let key = |item: u32| self.items[item as usize].bounds[side].0;
            for next in 1..order.len() {
                let (item, mut place) = (order[next], next);
                while place > 0 && key(order[place - 1]) > key(item) {
                    order[place] = order[place - 1];
                    place -= 1;
                }
                order[place] = item;
                store.steps += (next - place) as u64;
            }
        }
    }

    /// Tries every stretch between a start and an end. Returns whether any was tight enough to matter.
    fn sweep(&mut self, store: &mut Store, side: usize) -> Result<bool, Conflict> {
        self.rows.clear();
        let mut heaviest = 0;
        for &index in &self.orders[side] {
            let Item { least, most, bounds, sides, .. } = self.items[index as usize];
            if most > 0 {
                let (from, supply) = bounds[side];
                self.rows.push(Row { from, until: -bounds[side ^ 1].0, item: index, supply, least, most, slack: 0 });
                // An item that cannot move is never pushed.
                let is_fixed = store.max(sides[side]) == from;
                heaviest = heaviest.max(if is_fixed { 0 } else { least }).max(most - least);
            }
        }
        store.steps += 2 * self.rows.len() as u64;

        let (mut tight, mut done, mut begun) = (false, i32::MIN, 0);
        for position in (0..self.items.len()).rev() {
            let item = &self.items[self.orders[side ^ 1][position] as usize];
            let (until, supply) = (-item.bounds[side ^ 1].0, -item.bounds[side ^ 1].1);
            if item.most == 0 || until == done {
                continue;
            }
            done = until;
            while self.rows.get(begun).is_some_and(|row| row.from < until) {
                begun += 1;
            }
            let (mut left, mut least_slack) = (supply, i64::MAX);
            for row in self.rows[..begun].iter_mut().rev() {
                left -= if row.until <= until { row.least } else { 0 };
                row.slack = left - row.supply;
                least_slack = least_slack.min(row.slack);
            }
            store.steps += 3 + begun as u64 / 2;
            if least_slack < heaviest {
                tight = true;
                self.act(store, side, until, begun, least_slack)?;
            }
        }
        Ok(tight)
    }

    /// Draws the conclusions from the slack that `sweep` left in the first `begun` rows.
    fn act(&self, store: &mut Store, side: usize, until: i32, begun: usize, least_slack: i64) -> Result<(), Conflict> {
        let rows = &self.rows[..begun];
        if least_slack < 0 {
            let row = rows.iter().rfind(|row| row.slack == least_slack).unwrap_or(&rows[0]);
            let begin = store.begin_reason();
            self.cite_inside(store, Stretch { side, from: row.from, until, slack: row.slack }, None, -row.slack - 1);
            return Err(Conflict(Lit::FALSE, store.listed(begin)));
        }
        store.steps += rows.len() as u64;
        let mut tightest = Stretch { side, from: 0, until, slack: i64::MAX };
        for row in rows {
            if row.slack <= tightest.slack {
                (tightest.from, tightest.slack) = (row.from, row.slack);
            }
            if row.until > until {
                if row.least > tightest.slack {
                    self.push_out(store, tightest, row)?;
                }
            } else if row.most - row.least > tightest.slack {
                self.drop_heavy_modes(store, tightest, row)?;
            }
        }
        Ok(())
    }

    /// An item that cannot fit in the stretch ends after it, and starts late enough for its first part to fit.
    fn push_out(&self, store: &mut Store, stretch: Stretch, row: &Row) -> Result<(), Conflict> {
        let item = &self.items[row.item as usize];
        let (start, end) = (item.sides[stretch.side], -item.sides[stretch.side ^ 1]);
        let overrun = i64::from(stretch.until - store.min(start)) * item.rate > stretch.slack;
        store.steps += 2;
        if !overrun && store.min(end) > stretch.until {
            return Ok(());
        }
        let inside = (stretch.slack / item.rate).min(i64::from(stretch.until - stretch.from));
        let pushes = [start.at_least(stretch.until - inside as i32), end.at_least(stretch.until + 1)];
        let begin = store.begin_reason();
        store.cite(start.at_least(stretch.from));
        cite_cost(store, &self.modes[item.modes.clone()], stretch.slack + 1);
        self.cite_inside(store, stretch, None, 0);
        let reason = store.listed(begin);
        pushes.into_iter().try_for_each(|lit| store.set(lit, reason))
    }

    fn drop_heavy_modes(&self, store: &mut Store, stretch: Stretch, row: &Row) -> Result<(), Conflict> {
        let item = &self.items[row.item as usize];
        let room = row.least + stretch.slack;
        let mut heavy = self.modes[item.modes.clone()].iter().filter(|mode| mode.0 > room);
        let Some(&(work, lightest)) = heavy.find(|mode| !store.fails(mode.1)) else { return Ok(()) };
        let begin = store.begin_reason();
        store.cite(item.sides[stretch.side].at_least(stretch.from));
        store.cite(item.sides[stretch.side ^ 1].at_least(-stretch.until));
        self.cite_inside(store, stretch, Some(row.item), work - room - 1);
        let reason = store.listed(begin);
        store.set(!lightest, reason)?;
        heavy.try_for_each(|mode| store.set(!mode.1, reason))
    }

    /// Cites the items inside a stretch, leaving out up to `spare` of their work to make the reason more general.
    fn cite_inside(&self, store: &mut Store, stretch: Stretch, except: Option<u32>, mut spare: i64) {
        store.steps += 6 * self.rows.len() as u64;
        let inside = |row: &&Row| row.from >= stretch.from && row.until <= stretch.until && row.least > 0;
        for row in self.rows.iter().filter(inside).filter(|row| Some(row.item) != except) {
            let item = &self.items[row.item as usize];
            let begin = store.begin_reason();
            store.cite(item.sides[stretch.side].at_least(stretch.from));
            store.cite(item.sides[stretch.side ^ 1].at_least(-stretch.until));
            if store.begin_reason() > begin && row.least <= spare {
                store.because.truncate(begin);
                spare -= row.least;
            } else {
                spare -=
                    row.least - cite_cost(store, &self.modes[item.modes.clone()], row.least - spare).min(row.least);
            }
        }
    }
}
