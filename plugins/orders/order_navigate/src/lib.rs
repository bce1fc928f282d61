//! Orders that fly a ship somewhere: along a route, beside another, or just on. The rules: `docs/orders.md`.

mod by_hand;
mod company;
mod guidance;
mod routes;

use sortie_sdk::{
    abi::game::shipyard::FIT_STATS,
    export::Provide,
    math::locate,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_navigate",
    description: "Flies ships along routes, in formation and as escorts, round whatever is in the way.",
    needs: ["orders"],
    settings: [guidance::Settings::KEYS, guidance::Record::KEYS],
    provides: [
        SimpleOrder::new("cruise", |flying| Ok(cruise(flying))),
        SimpleOrder::new("stop", |_| Ok(Then::Steer(Controls::default()))),
        SimpleOrder::new("back", back).ending(|flying| { flying.ship().set_motion(motion::NORMAL).set_throttle(0.0); }),
        SimpleOrder::new("wander", wander),
        SimpleOrder::new("spin", spin),
        SimpleOrder::new("formation", company::formation),
        SimpleOrder::new("escort", company::escort),
        SimpleOrder::new("match_speed", company::match_speed),
        SimpleOrder::new("circle", company::circle),
        SimpleOrder::new("flee", company::flee).single_minded(),
        SimpleOrder::new("ram", company::ram).single_minded(),
    ],
    provides: by_hand::commands(),
    start: start,
}

const HALF_THROTTLE: f64 = 0.5;
/// A wanderer picks a new way this often.
const WHIM: Ticks = Ticks(600);

fn start(host: &Host) -> Result {
    let guide = Rc::new(guidance::Guide::new(host)?);
    host.provide_ranked("guidance", FIT_STATS, FitterRef::of(guide.clone()))?;
    [("fly", false), ("patrol", true)].into_iter().try_for_each(|(name, repeats)| {
        let guide = guide.clone();
        SimpleOrder::new(name, move |flying| routes::follow(flying, &guide, repeats)).provide(host)
    })
}

/// Straight on at half throttle.
fn cruise(flying: &Flying) -> Then {
    let helm = flying.helm();
    let ahead = locate(&helm.place, Vector::z() * (20_000.0 + 2.0 * helm.radius));
    let way = helm.clear_way(flying.combat, flying.world, ahead, Object::NONE);
    let straight = Controls { throttle: HALF_THROTTLE as f32, ..Controls::default() };
    Then::Steer(if (way - ahead).norm() < 1.0 && helm.handling.drifts == 0 {
        straight
    } else {
        helm.fly(way, HALF_THROTTLE)
    })
}

fn back(flying: &mut Flying) -> Result<Then> {
    flying.ship().set_motion(motion::PLAIN);
    Ok(Then::Steer(Controls { throttle: -HALF_THROTTLE as f32, ..Controls::default() }))
}

fn wander(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage == 0 || flying.age() >= WHIM.0 {
        let way = Vector::new(flying.ship().signed(), 0.3 * flying.ship().signed(), 0.8) * 60_000.0;
        flying.memory.pose.position = locate(&flying.world.place(flying.ship), way).abi();
        flying.enter(1);
    }
    Ok(Then::Steer(flying.toward(flying.memory.pose.position.na(), HALF_THROTTLE)))
}

/// Turns on the spot, about an axis that chance picks.
fn spin(flying: &mut Flying) -> Result<Then> {
    if flying.memory.stage != 0 {
        return Ok(Then::Hold);
    }
    flying.enter(1);
    let [pitch, yaw, roll] = [(); 3].map(|()| flying.ship().signed() as f32);
    Ok(Then::Steer(Controls { pitch, yaw, roll, ..Controls::default() }))
}
