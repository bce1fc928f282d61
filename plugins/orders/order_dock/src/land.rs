//! Landing: a ship flies up to its carrier, and is carried in through one of the gates.

use crate::{Settings, give_up, glide};
use sortie_sdk::{
    math::{locate, nose},
    order::{Flying, Then},
    paint::{CameraView, CameraViewRef, Frame, Shot, ShotFlags},
    parts::place_in_model,
    prelude::*,
};

/// The player's ship flies toward the carrier for this long, and then the picture cuts to its arrival.
const APPROACH: Ticks = Ticks(700);
const GLIDE: Ticks = Ticks(600);
/// It rests in the berth for this long, while the door shuts.
const REST: Ticks = Ticks(150);
/// The way in starts this far before its last corner, and any other ship joins it within the second.
const RUN_IN: f64 = 11_000.0;
const JOINING: f64 = 4000.0;
const DOOR_SPEED: f32 = 2.0;
const NOSE_DOWN: f64 = 6.0_f64.to_radians();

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

/// One way in, in the carrier's frame.
struct Way {
    start: Vector,
    corner: Vector,
    berth: Place,
    doors: Vec<usize>,
}

impl Way {
    fn find(game: &Game, view: &View, ship: Object, carrier: Object) -> Result<Option<Self>> {
        let Some(model) = view.model(carrier).filter(|_| game.is_intact(view, carrier)) else { return Ok(None) };
        let table: BerthTable = game.type_table(view, carrier, "berth")?;
        let gate = table.gates.get(game.ships.read(view, ship).number as usize % table.gates.len().max(1));
        let marked = |gate: u32, kind: &str| view.attachments(carrier, Name::new(kind)).nth(gate as usize);
        let point = gate.and_then(|&gate| marked(gate, "berth").or(marked(gate, "launch")));
        Ok(gate.zip(point).map(|(gate, point)| {
            let mut berth = place_in_model(model, &[], point.part as usize, When::Now) * point.pose.na();
            let corner = locate(&berth, table.way_in);
            // It comes in by the way that ships go out, so through a gate that faces outward it comes nose first.
            if table.way_in.z > table.way_in.xy().norm() {
                berth.rotation *= about_y(std::f64::consts::PI);
            }
            let doors = table.doors.iter().filter_map(|door| view.part(carrier, &door.replace('#', &gate.to_string())));
            Self { start: corner - nose(&berth) * RUN_IN, corner, berth, doors: doors.collect() }
        }))
    }

    fn work_doors(&self, world: &mut World, carrier: Object, speed: f32) {
        self.doors.iter().for_each(|&door| Play::onward("opendoor", speed).on(world, carrier, door));
        if !self.doors.is_empty() {
            let at = locate(&world.place(carrier), self.berth.translation.vector).abi();
            world.emit(sortie_sdk::game::sound(if speed > 0.0 { "door_open" } else { "door_close" }).with("at", at));
        }
    }
}

/// The carrier that a ship is landing on: the order's target, or else the player's home.
fn carrier_of(game: &Game, view: &View, ship: Object) -> Object {
    Some(game.tasks.read(view, ship).target)
        .filter(|&target| target != Object::NONE)
        .unwrap_or(game.local_seat(view).home)
}

pub fn update(flying: &mut Flying, settings: &Settings) -> Result<Then> {
    if !flying.world.is_step() {
        return Ok(Then::Hold);
    }
    let (carrier, is_player) = (carrier_of(flying.combat, flying.world, flying.ship), flying.is_player());
    let Some(mut way) = Way::find(flying.combat, flying.world, flying.ship, carrier)? else {
        // A player who is sent home to a base with no berth has lost all the same.
        if is_player && flying.task.signalled != 0 {
            flying.world.end_mission(Outcome::FAILURE, Error::default());
            return Ok(Then::Done);
        }
        return Ok(give_up(flying, settings, carrier, "berth"));
    };
    way.berth.rotation *= about_x(if settings.level_landing { 0.0 } else { -NOSE_DOWN });
    let frame = flying.world.place(carrier);
    // A player who has been recalled has made the approach already.
    let is_cut = is_player && (flying.age() >= APPROACH.0 || flying.task.signalled != 0);
    match flying.memory.stage {
        0 if is_cut || (!is_player && flying.has_reached(locate(&frame, way.start), JOINING)) => {
            if is_player {
                flying.world.put(flying.ship, &(frame * place(way.start, way.berth.rotation)));
                flying.cut_to(Some("landing"));
            }
            way.work_doors(flying.world, carrier, DOOR_SPEED);
            flying.emit("landing");
            glide::begin(flying, carrier, 1);
        }
        0 => return Ok(Then::Steer(flying.toward(locate(&frame, way.start), 1.0))),
        1 if flying.age() >= GLIDE.0 => {
            if settings.level_landing {
                way.work_doors(flying.world, carrier, -DOOR_SPEED);
            }
            flying.ship().set_throttle(0.0);
            flying.memory.stage = 2;
        }
        2 if flying.age() >= GLIDE.0 + REST.0 => {
            flying.world.emit(Event::new("landed").with("ship", flying.ship).with("carrier", carrier));
            flying.memory.stage = 3;
            if !is_player {
                flying.world.remove(flying.ship);
            }
        }
        _ => {}
    }
    glide::along(flying, carrier, way.corner, &way.berth, GLIDE.0);
    Ok(Then::Hold)
}

/// Stands beside the last corner, and watches the ship come in.
struct Watcher(Game);

pub fn provide_view(host: &Host) -> Result {
    host.provide("landing", CameraViewRef::of(Watcher(Game::new(host)?)))
}

impl CameraView for Watcher {
    fn shot(&self, view: &View, frame: &Frame, seat: &Seat) -> Result<Shot> {
        let (carrier, when) = (carrier_of(&self.0, view, seat.ship), When::Drawn(frame.blend));
        let (ship, deck) = (view.place_at(seat.ship, when), view.place_at(carrier, when));
        let way = Way::find(&self.0, view, seat.ship, carrier)?;
        let eye = way.map_or(locate(&ship, Vector::new(2000.0, -500.0, -3000.0)), |way| {
            locate(&deck, way.corner + way.berth.rotation * Vector::new(-2200.0, 500.0, 1500.0))
        });
        Ok(Shot { pose: look_at(eye, ship.translation.vector, deck.rotation).abi(), zoom: 1.0, flags: ShotFlags::BARS })
    }
}
