//! Orders that the crew go on carrying out: `fire`, `steer` and `shields`, and with them `power`.
//!
//! The crew work the same triggers and keys as the player, so they can do nothing that a player could not.

use crate::bridge::targets_in_range;
use sortie_sdk::{
    abi::{
        game::{
            collision::{Misses, Sweep},
            devices::{ENGINES, GUNS, SHIELDS},
        },
        host::world::ActionState,
    },
    console::{Directive, Response, aye, refuse},
    events::PowerShifted,
    export::Provide,
    helm::Helm,
    math::nose,
    prelude::*,
};
use std::rc::Rc;

/// The crew act after the player's keys have been read, which would let go of their triggers.
const RANK: i32 = 1000;
/// The time between two torpedoes, while the crew fire at will.
const TORPEDO_INTERVAL: Ticks = Ticks(300);
/// A target is ahead within the angle of this cosine from the nose.
const AHEAD_COSINE: f64 = 0.7;
/// Guns with no blind fire bear within the angle of this cosine.
const BEARING_COSINE: f64 = 0.997;
/// The crew hold their fire for a friend this near to its line.
const LINE_OF_FIRE_RADIUS: f64 = 3000.0;
/// The player takes the helm back by moving the stick further than this.
const STICK_DEAD_ZONE: f32 = 0.3;
/// How long the key that shifts the shields is held.
const SHIFT_TIME: Ticks = Ticks(200);
/// The favoured system gets two thirds of the power. These are how far that is above an even share, and the others below.
const FAVOURED: f32 = 1.0 / 3.0;
const STINTED: f32 = -1.0 / 6.0;

sortie_sdk::plain! {
    /// The column `sortie.standing_orders`. Each field but the ticks is 0 or 1.
    struct Duties {
        fires_guns: u32,
        /// Whether one torpedo is to go as soon as it has a lock.
        fires_one_torpedo: u32,
        /// Whether the crew pick their own targets, and send torpedoes at warships.
        fires_at_will: u32,
        next_torpedo_tick: u32,
        steers: u32,
        shifts_aft: u32,
        shifts_until_tick: u32,
    }
}

struct StandingOrders {
    game: Combat,
    duties: Column<Duties>,
    /// Each key is there if a plugin declares it.
    pitch: Option<ActionId>,
    yaw: Option<ActionId>,
    shields_fore: Option<ActionId>,
    shields_aft: Option<ActionId>,
}

pub fn provide(host: &Host) -> Result {
    let orders = Rc::new(StandingOrders {
        game: Combat::new(host)?,
        duties: host.column("sortie.standing_orders")?,
        pitch: host.action("pitch").ok(),
        yaw: host.action("yaw").ok(),
        shields_fore: host.action("shields_fore").ok(),
        shields_aft: host.action("shields_aft").ok(),
    });
    Directive::new(&orders, "fire", "weapons", "Fires at the target whenever it is ahead.", StandingOrders::fire)
        .takes(|_, _, _, words| one_of(&["all", "torpedo", "guns", "cease"], words))
        .provide(host)?;
    let help = "Keeps the bow on the target, until you take the helm.";
    Directive::new(&orders, "steer", "helm", help, StandingOrders::steer)
        .takes(|_, _, _, words| one_of(&["target", "steady"], words))
        .provide(host)?;
    let help = "Gives the shields more power, or shifts them to one end.";
    Directive::new(&orders, "shields", "engineering", help, StandingOrders::shields)
        .takes(|_, _, _, words| one_of(&["up", "fore", "aft", "even"], words))
        .provide(host)?;
    Directive::new(&orders, "power", "engineering", "Gives one system most of the power.", StandingOrders::power)
        .takes(|_, _, _, words| one_of(&["engines", "guns", "shields", "even"], words))
        .provide(host)?;
    host.provide_ranked("standing_orders", RANK, SystemRef::of(orders))
}

/// The choices of an order that takes one word.
fn one_of(choices: &[&str], words: &[RString]) -> Vec<String> {
    if words.is_empty() { choices.iter().map(ToString::to_string).collect() } else { Vec::new() }
}

fn first_word(words: &[RString]) -> &str {
    words.first().map_or("", RString::as_str)
}

fn hold(world: &mut World, seat: usize, key: Option<ActionId>, value: f32) {
    if let Some(key) = key {
        world.set_action(seat, key, ActionState { value, presses: 0 });
    }
}

