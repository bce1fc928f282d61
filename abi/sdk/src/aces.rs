//! Tells presentation which ships are flown by aces.

use crate::prelude::*;
use std::{cell::OnceCell, collections::HashSet};

/// An ace has `ace = true` in its entry in the mission, or in its type.
#[derive(Default)]
pub struct Aces {
    /// The names that the mission's entries give to aces.
    names: OnceCell<HashSet<String>>,
}

fn says_ace(table: &Node) -> bool {
    table.get("ace").is_some_and(|ace| ace.value.is_true())
}

fn names_of_aces(mission: &Node) -> HashSet<String> {
    let entries = mission.get("ship").into_iter().flat_map(|ships| &ships.children);
    entries.filter(|entry| says_ace(entry)).filter_map(|entry| Some(entry.get("name")?.value.text()?.into())).collect()
}

impl Aces {
    /// Whether a ship is an ace's.
    pub fn has(&self, game: &Game, view: &View, ship: Object) -> Result<bool> {
        let shipyard = game.shipyard(view)?;
        let mission = shipyard.mission()?;
        if self.names.get_or_init(|| names_of_aces(&mission)).contains(&view.name_of(ship)) {
            return Ok(true);
        }
        let type_name = view.text_of(game.ships.read(view, ship).kind);
        Ok(shipyard.ship_type(type_name.into()).is_ok_and(|file| says_ace(&file)))
    }
}
