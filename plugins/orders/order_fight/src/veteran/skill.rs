//! What sets a good pilot apart from a poor one.

use crate::crew::ACE;
use sortie_sdk::prelude::*;

/// One level of skill.
pub struct Skill {
    /// How long the guns fire at a time.
    pub burst: Ticks,
    /// The rest between bursts.
    pub pause: Ticks,
    /// The least wait for a missile. Chance adds as much again.
    pub missile_wait: Ticks,
    /// With a missile after them, the pilot drops a countermeasure on one step in this many.
    pub countermeasure_odds: u32,
    /// The guns fire with the lead point within this many of the target's radii of the nose.
    pub spread: f64,
    /// The most input that the pilot uses, up to 1.
    pub stick_limit: f64,
    /// The share of the steering's damping that the pilot leaves out.
    pub slack: f64,
    /// How often the pilot works out where to aim.
    pub re_aim: Ticks,
    /// Beyond this distance a target at top speed is always pursued.
    pub pursuit_range: f64,
}

const LEVELS: [Skill; ACE as usize + 1] = [
    Skill {
        burst: Ticks(10),
        pause: Ticks(40),
        missile_wait: Ticks(800),
        countermeasure_odds: 80,
        spread: 5.0,
        stick_limit: 0.6,
        slack: 0.4,
        re_aim: Ticks(100),
        pursuit_range: 300_000.0,
    },
    Skill {
        burst: Ticks(30),
        pause: Ticks(50),
        missile_wait: Ticks(400),
        countermeasure_odds: 50,
        spread: 3.0,
        stick_limit: 0.8,
        slack: 0.2,
        re_aim: Ticks(50),
        pursuit_range: 200_000.0,
    },
    Skill {
        burst: Ticks(100),
        pause: Ticks(100),
        missile_wait: Ticks(200),
        countermeasure_odds: 25,
        spread: 1.5,
        stick_limit: 1.0,
        slack: 0.0,
        re_aim: Ticks(25),
        pursuit_range: 100_000.0,
    },
];

impl Skill {
    /// The skill with this number. One that is too high is an ace's.
    pub fn of_level(level: u32) -> &'static Self {
        &LEVELS[level.min(ACE) as usize]
    }
}
