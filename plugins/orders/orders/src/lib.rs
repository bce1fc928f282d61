//! Each ship's stack of orders. Only the top one runs; other plugins provide the orders themselves.

mod giving;
mod stacks;

use giving::StandingOrders;
use sortie_sdk::{
    abi::game::{order::OrdersRef, shipyard::FIT_ORDERS},
    check,
    prelude::*,
};
use stacks::Stacks;
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "orders",
    description: "Keeps each ship's stack of orders, and runs the top one.",
    needs: ["missions"],
    seats: true,
    essential: true,
    settings: [Settings::KEYS, giving::Record::KEYS, stacks::MissionKeys::KEYS],
    provides: giving::commands(),
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether an order that cannot displace the one in force is refused with a warning.
        #[switch(fix, original = false, improved = true)]
        order_conflict: bool,
    }
}

fn start(host: &Host) -> Result {
    let stacks = Rc::new(Stacks::new(host)?);
    host.provide("orders", OrdersRef::of(stacks.clone()))?;
    host.provide("orders", SystemRef::of(stacks.clone()))?;
    let own_host = *host;
    let orders = host.lookup::<OrderRef>();
    check::provide_listed_names(
        host,
        giving::ORDERS,
        move |_, name| giving::find_order(&own_host, name).map(drop),
        move |view| Ok(orders.names(view).into_iter().map(String::from).collect()),
    )?;
    // A standing order goes on top of the player's controls.
    host.provide_ranked("orders", FIT_ORDERS + 1, FitterRef::of(StandingOrders::new(host, stacks)?))
}
