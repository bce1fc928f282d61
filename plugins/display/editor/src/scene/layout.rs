//! Where everything in a mission starts, worked out from its document.

use super::{Kind, ShipType, Thing, fields};
use crate::document::{Document, ItemExt, Path};
use sortie_sdk::{
    curve::{Curve, CurveRecord},
    math::{attitude, locate},
    prelude::*,
};
use std::{
    collections::{BTreeMap, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};
use toml_edit::Item;

/// The defaults of the mission's keys of the same names.
pub const SPACING: Vector = Vector::new(3000.0, 0.0, 0.0);
pub const WITHIN: f64 = 10_000.0;
/// The most ships of one table that are shown.
const MOST_COPIES: f64 = 5000.0;

pub trait Types {
    /// A type that does not exist has no model.
    fn ship(&self, name: &str) -> Rc<ShipType>;
    /// The types that a kind of field is made of, each as often as its weight says.
    fn pieces(&self, kind: &str) -> Rc<[Rc<ShipType>]>;
}

pub struct Ship {
    pub kind: Rc<ShipType>,
    pub side: String,
    pub size: f64,
    /// Where each ship of the table is, in the frame of the first.
    pub copies: Vec<Vector>,
    pub is_player: bool,
    pub is_reserve: bool,
    /// Its gate on its anchor, if it is launched.
    pub gate: Option<usize>,
    pub target: Name,
    /// How far above the ground it starts, if the ground decides its height.
    pub altitude: Option<f64>,
}

pub struct Piece {
    pub kind: Rc<ShipType>,
    pub place: Place,
}

pub enum Body {
    Ship(Ship),
    Point,
    Field { size: Vector, pieces: Vec<Piece> },
    Corner,
}

/// What something's place is measured from.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub index: usize,
    /// A gate, or one ship of a row, in that thing's frame.
    pub offset: Place,
    pub turns: bool,
}

/// A thing that has a place.
pub struct Placed {
    pub thing: Thing,
    pub name: String,
    pub group: String,
    pub body: Body,
    /// Its place as the file gives it.
    pub local: Place,
    pub world: Place,
    pub anchor: Option<Anchor>,
    /// Those that have this as their anchor.
    pub followers: Vec<usize>,
}

impl Placed {
    fn new(thing: Thing, table: &Item, body: Body) -> Self {
        let angles = ["pitch", "heading", "roll"].map(|key| table.number(key).unwrap_or_default());
        let local = place(table.vector("position").unwrap_or_default(), attitude(angles.into()));
        let [name, group] = ["name", "group"].map(|key| table.text(key).unwrap_or_default().to_owned());
        Self { thing, name, group, body, local, world: local, anchor: None, followers: Vec::new() }
    }

    pub fn position(&self) -> Vector {
        self.world.translation.vector
    }

    pub fn ship(&self) -> Option<&Ship> {
        if let Body::Ship(ship) = &self.body { Some(ship) } else { None }
    }

    pub fn gate(&self) -> Option<usize> {
        self.ship()?.gate
    }

    /// Where each of its gates is, in its own frame.
    pub fn gates(&self) -> impl Iterator<Item = Place> {
        self.ship().into_iter().flat_map(|ship| {
            ship.kind.gates.iter().map(|gate| place(gate.translation.vector * ship.size, gate.rotation))
        })
    }

    pub fn radius(&self) -> f64 {
        match &self.body {
            Body::Ship(ship) => ship.kind.radius() * ship.size,
            Body::Field { size, .. } => size.max(),
            Body::Point | Body::Corner => 0.0,
        }
    }
}

/// The reach of a `near` condition.
pub struct Zone {
    pub owner: Thing,
    pub condition: Path,
    pub centre: Anchor,
    pub radius: f64,
}

#[derive(Default)]
pub struct Layout {
    pub placed: Vec<Placed>,
    pub zones: Vec<Zone>,
    /// The indices of the ships that have gates.
    pub carriers: Vec<usize>,
    /// Whether its ships have been put at their altitudes above a ground.
    pub is_settled: bool,
    /// The indices of each route's points.
    pub routes: BTreeMap<String, Vec<usize>>,
    /// Each curve's table, if the game can read it.
    pub curves: Vec<Option<CurveRecord>>,
    /// The indices of what each thing places. A curve's are those of its corners.
    indices: HashMap<Thing, Vec<usize>>,
    /// What each name stands for. A group's stands for its first.
    named: HashMap<Name, Anchor>,
}

/// A number from -1 to 1 that only depends on what it is given.
fn chance(of: impl Hash) -> f64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    hasher.finish() as f64 / u64::MAX as f64 * 2.0 - 1.0
}

