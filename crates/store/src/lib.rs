//! Atomic storage for households and their receipts, on SQLite. It holds no rule: states and bodies are bytes.
//!
//! ```
//! use threshold_store::{Base, Commit, Entry, Store};
//!
//! let store = Store::in_memory()?;
//! let entry = Entry { household: "elm", id: "r1", at: jiff::Timestamp::UNIX_EPOCH, body: b"founded", state: b"{}" };
//! let head = store.commit(&Commit { base: Base::Nothing, entry, next_due: None, request: None, beside: &[] })?;
//! assert_eq!(store.verify("elm")?, head);
//! # Ok::<(), threshold_store::Error>(())
//! ```

mod beside;
mod chain;
mod credentials;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior};
pub use threshold_receipts::{Broken, Entry, Head, Receipt};

pub use crate::{
    beside::{Beside, Delivery, DeliveryState},
    chain::{Base, Commit, Request},
    credentials::Credential,
};

const FILE: &str = "threshold.db";
const FORMAT: u32 = 1;
/// More readers than this are closed after use.
const IDLE_READERS: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the database failed: {0}")]
    Database(#[from] rusqlite::Error),
    #[error("the data folder cannot be used: {0}")]
    Folder(#[from] std::io::Error),
    #[error("there is no Threshold data in {0}; start the server with that folder first")]
    NoData(PathBuf),
    #[error("this data is from a newer Threshold (format {0}); upgrade to open it")]
    TooNew(u32),
    #[error(transparent)]
    Broken(#[from] Broken),
}

/// One database. Several processes can have it open at once.
#[derive(Debug)]
pub struct Store {
    /// Absent in memory, where the one connection does everything.
    file: Option<PathBuf>,
    writer: Mutex<Connection>,
    readers: Mutex<Vec<Connection>>,
}

impl Store {
    /// Opens the data in `folder`, creating both when they are missing.
    ///
    /// # Errors
    /// When the folder cannot be written, or holds a damaged or newer database.
    pub fn create(folder: &Path) -> Result<Self, Error> {
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        // Closing a file drops this process's locks on it, so one that exists is left to SQLite.
        match private_file().create_new(true).open(folder.join(FILE)) {
            Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error.into()),
            _ => Self::open(folder),
        }
    }

    /// # Errors
    /// When `folder` holds no database, or a damaged or newer one.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let file = folder.join(FILE);
        if !file.is_file() {
            return Err(Error::NoData(folder.to_owned()));
        }
        Self::prepare(connect(&file)?, Some(file))
    }

    /// # Errors
    /// When SQLite cannot start.
    pub fn in_memory() -> Result<Self, Error> {
        Self::prepare(Connection::open_in_memory()?, None)
    }

    /// # Errors
    /// When the database fails.
    pub fn setting(&self, name: &str) -> Result<Option<String>, Error> {
        self.read(|db| {
            Ok(db.query_row("SELECT value FROM settings WHERE name = ?", [name], |row| row.get(0)).optional()?)
        })
    }

    /// Stores `value` unless the setting has one already, and gives whichever now stands.
    ///
    /// # Errors
    /// When the database fails.
    pub fn setting_or(&self, name: &str, value: &str) -> Result<String, Error> {
        if let Some(stored) = self.setting(name)? {
            return Ok(stored);
        }
        let sql = "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO UPDATE SET value = value RETURNING value";
        self.write(|db| Ok(db.query_row(sql, [name, value], |row| row.get(0))?))
    }

    fn prepare(writer: Connection, file: Option<PathBuf>) -> Result<Self, Error> {
        let format = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        let found = format(&writer)?;
        if found > FORMAT {
            return Err(Error::TooNew(found));
        }
        // SQLite does not wait its turn to switch a new database to WAL, so two first starts take turns here.
        let turn = file
            .as_ref()
            .filter(|_| found < FORMAT)
            .map(|file| private_file().create(true).open(file.with_extension("lock")))
            .transpose()?;
        turn.iter().try_for_each(std::fs::File::lock)?;
        writer.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON;",
        )?;
        let store = Self { file, writer: Mutex::new(writer), readers: Mutex::default() };
        if found < FORMAT {
            store.write(|db| {
                // Another process may have got here first.
                if format(db)? == 0 {
                    db.execute_batch(include_str!("schema.sql"))?;
                    db.pragma_update(None, "user_version", FORMAT)?;
                }
                Ok(())
            })?;
        }
        Ok(store)
    }

    /// Reads use connections of their own, so they never wait for a commit to reach the disk.
    fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T, Error>) -> Result<T, Error> {
        let Some(file) = &self.file else { return query(&self.writer.lock()) };
        let idle = self.readers.lock().pop();
        let db = idle.map_or_else(|| connect(file), Ok)?;
        let result = query(&db);
        let mut readers = self.readers.lock();
        if readers.len() < IDLE_READERS {
            readers.push(db);
        }
        result
    }

    fn write<T>(&self, change: impl FnOnce(&Transaction<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let mut db = self.writer.lock();
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }
}

fn connect(file: &Path) -> Result<Connection, Error> {
    let db = Connection::open(file)?;
    db.busy_timeout(Duration::from_secs(5))?;
    Ok(db)
}

/// Other users of the machine have no business in a family's days.
fn private_file() -> std::fs::OpenOptions {
    let mut options = std::fs::OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
