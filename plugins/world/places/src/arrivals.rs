//! The room that a mission's ships need when they come in later, by a jump or from reserve.

use crate::scatter::Ball;
use sortie_sdk::prelude::*;

/// A small ship comes out of a jump this far behind its position, and flies there.
const JUMP_RUN: f64 = 25_000.0;
/// That run is covered by this many balls.
const BALLS_A_RUN: u32 = 5;
/// A field has to stand somewhere, so it takes no notice of a wider scatter than this.
const WIDEST_SCATTER: f64 = 20_000.0;

sortie_sdk::settings! {
    /// The keys of a `[[ship]]` that say where it comes. Other plugins declare them.
    pub struct Arrival in "mission.ship" {
        /// Where the first is.
        #[setting(default = Vector::zeros())]
        position: Vector,
        /// Degrees about Y.
        #[setting(default = 0.0)]
        heading: f64,
        /// How many there are.
        #[setting(default = 1)]
        count: u32,
        /// From each to the next.
        #[setting(default = Vector::new(3000.0, 0.0, 0.0))]
        spacing: Vector,
        /// How far from the position they may be, in place of that.
        scatter: Option<Vector>,
        /// Whether they come by a jump.
        #[setting(default = false)]
        jump_in: bool,
    }
}

impl Arrival {
    pub fn room_needed(&self) -> Vec<Ball> {
        let astern = about_y(self.heading.to_radians()) * -Vector::z();
        let radius = self.scatter.map_or(0.0, |reach| reach.max().min(WIDEST_SCATTER));
        let copies = if self.scatter.is_some() { 1 } else { self.count };
        let run_balls = if self.jump_in { BALLS_A_RUN } else { 0 };
        let mut balls = Vec::new();
        for copy in 0..copies {
            let position = self.position + self.spacing * f64::from(copy);
            for step in 0..=run_balls {
                let back = JUMP_RUN * f64::from(step) / f64::from(BALLS_A_RUN);
                balls.push(Ball { centre: position + astern * back, radius });
            }
        }
        balls
    }
}
