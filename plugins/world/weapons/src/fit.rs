//! What a ship's type says of its weapons, and what its mission loads its racks with.

use crate::{Weapons, guns::MOST_GUNS, turrets::Mount};
use sortie_sdk::{
    abi::game::arms::{MOST_RACKS, Rack},
    munition::Stats,
    parts::find_parts,
    prelude::*,
    read::{is_for_this_model, table},
};
use std::rc::Rc;

/// What the player adds to a countermeasure's chance, in percent.
const PLAYERS_LUCK: u32 = 30;
/// Two guns are a pair if each is this near the other's mirror image.
const MIRRORED: f64 = 1.0;

sortie_sdk::settings! {
    pub struct WeaponsTable in "ship.weapons" {
        /// The energy that its guns hold.
        #[setting(default = 100.0, range = 0.0..=1e6)]
        capacity: f64,
        /// How long that takes to come back.
        #[setting(default = 10.0, range = 0.01..=1e6)]
        recharge_seconds: f64,
        /// What it carries for the guns that spend rounds.
        #[setting(default = 0)]
        rounds: u32,
        /// Whether its guns can aim by themselves.
        #[setting(default = false)]
        blind_fire: bool,
        /// Its guns. Each is grouped with its mirror image.
        guns: Vec<GunRecord>,
        /// The munition in each of its racks. "" leaves one empty.
        racks: Vec<Located<String>>,
        /// How many countermeasures it carries.
        #[setting(default = 0, range = 0..=10_000)]
        countermeasures: u32,
        /// The munition that they are.
        countermeasure: Option<Located<String>>,
        /// Its turrets.
        turrets: Vec<TurretRecord>,
    }

    pub struct GunRecord in "ship.weapons.guns" {
        /// What it fires.
        munition: Located<String>,
        /// Where its muzzle is, in the ship's frame.
        #[setting(default = Vector::zeros(), range = -1e6..=1e6)]
        at: Vector,
    }

    pub struct TurretRecord in "ship.weapons.turrets" {
        /// The name of the part that turns. A last * stands for any number.
        part: Located<String>,
        /// What it fires.
        munition: Located<String>,
        /// How far it turns to each side, in degrees.
        #[setting(default = 180.0, range = 0.0..=180.0)]
        traverse: f64,
        /// How far its barrels rise.
        #[setting(default = 85.0, range = 0.0..=90.0)]
        elevation: f64,
        /// How far they dip.
        #[setting(default = 8.0, range = 0.0..=90.0)]
        depression: f64,
    }

    pub struct Record in "mission.ship" {
        /// The munition in each of its racks, in place of its type's.
        racks: Option<Vec<Located<String>>>,
    }
}

/// A munition, as a weapon knows it.
#[derive(Clone, Copy)]
pub struct Load {
    pub stats: Stats,
    pub text: &'static str,
}

pub struct Gun {
    pub load: Load,
    pub at: Vector,
    pub group: u32,
}

/// The weapons of one type of ship.
pub struct Armament {
    pub table: WeaponsTable,
    pub guns: Vec<Gun>,
    pub groups: u32,
    pub turrets: Vec<Mount>,
    pub countermeasure: Option<Load>,
    pub reference: Stats,
}

impl Weapons {
    fn load(&self, view: &View, name: &Located<String>) -> Result<Load> {
        let stats =
            self.game.munitions(view)?.load(view, name.value.as_str().into()).map_err(|error| error.at(name.span))?;
        Ok(Load { stats, text: view.text_of(stats.kind) })
    }

