//! Ships on paths, and markers that move. A marker takes no orders here, so this moves it.

use super::Executor;
use crate::{
    commands::Command,
    machine::{Call, TriggerEvent, condition},
    path,
    reference::{Reference, Target},
};
use sortie_sdk::{
    abi::space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    math::nose,
    prelude::*,
    state::StateWriter,
};
use std::collections::BTreeMap;

const FORWARDS: Name = Name::new("follow_curve");
const BACKWARDS: Name = Name::new("follow_curve_back");
const LONGEST_SECONDS: u32 = 100_000;
/// A marker that flies to something stops this far from it.
const REACHED_WITHIN: f64 = 2000.0;

/// A ship or marker that is being carried along a path.
#[derive(Clone, Copy)]
struct Journey {
    path: usize,
    is_backwards: bool,
    ticks: u32,
    whole_ticks: u32,
    /// What a marker's path moves with, or none.
    anchor: Object,
}

#[derive(Clone, Copy)]
enum Motion {
    /// In units a step, toward a target or else straight ahead.
    Flying {
        target: Object,
        speed: f64,
    },
    Attached {
        to: Object,
        mount: Place,
    },
    OnPath(Journey),
}

#[derive(Default)]
pub struct Moving {
    motions: BTreeMap<Object, Motion>,
    /// For each ship that carries a path, a point that is as far from the origin as that is from its authored place.
    anchors: BTreeMap<Object, Object>,
}

impl Moving {
    pub fn send(&mut self, marker: Object, target: Object, speed: i32) {
        self.motions.insert(marker, Motion::Flying { target, speed: speed.into() });
    }

    pub fn attach(&mut self, view: &View, marker: Object, to: Object) {
        let offset = view.place(to).inv_mul(&view.place(marker)).translation.vector;
        self.motions.insert(marker, Motion::Attached { to, mount: place(offset, Rotation::identity()) });
    }

    pub fn stop(&mut self, object: Object) {
        self.motions.remove(&object);
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(&self.motions, |state, (object, motion)| {
            state.plain(object);
            match motion {
                Motion::Flying { target, speed } => state.plain(b"f").plain(target).plain(speed),
                Motion::Attached { to, mount } => state.plain(b"a").plain(to).place(mount),
                Motion::OnPath(Journey { path, is_backwards, ticks, whole_ticks, anchor }) => {
                    state.plain(b"p").count(*path).flag(*is_backwards).plain(ticks).plain(whole_ticks).plain(anchor)
                }
            };
        });
        state.list(&self.anchors, |state, (carrier, anchor)| {
            state.plain(carrier).plain(anchor);
        });
    }
}

