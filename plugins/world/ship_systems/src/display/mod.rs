//! What a player sees of their systems. Nothing here changes any state.

mod beams;
mod panel;
mod streaks;
mod viewscreen;

use crate::{Systems, row::Condition};
use sortie_sdk::{
    host::HOST,
    paint::{Colour, HudElementRef, PainterRef, Theme},
    prelude::*,
};
use std::rc::Rc;

/// A failing viewscreen is drawn before, and so beneath, every instrument.
const VIEWSCREEN_RANK: i32 = -1000;
const AMBER: Colour = [1.0, 0.85, 0.2, 1.0];

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    host.provide("systems", HudElementRef::of(panel::SystemsPanel { systems: systems.clone() }))?;
    let noise = viewscreen::ViewscreenNoise { systems: systems.clone() };
    host.provide_ranked("viewscreen", VIEWSCREEN_RANK, HudElementRef::of(noise))?;
    if let Some(scene) = host.find(HOST)? {
        host.provide("tractor", PainterRef::of(beams::TractorBeams { systems: systems.clone(), scene }))?;
        host.provide("warp_streaks", PainterRef::of(streaks::WarpStreaks { systems: systems.clone(), scene }))?;
    }
    Ok(())
}

/// The colour of the viewer's side, and of anything that is well.
pub fn friend_colour(theme: &Theme) -> Colour {
    let [friend, _, _] = theme.sides;
    friend
}

/// The colour of the viewer's enemies, and of anything that has failed.
pub fn enemy_colour(theme: &Theme) -> Colour {
    let [_, enemy, _] = theme.sides;
    enemy
}

pub fn condition_colour(condition: Condition, theme: &Theme) -> Colour {
    match condition {
        Condition::Working => friend_colour(theme),
        Condition::Damaged => AMBER,
        Condition::Offline => enemy_colour(theme),
    }
}
