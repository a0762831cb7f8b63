//! What is stored beside a household's state: documents, secrets and the outbox.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Error, Store};

const COLUMNS: &str = "id, lane, topic, payload, state, attempts, created_at, settled_at, detail, tag";

/// Something that a commit stores along with the state, or that is stored by itself as bookkeeping.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Beside {
    /// `None` removes it.
    Document {
        name: String,
        bytes: Option<Vec<u8>>,
    },
    /// The bytes are already encrypted. `None` removes it.
    Secret {
        name: String,
        sealed: Option<Vec<u8>>,
    },
    Delivery(Delivery),
    /// Adds to the lines of a topic.
    Line {
        topic: String,
        bytes: Vec<u8>,
    },
    /// Gives up on whatever has this tag and is still waiting.
    Withdraw {
        tag: String,
        at: Timestamp,
    },
}

/// A row of the outbox. Its times are real, whatever the household's clock says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Delivery {
    pub id: String,
    /// The rows of one lane go out one at a time, in order. Lanes never wait for each other.
    pub lane: String,
    /// What it is about, to find it by.
    pub topic: String,
    /// What it can be withdrawn by.
    pub tag: Option<String>,
    pub payload: Vec<u8>,
    pub state: DeliveryState,
    pub attempts: u32,
    pub created_at: Timestamp,
    pub settled_at: Option<Timestamp>,
    /// Why the last attempt failed.
    pub detail: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeliveryState {
    Waiting,
    Done,
    Failed,
    Withdrawn,
}

const STATES: [(DeliveryState, &str); 4] = [
    (DeliveryState::Waiting, "waiting"),
    (DeliveryState::Done, "done"),
    (DeliveryState::Failed, "failed"),
    (DeliveryState::Withdrawn, "withdrawn"),
];

impl DeliveryState {
    pub fn as_str(self) -> &'static str {
        STATES.iter().find(|(state, _)| *state == self).map_or("", |(_, name)| name)
    }
}

/// Every method fails when the database does.
impl Store {
    /// Stores bookkeeping, which leaves no receipt.
    pub fn put(&self, household: &str, items: &[Beside]) -> Result<(), Error> {
        self.write(|db| put(db, household, items))
    }

    pub fn document(&self, household: &str, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.read(|db| fetch(db, "documents", household, name))
    }

    pub fn secret(&self, household: &str, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.read(|db| fetch(db, "secrets", household, name))
    }

    /// Takes the first waiting row of each lane that is due and not leased, and leases it until `until`.
    /// A row that waits for much longer than a lease was stamped before the clock was set back, and is due.
    pub fn lease(&self, household: &str, now: Timestamp, until: Timestamp) -> Result<Vec<Delivery>, Error> {
        const DUE: &str = "SELECT rowid FROM outbox WHERE rowid IN
            (SELECT min(rowid) FROM outbox WHERE household = ?1 AND state = 'waiting' GROUP BY lane)
            AND (max(due_at, leased_until) <= ?2 OR max(due_at, leased_until) > ?3 + (?3 - ?2))";
        let (now, until) = (now.as_millisecond(), until.as_millisecond());
        // Nearly always there is none, and finding that out must not take the write lock.
        if !self.read(|db| Ok(db.prepare_cached(DUE)?.exists(params![household, now, until])?))? {
            return Ok(Vec::new());
        }
        self.write(|db| {
            let sql = format!("UPDATE outbox SET leased_until = ?3, due_at = 0, attempts = attempts + 1 WHERE rowid IN ({DUE}) RETURNING {COLUMNS}");
            Ok(db.prepare_cached(&sql)?.query_map(params![household, now, until], delivery)?.collect::<Result<_, _>>()?)
        })
    }

    /// Ends a lease, if the row is in one of the states `from`. A row that is then waiting is next due at `at`; any
    /// other was settled then.
    pub fn settle(
        &self,
        id: &str,
        from: &[DeliveryState],
        to: DeliveryState,
        at: Timestamp,
        detail: Option<&str>,
    ) -> Result<(), Error> {
        let sql = "UPDATE outbox SET state = ?2, due_at = ?3, settled_at = iif(?2 = 'waiting', NULL, ?3), detail = ?4, leased_until = 0
            WHERE id = ?1 AND instr(?5, state)";
        let from: String = from.iter().map(|state| state.as_str()).collect();
        self.write(|db| Ok(db.execute(sql, params![id, to.as_str(), at.as_millisecond(), detail, from]).map(drop)?))
    }

