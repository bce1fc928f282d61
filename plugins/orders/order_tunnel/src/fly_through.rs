//! Flying into a gate that leads somewhere: players by hand, and computer pilots by the order `fly_through`.

use crate::{gate::Gate, gate_out, tunnels::Tunnels};
use sortie_sdk::{
    helm::Helm,
    math::{locate, seen_from},
    order::{Flying, Then},
    prelude::*,
};

pub const NAME: &str = "fly_through";

/// A pilot heads straight in from within a cone, which is this share of the mouth's radius wide at the mouth.
const CONE_TIP: f64 = 0.8;
/// It widens by this much for each unit of distance.
const CONE_SLOPE: f64 = 0.9;
/// From outside the cone, they first make for a point this many radii in front of the mouth.
const LINE_UP_RADII: f64 = 2.5;
/// They aim this share of the radius to one side, by their number, so that a wing need not go in single file.
const LANE_SHARE: f64 = 0.3;
/// A player's wingmen follow them in, if they are within this distance.
const FOLLOWING_RANGE: f64 = 200_000.0;

pub fn update(tunnels: &Tunnels, flying: &mut Flying) -> Result<Then> {
    let Some(gate) = tunnels.gate(flying.task.target).filter(Gate::has_tunnel) else { return Ok(Then::Done) };
    if gate.leads_to.is_none() {
        let name = flying.world.name_of(gate.object);
        let problem = Error::new(format_args!("the gate {name:?} leads nowhere, so no ship can fly through it"));
        flying.combat.host.warn(problem.help("give it `gate = { to = \"NAME\" }`, or call link_gate."));
        return Ok(Then::Done);
    }
    let helm = flying.helm();
    let aim = tunnels.way_in(flying.world, &helm, &gate, flying.task.number + 1);
    Ok(Then::Steer(helm.fly(aim, helm.throttle_to_reach(aim))))
}

impl Tunnels {
    /// The point to steer for, so as to enter a gate. Lane 0 is the middle, and the others lie round it.
    fn way_in(&self, view: &View, helm: &Helm, gate: &Gate, lane: u32) -> Vector {
        let radius = gate.keys.radius;
        let seen = seen_from(&gate.mouth, helm.position());
        let is_lined_up = seen.z > 0.0 && seen.xy().norm() < CONE_TIP * radius + CONE_SLOPE * seen.z;
        if !is_lined_up {
            let line_up = locate(&gate.mouth, Vector::z() * LINE_UP_RADII * radius);
            return helm.clear_way(&self.game, view, line_up, Object::NONE);
        }
        let aside = if lane == 0 { Vector::zeros() } else { about_z(lane.into()) * Vector::x() * LANE_SHARE * radius };
        let aim = locate(&gate.mouth, aside + Vector::z() * (seen.z - radius) / 2.0);
        helm.clear_way(&self.game, view, aim, gate.object)
    }

    /// Writes the way in for each player whose goal is a gate that they can fly into.
    pub fn guide_players(&self, world: &mut World) {
        if !world.is_step() {
            return;
        }
        for (seat, ship) in self.game.players(world) {
            let goal = self.gate(self.game.seats.read(world, seat).goal);
            let way_in = match goal.filter(|gate| gate.has_tunnel() && gate.leads_to.is_some()) {
                Some(gate) => self.way_in(world, &Helm::new(&self.game, world, ship), &gate, seat as u32),
                None => Vector::zeros(),
            };
            self.ways_in.change(world, ship, |row| *row = way_in.abi());
        }
    }

    pub fn take_ships_that_fly_in(&self, world: &mut World) -> Result {
        let gates: Vec<Gate> = self
            .gates
            .borrow()
            .values()
            .filter(|gate| gate.is_passable() && gate.leads_to.is_some())
            .cloned()
            .collect();
        if gates.is_empty() {
            return Ok(());
        }
        let game = &self.game;
        let mut ships = game.tasks.matching(world, |task| task.order == const { Name::new(NAME) });
        let players = game.players(world).map(|(_, ship)| ship);
        ships.extend(players.filter(|&ship| game.order_has(world, ship, OrderProperties::PILOTED)));
        for ship in ships {
            if !game.is(world, ship, ShipFlags::ADRIFT)
                && let Some(gate) = gates.iter().find(|gate| has_crossed_mouth(world, ship, gate))
            {
                self.take_ship(world, ship, gate)?;
            }
        }
        Ok(())
    }

    fn take_ship(&self, world: &mut World, ship: Object, gate: &Gate) -> Result {
        let game = &self.game;
        let far_end = game.first_named(world, gate.leads_to.as_deref().unwrap_or_default())?;
        // Its far end has been destroyed, or has not been made yet.
        if far_end == Object::NONE {
            return Ok(());
        }
        let to = if far_end == gate.object { Object::NONE } else { far_end };
        let orders = game.orders(world)?;
        let Some(seat) = game.seat_of(world, ship) else {
            let number = world.seat_count() as u32 + game.tasks.read(world, ship).number;
            orders.pop(world, ship)?;
            orders.push(world, ship, &gate_out::flown_in(to, number))?;
            return Ok(());
        };
        orders.push(world, ship, &gate_out::flown_in(to, seat as u32))?;
        for (number, wingman) in (0..).zip(game.wing_of(world, ship)) {
            if self.can_follow(world, wingman, gate) {
                let follow = Task { order: Name::new(NAME), target: gate.object, number, ..Task::default() };
                orders.push(world, wingman, &follow)?;
            }
        }
        Ok(())
    }

    fn can_follow(&self, view: &View, wingman: Object, gate: &Gate) -> bool {
        let game = &self.game;
        let is_near = (view.position(wingman) - gate.mouth.translation.vector).norm() < FOLLOWING_RANGE;
        let is_busy = game.order_has(view, wingman, OrderProperties::IN_TRANSIT | OrderProperties::ON_DECK);
        is_near && !is_busy && game.seat_of(view, wingman).is_none()
    }
}

/// Whether a ship has gone in through the mouth on this tick.
fn has_crossed_mouth(view: &View, ship: Object, gate: &Gate) -> bool {
    let Some(body) = view.body(ship) else { return false };
    let gate_moved =
        view.body(gate.object).map_or_else(Vector::zeros, |body| body.pose.position.na() - body.before.position.na());
    let before = seen_from(&gate.mouth, body.before.position.na() + gate_moved);
    let now = seen_from(&gate.mouth, body.pose.position.na());
    before.z > 0.0 && now.z <= 0.0 && now.xy().norm() < gate.keys.radius
}
