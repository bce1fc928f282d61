//! Turns the keyboard, the mouse and controllers into actions, by the player's bindings.

use super::{
    Change, InputSettings,
    controls::{Bound, Control, MODIFIERS, Piece},
    sticks::Sticks,
};
use sdl2::{
    Sdl,
    event::Event as SdlEvent,
    keyboard::{Keycode, Mod},
};
use sortie_config::{Config, Schema};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};
use std::collections::BTreeSet;

/// The mouse moves a stick, which is fully over this many counts from its centre.
const MOUSE_TRAVEL: f64 = 800.0;
/// An axis is read in this many steps each way, so that one that trembles does not fill a recording.
const AXIS_STEPS: f64 = 256.0;

struct Binding {
    bound: Bound,
    action: usize,
    layer: u32,
    value: f64,
    /// Whether its layer got the control, as that left its rest.
    has_it: bool,
}

pub struct Devices {
    settings: InputSettings,
    bindings: Vec<Binding>,
    sticks: Option<Sticks>,
    held: Vec<Control>,
    mouse: [f64; 2],
    open_layers: BTreeSet<u32>,
    /// The action that takes what is typed, while a layer asks for that.
    pub typing: Option<usize>,
    values: Vec<f32>,
    /// The changes that nobody has taken yet.
    pub changes: Vec<Change>,
}

/// What an event adds to a text. A key that types is no control meanwhile, though its letter comes in another event.
fn typed(event: &SdlEvent) -> Option<&str> {
    match *event {
        SdlEvent::TextInput { ref text, .. } => Some(text),
        SdlEvent::KeyDown { keycode: Some(key), keymod, .. }
            if !keymod.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LALTMOD) =>
        {
            match key {
                Keycode::BACKSPACE => Some("\u{8}"),
                Keycode::TAB => Some("\t"),
                Keycode::RETURN | Keycode::KP_ENTER => Some("\n"),
                Keycode::LSHIFT | Keycode::RSHIFT => Some(""),
                _ if key.name().starts_with("Keypad") => Some(""),
                _ => char::from_u32(key.into_i32() as u32).filter(|letter| !letter.is_control()).map(|_| ""),
            }
        }
        _ => None,
    }
}

impl Devices {
    pub fn new(schema: &Schema, config: &Config, sdl: &Sdl) -> Result<Self> {
        let (settings, values, open_layers) = (config.read("input")?, vec![0.0; schema.actions.len()], [0].into());
        let sticks = Sticks::new(sdl).inspect_err(|problem| tracing::warn!("no controllers: {problem}")).ok();
        let (bindings, held, mouse, typing, changes) = Default::default();
        let mut devices = Self { settings, bindings, sticks, held, mouse, open_layers, typing, values, changes };
        devices.rebind(schema, config).map(|()| devices)
    }

    pub fn rebind(&mut self, schema: &Schema, config: &Config) -> Result {
        (self.settings, self.bindings, self.held) = (config.read("input")?, Vec::new(), Vec::new());
        for list in config.section("bindings").children {
            let Some(action) = schema.action(&list.key) else { continue };
            let all = list.children.iter().filter_map(|name| Bound::named(name.value.text()?));
            self.bindings.extend(all.map(|bound| Binding {
                bound,
                action,
                layer: schema.actions[action].layer,
                value: 0.0,
                has_it: false,
            }));
        }
        Ok(())
    }

    /// One of SDL's events, as a front hears it.
    pub fn describe(&self, event: &SdlEvent, density: f64) -> Option<Event> {
        super::describe::describe(event, self.sticks.as_ref(), density)
    }

    /// Keeps only each action's latest change, so that what was pressed in a menu never reaches the mission.
    pub fn forget_presses(&mut self) {
        let latest: std::collections::BTreeMap<usize, Change> = self
            .changes
            .drain(..)
            .filter(|change| change.letter.is_none())
            .map(|change| (change.action, change))
            .collect();
        self.changes = latest.into_values().collect();
    }

    /// Takes one of SDL's events. The mouse steers only while it is `captured`.
    pub fn handle(&mut self, event: &SdlEvent, captured: bool) {
        if let Some((action, text)) = self.typing.and_then(|action| Some((action, typed(event)?))) {
            return self.changes.extend(Change::typing(0, action, text));
        }
        match *event {
            SdlEvent::KeyDown { scancode: Some(key), keymod, repeat: false, .. } => {
                // A modifier counts only where some binding asks for it with this key.
                let is_bound = |index: &usize| {
                    self.bindings.iter().any(|known| known.bound.control == Control::Key(key, Some(*index)))
                };
                let modifier =
                    (0..MODIFIERS.len()).filter(|&index| keymod.intersects(MODIFIERS[index].1)).find(is_bound);
                self.held.push(Control::Key(key, modifier));
            }
            SdlEvent::KeyUp { scancode: Some(key), .. } => {
                self.held.retain(|held| !matches!(held, Control::Key(down, _) if *down == key))
            }
            SdlEvent::MouseButtonDown { mouse_btn, .. } if captured => self.held.push(Control::Button(mouse_btn)),
            SdlEvent::MouseButtonUp { mouse_btn, .. } => self.held.retain(|&held| held != Control::Button(mouse_btn)),
            SdlEvent::MouseWheel { y, .. } if captured => {
                self.held.push(Control::Wheel(y.signum()));
                self.update();
                self.held.pop();
            }
            SdlEvent::MouseMotion { xrel, yrel, .. } if captured => {
                let away = if self.settings.invert_mouse { yrel } else { -yrel };
                for (axis, counts) in self.mouse.iter_mut().zip([xrel, away]) {
                    *axis =
                        (*axis + f64::from(counts) * self.settings.mouse_sensitivity / MOUSE_TRAVEL).clamp(-1.0, 1.0);
                }
            }
            SdlEvent::JoyDeviceAdded { .. } | SdlEvent::JoyDeviceRemoved { .. } => {
                self.sticks.iter_mut().for_each(Sticks::look_again)
            }
            _ if event.is_joy() => {}
            _ => return,
        }
        self.update();
    }

