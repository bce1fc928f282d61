//! Turns the keyboard, the mouse and controllers into actions, by the player's bindings.
//!
//! It knows nothing of seats. The run gives its changes to the local seat, and it is given that seat's events.

use super::{
    Change, InputSettings,
    controls::{Control, Modifier, MouseAxis, ShapedControl, StickInput},
    describe::describe,
    sticks::Sticks,
};
use sdl2::{
    Sdl,
    event::Event as SdlEvent,
    keyboard::{Keycode, Mod, Scancode},
};
use sortie_config::{Config, Schema};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::{CentreMouse, InputLayer, Rumble},
    prelude::*,
};
use std::collections::{BTreeMap, BTreeSet};

/// The mouse moves a stick, which is fully over this many counts from its centre.
const MOUSE_TRAVEL: f64 = 800.0;
/// An axis is read in this many steps each way, so that one that trembles does not fill a recording.
const AXIS_STEPS: f64 = 256.0;
/// The layer of input that is always open.
const BASE_LAYER: u32 = 0;

/// One control that works one action.
#[derive(Clone, Copy)]
struct Binding {
    shaped: ShapedControl,
    action: usize,
    layer: u32,
    /// The control's value when it was last read.
    value: f64,
    /// Whether its layer got the control, when that last left its rest.
    has_control: bool,
}

/// The stick that the mouse moves. Each axis runs from -1 to 1.
#[derive(Default)]
struct MouseStick {
    right: f64,
    away: f64,
}

pub struct Devices {
    settings: InputSettings,
    bindings: Vec<Binding>,
    sticks: Option<Sticks>,
    /// The keys and mouse buttons that are down.
    held: Vec<Control>,
    mouse: MouseStick,
    open_layers: BTreeSet<u32>,
    /// The action that takes what is typed, while a layer asks for that.
    typing: Option<usize>,
    /// Each action's value, as of the latest change.
    values: Vec<f32>,
    /// The changes that nobody has taken yet.
    pub changes: Vec<Change>,
}

impl Devices {
    pub fn new(schema: &Schema, config: &Config, sdl: &Sdl) -> Result<Self> {
        Ok(Self {
            settings: config.read("input")?,
            bindings: read_bindings(schema, config),
            sticks: Sticks::new(sdl).inspect_err(|problem| tracing::warn!("no controllers: {problem}")).ok(),
            held: Vec::new(),
            mouse: MouseStick::default(),
            open_layers: BTreeSet::from([BASE_LAYER]),
            typing: None,
            values: vec![0.0; schema.actions.len()],
            changes: Vec::new(),
        })
    }

    /// Takes new settings and bindings.
    pub fn rebind(&mut self, schema: &Schema, config: &Config) -> Result {
        self.settings = config.read("input")?;
        self.bindings = read_bindings(schema, config);
        self.held.clear();
        Ok(())
    }

    /// Whether a layer is taking what is typed.
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// One of SDL's events, as a front hears it.
    pub fn describe(&self, event: &SdlEvent, density: f64) -> Option<Event> {
        describe(event, self.sticks.as_ref(), density)
    }

    /// Keeps only each action's latest change, so that what was pressed in a menu never reaches the mission.
    pub fn forget_presses(&mut self) {
        let mut latest = BTreeMap::new();
        for change in self.changes.drain(..) {
            if change.letter.is_none() {
                latest.insert(change.action, change);
            }
        }
        self.changes = latest.into_values().collect();
    }

    /// Takes one of SDL's events. The mouse only works actions while it is captured.
    pub fn handle(&mut self, event: &SdlEvent, is_mouse_captured: bool) {
        if let Some(action) = self.typing
            && let Some(text) = typed_text(event)
        {
            for letter in text.chars() {
                self.changes.push(Change { action, letter: Some(letter), ..Change::default() });
            }
            return;
        }
        match *event {
            SdlEvent::KeyDown { scancode: Some(key), keymod, repeat: false, .. } => self.press_key(key, keymod),
            SdlEvent::KeyUp { scancode: Some(key), .. } => {
                self.held.retain(|held| !matches!(held, Control::Key(down, _) if *down == key));
            }
            SdlEvent::MouseButtonDown { mouse_btn, .. } if is_mouse_captured => {
                self.held.push(Control::MouseButton(mouse_btn));
            }
            SdlEvent::MouseButtonUp { mouse_btn, .. } => {
                self.held.retain(|&held| held != Control::MouseButton(mouse_btn));
            }
            SdlEvent::MouseWheel { y, .. } if is_mouse_captured => {
                // A turn is a press that is over at once.
                self.held.push(Control::Wheel(y.signum()));
                self.update();
                self.held.pop();
            }
            SdlEvent::MouseMotion { xrel, yrel, .. } if is_mouse_captured => self.move_mouse(xrel, yrel),
            SdlEvent::JoyDeviceAdded { .. } | SdlEvent::JoyDeviceRemoved { .. } => {
                if let Some(sticks) = &mut self.sticks {
                    sticks.rescan();
                }
            }
            // A controller is read afresh, whichever of its parts has moved.
            _ if event.is_joy() => {}
            _ => return,
        }
        self.update();
    }

