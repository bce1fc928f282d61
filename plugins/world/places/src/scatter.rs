//! Finds room for balls of different sizes in an ellipsoid.

use sortie_sdk::{libm, prelude::*};
use std::{collections::BTreeMap, f64::consts::TAU};

/// A piece for which this many places have been tried is left out.
const MOST_TRIES: u32 = 40;

#[derive(Clone, Copy)]
pub struct Ball {
    pub centre: Vector,
    pub radius: f64,
}

impl Ball {
    /// The room between its surface and another's.
    fn gap_to(&self, other: &Ball) -> f64 {
        (self.centre - other.centre).norm() - self.radius - other.radius
    }

    /// The room between its surface and the line from one point to another.
    pub fn gap_to_line(&self, from: Vector, to: Vector) -> f64 {
        let line = to - from;
        let share = if from == to { 0.0 } else { (self.centre - from).dot(&line) / line.norm_squared() };
        (self.centre - (from + line * share.clamp(0.0, 1.0))).norm() - self.radius
    }
}

/// Balls, sorted into cubes, so that finding those near a place does not take longer as there are more.
pub struct Occupied {
    cube_side: f64,
    cubes: BTreeMap<[i64; 3], Vec<Ball>>,
}

impl Occupied {
    pub fn new(cube_side: f64) -> Self {
        Self { cube_side, cubes: BTreeMap::new() }
    }

    /// The cubes that the box round a ball touches.
    fn cubes_of(&self, centre: Vector, radius: f64) -> Vec<[i64; 3]> {
        let index = |coordinate: f64| (coordinate / self.cube_side).floor() as i64;
        let span = |axis: usize| index(centre[axis] - radius)..=index(centre[axis] + radius);
        let mut cubes = Vec::new();
        for x in span(0) {
            for y in span(1) {
                cubes.extend(span(2).map(|z| [x, y, z]));
            }
        }
        cubes
    }

    pub fn add(&mut self, ball: Ball) {
        for cube in self.cubes_of(ball.centre, ball.radius) {
            self.cubes.entry(cube).or_default().push(ball);
        }
    }

    /// Whether a ball would be at least `gap` from each of them.
    pub fn has_room_for(&self, ball: &Ball, gap: f64) -> bool {
        let cubes = self.cubes_of(ball.centre, ball.radius + gap);
        let mut near = cubes.iter().filter_map(|cube| self.cubes.get(cube)).flatten();
        near.all(|other| ball.gap_to(other) >= gap)
    }
}

/// A ball of this radius whose middle is in the ellipsoid, and that `fits`.
pub fn find_place(
    random: &mut Random,
    middle: Vector,
    size: Vector,
    radius: f64,
    fits: impl Fn(&Ball) -> bool,
) -> Option<Ball> {
    for _ in 0..MOST_TRIES {
        let ball = Ball { centre: middle + point_in_unit_ball(random).component_mul(&size), radius };
        if fits(&ball) {
            return Some(ball);
        }
    }
    None
}

/// Each point is as likely as any other.
fn point_in_unit_ball(random: &mut Random) -> Vector {
    let height = random.signed();
    let angle = TAU * random.share();
    let across = (1.0 - height * height).sqrt();
    Vector::new(across * libm::cos(angle), height, across * libm::sin(angle)) * libm::cbrt(random.share())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ball(x: f64, radius: f64) -> Ball {
        Ball { centre: Vector::new(x, 0.0, 0.0), radius }
    }

    #[test]
    fn a_ball_is_found_from_any_cube_that_it_reaches_into() {
        let mut occupied = Occupied::new(10.0);
        occupied.add(ball(0.0, 35.0));
        assert!(!occupied.has_room_for(&ball(40.0, 1.0), 5.0));
        assert!(occupied.has_room_for(&ball(41.0, 1.0), 5.0));
    }

    #[test]
    fn the_gap_to_a_line_is_to_its_side_or_to_its_nearer_end() {
        let from = Vector::new(0.0, 3.0, 0.0);
        let to = Vector::new(10.0, 3.0, 0.0);
        assert_eq!(ball(5.0, 1.0).gap_to_line(from, to), 2.0);
        assert_eq!(ball(14.0, 1.0).gap_to_line(from, to), 4.0);
        assert_eq!(ball(4.0, 1.0).gap_to_line(from, from), 4.0);
    }

    #[test]
    fn an_eighth_of_the_points_are_within_half_the_radius() {
        let mut random = Random(1);
        let lengths: Vec<f64> = (0..8000).map(|_| point_in_unit_ball(&mut random).norm()).collect();
        assert!(lengths.iter().all(|&length| length <= 1.0 + 1e-12));
        let inner = lengths.iter().filter(|&&length| length < 0.5).count();
        assert!((900..1100).contains(&inner), "{inner}");
    }
}
