//! The orders `drop_pod` and `fit_pod`: a lifter lets its pod go, in open space or into a place on another ship.

use crate::{
    Freight, Lifter,
    events::{PodDropped, PodFitted},
    give_up,
    holding::{CARRIER_SLOT, LIFTER_SLOT},
    keys::LifterTable,
    lift::{BEAMS_TIME, GRIPPING_TIME},
    station::{ARMS_TIME, SETTLING_TIME, above, eased},
};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    math::between,
    order::{Flying, Then},
    prelude::*,
};

pub const DROP: &str = "drop_pod";
pub const FIT: &str = "fit_pod";

/// The orders' stages. In the last, the order's memory holds the pod that has been let go.
const STARTING: u32 = 0;
const APPROACHING: u32 = 1;
const SETTLING: u32 = 2;
const LETTING_GO: u32 = 3;
const WITHDRAWING: u32 = 4;

/// A lifter has stopped once it is slower than this, in units a step, or has been trying for this long.
const AT_REST: f64 = 2.0;
const LONGEST_STOP: Ticks = Ticks(1000);
/// How long a pod takes to ease into its place, once the beams are on.
const LOWERING_TIME: Ticks = Ticks(1000);

impl Freight {
    pub fn drop_pod(&self, flying: &mut Flying, keys: &LifterTable) -> Result<Then> {
        if flying.task.target != Object::NONE {
            return Ok(Then::Become(Task { order: Name::new(FIT), ..flying.task }));
        }
        let pod = self.lifters.read(flying.world, flying.ship).pod;
        match flying.memory.stage {
            WITHDRAWING => return Ok(self.withdraw(flying)),
            _ if pod == Object::NONE => return Ok(Then::Done),
            STARTING => {
                if flying.world.velocity(flying.ship).norm() > AT_REST && flying.age() < LONGEST_STOP.0 {
                    return Ok(Then::Steer(Controls::default()));
                }
                let station = above(&flying.world.place(flying.ship), keys.stand_off);
                self.set_station(flying, Object::NONE, &station);
                self.begin_hovering(flying, LETTING_GO);
                open_claws(flying, keys);
            }
            _ if flying.age() >= GRIPPING_TIME.0 => {
                self.release(flying.world, pod);
                self.begin_withdrawing(flying, pod)?;
            }
            _ => {}
        }
        self.hover_at(flying, 0.0);
        Ok(Then::Hold)
    }

    pub fn fit_pod(&self, flying: &mut Flying, keys: &LifterTable) -> Result<Then> {
        let Lifter { pod, wanted: carrier, .. } = self.lifters.read(flying.world, flying.ship);
        match flying.memory.stage {
            WITHDRAWING => return Ok(self.withdraw(flying)),
            _ if pod == Object::NONE => return Ok(Then::Done),
            STARTING => return self.claim_place(flying, keys),
            LETTING_GO if !self.game.is_intact(flying.world, carrier) => {
                // It takes the pod back.
                self.release(flying.world, pod);
                Play::onward(&keys.carry, -1.0).on_all(flying.world, flying.ship, ARMS_TIME);
                return Ok(Then::Become(Task { order: Name::new("lift"), target: pod, ..Task::default() }));
            }
            _ if !self.game.is_intact(flying.world, carrier) => return Ok(Then::Done),
            APPROACHING => {
                if let Some(controls) = self.approach(flying) {
                    return Ok(Then::Steer(controls));
                }
                self.begin_hovering(flying, SETTLING);
                self.pass_through(flying.world, pod, CARRIER_SLOT, carrier);
            }
            SETTLING if flying.age() >= SETTLING_TIME.0 => {
                open_claws(flying, keys);
                self.light_beams(flying, pod, &place(keys.hold, Rotation::identity()));
                flying.enter(LETTING_GO);
            }
            _ => {}
        }
        if flying.memory.stage == SETTLING {
            self.settle(flying);
        } else {
            self.lower(flying)?;
        }
        Ok(Then::Hold)
    }

