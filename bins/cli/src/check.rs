//! `threshold-cli check`: the faults in a household file.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use crate::files;

/// Checks a household file, and gives the line of each fault.
#[derive(Debug, clap::Args)]
pub struct Check {
    /// The household file, or - for standard input
    file: PathBuf,

    /// Print the file as it was understood
    #[arg(long)]
    print: bool,
}

pub fn run(args: &Check) -> anyhow::Result<()> {
    let (_, setup) = files::household(&args.file)?;
    if args.print {
        return Ok(io::stdout().write_all(setup.to_file().as_bytes())?);
    }
    let (name, people, routines) = (&setup.name, setup.people.len(), setup.routines.len());
    let tasks: usize = setup.routines.values().map(|routine| routine.tasks.len()).sum();
    Ok(writeln!(io::stdout(), "{name} has no faults. People: {people}, routines: {routines}, tasks: {tasks}.")?)
}
