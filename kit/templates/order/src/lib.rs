//! An order: the ship keeps behind its target.

use sortie_sdk::{
    math::locate,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "my_order",
    description: "Has a ship follow another.",
    needs: ["orders"],
    // It serves every player of a game of several, and not only the first.
    seats: true,
    provides: [SimpleOrder::new("my_order", follow)],
}

/// How far behind it aims. A fighter is about 1,000 long.
const GAP: f64 = 3000.0;

/// It runs 25 times a second, for each ship that has the order.
fn follow(flying: &mut Flying) -> Result<Then> {
    let target = flying.task.target;
    if !flying.combat.is_intact(flying.world, target) {
        return Ok(Then::Done);
    }
    let behind = locate(&flying.world.place(target), Vector::new(0.0, 0.0, -GAP));
    let distance = (behind - flying.helm().position()).norm();
    Ok(Then::Steer(flying.toward(behind, (distance / GAP).min(1.0))))
}
