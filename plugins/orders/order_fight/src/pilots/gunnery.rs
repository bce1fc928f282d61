//! When a pilot fires guns, missiles and decoys.

use super::{Cockpit, Move};
use sortie_sdk::{
    math::{nose, seen_from},
    munition::Nature,
    prelude::*,
};

/// Guns are fired at a small ship within this distance, if they reach that far.
pub const GUN_RANGE: f64 = 13_000.0;
/// They are fired from further by this many steps of closing.
const CLOSING_STEPS: f64 = 12.0;
/// A capital ship is fired at from this many times the guns' reach.
const CAPITAL_REACH: f64 = 2.5;
/// The nose must be within this many of the mark's radii of where the pilot aims.
const SPREAD: f64 = 1.6;
/// A capital ship's radius is mostly empty space, so the nose must be within this share of it.
const CAPITAL_SPREAD: f64 = 0.15;
/// Fire is held with a player or a partner within this many radii of its line.
const FRIEND_CLEARANCE: f64 = 3.0;
/// The wait between torpedoes.
const TORPEDO_WAIT: Ticks = Ticks(300);
/// The guns are held for this long after one, so as not to shoot it down.
const TORPEDO_CLEARANCE: Ticks = Ticks(900);

impl Cockpit<'_> {
    pub(super) fn triggers(&mut self) -> Triggers {
        let mut triggers = Triggers::default();
        triggers.set(Triggers::COUNTERMEASURE, self.drops_decoy());
        let Some(arms) = self.game.arms.get(self.view, self.duel.ship) else { return triggers };
        // A trigger would open the cloak.
        if self.duel.devices.has(Device::CLOAK) && !self.is_player() {
            return Triggers::default();
        }
        let has_shot = self.has_shot(arms);
        if has_shot {
            self.memory.fight.had_shot_on = self.now;
        }
        triggers.set(Triggers::GUNS, self.fires_guns(has_shot));
        triggers.set(Triggers::MISSILE, self.fires_missile(arms, has_shot));
        triggers
    }

    /// Whether the target is in range and in sight, and the nose is on the point that is aimed at.
    fn has_shot(&self, arms: &Arms) -> bool {
        let range = if self.is_target_capital {
            CAPITAL_REACH * arms.reach + self.mark.radius / 2.0
        } else if self.helm.is_capital {
            arms.reach
        } else {
            let closing = (self.helm.velocity - self.mark.velocity).dot(&nose(&self.helm.place)).max(0.0);
            arms.reach.min(GUN_RANGE) + closing * CLOSING_STEPS
        };
        let is_whole_hull = self.is_target_capital && self.memory.fight.part == 0;
        let spread = if is_whole_hull { CAPITAL_SPREAD } else { SPREAD };
        self.distance <= range
            && !self.is_target_hidden()
            && self.distance_from_line_of_fire(self.aim) <= spread * self.mark.radius
    }

    fn fires_guns(&mut self, has_shot: bool) -> bool {
        if has_shot && self.now >= self.memory.pause_until {
            self.memory.burst_until = self.now + self.skill.burst.0;
            let pause = f64::from(self.skill.pause.0) * (1.0 - self.recklessness());
            self.memory.pause_until = self.memory.burst_until + pause as u32;
        }
        self.now < self.memory.burst_until && !self.is_friend_in_the_way()
    }

    fn fires_missile(&mut self, arms: &Arms, has_shot: bool) -> bool {
        let rack = &arms.racks[arms.rack as usize % arms.racks.len()];
        let is_torpedo = rack.nature.has(Nature::TORPEDO);
        let is_locked = if rack.nature.has(Nature::NEEDS_LOCK) { arms.lock >= 1.0 } else { has_shot };
        let is_attacking = self.memory.fight.flying == Move::ATTACK;
        if rack.count == 0 || !is_locked || !is_attacking || (is_torpedo && !self.is_target_capital) {
            return false;
        }
        // The first waits a little, so that a whole wave does not fire at once.
        if self.memory.missile_on == 0 && !is_torpedo {
            self.memory.missile_on = self.now + 1 + self.random.draw() % (self.skill.missile_wait.0 / 2);
        }
        if self.now < self.memory.missile_on || self.is_target_hidden() || self.is_friend_in_the_way() {
            return false;
        }
        let wait = if is_torpedo { TORPEDO_WAIT } else { self.about(self.skill.missile_wait) };
        self.memory.missile_on = self.now + wait.0;
        if is_torpedo {
            self.memory.burst_until = self.now;
            self.memory.pause_until = self.now + TORPEDO_CLEARANCE.0;
        }
        true
    }

    fn drops_decoy(&mut self) -> bool {
        if !self.game.is_chased(self.view, self.duel.ship) {
            self.memory.decoy_on = 0;
            return false;
        }
        if self.memory.decoy_on == 0 {
            self.memory.decoy_on = self.now + self.skill.reaction.0 + self.random.draw() % self.skill.decoy_wait.0;
        }
        if self.now < self.memory.decoy_on {
            return false;
        }
        self.memory.decoy_on = self.now + self.skill.decoy_wait.0;
        true
    }

    /// A point that is not ahead is as far from the line as can be.
    fn distance_from_line_of_fire(&self, point: Vector) -> f64 {
        let seen = seen_from(&self.helm.place, point);
        if seen.z > 0.0 { seen.xy().norm() } else { f64::MAX }
    }

    /// Whether a shot might hit the pilot's partner, or a player of the same side.
    fn is_friend_in_the_way(&self) -> bool {
        let side = self.game.side_of(self.view, self.duel.ship);
        let mut friends = self.game.players(self.view).map(|(_, player)| player).chain([self.wing.partner]);
        friends.any(|friend| {
            let Some(row) = self.game.ships.get(self.view, friend) else { return false };
            let clearance = if row.flags.has(ShipFlags::CAPITAL) { 0.5 } else { FRIEND_CLEARANCE };
            row.side == side
                && friend != self.duel.target
                && friend != self.duel.ship
                && self.distance_from_line_of_fire(self.view.position(friend)) < clearance * row.radius
        })
    }
}
