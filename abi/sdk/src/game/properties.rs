//! Finds an order's properties from its name.

use crate::{
    host::{Host, Lookup},
    world::ViewExt,
};
use sortie_abi::{
    call::Interface,
    data::Name,
    game::order::{OrderProperties, OrderRef},
    host::world::View,
};
use std::cell::{Cell, RefCell};

/// The properties of each order in force, asked for again only when the registry changes.
pub(super) struct PropertyCache {
    orders: Lookup<OrderRef>,
    revision: Cell<Option<u32>>,
    by_order: RefCell<Vec<(Name, OrderProperties)>>,
}

impl PropertyCache {
    pub fn new(host: &Host) -> Self {
        Self { orders: host.lookup(), revision: Cell::new(None), by_order: RefCell::default() }
    }

    pub fn get(&self, view: &View, order: Name) -> OrderProperties {
        if self.revision.get() != Some(view.revision()) {
            self.revision.set(Some(view.revision()));
            let all = self.orders.all(view).iter().map(|order| (order.link().name(), properties_of(order))).collect();
            self.by_order.replace(all);
        }
        let by_order = self.by_order.borrow();
        let found = by_order.iter().find(|(name, _)| *name == order);
        found.map(|(_, properties)| *properties).unwrap_or_default()
    }
}

fn properties_of(order: &OrderRef) -> OrderProperties {
    let declared = order.traits().unwrap_or_default().properties();
    if declared == OrderProperties::default() { implied_by_name(order.link().text()) } else { declared }
}

/// Under ABI 1.0 an order could declare nothing, and these names were known to other plugins. A mod of that time
/// that replaces one of them is treated as it was then.
fn implied_by_name(name: &str) -> OrderProperties {
    match name {
        "player" => OrderProperties::PILOTED,
        "launch" | "jump_in" | "jump_out" => OrderProperties::SKIPPABLE | OrderProperties::IN_TRANSIT,
        "land" => OrderProperties::SKIPPABLE | OrderProperties::ON_DECK,
        "warp_in" | "warp_out" | "gate_in" | "gate_out" => OrderProperties::IN_TRANSIT,
        "fight" => OrderProperties::FIGHTS,
        _ => OrderProperties::default(),
    }
}
