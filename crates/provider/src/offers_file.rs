//! Reads the offers file as a spreadsheet saves it. What could be read two ways is refused, never guessed.

use std::{collections::BTreeMap, fmt::Display, str::FromStr};

use csv::{ReaderBuilder, StringRecord};
use jiff::civil::{Date, Time};
use threshold_care::{Kind, MAX_AREAS, Moment, Offer};

use crate::Error;

pub const MAX_FILE_BYTES: usize = 2 << 20;
pub const MAX_ROWS: usize = 10_000;

const REQUIRED: [&str; 8] = ["id", "kind", "date", "from", "until", "areas", "meets", "places"];
const OPTIONAL: [&str; 3] = ["until date", "admission closes", "location"];
/// How far down the header may be.
const TITLE_ROWS: usize = 30;
const MOST_TOLD: usize = 10;

/// Each offer's `left` is its number of places. Columns that are not Threshold's are passed over.
///
/// # Errors
/// A line for each of the first faults, with its row, its column and the fix.
pub fn read_offers(bytes: &[u8]) -> Result<Vec<Offer>, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::Refused(format!("The file is larger than {} MiB.", MAX_FILE_BYTES >> 20)));
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let (delimiter, header_at, header) = find_header(&text).map_err(Error::Refused)?;
    let (mut offers, mut faults, mut seen) = (Vec::new(), Vec::new(), BTreeMap::new());
    for record in records(&text, delimiter).skip(header_at + 1) {
        if record.iter().all(|cell| cell.trim().is_empty()) || names(&record) == header {
            continue;
        }
        if offers.len() == MAX_ROWS {
            return Err(Error::Refused(format!("The file has more than {MAX_ROWS} offers. Leave out the past ones.")));
        }
        let line = record.position().map_or(0, csv::Position::line);
        let offer = Row { header: &header, record: &record }.offer().and_then(|offer| {
            match seen.insert(offer.id.clone(), line) {
                Some(first) => Err(format!("{} is on line {first} too; give each offer its own id", offer.id)),
                None => Ok(offer),
            }
        });
        match offer {
            Ok(offer) => offers.push(offer),
            Err(fault) => faults.push(format!("Line {line}: {fault}.")),
        }
        if faults.len() == MOST_TOLD {
            break;
        }
    }
    if offers.is_empty() && faults.is_empty() {
        faults.push("The file has a header and no offers. To offer nothing, stop taking requests instead.".to_owned());
    }
    if faults.is_empty() { Ok(offers) } else { Err(Error::Refused(faults.join("\n"))) }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    // Text that is already decoded, in rows of any length, cannot fail to be read.
    let reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten()
}

fn names(record: &StringRecord) -> Vec<String> {
    let letters = |cell: &str| cell.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let known = |cell: String| REQUIRED.into_iter().chain(OPTIONAL).find(|name| letters(name) == cell);
    record.iter().map(|cell| known(letters(cell)).unwrap_or_default().to_owned()).collect()
}

/// The row, under any usual delimiter, that names the most columns.
fn find_header(text: &str) -> Result<(u8, usize, Vec<String>), String> {
    let rows = b",;\t|".iter().flat_map(|&delimiter| {
        records(text, delimiter).take(TITLE_ROWS).enumerate().map(move |(at, record)| (delimiter, at, names(&record)))
    });
    let lacks = |header: &[String]| REQUIRED.into_iter().filter(|name| !header.iter().any(|it| it == name)).collect();
    let (delimiter, at, header) = rows.min_by_key(|(.., header)| Vec::len(&lacks(header))).unwrap_or_default();
    let missing: Vec<_> = lacks(&header);
    if !missing.is_empty() {
        return Err(format!(
            "The header lacks these columns: {}. Save the file as CSV, with them.",
            missing.join(", ")
        ));
    }
    match header.iter().enumerate().find(|(at, name)| !name.is_empty() && header[..*at].contains(name)) {
        Some((_, name)) => Err(format!("The header has the column \"{name}\" twice. Keep one.")),
        None => Ok((delimiter, at, header)),
    }
}

struct Row<'a> {
    header: &'a [String],
    record: &'a StringRecord,
}

