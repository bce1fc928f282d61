//! The files of the guns' and missiles' munitions. Their looks are Sortie's.

use crate::{
    formats::stats::{GunStats, MissileStats},
    install::Install,
    sounds,
};
use serde_json::{Value as Json, json};

/// Guns past this one spend rounds.
const LAST_ENERGY_GUN: usize = 7;
/// How many of each missile a rack holds. The tenth is not used, and the last is a fuel pod.
const PER_RACK: [u32; 11] = [20, 3, 1, 1, 1, 1, 4, 1, 4, 0, 1];
pub const SCREAMER: usize = 0;
const HAVOC: usize = 2;
const VAGABOND: usize = 5;
const SOLOMON: usize = 6;
const IMP: usize = 7;
const FUEL_POD: usize = 10;
/// The model of each missile. One that comes several to a rack hangs in a pod, whose name is this and `_pod`.
const MODELS: [&str; 11] = [
    "01_screamer",
    "02_raptor",
    "03_havoc",
    "04_jackhammer",
    "05_bandit",
    "06_vagabond",
    "07_solomon",
    "08_imp",
    "09_hawk",
    "",
    "fuel_pod",
];
const COLOURS: [[f64; 3]; 4] = [[0.25, 0.6, 1.0], [0.3, 1.0, 0.5], [1.0, 0.85, 0.45], [0.8, 0.5, 1.0]];

/// The most that a speed, a damage or a range may be.
const MOST_AMOUNT: f64 = 1e6;
/// An hour, in ticks.
const LONGEST_LIFE: f64 = 360_000.0;

fn amount(number: f64) -> f64 {
    number.clamp(0.0, MOST_AMOUNT)
}

fn life(number: f64) -> u32 {
    number.clamp(1.0, LONGEST_LIFE) as u32
}

/// Guns count from 1.
pub fn gun(install: &Install, number: usize) -> Option<Json> {
    let stats = install.stats::<GunStats>().ok()?.get(number.checked_sub(1)?)?.clone();
    // With no energy at all, a shot would take a round.
    let energy = if number <= LAST_ENERGY_GUN { amount(stats.energy.trunc()).max(0.001) } else { 0.0 };
    Some(json!({
        "title": stats.name,
        "speed": amount(stats.speed),
        "life": life(stats.life),
        "fire_rate": stats.fire_rate.clamp(0.01, 100.0),
        "energy": energy,
        "damage": { "shield": amount(stats.shield_damage), "hull": amount(stats.hull_damage) },
        "sound": sounds::gun(install, number).unwrap_or("laser".into()),
        "look": {
            "colour": COLOURS[(number - 1) % COLOURS.len()],
            "hostile_colour": [1.0, 0.25, 0.1],
            "length": 1500,
            "width": 55,
        },
    }))
}

pub fn has_missile(install: &Install, id: usize) -> bool {
    missile(install, id).is_some()
}

pub fn missile(install: &Install, id: usize) -> Option<Json> {
    let per_rack = *PER_RACK.get(id).filter(|&&count| count > 0)?;
    let hung_model = install.model_named(&format!("{}{}", MODELS[id], if per_rack > 1 { "_pod" } else { "" }));
    if id == FUEL_POD {
        return Some(json!({ "title": "Fuel pod", "speed": 0, "life": 1, "fuel": 5000, "hung_model": hung_model }));
    }
    let stats = install.stats::<MissileStats>().ok()?.get(id)?.clone();
    let lock = match id {
        SCREAMER | SOLOMON => Json::Null,
        _ => json!({ "ticks": stats.lock_ticks.clamp(0.0, 100_000.0) as u32, "range": amount(stats.lock_range) }),
    };
    Some(json!({
        "title": stats.name,
        "speed": 60,
        "velocity": "inherited",
        "life": life(100.0 * stats.seconds),
        "per_rack": per_rack,
        "hung_model": hung_model,
        "lock": lock,
        "unguided": id == SCREAMER,
        "decoy": stats.decoy.clamp(0.0, 100.0) as u32,
        "damage": {
            "shield": amount(stats.shield_damage),
            "hull": amount(stats.hull_damage),
            "component": amount(stats.component_damage),
        },
        "sound": sounds::missile(install, id).unwrap_or("missile".into()),
        "block": [{ "name": "motor", "on": motor_reactions(id, &stats) }],
        "look": {
            "colour": [1.0, 0.75, 0.4],
            "width": 70,
            "model": install.model_named(MODELS[id]).unwrap_or("missile".into()),
            "trail": "missile_trail",
            "bursts": 0.45,
        },
    }))
}

/// How a missile leaves its rack, homes and goes off.
fn motor_reactions(id: usize, stats: &MissileStats) -> Vec<Json> {
    let speed = amount(stats.speed);
    let home = |after: u32| {
        json!({
            "trigger": "time",
            "after": after,
            "action": "home",
            "speed": speed,
            "turn": stats.turn_rate.clamp(0.0, 1.0),
            "seeks": id == SOLOMON,
            "sees_cloaked": id == VAGABOND,
        })
    };
    // One that has a rack to itself drops clear before it lights. The others are fired from a pod.
    let mut reactions = match PER_RACK[id] {
        1 => vec![
            json!({ "trigger": "time", "after": 0, "action": "push", "by": [0, 40, 0] }),
            json!({ "trigger": "time", "after": 25, "action": "push", "by": [0, -40, 0] }),
            json!({ "trigger": "time", "after": 50, "action": "thrust", "speed": speed }),
            home(100),
        ],
        _ => vec![json!({ "trigger": "time", "after": 0, "action": "thrust", "speed": amount(2.0 * speed) }), home(50)],
    };
    let effect = match id {
        HAVOC => "disrupt",
        IMP => "drain",
        _ => return reactions,
    };
    reactions.extend([
        json!({ "trigger": "proximity", "within": 10_000, "action": "destroy" }),
        json!({ "trigger": "destroyed", "action": "wave", "effect": effect, "radius": 25_000, "ticks": 500 }),
    ]);
    reactions
}
