//! The keys of a munition's file. Triggers and actions declare their own.

use crate::beams::BeamTable;
use sortie_sdk::{
    abi::{root::Setting, space::TICKS_PER_SECOND},
    munition::{Firing, Nature, Stats},
    prelude::*,
    settings::Keys,
};

const SHORTEST_LOCK: Ticks = Ticks(100);
/// The speed that a beam is led for, in units a step.
const BEAM_SPEED: f64 = 1e9;

/// Every key that this module declares.
pub const KEYS: Keys = || {
    joined(&[
        MunitionFile::KEYS,
        DamageTable::KEYS,
        LockTable::KEYS,
        BeamTable::KEYS,
        BlockRecord::KEYS,
        ReactionRecord::KEYS,
    ])
};

/// The keys of several structs, as one list.
pub fn joined(structs: &[Keys]) -> Vec<Setting> {
    structs.iter().flat_map(|keys| keys()).collect()
}

sortie_sdk::choice! {
    /// What its owner's velocity does to a round's.
    pub enum VelocityMode {
        /// It leaves at its own speed, whatever its owner's.
        Own = "own",
        /// It adds its owner's velocity as it leaves.
        Inherited = "inherited",
        /// It keeps its velocity relative to its owner, however that flies afterwards.
        Stable = "stable",
    }
}

sortie_sdk::choice! {
    /// The sort of thing that a round has hit.
    pub enum Struck {
        /// Part of the landscape.
        Scenery = "scenery",
        /// A ship with someone aboard.
        Living = "living",
        /// A ship with nobody aboard, or a wreck.
        Inert = "inert",
    }
}

sortie_sdk::settings! {
    pub struct MunitionFile in "munition" {
        /// What players call it.
        title: Option<String>,
        /// Units a step as it leaves. There are 25 steps in a second. Only a beam may leave it out.
        #[setting(range = 0.0..=1e9)]
        speed: Option<f64>,
        /// What its owner's velocity does to its own.
        #[setting(default = VelocityMode::Own)]
        velocity: VelocityMode,
        /// How many ticks it lasts.
        #[setting(range = 1..=360_000)]
        life: u32,
        /// The most that chance turns it as it leaves, in degrees each way.
        #[setting(default = 0.0, range = 0.0..=180.0)]
        scatter: f64,
        /// What its own impact does, or what a beam does in a second.
        damage: DamageTable,
        /// How many a gun fires in a second.
        #[setting(default = 1.0, range = 0.01..=100.0)]
        fire_rate: f64,
        /// What a shot takes from the guns' charge. With none it takes a round.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        energy: f64,
        /// Whether its gun charges while it is held, and fires when it is let go.
        #[setting(default = false)]
        charged: bool,
        /// Whether turrets fire it from three times as far.
        #[setting(default = false)]
        flak: bool,
        /// How many a rack holds. It is a missile if it has any.
        #[setting(default = 0, range = 0..=10_000)]
        per_rack: u32,
        /// The afterburner fuel that a rack of it adds. A second's burn takes 100.
        #[setting(default = 0, range = 0..=1_000_000)]
        fuel: u32,
        /// The lock that it needs.
        lock: Option<LockTable>,
        /// Whether the player's are given no target, and so fly straight.
        #[setting(default = false)]
        unguided: bool,
        /// The chance that a countermeasure draws it off, in percent.
        #[setting(default = 50, range = 0..=100)]
        decoy: u32,
        /// Whether it can hurt the heaviest armour.
        #[setting(default = false)]
        torpedo: bool,
        /// Whether it flies on through the ships that it hits.
        #[setting(default = false)]
        rips: bool,
        /// How many times it bounces off scenery and capital ships.
        #[setting(default = 0, range = 0..=1000)]
        bounces: u32,
        /// The share of its speed that it keeps at each bounce.
        #[setting(default = 1.0, range = 0.0..=1.0)]
        bounce_speed: f64,
        /// It is a beam, and makes no round.
        beam: Option<BeamTable>,
        /// The type of ship that it flies as, in place of a round. That can be targeted and shot down.
        #[setting(names = "ships")]
        flies_as: Option<Located<String>>,
        /// Its blocks, from the nose back.
        block: Vec<Node>,
    }

    pub struct DamageTable in "munition.damage" {
        /// What it takes off a shield.
        #[setting(default = 0.0, range = 0.0..=1e9)]
        shield: f64,
        /// What it takes off bare armour.
        #[setting(default = 0.0, range = 0.0..=1e9)]
        hull: f64,
        /// What it takes off a component, if not the same.
        #[setting(range = 0.0..=1e9)]
        component: Option<f64>,
    }

    pub struct LockTable in "munition.lock" {
        /// How long it takes. It is never under 100.
        #[setting(default = 200, range = 0..=100_000)]
        ticks: u32,
        /// How far away it can be had.
        #[setting(default = 50_000.0, range = 0.0..=1e9)]
        range: f64,
    }

    pub struct BlockRecord in "munition.block" {
        /// What other blocks call it.
        name: Located<String>,
        /// The names of the blocks that it is welded to. A weld need only be named at one end.
        welds: Vec<Located<String>>,
        /// The velocity that it gains when it comes free, in the round's frame.
        #[setting(default = Vector::zeros(), range = -1e6..=1e6)]
        kick: Vector,
        /// What it does, and when.
        on: Vec<Node>,
    }

    pub struct ReactionRecord in "munition.block.on" {
        /// What it waits for.
        trigger: Located<String>,
        /// What it does then, once.
        action: Located<String>,
        /// How many ticks pass in between.
        #[setting(default = 0, range = 0..=360_000)]
        delay: u32,
        /// For an impact: what must have been hit.
        with: Option<Struck>,
        /// A munition that the action makes.
        munition: Option<Located<String>>,
    }
}

