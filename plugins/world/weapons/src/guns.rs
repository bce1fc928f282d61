//! Fixed guns: their energy, their timing, and blind fire.

use crate::{
    Weapons,
    armament::{Armament, Gun, MOST_GUNS, USEFUL_SHARE, useful_reach},
    volley::{Source, Volley},
};
use sortie_sdk::{
    abi::game::{
        fitness::{COMPUTER, SHOTS},
        hull::{FORE, LEFT, RIGHT},
    },
    combat::Mark,
    math::{locate, seen_from},
    munition::{Firing, Nature},
    prelude::*,
    units::STEPS_A_SECOND,
};

/// Guns in a worse condition than this sometimes fail to fire.
const RELIABLE_CONDITION: f64 = 0.9;
/// Their chance of firing is then their condition plus this.
const MISFIRE_ALLOWANCE: f64 = 0.1;
/// Blind fire reaches this far to each side, as a slope.
const BLIND_SLOPE_ACROSS: f64 = 70.0 / 384.0;
/// Blind fire reaches this far up and down, as a slope.
const BLIND_SLOPE_UP: f64 = 50.0 / 384.0;
/// Blind fire works out to this many times the guns' useful reach.
const BLIND_REACHES: f64 = 2.0;
/// Blind fire multiplies the ticks between shots by this.
const BLIND_SLOWDOWN: f64 = 1.35;
/// What a charged gun gains in a step, which has five of the original's updates. At 1 it is full.
const CHARGE_A_STEP: f64 = 0.0025 * 5.0;
/// A charged gun that is let go with less than this does not fire.
const LEAST_CHARGE: f32 = 0.5;

sortie_sdk::plain! {
    /// A row of the column `breeches`.
    pub struct GunTimers {
        /// The tick on which each gun can next fire.
        ready_on: [u32; MOST_GUNS],
    }
}

/// One ship's guns on one step.
struct Battery<'a> {
    game: &'a Combat,
    ship: Object,
    armament: &'a Armament,
    /// From 0 to 1, by the armour that is left round them.
    condition: f64,
    /// The target that blind fire is aiming them at.
    blind_target: Option<Mark>,
}

impl Weapons {
    /// Works out what a ship's aim is led for, once its guns have been chosen.
    pub fn update_gunsight(&self, armament: &Armament, arms: &mut Arms) {
        let shots = armament.chosen_guns(arms).map(|(_, gun)| gun.ammunition.stats);
        let Some(fastest) = shots.max_by(|one, other| one.speed.total_cmp(&other.speed)) else { return };
        let led_for = if self.settings.lead_by_gun { fastest } else { armament.reference_gun };
        arms.gun = fastest.kind;
        arms.shot_speed = led_for.speed;
        arms.reach = useful_reach(led_for.speed, led_for.life);
        // A beam is worth firing along its whole length.
        if led_for.nature.has(Nature::CHARGED) {
            arms.reach /= USEFUL_SHARE;
        }
        if fastest.nature.has(Nature::BEAM) {
            arms.reach = fastest.lock_range;
        }
        arms.held = 0.0;
    }

    /// Does a step's work on a ship's guns. `power` is what their recharging is multiplied by.
    pub fn run_guns(&self, world: &mut World, ship: Object, armament: &Armament, power: f64, volley: &mut Volley) {
        let game = &self.game;
        let condition = self.gun_condition(world, ship);
        let battery = Battery { game, ship, armament, condition, blind_target: self.blind_target(world, ship) };
        let is_pulled = game.aims.get(world, ship).is_some_and(|aim| aim.triggers.has(Triggers::GUNS));
        let is_free =
            self.jams.ticks_left(world, ship) == 0 && !self.directions.is_safe(world, ship, crate::directions::GUNS);
        let is_firing = is_pulled && is_free && power > 0.0 && self.try_trigger(world, ship);

        let Some(arms) = game.arms.get_mut(world, ship) else { return };
        arms.gunnery.set(Gunnery::TRACKING, battery.blind_target.is_some());
        if arms.held == 0.0 {
            armament.recharge(arms, power * condition);
        }
        let are_charged = armament.chosen_guns(arms).any(|(_, gun)| gun.is_charged());
        match (are_charged, is_firing) {
            (false, false) => {}
            (false, true) => battery.fire_ready_guns(world, &self.gun_timers, volley),
            (true, true) => arms.held = (arms.held + (CHARGE_A_STEP * power) as f32).min(1.0),
            (true, false) => {
                let held = std::mem::take(&mut arms.held);
                if held >= LEAST_CHARGE && is_free && self.can_fire(world, ship) {
                    battery.release_charge(world, held, volley);
                }
            }
        }
    }

