//! The order `lift`: a lifter hovers over a pod, draws it up in its beams, and closes its claws on it.

use crate::{
    Freight, Grip, Lifter,
    events::{PodGrabbed, PodLifted, PodLost},
    give_up,
    holding::LIFTER_SLOT,
    keys::{LifterTable, MissionKeys},
    station::{ARMS_TIME, SETTLING_TIME, above, eased},
};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    math::{bearing, between, nose},
    order::{Flying, Then},
    prelude::*,
};

/// The order's stages.
const CHOOSING: u32 = 0;
const APPROACHING: u32 = 1;
const SETTLING: u32 = 2;
const GRABBING: u32 = 3;

/// How far beneath a pod a lifter hovers, in a mission where it comes from below.
const STAND_OFF_BELOW: f64 = 1000.0;

/// The grab, from when the beams come on: it pulls the pod halfway, turns it, pulls it home, grips it, and makes ready.
pub const BEAMS_TIME: Ticks = Ticks(150);
const PULLING_TIME: Ticks = Ticks(300);
const TURNING_TIME: Ticks = Ticks(500);
pub const GRIPPING_TIME: Ticks = Ticks(150);
const READYING_TIME: Ticks = Ticks(500);

const TURNS_AT: u32 = BEAMS_TIME.0 + PULLING_TIME.0;
const PULLS_HOME_AT: u32 = TURNS_AT + TURNING_TIME.0;
const GRIPS_AT: u32 = PULLS_HOME_AT + PULLING_TIME.0;
const READIES_AT: u32 = GRIPS_AT + GRIPPING_TIME.0;
const ENDS_AT: u32 = READIES_AT + READYING_TIME.0;

/// Where a pod is in the lifter's frame, some ticks into the grab.
fn pod_place(start: &Place, hold: Vector, age: u32) -> Place {
    let pulled = (eased(age, BEAMS_TIME.0, PULLING_TIME) + eased(age, PULLS_HOME_AT, PULLING_TIME)) / 2.0;
    let turned = between(start, &Place::identity(), eased(age, TURNS_AT, TURNING_TIME));
    place(start.translation.vector.lerp(&hold, pulled), turned.rotation)
}

/// Whether this is the first step at or after an age of the stage.
pub fn has_just_reached(flying: &Flying, age: u32) -> bool {
    (age..age + TICKS_PER_STEP).contains(&flying.age())
}

impl Freight {
    pub fn lift(&self, flying: &mut Flying, keys: &LifterTable) -> Result<Then> {
        if flying.memory.stage == CHOOSING {
            return self.choose_pod(flying, keys);
        }
        let Lifter { wanted: pod, anchor, .. } = self.lifters.read(flying.world, flying.ship);
        if !self.game.is_intact(flying.world, pod) {
            // The loss of a pod that it already holds has been reported.
            if flying.memory.stage != GRABBING {
                flying.world.emit(PodLost { ship: flying.ship, pod });
            }
            return Ok(self.start_again(flying));
        }
        if flying.memory.stage == GRABBING {
            return Ok(self.grab(flying, keys));
        }
        if flying.memory.stage == SETTLING && anchor != self.held.read(flying.world, pod).by {
            return Ok(self.start_again(flying));
        }

        self.take_station_over(flying, pod, keys)?;
        if flying.memory.stage == APPROACHING {
            if let Some(controls) = self.approach(flying) {
                return Ok(Then::Steer(controls));
            }
            self.begin_hovering(flying, SETTLING);
            self.pass_through(flying.world, pod, LIFTER_SLOT, flying.ship);
            Play::onward(&keys.reach, 1.0).on_all(flying.world, flying.ship, ARMS_TIME);
        }
        if flying.age() >= SETTLING_TIME.0 {
            self.take_hold(flying, pod);
            return Ok(self.grab(flying, keys));
        }
        self.settle(flying);
        Ok(Then::Hold)
    }

    fn start_again(&self, flying: &mut Flying) -> Then {
        self.end_lift(flying);
        flying.enter(CHOOSING);
        Then::Steer(Controls::default())
    }

    /// Sets off for the nearest pod that the order is aimed at, and that no other lifter has or wants.
    fn choose_pod(&self, flying: &mut Flying, keys: &LifterTable) -> Result<Then> {
        let Flying { ship, task, .. } = *flying;
        let view = &*flying.world;
        let mut pods = self.game.targets_of(view, &task)?;
        let own = self.lifters.read(view, ship);
        if own.grip == Grip::CLAWS && pods.contains(&own.pod) {
            return Ok(Then::Done);
        }
        if own.grip == Grip::CLAWS {
            return Ok(give_up(flying, "already has a pod", "give it the order drop_pod or fit_pod first."));
        }
        let claimed: Vec<Object> = self.lifters.iter(view).flat_map(|(_, row)| [row.pod, row.wanted]).collect();
        pods.retain(|&pod| pod != ship && !claimed.contains(&pod));
        let distance = |pod: Object| (view.position(pod) - view.position(ship)).norm();
        let Some(pod) = pods.into_iter().min_by(|&one, &other| distance(one).total_cmp(&distance(other))) else {
            return Ok(Then::Done);
        };

        let protects = keys.protects_pod && !self.game.is(view, pod, ShipFlags::INVULNERABLE);
        if protects {
            self.game.ship(flying.world, pod).set_flag(ShipFlags::INVULNERABLE, true);
        }
        self.lifters
            .change(flying.world, ship, |row| *row = Lifter { wanted: pod, is_protecting: protects.into(), ..*row });
        self.open_yard(flying.world, ship, pod);
        flying.enter(APPROACHING);
        Ok(Then::Hold)
    }

