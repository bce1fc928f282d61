//! Fixed guns: their groups, their charge, and blind fire.

use crate::{
    Volley, Weapons,
    fit::{Armament, Gun},
    reach,
};
use sortie_sdk::{
    abi::{
        game::{
            fitness::{COMPUTER, GUNS, SHOTS},
            hull::{FORE, LEFT, RIGHT},
        },
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    combat::Mark,
    math::{locate, seen_from},
    munition::{Firing, Nature},
    prelude::*,
};

pub const MOST_GUNS: usize = 16;
/// Guns in a worse condition than this sometimes fail to fire.
const RELIABLE: f64 = 0.9;
/// Blind fire reaches this far across and up, as slopes, and slows the guns by the third.
const BLIND: [f64; 2] = [70.0 / 384.0, 50.0 / 384.0];
const BLIND_INTERVAL: f64 = 1.35;
/// A charged gun gains this much in an update, of which a step has five, and needs the second to fire.
const CHARGING: f64 = 0.0025 * 5.0;
const CHARGED_ENOUGH: f32 = 0.5;

sortie_sdk::plain! {
    pub struct Breeches {
        /// The tick on which each gun can next fire.
        ready: [u32; MOST_GUNS],
    }
}

/// The guns that the trigger fires, each with its index. Charged guns only fire by themselves.
fn chosen(armament: &Armament, gunnery: Gunnery, group: u32) -> impl Iterator<Item = (usize, &Gun)> + Clone {
    let is_all = gunnery.has(Gunnery::ALL) && armament.groups > 1;
    let is_chosen =
        move |gun: &Gun| if is_all { !gun.load.stats.nature.has(Nature::CHARGED) } else { gun.group == group };
    armament.guns.iter().enumerate().filter(move |(_, gun)| is_chosen(gun))
}

impl Weapons {
    /// Works out what a ship's aim is led for, once its guns have been chosen.
    pub fn sight(&self, armament: &Armament, arms: &mut Arms) {
        let all = chosen(armament, arms.gunnery, arms.group).map(|(_, gun)| gun.load.stats);
        let Some(fastest) = all.max_by(|one, other| one.speed.total_cmp(&other.speed)) else { return };
        let led = if self.settings.lead_by_gun { fastest } else { armament.reference };
        let reach = if led.nature.has(Nature::CHARGED) { 4.0 } else { 1.0 } * reach(led.speed, led.life);
        (arms.gun, arms.shot_speed, arms.reach, arms.held) = (fastest.kind, led.speed, reach, 0.0);
    }

    /// The target, if blind fire can reach its lead point.
    fn tracked(&self, view: &View, ship: Object, arms: &Arms) -> Option<Mark> {
        let target = self
            .game
            .aims
            .get(view, ship)
            .filter(|_| arms.gunnery.has(Gunnery::BLIND) && self.game.fitness(view, ship, COMPUTER) >= 1.0)?
            .target;
        let is_fair = self.game.are_enemies(view, ship, target) && !self.game.is(view, target, ShipFlags::CAPITAL);
        let (mark, own) = (self.game.mark(view, target, 0, When::Now), view.place(ship));
        let seen = seen_from(&own, mark.lead(own.translation.vector, arms.shot_speed));
        let is_ahead =
            seen.x.abs() <= BLIND[0] * seen.z && seen.y.abs() <= BLIND[1] * seen.z && seen.z <= 2.0 * arms.reach;
        (is_fair && is_ahead && self.game.is_valid_target(view, target)).then_some(mark)
    }

    pub fn work_guns(&self, world: &mut World, ship: Object, armament: &Armament, volley: &mut Volley) {
        let (game, shares) = (&self.game, self.game.armour_shares(world, ship));
        let (condition, power) =
            (shares[FORE] / 2.0 + (shares[LEFT] + shares[RIGHT]) / 4.0, game.power(world, ship, GUNS));
        let tracked = game.arms.get(world, ship).and_then(|arms| self.tracked(world, ship, arms));
        let is_pulled = game.aims.get(world, ship).is_some_and(|aim| aim.triggers.has(Triggers::GUNS))
            && power > 0.0
            && self.can_fire(world, ship)
            && !self.uncloak(world, ship);
        let Some(arms) = game.arms.get_mut(world, ship) else { return };
        arms.gunnery.set(Gunnery::TRACKING, tracked.is_some());
        if arms.held == 0.0 {
            let steps = armament.table.recharge_seconds * f64::from(TICKS_PER_SECOND / TICKS_PER_STEP);
            arms.charge = (arms.charge + arms.capacity * (power * condition / steps) as f32).min(arms.capacity);
        }
        let guns = chosen(armament, arms.gunnery, arms.group);
        if !guns.clone().any(|(_, gun)| gun.load.stats.nature.has(Nature::CHARGED)) {
            if is_pulled {
                self.fire(world, ship, guns, (condition, tracked), volley);
            }
        } else if is_pulled {
            arms.held = (arms.held + (CHARGING * power) as f32).min(1.0);
        } else if let held @ CHARGED_ENOUGH.. = std::mem::take(&mut arms.held) {
            for (_, gun) in guns.filter(|_| self.can_fire(world, ship)).collect::<Vec<_>>() {
                let firing = self.shot(world, ship, gun, None);
                volley.add(
                    world,
                    Firing { strength: firing.strength * held * condition as f32, ..firing },
                    gun.load.text,
                    "gun",
                );
            }
        }
    }

    fn shot(&self, view: &View, ship: Object, gun: &Gun, tracked: Option<Mark>) -> Firing {
        let own = view.place(ship);
        let muzzle = locate(&own, gun.at);
        let aimed = tracked.map(|mark| look_at(muzzle, mark.lead(muzzle, gun.load.stats.speed), own.rotation));
        let firing = self.game.firing(view, ship, gun.load.stats.kind, &aimed.unwrap_or(place(muzzle, own.rotation)));
        Firing { strength: self.game.fitness(view, ship, SHOTS) as f32, ..firing }
    }

    fn fire<'a>(
        &self,
        world: &mut World,
        ship: Object,
        guns: impl Iterator<Item = (usize, &'a Gun)> + Clone,
        (condition, tracked): (f64, Option<Mark>),
        volley: &mut Volley,
    ) {
        let (game, now, mut breeches) = (&self.game, world.tick(), self.breeches.read(world, ship));
        let Some(&Arms { gunnery, charge, rounds, .. }) = game.arms.get(world, ship) else { return };
        let (waits, takes_turns) = (breeches.ready, gunnery.has(Gunnery::ALTERNATE) && !gunnery.has(Gunnery::ALL));
        let ready =
            guns.clone().filter(|&(index, gun)| now >= waits[index] && (gun.load.stats.energy > 0.0 || rounds > 0));
        // Of guns that take turns, the one that has waited longest goes.
        let next = ready.clone().min_by_key(|&(index, _)| waits[index]).map(|(index, _)| index);
        let ready = ready.filter(|&(index, _)| !takes_turns || Some(index) == next);
        if ready.clone().map(|(_, gun)| gun.load.stats.energy).sum::<f32>() > charge {
            return;
        }
        for (index, gun) in ready {
            let stats = &gun.load.stats;
            let interval =
                if tracked.is_some() { (f64::from(stats.interval) * BLIND_INTERVAL) as u32 } else { stats.interval };
            for (other, _) in guns.clone().filter(|_| takes_turns) {
                breeches.ready[other] = breeches.ready[other].max(now + interval / guns.clone().count() as u32);
            }
            breeches.ready[index] = now + interval;
            if condition < RELIABLE
                && f64::from(game.ship(world, ship).draw()) / f64::from(Random::MAX) > condition + 0.1
            {
                continue;
            }
            let Some(arms) = game.arms.get_mut(world, ship).filter(|arms| stats.energy > 0.0 || arms.rounds > 0) else {
                continue;
            };
            (arms.charge, arms.rounds) = (arms.charge - stats.energy, arms.rounds - u32::from(stats.energy == 0.0));
            let firing = self.shot(world, ship, gun, tracked);
            volley.add(world, firing, gun.load.text, "gun");
        }
        self.breeches.change(world, ship, |row| *row = breeches);
    }
}
