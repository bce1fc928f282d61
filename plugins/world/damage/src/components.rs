//! What a blow takes off one of a capital ship's components.

use crate::{DamageSystem, assemblies, blows::Cost, protection};
use sortie_sdk::{
    abi::game::hull::{Component, Role},
    events::ComponentLost,
    parts::lineage,
    prelude::*,
};

/// Armour above this is heavy: only a torpedo or a heavy beam hurts it, unless it is exposed.
const HEAVY_ARMOUR: f32 = 2499.0;
/// No hit under this hurts heavy armour.
const HEAVY_HIT: f32 = 500.0;
/// A shield generator only softens hits under this.
const GENERATOR_LIMIT: f32 = 1000.0;
/// The share of such a hit that it stops.
const GENERATOR_SHARE: f32 = 0.75;

fn is_lost(component: &Component) -> bool {
    component.armour < 0.0
}

/// The index of the component that a blow counts on: the part that it lands on, or the one that that hangs from, or
/// else the hull. An emitter passes a heavy beam on to the hull, so that two giants cannot disarm each other.
fn component_struck(components: &[Component], model: &Model, blow: &Blow) -> Option<usize> {
    if assemblies::has_assemblies(model) {
        return assemblies::component_struck(components, model, blow);
    }
    let hull = components.iter().position(|component| component.role.has(Role::HULL));
    for ancestor in lineage(model, blow.part as usize) {
        if let Some(index) = components.iter().position(|component| component.part as usize == ancestor) {
            let is_passed_on = blow.cause == Cause::HEAVY_BEAM && components[index].role.has(Role::BEAM);
            return if is_passed_on { hull } else { Some(index) };
        }
    }
    hull
}

fn pierces(blow: &Blow, component: &Component) -> bool {
    if component.full_armour <= HEAVY_ARMOUR || blow.cause == Cause::HEAVY_BEAM {
        return true;
    }
    blow.component >= HEAVY_HIT && (component.role.has(Role::EXPOSED) || blow.cause == Cause::TORPEDO)
}

fn has_generator(components: &[Component]) -> bool {
    components.iter().any(|component| component.role.has(Role::GENERATOR) && !is_lost(component))
}

/// The share of its engines that a ship has lost.
fn engines_lost(components: &[Component]) -> f32 {
    let engines = components.iter().filter(|component| component.role.has(Role::ENGINE));
    let lost = engines.clone().filter(|engine| is_lost(engine));
    lost.count() as f32 / engines.count().max(1) as f32
}

impl DamageSystem {
    pub fn hit_component(&self, world: &mut World, blow: &Blow) -> Result<Cost> {
        let components = self.game.components_of(world, blow.victim);
        let Some(model) = world.model(blow.victim) else { return Ok(Cost::default()) };
        let Some(index) = component_struck(components, model, blow) else { return Ok(Cost::default()) };
        let struck = components[index];
        if is_lost(&struck) {
            return Ok(Cost::default());
        }
        let amount = blow.component * self.difficulty_factor(world, blow);
        let is_softened =
            blow.component < GENERATOR_LIMIT && blow.cause != Cause::HEAVY_BEAM && has_generator(components);
        let shield = if is_softened { GENERATOR_SHARE * amount } else { 0.0 };
        let mut armour = if pierces(blow, &struck) { amount - shield } else { 0.0 };
        if let Some(least_share) = self.least_share(world, blow, Some(&struck)) {
            armour = armour.min(protection::to_spare(struck.armour, struck.full_armour, least_share));
        }
        self.game.components.change(world, blow.victim, |components| components[index].armour -= armour);

        let is_destroyed = struck.armour < armour;
        let is_hull = struck.role.has(Role::HULL);
        if is_destroyed && !is_hull {
            self.shoot_off(world, blow, model, struck.part as usize)?;
        }
        Ok(Cost { shield, armour, is_fatal: is_destroyed && is_hull })
    }

    /// Removes a part and the rest of its assembly, with all that hangs from them, and shows their wreckage.
    fn shoot_off(&self, world: &mut World, blow: &Blow, model: &Model, part: usize) -> Result {
        let ship = blow.victim;
        let assembly = assemblies::assembly_of(model, part);
        for (index, state) in world.parts_mut(ship).iter_mut().enumerate() {
            if assembly.wreckage.contains(&index) {
                state.flags.set(PartFlags::HIDDEN, false);
            } else if lineage(model, index).any(|ancestor| assembly.intact.contains(&ancestor)) {
                state.flags.set(PartFlags::REMOVED, true);
            }
        }
        let mut lost_parts = vec![part];
        self.game.components.change(world, ship, |components| {
            for component in components.iter_mut().filter(|component| component.full_armour > 0.0) {
                if !is_lost(component) && assembly.goes_with(part, component.part as usize) {
                    component.armour = -1.0;
                    lost_parts.push(component.part as usize);
                }
            }
        });
        let engines_lost = engines_lost(self.game.components_of(world, ship));
        self.game.hulls.change(world, ship, |hull| hull.engines_lost = engines_lost);
        for part in lost_parts {
            world.emit(ComponentLost {
                ship,
                by: blow.by,
                name: model.parts[part].name.clone().into(),
                part: part as u32,
            });
        }
        self.recall_if_friendly_fire(world, blow)
    }
}
