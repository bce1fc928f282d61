//! Missile racks, their lock, and countermeasures.

use crate::{
    Weapons,
    armament::{Ammunition, Armament},
    volley::{Source, Volley},
};
use sortie_sdk::{
    abi::{
        game::{
            arms::MOST_RACKS,
            fitness::{COMPUTER, RACKS},
        },
        space::TICKS_PER_STEP,
    },
    events::Refused,
    math::{locate, nose},
    munition::{Firing, Nature, Stats},
    prelude::*,
};
use std::f64::consts::PI;

/// A target must be within the angle of this cosine from the nose to be locked on to.
const LOCK_CONE_COSINE: f64 = 0.7;
/// Missiles leave from this far to one side, as a share of the ship's radius.
const RAIL_ACROSS: f64 = 0.35;
/// They leave from this far below, as a share of the ship's radius.
const RAIL_BELOW: f64 = 0.1;

sortie_sdk::plain! {
    /// What a ship's missile is locking on to. It is a row of the column `missile_lock`.
    pub struct Lock {
        target: Object,
        munition: Name,
        /// One more than the index of the target's part. Zero is the whole ship.
        part: u32,
        /// How long it has been locking on.
        ticks: u32,
    }
}

/// Which way round a ship's racks are gone through.
#[derive(Clone, Copy)]
pub enum Direction {
    Next,
    Previous,
}

/// The index of the chosen rack. Another plugin may have written any number.
fn chosen_rack(arms: &Arms) -> usize {
    arms.rack as usize % MOST_RACKS
}

/// Moves on to a rack that is not empty: the first whose munition is preferred, or else the first of any.
fn change_rack(arms: &mut Arms, direction: Direction, is_preferred: impl Fn(Name) -> bool) {
    let ring = (1..=MOST_RACKS).map(|step| match direction {
        Direction::Next => (chosen_rack(arms) + step) % MOST_RACKS,
        Direction::Previous => (chosen_rack(arms) + MOST_RACKS - step) % MOST_RACKS,
    });
    let mut loaded = ring.filter(|&index| arms.racks[index].count > 0);
    let preferred = loaded.clone().find(|&index| is_preferred(arms.racks[index].munition));
    if let Some(index) = preferred.or(loaded.next()) {
        arms.rack = index as u32;
    }
}

/// Moves on to a rack of another munition, if there is one.
pub fn choose_other_missile(arms: &mut Arms, direction: Direction) {
    let current = arms.racks[chosen_rack(arms)].munition;
    change_rack(arms, direction, |munition| munition != current);
}

/// Takes a missile from the chosen rack. If that was its last, another rack of the same is chosen if there is one.
fn take_missile(arms: &mut Arms) {
    let index = chosen_rack(arms);
    let rack = &mut arms.racks[index];
    rack.count -= 1;
    if rack.count == 0 {
        let current = rack.munition;
        change_rack(arms, Direction::Next, |munition| munition == current);
    }
}

impl Weapons {
    /// Does a step's work on a ship's lock, and answers its triggers for a missile and a countermeasure.
    pub fn run_racks(&self, world: &mut World, ship: Object, armament: &Armament, volley: &mut Volley) {
        let aim = self.game.aims.read(world, ship);
        let missile = self.chosen_missile(world, ship);
        let is_locked = self.update_lock(world, ship, &aim, missile.as_ref());
        let is_safe = self.directions.is_safe(world, ship, crate::directions::MISSILES);
        if aim.triggers.has(Triggers::MISSILE) && !is_safe && self.try_trigger(world, ship) {
            match missile {
                Some(missile) if is_locked || !missile.nature.has(Nature::NEEDS_LOCK) => {
                    self.launch_missile(world, ship, &missile, volley);
                }
                _ => world.announce(Refused { ship, seat: self.game.seat_of(world, ship) }),
            }
        }
        if aim.triggers.has(Triggers::COUNTERMEASURE)
            && self.can_fire(world, ship)
            && let Some(countermeasure) = &armament.countermeasure
        {
            self.drop_countermeasure(world, ship, countermeasure, volley);
        }
        // Only the guns' trigger stays pulled.
        self.game.aims.change(world, ship, |aim| aim.triggers.0 &= Triggers::GUNS.0);
    }

    /// What the chosen rack holds, unless it is empty or the racks are out of action.
    fn chosen_missile(&self, view: &View, ship: Object) -> Option<Stats> {
        let arms = self.game.arms.get(view, ship)?;
        let rack = &arms.racks[chosen_rack(arms)];
        let is_usable = rack.count > 0 && self.game.fitness(view, ship, RACKS) > 0.0;
        if !is_usable {
            return None;
        }
        // Another plugin may have put something new in the rack.
        *self.missiles.borrow_mut().entry(rack.munition).or_insert_with(|| self.load_missile(view, rack.munition))
    }

