//! The space round the mission: its nebula, its sun and its ice. Most changes wait for a player's next jump.

use super::{Executor, values, write_records};
use crate::{
    reference::Target,
    roster::{PREFIX, Roster},
    rules::kind,
};
use sortie_sdk::{events::SkyAimed, math::nose, prelude::*, state::StateWriter};
use std::collections::{BTreeMap, BTreeSet};

/// The one effect that shows anything. The original goes by the low five bits of an effect's number.
const ICE_FIELD: u32 = 0;
const EFFECTS: u32 = 32;

#[derive(Default)]
pub struct Space {
    pub next_nebula: Option<u32>,
    pub has_ice: bool,
    will_have_ice: bool,
    /// Whether each of these records is disabled from the next jump on.
    pub disabled_after_jump: BTreeMap<usize, bool>,
    /// The records of the sun's and the nebula's markers that have been made.
    markers: BTreeSet<usize>,
}

impl Space {
    pub fn ask_for_effect(&mut self, effect: u32, is_on: bool) {
        if effect % EFFECTS == ICE_FIELD {
            self.will_have_ice = is_on;
        }
    }

    pub fn note_made(&mut self, roster: &Roster, records: impl Iterator<Item = usize>) {
        self.markers
            .extend(records.filter(|&record| matches!(roster.kind(record), kind::SUN_MARKER | kind::NEBULA_MARKER)));
    }

    pub fn note_gone(&mut self, records: impl Iterator<Item = usize>) {
        for record in records {
            self.markers.remove(&record);
        }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.slice(self.next_nebula.as_slice()).flag(self.has_ice).flag(self.will_have_ice);
        state.list(&self.disabled_after_jump, |state, (&record, &is_disabled)| {
            state.count(record).flag(is_disabled);
        });
        write_records(state, &self.markers);
    }
}

/// The name of a nebula's sky, if the retail game gives it one.
pub fn sky(host: &Host, nebula: u32) -> Option<String> {
    let name = format!("{PREFIX}nebula{nebula}");
    let path = format!("skies/{name}.toml");
    if host.files.exists(path.as_str().into()) == Ok(true) { Some(name) } else { None }
}

impl Executor<'_> {
    /// Makes the changes that have been waiting.
    pub fn change_space(&mut self) -> Result {
        self.state.space.has_ice = self.state.space.will_have_ice;
        for (record, is_disabled) in std::mem::take(&mut self.state.space.disabled_after_jump) {
            self.disable(Target::whole(record), is_disabled)?;
        }
        if let Some(nebula) = self.state.space.next_nebula.take()
            && let Some(name) = sky(&self.game.host, nebula)
        {
            self.ask("set_sky", values![name])?;
        }
        Ok(())
    }

    /// Aims the sun and the nebula by the last marker of each.
    pub(super) fn aim_sky(&mut self) {
        let marker = |kind: u16| {
            let record = self.state.space.markers.iter().rfind(|&&record| self.roster.kind(record) == kind)?;
            Some(self.world.place(self.object(*record)?))
        };
        let nebula = marker(kind::NEBULA_MARKER);
        self.world.announce(SkyAimed {
            sun: marker(kind::SUN_MARKER).map(|sun| (-nose(&sun)).abi()),
            nebula: nebula.map(|nebula| nose(&nebula).abi()),
            nebula_down: nebula.map(|nebula| (nebula.rotation * Vector::y()).abi()),
        });
    }
}
