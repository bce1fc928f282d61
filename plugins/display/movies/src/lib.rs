//! Shows the files of `movies/` over everything else, when FFmpeg is installed. The manual: `docs/movies.md`.

mod ffmpeg;
mod files;
mod player;
mod showing;

use sortie_sdk::{
    abi::{game::movie::MoviesRef, host::shell::FrontRef},
    check::InspectorRef,
    prelude::*,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "movies",
    description: "Shows movies for the menus and for scripts, if FFmpeg is installed.",
    needs: ["missions"],
    presentation: true,
    start: start,
}

const NAME: &str = "movies";
/// Its front is above the menus and the display, which wait while a movie is shown.
const RANK: i32 = 100;

fn start(host: &Host) -> Result {
    host.provide(NAME, InspectorRef::of(files::MovieInspector { host: *host }))?;
    let player = Rc::new(player::Player::new(host)?);
    host.provide(NAME, MoviesRef::of(player.clone()))?;
    host.provide(NAME, ObserverRef::of(player.clone()))?;
    host.provide_ranked(NAME, RANK, FrontRef::of(player))
}
