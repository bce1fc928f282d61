//! The commands that concern one component of a ship. A component goes with its **assembly**: the parts that the
//! model links to it, and all that hangs from those.

use super::{Executor, values};
use crate::{reference::Target, rules::kind};
use sortie_sdk::{
    abi::{
        game::hull::{MOST_COMPONENTS, Role},
        host::model::Part,
    },
    events::ComponentLost,
    parts::lineage,
    prelude::*,
};
use std::f64::consts::{FRAC_PI_2, PI};

/// What is left of a component that is gone.
const LOST: f32 = -1.0;

fn is_wreckage(part: &Part) -> bool {
    part.extras.get("is_wreckage").is_true()
}

/// The indices of the parts in one part's assembly.
fn assembly(model: &Model, part: usize) -> Vec<usize> {
    let link_of = |index: usize| model.parts[index].extras.get("assembly").number();
    let link = link_of(part);
    let is_linked = |index: usize| index == part || (link.is_some() && link_of(index) == link);
    (0..model.parts.len()).filter(|&index| lineage(model, index).any(is_linked)).collect()
}

/// A component of a ship that is in the world.
struct Fitting {
    ship: Object,
    model: &'static Model,
    /// Its index among the model's parts.
    part: usize,
}

impl Executor<'_> {
    fn fitting(&self, target: Target) -> Option<Fitting> {
        let ship = self.object(target.ship)?;
        Some(Fitting { ship, model: self.world.model(ship)?, part: self.part_of(ship, target.component?)? })
    }

    /// The index of the part that a numbered component is.
    pub(super) fn part_of(&self, ship: Object, component: u8) -> Option<usize> {
        Some(self.game.components_of(self.world, ship).get(usize::from(component))?.part as usize)
    }

    pub(super) fn part_name(&self, ship: Object, component: u8) -> Option<RString> {
        Some(self.world.model(ship)?.parts[self.part_of(ship, component)?].name.clone())
    }

    /// Whether a ship has a component still, and shows it.
    pub(super) fn has_component(&self, ship: Object, index: u8) -> bool {
        self.game.components_of(self.world, ship).get(usize::from(index)).is_some_and(|component| {
            let flags = self.world.parts(ship)[component.part as usize].flags;
            component.armour >= 0.0 && !flags.has(PartFlags::HIDDEN)
        })
    }

    /// The numbers of the components that a ship has lost with its hull.
    pub fn lost_with_hull(&self, ship: Object) -> Vec<u8> {
        let Some(model) = self.world.model(ship) else { return Vec::new() };
        let components = self.game.components_of(self.world, ship);
        let lost = components.iter().filter(|component| component.role.has(Role::HULL) && component.armour < 0.0);
        let parts = lost.flat_map(|hull| assembly(model, hull.part as usize));
        parts.filter_map(|part| self.component_at(ship, part)).collect()
    }

    pub(super) fn destroy_hull(&mut self, ship: Object, by: Object) -> Result {
        self.game.components.change(self.world, ship, |components| {
            for hull in components.iter_mut().filter(|component| component.role.has(Role::HULL)) {
                hull.armour = LOST;
            }
        });
        self.game.shipyard(self.world)?.destroy(self.world, ship, by, 0)
    }

    /// Destroys one component, or else the whole ship, however invulnerable it is.
    pub(super) fn explode(&mut self, ship: Object, component: Option<u8>) -> Result {
        let before = self.game.components_of(self.world, ship).to_vec();
        let aimed_at = component.filter(|_| !before.is_empty());
        if aimed_at.is_some_and(|index| !self.has_component(ship, index)) {
            return Ok(());
        }
        let Some(index) = aimed_at.filter(|&index| !before[usize::from(index)].role.has(Role::HULL)) else {
            return self.destroy_hull(ship, Object::NONE);
        };

        let (Some(record), Some(model)) = (self.record_of(ship), self.world.model(ship)) else { return Ok(()) };
        self.remove_component(Target { ship: record, component: Some(index) }, true);
        let after = self.game.components_of(self.world, ship).to_vec();
        for (was, is) in before.iter().zip(after) {
            if was.armour >= 0.0 && is.armour < 0.0 {
                let name = model.parts[is.part as usize].name.clone().into();
                self.world.emit(ComponentLost { ship, by: Object::NONE, name, part: is.part });
            }
        }
        Ok(())
    }

    /// The number of the component that a hit on a part counts against.
    pub fn component_struck(&self, ship: Object, part: u32) -> Option<u8> {
        let model = self.world.model(ship)?;
        let reported = model.parts.get(part as usize)?.extras.get("reports_as").number();
        let first = reported.map_or(part as usize, |part| part as usize);
        lineage(model, first).find_map(|above| self.component_at(ship, above))
    }

    /// The number of the component that a part is.
    pub fn component_at(&self, ship: Object, part: usize) -> Option<u8> {
        let components = self.game.components_of(self.world, ship);
        components.iter().position(|component| component.part as usize == part).map(|index| index as u8)
    }

    /// Hides a component's assembly and shows its wreckage, or the reverse.
    pub fn hide_component(&mut self, target: Target, is_hidden: bool) {
        let Some(Fitting { ship, model, part }) = self.fitting(target) else { return };
        for index in assembly(model, part) {
            let flags = &mut self.world.parts_mut(ship)[index].flags;
            flags.set(PartFlags::HIDDEN, is_hidden != is_wreckage(&model.parts[index]));
        }
    }

    /// Takes a component's assembly away with no explosion, and no event.
    pub(super) fn remove_component(&mut self, target: Target, keeps_wreckage: bool) {
        let Some(Fitting { ship, model, part }) = self.fitting(target) else { return };
        let mut removed = assembly(model, part);
        for &index in &removed {
            let stays = keeps_wreckage && is_wreckage(&model.parts[index]);
            let flags = &mut self.world.parts_mut(ship)[index].flags;
            flags.set(PartFlags::REMOVED, !stays);
            flags.set(PartFlags::HIDDEN, !stays);
        }
        removed.retain(|&index| !is_wreckage(&model.parts[index]));

        let count = self.game.components_of(self.world, ship).len();
        let mut engines = 0_u32;
        let mut engines_lost = 0_u32;
        self.game.components.change(self.world, ship, |components| {
            for component in &mut components[..count] {
                if removed.contains(&(component.part as usize)) {
                    component.armour = LOST;
                }
                if component.role.has(Role::ENGINE) {
                    engines += 1;
                    engines_lost += u32::from(component.armour < 0.0);
                }
            }
        });
        self.game
            .hulls
            .change(self.world, ship, |hull| hull.engines_lost = engines_lost as f32 / engines.max(1) as f32);
    }

    /// Puts a ship where a component is, and hides the component.
    pub(super) fn replace_component(&mut self, target: Target, by: Object) {
        let Some(Fitting { ship, part, .. }) = self.fitting(target).filter(|_| by != Object::NONE) else { return };
        let mut there = self.world.part_place(ship, part, When::Now);
        if self.kind_of(by).is_some_and(|kind| kind::CARGO_PODS.contains(&kind)) {
            there.rotation *= about_y(PI) * about_x(-FRAC_PI_2);
        }
        self.world.put(by, &there);
        self.stop_dead(by);
        self.game.ship(self.world, by).pass_through(ship);
        self.world.parts_mut(ship)[part].flags.set(PartFlags::HIDDEN, true);
    }

    /// Has each turret in a component's assembly keep to a ship.
    pub(super) fn aim_turrets(&mut self, target: Target, at: Object) -> Result {
        let Some(Fitting { ship, model, part }) = self.fitting(target) else { return Ok(()) };
        // A component may be the barrels, and it is the base that is aimed.
        let base = model.parts[part].name.strip_suffix(".barrels").and_then(|base| self.world.part(ship, base));
        for index in assembly(model, base.unwrap_or(part)) {
            self.ask("aim_turret", values![self.name(ship), model.parts[index].name.clone(), self.name(at)])?;
        }
        Ok(())
    }

    pub(super) fn set_targetable(&mut self, target: Target, is_targetable: bool) {
        let Some(ship) = self.object(target.ship) else { return };
        match target.component {
            None => {
                self.game.ship(self.world, ship).set_targetable(is_targetable);
            }
            Some(index) if usize::from(index) < MOST_COMPONENTS => {
                self.marks.barred_components.change(self.world, ship, |barred| {
                    *barred = if is_targetable { *barred & !(1 << index) } else { *barred | 1 << index };
                });
            }
            Some(_) => {}
        }
    }

    /// A retail model says which of its components a player can pick at first.
    pub(super) fn bar_untargetable_components(&mut self, ship: Object) {
        let Some(model) = self.world.model(ship) else { return };
        let mut barred = 0;
        for (index, component) in self.game.components_of(self.world, ship).iter().enumerate() {
            let extras = &model.parts[component.part as usize].extras;
            if *extras.get("class") != Value::None && !extras.get("is_targetable").is_true() {
                barred |= 1 << index;
            }
        }
        self.marks.barred_components.change(self.world, ship, |row| *row = barred);
    }
}
