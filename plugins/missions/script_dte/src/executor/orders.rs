//! The original's orders, by their numbers.

use super::{Executor, values};
use crate::{
    commands::is_described_order,
    flying,
    machine::{Call, Environment},
    reference::{Reference, Target},
    rules,
};
use sortie_sdk::{class, events::Hit, prelude::*};

const DO_NOTHING: u32 = 0;
const FLY_AIMLESSLY: u32 = 1;
const LAUNCH_MISSILE: u32 = 2;
const LAUNCH_JACK_HAMMER: u32 = 3;
const WARP_IN: u32 = 4;
const WARP_OUT: u32 = 5;
pub const FLY: u32 = 6;
const RUN_AWAY: u32 = 7;
const LAND: u32 = 8;
const ESCORT: u32 = 9;
const FIND_NEW_TARGET: u32 = 10;
const EXPLODE: u32 = 11;
const GRAB: u32 = 12;
const ATTACH: u32 = 13;
const REGROUP: u32 = 14;
const PATROL: u32 = 15;
const TOGGLE_CLOAK: u32 = 16;
const SLOW_ROTATE: u32 = 18;
const JUMP_IN: u32 = 19;
const JUMP_OUT: u32 = 20;
const FIND_POD: u32 = 21;
const SPIN_SLOWLY: u32 = 22;
const SPIN: u32 = 23;
const SPIN_FAST: u32 = 24;
const GATE_IN: u32 = 25;
const GATE_OUT: u32 = 26;
const FORMATION: u32 = 27;
const OPEN_GATE: u32 = 28;
const CLOSE_GATE: u32 = 29;
const EJECT: u32 = 30;
const COLLAPSE_GATE: u32 = 31;
const MATCH_SPEED: u32 = 32;
const PICK_AND_SHOOT: u32 = 33;
const LIGHTS_ON: u32 = 35;
const DROP: u32 = 39;
const JUMP_IN_AND_SPREAD: u32 = 40;
const JUMP_OUT_AND_SPREAD: u32 = 41;
const LIGHTS_OFF: u32 = 42;
const HUGE_EXPLOSION: u32 = 43;
const STOP_DEAD: u32 = 44;
const FLY_BACKWARDS: u32 = 45;
const PLAYER_CONTROL: u32 = 100;
const TORPEDO: u32 = 103;
const LAUNCH: u32 = 104;
const FIGHT: u32 = 105;
const ABANDONED: u32 = 106;
const SCOOP: u32 = 107;
const EJECT_SPINNING: u32 = 108;
const DOCK: u32 = 109;
const SHOOT_CANNON: u32 = 110;
const END_DROP: u32 = 111;
const FIT_POD: u32 = 112;
const ATTACK_POD: u32 = 113;
const DISRUPTED: u32 = 114;
const LIST_LEFT: u32 = 115;
const LIST_RIGHT: u32 = 116;
const FRIENDLY_FIRE: u32 = 117;
const EJECT_PLAYER: u32 = 118;
const MILL: u32 = 120;

const JACK_HAMMER: Name = Name::new("sl_missile3");
/// How long ships spread out for after the second sort of jump.
const SPREADING_TICKS: i32 = 200;
/// How long a ship lasts once its pilot has left it.
const HULK_LIFE: Ticks = Ticks(200);
/// The most pods that one order sends a ship for.
const MOST_PODS: usize = 16;
/// More damage than any component can take.
const FATAL_DAMAGE: f64 = 1e9;

/// What an order is aimed at.
pub struct OrderAim {
    targets: Vec<Target>,
    /// The name of the flight group or squad that those are, or none.
    group: Name,
}

impl OrderAim {
    fn component(&self) -> Option<u8> {
        self.targets.first()?.component
    }
}

fn task(order: &str, target: Object) -> Task {
    Task { order: Name::new(order), target, ..Task::default() }
}

fn with_index(task: Task, index: Option<i32>) -> Task {
    Task { index: index.unwrap_or(0), has_index: index.is_some().into(), ..task }
}

