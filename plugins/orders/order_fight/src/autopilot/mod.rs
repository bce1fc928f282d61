//! `--autopilot`: decides what each player would do, and presses their keys. It touches little else.

pub mod cover;
mod defences;
mod keys;
mod scan;

use crate::{
    crew::Crews,
    errands::{Errands, Plan},
    pilots::{GUN_RANGE, PersonSkill, Pilots},
};
use keys::{Key, Keys};
use sortie_sdk::{
    abi::{
        game::collision::{Misses, Sweep},
        space::Vec3,
    },
    column::SeatColumn,
    helm::Helm,
    math::locate,
    prelude::*,
};
use std::rc::Rc;

/// It fights any enemy within this distance, and tries to tow cargo within it.
const ENGAGING_RANGE: f64 = 70_000.0;
/// It turns from its objective for a small enemy within this distance.
const THREAT_RANGE: f64 = 20_000.0;
/// It gives up its target for one that is this many times nearer.
const MUCH_NEARER: f64 = 2.0;
/// It looks for a nearer enemy this often, and asks again for what it was refused.
const RETRY_INTERVAL: Ticks = Ticks(200);
/// With nothing to do it flies straight at this throttle.
const CRUISING_THROTTLE: f64 = 0.6;
/// It then looks this far ahead for something to avoid.
const LOOK_AHEAD: f64 = 20_000.0;
/// It keeps this far off a ship that it is to stay with.
const STATION_DISTANCE: f64 = 12_000.0;
/// It asks to jump to a goal that is further than this.
const JUMPING_RANGE: f64 = 1_000_000.0;
/// It holds its fire for a friend up to this far ahead.
const LINE_OF_FIRE_LENGTH: f64 = 80_000.0;
/// The friend may be this far to the side.
const LINE_OF_FIRE_RADIUS: f64 = 1500.0;
/// It presses the key for the next component this often, until it has the one that it is attacking.
const PRESS_INTERVAL: Ticks = Ticks(12);
/// What a throttle key adds on a step.
const THROTTLE_STEP: f32 = 0.04;

sortie_sdk::plain! {
    /// The seat column `autopilot`: what it decided on the last step.
    struct Decision {
        controls: Controls,
        triggers: Triggers,
        /// Padding. It stays zero.
        spare: u32,
    }
}

pub struct Autopilot {
    game: Combat,
    crews: Rc<Crews>,
    pilots: Rc<Pilots>,
    errands: Errands,
    /// With none, it flies as the ship's pilot does.
    skill: Option<PersonSkill>,
    keys: Keys,
    decisions: SeatColumn<Decision>,
    /// How near each seat must get to scan its goal. It is zero if that needs no scan.
    scan_ranges: SeatColumn<f64>,
    /// The point to steer for, if a ship's goal is a gate that can be flown into. Otherwise it is zero.
    ways_in: Column<Vec3>,
}

fn is_time_to_retry(view: &View) -> bool {
    view.tick().is_multiple_of(RETRY_INTERVAL.0)
}

impl Autopilot {
    pub fn new(host: &Host, crews: Rc<Crews>, pilots: Rc<Pilots>, skill: Option<PersonSkill>) -> Result<Self> {
        Ok(Self {
            game: Combat::new(host)?,
            crews,
            pilots,
            errands: Errands::new(host)?,
            skill,
            keys: Keys::find(host),
            decisions: host.seat_column("autopilot")?,
            scan_ranges: host.seat_column("sortie.goal_scan_range")?,
            ways_in: host.column("sortie.way_in")?,
        })
    }

    fn decide(&self, world: &mut World, index: usize) -> Result<Decision> {
        let game = &self.game;
        let seat = game.seats.all(world)[index];
        let helm = Helm::new(game, world, seat.ship);
        match self.errands.plan(world, seat.ship)? {
            Some(Plan::Fly { controls, triggers }) => return Ok(Decision { controls, triggers, spare: 0 }),
            Some(Plan::Fight(prey)) => return self.hunt(world, index, &helm, prey),
            None => {}
        }
        if let Some(controls) = cover::make_for_cover(game, world, &helm) {
            self.make_requests(world, index, &helm);
            return Ok(Decision { controls, ..Decision::default() });
        }
        if let Some(controls) = self.scan_goal(world, index, &helm)? {
            self.make_requests(world, index, &helm);
            return Ok(Decision { controls, ..Decision::default() });
        }
        if let Some(key) = self.key_for_better_target(world, &seat, &helm)? {
            key.press(world, index);
        }
        self.make_requests(world, index, &helm);

        let way_in = self.ways_in.read(world, seat.ship).na();
        if way_in != Vector::zeros() {
            return Ok(Decision { controls: helm.fly(way_in, helm.throttle_to_reach(way_in)), ..Decision::default() });
        }

        let target = game.aims.read(world, seat.ship).target;
        let distance = (world.position(target) - helm.position()).norm();
        let is_worth_fighting =
            distance < ENGAGING_RANGE || !world.is_alive(seat.goal) || game.are_enemies(world, seat.ship, seat.goal);
        if is_worth_fighting && self.is_enemy(world, seat.ship, target) {
            return self.fight(world, index, &helm, target, distance);
        }

        let mut triggers = Triggers::default();
        triggers.set(Triggers::COUNTERMEASURE, game.is_chased(world, seat.ship) && is_time_to_retry(world));
        Ok(Decision { controls: self.navigate(world, &helm, seat.goal), triggers, spare: 0 })
    }

