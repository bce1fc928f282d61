//! The free ships: how close their fights are, how they differ, and what their models promise to the plugins.

use crate::support::*;
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

const RAIDERS: [&str; 10] =
    ["shrike", "wasp", "brute", "vulture", "harrier", "shepherd", "wraith", "jackal", "gnat", "magpie"];
const NAVY: [&str; 5] = ["tern", "fulmar", "petrel", "skua", "heron"];

fn vector(numbers: &Json) -> Vector3<f64> {
    Vector3::from_fn(|axis, _| numbers[axis].as_f64().unwrap())
}

/// How many degrees wide the victim was to the player, at each hit of their guns on a small ship.
fn widths_at_hits(mission: &str, player: &str, seed: u32) -> Vec<f64> {
    /// Only a big ship is hit further than this from its middle.
    const LARGEST_RADIUS: f64 = 2500.0;
    let run = Sim::shipped(mission).flight_flags(&format!("--autopilot --seed {seed}")).watch(&[player]).run_to(12_000);
    let mut widths = Vec::new();
    let mut last_impact = Vector3::zeros();
    for event in &run.events {
        if event["event"] == "impact" {
            last_impact = vector(&event["at"]);
        } else if event["event"] == "hit" && event["by"] == player && event["cause"] == "shot" {
            // A small ship is a sphere to shots, so the hit's place in its own frame gives its radius.
            let radius = vector(&event["at"]).norm();
            let eye = Vector3::from(run.ship(player).at(event["tick"].as_u64().unwrap() as u32).position);
            if radius < LARGEST_RADIUS {
                widths.push(2.0 * (radius / ((last_impact - eye).norm() + radius)).atan().to_degrees());
            }
        }
    }
    widths
}

#[test]
fn the_median_target_at_a_hit_is_at_least_twice_as_wide_as_in_the_first_release() {
    /// What release 0.1.0 gives for these same flights, in degrees.
    const FIRST_RELEASE: f64 = 4.24;
    let mut widths = Vec::new();
    for (mission, player) in [("skirmish", "alpha1"), ("convoy", "leader"), ("relay", "leader")] {
        for seed in 1..=2 {
            widths.extend(widths_at_hits(mission, player, seed));
        }
    }
    assert!(widths.len() > 60, "only {} hits", widths.len());
    widths.sort_by(f64::total_cmp);
    let median = widths[widths.len() / 2];
    println!("the median of {} hits is {median:.2} degrees", widths.len());
    assert!(median >= 2.0 * FIRST_RELEASE, "{median} degrees");
}

/// The description at the head of a shipped model's file.
struct Gltf(Json);

impl Gltf {
    fn of(model: &str) -> Self {
        let bytes = std::fs::read(root().join(format!("data/models/{model}.glb"))).unwrap();
        Self(serde_json::from_slice(&gltf::Glb::from_slice(&bytes).unwrap().json).unwrap())
    }

