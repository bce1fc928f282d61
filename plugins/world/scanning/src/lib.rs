//! Scanning: a player targets a ship that has a `cargo`, gets close, and holds it ahead. The rules: `docs/missions.md`.

mod gauge;
mod scanner;

use scanner::Scanners;
use sortie_sdk::{abi::game::shipyard::FIT_STATS, paint::HudElementRef, prelude::*};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "scanning",
    description: "Lets players scan ships for their cargo.",
    needs: ["missions"],
    seats: true,
    settings: [scanner::ScanTable::KEYS],
    start: start,
}

fn start(host: &Host) -> Result {
    let scanners = Rc::new(Scanners::new(host)?);
    host.provide_ranked("scanning", FIT_STATS, FitterRef::of(scanners.clone()))?;
    host.provide("scanning", SystemRef::of(scanners.clone()))?;
    host.provide("scanning", ListenerRef::of(scanners.clone()))?;
    host.provide("scan", HudElementRef::of(gauge::Gauge::new(host, scanners)?))
}
