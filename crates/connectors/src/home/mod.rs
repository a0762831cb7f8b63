//! Lamps, sensors, cameras and the weather.

mod endpoint;
pub mod home_assistant;
mod image;
pub mod open_meteo;
pub mod ring;