    /// From 0 to 1, by the armour that is left round a ship's guns.
    pub fn gun_condition(&self, view: &View, ship: Object) -> f64 {
        let armour = self.game.armour_shares(view, ship);
        armour[FORE] / 2.0 + (armour[LEFT] + armour[RIGHT]) / 4.0
    }

    /// A ship's target, if blind fire is on and can reach its lead point.
    pub fn blind_target(&self, view: &View, ship: Object) -> Option<Mark> {
        let game = &self.game;
        let arms = game.arms.get(view, ship)?;
        if !arms.gunnery.has(Gunnery::BLIND) {
            return None;
        }
        let target = game.aims.get(view, ship)?.target;
        let can_track = game.fitness(view, ship, COMPUTER) >= 1.0
            && game.are_enemies(view, ship, target)
            && game.is_valid_target(view, target)
            && !game.is(view, target, ShipFlags::CAPITAL);
        if !can_track {
            return None;
        }
        let mark = game.mark(view, target, 0, When::Now);
        let own = view.place(ship);
        let lead_point = seen_from(&own, mark.lead(own.translation.vector, arms.shot_speed));
        is_in_blind_arc(lead_point, arms.reach).then_some(mark)
    }
}

/// Whether blind fire can aim at a point of the ship's frame.
fn is_in_blind_arc(point: Vector, reach: f64) -> bool {
    point.x.abs() <= BLIND_SLOPE_ACROSS * point.z
        && point.y.abs() <= BLIND_SLOPE_UP * point.z
        && point.z <= BLIND_REACHES * reach
}

impl Armament {
    /// Gives the guns a step's energy, at some multiple of the usual rate.
    pub fn recharge(&self, arms: &mut Arms, rate: f64) {
        let steps_to_fill = self.keys.recharge_seconds * STEPS_A_SECOND;
        arms.charge = (arms.charge + arms.capacity * (rate / steps_to_fill) as f32).min(arms.capacity);
    }
}

impl GunTimers {
    /// Returns the chosen guns that are ready, if the energy covers them all, and starts the wait for their next shots.
    pub fn start_shots<'a>(
        &mut self,
        armament: &'a Armament,
        arms: &Arms,
        now: u32,
        is_blind: bool,
    ) -> impl Iterator<Item = &'a Gun> + use<'a> {
        let was_ready_on = self.ready_on;
        let has_rounds = arms.rounds > 0;
        let chosen = armament.chosen_guns(arms);
        let ready = chosen.clone().filter(move |&(index, gun)| {
            now >= was_ready_on[index] && (gun.ammunition.stats.energy > 0.0 || has_rounds)
        });

        // Of guns that take turns, the one that has waited longest goes.
        let takes_turns = arms.gunnery.has(Gunnery::ALTERNATE) && !arms.gunnery.has(Gunnery::ALL);
        let mut sole_gun = None;
        if takes_turns {
            sole_gun = ready.clone().map(|(index, _)| index).min_by_key(|&index| was_ready_on[index]);
        }
        let wanted = ready.filter(move |&(index, _)| !takes_turns || Some(index) == sole_gun);
        let energy_needed: f32 = wanted.clone().map(|(_, gun)| gun.ammunition.stats.energy).sum();
        let is_covered = energy_needed <= arms.charge;
        let firing = wanted.filter(move |_| is_covered);

        for (index, gun) in firing.clone() {
            let interval = interval(gun, is_blind);
            if takes_turns {
                let next_turn = now + interval / chosen.clone().count() as u32;
                for (other, _) in chosen.clone() {
                    self.ready_on[other] = self.ready_on[other].max(next_turn);
                }
            }
            self.ready_on[index] = now + interval;
        }
        firing.map(|(_, gun)| gun)
    }
}

