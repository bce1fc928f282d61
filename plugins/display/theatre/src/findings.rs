//! What is known of a whole flight, as the survey's process writes it and the theatre reads it.

use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    events::{FieldType, FieldValue},
    prelude::*,
};

/// A stretch is a lull if no player fires, hits, is hit or meets an objective for longer than this.
pub const LULL: u32 = 15 * TICKS_PER_SECOND;

sortie_sdk::choice! {
    pub enum MarkKind {
        /// A player has destroyed a ship.
        Kill = "kill",
        /// A player's ship is destroyed.
        Death = "death",
        /// Any other ship is.
        Loss = "loss",
        /// An objective is met.
        Met = "met",
        /// An objective has failed.
        Failed = "failed",
    }
}

/// Something that has happened, for the timeline.
pub struct Mark {
    pub tick: u32,
    pub kind: MarkKind,
    /// The side of the ship, if it is about one.
    pub side: Side,
    /// A phrase for the watcher.
    pub text: String,
}

/// Where a ship was at a tick.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub tick: u32,
    pub position: Vector,
}

pub struct Path {
    pub side: Side,
    pub is_players: bool,
    pub waypoints: Vec<Waypoint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lull {
    pub from: u32,
    pub to: u32,
}

#[derive(Default)]
pub struct Findings {
    /// In order of time.
    pub marks: Vec<Mark>,
    pub paths: Vec<Path>,
    pub lulls: Vec<Lull>,
    /// The tick on which the first player was launched, or 0.
    pub launch_tick: u32,
}

impl Mark {
    /// Whether the keys stop at it.
    pub fn is_notable(&self) -> bool {
        self.kind != MarkKind::Loss
    }
}

impl Waypoint {
    /// Where a ship that flies evenly from here to a later waypoint is, at a time between the two.
    pub fn toward(self, later: Self, time: f64) -> Vector {
        self.position.lerp(&later.position, (time - f64::from(self.tick)) / f64::from(later.tick - self.tick))
    }
}

impl Lull {
    pub fn ticks(self) -> u32 {
        self.to - self.from
    }
}

fn field<T: FieldValue>(table: &Value, key: &str) -> T {
    match table {
        Value::Table(fields) => T::from_value(fields.get(key)),
        _ => T::from_value(&Value::None),
    }
}

impl FieldValue for Mark {
    const TYPE: FieldType = FieldType::Table;

    fn from_value(table: &Value) -> Self {
        let kind = MarkKind::read(&Node::from_value("", &field(table, "kind"))).unwrap_or(MarkKind::Loss);
        Self { tick: field(table, "tick"), kind, side: Side(field(table, "side")), text: field(table, "text") }
    }

    fn into_value(self) -> Value {
        Fields::default()
            .with("tick", self.tick)
            .with("kind", self.kind.value())
            .with("side", self.side.0)
            .with("text", self.text)
            .into()
    }
}

/// There are many, so each is four whole numbers.
impl FieldValue for Waypoint {
    const TYPE: FieldType = FieldType::List;

    fn from_value(list: &Value) -> Self {
        let number = |index: usize| list.items().get(index).and_then(Value::number).unwrap_or_default();
        Self { tick: number(0) as u32, position: Vector::new(number(1), number(2), number(3)) }
    }

    fn into_value(self) -> Value {
        let [x, y, z] = self.position.map(|coordinate| coordinate as i64).into();
        vec![self.tick.into(), x, y, z].into_value()
    }
}

impl FieldValue for Path {
    const TYPE: FieldType = FieldType::Table;

    fn from_value(table: &Value) -> Self {
        Self {
            side: Side(field(table, "side")),
            is_players: field(table, "player"),
            waypoints: field(table, "waypoints"),
        }
    }

    fn into_value(self) -> Value {
        Fields::default()
            .with("side", self.side.0)
            .with("player", self.is_players)
            .with("waypoints", self.waypoints.into_value())
            .into()
    }
}

impl FieldValue for Lull {
    const TYPE: FieldType = FieldType::Table;

    fn from_value(table: &Value) -> Self {
        Self { from: field(table, "from"), to: field(table, "to") }
    }

    fn into_value(self) -> Value {
        Fields::default().with("from", self.from).with("to", self.to).into()
    }
}

impl Findings {
    pub fn from_fields(fields: &Fields) -> Self {
        Self {
            marks: Vec::from_value(fields.get("marks")),
            paths: Vec::from_value(fields.get("paths")),
            lulls: Vec::from_value(fields.get("lulls")),
            launch_tick: u32::from_value(fields.get("launch_tick")),
        }
    }

    pub fn into_fields(self) -> Fields {
        Fields::default()
            .with("marks", self.marks.into_value())
            .with("paths", self.paths.into_value())
            .with("lulls", self.lulls.into_value())
            .with("launch_tick", self.launch_tick)
    }
}
