//! What blocks can do.

use crate::{
    RoundSystem,
    file::{DamageTable, joined},
};
use sortie_sdk::{
    abi::{game::collision::Contact, root::Setting},
    events::Burst,
    math::{angle_between, locate, nose},
    munition::{Conduct, Deeds, Firing, Instruction, Round},
    prelude::*,
    settings::Keys,
};
use std::{f64::consts::TAU, rc::Rc};

/// A ship within this share of a blast's radius is touching the round.
const TOUCHING_SHARE: f64 = 0.05;

/// Every action's keys.
pub const KEYS: Keys = || {
    let mut keys = joined(&[
        ExplodeKeys::KEYS,
        SpawnKeys::KEYS,
        SpeedKeys::KEYS,
        AccelerateKeys::KEYS,
        HomeKeys::KEYS,
        SteerKeys::KEYS,
        VectorKeys::KEYS,
    ]);
    // A blast's damage has the same keys as an impact's.
    for key in (DamageTable::KEYS)() {
        keys.push(Setting { scope: "munition.block.on.damage".into(), ..key });
    }
    keys
};

sortie_sdk::settings! {
    struct ExplodeKeys in "munition.block.on" {
        /// For explode and wave: how far it reaches.
        #[setting(range = 0.0..=1e7)]
        radius: f64,
        /// For explode: what it does at its middle. That falls evenly to nothing at its edge.
        damage: DamageTable,
        /// For explode: it only reaches this many degrees off the round's nose.
        #[setting(default = 180.0, range = 0.0..=180.0)]
        cone: f64,
        /// For explode: whether it only hurts ships whose side fights its own.
        #[setting(default = false)]
        enemies_only: bool,
    }

    struct SpawnKeys in "munition.block.on" {
        /// For spawn: the munition that it makes.
        munition: String,
        /// For spawn: how many.
        #[setting(default = 1, range = 1..=1000)]
        count: u32,
        /// For spawn: they leave in a ring, this many degrees off the round's nose.
        #[setting(default = 0.0, range = 0.0..=180.0)]
        spread: f64,
    }

    struct SpeedKeys in "munition.block.on" {
        /// For thrust, home and set_speed: units a step.
        #[setting(range = 0.0..=1e9)]
        speed: f64,
    }

    struct AccelerateKeys in "munition.block.on" {
        /// For accelerate: what the speed is multiplied by on each step. Under 1 it is drag.
        #[setting(range = 0.0..=10.0)]
        factor: f64,
        /// For accelerate: the speed past which that stops.
        #[setting(default = 0.0, range = 0.0..=1e9)]
        limit: f64,
    }

    struct HomeKeys in "munition.block.on" {
        /// For thrust, home and set_speed: units a step.
        #[setting(default = 300.0, range = 0.0..=1e9)]
        speed: f64,
        /// For home: its fastest turn, in radians a step.
        #[setting(default = 0.14, range = 0.0..=1.0)]
        turn: f64,
        /// For home: whether it follows a cloaked ship.
        #[setting(default = false)]
        sees_cloaked: bool,
        /// For home: whether it picks the nearest enemy whenever it has no target.
        #[setting(default = false)]
        seeks: bool,
    }

    struct SteerKeys in "munition.block.on" {
        /// For steer: the most that it turns, in degrees.
        #[setting(default = 180.0, range = 0.0..=180.0)]
        most: f64,
    }

    struct VectorKeys in "munition.block.on" {
        /// For push: the velocity that it adds, in the round's frame. For spin: degrees of pitch, yaw and roll a step.
        #[setting(range = -1e6..=1e6)]
        by: Vector,
    }
}

pub fn all() -> [Instruction; 12] {
    [
        block_action("impulse", Deeds::IMPULSE),
        block_action("unweld", Deeds::UNWELD),
        block_action("destroy", Deeds::DESTROY),
        block_action("lure", Deeds::LURE),
        Instruction::action("explode", explode),
        motion_action("home", home),
        motion_action("steer", steer),
        motion_action("thrust", thrust),
        motion_action("set_speed", set_speed),
        motion_action("accelerate", accelerate),
        motion_action("push", push),
        motion_action("spin", spin),
    ]
}

/// An action that has no keys, and only does something to the round's blocks.
fn block_action(name: &'static str, deeds: Deeds) -> Instruction {
    Instruction::action(name, move |(): &(), _, _, _| Ok(deeds))
}

/// An action that only changes how the round moves.
fn motion_action<K: Read + 'static>(name: &'static str, change: fn(&K, &mut Round)) -> Instruction {
    Instruction::action(name, move |keys: &K, _, _, round| {
        change(keys, round);
        Ok(Deeds::MOVED)
    })
}

