//! Turrets: each picks an enemy, turns toward it and fires, whatever its ship is doing.

use crate::{
    Weapons,
    armament::{Armament, useful_reach},
    mount::{Angles, Mount},
    quarry::{Quarry, Sightings},
    volley::{Source, Volley},
};
use sortie_sdk::{
    abi::game::{
        collision::{Misses, Sweep},
        fitness::{GUNS, SHOTS},
        hull::Role,
    },
    math::{angle_between, locate, nose, seen_from},
    munition::{Firing, Nature},
    prelude::*,
};

/// In radians a tick.
const TURN_RATE: f32 = 0.02;
/// The least that a turret with no target waits between searches.
const SEARCH_WAIT: Ticks = Ticks(100);
/// Chance adds less than this to the wait.
const SEARCH_WAIT_EXTRA: Ticks = Ticks(100);
/// It fires when its line passes within this many of the target's radii of the lead point.
const AIM_TOLERANCE_RADII: f64 = 2.0;
/// Flak is fired from this many times as far.
const FLAK_REACHES: f64 = 3.0;
/// The least share of its lead that a turret takes at a ship with ECM.
const JAMMED_LEAD: f64 = 0.5;
/// Chance adds up to this to that share.
const JAMMED_LEAD_EXTRA: f64 = 0.3;
/// A point this near to a turret's centre plane is dead ahead or astern of it.
const DEAD_AHEAD: f64 = 1e-6;
/// A missile turret fires one time in so many.
const MISSILE_ODDS: u32 = 5;
/// It holds so many.
const MISSILE_MAGAZINE: u32 = 6;
/// It takes so long to reload.
const MISSILE_RELOAD: Ticks = Ticks(1200);
const MISSILE_REACH: f64 = 50_000.0;

/// A turret that is meant for certain ships looks for a better target about this often.
const REVIEW_WAIT: Ticks = Ticks(60);
/// Chance adds up to this share to the wait between a turret's beams, so that a ship's do not all fire together.
const BEAM_WAIT_EXTRA: f64 = 0.2;
/// The column `sortie.broadside` is brought up to date this often.
const BROADSIDE_INTERVAL: Ticks = Ticks(100);

/// The indices of yaw and pitch in a part's `swivel`.
const YAW: usize = 0;
const PITCH: usize = 1;

sortie_sdk::plain! {
    /// One turret of one ship. Every recording's hashes hold its bytes, so its layout never changes.
    pub struct Turret {
        ship: Object,
        target: Object,
        /// One more than the index of the target's part. Zero is the whole ship.
        target_part: u32,
        /// The index of its mount among its ship's.
        mount: u32,
        /// The tick from which it may next look for a target.
        searches_on: u32,
        /// The tick from which it may next fire.
        ready_on: u32,
        /// How many times it has fired.
        shots: u32,
        /// 1 while it is on its way to `goal`, and otherwise 0.
        is_turning: u32,
        angles: Angles,
        goal: Angles,
    }
}

impl Weapons {
    pub fn add_turrets(&self, ship: Object, count: usize) {
        let turrets = (0..count as u32).map(|mount| Turret { ship, mount, ..Turret::default() });
        self.turrets.borrow_mut().extend(turrets);
    }

    /// Turrets turn on every tick, and think on each step.
    pub fn run_turrets(&self, world: &mut World, volley: &mut Volley) -> Result {
        let turrets = &mut *self.turrets.borrow_mut();
        let is_step = world.is_step();
        if is_step {
            turrets.retain(|turret| self.game.is_intact(world, turret.ship));
        }
        let sightings = Sightings::default();
        for one_ships in turrets.chunk_by_mut(|one, next| one.ship == next.ship) {
            let Some(armament) = self.armament(world, one_ships[0].ship) else { continue };
            if world.tick().is_multiple_of(BROADSIDE_INTERVAL.0)
                && self.game.is(world, one_ships[0].ship, ShipFlags::CAPITAL)
            {
                self.update_broadside(world, one_ships[0].ship, &armament)?;
            }
            for turret in one_ships {
                let mount = &armament.turrets[turret.mount as usize];
                if turret.is_turning != 0 {
                    swivel(world, turret, mount);
                }
                if is_step && self.is_turret_working(world, turret.ship, mount) {
                    let pivot = world.place(turret.ship) * mount.pivot;
                    let reach = self.turret_reach(&armament, mount);
                    Gunner { weapons: self, sightings: &sightings, turret, mount, pivot, reach }.run(world, volley)?;
                }
            }
        }
        Ok(())
    }

