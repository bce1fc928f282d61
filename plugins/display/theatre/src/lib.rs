//! The theatre: a timeline, cameras, pictures and videos for a recording that is being watched, or a mission's preview.
//!
//! It only asks the host to play, seek and hand over, so nothing in it can make a recording depart.

mod bar;
mod cameras;
mod commands;
mod errands;
mod findings;
mod front;
mod paths;
mod preview;
mod style;
mod survey;
mod theatre;
mod timeline;
mod viewing;

use sortie_sdk::{
    abi::host::{playback::SurveyorRef, shell::FrontRef},
    options,
    prelude::*,
    rig::{FREE_CAMERA, FreeCameraRef},
};

sortie_sdk::plugin! {
    id: "theatre",
    description: "Gives a replay a timeline, cameras, a photo mode and videos, and lets the watcher take the controls.",
    needs: ["missions", "camera"],
    presentation: true,
    settings: [commands::Keys::KEYS],
    start: start,
}

/// The name that its front and its surveyor are provided under.
const NAME: &str = "theatre";
/// Its front is above the menus and the display, and below the developer's.
const RANK: i32 = 1000;

fn start(host: &Host) -> Result {
    host.provide(NAME, SurveyorRef::of(survey::FlightSurveyor::new(host)?))?;
    // An older plugin that has taken the place of `camera` has no free camera to offer.
    if host.is_drawn() && host.get(options::WATCHING) && host.find::<FreeCameraRef>(FREE_CAMERA)?.is_some() {
        host.provide_ranked(NAME, RANK, FrontRef::of(front::TheatreFront::new(host)?))?;
    }
    Ok(())
}
