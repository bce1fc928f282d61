//! What fires munitions: guns, missile racks, countermeasures and turrets. The rules: `docs/combat.md`.

mod fit;
mod guns;
mod keys;
mod racks;
mod turrets;

use fit::Armament;
use sortie_sdk::{
    abi::{
        game::{launch::LAUNCH, shipyard::FIT_STATS},
        host::systems::{HiddenState, HiddenStateRef},
    },
    munition::{Firing, Stats},
    prelude::*,
};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

sortie_sdk::plugin! {
    id: "weapons",
    description: "Works guns, missile racks, countermeasures and turrets.",
    needs: ["munitions"],
    settings: [Settings::KEYS, fit::WeaponsTable::KEYS, fit::GunRecord::KEYS, fit::TurretRecord::KEYS, fit::Record::KEYS],
    actions: keys::actions(),
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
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

/// A gun is worth firing within this share of its shot's reach.
const USEFUL_REACH: f64 = 0.25;

/// How far away a shot is worth firing, if it lasts so many ticks.
fn reach(speed: f64, life: u32) -> f64 {
    USEFUL_REACH * speed * f64::from(life) / f64::from(sortie_sdk::abi::space::TICKS_PER_STEP)
}

pub struct Weapons {
    game: Combat,
    settings: Settings,
    /// By the name of the ship type.
    armaments: RefCell<HashMap<Name, Rc<Armament>>>,
    /// The missiles that racks hold.
    missiles: RefCell<HashMap<Name, Option<Stats>>>,
    breeches: Column<guns::Breeches>,
    locks: Column<racks::Lock>,
    turrets: RefCell<Vec<turrets::Turret>>,
}

fn start(host: &Host) -> Result {
    let (armaments, missiles, turrets) = Default::default();
    let (game, settings, breeches, locks) =
        (Combat::new(host)?, host.settings()?, host.column("breeches")?, host.column("missile_lock")?);
    let weapons = Rc::new(Weapons { game, settings, armaments, missiles, breeches, locks, turrets });
    host.provide_ranked("weapons", FIT_STATS + 1, FitterRef::of(weapons.clone()))?;
    host.provide("weapons", HiddenStateRef::of(weapons.clone()))?;
    host.provide_ranked("weapon_keys", 10, SystemRef::of(keys::Keys::new(host, weapons.clone())?))?;
    host.provide_ranked("weapons", 10, SystemRef::of(weapons))
}

impl Weapons {
    fn armament(&self, view: &View, ship: Object) -> Option<Rc<Armament>> {
        self.armaments.borrow().get(&self.game.ships.get(view, ship)?.kind).cloned()
    }

    fn can_fire(&self, view: &View, ship: Object) -> bool {
        use ShipFlags as Is;
        const SAFE: Is =
            Is(Is::JUMPING.0 | Is::ADRIFT.0 | Is::DISABLED.0 | Is::HOLDING_FIRE.0 | Is::EXPLODING.0 | Is::INTANGIBLE.0);
        !self.game.is(view, ship, SAFE) && self.game.tasks.get(view, ship).is_some_and(|task| task.order != LAUNCH)
    }

    /// A cloaked ship that tries to fire uncloaks instead. Returns whether it was cloaked.
    fn uncloak(&self, world: &mut World, ship: Object) -> bool {
        let is_cloaked = self.game.is(world, ship, ShipFlags::CLOAKED);
        self.game.devices.change(world, ship, |devices| devices.wanted.set(Device::CLOAK, false));
        is_cloaked
    }
}

/// The rounds that one tick's work asks for.
#[derive(Default)]
pub struct Volley(Vec<Firing>);

impl Volley {
    /// `from` says what fired it: a `gun`, a `turret` or a `rack`.
    fn add(&mut self, world: &mut World, firing: Firing, text: &'static str, from: &'static str) {
        let forward = (firing.pose.rotation.na() * Vector::z()).abi();
        let event = Event::new("fired").with("ship", firing.owner).with("munition", text).with("from", from);
        world.emit(event.with("at", firing.pose.position).with("forward", forward));
        self.0.push(firing);
    }
}

impl System for Weapons {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        let mut volley = Volley::default();
        self.work_turrets(world, &mut volley)?;
        let is_armed = |arms: &Arms| arms.gun != Name::NONE || arms.racks[0].full + arms.full_countermeasures != 0;
        for ship in if world.is_step() { self.game.arms.matching(world, is_armed) } else { Vec::new() } {
            let Some(armament) = self.armament(world, ship) else { continue };
            self.work_guns(world, ship, &armament, &mut volley);
            self.work_racks(world, ship, &armament, &mut volley);
        }
        if volley.0.is_empty() { Ok(()) } else { self.game.munitions(world)?.fire(world, volley.0.as_slice().into()) }
    }
}

impl HiddenState for Weapons {
    fn bytes(&self) -> Result<RVec<u8>> {
        Ok(bytemuck::cast_slice::<_, u8>(&self.turrets.borrow()).into())
    }
}
