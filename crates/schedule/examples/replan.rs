//! Times `arrange` on generated mornings with two departures, and prints a Markdown table.

#[expect(dead_code, reason = "only the mornings are used here")]
#[path = "../tests/schedule/problems.rs"]
mod problems;

use std::time::Instant;

use threshold_schedule::{Arrangement, Budget, Problem, ProblemError, Wishes, arrange, arrange_quickly};

type Planner = fn(&Problem, &Wishes, Budget) -> Result<Option<Arrangement>, ProblemError>;

fn main() {
    println!("| Tasks | Mornings | First plan | Nothing changed | Running late | One what-if |");
    println!("|---|---|---|---|---|---|");
    for (people, chores, mornings) in [(2, 3, 100), (4, 6, 100), (5, 10, 100), (8, 20, 30), (50, 98, 10)] {
        let mut times = [const { Vec::new() }; 4];
        let mut tasks = 0;
        for seed in 0..mornings {
            let mut timed = |column: usize, planner: Planner, problem: &Problem, wishes: &Wishes| {
                let began = Instant::now();
                let found = planner(problem, wishes, Budget::INTERACTIVE);
                times[column].push(began.elapsed().as_secs_f64() * 1000.0);
                found.expect("mornings are well formed").expect("mornings have no deadlines")
            };
            let (mut problem, targets) = problems::morning(&mut fastrand::Rng::with_seed(seed), people, chores);
            tasks = problem.tasks.len();
            let mut wishes = Wishes { targets, previous: Vec::new(), calm_margin: 5 };
            wishes.previous = timed(0, arrange, &problem, &wishes).slots.into_iter().map(Some).collect();
            timed(1, arrange, &problem, &wishes);

            problem.tasks[tasks / 2].options.iter_mut().for_each(|way| way.minutes += 6);
            wishes.targets.iter_mut().for_each(|target| target.due /= 3);
            timed(2, arrange, &problem, &wishes);
            timed(3, arrange_quickly, &problem, &wishes);
        }
        let cells = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            format!("{:.1} / {:.1}", times[times.len() / 2], times[times.len() - 1])
        });
        println!("| {tasks} | {mornings} | {} |", cells.join(" | "));
    }
    println!("\nMilliseconds: the median and the slowest.");
}
