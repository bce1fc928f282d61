//! Finds the ships and components that one player can pick.

use crate::keys::{Among, Direction, Pick};
use sortie_sdk::{
    abi::game::fitness::SIGHT,
    class,
    math::{angle_between, nose},
    prelude::*,
};

/// Nothing further away than this can be picked by a key.
const RANGE: f64 = 500_000.0;
/// Poor sight reaches a share of this, as the radar does.
const SIGHT_RANGE: f64 = 230_000.0;
/// Smart targeting looks this far for a new target.
const SMART_RANGE: f64 = 150_000.0;
/// A ship is under the reticle if its edge is within this many radians of the nose.
const RETICLE_ANGLE: f64 = 0.2;
/// Its edge is taken to be this share of its radius from its middle.
const EDGE: f64 = 0.3;

/// A ship, or one component of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub ship: Object,
    /// One more than the index of the component's part. Zero is the whole ship.
    pub part: u32,
}

impl Target {
    pub const NONE: Self = Self::whole(Object::NONE);

    pub const fn whole(ship: Object) -> Self {
        Self { ship, part: 0 }
    }

    pub fn write_to(self, aim: &mut Aim) {
        aim.target = self.ship;
        aim.part = self.part;
    }
}

/// The item after one in a ring, or before it. With none to start from, it is the first or the last.
fn neighbour<T: Copy + PartialEq>(ring: &[T], current: T, direction: Direction) -> Option<T> {
    let last = ring.len().checked_sub(1)?;
    let index = match (direction, ring.iter().position(|&item| item == current)) {
        (Direction::Next, Some(index)) if index < last => index + 1,
        (Direction::Next, _) => 0,
        (Direction::Previous, Some(index)) if index > 0 => index - 1,
        (Direction::Previous, _) => last,
    };
    Some(ring[index])
}

/// One player's view of the other ships, on one tick.
pub struct Scanner<'a> {
    game: &'a Combat,
    view: &'a View,
    pub seat: Seat,
    /// The target that they had as the tick began.
    pub current: Target,
}

impl<'a> Scanner<'a> {
    pub fn new(game: &'a Combat, view: &'a View, seat: usize) -> Self {
        let seat = game.seats.all(view)[seat];
        let aim = game.aims.read(view, seat.ship);
        Self { game, view, seat, current: Target { ship: aim.target, part: aim.part } }
    }

    pub fn is_smart(&self) -> bool {
        self.seat.flags.has(SeatFlags::SMART_TARGETING)
    }

    /// The current target, or the whole ship if that component is lost, or none if the ship is.
    pub fn what_is_left_of_target(&self) -> Target {
        if !self.can_see(self.current.ship) {
            return Target::NONE;
        }
        let components = self.game.components_of(self.view, self.current.ship);
        let is_lost =
            components.iter().any(|component| component.part + 1 == self.current.part && component.armour < 0.0);
        if is_lost { Target::whole(self.current.ship) } else { self.current }
    }

    /// What smart targeting puts in the place of a lost target.
    pub fn replacement(&self) -> Option<Target> {
        self.pick(Pick::Nearest(Among::Enemies)).filter(|nearest| self.distance_to(nearest.ship) <= SMART_RANGE)
    }

    pub fn pick(&self, pick: Pick) -> Option<Target> {
        let ship = match pick {
            Pick::Cycle(among, direction) => self.cycle(among, direction)?,
            Pick::Nearest(among) => self.nearest(|ship| self.is_among(ship, among))?,
            Pick::NearestTorpedo => self.nearest(|ship| self.is_enemy_torpedo(ship))?,
            Pick::UnderReticle => self.under_reticle()?,
            Pick::Attacker => self.game.hulls.read(self.view, self.seat.ship).attacker,
            Pick::Objective => self.seat.goal,
            Pick::Component(direction) => return self.cycle_components(direction),
        };
        self.can_see(ship).then_some(Target::whole(ship))
    }

    fn distance_to(&self, ship: Object) -> f64 {
        (self.view.position(ship) - self.view.position(self.seat.ship)).norm()
    }

