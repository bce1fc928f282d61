//! Waits for the player to press or move the control that they want to bind.

use sortie_sdk::{
    events::front::{Moved, Pointer, Press, Release},
    prelude::*,
};
use std::collections::HashMap;

/// An axis counts once it has moved this far from where it rested.
const TRAVEL: f64 = 0.5;

#[derive(Debug, PartialEq)]
pub enum Captured {
    /// The control, as bindings write it.
    Control(String),
    Cancelled,
    /// The input was for the capture, which goes on.
    Waiting,
    /// The input is for the rest of the menus, which have to know where the mouse is and what has been let go.
    NotWanted,
}

pub struct Capture {
    /// Whether a joystick's axis is bound as a lever, which stays where it is put.
    wants_lever: bool,
    /// Where each axis was first seen.
    resting_at: HashMap<String, f64>,
}

fn is_modifier(control: &str) -> bool {
    ["Shift", "Ctrl", "Alt"].iter().any(|word| control.ends_with(word))
}

impl Capture {
    pub fn for_action(action: &str) -> Self {
        Self { wants_lever: action == "throttle", resting_at: HashMap::new() }
    }

    pub fn hear(&mut self, input: &Event) -> Captured {
        if let Some(press) = Press::from_event(input) {
            if &*press.control == "Escape" {
                return Captured::Cancelled;
            }
            // A modifier may be the start of a chord, so it only counts once it is let go.
            if is_modifier(&press.control) || press.repeat == Some(true) {
                return Captured::Waiting;
            }
            return Captured::Control(format!("{}{}", press.modifier.unwrap_or_default(), press.control));
        }
        if let Some(release) = Release::from_event(input) {
            if is_modifier(&release.control) {
                return Captured::Control(release.control.to_string());
            }
            return Captured::NotWanted;
        }
        if let Some(moved) = Moved::from_event(input) {
            return self.hear_axis(&moved.control, moved.value);
        }
        if input.is(Pointer::NAME) { Captured::NotWanted } else { Captured::Waiting }
    }

    fn hear_axis(&mut self, axis: &str, value: f64) -> Captured {
        // A gamepad rests in the middle, but a joystick's axis may rest anywhere.
        let first_seen = if axis.starts_with("pad/") { 0.0 } else { value };
        let travel = value - *self.resting_at.entry(axis.into()).or_insert(first_seen);
        if travel.abs() < TRAVEL {
            return Captured::Waiting;
        }
        // A lever is full at its negative end, unless a minus sign reverses it.
        let is_lever = self.wants_lever && axis.contains("/axis");
        let is_reversed = if is_lever { travel > 0.0 } else { travel < 0.0 };
        let name = if is_lever { axis.replace("/axis", "/lever") } else { axis.into() };
        Captured::Control(if is_reversed { format!("-{name}") } else { name })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_joysticks_axis_counts_from_where_it_rests() {
        let mut capture = Capture::for_action("yaw");
        let heard = [0.9, 0.6, 0.3].map(|value| capture.hear_axis("stick/axis0", value));
        assert_eq!(heard, [Captured::Waiting, Captured::Waiting, Captured::Control("-stick/axis0".into())]);
    }

    #[test]
    fn the_throttle_takes_a_joysticks_axis_as_a_lever() {
        let mut capture = Capture::for_action("throttle");
        capture.hear_axis("stick/axis2", 1.0);
        assert_eq!(capture.hear_axis("stick/axis2", -1.0), Captured::Control("stick/lever2".into()));
    }
}
