//! The order of the list of controls.

/// How the names of the actions that head the list start, in the list's order.
const FIRST_ACTIONS: [&str; 15] = [
    "yaw",
    "pitch",
    "roll",
    "throttle",
    "afterburner",
    "reverse",
    "strafe",
    "fire",
    "launch_missile",
    "countermeasure",
    "next_guns",
    "next_missile",
    "target",
    "comms",
    "wing",
];

/// Where an action goes in a list of controls: flying first, then fighting, then the rest.
pub fn rank_of_action(name: &str) -> usize {
    FIRST_ACTIONS.iter().position(|start| name.starts_with(start)).unwrap_or(FIRST_ACTIONS.len())
}
