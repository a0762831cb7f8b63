//! Moves a plan to the earliest times that keep its ways and its order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::heuristic::Timeline;
use crate::model::{Model, Plan};
use crate::problem::{Problem, Slot};

/// The same ways and the same order as `previous`, as early as possible. Its starts only give the order.
///
/// Tasks that cannot run together keep their order. Where a resource has room for two tasks at once, neither waits
/// for the other, and the earlier one has first claim.
///
/// Returns `None` if an entry is missing, if that order no longer works, or if the problem would be refused.
pub fn retime(problem: &Problem, previous: &[Option<Slot>]) -> Option<Vec<Slot>> {
    let model = Model::new(problem).ok().filter(|model| model.jobs.len() == previous.len())?;
    let mode = |(task, slot): (usize, &Option<Slot>)| model.mode_for(task, slot.as_ref()?.option);
    let modes: Vec<usize> = previous.iter().enumerate().map(mode).collect::<Option<_>>()?;
    let ranks: Vec<i64> = previous.iter().flatten().map(|slot| slot.start.into()).collect();
    Some(model.slots(&in_order(&model, modes, &ranks)?))
}

/// Starts every task of a valid plan as early as its order allows. No task ends later.
pub(crate) fn left_shift(model: &Model, plan: Plan) -> Plan {
    let ranks: Vec<i64> = plan.start.iter().map(|&start| start.into()).collect();
    in_order(model, plan.mode.clone(), &ranks).unwrap_or(plan)
}

/// The steps that [`in_order`] takes.
pub(crate) fn steps(model: &Model) -> u64 {
    10 * model.size + model.pair_steps()
}

/// The earliest plan in these modes in which, of two tasks that clash, the one of lower rank goes first.
pub(crate) fn in_order(model: &Model, mode: Vec<usize>, ranks: &[i64]) -> Option<Plan> {
    let mut queue = model.order.clone();
    queue.sort_by_key(|&task| ranks[task]);
    let mut place = vec![0; queue.len()];
    let mut followers: Vec<Vec<usize>> = Vec::with_capacity(queue.len());
    let mut waiting = vec![0; queue.len()];
    for (index, &task) in queue.iter().enumerate() {
        let clashing = queue[index + 1..].iter().filter(|&&later| model.clash(mode[task], mode[later]));
        let later = model.jobs[task].next.iter().chain(&model.modes[mode[task]].before).chain(clashing);
        followers.push(later.copied().inspect(|&later| waiting[later] += 1).collect());
        place[task] = index;
    }

    let mut free: BinaryHeap<_> = (0..queue.len()).filter(|&index| waiting[queue[index]] == 0).map(Reverse).collect();
    let mut timeline = Timeline::new(model);
    let mut start = vec![0; queue.len()];
    while let Some(Reverse(index)) = free.pop() {
        let (task, mode) = (queue[index], &model.modes[mode[queue[index]]]);
        start[task] = timeline.fit(mode, start[task]);
        let end = start[task] + mode.minutes;
        if end > mode.closes() {
            return None;
        }
        timeline.book(mode, start[task]);
        for &later in &followers[index] {
            start[later] = start[later].max(end);
            waiting[later] -= 1;
            if waiting[later] == 0 {
                free.push(Reverse(place[later]));
            }
        }
    }
    waiting.iter().all(|&count| count == 0).then_some(Plan { mode, start })
}
