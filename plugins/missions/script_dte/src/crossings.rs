//! Looks for the ships that are about to fly through a hoop, or over a threshold of a model.

use crate::{
    executor::Executor,
    machine::{TriggerEvent, condition},
    reference::Target,
    rules::kind,
};
use sortie_sdk::{math::seen_from, prelude::*};

/// The kind of attachment whose `corners` are those of a flat polygon, as three numbers each.
const THRESHOLD: Name = Name::new("threshold");

/// The way that a ship goes on one step, in the frame of what it may cross.
struct Stride {
    from: Vector,
    to: Vector,
}

fn corners_of(list: &Value) -> Vec<Vector> {
    let Value::List(list) = list else { return Vec::new() };
    let numbers: Vec<f64> = list.iter().filter_map(Value::number).collect();
    numbers.chunks_exact(3).map(Vector::from_column_slice).collect()
}

/// The condition that a stride through a polygon raises. Its front is the side from which its corners go anticlockwise.
fn crossing(corners: &[Vector], stride: &Stride) -> Option<u8> {
    let [first, second, third, ..] = corners else { return None };
    let normal = (second - first).cross(&(third - first));
    let height_before = normal.dot(&(stride.from - first));
    let height_after = normal.dot(&(stride.to - first));
    if (height_before < 0.0) == (height_after < 0.0) {
        return None;
    }
    let point = stride.from.lerp(&stride.to, height_before / (height_before - height_after));
    let mut edges = corners.iter().zip(corners.iter().cycle().skip(1));
    if !edges.all(|(start, end)| (end - start).cross(&(point - start)).dot(&normal) >= 0.0) {
        return None;
    }
    Some(if height_after < 0.0 { condition::WENT_INSIDE } else { condition::CAME_OUTSIDE })
}

impl Executor<'_> {
    /// On a step, once ships have been sent on.
    pub fn watch_crossings(&mut self) {
        let mut events = Vec::new();
        for (&object, actor) in &self.state.cast.actors {
            if self.roster.kind(actor.record) == kind::HOOP {
                let event = TriggerEvent::new(Target::whole(actor.record), condition::THROUGH_HOOP, &[]);
                events.extend(std::iter::repeat_n(event, self.ships_through_hoop(object)));
            }
            // Whichever player it is, it is the first ship's triggers that answer.
            for condition in self.thresholds_crossed(object) {
                events.push(TriggerEvent::new(Target::whole(0), condition, &[]));
            }
        }
        self.state.events.extend(events);
    }

    fn stride(&self, ship: Object, frame: impl Fn(When) -> Place) -> Stride {
        let seen = |when: When| seen_from(&frame(when), self.world.place_at(ship, when).translation.vector);
        Stride { from: seen(When::Now), to: seen(When::Next) }
    }

    /// How many go through it from behind, within half its height of its middle.
    fn ships_through_hoop(&self, hoop: Object) -> usize {
        let Some(model) = self.world.model(hoop) else { return 0 };
        let goes_through = |&&ship: &&Object| {
            let Stride { from, to } = self.stride(ship, |when| self.world.place_at(hoop, when));
            self.game.is_intact(self.world, ship)
                && from.z < 0.0
                && to.z >= 0.0
                && from.lerp(&to, from.z / (from.z - to.z)).xy().norm() <= model.bounds.na().size().y / 2.0
        };
        self.state.cast.actors.keys().filter(goes_through).count()
    }

    /// A condition for each time that a player crosses one of a ship's thresholds.
    fn thresholds_crossed(&self, hull: Object) -> Vec<u8> {
        let mut conditions = Vec::new();
        for threshold in self.world.attachments(hull, THRESHOLD) {
            let corners = corners_of(threshold.extras.get("corners"));
            for (_, player) in self.game.players(self.world) {
                let stride = self.stride(player, |when| self.world.part_place(hull, threshold.part as usize, when));
                conditions.extend(crossing(&corners, &stride));
            }
        }
        conditions
    }
}
