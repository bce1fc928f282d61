//! The columns and services that a fight adds to the [`Game`]'s.

use crate::{
    game::missing,
    math::{angle_between, locate, nose},
    prelude::*,
};
use sortie_abi::game::{
    collision::{Lookout, SpaceRef},
    devices::{self, Devices},
    fitness::Fitness,
    hull::{self, Component, Components, DamageRef},
    munition::{Firing, MunitionsRef},
};

/// A warning lasts this many ticks after its cause was last seen.
const WARNING: u32 = 8;

/// The shared columns of a fight. It is a [`Game`] too.
#[allow(missing_docs)]
pub struct Combat {
    pub game: Game,
    pub hulls: Column<Hull>,
    pub components: Column<Components>,
    pub aims: Column<Aim>,
    pub arms: Column<Arms>,
    pub devices: Column<Devices>,
    pub lookouts: Column<Lookout>,
    pub fitnesses: Column<Fitness>,
    spaces: Lookup<SpaceRef>,
    damage: Lookup<DamageRef>,
    munitions: Lookup<MunitionsRef>,
}

impl std::ops::Deref for Combat {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

/// What a pilot or a gun aims at: a ship, or one part of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    /// Its middle.
    pub position: Vector,
    /// Units a step.
    pub velocity: Vector,
    /// Its size.
    pub radius: f64,
}

impl Mark {
    /// Where to aim a shot of some speed: where it will be after the time that the shot takes to reach it.
    pub fn lead(&self, from: Vector, shot_speed: f64) -> Vector {
        self.position + self.velocity * ((self.position - from).norm() / shot_speed.max(1.0))
    }
}

/// The quadrant that a point of a ship's own frame lies in. They meet on the diagonals.
pub fn quadrant(at: &Vector) -> usize {
    match (at.z.abs() >= at.x.abs(), at.z >= 0.0, at.x >= 0.0) {
        (true, true, _) => hull::FORE,
        (true, false, _) => hull::AFT,
        (false, _, true) => hull::RIGHT,
        (false, _, false) => hull::LEFT,
    }
}

