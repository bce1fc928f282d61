//! The gamepads and joysticks that are plugged in now.

use super::{
    controls::{AxisRole, Control, StickId, StickInput},
    layout::{Kind, Layout, is_centred},
};
use sdl2::{
    GameControllerSubsystem, JoystickSubsystem, Sdl,
    controller::{Axis, GameController},
    joystick::Joystick,
};
use sortie_sdk::prelude::*;

/// An axis that is further than this from its middle is at one end.
const AT_ONE_END: f64 = 0.9;
const PAD_AXES: [Axis; 6] =
    [Axis::LeftX, Axis::LeftY, Axis::RightX, Axis::RightY, Axis::TriggerLeft, Axis::TriggerRight];

/// One axis of one device.
#[derive(Clone, Copy, PartialEq)]
pub enum AxisId {
    /// Of any gamepad.
    Pad(Axis),
    /// By SDL's id of the joystick.
    Stick { id: u32, number: u32 },
}

/// An axis as it is now, for the front.
pub struct AxisReading {
    pub id: AxisId,
    pub device: String,
    /// As bindings write it.
    pub control: String,
    pub position: f64,
}

struct Stick {
    joystick: Joystick,
    /// The same device, if SDL knows it for a gamepad.
    pad: Option<GameController>,
    model: String,
    /// Which of its model it is, from 1. It keeps that when its twin is unplugged.
    which: u32,
    /// The axes that were at one end when it was plugged in. They are levers or pedals, so `joy` does not steer by them.
    levers: Vec<u32>,
    /// The axes that have not been in their middle since it was plugged in, and so may be levers too.
    never_centred: Vec<u32>,
    kind: Kind,
    layout: Layout,
}

impl Stick {
    fn position(&self, axis: u32) -> Option<f64> {
        self.joystick.axis(axis).ok().map(travel)
    }

    /// The number of the axis that an input means, if it has one. `is_named` is false for `joy`.
    fn axis_for(&self, input: StickInput, is_named: bool) -> Option<u32> {
        let axis = match input {
            StickInput::Axis(axis) if !is_named && self.levers.contains(&axis) => None,
            StickInput::Axis(axis) | StickInput::Lever(axis) => Some(axis),
            StickInput::Role(AxisRole::Throttle) => self.layout.axis(AxisRole::Throttle),
            StickInput::Role(role) => self.layout.axis(role).filter(|axis| !self.never_centred.contains(axis)),
            StickInput::Button(_) | StickInput::Hat { .. } => None,
        };
        axis.filter(|&axis| axis < self.joystick.num_axes())
    }

    /// What it is called in bindings.
    fn name(&self) -> String {
        if self.pad.is_some() { format!("pad ({})", self.model) } else { self.numbered_model() }
    }

    fn numbered_model(&self) -> String {
        if self.which == 1 { self.model.clone() } else { format!("{}#{}", self.model, self.which) }
    }
}

pub struct Sticks {
    /// In the order of their names.
    all: Vec<Stick>,
    /// Whether `joy` goes by that order, and not by what each is.
    pub goes_by_name: bool,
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
        let mut sticks = Self { all: Vec::new(), goes_by_name: false, joysticks, pads };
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
        let axes = 0..joystick.num_axes();
        let rest: Vec<f64> = axes.clone().map(|axis| joystick.axis(axis).map_or(0.0, travel)).collect();
        let levers = axes.clone().filter(|&axis| rest[axis as usize].abs() > AT_ONE_END).collect();
        let never_centred = axes.filter(|&axis| !is_centred(rest[axis as usize])).collect();
        let kind = Kind::of_device(index, &model);
        let layout = Layout::guess(kind, &rest);
        tracing::debug!("plugged in: {model}, taken for {kind:?} with {layout:?}");
        Some(Stick { joystick, pad, model, which, levers, never_centred, kind, layout })
    }

    /// Notes each axis that has come to its middle. A stick that was held over as it was plugged in steers from then on.
    pub fn note_centred_axes(&mut self) {
        for Stick { joystick, never_centred, .. } in &mut self.all {
            never_centred.retain(|&axis| !joystick.axis(axis).map(travel).is_ok_and(is_centred));
        }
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
        let stick = self.find(id, input)?;
        match input {
            StickInput::Button(button) => stick.joystick.button(button).ok().map(f64::from),
            StickInput::Hat { number, direction_bit } => {
                let directions = stick.joystick.hat(number).ok()?.to_raw();
                Some(f64::from(directions & direction_bit != 0))
            }
            _ => stick.position(stick.axis_for(input, id.model.is_some())?),
        }
    }

    /// The joystick that an input is read from, if it is plugged in.
    fn find(&self, id: StickId, input: StickInput) -> Option<&Stick> {
        let stick = match id.model {
            Some(model) => {
                self.all.iter().find(|stick| Name::new(&stick.model.to_lowercase()) == model && stick.which == id.which)
            }
            None => self.find_any_model(id.which, input),
        };
        stick.filter(|stick| stick.joystick.attached())
    }

    fn find_any_model(&self, which: u32, input: StickInput) -> Option<&Stick> {
        let mut joysticks: Vec<&Stick> = self.all.iter().filter(|stick| stick.pad.is_none()).collect();
        // A throttle of its own is better than the little lever on a stick's base.
        if which == 1
            && input == StickInput::Role(AxisRole::Throttle)
            && let Some(throttle) = joysticks.iter().find(|stick| stick.kind == Kind::Throttle)
        {
            return Some(throttle);
        }
        if !self.goes_by_name {
            joysticks.sort_by_key(|stick| stick.kind);
        }
        joysticks.get(which.checked_sub(1)? as usize).copied()
    }

    /// The axis that a control reads now, if it reads one.
    pub fn axis_of(&self, control: Control) -> Option<AxisId> {
        match control {
            Control::PadAxis(axis) => Some(AxisId::Pad(axis)),
            Control::Stick(id, input) => {
                let stick = self.find(id, input)?;
                let number = stick.axis_for(input, id.model.is_some())?;
                Some(AxisId::Stick { id: stick.joystick.instance_id(), number })
            }
            _ => None,
        }
    }

    /// Every axis of every device.
    pub fn axes(&self) -> Vec<AxisReading> {
        let mut axes = Vec::new();
        for stick in &self.all {
            let device = stick.numbered_model();
            if let Some(pad) = &stick.pad {
                axes.extend(PAD_AXES.map(|axis| AxisReading {
                    id: AxisId::Pad(axis),
                    device: device.clone(),
                    control: format!("pad/{}", axis.string()),
                    position: travel(pad.axis(axis)),
                }));
            } else {
                axes.extend((0..stick.joystick.num_axes()).map(|number| AxisReading {
                    id: AxisId::Stick { id: stick.joystick.instance_id(), number },
                    device: device.clone(),
                    control: format!("{device}/axis{number}"),
                    position: stick.position(number).unwrap_or(0.0),
                }));
            }
        }
        axes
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
