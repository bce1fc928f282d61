//! What the original does in some missions and not in others. It goes by the number in the file's name.

use sortie_sdk::prelude::*;

/// The numbers of the ship types that scripts and rules treat in a way of their own.
pub mod kind {
    pub const YAMATO: u16 = 0x0D;
    pub const VICTORIOUS: u16 = 0x11;
    pub const NANNY: u16 = 0x18;
    pub const LIMPET_CAR: u16 = 0x1D;
    pub const RIPPER: u16 = 0x1F;
    pub const KAMOV: u16 = 0x2D;
    pub const ADVANCED_GATE: u16 = 0x6E;
    pub const HOOP: u16 = 0x83;
    pub const KRASNY: u16 = 0x9A;
    pub const BREAKAWAY: u16 = 0xA8;
    pub const SUN_MARKER: u16 = 0x3DC;
    pub const NEBULA_MARKER: u16 = 0x3DD;
    pub const CARGO_PODS: [u16; 2] = [0x91, 0x92];
    /// The Dark Reign, the Boridin and the rogue base.
    pub const WITH_CANNON: [u16; 3] = [0x44, 0x48, 0xA5];
    /// Both gates, the Boridin and its breakaway.
    pub const PROOF_AGAINST_BLAST: [u16; 4] = [0x6D, ADVANCED_GATE, 0x48, BREAKAWAY];
    /// The ships besides fighters that count as kills: the Kamov, the Kurgan, the Gurevich and the Antanov.
    pub const WORTH_A_KILL: [u16; 4] = [KAMOV, 0x3C, 0x3E, 0x46];
}

/// How many types a player can fly, and the number of the first one's twin.
const FLYABLE_KINDS: u16 = 12;
const FIRST_TWIN: u16 = 0xF4;
/// From this mission on the squadron has its new name, and its ships their new paint.
const FIRST_OF_TIGERS: usize = 14;
/// The first half of this one is flown in Kamovs, and its second half follows with no record between.
pub const TWO_PART_MISSION: usize = 25;
const SECOND_PART: usize = 251;
/// What several players fly in place of mission 3.
const THIRD_FOR_SEVERAL: usize = 311;

pub fn is_training(mission: usize) -> bool {
    (30..=35).contains(&mission)
}

/// Whether a script that ends the mission with `TerminateMission` has thereby lost it.
pub fn is_lost_if_terminated(mission: usize) -> bool {
    mission < 28 || [SECOND_PART, THIRD_FOR_SEVERAL].contains(&mission)
}

/// The type that a ship of the players' wing is made as.
pub fn wing_kind(mission: usize, kind: u16) -> u16 {
    if mission == TWO_PART_MISSION {
        kind::KAMOV
    } else if is_of_tigers(mission) && kind < FLYABLE_KINDS {
        FIRST_TWIN + kind
    } else {
        kind
    }
}

/// The pilots of the fifth and sixth ships of the players' wing in a campaign.
pub fn senior_pilots(mission: usize) -> [usize; 2] {
    match mission {
        ..=5 | THIRD_FOR_SEVERAL => [0xAC, 7],
        6..=13 => [0x78, 6],
        14..=22 => [0x78, 0],
        _ => [0x5F, 1],
    }
}

/// The tier whose missiles a ship has, by the one that its record asks for. Outside a campaign, that is in its first.
pub fn tier(mission: usize, is_campaign: bool, kind: u16, asked: u8) -> usize {
    const ENDS_OF_TIERS: [usize; 3] = [11, 19, 21];
    match asked {
        1..=3 => asked.into(),
        0 | 0xFF if is_campaign && kind < FLYABLE_KINDS && mission != THIRD_FOR_SEVERAL => {
            ENDS_OF_TIERS.iter().filter(|&&end| end < mission).count()
        }
        _ => 0,
    }
}

/// Whether the squadron has its new name by this mission.
fn is_of_tigers(mission: usize) -> bool {
    mission >= FIRST_OF_TIGERS && mission != THIRD_FOR_SEVERAL
}

/// In mission 8 the advanced gate's tunnel is as wide as the prototype's.
pub fn gate_radius(mission: usize, kind: u16) -> Option<f64> {
    if mission == 8 && kind == kind::ADVANCED_GATE { Some(344.0 * 70.0) } else { None }
}

/// How long a ship takes to come through a gate, if it comes slowly.
pub fn slow_passage(mission: usize, kind: u16) -> Option<Ticks> {
    if [16, 66].contains(&mission) && kind == kind::KRASNY { Some(Ticks(7692)) } else { None }
}

pub fn lifts_from_below(mission: usize) -> bool {
    mission == 26
}

pub fn missile_turret_wait(mission: usize) -> Ticks {
    Ticks(if mission == 28 { 1000 } else { 2000 })
}

/// Within this distance an ion cannon loses its lock on a player, where that is not as usual.
pub fn cannon_nearest(mission: usize) -> Option<f64> {
    if mission == 28 { Some(110_000.0) } else { None }
}

/// The radio file of whoever warns and guides the players.
pub fn controller(mission: usize) -> &'static str {
    if is_training(mission) {
        "sl_pilot82"
    } else if !is_of_tigers(mission) {
        "sl_early_pilot4"
    } else {
        "sl_pilot2"
    }
}

/// The radio file of a numbered pilot.
pub fn speaker(mission: usize, pilot: usize, side: Side) -> String {
    if side == Side::HOSTILE {
        format!("sl_enemy{pilot}")
    } else if !is_of_tigers(mission) {
        format!("sl_early_pilot{pilot}")
    } else {
        format!("sl_pilot{pilot}")
    }
}
