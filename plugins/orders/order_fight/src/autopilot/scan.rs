//! Scanning the ship that an objective leads to.

use super::{Autopilot, PRESS_INTERVAL, THREAT_RANGE};
use sortie_sdk::{helm::Helm, prelude::*};

/// It closes to this share of the room between the ship's hull and the edge of the scanner's range.
const CLOSENESS: f64 = 0.6;
/// It slows over this distance.
const BRAKING_DISTANCE: f64 = 10_000.0;
/// Within this distance of where it stops, it faces the ship whatever lies between them.
const ARRIVED: f64 = 2000.0;

impl Autopilot {
    /// Targets its goal, closes in and faces it, unless that needs no scan or a fighter is upon it.
    pub(super) fn scan_goal(&self, world: &mut World, seat: usize, helm: &Helm) -> Result<Option<Controls>> {
        let game = &self.game;
        let range = self.scan_ranges.read(world, seat);
        if range == 0.0 {
            return Ok(None);
        }
        let goal = game.seats.read(world, seat).goal;
        let is_threat = |&ship: &Object| {
            let is_near = (world.position(ship) - helm.position()).norm() < THREAT_RANGE;
            let is_attacking = game.order_has(world, ship, OrderProperties::FIGHTS);
            ship != goal && is_near && is_attacking && !game.is(world, ship, ShipFlags::CAPITAL)
        };
        if game.nearest_enemies(world, helm.position(), game.side_of(world, helm.ship), 4)?.iter().any(is_threat) {
            return Ok(None);
        }
        if game.aims.read(world, helm.ship).target != goal && world.tick().is_multiple_of(PRESS_INTERVAL.0) {
            self.keys.target_primary.press(world, seat);
        }

        let position = world.position(goal);
        let radius = game.ships.read(world, goal).radius;
        let to_go = (position - helm.position()).norm() - radius - CLOSENESS * (range - radius);
        let throttle = (world.velocity(goal).norm() / helm.cruise.max(1.0) + to_go / BRAKING_DISTANCE).clamp(0.0, 1.0);
        let way = if to_go < ARRIVED { position } else { helm.clear_way(game, world, position, goal) };
        Ok(Some(helm.fly(way, throttle.min(helm.throttle_to_reach(way)))))
    }
}
