//! StarLancer's files. No retail file is here: each is written by these tests, from the published descriptions.

mod bad_files;
mod bink;
mod by_hand;
pub mod campaign;
mod commands;
mod conditions;
mod coverage;
mod display;
mod components;
pub mod display_files;
mod finding;
pub mod install;
mod looks;
mod machine;
pub mod media_files;
pub mod mission;
mod movies;
mod orders;
mod own_models;
mod playing;
pub mod props;
mod seats;
pub mod set_pieces;
mod story;
mod speech;
mod tools;
pub mod write;
