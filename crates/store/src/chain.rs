//! A household's state and its chain of receipts, which only ever change together.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};
use threshold_receipts::Verifier;

use crate::{Beside, Broken, Entry, Error, Head, Receipt, Store};

const RECEIPTS: &str = "SELECT sequence, id, header, hash, salt, body FROM receipts WHERE household = ?";

/// All that one transaction stores.
#[derive(Debug, Clone, Copy)]
pub struct Commit<'a> {
    pub base: Base<'a>,
    pub entry: Entry<'a>,
    pub next_due: Option<Timestamp>,
    pub request: Option<Request<'a>>,
    pub beside: &'a [Beside],
}

/// What a commit was decided on.
#[derive(Debug, Clone, Copy)]
pub enum Base<'a> {
    /// The household does not exist yet.
    Nothing,
    Head(&'a Head),
    /// Whatever is there is thrown away, receipts and all.
    Wiped,
}

/// What lets a retry be told from a new request.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub key: &'a str,
    pub fingerprint: &'a str,
}

/// Every method fails when the database does.
impl Store {
    /// Gives the new head, or `None` when another writer got in first and nothing was stored.
    pub fn commit(&self, commit: &Commit<'_>) -> Result<Option<Head>, Error> {
        let Entry { household, state, .. } = commit.entry;
        let previous = if let Base::Head(head) = commit.base { Some(head) } else { None };
        let receipt = Receipt::append(previous, &commit.entry)?;
        let sequence = receipt.sequence.cast_signed();
        self.write(|db| {
            if matches!(commit.base, Base::Wiped) {
                db.execute("DELETE FROM households WHERE id = ?", [household])?;
            }
            if head(db, household)?.as_ref() != previous {
                return Ok(None);
            }
            db.prepare_cached(
                "INSERT INTO households VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET sequence = ?2, hash = ?3, next_due = ?4, state = ?5",
            )?
            .execute(params![
                household,
                sequence,
                receipt.hash,
                commit.next_due.map(Timestamp::as_second),
                state
            ])?;
            let Receipt { id, header, hash, salt, body, .. } = &receipt;
            db.prepare_cached("INSERT INTO receipts VALUES (?, ?, ?, ?, ?, ?, ?)")?
                .execute(params![household, sequence, id, header, hash, salt, body])?;
            if let Some(Request { key, fingerprint }) = commit.request {
                db.prepare_cached("INSERT INTO requests VALUES (?, ?, ?, ?)")?.execute([
                    household,
                    key,
                    fingerprint,
                    id,
                ])?;
            }
            crate::beside::put(db, household, commit.beside)?;
            Ok(Some(receipt.head()))
        })
    }

    pub fn head(&self, household: &str) -> Result<Option<Head>, Error> {
        self.read(|db| head(db, household))
    }

    /// The state and its head. A state that its receipt does not vouch for is refused, so that the next change cannot
    /// make an alteration look genuine.
    pub fn load(&self, household: &str) -> Result<Option<(Head, Vec<u8>)>, Error> {
        self.read(|db| {
            let db = db.unchecked_transaction()?;
            let Some((head, state)) = state(&db, household)? else { return Ok(None) };
            let last = (db.prepare_cached(&format!("{RECEIPTS} AND sequence = ?"))?)
                .query_row(params![household, head.sequence.cast_signed()], receipt)
                .optional()?;
            let last = last.ok_or(Broken::Missing { sequence: head.sequence })?;
            last.check_state(&state)?;
            if last.head() != head {
                return Err(Broken::State { sequence: head.sequence }.into());
            }
            Ok(Some((head, state)))
        })
    }

    /// The fingerprint and the receipt id that a request key was first stored with.
    pub fn request(&self, household: &str, key: &str) -> Result<Option<(String, String)>, Error> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT fingerprint, receipt FROM requests WHERE household = ? AND key = ?")?;
            Ok(query.query_row([household, key], |row| Ok((row.get(0)?, row.get(1)?))).optional()?)
        })
    }

    pub fn receipt(&self, household: &str, id: &str) -> Result<Option<Receipt>, Error> {
        self.read(|db| {
            Ok(db.prepare_cached(&format!("{RECEIPTS} AND id = ?"))?.query_row([household, id], receipt).optional()?)
        })
    }

    /// Up to `count` receipts, from sequence `last` backwards.
    pub fn receipts(&self, household: &str, last: u64, count: usize) -> Result<Vec<Receipt>, Error> {
        self.read(|db| {
            let mut query = db.prepare_cached(&format!("{RECEIPTS} AND sequence <= ? ORDER BY sequence DESC"))?;
            let rows = query.query_map(params![household, i64::try_from(last).unwrap_or(i64::MAX)], receipt)?;
            Ok(rows.take(count).collect::<Result<_, _>>()?)
        })
    }

    /// Checks the whole chain and the state, and gives the head; `None` when there is no such household.
    ///
    /// # Errors
    /// [`Error::Broken`] names the first receipt that was altered.
    pub fn verify(&self, household: &str) -> Result<Option<Head>, Error> {
        self.read(|db| {
            let db = db.unchecked_transaction()?;
            let Some((head, state)) = state(&db, household)? else { return Ok(None) };
            let mut verifier = Verifier::new(household);
            // A receipt renumbered to before the first shows as the gap that it left, or else as a stray at the end.
            for numbers in [">= 1", "< 1"] {
                let mut query = db.prepare(&format!("{RECEIPTS} AND sequence {numbers} ORDER BY sequence"))?;
                for receipt in query.query_map([household], receipt)? {
                    verifier.check(&receipt?)?;
                }
            }
            Ok(Some(verifier.finish(head, &state)?))
        })
    }
}

fn head(db: &Connection, household: &str) -> Result<Option<Head>, Error> {
    let mut query = db.prepare_cached("SELECT sequence, hash FROM households WHERE id = ?")?;
    Ok(query.query_row([household], head_in).optional()?)
}

fn state(db: &Connection, household: &str) -> Result<Option<(Head, Vec<u8>)>, Error> {
    let mut query = db.prepare_cached("SELECT sequence, hash, state FROM households WHERE id = ?")?;
    Ok(query.query_row([household], |row| Ok((head_in(row)?, bytes(row, 2)?))).optional()?)
}

fn head_in(row: &Row<'_>) -> rusqlite::Result<Head> {
    Ok(Head { sequence: row.get::<_, i64>(0)?.cast_unsigned(), hash: row.get(1)? })
}

fn receipt(row: &Row<'_>) -> rusqlite::Result<Receipt> {
    let text = |column| bytes(row, column).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Receipt {
        sequence: row.get_ref(0)?.as_i64().unwrap_or_default().cast_unsigned(),
        id: text(1)?,
        header: bytes(row, 2)?,
        hash: text(3)?,
        salt: bytes(row, 4)?,
        body: bytes(row, 5)?,
    })
}

/// An edit by hand may leave a value of any type, and `verify` must still get as far as naming its receipt.
fn bytes(row: &Row<'_>, column: usize) -> rusqlite::Result<Vec<u8>> {
    Ok(row.get_ref(column)?.as_bytes().unwrap_or_default().to_vec())
}
