//! A player is warned for hitting friends, and recalled for destroying one.

use crate::{DamageSystem, customs::Custom};
use sortie_sdk::{
    events::{FriendlyFire, Recalled, SeatLost},
    prelude::*,
};

const RECALL: Name = Name::new("recall");
/// A player is warned for this much damage to friends.
const WARNING_DAMAGE: f32 = 800.0;
/// They are warned no more often than this.
const BETWEEN_WARNINGS: Ticks = Ticks(3000);

sortie_sdk::plain! {
    /// One player's friendly fire.
    pub struct Tally {
        /// What they have done to friends since their last warning.
        damage: f32,
        /// The first tick on which they can be warned again.
        quiet_until: u32,
    }
}

impl DamageSystem {
    /// The seat of a player whose own weapons have hit a ship of their own side.
    fn seat_at_fault(&self, view: &View, blow: &Blow) -> Option<usize> {
        if !self.customs.has(Custom::Recall) {
            return None;
        }
        let side_of = |ship: Object| self.game.ships.read(view, ship).side;
        if blow.cause == Cause::COLLISION || blow.by == blow.victim || side_of(blow.by) != side_of(blow.victim) {
            return None;
        }
        self.game.seat_of(view, blow.by)
    }

    pub fn count_friendly_fire(&self, world: &mut World, blow: &Blow, damage: f32) {
        let Some(seat) = self.seat_at_fault(world, blow) else { return };
        let now = world.tick();
        let tally = &mut self.friendly_fire.all_mut(world)[seat];
        tally.damage += damage;
        if tally.damage > WARNING_DAMAGE && now >= tally.quiet_until {
            *tally = Tally { damage: 0.0, quiet_until: now + BETWEEN_WARNINGS.0 };
            world.emit(FriendlyFire { ship: blow.victim, by: blow.by, seat: Some(seat) });
        }
    }

    /// A blow has destroyed a ship, or a piece of one. If a player did that to a friend, they are sent home.
    /// One who cannot go is out of the mission at once.
    pub fn recall_if_friendly_fire(&self, world: &mut World, blow: &Blow) -> Result {
        let Some(seat) = self.seat_at_fault(world, blow) else { return Ok(()) };
        let Seat { ship, home, flags, .. } = self.game.seats.all(world)[seat];
        if flags.has(SeatFlags::RECALLED) {
            return Ok(());
        }
        self.game.seat(world, seat).set_flag(SeatFlags::RECALLED, true);
        world.emit(Recalled { ship, seat: Some(seat) });
        if !self.try_send_home(world, ship, home)? {
            world.emit(SeatLost { seat, ship, cause: "recalled".into() });
        }
        Ok(())
    }

    /// Returns whether the ship is on its way. It must have a home, and no order but to obey its player.
    fn try_send_home(&self, world: &mut World, ship: Object, home: Object) -> Result<bool> {
        let is_in_free_flight = self.game.orders(world)?.stack(world, ship)?.len() == 1;
        if !is_in_free_flight || !self.game.is_intact(world, home) {
            return Ok(false);
        }
        self.game.order(world, ship, RECALL, home)
    }
}
