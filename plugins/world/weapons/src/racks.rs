//! Missile racks, their lock, and countermeasures.

use crate::{Volley, Weapons, fit::Armament};
use sortie_sdk::{
    abi::{
        game::{
            arms::MOST_RACKS,
            fitness::{COMPUTER, RACKS},
        },
        space::TICKS_PER_STEP,
    },
    math::{locate, nose},
    munition::{Firing, Nature, Stats},
    prelude::*,
};

/// A target must be within this cosine of the nose to be locked on to.
const LOCK_CONE: f64 = 0.7;
/// Missiles leave from this far to each side and below, as shares of the ship's radius.
const RAIL: [f64; 2] = [0.35, 0.1];

sortie_sdk::plain! {
    /// What a ship's missile is locking on to, and for how long it has been.
    pub struct Lock {
        target: Object,
        munition: Name,
        part: u32,
        ticks: u32,
    }
}

/// Moves on to the next rack that is not empty, or the one before. With `another`, it must hold something else.
pub fn next_rack(arms: &mut Arms, back: bool, another: bool) {
    let current = arms.racks[arms.rack as usize % MOST_RACKS].munition;
    let ring =
        (1..=MOST_RACKS).map(|step| (arms.rack as usize + if back { MOST_RACKS - step } else { step }) % MOST_RACKS);
    let loaded = ring.filter(|&index| arms.racks[index].count > 0);
    let best = loaded.min_by_key(|&index| (arms.racks[index].munition == current) == another);
    arms.rack = best.map_or(arms.rack, |index| index as u32);
}

impl Weapons {
    /// Another plugin may have put something new in a rack.
    fn missile(&self, view: &View, kind: Name) -> Option<Stats> {
        let load = || self.game.munitions(view)?.load(view, view.text_of(kind).into());
        *self
            .missiles
            .borrow_mut()
            .entry(kind)
            .or_insert_with(|| load().map_err(|problem| self.game.host.warn(problem)).ok())
    }

    pub fn work_racks(&self, world: &mut World, ship: Object, armament: &Armament, volley: &mut Volley) {
        let (game, aim) = (&self.game, self.game.aims.read(world, ship));
        let Some(rack) = game.arms.get(world, ship).map(|arms| arms.racks[arms.rack as usize % MOST_RACKS]) else {
            return;
        };
        let missile = (rack.count > 0 && game.fitness(world, ship, RACKS) > 0.0)
            .then(|| self.missile(world, rack.munition))
            .flatten();
        let is_locked = self.lock_on(world, ship, &aim, missile.as_ref());
        if aim.triggers.has(Triggers::MISSILE) && self.can_fire(world, ship) && !self.uncloak(world, ship) {
            match missile.filter(|missile| is_locked || !missile.nature.has(Nature::NEEDS_LOCK)) {
                Some(missile) => self.launch(world, ship, &missile, volley),
                None => world.announce(Event::new("refused").with("ship", ship)),
            }
        }
        let countermeasure = armament
            .countermeasure
            .filter(|_| aim.triggers.has(Triggers::COUNTERMEASURE) && self.can_fire(world, ship));
        if let Some((load, arms)) =
            countermeasure.zip(game.arms.get_mut(world, ship).filter(|arms| arms.countermeasures > 0))
        {
            arms.countermeasures -= 1;
            let (luck, astern) = (arms.luck, world.place(ship) * about_y(std::f64::consts::PI));
            let firing = Firing { luck, tracer: Object::NONE, ..game.firing(world, ship, load.stats.kind, &astern) };
            volley.add(world, firing, load.text, "rack");
        }
        game.aims.change(world, ship, |aim| aim.triggers.0 &= Triggers::GUNS.0);
    }

    /// Returns whether the lock is complete.
    fn lock_on(&self, world: &mut World, ship: Object, aim: &Aim, missile: Option<&Stats>) -> bool {
        let (game, before) = (&self.game, self.locks.read(world, ship));
        let can_lock = |missile: &&Stats| {
            let (own, mark) = (world.place(ship), game.mark(world, aim.target, aim.part, When::Now));
            let toward = mark.position - own.translation.vector;
            toward.norm() <= missile.lock_range && toward.dot(&nose(&own)) >= LOCK_CONE * toward.norm()
        };
        let is_fair = game.is_valid_target(world, aim.target)
            && game.are_enemies(world, ship, aim.target)
            && game.fitness(world, ship, COMPUTER) > 0.0;
        let (lock, share) = missile.filter(|missile| is_fair && missile.lock_ticks > 0).filter(can_lock).map_or(
            Default::default(),
            |missile| {
                let lock = Lock { target: aim.target, munition: missile.kind, part: aim.part, ticks: before.ticks };
                let whole = (f64::from(missile.lock_ticks) / game.fitness(world, ship, RACKS)).ceil() as u32;
                let ticks = if lock == before { (before.ticks + TICKS_PER_STEP).min(whole) } else { 0 };
                (Lock { ticks, ..lock }, ticks as f32 / whole as f32)
            },
        );
        self.locks.change(world, ship, |row| *row = lock);
        game.arms.change(world, ship, |arms| arms.lock = share);
        if share >= 1.0 {
            let warned = world.tick() + 1;
            game.arms.change(world, aim.target, |arms| arms.locked_on = warned);
        }
        share >= 1.0
    }

    fn launch(&self, world: &mut World, ship: Object, missile: &Stats, volley: &mut Volley) {
        let (game, own, radius) = (&self.game, world.place(ship), self.game.ships.read(world, ship).radius);
        let Some(arms) = game.arms.get_mut(world, ship) else { return };
        let (index, side) =
            (arms.rack as usize % MOST_RACKS, arms.racks.iter().map(|rack| rack.count).sum::<u32>() % 2);
        arms.racks[index].count -= 1;
        if arms.racks[index].count == 0 {
            next_rack(arms, false, false);
        }
        let rail = locate(&own, Vector::new(if side == 0 { -RAIL[0] } else { RAIL[0] }, RAIL[1], 0.0) * radius);
        let mut firing = game.firing(world, ship, missile.kind, &place(rail, own.rotation));
        if missile.nature.has(Nature::UNGUIDED) && game.seat_of(world, ship).is_some() {
            firing.tracer = Object::NONE;
        }
        let text = world.text_of(missile.kind);
        volley.add(world, firing, text, "rack");
    }
}
