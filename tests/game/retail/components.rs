//! What a retail model's armour, links and flags make of a hit, and of its guns.

use super::{
    install::*,
    media_files::{members, with_members},
    write::{self, Part, cube, muzzle},
};
use crate::support::*;
use std::collections::BTreeSet;

const LISTED: usize = 0x02;
const DAMAGED: usize = 0x04;
const EXPOSED: usize = 0x200;

fn part(name: &str, place: f64, armour: usize) -> Part {
    Part { armour, ..cube(name, [0.0, 0.0, 6000.0 * place], 1500.0) }
}

/// A hostile ship of these parts, which is this far ahead of a fighter.
fn big_ship(parts: Vec<Part>, ahead: f64, script: &str) -> Sim {
    let mission = format!(
        "script = 'script.luau'\nship = [{{ name = 'me', type = 'sl_predator', player = true }},
        {{ name = 'big', type = 'sl_kestrel', side = 'hostile', position = [0, 0, {ahead}] }}]"
    );
    let model = members([("kestrel.shp", write::shp(&parts, [0.0; 3], false))]);
    with_members(cubes_for(&mission), "Resource.HOG", model).file("script.luau", script)
}

fn lost(run: &Run) -> Vec<&str> {
    run.texts("component_lost", "name").into_iter().map(|(_, name)| name).collect()
}

#[test]
fn a_part_with_no_armour_is_not_hurt_or_passes_the_hit_to_its_assembly() {
    let parts = vec![
        Part { class: 1, ..part("hull", 0.0, 2000) },
        Part { flags: LISTED, ..part("mast", 1.0, 0) },
        Part { flags: LISTED, link: 7, ..part("barrels", 2.0, 0) },
        Part { link: 7, ..part("base", 3.0, 100) },
    ];
    let script = "hurt('big', 9000, 'mast') hurt('big', 60, 'barrels') wait(5) assert(has_component('big', 'base'))
        hurt('big', 60, 'barrels') wait(5) log(tostring(health('big')))";
    let run = big_ship(parts, 90_000.0, script).run_to(20);
    assert_eq!((lost(&run), run.logged()), (vec!["base", "barrels"], vec!["1"]));
}

#[test]
fn any_section_of_the_hull_ends_the_ship_whether_or_not_it_is_listed() {
    let parts =
        vec![Part { class: 1, ..part("bow", 0.0, 2000) }, Part { class: 1, flags: LISTED, ..part("stern", 1.0, 300) }];
    let run = big_ship(parts, 90_000.0, "hurt('big', 301, 'stern')").run_to(5);
    assert_eq!(run.ship("big").ticks_of("destroyed").len(), 1);
}

#[test]
fn a_heavy_part_takes_a_heavy_shot_only_if_it_is_flagged() {
    for (flags, is_hurt) in [(0, false), (EXPOSED, true)] {
        let sim = big_ship(vec![Part { class: 1, flags, ..part("shaft", 0.0, 20_000) }], 12_000.0, "");
        let sim = sim.data("munitions/sl_gun1.patch.toml", "damage = { shield = 600, hull = 600, component = 600 }");
        let run = sim.inputs("1 fire_guns 1").run_to(100);
        let hits: Vec<bool> = run.ship("big").all("hit").map(|hit| hit["armour"].as_f64() > Some(0.0)).collect();
        assert!(!hits.is_empty() && hits.iter().all(|&hit| hit == is_hurt), "{hits:?}");
    }
}

#[test]
fn a_collision_wears_no_component() {
    let sim =
        big_ship(vec![Part { class: 1, ..part("hull", 0.0, 100) }], 5000.0, "wait(500) log(tostring(health('big')))");
    let run = sim.inputs("1 afterburner 1").run_to(501);
    assert!(run.all("hit").any(|hit| hit["cause"] == "collision"));
    assert_eq!(run.logged(), ["1"]);
}

#[test]
fn wreckage_is_shown_when_its_assembly_is_lost() {
    let seen = |wreckage_link: usize| {
        let aside = |name: &str, x: f64| cube(name, [x, 0.0, 0.0], 1500.0);
        let parts = vec![
            Part { class: 1, armour: 2000, ..aside("hull", 0.0) },
            Part { link: 3, armour: 100, ..aside("dish", -9000.0) },
            Part { link: wreckage_link, flags: DAMAGED, ..aside("dish dest", 9000.0) },
        ];
        frame(&big_ship(parts, 30_000.0, "hurt('big', 200, 'dish')").set("hud.enabled=false"), 5)
    };
    assert!(changed(&seen(3), &seen(4), [0.55, 0.4, 0.75, 0.6]) > 200);
}

fn munitions_fired(run: &Run, ship: &str) -> Vec<String> {
    let names = run.ship(ship).all("fired").map(|shot| shot["munition"].as_str().unwrap().to_owned());
    BTreeSet::from_iter(names).into_iter().collect()
}

/// A part of some class, kind of turret and place in that, with a muzzle for a gun.
fn armed(class: usize, turret: [usize; 2], link: usize, gun: Option<usize>, at: [f64; 3]) -> Part {
    let attachments = gun.map(|gun| muzzle(gun, [0.0, 0.0, 300.0])).into_iter().collect();
    Part { class, turret: Some(turret), link, attachments, ..cube("gun", at, 100.0) }
}

#[test]
fn a_turret_is_a_gun_or_a_launcher_by_its_kind_whatever_its_class_and_is_found_by_its_link() {
    let on_top = |x: f64| [x, -3000.0, 0.0];
    let parts = vec![
        Part { class: 1, ..part("hull", 0.0, 2000) },
        // Class 10 is called a missile turret, but this one is of the aimed kind. Its barrels hang from nothing.
        armed(10, [1, 0], 1, None, on_top(-6000.0)),
        armed(0, [0, 1], 1, Some(2), on_top(-5000.0)),
        // A launcher has no muzzle.
        armed(3, [3, 0], 2, None, on_top(0.0)),
        // A turret's class with no kind has no gun.
        armed(18, [0, 0], 3, Some(4), on_top(6000.0)),
    ];
    let mission = "missile_turret_wait = 10\nship = [{ name = 'me', type = 'sl_predator', player = true },
        { name = 'big', type = 'sl_kestrel', side = 'hostile', position = [0, 6000, -15000] }]";
    let model = members([("kestrel.shp", write::shp(&parts, [0.0; 3], false))]);
    let run = with_members(cubes_for(mission), "Resource.HOG", model).run_to(900);
    assert_eq!(munitions_fired(&run, "big"), ["sl_gun2", "sl_missile0"]);
}

#[test]
fn the_trigger_fires_a_spinning_gun_and_a_muzzle_that_names_no_gun_has_the_first() {
    let parts = [
        armed(0, [0, 0], 0, Some(0), [0.0; 3]),
        armed(3, [2, 0], 1, None, [500.0, 0.0, 0.0]),
        armed(0, [0, 1], 1, Some(5), [500.0, 0.0, 0.0]),
        armed(3, [1, 0], 2, Some(6), [0.0, -500.0, 0.0]),
    ];
    let model = members([("uslf_prd.shp", write::shp(&parts, [0.0; 3], false))]);
    let sim = cubes_for("ship = [{ name = 'me', type = 'sl_predator', player = true }]");
    let run = with_members(sim, "Resource.HOG", model).inputs("1 fire_guns 1").run_to(30);
    assert_eq!(munitions_fired(&run, "me"), ["sl_gun1", "sl_gun5"]);
}
