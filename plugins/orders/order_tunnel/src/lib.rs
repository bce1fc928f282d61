//! Gates and warp tunnels, and the orders that take ships through them. The manual: `docs/travel.md`.
//!
//! Invariant: `picture` and `views` only read what the simulation keeps.

mod collapse;
mod commands;
mod events;
mod fly_through;
mod gate;
mod gate_in;
mod gate_out;
mod keys;
mod passage;
mod picture;
mod ride;
mod tunnels;
mod views;
mod warp;
mod warp_in;
mod warp_out;

use sortie_sdk::{
    abi::game::shipyard::FIT_STATS,
    export::Provide,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
    state::provide_state,
};
use std::rc::Rc;
use tunnels::Tunnels;

sortie_sdk::plugin! {
    id: "order_tunnel",
    description: "Gates that open, close and collapse, and the tunnels that ships warp through.",
    needs: ["orders"],
    seats: true,
    settings: [Settings::KEYS, keys::GateTable::KEYS, keys::ShipRecord::KEYS, keys::GateRecord::KEYS],
    events: [
        events::GateOpened::DECLARATION,
        events::GateClosed::DECLARATION,
        events::GateCollapsing::DECLARATION,
        events::GateCollapsed::DECLARATION,
        events::GateEntered::DECLARATION,
        events::Severed::DECLARATION
    ],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether the tunnels of gates and warps are round, and not of sixteen flat sides.
        #[switch(improvement, original = false, improved = true, presentation)]
        fine_gate_tunnels: bool,
        /// Whether a warp has a ride of two seconds between its tunnels, as a gate has. Otherwise ships arrive at once.
        #[switch(improvement, original = false, improved = true, formerly = false)]
        warp_ride: bool,
        /// How bright the flashes at each end of a ride are, and how much a collapsing tunnel flickers.
        #[setting(default = 1.0, range = 0.0..=1.0, presentation)]
        flashing: f64,
    }
}

type Update = fn(&Tunnels, &mut Flying) -> Result<Then>;

fn start(host: &Host) -> Result {
    let tunnels = Rc::new(Tunnels::new(host)?);
    let passages: [(&str, Update); 4] = [
        (gate_out::NAME, gate_out::update),
        (gate_in::NAME, gate_in::update),
        (warp_out::NAME, warp_out::update),
        (warp_in::NAME, warp_in::update),
    ];
    for (name, update) in passages {
        order(&tunnels, name, update)
            .set_piece()
            .properties(OrderProperties::SKIPPABLE | OrderProperties::IN_TRANSIT)
            .ending(passage::give_back)
            .provide(host)?;
    }
    order(&tunnels, fly_through::NAME, fly_through::update).single_minded().provide(host)?;
    commands::provide(host, &tunnels)?;

    host.provide_ranked("gates", FIT_STATS + 1, FitterRef::of(tunnels.clone()))?;
    host.provide("tunnels", SystemRef::of(tunnels.clone()))?;
    host.provide("tunnels", ListenerRef::of(tunnels.clone()))?;
    views::provide(host)?;
    picture::provide(host, &tunnels)?;
    provide_state(host, "sortie.tunnels", move |state| tunnels.write_state(state))
}

/// An order whose update is given the plugin's state.
fn order(tunnels: &Rc<Tunnels>, name: &'static str, update: Update) -> SimpleOrder {
    let tunnels = tunnels.clone();
    SimpleOrder::new(name, move |flying| update(&tunnels, flying))
}

/// Eases from 0 to 1 as its argument does.
fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
