//! Blends corrections in. When a confirmed tick changes what is expected, the picture keeps the difference for a moment.

use crate::course::Course;
use sortie_sdk::{abi::host::world::Body, libm, prelude::*};

/// An object that was drawn further than this from where it is now expected has been put there, and is shown so at once.
const FARTHEST_CORRECTION: f64 = 6000.0;

/// Where a slot's object was last drawn.
#[derive(Clone, Copy, Default)]
struct Drawn {
    object: Object,
    place: Place,
}

#[derive(Default)]
pub struct Smoothing {
    drawn: Vec<Drawn>,
    /// The time that is being shown, in ticks.
    moment: f64,
    /// How far that is after the last confirmed tick.
    lead: f64,
    /// How far it is after the moment that was shown before.
    elapsed: f64,
}

/// How a drawn place differs from the expected one.
#[derive(Default)]
struct Offset {
    shift: Vector,
    /// An axis in the world, as long as its radians.
    turn: Vector,
}

impl Smoothing {
    /// Goes on to the moment that is `lead` ticks after the last confirmed one.
    pub fn begin(&mut self, view: &View, lead: f64) {
        let moment = f64::from(view.tick()) + lead;
        self.elapsed = moment - self.moment;
        self.moment = moment;
        self.lead = lead;
        self.drawn.resize(view.slots(), Drawn::default());
    }

    /// How far an object was drawn from where it is now thought to have been at that moment.
    fn offset(&self, object: Object, course: &Course) -> Offset {
        let drawn = &self.drawn[object.slot as usize];
        if drawn.object != object {
            return Offset::default();
        }
        let expected = course.after(self.lead - self.elapsed).place;
        let shift = drawn.place.translation.vector - expected.translation.vector;
        if shift.norm() > FARTHEST_CORRECTION {
            return Offset::default();
        }
        Offset { shift, turn: (drawn.place.rotation * expected.rotation.inverse()).scaled_axis() }
    }

    /// An object's body as it is to be drawn. Its offset falls to about a third in `settling` ticks.
    pub fn body(&mut self, object: Object, course: &Course, settling: f64) -> Body {
        let offset = self.offset(object, course);
        let body = course.body_after(self.lead, |expected, ticks_later| {
            let left = libm::exp(-(self.elapsed + ticks_later).max(0.0) / settling);
            let rotation = Rotation::from_scaled_axis(offset.turn * left) * expected.rotation;
            place(expected.translation.vector + offset.shift * left, rotation)
        });
        self.drawn[object.slot as usize] = Drawn { object, place: body.pose.na() };
        body
    }
}
