//! Hashed tokens, and the one-time codes that are traded for them.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::{Error, Store};

const COLUMNS: &str = "id, household, member, kind, label, created_at, expires_at, made_by";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Credential {
    pub id: String,
    pub household: String,
    pub member: String,
    pub kind: String,
    pub label: String,
    pub created_at: Timestamp,
    /// Set for a one-time code, and only for one.
    pub expires_at: Option<Timestamp>,
    /// Revoking that credential revokes this one.
    pub made_by: Option<String>,
}

/// Every method fails when the database does.
impl Store {
    pub fn add_credential(&self, hash: &str, credential: &Credential) -> Result<(), Error> {
        self.write(|db| {
            db.execute("DELETE FROM credentials WHERE expires_at <= ?", [credential.created_at.as_second()])?;
            insert(db, hash, credential)
        })
    }

    /// The token with this hash. A code is never a token.
    pub fn token(&self, hash: &str) -> Result<Option<Credential>, Error> {
        self.read(|db| {
            let sql = format!("SELECT {COLUMNS} FROM credentials WHERE hash = ? AND expires_at IS NULL");
            Ok(db.prepare_cached(&sql)?.query_row([hash], credential).optional()?)
        })
    }

    /// A household's tokens, oldest first.
    pub fn tokens(&self, household: &str) -> Result<Vec<Credential>, Error> {
        self.read(|db| {
            let sql = format!(
                "SELECT {COLUMNS} FROM credentials WHERE household = ? AND expires_at IS NULL ORDER BY created_at, id"
            );
            Ok(db.prepare(&sql)?.query_map([household], credential)?.collect::<Result<_, _>>()?)
        })
    }

    /// Uses a code up and puts a token in its place, unless the code is unknown or has expired.
    pub fn redeem(&self, code_hash: &str, token_hash: &str, now: Timestamp) -> Result<Option<Credential>, Error> {
        let sql = format!(
            "UPDATE credentials SET hash = ?2, created_at = ?3, expires_at = NULL, made_by = NULL
             WHERE hash = ?1 AND expires_at > ?3 RETURNING {COLUMNS}"
        );
        self.write(|db| {
            Ok(db.query_row(&sql, params![code_hash, token_hash, now.as_second()], credential).optional()?)
        })
    }

    /// False when there was no such credential.
    pub fn revoke(&self, household: &str, id: &str) -> Result<bool, Error> {
        self.write(|db| Ok(db.execute("DELETE FROM credentials WHERE household = ? AND id = ?", [household, id])? > 0))
    }

    /// Gives all of one member's tokens and codes to another or, with no `heir`, revokes them.
    pub fn pass_on_credentials(&self, household: &str, member: &str, heir: Option<&str>) -> Result<(), Error> {
        self.write(|db| {
            match heir {
                Some(heir) => db.execute(
                    "UPDATE credentials SET member = ? WHERE household = ? AND member = ?",
                    [heir, household, member],
                ),
                None => db.execute("DELETE FROM credentials WHERE household = ? AND member = ?", [household, member]),
            }?;
            Ok(())
        })
    }
}

fn insert(db: &Connection, hash: &str, it: &Credential) -> Result<(), Error> {
    let (created_at, expires_at) = (it.created_at.as_second(), it.expires_at.map(Timestamp::as_second));
    db.execute(
        &format!("INSERT INTO credentials (hash, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"),
        params![hash, it.id, it.household, it.member, it.kind, it.label, created_at, expires_at, it.made_by],
    )?;
    Ok(())
}

fn credential(row: &Row<'_>) -> rusqlite::Result<Credential> {
    let instant = |seconds| Timestamp::from_second(seconds).unwrap_or_default();
    Ok(Credential {
        id: row.get(0)?,
        household: row.get(1)?,
        member: row.get(2)?,
        kind: row.get(3)?,
        label: row.get(4)?,
        created_at: instant(row.get(5)?),
        expires_at: row.get::<_, Option<i64>>(6)?.map(instant),
        made_by: row.get(7)?,
    })
}
