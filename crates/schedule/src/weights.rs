//! Prices machine time by how scarce it is.
//!
//! The prices are the dual of a linear programme that ignores order: share each task among its modes so that the
//! busiest machine is as idle as it can be. Columns are whole assignments, generated as needed, so the basis has only
//! a row for each machine. Any prices give a valid bound, so rounding errors cost strength and never correctness.

use crate::model::Model;

/// The dearest machine's weight.
pub(crate) const FULL_WEIGHT: i64 = 1 << 12;
const MOST_ROWS: usize = 32;
const TOLERANCE: f64 = 1e-7;

/// A weight for each machine, given the modes that are `open` and the unit minutes that each machine can `supply`.
pub(crate) fn weights(model: &Model, open: impl Fn(usize) -> bool, supply: &[i64], steps: &mut u64) -> Vec<i64> {
    let shares = Shares::new(model, open, supply);
    let prices = shares.prices(steps);
    *steps += 6 * model.size;
    let per_minute = |row: usize| prices[row] / supply[shares.machines[row]] as f64;
    let dearest = (0..prices.len()).map(per_minute).fold(f64::MIN_POSITIVE, f64::max);
    let mut weights = vec![0; supply.len()];
    for (row, &machine) in shares.machines.iter().enumerate() {
        weights[machine] = (per_minute(row) / dearest * FULL_WEIGHT as f64 + 0.5) as i64;
    }
    weights
}

/// The fraction of each contested machine that each mode takes.
struct Shares {
    /// The machine of each row.
    machines: Vec<usize>,
    /// What the tasks without a choice take.
    fixed: Vec<f64>,
    /// `(row, share)`, then where each mode's run of them ends, then where each task's run of modes ends.
    shares: Vec<(usize, f64)>,
    mode_ends: Vec<usize>,
    task_ends: Vec<usize>,
}

impl Shares {
    fn new(model: &Model, open: impl Fn(usize) -> bool, supply: &[i64]) -> Self {
        let share = |mode: usize, &(machine, amount): &(usize, i32)| {
            f64::from(model.modes[mode].minutes) * f64::from(amount) / supply[machine].max(1) as f64
        };
        let mut demand = vec![0.0; supply.len()];
        for job in &model.jobs {
            let count = job.modes.clone().filter(|&mode| open(mode)).count() as f64;
            for mode in job.modes.clone().filter(|&mode| open(mode)) {
                model.modes[mode].needs.iter().for_each(|need| demand[need.0] += share(mode, need) / count);
            }
        }
        let mut machines: Vec<usize> = (0..supply.len()).filter(|&m| demand[m] > 0.0 && supply[m] > 0).collect();
        machines.sort_by(|&a, &b| demand[b].total_cmp(&demand[a]));
        machines.truncate(MOST_ROWS);
        let mut row_of = vec![None; supply.len()];
        machines.iter().enumerate().for_each(|(row, &machine)| row_of[machine] = Some(row));

        let fixed = vec![0.0; machines.len()];
        let mut this = Self { machines, fixed, shares: Vec::new(), mode_ends: vec![0], task_ends: vec![0] };
        for job in &model.jobs {
            let modes = job.modes.clone().filter(|&mode| open(mode));
            let has_choice = modes.clone().count() > 1;
            for mode in modes {
                let taken =
                    model.modes[mode].needs.iter().filter_map(|need| Some((row_of[need.0]?, share(mode, need))));
                if has_choice {
                    this.shares.extend(taken);
                    this.mode_ends.push(this.shares.len());
                } else {
                    taken.for_each(|(row, share)| this.fixed[row] += share);
                }
            }
            this.task_ends.extend(has_choice.then_some(this.mode_ends.len() - 1));
        }
        this
    }

    /// Fills `column` with the shares of the cheapest assignment, and returns its cost.
    fn cheapest(&self, prices: &[f64], column: &mut [f64]) -> f64 {
        column.copy_from_slice(&self.fixed);
        for task in self.task_ends.windows(2) {
            let mut best = (f64::INFINITY, &self.shares[..0]);
            for mode in self.mode_ends[task[0]..=task[1]].windows(2) {
                let shares = &self.shares[mode[0]..mode[1]];
                let cost = shares.iter().map(|&(row, share)| prices[row] * share).sum();
                best = if cost < best.0 { (cost, shares) } else { best };
            }
            best.1.iter().for_each(|&(row, share)| column[row] += share);
        }
        dot(prices, column)
    }

    /// The revised simplex method on: run as many copies of the tasks as the machines allow.
    fn prices(&self, steps: &mut u64) -> Vec<f64> {
        let rows = self.machines.len();
        let mut inverse: Vec<f64> = (0..rows * rows).map(|cell| f64::from(cell % (rows + 1) == 0)).collect();
        let (mut values, mut prices) = (vec![1.0; rows], vec![0.0; rows]);
        let (mut column, mut direction, mut pivot_row) = (prices.clone(), prices.clone(), prices.clone());
        let mut best = (0.0, prices.clone());
        for _ in 0..20 + 8 * rows {
            *steps += (self.shares.len() + 2 * self.mode_ends.len() + rows * rows) as u64;
            let gain = if let Some(row) = prices.iter().position(|&price| price < -TOLERANCE) {
                column.fill(0.0);
                column[row] = 1.0;
                -prices[row]
            } else {
                let cost = self.cheapest(&prices, &mut column);
                let busiest = cost / prices.iter().sum::<f64>().max(TOLERANCE);
                if busiest > best.0 {
                    best.0 = busiest;
                    best.1.copy_from_slice(&prices);
                }
                1.0 - cost
            };
            if gain < TOLERANCE || rows == 0 {
                break;
            }
            direction.iter_mut().zip(inverse.chunks(rows)).for_each(|(cell, row)| *cell = dot(row, &column));
            let limits = (0..rows).filter(|&row| direction[row] > TOLERANCE);
            let ratio = |row: &usize| values[*row] / direction[*row];
            let Some(leaving) = limits.min_by(|a, b| ratio(a).total_cmp(&ratio(b))) else { break };

            let (scale, step) = (direction[leaving], ratio(&leaving));
            pivot_row.iter_mut().zip(&inverse[leaving * rows..]).for_each(|(cell, old)| *cell = old / scale);
            direction[leaving] -= 1.0;
            for (row, cells) in inverse.chunks_mut(rows).enumerate() {
                cells.iter_mut().zip(&pivot_row).for_each(|(cell, pivot)| *cell -= direction[row] * pivot);
                values[row] -= direction[row] * step;
            }
            prices.iter_mut().zip(&pivot_row).for_each(|(price, pivot)| *price += gain * pivot);
        }
        best.1.into_iter().map(|price| price.max(0.0)).collect()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
