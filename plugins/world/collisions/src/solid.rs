//! One ship as a solid thing during one step: a sphere, or for a capital ship its faces.

use crate::{
    ball_cast::Wanted,
    box_tree::swept_box,
    shapes::{Probe, Shape, ShapeCache, Touch},
};
use parry3d::bounding_volume::Aabb;
use sortie_sdk::{
    abi::game::collision::{Contact, Misses},
    math::{between, locate, seen_from},
    parts::{lineage, place_in_model},
    prelude::*,
    state::StateWriter,
};
use std::sync::Arc;

/// A round that was stopped late in the step before goes on from up to this share of a step ago.
const HINDSIGHT: f64 = 0.25;

/// A ball that moves in a straight line. With no radius it is a ray.
pub struct MovingBall {
    pub from: Vector,
    pub to: Vector,
    /// The share of the step at which it is at `from`.
    pub from_share: f64,
    /// The share of the step at which it is at `to`.
    pub to_share: f64,
    pub radius: f64,
}

impl MovingBall {
    /// The share of the step at which it has gone a share of its own path.
    fn step_share(&self, along: f64) -> f64 {
        self.from_share + (self.to_share - self.from_share) * along
    }
}

/// A part of a capital ship that has not been hidden or shot off.
struct SolidPart {
    /// Its index in the model.
    index: usize,
    /// Its place in the model's frame.
    place: Place,
}

/// A capital ship's faces.
pub struct Faces {
    shape: Arc<Shape>,
    parts: Vec<SolidPart>,
}

impl Faces {
    fn of(view: &View, object: Object, shapes: &mut ShapeCache) -> Option<Self> {
        let model = view.model(object)?;
        let states = view.parts(object);
        let mut parts = Vec::with_capacity(states.len());
        for (index, state) in states.iter().enumerate() {
            if model.parts[index].levels.is_empty() || state.flags.has(PartFlags::HIDDEN) {
                continue;
            }
            let is_shot_off = lineage(model, index).any(|part| states[part].flags.has(PartFlags::REMOVED));
            if !is_shot_off {
                parts.push(SolidPart { index, place: place_in_model(model, states, index, When::Now) });
            }
        }
        Some(Self { shape: shapes.get(model), parts })
    }

    /// Where a ball that goes between two points of the model's frame first touches a part.
    fn cast(&self, from: Vector, to: Vector, probe: Probe) -> Option<Touch> {
        let mut touches =
            self.parts.iter().filter_map(|part| self.shape.cast(part.index, &part.place, from, to, probe));
        if probe.wanted == Wanted::Any {
            return touches.next();
        }
        touches.min_by(|one, other| one.along.total_cmp(&other.along))
    }

    /// The nearest point to one of the model's frame, if that is within a distance.
    fn nearest(&self, point: Vector, mut within: f64) -> Option<Touch> {
        let mut best = None;
        for part in &self.parts {
            if let Some(touch) = self.shape.nearest(part.index, &part.place, point, within) {
                within = touch.along;
                best = Some(touch);
            }
        }
        best
    }
}

/// A ship as it was when the step began.
pub struct Solid {
    pub object: Object,
    pub ship: Ship,
    /// Its place at the start of the step.
    pub now: Place,
    /// Its place at the end of the step.
    pub next: Place,
    /// A ship with none is a sphere.
    pub faces: Option<Box<Faces>>,
}

/// The share of a path at which a point first comes within a radius of the origin. It is 0 if it starts there.
#[inline]
pub fn sphere_entry(from: Vector, to: Vector, radius: f64) -> Option<f64> {
    if from.norm_squared() <= radius * radius {
        return Some(0.0);
    }
    // Working from the nearest point keeps its precision on a very long path.
    let path = to - from;
    let nearest_share = -from.dot(&path) / path.norm_squared();
    let half_chord_squared = radius * radius - (from + path * nearest_share).norm_squared();
    // For a path that misses, or has no length, this is NaN, which is in no range.
    let share = nearest_share - (half_chord_squared / path.norm_squared()).sqrt();
    (0.0..=1.0).contains(&share).then_some(share)
}

