//! Games of several seats, flown from files of inputs.

mod attendance;
mod combat;
mod display;
mod flags;
mod launches;
mod missions;
mod orders;
mod picture;
mod prediction;
mod radio;
