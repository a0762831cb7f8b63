//! A data folder and the household in it. Nothing here reads the household's clock, so it is safe beside a server.

use std::{path::Path, sync::Arc};

use parking_lot::Mutex;
use threshold_household::Household;
use threshold_store::{Head, Store};
use uuid::Uuid;

use crate::Error;

#[derive(Debug)]
pub struct Data {
    pub(crate) store: Store,
    pub(crate) id: String,
    /// Used only while its head is still the stored one, so another process's write is never missed.
    pub(crate) cached: Mutex<Option<(Head, Arc<Household>)>>,
}

/// Every method fails when the storage does.
impl Data {
    /// Opens a data folder, creating it when it is missing.
    pub fn create(folder: &Path) -> Result<Self, Error> {
        Self::new(Store::create(folder)?)
    }

    /// Opens a data folder that a server has made.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        Self::new(Store::open(folder)?)
    }

    pub fn in_memory() -> Result<Self, Error> {
        Self::new(Store::in_memory()?)
    }

    /// Checks every receipt and the state, and gives the head of the chain.
    pub fn verify(&self) -> Result<Head, Error> {
        self.store.verify(&self.id)?.ok_or(Error::NoHousehold)
    }

    /// The household's id, which no other installation shares.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn has_household(&self) -> Result<bool, Error> {
        Ok(self.store.head(&self.id)?.is_some())
    }

    /// The household as it was last stored.
    pub fn household(&self) -> Result<Arc<Household>, Error> {
        Ok(self.load()?.1)
    }

    /// The name of the demo that this data belongs to.
    pub fn demo(&self) -> Result<Option<String>, Error> {
        Ok(self.store.setting("demo")?)
    }

    pub(crate) fn load(&self) -> Result<(Head, Arc<Household>), Error> {
        let head = self.store.head(&self.id)?.ok_or(Error::NoHousehold)?;
        if let Some(cached) = self.cached.lock().clone().filter(|(known, _)| *known == head) {
            return Ok(cached);
        }
        let (head, state) = self.store.load(&self.id)?.ok_or(Error::NoHousehold)?;
        let loaded = (head, Arc::new(serde_json::from_slice(&state)?));
        Ok(self.cached.lock().insert(loaded).clone())
    }

    fn new(store: Store) -> Result<Self, Error> {
        let id = store.setting_or("household", &Uuid::new_v4().to_string())?;
        Ok(Self { store, id, cached: Mutex::default() })
    }
}