/// The ticks between a gun's shots.
fn interval(gun: &Gun, is_blind: bool) -> u32 {
    let usual = gun.ammunition.stats.interval;
    if is_blind { (f64::from(usual) * BLIND_SLOWDOWN) as u32 } else { usual }
}

/// Takes a shot's energy, or a round if it needs none. Returns false if there is no round left.
pub fn try_pay_for_shot(arms: &mut Arms, gun: &Gun) -> bool {
    let energy = gun.ammunition.stats.energy;
    if energy > 0.0 {
        arms.charge -= energy;
    } else if arms.rounds > 0 {
        arms.rounds -= 1;
    } else {
        return false;
    }
    true
}

/// Where a gun's shot starts when its ship is in some place, led at a target or else straight ahead.
pub fn aimed_muzzle(gun: &Gun, ship: &Place, target: Option<Mark>) -> Place {
    let muzzle = locate(ship, gun.muzzle);
    match target {
        Some(mark) => look_at(muzzle, mark.lead(muzzle, gun.ammunition.stats.speed), ship.rotation),
        None => place(muzzle, ship.rotation),
    }
}

impl Battery<'_> {
    /// Fires the chosen guns that are ready, if the energy covers them all.
    fn fire_ready_guns(&self, world: &mut World, timers: &Column<GunTimers>, volley: &mut Volley) {
        let Some(arms) = self.game.arms.get(world, self.ship) else { return };
        let mut own_timers = timers.read(world, self.ship);
        for gun in own_timers.start_shots(self.armament, arms, world.tick(), self.blind_target.is_some()) {
            if !self.misfires(world)
                && self.game.arms.get_mut(world, self.ship).is_some_and(|arms| try_pay_for_shot(arms, gun))
            {
                let shot = self.shot(world, gun, self.blind_target);
                volley.add(world, shot, gun.ammunition.name, Source::Gun);
            }
        }
        timers.change(world, self.ship, |row| *row = own_timers);
    }

    /// Fires the chosen guns straight ahead, with the share of a full charge that they have `held`.
    fn release_charge(&self, world: &mut World, held: f32, volley: &mut Volley) {
        let Some(arms) = self.game.arms.get(world, self.ship) else { return };
        for (_, gun) in self.armament.chosen_guns(arms) {
            let mut shot = self.shot(world, gun, None);
            shot.strength = shot.strength * held * self.condition as f32;
            volley.add(world, shot, gun.ammunition.name, Source::Gun);
        }
    }

    fn misfires(&self, world: &mut World) -> bool {
        if self.condition >= RELIABLE_CONDITION {
            return false;
        }
        let chance = f64::from(self.game.ship(world, self.ship).draw()) / f64::from(Random::MAX);
        chance > self.condition + MISFIRE_ALLOWANCE
    }

    /// A gun's shot, led at a target or else straight ahead.
    fn shot(&self, view: &View, gun: &Gun, target: Option<Mark>) -> Firing {
        let stats = &gun.ammunition.stats;
        let from = aimed_muzzle(gun, &view.place(self.ship), target);
        let strength = self.game.fitness(view, self.ship, SHOTS) as f32;
        Firing { strength, ..self.game.firing(view, self.ship, stats.kind, &from) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blind_fire_reaches_about_10_degrees_across_and_7_up_and_nothing_astern() {
        let reaches = |rotation: Rotation| is_in_blind_arc(rotation * Vector::z() * 1000.0, 50_000.0);
        assert!(reaches(about_y(10_f64.to_radians())));
        assert!(!reaches(about_y(-11_f64.to_radians())));
        assert!(reaches(about_x(7_f64.to_radians())));
        assert!(!reaches(about_x(-8_f64.to_radians())));
        assert!(!reaches(about_y(180_f64.to_radians())));
    }
}