    /// A ship whose sight is as usual can keep a target at any distance.
    fn can_see(&self, ship: Object) -> bool {
        let sight = self.game.fitness(self.view, self.seat.ship, SIGHT);
        self.game.is_valid_target(self.view, ship) && (sight >= 1.0 || self.distance_to(ship) < SIGHT_RANGE * sight)
    }

    fn is_among(&self, ship: Object, among: Among) -> bool {
        let is_enemy = self.game.are_enemies(self.view, self.seat.ship, ship);
        match among {
            Among::Enemies => is_enemy,
            Among::Friends => !is_enemy,
        }
    }

    fn is_enemy_torpedo(&self, ship: Object) -> bool {
        self.is_among(ship, Among::Enemies) && self.game.ships.read(self.view, ship).class == class::TORPEDO
    }

    /// The valid targets in range that pass a test, in slot order.
    fn scan(&self, test: impl Fn(Object) -> bool) -> Vec<Object> {
        let mut ships = self.game.ships.matching(self.view, Ship::is_valid_target);
        ships.retain(|&ship| {
            ship != self.seat.ship && self.distance_to(ship) <= RANGE && self.can_see(ship) && test(ship)
        });
        ships
    }

    fn sort_nearest_first(&self, ships: &mut [Object]) {
        ships.sort_by(|&one, &other| self.distance_to(one).total_cmp(&self.distance_to(other)));
    }

    fn nearest(&self, test: impl Fn(Object) -> bool) -> Option<Object> {
        let ships = self.scan(test).into_iter();
        ships.min_by(|&one, &other| self.distance_to(one).total_cmp(&self.distance_to(other)))
    }

    fn cycle(&self, among: Among, direction: Direction) -> Option<Object> {
        let mut ring = self.scan(|ship| self.is_among(ship, among));
        if self.is_smart() {
            self.sort_nearest_first(&mut ring);
        }
        neighbour(&ring, self.current.ship, direction)
    }

    fn cycle_components(&self, direction: Direction) -> Option<Target> {
        let components = self.game.components_of(self.view, self.current.ship);
        // A bit for each component that a mission keeps players from picking.
        let barred = self.game.host.column::<u64>("sortie.barred_components").ok()?.read(self.view, self.current.ship);
        let left = (0..).zip(components).filter(|(bit, component)| component.armour >= 0.0 && barred >> bit & 1 == 0);
        let ring: Vec<u32> = left.map(|(_, component)| component.part + 1).collect();
        Some(Target { ship: self.current.ship, part: neighbour(&ring, self.current.part, direction)? })
    }

    /// The angle between the nose and a ship's edge.
    fn angle_to_edge(&self, ship: Object) -> f64 {
        let own = self.view.place(self.seat.ship);
        let toward = self.view.position(ship) - own.translation.vector;
        let middle_to_edge = EDGE * self.game.ships.read(self.view, ship).radius / toward.norm().max(1.0);
        (angle_between(&nose(&own), &toward) - middle_to_edge).abs()
    }

    /// The ship whose edge is nearest the nose. Of two that are level, it is the nearer.
    fn under_reticle(&self) -> Option<Object> {
        let mut ships = self.scan(|ship| self.angle_to_edge(ship) <= RETICLE_ANGLE);
        self.sort_nearest_first(&mut ships);
        ships.into_iter().min_by(|&one, &other| self.angle_to_edge(one).total_cmp(&self.angle_to_edge(other)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_wraps_both_ways() {
        let ring = ['a', 'b', 'c'];
        assert_eq!(neighbour(&ring, 'a', Direction::Next), Some('b'));
        assert_eq!(neighbour(&ring, 'c', Direction::Next), Some('a'));
        assert_eq!(neighbour(&ring, 'c', Direction::Previous), Some('b'));
        assert_eq!(neighbour(&ring, 'a', Direction::Previous), Some('c'));
    }

    #[test]
    fn from_outside_a_ring_it_starts_at_an_end() {
        assert_eq!(neighbour(&['a', 'b', 'c'], 'z', Direction::Next), Some('a'));
        assert_eq!(neighbour(&['a', 'b', 'c'], 'z', Direction::Previous), Some('c'));
        assert_eq!(neighbour(&[], 'z', Direction::Next), None);
    }
}
