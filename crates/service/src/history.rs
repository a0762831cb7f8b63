//! Reads receipts back.

use serde::{Deserialize, Serialize};
use threshold_household::{Actor, Change, Refusal, Right, UNDO_REACH};

use crate::{Error, Service, Snapshot};

const RECENT: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Receipt {
    pub id: String,
    /// Its place in the chain, from 1.
    pub sequence: u64,
    pub hash: String,
    /// The tool that made it, or `timer`.
    pub tool: String,
    pub change: Change,
}

#[derive(Debug, Clone, PartialEq)]
pub struct HistoryEntry {
    pub receipt: Receipt,
    /// The right that it takes to undo it. Absent when it can no longer be undone.
    pub undo_needs: Option<Right>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Body {
    pub tool: String,
    pub change: Change,
}

impl Service {
    /// The latest few receipts, newest first. None for a reader who may not see who did what.
    ///
    /// # Errors
    /// When the storage fails.
    pub fn recent<'a>(&self, actor: &Actor, snapshot: &'a Snapshot) -> Result<&'a [HistoryEntry], Error> {
        if !actor.may(Right::ReadHistory, snapshot.setup()) {
            return Ok(&[]);
        }
        if let Some(recent) = snapshot.recent.get() {
            return Ok(recent);
        }
        let recent = self.entries(snapshot, snapshot.head.sequence, RECENT)?;
        Ok(snapshot.recent.get_or_init(|| recent))
    }

    /// Up to `count` receipts, newest first, from before the sequence number `before`.
    ///
    /// # Errors
    /// Refused to a reader who may not see who did what.
    pub fn history(
        &self,
        actor: &Actor,
        snapshot: &Snapshot,
        before: Option<u64>,
        count: usize,
    ) -> Result<Vec<HistoryEntry>, Error> {
        actor.require(Right::ReadHistory, snapshot.setup())?;
        self.entries(
            snapshot,
            before.map_or(u64::MAX, |before| before.saturating_sub(1)).min(snapshot.head.sequence),
            count,
        )
    }

    fn entries(&self, snapshot: &Snapshot, last: u64, count: usize) -> Result<Vec<HistoryEntry>, Error> {
        let receipts = self.receipts_from(last, count)?;
        let Some(newest) = receipts.first() else { return Ok(Vec::new()) };
        let in_reach = |change: &Change| snapshot.household.revision() - change.revision <= UNDO_REACH as u64;
        let mut changes: Vec<_> = receipts.iter().rev().map(|receipt| receipt.change.clone()).collect();
        if in_reach(&newest.change) {
            changes.extend(self.changes_after(newest.change.revision, snapshot, UNDO_REACH)?);
        }
        let entries = (0..receipts.len()).rev().zip(receipts).map(|(at, receipt)| {
            let right =
                Some(&receipt.change).filter(|it| in_reach(it)).and_then(|it| it.check_undo(&changes[at + 1..]).ok());
            HistoryEntry { undo_needs: right, receipt }
        });
        Ok(entries.collect())
    }

    pub(crate) fn receipt(&self, id: &str) -> Result<Receipt, Error> {
        let unknown =
            || Refusal::Invalid("receiptId: there is no such receipt; take the id from a recent change".into());
        decode(self.data.store.receipt(&self.data.id, id)?.ok_or_else(unknown)?)
    }

    /// The newest changes after a revision, at most `most` of them, oldest first.
    pub(crate) fn changes_after(&self, revision: u64, snapshot: &Snapshot, most: usize) -> Result<Vec<Change>, Error> {
        let count = snapshot.household.revision().saturating_sub(revision).min(most as u64);
        let receipts = self.receipts_from(snapshot.head.sequence, count as usize)?;
        Ok(receipts.into_iter().rev().map(|receipt| receipt.change).collect())
    }

    fn receipts_from(&self, last: u64, count: usize) -> Result<Vec<Receipt>, Error> {
        self.data.store.receipts(&self.data.id, last, count)?.into_iter().map(decode).collect()
    }
}

fn decode(stored: threshold_store::Receipt) -> Result<Receipt, Error> {
    let Body { tool, change } = serde_json::from_slice(&stored.body)?;
    Ok(Receipt { id: stored.id, sequence: stored.sequence, hash: stored.hash, tool, change })
}
