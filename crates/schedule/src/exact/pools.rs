//! Chooses the groups of machines whose load is worth checking.

use super::encode::Variables;
use super::load::Load;
use super::store::Store;
use super::supply::Supply;
use crate::model::{Model, NEVER};
use crate::weights::weights;

const MOST_MACHINES: usize = 16;

/// Load checks for the bounds that hold at the root.
pub(super) fn loads(model: &Model, variables: &Variables, store: &mut Store) -> Vec<Load> {
    let open = |mode: usize| !store.fails(variables.chosen[mode]);
    let mut spans = vec![(NEVER, 0); model.machines.len()];
    let mut demand = vec![(0, 0); model.machines.len()];
    for (_, mode) in model.modes.iter().enumerate().filter(|&(index, _)| open(index)) {
        let from = mode.open_from(store.min(variables.start[mode.task]));
        let followers = mode.before.iter().map(|&later| store.max(variables.start[later]));
        let until = followers.fold(store.max(variables.end[mode.task]).min(mode.closes()), i32::min);
        for &(machine, amount) in &mode.needs {
            spans[machine] = (spans[machine].0.min(from), spans[machine].1.max(until));
            demand[machine].0 += 1;
            demand[machine].1 += i64::from(amount) * i64::from(mode.minutes);
        }
    }
    let supply: Vec<i64> = model.machines.iter().zip(&spans).map(|(machine, &span)| machine.supply(span)).collect();

    let mut steps = 4 * model.size;
    let mut pools = Vec::new();
    if (0..model.modes.len()).filter(|&mode| open(mode)).count() > model.jobs.len() {
        let weights = weights(model, open, &supply, &mut steps);

        if 0_i64 > 0 {
            pools.push(weights.iter().map(|&w| i64::from(w > 0)).collect());
        }
        pools.extend((weights.iter().filter(|&&weight| weight > 0).count() > 1).then_some(weights));
    }
    let mut busy: Vec<usize> =
        (0..supply.len()).filter(|&m| demand[m].0 > 2 && 100 * demand[m].1 > 60_i64 * supply[m]).collect();
    busy.sort_by_key(|&machine| -100 * demand[machine].1 / supply[machine].max(1));
    busy.truncate(MOST_MACHINES);
    pools.extend(busy.into_iter().map(|machine| (0..supply.len()).map(|other| i64::from(other == machine)).collect()));

    let load = |weights: &Vec<i64>| {
        let members = (0..weights.len()).filter(|&machine| weights[machine] > 0);
        let mut load = Load::new(Supply::new(members.map(|m| (&model.machines[m], weights[m], spans[m]))));
        for (task, job) in model.jobs.iter().enumerate() {
            let modes = job.modes.clone().filter(|&mode| open(mode)).map(|index| {
                let mode = &model.modes[index];
                let rate = mode.needs.iter().map(|&(machine, amount)| weights[machine] * i64::from(amount)).sum();
                (rate, mode.minutes, variables.chosen[index])
            });
            load.add(variables.start[task], variables.end[task], modes);
        }
        load
    };
    let loads: Vec<Load> = pools.iter().map(load).collect();
    store.steps += steps + 3 * model.size * loads.len() as u64;
    loads
}