    /// Sets off for the place that the order names, or else the first that is free, on the first ship that has it.
    fn claim_place(&self, flying: &mut Flying, keys: &LifterTable) -> Result<Then> {
        let Task { target, index, has_index, .. } = flying.task;
        for carrier in self.game.targets_of(flying.world, &flying.task)? {
            let mut free = self.free_places(flying.world, carrier)?.into_iter();
            let Some(number) = free.find(|&number| has_index == 0 || number as i32 == index) else { continue };
            let mount = self.places_of(flying.world, carrier)?[number as usize].mount();
            self.set_station(flying, carrier, &above(&mount, keys.stand_off));
            self.lifters
                .change(flying.world, flying.ship, |row| *row = Lifter { wanted: carrier, place: number + 1, ..*row });
            flying.enter(APPROACHING);
            return Ok(Then::Hold);
        }
        if target != Object::NONE && !self.game.is_intact(flying.world, target) {
            return Ok(Then::Done);
        }
        let help = "aim the order at a ship whose type has a pod_place that is empty. Places are numbered from 0.";
        Ok(give_up(flying, "finds no free place for its pod", help))
    }

    /// Eases the pod on toward its place, and hands it over once it is there.
    fn lower(&self, flying: &mut Flying) -> Result {
        let Lifter { pod, wanted: carrier, station, pod_start, place, .. } =
            self.lifters.read(flying.world, flying.ship);
        let number = place - 1;
        let mount = self.places_of(flying.world, carrier)?[number as usize].mount();
        self.hover_at(flying, 1.0);
        if flying.age() < BEAMS_TIME.0 + LOWERING_TIME.0 {
            let share = eased(flying.age() + TICKS_PER_STEP, BEAMS_TIME.0, LOWERING_TIME);
            self.send_pod(flying.world, pod, &between(&pod_start.na(), &station.na().inv_mul(&mount), share));
            return Ok(());
        }
        self.forget_pod(flying.world, flying.ship, pod);
        self.hold(flying.world, pod, carrier, &mount, Some(number));
        self.game.ship(flying.world, pod).play_sound("dock");
        flying.memory.pose = station;
        self.begin_withdrawing(flying, pod)
    }

    fn begin_withdrawing(&self, flying: &mut Flying, pod: Object) -> Result {
        flying.memory.object = pod;
        flying.enter(WITHDRAWING);
        self.fold_arms(flying.world, flying.ship)
    }

    /// It rises to its station, if it is not there, while its arms fold.
    fn withdraw(&self, flying: &mut Flying) -> Then {
        if flying.age() >= ARMS_TIME.0 {
            return Then::Done;
        }
        self.hover_at(flying, eased(flying.age() + TICKS_PER_STEP, 0, ARMS_TIME));
        Then::Hold
    }

    /// A pod that has been let go is reported as the order ends, however that is.
    pub fn end_unloading(&self, flying: &mut Flying) {
        let ship = flying.ship;
        let pod = flying.memory.object;
        self.end_work(flying);
        if flying.memory.stage != WITHDRAWING || !self.game.is_intact(flying.world, pod) {
            return;
        }
        self.pass_through(flying.world, pod, LIFTER_SLOT, Object::NONE);
        let held = self.held.read(flying.world, pod);
        if flying.task.order == Name::new(DROP) {
            flying.world.emit(PodDropped { ship, pod, cause: "ordered".into() });
        } else if let Some(place) = held.place.checked_sub(1) {
            flying.world.emit(PodFitted { ship, pod, on: held.by, place });
            self.merge(flying.world, pod, held.by, place);
        }
    }

    /// Shows a place's part in its pod's stead, if it has one.
    fn merge(&self, world: &mut World, pod: Object, carrier: Object, number: u32) {
        let places = self.places_of(world, carrier).unwrap_or_default();
        if let Some(part) = places.get(number as usize).and_then(|record| record.shown_part(world, carrier)) {
            world.parts_mut(carrier)[part].flags.set(PartFlags::HIDDEN, false);
            world.remove(pod);
        }
    }
}

fn open_claws(flying: &mut Flying, keys: &LifterTable) {
    Play::onward(&keys.grip, -1.0).on_all(flying.world, flying.ship, GRIPPING_TIME);
    flying.ship().play_sound("grapple");
}
