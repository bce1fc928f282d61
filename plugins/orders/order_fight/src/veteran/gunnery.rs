//! When the veteran fires guns, missiles and countermeasures.

use super::Engagement;
use sortie_sdk::{abi::space::TICKS_PER_STEP, math::seen_from, munition::Nature, prelude::*};

/// Once the wait for a missile is over, one goes on one step in this many.
const MISSILE_ODDS: u32 = 5;
/// The wait between torpedoes.
const TORPEDO_WAIT: Ticks = Ticks(300);
/// Friends hold their fire while a player is within this many radii of its line.
const PLAYER_CLEARANCE: f64 = 3.0;
/// A capital ship's radius is mostly empty space, so the nose must be within this share of it.
const CAPITAL_SPREAD: f64 = 0.1;

impl Engagement<'_> {
    pub(super) fn triggers(&mut self) -> Triggers {
        let mut triggers = Triggers::default();
        let Some(arms) = self.game.arms.get(self.view, self.duel.ship) else { return triggers };
        let is_lined_up = self.is_lined_up(arms);
        triggers.set(Triggers::GUNS, self.fires_guns(is_lined_up));
        triggers.set(Triggers::MISSILE, self.fires_missile(arms, is_lined_up));
        triggers.set(Triggers::COUNTERMEASURE, self.drops_countermeasure());
        triggers
    }

    /// Whether the target is within reach of the guns, and the nose is on the point that is aimed at.
    fn is_lined_up(&self, arms: &Arms) -> bool {
        let is_capital = self.is_target_capital();
        let spread = if is_capital && self.state.part == 0 { CAPITAL_SPREAD } else { self.skill.spread };
        let range = if is_capital { self.distance - self.mark.radius / 2.0 } else { self.distance };
        range <= arms.reach && self.distance_from_line_of_fire(self.aim()) <= spread * self.mark.radius
    }

    fn fires_guns(&mut self, is_lined_up: bool) -> bool {
        if self.now >= self.state.pause_until && is_lined_up {
            self.state.burst_until = self.now + self.skill.burst.0;
            self.state.pause_until = self.state.burst_until + self.skill.pause.0;
        }
        self.now < self.state.burst_until && !self.is_player_in_the_way()
    }

    fn fires_missile(&mut self, arms: &Arms, is_lined_up: bool) -> bool {
        let rack = arms.racks[arms.rack as usize % arms.racks.len()];
        let is_torpedo = rack.nature.has(Nature::TORPEDO);
        let is_locked = if rack.nature.has(Nature::NEEDS_LOCK) { arms.lock >= 1.0 } else { is_lined_up };
        if rack.count == 0 || !is_locked || (is_torpedo && !self.is_target_capital()) {
            return false;
        }
        self.count_down_to_missile(is_torpedo) && !self.is_player_in_the_way()
    }

    /// Counts down the wait for a missile, and returns whether one goes now.
    fn count_down_to_missile(&mut self, is_torpedo: bool) -> bool {
        if self.state.missile_wait > TICKS_PER_STEP {
            self.state.missile_wait -= TICKS_PER_STEP;
            return false;
        }
        if is_torpedo {
            self.state.missile_wait = TORPEDO_WAIT.0;
            return true;
        }
        if !self.random.draw().is_multiple_of(MISSILE_ODDS) {
            return false;
        }
        // A pilot who has not waited yet has only now begun to.
        let has_waited = self.state.missile_wait != 0;
        let Ticks(least) = self.skill.missile_wait;
        self.state.missile_wait = least + self.random.draw() % (least + 1);
        has_waited
    }

    fn drops_countermeasure(&mut self) -> bool {
        self.game.is_chased(self.view, self.duel.ship)
            && self.random.draw().is_multiple_of(self.skill.countermeasure_odds)
    }

    /// A point that is not ahead is as far from the line as can be.
    fn distance_from_line_of_fire(&self, point: Vector) -> f64 {
        let seen = seen_from(&self.helm.place, point);
        if seen.z > 0.0 { seen.xy().norm() } else { f64::MAX }
    }

    /// Whether a shot might hit a player of the pilot's own side.
    fn is_player_in_the_way(&self) -> bool {
        let side = self.game.ships.read(self.view, self.duel.ship).side;
        self.game.players(self.view).any(|(_, player)| {
            let row = self.game.ships.read(self.view, player);
            row.side == side
                && player != self.duel.target
                && player != self.duel.ship
                && self.distance_from_line_of_fire(self.view.position(player)) < PLAYER_CLEARANCE * row.radius
        })
    }
}
