//! Guesses what a joystick is, and what each of its axes is for.
//!
//! SDL numbers the axes that a device has in the order X, Y, Z, Rx, Ry, Rz, sliders, and does not say which those are.

use super::controls::AxisRole;
use sdl2::sys::SDL_JoystickType;

/// An axis that rests further than this from its middle has no spring.
const OFF_CENTRE: f64 = 0.15;

/// What a joystick is. `joy` is the first by this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    FlightStick,
    /// SDL only knows a few flight sticks, so most are this.
    Unknown,
    /// A gamepad whose buttons SDL cannot name.
    UnmappedGamepad,
    Wheel,
    Throttle,
    Pedals,
}

impl Kind {
    /// Of the device with this index among SDL's.
    #[allow(unsafe_code)]
    pub fn of_device(index: u32, name: &str) -> Self {
        // SAFETY: SDL checks the index. The sdl2 crate does not wrap this function.
        let sdl_type = unsafe { sdl2::sys::SDL_JoystickGetDeviceType(index as i32) };
        match sdl_type {
            SDL_JoystickType::SDL_JOYSTICK_TYPE_FLIGHT_STICK => Self::FlightStick,
            SDL_JoystickType::SDL_JOYSTICK_TYPE_THROTTLE => Self::Throttle,
            SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER => Self::UnmappedGamepad,
            SDL_JoystickType::SDL_JOYSTICK_TYPE_WHEEL => Self::Wheel,
            _ => Self::from_name(name),
        }
    }

    fn from_name(name: &str) -> Self {
        let name = name.to_lowercase();
        let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has_any(&["stick"]) {
            Self::FlightStick
        } else if has_any(&["pedal", "rudder"]) {
            Self::Pedals
        } else if has_any(&["throttle", "quadrant"]) {
            Self::Throttle
        } else {
            Self::Unknown
        }
    }
}

/// The number of the axis that has each role, if one has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    x: Option<u32>,
    y: Option<u32>,
    twist: Option<u32>,
    throttle: Option<u32>,
}

impl Layout {
    /// `rest` is where each axis was as the device was plugged in.
    pub fn guess(kind: Kind, rest: &[f64]) -> Self {
        let stick = Self { x: Some(0), y: Some(1), ..Self::default() };
        let mut layout = match (kind, rest.len()) {
            (Kind::Pedals, _) => Self::default(),
            (Kind::Wheel, _) => Self { x: Some(0), ..Self::default() },
            (Kind::UnmappedGamepad, _) => Self { twist: Some(2), ..stick },
            // Its first two axes are a thumb stick.
            (Kind::Throttle, 4..) if is_centred(rest[0]) && is_centred(rest[1]) => Self::lever(2),
            (Kind::Throttle, _) => Self::lever(0),
            (_, 0..=3) => Self { throttle: Some(2), ..stick },
            (_, 4) => Self { twist: Some(2), throttle: Some(3), ..stick },
            // A stick and a throttle on one cable.
            (_, 5) => Self { throttle: Some(2), twist: Some(3), ..stick },
            _ => Self { throttle: Some(2), twist: Some(5), ..stick },
        };
        // The guess may be wrong, and a lever must never roll the ship.
        layout.twist = layout.twist.filter(|&axis| rest.get(axis as usize).copied().is_some_and(is_centred));
        layout
    }

    fn lever(axis: u32) -> Self {
        Self { throttle: Some(axis), ..Self::default() }
    }

    pub fn axis(self, role: AxisRole) -> Option<u32> {
        match role {
            AxisRole::X => self.x,
            AxisRole::Y => self.y,
            AxisRole::Twist => self.twist,
            AxisRole::Throttle => self.throttle,
        }
    }
}

pub fn is_centred(position: f64) -> bool {
    position.abs() <= OFF_CENTRE
}
