//! What is booked on each machine, and where a mode fits next.

use crate::model::{Mode, Model};

/// Bookings, held minute by minute when the horizon is short and as steps when it is not.
pub(crate) struct Timeline {
    book: Book,
    /// Work done since this was last taken.
    pub steps: u64,
}

enum Book {
    Minutes(Minutes),
    Levels(Vec<Levels>),
}

impl Timeline {
    pub fn new(model: &Model) -> Self {
        let book = match Minutes::new(model) {
            Some(minutes) => Book::Minutes(minutes),
            None => Book::Levels(model.machines.iter().map(|machine| Levels(vec![(0, machine.capacity)])).collect()),
        };
        Self { book, steps: 0 }
    }

    pub fn clear(&mut self) {
        match &mut self.book {
            Book::Minutes(minutes) => self.steps += minutes.clear(),
            Book::Levels(machines) => {
                for Levels(levels) in machines {
                    levels.drain(..levels.len() - 1);
                    levels[0].0 = 0;
                    self.steps += 2;
                }
            }
        }
    }

    /// The first start from `ready` on at which `mode` fits, as if its last window never closed.
    #[inline]
    pub fn fit(&mut self, mode: &Mode, ready: i32) -> i32 {
        let mut start = ready;
        loop {
            self.steps += (3 + mode.needs.len() + mode.windows.len() / 2) as u64;
            start = mode.open_from(start);
            let free = match &self.book {
                Book::Minutes(minutes) => minutes.free_from(mode, start, &mut self.steps),
                Book::Levels(machines) => mode.needs.iter().fold(start, |time, &(machine, amount)| {
                    machines[machine].free_from(time, mode.minutes, amount, &mut self.steps)
                }),
            };
            let settled = mode.windows.len() == 1 && matches!(self.book, Book::Minutes(_));
            if free == start || settled {
                return free;
            }
            start = free;
        }
    }

    #[inline]
    pub fn book(&mut self, mode: &Mode, start: i32) {
        match &mut self.book {
            Book::Minutes(minutes) => self.steps += minutes.book(mode, start),
            Book::Levels(machines) => {
                for &(machine, amount) in &mode.needs {
                    self.steps += machines[machine].book(start, start + mode.minutes, amount);
                }
            }
        }
    }
}

/// A bit for each minute in which a machine is full, and a count where its capacity is above one.
struct Minutes {
    /// Word by word, then machine by machine, so that the part in use is a prefix.
    full: Vec<u64>,
    /// Minute by minute, then shared machine by shared machine. It grows as needed.
    used: Vec<i32>,
    /// The column in `used`, and the capacity, of each machine.
    columns: Vec<(usize, i32)>,
    shared: usize,
    last_end: usize,
}

impl Minutes {
    fn new(model: &Model) -> Option<Self> {
        let mut shared = 0;
        let mut columns = Vec::with_capacity(model.machines.len());
        for machine in &model.machines {
            columns.push((shared, machine.capacity));
            shared += usize::from(machine.capacity > 1);
        }
        let horizon = model.horizon as usize;
        let short = horizon <= 4096 + 16 * model.jobs.len() && horizon * shared <= 1 << 17;
        short.then(|| Self {
            full: vec![0; (horizon / 64 + 4) * columns.len()],
            used: Vec::new(),
            columns,
            shared,
            last_end: 0,
        })
    }

    fn clear(&mut self) -> u64 {
        let words = (self.last_end / 64 + 1) * self.columns.len();
        self.full[..words].fill(0);
        self.used.fill(0);
        self.last_end = 0;
        (4 + words / 4 + self.used.len() / 16) as u64
    }

    /// The 64 minutes from `time`, with a bit set where one of the mode's machines is full.
    #[inline]
    fn blocked(&self, mode: &Mode, time: usize) -> u64 {
        let width = self.columns.len();
        let words = &self.full[time / 64 * width..][..2 * width];
        let (low, high) = mode.needs.iter().fold((0, 0), |(a, b), need| (a | words[need.0], b | words[width + need.0]));
        ((u128::from(high) << 64 | u128::from(low)) >> (time % 64)) as u64
    }

