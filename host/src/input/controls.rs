//! The names of keys, buttons and axes, as the player writes them in bindings.

use sdl2::{
    controller::{Axis, Button},
    keyboard::{Mod, Scancode},
    mouse::MouseButton,
};
use sortie_sdk::{prelude::*, words};
use std::ops::RangeInclusive;

/// What a binding's `dead=` and `curve=` may be.
const DEAD_ZONES: RangeInclusive<f64> = 0.0..=0.9;
const CURVES: RangeInclusive<f64> = 0.2..=5.0;

pub const MOUSE_CONTROLS: [(&str, Control); 9] = [
    ("mouse_x", Control::MouseAxis(MouseAxis::Right)),
    ("mouse_y", Control::MouseAxis(MouseAxis::Away)),
    ("mouse_left", Control::MouseButton(MouseButton::Left)),
    ("mouse_right", Control::MouseButton(MouseButton::Right)),
    ("mouse_middle", Control::MouseButton(MouseButton::Middle)),
    ("mouse_back", Control::MouseButton(MouseButton::X1)),
    ("mouse_forward", Control::MouseButton(MouseButton::X2)),
    ("wheel_up", Control::Wheel(1)),
    ("wheel_down", Control::Wheel(-1)),
];

/// A hat's directions, in the order of SDL's bits.
pub const HAT_DIRECTIONS: [&str; 4] = ["up", "right", "down", "left"];

/// The keys whose names are offered for a misspelt one.
#[rustfmt::skip]
const NAMED_KEYS: [&str; 18] = [
    "Space", "Return", "Escape", "Tab", "Backspace", "Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown",
    "Insert", "Delete", "Left Shift", "Left Ctrl", "Left Alt",
];

/// A key that is held with another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    Shift,
    Ctrl,
    Alt,
}

impl Modifier {
    const ALL: [Self; 3] = [Self::Shift, Self::Ctrl, Self::Alt];

    /// Each that is held, on either side of the keyboard.
    pub fn held(keys: Mod) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |modifier| keys.intersects(modifier.keys()))
    }

    /// What bindings write before a key's name.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Shift => "Shift+",
            Self::Ctrl => "Ctrl+",
            Self::Alt => "Alt+",
        }
    }

    fn keys(self) -> Mod {
        match self {
            Self::Shift => Mod::LSHIFTMOD | Mod::RSHIFTMOD,
            Self::Ctrl => Mod::LCTRLMOD | Mod::RCTRLMOD,
            Self::Alt => Mod::LALTMOD | Mod::RALTMOD,
        }
    }
}

/// An axis of the stick that the mouse moves, by the way that is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MouseAxis {
    Right,
    Away,
}

/// What an axis of a joystick is for. Its number depends on the device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AxisRole {
    X,
    Y,
    Twist,
    Throttle,
}

const AXIS_ROLES: [(&str, AxisRole); 4] =
    [("x", AxisRole::X), ("y", AxisRole::Y), ("twist", AxisRole::Twist), ("throttle", AxisRole::Throttle)];

/// Something on a joystick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StickInput {
    Axis(u32),
    /// An axis that stays where it is put, and runs from 0 to 1.
    Lever(u32),
    Role(AxisRole),
    Button(u32),
    Hat {
        number: u32,
        direction_bit: u8,
    },
}

impl StickInput {
    /// Reads such as `twist`, `axis1` or `hat0up`.
    fn parse(name: &str) -> Option<Self> {
        if let Some(&(_, role)) = AXIS_ROLES.iter().find(|(known, _)| *known == name) {
            return Some(Self::Role(role));
        }
        let (kind, rest) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
        let direction = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = rest[..rest.len() - direction.len()].parse().ok()?;
        match (kind, direction) {
            ("axis", "") => Some(Self::Axis(number)),
            ("lever", "") => Some(Self::Lever(number)),
            ("button", "") => Some(Self::Button(number)),
            ("hat", _) => {
                let bit = HAT_DIRECTIONS.iter().position(|&known| known == direction)?;
                Some(Self::Hat { number, direction_bit: 1 << bit })
            }
            _ => None,
        }
    }
}

/// One joystick among those that are plugged in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StickId {
    /// The name of its model, in lower case. With none, it may be of any.
    pub model: Option<Name>,
    /// Which of those it is, from 1.
    pub which: u32,
}

/// A key, button or axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// A key, by its place on the keyboard.
    Key(Scancode, Option<Modifier>),
    /// A key, by the letter that the keyboard's layout gives it, in lower case.
    Letter(char, Option<Modifier>),
    MouseButton(MouseButton),
    /// A turn of the wheel: 1 is up and -1 is down.
    Wheel(i32),
    MouseAxis(MouseAxis),
    PadButton(Button),
    PadAxis(Axis),
    Stick(StickId, StickInput),
}

impl Control {
    /// Reads a name that is in lower case.
    fn parse(name: &str) -> Option<Self> {
        if let Some((device, input)) = name.rsplit_once('/')
            && !input.is_empty()
        {
            return Self::parse_on_device(device, input);
        }
        if let Some(&(_, control)) = MOUSE_CONTROLS.iter().find(|(known, _)| Name::new(known) == Name::new(name)) {
            return Some(control);
        }
        for modifier in Modifier::ALL {
            if let Some(key) = name.strip_prefix(&modifier.prefix().to_lowercase()) {
                return Self::parse_key(key, Some(modifier));
            }
        }
        Self::parse_key(name, None)
    }

    /// A letter is in single quotes. A space in a key's name may be written as `_` or `-`.
    fn parse_key(name: &str, modifier: Option<Modifier>) -> Option<Self> {
        if let ['\'', letter, '\''] = name.chars().collect::<Vec<_>>()[..]
            && letter.is_alphanumeric()
        {
            return Some(Self::Letter(letter, modifier));
        }
        let place = Scancode::from_name(name).or_else(|| Scancode::from_name(&name.replace(['_', '-'], " ")))?;
        Some(Self::Key(place, modifier))
    }

