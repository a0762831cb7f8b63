//! `threshold-cli export`: the household as a file.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use serde_json::Map;

use crate::client::{Server, words};

/// Writes the server's household as a file.
#[derive(Debug, clap::Args)]
pub struct Export {
    /// Where to write it [default: standard output]
    file: Option<PathBuf>,

    #[command(flatten)]
    server: Server,
}

pub fn run(args: &Export) -> anyhow::Result<()> {
    let exported = args.server.connect()?.call("export_household", Map::new())?.structured;
    let text = words(&exported["file"]);
    match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => std::fs::write(path, text).with_context(|| format!("cannot write {}", path.display())),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}