impl Combat {
    /// Finds the columns.
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            hulls: host.column("hull")?,
            components: host.column("components")?,
            aims: host.column("aim")?,
            arms: host.column("arms")?,
            devices: host.column("devices")?,
            lookouts: host.column("lookout")?,
            fitnesses: host.column("fitness")?,
            spaces: host.lookup(),
            damage: host.lookup(),
            munitions: host.lookup(),
        })
    }

    /// The ships as solid things.
    pub fn space(&self, view: &View) -> Result<SpaceRef> {
        self.spaces.get(view, const { Name::new("space") }).ok_or_else(|| missing("collisions"))
    }

    /// Every round in flight.
    pub fn munitions(&self, view: &View) -> Result<MunitionsRef> {
        self.munitions.get(view, const { Name::new("munitions") }).ok_or_else(|| missing("munitions"))
    }

    /// Queues blows. With no plugin to pay for them, they do nothing.
    pub fn strike(&self, world: &mut World, blows: &[Blow]) -> Result {
        let damage = self.damage.get(world, const { Name::new("damage") }).filter(|_| !blows.is_empty());
        damage.map_or(Ok(()), |damage| damage.strike(world, blows.into()))
    }

    /// A request for a round from a ship, aimed at whatever the ship is.
    pub fn firing(&self, view: &View, ship: Object, kind: Name, from: &Place) -> Firing {
        let aim = self.aims.read(view, ship);
        Firing {
            kind,
            owner: ship,
            tracer: aim.target,
            tracer_part: aim.part,
            pose: from.abi(),
            carried: view.velocity(ship).abi(),
            side: self.ships.get(view, ship).map_or(Side::NEUTRAL, |ship| ship.side),
            strength: 1.0,
            luck: 0,
        }
    }

    /// How well one of a ship's [faculties](sortie_abi::game::fitness) works: 1 as usual, and 0 not at all.
    #[inline]
    pub fn fitness(&self, view: &View, ship: Object, faculty: usize) -> f64 {
        self.fitnesses.get(view, ship).map_or(1.0, |row| 1.0 + f64::from(row[faculty]))
    }

    /// What one of [`devices::ENGINES`], `GUNS` and `SHIELDS` is multiplied by: 0.5 with no power and 1.5 with all,
    /// times its fitness.
    #[inline]
    pub fn power(&self, view: &View, ship: Object, system: usize) -> f64 {
        let extra = self.devices.get(view, ship).map_or(0.0, |devices| f64::from(devices.power[system]));
        // The original's 0.5 + 1.75s − 0.75s², about s = 1/3, where it is exactly 1.
        (1.0 + 1.25 * extra - 0.75 * extra * extra) * self.fitness(view, ship, system)
    }

    /// The share of its armour that each quadrant has left.
    #[inline]
    pub fn armour_shares(&self, view: &View, ship: Object) -> [f64; 4] {
        let hull = self.hulls.get(view, ship).filter(|hull| hull.full_armour > 0.0);
        hull.map_or([1.0; 4], |hull| hull.armour.map(|left| f64::from(left / hull.full_armour).max(0.0)))
    }

    /// The share that is left of whatever the ship would be lost with first.
    pub fn health(&self, view: &View, ship: Object) -> f64 {
        let vital = self.components_of(view, ship).iter().filter(|component| component.role.has(hull::Role::HULL));
        let vital = vital.map(|component| f64::from(component.armour / component.full_armour).max(0.0));
        vital.chain(self.armour_shares(view, ship)).fold(1.0, f64::min)
    }

    /// A ship's speed at full throttle, as its power, engines and armour stand.
    #[inline]
    pub fn cruise(&self, view: &View, ship: Object) -> f64 {
        let top = self.handling.get(view, ship).map_or(0.0, |handling| handling.max_speed);
        let engines = 1.0 - self.hulls.get(view, ship).map_or(0.0, |hull| f64::from(hull.engines_lost));
        let aft =
            if self.is(view, ship, ShipFlags::INVULNERABLE) { 1.0 } else { self.armour_shares(view, ship)[hull::AFT] };
        top * self.power(view, ship, devices::ENGINES) * engines * (0.25 + 0.75 * aft)
    }

    /// The speed that a ship's [thrust](Game::thrust) is a share of. A burn takes no notice of power or armour.
    #[inline]
    pub fn full_speed(&self, view: &View, ship: Object) -> f64 {
        match self.burn(view, ship) {
            Burn::NONE => self.cruise(view, ship),
            _ => self.handling.read(view, ship).max_speed * self.fitness(view, ship, devices::ENGINES),
        }
    }

    /// A ship's components, lost ones too.
    pub fn components_of<'a>(&self, view: &'a View, ship: Object) -> &'a [Component] {
        let listed = self.components.get(view, ship).filter(|_| self.is(view, ship, ShipFlags::CAPITAL));
        listed.map_or(&[], |all| &all[..all.iter().take_while(|component| component.full_armour > 0.0).count()])
    }

    /// A ship, or with `part` above zero the part whose index is one less.
    pub fn mark(&self, view: &View, ship: Object, part: u32, when: When) -> Mark {
        let velocity = view.velocity(ship);
        let index = (part as usize).checked_sub(1);
        match index.and_then(|index| Some((index, view.model(ship)?.parts.get(index)?.bounds.na()))) {
            Some((index, bounds)) => {
                let position = locate(&view.part_place(ship, index, when), bounds.centre());
                Mark { position, velocity, radius: bounds.size().max() / 2.0 }
            }
            None => {
                let radius = self.ships.get(view, ship).map_or(0.0, |ship| ship.radius);
                Mark { position: view.place_at(ship, when).translation.vector, velocity, radius }
            }
        }
    }

    /// The nearest valid target among the enemies of a side: the nearest that lies ahead of `from`, if
    /// any of the first few does.
    pub fn nearest_ahead(&self, view: &View, from: &Place, side: Side) -> Result<Option<Object>> {
        const CANDIDATES: u32 = 6;
        const AHEAD: f64 = 0.795;
        let (Some(enemy), at) = (side.enemy(), from.translation.vector) else { return Ok(None) };
        let near = self.space(view)?.nearest(view, at.abi(), enemy, CANDIDATES)?;
        let rank = |&ship: &Object| {
            (self.is(view, ship, ShipFlags::CAPITAL), angle_between(&nose(from), &(view.position(ship) - at)) > AHEAD)
        };
        Ok(near.into_iter().filter(|&ship| self.is_valid_target(view, ship)).min_by_key(rank))
    }

    /// Whether a missile is homing on a ship.
    pub fn is_chased(&self, view: &View, ship: Object) -> bool {
        self.arms.get(view, ship).is_some_and(|arms| arms.chased_on != 0 && view.tick() < arms.chased_on + WARNING)
    }

    /// Whether an enemy has a lock on a ship.
    pub fn is_locked_on(&self, view: &View, ship: Object) -> bool {
        self.arms.get(view, ship).is_some_and(|arms| arms.locked_on != 0 && view.tick() < arms.locked_on + WARNING)
    }
}
