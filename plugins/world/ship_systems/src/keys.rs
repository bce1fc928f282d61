//! What the config, a ship type and a mission can say.

use crate::row::{MOST_CREW, SystemKind};
use sortie_sdk::{abi::root::Setting, prelude::*, words};

sortie_sdk::choice! {
    pub enum Upgrade {
        /// A warp takes a third of the energy.
        JumpDrive = "jump_drive",
        /// The guns recharge half as fast again.
        LaserCouplings = "laser_couplings",
        /// A laser type: every shot deals half as much again.
        PhasedLasers = "phased_lasers",
        /// A shield type: half as much again, recharged as soon.
        LayeredShields = "layered_shields",
        /// The last rack is filled.
        AntimatterTorpedoes = "antimatter_torpedoes",
    }
}

sortie_sdk::choice! {
    pub enum Service {
        /// Mends every system, and the armour.
        Repairs = "repairs",
        /// Brings round whoever is down.
        Medical = "medical",
        /// Fills the capacitor, the torpedo hold and the hangar.
        Supplies = "supplies",
        /// Relieves whoever is down, or else lends a hand.
        Crew = "crew",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether fighters have the systems that their types list.
        #[switch(improvement, original = false, improved = true)]
        fighters: bool,
        /// Whether hits can damage the viewscreen and navigation.
        #[setting(default = true)]
        fragile_bridge: bool,
        /// Whether a scanner's range shrinks with its damage. If not, it is whole until the scanner is offline.
        #[setting(default = true)]
        scanners_fade: bool,
        /// Whether the console's `warp` takes a factor, to travel at.
        #[setting(default = true, formerly = false, hidden)]
        warp_factors: bool,
        /// The munition that every torpedo hold loads, in place of the ship's own.
        torpedo: Option<String>,
    }

    pub struct SystemsTable in "ship.systems" {
        /// The systems that it has.
        list: Vec<SystemKind>,
        /// How easily they break. At 1, the loss of a ninth of a quadrant's armour may wreck one.
        #[setting(default = 1.0, range = 0.0..=1000.0)]
        fragility: f64,
        /// How long a wrecked system takes to become whole with nobody working on it.
        #[setting(default = 40.0, range = 1.0..=1e5)]
        repair_seconds: f64,
        /// The energy that its capacitor holds. With none, its systems need none.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        capacitor: f64,
        /// What the capacitor gains in a second.
        #[setting(default = 14.0, range = 0.0..=1e6)]
        recharge: f64,
        /// How many rounds its torpedo hold has for its first rack.
        #[setting(default = 0, range = 0..=100_000)]
        hold: u32,
        /// Who is aboard.
        crew: Vec<Located<CrewKeys>>,
        /// The names of those who can be taken on at a base, in turn.
        reliefs: Vec<String>,
        /// What it does for a friend that hails it.
        services: Vec<Service>,
    }

    pub struct CrewKeys in "ship.systems.crew" {
        /// What they are called, in one word.
        name: String,
        /// Where they stand: "helm", "weapons", "engineering", "science", "comms", "flight", "doctor", or a mod's.
        post: String,
    }

    pub struct MissionKeys in "mission" {
        /// The places that a warp drive can reach.
        sector: Vec<SectorKeys>,
    }

    pub struct SectorKeys in "mission.sector" {
        /// The name of the point at its middle, where ships arrive.
        name: Located<String>,
        /// Its file in skies/.
        #[setting(names = "skies")]
        sky: Option<String>,
    }

    pub struct ShipKeys in "mission.ship" {
        /// The upgrades that it has. Those of a ship of the class "cargo" go to whoever draws it aboard.
        holds: Vec<Upgrade>,
    }
}

impl SystemsTable {
    /// Refuses a crew that is larger than a row has room for.
    pub fn check(&self) -> Result {
        if let Some(extra) = self.crew.get(MOST_CREW) {
            let error = Error::new(format_args!("a ship can have a crew of {MOST_CREW}"));
            return Err(error.help("list only those who take orders.").at(extra.span));
        }
        Ok(())
    }
}

impl Upgrade {
    pub const ALL: [Self; 5] =
        [Self::JumpDrive, Self::LaserCouplings, Self::PhasedLasers, Self::LayeredShields, Self::AntimatterTorpedoes];
}

impl Service {
    pub const ALL: [Self; 4] = [Self::Repairs, Self::Medical, Self::Supplies, Self::Crew];
}

/// A choice's word in files.
pub fn word_of(choice: &impl Read) -> String {
    choice.value().text().unwrap_or_default().into()
}

/// The choice that a word stands for.
pub fn parse_choice<T: Read>(word: &str) -> Result<T> {
    T::read(&Node::from_value("", &word.to_owned().into()))
        .map_err(|_| words::unknown(format_args!("{word:?} is not one of the choices"), word, &choices_of::<T>()))
}

/// The words of a choice.
pub fn choices_of<T: Read>() -> Vec<String> {
    let mut setting = Setting::default();
    T::describe(&mut setting);
    setting.choices.iter().map(ToString::to_string).collect()
}