impl Solid {
    pub fn new(view: &View, object: Object, ship: &Ship, shapes: &mut ShapeCache) -> Self {
        let is_capital = ship.flags.has(ShipFlags::CAPITAL);
        let faces = if is_capital { Faces::of(view, object, shapes).map(Box::new) } else { None };
        Self { object, ship: *ship, now: view.place(object), next: view.place_at(object, When::Next), faces }
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.object).plain(&self.ship).place(&self.now).place(&self.next).flag(self.has_faces());
        if let Some(faces) = &self.faces {
            state.list(&faces.parts, |state, part| {
                state.count(part.index).place(&part.place);
            });
        }
    }

    pub fn has_faces(&self) -> bool {
        self.faces.is_some()
    }

    /// Where its middle is, a share of the way through the step.
    #[inline]
    pub fn position(&self, share: f64) -> Vector {
        self.now.translation.vector.lerp(&self.next.translation.vector, share)
    }

    /// Its place, a share of the way through the step.
    fn place(&self, share: f64) -> Place {
        between(&self.now, &self.next, share)
    }

    /// Where a point of its frame is in the world, a share of the way through the step.
    pub fn locate(&self, point: Vector, share: f64) -> Vector {
        locate(&self.place(share), point)
    }

    /// The box round everywhere that it may be asked about during the step.
    #[inline]
    pub fn path_box(&self) -> Aabb {
        swept_box(self.position(-HINDSIGHT), self.position(1.0), self.ship.radius)
    }

    /// Its own sphere, from the start of the step until so many steps later.
    pub fn as_ball(&self, steps: f64) -> MovingBall {
        MovingBall {
            from: self.position(0.0),
            to: self.position(steps),
            from_share: 0.0,
            to_share: steps,
            radius: self.ship.radius,
        }
    }

    /// Where a ball first touches it.
    pub fn cast(&self, ball: &MovingBall, misses: Misses) -> Option<Contact> {
        self.search(ball, misses, Wanted::First)
    }

    pub fn search(&self, ball: &MovingBall, misses: Misses, wanted: Wanted) -> Option<Contact> {
        let from = ball.from - self.position(ball.from_share);
        let to = ball.to - self.position(ball.to_share);
        let along = sphere_entry(from, to, self.ship.radius + ball.radius)?;
        let Some(faces) = &self.faces else {
            if along == 0.0 && misses.has(Misses::INSIDE) {
                return None;
            }
            return Some(self.sphere_contact(ball.step_share(along), from.lerp(&to, along), along));
        };
        let local_from = seen_from(&self.place(ball.from_share), ball.from);
        let local_to = seen_from(&self.place(ball.to_share), ball.to);
        let touch = faces.cast(local_from, local_to, Probe { radius: ball.radius, wanted })?;
        Some(self.contact(&self.place(ball.step_share(touch.along)), &touch))
    }

    /// Its nearest point to another at a share of the step, if that is within a distance.
    pub fn nearest(&self, point: Vector, share: f64, within: f64) -> Option<Contact> {
        let offset = point - self.position(share);
        let gap = (offset.norm() - self.ship.radius).max(0.0);
        let is_near = gap <= within;
        if !is_near {
            return None;
        }
        let Some(faces) = &self.faces else {
            return Some(self.sphere_contact(share, offset, gap));
        };
        let frame = self.place(share);
        let touch = faces.nearest(seen_from(&frame, point), within)?;
        Some(self.contact(&frame, &touch))
    }

    /// The contact on its sphere that lies toward an offset from its middle.
    fn sphere_contact(&self, share: f64, offset: Vector, along: f64) -> Contact {
        let frame = self.place(share);
        let normal = frame.rotation.inverse() * offset.try_normalize(1e-9).unwrap_or(Vector::z());
        self.contact(&frame, &Touch { part: 0, along, at: normal * self.ship.radius, normal })
    }

    fn contact(&self, frame: &Place, touch: &Touch) -> Contact {
        Contact {
            object: self.object,
            sweep: 0,
            part: touch.part as u32,
            along: touch.along,
            at: touch.at.abi(),
            normal: (frame.rotation * touch.normal).abi(),
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A sphere of radius 100 that goes from one point to another in the step.
    pub fn sphere(slot: u32, from: Vector, to: Vector) -> Solid {
        Solid {
            object: Object { slot, generation: 1 },
            ship: Ship { radius: 100.0, flags: ShipFlags::TARGETABLE, ..Ship::default() },
            now: place(from, Rotation::identity()),
            next: place(to, Rotation::identity()),
            faces: None,
        }
    }

    fn ray(from: Vector, to: Vector) -> MovingBall {
        MovingBall { from, to, from_share: 0.0, to_share: 1.0, radius: 0.0 }
    }

    #[test]
    fn a_path_enters_a_sphere_at_its_near_side() {
        // A line 3 from the middle of a sphere of radius 5 enters it 4 before its nearest point.
        let share = sphere_entry(Vector::new(3.0, 0.0, -10.0), Vector::new(3.0, 0.0, 10.0), 5.0);
        assert!((share.unwrap() - 0.3).abs() < 1e-12);
    }

    #[test]
    fn a_path_that_starts_inside_a_sphere_enters_at_once() {
        assert_eq!(sphere_entry(Vector::z(), Vector::z() * 100.0, 5.0), Some(0.0));
    }

    #[test]
    fn a_path_that_passes_by_stops_short_leads_away_or_has_no_length_misses() {
        let start = Vector::new(0.0, 0.0, -10.0);
        assert_eq!(sphere_entry(Vector::new(6.0, 0.0, -10.0), Vector::new(6.0, 0.0, 10.0), 5.0), None);
        assert_eq!(sphere_entry(start, Vector::new(0.0, 0.0, -6.0), 5.0), None);
        assert_eq!(sphere_entry(start, Vector::new(0.0, 0.0, -20.0), 5.0), None);
        assert_eq!(sphere_entry(start, start, 5.0), None);
    }

    #[test]
    fn a_very_long_path_still_tells_a_graze_from_a_miss() {
        let passing_at = |x: f64| sphere_entry(Vector::new(x, 0.0, -1e9), Vector::new(x, 0.0, 1e9), 5.0);
        assert!(passing_at(4.99).is_some());
        assert!(passing_at(5.01).is_none());
    }

    #[test]
    fn a_ray_meets_a_sphere_that_is_coming_toward_it_sooner() {
        // The gap of 900 closes at 1800 a step.
        let target = sphere(0, Vector::z() * 1000.0, Vector::z() * 200.0);
        let contact = target.cast(&ray(Vector::zeros(), Vector::z() * 1000.0), Misses::default()).unwrap();
        assert!((contact.along - 0.5).abs() < 1e-12);
        assert!((contact.at.na() - Vector::z() * -100.0).norm() < 1e-9);
    }

    #[test]
    fn a_ray_that_starts_inside_a_sphere_may_ask_to_miss_it() {
        let target = sphere(0, Vector::zeros(), Vector::zeros());
        let leaving = ray(Vector::z() * 50.0, Vector::z() * 500.0);
        assert!(target.cast(&leaving, Misses::default()).is_some());
        assert!(target.cast(&leaving, Misses::INSIDE).is_none());
    }
}
