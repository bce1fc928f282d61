//! Turns a mission file into a roster, and makes the ships that the mission starts with.

use crate::{
    file::{MissionFile, PointRecord, ShipRecord, SquadRecord, facing},
    labels::Label,
    overlay::get_mut,
    plot::Plot,
    roster::{Blueprint, Entry, PLAYERS},
    seats,
    watch::Watch,
    yard::{MissionSource, Yard},
};
use sortie_sdk::{abi::host::readers::MissionReader, options, prelude::*};
use std::rc::Rc;

const MOST_SQUADS: usize = 1000;
/// How many of squads' unknown members are warned of.
const MOST_WARNINGS: usize = 10;

pub struct Loader {
    pub yard: Rc<Yard>,
    pub plot: Rc<Plot>,
    pub watch: Rc<Watch>,
}

impl MissionReader for Loader {
    fn load(&self, world: &mut World, path: RStr<'_>) -> Result {
        let file = self.host().files.document(path, "mission".into())?;
        self.load_table(world, path, file)?;
        Ok(())
    }

    fn load_table(&self, world: &mut World, path: RStr<'_>, mut file: Node) -> Result<bool> {
        if let Some(ships) = get_mut(&mut file, "ship") {
            self.lay_carried_keys_over(&mut ships.children);
        }
        let mission = MissionFile::read(&file)?;
        for id in &mission.needs {
            check_is_running(self.host(), id)?;
        }
        let tables = file.get("ship").map(|ships| ships.children.clone()).unwrap_or_default();
        self.yard.mission.get_or_init(|| MissionSource { path: path.to_string(), file: RArc::new(file) });

        let present = self.add_ships(world, mission.ship, tables)?;
        seats::assign(&mut self.yard.roster.borrow_mut())?;
        world.intern(PLAYERS);
        let ships = self.yard.build(world, &present)?;
        self.add_points(world, &mission.point)?;
        self.add_squads(world, &mission.squad)?;
        self.yard.roster.borrow().check_anchors()?;
        self.plot.read(world)?;
        self.yard.fit(world, &ships)?;
        // A fitter may have made more ships.
        self.watch.resolve()?;
        Ok(true)
    }

    /// A cheap hash of where the players are.
    fn bearing(&self, view: &View) -> Result<u64> {
        // About a third of the hash's width, so that a position's three numbers do not cancel out.
        const TURN_BITS: u32 = 21;
        let mut hash: u64 = 0;
        for (_, ship) in self.yard.game.players(view) {
            for coordinate in &view.position(ship) {
                hash = hash.rotate_left(TURN_BITS) ^ coordinate.to_bits();
            }
        }
        Ok(hash)
    }

    fn summary(&self, view: &View) -> Result<Fields> {
        let ships = view.objects().filter(|&object| self.yard.game.is_intact(view, object));
        Ok(Fields::default().with("ships", ships.count() as u32))
    }
}

impl Loader {
    fn host(&self) -> &Host {
        &self.yard.game.host
    }

    /// Each seat's loadout is laid over its ship as that is made. Seat 0's is laid over its table here too, so that
    /// it can change what the roster is built from: the ship's name, its group, and a type that does not exist.
    fn lay_carried_keys_over(&self, ships: &mut [Node]) {
        for ship in ships.iter_mut() {
            self.yard.carried.lay_over_named(ship);
        }
        let is_first_seat = |ship: &&mut Node| {
            let says = |key: &str| ship.get(key).is_some_and(|node| node.value.is_true());
            says("player") && !says("reserve")
        };
        if let Some(ship) = ships.iter_mut().find(is_first_seat)
            && ship.get("count").is_none()
            && ship.get("min_seats").is_none()
        {
            self.yard.carried.lay_over_seated(ship, 0);
        }
    }

    /// Puts the ships in the roster, and returns the places of those that the mission starts with.
    fn add_ships(&self, view: &View, records: Vec<ShipRecord>, tables: RVec<Node>) -> Result<Vec<usize>> {
        // A check looks at every ship, however many seats it asks for.
        let is_checking = self.host().get(options::CHECKING);
        let mut roster = self.yard.roster.borrow_mut();
        let mut present = Vec::new();
        for (record, table) in records.into_iter().zip(tables) {
            if view.seat_count() < record.min_seats as usize && !is_checking {
                roster.add_left_out(&record)?;
                continue;
            }
            self.yard.types.get_at(&record.r#type)?;
            let is_in_reserve = record.reserve;
            let places = roster.add_ships(Blueprint { record, table })?;
            if !is_in_reserve {
                present.extend(places);
            }
        }
        Ok(present)
    }

    fn add_points(&self, world: &mut World, points: &[PointRecord]) -> Result {
        let mut roster = self.yard.roster.borrow_mut();
        for point in points {
            let label = Label { title: point.title.clone(), cargo: None };
            let index =
                roster.add(Entry { name: point.name.clone(), label, ..Entry::default() }, point.group.as_ref())?;
            let at = place(point.position, facing(point.heading, point.pitch, point.roll));
            let object = world.spawn(&point.name.value, None, &at).map_err(|error| error.at(point.name.span))?;
            roster.entries[index].object = object;
        }
        Ok(())
    }

    fn add_squads(&self, view: &View, squads: &[SquadRecord]) -> Result {
        if let Some(extra) = squads.get(MOST_SQUADS) {
            let error = Error::new(format_args!("a mission may have {MOST_SQUADS} squads"));
            return Err(error.help("use fewer.").at(extra.name.span));
        }
        let mut roster = self.yard.roster.borrow_mut();
        for squad in squads {
            view.intern(&squad.name.value);
            roster.add_squad(&squad.name, squad.members.clone())?;
        }
        let members = squads.iter().flat_map(|squad| &squad.members);
        let problems = members.filter_map(|member| roster.check_known(member).err());
        for problem in problems.take(MOST_WARNINGS) {
            self.host().warn(problem);
        }
        Ok(())
    }
}

fn check_is_running(host: &Host, id: &Located<String>) -> Result {
    let running = host.get(options::PLUGINS);
    if running.iter().any(|plugin| Name::new(plugin) == Name::new(&id.value)) {
        return Ok(());
    }
    let error = Error::new(format_args!("this mission needs the plugin {}, which is not running", id.value));
    Err(error.help("install it, or see what `sortie plugins list` says of it.").at(id.span))
}
