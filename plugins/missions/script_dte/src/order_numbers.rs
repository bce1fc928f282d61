//! The numbers of the original's orders, and what it says of each.

pub const DO_NOTHING: u32 = 0;
pub const FLY_AIMLESSLY: u32 = 1;
pub const LAUNCH_MISSILE: u32 = 2;
pub const LAUNCH_JACK_HAMMER: u32 = 3;
pub const WARP_IN: u32 = 4;
pub const WARP_OUT: u32 = 5;
pub const FLY: u32 = 6;
pub const RUN_AWAY: u32 = 7;
pub const LAND: u32 = 8;
pub const ESCORT: u32 = 9;
pub const FIND_NEW_TARGET: u32 = 10;
pub const EXPLODE: u32 = 11;
pub const GRAB: u32 = 12;
pub const ATTACH: u32 = 13;
pub const REGROUP: u32 = 14;
pub const PATROL: u32 = 15;
pub const TOGGLE_CLOAK: u32 = 16;
pub const SLOW_ROTATE: u32 = 18;
pub const JUMP_IN: u32 = 19;
pub const JUMP_OUT: u32 = 20;
pub const FIND_POD: u32 = 21;
pub const SPIN_SLOWLY: u32 = 22;
pub const SPIN: u32 = 23;
pub const SPIN_FAST: u32 = 24;
pub const GATE_IN: u32 = 25;
pub const GATE_OUT: u32 = 26;
pub const FORMATION: u32 = 27;
pub const OPEN_GATE: u32 = 28;
pub const CLOSE_GATE: u32 = 29;
pub const EJECT: u32 = 30;
pub const COLLAPSE_GATE: u32 = 31;
pub const MATCH_SPEED: u32 = 32;
pub const PICK_AND_SHOOT: u32 = 33;
pub const LIGHTS_ON: u32 = 35;
pub const BREAK_AWAY: u32 = 36;
pub const TURN_PROJECTOR: u32 = 37;
pub const PROJECT_WARP: u32 = 38;
pub const DROP: u32 = 39;
pub const JUMP_IN_AND_SPREAD: u32 = 40;
pub const JUMP_OUT_AND_SPREAD: u32 = 41;
pub const LIGHTS_OFF: u32 = 42;
pub const HUGE_EXPLOSION: u32 = 43;
pub const STOP_DEAD: u32 = 44;
pub const FLY_BACKWARDS: u32 = 45;
pub const PLAYER_CONTROL: u32 = 100;
pub const AVOID: u32 = 102;
pub const TORPEDO: u32 = 103;
pub const LAUNCH: u32 = 104;
pub const FIGHT: u32 = 105;
pub const ABANDONED: u32 = 106;
pub const SCOOP: u32 = 107;
pub const EJECT_SPINNING: u32 = 108;
pub const DOCK: u32 = 109;
pub const SHOOT_CANNON: u32 = 110;
pub const END_DROP: u32 = 111;
pub const FIT_POD: u32 = 112;
pub const ATTACK_POD: u32 = 113;
pub const DISRUPTED: u32 = 114;
pub const LIST_LEFT: u32 = 115;
pub const LIST_RIGHT: u32 = 116;
pub const FRIENDLY_FIRE: u32 = 117;
pub const EJECT_PLAYER: u32 = 118;
pub const MILL: u32 = 120;

/// Whether anybody has described the order with this number, outside the original's arenas.
pub fn is_described(order: u32) -> bool {
    matches!(order, 0..=33 | 35..=45 | 100..=120 | 122 | 200)
}

/// Whether a player's ship takes it.
pub fn is_for_players(order: u32) -> bool {
    order >= PLAYER_CONTROL || is_passage(order) || matches!(order, LAND | EXPLODE | EJECT)
}

/// Whether it is a jump, a warp or a way through a gate.
pub fn is_passage(order: u32) -> bool {
    matches!(
        order,
        WARP_IN | WARP_OUT | JUMP_IN | JUMP_OUT | GATE_IN | GATE_OUT | JUMP_IN_AND_SPREAD | JUMP_OUT_AND_SPREAD
    )
}

/// Whether it is the end of the ship. Such an order breaks in on a jump or a launch.
pub fn is_fatal(order: u32) -> bool {
    matches!(order, EXPLODE | EJECT | ABANDONED | EJECT_SPINNING | EJECT_PLAYER)
}

/// Whether it is over in a moment, once its turn on the stack has come.
pub fn is_deed(order: u32) -> bool {
    is_fatal(order)
        || matches!(order, OPEN_GATE | CLOSE_GATE | COLLAPSE_GATE | LIGHTS_ON | LIGHTS_OFF)
        || matches!(order, BREAK_AWAY | TURN_PROJECTOR | HUGE_EXPLOSION | STOP_DEAD | DISRUPTED)
}
