//! The player's actions: what they are bound to, and how they reach the simulation.

mod clashes;
mod controls;
mod describe;
mod devices;
pub mod keyboard;
mod layout;
pub mod script;
mod sticks;
mod watcher;

pub use clashes::{Clash, DECLARED_IN, find_clashes, warn_of_clashes};
pub use controls::check_control;
pub use devices::Devices;
pub use sticks::Sticks;
pub use watcher::WatchersActions;

use sortie_sdk::{
    abi::{host::world::ActionState, root::Action},
    prelude::*,
};
use std::{cell::Cell, collections::BTreeMap};

sortie_sdk::choice! {
    pub enum Scheme {
        /// The mouse, with W, A, S and D.
        Modern = "modern",
        /// The original's keys.
        Classic = "classic",
    }
}

sortie_sdk::settings! {
    pub struct InputSettings {
        /// The set of bindings to start from. Keys under [bindings] change single ones.
        #[setting(default = Scheme::Modern)]
        bindings: Scheme,
        /// The share of the mouse's travel that steers nothing.
        #[setting(range = 0.0..=0.9)]
        #[switch(improvement, original = 0.3, improved = 0.04)]
        mouse_dead_zone: f64,
        /// How far the mouse steers. At 1, full deflection is 800 counts from the centre.
        #[setting(default = 1.5, range = 0.05..=20.0)]
        mouse_sensitivity: f64,
        /// Whether pushing the mouse away lowers the nose.
        #[setting(default = false)]
        invert_mouse: bool,
        /// The share of a stick's travel that steers nothing, unless its binding says `dead=`.
        #[setting(range = 0.0..=0.9)]
        #[switch(improvement, original = 0.1, improved = 0.05)]
        dead_zone: f64,
        /// The least such share for a gamepad's sticks, which may rest a quarter of the way out.
        #[setting(default = 0.25, range = 0.0..=0.9)]
        pad_dead_zone: f64,
        /// The power that the rest is raised to, unless its binding says `curve=`. Above 1 is gentler near the middle.
        #[setting(default = 1.0, range = 0.2..=5.0)]
        curve: f64,
        /// Whether gamepads rumble, and not only joysticks.
        #[switch(improvement, original = false, improved = true)]
        rumble: bool,
        /// How hard they do.
        #[setting(default = 1.0, range = 0.0..=1.0)]
        rumble_strength: f64,
    }
}

pub const PAUSE: &str = "pause";
pub const QUIT: &str = "quit";
pub const FULLSCREEN: &str = "fullscreen";
pub const SCREENSHOT: &str = "screenshot";
pub const CENTRE_MOUSE: &str = "centre_mouse";

/// The actions that the host reads itself. They never reach the simulation.
pub fn host_actions() -> Vec<Action> {
    vec![
        action(CENTRE_MOUSE, "Centre the mouse", &["mouse_middle"]),
        action(PAUSE, "Pause, and free the mouse", &["Escape", "pad/start"]),
        action(FULLSCREEN, "Fill the screen, or stop", &["F11", "Alt+Return"]),
        action(SCREENSHOT, "Save a screenshot", &["F9", "PrintScreen"]),
        action(QUIT, "Quit", &["Ctrl+'Q'"]),
    ]
}

/// One action taking a new value, or a typed letter. It is all that a recording needs to hold of the player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Change {
    pub seat: u32,
    pub action: usize,
    pub value: f32,
    pub letter: Option<char>,
}

/// A change, and the tick that first sees it.
#[derive(Clone, Copy, Debug)]
pub struct TimedChange {
    pub tick: u32,
    pub change: Change,
}

impl Change {
    pub fn at(self, tick: u32) -> TimedChange {
        TimedChange { tick, change: self }
    }

    /// The changes that type a text.
    pub fn typing(seat: u32, action: usize, text: &str) -> impl Iterator<Item = Self> {
        text.chars().map(move |letter| Self { seat, action, value: 0.0, letter: Some(letter) })
    }
}

#[derive(Clone, Copy, Default)]
struct Latch {
    value: f32,
    /// The value of a press that no step has seen yet.
    unseen: f32,
    presses: u32,
}

/// Gathers changes between ticks, so that a key pressed and released between two steps still counts.
pub struct Actions {
    count: usize,
    latches: Vec<Latch>,
    /// What has been typed since the last tick, by seat and action.
    pub typed: BTreeMap<(u32, usize), String>,
}

impl Actions {
    /// `count` is the number of actions that each seat has.
    pub fn new(count: usize, seats: usize) -> Self {
        Self { count, latches: vec![Latch::default(); count * seats], typed: BTreeMap::new() }
    }

    /// A copy of one seat's actions, in which that is seat 0.
    pub fn of_seat(&self, seat: usize) -> Self {
        let latches = self.latches[seat * self.count..][..self.count].to_vec();
        Self { count: self.count, latches, typed: BTreeMap::new() }
    }

    pub fn apply(&mut self, Change { seat, action, value, letter }: Change) {
        if let Some(letter) = letter {
            self.typed.entry((seat, action)).or_default().push(letter);
            return;
        }
        let Some(latch) = self.latches.get_mut(seat as usize * self.count + action) else { return };
        let value = value.clamp(-1.0, 1.0);
        if latch.value == 0.0 && value != 0.0 {
            latch.unseen = value;
            latch.presses += 1;
        }
        latch.value = value;
    }

    /// Gives the world each action's state for the tick that is beginning.
    pub fn publish(&mut self, states: &[Cell<ActionState>], is_step: bool) {
        for (latch, state) in self.latches.iter_mut().zip(states) {
            let value = if latch.value == 0.0 { latch.unseen } else { latch.value };
            state.set(ActionState { value, presses: std::mem::take(&mut latch.presses) });
            if is_step {
                latch.unseen = 0.0;
            }
        }
    }
}
