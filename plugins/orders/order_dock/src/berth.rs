//! Where a ship lands: on which carrier, at which gate, and by which way in.

use sortie_sdk::{
    events::Sound,
    launch::LAUNCH_POINT,
    math::{locate, nose},
    parts::place_in_model,
    prelude::*,
};

sortie_sdk::settings! {
    pub struct BerthTable in "ship.berth" {
        /// The gates that ships land at, by their berths or else their launch points. With none, nothing can land on it.
        gates: Vec<u32>,
        /// From the launch point to the last corner of the way in, in the point's own frame.
        #[setting(default = Vector::new(0.0, 0.0, 5000.0), range = -1e6..=1e6)]
        way_in: Vector,
        /// The parts that open for a landing. A # stands for the gate's number.
        doors: Vec<String>,
    }
}

/// The kind of attachment that a ship lands at, where a gate has one.
const BERTH_POINT: Name = Name::new("berth");
/// The way in starts this far before its last corner.
const RUN_IN: f64 = 11_000.0;
/// In track units a step.
const DOOR_SPEED: f32 = 2.0;

/// The seat whose home a ship calls its own: its player's, or else the first of its flight group or of its side.
fn home_seat(game: &Game, view: &View, ship: Object) -> usize {
    let own = game.ships.read(view, ship);
    let seats = || 0..view.seat_count();
    let is_in_group = |&seat: &usize| {
        own.group != Name::NONE && game.ships.read(view, game.seats.read(view, seat).ship).group == own.group
    };
    game.seat_of(view, ship)
        .or_else(|| seats().find(is_in_group))
        .or_else(|| seats().find(|&seat| game.side_of_seat(view, seat) == own.side))
        .unwrap_or(0)
}

/// The carrier that a ship is landing on: its order's target, or else its home.
pub fn carrier_of(game: &Game, view: &View, ship: Object) -> Object {
    match game.tasks.read(view, ship).target {
        Object::NONE => game.seats.read(view, home_seat(game, view, ship)).home,
        target => target,
    }
}

/// One place to land, and the way in to it. Points are in the carrier's frame.
pub struct Berth {
    pub carrier: Object,
    pub gate: u32,
    /// Where the way in starts.
    pub start: Vector,
    /// Its last corner.
    pub corner: Vector,
    /// Where the ship comes to rest.
    pub rest: Place,
    /// The carrier's parts that open for it.
    pub doors: Vec<usize>,
}

impl Berth {
    /// A ship's own berth, if its carrier is intact and has any. Ships take the gates in turn, by their numbers.
    pub fn of(game: &Game, view: &View, ship: Object) -> Result<Option<Self>> {
        let carrier = carrier_of(game, view, ship);
        if !game.is_intact(view, carrier) {
            return Ok(None);
        }
        let Some(model) = view.model(carrier) else { return Ok(None) };
        let table: BerthTable = game.type_table(view, carrier, "berth")?;
        if table.gates.is_empty() {
            return Ok(None);
        }
        let gate = table.gates[game.ships.read(view, ship).number as usize % table.gates.len()];
        let point_of_kind = |kind: Name| view.attachments(carrier, kind).nth(gate as usize);
        let Some(point) = point_of_kind(BERTH_POINT).or_else(|| point_of_kind(LAUNCH_POINT)) else { return Ok(None) };

        let mut rest = place_in_model(model, &[], point.part as usize, When::Now) * point.pose.na();
        let corner = locate(&rest, table.way_in);
        // It comes in by the way that ships go out, so through a gate that faces outward it comes nose first.
        let faces_outward = table.way_in.z > table.way_in.xy().norm();
        if faces_outward {
            rest.rotation *= about_y(std::f64::consts::PI);
        }
        let door_part = |role: &String| view.part(carrier, &role.replace('#', &gate.to_string()));
        let doors = table.doors.iter().filter_map(door_part).collect();
        Ok(Some(Self { carrier, gate, start: corner - nose(&rest) * RUN_IN, corner, rest, doors }))
    }

    pub fn shares_a_door_with(&self, other: &Self) -> bool {
        self.carrier == other.carrier && self.doors.iter().any(|door| other.doors.contains(door))
    }

    pub fn open_doors(&self, world: &mut World) {
        self.move_doors(world, DOOR_SPEED, "door_open");
    }

    pub fn close_doors(&self, world: &mut World) {
        self.move_doors(world, -DOOR_SPEED, "door_close");
    }

    fn move_doors(&self, world: &mut World, speed: f32, sound: &'static str) {
        if self.doors.is_empty() {
            return;
        }
        for &door in &self.doors {
            Play::onward("opendoor", speed).on(world, self.carrier, door);
        }
        let at = locate(&world.place(self.carrier), self.rest.translation.vector);
        world.emit(Sound { name: sound.into(), at: Some(at.abi()), ..Sound::default() });
    }
}