    /// It lines up with a pod that is stowed. Over one that floats free, it levels out and keeps its own heading.
    fn take_station_over(&self, flying: &mut Flying, pod: Object, keys: &LifterTable) -> Result {
        let held = self.held.read(flying.world, pod);
        let mut spot = held.mount.na();
        let mut stand_off = keys.stand_off;
        if held.by == Object::NONE {
            let [_, heading] = bearing(&nose(&flying.world.place(flying.ship)));
            spot = place(flying.world.position(pod), about_y(heading));
            if self.game.mission::<MissionKeys>(flying.world)?.lifts_from_below {
                spot.rotation *= about_z(std::f64::consts::PI);
                stand_off = STAND_OFF_BELOW;
            }
        }
        self.set_station(flying, held.by, &above(&spot, stand_off));
        Ok(())
    }

    fn take_hold(&self, flying: &mut Flying, pod: Object) {
        let ship = flying.ship;
        let from = self.held.read(flying.world, pod).by;
        let start = flying.world.place(ship).inv_mul(&flying.world.place(pod));
        self.hold(flying.world, pod, ship, &start, None);
        self.light_beams(flying, pod, &start);
        flying.world.emit(PodGrabbed { ship, pod, from });
        flying.enter(GRABBING);
    }

    /// Has the beams alone hold a pod, which is at `start` in the lifter's frame.
    pub fn light_beams(&self, flying: &mut Flying, pod: Object, start: &Place) {
        let beams_since = flying.world.tick();
        let pod_start = start.abi();
        self.lifters.change(flying.world, flying.ship, |row| {
            *row = Lifter { pod, grip: Grip::BEAMS, pod_start, beams_since, ..*row };
        });
        flying.ship().play_sound("lifter_beams");
    }

    fn grab(&self, flying: &mut Flying, keys: &LifterTable) -> Then {
        let ship = flying.ship;
        let Lifter { pod, pod_start, .. } = self.lifters.read(flying.world, ship);
        self.hover_at(flying, 1.0);
        let next = pod_place(&pod_start.na(), keys.hold, flying.age() + TICKS_PER_STEP);
        self.send_pod(flying.world, pod, &next);

        if has_just_reached(flying, GRIPS_AT) {
            Play::onward(&keys.grip, 1.0).on_all(flying.world, ship, GRIPPING_TIME);
            flying.ship().play_sound("grapple");
        }
        if has_just_reached(flying, READIES_AT) {
            Play::onward(&keys.carry, 1.0).on_all(flying.world, ship, READYING_TIME);
            self.lifters.change(flying.world, ship, |row| *row = Lifter { grip: Grip::CLAWS, beams_since: 0, ..*row });
        }
        if flying.age() < ENDS_AT { Then::Hold } else { Then::Done }
    }

    /// A pod that is in the claws is reported as the order ends, however that is.
    pub fn end_lift(&self, flying: &mut Flying) {
        let ship = flying.ship;
        let Lifter { wanted: pod, is_protecting, grip, .. } = self.lifters.read(flying.world, ship);
        if is_protecting != 0 {
            self.game.ship(flying.world, pod).set_flag(ShipFlags::INVULNERABLE, false);
        }
        self.end_work(flying);
        let Ok(Some(keys)) = self.lifter_keys(flying.world, ship) else { return };
        if flying.memory.stage == SETTLING {
            Play::onward(&keys.reach, -1.0).on_all(flying.world, ship, ARMS_TIME);
        }
        if flying.memory.stage == GRABBING && grip == Grip::CLAWS && self.game.is_intact(flying.world, pod) {
            if keys.disables_pod {
                self.game.ship(flying.world, pod).set_flag(ShipFlags::DISABLED, true);
            }
            flying.world.emit(PodLifted { ship, pod });
        }
    }

    /// Ends any of a lifter's orders. It gives up its claims, and a pod that only its beams hold is dropped.
    pub fn end_work(&self, flying: &mut Flying) {
        self.end_hovering(flying);
        self.lifters.change(flying.world, flying.ship, |row| {
            let grip = if row.grip == Grip::CLAWS { Grip::CLAWS } else { Grip::NONE };
            *row = Lifter { pod: row.pod, grip, ..Lifter::default() };
        });
    }
}
