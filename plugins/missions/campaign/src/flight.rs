//! What happens in one flight that its campaign cares about.

use crate::file::{Rules, key};
use serde::{Deserialize, Serialize};
use sortie_sdk::{
    abi::{
        game::{
            objective::{ObjectivesRef, Progress},
            seat::Presence,
        },
        space::TICKS_PER_SECOND,
    },
    events::{Destroyed, Ejected},
    kills::SeatKills,
    prelude::*,
};
use std::collections::{BTreeMap, BTreeSet};

pub const DIFFICULTIES: [&str; 3] = ["easy", USUAL_DIFFICULTY, "hard"];
pub const USUAL_DIFFICULTY: &str = "medium";
pub const DIFFICULTY_SETTING: &str = "damage.difficulty";

/// How a flight went. Each name in it is a [`key`].
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Flight {
    /// Its mission's id.
    pub mission: String,
    pub is_won: bool,
    pub has_survived: bool,
    pub kills: u32,
    pub seconds: u32,
    pub score: u32,
    /// The objectives that were done.
    pub done: BTreeSet<String>,
    /// The ships that were destroyed with their pilots aboard.
    pub destroyed: BTreeSet<String>,
    /// Each wingman's kills.
    pub tallies: BTreeMap<String, u32>,
    /// The types of the ships that were in it.
    pub met: BTreeSet<String>,
}

/// What has been seen of the flight that is under way. Nothing in the simulation reads it.
#[derive(Default)]
pub struct Observations {
    casualties: BTreeSet<String>,
    seat_kills: SeatKills,
    /// The kills of each ship that has any, by its name.
    kills: BTreeMap<String, u32>,
    types: BTreeSet<Name>,
}

impl Observations {
    pub fn observe(&mut self, game: &Combat, view: &View, events: &[Event]) {
        // A count of kills goes with its ship, so it is taken while a lost ship is still there.
        let mut is_count_due = view.tick().is_multiple_of(TICKS_PER_SECOND);
        for event in events {
            if let Some(destroyed) = Destroyed::from_event(event) {
                self.casualties.insert(key(&view.name_of(destroyed.ship)));
                is_count_due = true;
            } else if let Some(ejected) = Ejected::from_event(event) {
                self.casualties.remove(&key(&view.name_of(ejected.ship)));
                is_count_due = true;
            }
        }
        self.seat_kills.follow(game, view);
        if is_count_due {
            self.count_ships(game, view);
        }
    }

    fn count_ships(&mut self, game: &Combat, view: &View) {
        for ship in view.objects() {
            let kind = game.ships.read(view, ship).kind;
            if kind != Name::NONE {
                self.types.insert(kind);
            }
            let kills = game.hulls.read(view, ship).kills;
            if kills > 0 {
                let highest = self.kills.entry(key(&view.name_of(ship))).or_default();
                *highest = kills.max(*highest);
            }
        }
    }

    /// Each type that has been seen, and each that one of those is based on.
    fn types_met(&self, game: &Combat, view: &View) -> Result<BTreeSet<String>> {
        let shipyard = game.shipyard(view)?;
        let mut waiting: Vec<String> = self.types.iter().map(|&kind| key(view.text_of(kind))).collect();
        let mut met = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            // A plugin may have made a ship whose type has no file.
            if met.insert(name.clone())
                && let Ok(file) = shipyard.ship_type(name.as_str().into())
                && let Some(base) = file.get("base").and_then(|base| base.value.text())
            {
                waiting.push(key(base));
            }
        }
        Ok(met)
    }

    /// The flight, as it has ended.
    pub fn flight(&mut self, game: &Combat, view: &View, rules: &Rules, ended: &Ended) -> Result<Flight> {
        self.count_ships(game, view);
        let mut flight = Flight {
            mission: key(&rules.ids[ended.mission]),
            is_won: ended.is_won,
            has_survived: game.standings.read(view, ended.seat).presence != Presence::LOST,
            kills: ended.kills.unwrap_or(self.seat_kills.of(ended.seat)),
            seconds: view.tick() / TICKS_PER_SECOND,
            destroyed: self.casualties.clone(),
            met: self.types_met(game, view)?,
            ..Flight::default()
        };
        let points = &rules.file.score;
        let mut sum = f64::from(points.win) + f64::from(points.kill) * f64::from(flight.kills);
        let seconds_under_par = rules.file.mission[ended.mission].par.saturating_sub(flight.seconds);
        sum += f64::from(points.second) * f64::from(seconds_under_par);

        // A mission that is only taken as won has its main objectives taken as done.
        let is_taken_as_won = ended.is_won && view.outcome() == Outcome::RUNNING;
        for objective in game.host.need::<ObjectivesRef>("objectives")?.list()? {
            if objective.progress == Progress::DONE || (is_taken_as_won && !objective.bonus) {
                flight.done.insert(key(&objective.name));
                sum += f64::from(if objective.bonus { points.bonus } else { points.objective });
            }
        }
        for wingman in &rules.file.wingman {
            let name = key(&wingman.name.value);
            if flight.destroyed.contains(&name) {
                sum -= f64::from(points.loss);
            }
            if let Some(&kills) = self.kills.get(&name) {
                flight.tallies.insert(name, kills);
            }
        }
        let factor = match ended.difficulty {
            "easy" => points.easy,
            "hard" => points.hard,
            _ => 1.0,
        };
        if ended.is_won {
            flight.score = (sum * factor).round() as u32;
        }
        Ok(flight)
    }
}

/// What a flight was of, and how it ended.
pub struct Ended<'a> {
    /// An index of the campaign's missions.
    pub mission: usize,
    /// The seat of the pilot whom it is told of.
    pub seat: usize,
    pub is_won: bool,
    pub difficulty: &'a str,
    /// Their kills, if a script has counted them.
    pub kills: Option<u32>,
}
