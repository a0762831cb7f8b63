//! What staff do: load offers, see holds, and answer referrals.

use jiff::Timestamp;
use rusqlite::{Connection, params};
use threshold_care::{HoldStatus, Moment, Offer, OfferId};

use crate::{Error, Provider};

/// Of holds that have ended, staff see only the latest.
const ENDED_SHOWN: u32 = 100;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OfferEntry {
    pub offer: Offer,
    pub places: u32,
}

/// Has no `Debug`, since it can hold a person's details.
pub struct HoldEntry {
    pub reference: String,
    pub status: HoldStatus,
    pub offer: Offer,
    pub expires: Option<Moment>,
    /// The name, the phone number and the best time to call, until they are erased.
    pub contact: Option<[String; 3]>,
    pub erased_on: Option<Moment>,
}

/// Every method fails when the database does.
impl Provider {
    /// Replaces every offer. Each one's `left` is how many places it has in all.
    ///
    /// # Errors
    /// Refused, with nothing changed, if that would take away or alter what a family holds.
    pub fn load(&self, offers: &[Offer]) -> Result<(), Error> {
        for offer in offers {
            let is_skipped =
                |time: &Moment| self.terms.zone.to_timestamp(time.civil()).is_ok_and(|at| self.local(at) != *time);
            if let Some(time) = [offer.starts, offer.last_chance(), offer.ends].into_iter().find(is_skipped) {
                return Err(Error::Refused(format!("{}: the clocks skip {time}. Give another time.", offer.id)));
            }
        }
        self.transact(|db, now| {
            for OfferEntry { offer: old, places } in stock(db, None)? {
                let taken = places - old.left;
                let kept = |new: &Offer| new.has_terms_of(&old) && new.left >= taken;
                if taken > 0 && old.ends > self.local(now) && !offers.iter().any(kept) {
                    return Err(Error::Refused(format!(
                        "{} has {taken} held or booked, and this file removes or changes it. Keep its row as it was, \
                        or decline those holds first.",
                        old.id
                    )));
                }
            }
            db.execute("DELETE FROM offers", [])?;
            for offer in offers {
                let (id, terms) = (offer.id.to_string(), serde_json::to_string(offer)?);
                db.prepare_cached("INSERT INTO offers VALUES (?, ?, ?)")?.execute(params![id, terms, offer.left])?;
                // An id that comes round again for another week starts with all its places.
                let unlink = "UPDATE holds SET offer = NULL WHERE offer = ? AND terms ->> 'starts' != ?";
                db.prepare_cached(unlink)?.execute([id, offer.starts.to_string()])?;
            }
            Ok(())
        })
    }

    pub fn offers(&self) -> Result<Vec<OfferEntry>, Error> {
        self.transact(|db, _| stock(db, None))
    }

    /// Newest first.
    pub fn holds(&self) -> Result<Vec<HoldEntry>, Error> {
        const SHOWN: &str = "SELECT reference, status, terms, expires_at, name, phone, best_time, erase_at FROM holds
            WHERE status IN ('held', 'referred', 'accepted')
            OR rowid IN (SELECT rowid FROM holds WHERE reference IS NOT NULL ORDER BY rowid DESC LIMIT ?)
            ORDER BY rowid DESC";
        let local = |second: Option<i64>| Some(self.local(Timestamp::from_second(second?).ok()?));
        self.transact(|db, _| {
            let mut statement = db.prepare_cached(SHOWN)?;
            let entries = statement.query_and_then([ENDED_SHOWN], |row| {
                let name: Option<String> = row.get(4)?;
                Ok(HoldEntry {
                    reference: row.get(0)?,
                    status: serde_json::from_value(row.get::<_, String>(1)?.into())?,
                    offer: serde_json::from_str(&row.get::<_, String>(2)?)?,
                    expires: local(row.get(3)?),
                    contact: match name {
                        Some(name) => Some([name, row.get(5)?, row.get(6)?]),
                        None => None,
                    },
                    erased_on: local(row.get(7)?),
                })
            })?;
            entries.collect()
        })
    }

    /// Accepts a referral, or declines any hold that stands, which frees its place.
    ///
    /// # Errors
    /// Refused when the hold has ended meanwhile, or has no referral to accept.
    pub fn decide(&self, reference: &str, accept: bool) -> Result<(), Error> {
        let change = if accept {
            "UPDATE holds SET status = 'accepted', expires_at = NULL WHERE reference = ? AND status IN ('referred', 'accepted')"
        } else {
            "UPDATE holds SET status = 'declined', expires_at = NULL WHERE reference = ? AND status NOT IN ('lapsed', 'released')"
        };
        match self.transact(|db, _| Ok(db.execute(change, [reference])?))? {
            0 => {
                Err(Error::Refused("That hold has ended, or has no referral yet. See how it stands below.".to_owned()))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn stock(db: &Connection, only: Option<&OfferId>) -> Result<Vec<OfferEntry>, Error> {
    let mut statement = db.prepare_cached(match only {
        Some(_) => "SELECT terms, places, taken FROM stock WHERE id = ?",
        None => "SELECT terms, places, taken FROM stock",
    })?;
    let entries = statement.query_and_then(rusqlite::params_from_iter(only.map(OfferId::to_string)), |row| {
        let (offer, places): (Offer, u32) = (serde_json::from_str(&row.get::<_, String>(0)?)?, row.get(1)?);
        Ok(OfferEntry { offer: Offer { left: places.saturating_sub(row.get(2)?), ..offer }, places })
    })?;
    entries.collect()
}