    /// One that cannot be read is a warning.
    fn load_missile(&self, view: &View, kind: Name) -> Option<Stats> {
        let loaded = self.game.munitions(view).and_then(|munitions| munitions.load(view, view.text_of(kind).into()));
        match loaded {
            Ok(stats) => Some(stats),
            Err(problem) => {
                self.game.host.warn(problem);
                None
            }
        }
    }

    fn can_lock(&self, view: &View, ship: Object, aim: &Aim, missile: &Stats) -> bool {
        let game = &self.game;
        let is_possible = missile.lock_ticks > 0
            && game.is_valid_target(view, aim.target)
            && game.are_enemies(view, ship, aim.target)
            && game.fitness(view, ship, COMPUTER) > 0.0;
        if !is_possible {
            return false;
        }
        let own = view.place(ship);
        let toward = game.mark(view, aim.target, aim.part, When::Now).position - own.translation.vector;
        let distance = toward.norm();
        distance <= missile.lock_range && toward.dot(&nose(&own)) >= LOCK_CONE_COSINE * distance
    }

    /// Returns whether the lock is complete. A change of target, part or missile starts it again.
    fn update_lock(&self, world: &mut World, ship: Object, aim: &Aim, missile: Option<&Stats>) -> bool {
        let mut lock = Lock::default();
        let mut progress = 0.0;
        if let Some(missile) = missile
            && self.can_lock(world, ship, aim, missile)
        {
            let before = self.locks.read(world, ship);
            let ticks_needed = (f64::from(missile.lock_ticks) / self.game.fitness(world, ship, RACKS)).ceil() as u32;
            lock = Lock { target: aim.target, munition: missile.kind, part: aim.part, ticks: 0 };
            if lock == (Lock { ticks: 0, ..before }) {
                lock.ticks = (before.ticks + TICKS_PER_STEP).min(ticks_needed);
            }
            progress = lock.ticks as f32 / ticks_needed as f32;
        }
        self.locks.change(world, ship, |row| *row = lock);
        self.game.arms.change(world, ship, |arms| arms.lock = progress);
        let is_complete = progress >= 1.0;
        if is_complete {
            let locked_on = world.tick() + 1;
            self.game.arms.change(world, aim.target, |arms| arms.locked_on = locked_on);
        }
        is_complete
    }

    /// Missiles leave from the left and the right in turn.
    fn launch_missile(&self, world: &mut World, ship: Object, missile: &Stats, volley: &mut Volley) {
        let Some(arms) = self.game.arms.get_mut(world, ship) else { return };
        let missiles_aboard: u32 = arms.racks.iter().map(|rack| rack.count).sum();
        take_missile(arms);
        let across = if missiles_aboard.is_multiple_of(2) { -RAIL_ACROSS } else { RAIL_ACROSS };
        let own = world.place(ship);
        let rail = locate(&own, Vector::new(across, RAIL_BELOW, 0.0) * self.game.ships.read(world, ship).radius);
        let mut firing = self.game.firing(world, ship, missile.kind, &place(rail, own.rotation));
        if missile.nature.has(Nature::UNGUIDED) && self.game.seat_of(world, ship).is_some() {
            firing.tracer = Object::NONE;
        }
        let name = world.text_of(missile.kind);
        volley.add(world, firing, name, Source::Rack);
    }

    fn drop_countermeasure(&self, world: &mut World, ship: Object, ammunition: &Ammunition, volley: &mut Volley) {
        let Some(arms) = self.game.arms.get_mut(world, ship) else { return };
        if arms.countermeasures == 0 {
            return;
        }
        arms.countermeasures -= 1;
        let luck = arms.luck;
        let astern = world.place(ship) * about_y(PI);
        let firing = self.game.firing(world, ship, ammunition.stats.kind, &astern);
        volley.add(world, Firing { luck, tracer: Object::NONE, ..firing }, ammunition.name, Source::Rack);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Racks of one missile each, with the first chosen.
    fn loaded_with(names: &[&str]) -> Arms {
        let mut arms = Arms::default();
        for (rack, name) in arms.racks.iter_mut().zip(names) {
            rack.munition = Name::new(name);
            rack.count = 1;
        }
        arms
    }

    #[test]
    fn the_keys_pass_over_racks_of_the_same_missile_in_either_direction() {
        let chosen = |direction: Direction| {
            let mut arms = loaded_with(&["seeker", "seeker", "hammer", "mine", "seeker"]);
            choose_other_missile(&mut arms, direction);
            arms.rack
        };
        assert_eq!(chosen(Direction::Next), 2);
        assert_eq!(chosen(Direction::Previous), 3);
    }

    #[test]
    fn an_empty_rack_gives_way_to_one_of_the_same_missile_and_then_to_any() {
        let mut arms = loaded_with(&["seeker", "hammer", "seeker"]);
        take_missile(&mut arms);
        assert_eq!(arms.rack, 2);
        take_missile(&mut arms);
        assert_eq!(arms.rack, 1);
    }
}
