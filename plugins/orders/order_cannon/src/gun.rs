//! One ship's cannon: its keys, its parts, and what it is doing.

use sortie_sdk::{
    abi::game::munition::Beam,
    math::locate,
    parts::{find_part, find_parts},
    prelude::*,
    words,
};

sortie_sdk::choice! {
    /// What a rock, a wreck or a hull does when it comes between a cannon and its target.
    pub enum Cover {
        BreaksLock = "breaks_lock",
        TakesShot = "takes_shot",
        Ignored = "ignored",
    }
}

sortie_sdk::settings! {
    pub struct CannonTable in "ship.cannon" {
        /// The part that turns. Its child NAME.barrels, if it has one, pitches. Shooting either off stops the cannon.
        part: Located<String>,
        /// The munition whose look and sound the beam has.
        #[setting(names = "munitions")]
        munition: Located<String>,
        /// How many ticks it charges for, from the lock to the shot.
        #[setting(default = 950, range = 1..=360_000)]
        charge: u32,
        /// How many ticks the beam burns for, before it does its damage.
        #[setting(default = 100, range = 1..=360_000)]
        fire: u32,
        /// How many ticks it waits after a shot or a broken lock.
        #[setting(default = 0, range = 0..=360_000)]
        rest: u32,
        /// How many ticks the order siege_shot goes on trying for a lock.
        #[setting(default = 2500, range = 1..=360_000)]
        search: u32,
        /// The lock breaks beyond this distance from the cannon's pivot.
        #[setting(default = 190_000.0, range = 1.0..=1e7)]
        range: f64,
        /// The lock on a player breaks within this distance.
        #[setting(default = 8000.0, range = 0.0..=1e7)]
        nearest: f64,
        /// The lock breaks when the target is this many degrees off the barrel's line.
        #[setting(default = 25.0, range = 0.1..=180.0)]
        arc: f64,
        /// How fast it turns, in degrees a second.
        #[setting(default = 11.5, range = 0.0..=3600.0)]
        turn_rate: f64,
        /// How many degrees it can point below level.
        #[setting(default = 90.0, range = 0.0..=90.0)]
        depression: f64,
        /// What a rock, a wreck or a hull in the line of fire does.
        #[setting(default = Cover::BreaksLock)]
        cover: Cover,
        /// How many ticks the target must stay behind cover for, to break the lock.
        #[setting(default = 50, range = 0..=360_000)]
        patience: u32,
        /// What the shot does to shields, armour or a hull. Unless it is given, nothing survives.
        #[setting(default = 1e9, range = 0.0..=1e9)]
        damage: f64,
        /// How thick the beam is.
        #[setting(default = 1200.0, range = 1.0..=1e5)]
        width: f64,
    }

    pub struct ShipRecord in "mission.ship" {
        /// How near a player is safe from its siege cannon, if not as its type says.
        #[setting(range = 0.0..=1e7)]
        cannon_nearest: Option<f64>,
    }
}

sortie_sdk::codes! {
    /// What a cannon is doing.
    Stage {
        AIMING = 0,
        CHARGING = 1,
        FIRING = 2,
    }
}

sortie_sdk::plain! {
    /// The column `sortie.cannon`.
    pub struct CannonState {
        /// The order that it is carrying out.
        pub task: Task,
        pub target: Object,
        /// Its shot, while it charges or fires.
        pub beam: Beam,
        pub stage: Stage,
        /// The first tick on which it can lock on again.
        pub rests_until: u32,
        /// For how many ticks its target has been behind cover.
        pub hidden_for: u32,
        /// 1 if a script has said that nothing breaks its lock.
        pub holds_lock: u32,
    }
}

/// The hidden parts that are shown one after another as it charges.
const LIGHTS: &str = "light*";
const MUZZLE: Name = Name::new("muzzle");
/// A ship with any of these cannot work its cannon.
const SILENCING_FLAGS: ShipFlags = ShipFlags(
    ShipFlags::EXPLODING.0
        | ShipFlags::JUMPING.0
        | ShipFlags::ADRIFT.0
        | ShipFlags::DISABLED.0
        | ShipFlags::HELD.0
        | ShipFlags::HOLDING_FIRE.0,
);

pub struct Gun {
    pub ship: Object,
    pub keys: CannonTable,
    pub munition: Name,
    /// The index of the part that yaws.
    pub base: usize,
    /// The index of the part that pitches, which may be the same.
    pub barrel: usize,
    pub lights: Vec<usize>,
    /// Where the beam leaves, in the barrel's frame.
    muzzle: Vector,
}

impl Gun {
    pub fn new(game: &Combat, view: &View, ship: Object, keys: CannonTable) -> Result<Self> {
        let name = &keys.part.value;
        let found = view.model(ship).and_then(|model| Some((model, find_part(model, name)?)));
        let Some((model, base)) = found else {
            let parts = view.model(ship).map_or(&[][..], |model| &model.parts);
            let known: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
            return Err(words::unknown(format_args!("the model has no part {name:?}"), name, &known).at(keys.part.span));
        };
        let barrel = find_part(model, &format!("{name}.barrels")).unwrap_or(base);
        let marker = view.attachments(ship, MUZZLE).find(|marker| marker.part as usize == barrel);
        let tip = Vector::z() * model.parts[barrel].bounds.max.z;
        let loaded = game.munitions(view)?.load(view, keys.munition.value.as_str().into());
        Ok(Self {
            ship,
            munition: loaded.map_err(|error| error.at(keys.munition.span))?.kind,
            base,
            barrel,
            lights: find_parts(model, LIGHTS).filter(|&part| model.parts[part].hidden).collect(),
            muzzle: marker.map_or(tip, |marker| marker.pose.position.na()),
            keys,
        })
    }

    pub fn is_shot_off(&self, view: &View) -> bool {
        view.parts(self.ship).get(self.barrel).is_none_or(|barrel| barrel.flags.has(PartFlags::REMOVED))
    }

    pub fn is_silenced(&self, game: &Game, view: &View) -> bool {
        self.is_shot_off(view) || game.is(view, self.ship, SILENCING_FLAGS)
    }

    /// The barrel's pivot, with its nose along the barrel.
    pub fn pivot(&self, view: &View) -> Place {
        view.part_place(self.ship, self.barrel, When::Now)
    }

    pub fn muzzle(&self, view: &View) -> Vector {
        locate(&self.pivot(view), self.muzzle)
    }

    /// Shows the first so many of its lights, and hides the rest.
    pub fn show_lights(&self, world: &mut World, count: usize) {
        let parts = world.parts_mut(self.ship);
        for (number, &light) in self.lights.iter().enumerate() {
            parts[light].flags.set(PartFlags::HIDDEN, number >= count);
        }
    }
}
