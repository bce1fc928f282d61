//! The axes of the controllers that are plugged in, for a screen that calibrates them.

use crate::{events::FieldValue, host::Host, options};
use sortie_abi::data::Fields;

/// How an axis's travel becomes an action's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The share of the travel that does nothing.
    pub dead_zone: f64,
    /// The power that the rest is raised to.
    pub curve: f64,
}

impl Shape {
    /// The value at some travel. It rises from nothing at the edge of the dead zone to 1 at full travel.
    pub fn value_at(self, travel: f64) -> f64 {
        let past_dead_zone = ((travel.abs() - self.dead_zone) / (1.0 - self.dead_zone)).max(0.0);
        libm::pow(past_dead_zone, self.curve).copysign(travel)
    }
}

/// One action that an axis works.
#[derive(Clone, Debug, PartialEq)]
pub struct AxisUse {
    /// The action's name.
    pub action: String,
    /// Its place in the action's list of controls, from 0.
    pub index: usize,
    /// Whether it is a lever, whose travel is from 0 to 1. Any other's is from -1 to 1.
    pub is_lever: bool,
    /// Whether it is reversed.
    pub is_inverted: bool,
    /// The binding's own dead zone and curve, or else the player's usual ones.
    pub shape: Shape,
    /// How far it is pushed now, after any reversing.
    pub travel: f64,
}

/// One axis of one controller.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The controller's name.
    pub device: String,
    /// The axis, as bindings write it.
    pub control: String,
    /// Where it is, from -1 to 1.
    pub position: f64,
    /// What it is bound to.
    pub uses: Vec<AxisUse>,
}

impl Axis {
    /// Every axis, controller by controller. The host keeps them up to date while a front takes the input.
    pub fn all(host: &Host) -> Vec<Self> {
        host.get(options::AXES).iter().map(Self::from_fields).collect()
    }

    /// As the option [`AXES`](options::AXES) holds it.
    pub fn into_fields(self) -> Fields {
        let uses: Vec<Fields> = self.uses.into_iter().map(AxisUse::into_fields).collect();
        Fields::default()
            .with("device", self.device)
            .with("control", self.control)
            .with("position", self.position)
            .with("uses", uses.into_value())
    }

    fn from_fields(fields: &Fields) -> Self {
        let uses: Vec<Fields> = field(fields, "uses");
        Self {
            device: field(fields, "device"),
            control: field(fields, "control"),
            position: field(fields, "position"),
            uses: uses.iter().map(AxisUse::from_fields).collect(),
        }
    }
}

impl AxisUse {
    fn into_fields(self) -> Fields {
        Fields::default()
            .with("action", self.action)
            .with("index", self.index.into_value())
            .with("lever", self.is_lever)
            .with("inverted", self.is_inverted)
            .with("dead_zone", self.shape.dead_zone)
            .with("curve", self.shape.curve)
            .with("travel", self.travel)
    }

    fn from_fields(fields: &Fields) -> Self {
        Self {
            action: field(fields, "action"),
            index: field(fields, "index"),
            is_lever: field(fields, "lever"),
            is_inverted: field(fields, "inverted"),
            shape: Shape { dead_zone: field(fields, "dead_zone"), curve: field(fields, "curve") },
            travel: field(fields, "travel"),
        }
    }
}

fn field<T: FieldValue>(fields: &Fields, key: &str) -> T {
    T::from_value(fields.get(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_does_nothing_in_its_dead_zone_and_follows_its_curve_from_there() {
        let straight = Shape { dead_zone: 0.5, curve: 1.0 };
        let curved = Shape { dead_zone: 0.5, curve: 2.0 };
        assert_eq!([0.49, -0.75, 1.0].map(|travel| straight.value_at(travel)), [0.0, -0.5, 1.0]);
        assert_eq!([0.49, -0.75, 1.0].map(|travel| curved.value_at(travel)), [0.0, -0.25, 1.0]);
    }
}
