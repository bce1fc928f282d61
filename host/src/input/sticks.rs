//! The gamepads and joysticks that are plugged in now.

use super::controls::{Control, StickId, StickInput};
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl, controller::GameController, joystick::Joystick};
use sortie_sdk::prelude::*;

/// An axis that is further than this from its middle is at one end.
const AT_ONE_END: f64 = 0.9;

struct Stick {
    joystick: Joystick,
    /// The same device, if SDL knows it for a gamepad.
    pad: Option<GameController>,
    model: String,
    /// Which of its model it is, from 1. It keeps that when its twin is unplugged.
    which: u32,
    /// The axes that were at one end when it was plugged in. They are levers or pedals, so `joy` does not steer by them.
    levers: Vec<u32>,
}

impl Stick {
    /// What it is called in bindings.
    fn name(&self) -> String {
        if self.pad.is_some() {
            format!("pad ({})", self.model)
        } else if self.which == 1 {
            self.model.clone()
        } else {
            format!("{}#{}", self.model, self.which)
        }
    }
}

pub struct Sticks {
    /// In the order of their names.
    all: Vec<Stick>,
    joysticks: JoystickSubsystem,
    pads: GameControllerSubsystem,
}

/// SDL's position of an axis, from -1 to 1.
fn travel(position: i16) -> f64 {
    (f64::from(position) / f64::from(i16::MAX)).max(-1.0)
}

impl Sticks {
    pub fn new(sdl: &Sdl) -> Result<Self> {
        let joysticks = sdl.joystick().map_err(Error::new)?;
        let pads = sdl.game_controller().map_err(Error::new)?;
        let mut sticks = Self { all: Vec::new(), joysticks, pads };
        sticks.rescan();
        Ok(sticks)
    }

    /// Lets go of what has been unplugged, and opens what is new.
    pub fn rescan(&mut self) {
        self.all.retain(|stick| stick.joystick.attached());
        for index in 0..self.joysticks.num_joysticks().unwrap_or(0) {
            if let Some(stick) = self.open_if_new(index) {
                self.all.push(stick);
            }
        }
        self.all.sort_by_key(|stick| (stick.model.clone(), stick.which));
    }

    fn open_if_new(&self, index: u32) -> Option<Stick> {
        let joystick = self.joysticks.open(index).ok()?;
        if self.with_id(joystick.instance_id()).is_some() {
            return None;
        }
        let model = joystick.name().split_whitespace().collect::<Vec<_>>().join(" ");
        let mut which = 1;
        while self.all.iter().any(|other| other.model == model && other.which == which) {
            which += 1;
        }
        let pad = self.pads.open(index).ok();
        self.joysticks.update();
        let is_at_one_end = |axis: &u32| joystick.axis(*axis).is_ok_and(|position| travel(position).abs() > AT_ONE_END);
        let levers = (0..joystick.num_axes()).filter(is_at_one_end).collect();
        Some(Stick { joystick, pad, model, which, levers })
    }

    fn with_id(&self, id: u32) -> Option<&Stick> {
        self.all.iter().find(|stick| stick.joystick.instance_id() == id)
    }

    pub fn has_gamepad(&self) -> bool {
        self.all.iter().any(|stick| stick.pad.is_some())
    }

    /// What the joystick with SDL's id is called in bindings, unless it is a gamepad.
    pub fn name_of(&self, id: u32) -> Option<String> {
        self.with_id(id).filter(|stick| stick.pad.is_none()).map(Stick::name)
    }

    /// What each is called in bindings.
    pub fn names(&self) -> Vec<String> {
        self.all.iter().map(Stick::name).collect()
    }

    /// A control's position from -1 to 1, if it is plugged in. Of several gamepads, the one pushed furthest counts.
    pub fn read(&self, control: Control) -> Option<f64> {
        let pads = self.all.iter().filter_map(|stick| stick.pad.as_ref());
        let by_size = |one: &f64, other: &f64| one.abs().total_cmp(&other.abs());
        match control {
            Control::PadButton(button) => pads.map(|pad| f64::from(pad.button(button))).max_by(by_size),
            Control::PadAxis(axis) => pads.map(|pad| travel(pad.axis(axis))).max_by(by_size),
            Control::Stick(id, input) => self.read_stick(id, input),
            _ => None,
        }
    }

    fn read_stick(&self, id: StickId, input: StickInput) -> Option<f64> {
        let Stick { joystick, levers, .. } = self.find(id)?;
        if !joystick.attached() {
            return None;
        }
        match input {
            StickInput::Axis(axis) if id.model.is_none() && levers.contains(&axis) => None,
            StickInput::Axis(axis) | StickInput::Lever(axis) if axis >= joystick.num_axes() => None,
            StickInput::Axis(axis) | StickInput::Lever(axis) => joystick.axis(axis).ok().map(travel),
            StickInput::Button(button) => joystick.button(button).ok().map(f64::from),
            StickInput::Hat { number, direction_bit } => {
                let directions = joystick.hat(number).ok()?.to_raw();
                Some(f64::from(directions & direction_bit != 0))
            }
        }
    }

    fn find(&self, id: StickId) -> Option<&Stick> {
        let Some(model) = id.model else {
            let index = id.which.checked_sub(1)? as usize;
            return self.all.iter().filter(|stick| stick.pad.is_none()).nth(index);
        };
        self.all.iter().find(|stick| Name::new(&stick.model.to_lowercase()) == model && stick.which == id.which)
    }

    /// Shakes each joystick that can, and perhaps each gamepad. `strength` is from 0 to 1.
    pub fn rumble(&mut self, strength: f64, milliseconds: u32, pads_too: bool) {
        let low_frequency = (strength.clamp(0.0, 1.0) * f64::from(u16::MAX)) as u16;
        let high_frequency = low_frequency / 2;
        for stick in &mut self.all {
            if pads_too || stick.pad.is_none() {
                // Most cannot, which is nothing to report.
                let _ = stick.joystick.set_rumble(low_frequency, high_frequency, milliseconds);
            }
        }
    }
}
