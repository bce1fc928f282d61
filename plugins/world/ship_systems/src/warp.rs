//! Sectors, and the drive that goes between them. The jump itself is the order `jump_out`.

use crate::{
    Systems,
    keys::{MissionKeys, Upgrade},
    plant::Unit,
};
use sortie_sdk::{
    abi::host::world::ActionState,
    console::{Directive, Response, aye, refuse, report},
    export::Provide,
    prelude::*,
    words::spoken,
};
use std::rc::Rc;

/// The energy that a warp takes for each unit of distance, and the share of that with a jump drive.
const ENERGY: f64 = 150.0 / 1e6;
const JUMP_DRIVE: f64 = 1.0 / 3.0;
/// What an emergency warp takes from the drive's health.
const STRAIN: f32 = 0.4;
const EMERGENCY: &str = "emergency";

pub struct Sector {
    pub name: String,
    pub point: Object,
    pub position: Vector,
    sky: Option<String>,
}

/// The sector that a place is in: the one with the nearest middle.
pub fn holding(sectors: &[Sector], place: Vector) -> Option<usize> {
    let gap = |index: &usize| (sectors[*index].position - place).norm();
    (0..sectors.len()).min_by(|one, other| gap(one).total_cmp(&gap(other)))
}

/// The player's keys.
struct Keys {
    systems: Rc<Systems>,
    jump: Option<ActionId>,
    emergency: ActionId,
    tractor: ActionId,
}

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    let [emergency, tractor] = host.actions(["emergency_warp", "tractor"])?;
    let keys = Keys { systems: systems.clone(), jump: host.action("jump").ok(), emergency, tractor };
    // After the autopilot has pressed its keys, and before order_jump refuses one.
    host.provide_ranked("system_keys", -1, SystemRef::of(keys))?;
    host.provide("sectors", FitterRef::of(Survey(systems.clone())))?;
    let help = "Goes to a sector, or in an emergency to a quiet one.";
    Directive::new(systems, "warp", "helm", help, |systems, world, ship, words| {
        systems.warp(world, ship, words.first().map_or("", |to| to))
    })
    .when(|systems, view, ship| systems.has(view, ship, Unit::WarpDrive) && !systems.sectors(view).is_empty())
    .takes(|systems, view, _, words| match words {
        [] => systems.sectors(view).into_iter().map(|sector| sector.name).chain([EMERGENCY.into()]).collect(),
        _ => Vec::new(),
    })
    .provide(host)
}

/// Checks that each sector has its point.
struct Survey(Rc<Systems>);

impl Fitter for Survey {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        let sectors = self.0.game.mission::<MissionKeys>(world)?.sector;
        sectors.iter().find(|sector| world.find(&sector.name.value).is_none()).map_or(Ok(()), |sector| {
            let error = Error::new(format_args!("no point is called {:?}", sector.name.value));
            Err(error.help("add a [[point]] of that name, at the sector's middle.").at(sector.name.span))
        })
    }
}

impl Systems {
    pub fn sectors(&self, view: &View) -> Vec<Sector> {
        let listed = self.game.mission::<MissionKeys>(view).map(|keys| keys.sector).unwrap_or_default();
        let found = listed.into_iter().filter_map(|sector| {
            let point = view.find(&sector.name.value)?;
            Some(Sector { name: sector.name.value, point, position: view.position(point), sky: sector.sky })
        });
        found.collect()
    }

    /// The energy that a ship needs to reach a sector.
    pub fn fare(&self, view: &View, ship: Object, to: &Sector) -> f64 {
        let share = if self.plants.read(view, ship).holds(Upgrade::JumpDrive) { JUMP_DRIVE } else { 1.0 };
        (to.position - view.position(ship)).norm() * ENERGY * share / self.output(view, ship, Unit::WarpDrive)
    }

    /// How many enemies and how many friends a ship has in each sector.
    pub fn census(&self, view: &View, ship: Object, sectors: &[Sector]) -> Vec<[u32; 2]> {
        let (mut counts, side) = (vec![[0; 2]; sectors.len()], self.game.ships.read(view, ship).side);
        for (other, row) in self.game.ships.iter(view).filter(|&(other, row)| other != ship && row.is_valid_target()) {
            let column = [side.enemy(), Some(side)].iter().position(|&side| side == Some(row.side));
            if let Some((sector, column)) = holding(sectors, view.position(other)).zip(column) {
                counts[sector][column] += 1;
            }
        }
        counts
    }

    /// The nearest other sector of those with the fewest enemies.
    fn refuge(&self, view: &View, ship: Object, sectors: &[Sector]) -> Option<usize> {
        let (here, counts) = (holding(sectors, view.position(ship)), self.census(view, ship, sectors));
        let gap = |index: usize| (sectors[index].position - view.position(ship)).norm() as u64;
        (0..sectors.len()).filter(|&index| Some(index) != here).min_by_key(|&index| (counts[index][0], gap(index)))
    }

