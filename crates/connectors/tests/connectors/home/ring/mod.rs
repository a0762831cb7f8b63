//! Against a fake that has Ring's documented quirks.

mod account;
mod cloud;
mod history;
mod picture;
mod signed;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use threshold_connectors::Failure;
use threshold_connectors::home::ring::{Keeper, Tokens};

const DOOR: &str = "ava1.ring.device.DOOR";

struct Drawer {
    tokens: Mutex<Tokens>,
    is_full: AtomicBool,
}

impl Drawer {
    fn holding(tokens: Tokens) -> Self {
        Self { tokens: Mutex::new(tokens), is_full: AtomicBool::new(false) }
    }
}

impl Keeper for Drawer {
    fn load(&self) -> Result<Tokens, Failure> {
        Ok(self.tokens.lock().unwrap().clone())
    }

    fn save(&self, tokens: &Tokens) -> Result<(), Failure> {
        if self.is_full.load(Ordering::SeqCst) {
            return Err(Failure::later("The disk is full."));
        }
        *self.tokens.lock().unwrap() = tokens.clone();
        Ok(())
    }
}
