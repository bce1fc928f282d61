//! One ship's systems, and how well each works.

use crate::keys::{Settings, SystemsTable, Upgrade};
use sortie_sdk::prelude::*;

pub const MOST_CREW: usize = 16;
/// A system is damaged below the first share of its health, and offline at the second.
const SOUND: f32 = 0.7;
const BROKEN: f32 = 0.25;
/// What a damaged system gives, and the least that a fading scanner does.
const HALF: f64 = 0.5;
const FAINTEST: f64 = 0.15;

sortie_sdk::choice! {
    pub enum Unit {
        /// How far off the sector map sees ships.
        LongRangeScanner = "long_range_scanner",
        /// How far the radar and targeting reach.
        SectorScanner = "sector_scanner",
        /// What the commander sees outside.
        Viewscreen = "viewscreen",
        /// Keeps the crew on their feet.
        LifeSupport = "life_support",
        /// Turns the ship.
        Navigation = "navigation",
        /// Its speed.
        Engines = "engines",
        /// Its guns and turrets.
        Lasers = "lasers",
        /// Reloads the first rack.
        TorpedoHold = "torpedo_hold",
        /// Locks and fires what is in the racks.
        Launchers = "launchers",
        /// Holds the shields up.
        Shields = "shields",
        /// Aims, locks and answers questions.
        Computer = "computer",
        /// Goes between sectors.
        WarpDrive = "warp_drive",
        /// Reads the target's state and cargo.
        TargetScanner = "target_scanner",
        /// Draws cargo aboard.
        TractorBeam = "tractor_beam",
        /// Works the ship's cloak.
        Cloak = "cloak",
    }
}

sortie_sdk::choice! {
    pub enum State {
        Working = "working",
        Damaged = "damaged",
        Offline = "offline",
    }
}

impl Unit {
    pub const ALL: [Self; 15] = [
        Self::LongRangeScanner,
        Self::SectorScanner,
        Self::Viewscreen,
        Self::LifeSupport,
        Self::Navigation,
        Self::Engines,
        Self::Lasers,
        Self::TorpedoHold,
        Self::Launchers,
        Self::Shields,
        Self::Computer,
        Self::WarpDrive,
        Self::TargetScanner,
        Self::TractorBeam,
        Self::Cloak,
    ];
}

sortie_sdk::plain! {
    /// The column `systems`.
    pub struct Plant {
        /// What the tractor beam holds.
        pub towed: Object,
        /// What the target scanner is reading, and below, the share that it has read.
        pub scanning: Object,
        pub scanned: f32,
        /// A bit for each system that it has.
        pub fitted: u32,
        /// The share of its health that each has lost.
        pub harm: [f32; 16],
        pub fragility: f32,
        /// The share of a system that is mended in a second with nobody on it.
        pub mending: f32,
        pub charge: f32,
        pub capacity: f32,
        pub recharge: f32,
        /// 1 from when the capacitor runs out until it has some charge again.
        pub is_starved: u32,
        /// The rounds in the torpedo hold, and the share of the next that has been loaded.
        pub hold: u32,
        pub loaded: f32,
        /// A bit for each upgrade.
        pub upgrades: u32,
        pub random: u32,
        /// How many are aboard, a bit for each who is down, and how many reliefs have been taken on.
        pub hands: u32,
        pub down: u32,
        pub relieved: u32,
        /// For how many seconds the doctor has been at work on a patient.
        pub nursed: u32,
        /// For each of the crew, one more than the system that they are mending, and than the relief that they are.
        pub jobs: [u8; MOST_CREW],
        pub reliefs: [u8; MOST_CREW],
        /// The tick from which each service can be had again.
        pub served_until: [u32; 4],
    }
}

impl Plant {
    pub fn new(keys: &SystemsTable, seed: u32) -> Self {
        Self {
            fitted: keys.list.iter().fold(0, |all, &unit| all | 1 << unit as u32),
            fragility: keys.fragility as f32,
            mending: 1.0 / keys.repair_seconds as f32,
            charge: keys.capacitor as f32,
            capacity: keys.capacitor as f32,
            recharge: keys.recharge as f32,
            hold: keys.hold,
            random: !seed,
            hands: keys.crew.len() as u32,
            ..Self::default()
        }
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.fitted & 1 << unit as u32 != 0
    }

    pub fn holds(&self, upgrade: Upgrade) -> bool {
        self.upgrades & 1 << upgrade as u32 != 0
    }

    pub fn units(&self) -> impl Iterator<Item = Unit> {
        Unit::ALL.into_iter().filter(|&unit| self.has(unit))
    }

    pub fn health(&self, unit: Unit) -> f32 {
        1.0 - self.harm[unit as usize]
    }

    pub fn state(&self, unit: Unit) -> State {
        match self.health(unit) {
            health if health <= BROKEN => State::Offline,
            health if health < SOUND => State::Damaged,
            _ => State::Working,
        }
    }

    /// How well a system works, from 0 to 1. One that is not listed never fails.
    pub fn output(&self, unit: Unit, settings: &Settings) -> f64 {
        let is_hungry = matches!(unit, Unit::Lasers | Unit::Shields | Unit::TractorBeam | Unit::Cloak);
        match (self.state(unit), unit) {
            _ if self.is_starved != 0 && is_hungry && self.has(unit) => 0.0,
            (State::Working, _) => 1.0,
            (State::Offline, _) => 0.0,
            (_, Unit::LongRangeScanner | Unit::SectorScanner) if settings.scanners_fade => {
                FAINTEST + (1.0 - FAINTEST) * f64::from((self.health(unit) - BROKEN) / (SOUND - BROKEN))
            }
            (_, Unit::LongRangeScanner | Unit::SectorScanner) => 1.0,
            _ => HALF,
        }
    }

    /// Draws a number below a count, from a generator that nothing else uses.
    pub fn draw(&mut self, count: usize) -> usize {
        let mut random = Random(self.random);
        let number = random.draw() as usize % count.max(1);
        self.random = random.0;
        number
    }
}