    fn warp(&self, world: &mut World, ship: Object, to: &str) -> Result<Response> {
        let (game, sectors, plant) = (&self.game, self.sectors(world), self.plants.read(world, ship));
        let named = sectors.iter().position(|sector| sector.name == to);
        let Some(index) = named.or_else(|| self.refuge(world, ship, &sectors)) else {
            return refuse("There is nowhere to go.");
        };
        let (sector, fare) = (&sectors[index], self.fare(world, ship, &sectors[index]) as f32);
        let (name, is_emergency) = (spoken(&sector.name), named.is_none());
        let task = |number| Task { order: Name::new("jump_out"), target: sector.point, number, ..Task::default() };
        let is_on_deck = |&other: &Object| game.is_on_deck(world, other, ship);
        let (on_deck, flying): (Vec<_>, Vec<_>) = game.wing_of(world, ship).into_iter().partition(is_on_deck);
        if self.output(world, ship, Unit::WarpDrive) == 0.0 {
            return refuse("The warp drive is offline.");
        } else if holding(&sectors, world.position(ship)) == Some(index) {
            return refuse(format!("We are at {name} already."));
        } else if !is_emergency && plant.capacity > 0.0 && plant.charge < fare {
            return refuse(format!("{name} takes {fare:.0} energy, and we have {:.0}.", plant.charge.floor()));
        } else if !is_emergency && !on_deck.is_empty() {
            return refuse("Fighters are still launching or landing.");
        } else if game.is(world, ship, ShipFlags::JUMPING) || !game.orders(world)?.push(world, ship, &task(0))? {
            return refuse("We cannot warp just now.");
        }
        for (number, other) in (1..).zip(flying) {
            game.orders(world)?.push(world, other, &task(number))?;
        }
        self.alter(world, ship, |plant| {
            (plant.towed, plant.charge) =
                (Object::NONE, if is_emergency { 0.0 } else { (plant.charge - fare).max(0.0) });
            if is_emergency {
                plant.is_starved = (plant.capacity > 0.0).into();
                plant.harm[Unit::WarpDrive as usize] = (plant.harm[Unit::WarpDrive as usize] + STRAIN).min(1.0);
            }
        });
        world.emit(
            Event::new("warp").with("ship", ship).with("to", sector.name.clone()).with("emergency", is_emergency),
        );
        aye(if is_emergency { format!("Emergency warp to {name}!") } else { format!("Warping to {name}.") })
    }

    /// Gives a player who has jumped their sector's sky.
    pub fn arrive(&self, world: &mut World, ship: Object) {
        let mut sectors = self.sectors(world);
        if let Some(sector) = holding(&sectors, world.position(ship)).map(|index| sectors.swap_remove(index)) {
            sector.sky.into_iter().for_each(|sky| world.emit(Event::new("sky").with("name", sky)));
            world.emit(Event::new("sector").with("ship", ship).with("name", sector.name));
        }
    }
}

impl Keys {
    /// The sector that the jump key leads to: the goal's, unless a script has offered a jump.
    fn heading(&self, view: &View, seat: &Seat) -> Option<String> {
        let (mut sectors, is_free) =
            (self.systems.sectors(view), view.is_alive(seat.goal) && seat.jump == Object::NONE);
        let index = holding(&sectors, view.position(seat.goal)).filter(|_| is_free)?;
        Some(sectors.swap_remove(index).name)
    }
}

impl System for Keys {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let systems = &self.systems;
        for (seat, ship) in
            systems.game.players(world).filter(|&(_, ship)| systems.game.is_intact(world, ship)).collect::<Vec<_>>()
        {
            let is_asked = |key, unit| world.is_pressed(seat, key) && systems.has(world, ship, unit);
            let jump = self.jump.filter(|&key| is_asked(key, Unit::WarpDrive));
            let to = jump.and_then(|_| self.heading(world, &systems.game.seats.all(world)[seat]));
            let (post, response) = match jump.zip(to) {
                _ if is_asked(self.emergency, Unit::WarpDrive) => ("helm", systems.warp(world, ship, EMERGENCY)?),
                _ if is_asked(self.tractor, Unit::TractorBeam) => ("engineering", systems.work_beam(world, ship, &[])?),
                Some((key, to)) => {
                    world.set_action(seat, key, ActionState::default());
                    ("helm", systems.warp(world, ship, &to)?)
                }
                None => continue,
            };
            response.is_refused.then(|| world.announce(Event::new("refused").with("ship", ship)));
            world.emit(report(ship, post, response.text.to_string()));
        }
        Ok(())
    }
}
