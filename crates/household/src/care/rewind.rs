//! A clock that ran ahead and was then set back leaves times in the future, which would silence the ladder until then.

use jiff::Timestamp;

use super::{Watch, ladder::EARLY_MINUTES, pause::LONGEST_DAYS};
use crate::{clock::plus_minutes, draft::Draft, names::PersonId, setup::CheckIn};

impl Watch {
    /// `None` unless something lies further ahead than the rules could have put it.
    pub(super) fn rewound(&self, check_in: &CheckIn, now: Timestamp) -> Option<Self> {
        let mut watch = self.clone();
        // After a smaller correction, a check-in that has been made is not made again.
        let far = plus_minutes(now, EARLY_MINUTES);
        if watch.from > far || watch.ok_at > Some(far) {
            watch.from = watch.from.min(now);
            watch.ok_at.take_if(|at| *at > now);
            watch.closed.take_if(|(_, at)| *at > now);
        }
        if watch.paused_until > Some(plus_minutes(far, LONGEST_DAYS * 24 * 60)) {
            watch.paused_until = Some(now);
        }
        let waits = [
            check_in.grace_minutes,
            check_in.ask_again_minutes,
            check_in.next_contact_minutes,
            check_in.follow_up_minutes,
        ];
        let latest = plus_minutes(now, waits.into_iter().max().unwrap_or_default());
        // The minute allows for a clock that is nudged, and for two threads that read it in one order and act in another.
        if let Some(round) = watch.round.as_mut().filter(|round| round.next_at > plus_minutes(latest, 1)) {
            round.next_at = latest;
            round.told.clear();
        }
        (watch != *self).then_some(watch)
    }
}

impl Draft<'_> {
    pub(super) fn rewind(&mut self, person: &PersonId, check_in: &CheckIn) -> Option<String> {
        let watch = self.watch(person).rewound(check_in, self.now)?;
        let text = "The clock was set back, or a wait was shortened, so the next step was brought forward.";
        self.log(person, "rewound", self.now, text);
        self.home.care.watches.insert(person.clone(), watch);
        Some(text.to_owned())
    }
}
