//! `threshold-cli calendar`: shows how a calendar file is read.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;
use threshold_calendar::{Expansion, MAX_BYTES, Occurrence, Window, expand};

#[derive(Debug, clap::Subcommand)]
pub enum Calendar {
    /// Lists what an .ics file holds between two days.
    Expand {
        /// The calendar, or - for standard input.
        file: PathBuf,

        /// The first day, such as 2027-06-01.
        #[arg(long, value_name = "DATE")]
        from: Date,

        /// The day after the last.
        #[arg(long, value_name = "DATE")]
        to: Date,

        /// Where the days begin and times without a zone are read, such as Europe/Berlin.
        #[arg(long, value_parser = TimeZone::get)]
        zone: TimeZone,

        /// Print JSON, with times in UTC.
        #[arg(long)]
        json: bool,
    },
}

/// Fails on a file that is not a whole calendar. A bad event is only a warning, on standard error.
pub fn run(command: &Calendar) -> anyhow::Result<()> {
    let Calendar::Expand { file, from, to, zone, json } = command;
    anyhow::ensure!(from < to, "--to is the day after the last, so it must be later than --from");
    let window = Window { from: *from, to: *to, zone: zone.clone() };
    let found = read(file, &window).with_context(|| format!("cannot read {}", file.display()))?;
    for warning in &found.warnings {
        writeln!(io::stderr(), "warning: {warning}")?;
    }
    match print(&found.occurrences, zone, *json) {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

fn read(path: &Path, window: &Window) -> anyhow::Result<Expansion> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    // One byte past the limit is enough to refuse an endless stream.
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(expand(&bytes, window)?)
}

fn print(occurrences: &[Occurrence], zone: &TimeZone, json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        let rows: Vec<_> = occurrences.iter().map(|occurrence| Row::new(occurrence, zone)).collect();
        serde_json::to_writer(&mut out, &rows)?;
        writeln!(out)?;
    } else if occurrences.is_empty() {
        writeln!(out, "Nothing in these days.")?;
    } else {
        occurrences.iter().try_for_each(|occurrence| writeln!(out, "{}", line(occurrence, zone)))?;
    }
    out.flush()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Row<'a> {
    uid: &'a str,
    start: String,
    end: String,
    summary: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recurrence_id: Option<&'a str>,
    all_day: bool,
    busy: bool,
}

impl<'a> Row<'a> {
    fn new(occurrence: &'a Occurrence, zone: &TimeZone) -> Self {
        let all_day = occurrence.all_day;
        let show = |time: Timestamp| if all_day { zone.to_datetime(time).date().to_string() } else { time.to_string() };
        Self {
            uid: &occurrence.uid,
            start: show(occurrence.start),
            end: show(occurrence.end),
            summary: &occurrence.summary,
            location: occurrence.location.as_deref(),
            recurrence_id: occurrence.recurrence_id.as_deref(),
            all_day,
            busy: occurrence.busy,
        }
    }
}

fn line(occurrence: &Occurrence, zone: &TimeZone) -> String {
    let (start, end) = (zone.to_datetime(occurrence.start), zone.to_datetime(occurrence.end));
    let hours = match end.date().yesterday() {
        Ok(last) if occurrence.all_day && last > start.date() => format!("all day, to {last}"),
        _ if occurrence.all_day => "all day".to_owned(),
        _ if end == start => start.strftime("%H:%M").to_string(),
        _ if end.date() == start.date() => format!("{}-{}", start.strftime("%H:%M"), end.strftime("%H:%M")),
        _ => format!("{} to {}", start.strftime("%H:%M"), end.strftime("%F %H:%M")),
    };
    let place = occurrence.location.as_ref().map(|place| format!(" ({place})")).unwrap_or_default();
    // A feed's text must not be able to steer the terminal.
    format!("{}  {hours:11}  {}{place}", start.strftime("%a %F"), occurrence.summary).replace(char::is_control, " ")
}
