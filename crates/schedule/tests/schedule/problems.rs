//! Problems to test with.

use fastrand::Rng;
use threshold_schedule::{HORIZON, Person, Problem, Resource, Target, Task, Way};

pub fn way(people: &[usize], minutes: u32) -> Way {
    Way { people: people.to_vec(), minutes, ..Way::default() }
}

pub fn task(options: impl IntoIterator<Item = Way>) -> Task {
    Task { options: options.into_iter().collect(), ..Task::default() }
}

pub fn problem(people: usize, tasks: impl IntoIterator<Item = Task>) -> Problem {
    Problem { people: vec![Person::default(); people], resources: Vec::new(), tasks: tasks.into_iter().collect() }
}

/// Small enough for brute force, with every feature of the format.
pub fn tiny(rng: &mut Rng, tasks: usize) -> Problem {
    let people = (0..rng.usize(1..=3)).map(|_| Person { available: (rng.u8(..3) == 0).then(|| windows(rng)) });
    let mut problem = Problem { people: people.collect(), ..Problem::default() };
    problem.resources = (0..rng.usize(..=2)).map(|_| Resource { capacity: rng.u32(1..=4) }).collect();
    let mut order: Vec<usize> = (0..tasks).collect();
    rng.shuffle(&mut order);
    problem.tasks = vec![Task::default(); tasks];
    for (position, &index) in order.iter().enumerate() {
        let ways = rng.choice([1, 1, 1, 2, 2, 2, 3, 5]).unwrap();
        problem.tasks[index] = Task {
            after: order[..position].iter().copied().filter(|_| rng.u8(..5) == 0).collect(),
            release: if rng.u8(..4) == 0 { rng.u32(..6) } else { 0 },
            deadline: (rng.u8(..7) == 0).then(|| rng.u32(2..18)),
            options: (0..ways).map(|_| random_way(rng, &problem, &order[position + 1..])).collect(),
        };
    }
    problem
}

fn windows(rng: &mut Rng) -> Vec<(u32, u32)> {
    let mut time = 0;
    let mut windows = Vec::new();
    for _ in 0..rng.usize(1..=3) {
        let from = time + rng.u32(..3);
        time = from + rng.u32(..9);
        windows.push((from, time));
    }
    if rng.u8(..5) > 0 {
        windows.last_mut().unwrap().1 = HORIZON;
    }
    windows
}

fn random_way(rng: &mut Rng, problem: &Problem, later: &[usize]) -> Way {
    let mut uses = Vec::new();
    for (index, resource) in problem.resources.iter().enumerate() {
        if rng.bool() {
            let odd = rng.u8(..15) == 0;
            uses.push((index, if odd { rng.u32(..6) } else { rng.u32(1..=resource.capacity) }));
        }
    }
    Way {
        people: (0..problem.people.len()).filter(|_| rng.u8(..5) < 2).collect(),
        minutes: if rng.u8(..8) == 0 { 0 } else { rng.u32(1..=6) },
        uses,
        before: later.iter().copied().filter(|_| rng.u8(..8) == 0).collect(),
    }
}

/// The same problem in a finer unit of time.
pub fn scaled(problem: &Problem, factor: u32) -> Problem {
    let scale = |time: u32| time.saturating_mul(factor).min(HORIZON);
    let mut problem = problem.clone();
    for window in problem.people.iter_mut().flat_map(|person| person.available.iter_mut().flatten()) {
        *window = (scale(window.0), scale(window.1));
    }
    for task in &mut problem.tasks {
        (task.release, task.deadline) = (scale(task.release), task.deadline.map(scale));
        task.options.iter_mut().for_each(|way| way.minutes *= factor);
    }
    problem
}

/// A morning: each person has a routine and then leaves, and the first two share chores and help the rest. Whoever
/// does a task finishes it before leaving. Returns a target for each departure.
pub fn morning(rng: &mut Rng, people: usize, chores: usize) -> (Problem, Vec<Target>) {
    let (bathroom, kitchen) = (0, 1);
    let mut problem = problem(people, vec![task([way(&[], 2)]); 2]);
    problem.resources = vec![Resource { capacity: 1 + people as u32 / 7 }, Resource { capacity: 2 }];
    let away = rng.u32(10..30);
    problem.people[0].available = Some(vec![(0, away), (away + 10, HORIZON)]);
    let by = |people: &[usize], minutes, room: Option<usize>| Way {
        uses: room.map(|room| (room, 1)).into_iter().collect(),
        before: people.iter().map(|person| person % 2).collect(),
        ..way(people, minutes)
    };
    for person in 0..people {
        let first = problem.tasks.len();
        let steps = [(5..12, Some(bathroom)), (3..8, None), (7..14, None), (2..4, Some(bathroom))];
        for (step, (minutes, room)) in steps.into_iter().enumerate() {
            let minutes = rng.u32(minutes);
            let mut options = vec![by(&[person], minutes, room)];
            if person >= 2 && step != 2 {
                options = (0..2).map(|carer| by(&[carer, person], minutes + rng.u32(..3), room)).collect();
                options.extend(rng.bool().then(|| by(&[person], 2 * minutes, room)));
            }
            let after = (step % 2 == 1).then(|| first + step - 1).into_iter().collect();
            problem.tasks.push(Task { after, ..task(options) });
        }
    }
    for _ in 0..chores {
        let (minutes, room) = (rng.u32(1..8), rng.bool().then_some(kitchen));
        problem.tasks.push(task((0..2).map(|carer| by(&[carer], minutes + rng.u32(..3), room))));
    }
    let due = 6 * people as i32 + 2 * chores as i32;
    (problem, (0..2).map(|task| Target { task, due: due + rng.i32(0..30), firm: task == 0 }).collect())
}
