//! Good plans, quickly and without proof: list scheduling, and annealing over the lists.

mod anneal;
mod list;
mod random;
mod timeline;

pub(crate) use anneal::Annealer;
pub(crate) use list::{Draft, Lister};
pub(crate) use timeline::Timeline;
