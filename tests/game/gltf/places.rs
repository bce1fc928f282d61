//! Where markers and animated parts are, under parents that scale and mirror.

use super::plate::Plate;
use crate::support::*;
use serde_json::json;
use std::f32::consts::FRAC_1_SQRT_2;

/// Holds a ship on the model's launch point, and watches it to a tick.
fn standing_on(plate: &Plate, tick: u32) -> Run {
    let sim = watched(launch("plate", "satellite", 0, "", "")).data("ships/plate.toml", "launch.style = 'stork'");
    plate.add_to(sim).run_to(tick)
}

/// Node 0 has this scale. Node 1, an arm, hangs from it, and from that hangs a launch point.
fn arm(scale: [f32; 3], mut launch_point: Json) -> Plate {
    let mut plate = Plate::new();
    launch_point["name"] = "@launch".into();
    plate.json["nodes"] = json!([{ "name": "side", "mesh": 0, "scale": scale, "children": [1] }, { "name": "arm", "children": [2] }, launch_point]);
    plate
}

#[test]
fn a_marker_faces_where_its_whole_matrix_takes_its_nose() {
    // An eighth of a turn about Y points the nose along glTF's (1, 0, 1). The game's X and Y are glTF's, reversed.
    let (sine, cosine) = libm::sincos(std::f64::consts::FRAC_PI_8);
    let point = json!({ "translation": [20, 0, 0], "rotation": [0, sine, 0, cosine] });
    for scale in [[-1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [-1.0, -1.0, 1.0], [-2.0, -2.0, -2.0], [3.0, 1.0, 4.0]] {
        let run = standing_on(&arm(scale, point.clone()), 0);
        let [x, _, z] = scale.map(f64::from);
        let size = length([x, 0.0, z]);
        assert_near(run.ship("craft").at(0).position, [-2000.0 * x, 0.0, 0.0], 0.01);
        assert_near(run.ship("craft").at(0).forward, [-x / size, 0.0, z / size], 1e-5);
    }
}

#[test]
fn a_part_under_a_mirror_turns_the_other_way() {
    // A quarter turn about Y takes what is 10 m ahead to glTF's +X, and the mirror takes that to its -X.
    let mut plate = arm([-1.0, 1.0, 1.0], json!({ "translation": [0, 0, 10] }));
    let turns = [0.0, 0.0, 0.0, 1.0, 0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    plate.animate("startup", json!({ "node": 1, "path": "rotation" }), &[0.0, 1.0], "VEC4", &turns);
    let run = standing_on(&plate, 100);
    assert_near(run.ship("craft").at(100).position, [1000.0, 0.0, 0.0], 0.01);
    assert_near(run.ship("craft").at(100).forward, [1.0, 0.0, 0.0], 1e-5);
}

#[test]
fn a_stepped_animation_holds_each_key_until_the_next() {
    let mut plate = arm([1.0; 3], json!({}));
    let places = [0.0, 0.0, 0.0, 0.0, 0.0, 10.0];
    plate.animate("startup", json!({ "node": 1, "path": "translation" }), &[0.0, 4.0], "VEC3", &places);
    plate.json["animations"][0]["samplers"][0]["interpolation"] = "STEP".into();
    // Four seconds are 100 track units, of which one passes in each tick.
    let run = standing_on(&plate, 120);
    assert_near([80, 120].map(|tick| run.ship("craft").at(tick).position[2]), [0.0, 1000.0], 0.01);
}
