//! A player who knows only what is drawn. It is the same with a network and without.

use sortie_sdk::{
    abi::space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    libm,
    math::seen_from,
    prelude::*,
};

const STEPS_A_FRAME: f64 = TICKS_PER_SECOND as f64 / TICKS_PER_STEP as f64 / 60.0;
/// It taps the stick once in this many frames. Twelve taps then fall at every point of a step.
const FRAMES_BETWEEN_TAPS: u32 = 121;
const TAP_FRAMES: u32 = 10;
/// A nose that turns by more radians than this in a frame has answered.
const LEAST_TURN: f64 = 2e-5;

/// The share of its error that it means to take out in a step.
const GAIN: f64 = 0.25;
/// How much it leans against the speed at which that error is changing.
const DAMPING: f64 = 1.5;
/// The share of that speed, as one frame shows it, that it believes.
const TRUST: f64 = 0.3;
/// It fires from within this distance, when its nose is within this many of the quarry's radii of the lead point.
const FIRING_RANGE: f64 = 25_000.0;
const FIRING_RADII: f64 = 1.5;

/// What it remembers of its aim about one axis.
#[derive(Default)]
struct Axis {
    /// How far the lead point was off the nose, in radians.
    error: f64,
    /// How fast that is growing, in radians a step.
    growth: f64,
}

impl Axis {
    /// The stick that closes on the lead point. `turn` is how fast the ship is seen to turn, and `most` how fast it can.
    fn steer(&mut self, error: f64, turn: f64, most: f64) -> f64 {
        self.growth += TRUST * ((error - self.error) / STEPS_A_FRAME - self.growth);
        self.error = error;
        ((turn + (1.0 + DAMPING) * self.growth + GAIN * error) / most).clamp(-1.0, 1.0)
    }
}

#[derive(Default)]
pub struct Bot {
    frames: u32,
    /// How its ship was turned in the last frame.
    facing: Rotation,
    /// The frame on which it tapped the stick, until that is answered.
    tapped_on: Option<u32>,
    pitch: Axis,
    yaw: Axis,
}

fn hold(view: &View, action: &'static str, value: f64) {
    view.announce(Event::new("hold").with("action", action).with("value", value));
}

impl Bot {
    /// Taps the stick now and then. On the frame that first shows a turn, it returns how many frames that took.
    pub fn probe(&mut self, view: &View, facing: Rotation) -> Option<u32> {
        self.frames += 1;
        let has_turned = std::mem::replace(&mut self.facing, facing).angle_to(&facing) > LEAST_TURN;
        if self.frames == 1 {
            // It opens the throttle, and turns off the aim assist, which would hide its errors.
            for action in ["throttle_full", "blind_fire"] {
                hold(view, action, 1.0);
                hold(view, action, 0.0);
            }
        }
        match self.frames % FRAMES_BETWEEN_TAPS {
            0 => {
                hold(view, "yaw", 1.0);
                self.tapped_on = Some(self.frames);
                return None;
            }
            TAP_FRAMES => hold(view, "yaw", 0.0),
            _ => {}
        }
        self.tapped_on.take_if(|_| has_turned).map(|tapped_on| self.frames - tapped_on)
    }

    /// Steers for the quarry's lead point, and fires when it is on it.
    pub fn fight(&mut self, game: &Combat, view: &View, when: When, ship: Object, quarry: Object) {
        let own = view.place_at(ship, when);
        let mark = game.mark(view, quarry, 0, when);
        let lead = seen_from(&own, mark.lead(own.translation.vector, game.arms.read(view, ship).shot_speed));
        let turn = (std::mem::replace(&mut self.facing, own.rotation).inverse() * own.rotation).scaled_axis();
        let turn = turn / STEPS_A_FRAME;
        let [most_pitch, most_yaw, _] = game.handling.read(view, ship).max_rates;

        hold(view, "pitch", self.pitch.steer(libm::atan2(-lead.y, lead.xz().norm()), turn.x, most_pitch));
        hold(view, "yaw", self.yaw.steer(libm::atan2(lead.x, lead.z), turn.y, most_yaw));
        let is_on_target = lead.z > 0.0 && lead.z < FIRING_RANGE && lead.xy().norm() < FIRING_RADII * mark.radius;
        hold(view, "fire_guns", f64::from(is_on_target));
    }
}
