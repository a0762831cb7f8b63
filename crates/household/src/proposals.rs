//! What an assistant asked for and only a person can approve.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    Change, Event, Household, Refusal, Report, Right, Setup, clock::plus_minutes, draft::Draft, names::NeedId,
    setup::is_default,
};

/// A day: after that, whatever prompted it has probably passed.
const OPEN_MINUTES: u32 = 24 * 60;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub action: Action,
    /// Who asked.
    pub by: String,
    pub at: Timestamp,
    pub expires_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    LiftNeed {
        need: NeedId,
        source: String,
        #[serde(default, skip_serializing_if = "is_default")]
        note: Option<String>,
    },
}

impl Action {
    /// What would happen, to follow "asks to".
    pub fn describe(&self, setup: &Setup) -> String {
        let Self::LiftNeed { need, .. } = self;
        format!("lift the need \"{}\"", setup.needs.get(need).map_or(&**need, |need| &need.label))
    }

    fn need(&self) -> &NeedId {
        let Self::LiftNeed { need, .. } = self;
        need
    }
}

impl Household {
    /// Those that wait for a person, by id.
    pub fn proposals(&self) -> impl Iterator<Item = (&String, &Proposal)> {
        self.proposals.iter()
    }
}

impl Change {
    /// The id of the proposal that this change left waiting for a person.
    pub fn proposed(&self) -> Option<&str> {
        self.events.iter().find_map(|event| match event {
            Event::ProposalSet { proposal, after: Some(_), .. } => Some(proposal.as_str()),
            _ => None,
        })
    }
}

impl Draft<'_> {
    pub fn propose(&mut self, action: Action) -> Result<String, Refusal> {
        // Asking again replaces the older request, so they cannot pile up.
        self.drop_proposals(|proposal| proposal.action.need() == action.need());
        let id = format!("p{}", self.before.revision + 1);
        let (by, what) = (self.actor_name(), action.describe(&self.before.setup));
        let summary = format!("{by} asks to {what}. A person has not yet approved it, so nothing has changed.");
        let proposal = Proposal { action, by, at: self.now, expires_at: plus_minutes(self.now, OPEN_MINUTES) };
        self.emit(Event::ProposalSet { proposal: id, before: None, after: Some(proposal) });
        self.undo_needs = Some(Right::Edit);
        Ok(summary)
    }

    pub fn answer_proposal(&mut self, id: &str, approve: bool) -> Result<String, Refusal> {
        self.require(Right::Manage)?;
        let proposal = self.before.proposals.get(id).ok_or_else(|| {
            Refusal::NothingToChange(
                "that request was answered, has expired, or rests on something that changed".into(),
            )
        })?;
        self.close_proposal(id);
        let asked = format!("the request from {} to {}", proposal.by, proposal.action.describe(&self.before.setup));
        if !approve {
            return Ok(format!("{} declined {asked}.", self.actor_name()));
        }
        let Action::LiftNeed { need, source, note } = proposal.action.clone();
        self.set_need(&need, Report { value: false, source, by: self.actor_name(), at: self.now, note, until: None });
        Ok(format!("{} approved {asked}.", self.actor_name()))
    }

    pub fn close_proposal(&mut self, id: &str) {
        let before = self.home.proposals.get(id).cloned();
        self.emit(Event::ProposalSet { proposal: id.to_owned(), before, after: None });
    }

    /// A request ends when the need that it is about is edited, removed or lifted some other way.
    pub fn settle_proposals(&mut self) {
        let (before, setup) = (self.before, self.home.setup.clone());
        let lifted: Vec<_> = setup.needs.keys().filter(|need| !self.home.need_holds(need)).collect();
        self.drop_proposals(|proposal| {
            let need = proposal.action.need();
            let edited = before.setup.needs.get(need).is_some_and(|old| setup.needs.get(need) != Some(old));
            edited || lifted.contains(&need) || !setup.needs.contains_key(need)
        });
    }

    fn drop_proposals(&mut self, ended: impl Fn(&Proposal) -> bool) {
        for (id, _) in self.home.proposals.clone().iter().filter(|(_, proposal)| ended(proposal)) {
            self.close_proposal(id);
        }
    }
}
