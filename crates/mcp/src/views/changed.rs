//! What a change answers with.

use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;
use threshold_household::{Proposal, Setup};
use threshold_service::{Error, Outcome, Receipt, Snapshot};

use super::{PlanView, line, reference};
use crate::{Context, catalogue::Spoken};

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct Changed {
    revision: u64,
    message: String,
    receipt: ReceiptView,
    /// The request had been carried out before, and this is its first receipt.
    replay: bool,
    /// Present when the request waits for a person.
    proposal: Option<ProposalView>,
    plan: Option<PlanView>,
}

#[derive(Serialize, JsonSchema)]
pub struct ReceiptView {
    id: String,
    revision: u64,
    at: String,
    by: String,
    summary: String,
}

#[derive(Serialize, JsonSchema)]
pub struct ProposalView {
    id: String,
    /// Always "pending": a person has not yet approved it.
    status: &'static str,
    text: String,
    /// Where an adult approves or declines it.
    link: String,
}

impl Changed {
    pub fn new(Outcome { receipt, replay, snapshot }: &Outcome, origin: &str) -> Self {
        let setup = snapshot.setup();
        let pending = snapshot.household.proposals().find(|(id, _)| receipt.change.proposed() == Some(id));
        let proposal = pending.map(|(id, proposal)| ProposalView::new(id, proposal, setup, origin));
        let said = [
            replay.then(|| "This was done before.".to_owned()),
            Some(receipt.change.summary.clone()),
            proposal.as_ref().map(|it| format!("An adult can answer proposal {} at {}", it.id, it.link)),
            snapshot.plan().filter(|_| proposal.is_none()).map(|plan| plan.summary(setup)),
        ];
        Self {
            revision: snapshot.household.revision(),
            message: said.into_iter().flatten().collect::<Vec<_>>().join(" "),
            receipt: ReceiptView::new(receipt),
            replay: *replay,
            proposal,
            plan: PlanView::of(snapshot),
        }
    }
}

impl Spoken for Changed {
    fn text(&self) -> String {
        self.message.clone()
    }

    fn reference(&self) -> String {
        reference(self.revision, self.plan.as_ref(), [format!("Receipt: {}.", self.receipt.id)])
    }
}

impl ReceiptView {
    pub fn recent(context: &Context<'_>, snapshot: &Snapshot) -> Result<Vec<Self>, Error> {
        Ok(context.service.recent(context.actor, snapshot)?.iter().map(|entry| Self::new(&entry.receipt)).collect())
    }

    pub fn reference(receipts: &[Self]) -> String {
        line(
            "Receipts, newest first",
            receipts.iter().map(|it| format!("{} {}", it.id, it.summary.trim_end_matches('.'))),
        )
    }

    fn new(Receipt { id, change, .. }: &Receipt) -> Self {
        let at = format!("{:.0}", change.at);
        Self { id: id.clone(), revision: change.revision, at, by: change.by.clone(), summary: change.summary.clone() }
    }
}

impl ProposalView {
    pub fn new(id: &str, proposal: &Proposal, setup: &Setup, origin: &str) -> Self {
        let text =
            format!("{} asks to {}. A person has not yet approved it.", proposal.by, proposal.action.describe(setup));
        Self { id: id.to_owned(), status: "pending", text, link: format!("{origin}/approvals/{id}") }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn reference(proposals: &[Self]) -> String {
        line("Proposals", proposals.iter().map(|it| format!("{} at {} ", it.id, it.link)))
    }
}
