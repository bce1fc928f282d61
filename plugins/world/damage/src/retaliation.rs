//! A fighter turns on another that has hurt it enough.

use crate::DamageSystem;
use sortie_sdk::{host::call, prelude::*};

const FIGHT: Name = Name::new("fight");
const FIGHTER: Name = Name::new("fighter");
/// A fighter is provoked by recent damage of this many times its armour class.
const PROVOCATION: f32 = 4.2;
/// Recent damage is forgotten this often.
const MEMORY: Ticks = Ticks(500);

impl DamageSystem {
    pub fn forget_recent_damage(&self, world: &mut World) {
        if !world.tick().is_multiple_of(MEMORY.0) {
            return;
        }
        for ship in self.states.matching(world, |state| state.recent_damage != 0.0) {
            self.states.change(world, ship, |state| state.recent_damage = 0.0);
        }
    }

    /// Adds to a ship's recent damage, and orders it to fight its attacker if that is now too much.
    pub fn provoke(&self, world: &mut World, ship: Object, attacker: Object, damage: f32) -> Result {
        let Some(state) = self.states.get_mut(world, ship) else { return Ok(()) };
        state.recent_damage += damage;
        let is_provoked = state.recent_damage >= PROVOCATION * state.armour_class;
        if is_provoked && self.can_turn_on(world, ship, attacker) {
            self.game.order(world, ship, FIGHT, attacker)?;
        }
        Ok(())
    }

    fn can_turn_on(&self, view: &View, ship: Object, attacker: Object) -> bool {
        let is_fighter = |ship: Object| self.game.ships.read(view, ship).class == FIGHTER;
        self.game.are_enemies(view, ship, attacker)
            && is_fighter(ship)
            && is_fighter(attacker)
            && self.game.is_valid_target(view, attacker)
            && self.order_allows_retaliation(view, ship)
            && !self.game.host.column::<u32>("sortie.unprovoked").is_ok_and(|it| it.read(view, ship) != 0)
    }

    fn order_allows_retaliation(&self, view: &View, ship: Object) -> bool {
        let Some(order) = self.orders.get(view, self.game.tasks.read(view, ship).order) else { return false };
        call(&order, OrderRef::traits).is_some_and(|traits| traits.retaliates != 0)
    }
}
