//! The original's orders, by their numbers.

use super::{
    Executor, deeds,
    searches::{self, aimed_task},
    values,
};
use crate::{
    flying,
    machine::{Call, Environment},
    order_numbers::*,
    reference::{Member, Reference, Target},
    rules,
};
use sortie_sdk::prelude::*;

const JACK_HAMMER: Name = Name::new("sl_missile3");
/// How long ships spread out for after the second sort of jump.
const SPREADING_TICKS: i32 = 200;

/// What an order is aimed at.
pub struct OrderAim {
    /// What the script named, if anything.
    member: Option<Member>,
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
        OrderAim { member: call.member(index), targets: self.targets_in(call, index), group }
    }

    /// Gives an order to each of some targets, numbered in turn. `speed` is for the order to fly.
    pub(super) fn set_order(&mut self, targets: &[Target], order: u32, aim: &OrderAim, speed: i32) -> Result {
        if !is_described(order) {
            let cause = format!("nobody has described SetAI's order {order}, so the script goes on without it");
            self.warn(Error::new(cause).help("`sortie check --game-dir` lists what each mission lacks."));
            return Ok(());
        }
        let aimed_at = self.objects_of(&aim.targets);
        let mut number = 0;
        for &target in targets {
            let Some(object) = self.object(target.ship) else { continue };
            if self.roster.is_player(target.ship) && !is_for_players(order) {
                continue;
            }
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
        let is_player = self.roster.is_player(taker.target.ship);
        let cannot_wait = is_player || !self.is_ship(ship) || (is_fatal(taker.order) && self.is_busy(ship));
        match taker.order {
            LAUNCH_MISSILE | LAUNCH_JACK_HAMMER => self.launch_missile(taker)?,
            TOGGLE_CLOAK => {
                let is_wanted = self.game.devices.read(self.world, ship).wanted.has(Device::CLOAK);
                self.set_cloak(&[ship], !is_wanted)?;
            }
            FRIENDLY_FIRE => self.recall(&[ship])?,
            PLAYER_CONTROL if is_player => self.ask("clear_orders", values![self.name(ship)])?,
            order if is_deed(order) && cannot_wait => {
                self.run_deed(ship, &deeds::task(order, taker.aim.component()))?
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
        let at_part = |order: &str| aimed_task(Name::new(order), first, taker.aim.component());
        let search = |order: &str| with_index(task(order, Object::NONE), taker.aim.member.and_then(Member::packed));
        let chosen = match taker.order {
            order if is_deed(order) => deeds::task(order, taker.aim.component()),
            order if is_passage(order) => self.passage(taker)?,
            FIND_NEW_TARGET => search(searches::HUNT),
            FIND_POD => search(searches::GATHER),
            DO_NOTHING | PROJECT_WARP => task("stop", Object::NONE),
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
            AVOID => task(flying::AVOID, first),
            TORPEDO => at_part(flying::TORPEDO),
            ATTACK_POD => task("ram", first),
            FIGHT if taker.aim.group != Name::NONE => search(searches::HUNT),
            FIGHT => {
                // A fight with nothing beneath it would go on to other enemies.
                if self.game.tasks.read(self.world, ship).order == Name::NONE {
                    self.game.order(self.world, ship, Name::new("stop"), Object::NONE)?;
                }
                at_part("fight")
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
            SCOOP if taker.aim.group != Name::NONE => search(searches::GATHER),
            SCOOP => task("scoop", first),
            _ => return Ok(()),
        };
        self.give(ship, Task { number: taker.number, ..chosen })
    }

    /// Where an order leads: to the first object that it is aimed at, or else to where the file puts that.
    fn destination(&mut self, taker: &Taker) -> Result<Object> {
        match taker.aim.targets.first() {
            Some(target) if taker.aimed_at.is_empty() => self.stand_in(target.ship),
            _ if taker.first() == taker.object => Ok(Object::NONE),
            _ => Ok(taker.first()),
        }
    }

    /// A jump, a warp or a gate.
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
        Ok(with_index(task(order, target), index))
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
            self.give(ship, with_index(task("dock", host), port))?;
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
                self.give(object, Task::default())?;
            }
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
