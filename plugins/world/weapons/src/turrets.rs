//! Turrets: each picks an enemy, turns toward it and fires, whatever its ship is doing.

use crate::{
    Volley, Weapons,
    fit::{Armament, Load, TurretRecord},
    reach,
};
use sortie_sdk::{
    abi::game::{
        collision::{Misses, Sweep},
        fitness::{GUNS, SHOTS},
        hull::Role,
    },
    combat::Mark,
    math::{angle_between, bearing, locate, seen_from},
    munition::{Firing, Nature},
    parts::{find_part, place_in_model},
    prelude::*,
};
use std::f32::consts::{PI, TAU};

/// Radians a tick.
const TURN: f32 = 0.02;
/// A turret with no target looks for one after the first, plus less than the second.
const SEARCH: [u32; 2] = [100, 100];
/// It fires when its line passes within this many radii of the lead point.
const RADII: f64 = 2.0;
/// Flak is fired from this many times as far.
const FLAK_REACH: f64 = 3.0;
/// ECM scales its lead by the first, plus up to the second.
const JAMMED_LEAD: [f64; 2] = [0.5, 0.3];
/// A missile turret tries this often, and fires one time in so many. It holds so many, and takes so long to reload.
const MISSILE_WAIT: Ticks = Ticks(2000);
const MISSILE_ODDS: u32 = 5;
const MAGAZINE: u32 = 6;
const RELOAD: Ticks = Ticks(1200);
const MISSILE_RANGE: f64 = 50_000.0;

/// Where a turret stands on a type of ship, and what it can do.
pub struct Mount {
    load: Load,
    /// The part that yaws, and the part that pitches.
    parts: [usize; 2],
    /// Its pivot at rest, in the model's frame.
    frame: Place,
    /// From the pivot, in the barrels' frame. There is at least one.
    muzzles: Vec<Vector>,
    /// How far it yaws, rises and dips.
    limits: [f64; 3],
}

impl Mount {
    pub fn new(model: &Model, base: usize, load: Load, record: &TurretRecord) -> Self {
        let barrels = find_part(model, &format!("{}.barrels", model.parts[base].name)).unwrap_or(base);
        let muzzles = model
            .attachments
            .iter()
            .filter(|found| found.kind == Name::new("muzzle") && found.part as usize == barrels);
        let mut muzzles: Vec<Vector> = muzzles.map(|muzzle| muzzle.pose.position.na()).collect();
        if muzzles.is_empty() {
            muzzles.push(Vector::z() * (1.0 + model.parts[barrels].bounds.na().size().norm()));
        }
        Self {
            load,
            parts: [base, barrels],
            frame: place_in_model(model, &[], barrels, When::Now),
            muzzles,
            limits: [record.traverse, record.elevation, record.depression].map(f64::to_radians),
        }
    }

    fn is_launcher(&self) -> bool {
        self.load.stats.per_rack > 0
    }
}

sortie_sdk::plain! {
    pub struct Turret {
        ship: Object,
        target: Object,
        target_part: u32,
        /// Which of its ship's mounts it is.
        mount: u32,
        searches_on: u32,
        ready_on: u32,
        shots: u32,
        /// 1 while it is on its way to `goal`.
        is_turning: u32,
        /// Its yaw and pitch now, and as wanted.
        angles: [f32; 2],
        goal: [f32; 2],
    }
}

/// One turret on one step.
struct Crew<'a> {
    weapons: &'a Weapons,
    turret: &'a mut Turret,
    mount: &'a Mount,
    pivot: Place,
    reach: f64,
}

impl Weapons {
    pub fn man_turrets(&self, ship: Object, count: usize) {
        self.turrets.borrow_mut().extend((0..count as u32).map(|mount| Turret { ship, mount, ..Turret::default() }));
    }

    fn turret_reach(&self, armament: &Armament, mount: &Mount) -> f64 {
        match mount.load.stats {
            _ if mount.is_launcher() => MISSILE_RANGE,
            own if !own.nature.has(Nature::FLAK) => reach(own.speed, own.life),
            own => {
                FLAK_REACH * reach(own.speed, if self.settings.flak_lead { own.life } else { armament.reference.life })
            }
        }
    }

