//! What the display shows of the other players.

use crate::{display::extent, range::*};

fn two_players(script: &str) -> Sim {
    let ships =
        [ship("one", "dummy", [0.0; 3], "player = true"), ship("two", "dummy", [0.0, 0.0, 20_000.0], "player = true")];
    range(&ships, script).seats(2).flags("--profile low").set("hud.hints=false")
}

#[test]
fn a_players_name_is_over_their_ship() {
    let width = |name: &str| {
        let carried = format!("players = [{{}}, {{ pilot_name = '{name}' }}]");
        let named = || two_players("").file("carried.toml", &carried).flight_flags("--carry carried.toml");
        let tag = extent("players", 4, "400x300", named).unwrap();
        tag.right - tag.left
    };
    assert!(width("Bartholomew") > 2.0 * width("Bo"));
}

#[test]
fn a_player_who_is_shot_down_has_the_instruments_of_the_one_whom_they_watch() {
    let watching = || two_players("destroy('one')");
    assert!(extent("own_ship", 1050, "400x300", watching).is_some());
    assert!(extent("reticle", 1050, "400x300", watching).is_none());
}