fn explode(keys: &ExplodeKeys, combat: &Combat, world: &mut World, round: &mut Round) -> Result<Deeds> {
    let mut blows = Vec::new();
    for contact in combat.space(world)?.within(world, round.position, keys.radius)? {
        let is_spared = keys.enemies_only && !round.side.fights(combat.side_of(world, contact.object));
        if contact.object == round.owner || is_spared || !is_in_cone(keys, world, round, &contact) {
            continue;
        }
        let falloff = 1.0 - contact.along / keys.radius.max(1e-9);
        blows.push(Blow {
            victim: contact.object,
            by: round.owner,
            munition: round.kind,
            at: contact.at,
            part: contact.part,
            cause: Cause::MISSILE,
            ..keys.damage.blow(round.strength * falloff as f32)
        });
    }
    combat.strike(world, &blows)?;
    let munition = world.text_of(round.kind).into();
    world.emit(Burst { munition, by: round.owner, at: round.position, radius: keys.radius });
    Ok(Deeds::SHATTER)
}

/// Whether a blast reaches a ship that is within its radius.
fn is_in_cone(keys: &ExplodeKeys, view: &View, round: &Round, contact: &Contact) -> bool {
    // A ship that it is touching may lie to any side of the point of contact.
    if contact.along < TOUCHING_SHARE * keys.radius {
        return true;
    }
    let from = place(round.position.na(), round.rotation.na());
    let toward = locate(&view.place(contact.object), contact.at.na()) - round.position.na();
    angle_between(&nose(&from), &toward) <= keys.cone.to_radians()
}

/// The action `spawn`. At the cap on rounds it works nothing out, as each of a cloud of rounds may ask for a thousand.
pub fn spawn_action(system: Rc<RoundSystem>) -> Instruction {
    Instruction::action("spawn", move |keys: &SpawnKeys, combat, world, round| {
        let waiting = system.firings.borrow().len();
        if !system.has_room(world, round.owner, waiting) {
            return Ok(Deeds::default());
        }
        spawn(keys, combat, world, round)
    })
}

/// Its children have its owner, its side and its tracer.
fn spawn(keys: &SpawnKeys, combat: &Combat, world: &mut World, round: &mut Round) -> Result<Deeds> {
    let kind = Name::new(&keys.munition);
    let spread = about_x(keys.spread.to_radians());
    let mut children = Vec::with_capacity(keys.count as usize);
    for index in 0..keys.count {
        let round_the_nose = about_z(TAU * f64::from(index) / f64::from(keys.count));
        children.push(Firing {
            kind,
            owner: round.owner,
            tracer: round.tracer,
            tracer_part: round.tracer_part,
            pose: place(round.position.na(), round.rotation.na() * round_the_nose * spread).abi(),
            carried: round.velocity,
            side: round.side,
            strength: round.strength,
            luck: round.luck,
        });
    }
    combat.munitions(world)?.fire(world, children.as_slice().into())?;
    Ok(Deeds::default())
}

/// One that has no target from the start flies straight. One that loses its target is over, unless it seeks.
fn home(keys: &HomeKeys, round: &mut Round) {
    round.conduct.set(Conduct::HOMING, true);
    round.conduct.set(Conduct::THRUSTING, true);
    round.conduct.set(Conduct::SEES_CLOAKED, keys.sees_cloaked);
    round.conduct.set(Conduct::SEEKS, keys.seeks);
    round.conduct.set(Conduct::NEEDS_TRACER, round.tracer != Object::NONE && !keys.seeks);
    round.top_speed = keys.speed as f32;
    round.turn = keys.turn as f32;
    round.growth = 1.0;
    round.rates = [0.0; 3];
}

/// Turns once toward where the target was when the round was fired.
fn steer(keys: &SteerKeys, round: &mut Round) {
    let velocity = round.velocity.na();
    let toward = round.mark.na() - round.position.na();
    let Some(axis) = velocity.cross(&toward).try_normalize(1e-9) else { return };
    let angle = angle_between(&velocity, &toward).min(keys.most.to_radians());
    let turn = Rotation::from_scaled_axis(axis * angle);
    round.velocity = (turn * velocity).abi();
    round.rotation = (turn * round.rotation.na()).abi();
    round.turned += angle as f32;
}

fn thrust(keys: &SpeedKeys, round: &mut Round) {
    round.conduct.set(Conduct::THRUSTING, keys.speed > 0.0);
    round.top_speed = keys.speed as f32;
    round.growth = 1.0;
}

/// A round that is at rest sets off along its nose.
fn set_speed(keys: &SpeedKeys, round: &mut Round) {
    let direction = round.velocity.na().try_normalize(1e-9).unwrap_or(round.rotation.na() * Vector::z());
    round.velocity = (direction * keys.speed).abi();
}

fn accelerate(keys: &AccelerateKeys, round: &mut Round) {
    round.growth = keys.factor as f32;
    round.limit = keys.limit as f32;
}

fn push(keys: &VectorKeys, round: &mut Round) {
    round.velocity = (round.velocity.na() + round.rotation.na() * keys.by).abi();
}

fn spin(keys: &VectorKeys, round: &mut Round) {
    round.rates = keys.by.map(|degrees| degrees.to_radians() as f32).into();
}
