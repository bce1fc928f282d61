//! What an arena's script stands on, and any other mission may use. The manual: `docs/arenas.md`.
//!
//! It knows no arena's rules, which are Luau: `data/scripts/arena/` and `data/missions/arena-*.luau`.

mod glows;
mod outcomes;
mod pings;
mod swing;
mod terms;
mod wall;
mod wall_picture;

use sortie_sdk::prelude::*;

sortie_sdk::plugin! {
    id: "arena",
    description: "What arenas stand on: their terms, the wall, glows, and an outcome for each seat.",
    needs: ["missions"],
    seats: true,
    settings: [terms::Settings::KEYS, terms::ArenaTable::KEYS, wall::WallTable::KEYS],
    events: [outcomes::SeatJudged::DECLARATION],
    provides: [outcomes::judge_seat()],
    start: start,
}

fn start(host: &Host) -> Result {
    terms::provide(host)?;
    let wall = wall::provide(host)?;
    wall_picture::provide(host, wall)?;
    glows::provide(host)?;
    swing::provide(host)?;
    pings::provide(host)
}
