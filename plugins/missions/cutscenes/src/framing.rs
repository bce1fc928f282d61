//! Finds a camera that shows some ships well, for an author who has only said which.

use crate::showing::Subject;
use sortie_sdk::{
    abi::game::collision::{Misses, Sweep},
    math::nose,
    paint::Frame,
    prelude::*,
};

/// A point, or a tiny ship, is framed as if it were this large.
const LEAST_RADIUS: f64 = 1200.0;
/// The camera moves in from the first distance to the second, in radii of what it shows.
const DISTANCES: [f64; 2] = [1.75, 1.45];
/// The picture is wider than it is high, so height counts for this many times more.
const HEIGHT_WEIGHT: f64 = 1.6;
/// It goes round by this many radians meanwhile.
const ORBIT: f64 = 0.3;
/// It is this far above, as a share of its distance.
const RISE: f64 = 0.28;
/// A long ship shows badly end on, so no more than this share of the camera's direction is along it.
const MOST_END_ON: f64 = 0.6;
/// If something is in the way, these turns round the ships are tried in order, in radians.
const DETOURS: [f64; 6] = [0.0, 0.5, -0.5, 1.2, -1.2, std::f64::consts::PI];

pub struct Framing {
    subjects: Vec<Subject>,
    radius: f64,
    /// The direction from the ships to the camera, halfway through.
    direction: Vector,
}

fn middle(points: impl ExactSizeIterator<Item = Vector>) -> Vector {
    let count = points.len().max(1) as f64;
    points.sum::<Vector>() / count
}

/// The side of a ship that a viewer is on, level and clear of its ends.
fn viewing_side(ship: &Place, toward_viewer: Vector) -> Vector {
    let level = |way: Vector| Vector::new(way.x, 0.0, way.z).try_normalize(1e-6);
    let ahead = level(nose(ship)).unwrap_or(Vector::z());
    let right = Vector::y().cross(&ahead);
    let toward_viewer = level(toward_viewer).unwrap_or(ahead);
    let along = toward_viewer.dot(&ahead).clamp(-MOST_END_ON, MOST_END_ON);
    ahead * along + right * (1.0 - along * along).sqrt().copysign(toward_viewer.dot(&right))
}

impl Framing {
    /// It looks from the viewer's side, so that what they are shown is what they will find. There is at least one ship.
    pub fn new(game: &Combat, view: &View, ships: &[Object], viewer: Object) -> Self {
        let centre = middle(ships.iter().map(|&ship| view.position(ship)));
        let reach = |&ship: &Object| {
            let offset = view.position(ship) - centre;
            let half_height = view.model(ship).map_or(0.0, |model| model.bounds.na().size().y / 2.0);
            (offset.norm() + game.ships.read(view, ship).radius).max(HEIGHT_WEIGHT * (offset.y.abs() + half_height))
        };
        let radius = ships.iter().map(reach).fold(LEAST_RADIUS, f64::max);
        let side = viewing_side(&view.place(ships[0]), view.position(viewer) - centre);
        let directions = DETOURS.map(|turn| (about_y(turn) * side - Vector::y() * RISE).normalize());

        let is_clear = |direction: &&Vector| {
            let line = Sweep {
                from: (centre + *direction * radius * DISTANCES[0]).abi(),
                to: (centre + *direction * radius).abi(),
                times: [f64::from(view.tick()); 2],
                radius: 0.0,
                ignores: [ships[0], viewer],
                misses: Misses::default(),
                side: Side::NEUTRAL,
            };
            let hits = game.space(view).and_then(|space| space.sweep(view, [line].as_slice().into()));
            hits.unwrap_or_default().is_empty()
        };
        let direction = *directions.iter().find(is_clear).unwrap_or(&directions[0]);
        Self { subjects: ships.iter().map(|&ship| Subject::new(view, ship)).collect(), radius, direction }
    }

    pub fn follow(&mut self, view: &View) {
        for subject in &mut self.subjects {
            subject.follow(view);
        }
    }

    /// The camera's place, some share of the way through.
    pub fn camera(&self, view: &View, frame: &Frame, share: f64) -> Place {
        let centre = middle(self.subjects.iter().map(|subject| subject.drawn_place(view, frame).translation.vector));
        let [first, last] = DISTANCES;
        let distance = self.radius * (first + (last - first) * share);
        let eye = centre + about_y(ORBIT * (share - 0.5)) * self.direction * distance;
        look_at(eye, centre, Rotation::identity())
    }
}
