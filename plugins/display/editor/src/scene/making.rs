//! Edits that add, copy, group and remove things. What they add is ready to fly, with no more keys than it needs.

use super::{
    Kind, ShipType, Thing, advice,
    layout::{Layout, WITHIN},
    naming::{self, Namer},
};
use crate::{
    document::{Change, Document, ItemExt, Path, write},
    project::{MISSION, Project, RADIO},
    schema::Schema,
};
use sortie_sdk::prelude::{Name, Result, Vector};
use std::collections::{BTreeSet, HashMap};
use toml_edit::{InlineTable, Value};

const FRIENDLY: &str = "friendly";
const HOSTILE: &str = "hostile";
/// The flight group of the player's wing.
const WING: &str = "alpha";
const WAVE_NAMES: [&str; 5] = ["red", "black", "grey", "rust", "ash"];
/// How far above the ground a ship is put, in a mission that has some.
pub const CRUISING_ALTITUDE: f64 = 8000.0;
/// A new radio line is said this many ticks after the one before.
const LINE_INTERVAL: usize = 500;

/// A carrier, by its index in the layout, and one of its gates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub carrier: usize,
    pub number: usize,
}

/// Where a ship is put down.
#[derive(Clone, Copy)]
pub enum Spot {
    Space(Vector),
    Gate(Gate),
}

/// Makes things in a project. The layout is as the mission stood before.
pub struct Maker<'a> {
    pub project: &'a mut Project,
    pub layout: &'a Layout,
}