    /// `device` is `pad`, `joy` or a model's name, perhaps with `#2` after it.
    fn parse_on_device(device: &str, input: &str) -> Option<Self> {
        let numbered = device.rsplit_once('#').and_then(|(model, which)| Some((model, which.parse().ok()?)));
        let (model, which) = numbered.unwrap_or((device, 1));
        let model = match model.trim() {
            "" => return None,
            "pad" => {
                let button = Button::from_string(input).map(Self::PadButton);
                return button.or_else(|| Axis::from_string(input).map(Self::PadAxis));
            }
            "joy" => None,
            model => Some(Name::new(model)),
        };
        Some(Self::Stick(StickId { model, which }, StickInput::parse(input)?))
    }

    pub fn is_axis(self) -> bool {
        match self {
            Self::MouseAxis(_) | Self::PadAxis(_) => true,
            Self::Stick(_, input) => matches!(input, StickInput::Axis(_) | StickInput::Lever(_) | StickInput::Role(_)),
            _ => false,
        }
    }

    pub fn is_lever(self) -> bool {
        matches!(self, Self::Stick(_, StickInput::Lever(_) | StickInput::Role(AxisRole::Throttle)))
    }

    /// Whether it is an axis of one of a gamepad's two sticks.
    pub fn is_thumb_stick(self) -> bool {
        matches!(self, Self::PadAxis(Axis::LeftX | Axis::LeftY | Axis::RightX | Axis::RightY))
    }
}

/// A control, and how its travel is shaped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapedControl {
    pub control: Control,
    pub is_inverted: bool,
    /// The share of its travel that does nothing, if not the player's usual one.
    pub dead_zone: Option<f64>,
    /// The power that the rest is raised to, if not the player's usual one.
    pub curve: Option<f64>,
}

impl ShapedControl {
    /// Reads such as `-joy/axis1 dead=0.1 curve=2`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let mut name = text.trim();
        let mut dead_zone = None;
        let mut curve = None;
        // A name may have spaces, so the options are taken from the end.
        while let Some((before, option)) = name.rsplit_once(' ') {
            if let Some(share) = option_value(option, "dead=", DEAD_ZONES) {
                dead_zone = Some(share);
            } else if let Some(power) = option_value(option, "curve=", CURVES) {
                curve = Some(power);
            } else {
                break;
            }
            name = before.trim_end();
        }
        // Only an axis can be inverted, and `-` is also a key.
        if let Some(axis) = name.strip_prefix('-').and_then(Control::parse)
            && axis.is_axis()
        {
            return Some(Self { control: axis, is_inverted: true, dead_zone, curve });
        }
        Some(Self { control: Control::parse(name)?, is_inverted: false, dead_zone, curve })
    }
}

fn option_value(option: &str, prefix: &str, allowed: RangeInclusive<f64>) -> Option<f64> {
    option.strip_prefix(prefix)?.parse().ok().filter(|value| allowed.contains(value))
}

/// Checks one item of a list of bindings.
pub fn check_control(node: &Node) -> Result {
    let name = node.value.text().unwrap_or_default();
    if ShapedControl::parse(name).is_some() {
        return Ok(());
    }
    let known = NAMED_KEYS.into_iter().chain(MOUSE_CONTROLS.map(|(name, _)| name));
    let help = match words::nearest(name, known) {
        Some(nearest) => format!("did you mean {nearest:?}?"),
        None => r#"write such as "W", "Ctrl+G", "mouse_left", "pad/a" or "-joy/axis1 dead=0.1 curve=2"."#.into(),
    };
    Err(Error::new(format_args!("{name:?} is not a key, button or axis")).help(help).at(node.span))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(text: &str) -> Option<Control> {
        ShapedControl::parse(text).map(|shaped| shaped.control)
    }

    #[test]
    fn a_key_may_have_a_modifier_and_may_be_a_sign_that_bindings_use() {
        assert_eq!(control("Ctrl+G"), Some(Control::Key(Scancode::G, Some(Modifier::Ctrl))));
        assert_eq!(control("Ctrl+'Q'"), Some(Control::Letter('q', Some(Modifier::Ctrl))));
        assert_eq!(control("left_shift"), Some(Control::Key(Scancode::LShift, None)));
        assert_eq!(control("-"), Some(Control::Key(Scancode::Minus, None)));
        assert_eq!(control("/"), Some(Control::Key(Scancode::Slash, None)));
    }

    #[test]
    fn an_axis_may_be_inverted_and_shaped_on_a_stick_whose_name_has_spaces() {
        let stick = StickId { model: Some(Name::new("big stick")), which: 2 };
        let expected = ShapedControl {
            control: Control::Stick(stick, StickInput::Axis(11)),
            is_inverted: true,
            dead_zone: Some(0.1),
            curve: Some(2.0),
        };
        assert_eq!(ShapedControl::parse("-Big Stick#2/axis11 dead=0.1 curve=2"), Some(expected));
    }

    #[test]
    fn a_hats_direction_is_sdls_bit() {
        let any = StickId { model: None, which: 1 };
        assert_eq!(control("joy/hat0left"), Some(Control::Stick(any, StickInput::Hat { number: 0, direction_bit: 8 })));
    }

    #[test]
    fn what_names_no_control_is_refused() {
        for bad in ["", "joy/axis", "joy/hat0", "joy/axis0 dead=1", "pad/nothing", "-mouse_left"] {
            assert_eq!(control(bad), None, "{bad}");
        }
    }
}
