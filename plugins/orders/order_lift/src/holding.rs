//! Keeps each pod on its holder, and decides what becomes of it when either is lost.

use crate::{
    Freight, Grip, Lifter,
    events::{PodDropped, PodLost, PodTaken},
    keys::MissionKeys,
};
use sortie_sdk::{
    abi::space::{Pose, TICKS_PER_STEP},
    math::between,
    prelude::*,
};

/// A pod is thrown clear of a ship that is destroyed at this speed, in units a step.
const THROWN_SPEED: f64 = 45.0;
/// It then tumbles at this pitch, yaw and roll, in radians a step.
const THROWN_RATES: [f64; 3] = [0.012, 0.004, 0.02];
/// A pod has these for as long as its holder does, as when that jumps.
const SHARED_FLAGS: [ShipFlags; 2] = [ShipFlags::VANISHED, ShipFlags::INTANGIBLE];
/// The slots of `passes_through` that hold the lifter that has a pod, and the ship that either is at.
pub const LIFTER_SLOT: usize = 2;
pub const CARRIER_SLOT: usize = 3;
/// Ships with the same carrier pass through each other. This one is nothing, as no living object's generation is even.
const YARD: Object = Object { slot: 0, generation: 2 };
/// Where a ship in the yard keeps the last real carrier that it was at, which it may not be clear of yet.
const SPARE_SLOT: usize = 1;

sortie_sdk::plain! {
    /// The column `sortie.held`: how a pod is held.
    pub struct Held {
        /// Its holder, or none.
        pub by: Object,
        /// Its pose in the holder's frame on the last step, and on the next.
        pub mount: Pose,
        pub next_mount: Pose,
        /// One more than the number of the holder's place that it is in. It is 0 on a lifter.
        pub place: u32,
        /// The flags that it has from its holder.
        pub shared: ShipFlags,
    }
}

impl Freight {
    /// Gives a pod to a holder: a lifter, or a ship with a `place` for it.
    pub fn hold(&self, world: &mut World, pod: Object, by: Object, mount: &Place, place: Option<u32>) {
        self.is_in_use.set(true);
        let mount = mount.abi();
        let slot = if place.is_some() { CARRIER_SLOT } else { LIFTER_SLOT };
        let place = place.map_or(0, |number| number + 1);
        self.held.change(world, pod, |held| *held = Held { by, mount, next_mount: mount, place, ..*held });
        self.game.ship(world, pod).set_motion(Name::NONE).set_rates([0.0; 3]);
        self.pass_through(world, pod, slot, by);
    }

    pub fn pass_through(&self, world: &mut World, ship: Object, slot: usize, other: Object) {
        let is_in_yard = slot == CARRIER_SLOT && self.has_yard(world);
        self.game.ships.change(world, ship, |ship| {
            ship.passes_through[slot] = if is_in_yard { YARD } else { other };
            if is_in_yard && other != Object::NONE {
                ship.passes_through[SPARE_SLOT] = other;
            }
        });
    }

    fn has_yard(&self, view: &View) -> bool {
        self.game.mission::<MissionKeys>(view).is_ok_and(|keys| keys.packed_pods)
    }

    /// Puts a lifter and the free pods of one type in the yard, if the mission has one.
    pub fn open_yard(&self, world: &mut World, lifter: Object, pod: Object) {
        if !self.has_yard(world) {
            return;
        }
        let kind = self.game.ships.read(world, pod).kind;
        let is_free = |row: &Ship| row.kind == kind && row.passes_through[CARRIER_SLOT] == Object::NONE;
        for ship in self.game.ships.matching(world, is_free).into_iter().chain([lifter]) {
            self.pass_through(world, ship, CARRIER_SLOT, Object::NONE);
        }
    }

    /// On a step, says where in its holder's frame a pod is to be on the next.
    pub fn send_pod(&self, world: &mut World, pod: Object, next: &Place) {
        self.held.change(world, pod, |held| *held = Held { mount: held.next_mount, next_mount: next.abi(), ..*held });
    }

    /// Lets a pod float free.
    pub fn release(&self, world: &mut World, pod: Object) {
        let Held { by, shared, .. } = self.held.read(world, pod);
        self.held.change(world, pod, |held| *held = Held::default());
        self.game.ship(world, pod).set_motion(motion::NORMAL).set_flag(shared, false);
        self.forget_pod(world, by, pod);
    }

    /// Leaves a lifter with nothing, if it had this pod.
    pub fn forget_pod(&self, world: &mut World, lifter: Object, pod: Object) {
        if let Some(row) = self.lifters.get_mut(world, lifter).filter(|row| row.pod == pod) {
            *row = Lifter { pod: Object::NONE, grip: Grip::NONE, beams_since: 0, ..*row };
        }
    }

    fn follow(&self, world: &mut World, pod: Object, held: &Held) {
        let Some(&holder) = world.body(held.by) else { return };
        let share = f64::from(world.tick() % TICKS_PER_STEP) / f64::from(TICKS_PER_STEP);
        let mount = between(&held.mount.na(), &held.next_mount.na(), share);
        if let Some(body) = world.body_mut(pod) {
            body.before = (holder.before.na() * mount).abi();
            body.pose = (holder.pose.na() * mount).abi();
            body.next = (holder.next.na() * held.next_mount.na()).abi();
            body.velocity = holder.velocity;
        }
        for flag in SHARED_FLAGS {
            let is_on = self.game.is(world, held.by, flag);
            if is_on != held.shared.has(flag) {
                self.game.ship(world, pod).set_flag(flag, is_on);
                self.held.change(world, pod, |held| held.shared.set(flag, is_on));
            }
        }
    }

    /// Frees the pod of a holder that has been destroyed, and throws it away from that.
    fn throw_clear(&self, world: &mut World, pod: Object, holder: Object) {
        let away = (world.position(pod) - world.position(holder)).try_normalize(1.0).unwrap_or_default();
        let velocity = world.velocity(pod) + away * THROWN_SPEED;
        self.release(world, pod);
        self.game.ship(world, pod).set_velocity(velocity).set_rates(THROWN_RATES);
        world.emit(PodDropped { ship: holder, pod, cause: "destroyed".into() });
    }

    fn tend_pod(&self, world: &mut World, pod: Object) -> Result {
        let held = self.held.read(world, pod);
        let ship = held.by;
        if !self.game.is_intact(world, pod) {
            self.release(world, pod);
        } else if !world.is_alive(ship) {
            world.emit(PodTaken { ship, pod });
            world.remove(pod);
        } else if !self.game.is_intact(world, ship) {
            self.throw_clear(world, pod, ship);
        } else if held.place == 0 && self.lifters.read(world, ship).grip == Grip::NONE {
            self.release(world, pod);
            self.fold_arms(world, ship)?;
            world.emit(PodDropped { ship, pod, cause: "interrupted".into() });
        } else {
            self.follow(world, pod, &held);
        }
        Ok(())
    }
}

impl System for Freight {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        if !self.is_in_use.get() {
            return Ok(());
        }
        for ship in self.lifters.matching(world, |row| row.pod != Object::NONE) {
            let pod = self.lifters.read(world, ship).pod;
            if !self.game.is_intact(world, pod) {
                self.forget_pod(world, ship, pod);
                self.fold_arms(world, ship)?;
                world.emit(PodLost { ship, pod });
            }
        }
        for pod in self.held.matching(world, |held| held.by != Object::NONE) {
            self.tend_pod(world, pod)?;
        }
        Ok(())
    }
}
