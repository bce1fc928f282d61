//! What fires munitions: guns, missile racks, countermeasures and turrets. The rules: `docs/combat.md`.
//!
//! A pilot or a player's key pulls triggers in the column `aim`. On each step the weapons answer those, and
//! `munitions` is asked for all of the new rounds at once.

mod armament;
mod broadside;
mod directions;
mod file;
mod fit;
mod forecast;
mod guns;
mod jam;
mod keys;
mod mount;
mod quarry;
mod racks;
mod turrets;
mod volley;

use armament::Armament;
use sortie_sdk::{
    abi::{
        game::{arms::Broadside, devices::GUNS, launch::LAUNCH, shipyard::FIT_STATS},
        host::systems::{HiddenState, HiddenStateRef},
    },
    forecast::{PredictorRef, ROUNDS},
    munition::Stats,
    prelude::*,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};
use volley::Volley;

sortie_sdk::plugin! {
    id: "weapons",
    description: "Works guns, missile racks, countermeasures and turrets.",
    needs: ["munitions"],
    seats: true,
    settings: [directions::MissionKeys::KEYS,
        Settings::KEYS,
        file::WeaponsTable::KEYS,
        file::GunRecord::KEYS,
        file::TurretRecord::KEYS,
        file::ShipRecord::KEYS
    ],
    actions: keys::actions(),
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// The gun that the original leads every shot as.
        #[setting(default = "laser".into())]
        reference_gun: String,
        /// Whether a ship's aim is led for its fastest gun, and not always for the reference.
        #[switch(fix, original = false, improved = true)]
        lead_by_gun: bool,
        /// Whether flak is fired from as far as its own life allows, and not the reference's.
        #[switch(fix, original = false, improved = true)]
        flak_lead: bool,
        /// Whether the racks after an empty one are kept.
        #[switch(fix, original = false, improved = true)]
        empty_rack: bool,
        /// Whether a turret passes over a ship that it cannot fight, and does not stay stuck on it.
        #[switch(fix, original = false, improved = true)]
        turret_targets: bool,
        /// Whether a turret can aim at something dead ahead or astern of it.
        #[switch(fix, original = false, improved = true)]
        turret_arc: bool,
        /// Whether a small ship's turret that faces astern can fire.
        #[switch(fix, original = false, improved = true)]
        tail_guns: bool,
    }
}

/// Ships are armed once they have their tanks, to which a rack may add.
const FITTER_RANK: i32 = FIT_STATS + 1;
/// Within the input phase, keys are read after any plugin that presses them or takes them for itself.
const KEYS_RANK: i32 = 10;
/// Within the collision phase, weapons fire after `collisions` has its snapshot and before the rounds move.
const SYSTEM_RANK: i32 = 10;

/// A ship with any of these cannot fire.
const DISARMING_FLAGS: ShipFlags = ShipFlags(
    ShipFlags::JUMPING.0
        | ShipFlags::ADRIFT.0
        | ShipFlags::DISABLED.0
        | ShipFlags::HOLDING_FIRE.0
        | ShipFlags::HELD.0
        | ShipFlags::EXPLODING.0
        | ShipFlags::INTANGIBLE.0,
);

/// The plugin's state for one mission.
struct Weapons {
    game: Combat,
    settings: Settings,
    /// What the files say of each type of ship, by its name.
    armaments: RefCell<BTreeMap<Name, Rc<Armament>>>,
    /// Those of the ships that the mission gives guns of their own. Like the types', they follow from files alone.
    own_armaments: RefCell<BTreeMap<Object, Rc<Armament>>>,
    /// What the files say of each munition that a rack has held, or none if it could not be read.
    missiles: RefCell<BTreeMap<Name, Option<Stats>>>,
    gun_timers: Column<guns::GunTimers>,
    jams: jam::Jams,
    directions: Rc<directions::Directions>,
    locks: Column<racks::Lock>,
    broadsides: Column<Broadside>,
    /// Every ship's turrets, in the order in which they were fitted.
    turrets: RefCell<Vec<turrets::Turret>>,
}

