//! The player's actions that the autopilot uses.

use sortie_sdk::{abi::host::world::ActionState, prelude::*};

/// One action. It does nothing if no plugin declares it.
#[derive(Clone, Copy)]
pub struct Key(Option<ActionId>);

impl Key {
    fn set(self, world: &mut World, seat: usize, state: ActionState) {
        if let Some(action) = self.0 {
            world.set_action(seat, action, state);
        }
    }

    /// Presses it once.
    pub fn press(self, world: &mut World, seat: usize) {
        self.press_if(world, seat, true);
    }

    /// Presses it once, or else lets go of it.
    pub fn press_if(self, world: &mut World, seat: usize, is_pressed: bool) {
        self.set(world, seat, ActionState { value: f32::from(is_pressed), presses: is_pressed.into() });
    }

    /// Holds it at a value from -1 to 1.
    pub fn hold(self, world: &mut World, seat: usize, value: f32) {
        self.set(world, seat, ActionState { value, presses: 0 });
    }
}

/// Each field is the action of the same name.
pub struct Keys {
    pub pitch: Key,
    pub yaw: Key,
    pub roll: Key,
    pub throttle_up: Key,
    pub throttle_down: Key,
    pub afterburner: Key,
    pub fire_guns: Key,
    pub launch_missile: Key,
    pub countermeasure: Key,
    pub target_nearest: Key,
    pub target_primary: Key,
    pub target_part: Key,
    pub tractor: Key,
    pub jump: Key,
    pub request_landing: Key,
    pub eject: Key,
    pub power_shields: Key,
    pub power_even: Key,
    pub ecm: Key,
    pub spectral: Key,
}

impl Keys {
    pub fn find(host: &Host) -> Self {
        let key = |name: &str| Key(host.action(name).ok());
        Self {
            pitch: key("pitch"),
            yaw: key("yaw"),
            roll: key("roll"),
            throttle_up: key("throttle_up"),
            throttle_down: key("throttle_down"),
            afterburner: key("afterburner"),
            fire_guns: key("fire_guns"),
            launch_missile: key("launch_missile"),
            countermeasure: key("countermeasure"),
            target_nearest: key("target_nearest"),
            target_primary: key("target_primary"),
            target_part: key("target_part"),
            tractor: key("tractor"),
            jump: key("jump"),
            request_landing: key("request_landing"),
            eject: key("eject"),
            power_shields: key("power_shields"),
            power_even: key("power_even"),
            ecm: key("ecm"),
            spectral: key("spectral"),
        }
    }
}
