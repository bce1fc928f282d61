//! Cutscenes: shots that a mission writes out, and a look at any one ship. The manual: `docs/cutscenes.md`.
//!
//! Who watches what, and for how long, is simulation. Where the camera is, and the captions, are presentation.

mod camera;
mod captions;
mod commands;
mod framing;
mod holding;
mod keys;
mod showing;
mod theatre;

use sortie_sdk::{
    paint::{CameraViewRef, HudElementRef},
    prelude::*,
    state::provide_state,
};
use std::rc::Rc;
use theatre::Theatre;

sortie_sdk::plugin! {
    id: "cutscenes",
    description: "Shows a mission's cutscenes and big events, and keeps the players safe meanwhile.",
    needs: ["missions"],
    seats: true,
    settings: [keys::MissionKeys::KEYS, keys::CutsceneRecord::KEYS, keys::ShotRecord::KEYS],
    actions: [action(SKIP, "Skip a cutscene", &["Space", "pad/a"])],
    events: [theatre::CutsceneEnded::DECLARATION],
    start: start,
}

const SKIP: &str = "skip_cutscene";
/// The view that a watching seat is locked in.
const VIEW: &str = "cutscene";
/// Held ships are put back after every motion has moved them.
const PIN_RANK: i32 = 1000;

fn start(host: &Host) -> Result {
    let theatre = Rc::new(Theatre::new(host)?);
    host.provide("cutscenes", FitterRef::of(theatre.clone()))?;
    host.provide("cutscenes", SystemRef::of(theatre.clone()))?;
    host.provide_ranked("held_ships", PIN_RANK, SystemRef::of(theatre.holder.clone()))?;
    host.provide(VIEW, CameraViewRef::of(theatre.clone()))?;
    host.provide("captions", HudElementRef::of(captions::Captions::new(host, theatre.clone())?))?;
    commands::provide(host, &theatre)?;
    provide_state(host, "sortie.cutscenes", move |state| theatre.write_state(state))
}