    pub fn work_turrets(&self, world: &mut World, volley: &mut Volley) -> Result {
        let (turrets, is_step) = (&mut *self.turrets.borrow_mut(), world.is_step());
        if is_step {
            turrets.retain(|turret| self.game.is_intact(world, turret.ship));
        }
        for turret in turrets.iter_mut().filter(|turret| is_step || turret.is_turning != 0) {
            let Some(armament) = self.armament(world, turret.ship) else { continue };
            let mount = &armament.turrets[turret.mount as usize];
            swivel(world, turret, mount);
            let is_stuck = !self.settings.tail_guns
                && !self.game.is(world, turret.ship, ShipFlags::CAPITAL)
                && (mount.frame.rotation * Vector::z()).z < 0.0;
            let is_there = !world.parts(turret.ship)[mount.parts[0]].flags.has(PartFlags::REMOVED);
            if is_step
                && is_there
                && !is_stuck
                && self.game.fitness(world, turret.ship, GUNS) > 0.0
                && self.can_fire(world, turret.ship)
                && !self.game.is(world, turret.ship, ShipFlags::CLOAKED)
            {
                let (pivot, reach) = (world.place(turret.ship) * mount.frame, self.turret_reach(&armament, mount));
                Crew { weapons: self, turret, mount, pivot, reach }.work(world, volley)?;
            }
        }
        Ok(())
    }
}

fn swivel(world: &mut World, turret: &mut Turret, mount: &Mount) {
    if turret.is_turning == 0 {
        return;
    }
    let left = [0, 1].map(|axis| (turret.goal[axis] - turret.angles[axis] + PI).rem_euclid(TAU) - PI);
    for (axis, left) in left.into_iter().enumerate() {
        turret.angles[axis] = (turret.angles[axis] + left.clamp(-TURN, TURN) + PI).rem_euclid(TAU) - PI;
        world.parts_mut(turret.ship)[mount.parts[axis]].swivel[axis] = turret.angles[axis];
    }
    turret.is_turning = left.iter().any(|left| left.abs() > TURN).into();
}

