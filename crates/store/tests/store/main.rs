//! Storage, on real files.

mod chain;
mod credentials;
mod opening;

use tempfile::TempDir;
use threshold_store::{Base, Commit, Entry, Head, Store};

fn commit<'a>(base: Base<'a>, id: &'a str) -> Commit<'a> {
    let entry = Entry { household: "elm", id, at: jiff::Timestamp::UNIX_EPOCH, body: b"body", state: id.as_bytes() };
    Commit { base, entry, next_due: None, request: None, beside: &[] }
}

/// A folder with receipts r1 to r3.
fn three_receipts() -> (TempDir, Store, Head) {
    let folder = TempDir::new().unwrap();
    let store = Store::create(folder.path()).unwrap();
    let mut head = store.commit(&commit(Base::Nothing, "r1")).unwrap().unwrap();
    for id in ["r2", "r3"] {
        head = store.commit(&commit(Base::Head(&head), id)).unwrap().unwrap();
    }
    (folder, store, head)
}

fn by_hand(folder: &TempDir, sql: &str) {
    let db = rusqlite::Connection::open(folder.path().join("threshold.db")).unwrap();
    db.execute_batch(&format!("PRAGMA foreign_keys = OFF; {sql}")).unwrap();
}
