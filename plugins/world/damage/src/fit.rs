//! What a ship's type says of its shields, armour and components.

use crate::{DamageState, DamageSystem, ejection::MissionKeys};
use sortie_sdk::{
    abi::{
        game::hull::{Component, MOST_COMPONENTS, Role},
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    parts::find_parts,
    prelude::*,
    read::{is_for_this_model, table},
    words,
};

const STEP_SECONDS: f64 = TICKS_PER_STEP as f64 / TICKS_PER_SECOND as f64;

sortie_sdk::choice! {
    /// What a component does, as a file says it.
    pub enum RoleWord {
        Hull = "hull",
        Engine = "engine",
        Turret = "turret",
        Beam = "beam",
        Flak = "flak",
        Hangar = "hangar",
        Generator = "generator",
        Fitting = "fitting",
    }
}

sortie_sdk::settings! {
    pub struct HullTable in "ship.hull" {
        /// Each quadrant's shield is six times this, less one.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        shield_power: f64,
        /// Each quadrant's armour is six times this, less one.
        #[setting(default = 10.0, range = 0.5..=1e6)]
        armour_class: f64,
        /// How long an empty shield takes to fill.
        #[setting(default = 20.0, range = 0.1..=1e6)]
        recharge_seconds: f64,
        /// Its mass, where a fighter's is 10.
        #[setting(default = 10.0, range = 0.001..=1e9)]
        mass: f64,
        /// What it deals by running into a ship, which is the end of it.
        #[setting(default = 0.0, range = 0.0..=1e9)]
        ram: f64,
        /// Whether nobody is aboard.
        #[setting(default = false)]
        inert: bool,
        /// The type of the pod that its pilot ejects in.
        pod: Option<Located<String>>,
    }

    pub struct TypeKeys in "ship" {
        /// The pieces of it that can be shot off. A ship that has any is a capital ship.
        component: Vec<ComponentRecord>,
    }

    pub struct ComponentRecord in "ship.component" {
        /// The name of a part of its model. A last * stands for any number.
        part: Located<String>,
        /// What it does.
        #[setting(default = RoleWord::Fitting)]
        role: RoleWord,
        /// What it can take. Above 2499, only a torpedo or a heavy beam hurts it.
        #[setting(range = 1.0..=1e9)]
        armour: f64,
        /// Whether any hit of 500 or more hurts it, however heavy its armour.
        #[setting(default = false)]
        exposed: bool,
    }

    pub struct ShipRecord in "mission.ship" {
        /// Whether nothing can hurt it.
        #[setting(default = false)]
        invulnerable: bool,
    }
}

/// The parts that a pattern names. There is at least one.
pub fn parts_named(model: &Model, pattern: &str) -> Result<Vec<usize>> {
    let parts: Vec<usize> = find_parts(model, pattern).collect();
    if parts.is_empty() {
        let known: Vec<&str> = model.parts.iter().map(|part| part.name.as_str()).collect();
        return Err(words::unknown(format_args!("the model has no part {pattern:?}"), pattern, &known));
    }
    Ok(parts)
}

/// What each quadrant holds, for a shield power or an armour class.
fn quadrant_strength(class: f64) -> f32 {
    (6.0 * class - 1.0).max(0.0) as f32
}

impl HullTable {
    fn new_hull(&self) -> Hull {
        let full_shield = quadrant_strength(self.shield_power);
        let full_armour = quadrant_strength(self.armour_class);
        Hull {
            shields: [full_shield; 4],
            armour: [full_armour; 4],
            full_shield,
            full_armour,
            mass: self.mass as f32,
            ..Hull::default()
        }
    }

    fn new_state(&self) -> DamageState {
        DamageState {
            shield_power: self.shield_power as f32,
            armour_class: self.armour_class as f32,
            recharge: (STEP_SECONDS / self.recharge_seconds) as f32,
            ram: self.ram as f32,
            ..DamageState::default()
        }
    }
}

impl ComponentRecord {
    fn new_component(&self, part: usize) -> Component {
        let mut role = match self.role {
            RoleWord::Hull => Role::HULL,
            RoleWord::Engine => Role::ENGINE,
            RoleWord::Turret => Role::TURRET,
            RoleWord::Beam => Role(Role::TURRET.0 | Role::BEAM.0),
            RoleWord::Flak => Role(Role::TURRET.0 | Role::FLAK.0),
            RoleWord::Hangar => Role::HANGAR,
            RoleWord::Generator => Role::GENERATOR,
            RoleWord::Fitting => Role::default(),
        };
        role.set(Role::EXPOSED, self.exposed);
        Component { part: part as u32, role, armour: self.armour as f32, full_armour: self.armour as f32 }
    }
}

impl Fitter for DamageSystem {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        // Bad rescue odds are reported as the mission loads, and not when someone ejects.
        self.game.mission::<MissionKeys>(world)?;
        for ship in ships {
            self.fit_hull(world, ship)?;
            self.fit_components(world, ship)?;
        }
        Ok(())
    }
}

impl DamageSystem {
    fn fit_hull(&self, world: &mut World, ship: &NewShip) -> Result {
        let keys: HullTable = table(&ship.kind, "hull")?;
        if let Some(pod) = &keys.pod {
            self.game.shipyard(world)?.ship_type(pod.value.as_str().into()).map_err(|error| error.at(pod.span))?;
        }
        self.game.hulls.change(world, ship.object, |hull| *hull = keys.new_hull());
        self.states.change(world, ship.object, |state| *state = keys.new_state());
        let is_invulnerable = ShipRecord::read(&ship.record)?.invulnerable;
        self.game
            .ship(world, ship.object)
            .set_flag(ShipFlags::INERT, keys.inert)
            .set_flag(ShipFlags::INVULNERABLE, is_invulnerable);
        Ok(())
    }

    fn fit_components(&self, world: &mut World, ship: &NewShip) -> Result {
        let records = TypeKeys::read(&ship.kind)?.component;
        let Some(model) = world.model(ship.object) else { return Ok(()) };
        let components = self.list_components(&ship.kind, model, &records);
        if !components.is_empty() {
            self.game.components.change(world, ship.object, |row| row[..components.len()].copy_from_slice(&components));
            self.game.ship(world, ship.object).set_flag(ShipFlags::CAPITAL, true);
        }
        Ok(())
    }

    /// A record whose part is missing, or for which there is no room, is a warning.
    fn list_components(&self, kind: &Node, model: &Model, records: &[ComponentRecord]) -> Vec<Component> {
        let mut components = Vec::new();
        for record in records {
            let span = record.part.span;
            match parts_named(model, &record.part.value) {
                Ok(parts) => components.extend(parts.into_iter().map(|part| record.new_component(part))),
                Err(problem) if is_for_this_model(kind, span) => self.game.host.warn(problem.at(span)),
                Err(_) => {}
            }
            if components.len() > MOST_COMPONENTS {
                let message = format_args!("a ship may have {MOST_COMPONENTS} components, so the rest are left out");
                self.game.host.warn(Error::new(message).at(span));
                components.truncate(MOST_COMPONENTS);
            }
        }
        components
    }
}
