//! Flying with others, as a player sees it. The rules: `docs/multiplayer.md`.

mod display;
mod saves;
pub mod windows;

use crate::support::*;

const CAMPAIGN: &str = "title = 'Border'
carries = ['mate']
rank = [{ name = 'ensign', title = 'Ensign' }, { name = 'captain', title = 'Captain', if = 'total_kills >= 3' }]
medal = [
    { name = 'brace', title = 'Brace', if = 'kills >= 2' },
    { name = 'opener', title = 'Opener', if = 'won.one' },
    { name = 'closer', title = 'Closer', if = 'won.three' },
]
ending = [{ name = 'victory', title = 'Victory' }]
[[mission]]
name = 'one'
ships = ['petrel', 'heron']
stage = [{ text = 'First.' }, { if = 'fact.word', text = 'Never.' }, { text = 'Last.' }]
[[mission]]
name = 'two'
stage = [{ if = 'fact.word == \"ember\"', say = 'border.ember' }, { if = 'not fact.word', say = 'border.none' }]
on_defeat = 'three'
[[mission]]
name = 'three'
next = 'victory'";

const LINES: &str = "line = [{ on = 'ember', text = 'The word is ember.' }, { on = 'none', text = 'No word.' }]";

/// Three seats that are too far apart to help each other, and a wingman.
const SHIPS: &str = "linger = 5
[[ship]]\nname = 'p0'\ntype = 'petrel'\nplayer = true
[[ship]]\nname = 'p1'\ntype = 'petrel'\nplayer = true\nmin_seats = 2\nposition = [3e6, 0, 0]
[[ship]]\nname = 'p2'\ntype = 'petrel'\nplayer = true\nmin_seats = 3\nposition = [6e6, 0, 0]
[[ship]]\nname = 'mate'\ntype = 'petrel'\nposition = [-3e6, 0, 0]\n";

/// Seat 1 has two of these ahead of it, and seat 2 one.
fn marks() -> String {
    let mut text = String::new();
    for (number, seat, z) in [(1, 1, 6000), (2, 1, 14_000), (3, 2, 6000)] {
        text += &format!(
            "[[ship]]\nname = 'mark{number}'\ntype = 'satellite'\nside = 'hostile'\ngroup = 'marks'\n\
             min_seats = {}\nposition = [{}, 0, {z}]\n",
            seat + 1,
            seat * 3_000_000
        );
    }
    text
}

/// A campaign of three missions, each of which is won once its marks are gone. The first runs this script before that.
fn border(first_script: &str) -> Sim {
    let win = "while count('marks') > 0 do wait(10) end wait(10) end_mission('success')";
    let mut sim = Sim::shipped("").data("campaigns/border.toml", CAMPAIGN).data("radio/border.toml", LINES);
    for (name, script) in [("one", first_script), ("two", "remember('second', 'yes')"), ("three", "")] {
        let file = format!("title = 'Mission {name}'\nscript = '{name}.luau'\n{SHIPS}{}", marks());
        sim = sim.data(&format!("missions/{name}.toml"), file);
        sim = sim.data(&format!("missions/{name}.luau"), format!("{script}\n{win}"));
    }
    sim
}
