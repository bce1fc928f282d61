//! The order `gate_out`: the nearest gate draws a ship in, and it rides to the order's target.

use crate::{
    events::GateEntered,
    gate::{DEPTH, Gate, THROAT_SHARE},
    passage::{self, Hull, TUNNEL_THROTTLE, share_by_next_step},
    ride::{GONE, RIDING},
    tunnels::Tunnels,
};
use sortie_sdk::{
    math::{between, locate, nose, seen_from},
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "gate_out";

/// The order's stages. Its memory holds the gate, and where the ship was when that took hold of it.
const CHOOSING: u32 = 0;
const WAITING: u32 = 1;
const DRAWN_IN: u32 = 2;

/// How far down the tunnel a player's ship is drawn, and any other.
const PLAYER_DEPTH: f64 = 12_000.0;
const OTHER_DEPTH: f64 = 26_000.0;
/// How long that takes from outside, and from the mouth for a ship that has flown in.
const DRAWING_TIME: Ticks = Ticks(300);
const FLOWN_IN_TIME: Ticks = Ticks(90);
/// The share of the way that the nose turns toward the ship's path in a step.
const TURN_SHARE: f64 = 0.15;
/// Until it has come this share of the way, a ship may still be behind the gate, so the throat hides none of it.
const IN_LINE_SHARE: f64 = 0.4;
const RIDE_TIME: Ticks = Ticks(400);

/// The task of a ship that has crossed a gate's mouth by itself. It is signalled, and so does not wait its turn.
pub fn flown_in(to: Object, number: u32) -> Task {
    Task { order: Name::new(NAME), target: to, number, signalled: 1, ..Task::default() }
}

pub fn update(tunnels: &Tunnels, flying: &mut Flying) -> Result<Then> {
    match flying.memory.stage {
        RIDING => return tunnels.ride(flying, RIDE_TIME, true),
        GONE => return Ok(Then::Hold),
        CHOOSING => choose_gate(tunnels, flying),
        _ => {}
    }
    let gate = tunnels.gate(flying.memory.object);
    let Some(gate) = gate.filter(|gate| gate.has_tunnel() || flying.memory.stage == DRAWN_IN) else {
        let name = flying.world.name_of(flying.ship);
        let problem = Error::new(format_args!("{name:?} has the order {NAME:?}, but no gate is open, so it stays"));
        flying.combat.host.warn(problem.help("call open_gate first."));
        return Ok(Then::Done);
    };
    if flying.memory.stage == WAITING {
        wait_turn(tunnels, flying, &gate);
    }
    if flying.memory.stage == DRAWN_IN {
        draw_in(tunnels, flying, &gate);
    }
    Ok(Then::Hold)
}

fn has_flown_in(flying: &Flying) -> bool {
    flying.task.signalled != 0
}

fn choose_gate(tunnels: &Tunnels, flying: &mut Flying) {
    let here = flying.world.place(flying.ship);
    let distance = |gate: &Gate| (gate.mouth.translation.vector - here.translation.vector).norm();
    let gates = tunnels.gates.borrow();
    let open = gates.values().filter(|gate| gate.has_tunnel() && gate.object != flying.ship);
    let Some(nearest) = open.min_by(|one, other| distance(one).total_cmp(&distance(other))) else { return };
    flying.memory.object = nearest.object;
    flying.memory.pose = here.abi();
    passage::take_over(flying);
    flying.enter(WAITING);
}

fn wait_turn(tunnels: &Tunnels, flying: &mut Flying, gate: &Gate) {
    let ship = flying.ship;
    if !has_flown_in(flying) {
        if gate.leaving != Object::NONE || !gate.is_passable() {
            flying.send_to(&flying.memory.pose.na());
            return;
        }
        tunnels.change_gate(gate.object, |gate| gate.leaving = ship);
    }
    flying.world.emit(GateEntered { ship, gate: gate.object });
    flying.ship().set_throttle(TUNNEL_THROTTLE).play_sound("tunnel_pass");
    flying.enter(DRAWN_IN);
}

/// The point that is a share of the way along a ship's path. That curves round to the tunnel's axis, and runs down it.
fn path(flying: &Flying, gate: &Gate, share: f64) -> Vector {
    let usual_depth = if flying.is_player() { PLAYER_DEPTH } else { OTHER_DEPTH };
    let depth = usual_depth.max(THROAT_SHARE * DEPTH + Hull::of(flying.world, flying.ship).tail);
    let start = seen_from(&gate.mouth, flying.memory.pose.position.na());
    let end = Vector::z() * -depth;
    let bend = if has_flown_in(flying) {
        (start + end) / 2.0
    } else {
        Vector::z() * (start.xy().norm() + start.z.abs() / 2.0)
    };
    locate(&gate.mouth, start.lerp(&bend, share).lerp(&bend.lerp(&end, share), share))
}

fn draw_in(tunnels: &Tunnels, flying: &mut Flying, gate: &Gate) {
    let length = if has_flown_in(flying) { FLOWN_IN_TIME } else { DRAWING_TIME };
    if flying.age() >= length.0 {
        if gate.leaving == flying.ship {
            tunnels.change_gate(gate.object, |gate| gate.leaving = Object::NONE);
        }
        tunnels.begin_ride(flying);
        return;
    }
    let time_share = share_by_next_step(flying, length).min(1.0);
    let share = if has_flown_in(flying) { time_share } else { time_share * time_share };
    let now = flying.world.place(flying.ship);
    let next = path(flying, gate, share);
    let along_path = look_at(now.translation.vector, next, now.rotation);
    flying.send_to(&place(next, between(&now, &along_path, TURN_SHARE).rotation));

    if share > IN_LINE_SHARE && nose(&now).dot(&nose(&gate.mouth)) < 0.0 {
        tunnels.cut_at(flying, &gate.throat());
    }
}
