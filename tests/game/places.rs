//! Fields of solid things, and fog. The rules: `docs/places.md`.

use crate::support::*;
use nalgebra::Vector3;
use std::collections::BTreeSet;

const PLAYER: &str = "[[ship]]\nname = 'me'\ntype = 'petrel'\nplayer = true\n";
/// The radius of the test's rock, which is a cube of 1,000 units a side.
const ROCK_RADIUS: f64 = 866.0;

/// A mission with a field whose pieces are all one rock.
fn with_field(ships: &str, field: &str) -> Sim {
    let sim = Sim::mission(format!("{ships}\n[[field]]\nkind = 'cubes'\n{field}"));
    let sim = sim.data("fields/cubes.toml", "piece = [{ type = 'rock' }]");
    with_type(sim, "rock", "class = 'scenery'\nside = 'neutral'", &[hull()], Vec::new())
}

fn positions(sim: Sim, count: usize) -> Vec<Vector3<f64>> {
    let names: Vec<String> = (1..=count).map(|number| format!("field1_{number}")).collect();
    let run = sim.watch(&names.iter().map(String::as_str).collect::<Vec<_>>()).run_to(0);
    assert_eq!(run.output.stderr, "");
    names.iter().map(|name| run.ship(name).at(0).position.into()).collect()
}

#[test]
fn pieces_lie_in_the_ellipsoid_clear_of_each_other_of_ships_and_of_the_lane() {
    let reserve = "[[ship]]\nname = 'later'\ntype = 'shrike'\nreserve = true\njump_in = true\ncount = 2\nspacing = [-9000, 0, 0]\nposition = [15000, 0, 0]\n";
    let field = "size = [30000, 10000, 40000]\ncount = 120\ngap = 2000\nclearance = 5000\n\
                 lane = [[-15000, 0, -50000], [-15000, 0, 50000]]";
    let rocks = positions(with_field(&format!("{PLAYER}{reserve}"), field), 120);
    for (index, rock) in rocks.iter().enumerate() {
        assert!(rock.component_div(&Vector3::new(30_000.0, 10_000.0, 40_000.0)).norm() <= 1.0);
        assert!(rock.norm() >= 5000.0 + ROCK_RADIUS);
        // Where each reserve ship stops, and where it comes out of its jump.
        for [x, z] in [[15_000.0, 0.0], [6000.0, 0.0], [15_000.0, -25_000.0], [6000.0, -25_000.0]] {
            assert!((rock - Vector3::new(x, 0.0, z)).norm() >= 5000.0 + ROCK_RADIUS);
        }
        assert!((rock.x + 15_000.0).hypot(rock.y) >= 5000.0 + ROCK_RADIUS);
        assert!(rocks[..index].iter().all(|other| (rock - other).norm() >= 2000.0 + 2.0 * ROCK_RADIUS));
    }
}

#[test]
fn a_layout_follows_the_fields_seed_and_not_the_missions() {
    let layout = |field: &str, flags: &str| positions(with_field(PLAYER, field).flight_flags(flags), 5);
    assert_eq!(layout("count = 5", "--seed 1"), layout("count = 5", "--seed 2"));
    assert_ne!(layout("count = 5", "--seed 1"), layout("count = 5\nseed = 2", "--seed 1"));
}

#[test]
fn a_piece_stops_shots_and_ships_and_stays_where_it_is() {
    let sim = with_field(&format!("{PLAYER}throttle = 1"), "count = 1\nsize = [0, 0, 0]\nposition = [0, 0, 20000]");
    let run = sim.inputs("0 fire_guns 1").watch(&["field1_1"]).run_to(400);
    assert!(run.ship("field1_1").all("impact").any(|impact| impact["with"] == "scenery"));
    assert!(run.ship("me").all("collided").any(|collision| collision["with"] == "field1_1"));
    assert_eq!(run.ship("field1_1").at(400).position, [0.0, 0.0, 20_000.0]);
}

#[test]
fn each_shipped_kind_has_pieces_of_several_types_in_every_attitude() {
    for kind in ["asteroids", "ice", "wrecks"] {
        let sim =
            Sim::mission(format!("{PLAYER}[[field]]\nkind = '{kind}'\ncount = 40\nsize = [200000, 60000, 200000]"));
        let names: Vec<String> = (1..=40).map(|number| format!("field1_{number}")).collect();
        let sim = sim.watch(&names.iter().map(String::as_str).collect::<Vec<_>>()).flight_flags("--record a.replay");
        let run = sim.run_to(0);
        let octant = |name: &String| run.ship(name).at(0).forward.map(|along| along > 0.0);
        assert!(names.iter().map(octant).collect::<BTreeSet<_>>().len() >= 7, "{kind}");
        let header = std::fs::read_to_string(sim.path("a.replay")).unwrap();
        assert!(header.matches(&format!("\"models/{}_", kind.trim_end_matches('s'))).count() >= 4, "{kind}");
    }
}

#[test]
fn a_field_that_is_too_small_or_of_no_known_kind_says_so() {
    with_field(PLAYER, "count = 50\nsize = [3000, 3000, 3000]\nposition = [0, 0, 50000]")
        .run_to(0)
        .assert_warned("of its 50 pieces");
    let misspelt = Sim::mission(format!("{PLAYER}[[field]]\nkind = 'asteriods'"));
    misspelt.try_to(0).exits(1).says(&["mission.toml:6", "asteroids"]);
    let crowded = "count = 3000\n[[field]]\nkind = 'cubes'\ncount = 2001";
    with_field(PLAYER, crowded).try_to(0).exits(1).says(&["may have 5000 pieces"]);
}

#[test]
fn in_fog_a_ship_beyond_the_radar_cannot_be_targeted() {
    let target = |distance: u32, fog: &str| {
        let enemy = format!("[[ship]]\nname = 'foe'\ntype = 'shrike'\nside = 'hostile'\nposition = [0, 0, {distance}]");
        let run = Sim::mission(format!("{PLAYER}{enemy}\n{fog}")).inputs("20 target_next").watch(&["me"]).run_to(30);
        run.ship("me").at(30).target.clone()
    };
    assert_eq!(target(55_000, "").as_deref(), Some("foe"));
    assert_eq!(target(55_000, "[fog]\nradar = 50000"), None);
    assert_eq!(target(45_000, "[fog]\nradar = 50000").as_deref(), Some("foe"));
}
