//! Cargo pods: a lifter grabs one with its beams, carries it, and drops it or fits it to a place on another ship.
//! The timings: `docs/set-pieces.md`.
//!
//! A pod stays a ship throughout, so it can be scanned and shot. Whatever has it, a lifter or a ship with places, is
//! its **holder**, and `holding` keeps it there.

mod beams;
mod commands;
mod events;
mod holding;
mod keys;
mod lift;
mod station;
mod unload;

use holding::Held;
use keys::{LifterTable, PlaceRecord, ShipRecord, TypeKeys};
use sortie_sdk::{
    abi::space::Pose,
    export::Provide,
    host::HOST,
    order::{Flying, SimpleOrder, Then},
    paint::PainterRef,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

sortie_sdk::plugin! {
    id: "order_lift",
    description: "Has lifters grab cargo pods, carry them, and drop them or fit them to other ships.",
    needs: ["orders"],
    seats: true,
    settings: [LifterTable::KEYS, TypeKeys::KEYS, PlaceRecord::KEYS, ShipRecord::KEYS, keys::MissionKeys::KEYS],
    events: [
        events::PodGrabbed::DECLARATION,
        events::PodLifted::DECLARATION,
        events::PodDropped::DECLARATION,
        events::PodFitted::DECLARATION,
        events::PodLost::DECLARATION,
        events::PodTaken::DECLARATION,
    ],
    start: start,
}

sortie_sdk::codes! {
    /// How firmly a lifter has its pod.
    Grip {
        /// Its order was cut short with the pod in its beams, or it has none.
        NONE = 0,
        BEAMS = 1,
        CLAWS = 2,
    }
}

sortie_sdk::plain! {
    /// The column `sortie.lifter`.
    pub struct Lifter {
        /// The pod that it has in its beams or its claws.
        pod: Object,
        /// The pod that it is on its way to, or the ship that it is taking one to. Other lifters leave these alone.
        wanted: Object,
        /// The ship in whose frame it hovers, or none for the world's.
        anchor: Object,
        /// Where it hovers, in that frame.
        station: Pose,
        /// Where the pod was in the lifter's frame, as the beams came on.
        pod_start: Pose,
        grip: Grip,
        /// The tick on which its beams came on, or 0 while they are off.
        beams_since: u32,
        /// One more than the number of the place that it is taking its pod to.
        place: u32,
        /// 1 if the wanted pod is only invulnerable because it is wanted.
        is_protecting: u32,
    }
}

pub struct Freight {
    game: Combat,
    lifters: Column<Lifter>,
    held: Column<Held>,
    /// Whether any pod has been held yet. Until then there is nothing to look for on each tick.
    is_in_use: Cell<bool>,
}

/// Pods follow their holders after a launch has put those in their places.
const HOLDING_RANK: i32 = 50;
/// Pods are stowed once every ship has its stats.
const STOWING_RANK: i32 = 50;

type Update = fn(&Freight, &mut Flying, &LifterTable) -> Result<Then>;

fn start(host: &Host) -> Result {
    let freight = Rc::new(Freight {
        game: Combat::new(host)?,
        lifters: host.column("sortie.lifter")?,
        held: host.column("sortie.held")?,
        is_in_use: Cell::new(false),
    });
    order(&freight, "lift", Freight::lift, Freight::end_lift).provide(host)?;
    order(&freight, unload::DROP, Freight::drop_pod, Freight::end_unloading).provide(host)?;
    order(&freight, unload::FIT, Freight::fit_pod, Freight::end_unloading).provide(host)?;
    commands::provide(host, &freight)?;
    host.provide_ranked("pods", HOLDING_RANK, SystemRef::of(freight.clone()))?;
    host.provide_ranked("pods", STOWING_RANK, FitterRef::of(freight.clone()))?;
    if let Some(scene) = host.find(HOST)? {
        host.provide("lifter_beams", PainterRef::of(beams::LifterBeams { freight, scene }))?;
    }
    Ok(())
}

/// An order that only a lifter can carry out.
fn order(freight: &Rc<Freight>, name: &'static str, update: Update, end: fn(&Freight, &mut Flying)) -> SimpleOrder {
    let for_update = freight.clone();
    let for_end = freight.clone();
    let checked_update = move |flying: &mut Flying| match for_update.lifter_keys(flying.world, flying.ship)? {
        Some(keys) => update(&for_update, flying, &keys),
        None => Ok(give_up(flying, "is no lifter", "give its type a [lifter] table, or use the type lifter.")),
    };
    SimpleOrder::new(name, checked_update).single_minded().ending(move |flying| end(&for_end, flying))
}

/// Ends an order that cannot be carried out, and says why.
fn give_up(flying: &Flying, why: &str, help: &str) -> Then {
    let ship = flying.world.name_of(flying.ship);
    let order = flying.world.text_of(flying.task.order);
    flying.combat.host.warn(Error::new(format_args!("{ship:?} {why}, so its order {order:?} ends")).help(help));
    Then::Done
}