    #[inline]
    fn free_from(&self, mode: &Mode, from: i32, steps: &mut u64) -> i32 {
        let minutes = mode.minutes as usize;
        let run = minutes.min(32);
        let mut time = from as usize;
        'later: while time < self.last_end {
            *steps += 2 + mode.needs.len() as u64;
            // Doubling leaves a bit set wherever `run` free minutes begin.
            let (mut free, mut length) = (!self.blocked(mode, time), 1);
            for _ in 0..5 {
                let more = length.min(run.saturating_sub(length));
                free &= free >> more;
                length += more;
            }
            if free == 0 {
                time += 65 - run.max(1);
                continue;
            }
            time += free.trailing_zeros() as usize;
            let mut checked = run;
            while checked < minutes && time + checked < self.last_end {
                *steps += 2 + mode.needs.len() as u64;
                let blocked = self.blocked(mode, time + checked);
                checked += blocked.trailing_zeros() as usize;
                if blocked != 0 && checked < minutes {
                    time += checked + 1;
                    continue 'later;
                }
            }
            for &(machine, amount) in mode.needs.iter().filter(|need| need.1 > 1) {
                let (column, capacity) = self.columns[machine];
                *steps += 2 + minutes as u64 / 2;
                let crowded = |minute: &usize| self.used[minute * self.shared + column] + amount > capacity;
                if let Some(minute) = (time..self.last_end.min(time + minutes)).rev().find(crowded) {
                    time = minute + 1;
                    continue 'later;
                }
            }
            break;
        }
        time as i32
    }

    #[inline]
    fn book(&mut self, mode: &Mode, start: i32) -> u64 {
        let (start, end) = (start as usize, (start + mode.minutes) as usize);
        if end > self.last_end {
            self.last_end = end;
            if self.used.len() < end * self.shared {
                self.used.resize((end + 32) * self.shared, 0);
            }
        }
        let width = self.columns.len();
        let mut steps = 1;
        for &(machine, amount) in &mode.needs {
            let (column, capacity) = self.columns[machine];
            if capacity > 1 {
                steps += (end - start) as u64 / 2;
                for minute in start..end {
                    let used = &mut self.used[minute * self.shared + column];
                    *used += amount;
                    self.full[minute / 64 * width + machine] |= u64::from(*used == capacity) << (minute % 64);
                }
                continue;
            }
            let mut minute = start;
            while minute < end {
                let count = (end - minute).min(64 - minute % 64);
                self.full[minute / 64 * width + machine] |= u64::MAX >> (64 - count) << (minute % 64);
                minute += count;
                steps += 1;
            }
        }
        steps
    }
}

/// `(time, room)`: the room that a machine has from each time until the next. The last has all of it.
struct Levels(Vec<(i32, i32)>);

impl Levels {
    fn free_from(&self, mut start: i32, minutes: i32, amount: i32, steps: &mut u64) -> i32 {
        let first = self.0.partition_point(|level| level.0 <= start) - 1;
        *steps += 5;
        for pair in self.0[first..].windows(2) {
            *steps += 1;
            if pair[0].0 >= start + minutes {
                break;
            } else if pair[0].1 < amount {
                start = pair[1].0;
            }
        }
        start
    }

    fn book(&mut self, start: i32, end: i32, amount: i32) -> u64 {
        let (first, last) = (self.split(start), self.split(end));
        for level in &mut self.0[first..last] {
            level.1 -= amount;
        }
        for index in [last, first] {
            if index > 0 && self.0[index - 1].1 == self.0[index].1 {
                self.0.remove(index);
            }
        }
        (16 + last - first + self.0.len() / 8) as u64
    }

    fn split(&mut self, time: i32) -> usize {
        let index = self.0.partition_point(|level| level.0 < time);
        if self.0.get(index).is_none_or(|level| level.0 != time) {
            self.0.insert(index, (time, self.0[index - 1].1));
        }
        index
    }
}
