//! What happens to systems by itself: hits, repairs, the capacitor, and what all that does to the ship.

use crate::{
    Systems, TORPEDO_RACK,
    cargo::UPGRADE_FACTOR,
    keys::{Upgrade, word_of},
    row::{Condition, MOST_CREW, SystemKind, SystemsRow},
};
use sortie_sdk::{
    abi::{
        game::{fitness, hull::Role},
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    console::report,
    events::{Hit, JumpedIn, SystemChanged},
    prelude::*,
};

pub const STEP_SECONDS: f32 = TICKS_PER_STEP as f32 / TICKS_PER_SECOND as f32;
/// One hit on armour in so many reaches a system.
const HITS_FOR_EACH_SYSTEM_HIT: usize = 3;
/// A system that is hit loses this many times the share that the armour lost.
const HIT_SEVERITY: f32 = 9.0;
/// Navigation takes only this share of that.
const NAVIGATION_HIT_SHARE: f32 = 0.25;
/// Each of the crew who works on a system adds this many times its own rate of repair.
const REPAIR_BONUS_EACH: f32 = 3.0;
/// After the capacitor has run flat, power returns at this share of it.
const RESTART_SHARE: f32 = 0.15;
const RELOAD_SECONDS: f32 = 6.0;

/// The energy that any system draws in a second while it is online.
const IDLE_DRAIN: f32 = 0.2;
/// The further energy that full thrust draws in a second.
const THRUST_DRAIN: f32 = 3.0;
/// The further energy that firing draws in a second.
const FIRING_DRAIN: f32 = 9.0;
/// The further energy that recharging shields draw in a second.
const SHIELD_DRAIN: f32 = 4.0;
/// The further energy that towing draws in a second.
const TRACTOR_DRAIN: f32 = 12.0;
/// The further energy that a sound cloak draws in a second while it is up.
const CLOAK_DRAIN: f32 = 24.0;

/// The systems that have work to do even when nothing is wrong.
const ACTIVE_SYSTEMS: u32 =
    SystemKind::TorpedoHold.bit() | SystemKind::TargetScanner.bit() | SystemKind::TractorBeam.bit();

impl SystemsRow {
    /// Whether a step could change anything. It cannot for a fighter with nothing wrong.
    fn needs_upkeep(&self) -> bool {
        if self.fitted == 0 {
            return false;
        }
        self.fitted & ACTIVE_SYSTEMS != 0
            || self.crew_count > 0
            || self.has_capacitor()
            || self.damage.iter().any(|&share| share != 0.0)
    }

    /// Does a step's repairs, and frees whoever has finished theirs.
    fn repair(&mut self) {
        for system in SystemKind::ALL {
            let workers = self.standing_crew().filter(|&member| self.job_of(member) == Some(system)).count();
            let mended = self.repair_rate * STEP_SECONDS * (1.0 + REPAIR_BONUS_EACH * workers as f32);
            let damage = (self.damage[system as usize] - mended).max(0.0);
            self.damage[system as usize] = damage;
            if damage == 0.0 {
                self.end_jobs_on(system);
            }
        }
    }

    fn end_jobs_on(&mut self, system: SystemKind) {
        for member in 0..MOST_CREW {
            if self.job_of(member) == Some(system) {
                self.set_job(member, None);
            }
        }
    }

    /// Charges the capacitor for a step, less a drain that is given in energy a second.
    fn charge_capacitor(&mut self, drain: f32) {
        if !self.has_capacitor() {
            return;
        }
        self.charge = (self.charge + (self.recharge - drain) * STEP_SECONDS).clamp(0.0, self.capacity);
        let flat_at = if self.is_flat == 0 { 0.0 } else { RESTART_SHARE * self.capacity };
        self.is_flat = (self.charge <= flat_at).into();
    }
}

impl Systems {
    /// Changes a ship's row, tells of each system whose condition has changed, and applies the result to the ship.
    pub fn update(&self, world: &mut World, ship: Object, change: impl FnOnce(&mut SystemsRow)) {
        let Some(row) = self.rows.get_mut(world, ship) else { return };
        let before = *row;
        change(row);
        let after = *row;
        for system in after.systems() {
            let condition = after.condition(system);
            if condition != before.condition(system) {
                let is_worse = after.health(system) < before.health(system);
                self.report_condition(world, ship, system, condition, is_worse);
            }
        }
        if after.is_flat > before.is_flat {
            world.emit(report(ship, "engineering", tr!("The capacitor is flat. Lasers and shields are down.")));
        }
        self.apply_to_ship(world, ship, &after);
    }

    fn report_condition(&self, world: &mut World, ship: Object, system: SystemKind, now: Condition, is_worse: bool) {
        world.emit(SystemChanged { ship, name: word_of(&system).into(), state: word_of(&now).into() });
        if self.game.seat_of(world, ship).is_none() {
            return;
        }
        let news = if is_worse || now == Condition::Working { now.wording() } else { tr!("back, but damaged") };
        world.emit(report(
            ship,
            "engineering",
            tr!("{system}: {condition}.", system = system.wording().title, condition = news),
        ));
        self.play_aboard(world, ship, if is_worse { "device_off" } else { "device_on" });
    }

    /// Writes the column `fitness`, and switches off what has no output.
    fn apply_to_ship(&self, world: &mut World, ship: Object, row: &SystemsRow) {
        let game = &self.game;
        let output = |system| row.output(system, &self.settings);
        let bonus = |upgrade| if row.has_upgrade(upgrade) { UPGRADE_FACTOR } else { 1.0 };
        let factors = [
            (fitness::ENGINES, output(SystemKind::Engines)),
            (fitness::GUNS, output(SystemKind::Lasers) * bonus(Upgrade::LaserCouplings)),
            (fitness::SHIELDS, output(SystemKind::Shields)),
            (fitness::STEERING, output(SystemKind::Navigation)),
            (fitness::RACKS, output(SystemKind::Launchers)),
            (fitness::SIGHT, output(SystemKind::SectorScanner)),
            (fitness::SHOTS, bonus(Upgrade::PhasedLasers)),
            (fitness::COMPUTER, output(SystemKind::Computer)),
        ];
        game.fitnesses.change(world, ship, |fitness| {
            for (faculty, factor) in factors {
                fitness[faculty] = factor as f32 - 1.0;
            }
        });
        if output(SystemKind::Lasers) == 0.0 {
            game.arms.change(world, ship, |arms| arms.charge = 0.0);
        }
        if output(SystemKind::Shields) == 0.0 {
            game.hulls.change(world, ship, |hull| {
                hull.shields.fill(0.0);
                hull.reserves.fill(0.0);
            });
        }
        if output(SystemKind::Cloak) == 0.0 {
            game.devices.change(world, ship, |devices| devices.wanted.set(Device::CLOAK, false));
        }
    }

    /// The energy that a ship's systems are drawing, in a second.
    fn drain(&self, view: &View, ship: Object) -> f32 {
        let game = &self.game;
        let row = self.rows.read(view, ship);
        let hull = game.hulls.read(view, ship);
        let working_drain = |system| match system {
            SystemKind::Engines => THRUST_DRAIN * game.thrust(view, ship).abs() as f32,
            SystemKind::Lasers if game.aims.read(view, ship).triggers.has(Triggers::GUNS) => FIRING_DRAIN,
            SystemKind::Shields if hull.shields.iter().any(|&shield| shield < hull.full_shield) => SHIELD_DRAIN,
            SystemKind::TractorBeam if view.is_alive(row.towed) => TRACTOR_DRAIN,
            SystemKind::Cloak if game.devices.read(view, ship).wanted.has(Device::CLOAK) => {
                CLOAK_DRAIN / row.output(system, &self.settings) as f32
            }
            _ => 0.0,
        };
        let online = row.systems().filter(|&system| row.output(system, &self.settings) > 0.0);
        online.map(|system| IDLE_DRAIN + working_drain(system)).sum()
    }

    /// Does a step's work of moving a torpedo from the hold to its rack.
    fn reload(&self, world: &mut World, ship: Object) {
        let mut row = self.rows.read(world, ship);
        let rack = self.game.arms.read(world, ship).racks[TORPEDO_RACK];
        if row.torpedoes == 0 || rack.count >= rack.full {
            return;
        }
        let output = row.output(SystemKind::TorpedoHold, &self.settings) as f32;
        row.reload_progress += output * STEP_SECONDS / RELOAD_SECONDS;
        if row.reload_progress >= 1.0 {
            row.reload_progress = 0.0;
            row.torpedoes -= 1;
            self.game.arms.change(world, ship, |arms| arms.racks[TORPEDO_RACK].count += 1);
        }
        self.rows.change(world, ship, |stored| *stored = row);
    }

    fn step(&self, world: &mut World, ship: Object) {
        let drain = self.drain(world, ship);
        self.update(world, ship, |row| {
            row.repair();
            row.charge_capacitor(drain);
        });
        self.reload(world, ship);
        self.tow(world, ship);
        self.scan(world, ship);
        if world.tick().is_multiple_of(TICKS_PER_SECOND) {
            self.run_life_support(world, ship);
        }
    }

    /// The armour that a hit is measured against: a capital ship's hull, or a quadrant of any other.
    fn full_armour(&self, view: &View, ship: Object) -> f32 {
        let hull = self.game.components_of(view, ship).iter().find(|component| component.role.has(Role::HULL));
        match hull {
            Some(hull) => hull.full_armour,
            None => self.game.hulls.read(view, ship).full_armour,
        }
    }

    /// A hit that has taken some armour may damage one system.
    fn take_hit(&self, world: &mut World, ship: Object, armour_lost: f32) {
        let share_lost = armour_lost / self.full_armour(world, ship).max(1.0);
        self.update(world, ship, |row| {
            let index = row.random_below(HITS_FOR_EACH_SYSTEM_HIT * row.systems().count());
            let Some(system) = row.systems().nth(index) else { return };
            let is_on_bridge = matches!(system, SystemKind::Viewscreen | SystemKind::Navigation);
            if is_on_bridge && !self.settings.fragile_bridge {
                return;
            }
            let exposure = if system == SystemKind::Navigation { NAVIGATION_HIT_SHARE } else { 1.0 };
            row.add_damage(system, share_lost * HIT_SEVERITY * row.fragility * exposure);
        });
    }
}

impl System for Systems {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        for ship in self.rows.matching(world, SystemsRow::needs_upkeep) {
            if self.game.is_intact(world, ship) {
                self.step(world, ship);
            }
        }
        Ok(())
    }
}

impl Listener for Systems {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for event in events {
            if let Some(Hit { ship, armour, .. }) = Hit::from_event(event) {
                if armour > 0.0 && self.has_any_system(world, ship) {
                    self.take_hit(world, ship, armour as f32);
                }
            } else if let Some(JumpedIn { ship }) = JumpedIn::from_event(event) {
                let place = world.position(ship);
                self.enter_sector(world, ship, place);
            }
        }
        Ok(())
    }
}