    fn node(&self, name: &str) -> &Json {
        let found = self.0["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name);
        found.unwrap_or_else(|| panic!("there is no node {name:?}"))
    }

    fn primitives(&self, node: &Json) -> &[Json] {
        self.0["meshes"][index(&node["mesh"])]["primitives"].as_array().unwrap()
    }

    fn triangles(&self, name: &str) -> usize {
        let corners = |primitive: &Json| index(&self.0["accessors"][index(&primitive["indices"])]["count"]);
        self.primitives(self.node(name)).iter().map(corners).sum::<usize>() / 3
    }

    /// The size of a box about its origin that holds it, in the game's units. No part may be turned.
    fn envelope(&self) -> Vector3<f64> {
        let mut reach = Vector3::zeros();
        for root in self.0["scenes"][0]["nodes"].as_array().unwrap() {
            let part = &self.0["nodes"][index(root)];
            for primitive in self.primitives(part) {
                let positions = &self.0["accessors"][index(&primitive["attributes"]["POSITION"])];
                for corner in ["min", "max"] {
                    reach = reach.sup(&(vector(&part["translation"]) + vector(&positions[corner])).abs());
                }
            }
        }
        reach * 200.0
    }
}

fn index(number: &Json) -> usize {
    number.as_u64().unwrap() as usize
}

#[test]
fn each_small_ship_has_wings_and_an_engine_that_can_break_off() {
    for name in RAIDERS.into_iter().chain(NAVY) {
        let model = Gltf::of(name);
        for part in ["hull", "wing0", "wing1", "engine0"] {
            assert!(model.triangles(part) > 0, "{name} {part}");
        }
    }
}

#[test]
fn no_two_raiders_burn_the_same_colour() {
    let colours = RAIDERS.map(|name| vector(&Gltf::of(name).node("@engine.0")["extras"]["colour"]));
    for one in 0..RAIDERS.len() {
        for other in 0..one {
            assert!((colours[one] - colours[other]).norm() > 0.3, "{} and {}", RAIDERS[one], RAIDERS[other]);
        }
    }
}

#[test]
fn the_fighters_fit_the_tubes_bays_and_silos_that_they_leave_by() {
    // The narrower of the Meridian's tube and the Sovereign's bay, and the Rookery's silo.
    let navy_room = Vector3::new(1700.0, 1400.0, 2200.0);
    let silo = Vector3::new(1500.0, 2200.0, 1700.0);
    for (name, room) in
        [("tern", navy_room), ("fulmar", navy_room), ("petrel", navy_room), ("skua", navy_room), ("shrike", silo)]
    {
        let size = Gltf::of(name).envelope();
        assert!(size < room, "{name} is {size:?}");
    }
}

#[test]
fn each_cockpits_screens_face_the_pilot_from_the_bottom_of_the_view() {
    // The usual view is 64 degrees high, and 16 wide to 9.
    let bottom = 32_f64.to_radians().tan();
    for cockpit in ["petrel_cockpit", "light_cockpit", "heavy_cockpit", "bomber_cockpit", "meridian_bridge"] {
        let model = Gltf::of(cockpit);
        for (screen, leftward) in [("left", 0.2..1.0), ("centre", -0.01..0.01), ("right", -1.0..-0.2)] {
            let marker = model.node(&format!("@screen_{screen}.0"));
            let middle = vector(&marker["translation"]);
            let turn = Quaternion::from_parts(marker["rotation"][3].as_f64().unwrap(), vector(&marker["rotation"]));
            let turn = UnitQuaternion::from_quaternion(turn);
            assert!(leftward.contains(&(middle.x / middle.z)), "{cockpit} {screen}");
            assert!((turn * Vector3::z()).angle(&middle) < 20_f64.to_radians(), "{cockpit} {screen}");
            for [x, y] in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
                let corner = middle + turn * vector(&marker["scale"]).component_mul(&Vector3::new(x, y, 0.0));
                assert!((0.45 * bottom..bottom).contains(&(-corner.y / corner.z)), "{cockpit} {screen}");
                assert!(corner.x.abs() / corner.z < bottom * 16.0 / 9.0, "{cockpit} {screen}");
            }
        }
    }
}

#[test]
fn each_rock_and_wreck_is_far_cheaper_to_draw_from_afar() {
    for (kind, count) in [("asteroid", 6), ("ice", 4), ("wreck", 4)] {
        for number in 1..=count {
            let model = Gltf::of(&format!("{kind}_{number}"));
            let [near, middle, far] = ["hull", "hull.lod1", "hull.lod2"].map(|level| model.triangles(level));
            assert!(near > middle && middle > far && near > 2 * far, "{kind}_{number}: {near}, {middle}, {far}");
        }
    }
}

