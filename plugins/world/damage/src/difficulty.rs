//! How the difficulty scales a blow.

use crate::{DamageSystem, customs::Custom};
use sortie_sdk::prelude::*;

sortie_sdk::choice! {
    pub enum Difficulty {
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
    }
}

impl Difficulty {
    /// What a gun's shot on one of the players' enemies is multiplied by.
    fn on_enemies(self) -> f32 {
        match self {
            Self::Easy => 1.5,
            Self::Medium => 1.0,
            Self::Hard => 0.75,
        }
    }

    /// What a blow on a player is multiplied by.
    fn on_players(self) -> f32 {
        match self {
            Self::Easy => 0.375,
            Self::Medium => 0.5,
            Self::Hard => 0.75,
        }
    }
}

impl DamageSystem {
    /// What the difficulty multiplies a blow by. It only ever stands between the players and the computer.
    pub fn difficulty_factor(&self, view: &View, blow: &Blow) -> f32 {
        const UNSCALED: f32 = 1.0;
        let game = &self.game;
        if !self.customs.has(Custom::Difficulty) {
            return UNSCALED;
        }
        if game.seat_of(view, blow.victim).is_some() {
            let is_duel = game.seat_of(view, blow.by).is_some() && game.are_enemies(view, blow.by, blow.victim);
            return if is_duel { UNSCALED } else { self.settings.difficulty.on_players() };
        }
        if blow.cause == Cause::SHOT && self.is_enemy_of_every_player(view, game.side_of(view, blow.victim)) {
            return self.settings.difficulty.on_enemies();
        }
        UNSCALED
    }

    /// A side that has a player of its own is not, so two players' wingmen meet as equals.
    fn is_enemy_of_every_player(&self, view: &View, side: Side) -> bool {
        // With one seat, the original's two sides count as they did there, whichever the player is on.
        if view.seat_count() == 1 && side.team_number().is_none() {
            return side == Side::HOSTILE;
        }
        (0..view.seat_count()).all(|seat| self.game.stance(view, seat, side) == Side::HOSTILE)
    }
}
