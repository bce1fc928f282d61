//! Where an object is expected to be, some ticks after the last confirmed one.

use sortie_sdk::{
    abi::{host::world::Body, space::TICKS_PER_STEP},
    libm,
    math::between,
    prelude::*,
};

pub enum Course<'a> {
    /// It stays as it is confirmed.
    Confirmed(&'a Body),
    /// Its body is known for each tick, from the last confirmed one on.
    Along(&'a [Body]),
    /// It goes on as it did in the last tick.
    Steady(Steady<'a>),
}

pub struct Steady<'a> {
    body: &'a Body,
    /// Units a tick.
    travel: Vector,
    /// Its axis of turn in the world, as long as its radians a tick.
    spin: Vector,
    /// The same for its direction of travel.
    swerve: Vector,
}

/// A place, and how fast that is changing.
pub struct Moment {
    pub place: Place,
    /// Units a step.
    pub velocity: Vector,
}

impl<'a> Course<'a> {
    pub fn of(game: &Game, view: &View, object: Object, body: &'a Body) -> Self {
        // A jump starts and stops too sharply to be guessed at.
        if body.before == body.pose || game.is(view, object, ShipFlags::JUMPING) {
            return Self::Confirmed(body);
        }
        let before = body.before.na();
        let now = body.pose.na();
        let spin = (now.rotation * before.rotation.inverse()).scaled_axis();
        let drifts = game.is(view, object, ShipFlags::ADRIFT)
            || game.controls.get(view, object).is_some_and(|controls| controls.motion == motion::COAST)
            || game.handling.get(view, object).is_some_and(|handling| handling.drifts != 0);
        let swerve = if drifts { Vector::zeros() } else { spin };
        Self::Steady(Steady { body, travel: now.translation.vector - before.translation.vector, spin, swerve })
    }

    /// How it is expected to be, so many ticks after the last confirmed one.
    pub fn after(&self, ticks: f64) -> Moment {
        match self {
            Self::Confirmed(body) => Moment { place: body.pose.na(), velocity: body.velocity.na() },
            Self::Along(path) => along(path, ticks),
            Self::Steady(steady) => steady.after(ticks),
        }
    }

    /// Its body as it is to be drawn, `ticks` ahead. `correct` gives the drawn place for each expected one.
    pub fn body_after(&self, ticks: f64, correct: impl Fn(Place, f64) -> Place) -> Body {
        let now = self.after(ticks);
        let pose = correct(now.place, 0.0);
        let next = place(pose.translation.vector + now.velocity / f64::from(TICKS_PER_STEP), pose.rotation);
        let before = correct(self.after(ticks - 1.0).place, -1.0);
        Body { pose: pose.abi(), next: next.abi(), before: before.abi(), velocity: now.velocity.abi() }
    }
}

/// Beyond either end of a path, it goes straight on.
fn along(path: &[Body], ticks: f64) -> Moment {
    let index = (ticks.ceil().max(0.0) as usize).min(path.len() - 1);
    let body = &path[index];
    let share = 1.0 + ticks - index as f64;
    Moment { place: between(&body.before.na(), &body.pose.na(), share), velocity: body.velocity.na() }
}

impl Steady<'_> {
    /// A turning ship flies round an arc, whose chord has turned half as far as the ship has.
    fn after(&self, ticks: f64) -> Moment {
        let now = self.body.pose.na();
        let half_turn = Rotation::from_scaled_axis(self.swerve * ticks / 2.0);
        let half_angle = self.swerve.norm() * ticks / 2.0;
        let shortening = if half_angle == 0.0 { 1.0 } else { libm::sin(half_angle) / half_angle };
        // Travel along the axis of the turn is not bent.
        let axis = self.swerve.try_normalize(0.0).unwrap_or_default();
        let straight = axis * axis.dot(&self.travel);
        let chord = straight + half_turn * (self.travel - straight) * shortening;
        let rotation = Rotation::from_scaled_axis(self.spin * ticks) * now.rotation;
        Moment {
            place: place(now.translation.vector + chord * ticks, rotation),
            velocity: half_turn * half_turn * self.body.velocity.na(),
        }
    }
}
