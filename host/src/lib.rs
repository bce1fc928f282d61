//! Sortie's runtime: the plugin loader, mods, the world and its clock, input, the window and recordings.
//!
//! Invariants:
//! - It names no ship, order, style, weapon or element of the display.
//! - It knows nothing of the command line, which is `sortie-cli`'s.
//! - Bad input becomes an [`Error`](sortie_sdk::prelude::Error) that says where and why. It never panics.
//! - What it draws, and whether it draws, never reaches the simulation.
//! - No two of its modules import each other, directly or through others.

pub mod activity;
mod crash;
mod declarations;
pub mod error_box;
mod fingerprint;
pub mod flights;
mod format_1_text;
pub mod frame_loop;
pub mod input;
pub mod journal;
pub mod loader;
pub mod lockstep;
mod log;
pub mod memory_use;
pub mod mission;
pub mod models;
pub mod mods;
mod past;
pub mod problems;
mod profiler;
pub mod quit;
mod reads;
mod scaling;
pub mod screen;
pub mod session;
pub mod setup;
pub mod shell;
pub mod startup;
pub mod terminal;
mod terms;
mod trace;
mod watchdog;
pub mod window;
