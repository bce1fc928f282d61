//! The order `gate_in`: a ship comes out of the tunnel at the order's target.

use crate::{
    gate::{DEPTH, Gate, THROAT_SHARE},
    passage::{self, Hull, SPACING, place_in_line, share_by_next_step},
    ride,
    tunnels::Tunnels,
    warp_in,
};
use sortie_sdk::{
    events::{Emerged, Sky},
    math::locate,
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "gate_in";

/// The order's stages.
const STARTING: u32 = 0;
const WAITING: u32 = 1;
const COMING: u32 = 2;
/// Which of the memory's numbers holds the ship's place in the fan.
const FAN_PLACE: usize = 0;

/// Where in the tunnel a player's ship starts, and any other.
const PLAYER_START: Vector = Vector::new(0.0, -2000.0, -18_000.0);
const OTHER_START: Vector = Vector::new(0.0, 0.0, -26_000.0);
/// How far beyond the mouth a friend of the players ends, and any other ship.
const FRIEND_REACH: f64 = 53_000.0;
const OTHER_REACH: f64 = 25_000.0;
/// Ships fan out by these angles in turn, in radians. Players and capital ships come straight.
const FAN: [f64; 4] = [-0.6, -0.3, 0.3, 0.6];
const PASSAGE_TIME: Ticks = Ticks(500);
/// The next ship may start once this share of that has passed.
const CLEAR_SHARE: f64 = 0.5;
/// A collapse that starts before a slow ship has come this share of its way cuts it in two there.
const SAFE_SHARE: f64 = 1.0 / 3.0;

/// The order's number is the ticks that the ship takes, if it is to come slowly.
fn passage_time(flying: &Flying) -> Ticks {
    Ticks(u32::try_from(flying.task.index).unwrap_or(0).max(PASSAGE_TIME.0))
}

pub fn update(tunnels: &Tunnels, flying: &mut Flying) -> Result<Then> {
    let stage = flying.memory.stage;
    let Some(gate) = tunnels.gate(flying.task.target).filter(|gate| gate.has_tunnel() || stage == COMING) else {
        return do_without_tunnel(flying);
    };
    if stage == STARTING {
        passage::hide_at(flying, &place(locate(&gate.mouth, OTHER_START), gate.mouth.rotation));
        flying.enter(WAITING);
    }
    if stage == COMING {
        return come(tunnels, flying, &gate);
    }
    if gate.is_passable() && (gate.arriving == Object::NONE || flying.is_player()) {
        set_out(tunnels, flying, &gate);
    }
    Ok(Then::Hold)
}

fn do_without_tunnel(flying: &mut Flying) -> Result<Then> {
    match flying.memory.stage {
        STARTING if !flying.combat.is(flying.world, flying.ship, ShipFlags::JUMPING) => {
            let name = flying.world.name_of(flying.ship);
            let problem = Error::new(format_args!("{name:?} has the order {NAME:?}, but its target has no tunnel"));
            flying.combat.host.warn(problem.help("aim it at a gate, and call open_gate first."));
            Ok(Then::Done)
        }
        // A ship that is already between tunnels has to come out somewhere.
        STARTING | WAITING if flying.world.is_alive(flying.task.target) => ride::hand_over(flying, warp_in::NAME),
        _ => Ok(Then::Done),
    }
}

fn comes_straight(flying: &Flying) -> bool {
    flying.is_player() || flying.combat.is(flying.world, flying.ship, ShipFlags::CAPITAL)
}

fn set_out(tunnels: &Tunnels, flying: &mut Flying, gate: &Gate) {
    flying.memory.numbers[FAN_PLACE] = gate.fan_place;
    tunnels.change_gate(gate.object, |gate| {
        gate.arriving = flying.ship;
        if !comes_straight(flying) {
            gate.fan_place = (gate.fan_place + 1) % FAN.len() as u32;
        }
        if passage_time(flying) > PASSAGE_TIME {
            gate.exposed = flying.ship;
        }
    });
    let start = path(flying, gate, 0.0);
    flying.world.put(flying.ship, &start);
    flying.cut_to(None);
    gate.play_sound(flying.world, "tunnel_pass");
    if let Some(seat) = flying.combat.seat_of(flying.world, flying.ship)
        && let Some(sky) = &gate.sky
    {
        flying.world.emit(Sky { name: sky.clone().into(), seat: Some(seat) });
    }
    flying.enter(COMING);
}

/// Where the ship is when it has come a share of its way. A long ship starts deeper and ends further out.
fn path(flying: &Flying, gate: &Gate, share: f64) -> Place {
    let game = flying.combat;
    let hull = Hull::of(flying.world, flying.ship);
    let seat = game.seat_of(flying.world, flying.ship);
    let mut start = if seat.is_some() { PLAYER_START } else { OTHER_START };
    start.z = start.z.min(-THROAT_SHARE * DEPTH - hull.nose);

    let side = game.side_of(flying.world, flying.ship);
    let is_friend = (0..flying.world.seat_count()).any(|seat| game.side_of_seat(flying.world, seat) == side);
    let reach = if is_friend { FRIEND_REACH } else { OTHER_REACH }.max(hull.tail + SPACING);
    let angle = if comes_straight(flying) { 0.0 } else { FAN[flying.memory.numbers[FAN_PLACE] as usize] };
    // Players do not wait for each other, so each seat has a lane of its own.
    let lane = Vector::x() * SPACING * place_in_line(seat.unwrap_or(0) as u32);
    let end = about_y(angle) * Vector::z() * reach + lane;
    start += lane;

    let facing = look_at(start, end, Rotation::identity()).rotation;
    gate.mouth * place(start.lerp(&end, share), facing)
}

fn come(tunnels: &Tunnels, flying: &mut Flying, gate: &Gate) -> Result<Then> {
    let ship = flying.ship;
    let length = passage_time(flying);
    let share = f64::from(flying.age()) / f64::from(length.0);
    if share >= 1.0 {
        let throttle = if flying.combat.is(flying.world, ship, ShipFlags::CAPITAL) { 0.0 } else { 1.0 };
        flying.ship().set_throttle(throttle);
        flying.world.emit(Emerged { ship, gate: Some(gate.object) });
        return Ok(Then::Arrived);
    }
    if share >= SAFE_SHARE && gate.caught == ship {
        flying.world.emit(Emerged { ship, gate: Some(gate.object) });
        tunnels.sever(flying.world, ship, gate.object)?;
        return Ok(Then::Hold);
    }
    if share >= SAFE_SHARE && gate.exposed == ship {
        tunnels.change_gate(gate.object, |gate| gate.exposed = Object::NONE);
    }
    if share >= CLEAR_SHARE && gate.arriving == ship {
        tunnels.change_gate(gate.object, |gate| gate.arriving = Object::NONE);
    }
    let next = path(flying, gate, share_by_next_step(flying, length));
    flying.send_to(&next);
    tunnels.cut_at(flying, &gate.throat());
    Ok(Then::Hold)
}
