//! The words after `on =` in files of lines, which say what each line is for.
//!
//! Mods' files use them, so they never change, whatever becomes of the events that lead to them.

/// What the squadron's controller speaks of.
pub mod controller {
    use sortie_sdk::events::Fate;

    pub const KILL: &str = "kill";
    pub const TORPEDO_KILL: &str = "torpedo_kill";
    pub const POD_KILL: &str = "pod_kill";
    pub const WINGMAN_LOST: &str = "wingman_lost";
    pub const MISSILE: &str = "missile";
    pub const LAND: &str = "land";
    /// Each call to take a jump, in turn.
    pub const JUMP_CALLS: [&str; 5] = ["jump", "jump_reminder", "jump_reminder", "jump_reminder", "jump_last"];
    /// The player is doomed, and should get out.
    pub const EJECT: &str = "eject";
    pub const FRIENDLY_FIRE: &str = "friendly_fire";
    pub const RECALLED: &str = "recalled";
    pub const ACE: &str = "ace";
    pub const ACE_KILL: &str = "ace_kill";
    pub const BEAM: &str = "beam";
    pub const BEAM_ON_YOU: &str = "beam_on_you";
    pub const FLAK: &str = "flak";
    pub const TORPEDOES: &str = "torpedoes";
    pub const COMPONENT_KILL: &str = "component_kill";
    pub const COMPONENT_LOST: &str = "component_lost";
    pub const GIANT_KILL: &str = "giant_kill";
    pub const GIANT_LOST: &str = "giant_lost";
    const RESCUED: &str = "rescued";
    const CAPTURED: &str = "captured";
    const KILLED: &str = "killed";

    /// The occasion of first meeting a type of enemy.
    pub fn met(kind: &str) -> String {
        format!("met_{kind}")
    }

    /// The occasion for what has become of a player's pod. A fate that a mod adds is an occasion of the same name.
    pub fn for_fate(event: &Fate) -> &str {
        match &*event.fate {
            "rescued" => RESCUED,
            "captured" => CAPTURED,
            "killed" => KILLED,
            of_a_mod => of_a_mod,
        }
    }
}

/// What a wingman or an enemy speaks of, beside their answers to each [`WingOrder`](crate::caller::WingOrder).
pub mod pilot {
    pub const KILL: &str = "kill";
    pub const TROUBLE: &str = "trouble";
    pub const DYING: &str = "dying";
    pub const EJECT: &str = "eject";
    pub const POD_SEEN: &str = "pod_seen";
    pub const TAUNT: &str = "taunt";
    pub const PROVOKED: &str = "provoked";
    /// An enemy comes near. One who has such a line is an ace.
    pub const ARRIVE: &str = "arrive";
    pub const HURT: &str = "hurt";
    pub const GIANT_KILL: &str = "giant_kill";
    /// They cannot take an order just now.
    pub const BUSY: &str = "busy";
    /// They are already doing as they are told.
    pub const ALREADY: &str = "already";
    pub const STATUS_GOOD: &str = "status_good";
    pub const STATUS_FAIR: &str = "status_fair";
    pub const STATUS_POOR: &str = "status_poor";
}

/// What a player's carrier answers.
pub mod carrier {
    pub const LANDING_GOOD: &str = "landing_good";
    pub const LANDING_PARTIAL: &str = "landing_partial";
    pub const LANDING_POOR: &str = "landing_poor";
    pub const LANDING_REFUSED: &str = "landing_refused";
    pub const BACKUP: &str = "backup";
    pub const BACKUP_REFUSED: &str = "backup_refused";
}

/// What a player says, beside each [`WingOrder`](crate::caller::WingOrder).
pub mod player {
    pub const LAND: &str = "land";
    pub const BACKUP: &str = "backup";

    /// The occasion of a taunt. They are numbered from 1.
    pub fn taunt(number: usize) -> String {
        format!("taunt_{number}")
    }
}