/// The cosine of the angle from a ship's nose to another ship.
fn bearing_cosine(view: &View, ship: Object, other: Object) -> f64 {
    (view.position(other) - view.position(ship)).normalize().dot(&nose(&view.place(ship)))
}

impl StandingOrders {
    fn enemy_target(&self, view: &View, ship: Object) -> Option<Object> {
        let target = self.game.aims.read(view, ship).target;
        Some(target).filter(|_| self.game.are_enemies(view, ship, target) && self.game.is_valid_target(view, target))
    }

    /// The ship's target if that is an enemy. Otherwise it aims at the nearest.
    fn take_aim(&self, world: &mut World, ship: Object) -> Option<Object> {
        if let Some(target) = self.enemy_target(world, ship) {
            return Some(target);
        }
        let in_range = targets_in_range(&self.game, world, ship);
        let nearest = in_range.into_iter().find(|&other| self.game.are_enemies(world, ship, other))?;
        self.game.aims.change(world, ship, |aim| {
            aim.target = nearest;
            aim.part = 0;
        });
        Some(nearest)
    }

    fn fire(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let word = first_word(words);
        if word == "cease" {
            self.duties.change(world, ship, |duties| {
                *duties = Duties { fires_guns: 0, fires_one_torpedo: 0, fires_at_will: 0, ..*duties };
            });
            return aye(tr!("Holding fire."));
        }
        if word == "torpedo" && self.game.arms.read(world, ship).racks.iter().all(|rack| rack.count == 0) {
            return refuse(tr!("The tubes are empty."));
        }
        let Some(target) = self.take_aim(world, ship) else {
            return refuse(tr!("There is no enemy on the scope."));
        };
        self.duties.change(world, ship, |duties| {
            if word == "torpedo" {
                duties.fires_one_torpedo = 1;
            } else {
                duties.fires_guns = 1;
                duties.fires_at_will = (word == "all").into();
            }
        });
        let title = self.game.title(world, target);
        if bearing_cosine(world, ship, target) < AHEAD_COSINE {
            aye(tr!("{ship} is not ahead of us. We will fire when it is.", ship = title))
        } else if word == "torpedo" {
            aye(tr!("One torpedo for {ship}, as soon as it locks.", ship = title))
        } else {
            aye(tr!("Firing on {ship} as soon as it is in reach.", ship = title))
        }
    }

    fn steer(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        if first_word(words) == "steady" {
            self.duties.change(world, ship, |duties| duties.steers = 0);
            return aye(tr!("Steady as she goes."));
        }
        let chosen = self.game.aims.read(world, ship).target;
        let target = if self.game.is_valid_target(world, chosen) { Some(chosen) } else { self.take_aim(world, ship) };
        let Some(target) = target else {
            return refuse(tr!("There is no enemy on the scope."));
        };
        self.duties.change(world, ship, |duties| duties.steers = 1);
        aye(tr!("Coming round to {ship}.", ship = self.game.title(world, target)))
    }

    fn shields(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let word = first_word(words);
        match word {
            "up" => {
                // A commander who raises the shields does not mean to slow the ship, so the guns give it all.
                let mut power = [0.0; 3];
                power[SHIELDS] = FAVOURED;
                power[GUNS] = -FAVOURED;
                self.share_power(world, ship, power);
                return aye(tr!("Shields are up. The guns will be slower to charge."));
            }
            "even" => return self.power(world, ship, words),
            _ => {}
        }
        let until = world.tick() + SHIFT_TIME.0;
        self.duties.change(world, ship, |duties| {
            duties.shifts_aft = (word == "aft").into();
            duties.shifts_until_tick = until;
        });
        aye(if word == "aft" { tr!("Shifting the shields aft.") } else { tr!("Shifting the shields forward.") })
    }

    fn power(&self, world: &mut World, ship: Object, words: &[RString]) -> Result<Response> {
        let (favoured, answer) = match first_word(words) {
            "engines" => (Some(ENGINES), tr!("Power to the engines.")),
            "guns" => (Some(GUNS), tr!("Power to the guns.")),
            "shields" => (Some(SHIELDS), tr!("Power to the shields.")),
            _ => (None, tr!("Power is shared evenly.")),
        };
        let mut power = [0.0; 3];
        if let Some(system) = favoured {
            power = [STINTED; 3];
            power[system] = FAVOURED;
        }
        self.share_power(world, ship, power);
        aye(answer)
    }