    /// Fights the ship that an errand names. No key picks a ship by name, so it sets the target itself.
    fn hunt(&self, world: &mut World, seat: usize, helm: &Helm, prey: Object) -> Result<Decision> {
        if self.game.is_valid_target(world, prey) {
            self.game.aims.change(world, helm.ship, |aim| aim.target = prey);
        }
        let distance = (world.position(prey) - helm.position()).norm();
        self.fight(world, seat, helm, prey, distance)
    }

    /// Whether a ship is one that the player could lock on to and fight.
    fn is_enemy(&self, view: &View, own: Object, ship: Object) -> bool {
        self.game.are_enemies(view, own, ship) && self.game.is_valid_target(view, ship)
    }

    /// The key that would give it a better target than the one that it has.
    fn key_for_better_target(&self, view: &View, seat: &Seat, helm: &Helm) -> Result<Option<Key>> {
        let game = &self.game;
        let own = game.ships.read(view, seat.ship);
        let current = game.aims.read(view, seat.ship).target;
        let is_enemy = |ship: Object| self.is_enemy(view, seat.ship, ship);
        if is_enemy(current) && !is_time_to_retry(view) {
            return Ok(None);
        }

        let distance = |ship: Object| (view.position(ship) - helm.position()).norm();
        let is_capital = |ship: Object| game.is(view, ship, ShipFlags::CAPITAL);
        let is_much_nearer = |ship: Object| !is_enemy(current) || MUCH_NEARER * distance(ship) < distance(current);
        let nearest = game.nearest_enemies(view, helm.position(), own.side, 1)?;
        let nearest = nearest.first().copied().filter(|&ship| is_enemy(ship));
        let is_threatened = nearest.is_some_and(|ship| distance(ship) < THREAT_RANGE && !is_capital(ship));
        let is_bomber = own.class == Name::new("bomber");

        if is_enemy(seat.goal) && (is_bomber || !is_threatened) {
            let switches = current != seat.goal && (is_much_nearer(seat.goal) || is_capital(seat.goal));
            return Ok(switches.then_some(self.keys.target_primary));
        }
        Ok(nearest.is_some_and(is_much_nearer).then_some(self.keys.target_nearest))
    }

    /// Ejects, jumps, tows or asks to land, when there is reason to.
    fn make_requests(&self, world: &mut World, index: usize, helm: &Helm) {
        let seat = self.game.seats.all(world)[index];
        if seat.flags.has(SeatFlags::DOOMED) {
            self.keys.eject.press(world, index);
        }
        if !is_time_to_retry(world) {
            return;
        }
        let has_goal = world.is_alive(seat.goal);
        let to_goal = (world.position(seat.goal) - helm.position()).norm();
        if seat.jump != Object::NONE || (has_goal && to_goal > JUMPING_RANGE) {
            self.keys.jump.press(world, index);
        }
        let is_cargo = self.game.ships.read(world, seat.goal).class == Name::new("cargo");
        if is_cargo && to_goal < ENGAGING_RANGE {
            self.keys.tractor.press(world, index);
        }
        if seat.flags.has(SeatFlags::CLEARED_TO_LAND) {
            self.keys.request_landing.press(world, index);
        }
    }

