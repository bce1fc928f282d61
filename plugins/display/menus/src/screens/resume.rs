//! The row that goes back to a flight which was left before its end.

use crate::{
    page::{Page, WARNING},
    records::KeptFlight,
    words::clock,
};
use sortie_sdk::{events::requests::Resume, prelude::*};

/// What a flight needs before it can be resumed or watched. It is empty if that is nothing.
pub fn needs(page: &Page, flight: &KeptFlight) -> String {
    match flight.missing_mods.as_slice() {
        [] => String::new(),
        [only] => page.fill("It needs the mod {}, which is not loaded.", &[only]),
        several => page.fill("It needs these mods, which are not loaded: {}.", &[&several.join(", ")]),
    }
}

/// `pilot` is the name of the one whose campaign it was flown for.
pub fn row(page: &mut Page, label: &str, flight: &KeptFlight, pilot: Option<&str>) -> Result {
    let is_pressed =
        if flight.missing_mods.is_empty() { page.button(label) } else { page.entry(label, "Needs a mod", WARNING) };
    if is_pressed {
        page.app.request(Resume { name: flight.name.clone().into(), tick: None })?;
    }
    let time = clock(flight.ticks);
    let left = match pilot {
        Some(pilot) => page.fill("{} left it at {}.", &[&pilot, &time]),
        None => page.fill("You left it at {}.", &[&time]),
    };
    page.help(&flight.mission_title, &[needs(page, flight), left]);
    Ok(())
}
