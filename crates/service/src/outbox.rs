//! Effects on the outside world. A row is stored with its change, leased, tried, and only then marked: a duplicate is
//! better than a loss.

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use threshold_household::{Change, Event, agenda::Errand};
use threshold_store::{Beside, Delivery, DeliveryState};

use crate::{Error, Failure, Service, calendars::events_document};

/// Longer than any connector waits.
const LEASE: SignedDuration = SignedDuration::from_mins(3);
const LONGEST_PAUSE_SECONDS: i64 = 30;
const GIVE_UP: SignedDuration = SignedDuration::from_hours(24);
const KEPT: SignedDuration = SignedDuration::from_hours(90 * 24);
const ERRANDS: &str = "errands";

/// Part of the stored format.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Job {
    Errand(Errand),
}

/// How something that had to be done outside has gone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ErrandStatus {
    pub what: String,
    pub state: DeliveryState,
    /// Why it is not done.
    pub detail: Option<String>,
}

impl ErrandStatus {
    pub fn is_done(&self) -> bool {
        self.state == DeliveryState::Done
    }
}

impl Service {
    /// The latest outside actions, newest first.
    ///
    /// # Errors
    /// When the storage fails.
    pub fn errands(&self) -> Result<Vec<ErrandStatus>, Error> {
        let rows = self.data.store.deliveries(&self.data.id, ERRANDS, 10)?.into_iter().map(|row| {
            let Job::Errand(errand) = serde_json::from_slice(&row.payload)?;
            Ok(ErrandStatus { what: errand.what, state: row.state, detail: row.detail })
        });
        rows.collect()
    }

    /// Tries each row that is due, one after another, until none is. A server does this by itself.
    ///
    /// # Errors
    /// When the storage fails.
    pub fn deliver_due(&self) -> Result<(), Error> {
        loop {
            match &self.lease()?[..] {
                [] => return Ok(()),
                rows => rows.iter().try_for_each(|row| self.attempt(row))?,
            }
        }
    }

    /// Each row gets a thread of its own, so that one dead channel delays nobody else.
    pub(crate) async fn keep_delivering(self: Arc<Self>) {
        let reset = |service: &Self| Ok(service.data.store.reset_outbox(&service.data.id, Timestamp::now() - KEPT)?);
        let (mut changes, mut failing) = (self.watch(), self.run(reset).await.is_err());
        loop {
            let leased = self.run(Self::lease).await.inspect_err(|error| {
                if !failing {
                    tracing::error!("the outbox cannot be read: {error}");
                }
            });
            failing = leased.is_err();
            for row in leased.unwrap_or_default() {
                let service = self.clone();
                tokio::task::spawn_blocking(move || {
                    service.attempt(&row).inspect_err(|error| tracing::error!("a delivery was not recorded: {error}"))
                });
            }
            _ = tokio::time::timeout(Duration::from_millis(250), changes.changed()).await;
        }
    }

    fn lease(&self) -> Result<Vec<Delivery>, Error> {
        let now = Timestamp::now();
        Ok(self.data.store.lease(&self.data.id, now, now + LEASE)?)
    }

    fn attempt(&self, row: &Delivery) -> Result<(), Error> {
        let Job::Errand(errand) = serde_json::from_slice(&row.payload)?;
        let result = self.run_errand(&errand);
        let now = Timestamp::now();
        let pause = SignedDuration::from_secs((1 << row.attempts.saturating_sub(1).min(10)).min(LONGEST_PAUSE_SECONDS));
        let (state, at) = match &result {
            Ok(()) => (DeliveryState::Done, now),
            Err(Failure::TryLater(_)) if now.duration_since(row.created_at) < GIVE_UP => {
                (DeliveryState::Waiting, now + pause)
            }
            Err(_) => (DeliveryState::Failed, now),
        };
        self.data.store.settle(&row.id, state, at, result.err().map(|failure| failure.to_string()).as_deref())?;
        self.note(&[])
    }

    fn run_errand(&self, errand: &Errand) -> Result<(), Failure> {
        let Some(write) = &errand.write else { return Ok(()) };
        let home = self.data.household().map_err(|_| Failure::later("The household could not be read."))?;
        let written = self.outside()?.write_event(&self.calendar_source(&write.calendar)?, write, &home.setup().zone);
        if matches!(written, Ok(()) | Err(Failure::Conflict)) {
            // Either way the calendar now differs from our copy. If this fails, the next sync catches up.
            _ = self.sync_calendar(&write.calendar);
        }
        written
    }
}

/// All that must be stored with a change, besides the state.
pub(crate) fn effects_of(change: &Change, receipt: &str) -> Result<Vec<Beside>, Error> {
    let mut effects = Vec::new();
    for (at, event) in change.events.iter().enumerate() {
        let row = |lane: String, topic: &str, job: Job| {
            let (id, topic, created_at) = (format!("{receipt}-{at}"), topic.to_owned(), Timestamp::now());
            let (state, payload) = (DeliveryState::Waiting, serde_json::to_vec(&job)?);
            Ok::<_, Error>(Delivery {
                id,
                lane,
                topic,
                payload,
                state,
                attempts: 0,
                created_at,
                settled_at: None,
                detail: None,
            })
        };
        match event {
            Event::CalendarSet { calendar, after, .. } => effects.push(events_document(calendar, after.as_ref())?),
            Event::ErrandOrdered { errand } => {
                let lane = errand.write.as_ref().map(|write| write.calendar.clone());
                let row = row(lane.unwrap_or_default(), ERRANDS, Job::Errand(errand.clone()))?;
                let detail = Some("Threshold is not connected for this, so someone must do it.".to_owned());
                let not_done = || Delivery {
                    state: DeliveryState::Failed,
                    settled_at: Some(row.created_at),
                    detail,
                    ..row.clone()
                };
                effects.push(Beside::Delivery(if errand.write.is_some() { row.clone() } else { not_done() }));
            }
            _ => {}
        }
    }
    Ok(effects)
}
