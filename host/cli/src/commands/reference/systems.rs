//! The reference page of the order in which things run.

use super::{print_table_head, print_table_row};
use serde_json::{Value as Json, json};
use sortie_files::report;
use sortie_host::mission::Mission;
use sortie_sdk::{abi::call::Interface, host::call, prelude::*};

const PHASES: [(Phase, &str); 7] = [
    (Phase::INPUT, "input"),
    (Phase::MISSION, "mission"),
    (Phase::ORDERS, "orders"),
    (Phase::MOTION, "motion"),
    (Phase::COLLISIONS, "collisions"),
    (Phase::DAMAGE, "damage"),
    (Phase::RIDERS, "riders"),
];

/// A system, and when it runs.
pub struct Scheduled {
    pub plugin: String,
    name: String,
    phase: Phase,
    rank: i32,
}

impl Scheduled {
    /// A plugin may make a phase of its own, between two that have names. That one goes by its number.
    fn phase_name(&self) -> String {
        match PHASES.iter().find(|(phase, _)| *phase == self.phase) {
            Some(&(_, name)) => name.into(),
            None => self.phase.0.to_string(),
        }
    }

    pub fn to_json(&self) -> Json {
        json!({ "name": self.name, "phase": self.phase_name(), "rank": self.rank })
    }
}

/// Each implementation in force of an interface, with its rank, in the order in which they are called.
fn ranked<I: Interface>(mission: &Mission) -> impl Iterator<Item = (I, i32)> {
    mission.registry.all::<I>().into_iter().zip(mission.registry.ranks::<I>())
}

/// Every system, in the order in which they run.
pub fn schedule(mission: &Mission) -> Vec<Scheduled> {
    let mut systems = Vec::new();
    for (system, rank) in ranked::<SystemRef>(mission) {
        if let Some(phase) = call(&system, SystemRef::phase) {
            let link = system.link();
            systems.push(Scheduled { plugin: link.guard().id.into(), name: link.text().into(), phase, rank });
        }
    }
    systems.sort_by_key(|system| system.phase);
    systems
}

pub fn print(mission: &Mission) {
    report::print("\n## Systems\n\nThese run on every tick, from the top down.\n");
    print_table_head(&["Phase", "Rank", "System", "Plugin"]);
    for system in schedule(mission) {
        print_table_row(&[
            &system.phase_name(),
            &system.rank.to_string(),
            &format!("`{}`", system.name),
            &system.plugin,
        ]);
    }
    report::print("\n## Listeners\n\nThese hear a tick's events, after its last system.\n");
    print_ranks::<ListenerRef>(mission, "Listener");
    report::print("\n## Fitters\n\nThese set up each ship as it is made.\n");
    print_ranks::<FitterRef>(mission, "Fitter");
}

fn print_ranks<I: Interface>(mission: &Mission, heading: &str) {
    print_table_head(&["Rank", heading, "Plugin"]);
    for (found, rank) in ranked::<I>(mission) {
        let link = found.link();
        print_table_row(&[&rank.to_string(), &format!("`{}`", link.text()), link.guard().id.as_ref()]);
    }
}
