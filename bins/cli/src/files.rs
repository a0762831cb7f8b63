//! The files and folders that commands are pointed at.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, ensure};
use threshold_household::{Setup, setup::limits};
use threshold_service::Data;

#[derive(Debug, clap::Args)]
pub struct DataFolder {
    /// The server's data folder [default: "threshold" in the user's data directory]
    #[arg(long, value_name = "DIR", env = "THRESHOLD_DATA")]
    data: Option<PathBuf>,
}

impl DataFolder {
    /// `Data` has no clock, so no command on a folder can run a timer.
    pub fn open(&self) -> anyhow::Result<Data> {
        let folder = self.data.clone().or_else(|| Some(dirs::data_dir()?.join("threshold")));
        Ok(Data::open(&folder.context("there is no data directory for this user; give --data DIR")?)?)
    }
}

/// A file's text, or standard input's for `-`.
pub fn text(path: &Path, most_bytes: usize) -> anyhow::Result<String> {
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        // One byte past the limit is enough to refuse an endless stream.
        let mut bytes = Vec::new();
        source.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() <= most_bytes, "the file is larger than {} kB", most_bytes / 1024);
        String::from_utf8(bytes).map_err(|_| anyhow!("this is not UTF-8 text; save it as UTF-8"))
    };
    read().with_context(|| path.display().to_string())
}

/// A household file's text, and what it says. Each fault is a line that begins with the file's name.
pub fn household(path: &Path) -> anyhow::Result<(String, Setup)> {
    let text = text(path, limits::FILE_BYTES)?;
    let setup = Setup::from_file(&text).map_err(|faults| {
        let lines: Vec<_> = faults.0.iter().map(|fault| format!("{}: {fault}", path.display())).collect();
        anyhow!(lines.join("\n"))
    })?;
    Ok((text, setup))
}
