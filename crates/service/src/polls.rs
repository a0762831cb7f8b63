//! What is looked at again and again: sensors, the weather and the door. The heartbeat is sent the same way.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::SignedDuration;
use threshold_household::{Actor, Household, Right, care::Activity, setup::WEATHER};
use threshold_store::Beside;
use uuid::Uuid;

use crate::{Error, Failure, Picture, Service};

/// Each connector that is polled, and how many seconds apart.
const POLLS: [(&str, u64); 4] = [("home_assistant", 20), ("weather", 15 * 60), ("ring", 5 * 60), ("heartbeat", 60)];
/// The timers and the outbox each go round at least twice a second.
const STALLED: Duration = Duration::from_secs(15);
const DOOR_HISTORY: SignedDuration = SignedDuration::from_hours(26);
const PICTURE_LIFE: Duration = Duration::from_secs(10 * 60);

/// When a connector was last polled, and why that failed.
pub(crate) type Polled = (Instant, Option<String>);

/// When the timers, and the outbox, last went round without an error.
#[derive(Default)]
pub(crate) struct Pulse {
    pub timers: Option<Instant>,
    pub outbox: Option<Instant>,
}

impl Service {
    /// Why a polled connector last failed, if it did.
    pub fn trouble_with(&self, connector: &str) -> Option<String> {
        self.polls.lock().get(connector).and_then(|(_, failure)| failure.clone())
    }

    /// Forgets a connector's last poll and its trouble, after something that may have mended it.
    pub fn poll_soon(&self, connector: &str) {
        self.polls.lock().remove(connector);
    }

    /// Polls one connector now.
    ///
    /// # Errors
    /// When it or the storage fails.
    pub fn poll(&self, connector: &str) -> Result<(), Error> {
        let home = self.data.household()?;
        match connector {
            "home_assistant" | "weather" => self.read_sensors(&home, connector == "weather"),
            "ring" => {
                let since = self.now() - DOOR_HISTORY;
                let activities = self.home()?.door_activity(since, self)?;
                self.take_step("door", |home, now| home.decide_door(&activities, Some(since), now))
            }
            _ => self.beat(),
        }
    }

    /// Logs what a doorbell has reported by itself.
    ///
    /// # Errors
    /// When the storage fails.
    pub fn note_at_door(&self, activity: &Activity) -> Result<(), Error> {
        self.take_step("door", |home, now| home.decide_door(std::slice::from_ref(activity), None, now))
    }

    /// Gets a picture of the door, and gives its id. It is held in memory for ten minutes, and never stored.
    ///
    /// # Errors
    /// Refused to all but adults; and says plainly when there is no picture.
    pub fn look_at_door(&self, actor: &Actor) -> Result<(String, Picture), Error> {
        actor.require(Right::Edit, self.read(actor)?.setup())?;
        let (id, picture) = (Uuid::new_v4().to_string(), self.home()?.door_picture(self)?);
        *self.picture.lock() = Some((Instant::now(), id.clone(), picture.clone()));
        Ok((id, picture))
    }

    /// The latest picture of the door, while it is held. The caller checks who may see it.
    pub fn picture(&self, id: &str) -> Option<Picture> {
        self.picture.lock().clone().filter(|(_, known, _)| known == id).map(|(.., picture)| picture)
    }

    pub(crate) async fn keep_polling(self: Arc<Self>) {
        let mut running = POLLS.map(|_| None::<tokio::task::JoinHandle<()>>);
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            self.picture.lock().take_if(|(taken, ..)| taken.elapsed() > PICTURE_LIFE);
            let Ok(home) = self.run(|service| service.data.household()).await else { continue };
            for ((name, seconds), task) in POLLS.into_iter().zip(&mut running) {
                let is_due = self.polls.lock().get(name).is_none_or(|(last, _)| last.elapsed().as_secs() >= seconds);
                if is_due && home.connector(name) == Some(true) && task.as_ref().is_none_or(|task| task.is_finished()) {
                    let service = self.clone();
                    *task = Some(tokio::task::spawn_blocking(move || {
                        let failure = service.poll(name).err().map(|error| error.sentence());
                        let before = service.polls.lock().insert(name.to_owned(), (Instant::now(), failure.clone()));
                        if before.and_then(|(_, failure)| failure) != failure {
                            _ = service.note(&[]);
                        }
                    }));
                }
            }
        }
    }

    fn read_sensors(&self, home: &Household, weather: bool) -> Result<(), Error> {
        let sensed = home.setup().facts.iter().filter_map(|(id, fact)| Some((id, fact.sensor.as_deref()?)));
        let readings = sensed.filter(|(_, sensor)| (*sensor == WEATHER) == weather).map(|(fact, sensor)| {
            let (reading, source) = match weather {
                true => (Some(self.home()?.is_raining(self)?), "Open-Meteo.com".to_owned()),
                false => (self.home()?.read_sensor(sensor, self)?, format!("Home Assistant ({sensor})")),
            };
            self.take_step("sensor", |home, now| home.decide_sensed(fact, reading?, &source, now))
        });
        // One broken sensor must not keep the rest from being read.
        readings.fold(Ok(()), Result::and)
    }

    /// A beat says that an alert would go out, so it needs the timers, the outbox and the disk.
    fn beat(&self) -> Result<(), Error> {
        let is_alive = |last: Option<Instant>| last.is_some_and(|last| last.elapsed() < STALLED);
        let Pulse { timers, outbox } = *self.pulse.lock();
        if !(is_alive(timers) && is_alive(outbox)) {
            return Err(Failure::later("No beat was sent, because the timers or the outbox have stopped.").into());
        }
        let written =
            Beside::Document { name: "heartbeat".to_owned(), bytes: Some(Uuid::new_v4().into_bytes().into()) };
        self.data.store.put(&self.data.id, &[written])?;
        Ok(self.home()?.beat(self)?)
    }
}
