//! The computer's pages. Each is an order that answers with a summary, and opens a page of the console.
//!
//! Lengths are in the layout's units, from the page's top left corner.

mod cargo;
mod damage;
mod map;

use crate::Systems;
use sortie_sdk::{
    console::{Directive, PAGE},
    export::Provide,
    prelude::*,
};
use std::rc::Rc;

const PAGE_WIDTH: f32 = PAGE[0];
const PAGE_HEIGHT: f32 = PAGE[1];

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    Directive::new(systems, "map", "computer", "Shows the sectors, and who is in them.", map::summary)
        .when(|systems, view, _| !systems.sectors(view).is_empty())
        .shows(map::draw)
        .provide(host)?;
    Directive::new(systems, "damage", "computer", "Shows each system, and the crew.", damage::summary)
        .when(Systems::has_any_system)
        .shows(damage::draw)
        .provide(host)?;
    Directive::new(systems, "cargo", "computer", "Shows the stores and upgrades.", cargo::summary)
        .when(Systems::has_any_system)
        .shows(cargo::draw)
        .provide(host)
}
