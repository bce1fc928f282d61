//! StarLancer's files. No retail file is here: each is written by these tests, from the published descriptions.

mod bad_files;
mod by_hand;
mod commands;
pub mod install;
mod machine;
pub mod mission;
mod own_models;
mod playing;
mod seats;
mod tools;
pub mod write;
