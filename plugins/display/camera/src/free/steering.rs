//! How the mouse, the keys and a gamepad move a free camera. It moves in real time, whether or not the mission runs.

use sortie_sdk::{
    events::front::{Moved, Pause, Pointer, Press, Release},
    libm,
    paint::Frame,
    prelude::*,
    rig::{Rig, RigExt, RigFlags},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    time::Instant,
};

/// It flies this many times its distance from its focus in a second, and at least so many units.
const SPEED: f64 = 1.0;
const LEAST_SPEED: f64 = 2000.0;
/// Shift makes it this many times as fast.
const FAST: f64 = 12.0;
/// Radians a second, and radians for a drag as long as the frame is high.
const TURN_RATE: f64 = 1.2;
const DRAG_TURN: f64 = 3.5;
/// The height of the usual view, at a distance of 1.
const VIEW_HEIGHT: f64 = 1.25;
/// What a notch of the wheel multiplies its distance by.
const WHEEL_DOLLY: f64 = 1.2;
/// How quickly the triggers dolly and the keys zoom: the logarithm of what a second multiplies by.
const DOLLY_RATE: f64 = 1.5;
const ZOOM_RATE: f64 = 0.7;
const WIDEST_ZOOM: f64 = 0.4;
const NARROWEST_ZOOM: f64 = 10.0;
/// The share of a stick's travel that does nothing.
const DEAD_ZONE: f64 = 0.25;
/// A frame that takes more seconds than this moves the camera no further.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Default)]
pub struct Steering {
    held: BTreeSet<String>,
    /// Where each axis is, by its name.
    axes: BTreeMap<String, f64>,
    pointer: Option<Pointer>,
    last_frame: Option<Instant>,
}

impl Steering {
    /// Moves a rig for one frame.
    pub fn steer(&mut self, rig: &mut Rig, frame: &Frame, inputs: &[Event]) {
        for input in inputs {
            self.take(rig, frame, input);
        }
        let seconds = self.last_frame.replace(Instant::now()).map_or(0.0, |last| last.elapsed().as_secs_f64());
        self.follow_held(rig, seconds.min(LONGEST_FRAME));
    }

    fn take(&mut self, rig: &mut Rig, frame: &Frame, input: &Event) {
        if let Some(press) = Press::from_event(input) {
            let is_shortcut = matches!(press.modifier.as_deref(), Some("Ctrl+" | "Alt+"));
            match &*press.control {
                "wheel_up" => dolly(rig, 1.0 / WHEEL_DOLLY),
                "wheel_down" => dolly(rig, WHEEL_DOLLY),
                _ if is_shortcut => {}
                control => {
                    self.held.insert(control.into());
                }
            }
        } else if let Some(release) = Release::from_event(input) {
            self.held.remove(&*release.control);
        } else if let Some(moved) = Moved::from_event(input) {
            self.axes.insert(moved.control.to_string(), moved.value);
        } else if let Some(pointer) = Pointer::from_event(input) {
            if let Some(before) = &self.pointer {
                let height = f64::from(frame.height);
                self.drag(rig, (pointer.x - before.x) / height, (pointer.y - before.y) / height);
            }
            self.pointer = Some(pointer);
        } else if input.is(Pause::NAME) {
            self.held.clear();
            self.axes.clear();
        }
    }

    /// Follows a move of the mouse, given in frame heights.
    fn drag(&self, rig: &mut Rig, right: f64, down: f64) {
        let zoom = zoom_of(rig);
        if self.held.contains("mouse_right") {
            rig.orbit(right * DRAG_TURN, -down * DRAG_TURN);
        } else if self.held.contains("mouse_middle") {
            rig.shift(Vector::new(-right, -down, 0.0) * VIEW_HEIGHT * rig.distance / zoom);
        }
    }

    /// How two keys push, from -1 to 1.
    fn keys(&self, more: &str, less: &str) -> f64 {
        f64::from(self.held.contains(more)) - f64::from(self.held.contains(less))
    }

    /// How an axis pushes, from -1 to 1. It is gentle near its middle.
    fn axis(&self, name: &str) -> f64 {
        let value = self.axes.get(name).copied().unwrap_or_default();
        let past_dead_zone = (value.abs() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
        (past_dead_zone * past_dead_zone).copysign(value)
    }

    fn follow_held(&self, rig: &mut Rig, seconds: f64) {
        let push = Vector::new(
            self.keys("D", "A") + self.axis("pad/leftx"),
            self.keys("F", "R"),
            self.keys("W", "S") - self.axis("pad/lefty"),
        );
        if push != Vector::zeros() {
            let is_fast = ["Left Shift", "Right Shift", "pad/leftstick"].iter().any(|key| self.held.contains(*key));
            let speed = (SPEED * rig.distance).max(LEAST_SPEED) * if is_fast { FAST } else { 1.0 };
            rig.shift(push * speed * seconds);
            rig.flags.set(RigFlags::INSIDE, false);
        }

        let angle = TURN_RATE * seconds;
        let zoom = zoom_of(rig);
        rig.look(self.keys("Right", "Left") * angle / zoom, self.keys("Up", "Down") * angle / zoom);
        rig.orbit(self.axis("pad/rightx") * angle, -self.axis("pad/righty") * angle);
        rig.roll(self.keys("E", "Q") * angle);

        let away = self.axis("pad/lefttrigger") - self.axis("pad/righttrigger");
        if away != 0.0 {
            dolly(rig, libm::exp(away * DOLLY_RATE * seconds));
        }
        let zoomed = zoom * libm::exp(self.keys("X", "Z") * ZOOM_RATE * seconds);
        rig.zoom = zoomed.clamp(WIDEST_ZOOM, NARROWEST_ZOOM) as f32;
    }
}

fn zoom_of(rig: &Rig) -> f64 {
    if rig.zoom > 0.0 { rig.zoom.into() } else { 1.0 }
}

/// A camera that is inside a ship stays there.
fn dolly(rig: &mut Rig, factor: f64) {
    if !rig.flags.has(RigFlags::INSIDE) {
        rig.dolly(factor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(control: &'static str, modifier: &'static str) -> Event {
        Press { control: control.into(), modifier: Some(modifier.into()), ..Press::default() }.into()
    }

    /// Where a camera that is 10,000 behind the origin is, a second after some inputs.
    fn eye_after(inputs: &[Event]) -> Vector {
        let mut rig = Rig::looking(Vector::z() * -10_000.0, Vector::zeros());
        let mut steering = Steering::default();
        for input in inputs {
            steering.take(&mut rig, &Frame { height: 100.0, ..Frame::default() }, input);
        }
        steering.follow_held(&mut rig, 1.0);
        rig.place().translation.vector
    }

    #[test]
    fn a_key_and_a_stick_fly_it_but_a_shortcut_and_a_stick_at_rest_do_not() {
        let stick = |value: f64| Event::from(Moved { control: "pad/lefty".into(), value });
        assert!(eye_after(&[press("W", "")]).norm() < 1e-6);
        assert!(eye_after(&[stick(-1.0)]).norm() < 1e-6);
        assert!((eye_after(&[press("S", "Ctrl+"), stick(0.2)]).z + 10_000.0).abs() < 1e-6);
    }

    #[test]
    fn a_drag_with_the_right_button_keeps_its_distance_and_goes_round() {
        let at = |x: f64| Event::from(Pointer { x, y: 0.0 });
        let eye = eye_after(&[at(0.0), press("mouse_right", ""), at(40.0)]);
        assert!((eye.norm() - 10_000.0).abs() < 1e-6 && eye.x < -5000.0, "{eye}");
    }
}
