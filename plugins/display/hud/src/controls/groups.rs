//! What the list of controls says, and in which order. The keys that matter most come first.

use sortie_sdk::tr;

/// One row: an action or a pair of them, and what they do.
pub struct Entry {
    pub actions: &'static [&'static str],
    pub label: &'static str,
}

pub struct Group {
    pub title: &'static str,
    /// Which of the page's columns it is in.
    pub column: usize,
    pub entries: &'static [Entry],
}

pub const COLUMNS: usize = 4;
/// The actions whose names start with these are explained by the menu or console that they belong to.
pub const EXPLAINED_ELSEWHERE: [&str; 7] =
    ["comms_", "console_", "look_across", "look_along", "look_padlock", "fast_forward", "skip_cutscene"];

const fn entry(actions: &'static [&'static str], label: &'static str) -> Entry {
    Entry { actions, label }
}

pub const GROUPS: &[Group] = &[
    Group {
        title: tr!("Start here"),
        column: 0,
        entries: &[
            entry(&["yaw", "pitch"], tr!("Steer")),
            entry(&["throttle_up", "throttle_down"], tr!("Faster, slower")),
            entry(&["afterburner"], tr!("Afterburner")),
            entry(&["fire_guns"], tr!("Fire the guns")),
            entry(&["launch_missile"], tr!("Launch a missile")),
            entry(&["countermeasure"], tr!("Drop a decoy")),
            entry(&["target_nearest"], tr!("Target nearest enemy")),
            entry(&["match_speed"], tr!("Match its speed")),
            entry(&["pause"], tr!("Pause")),
        ],
    },
    Group {
        title: tr!("Flying"),
        column: 0,
        entries: &[
            entry(&["roll_left", "roll_right"], tr!("Roll")),
            entry(&["strafe_left", "strafe_right"], tr!("Slide sideways")),
            entry(&["pitch_up", "pitch_down"], tr!("Nose up, down")),
            entry(&["yaw_left", "yaw_right"], tr!("Nose left, right")),
            entry(&["throttle_full", "throttle_zero"], tr!("Full throttle, stop")),
            entry(&["reverse"], tr!("Reverse thrust")),
            entry(&["afterburner_lock"], tr!("Lock afterburner on")),
            entry(&["centre_mouse"], tr!("Centre the mouse")),
            entry(&["roll"], tr!("Roll by stick")),
            entry(&["throttle"], tr!("Throttle lever")),
        ],
    },
    Group {
        title: tr!("Targets"),
        column: 1,
        entries: &[
            entry(&["target_next", "target_previous"], tr!("Next, previous enemy")),
            entry(&["target_reticle"], tr!("What is ahead")),
            entry(&["target_attacker"], tr!("Your attacker")),
            entry(&["target_torpedo"], tr!("Nearest torpedo")),
            entry(&["target_primary"], tr!("The objective")),
            entry(&["target_part", "target_previous_part"], tr!("Next, previous part")),
            entry(&["target_friend", "target_previous_friend"], tr!("Next, previous friend")),
            entry(&["target_nearest_friend"], tr!("Nearest friend")),
            entry(&["smart_targeting"], tr!("Auto target on, off")),
        ],
    },
    Group {
        title: tr!("Weapons"),
        column: 1,
        entries: &[
            entry(&["next_missile"], tr!("Next missile")),
            entry(&["previous_missile"], tr!("Previous missile")),
            entry(&["next_guns"], tr!("Next guns")),
            entry(&["all_guns"], tr!("All guns together")),
            entry(&["alternate_guns"], tr!("Guns take turns")),
            entry(&["blind_fire"], tr!("Aim assist on, off")),
            entry(&["detonate"], tr!("Detonate")),
        ],
    },
    Group {
        title: tr!("Wing and mission"),
        column: 2,
        entries: &[
            entry(&["wing_attack"], tr!("Attack my target")),
            entry(&["wing_help"], tr!("Help me")),
            entry(&["wing_form_up", "wing_back_off"], tr!("Form up, back off")),
            entry(&["comms"], tr!("Radio")),
            entry(&["compress_time"], tr!("Speed up time")),
            entry(&["jump"], tr!("Jump")),
            entry(&["request_landing"], tr!("Ask to land")),
            entry(&["show_objectives"], tr!("All objectives")),
            entry(&["show_log"], tr!("Message log")),
        ],
    },
    Group {
        title: tr!("Power and devices"),
        column: 2,
        entries: &[
            entry(&["power_engines", "power_guns", "power_shields"], tr!("Engines, guns, shields")),
            entry(&["power_even"], tr!("Even the power out")),
            entry(&["shields_fore", "shields_aft"], tr!("Shields to front, rear")),
            entry(&["ecm"], tr!("Missile jammer")),
            entry(&["cloak"], tr!("Cloak")),
            entry(&["spectral"], tr!("Spectral shields")),
            entry(&["tractor"], tr!("Tractor beam")),
            entry(&["emergency_warp"], tr!("Emergency warp")),
            entry(&["console"], tr!("Command console")),
            entry(&["eject"], tr!("Eject")),
        ],
    },
    Group {
        title: tr!("Looking"),
        column: 3,
        entries: &[
            entry(&["free_look"], tr!("Look round (hold)")),
            entry(&["padlock"], tr!("Watch the target")),
            entry(&["next_view"], tr!("Change view")),
            entry(&["view_left", "view_right", "view_rear"], tr!("Look left, right, behind")),
            entry(&["view_flyby", "view_external"], tr!("Fly-by, outside view")),
            entry(&["view_target", "view_missile"], tr!("Target, missile view")),
            entry(&["look_left", "look_right"], tr!("Turn your head")),
            entry(&["look_up", "look_down"], tr!("Tilt your head")),
            entry(&["orbit_left", "orbit_right"], tr!("Orbit an outside view")),
            entry(&["orbit_up", "orbit_down"], tr!("Orbit up, down")),
            entry(&["orbit_in", "orbit_out"], tr!("Orbit nearer, further")),
            entry(&["radar_range"], tr!("Radar range")),
            entry(&["show_ladders"], tr!("Horizon ladders")),
        ],
    },
    Group {
        title: tr!("Game"),
        column: 3,
        entries: &[
            entry(&["show_controls"], tr!("This page")),
            entry(&["chat"], tr!("Chat")),
            entry(&["screenshot"], tr!("Screenshot")),
            entry(&["fullscreen"], tr!("Full screen")),
            entry(&["quit"], tr!("Quit")),
        ],
    },
];
