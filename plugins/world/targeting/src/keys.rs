//! The keys that pick a target.

use sortie_sdk::{abi::root::Action, prelude::*};

pub const SMART_TARGETING: &str = "smart_targeting";

/// Which ships a key picks among.
#[derive(Clone, Copy)]
pub enum Among {
    Enemies,
    /// Every ship that is not an enemy.
    Friends,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Next,
    Previous,
}

/// What a key picks.
#[derive(Clone, Copy)]
pub enum Pick {
    Cycle(Among, Direction),
    Nearest(Among),
    UnderReticle,
    /// Whoever last hit the player.
    Attacker,
    NearestTorpedo,
    /// What the player's next objective is about.
    Objective,
    /// Another component of the same target.
    Component(Direction),
}

struct PickKey {
    action: &'static str,
    help: &'static str,
    key: &'static str,
    pick: Pick,
}

const fn key(action: &'static str, help: &'static str, key: &'static str, pick: Pick) -> PickKey {
    PickKey { action, help, key, pick }
}

/// Of several that are pressed on one tick, the last that finds something wins.
const PICK_KEYS: [PickKey; 12] = [
    key("target_next", "Next enemy", "E", Pick::Cycle(Among::Enemies, Direction::Next)),
    key("target_previous", "Previous enemy", "Shift+E", Pick::Cycle(Among::Enemies, Direction::Previous)),
    key("target_friend", "Next friend", "Q", Pick::Cycle(Among::Friends, Direction::Next)),
    key("target_previous_friend", "Previous friend", "Shift+Q", Pick::Cycle(Among::Friends, Direction::Previous)),
    key("target_nearest", "Nearest enemy", "R", Pick::Nearest(Among::Enemies)),
    key("target_nearest_friend", "Nearest friend", "W", Pick::Nearest(Among::Friends)),
    key("target_reticle", "Target under the reticle", "Y", Pick::UnderReticle),
    key("target_attacker", "Target the attacker", "Shift+R", Pick::Attacker),
    key("target_torpedo", "Nearest torpedo", "T", Pick::NearestTorpedo),
    key("target_primary", "Target the objective", "A", Pick::Objective),
    key("target_part", "Next component", "S", Pick::Component(Direction::Next)),
    key("target_previous_part", "Previous component", "Shift+S", Pick::Component(Direction::Previous)),
];

pub fn declared() -> Vec<Action> {
    let mut actions: Vec<Action> = PICK_KEYS.iter().map(|pick| action(pick.action, pick.help, &[pick.key])).collect();
    actions.push(action(SMART_TARGETING, "Smart targeting on or off", &["Ctrl+E"]));
    actions
}

/// Each key's action, with what it picks.
pub fn find(host: &Host) -> Result<Vec<(ActionId, Pick)>> {
    PICK_KEYS.iter().map(|key| Ok((host.action(key.action)?, key.pick))).collect()
}
