//! Turns a mission file into a roster, and makes the ships that the mission starts with.

use crate::{
    file::{MissionFile, ShipRecord, facing},
    plot::Plot,
    roster::{Entry, Named, Roster},
    watch::Watch,
    yard::Yard,
};
use sortie_sdk::{
    abi::host::{readers::MissionReader, world::MAX_OBJECTS},
    prelude::*,
};
use std::rc::Rc;

const MOST_SQUADS: usize = 1000;

pub struct Loader {
    pub yard: Rc<Yard>,
    pub plot: Rc<Plot>,
    pub watch: Rc<Watch>,
}

impl MissionReader for Loader {
    fn load(&self, world: &mut World, path: RStr<'_>) -> Result {
        self.load_table(world, path, self.yard.game.host.files.document(path, "mission".into())?).map(drop)
    }

    fn load_table(&self, world: &mut World, path: RStr<'_>, mut file: Node) -> Result<bool> {
        amend(&mut file, &Node::from_value("", &self.yard.game.host.option("carried")));
        let mission = MissionFile::read(&file)?;
        mission.needs.iter().try_for_each(|id| need(&self.yard.game.host, id))?;
        let tables = file.get("ship").map(|list| list.children.clone()).unwrap_or_default();
        let _ = self.yard.mission.set((path.to_string(), RArc::new(file)));

        let mut present = Vec::new();
        for (record, table) in mission.ship.iter().zip(tables) {
            self.yard.types.get(&record.r#type.value).map_err(|error| error.at(record.r#type.span))?;
            let places = enrol(&mut self.yard.roster.borrow_mut(), record, table)?;
            present.extend(places.into_iter().filter(|_| !record.reserve));
        }
        let ships = self.yard.build(world, &present)?;
        self.add_points(world, &mission)?;
        self.add_squads(world, &mission)?;
        self.watch.resolve()?;
        self.plot.read(world)?;
        self.yard.fit(world, &ships).map(|()| true)
    }

    fn bearing(&self, view: &View) -> Result<u64> {
        let places = self.yard.game.players(view).map(|(_, ship)| view.position(ship));
        Ok(places.flat_map(<[f64; 3]>::from).fold(0, |bits: u64, along| bits.rotate_left(21) ^ along.to_bits()))
    }

    fn summary(&self, view: &View) -> Result<Fields> {
        let ships = view.objects().filter(|&object| self.yard.game.is_intact(view, object));
        Ok(Fields::default().with("ships", ships.count() as u32))
    }
}

fn need(host: &Host, id: &Located<String>) -> Result {
    if host.option("plugins").items().iter().any(|known| known.text().map(Name::new) == Some(Name::new(&id.value))) {
        return Ok(());
    }
    let error = Error::new(format_args!("this mission needs the plugin {}, which is not running", id.value));
    Err(error.help("install it, or see what `sortie plugins list` says of it.").at(id.span))
}

/// Lays the keys that a flight carries over its ships' own: `player`, and each of `ships` by name.
fn amend(file: &mut Node, carried: &Node) {
    for ship in file
        .children
        .iter_mut()
        .filter(|list| Name::new(&list.key) == Name::new("ship"))
        .flat_map(|list| &mut list.children)
    {
        let named = ship.get("name").and_then(|name| carried.get("ships")?.get(name.value.text()?));
        let as_player =
            carried.get("player").filter(|_| ship.get("player").is_some_and(|player| player.value.is_true()));
        for key in named.into_iter().chain(as_player).flat_map(|keys| &keys.children) {
            ship.children.retain(|own| Name::new(&own.key) != Name::new(&key.key));
            ship.children.push(key.clone());
        }
    }
}

/// Puts a table's ship in the roster, or each of its copies.
pub fn enrol(roster: &mut Roster, record: &ShipRecord, table: Node) -> Result<Vec<usize>> {
    let plan = Rc::new((record.clone(), table));
    let entry = |name: Located<String>, copy: u32| Entry { name, plan: Some((plan.clone(), copy)), ..Entry::default() };
    let Some(count) = &record.count else {
        return Ok(vec![roster.enrol(entry(record.name.clone(), 0), record.group.as_ref())?]);
    };
    if roster.entries.len() + count.value as usize > MAX_OBJECTS as usize {
        return Err(Error::new(format_args!("a mission may have {MAX_OBJECTS} ships"))
            .help("use fewer.")
            .at(count.span));
    }
    let copy = |copy: u32| {
        let name = Located { value: format!("{}{}", record.name.value, copy + 1), span: record.name.span };
        let place = roster.enrol(entry(name, copy), Some(&record.name))?;
        record.group.iter().try_for_each(|group| roster.join_group(group, place)).map(|()| place)
    };
    (0..count.value).map(copy).collect()
}

impl Loader {
    fn add_points(&self, world: &mut World, mission: &MissionFile) -> Result {
        let mut roster = self.yard.roster.borrow_mut();
        for point in &mission.point {
            let index = roster.enrol(Entry { name: point.name.clone(), ..Entry::default() }, point.group.as_ref())?;
            let at = place(point.position, facing(point.heading, point.pitch, point.roll));
            roster.entries[index].object =
                world.spawn(&point.name.value, None, &at).map_err(|error| error.at(point.name.span))?;
        }
        Ok(())
    }

    fn add_squads(&self, view: &View, mission: &MissionFile) -> Result {
        if let Some(extra) = mission.squad.get(MOST_SQUADS) {
            return Err(Error::new(format_args!("a mission may have {MOST_SQUADS} squads"))
                .help("use fewer.")
                .at(extra.name.span));
        }
        let mut roster = self.yard.roster.borrow_mut();
        for squad in &mission.squad {
            view.intern(&squad.name.value);
            roster.add(&squad.name, Named::Squad(squad.members.clone()))?;
        }
        let members = mission.squad.iter().flat_map(|squad| &squad.members);
        let unknown = members.filter_map(|member| Some(roster.find(&member.value).err()?.at(member.span)));
        unknown.take(10).for_each(|problem| self.yard.game.host.warn(problem));
        Ok(())
    }
}
