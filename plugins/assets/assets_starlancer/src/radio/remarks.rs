//! Which retail lines are said on which of the radio's occasions.

use std::ops::RangeInclusive;

/// Lines for one occasion. Each is named by a voice, the stem, and a number of three digits.
pub struct Remarks {
    pub occasion: &'static str,
    stem: &'static str,
    /// With none, the stem is the whole name of the only line.
    numbers: Option<RangeInclusive<u32>>,
    digits: usize,
}

const fn on(occasion: &'static str, stem: &'static str, numbers: RangeInclusive<u32>) -> Remarks {
    Remarks { occasion, stem, numbers: Some(numbers), digits: 3 }
}

const fn one(occasion: &'static str, name: &'static str) -> Remarks {
    Remarks { occasion, stem: name, numbers: None, digits: 0 }
}

impl Remarks {
    pub fn names(&self, voice: &str) -> impl Iterator<Item = String> {
        let Self { stem, digits, .. } = *self;
        let names = match self.numbers.clone() {
            Some(numbers) => numbers.map(|number| format!("{voice}{stem}{number:0digits$}")).collect(),
            None => vec![format!("{voice}{stem}")],
        };
        names.into_iter()
    }
}

pub const WINGMAN: &[Remarks] = &[one("dying", "dth_001"), one("eject", "ejt_001"), on("pod_seen", "res_", 1..=3)];

pub const ANSWERS: &[Remarks] = &[
    on("busy", "_amt_", 1..=4),
    on("attack", "_amt_", 5..=8),
    on("already", "_amt_", 5..=8),
    on("back_off", "_bkoff_", 5..=9),
    on("help", "_hlpme_", 5..=8),
    on("status_poor", "_status_", 1..=4),
    on("status_fair", "_status_", 5..=8),
    on("status_good", "_status_", 9..=11),
    on("scold", "_cmon_", 1..=4),
    on("praise", "_iou_", 1..=4),
];

pub const MORE_ANSWERS: &[Remarks] = &[
    on("busy", "_amt_", 5..=8),
    on("attack", "_amt_", 9..=13),
    on("already", "_amt_", 9..=13),
    on("back_off", "_bkoff_", 7..=15),
    on("help", "_hlpme_", 7..=14),
    on("status_poor", "_status_", 1..=7),
    on("status_fair", "_status_", 8..=15),
    on("status_good", "_status_", 19..=24),
    on("scold", "_cmon_", 1..=12),
    on("praise", "_iou_", 1..=8),
];

pub const ENEMY: &[Remarks] = &[on("dying", "dth_", 1..=6), on("taunt", "tnt_", 1..=13)];
pub const PROVOKED: &[Remarks] = &[on("provoked", "_res_", 1..=24)];

/// A launch's line has no occasion.
pub const BRIDGE: &[Remarks] = &[
    on("", "bdg_", 1..=6),
    on("landing_good", "_lnd_", 1..=9),
    on("landing_partial", "_lnd_", 10..=16),
    on("landing_poor", "_lnd_", 17..=24),
    Remarks { digits: 2, ..on("landing_refused", "_lnd_den_", 1..=4) },
    on("backup", "_reqbk_", 1..=7),
    on("backup_refused", "_reqbk_", 8..=14),
];

pub const PLAYER: &[Remarks] = &[
    one("attack", "hud_001"),
    one("back_off", "hud_002"),
    one("help", "hud_003"),
    one("status", "hud_004"),
    one("scold", "hud_005"),
    one("praise", "hud_006"),
    one("taunt_1", "hud_007"),
    one("taunt_2", "hud_008"),
    one("taunt_3", "hud_009"),
    one("taunt_4", "hud_010"),
    one("taunt_5", "hud_011"),
    one("land", "hud_012"),
    one("backup", "hud_013"),
];

const CONTROLLER: &[Remarks] = &[
    on("kill", "plyrkl_", 1..=9),
    on("torpedo_kill", "trpkl_", 1..=6),
    on("pod_kill", "enmejt_", 1..=3),
    on("wingman_lost", "npcdth_", 1..=4),
    on("missile", "plck_", 1..=8),
    on("land", "moolnd_", 1..=3),
    on("jump", "jmp_", 1..=4),
    on("jump_reminder", "moo_w1", 1..=4),
    on("jump_reminder", "moo_w2", 1..=4),
    on("jump_reminder", "moo_w3", 1..=4),
    on("jump_last", "moo_w4", 1..=4),
    on("eject", "ejt_", 1..=8),
    one("rescued", "nanpkup"),
    one("captured", "antpkup"),
    one("killed", "ejtkll"),
    on("friendly_fire", "ff_", 1..=4),
    on("recalled", "ff_", 13..=23),
];

const INSTRUCTOR: &[Remarks] = &[one("land", "trnprm_001"), one("jump", "trnjmp_001")];

/// The lines that are one pilot's alone, and are named with no voice.
pub fn of_own(pilot: usize, is_enemy: bool) -> &'static [Remarks] {
    match (pilot, is_enemy) {
        (2 | 4, false) => CONTROLLER,
        (0x52, false) => INSTRUCTOR,
        (10, true) => const { &[on("provoked", "hs_res_", 1..=7)] },
        (15, true) => const { &[on("provoked", "ip_res_", 1..=14)] },
        (16, true) => const { &[on("provoked", "np_res_", 1..=10)] },
        (50, true) => const { &[on("provoked", "cm_res_", 1..=10)] },
        (131, true) => const { &[on("provoked", "al_res_", 1..=11)] },
        (133, true) => const { &[on("provoked", "rd_res_", 1..=6)] },
        _ => &[],
    }
}
