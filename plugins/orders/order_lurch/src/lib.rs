//! The orders `lurch_left` and `lurch_right`: a ship heels over as if struck, and rights itself.
//! The timings: `docs/set-pieces.md`.

use sortie_sdk::{
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "order_lurch",
    description: "Has a capital ship heel over as if struck, and right itself.",
    needs: ["orders"],
    seats: true,
    settings: [LurchTable::KEYS],
    events: [Lurched::DECLARATION],
    provides: [order("lurch_left", -1.0), order("lurch_right", 1.0)],
}

sortie_sdk::settings! {
    pub struct LurchTable in "ship.lurch" {
        /// How far it heels over when it lurches. At 1 that is about 25 degrees.
        #[setting(default = 1.0, range = 0.0..=4.0)]
        strength: f64,
    }
}

sortie_sdk::events! {
    /// A ship has lurched, and righted itself.
    pub struct Lurched = "lurched" in Simulation {
        /// The ship.
        ship: Object,
    }
}

/// The order's stage once it has begun to move the ship.
const LURCHING: u32 = 1;

const HEELING_TIME: Ticks = Ticks(200);
const RIGHTING_TIME: Ticks = Ticks(300);
/// Pitch, yaw and roll in radians a step, for a lurch to the right.
const HEELING_RATES: Vector = Vector::new(0.0, 0.006, 0.01);
const RIGHTING_RATES: Vector = Vector::new(0.0, -0.0048, -0.006);

/// `side` is 1 for the right and -1 for the left.
fn order(name: &'static str, side: f64) -> SimpleOrder {
    SimpleOrder::new(name, move |flying| lurch(flying, side)).single_minded().ending(end)
}

fn lurch(flying: &mut Flying, side: f64) -> Result<Then> {
    let ship = flying.ship;
    if flying.memory.stage != LURCHING {
        // A blow turns a ship faster than its helm can, so it coasts meanwhile.
        flying.ship().set_motion(motion::COAST).play_sound("lurch");
        flying.enter(LURCHING);
    }
    if flying.age() >= HEELING_TIME.0 + RIGHTING_TIME.0 {
        flying.world.emit(Lurched { ship });
        return Ok(Then::Done);
    }
    let LurchTable { strength } = flying.combat.type_table(flying.world, ship, "lurch")?;
    let rates = if flying.age() < HEELING_TIME.0 { HEELING_RATES } else { RIGHTING_RATES };
    let wanted = rates * side * strength;

    let handling = flying.combat.handling.read(flying.world, ship);
    let eased = |axis: usize| wanted[axis] + (handling.rates[axis] - wanted[axis]) * handling.rate_inertia[axis];
    flying.ship().set_rates(std::array::from_fn(eased));
    Ok(Then::Hold)
}

fn end(flying: &mut Flying) {
    if flying.memory.stage == LURCHING {
        flying.ship().set_motion(motion::NORMAL);
    }
}
