//! How quick and how accurate a pilot is.

use sortie_sdk::prelude::*;

pub struct Skill {
    /// How old the pilot's picture of the target is, and how long a danger takes to sink in.
    pub reaction: Ticks,
    /// How far the aim wanders, in radians.
    pub aim_error: f64,
    /// The most input that the pilot uses, up to 1.
    pub stick_limit: f64,
    /// How much of a crossing target's drift the pilot steers ahead for, up to 1.
    pub anticipation: f64,
    /// How long the guns fire at a time.
    pub burst: Ticks,
    /// The rest between bursts.
    pub pause: Ticks,
    /// The least wait between missiles.
    pub missile_wait: Ticks,
    /// The wait between decoys, with a missile after them.
    pub decoy_wait: Ticks,
    /// After one break, the pilot makes no other for this long. That is the time to hit them.
    pub calm: Ticks,
    /// Whether the pilot uses the afterburner to close, and not only to get away.
    pub burns_to_close: bool,
    /// Whether the pilot breaks as soon as the target is lined up behind, before it has fired.
    pub watches_tail: bool,
}

const GREEN: Skill = Skill {
    reaction: Ticks(60),
    aim_error: 0.11,
    stick_limit: 0.65,
    anticipation: 0.3,
    burst: Ticks(25),
    pause: Ticks(90),
    missile_wait: Ticks(1400),
    decoy_wait: Ticks(300),
    calm: Ticks(700),
    burns_to_close: false,
    watches_tail: false,
};

const TRAINED: Skill = Skill {
    reaction: Ticks(42),
    aim_error: 0.07,
    stick_limit: 0.85,
    anticipation: 0.7,
    burst: Ticks(40),
    pause: Ticks(70),
    missile_wait: Ticks(900),
    decoy_wait: Ticks(160),
    calm: Ticks(400),
    burns_to_close: true,
    watches_tail: false,
};

const SEASONED: Skill = Skill {
    reaction: Ticks(30),
    aim_error: 0.04,
    stick_limit: 0.95,
    anticipation: 0.9,
    burst: Ticks(70),
    pause: Ticks(60),
    missile_wait: Ticks(600),
    decoy_wait: Ticks(100),
    calm: Ticks(250),
    ..TRAINED
};

/// The computer's pilots, by their `skill`.
pub const LEVELS: [Skill; 3] = [GREEN, TRAINED, SEASONED];

/// A pilot with `ace = true`.
pub const ACE: Skill = Skill {
    reaction: Ticks(12),
    aim_error: 0.015,
    stick_limit: 1.0,
    anticipation: 1.0,
    burst: Ticks(120),
    pause: Ticks(30),
    missile_wait: Ticks(400),
    decoy_wait: Ticks(50),
    calm: Ticks(150),
    burns_to_close: true,
    watches_tail: true,
};

sortie_sdk::choice! {
    pub enum PersonSkill {
        /// Reacts in half a second, and aims within 5 degrees.
        Novice = "novice",
        /// Reacts in a third of a second, and aims within 2 degrees.
        Regular = "regular",
        /// Reacts in a fifth of a second, and aims within half a degree.
        Ace = "ace",
    }
}

impl PersonSkill {
    /// A person holds the trigger for as long as the target is in the sights.
    pub fn skill(self) -> &'static Skill {
        const NOVICE: Skill = Skill {
            reaction: Ticks(48),
            aim_error: 5.0_f64.to_radians(),
            stick_limit: 0.75,
            burst: Ticks(40),
            pause: Ticks(0),
            missile_wait: Ticks(900),
            ..GREEN
        };
        const REGULAR: Skill = Skill {
            reaction: Ticks(30),
            aim_error: 2.0_f64.to_radians(),
            burst: Ticks(24),
            pause: Ticks(0),
            ..SEASONED
        };
        const EXPERT: Skill = Skill {
            reaction: Ticks(18),
            aim_error: 0.5_f64.to_radians(),
            burst: Ticks(12),
            pause: Ticks(0),
            missile_wait: Ticks(300),
            watches_tail: false,
            ..ACE
        };
        match self {
            Self::Novice => &NOVICE,
            Self::Regular => &REGULAR,
            Self::Ace => &EXPERT,
        }
    }
}