fn ship_of(table: &Item, types: &dyn Types) -> Ship {
    let kind = types.ship(table.text("type").unwrap_or_default());
    let offset = |copy: usize| match table.vector("scatter") {
        Some(reach) => Vector::from_fn(|axis, _| reach[axis] * chance((copy, axis))),
        None => table.vector("spacing").unwrap_or(SPACING) * copy as f64,
    };
    let count = table.number("count").unwrap_or(1.0).clamp(1.0, MOST_COPIES) as usize;
    Ship {
        side: table.text("side").unwrap_or(&kind.side).to_lowercase(),
        altitude: table.number("altitude").or(kind.standing_altitude),
        kind,
        size: table.number("size").unwrap_or(1.0),
        copies: (0..count).map(offset).collect(),
        is_player: table.flag("player"),
        is_reserve: table.flag("reserve"),
        gate: None,
        target: Name::new(table.text("target").unwrap_or_default()),
    }
}

impl Layout {
    pub fn of(mission: &Document, types: &dyn Types) -> Self {
        let mut layout = Self::default();
        let tables = |kind: Kind| mission.root().list(kind.key()).into_iter().enumerate();
        for (index, table) in tables(Kind::Ship) {
            let mut placed = Placed::new(Kind::Ship.at(index), table, Body::Ship(ship_of(table, types)));
            if let Body::Ship(ship) = &mut placed.body {
                for copy in &mut ship.copies {
                    *copy = placed.local.rotation.inverse() * *copy;
                }
            }
            layout.add(placed, table.child("count").is_some() || table.child("waves").is_some());
        }
        for (index, table) in tables(Kind::Point) {
            if let Some(route) = table.text("group") {
                layout.routes.entry(route.into()).or_default().push(layout.placed.len());
            }
            layout.add(Placed::new(Kind::Point.at(index), table, Body::Point), false);
        }
        for (index, table) in tables(Kind::Field) {
            let field = Body::Field { size: table.vector("size").unwrap_or(fields::SIZE), pieces: Vec::new() };
            layout.add(Placed::new(Kind::Field.at(index), table, field), false);
        }
        for (index, table) in tables(Kind::Curve) {
            layout.add_curve(index, table);
        }
        layout.anchor_ships(&mission.root().list(Kind::Ship.key()));
        for index in 0..layout.placed.len() {
            if layout.placed[index].anchor.is_none() {
                for follower in layout.all_followers(index) {
                    layout.follow_anchor(follower);
                }
            }
        }
        fields::fill_all(&mut layout, mission, types);
        for (index, table) in tables(Kind::Trigger) {
            layout.add_zones(Kind::Trigger.at(index), Kind::Trigger.at(index).path(), table);
        }
        for (index, table) in tables(Kind::Objective) {
            layout.add_zones(Kind::Objective.at(index), Kind::Objective.at(index).path(), table);
        }
        layout
    }

    fn add(&mut self, placed: Placed, is_numbered: bool) {
        let index = self.placed.len();
        let mut name = |text: &str, offset: Vector| {
            if !text.is_empty() {
                let anchor = Anchor { index, offset: place(offset, Rotation::identity()), turns: true };
                self.named.entry(Name::new(text)).or_insert(anchor);
            }
        };
        if placed.thing.corner.is_none() {
            name(&placed.name, Vector::zeros());
            name(&placed.group, Vector::zeros());
        }
        if let Some(ship) = placed.ship() {
            name(if ship.is_player { "players" } else { "" }, Vector::zeros());
            for (number, copy) in ship.copies.iter().enumerate().filter(|_| is_numbered) {
                name(&format!("{}{}", placed.name, number + 1), *copy);
            }
        }
        if placed.gates().next().is_some() {
            self.carriers.push(index);
        }
        if placed.thing.corner.is_some() {
            self.indices.entry(Thing { corner: None, ..placed.thing }).or_default().push(index);
        }
        self.indices.insert(placed.thing, vec![index]);
        self.placed.push(placed);
    }

    fn add_curve(&mut self, index: usize, table: &Item) {
        self.curves.push(CurveRecord::read(&Node::from_value("", &table.for_sdk())).ok());
        let turns = table.child("turns").and_then(Item::as_bool).unwrap_or(true);
        let anchor = table.text("on").and_then(|name| self.named(name)).map(|anchor| Anchor { turns, ..anchor });
        for (corner, point) in table.list("points").into_iter().enumerate() {
            let thing = Thing { corner: Some(corner), ..Kind::Curve.at(index) };
            let local = place(point.as_vector().unwrap_or_default(), Rotation::identity());
            self.add(Placed { local, world: local, ..Placed::new(thing, table, Body::Corner) }, false);
            if let Some(anchor) = anchor {
                self.attach(self.placed.len() - 1, anchor);
            }
        }
    }

    /// The ships come first in `placed`, so each has the index of its table.
    fn anchor_ships(&mut self, tables: &[&Item]) {
        let mut searched: HashMap<usize, usize> = HashMap::new();
        for (index, table) in tables.iter().enumerate() {
            let launch = table.child("launch");
            let Some(carrier) = launch.and_then(|launch| self.carrier_of(launch)) else {
                if let Some(anchor) = table.text("relative_to").and_then(|name| self.named(name)) {
                    self.attach(index, anchor);
                }
                continue;
            };
            let gate = match launch.and_then(|launch| launch.number("gate")) {
                Some(gate) => gate as usize,
                None => {
                    let next = searched.entry(carrier.index).or_default();
                    std::mem::replace(next, *next + self.placed[index].ship().map_or(1, |ship| ship.copies.len()))
                }
            };
            let offset = carrier.offset * self.placed[carrier.index].gates().nth(gate).unwrap_or_default();
            if self.attach(index, Anchor { offset, ..carrier }) {
                let placed = &mut self.placed[index];
                placed.local = Place::identity();
                if let Body::Ship(ship) = &mut placed.body {
                    ship.gate = Some(gate);
                    ship.copies.fill(Vector::zeros());
                }
            }
        }
    }