impl Executor<'_> {
    pub(super) fn aim_in(&self, call: &Call, index: usize) -> OrderAim {
        let mut group = Name::NONE;
        if let Some(reference @ (Reference::Group(_) | Reference::Squad(_))) = call.reference(index)
            && let Some(name) = self.roster.name(reference).text()
        {
            group = self.world.intern(name);
        }
        OrderAim { targets: self.targets_in(call, index), group }
    }

    /// Gives an order to each of some targets, numbered in turn. `speed` is for the order to fly.
    pub(super) fn set_order(&mut self, targets: &[Target], order: u32, aim: &OrderAim, speed: i32) -> Result {
        if !is_described_order(order) {
            let cause = format!("nobody has described SetAI's order {order}, so the script goes on without it");
            self.warn(Error::new(cause).help("`sortie check --game-dir` lists what each mission lacks."));
            return Ok(());
        }
        let aimed_at = self.objects_of(&aim.targets);
        let mut number = 0;
        for &target in targets {
            let Some(object) = self.object(target.ship) else { continue };
            let taker = Taker { object, target, number, order, aim, aimed_at: &aimed_at, speed };
            number += 1;
            if self.is_done_at_once(&taker)? {
                continue;
            }
            if self.is_ship(object) {
                self.order_ship(&taker)?;
            } else {
                self.order_point(&taker)?;
            }
        }
        Ok(())
    }

    /// Carries out an order that takes no place on the stack, and returns false for any other.
    fn is_done_at_once(&mut self, taker: &Taker) -> Result<bool> {
        let ship = taker.object;
        let name = self.name(ship);
        match taker.order {
            LAUNCH_MISSILE | LAUNCH_JACK_HAMMER => self.launch_missile(taker)?,
            EXPLODE => match taker.target.component.and_then(|component| self.part_name(ship, component)) {
                Some(part) => self.ask("hurt", values![name, FATAL_DAMAGE, part])?,
                None => self.ask("destroy", values![name])?,
            },
            TOGGLE_CLOAK => {
                let is_wanted = self.game.devices.read(self.world, ship).wanted.has(Device::CLOAK);
                self.set_cloak(&[ship], !is_wanted)?;
            }
            OPEN_GATE => self.ask("open_gate", values![name])?,
            CLOSE_GATE => self.ask("close_gate", values![name])?,
            COLLAPSE_GATE => self.ask("collapse_gate", values![name])?,
            LIGHTS_ON | LIGHTS_OFF => self.set_lights(&[ship], taker.order == LIGHTS_ON),
            HUGE_EXPLOSION => self.set_off_blast(ship),
            STOP_DEAD => {
                self.state.moving.stop(ship);
                self.stop_dead(ship);
            }
            EJECT | EJECT_SPINNING | EJECT_PLAYER if self.is_ship(ship) => self.force_ejection(ship)?,
            ABANDONED => self.game.shipyard(self.world)?.destroy(self.world, ship, Object::NONE, HULK_LIFE.0)?,
            DISRUPTED => {
                self.game.strike(self.world, &[Blow { victim: ship, cause: Cause::DISRUPTION, ..Blow::default() }])?
            }
            FRIENDLY_FIRE => self.recall(&[ship])?,
            PLAYER_CONTROL if self.game.seat_of(self.world, ship).is_some() => {
                self.ask("clear_orders", values![name])?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A marker has no engines, so it is simply moved.
    fn order_point(&mut self, taker: &Taker) -> Result {
        match taker.order {
            FLY => {
                let target = self.destination(taker)?;
                self.state.moving.send(taker.object, target, taker.speed);
            }
            ATTACH => self.state.moving.attach(self.world, taker.object, taker.first()),
            DO_NOTHING => self.state.moving.stop(taker.object),
            _ => {}
        }
        Ok(())
    }

    fn order_ship(&mut self, taker: &Taker) -> Result {
        let ship = taker.object;
        let first = taker.first();
        let at_group = |order: &str| Task { group: taker.aim.group, ..task(order, first) };
        let component = taker.aim.component().map(i32::from);
        let chosen = match taker.order {
            DO_NOTHING => task("stop", Object::NONE),
            FLY_AIMLESSLY => task(flying::WANDER, Object::NONE),
            FLY => with_index(task(flying::FLY, self.destination(taker)?), Some(taker.speed)),
            SLOW_ROTATE => task(flying::ROTATE, Object::NONE),
            SPIN_SLOWLY => with_index(task(flying::SPIN, Object::NONE), Some(30)),
            SPIN => with_index(task(flying::SPIN, Object::NONE), Some(50)),
            SPIN_FAST => with_index(task(flying::SPIN, Object::NONE), Some(90)),
            FLY_BACKWARDS => task("back", Object::NONE),
            LIST_LEFT => task("lurch_left", Object::NONE),
            LIST_RIGHT => task("lurch_right", Object::NONE),
            LAND => task("land", first),
            WARP_IN | WARP_OUT | JUMP_IN | JUMP_OUT | GATE_IN | GATE_OUT | JUMP_IN_AND_SPREAD | JUMP_OUT_AND_SPREAD => {
                self.passage(taker)?
            }
            DROP if first == Object::NONE => task("drop_pod", first),
            END_DROP => task("drop_pod", Object::NONE),
            LAUNCH => {
                return self.ask("setup_launch", values![self.name(ship), self.name(first), component.unwrap_or(0)]);
            }

            // The rest end at once with nothing to aim at.
            _ if first == Object::NONE => return Ok(()),
            RUN_AWAY => task("flee", first),
            ESCORT => task(flying::ESCORT, taker.aimed_at[taker.number as usize % taker.aimed_at.len()]),
            FORMATION => task(flying::ABREAST, first),
            REGROUP => at_group("formation"),
            PATROL => at_group("patrol"),
            MATCH_SPEED => task("match_speed", first),
            MILL => task("circle", first),
            ATTACH => task("attach", first),
            FIND_NEW_TARGET if self.game.ships.read(self.world, ship).class == class::TORPEDO => {
                task("ram", self.nearest(taker))
            }
            TORPEDO | ATTACK_POD => task("ram", first),
            FIND_NEW_TARGET | FIGHT => {
                // A fight with nothing beneath it would go on to other enemies.
                if self.game.tasks.read(self.world, ship).order == Name::NONE {
                    self.game.order(self.world, ship, Name::new("stop"), Object::NONE)?;
                }
                at_group("fight")
            }
            PICK_AND_SHOOT => at_group("siege"),
            SHOOT_CANNON => at_group("siege_shot"),
            GRAB => at_group("lift"),
            DROP | FIT_POD => {
                // The component shows once it has the pod, so until then it must not.
                if let Some(&place) = taker.aim.targets.first() {
                    self.hide_component(place, true);
                }
                with_index(task("fit_pod", first), component)
            }
            DOCK => return self.dock(&[ship], taker.aim, taker.aim.component()),
            FIND_POD | SCOOP => return self.scoop(taker),
            _ => return Ok(()),
        };
        self.game.orders(self.world)?.push(self.world, ship, &Task { number: taker.number, ..chosen })?;
        Ok(())
    }

    /// Where an order leads: to the first object that it is aimed at, or else to where the file puts that.
    fn destination(&mut self, taker: &Taker) -> Result<Object> {
        match taker.aim.targets.first() {
            Some(target) if taker.aimed_at.is_empty() => self.stand_in(target.ship),
            _ if taker.first() == taker.object => Ok(Object::NONE),
            _ => Ok(taker.first()),
        }
    }

    /// A jump, a warp or a gate. One that goes out to nowhere leaves the mission.
    fn passage(&mut self, taker: &Taker) -> Result<Task> {
        let target = self.destination(taker)?;
        let (order, index) = match taker.order {
            WARP_IN => ("warp_in", None),
            WARP_OUT => ("warp_out", None),
            JUMP_IN => ("jump_in", None),
            JUMP_OUT => ("jump_out", None),
            JUMP_IN_AND_SPREAD => ("jump_in", Some(SPREADING_TICKS)),
            JUMP_OUT_AND_SPREAD => ("jump_out", Some(SPREADING_TICKS)),
            GATE_OUT => ("gate_out", None),
            _ => {
                let slow = rules::slow_passage(self.roster.number, self.roster.kind(taker.target.ship));
                ("gate_in", slow.map(|ticks| ticks.0.cast_signed()))
            }
        };
        if target == Object::NONE && matches!(taker.order, WARP_OUT | JUMP_OUT | JUMP_OUT_AND_SPREAD | GATE_OUT) {
            self.state.cast.change(&[taker.object], |actor| actor.is_leaving = true);
        }
        Ok(with_index(task(order, target), index))
    }

    fn distance(&self, one: Object, other: Object) -> f64 {
        (self.world.position(one) - self.world.position(other)).norm()
    }

    /// What an order is aimed at, the nearest first.
    fn by_distance(&self, taker: &Taker) -> Vec<Object> {
        let mut objects = taker.aimed_at.to_vec();
        objects.sort_by(|&one, &other| self.distance(taker.object, one).total_cmp(&self.distance(taker.object, other)));
        objects
    }

    fn nearest(&self, taker: &Taker) -> Object {
        let is_valid = |&ship: &Object| self.game.is_valid_target(self.world, ship);
        self.by_distance(taker).into_iter().find(is_valid).unwrap_or(taker.first())
    }

    /// The last order to be given runs first.
    fn scoop(&mut self, taker: &Taker) -> Result {
        for pod in self.by_distance(taker).into_iter().take(MOST_PODS).rev() {
            self.game.order(self.world, taker.object, Name::new("scoop"), pod)?;
        }
        Ok(())
    }

    /// It takes a missile from the first rack that has one of the right sort.
    fn launch_missile(&mut self, taker: &Taker) -> Result {
        let ship = taker.object;
        let is_heavy = taker.order == LAUNCH_JACK_HAMMER;
        let racks = self.game.arms.read(self.world, ship).racks;
        let Some(index) = racks.iter().position(|rack| rack.count > 0 && (rack.munition == JACK_HAMMER) == is_heavy)
        else {
            return Ok(());
        };
        if self.state.cast.actors.get(&ship).is_some_and(|actor| actor.has_missiles_off) {
            return Ok(());
        }
        self.game.arms.change(self.world, ship, |arms| arms.racks[index].count -= 1);
        self.ask("fire", values![self.name(ship), self.world.text_of(racks[index].munition), self.name(taker.first())])
    }

    /// Sends ships to a numbered port of one ship, or else each to the first ship that has a port free.
    pub(super) fn dock(&mut self, ships: &[Object], aim: &OrderAim, port: Option<u8>) -> Result {
        let hosts = self.objects_of(&aim.targets);
        let Some(&first) = hosts.first() else { return Ok(()) };
        let port = port.filter(|_| aim.group == Name::NONE).map(i32::from);
        for &ship in ships {
            let host = hosts.iter().copied().find(|&host| port.is_none() && self.has_free_port(host)).unwrap_or(first);
            self.game.orders(self.world)?.push(self.world, ship, &with_index(task("dock", host), port))?;
        }
        Ok(())
    }

    fn has_free_port(&self, host: Object) -> bool {
        let kind = self.world.text_of(self.game.ships.read(self.world, host).kind);
        let Ok(file) = self.game.shipyard(self.world).and_then(|yard| yard.ship_type(kind.into())) else {
            return false;
        };
        let ports = file.get("port").and_then(|port| port.get("list")).map_or(0, |list| list.children.len());
        let is_docking = |task: &Task| task.order == Name::new("dock") && task.target == host;
        self.game.tasks.matching(self.world, is_docking).len() < ports
    }

    pub(super) fn patrol(&mut self, ships: &[Object], route: &OrderAim) -> Result {
        let targets: Vec<Target> = ships.iter().filter_map(|&ship| self.record_of(ship)).map(Target::whole).collect();
        self.set_order(&targets, PATROL, route, 0)
    }

    /// It passes over the players.
    pub(super) fn clear_orders(&mut self, objects: &[Object]) -> Result {
        for &object in objects {
            if self.game.seat_of(self.world, object).is_none() {
                self.state.moving.stop(object);
                self.state.cast.change(&[object], |actor| actor.is_leaving = false);
                self.game.orders(self.world)?.clear(self.world, object)?;
            }
        }
        Ok(())
    }

    /// A capital ship that a torpedo strikes heels away from the blow, unless it is in the middle of a set piece.
    pub fn lurch(&mut self, hit: &Hit) -> Result {
        let is_steady = self.state.cast.actors.get(&hit.ship).is_none_or(|actor| actor.is_steady);
        let is_free = self.game.controls.read(self.world, hit.ship).motion == motion::NORMAL
            && self.game.tasks.read(self.world, hit.ship).order != Name::new("dock")
            && !self.game.order_has(self.world, hit.ship, OrderProperties::SKIPPABLE);
        let is_capital = self.game.is(self.world, hit.ship, ShipFlags::CAPITAL);
        if &*hit.cause == "torpedo" && hit.by != Object::NONE && is_capital && is_free && !is_steady {
            let order = if hit.at.x > 0.0 { "lurch_left" } else { "lurch_right" };
            self.game.order(self.world, hit.ship, Name::new(order), Object::NONE)?;
        }
        Ok(())
    }
}

/// One ship or point that is being given an order.
struct Taker<'a> {
    object: Object,
    target: Target,
    /// Its place among those that are given the order together.
    number: u32,
    order: u32,
    aim: &'a OrderAim,
    /// The objects of `aim` that are in the world.
    aimed_at: &'a [Object],
    speed: i32,
}

impl Taker<'_> {
    fn first(&self) -> Object {
        self.aimed_at.first().copied().unwrap_or_default()
    }
}
