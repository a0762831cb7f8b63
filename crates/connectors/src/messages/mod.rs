//! The channels that carry a message to a person.
//!
//! Giving up on a message that could still have gone loses an alert, so whatever might recover is
//! [`Failure::TryLater`]. For the same reason a text that is too long for its channel is shortened, not refused.

mod fit;
pub mod heartbeat;
pub mod ntfy;
pub mod push;
mod receiver;
pub mod smtp;
pub mod twilio;
pub mod webhook;

use crate::{Failure, address};

/// Checks the address of a webhook, an ntfy topic or a heartbeat, without calling it.
///
/// # Errors
///
/// Unless it is `https`, or plain `http` on the home network.
pub fn check_address(address: &str) -> Result<(), Failure> {
    address::parse_web(address).map(drop)
}
