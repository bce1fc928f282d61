//! The keys of a mission file that this plugin reads. Other plugins declare their own.

use sortie_sdk::{
    abi::host::world::{MAX_OBJECTS, SEATS},
    prelude::*,
};

/// How far from the origin a ship may start, along each axis.
pub const FARTHEST: f64 = 1e12;

sortie_sdk::choice! {
    pub enum SideWord {
        Friendly = "friendly",
        Hostile = "hostile",
        Neutral = "neutral",
        Team1 = "team1",
        Team2 = "team2",
        Team3 = "team3",
        Team4 = "team4",
        Team5 = "team5",
        Team6 = "team6",
        Team7 = "team7",
        Team8 = "team8",
    }
}

impl SideWord {
    /// Each word, as a command lists its choices.
    pub const ALL: &[&str] =
        &["friendly", "hostile", "neutral", "team1", "team2", "team3", "team4", "team5", "team6", "team7", "team8"];
}

impl From<SideWord> for Side {
    fn from(word: SideWord) -> Self {
        match word {
            SideWord::Friendly => Self::FRIENDLY,
            SideWord::Hostile => Self::HOSTILE,
            SideWord::Neutral => Self::NEUTRAL,
            SideWord::Team1 => Self::team(1),
            SideWord::Team2 => Self::team(2),
            SideWord::Team3 => Self::team(3),
            SideWord::Team4 => Self::team(4),
            SideWord::Team5 => Self::team(5),
            SideWord::Team6 => Self::team(6),
            SideWord::Team7 => Self::team(7),
            SideWord::Team8 => Self::team(8),
        }
    }
}

/// The turn that a record's three angles stand for.
pub fn facing(heading: f64, pitch: f64, roll: f64) -> Rotation {
    about_y(heading.to_radians()) * about_x(pitch.to_radians()) * about_z(roll.to_radians())
}