    /// A modifier only counts where some binding asks for it with this key.
    fn press_key(&mut self, key: Scancode, modifiers: Mod) {
        let is_bound = |control: &Control| self.bindings.iter().any(|binding| binding.shaped.control == *control);
        let with_modifier = Modifier::held(modifiers).map(|modifier| Control::Key(key, Some(modifier))).find(is_bound);
        self.held.push(with_modifier.unwrap_or(Control::Key(key, None)));
    }

    fn move_mouse(&mut self, counts_right: i32, counts_down: i32) {
        let counts_away = if self.settings.invert_mouse { counts_down } else { -counts_down };
        let travel = |counts: i32| f64::from(counts) * self.settings.mouse_sensitivity / MOUSE_TRAVEL;
        self.mouse.right = (self.mouse.right + travel(counts_right)).clamp(-1.0, 1.0);
        self.mouse.away = (self.mouse.away + travel(counts_away)).clamp(-1.0, 1.0);
    }

    /// Acts on what a tick's events ask of the devices. They are the events that the local seat sees.
    pub fn hear(&mut self, schema: &Schema, events: &[Event]) {
        for event in events {
            if event.is(CentreMouse::NAME) {
                self.centre_mouse();
            } else if let Some(layer) = InputLayer::from_event(event) {
                self.set_layer(schema, &layer);
            } else if let Some(rumble) = Rumble::from_event(event) {
                self.rumble(&rumble);
            }
        }
    }

    fn set_layer(&mut self, schema: &Schema, change: &InputLayer) {
        if change.layer == BASE_LAYER {
            return;
        }
        if change.open {
            self.open_layers.insert(change.layer);
        } else {
            self.open_layers.remove(&change.layer);
        }
        if let Some(action) = &change.text {
            self.typing = if change.open { schema.action(action) } else { None };
        }
    }

    fn rumble(&mut self, rumble: &Rumble) {
        if self.settings.rumble_strength > 0.0
            && let Some(sticks) = &mut self.sticks
        {
            let milliseconds = rumble.ticks.saturating_mul(1000) / TICKS_PER_SECOND;
            sticks.rumble(rumble.strength * self.settings.rumble_strength, milliseconds, self.settings.rumble);
        }
    }

    pub fn centre_mouse(&mut self) {
        self.mouse = MouseStick::default();
        self.update();
    }

    /// Lets go of every key and mouse button, and centres the mouse.
    pub fn release(&mut self) {
        self.held.clear();
        self.centre_mouse();
    }

    /// Reads every control, and notes a change for each action whose value is new.
    ///
    /// A control goes to the highest open layer that binds it, and stays with that until it is back at rest.
    pub fn update(&mut self) {
        let mut sums = vec![0.0; self.values.len()];
        for index in 0..self.bindings.len() {
            let mut binding = self.bindings[index];
            let value = self.read(&binding);
            if binding.value == 0.0 && value != 0.0 {
                binding.has_control = self.highest_open_layer(binding.shaped.control) == Some(binding.layer);
            }
            binding.value = value;
            if binding.has_control {
                sums[binding.action] += value;
            }
            self.bindings[index] = binding;
        }
        for (action, sum) in sums.into_iter().enumerate() {
            self.set_action(action, sum.clamp(-1.0, 1.0) as f32);
        }
    }

    fn highest_open_layer(&self, control: Control) -> Option<u32> {
        let bindings = self.bindings.iter().filter(|binding| binding.shaped.control == control);
        bindings.map(|binding| binding.layer).filter(|layer| self.open_layers.contains(layer)).max()
    }

