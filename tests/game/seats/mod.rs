//! Games of several seats, flown from files of inputs.

mod combat;
mod display;
mod launches;
mod flags;
mod missions;
mod orders;
mod picture;
mod radio;
