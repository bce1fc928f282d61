//! Works each cannon through its stages, tick by tick.

use crate::{
    Cannons,
    aiming::{is_off_line, turn_toward},
    events::{CannonFired, CannonLocked, LockBroken},
    gun::{CannonState, Cover, Gun, Stage},
    orders::{SHOT, SIEGE},
};
use sortie_sdk::{
    abi::{
        game::{collision::Contact, hull::Role, munition::Beam},
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    math::{locate, seen_from},
    prelude::*,
};

/// A cannon that has no lock looks for a better target this often.
const PICKING_INTERVAL: Ticks = Ticks(20);
/// The last of the charge, through which it is heard to surge.
const SURGE_TIME: Ticks = Ticks(200);
/// A player's alarm sounds each second, and then twice a second for this long before the shot.
const URGENT_TIME: Ticks = Ticks(300);
/// The track that plays over the whole charge, and how long it takes to play back.
const CHARGE_TRACK: &str = "charge";
const RELAXING_TIME: Ticks = Ticks(150);
/// No other beam's number has this bit.
const ID_BIT: u64 = 1 << 62;

/// One cannon, on one tick.
struct Crew<'a> {
    cannons: &'a Cannons,
    world: &'a mut World,
    gun: &'a Gun,
    state: CannonState,
}

impl System for Cannons {
    /// Every ship is by then where it will be drawn.
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        self.guns.borrow_mut().retain(|gun| world.is_alive(gun.ship));
        let guns = self.guns.borrow().clone();
        for gun in &guns {
            let state = self.states.read(world, gun.ship);
            let mut crew = Crew { cannons: self, world, gun, state };
            crew.work()?;
            let state = crew.state;
            self.states.change(world, gun.ship, |row| *row = state);
        }
        Ok(())
    }
}

