//! Cargo that has been drawn aboard, and the upgrades in it.

use crate::{Systems, TORPEDO_RACK, keys::Upgrade};
use sortie_sdk::{console::report, events::Stowed, prelude::*};

/// What the laser and shield upgrades multiply by.
pub const UPGRADE_FACTOR: f64 = 1.5;

impl Systems {
    /// Takes cargo out of the world, and fits whatever it held.
    pub fn stow(&self, world: &mut World, ship: Object, cargo: Object) {
        let contents = self.rows.read(world, cargo);
        for upgrade in Upgrade::ALL {
            if contents.has_upgrade(upgrade) {
                self.install(world, ship, upgrade);
                let name = upgrade.wording().in_sentence;
                world.emit(report(ship, "engineering", tr!("Aboard and fitted: {upgrade}.", upgrade = name)));
            }
        }
        world.emit(Stowed { ship: cargo, by: ship });
        self.play_aboard(world, ship, "dock");
        world.remove(cargo);
    }

    pub fn install(&self, world: &mut World, ship: Object, upgrade: Upgrade) {
        match upgrade {
            Upgrade::LayeredShields if !self.rows.read(world, ship).has_upgrade(upgrade) => {
                self.game.hulls.change(world, ship, |hull| hull.full_shield *= UPGRADE_FACTOR as f32);
            }
            Upgrade::AntimatterTorpedoes => self.set_antimatter_rack(world, ship, true),
            _ => {}
        }
        self.update(world, ship, |row| row.add_upgrade(upgrade));
    }

    /// Fills or empties the last of several racks. A ship with a torpedo hold keeps that one for antimatter.
    pub fn set_antimatter_rack(&self, world: &mut World, ship: Object, is_full: bool) {
        self.game.arms.change(world, ship, |arms| {
            let later_racks = &mut arms.racks[TORPEDO_RACK + 1..];
            if let Some(rack) = later_racks.iter_mut().rfind(|rack| rack.munition != Name::NONE) {
                rack.count = if is_full { rack.full } else { 0 };
            }
        });
    }
}
