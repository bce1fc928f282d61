//! Landing on a carrier, docking at a port or as a limpet, and picking up pods. The timings: `docs/orders.md`.

mod berth;
mod dock;
mod glide;
mod land;
mod limpet;
mod port;
mod recall;
mod request;
mod scoop;
mod view;

use dock::DockOrder;
use land::LandOrder;
use recall::RecallOrder;
use request::LandingKey;
use scoop::ScoopOrder;
use sortie_sdk::{
    export::Provide,
    game::fault,
    order::{Flying, SimpleOrder, Then},
    prelude::*,
};

sortie_sdk::plugin! {
    id: "order_dock",
    description: "Lands ships on carriers, docks them at ports or as limpets, and picks up pods.",
    needs: ["orders"],
    seats: true,
    settings: [
        Settings::KEYS,
        berth::BerthTable::KEYS,
        port::PortTable::KEYS,
        port::PortRecord::KEYS,
        limpet::LimpetTable::KEYS,
        scoop::MissionKeys::KEYS,
    ],
    events: [dock::Undocked::DECLARATION, limpet::LimpetPlanted::DECLARATION],
    provides: dock::commands(),
    actions: [action("request_landing", "Ask to land", &["F8"])],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether a ship lands level and its door shuts behind it. The original's is 6 degrees nose down.
        #[switch(improvement, original = false, improved = true)]
        level_landing: bool,
        /// Whether a player's landing is watched from beside the way in. The original has two views from the berth.
        #[switch(improvement, original = false, improved = true, presentation)]
        approach_cutaway: bool,
        /// Whether an order to land or dock where that cannot be done just ends.
        #[switch(fix, original = false, improved = true)]
        missing_berth: bool,
        /// Whether a pod that one ship is picking up is left alone by others.
        #[switch(fix, original = false, improved = true)]
        scoop_claim: bool,
    }
}

/// The column in which the SDK keeps what each ship's order remembers.
const ORDER_MEMORY: &str = "order_memory";

fn start(host: &Host) -> Result {
    let land = LandOrder::new(host)?;
    SimpleOrder::new(land::NAME, move |flying| land.update(flying))
        .set_piece()
        .properties(OrderProperties::SKIPPABLE | OrderProperties::ON_DECK)
        .ending(land::end)
        .provide(host)?;

    let dock = DockOrder::new(host)?;
    SimpleOrder::new(dock::NAME, move |flying| dock.update(flying)).set_piece().ending(glide::restore).provide(host)?;

    let limpets = limpet::Limpets::new(host)?;
    SimpleOrder::new(limpet::CLING, move |flying| limpets.cling(flying))
        .set_piece()
        .ending(glide::restore)
        .provide(host)?;

    let scoop = ScoopOrder::new(host)?;
    SimpleOrder::new(scoop::NAME, move |flying| scoop.update(flying)).provide(host)?;

    let recall = RecallOrder::new(host);
    SimpleOrder::new("recall", move |flying| recall.update(flying)).set_piece().provide(host)?;

    dock::resupply(host)?.provide(host)?;
    request::allow_landing().provide(host)?;
    view::provide(host)?;
    host.provide("landing", SystemRef::of(LandingKey::new(host)?))
}

/// Ends an order whose target lacks a table of its type, `berth` or `port`. One whose target has been lost just ends.
fn give_up(flying: &mut Flying, settings: &Settings, target: Object, table: &str) -> Then {
    let is_lost = target != Object::NONE && !flying.combat.is_intact(flying.world, target);
    if is_lost {
        return Then::Done;
    }
    end_for_lack_of(
        flying,
        settings,
        target,
        table,
        &format!("aim the order at a ship whose type has a [{table}] table."),
    )
}

fn end_for_lack_of(flying: &mut Flying, settings: &Settings, target: Object, lacking: &str, help: &str) -> Then {
    let ship = flying.world.name_of(flying.ship);
    let target = flying.world.name_of(target);
    let cause = Error::new(format_args!("{ship:?} was sent to {target:?}, which has no {lacking}")).help(help);
    fault(&flying.combat.host, flying.world, settings.missing_berth, cause, "the order ends");
    Then::Done
}