    /// Acts on what a tick's events ask of the devices.
    pub fn hear(&mut self, schema: &Schema, events: &[Event]) {
        for event in events {
            let number = |key: &str| event.get(key).number().unwrap_or_default();
            match &*event.name {
                super::CENTRE_MOUSE => self.centre_mouse(),
                "input_layer" if number("layer") >= 1.0 => {
                    let (layer, is_open) = (number("layer") as u32, event.get("open").is_true());
                    if is_open {
                        self.open_layers.insert(layer)
                    } else {
                        self.open_layers.remove(&layer)
                    };
                    if let Some(action) = event.get("text").text() {
                        self.typing = schema.action(action).filter(|_| is_open);
                    }
                }
                "rumble" if self.settings.rumble_strength > 0.0 => {
                    let (strength, milliseconds) =
                        (number("strength") * self.settings.rumble_strength, number("ticks") * 1000.0);
                    let rumble = |sticks: &mut Sticks| {
                        sticks.rumble(strength, milliseconds as u32 / TICKS_PER_SECOND, self.settings.rumble)
                    };
                    self.sticks.iter_mut().for_each(rumble);
                }
                _ => {}
            }
        }
    }

    pub fn centre_mouse(&mut self) {
        self.mouse = [0.0; 2];
        self.update();
    }

    /// Lets go of every key and mouse button, and centres the mouse.
    pub fn release(&mut self) {
        self.held.clear();
        self.centre_mouse();
    }

    /// A lever that is unplugged stays as it `was`, and anything else goes back to rest.
    fn value(&self, Bound { control, is_inverted, dead_zone, curve }: Bound, was: f64) -> f64 {
        let (sign, read) = (if is_inverted { -1.0 } else { 1.0 }, || self.sticks.as_ref()?.read(control));
        let shaped = |travel: f64| {
            let (dead, power) = (dead_zone.unwrap_or(self.settings.dead_zone), curve.unwrap_or(self.settings.curve));
            ((((travel.abs() - dead) / (1.0 - dead)).max(0.0).powf(power) * AXIS_STEPS).round() / AXIS_STEPS)
                .copysign(travel)
        };
        match control {
            Control::Key(..) | Control::Button(_) | Control::Wheel(_) => self.held.contains(&control).into(),
            Control::Mouse(axis) => {
                let (stick, dead) = (self.mouse[axis] * sign, dead_zone.unwrap_or(self.settings.mouse_dead_zone));
                if stick.abs() <= dead {
                    0.0
                } else {
                    ((1.0 + dead) * stick.abs() - dead).powf(curve.unwrap_or(1.0)).copysign(stick)
                }
            }
            // Pulled right back, it is at the top of its range.
            Control::Stick(_, _, Piece::Lever(_)) => {
                read().map_or(was, |position| shaped((1.0 - position * sign) / 2.0))
            }
            _ if control.is_axis() => shaped(read().unwrap_or(0.0) * sign),
            _ => read().unwrap_or(0.0),
        }
    }

    /// A control goes to the highest open layer that binds it, and stays with that until it is back at rest.
    pub fn update(&mut self) {
        let mut sums = vec![0.0; self.values.len()];
        for index in 0..self.bindings.len() {
            let Binding { bound, action, layer, value: was, mut has_it } = self.bindings[index];
            let value = self.value(bound, was);
            if was == 0.0 && value != 0.0 {
                let rivals = self.bindings.iter().filter(|other| other.bound.control == bound.control);
                has_it = rivals.map(|other| other.layer).filter(|layer| self.open_layers.contains(layer)).max()
                    == Some(layer);
            }
            (self.bindings[index].value, self.bindings[index].has_it) = (value, has_it);
            sums[action] += if has_it { value } else { 0.0 };
        }
        for (action, value) in sums.into_iter().map(|sum| sum.clamp(-1.0, 1.0) as f32).enumerate() {
            let before = std::mem::replace(&mut self.values[action], value);
            // A mouse reports far more often than the game ticks, and only its latest value matters.
            let waiting = self
                .changes
                .iter_mut()
                .rfind(|change| change.action == action && change.letter.is_none() && before != 0.0 && value != 0.0);
            match waiting {
                _ if before == value => {}
                Some(change) => change.value = value,
                None => self.changes.push(Change { action, value, ..Change::default() }),
            }
        }
    }
}
