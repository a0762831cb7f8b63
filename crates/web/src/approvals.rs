//! Where an adult approves or declines what an assistant asked for.

use askama::Template;
use axum::extract::Path;
use threshold_household::{Command, Proposal, Refusal, Right, Setup};
use threshold_service::Snapshot;

use crate::{
    layout::Page,
    posted::Posted,
    visit::{Answered, Visit},
};

#[derive(Template)]
#[template(path = "approval.html")]
struct ApprovalPage<'a> {
    id: &'a str,
    setup: &'a Setup,
    proposal: Option<&'a Proposal>,
    may_answer: bool,
}

pub async fn show(visit: Visit, Path(id): Path<String>) -> Answered {
    let page = move |visit: &Visit, snapshot: &Snapshot| {
        let proposal = snapshot.household.proposals().find(|(known, _)| **known == id).map(|(_, proposal)| proposal);
        let (setup, actor) = (snapshot.setup(), visit.actor());
        let page = ApprovalPage { id: &id, setup, proposal, may_answer: actor.may(Right::Manage, setup) };
        Ok(Page::new("A request to approve", "today", &page).live())
    };
    visit.show(Right::ReadHistory, page).await
}

pub async fn answer(visit: Visit, Path(proposal): Path<String>, form: Posted) -> Answered {
    let job = move |visit: &Visit| {
        let seen = visit.read(Right::Manage)?.household.revision();
        let approve = match form.get("decision") {
            "approve" => true,
            "decline" => false,
            _ => return Err(Refusal::Invalid("decision: say approve or decline".to_owned()).into()),
        };
        let outcome = visit.write(
            &format!("approvals/{proposal}"),
            &form,
            seen,
            Command::AnswerProposal { proposal, approve },
        )?;
        Ok(visit.done(&outcome.receipt.change.summary, Some("/")))
    };
    visit.answer(job).await
}