    fn is_turret_working(&self, view: &View, ship: Object, mount: &Mount) -> bool {
        let game = &self.game;
        // In the original, a small ship's tail gun never fires.
        let is_stuck = !self.settings.tail_guns && !game.is(view, ship, ShipFlags::CAPITAL) && mount.faces_astern();
        let is_shot_off = view.parts(ship)[mount.base_part].flags.has(PartFlags::REMOVED);
        !is_stuck
            && !is_shot_off
            && game.fitness(view, ship, GUNS) > 0.0
            && self.can_fire(view, ship)
            && !self.directions.is_safe(view, ship, crate::directions::GUNS)
            && !game.is(view, ship, ShipFlags::CLOAKED)
    }

    pub fn turret_reach(&self, armament: &Armament, mount: &Mount) -> f64 {
        let stats = &mount.ammunition.stats;
        if mount.is_beam() {
            stats.lock_range
        } else if mount.is_launcher() {
            MISSILE_REACH
        } else if stats.nature.has(Nature::FLAK) {
            let life = if self.settings.flak_lead { stats.life } else { armament.reference_gun.life };
            FLAK_REACHES * useful_reach(stats.speed, life)
        } else {
            useful_reach(stats.speed, stats.life)
        }
    }
}

/// Turns a turret for one tick.
fn swivel(world: &mut World, turret: &mut Turret, mount: &Mount) {
    let has_arrived = turret.angles.turn_toward(turret.goal, TURN_RATE);
    turret.is_turning = u32::from(!has_arrived);
    let parts = world.parts_mut(turret.ship);
    parts[mount.base_part].swivel[YAW] = turret.angles.yaw;
    parts[mount.barrels_part].swivel[PITCH] = turret.angles.pitch;
}

/// Where a turret must shoot to hit its target.
struct FiringSolution {
    /// In the world.
    point: Vector,
    angles: Angles,
    target_radius: f64,
}

/// Works one turret for one step.
struct Gunner<'a> {
    weapons: &'a Weapons,
    sightings: &'a Sightings,
    turret: &'a mut Turret,
    mount: &'a Mount,
    /// The barrels' pivot at rest, in the world.
    pivot: Place,
    /// How far away it is worth firing.
    reach: f64,
}

