//! A mission or a menu gives a ship other guns than its type's.

use crate::support::*;
use std::collections::BTreeSet;

fn pair(own_keys: &str) -> Sim {
    let ship = |name: &str, x: u32| {
        format!("[[ship]]\nname = '{name}'\ntype = 'twin'\nplayer = true\nposition = [{x}, 0, 0]\n")
    };
    let guns = "[{ munition = 'laser', at = [-99, 0, 0] }, { munition = 'laser', at = [99, 0, 0] }, { munition = 'pulse', at = [0, 0, 0] }]";
    Sim::mission(format!("{}{own_keys}\n{}", ship("refitted", 0), ship("usual", 50_000)))
        .data("ships/twin.toml", format!("base = 'petrel'\nweapons.guns = {guns}"))
}

#[test]
fn a_ships_own_guns_replace_its_types_in_order_and_no_other_ships() {
    let run = pair("guns = ['mauler', 'mauler']").seats(2).seat_inputs(&["0 fire_guns 1"; 2]).run_to(200);
    let fired =
        |ship| run.ship(ship).all("fired").map(|shot| shot["munition"].as_str().unwrap()).collect::<BTreeSet<_>>();
    assert_eq!(fired("refitted"), ["mauler", "pulse"].into());
    assert_eq!(fired("usual"), ["laser", "pulse"].into());
}

#[test]
fn more_guns_than_the_type_has_are_refused() {
    let output = pair("guns = ['laser', 'laser', 'laser', 'laser']").try_to(0);
    output.exits(1).says(&["this ship's type has only 3 guns", "mission.toml:6"]);
}
