//! Players who come late, drop out, dawdle or are shot down, in a game that goes on for the others.
//! The manual: `docs/seats.md`.
//!
//! It says who is in each seat, in the column `sortie.occupant`. The autopilot flies the ship of any seat that no player
//! is attending to. In a game of one seat it does nothing unless it is told to.

mod attendance;
mod commands;
mod following;
mod line;
mod notices;
mod seating;
mod wingmen;

use sortie_sdk::{abi::root::Action, export::Provide, paint::HudElementRef, prelude::*};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "seats",
    description: "Lets players come late, drop out and take over a wingman, and keeps one from holding up the rest.",
    needs: ["missions"],
    seats: true,
    actions: [Action { layer: TYPING_LAYER, ..action(attendance::ACTION, "Seats: who comes and goes", &[]) }],
    events: [seating::TookOver::DECLARATION],
    start: start,
}

/// The layer of an action that is only typed into.
const TYPING_LAYER: u32 = 2;
/// Within the input phase, attendance is taken before the autopilot presses its keys.
const ATTENDANCE_RANK: i32 = -200;
/// Keys are pressed and taken back after the autopilot's, and before anything reads them.
const KEYS_RANK: i32 = -50;

fn start(host: &Host) -> Result {
    let register = Rc::new(attendance::Register::new(host)?);
    host.provide_ranked("attendance", ATTENDANCE_RANK, SystemRef::of(register.clone()))?;
    host.provide("attendance", ListenerRef::of(register))?;

    let following = Rc::new(following::Following::new(host)?);
    host.provide_ranked("following", KEYS_RANK, SystemRef::of(following.clone()))?;
    let wingmen = Rc::new(wingmen::Wingmen::new(host)?);
    host.provide_ranked("take_over", KEYS_RANK, SystemRef::of(wingmen.clone()))?;
    host.provide("seat_notice", HudElementRef::of(notices::Notices::new(host, following, wingmen)?))?;

    for command in commands::all() {
        command.provide(host)?;
    }
    Ok(())
}

/// Whether the mission's script gives players new ships by itself. The plugin `rules` declares the key.
fn is_respawning(game: &Game, view: &View) -> Result<bool> {
    Ok(game.shipyard(view)?.mission()?.get("respawning").is_some_and(|key| key.value.is_true()))
}