    fn set_action(&mut self, action: usize, value: f32) {
        let before = std::mem::replace(&mut self.values[action], value);
        if value == before {
            return;
        }
        // A mouse reports far more often than the game ticks. Only its latest value matters, but every press does.
        let is_press_or_release = before == 0.0 || value == 0.0;
        let waiting = self.changes.iter_mut().rfind(|change| change.action == action && change.letter.is_none());
        match waiting {
            Some(change) if !is_press_or_release => change.value = value,
            _ => self.changes.push(Change { action, value, ..Change::default() }),
        }
    }

    /// A control's value now. A lever that is unplugged stays as it was, and anything else goes back to rest.
    fn read(&self, binding: &Binding) -> f64 {
        let ShapedControl { control, is_inverted, dead_zone, curve } = binding.shaped;
        let sign = if is_inverted { -1.0 } else { 1.0 };
        let position = || self.sticks.as_ref()?.read(control);
        let shape = |travel: f64| {
            shape_axis(travel, dead_zone.unwrap_or(self.settings.dead_zone), curve.unwrap_or(self.settings.curve))
        };
        match control {
            Control::Key(..) | Control::MouseButton(_) | Control::Wheel(_) => f64::from(self.held.contains(&control)),
            Control::MouseAxis(axis) => {
                let travel = if axis == MouseAxis::Right { self.mouse.right } else { self.mouse.away };
                shape_mouse(travel * sign, dead_zone.unwrap_or(self.settings.mouse_dead_zone), curve.unwrap_or(1.0))
            }
            Control::Stick(_, StickInput::Lever(_)) => match position() {
                // Pulled right back, it is at the top of its range.
                Some(position) => shape((1.0 - position * sign) / 2.0),
                None => binding.value,
            },
            _ if control.is_axis() => shape(position().unwrap_or(0.0) * sign),
            _ => position().unwrap_or(0.0),
        }
    }
}

fn read_bindings(schema: &Schema, config: &Config) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for list in config.section("bindings").children {
        let Some(action) = schema.action(&list.key) else { continue };
        let layer = schema.actions[action].layer;
        for name in &list.children {
            if let Some(shaped) = name.value.text().and_then(ShapedControl::parse) {
                bindings.push(Binding { shaped, action, layer, value: 0.0, has_control: false });
            }
        }
    }
    bindings
}

/// A stick's value rises from nothing at the edge of its dead zone to 1 at full travel.
fn shape_axis(travel: f64, dead_zone: f64, curve: f64) -> f64 {
    let past_dead_zone = ((travel.abs() - dead_zone) / (1.0 - dead_zone)).max(0.0);
    let in_steps = (past_dead_zone.powf(curve) * AXIS_STEPS).round() / AXIS_STEPS;
    in_steps.copysign(travel)
}

/// The mouse's value, as in the original, jumps to the square of its dead zone at that zone's edge.
fn shape_mouse(travel: f64, dead_zone: f64, curve: f64) -> f64 {
    if travel.abs() <= dead_zone {
        return 0.0;
    }
    ((1.0 + dead_zone) * travel.abs() - dead_zone).powf(curve).copysign(travel)
}

/// What an event adds to a text. A key that types is no control meanwhile, though its letter comes in another event.
fn typed_text(event: &SdlEvent) -> Option<&str> {
    match *event {
        SdlEvent::TextInput { ref text, .. } => Some(text),
        // The right Alt is left out, as many keyboards type with it.
        SdlEvent::KeyDown { keymod, .. } if keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LALTMOD) => None,
        SdlEvent::KeyDown { keycode: Some(key), .. } => match key {
            Keycode::BACKSPACE => Some("\u{8}"),
            Keycode::TAB => Some("\t"),
            Keycode::RETURN | Keycode::KP_ENTER => Some("\n"),
            _ if is_for_typing(key) => Some(""),
            _ => None,
        },
        _ => None,
    }
}

fn is_for_typing(key: Keycode) -> bool {
    let is_printable = char::from_u32(key.into_i32() as u32).is_some_and(|letter| !letter.is_control());
    is_printable || key == Keycode::LSHIFT || key == Keycode::RSHIFT || key.name().starts_with("Keypad")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_does_nothing_in_its_dead_zone_and_follows_its_curve_from_there() {
        assert_eq!(shape_axis(0.19, 0.2, 1.0), 0.0);
        // Half way from the dead zone's edge to the end.
        assert_eq!(shape_axis(-0.6, 0.2, 1.0), -0.5);
        assert_eq!(shape_axis(0.6, 0.2, 2.0), 0.25);
        assert_eq!(shape_axis(1.0, 0.2, 2.0), 1.0);
    }
}
