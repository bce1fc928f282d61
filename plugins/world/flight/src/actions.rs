//! The actions with which a player flies.

use sortie_sdk::{abi::root::Action, forecast::TickActions, prelude::*};

pub fn declared() -> [Action; 20] {
    [
        action("yaw", "Steer left and right", &["mouse_x"]),
        action("pitch", "Steer up and down", &["mouse_y"]),
        action("roll", "Roll left and right", &[]),
        action("pitch_up", "Nose up", &["Down"]),
        action("pitch_down", "Nose down", &["Up"]),
        action("yaw_left", "Turn left", &["Left"]),
        action("yaw_right", "Turn right", &["Right"]),
        action("roll_left", "Roll left", &["A"]),
        action("roll_right", "Roll right", &["D"]),
        action("throttle", "Throttle lever", &[]),
        action("throttle_up", "More throttle", &["W"]),
        action("throttle_down", "Less throttle", &["S"]),
        action("throttle_full", "Full throttle", &["]"]),
        action("throttle_zero", "Stop", &["Backspace"]),
        action("match_speed", "Match the target's speed", &["Z"]),
        action("afterburner", "Afterburner", &["Tab"]),
        action("afterburner_lock", "Afterburner on or off", &["`"]),
        action("reverse", "Reverse thrust", &["Shift+Tab"]),
        action("strafe_left", "Slide left", &["End"]),
        action("strafe_right", "Slide right", &["PageDown"]),
    ]
}

/// Two keys that push one input opposite ways.
pub struct KeyPair {
    less: ActionId,
    more: ActionId,
}

impl KeyPair {
    fn find(host: &Host, less: &str, more: &str) -> Result<Self> {
        Ok(Self { less: host.action(less)?, more: host.action(more)? })
    }

    /// How the player is pushing, from -1 to 1.
    pub fn push(&self, actions: TickActions) -> f32 {
        actions.get(self.more).value - actions.get(self.less).value
    }
}

/// The actions behind one steering input.
pub struct SteeringAxis {
    pub stick: ActionId,
    pub keys: KeyPair,
}

impl SteeringAxis {
    fn find(host: &Host, stick: &str, less: &str, more: &str) -> Result<Self> {
        Ok(Self { stick: host.action(stick)?, keys: KeyPair::find(host, less, more)? })
    }
}

pub struct Actions {
    pub pitch: SteeringAxis,
    pub yaw: SteeringAxis,
    pub roll: SteeringAxis,
    pub strafe: KeyPair,
    /// These move the throttle a little at a time.
    pub throttle_keys: KeyPair,
    /// These close the throttle, or open it fully, at once.
    pub throttle_ends: KeyPair,
    pub throttle_lever: ActionId,
    pub match_speed: ActionId,
    pub reverse: ActionId,
    pub afterburner: ActionId,
    pub afterburner_lock: ActionId,
}

impl Actions {
    pub fn find(host: &Host) -> Result<Self> {
        Ok(Self {
            pitch: SteeringAxis::find(host, "pitch", "pitch_down", "pitch_up")?,
            yaw: SteeringAxis::find(host, "yaw", "yaw_left", "yaw_right")?,
            roll: SteeringAxis::find(host, "roll", "roll_left", "roll_right")?,
            strafe: KeyPair::find(host, "strafe_left", "strafe_right")?,
            throttle_keys: KeyPair::find(host, "throttle_down", "throttle_up")?,
            throttle_ends: KeyPair::find(host, "throttle_zero", "throttle_full")?,
            throttle_lever: host.action("throttle")?,
            match_speed: host.action("match_speed")?,
            reverse: host.action("reverse")?,
            afterburner: host.action("afterburner")?,
            afterburner_lock: host.action("afterburner_lock")?,
        })
    }
}