    /// Makes every waiting row due at once, and forgets those that were settled before `long_ago`. For a server that
    /// has just started, whose earlier leases died with it.
    pub fn reset_outbox(&self, household: &str, long_ago: Timestamp) -> Result<(), Error> {
        self.write(|db| {
            db.execute(
                "UPDATE outbox SET leased_until = 0, due_at = 0 WHERE household = ? AND state = 'waiting'",
                [household],
            )?;
            Ok(db
                .execute(
                    "DELETE FROM outbox WHERE household = ? AND settled_at < ?",
                    params![household, long_ago.as_millisecond()],
                )
                .map(drop)?)
        })
    }

    pub fn lines(&self, household: &str, topic: &str) -> Result<Vec<Vec<u8>>, Error> {
        self.read(|db| {
            let mut query =
                db.prepare_cached("SELECT bytes FROM lines WHERE household = ? AND topic = ? ORDER BY rowid")?;
            Ok(query.query_map([household, topic], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }

    pub fn delivery(&self, household: &str, id: &str) -> Result<Option<Delivery>, Error> {
        let sql = format!("SELECT {COLUMNS} FROM outbox WHERE household = ? AND id = ?");
        self.read(|db| Ok(db.query_row(&sql, [household, id], delivery).optional()?))
    }

    /// The newest `count` rows of a topic, newest first.
    pub fn deliveries(&self, household: &str, topic: &str, count: usize) -> Result<Vec<Delivery>, Error> {
        self.read(|db| {
            let mut query = db.prepare_cached(&format!(
                "SELECT {COLUMNS} FROM outbox WHERE household = ? AND topic = ? ORDER BY rowid DESC"
            ))?;
            Ok(query.query_map([household, topic], delivery)?.take(count).collect::<Result<_, _>>()?)
        })
    }
}

pub(crate) fn put(db: &Connection, household: &str, items: &[Beside]) -> Result<(), Error> {
    let set = |table: &str, name: &str, bytes: &Option<Vec<u8>>| match bytes {
        Some(bytes) => {
            db.execute(&format!("INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)"), params![household, name, bytes])
        }
        None => db.execute(&format!("DELETE FROM {table} WHERE household = ? AND name = ?"), [household, name]),
    };
    for item in items {
        match item {
            Beside::Document { name, bytes } => set("documents", name, bytes)?,
            Beside::Secret { name, sealed } => set("secrets", name, sealed)?,
            Beside::Line { topic, bytes } => db.execute("INSERT INTO lines VALUES (?, ?, ?)", params![household, topic, bytes])?,
            Beside::Withdraw { tag, at } => db.execute(
                "UPDATE outbox SET state = 'withdrawn', settled_at = ? WHERE household = ? AND tag = ? AND state = 'waiting'",
                params![at.as_millisecond(), household, tag],
            )?,
            Beside::Delivery(Delivery { id, lane, topic, tag, payload, state, attempts, created_at, settled_at, detail }) => {
                // Something new to say is a reason to try a resting lane again at once.
                db.execute("UPDATE outbox SET due_at = 0 WHERE household = ? AND state = 'waiting' AND lane = ?", [household, lane])?;
                let (created_at, settled_at) = (created_at.as_millisecond(), settled_at.map(Timestamp::as_millisecond));
                db.execute(
                    &format!("INSERT OR IGNORE INTO outbox (household, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
                    params![household, id, lane, topic, payload, state.as_str(), attempts, created_at, settled_at, detail, tag],
                )?
            }
        };
    }
    Ok(())
}

fn fetch(db: &Connection, table: &str, household: &str, name: &str) -> Result<Option<Vec<u8>>, Error> {
    let mut query = db.prepare_cached(&format!("SELECT bytes FROM {table} WHERE household = ? AND name = ?"))?;
    Ok(query.query_row([household, name], |row| row.get(0)).optional()?)
}

fn delivery(row: &Row<'_>) -> rusqlite::Result<Delivery> {
    let instant = |milliseconds| Timestamp::from_millisecond(milliseconds).unwrap_or_default();
    let state: String = row.get(4)?;
    Ok(Delivery {
        id: row.get(0)?,
        lane: row.get(1)?,
        topic: row.get(2)?,
        payload: row.get(3)?,
        state: STATES.iter().find(|(_, name)| *name == state).map_or(DeliveryState::Failed, |(state, _)| *state),
        attempts: row.get(5)?,
        created_at: instant(row.get(6)?),
        settled_at: row.get::<_, Option<i64>>(7)?.map(instant),
        detail: row.get(8)?,
        tag: row.get(9)?,
    })
}
