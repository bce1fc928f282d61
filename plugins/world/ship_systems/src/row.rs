//! One ship's systems, and how well each works.

use crate::keys::{Service, Settings, SystemsTable, Upgrade};
use sortie_sdk::prelude::*;

pub const MOST_CREW: usize = 16;
/// How many systems a row has room for.
const MOST_SYSTEMS: usize = 16;
/// A system is damaged below this share of its health.
const DAMAGED_BELOW: f32 = 0.7;
/// A system is offline at this share of its health, and below.
const OFFLINE_AT: f32 = 0.25;
/// The share of its usual output that a damaged system gives.
const DAMAGED_OUTPUT: f64 = 0.5;
/// The share of its range that a fading scanner has just before it goes offline.
const LEAST_SCANNER_OUTPUT: f64 = 0.15;
/// What [`SystemsRow::jobs`] holds for someone who is mending nothing.
const NO_JOB: u8 = 0;

sortie_sdk::choice! {
    pub enum SystemKind {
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
    pub enum Condition {
        Working = "working",
        Damaged = "damaged",
        Offline = "offline",
    }
}

impl SystemKind {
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

    /// Its bit in [`SystemsRow::fitted`].
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether it is switched off while the capacitor is flat.
    fn needs_charge(self) -> bool {
        matches!(self, Self::Lasers | Self::Shields | Self::TractorBeam | Self::Cloak)
    }

    /// Whether its damage shortens a range.
    fn is_ranged_scanner(self) -> bool {
        matches!(self, Self::LongRangeScanner | Self::SectorScanner)
    }
}

sortie_sdk::plain! {
    /// The column `systems`. Recordings hash its bytes, so the order and the sizes of its fields are fixed.
    pub struct SystemsRow {
        /// What the tractor beam holds.
        pub towed: Object,
        /// What the target scanner is reading.
        pub scan_target: Object,
        /// The share of that reading that is done.
        pub scan_progress: f32,
        /// A bit for each system that the ship has.
        pub fitted: u32,
        /// The share of its health that each system has lost.
        pub damage: [f32; MOST_SYSTEMS],
        /// What the damage of a hit is multiplied by.
        pub fragility: f32,
        /// The share of a system that is mended in a second with nobody on it.
        pub repair_rate: f32,
        /// The energy in the capacitor.
        pub charge: f32,
        /// The energy that the capacitor holds. With none, the systems need none.
        pub capacity: f32,
        /// The energy that the capacitor gains in a second.
        pub recharge: f32,
        /// 1 from when the capacitor runs out until it has some charge again.
        pub is_flat: u32,
        /// The rounds in the torpedo hold.
        pub torpedoes: u32,
        /// The share of the next of them that has been loaded.
        pub reload_progress: f32,
        /// A bit for each upgrade.
        pub upgrades: u32,
        /// The state of a generator that nothing else uses.
        pub random: u32,
        /// How many people are aboard.
        pub crew_count: u32,
        /// A bit for each of them who is down.
        pub crew_down: u32,
        /// How many reliefs have been taken on.
        pub reliefs_taken: u32,
        /// For how many seconds the doctor has been at work on a patient.
        pub treatment_seconds: u32,
        /// For each of the crew, one more than the number of the system that they are mending, or 0.
        jobs: [u8; MOST_CREW],
        /// For each of the crew, which of the type's reliefs they are, from 1. It is 0 for the first crew.
        pub reliefs: [u8; MOST_CREW],
        /// The tick from which each service can be had again.
        pub service_due: [u32; Service::ALL.len()],
    }
}

impl SystemsRow {
    /// The row of a new ship, whose own generator is in the state `seed`.
    pub fn new(keys: &SystemsTable, seed: u32) -> Self {
        Self {
            fitted: keys.list.iter().fold(0, |bits, system| bits | system.bit()),
            fragility: keys.fragility as f32,
            repair_rate: 1.0 / keys.repair_seconds as f32,
            charge: keys.capacitor as f32,
            capacity: keys.capacitor as f32,
            recharge: keys.recharge as f32,
            torpedoes: keys.hold,
            random: !seed,
            crew_count: keys.crew.len() as u32,
            ..Self::default()
        }
    }

    pub fn has(&self, system: SystemKind) -> bool {
        self.fitted & system.bit() != 0
    }

    /// The systems that the ship has.
    pub fn systems(&self) -> impl Iterator<Item = SystemKind> {
        SystemKind::ALL.into_iter().filter(|&system| self.has(system))
    }

    pub fn has_upgrade(&self, upgrade: Upgrade) -> bool {
        self.upgrades & (1 << upgrade as u32) != 0
    }

    pub fn add_upgrade(&mut self, upgrade: Upgrade) {
        self.upgrades |= 1 << upgrade as u32;
    }

    pub fn has_capacitor(&self) -> bool {
        self.capacity > 0.0
    }

    /// The share of its health that a system has left.
    pub fn health(&self, system: SystemKind) -> f32 {
        1.0 - self.damage[system as usize]
    }

    /// Takes a share of its health from a system.
    pub fn add_damage(&mut self, system: SystemKind, share: f32) {
        let damage = &mut self.damage[system as usize];
        *damage = (*damage + share).min(1.0);
    }

    pub fn condition(&self, system: SystemKind) -> Condition {
        match self.health(system) {
            health if health <= OFFLINE_AT => Condition::Offline,
            health if health < DAMAGED_BELOW => Condition::Damaged,
            _ => Condition::Working,
        }
    }

    /// How well a system works, from 0 to 1. One that is not listed never fails.
    pub fn output(&self, system: SystemKind, settings: &Settings) -> f64 {
        if self.is_flat != 0 && system.needs_charge() && self.has(system) {
            return 0.0;
        }
        match self.condition(system) {
            Condition::Working => 1.0,
            Condition::Offline => 0.0,
            Condition::Damaged if !system.is_ranged_scanner() => DAMAGED_OUTPUT,
            Condition::Damaged if settings.scanners_fade => {
                let share_left = (self.health(system) - OFFLINE_AT) / (DAMAGED_BELOW - OFFLINE_AT);
                LEAST_SCANNER_OUTPUT + (1.0 - LEAST_SCANNER_OUTPUT) * f64::from(share_left)
            }
            Condition::Damaged => 1.0,
        }
    }

    /// The numbers of everyone aboard.
    pub fn crew(&self) -> std::ops::Range<usize> {
        0..self.crew_count as usize
    }

    pub fn is_down(&self, member: usize) -> bool {
        self.crew_down & (1 << member) != 0
    }

    pub fn set_down(&mut self, member: usize, is_down: bool) {
        if is_down {
            self.crew_down |= 1 << member;
        } else {
            self.crew_down &= !(1 << member);
        }
    }

    /// The numbers of those who are not down.
    pub fn standing_crew(&self) -> impl Iterator<Item = usize> {
        self.crew().filter(|&member| !self.is_down(member))
    }

    /// The system that someone has been told to mend.
    pub fn job_of(&self, member: usize) -> Option<SystemKind> {
        let index = usize::from(self.jobs[member]).checked_sub(1)?;
        SystemKind::ALL.get(index).copied()
    }

    pub fn set_job(&mut self, member: usize, job: Option<SystemKind>) {
        self.jobs[member] = job.map_or(NO_JOB, |system| system as u8 + 1);
    }

    /// Draws a number below a count, from the row's own generator.
    pub fn random_below(&mut self, count: usize) -> usize {
        let mut random = Random(self.random);
        let number = random.draw() as usize % count.max(1);
        self.random = random.0;
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(scanners_fade: bool) -> Settings {
        Settings { fighters: true, fragile_bridge: true, scanners_fade, warp_factors: true, torpedo: None }
    }

    fn with_damage(system: SystemKind, share: f32) -> SystemsRow {
        let mut row = SystemsRow { fitted: system.bit(), ..SystemsRow::default() };
        row.add_damage(system, share);
        row
    }

    #[test]
    fn a_system_is_damaged_below_70_per_cent_and_offline_at_25() {
        let condition = |lost| with_damage(SystemKind::Engines, lost).condition(SystemKind::Engines);
        assert_eq!(condition(0.29), Condition::Working);
        assert_eq!(condition(0.31), Condition::Damaged);
        assert_eq!(condition(0.74), Condition::Damaged);
        assert_eq!(condition(0.75), Condition::Offline);
    }

    #[test]
    fn a_scanner_halfway_through_being_damaged_has_the_mean_of_15_and_100_per_cent() {
        let row = with_damage(SystemKind::SectorScanner, 1.0 - (0.25 + 0.7) / 2.0);
        assert!((row.output(SystemKind::SectorScanner, &settings(true)) - 0.575).abs() < 1e-6);
        assert_eq!(row.output(SystemKind::SectorScanner, &settings(false)), 1.0);
    }

    #[test]
    fn a_flat_capacitor_stops_listed_lasers_but_not_the_engines_or_unlisted_shields() {
        let fitted = SystemKind::Lasers.bit() | SystemKind::Engines.bit();
        let row = SystemsRow { fitted, is_flat: 1, ..SystemsRow::default() };
        assert_eq!(row.output(SystemKind::Lasers, &settings(true)), 0.0);
        assert_eq!(row.output(SystemKind::Engines, &settings(true)), 1.0);
        assert_eq!(row.output(SystemKind::Shields, &settings(true)), 1.0);
    }
}