#[test]
fn the_navys_hulls_run_from_the_fastest_and_nimblest_to_the_best_armoured() {
    let mut mission = String::new();
    for (place, hull) in NAVY.iter().enumerate() {
        let x = 100_000 * place;
        mission += &format!(
            "[[ship]]\nname = '{hull}'\ntype = '{hull}'\nposition = [{x}, 0, 0]\nthrottle = 1\n\
             [[ship]]\nname = '{hull}_turning'\ntype = '{hull}'\nposition = [{x}, 50000, 0]\nsteering = [1, 0, 0]\ngroup = 'turning'\n"
        );
    }
    let run = Sim::mission(mission).watch(&NAVY).watch(&["turning"]).run_to(600);
    let turn_rate = |hull: &str| {
        let name = format!("{hull}_turning");
        let [before, after] = [580, 600].map(|tick| Vector3::from(run.ship(&name).at(tick).forward));
        before.angle(&after)
    };
    let armour = |hull: &str| run.ship(hull).at(600).armour[0];
    for pair in NAVY.windows(2) {
        assert!(run.ship(pair[0]).speed_at(600) > 1.05 * run.ship(pair[1]).speed_at(600), "{pair:?}");
        assert!(turn_rate(pair[0]) > 1.05 * turn_rate(pair[1]), "{pair:?}");
        assert!(armour(pair[0]) < armour(pair[1]), "{pair:?}");
    }
}

/// Holds the trigger of one gun for three seconds, at a line of two sturdy targets that starts so far ahead.
fn shoot(gun: &str, distance: u32) -> Run {
    let mission = format!(
        "[[ship]]\nname = 'player'\ntype = 'gunner'\nplayer = true\n\
         [[ship]]\nname = 'mark'\ntype = 'butt'\nside = 'hostile'\ncount = 2\nposition = [0, 0, {distance}]\nspacing = [0, 0, 4000]\n"
    );
    let gunner =
        format!("base = 'petrel'\n[weapons]\nblind_fire = false\nrounds = 500\nguns = [{{ munition = '{gun}' }}]");
    Sim::mission(mission)
        .data("ships/gunner.toml", gunner)
        .data("ships/butt.toml", "base = 'shrike'\n[hull]\nshield_power = 0\narmour_class = 5000")
        .inputs("10 fire_guns 1\n310 fire_guns 0")
        .run_to(700)
}

fn damage(run: &Run, ship: &str) -> f64 {
    run.ship(ship).all("hit").map(|hit| hit["armour"].as_f64().unwrap()).sum()
}

#[test]
fn a_scattergun_beats_a_laser_close_in_and_loses_to_it_far_off() {
    let [near, far] = [8000, 32_000]
        .map(|distance| damage(&shoot("scattergun", distance), "mark1") / damage(&shoot("laser", distance), "mark1"));
    assert!(near > 1.5 && far < 0.5, "{near} and {far}");
}

#[test]
fn a_ripper_hurts_the_ship_behind_and_a_mauler_hits_hardest() {
    let [ripper, mauler] = ["ripper", "mauler"].map(|gun| shoot(gun, 10_000));
    assert!(damage(&ripper, "mark2") > 0.0);
    assert_eq!(damage(&mauler, "mark2"), 0.0);
    assert!(damage(&mauler, "mark1") > damage(&ripper, "mark1"));
}

#[test]
fn a_vultures_tail_gun_covers_astern_and_above_but_not_ahead_or_below() {
    let hits_at = |position: [i32; 3]| {
        let mission = format!(
            "[[ship]]\nname = 'vulture'\ntype = 'vulture'\n\
             [[ship]]\nname = 'petrel'\ntype = 'petrel_wing'\nposition = {position:?}\n"
        );
        Sim::mission(mission).run_to(800).ship("petrel").all("hit").count()
    };
    assert!(hits_at([0, -2000, -9000]) > 5);
    assert_eq!(hits_at([0, 7000, -6000]), 0);
    assert_eq!(hits_at([0, -2000, 9000]), 0);
}
