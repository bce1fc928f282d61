//! The columns and services that a fight adds to the [`Game`]'s.

use crate::{
    game::missing,
    math::{angle_between, locate, nose},
    prelude::*,
};
use sortie_abi::game::{
    collision::{Lookout, SpaceRef, Swerve},
    devices::Devices,
    fitness::Fitness,
    hull::{self, Component, Components, DamageRef},
    munition::{Beam, BeamsRef, Firing, MunitionsRef},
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
    pub swerves: Column<Swerve>,
    pub fitnesses: Column<Fitness>,
    spaces: Lookup<SpaceRef>,
    damage: Lookup<DamageRef>,
    munitions: Lookup<MunitionsRef>,
    beams: Lookup<BeamsRef>,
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
            swerves: host.column("sortie.swerve")?,
            fitnesses: host.column("fitness")?,
            spaces: host.lookup(),
            damage: host.lookup(),
            munitions: host.lookup(),
            beams: host.lookup(),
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

    /// What burns beams.
    pub fn beam_service(&self, view: &View) -> Result<BeamsRef> {
        self.beams.get(view, const { Name::new("beams") }).ok_or_else(|| missing("munitions"))
    }

    /// Every beam that is charging or burning. With no plugin to burn them there are none.
    pub fn beams(&self, view: &View) -> RVec<Beam> {
        self.beam_service(view).and_then(|service| service.beams(view)).unwrap_or_default()
    }

    /// Whether a ship had hangars among its components, and has lost them all.
    pub fn has_lost_hangars(&self, view: &View, ship: Object) -> bool {
        let components = self.components_of(view, ship).iter();
        let mut hangars = components.filter(|component| component.role.has(hull::Role::HANGAR)).peekable();
        hangars.peek().is_some() && hangars.all(|hangar| hangar.armour < 0.0)
    }

    /// Queues blows. With no plugin to pay for them, they do nothing.
    pub fn strike(&self, world: &mut World, blows: &[Blow]) -> Result {
        match self.damage.get(world, const { Name::new("damage") }) {
            Some(damage) if !blows.is_empty() => damage.strike(world, blows.into()),
            _ => Ok(()),
        }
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

    /// What one of [`ENGINES`](sortie_abi::game::devices::ENGINES), `GUNS` and `SHIELDS` is multiplied by, under the
    /// rules in force. For many ships, ask [`Game::performance`] once.
    #[inline]
    pub fn power(&self, view: &View, ship: Object, system: usize) -> f64 {
        let mut factor = [0.0];
        self.performance.fill_power(view, &[ship], system, &mut factor);
        factor[0]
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

    /// A ship's speed at full throttle, under the rules in force. For many ships, ask [`Game::performance`] once.
    #[inline]
    pub fn cruise(&self, view: &View, ship: Object) -> f64 {
        let mut speed = [0.0];
        self.performance.fill_cruise(view, &[ship], &mut speed);
        speed[0]
    }

    /// The speed that a ship's [thrust](Game::thrust) is a share of, under the rules in force.
    #[inline]
    pub fn full_speed(&self, view: &View, ship: Object) -> f64 {
        let mut speed = [0.0];
        self.performance.fill_full_speed(view, &[ship], &mut speed);
        speed[0]
    }

    /// A ship's components, lost ones too.
    pub fn components_of<'a>(&self, view: &'a View, ship: Object) -> &'a [Component] {
        match self.components.get(view, ship) {
            Some(rows) if self.is(view, ship, ShipFlags::CAPITAL) => {
                let used = rows.iter().take_while(|component| component.full_armour > 0.0).count();
                &rows[..used]
            }
            _ => &[],
        }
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

    /// Up to `most` valid targets among all the sides that `side` fights, the nearest first.
    pub fn nearest_enemies(&self, view: &View, point: Vector, side: Side, most: u32) -> Result<RVec<Object>> {
        if !side.is_combatant() {
            return Ok(RVec::new());
        }
        let space = self.space(view)?;
        if let Some(found) = space.nearest_enemies(view, point.abi(), side, most)?.into_option() {
            return Ok(found);
        }
        // A `Space` of ABI 1.0 searches one side at a time.
        let mut found = RVec::new();
        let mut sides_found = 0;
        for enemy in Side::combatants().filter(|enemy| enemy.fights(side)) {
            let near = space.nearest(view, point.abi(), enemy, most)?;
            if !near.is_empty() {
                sides_found += 1;
                found.extend(near.into_iter().filter(|&ship| self.side_of(view, ship) == enemy));
            }
        }
        if sides_found > 1 {
            let distance = |ship: &Object| (view.position(*ship) - point).norm_squared();
            found.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
            found.truncate(most as usize);
        }
        Ok(found)
    }

    /// The nearest valid target among the enemies of a side: the nearest that lies ahead of `from`, if
    /// any of the first few does.
    pub fn nearest_ahead(&self, view: &View, from: &Place, side: Side) -> Result<Option<Object>> {
        const CANDIDATES: u32 = 6;
        /// Radians off the nose.
        const AHEAD: f64 = 0.795;
        let at = from.translation.vector;
        let near = self.nearest_enemies(view, at, side, CANDIDATES)?;
        let rank = |&ship: &Object| {
            let is_capital = self.is(view, ship, ShipFlags::CAPITAL);
            let is_aside = angle_between(&nose(from), &(view.position(ship) - at)) > AHEAD;
            (is_capital, is_aside)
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
