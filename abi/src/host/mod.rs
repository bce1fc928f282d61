//! What the host offers to plugins, and what it calls in them.

pub mod files;
pub mod lobby;
pub mod lockstep;
pub mod model;
pub mod playback;
pub mod readers;
pub mod registry;
pub mod shell;
pub mod systems;
pub mod tools;
pub mod workbench;
pub mod world;
