//! What gameplay plugins agree on among themselves. The host uses none of it.

pub mod arms;
pub mod camera;
pub mod campaign;
pub mod collision;
pub mod command;
pub mod console;
pub mod devices;
pub mod fitness;
pub mod hud;
pub mod hull;
pub mod launch;
pub mod motion;
pub mod movie;
pub mod munition;
pub mod objective;
pub mod order;
pub mod performance;
pub mod pilot;
pub mod radio;
pub mod screen;
pub mod seat;
pub mod ship;
pub mod shipyard;