    /// Flies as a person would, or else as the ship's pilot would.
    fn fight(&self, world: &mut World, seat: usize, helm: &Helm, target: Object, distance: f64) -> Result<Decision> {
        let mut duel = self.crews.duel(world, helm.ship, target);
        let arms = self.game.arms.read(world, helm.ship);
        let mut range = arms.reach;
        if let Some(skill) = self.skill.filter(|_| !self.crews.has_special_pilot(world, helm.ship)) {
            self.pilots.fly_as_person(world, &mut duel, skill);
            let is_other_part = duel.part != 0 && duel.part != self.game.aims.read(world, helm.ship).part;
            if is_other_part && world.tick().is_multiple_of(PRESS_INTERVAL.0) {
                self.keys.target_part.press(world, seat);
            }
            range = range.min(GUN_RANGE);
        } else {
            self.crews.fly(world, std::slice::from_mut(&mut duel));
        }
        let mut triggers = duel.triggers;

        // Blind fire does the last of the aiming.
        if arms.gunnery.has(Gunnery::TRACKING) && distance < range {
            triggers.set(Triggers::GUNS, true);
        }
        if triggers != Triggers::default() && self.is_friend_in_line_of_fire(world, helm)? {
            triggers.0 &= Triggers::COUNTERMEASURE.0;
        }
        Ok(Decision { controls: duel.controls, triggers, spare: 0 })
    }

    fn is_friend_in_line_of_fire(&self, view: &View, helm: &Helm) -> Result<bool> {
        let line = Sweep {
            from: helm.position().abi(),
            to: locate(&helm.place, Vector::z() * LINE_OF_FIRE_LENGTH).abi(),
            times: [f64::from(view.tick()); 2],
            radius: LINE_OF_FIRE_RADIUS,
            ignores: [helm.ship; 2],
            misses: Misses::INSIDE,
            side: Side::NEUTRAL,
        };
        let hits = self.game.space(view)?.sweep(view, [line].as_slice().into())?;
        let Some(first) = hits.first() else { return Ok(false) };
        let may_be_hit = self.game.are_enemies(view, helm.ship, first.object)
            || self.game.is(view, first.object, ShipFlags::SCENERY);
        Ok(!may_be_hit)
    }

    /// Flies to a point, or to a station beside a ship. With neither, it flies straight on.
    fn navigate(&self, view: &View, helm: &Helm, goal: Object) -> Controls {
        let game = &self.game;
        if !view.is_alive(goal) {
            let ahead = locate(&helm.place, Vector::z() * LOOK_AHEAD);
            return helm.fly(helm.clear_way(game, view, ahead, Object::NONE), CRUISING_THROTTLE);
        }
        let mark = game.mark(view, goal, 0, When::Now);
        let mut throttle = 1.0;
        if mark.radius > 0.0 {
            let to_station = (mark.position - helm.position()).norm() - (mark.radius + STATION_DISTANCE);
            throttle = (to_station / STATION_DISTANCE).clamp(0.0, 1.0);
        }
        let way = helm.clear_way(game, view, mark.position, Object::NONE);
        helm.fly(way, throttle.min(helm.throttle_to_reach(way)))
    }

    /// Holds and presses the keys that carry out the last decision.
    fn work_controls(&self, world: &mut World, seat: usize, ship: Object) {
        let Decision { controls, triggers, .. } = self.decisions.all(world)[seat];
        let wanted_throttle = controls.throttle.max(self.game.handling.read(world, ship).least_throttle);
        let throttle = self.game.controls.read(world, ship).throttle;
        let push = ((wanted_throttle - throttle) / THROTTLE_STEP).clamp(-1.0, 1.0);

        let keys = &self.keys;
        keys.pitch.hold(world, seat, controls.pitch);
        keys.yaw.hold(world, seat, controls.yaw);
        keys.roll.hold(world, seat, controls.roll);
        keys.throttle_up.hold(world, seat, push.max(0.0));
        keys.throttle_down.hold(world, seat, (-push).max(0.0));
        keys.afterburner.hold(world, seat, f32::from(controls.burn == Burn::AFTERBURNER));
        keys.fire_guns.hold(world, seat, f32::from(triggers.has(Triggers::GUNS)));

        let is_step = world.is_step();
        keys.launch_missile.press_if(world, seat, is_step && triggers.has(Triggers::MISSILE));
        keys.countermeasure.press_if(world, seat, is_step && triggers.has(Triggers::COUNTERMEASURE));
    }
}

impl System for Autopilot {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            if !self.game.is_on_autopilot(world, seat) || !self.game.order_has(world, ship, OrderProperties::PILOTED) {
                continue;
            }
            if world.is_step() {
                let mut decision = self.decide(world, seat)?;
                let helm = Helm::new(&self.game, world, ship);
                decision.controls = helm.swerve(&self.game, world, decision.controls);
                self.decisions.all_mut(world)[seat] = decision;
            }
            self.work_controls(world, seat, ship);
            if self.skill == Some(PersonSkill::Ace) {
                self.work_defences(world, seat, ship);
            }
        }
        Ok(())
    }
}
