//! The server and its clients on a clock and a network that are only simulated. `tests/game/party` has the real ones.

mod any_bytes;
mod guards;
mod invites;
mod properties;
mod rogues;
mod seeds;
mod trial;