impl Executor<'_> {
    /// The call's arguments are who, the curve, the seconds, and for some commands the ship that carries the path.
    pub(super) fn follow(&mut self, call: &Call, objects: &[Object]) -> Result {
        let Some(Reference::Curve(first)) = call.reference(1) else { return Ok(()) };
        if first >= self.roster.paths.len() {
            return Err(Error::new(format_args!("there is no curve {first}")));
        }
        let is_backwards = call.command == Command::MovingShipBackupCurve;
        let whole_ticks = (call.number(2).min(LONGEST_SECONDS) * TICKS_PER_SECOND).max(TICKS_PER_STEP);
        let anchor = self.anchor_of(self.first_in(call, 3))?;
        let task = Task {
            order: if is_backwards { BACKWARDS } else { FORWARDS },
            target: anchor,
            group: self.world.intern(&path::name(first)),
            index: whole_ticks.cast_signed(),
            has_index: 1,
            ..Task::default()
        };
        for &object in objects {
            if self.is_ship(object) {
                self.game.orders(self.world)?.push(self.world, object, &task)?;
            } else {
                let journey = Journey { path: first, is_backwards, ticks: 0, whole_ticks, anchor };
                self.state.moving.motions.insert(object, Motion::OnPath(journey));
            }
        }
        Ok(())
    }

    fn anchor_of(&mut self, carrier: Object) -> Result<Object> {
        if carrier == Object::NONE {
            return Ok(Object::NONE);
        }
        if let Some(&anchor) = self.state.moving.anchors.get(&carrier) {
            return Ok(anchor);
        }
        let at = place(self.displacement(carrier), Rotation::identity());
        let anchor = self.world.spawn("", None, &at)?;
        self.state.moving.anchors.insert(carrier, anchor);
        Ok(anchor)
    }

    /// A ship has come to the start of its path. From now on the clock carries it, and so tells where it is.
    pub fn begin_journey(&mut self, ship: Object) {
        let task = self.game.tasks.read(self.world, ship);
        let is_its_own = |path: &path::Path| Name::new(&path.curve.record.name.value) == task.group;
        if let Some(path) = self.roster.paths.iter().position(is_its_own).filter(|_| task.order == FORWARDS) {
            let whole_ticks = task.index.cast_unsigned();
            let journey = Journey { path, is_backwards: false, ticks: 0, whole_ticks, anchor: task.target };
            self.state.moving.motions.insert(ship, Motion::OnPath(journey));
        }
    }

    /// One tick of all that moves by the script's clock.
    pub(super) fn move_along(&mut self) {
        for (carrier, anchor) in self.state.moving.anchors.clone() {
            if self.world.is_alive(carrier) {
                let at = place(self.displacement(carrier), Rotation::identity());
                self.world.put(anchor, &at);
            }
            let velocity = self.world.velocity(carrier);
            self.game.ship(self.world, anchor).set_velocity(velocity);
        }
        for (object, motion) in std::mem::take(&mut self.state.moving.motions) {
            if let Some(motion) = self.next_motion(object, motion) {
                self.state.moving.motions.insert(object, motion);
            }
        }
    }

    /// Moves an object on by a tick. There is none once it has got there.
    fn next_motion(&mut self, object: Object, motion: Motion) -> Option<Motion> {
        let here = self.world.place(object);
        match motion {
            Motion::Flying { target, speed } => {
                let mut way = nose(&here);
                if target != Object::NONE {
                    let gap = self.world.body(target)?.pose.position.na() - here.translation.vector;
                    way = gap.try_normalize(REACHED_WITHIN)?;
                }
                let there = here.translation.vector + way * speed / f64::from(TICKS_PER_STEP);
                self.world.put(object, &place(there, here.rotation));
            }
            Motion::Attached { to, mount } => {
                let there = self.world.body(to)?.pose.na() * mount;
                self.world.put(object, &there);
            }
            Motion::OnPath(journey) => return self.travel(object, journey).map(Motion::OnPath),
        }
        Some(motion)
    }

    fn travel(&mut self, object: Object, mut journey: Journey) -> Option<Journey> {
        let path = &self.roster.paths[journey.path];
        if self.is_ship(object) {
            let task = self.game.tasks.read(self.world, object);
            if task.order != FORWARDS || task.group != Name::new(&path.curve.record.name.value) {
                return None;
            }
            if self.game.is(self.world, object, ShipFlags(ShipFlags::HELD.0 | ShipFlags::DISABLED.0)) {
                return Some(journey);
            }
            journey.ticks += 1;
        } else {
            self.world.body(object)?;
            journey.ticks += 1;
            let share = f64::from(journey.ticks) / f64::from(journey.whole_ticks);
            let there = path.point(if journey.is_backwards { 1.0 - share } else { share })
                + self.world.position(journey.anchor);
            let rotation = self.world.place(object).rotation;
            self.world.put(object, &place(there, rotation));
        }
        if !journey.is_backwards {
            let traveller = self.record_of(object);
            for record in path.reached_on(journey.ticks, journey.whole_ticks) {
                self.state.events.push(TriggerEvent::new(Target::whole(record), condition::SHIP_REACHED, &[traveller]));
            }
        }
        if journey.ticks < journey.whole_ticks { Some(journey) } else { None }
    }
}