impl Maker<'_> {
    fn mission(&self) -> &Document {
        self.project.document(MISSION)
    }

    fn namer(&self) -> Namer {
        Namer::new(self.mission())
    }

    fn add<'k>(&mut self, kind: Kind, keys: impl IntoIterator<Item = (&'k str, Value)>) -> Result<Thing> {
        let index = self.project.document(kind.file()).root().list(kind.key()).len();
        self.project.edit(kind.file(), &[Change::AddTables(kind.path(), vec![write::table(keys)])])?;
        Ok(kind.at(index))
    }

    fn launch_from(&self, gate: Gate) -> Value {
        let carrier = &self.layout.placed[gate.carrier];
        let is_row = self.mission().get(&carrier.thing.path()).is_some_and(naming::is_numbered);
        let from = format!("{}{}", carrier.name, if is_row { "1" } else { "" });
        write::table([("from", from.into()), ("gate", (gate.number as i64).into()), ("start", 0.into())])
    }

    fn place_keys(&self, kind: &ShipType, side: &str, spot: Spot) -> Vec<(&'static str, Value)> {
        let position = match spot {
            Spot::Gate(gate) => return vec![("launch", self.launch_from(gate))],
            Spot::Space(position) => position,
        };
        let mut keys = vec![("position", write::position(position))];
        if self.layout.is_settled && kind.standing_altitude.is_none() {
            keys.push(("altitude", write::number(CRUISING_ALTITUDE)));
        }
        if side == HOSTILE && kind.is_mobile && position.z > 0.0 {
            keys.push(("heading", 180.into()));
        }
        keys
    }

    /// The first friendly fighter is the player's, and the rest are their wing. An enemy's fighter fights.
    pub fn ship(&mut self, kind: &ShipType, side: &str, spot: Spot) -> Result<Thing> {
        let side = match spot {
            Spot::Gate(gate) => self.layout.placed[gate.carrier].ship().map_or(side, |carrier| &carrier.side),
            Spot::Space(_) if kind.class == "scenery" => &kind.side,
            Spot::Space(_) => side,
        };
        let is_wing = kind.is_fighter() && side == FRIENDLY;
        let name = if is_wing { self.namer().numbered(WING) } else { self.namer().like(&kind.name) };
        let mut keys = vec![("name", name.into()), ("type", kind.name.as_str().into())];
        if side != kind.side {
            keys.push(("side", side.into()));
        }
        if is_wing {
            keys.push(("group", WING.into()));
            match self.layout.named("players") {
                Some(player) => {
                    let leader = self.layout.placed[player.index].name.as_str();
                    keys.extend([("order", "escort".into()), ("target", leader.into())]);
                }
                None => keys.push(("player", true.into())),
            }
        } else if kind.is_fighter() && side == HOSTILE {
            keys.push(("order", "fight".into()));
        }
        keys.extend(self.place_keys(kind, side, spot));
        self.add(Kind::Ship, keys)
    }

    pub fn wave(&mut self, kind: &ShipType, position: Vector) -> Result<Thing> {
        let mut namer = self.namer();
        let name = WAVE_NAMES.into_iter().find(|name| namer.is_free(name)).unwrap_or(WAVE_NAMES[0]);
        let mut keys = vec![
            ("name", namer.for_row(name).into()),
            ("type", kind.name.as_str().into()),
            ("side", HOSTILE.into()),
            ("order", "fight".into()),
            ("skill", 0.into()),
            ("count", 2.into()),
            ("waves", 2.into()),
            ("jump_in", true.into()),
        ];
        keys.extend(self.place_keys(kind, HOSTILE, Spot::Space(position)));
        self.add(Kind::Ship, keys)
    }

    /// Has a ship of the mission start at a gate.
    pub fn launch(&mut self, ship: Thing, gate: Gate) -> Result {
        let path = ship.path();
        let mut changes = Vec::from(["position", "relative_to", "jump_in"].map(|key| Change::Remove(path.key(key))));
        let mut launch = self.launch_from(gate);
        if let Some(old) = self.mission().get(&path.key("launch"))
            && let Some(keys) = launch.as_inline_table_mut()
        {
            keys.remove("start");
            keys.extend(old.child("start").map(|start| ("start", start.copied())));
        }
        // Several ships cannot share a gate, so each takes the next.
        if let Some(keys) =
            launch.as_inline_table_mut().filter(|_| self.mission().get(&path).is_some_and(naming::is_numbered))
        {
            keys.remove("gate");
        }
        changes.push(Change::Set(path.key("launch"), launch));
        self.project.edit(MISSION, &changes)
    }

    /// A point alone, or the next of a route.
    pub fn point(&mut self, position: Vector, route: Option<&str>) -> Result<Thing> {
        let name = self.namer().numbered(&route.map_or("point".into(), |route| format!("{route}_")));
        let mut keys = vec![("name", name.into()), ("position", write::position(position))];
        keys.extend(route.map(|route| ("group", route.into())));
        self.add(Kind::Point, keys)
    }

    pub fn field(&mut self, kind: &str, position: Vector) -> Result<Thing> {
        let size = write::list([40_000_i64, 15_000, 40_000]);
        self.add(
            Kind::Field,
            [("kind", kind.into()), ("position", write::position(position)), ("size", size), ("count", 30.into())],
        )
    }

    /// Adds a corner to a curve, or starts a curve with it.
    pub fn corner(&mut self, position: Vector, curve: Option<usize>) -> Result<Thing> {
        let Some(curve) = curve.map(|index| Kind::Curve.at(index)) else {
            let name = self.namer().numbered("curve");
            return self
                .add(Kind::Curve, [("name", name.into()), ("points", write::list([write::position(position)]))]);
        };
        let frame = self.layout.indices(curve).first().map(|&first| self.layout.frame_of(first)).unwrap_or_default();
        let point = write::position(frame.inverse_transform_point(&position.into()).coords);
        self.project.edit(MISSION, &[Change::Push(curve.path().key("points"), point)])?;
        Ok(curve)
    }

    /// A point, and a trigger that fires when a player comes near it.
    pub fn zone(&mut self, position: Vector) -> Result<Thing> {
        let name = Value::from(self.namer().numbered("zone"));
        self.add(Kind::Point, [("name", name.clone()), ("position", write::position(position))])?;
        let keys =
            [("when", "near".into()), ("who", "players".into()), ("to", name), ("within", write::number(WITHIN))];
        self.add(Kind::Trigger, keys)
    }

    /// An objective about the selected thing: to destroy an enemy, to protect a friend, or to reach a point.
    /// With none selected, it is about the first enemy.
    pub fn objective(&mut self, selected: Option<usize>) -> Result<Thing> {
        let placed = &self.layout.placed;
        let is_enemy = |index: &usize| placed[*index].ship().is_some_and(|ship| ship.side == HOSTILE);
        let is_subject = |index: &usize| match placed[*index].ship() {
            Some(ship) => !ship.is_player,
            None => placed[*index].thing.kind == Kind::Point,
        };
        let subject = selected.filter(is_subject).or((0..placed.len()).find(is_enemy));
        let name = Value::from(subject.map_or("", |index| &placed[index].name));
        let destroyed = write::table([("when", "destroyed".into()), ("who", name.clone())]);
        let (text, key, condition) = match subject {
            None => ("Hold out for a minute", "done", write::table([("when", "timer".into()), ("ticks", 6000.into())])),
            Some(index) if is_enemy(&index) => ("Destroy the enemy", "done", destroyed),
            Some(index) if placed[index].ship().is_some() => ("Protect the ship", "failed", destroyed),
            Some(_) => {
                let near = write::table([("when", "near".into()), ("who", "players".into()), ("to", name)]);
                ("Fly to the marker", "done", near)
            }
        };
        let name = self.namer().numbered("objective");
        self.add(Kind::Objective, [("name", name.into()), ("text", text.into()), (key, condition)])
    }

    pub fn trigger(&mut self) -> Result<Thing> {
        self.add(Kind::Trigger, [("when", "timer".into()), ("ticks", 1000.into())])
    }

    /// A line in the mission's radio file. Returns what `say` calls it.
    pub fn line(&mut self) -> Result<String> {
        let occasion = self.free_occasion();
        self.add(Kind::Line, [("on", occasion.as_str().into()), ("text", "Come in, Alpha.".into())])?;
        Ok(format!("{}.{occasion}", self.project.files[RADIO].name()))
    }

    /// A line, and the trigger that says it.
    pub fn spoken_line(&mut self) -> Result<Thing> {
        let say = write::list(["say".to_owned(), self.line()?]);
        let ticks = LINE_INTERVAL * self.project.document(RADIO).root().list(Kind::Line.key()).len();
        self.add(
            Kind::Trigger,
            [("when", "timer".into()), ("ticks", (ticks as i64).into()), ("do", write::list([say]))],
        )
    }

    /// A cutscene of one shot, and the trigger that plays it as soon as the player can watch.
    pub fn cutscene(&mut self, shot: Value) -> Result<Thing> {
        let name = self.namer().numbered("cutscene");
        let play = write::list(["play_cutscene", &name]);
        let mut keys = match advice::players_launch(self.mission()) {
            Some(_) => vec![("when", "launched".into()), ("who", "players".into())],
            None => vec![("when", "timer".into())],
        };
        keys.push(("do", write::list([play])));
        self.add(Kind::Trigger, keys)?;
        let cutscene = self.add(Kind::Cutscene, [("name", name.into())])?;
        self.project.edit(MISSION, &[Change::AddTables(cutscene.path().key("shot"), vec![shot])])?;
        Ok(cutscene)
    }

    pub fn squad(&mut self, members: &[usize]) -> Result<Thing> {
        let ships = members.iter().map(|&index| &self.layout.placed[index]).filter(|placed| placed.ship().is_some());
        let members = write::list(ships.map(|ship| ship.name.as_str()));
        let name = self.namer().numbered("squad");
        self.add(Kind::Squad, [("name", name.into()), ("members", members)])
    }

    /// Makes ships a flight group, and points a route. With `joins` false, it takes them out of theirs.
    pub fn group(&mut self, schema: &Schema, things: &BTreeSet<Thing>, joins: bool) -> Result {
        for (kind, stem) in [(Kind::Ship, "group"), (Kind::Point, "route")] {
            let name = if joins { self.namer().numbered(stem) } else { String::new() };
            let members = things.iter().copied().filter(|thing| thing.kind == kind).collect();
            let changes = naming::regroup(self.mission(), schema, &members, &name)?;
            self.project.edit(MISSION, &changes)?;
        }
        Ok(())
    }

    /// Some things as TOML, for the clipboard.
    pub fn copy(&self, things: &BTreeSet<Thing>) -> String {
        let paths: BTreeSet<(Kind, Path)> = things.iter().map(|thing| (thing.kind, thing.path())).collect();
        let section = |(kind, path): &(Kind, Path)| {
            let table = self.project.document(kind.file()).get(path)?.copied();
            Some(write::sections(kind.key(), &[table]))
        };
        paths.iter().filter_map(section).collect::<String>().trim_start().into()
    }

    /// Adds the things in some TOML, under free names and so far from where it has them.
    pub fn paste(&mut self, text: &str, offset: Vector) -> Result<BTreeSet<Thing>> {
        let source = Document::parse(text)?;
        let mut namer = self.namer();
        let mut renamed = HashMap::new();
        let mut lists = Vec::new();
        for kind in Kind::ALL {
            let mut tables = Vec::new();
            for item in source.root().list(kind.key()) {
                let Value::InlineTable(mut table) = item.copied() else { continue };
                if let Some((key, old)) = item.entry("name").and_then(|(key, name)| Some((key, name.as_str()?))) {
                    let new = if naming::is_numbered(item) { namer.for_row(old) } else { namer.like(old) };
                    table.insert(key, new.as_str().into());
                    if matches!(kind, Kind::Ship | Kind::Point) {
                        renamed.insert(Name::new(old), new);
                    }
                }
                tables.push((item, table));
            }
            lists.push((kind, tables));
        }

        let mut pasted = BTreeSet::new();
        let mut taken_gates = Vec::new();
        let mut copied_lines: Vec<String> = Vec::new();
        for (kind, mut tables) in lists {
            if kind == Kind::Line {
                tables.retain(|(line, _)| copied_lines.iter().all(|copied| line.text("on") != Some(copied)));
            }
            if tables.is_empty() {
                continue;
            }
            let first = self.project.document(kind.file()).root().list(kind.key()).len();
            pasted.extend((first..first + tables.len()).map(|index| kind.at(index)));
            let mut values = Vec::new();
            for (item, mut table) in tables {
                let is_carried = item.text("relative_to").is_some_and(|name| renamed.contains_key(&Name::new(name)));
                if matches!(kind, Kind::Ship | Kind::Point | Kind::Field)
                    && !is_carried
                    && item.child("launch").is_none()
                {
                    let key = item.entry("position").map_or("position", |(key, _)| key);
                    table.insert(key, write::position(item.vector("position").unwrap_or_default() + offset));
                }
                if kind == Kind::Trigger {
                    copied_lines.extend(self.copy_shared_lines(&mut table)?);
                }
                follow_renames(&mut table, &renamed);
                self.take_free_gate(&mut table, &mut taken_gates);
                values.push(table.into());
            }
            self.project.edit(kind.file(), &[Change::AddTables(kind.path(), values)])?;
        }
        Ok(pasted)
    }

    /// Moves a pasted ship to a gate of its carrier that is free, if there is one.
    fn take_free_gate(&self, ship: &mut InlineTable, taken: &mut Vec<Gate>) {
        let Some(launch) = ship.get_mut("launch").and_then(Value::as_inline_table_mut) else { return };
        let Some(anchor) = launch.get("from").and_then(Value::as_str).and_then(|name| self.layout.named(name)) else {
            return;
        };
        let carrier = anchor.index;
        let mut gates = (0..self.layout.placed[carrier].gates().count()).map(|number| Gate { carrier, number });
        if let Some(gate) =
            gates.find(|gate| self.layout.is_gate_free(carrier, gate.number, None) && !taken.contains(gate))
        {
            launch.insert("gate", (gate.number as i64).into());
            taken.push(gate);
        }
    }
}

/// Has a pasted table name the copies of those that were pasted with it.
fn follow_renames(table: &mut InlineTable, renamed: &HashMap<Name, String>) {
    for (key, value) in table.iter_mut() {
        if let Some(inner) = value.as_inline_table_mut() {
            follow_renames(inner, renamed);
        } else if ["relative_to", "target", "from", "who", "to", "at", "on"].contains(&key.get())
            && let Some(new) = value.as_str().and_then(|old| renamed.get(&Name::new(old)))
        {
            *value = new.into();
        }
    }
}
