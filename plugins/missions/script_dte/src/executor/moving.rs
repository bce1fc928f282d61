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

pub const FORWARDS: Name = Name::new("follow_curve");
pub const BACKWARDS: Name = Name::new("follow_curve_back");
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
    /// The point by which a marker's path is offset, or none.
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

/// A point that is as far from the origin as a ship was from its authored place when a journey began.
#[derive(Clone, Copy)]
struct Anchor {
    point: Object,
    carrier: Object,
}

#[derive(Default)]
pub struct Moving {
    motions: BTreeMap<Object, Motion>,
    /// For each ship or marker whose path is offset.
    anchors: BTreeMap<Object, Anchor>,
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
        state.list(&self.anchors, |state, (traveller, anchor)| {
            state.slice(&[*traveller, anchor.point, anchor.carrier]);
        });
    }
}

impl Executor<'_> {
    /// The call's arguments are who, the curve, the seconds, and for some commands the ship that offsets the path.
    pub(super) fn follow(&mut self, call: &Call, objects: &[Object]) -> Result {
        let Some(Reference::Curve(first)) = call.reference(1) else { return Ok(()) };
        if first >= self.roster.paths.len() {
            return Err(Error::new(format_args!("there is no curve {first}")));
        }
        let is_backwards = call.command == Command::MovingShipBackupCurve;
        let whole_ticks = (call.number(2).min(LONGEST_SECONDS) * TICKS_PER_SECOND).max(TICKS_PER_STEP);
        let carrier = self.first_in(call, 3);
        let task = Task {
            order: if is_backwards { BACKWARDS } else { FORWARDS },
            group: self.world.intern(&path::name(first)),
            index: whole_ticks.cast_signed(),
            has_index: 1,
            ..Task::default()
        };
        for &object in objects {
            let anchor = self.anchor_for(object, carrier)?;
            if !self.is_ship(object) {
                let journey = Journey { path: first, is_backwards, ticks: 0, whole_ticks, anchor };
                self.state.moving.motions.insert(object, Motion::OnPath(journey));
            } else if is_backwards || self.game.seat_of(self.world, object).is_none() {
                // A player's ship only takes the order to go backwards.
                self.give(object, Task { target: anchor, ..task })?;
            }
        }
        Ok(())
    }

    fn anchor_for(&mut self, traveller: Object, carrier: Object) -> Result<Object> {
        if carrier == Object::NONE {
            return Ok(Object::NONE);
        }
        let at = place(self.displacement(carrier), Rotation::identity());
        let point = match self.state.moving.anchors.get(&traveller) {
            Some(anchor) => anchor.point,
            None => self.world.spawn("", None, &at)?,
        };
        self.world.put(point, &at);
        self.state.moving.anchors.insert(traveller, Anchor { point, carrier });
        Ok(point)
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

    /// A ship that has been held still may get to its path's end a few ticks before the clock says so.
    pub fn finish_journey(&mut self, ship: Object) {
        let Some(&Motion::OnPath(journey)) = self.state.moving.motions.get(&ship) else { return };
        self.state.moving.stop(ship);
        for ticks in (journey.ticks + 1..=journey.whole_ticks).take(TICKS_PER_SECOND as usize) {
            self.raise_stops(ship, Journey { ticks, ..journey });
        }
    }

    /// Queues an event for each mark and end that is reached on a journey's latest tick.
    fn raise_stops(&mut self, traveller: Object, journey: Journey) {
        let values = [self.record_of(traveller)];
        for record in self.roster.paths[journey.path].reached_on(journey.ticks, journey.whole_ticks) {
            self.state.events.push(TriggerEvent::new(Target::whole(record), condition::SHIP_REACHED, &values));
        }
    }

    /// One tick of all that moves by the script's clock.
    pub(super) fn move_along(&mut self) {
        for (traveller, Anchor { point, carrier }) in self.state.moving.anchors.clone() {
            let has_begun = self.game.tasks.read(self.world, traveller).target == point
                && self.marks.order_is_new.read(self.world, traveller) == 0;
            if self.is_ship(traveller) && !has_begun && self.world.is_alive(carrier) {
                let at = place(self.displacement(carrier), Rotation::identity());
                self.world.put(point, &at);
            }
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
            self.raise_stops(object, journey);
        }
        if journey.ticks < journey.whole_ticks { Some(journey) } else { None }
    }
}
