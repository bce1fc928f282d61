//! A tender fills the shields and mends the armour of the small ships of its side that are near it.

use sortie_sdk::{
    abi::{
        game::shipyard::FIT_STATS,
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    prelude::*,
    read::table,
};
use std::rc::Rc;

const STEP_SECONDS: f64 = TICKS_PER_STEP as f64 / TICKS_PER_SECOND as f64;
/// Tenders choose whom to link to this often.
const LINK_INTERVAL: Ticks = Ticks(20);
/// A ship that is being mended makes a sound this often.
const SOUND_INTERVAL: Ticks = Ticks(100);
/// A ship with any of these neither tends nor is tended.
const UNLINKING_FLAGS: ShipFlags = ShipFlags(
    ShipFlags::EXPLODING.0
        | ShipFlags::ADRIFT.0
        | ShipFlags::DISABLED.0
        | ShipFlags::CLOAKED.0
        | ShipFlags::JUMPING.0
        | ShipFlags::INTANGIBLE.0
        | ShipFlags::EJECTED.0
        | ShipFlags::INERT.0,
);

sortie_sdk::settings! {
    pub struct TenderTable in "ship.tender" {
        /// How many small ships of its side it can tend at once. It takes the nearest.
        #[setting(default = 0, range = 0..=64)]
        links: u32,
        /// How far away they may be.
        #[setting(default = 14_000.0, range = 0.0..=1e7)]
        range: f64,
        /// What each of their shields gains in a second.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        shield: f64,
        /// What each quadrant of their armour gains in a second.
        #[setting(default = 0.0, range = 0.0..=1e6)]
        armour: f64,
    }
}

sortie_sdk::plain! {
    /// A row of the column `sortie.tender`. A ship that is no tender has no links.
    struct Tender {
        range: f64,
        /// What each shield gains in a step.
        shield: f32,
        /// What each quadrant's armour gains in a step.
        armour: f32,
        links: u64,
    }
}

struct Tenders {
    game: Combat,
    tenders: Column<Tender>,
    /// For each ship, the tender that is linked to it, or none.
    tended_by: Column<Object>,
}

pub fn provide(host: &Host) -> Result {
    let tenders = Rc::new(Tenders {
        game: Combat::new(host)?,
        tenders: host.column("sortie.tender")?,
        tended_by: host.column("sortie.tended_by")?,
    });
    host.provide_ranked("tenders", FIT_STATS, FitterRef::of(tenders.clone()))?;
    host.provide("tenders", SystemRef::of(tenders))
}

impl Fitter for Tenders {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        for ship in ships {
            let keys: TenderTable = table(&ship.kind, "tender")?;
            let tender = Tender {
                range: keys.range,
                shield: (keys.shield * STEP_SECONDS) as f32,
                armour: (keys.armour * STEP_SECONDS) as f32,
                links: keys.links.into(),
            };
            self.tenders.change(world, ship.object, |row| *row = tender);
        }
        Ok(())
    }
}

impl Tenders {
    fn can_link(&self, view: &View, ship: Object) -> bool {
        view.is_alive(ship) && !self.game.is(view, ship, UNLINKING_FLAGS)
    }

    /// A ship has one tender at most, and tenders do not tend each other, so one can always be shot down.
    fn can_be_tended(&self, view: &View, ship: Object) -> bool {
        self.can_link(view, ship)
            && !self.game.is(view, ship, ShipFlags::CAPITAL)
            && self.tenders.read(view, ship).links == 0
            && self.tended_by.read(view, ship) == Object::NONE
    }

    fn linked(&self, view: &View) -> Vec<Object> {
        self.tended_by.matching(view, |&tender| tender != Object::NONE)
    }

    fn link_afresh(&self, world: &mut World) -> Result {
        for ship in self.linked(world) {
            self.tended_by.change(world, ship, |tender| *tender = Object::NONE);
        }
        for tender in self.tenders.matching(world, |tender| tender.links > 0) {
            if !self.can_link(world, tender) {
                continue;
            }
            let Tender { range, links, .. } = self.tenders.read(world, tender);
            let side = self.game.side_of(world, tender);
            let mut near = self.game.space(world)?.within(world, world.position(tender).abi(), range)?;
            near.retain(|found| {
                self.game.side_of(world, found.object) == side && self.can_be_tended(world, found.object)
            });
            near.sort_by(|one, other| one.along.total_cmp(&other.along));
            for found in near.iter().take(links as usize) {
                self.tended_by.change(world, found.object, |row| *row = tender);
            }
        }
        Ok(())
    }

    /// Gives a ship a step's shield and armour, or cuts its link if either end has been lost.
    fn tend(&self, world: &mut World, ship: Object) {
        let tender = self.tended_by.read(world, ship);
        if !self.can_link(world, tender) || !self.can_link(world, ship) {
            self.tended_by.change(world, ship, |tender| *tender = Object::NONE);
            return;
        }
        let gain = self.tenders.read(world, tender);
        let Some(hull) = self.game.hulls.get_mut(world, ship) else { return };
        let before = *hull;
        for shield in &mut hull.shields {
            *shield = (*shield + gain.shield).min(before.full_shield);
        }
        for armour in &mut hull.armour {
            *armour = (*armour + gain.armour).min(before.full_armour);
        }
        if *hull != before && world.tick().is_multiple_of(SOUND_INTERVAL.0) {
            self.game.ship(world, ship).play_sound("repair");
        }
    }
}

impl System for Tenders {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        if world.tick().is_multiple_of(LINK_INTERVAL.0) {
            self.link_afresh(world)?;
        }
        if world.is_step() {
            for ship in self.linked(world) {
                self.tend(world, ship);
            }
        }
        Ok(())
    }
}
