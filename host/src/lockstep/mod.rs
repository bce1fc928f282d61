//! The host program's side of a game on several machines. A plugin carries the actions; this gives and takes them.
//!
//! Invariant: all that another machine's player does reaches the simulation as a recorded change, so any machine's
//! recording of a shared flight verifies alone.

mod action_numbers;
mod detour;
mod link;
mod seat_lines;

pub use action_numbers::ActionNumbers;
pub use detour::{Conditions, Detour};
pub use link::Link;

use crate::mission::Mission;
use sortie_files::report;
use sortie_sdk::{
    abi::host::{
        lobby::{LobbyRef, Problem},
        lockstep::LockstepRef,
    },
    prelude::*,
    words::english,
};

/// The two interfaces of a party. They only last for one mission, though the party goes on.
#[derive(Clone, Copy)]
pub struct Party {
    pub lobby: LobbyRef,
    pub lockstep: LockstepRef,
}

impl Party {
    pub fn of(mission: &Mission) -> Result<Self> {
        match (mission.registry.all().pop(), mission.registry.all().pop()) {
            (Some(lobby), Some(lockstep)) => Ok(Self { lobby, lockstep }),
            _ => {
                Err(Error::new("no plugin that joins games is running")
                    .help("`sortie plugins list` says what is wrong."))
            }
        }
    }
}

/// A problem as an error for the terminal.
pub fn error_of(problem: &Problem) -> Error {
    let mut sentences = vec![english(&problem.message)];
    sentences.extend(problem.details.iter().map(|detail| english(detail)));
    let mut help = english(&problem.help).into_owned();
    if !problem.report.is_empty() {
        help += &format!(" The report is {}", problem.report);
    }
    Error::new(report::printable(sentences.join(" ").trim_end_matches('.'))).help(help.trim_start())
}
