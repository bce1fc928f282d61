//! What one kind of particle is like, from a file in `effects/`.

use sortie_sdk::{check, prelude::*};

sortie_sdk::settings! {
    pub struct Template in "effect" {
        /// The path of its picture.
        #[setting(names = check::PATHS)]
        picture: String,
        /// Whether it covers what is behind it, as smoke does. Otherwise it is added.
        #[setting(default = false)]
        covers: bool,
        /// How many an emitter makes in a tick.
        #[setting(range = 0.0..=100.0)]
        rate: f64,
        /// The least that it lives, in ticks.
        #[setting(range = 1..=6000)]
        life: u32,
        /// The most that chance adds to that.
        #[setting(default = 0, range = 0..=6000)]
        extra_life: u32,
        /// The least that it moves in a tick.
        #[setting(default = 0.0)]
        speed: f64,
        /// The most that chance adds to that.
        #[setting(default = 0.0)]
        extra_speed: f64,
        /// Half its width at birth, at half its life and at the end.
        size: Vector,
        /// Its brightness, or its opacity if it covers, at those three times.
        level: Vector,
        /// Its red, green and blue.
        #[setting(default = Vector::repeat(1.0), range = 0.0..=1.0)]
        colour: Vector,
        /// What that has turned to by the end.
        #[setting(range = 0.0..=1.0)]
        cools_to: Option<Vector>,
        /// It is drawn as a streak, as long as its way in this many ticks.
        #[setting(default = 0.0, range = 0.0..=100.0)]
        streak: f64,
    }
}

impl Template {
    /// Half a particle's width, at a share of its life.
    pub fn size_at(&self, share: f64) -> f64 {
        parabola_through(&self.size, share)
    }

    /// Its brightness or opacity, at a share of its life.
    pub fn level_at(&self, share: f64) -> f64 {
        parabola_through(&self.level, share)
    }

    /// Its red, green and blue, at a share of its life.
    pub fn colour_at(&self, share: f64) -> Vector {
        self.colour.lerp(&self.cools_to.unwrap_or(self.colour), share)
    }
}

/// The parabola through three values, at a share of the way from the first to the last. It is never below zero.
fn parabola_through(values: &Vector, share: f64) -> f64 {
    let first = (1.0 - share) * (1.0 - 2.0 * share);
    let middle = 4.0 * share * (1.0 - share);
    let last = share * (2.0 * share - 1.0);
    values.dot(&Vector::new(first, middle, last)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_passes_through_its_three_values_and_never_dips_below_zero() {
        // These lie on 1 + 16x².
        let values = Vector::new(1.0, 5.0, 17.0);
        assert_eq!([0.0, 0.25, 0.5, 1.0].map(|share| parabola_through(&values, share)), [1.0, 2.0, 5.0, 17.0]);
        assert_eq!(parabola_through(&Vector::new(0.0, 0.0, 8.0), 0.25), 0.0);
    }
}