fn start(host: &Host) -> Result {
    let weapons = Rc::new(Weapons {
        game: Combat::new(host)?,
        settings: host.settings()?,
        armaments: RefCell::default(),
        own_armaments: RefCell::default(),
        missiles: RefCell::default(),
        gun_timers: host.column("breeches")?,
        jams: jam::Jams::provide(host)?,
        directions: directions::Directions::provide(host)?,
        locks: host.column("missile_lock")?,
        broadsides: host.column("sortie.broadside")?,
        turrets: RefCell::default(),
    });
    host.provide_ranked("weapons", FITTER_RANK, FitterRef::of(weapons.clone()))?;
    host.provide("weapons", ListenerRef::of(weapons.clone()))?;
    host.provide("weapons", HiddenStateRef::of(weapons.clone()))?;
    host.provide_ranked("guns", ROUNDS, PredictorRef::of(forecast::RoundPredictor::new(host, weapons.clone())?))?;
    host.provide_ranked("weapon_keys", KEYS_RANK, SystemRef::of(keys::WeaponKeys::new(host, weapons.clone())?))?;
    host.provide_ranked("weapons", SYSTEM_RANK, SystemRef::of(weapons))
}

impl Weapons {
    /// The weapons of a ship's type, if a ship of that type has been fitted.
    fn armament(&self, view: &View, ship: Object) -> Option<Rc<Armament>> {
        let kind = self.game.ships.get(view, ship)?.kind;
        let own = self.own_armaments.borrow().get(&ship).cloned();
        own.or_else(|| self.armaments.borrow().get(&kind).cloned())
    }

    fn can_fire(&self, view: &View, ship: Object) -> bool {
        !self.game.is(view, ship, DISARMING_FLAGS)
            && self.game.tasks.get(view, ship).is_some_and(|task| task.order != LAUNCH)
    }

    /// A pilot has pulled a trigger. Returns whether the weapon may fire. A cloaked ship uncloaks instead.
    fn try_trigger(&self, world: &mut World, ship: Object) -> bool {
        if !self.can_fire(world, ship) {
            return false;
        }
        self.game.devices.change(world, ship, |devices| devices.wanted.set(Device::CLOAK, false));
        !self.is_silenced_by_cloak(world, ship)
    }

    fn is_silenced_by_cloak(&self, view: &View, ship: Object) -> bool {
        self.game.is(view, ship, ShipFlags::CLOAKED) && !self.game.is(view, ship, ShipFlags::VEILED)
    }

    /// Does a step's work on every ship's guns and racks.
    fn run_guns_and_racks(&self, world: &mut World, volley: &mut Volley) {
        let ships = self.game.arms.matching(world, has_guns_or_racks);
        let powers = self.game.performance.power(world, &ships, GUNS);
        for (ship, power) in ships.into_iter().zip(powers) {
            let Some(armament) = self.armament(world, ship) else { continue };
            self.run_guns(world, ship, &armament, power, volley);
            self.run_racks(world, ship, &armament, volley);
        }
    }
}

fn has_guns_or_racks(arms: &Arms) -> bool {
    arms.gun != Name::NONE || arms.racks[0].full != 0 || arms.full_countermeasures != 0
}

impl System for Weapons {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        let mut volley = Volley::default();
        self.run_turrets(world, &mut volley)?;
        if world.is_step() {
            self.run_guns_and_racks(world, &mut volley);
        }
        volley.launch(&self.game, world)
    }
}

/// The turrets are all of the state that is not in columns. Recordings of every format hash these bytes.
impl HiddenState for Weapons {
    fn bytes(&self) -> Result<RVec<u8>> {
        Ok(bytemuck::cast_slice::<_, u8>(&self.turrets.borrow()).into())
    }
}
