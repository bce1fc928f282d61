//! Makes the roster's ships, and has every plugin fit its share of them.

use crate::{file::facing, types::TypeFile, yard::Yard};
use sortie_sdk::{game::LOCAL_SEAT, prelude::*};

/// What turns a radar dish from the moment that its ship is made.
const STARTUP: Play = Play::from_start("startup", 4.0);

impl Yard {
    /// Makes and fits each of these ships that is not in the world.
    pub fn create(&self, world: &mut World, places: &[usize]) -> Result {
        let ships = self.build(world, places)?;
        ships.iter().for_each(|ship| world.emit(Event::new("created").with("ship", ship.object)));
        if ships.is_empty() { Ok(()) } else { self.fit(world, &ships) }
    }

    pub fn build(&self, world: &mut World, places: &[usize]) -> Result<Vec<NewShip>> {
        places.iter().filter_map(|&place| self.build_one(world, place).transpose()).collect()
    }

    pub fn fit(&self, world: &mut World, ships: &[NewShip]) -> Result {
        for fitter in self.fitters.all(world).iter() {
            match fitter.fit(world, ships.into()) {
                Err(error) if !error.switched_off => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn build_one(&self, world: &mut World, number: usize) -> Result<Option<NewShip>> {
        let (game, entry) = (&self.game, &mut self.roster.borrow_mut().entries[number]);
        let Some((plan, copy)) = entry.plan.clone().filter(|_| !world.is_alive(entry.object)) else { return Ok(None) };
        let (record, table) = &*plan;
        let file = self.types.get(&record.r#type.value).map_err(|error| error.at(record.r#type.span))?;
        let kind = TypeFile::read(&file)?;
        let model = kind.model.unwrap_or_default();
        let model = game.host.model(&model.value).map_err(|error| error.at(model.span))?;
        let offset = match record.scatter {
            Some(reach) => reach.map(|reach| reach * (f64::from(world.draw()) / f64::from(Random::MAX) * 2.0 - 1.0)),
            None => record.spacing * f64::from(copy),
        };
        let start = place(record.position + offset, facing(record.heading, record.pitch, record.roll));
        let object = world.spawn(&entry.name.value, Some(model), &start).map_err(|error| error.at(entry.name.span))?;
        (entry.object, entry.is_destroyed, entry.has_landed, entry.returns_on) = (object, false, false, 0);

        // The original spends a ship's first draw on whether its pilot will eject.
        let mut random = Random(world.draw());
        random.draw();
        let group = record.group.as_ref().or(record.count.as_ref().map(|_| &record.name));
        let mut ship = Ship {
            kind: world.intern(&record.r#type.value),
            class: world.intern(&kind.class),
            group: group.map_or(Name::NONE, |group| world.intern(&group.value)),
            radius: model.radius,
            side: record.side.unwrap_or(kind.side).into(),
            random: record.random_state.unwrap_or(random.0),
            number: number as u32,
            ..Ship::default()
        };
        let is_scenery = ship.class == Name::new("scenery");
        ship.flags.set(ShipFlags::SCENERY, is_scenery);
        ship.flags.set(ShipFlags::CAPITAL, is_scenery || ship.class == Name::new("capital"));
        ship.flags.set(ShipFlags::TARGETABLE_TYPE, kind.targetable && !is_scenery);
        game.ships.change(world, object, |row| *row = ship);
        game.ship(world, object).set_targetable(true);
        (0..model.parts.len()).for_each(|part| STARTUP.on(world, object, part));

        if let Some(player) = record.player.as_ref().filter(|player| player.value) {
            let first = std::mem::replace(&mut game.seat(world, LOCAL_SEAT).row().ship, object);
            if world.is_alive(first) {
                let error = Error::new(format_args!("the player already flies {:?}", world.name_of(first)));
                return Err(error.help("keep `player = true` on one ship.").at(player.span));
            }
        }
        Ok(Some(NewShip { object, kind: file, record: table.clone() }))
    }
}
