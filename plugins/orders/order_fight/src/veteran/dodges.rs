//! The original's three dodges. Each is a round of legs, flown over and over with the stick held.

use super::{Engagement, manoeuvres::Manoeuvre};
use sortie_sdk::prelude::*;
use std::ops::Range;

enum Stick {
    /// It flies away from the target.
    Away,
    /// Pitch and roll are held. The pitch is drawn from between two values.
    Held { pitch: [f32; 2], roll: f32 },
}

struct Leg {
    stick: Stick,
    ticks: Range<u32>,
}

const fn held(pitch: [f32; 2], roll: f32, ticks: Range<u32>) -> Leg {
    Leg { stick: Stick::Held { pitch, roll }, ticks }
}

/// It runs, pulls into a roll, and rolls back.
const RUN_AND_ROLL: &[Leg] =
    &[Leg { stick: Stick::Away, ticks: 50..100 }, held([1.0; 2], 1.0, 40..80), held([0.0; 2], -1.0, 100..200)];
/// It turns, and rolls to turn another way.
const TURN_AND_ROLL: &[Leg] = &[held([0.5, 1.0], 0.0, 200..400), held([0.0; 2], 1.0, 50..100)];
/// It rolls and pitches at once.
const BARREL_ROLL: &[Leg] = &[held([0.5, 1.0], 1.0, 200..400)];

sortie_sdk::plain! {
    /// The column `sortie.veteran_dodge`: how far through a dodge a pilot is.
    pub struct DodgeState {
        /// How many legs have been begun.
        legs: u32,
        /// The tick on which this one ends.
        until: u32,
        /// 1 or -1: which way pitch goes on this round.
        pitch_sign: f32,
        /// Likewise for roll.
        roll_sign: f32,
        /// How much pitch this leg takes.
        pitch: f32,
    }
}

impl Engagement<'_> {
    pub(super) fn dodge(&mut self) -> Controls {
        let legs = match self.state.manoeuvre {
            Manoeuvre::RUN_AND_ROLL => RUN_AND_ROLL,
            Manoeuvre::TURN_AND_ROLL => TURN_AND_ROLL,
            _ => BARREL_ROLL,
        };
        if self.state.since == self.now {
            self.dodge = DodgeState::default();
        }
        if self.now >= self.dodge.until {
            self.begin_leg(legs);
        }
        let Stick::Held { roll, .. } = legs[(self.dodge.legs as usize - 1) % legs.len()].stick else {
            return self.run_away();
        };
        let limit = self.helm.limit as f32;
        self.hold_stick(Controls {
            pitch: self.dodge.pitch * self.dodge.pitch_sign * limit,
            roll: roll * self.dodge.roll_sign * limit,
            throttle: 1.0,
            ..Controls::default()
        })
    }

    /// Each round is mirrored anew, by chance.
    fn begin_leg(&mut self, legs: &[Leg]) {
        let index = self.dodge.legs as usize % legs.len();
        if index == 0 {
            self.dodge.pitch_sign = self.random.signed().signum() as f32;
            self.dodge.roll_sign = self.random.signed().signum() as f32;
        }
        let leg = &legs[index];
        if let Stick::Held { pitch: [least, most], .. } = leg.stick {
            self.dodge.pitch = least + (most - least) * self.random.share() as f32;
        }
        self.dodge.until = self.now + self.draw_ticks(leg.ticks.clone()).0;
        self.dodge.legs += 1;
    }
}