impl Struck {
    /// What the event `impact` calls it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Scenery => "scenery",
            Self::Living => "living",
            Self::Inert => "inert",
        }
    }
}

impl DamageTable {
    /// A blow of these amounts times a strength. Its other fields are for the caller to fill.
    pub fn blow(&self, strength: f32) -> Blow {
        Blow {
            shield: self.shield as f32 * strength,
            hull: self.hull as f32 * strength,
            component: self.component.unwrap_or(self.hull) as f32 * strength,
            ..Blow::default()
        }
    }
}

impl MunitionFile {
    /// Checks that its keys make sense together. `file` is what they were read from.
    pub fn check(&self, file: &Node) -> Result {
        if self.speed.is_none() && self.beam.is_none() {
            let error =
                Error::new("speed is missing here").help("add `speed = …` in units a step, or a `[beam]` table.");
            return Err(error.at(file.span));
        }
        if let Some(ship) = &self.flies_as
            && self.beam.is_some()
        {
            return Err(Error::new("a beam cannot be a ship too").help("delete `flies_as` or `[beam]`.").at(ship.span));
        }
        if let Some(block) = self.block.first()
            && (self.beam.is_some() || self.flies_as.is_some())
        {
            let error = Error::new("only a round has blocks, and this is a beam or a ship");
            return Err(error.help("delete the blocks.").at(block.span));
        }
        Ok(())
    }

    /// The velocity that it takes from whatever fires it.
    pub fn inherited(&self, firing: &Firing) -> Vector {
        match self.velocity {
            VelocityMode::Own => Vector::zeros(),
            VelocityMode::Inherited | VelocityMode::Stable => firing.carried.na(),
        }
    }

    /// What a gun or a rack needs to know of the munition with this name.
    pub fn stats(&self, kind: Name) -> Stats {
        let mut nature = Nature::default();
        nature.set(Nature::CHARGED, self.charged);
        nature.set(Nature::FLAK, self.flak);
        nature.set(Nature::NEEDS_LOCK, self.lock.is_some());
        nature.set(Nature::TORPEDO, self.torpedo);
        nature.set(Nature::UNGUIDED, self.unguided);
        let stats = Stats {
            kind,
            speed: self.speed.unwrap_or(0.0),
            lock_range: self.lock.as_ref().map_or(0.0, |lock| lock.range),
            life: self.life,
            interval: (f64::from(TICKS_PER_SECOND) / self.fire_rate) as u32,
            energy: self.energy as f32,
            per_rack: self.per_rack,
            lock_ticks: self.lock.as_ref().map_or(0, |lock| lock.ticks.max(SHORTEST_LOCK.0)),
            fuel: self.fuel,
            nature,
            reserved: 0,
        };
        let Some(beam) = &self.beam else { return stats };
        // It crosses its range at once, and must go out before its gun can charge again.
        Stats {
            speed: BEAM_SPEED,
            lock_range: beam.range,
            interval: stats.interval.max(beam.charge + self.life),
            nature: Nature(nature.0 | Nature::BEAM.0),
            ..stats
        }
    }

    /// What its own impact counts as.
    pub fn cause(&self) -> Cause {
        if self.torpedo {
            Cause::TORPEDO
        } else if self.per_rack > 0 {
            Cause::MISSILE
        } else {
            Cause::SHOT
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A munition with these keys, and the two that every one needs.
    pub fn read(keys: Fields) -> MunitionFile {
        let table = keys.with("speed", 400.0).with("life", 100);
        MunitionFile::read(&Node::from_value("", &table.into())).unwrap()
    }

    #[test]
    fn a_lock_takes_at_least_100_ticks() {
        let lock_ticks = |ticks: u32| {
            let lock = Fields::default().with("ticks", ticks);
            read(Fields::default().with("lock", lock)).stats(Name::NONE).lock_ticks
        };
        assert_eq!(lock_ticks(60), 100);
        assert_eq!(lock_ticks(250), 250);
    }

    #[test]
    fn a_fire_rate_of_five_a_second_is_a_shot_every_20_ticks() {
        assert_eq!(read(Fields::default().with("fire_rate", 5.0)).stats(Name::NONE).interval, 20);
    }

    #[test]
    fn a_component_takes_the_hull_damage_unless_it_is_given_its_own() {
        let component_damage =
            |damage: Fields| read(Fields::default().with("damage", damage)).damage.blow(0.5).component;
        assert_eq!(component_damage(Fields::default().with("hull", 30.0)), 15.0);
        assert_eq!(component_damage(Fields::default().with("hull", 30.0).with("component", 8.0)), 4.0);
    }
}
