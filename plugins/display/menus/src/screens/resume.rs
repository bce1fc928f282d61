//! The row that goes back to a flight which was left before its end.

use crate::{
    page::{Page, WARNING},
    records::KeptFlight,
    words::clock,
};
use sortie_sdk::{events::requests::Resume, prelude::*};

/// What a flight needs before it can be resumed or watched. It is empty if that is nothing.
pub fn needs(flight: &KeptFlight) -> String {
    match flight.missing_mods.as_slice() {
        [] => String::new(),
        [only] => tr!("It needs the mod {name}, which is not loaded.", name = only),
        several => tr!("It needs these mods, which are not loaded: {names}.", names = several.join(", ")),
    }
}

/// `pilot` is the name of the one whose campaign it was flown for.
pub fn row(page: &mut Page, label: &str, flight: &KeptFlight, pilot: Option<&str>) -> Result {
    let is_pressed = if flight.missing_mods.is_empty() {
        page.button(label)
    } else {
        page.entry(label, tr!("Needs a mod"), WARNING)
    };
    if is_pressed {
        page.app.request(Resume { name: flight.name.clone().into(), tick: None })?;
    }
    let time = clock(flight.ticks);
    let left = match pilot {
        Some(pilot) => tr!("{pilot} left it at {time}.", pilot = sortie_sdk::words::verbatim(pilot), time = time),
        None => tr!("You left it at {time}.", time = time),
    };
    page.help(&flight.mission_title, &[needs(flight), left]);
    Ok(())
}
