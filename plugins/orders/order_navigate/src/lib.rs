//! Orders that fly a ship somewhere: along a route, beside another, or just on. The rules: `docs/orders.md`.

mod commands;
mod formation;
mod guidance;
mod relative;
mod routes;
mod solo;

use guidance::Guide;
use routes::{AtEnd, Routes};
use sortie_sdk::{abi::game::shipyard::FIT_STATS, export::Provide, order::SimpleOrder, prelude::*};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_navigate",
    description: "Flies ships along routes, in formation and as escorts, round whatever is in the way.",
    needs: ["orders"],
    seats: true,
    settings: [guidance::Settings::KEYS, guidance::Record::KEYS],
    provides: [
        SimpleOrder::new("cruise", solo::cruise),
        SimpleOrder::new("stop", solo::stop),
        SimpleOrder::new("back", solo::back).ending(solo::stop_backing),
        SimpleOrder::new("wander", solo::wander),
        SimpleOrder::new("spin", solo::spin),
        SimpleOrder::new("formation", formation::formation),
        SimpleOrder::new("escort", formation::escort),
        SimpleOrder::new("match_speed", formation::match_speed),
        SimpleOrder::new("circle", relative::circle),
        SimpleOrder::new("flee", relative::flee).single_minded(),
        SimpleOrder::new("ram", relative::ram).single_minded().properties(OrderProperties::RAMS),
    ],
    provides: commands::all(),
    start: start,
}

const HALF_THROTTLE: f64 = 0.5;

/// An order's stage on its first update.
const STARTING: u32 = 0;
/// Its stage from then on.
const UNDER_WAY: u32 = 1;

fn start(host: &Host) -> Result {
    let guide = Rc::new(Guide::new(host)?);
    host.provide_ranked("guidance", FIT_STATS, FitterRef::of(guide.clone()))?;
    for (name, at_end) in [("fly", AtEnd::Arrive), ("patrol", AtEnd::StartAgain)] {
        let guide = guide.clone();
        let routes = Routes::default();
        SimpleOrder::new(name, move |flying| routes::follow(flying, &guide, &routes, at_end)).provide(host)?;
    }
    Ok(())
}