    fn read_armament(&self, view: &View, kind: &Node, model: &Model) -> Result<Armament> {
        let table: WeaponsTable = table(kind, "weapons")?;
        if let Some(extra) = table.guns.get(MOST_GUNS) {
            return Err(Error::new(format_args!("a ship may have {MOST_GUNS} guns"))
                .help("use fewer.")
                .at(extra.munition.span));
        }
        let (mut guns, mut groups) = (Vec::<Gun>::new(), 0);
        for record in &table.guns {
            let (load, mirror) =
                (self.load(view, &record.munition)?, Vector::new(-record.at.x, record.at.y, record.at.z));
            let twin =
                guns.iter().find(|gun| gun.load.stats.kind == load.stats.kind && (gun.at - mirror).norm() <= MIRRORED);
            let group = twin.map_or(groups, |twin| twin.group);
            groups = groups.max(group + 1);
            guns.push(Gun { load, at: record.at, group });
        }
        let mut turrets = Vec::new();
        for record in &table.turrets {
            let (load, count) = (self.load(view, &record.munition)?, turrets.len());
            turrets.extend(find_parts(model, &record.part.value).map(|part| Mount::new(model, part, load, record)));
            if turrets.len() == count && is_for_this_model(kind, record.part.span) {
                let error = Error::new(format_args!(
                    "the model has no part {:?}, so that turret is left out",
                    record.part.value
                ));
                self.game.host.warn(error.at(record.part.span));
            }
        }
        let usual = |name: &str| Located { value: name.into(), span: kind.span };
        let countermeasure = table.countermeasure.clone().unwrap_or_else(|| usual("countermeasure"));
        let countermeasure = (table.countermeasures > 0).then(|| self.load(view, &countermeasure)).transpose()?;
        let is_armed = guns.len() + turrets.len() > 0;
        let reference = is_armed.then(|| self.load(view, &usual(&self.settings.reference_gun))).transpose()?;
        Ok(Armament {
            table,
            guns,
            groups,
            turrets,
            countermeasure,
            reference: reference.map(|load| load.stats).unwrap_or_default(),
        })
    }

    /// Loads a ship's racks, and returns the fuel that they add.
    fn load_racks(&self, view: &View, names: &[Located<String>], arms: &mut Arms) -> Result<u32> {
        if let Some(extra) = names.get(MOST_RACKS) {
            return Err(Error::new(format_args!("a ship may have {MOST_RACKS} racks"))
                .help("use fewer.")
                .at(extra.span));
        }
        let (mut racks, mut fuel) = (arms.racks.iter_mut(), 0);
        let fitted = names.iter().take_while(|name| self.settings.empty_rack || !name.value.is_empty());
        for name in fitted.filter(|name| !name.value.is_empty()) {
            let stats = self.load(view, name)?.stats;
            fuel += stats.fuel;
            if stats.per_rack + stats.fuel == 0 {
                let error = Error::new(format_args!("{:?} does not fit a rack", name.value));
                return Err(error.help("give it a `per_rack`, or use it in a gun.").at(name.span));
            }
            if let Some(rack) = racks.by_ref().take(usize::from(stats.per_rack > 0)).next() {
                *rack = Rack {
                    munition: stats.kind,
                    count: stats.per_rack,
                    full: stats.per_rack,
                    nature: stats.nature,
                    reserved: 0,
                };
            }
        }
        Ok(fuel)
    }
}

impl Fitter for Weapons {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for NewShip { object, kind, record } in ships.iter() {
            let (ship, Some(model)) = (*object, world.model(*object)) else { continue };
            let armament =
                self.armament(world, ship).map_or_else(|| self.read_armament(world, kind, model).map(Rc::new), Ok)?;
            self.armaments.borrow_mut().insert(self.game.ships.read(world, ship).kind, armament.clone());
            let (table, is_player) = (&armament.table, self.game.seat_of(world, ship).is_some());
            let mut arms = Arms {
                charge: table.capacity as f32,
                capacity: table.capacity as f32,
                rounds: table.rounds,
                full_rounds: table.rounds,
                countermeasures: table.countermeasures,
                full_countermeasures: table.countermeasures,
                luck: if is_player { PLAYERS_LUCK } else { 0 },
                gunnery: Gunnery::ALL,
                ..Arms::default()
            };
            arms.gunnery.set(Gunnery(Gunnery::BLIND_FITTED.0 | Gunnery::BLIND.0), table.blind_fire && is_player);
            let fuel =
                self.load_racks(world, Record::read(record)?.racks.as_ref().unwrap_or(&table.racks), &mut arms)?;
            self.sight(&armament, &mut arms);
            self.game.arms.change(world, ship, |row| *row = arms);
            self.game.handling.change(world, ship, |handling| {
                (handling.fuel, handling.tank) = (handling.fuel + fuel, handling.tank + fuel)
            });
            self.man_turrets(ship, armament.turrets.len());
        }
        Ok(())
    }
}