impl Crew<'_> {
    /// The yaw and pitch that point at something, if it is in reach and in the turret's arcs.
    fn bearing(&self, point: Vector) -> Option<[f32; 2]> {
        let (seen, [traverse, elevation, depression]) = (seen_from(&self.pivot, point), self.mount.limits);
        let [pitch, yaw] = bearing(&seen);
        // The original divides by the sine of the yaw.
        let is_undefined = !self.weapons.settings.turret_arc && seen.x.abs() < 1e-6;
        let is_reachable =
            seen.norm() <= self.reach && yaw.abs() <= traverse && (-depression..=elevation).contains(&pitch);
        (is_reachable && !is_undefined).then_some([yaw as f32, pitch as f32])
    }

    /// Whether the first thing on the way to a point is its own ship, or a friend.
    fn is_blocked(&self, view: &View, from: Vector, to: Vector) -> Result<bool> {
        let (game, now) = (&self.weapons.game, f64::from(view.tick()));
        let sweep =
            Sweep { from: from.abi(), to: to.abi(), times: [now; 2], misses: Misses::INSIDE, ..Sweep::default() };
        let first = game.space(view)?.sweep(view, [sweep].as_slice().into())?;
        Ok(first.first().is_some_and(|first| !game.are_enemies(view, self.turret.ship, first.object)))
    }

    /// It takes the first enemy that it can aim at, and of a capital ship one component.
    fn search(&mut self, world: &mut World) -> Result {
        let (game, own, here) = (&self.weapons.game, self.turret.ship, self.pivot.translation.vector);
        let chance = game.ship(world, own).draw();
        self.turret.searches_on = world.tick() + SEARCH[0] + chance % SEARCH[1];
        let clearance = self.mount.muzzles[0].norm();
        for ship in game.space(world)?.within(world, here.abi(), self.reach)?.iter().map(|near| near.object) {
            let counts = game.is_valid_target(world, ship) || !self.weapons.settings.turret_targets;
            if !(counts && game.are_enemies(world, own, ship)) {
                continue;
            }
            let left = game
                .components_of(world, ship)
                .iter()
                .filter(|listed| listed.armour >= 0.0 && !listed.role.has(Role::HULL));
            let part = left.clone().nth(chance as usize % left.count().max(1)).map_or(0, |listed| listed.part + 1);
            let point = game.mark(world, ship, part, When::Now).position;
            let is_fair = !(self.mount.is_launcher() && game.is(world, ship, ShipFlags::CAPITAL));
            if is_fair
                && self.bearing(point).is_some()
                && !self.is_blocked(world, here + (point - here).cap_magnitude(clearance), point)?
            {
                (self.turret.target, self.turret.target_part) = (ship, part);
                break;
            }
        }
        Ok(())
    }

    /// Its target, where to aim at it, and the angles of that.
    fn track(&self, world: &mut World) -> Option<(Mark, Vector, [f32; 2])> {
        let (game, Turret { ship, target, target_part, .. }) = (&self.weapons.game, *self.turret);
        let part = (target_part as usize).checked_sub(1).and_then(|part| world.parts(target).get(part));
        if !game.is_valid_target(world, target) || part.is_some_and(|part| part.flags.has(PartFlags::REMOVED)) {
            return None;
        }
        let mark = game.mark(world, target, target_part, When::Now);
        let share = match game.devices.read(world, target).working.has(Device::ECM) {
            _ if self.mount.is_launcher() => 0.0,
            true => JAMMED_LEAD[0] + JAMMED_LEAD[1] * game.ship(world, ship).signed().abs(),
            false => 1.0,
        };
        let point = mark.position.lerp(&mark.lead(self.pivot.translation.vector, self.mount.load.stats.speed), share);
        Some((mark, point, self.bearing(point)?))
    }

    fn work(&mut self, world: &mut World, volley: &mut Volley) -> Result {
        let (game, now, ship) = (&self.weapons.game, world.tick(), self.turret.ship);
        if self.turret.target == Object::NONE && now >= self.turret.searches_on {
            self.search(world)?;
        }
        let Some((mark, point, goal)) = self.track(world) else {
            self.turret.target = Object::NONE;
            return Ok(());
        };
        (self.turret.goal, self.turret.is_turning) = (goal, 1);
        let [yaw, pitch] = self.turret.angles.map(f64::from);
        let barrels = self.pivot * about_y(yaw) * about_x(pitch);
        let toward = point - barrels.translation.vector;
        let miss = angle_between(&(barrels.rotation * Vector::z()), &toward) * toward.norm();
        if now < self.turret.ready_on || miss > RADII * mark.radius {
            return Ok(());
        }
        let muzzles = &self.mount.muzzles;
        let muzzle = locate(&barrels, muzzles[self.turret.shots as usize % muzzles.len()]);
        if self.is_blocked(world, muzzle, point)? {
            self.turret.target = Object::NONE;
            return Ok(());
        }
        let interval = if self.mount.is_launcher() { MISSILE_WAIT.0 } else { self.mount.load.stats.interval };
        self.turret.ready_on = now.saturating_add((f64::from(interval) / game.fitness(world, ship, GUNS)) as u32);
        if self.mount.is_launcher() && !game.ship(world, ship).draw().is_multiple_of(MISSILE_ODDS) {
            return Ok(());
        }
        self.turret.shots += 1;
        if self.mount.is_launcher() && self.turret.shots.is_multiple_of(MAGAZINE) {
            self.turret.ready_on += RELOAD.0;
        }
        let firing = game.firing(world, ship, self.mount.load.stats.kind, &place(muzzle, barrels.rotation));
        let strength = game.fitness(world, ship, SHOTS) as f32;
        let firing = Firing { strength, tracer: self.turret.target, tracer_part: self.turret.target_part, ..firing };
        volley.add(world, firing, self.mount.load.text, "turret");
        Ok(())
    }
}
