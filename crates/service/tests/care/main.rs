//! Check-ins through the real service and outbox, on a held clock, with a fake of the world outside.

mod door;
mod flat;
mod hearing;
mod ladder;
mod outbox;
mod reminders;
mod rights;
mod simulation;
mod world;