impl Crew<'_> {
    fn work(&mut self) -> Result {
        let game = &self.cannons.game;
        let task = game.tasks.read(self.world, self.gun.ship);
        if self.gun.is_silenced(game, self.world) {
            self.break_off("silenced");
            return Ok(());
        }
        if task != self.state.task {
            self.break_off("stopped");
            self.state.task = task;
            self.state.target = Object::NONE;
        }
        if ![SIEGE, SHOT].map(Name::new).contains(&task.order) {
            return Ok(());
        }
        if self.world.is_alive(self.state.target) {
            let point = self.world.position(self.state.target);
            turn_toward(self.world, self.gun, point);
        }
        match self.state.stage {
            Stage::CHARGING => self.charge(),
            Stage::FIRING => self.burn(),
            _ => self.aim(),
        }
    }

    fn aim(&mut self) -> Result {
        let now = self.world.tick();
        if !now.is_multiple_of(PICKING_INTERVAL.0) {
            return Ok(());
        }
        let target = self.cannons.pick(self.world, self.gun, &self.state.task)?;
        self.state.target = target;
        let is_hindered = if self.state.holds_lock != 0 && self.cannons.must_obey(self.world, &self.state.task)? {
            is_off_line(self.world, self.gun, target)
        } else {
            self.cannons.hindrance(self.world, self.gun, target).is_some()
        };
        if target != Object::NONE
            && now >= self.state.rests_until
            && !is_hindered
            && self.cannons.cover_of(self.world, self.gun, target)?.is_none()
        {
            self.lock_on();
        }
        Ok(())
    }

    fn lock_on(&mut self) {
        let Gun { ship, ref keys, munition, barrel, .. } = *self.gun;
        let now = self.world.tick();
        let target = self.state.target;
        self.state.stage = Stage::CHARGING;
        self.state.beam = Beam {
            id: ID_BIT | u64::from(ship.slot) << 32 | u64::from(now),
            kind: munition,
            owner: ship,
            target,
            width: keys.width,
            began_on: now,
            lit_on: now + keys.charge,
            ends_on: now + keys.charge + keys.fire,
            emitter: barrel as u32 + 1,
            side: self.cannons.game.side_of(self.world, ship),
            ..Beam::default()
        };
        self.point_beam();
        Play::onward(CHARGE_TRACK, 1.0).on_all(self.world, ship, Ticks(keys.charge));
        self.world.emit(CannonLocked { ship, target, ticks: keys.charge });
        self.sound_in_cockpit("siege_alarm");
    }

    fn charge(&mut self) -> Result {
        if let Some(cause) = self.cause_to_break()? {
            self.break_off(cause);
            return Ok(());
        }
        self.point_beam();
        if self.state.beam.is_lit(self.world.tick()) {
            self.state.stage = Stage::FIRING;
            return self.find_what_burns();
        }
        self.show_charge();
        Ok(())
    }

    /// Why the lock breaks on this tick, if it does. It keeps the count of the target's time behind cover.
    fn cause_to_break(&mut self) -> Result<Option<&'static str>> {
        let Self { cannons, gun, .. } = *self;
        let target = self.state.target;
        let has_left = cannons.game.is(self.world, target, ShipFlags::VANISHED);
        if !cannons.game.is_intact(self.world, target) || has_left {
            return Ok(Some("gone"));
        }
        if self.world.is_step() {
            let is_hidden = cannons.cover_of(self.world, gun, target)?.is_some();
            self.state.hidden_for = if is_hidden { self.state.hidden_for + TICKS_PER_STEP } else { 0 };
        }
        if self.state.holds_lock != 0 {
            return Ok(None);
        }
        if gun.keys.cover == Cover::BreaksLock && self.state.hidden_for > gun.keys.patience {
            return Ok(Some("cover"));
        }
        Ok(cannons.hindrance(self.world, gun, target))
    }

    /// Brings the lights on one by one, and sounds the charge and the alarm.
    fn show_charge(&mut self) {
        let Gun { ship, keys, lights, .. } = self.gun;
        let age = self.world.tick() - self.state.beam.began_on;
        let ticks_left = keys.charge - age;
        let lit_at = |age: u32| age as usize * (lights.len() + 1) / keys.charge as usize;
        if lit_at(age) > lit_at(age - 1) {
            self.gun.show_lights(self.world, lit_at(age));
            self.cannons.game.ship(self.world, *ship).play_sound("siege_coil");
        }
        if ticks_left == SURGE_TIME.0 {
            self.cannons.game.ship(self.world, *ship).play_sound("siege_surge");
        }
        let interval = if ticks_left <= URGENT_TIME.0 { TICKS_PER_SECOND / 2 } else { TICKS_PER_SECOND };
        if ticks_left.is_multiple_of(interval) {
            self.sound_in_cockpit("siege_alarm");
        }
    }

    fn sound_in_cockpit(&mut self, sound: &'static str) {
        let game = &self.cannons.game;
        if let Some(seat) = game.seat_of(self.world, self.state.target) {
            game.seat(self.world, seat).play_sound(sound);
        }
    }

    /// Has the beam run from the muzzle to what it touches, or else to its target.
    fn point_beam(&mut self) {
        let world = &*self.world;
        let beam = &mut self.state.beam;
        beam.muzzle = seen_from(&world.place(self.gun.ship), self.gun.muzzle(world)).abi();
        if world.is_alive(beam.touching) {
            beam.end = locate(&world.place(beam.touching), beam.at.na()).abi();
        } else if world.is_alive(beam.target) {
            beam.end = world.position(beam.target).abi();
        }
    }

    /// The beam follows its target until cover comes between them, and then stays on the cover.
    fn find_what_burns(&mut self) -> Result {
        let Beam { target, touching, .. } = self.state.beam;
        let is_on_cover = touching != Object::NONE && touching != target;
        if is_on_cover || !self.world.is_alive(target) {
            return Ok(());
        }
        let toward_gun = (self.gun.muzzle(self.world) - self.world.position(target)).try_normalize(1.0);
        let middle = Contact { object: target, normal: toward_gun.unwrap_or_default().abi(), ..Contact::default() };
        let counts = |contact: &Contact| contact.object == target || self.gun.keys.cover != Cover::Ignored;
        let contact = self.cannons.first_in_line(self.world, self.gun, target)?.filter(counts).unwrap_or(middle);
        let Contact { object, part, at, normal, .. } = contact;
        self.state.beam = Beam { touching: object, part, at, normal, ..self.state.beam };
        Ok(())
    }

    fn burn(&mut self) -> Result {
        if self.world.is_step() {
            self.find_what_burns()?;
        }
        self.point_beam();
        let Beam { target, touching, ends_on, .. } = self.state.beam;
        if self.world.tick() < ends_on {
            return Ok(());
        }
        let game = &self.cannons.game;
        let ship = self.gun.ship;
        let blow = self.blow();
        game.strike(self.world, &[blow])?;
        self.world.emit(CannonFired { ship, target, struck: touching });
        self.rest();
        if self.state.task.order == Name::new(SHOT) {
            game.orders(self.world)?.pop(self.world, ship)?;
        }
        Ok(())
    }

    /// The shot's blow. On a capital ship it counts on the hull, whichever part it burns into.
    fn blow(&self) -> Blow {
        let Beam { touching, part, at, owner, kind, .. } = self.state.beam;
        let components = self.cannons.game.components_of(self.world, touching);
        let hull = components.iter().find(|component| component.role.has(Role::HULL));
        let damage = self.gun.keys.damage as f32;
        Blow {
            victim: touching,
            by: owner,
            munition: kind,
            at,
            part: hull.map_or(part, |hull| hull.part),
            cause: Cause::HEAVY_BEAM,
            shield: damage,
            hull: damage,
            component: damage,
            ..Blow::default()
        }
    }

    /// Ends the charge or the shot, if there is one.
    fn break_off(&mut self, cause: &'static str) {
        if self.state.stage != Stage::AIMING {
            self.world.emit(LockBroken { ship: self.gun.ship, target: self.state.target, cause: cause.into() });
            self.sound_in_cockpit("siege_lost");
            self.rest();
        }
    }

    fn rest(&mut self) {
        let rests_until = self.world.tick() + self.gun.keys.rest;
        self.state =
            CannonState { stage: Stage::AIMING, beam: Beam::default(), hidden_for: 0, rests_until, ..self.state };
        self.gun.show_lights(self.world, 0);
        Play::onward(CHARGE_TRACK, -1.0).on_all(self.world, self.gun.ship, RELAXING_TIME);
    }
}
