//! Lands one blow: finds what it costs its victim, reports it, and sets off what follows.

use crate::{DamageSystem, protection, quadrants};
use sortie_sdk::{combat::quadrant, events::Hit, prelude::*};

/// How long a wave leaves a player without power.
const PLAYERS_DISRUPTION: Ticks = Ticks(500);
/// How long a wave leaves anyone else without power.
const DISRUPTION: Ticks = Ticks(2000);
/// The fastest that a disrupted ship tumbles, in radians a step.
const DISRUPTED_TUMBLE: f64 = 0.04;

/// What a blow took off its victim.
#[derive(Debug, Default, PartialEq)]
pub struct Cost {
    pub shield: f32,
    pub armour: f32,
    pub is_fatal: bool,
}

impl DamageSystem {
    pub fn apply_blow(&self, world: &mut World, blow: Blow) -> Result {
        let blow = self.detonate_rammer(world, blow)?;
        if !self.can_be_hit(world, &blow) {
            return Ok(());
        }
        let is_deflected = self.deflects(world, &blow);
        let cost = if is_deflected { Cost::default() } else { self.take_cost(world, &blow)? };
        world.emit(Hit {
            ship: blow.victim,
            by: blow.by,
            at: blow.at,
            shield: cost.shield.into(),
            armour: cost.armour.into(),
            shielded: is_deflected || cost.shield > 0.0,
            cause: cause_word(blow.cause).into(),
            part: blow.part,
        });

        let is_attack = blow.cause != Cause::COLLISION && blow.by != Object::NONE;
        if is_attack {
            let now = world.tick();
            if let Some(hull) = self.game.hulls.get_mut(world, blow.victim) {
                hull.attacker = blow.by;
                hull.attacked_on = now;
            }
            let damage = cost.shield + cost.armour;
            self.count_friendly_fire(world, &blow, damage);
            self.provoke(world, blow.victim, blow.by, damage)?;
        }
        if cost.is_fatal {
            self.lose_ship(world, &blow, cost.armour)?;
        }
        Ok(())
    }

    /// A torpedo or mine that is a ship is spent when it collides, and deals its own blow for whoever launched it.
    /// Any other blow comes back as it is.
    fn detonate_rammer(&self, world: &mut World, blow: Blow) -> Result<Blow> {
        if blow.cause != Cause::COLLISION {
            return Ok(blow);
        }
        let ram = self.states.read(world, blow.by).ram;
        if ram == 0.0 {
            return Ok(blow);
        }
        let [launcher, ..] = self.game.ships.read(world, blow.by).passes_through;
        self.game.shipyard(world)?.destroy(world, blow.by, Object::NONE, 0)?;
        let by = if world.is_alive(launcher) { launcher } else { blow.by };
        Ok(Blow { by, cause: Cause::TORPEDO, shield: ram, hull: ram, component: ram, ..blow })
    }

    /// Wrecks, scenery and a cutscene's watchers take no hits. A rammer takes none from the collision that spends it.
    fn can_be_hit(&self, view: &View, blow: &Blow) -> bool {
        let is_ramming = blow.cause == Cause::COLLISION && self.states.read(view, blow.victim).ram > 0.0;
        let is_immune = self.game.is(view, blow.victim, ShipFlags(ShipFlags::SCENERY.0 | ShipFlags::SHELTERED.0));
        self.game.is_intact(view, blow.victim) && !is_immune && !is_ramming
    }

    /// Whether the victim is hit, and loses nothing by it.
    fn deflects(&self, view: &View, blow: &Blow) -> bool {
        if self.game.is(view, blow.victim, ShipFlags::INVULNERABLE) {
            return true;
        }
        let is_stoppable = matches!(blow.cause, Cause::SHOT | Cause::BEAM);
        is_stoppable && self.game.devices.read(view, blow.victim).working.has(Device::SPECTRAL)
    }

    fn take_cost(&self, world: &mut World, blow: &Blow) -> Result<Cost> {
        match blow.cause {
            Cause::DRAIN => Ok(self.game.hulls.get_mut(world, blow.victim).map(quadrants::drain).unwrap_or_default()),
            Cause::DISRUPTION => {
                self.disrupt(world, blow.victim);
                Ok(Cost::default())
            }
            _ if self.game.components_of(world, blow.victim).is_empty() => Ok(self.hit_quadrant(world, blow)),
            _ => self.hit_component(world, blow),
        }
    }

    fn hit_quadrant(&self, world: &mut World, blow: &Blow) -> Cost {
        let factor = self.difficulty_factor(world, blow);
        let spares_shield = !self.settings.missile_hits_player
            && blow.cause == Cause::MISSILE
            && self.game.seat_of(world, blow.victim).is_some();
        let least_share = self.least_share(world, blow, None);
        let Some(hull) = self.game.hulls.get_mut(world, blow.victim) else { return Cost::default() };
        let struck = quadrant(&blow.at.na());
        let before = hull.armour[struck];
        let cost = quadrants::hit(hull, blow, factor, spares_shield);
        let Some(least_share) = least_share else { return cost };
        let armour = cost.armour.min(protection::to_spare(before, hull.full_armour, least_share));
        hull.armour[struck] = before - armour;
        Cost { armour, is_fatal: false, ..cost }
    }

    /// Leaves a small ship without power for a while, unless it is being lost already.
    fn disrupt(&self, world: &mut World, ship: Object) {
        if self.game.is(world, ship, ShipFlags::CAPITAL) || self.states.read(world, ship).due != 0 {
            return;
        }
        let lasts = if self.game.seat_of(world, ship).is_some() { PLAYERS_DISRUPTION } else { DISRUPTION };
        let until = world.tick() + lasts.0;
        self.states.change(world, ship, |state| state.adrift_until = until);
        self.set_adrift(world, ship, DISRUPTED_TUMBLE);
    }
}

fn cause_word(cause: Cause) -> &'static str {
    match cause {
        Cause::SHOT => "shot",
        Cause::TORPEDO => "torpedo",
        Cause::BEAM | Cause::HEAVY_BEAM => "beam",
        Cause::COLLISION => "collision",
        Cause::DRAIN | Cause::DISRUPTION => "wave",
        _ => "missile",
    }
}
