//! Turns the keyboard, the mouse and controllers into actions, by the player's bindings.
//!
//! It knows nothing of seats. The run gives its changes to the local seat, and it is given that seat's events.

use super::{
    Change, InputSettings,
    controls::{Control, Modifier, MouseAxis, ShapedControl, StickId},
    describe::describe,
    keyboard,
    sticks::Sticks,
};
use sdl2::{
    Sdl,
    event::Event as SdlEvent,
    keyboard::{Mod, Scancode},
};
use sortie_config::{Config, Schema};
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    axes::{Axis, AxisUse, Shape},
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
    /// Its control, with a letter turned into the key that has it now.
    control: Control,
    action: usize,
    /// Its place in the action's list.
    index: usize,
    layer: u32,
    /// The control's value when it was last read.
    value: f64,
    /// Whether its layer got the control, when that last left its rest.
    has_control: bool,
    /// Whether it has left its rest on this frame.
    is_new: bool,
}

impl Binding {
    /// How far its axis is pushed at a position. A lever is at the top of its range when it is pulled right back.
    fn travel_at(&self, position: f64) -> f64 {
        let position = if self.shaped.is_inverted { -position } else { position };
        if self.control.is_lever() { (1.0 - position) / 2.0 } else { position }
    }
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
        let mut devices = Self {
            settings: config.read("input")?,
            bindings: Vec::new(),
            sticks: Sticks::new(sdl).inspect_err(|problem| tracing::warn!("no controllers: {problem}")).ok(),
            held: Vec::new(),
            mouse: MouseStick::default(),
            open_layers: BTreeSet::from([BASE_LAYER]),
            typing: None,
            values: vec![0.0; schema.actions.len()],
            changes: Vec::new(),
        };
        devices.rebind(schema, config)?;
        Ok(devices)
    }

    /// Takes new settings and bindings.
    pub fn rebind(&mut self, schema: &Schema, config: &Config) -> Result {
        self.settings = config.read("input")?;
        self.bindings = read_bindings(schema, config);
        self.held.clear();
        if let Some(sticks) = &mut self.sticks {
            // Whoever has written `joy#2` has counted on the order of names.
            let is_numbered =
                |binding: &Binding| matches!(binding.control, Control::Stick(StickId { model: None, which: 2.. }, _));
            sticks.goes_by_name = self.bindings.iter().any(is_numbered);
        }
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
            && let Some(text) = keyboard::typed_text(event)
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
            _ if keyboard::is_change_of_layout(event) => {
                for binding in &mut self.bindings {
                    binding.control = keyboard::placed(binding.shaped.control);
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
        let is_bound = |control: &Control| self.bindings.iter().any(|binding| binding.control == *control);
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

    /// Lets go of every key and button, and centres the mouse. A button that is still held does nothing until it has
    /// been let go.
    pub fn release(&mut self) {
        self.held.clear();
        for binding in &mut self.bindings {
            if !binding.control.is_axis() {
                binding.has_control = false;
            }
        }
        self.centre_mouse();
    }

    /// Ends a frame. If the front has acted on its presses, they do nothing more until they have been let go.
    pub fn end_frame(&mut self, were_presses_taken: bool) {
        for binding in &mut self.bindings {
            let is_new = std::mem::take(&mut binding.is_new);
            if were_presses_taken && is_new && !binding.control.is_axis() {
                binding.has_control = false;
            }
        }
        if were_presses_taken {
            self.update();
            self.forget_presses();
        }
    }

    /// Reads every control, and notes a change for each action whose value is new.
    ///
    /// A control goes to the highest open layer that binds it, and stays with that until it is back at rest.
    pub fn update(&mut self) {
        if let Some(sticks) = &mut self.sticks {
            sticks.note_centred_axes();
        }
        let mut sums = vec![0.0; self.values.len()];
        for index in 0..self.bindings.len() {
            let mut binding = self.bindings[index];
            let value = self.read(&binding);
            if binding.value == 0.0 && value != 0.0 {
                binding.has_control = self.highest_open_layer(binding.control) == Some(binding.layer);
                binding.is_new = true;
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
        let bindings = self.bindings.iter().filter(|binding| binding.control == control);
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
        let ShapedControl { is_inverted, dead_zone, curve, .. } = binding.shaped;
        let control = binding.control;
        let position = || self.sticks.as_ref()?.read(control);
        match control {
            Control::Key(..) | Control::MouseButton(_) | Control::Wheel(_) => f64::from(self.held.contains(&control)),
            Control::MouseAxis(axis) => {
                let travel = if axis == MouseAxis::Right { self.mouse.right } else { self.mouse.away };
                let travel = if is_inverted { -travel } else { travel };
                shape_mouse(travel, dead_zone.unwrap_or(self.settings.mouse_dead_zone), curve.unwrap_or(1.0))
            }
            _ if control.is_axis() => match position() {
                Some(position) => {
                    let value = self.shape_of(binding).value_at(binding.travel_at(position));
                    (value * AXIS_STEPS).round() / AXIS_STEPS
                }
                None if control.is_lever() => binding.value,
                None => 0.0,
            },
            _ => position().unwrap_or(0.0),
        }
    }

    fn shape_of(&self, binding: &Binding) -> Shape {
        let InputSettings { dead_zone, pad_dead_zone, curve, .. } = self.settings;
        let usual_dead_zone = if binding.control.is_thumb_stick() { dead_zone.max(pad_dead_zone) } else { dead_zone };
        Shape {
            dead_zone: binding.shaped.dead_zone.unwrap_or(usual_dead_zone),
            curve: binding.shaped.curve.unwrap_or(curve),
        }
    }

    /// Each axis of each controller, with what it is bound to.
    pub fn axes(&self, schema: &Schema) -> Vec<Axis> {
        let Some(sticks) = &self.sticks else { return Vec::new() };
        let mut axes = Vec::new();
        for reading in sticks.axes() {
            let bindings = self.bindings.iter().filter(|binding| sticks.axis_of(binding.control) == Some(reading.id));
            let uses = bindings.map(|binding| AxisUse {
                action: schema.actions[binding.action].name.to_string(),
                index: binding.index,
                is_lever: binding.control.is_lever(),
                is_inverted: binding.shaped.is_inverted,
                shape: self.shape_of(binding),
                travel: binding.travel_at(reading.position),
            });
            let uses = uses.collect();
            axes.push(Axis { device: reading.device, control: reading.control, position: reading.position, uses });
        }
        axes
    }
}

fn read_bindings(schema: &Schema, config: &Config) -> Vec<Binding> {
    let mut bindings = Vec::new();
    for list in config.section("bindings").children {
        let Some(action) = schema.action(&list.key) else { continue };
        for (index, name) in list.children.iter().enumerate() {
            let Some(shaped) = name.value.text().and_then(ShapedControl::parse) else { continue };
            bindings.push(Binding {
                shaped,
                control: keyboard::placed(shaped.control),
                action,
                index,
                layer: schema.actions[action].layer,
                value: 0.0,
                has_control: false,
                is_new: false,
            });
        }
    }
    bindings
}

/// The mouse's value, as in the original, jumps to the square of its dead zone at that zone's edge.
fn shape_mouse(travel: f64, dead_zone: f64, curve: f64) -> f64 {
    if travel.abs() <= dead_zone {
        return 0.0;
    }
    ((1.0 + dead_zone) * travel.abs() - dead_zone).powf(curve).copysign(travel)
}
