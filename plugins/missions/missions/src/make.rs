//! Makes the roster's ships, and has every plugin fit its share of them.

use crate::{
    file::ShipRecord,
    placing::{sized_model, starting_place},
    roster::Blueprint,
    types::TypeFile,
    yard::Yard,
};
use sortie_sdk::{events::Created, prelude::*};
use std::rc::Rc;

/// What turns a radar dish from the moment that its ship is made.
const STARTUP: Play = Play::from_start("startup", 4.0);

impl Yard {
    /// Makes and fits each of these ships that is not in the world.
    pub fn create(&self, world: &mut World, places: &[usize]) -> Result {
        let ships = self.build(world, places)?;
        if ships.is_empty() {
            return Ok(());
        }
        for ship in &ships {
            world.emit(Created { ship: ship.object });
        }
        self.fit(world, &ships)
    }

    /// Puts each of these ships that is not in the world into it, with nothing fitted yet.
    pub fn build(&self, world: &mut World, places: &[usize]) -> Result<Vec<NewShip>> {
        let mut ships = Vec::new();
        for &place in places {
            if let Some(blueprint) = self.blueprint_to_build(world, place) {
                ships.push(self.build_one(world, place, blueprint)?);
            }
        }
        Ok(ships)
    }

    pub fn fit(&self, world: &mut World, ships: &[NewShip]) -> Result {
        self.anchor(world, ships)?;
        for fitter in self.fitters.all(world).iter() {
            if let Err(error) = fitter.fit(world, ships.into())
                && !error.switched_off
            {
                return Err(error);
            }
        }
        Ok(())
    }

    /// None for a point, a ship that is in the world, and one whose wave has not been sent.
    fn blueprint_to_build(&self, view: &View, place: usize) -> Option<Rc<Blueprint>> {
        let entry = &self.roster.borrow().entries[place];
        if view.is_alive(entry.object) || entry.is_held_back {
            return None;
        }
        entry.blueprint.clone()
    }

    fn build_one(&self, world: &mut World, place: usize, mut blueprint: Rc<Blueprint>) -> Result<NewShip> {
        let is_for_a_player = blueprint.record.is_for_a_player();
        let seat = if is_for_a_player { self.seat_for(world, place) } else { None };
        if let Some(seat) = seat {
            blueprint = Rc::new(self.as_seated(world, &blueprint, seat)?);
        }
        let record = &blueprint.record;
        let type_file = self.types.get_at(&record.r#type)?;
        let object = self.spawn_ship(world, place, record, TypeFile::read(&type_file)?)?;

        let mut table = blueprint.table.clone();
        if let Some(seat) = seat {
            self.seat_player(world, seat, place);
        } else if is_for_a_player {
            self.make_wingman(world, &mut table, self.game.side_of(world, object));
        }
        Ok(NewShip { object, kind: type_file, record: table })
    }

    fn spawn_ship(&self, world: &mut World, number: usize, record: &ShipRecord, kind: TypeFile) -> Result<Object> {
        let model_name = kind.model.clone().unwrap_or_default();
        let sized = sized_model(world, record, &model_name.value);
        let model = self.game.host.model(&sized).map_err(|error| error.at(model_name.span))?;

        let entry = &mut self.roster.borrow_mut().entries[number];
        let start = starting_place(world, record, entry.copy % record.wave_size(world.seat_count()));
        let object = world.spawn(&entry.name.value, Some(model), &start).map_err(|error| error.at(entry.name.span))?;
        entry.object = object;
        entry.is_destroyed = false;
        entry.has_landed = false;
        entry.is_scanned = false;
        entry.returns_on = 0;

        // The original spends a ship's first draw on whether its pilot will eject.
        let mut random = Random(world.draw());
        random.draw();
        let ship = Ship {
            kind: world.intern(&record.r#type.value),
            class: world.intern(&kind.class),
            group: record.flight_group().map_or(Name::NONE, |group| world.intern(group)),
            radius: model.radius,
            side: record.side.unwrap_or(kind.side).into(),
            flags: flags_of_type(&kind),
            random: record.random_state.unwrap_or(random.0),
            number: number as u32,
            ..Ship::default()
        };
        self.game.ships.change(world, object, |row| *row = ship);
        self.game.ship(world, object).set_targetable(true);
        for part in 0..model.parts.len() {
            STARTUP.on(world, object, part);
        }
        Ok(object)
    }
}

fn flags_of_type(kind: &TypeFile) -> ShipFlags {
    let class = Name::new(&kind.class);
    let is_scenery = class == Name::new("scenery");
    let mut flags = ShipFlags::default();
    flags.set(ShipFlags::SCENERY, is_scenery);
    flags.set(ShipFlags::CAPITAL, is_scenery || class == Name::new("capital"));
    flags.set(ShipFlags::TARGETABLE_TYPE, kind.targetable && !is_scenery);
    flags
}