impl Gunner<'_> {
    fn run(&mut self, world: &mut World, volley: &mut Volley) -> Result {
        if let Some(target) = self.ordered_target(world) {
            self.turret.target = target;
            self.turret.target_part = 0;
        } else if world.tick() >= self.turret.searches_on {
            if !self.mount.targets.is_empty() {
                self.review(world)?;
            } else if self.turret.target == Object::NONE {
                self.search(world)?;
            }
        }
        let Some(solution) = self.track(world) else {
            self.turret.target = Object::NONE;
            return Ok(());
        };
        self.turret.goal = solution.angles;
        self.turret.is_turning = 1;
        if world.tick() < self.turret.ready_on {
            return Ok(());
        }

        let Angles { yaw, pitch } = self.turret.angles;
        let barrels = self.pivot * about_y(yaw.into()) * about_x(pitch.into());
        let toward = solution.point - barrels.translation.vector;
        let miss_distance = angle_between(&nose(&barrels), &toward) * toward.norm();
        if miss_distance > AIM_TOLERANCE_RADII * solution.target_radius {
            return Ok(());
        }
        let muzzles = &self.mount.muzzles;
        let muzzle = locate(&barrels, muzzles[self.turret.shots as usize % muzzles.len()]);
        if self.is_blocked(world, muzzle, solution.point)? {
            self.turret.target = Object::NONE;
        } else {
            self.fire(world, &place(muzzle, barrels.rotation), volley)?;
        }
        Ok(())
    }

    fn ordered_target(&self, view: &View) -> Option<Object> {
        self.weapons.directions.target_of(&self.weapons.game, view, self.turret.ship, self.mount.base_part)
    }

    /// Takes the first enemy that it can aim at, and of a capital ship one component.
    fn search(&mut self, world: &mut World) -> Result {
        let game = &self.weapons.game;
        let chance = game.ship(world, self.turret.ship).draw();
        self.turret.searches_on = world.tick() + SEARCH_WAIT.0 + chance % SEARCH_WAIT_EXTRA.0;
        let here = self.pivot.translation.vector;
        for contact in game.space(world)?.within(world, here.abi(), self.reach)? {
            let ship = contact.object;
            if !self.would_attack(world, ship) {
                continue;
            }
            let part = pick_part(game, world, ship, chance);
            if self.has_clear_shot(world, ship, part)? {
                self.turret.target = ship;
                self.turret.target_part = part;
                break;
            }
        }
        Ok(())
    }

    /// Takes the nearest enemy that it can aim at, of the most urgent sort that there is. Among capital ships, its
    /// pilot's target comes first.
    fn review(&mut self, world: &mut World) -> Result {
        let game = &self.weapons.game;
        let own = self.turret.ship;
        let chance = game.ship(world, own).draw();
        self.turret.searches_on = world.tick() + REVIEW_WAIT.0 / 2 + chance % REVIEW_WAIT.0;
        let held = game.ships.get(world, self.turret.target).map(Quarry::of);
        let here = self.pivot.translation.vector;
        for &quarry in &self.mount.targets {
            if held == Some(quarry) {
                break;
            }
            let mut ships = self.sightings.near(game, world, game.side_of(world, own), quarry, here, self.reach)?;
            if quarry == Quarry::Capital {
                let chosen = game.aims.read(world, own).target;
                ships.sort_by_key(|&ship| ship != chosen);
            }
            for ship in ships {
                let part = if self.mount.is_beam() { 0 } else { pick_part(game, world, ship, chance) };
                if self.has_clear_shot(world, ship, part)? {
                    self.turret.target = ship;
                    self.turret.target_part = part;
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Whether a ship, or a part of one, is in its arcs with nothing but enemies in the way.
    fn has_clear_shot(&self, view: &View, ship: Object, part: u32) -> Result<bool> {
        let here = self.pivot.translation.vector;
        let point = self.weapons.game.mark(view, ship, part, When::Now).position;
        let muzzle = here + (point - here).cap_magnitude(self.mount.muzzles[0].norm());
        Ok(self.angles_to(point).is_some() && !self.is_blocked(view, muzzle, point)?)
    }

    fn would_attack(&self, view: &View, ship: Object) -> bool {
        let game = &self.weapons.game;
        if !game.are_enemies(view, self.turret.ship, ship) {
            return false;
        }
        if self.mount.is_launcher() && game.is(view, ship, ShipFlags::CAPITAL) {
            return false;
        }
        // The original picks a ship that it cannot fight, drops it, and picks it again.
        game.is_valid_target(view, ship) || !self.weapons.settings.turret_targets
    }

    /// There is none if its target is gone, or out of its reach or its arcs.
    fn track(&self, world: &mut World) -> Option<FiringSolution> {
        let game = &self.weapons.game;
        let Turret { target, target_part, .. } = *self.turret;
        if !game.is_valid_target(world, target) || is_shot_off(world, target, target_part) {
            return None;
        }
        let mark = game.mark(world, target, target_part, When::Now);
        let full_lead = mark.lead(self.pivot.translation.vector, self.mount.ammunition.stats.speed);
        let point = mark.position.lerp(&full_lead, self.lead_share(world));
        Some(FiringSolution { point, angles: self.angles_to(point)?, target_radius: mark.radius })
    }

    /// The share of the true lead that it takes. A missile or a beam needs none.
    fn lead_share(&self, world: &mut World) -> f64 {
        let game = &self.weapons.game;
        if self.mount.is_launcher() || self.mount.is_beam() {
            0.0
        } else if game.devices.read(world, self.turret.target).working.has(Device::ECM) {
            JAMMED_LEAD + JAMMED_LEAD_EXTRA * game.ship(world, self.turret.ship).signed().abs()
        } else {
            1.0
        }
    }

    /// The angles that point at a point of the world, if that is in its reach and its arcs.
    fn angles_to(&self, point: Vector) -> Option<Angles> {
        let seen = seen_from(&self.pivot, point);
        // The original divides by the sine of the yaw.
        let is_undefined = !self.weapons.settings.turret_arc && seen.x.abs() < DEAD_AHEAD;
        if is_undefined || seen.norm() > self.reach {
            return None;
        }
        self.mount.arcs.angles_to(seen)
    }

    /// Whether the first thing between two points is not an enemy. It may be the turret's own ship.
    fn is_blocked(&self, view: &View, from: Vector, to: Vector) -> Result<bool> {
        let game = &self.weapons.game;
        let now = f64::from(view.tick());
        let sweep =
            Sweep { from: from.abi(), to: to.abi(), times: [now; 2], misses: Misses::INSIDE, ..Sweep::default() };
        let contacts = game.space(view)?.sweep(view, [sweep].as_slice().into())?;
        let may_hit = |ship| game.are_enemies(view, self.turret.ship, ship) || self.ordered_target(view) == Some(ship);
        Ok(contacts.first().is_some_and(|first| !may_hit(first.object)))
    }

    /// A missile turret mostly lets its chance go by.
    fn fire(&mut self, world: &mut World, from: &Place, volley: &mut Volley) -> Result {
        let game = &self.weapons.game;
        let ship = self.turret.ship;
        let ammunition = &self.mount.ammunition;
        let is_launcher = self.mount.is_launcher();
        let interval =
            if is_launcher { crate::directions::missile_turret_wait(game, world)? } else { ammunition.stats.interval };
        let wait = (f64::from(interval) / game.fitness(world, ship, GUNS)) as u32;
        self.turret.ready_on = world.tick().saturating_add(wait);
        if is_launcher && !game.ship(world, ship).draw().is_multiple_of(MISSILE_ODDS) {
            return Ok(());
        }
        self.turret.shots += 1;
        if is_launcher && self.turret.shots.is_multiple_of(MISSILE_MAGAZINE) {
            self.turret.ready_on += MISSILE_RELOAD.0;
        }
        let firing = Firing {
            strength: game.fitness(world, ship, SHOTS) as f32,
            tracer: self.turret.target,
            tracer_part: self.turret.target_part,
            ..game.firing(world, ship, ammunition.stats.kind, from)
        };
        if self.mount.is_beam() {
            let extra = f64::from(wait) * BEAM_WAIT_EXTRA * game.ship(world, ship).signed().abs();
            self.turret.ready_on = self.turret.ready_on.saturating_add(extra as u32);
            volley.add_beam(world, firing, ammunition.name, self.mount.barrels_part);
        } else {
            volley.add(world, firing, ammunition.name, Source::Turret);
        }
        Ok(())
    }
}

/// One more than the index of the part of a component that chance picks, leaving out the hull, beams, hangars and
/// those that are lost. With no such component it is zero, for the whole ship.
fn pick_part(game: &Combat, view: &View, ship: Object, chance: u32) -> u32 {
    const SPARED: Role = Role(Role::HULL.0 | Role::BEAM.0 | Role::HANGAR.0);
    let components = game.components_of(view, ship).iter();
    let mut candidates = components.filter(|component| component.armour >= 0.0 && !component.role.has(SPARED));
    let count = candidates.clone().count().max(1);
    candidates.nth(chance as usize % count).map_or(0, |component| component.part + 1)
}

/// `part` is one more than an index, or zero for the whole ship.
fn is_shot_off(view: &View, ship: Object, part: u32) -> bool {
    let Some(index) = (part as usize).checked_sub(1) else { return false };
    view.parts(ship).get(index).is_some_and(|state| state.flags.has(PartFlags::REMOVED))
}
