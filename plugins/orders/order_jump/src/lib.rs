//! Jumping out, and jumping in. The timings: `docs/orders.md`.

mod jump_in;
mod jump_out;
mod player;
mod views;
mod wingmen;

use jump_in::JumpInFitter;
use player::JumpKey;
use sortie_sdk::{
    abi::game::shipyard::FIT_LAUNCH,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "order_jump",
    description: "Jumps ships out of one place and into another.",
    needs: ["orders"],
    seats: true,
    settings: [Settings::KEYS, MissionKeys::KEYS, jump_in::Record::KEYS],
    actions: [action("jump", "Jump, when one is ready", &["J"])],
    provides: [jump_order(jump_out::NAME, jump_out::update), jump_order(jump_in::NAME, jump_in::update)],
    provides: player::commands(),
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether a player's jump is watched from close beside its way. The original has four views of its own.
        #[switch(improvement, original = false, improved = true, presentation)]
        close_cutaways: bool,
    }

    pub struct MissionKeys in "mission" {
        /// Whether a ship that jumps, warps or takes a gate to nowhere only raises `arrived`, and stays in the mission.
        #[setting(default = false)]
        keeps_leavers: bool,
        /// Whether ships jump in as in StarLancer: the first on the target itself, and the rest 3,000 apart whatever
        /// their sizes. An order's number is then the ticks that they take to spread out afterwards.
        #[setting(default = false)]
        tight_jumps: bool,
        /// Whether a jump has no say in whether a ship can be targeted, as in StarLancer.
        #[setting(default = false)]
        jumps_stay_targetable: bool,
    }
}

fn start(host: &Host) -> Result {
    views::provide(host)?;
    host.provide_ranked("jump", FIT_LAUNCH + 1, FitterRef::of(JumpInFitter::new(host)?))?;
    host.provide("jump", SystemRef::of(JumpKey::new(host)?))
}

fn jump_order(name: &'static str, update: fn(&mut Flying) -> Result<Then>) -> SimpleOrder {
    SimpleOrder::new(name, update)
        .set_piece()
        .properties(OrderProperties::SKIPPABLE | OrderProperties::IN_TRANSIT)
        .ending(restore)
}

fn set_targetable(flying: &mut Flying, is_targetable: bool) {
    if !flying.combat.mission::<MissionKeys>(flying.world).is_ok_and(|keys| keys.jumps_stay_targetable) {
        flying.ship().set_targetable(is_targetable);
    }
}

/// Gives the ship back to its pilot, however the jump ends.
fn restore(flying: &mut Flying) {
    flying.carry(false);
    flying.ship().set_flag(ShipFlags::JUMPING, false).set_flag(ShipFlags::VANISHED, false);
    set_targetable(flying, true);
    flying.cut_to(None);
}
