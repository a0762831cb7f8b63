//! What a search found. It can be thousands of offers, so it is kept beside the state.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use threshold_care::{Moment, Offer, Offers, Transport, Trouble, fit};

use super::{CarePlan, Source};
use crate::Setup;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    /// The [`CarePlan::search`] that it answers.
    pub search: u64,
    pub answers: Vec<Answer>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub source: Source,
    pub transport: Transport,
    pub outcome: Result<Offers, Trouble>,
}

pub(super) type Sourced<'a> = (&'a Source, &'a Offer);

/// [`threshold_care::Fit`], with whose each offer is.
#[derive(Debug)]
pub struct Options<'a> {
    pub working: u64,
    pub best: Vec<Vec<Sourced<'a>>>,
    pub missing: Vec<threshold_care::Kind>,
}

impl Found {
    /// Forgets an offer that turned out not to be there.
    pub fn strike(&mut self, source: &Source, offer: &Offer) {
        let answers = self.answers.iter_mut().filter(|answer| answer.source.id == source.id);
        answers.flat_map(|answer| &mut answer.outcome).for_each(|found| found.offers.retain(|it| it.id != offer.id));
    }

    /// What a plan can be made from: whatever is held already and, for the other parts, all that is still on offer.
    pub fn open_to<'a>(&'a self, plan: &'a CarePlan, setup: &Setup, now: Timestamp) -> Vec<Sourced<'a>> {
        let now = Moment::from(setup.zone.time_zone().to_datetime(now));
        let listed = self.answers.iter().filter(|answer| setup.lists(&answer.source));
        let offered =
            listed.flat_map(|it| it.outcome.iter().flat_map(|found| &found.offers).map(|offer| (&it.source, offer)));
        let is_open = |offer: &Offer| {
            let is_held = plan.part(offer.kind).is_some_and(|part| part.hold.is_some());
            offer.left > 0 && offer.last_chance() >= now && !is_held && plan.wanted.query.kinds.contains(&offer.kind)
        };
        let held = plan.holds().map(|(part, _)| (&part.source, &part.offer));
        held.chain(offered.filter(|(_, offer)| is_open(offer))).collect()
    }
}

impl CarePlan {
    /// The best combinations of `offers`, or the nearest misses.
    pub fn options<'a>(&self, offers: &[Sourced<'a>], most: usize) -> Options<'a> {
        let found = fit(&self.wanted, offers.iter().map(|(_, offer)| *offer), most);
        // Two providers can make offers that are equal in every field.
        let sourced = |offer: &Offer| offers.iter().copied().find(|(_, known)| std::ptr::eq(*known, offer));
        let best = found.best.into_iter().map(|combination| combination.offers().filter_map(sourced).collect());
        Options { working: found.working, best: best.collect(), missing: found.missing }
    }
}