    fn share_power(&self, world: &mut World, ship: Object, power: [f32; 3]) {
        self.game.devices.change(world, ship, |devices| devices.power = power);
        world.announce(PowerShifted { ship, seat: self.game.seat_of(world, ship) });
    }

    /// Whether the first thing on the way to a target is an enemy, or there is nothing.
    fn has_clear_shot(&self, view: &View, ship: Object, target: Object) -> Result<bool> {
        let line = Sweep {
            from: view.position(ship).abi(),
            to: view.position(target).abi(),
            times: [f64::from(view.tick()); 2],
            radius: LINE_OF_FIRE_RADIUS,
            ignores: [ship; 2],
            misses: Misses::INSIDE,
            side: Side::NEUTRAL,
        };
        let hits = self.game.space(view)?.sweep(view, [line].as_slice().into())?;
        Ok(hits.first().is_none_or(|hit| self.game.are_enemies(view, ship, hit.object)))
    }

    fn work_weapons(&self, world: &mut World, ship: Object, duties: &Duties) -> Result {
        let game = &self.game;
        let is_at_will = duties.fires_at_will != 0;
        // A commander may have a friend as the target, to steer for it or to scan it.
        if is_at_will && !game.is_valid_target(world, game.aims.read(world, ship).target) {
            self.take_aim(world, ship);
        }
        let Some(target) = self.enemy_target(world, ship) else { return Ok(()) };
        let arms = game.arms.read(world, ship);
        let bears = arms.gunnery.has(Gunnery::TRACKING) || bearing_cosine(world, ship, target) > BEARING_COSINE;
        let is_in_reach = (world.position(target) - world.position(ship)).norm() < arms.reach;
        let fires_guns = duties.fires_guns != 0 && bears && is_in_reach;
        let is_worth_torpedo = is_at_will && game.is(world, target, ShipFlags::CAPITAL);
        let is_torpedo_due = is_worth_torpedo && world.tick() >= duties.next_torpedo_tick;
        let fires_torpedo = arms.lock >= 1.0 && (duties.fires_one_torpedo != 0 || is_torpedo_due);
        if !(fires_guns || fires_torpedo) || !self.has_clear_shot(world, ship, target)? {
            return Ok(());
        }
        if fires_guns {
            game.aims.change(world, ship, |aim| aim.triggers.set(Triggers::GUNS, true));
        }
        if fires_torpedo {
            game.aims.change(world, ship, |aim| aim.triggers.set(Triggers::MISSILE, true));
            let next = world.tick() + TORPEDO_INTERVAL.0;
            self.duties.change(world, ship, |duties| {
                duties.fires_one_torpedo = 0;
                duties.next_torpedo_tick = next;
            });
        }
        Ok(())
    }

    fn work_helm(&self, world: &mut World, seat: usize, ship: Object) {
        let is_moved = |key: ActionId| world.action(seat, key).value.abs() > STICK_DEAD_ZONE;
        if [self.pitch, self.yaw].into_iter().flatten().any(is_moved) {
            self.duties.change(world, ship, |duties| duties.steers = 0);
            return;
        }
        let target = self.game.aims.read(world, ship).target;
        if self.game.is_valid_target(world, target) {
            let controls = Helm::new(&self.game, world, ship).fly(world.position(target), 0.0);
            hold(world, seat, self.pitch, controls.pitch);
            hold(world, seat, self.yaw, controls.yaw);
        }
    }
}

impl System for StandingOrders {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        for (seat, ship) in self.game.players(world) {
            let duties = self.duties.read(world, ship);
            if !self.game.order_has(world, ship, OrderProperties::PILOTED) {
                continue;
            }
            if duties.fires_guns != 0 || duties.fires_one_torpedo != 0 {
                self.work_weapons(world, ship, &duties)?;
            }
            if duties.steers != 0 {
                self.work_helm(world, seat, ship);
            }
            if world.tick() < duties.shifts_until_tick {
                hold(world, seat, if duties.shifts_aft != 0 { self.shields_aft } else { self.shields_fore }, 1.0);
            }
        }
        Ok(())
    }
}