sortie_sdk::settings! {
    pub struct MissionFile in "mission" {
        /// The mission's name.
        title: Option<String>,
        /// What is typed out during the player's launch.
        date: Option<String>,
        /// The ids of the plugins that it cannot be flown without.
        needs: Vec<Located<String>>,
        /// The ships, in the order in which they are made.
        ship: Vec<ShipRecord>,
        /// Named places, to fly to or patrol between.
        point: Vec<PointRecord>,
        /// Named lists of ships, flight groups and other squads.
        squad: Vec<SquadRecord>,
    }

    pub struct ShipRecord in "mission.ship" {
        /// What scripts, other ships and the trace call it.
        name: Located<String>,
        /// The name of a file in ships/.
        r#type: Located<String>,
        /// What players call it, in place of its name. With `count`, {number} stands for each one's number.
        title: Option<String>,
        /// With `count`, a title for each in turn. Any that are left over take `title`.
        titles: Vec<String>,
        /// What a scan finds in it, in any words. With it, even if it is empty, players can scan the ship.
        cargo: Option<String>,
        /// With `count`, a cargo for each in turn. Any that are left over take `cargo`.
        cargoes: Vec<String>,
        /// Whose side it is on, if not its type's.
        side: Option<SideWord>,
        /// Where it starts.
        #[setting(default = Vector::zeros(), range = -FARTHEST..=FARTHEST)]
        position: Vector,
        /// Degrees about Y. At 90 its nose points along +X.
        #[setting(default = 0.0, range = -3600.0..=3600.0)]
        heading: f64,
        /// Degrees that its nose is then lifted by.
        #[setting(default = 0.0, range = -3600.0..=3600.0)]
        pitch: f64,
        /// Degrees that it is then rolled to the right by.
        #[setting(default = 0.0, range = -3600.0..=3600.0)]
        roll: f64,
        /// The ship or point that its position and angles are measured from, as that stands when it is made.
        relative_to: Option<Located<String>>,
        /// What its model's size is multiplied by.
        #[setting(default = 1.0, range = 0.1..=10.0)]
        size: f64,
        /// Whether a player may fly it. Such ships are the seats, in order, and any that nobody takes is a wingman.
        player: Option<Located<bool>>,
        /// It only exists in a game of at least this many seats.
        #[setting(default = 1, range = 1..=SEATS)]
        min_seats: u32,
        /// Its flight group.
        group: Option<Located<String>>,
        /// The state of its own random generator, in place of one drawn from the game's.
        random_state: Option<u32>,
        /// Whether it is kept out of the mission until the command `create` asks for it.
        #[setting(default = false)]
        reserve: bool,
        /// Makes this many, with numbers after the name. The name itself becomes their flight group's.
        #[setting(range = 1..=MAX_OBJECTS)]
        count: Option<Located<u32>>,
        /// How far each of those is from the one before.
        #[setting(default = Vector::new(3000.0, 0.0, 0.0), range = -1e7..=1e7)]
        spacing: Vector,
        /// In place of that, how far chance may move each one, along each axis.
        #[setting(range = 0.0..=1e9)]
        scatter: Option<Vector>,
        /// How many degrees chance may turn each one by, either way: its heading, pitch and roll.
        #[setting(range = 0.0..=180.0)]
        scatter_angles: Option<Vector>,
        /// How many times larger or smaller chance may make each one.
        #[setting(default = 1.0, range = 1.0..=10.0)]
        scatter_size: f64,
        /// How many are added to `count` for each seat after the first. The sum is rounded down.
        #[setting(default = 0.0, range = 0.0..=10_000.0)]
        count_per_seat: f64,
        /// Makes `count` ships this many times over, each wave when the ones before have been beaten.
        #[setting(range = 1..=MAX_OBJECTS)]
        waves: Option<Located<u32>>,
        /// The next wave is sent once no more than this many ships are left, so that waves can overlap.
        #[setting(default = 0)]
        wave_threshold: u32,
        /// How many ticks the next wave then takes to come.
        #[setting(default = 0, range = 0..=10_000_000)]
        wave_delay: u32,
        /// It is made again this many ticks after its wreck has gone.
        #[setting(range = 1..=10_000_000)]
        respawn: Option<u32>,
    }

    pub struct PointRecord in "mission.point" {
        /// What scripts and orders call it.
        name: Located<String>,
        /// What players call it, in place of its name.
        title: Option<String>,
        /// Where it is.
        #[setting(range = -FARTHEST..=FARTHEST)]
        position: Vector,
        /// The way that ships face when they jump to it, in degrees about Y.
        #[setting(default = 0.0, range = -3600.0..=3600.0)]
        heading: f64,
        /// Degrees that its nose is then lifted by.
        #[setting(default = 0.0, range = -3600.0..=3600.0)]
        pitch: f64,
        /// Degrees that it is then rolled to the right by.
        #[setting(default = 0.0, range = -3600.0..=3600.0)]
        roll: f64,
        /// The route that it is the next point of.
        group: Option<Located<String>>,
    }

    pub struct SquadRecord in "mission.squad" {
        /// What scripts and launches call it.
        name: Located<String>,
        /// The names of its ships, flight groups and squads.
        members: Vec<Located<String>>,
    }
}

impl ShipRecord {
    pub fn is_for_a_player(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.value)
    }

    /// Whether it makes ships with numbers after its name.
    pub fn is_numbered(&self) -> bool {
        self.count.is_some() || self.waves.is_some() || self.count_per_seat > 0.0
    }

    /// How many ships it makes at once, in a game of so many seats.
    pub fn wave_size(&self, seats: usize) -> u32 {
        let extra = self.count_per_seat * seats.saturating_sub(1) as f64;
        self.count.as_ref().map_or(1, |count| count.value) + extra as u32
    }

    /// How many ships it makes in all its waves.
    pub fn total(&self, seats: usize) -> Result<u32> {
        let Some(waves) = &self.waves else { return Ok(self.wave_size(seats)) };
        if self.is_for_a_player() || self.respawn.is_some() {
            let error = Error::new("ships that come in waves cannot have `player` or `respawn`");
            return Err(error.help("delete one or the other.").at(waves.span));
        }
        Ok(self.wave_size(seats).saturating_mul(waves.value))
    }

    /// The name of one of the ships that `count` makes. The first is copy 0.
    pub fn name_of_copy(&self, copy: u32) -> Located<String> {
        Located { value: format!("{}{}", self.name.value, copy + 1), span: self.name.span }
    }

    /// The flight group that its ships fly in.
    pub fn flight_group(&self) -> Option<&str> {
        match &self.group {
            Some(group) => Some(&group.value),
            None if self.is_numbered() => Some(&self.name.value),
            None => None,
        }
    }
}
