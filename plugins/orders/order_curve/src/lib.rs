//! Orders that carry a ship: along one of the mission's curves, or on another ship. The manual: `docs/cutscenes.md`.

mod attitude;
mod follow;
mod giving;
mod ride;

use follow::{Follower, Way};
use sortie_sdk::{
    curve::{CurveRecord, MissionKeys},
    export::Provide,
    order::SimpleOrder,
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_curve",
    description: "Has ships follow a mission's curves, and ride other ships.",
    needs: ["orders"],
    seats: true,
    settings: [MissionKeys::KEYS, CurveRecord::KEYS, giving::FollowTable::KEYS],
    events: [follow::PassedPoint::DECLARATION],
    start: start,
}

fn start(host: &Host) -> Result {
    let follower = Rc::new(Follower::new(host)?);
    for way in [Way::Forwards, Way::Backwards] {
        let follower = follower.clone();
        SimpleOrder::new(way.order(), move |flying| follower.update(flying, way))
            .single_minded()
            .for_players()
            .ending(follow::end)
            .provide(host)?;
    }
    giving::provide(host, &follower)?;
    ride::provide(host)
}
