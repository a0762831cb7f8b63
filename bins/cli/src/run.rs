//! `threshold-cli run`: scenario files.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, ensure};

use crate::scenario::{Rehearsal, Scenario};

/// Plays scenario files in memory, on a virtual clock.
#[derive(Debug, clap::Args)]
pub struct Run {
    #[arg(value_name = "SCENARIO", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Run) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    let mut failed = Vec::new();
    for path in &args.files {
        let name = path.display().to_string();
        let scenario = Scenario::read(path)?;
        let mut rehearsal = Rehearsal::begin(&scenario)?;
        writeln!(out, "{name}")?;
        for (number, step) in (1..).zip(&scenario.steps) {
            let played = rehearsal.play(step).with_context(|| format!("{name}: step {number}"))?;
            writeln!(
                out,
                "{:>6} {number:>2}  {}",
                if played.failures.is_empty() { "ok" } else { "FAILED" },
                played.line
            )?;
            played.failures.iter().try_for_each(|failure| writeln!(out, "{:11}{failure}", ""))?;
            // Later steps build on this one, so their failures would say nothing new.
            if !played.failures.is_empty() {
                failed.push(format!("{name} failed at step {number}: {}", played.failures.join("; ")));
                break;
            }
        }
    }
    ensure!(failed.is_empty(), failed.join("\n"));
    Ok(())
}
