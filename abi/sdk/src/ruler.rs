//! How distances and speeds are written for the player. Whatever shows one goes through here, so that they all agree.

use crate::{
    paint::{Pen, Theme},
    tr,
    units::UNITS_A_METRE,
};
use sortie_abi::{
    call::Result,
    space::{TICKS_PER_SECOND, TICKS_PER_STEP},
};

const METRES_A_KILOMETRE: f64 = 1000.0;
/// What ends a distance in a text, as in `[9000 units]`.
const DISTANCE_END: &str = " units]";

/// The scale that the player has chosen: that of the models, or the original's, which shows each unit as a metre.
#[derive(Clone, Copy)]
pub struct Ruler {
    is_true_scale: bool,
}

impl Ruler {
    /// The ruler of the display that has this theme.
    pub fn of(theme: &Theme) -> Self {
        Self { is_true_scale: theme.is_true_scale() }
    }

    /// How many metres a length is shown as.
    pub fn metres(self, units: f64) -> f64 {
        if self.is_true_scale { units / UNITS_A_METRE } else { units }
    }

    /// A distance with its unit: `180 m`, `2.3 km` or `18 km`.
    pub fn distance(self, pen: &Pen, units: f64) -> Result<String> {
        let (pattern, figure) = self.distance_pattern(units);
        pen.fill(pattern, &[&figure])
    }

    fn distance_pattern(self, units: f64) -> (&'static str, String) {
        let metres = self.metres(units).round();
        let kilometres = metres / METRES_A_KILOMETRE;
        if !self.is_true_scale || kilometres >= 10.0 {
            (tr!("{} km"), format!("{kilometres:.0}"))
        } else if kilometres >= 1.0 {
            (tr!("{} km"), format!("{kilometres:.1}"))
        } else {
            (tr!("{} m"), format!("{metres:.0}"))
        }
    }

    /// A speed in metres a second. At the original's scale it is a bare number of units a step.
    pub fn speed(self, pen: &Pen, units_a_step: f64) -> Result<String> {
        if !self.is_true_scale {
            return Ok(format!("{units_a_step:.0}"));
        }
        let steps_a_second = f64::from(TICKS_PER_SECOND) / f64::from(TICKS_PER_STEP);
        pen.fill(tr!("{} m/s"), &[&format_args!("{:.0}", self.metres(units_a_step * steps_a_second))])
    }

    /// Translates a text, and writes each distance in it, such as `[9000 units]`, as the player reads it.
    pub fn with_distances(self, pen: &Pen, text: &str) -> Result<String> {
        let translated = pen.0.translate(text.into())?;
        let mut pieces = translated.split('[');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            if let Some((figure, rest)) = piece.split_once(DISTANCE_END)
                && let Ok(units) = figure.parse()
            {
                text += &self.distance(pen, units)?;
                text += rest;
            } else {
                text += "[";
                text += piece;
            }
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(is_true_scale: bool, units: f64) -> String {
        let (pattern, figure) = Ruler { is_true_scale }.distance_pattern(units);
        pattern.replace("{}", &figure)
    }

    #[test]
    fn a_metre_is_a_hundred_units_and_in_the_original_one() {
        let distances = [18_000.0, 99_990.0, 230_000.0, 6e6].map(|units| written(true, units));
        assert_eq!(distances, ["180 m", "1.0 km", "2.3 km", "60 km"]);
        assert_eq!(written(false, 18_000.0), "18 km");
    }
}
