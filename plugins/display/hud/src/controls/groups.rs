//! What the list of controls says, and in which order. The keys that matter most come first.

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
pub const EXPLAINED_ELSEWHERE: [&str; 6] =
    ["comms_", "console_", "look_across", "look_along", "look_padlock", "fast_forward"];

const fn entry(actions: &'static [&'static str], label: &'static str) -> Entry {
    Entry { actions, label }
}

pub const GROUPS: &[Group] = &[
    Group {
        title: "Start here",
        column: 0,
        entries: &[
            entry(&["yaw", "pitch"], "Steer"),
            entry(&["throttle_up", "throttle_down"], "Faster, slower"),
            entry(&["afterburner"], "Afterburner"),
            entry(&["fire_guns"], "Fire the guns"),
            entry(&["launch_missile"], "Launch a missile"),
            entry(&["countermeasure"], "Drop a decoy"),
            entry(&["target_nearest"], "Target nearest enemy"),
            entry(&["match_speed"], "Match its speed"),
            entry(&["pause"], "Pause"),
        ],
    },
    Group {
        title: "Flying",
        column: 0,
        entries: &[
            entry(&["roll_left", "roll_right"], "Roll"),
            entry(&["strafe_left", "strafe_right"], "Slide sideways"),
            entry(&["pitch_up", "pitch_down"], "Nose up, down"),
            entry(&["yaw_left", "yaw_right"], "Nose left, right"),
            entry(&["throttle_full", "throttle_zero"], "Full throttle, stop"),
            entry(&["reverse"], "Reverse thrust"),
            entry(&["afterburner_lock"], "Lock afterburner on"),
            entry(&["centre_mouse"], "Centre the mouse"),
            entry(&["roll"], "Roll by stick"),
            entry(&["throttle"], "Throttle lever"),
        ],
    },
    Group {
        title: "Targets",
        column: 1,
        entries: &[
            entry(&["target_next", "target_previous"], "Next, previous enemy"),
            entry(&["target_reticle"], "What is ahead"),
            entry(&["target_attacker"], "Your attacker"),
            entry(&["target_torpedo"], "Nearest torpedo"),
            entry(&["target_primary"], "The objective"),
            entry(&["target_part", "target_previous_part"], "Next, previous part"),
            entry(&["target_friend", "target_previous_friend"], "Next, previous friend"),
            entry(&["target_nearest_friend"], "Nearest friend"),
            entry(&["smart_targeting"], "Auto target on, off"),
        ],
    },
    Group {
        title: "Weapons",
        column: 1,
        entries: &[
            entry(&["next_missile"], "Next missile"),
            entry(&["previous_missile"], "Previous missile"),
            entry(&["next_guns"], "Next guns"),
            entry(&["all_guns"], "All guns together"),
            entry(&["alternate_guns"], "Guns take turns"),
            entry(&["blind_fire"], "Aim assist on, off"),
            entry(&["detonate"], "Detonate"),
        ],
    },
    Group {
        title: "Wing and mission",
        column: 2,
        entries: &[
            entry(&["wing_attack"], "Attack my target"),
            entry(&["wing_help"], "Help me"),
            entry(&["wing_form_up", "wing_back_off"], "Form up, back off"),
            entry(&["comms"], "Radio"),
            entry(&["compress_time"], "Speed up time"),
            entry(&["jump"], "Jump"),
            entry(&["request_landing"], "Ask to land"),
            entry(&["show_objectives"], "All objectives"),
            entry(&["show_log"], "Message log"),
        ],
    },
    Group {
        title: "Power and devices",
        column: 2,
        entries: &[
            entry(&["power_engines", "power_guns", "power_shields"], "Engines, guns, shields"),
            entry(&["power_even"], "Even the power out"),
            entry(&["shields_fore", "shields_aft"], "Shields to front, rear"),
            entry(&["ecm"], "Missile jammer"),
            entry(&["cloak"], "Cloak"),
            entry(&["spectral"], "Spectral shields"),
            entry(&["tractor"], "Tractor beam"),
            entry(&["emergency_warp"], "Emergency warp"),
            entry(&["console"], "Command console"),
            entry(&["eject"], "Eject"),
        ],
    },
    Group {
        title: "Looking",
        column: 3,
        entries: &[
            entry(&["free_look"], "Look round (hold)"),
            entry(&["padlock"], "Watch the target"),
            entry(&["next_view"], "Change view"),
            entry(&["view_left", "view_right", "view_rear"], "Look left, right, behind"),
            entry(&["view_flyby", "view_external"], "Fly-by, outside view"),
            entry(&["view_target", "view_missile"], "Target, missile view"),
            entry(&["look_left", "look_right"], "Turn your head"),
            entry(&["look_up", "look_down"], "Tilt your head"),
            entry(&["orbit_left", "orbit_right"], "Orbit an outside view"),
            entry(&["orbit_up", "orbit_down"], "Orbit up, down"),
            entry(&["orbit_in", "orbit_out"], "Orbit nearer, further"),
            entry(&["radar_range"], "Radar range"),
            entry(&["show_ladders"], "Horizon ladders"),
        ],
    },
    Group {
        title: "Game",
        column: 3,
        entries: &[
            entry(&["show_controls"], "This page"),
            entry(&["screenshot"], "Screenshot"),
            entry(&["fullscreen"], "Full screen"),
            entry(&["quit"], "Quit"),
        ],
    },
];