impl Row<'_> {
    fn offer(&self) -> Result<Offer, String> {
        if self.record.iter().skip(self.header.len()).any(|cell| !cell.trim().is_empty()) {
            return Err("it has more cells than the header; put a list in quotation marks".to_owned());
        }
        let (id, kind, day) = (self.need("id", code)?, self.need("kind", code)?, self.need("date", date)?);
        let last_day = self.read("until date", date)?;
        if kind == Kind::Bed && last_day.is_none() {
            return Err("a bed needs \"until date\", the day that the stay must end".to_owned());
        }
        let on = |day: Date, time| Moment::from(day.to_datetime(time));
        let offer = Offer {
            id,
            kind,
            starts: on(day, self.need("from", time)?),
            ends: on(last_day.unwrap_or(day), self.need("until", time)?),
            admits_until: self.read("admission closes", time)?.map(|time| on(day, time)),
            location: self.read("location", code)?,
            areas: self.need("areas", list)?,
            meets: self.read("meets", list)?.unwrap_or_default(),
            left: self.need("places", places)?,
        };
        if !(1..=MAX_AREAS).contains(&offer.areas.len()) {
            return Err(format!("an offer serves 1 to {MAX_AREAS} areas"));
        }
        offer.fault().map_or(Ok(offer), |fault| Err(fault.to_owned()))
    }

    fn read<T>(&self, column: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        let cell = self.header.iter().position(|name| name == column).and_then(|at| self.record.get(at));
        let cell = cell.map(str::trim).filter(|cell| !cell.is_empty());
        let shown = |cell: &str| cell.chars().filter(|c| !c.is_control()).take(40).collect::<String>();
        cell.map(|cell| parse(cell).map_err(|fix| format!("{column} is \"{}\"; {fix}", shown(cell)))).transpose()
    }

    fn need<T>(&self, column: &str, parse: fn(&str) -> Result<T, String>) -> Result<T, String> {
        self.read(column, parse)?.ok_or_else(|| format!("\"{column}\" is empty; fill it in"))
    }
}

fn code<T: FromStr<Err: Display>>(cell: &str) -> Result<T, String> {
    cell.parse().map_err(|error: T::Err| error.to_string())
}

fn list<T: FromStr<Err: Display> + PartialEq>(cell: &str) -> Result<Vec<T>, String> {
    let mut items = Vec::new();
    for word in cell.split(|c: char| c.is_whitespace() || ",;/|".contains(c)).filter(|word| !word.is_empty()) {
        let item = code(word)?;
        if items.len() <= MAX_AREAS && !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(items)
}

fn places(cell: &str) -> Result<u32, String> {
    // Three zeros could be a thousand.
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    whole.parse().ok().filter(|places| *places <= 9999).ok_or_else(|| "write a whole number from 0 to 9999".to_owned())
}

fn date(cell: &str) -> Result<Date, String> {
    const ORDERS: [&str; 7] = ["%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
    let midnights = [" 00:00:00", "T00:00:00", " 00:00", " 0:00"];
    let day = midnights.iter().find_map(|midnight| cell.strip_suffix(midnight)).unwrap_or(cell);
    let spaced = day.split([' ', '-', '/', '.', ',']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let readings = ORDERS.iter().filter_map(|order| Date::strptime(order, &spaced).ok());
    let mut dates: Vec<_> = readings.filter(|date| (2000..2100).contains(&date.year())).collect();
    dates.dedup();
    match dates[..] {
        [date] => Ok(date),
        [one, other] => Err(format!("that could be two dates, so write {one} or {other}")),
        _ => Err("write a date with its whole year, like 2027-01-07".to_owned()),
    }
}

fn time(cell: &str) -> Result<Time, String> {
    const FORMS: [&str; 5] = ["%H:%M", "%H:%M:00", "%I:%M%p", "%I:%M:00%p", "%I%p"];
    let plain = cell.split_whitespace().collect::<String>().to_uppercase().replace(".M.", "M").replace(['.', 'H'], ":");
    // A spreadsheet makes 6.4 of 6.40, which would be read as four minutes past.
    let has_whole_minutes =
        plain.split(':').nth(1).is_none_or(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 2);
    let time = FORMS.iter().find_map(|form| Time::strptime(form, &plain).ok()).filter(|_| has_whole_minutes);
    time.ok_or_else(|| "write a time like 06:40".to_owned())
}