    fn carrier_of(&self, launch: &Item) -> Option<Anchor> {
        let Some(wanted) = launch.text("from_type") else { return self.named(launch.text("from")?) };
        let is_wanted =
            |placed: &&Placed| placed.ship().is_some_and(|ship| Name::new(&ship.kind.name) == Name::new(wanted));
        self.named(&self.placed.iter().find(is_wanted)?.name)
    }

    /// Returns false, and does nothing, if that would make a ring of anchors.
    fn attach(&mut self, index: usize, anchor: Anchor) -> bool {
        let mut above = std::iter::successors(Some(anchor.index), |&above| Some(self.placed[above].anchor?.index));
        if above.any(|above| above == index) {
            return false;
        }
        self.placed[index].anchor = Some(anchor);
        self.placed[anchor.index].followers.push(index);
        true
    }

    fn add_zones(&mut self, owner: Thing, path: Path, item: &Item) {
        if item.text("when") == Some("near") {
            let ends = ["to", "who"].into_iter().filter_map(|key| item.text(key));
            if let Some(centre) = ends.filter(|name| *name != "players").find_map(|name| self.named(name)) {
                let radius = item.number("within").unwrap_or(WITHIN);
                self.zones.push(Zone { owner, condition: path.clone(), centre, radius });
            }
        }
        for (key, child) in item.entries() {
            self.add_zones(owner, path.key(key), child);
        }
        for (index, child) in item.items().into_iter().enumerate() {
            self.add_zones(owner, path.at(index), child);
        }
    }

    /// Puts each ship whose height the ground decides at that height. `ground` gives the ground's Y under a place.
    pub fn settle(&mut self, ground: impl Fn(Vector) -> f64) {
        self.is_settled = true;
        for index in 0..self.placed.len() {
            let Some(altitude) =
                self.placed[index].ship().filter(|ship| ship.gate.is_none()).and_then(|ship| ship.altitude)
            else {
                continue;
            };
            let frame = self.frame_of(index);
            let placed = &mut self.placed[index];
            placed.world.translation.y = ground(placed.position()) - altitude;
            placed.local = frame.inverse() * placed.world;
            for follower in self.all_followers(index) {
                self.follow_anchor(follower);
            }
        }
    }

    pub fn named(&self, name: &str) -> Option<Anchor> {
        self.by_name(Name::new(name))
    }

    pub fn by_name(&self, name: Name) -> Option<Anchor> {
        self.named.get(&name).copied()
    }

    pub fn indices(&self, thing: Thing) -> &[usize] {
        self.indices.get(&thing).map_or(&[], Vec::as_slice)
    }

    pub fn place_of(&self, anchor: Anchor) -> Place {
        let whole = self.placed[anchor.index].world * anchor.offset;
        if anchor.turns { whole } else { place(whole.translation.vector, Rotation::identity()) }
    }

    /// The frame that a thing's place is given in.
    pub fn frame_of(&self, index: usize) -> Place {
        self.placed[index].anchor.map(|anchor| self.place_of(anchor)).unwrap_or_default()
    }

    pub fn follow_anchor(&mut self, index: usize) {
        self.placed[index].world = self.frame_of(index) * self.placed[index].local;
    }

    /// All that moves with a thing, each after its anchor.
    pub fn all_followers(&self, index: usize) -> Vec<usize> {
        let mut all = self.placed[index].followers.clone();
        let mut next = 0;
        while let Some(&follower) = all.get(next) {
            all.extend(&self.placed[follower].followers);
            next += 1;
        }
        all
    }

    /// Whether no ship but `but` waits at a carrier's gate.
    pub fn is_gate_free(&self, carrier: usize, gate: usize, but: Option<usize>) -> bool {
        let takes = |ship: &Ship| ship.gate.is_some_and(|first| (first..first + ship.copies.len()).contains(&gate));
        let mut others = self.placed[carrier].followers.iter().filter(|&&follower| Some(follower) != but);
        !others.any(|&follower| self.placed[follower].ship().is_some_and(takes))
    }

    /// A curve through its corners as they stand now, in the frame of what it travels with.
    pub fn curve(&self, index: usize) -> Option<Curve> {
        let corners = self.indices(Kind::Curve.at(index));
        let frame = self.frame_of(*corners.first()?).inverse();
        let points = corners.iter().map(|&corner| locate(&frame, self.placed[corner].position())).collect();
        Curve::new(CurveRecord { points, ..self.curves.get(index)?.clone()? }).ok()
    }
}
