//! What `sortie shot` draws.

use crate::support::*;
use image::RgbImage;
use serde_json::json;

/// A camera at the origin that looks along +Z at a ship made of blocks, with no stars behind.
pub fn studio(blocks: &[Block], nodes: Vec<Json>, position: &str) -> Sim {
    let mission = format!(
        "sky = 'dark'\n[[ship]]\nname = 'eye'\ntype = 'blank'\nposition = {position}\n[[shot]]\non = 'eye'\nfrom = [0, 0, 0]\naim = [0, 0, 1]"
    );
    let sky = "stars = 0\nsun = [0, 0, -1]\nsun_colour = [0.5, 0.25, 0]\nfill_colour = [0, 0, 0]";
    with_type(Sim::mission(mission).data("skies/dark.toml", sky), "blank", "", blocks, nodes)
}

pub fn square() -> [Block; 1] {
    [Block("square", [0.0, 0.0, 4000.0], [-1000.0, -1000.0, 0.0], [1000.0, 1000.0, 10.0])]
}

/// The share of a picture's middle row, and of its middle column, that is lit.
fn extent(picture: &RgbImage) -> [f64; 2] {
    let middle_row = [0.0, 0.5, 1.0, 0.503];
    let middle_column = [0.5, 0.0, 0.502, 1.0];
    [middle_row, middle_column].map(|line| {
        region(picture, line).filter(|pixel| pixel[0] > 20.0).count() as f64 / region(picture, line).count() as f64
    })
}

#[test]
fn the_projection_is_the_originals_unless_widescreen_is_on() {
    let shot = |widescreen: bool| {
        extent(&frame(&studio(&square(), vec![], "[0, 0, 0]").set(&format!("camera.widescreen={widescreen}")), 0))
    };
    assert_near(shot(false), [0.5 * 0.6, 0.5 * 0.8], 0.008);
    assert_near(shot(true), [0.5 * 0.8 * 270.0 / 480.0, 0.5 * 0.8], 0.008);
}

#[test]
fn a_face_is_lit_by_the_two_ambients_and_one_key() {
    let lit = mean(&frame(&studio(&square(), vec![], "[0, 0, 0]"), 0), [0.45, 0.45, 0.55, 0.55]);
    assert_near(lit, [0.5, 0.25, 0.0].map(|key| 255.0 * 0.8 * (0.04 + 0.09 + key)), 2.0);
}

#[test]
fn each_kind_of_material_is_drawn_as_the_manual_says() {
    let seen = |material: Json| {
        let sim = studio(&square(), vec![], "[0, 0, 0]");
        let path = sim.path("home/mods/test/data/models/blank.gltf");
        RgbImage::from_pixel(2, 2, image::Rgb([0, 0, 100])).save(path.with_file_name("blue.png")).unwrap();
        let mut gltf: Json = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        gltf["materials"] = json!([material]);
        gltf["images"] = json!([{ "uri": "Blue.png" }]);
        gltf["textures"] = json!([{ "source": 0 }]);
        gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
        std::fs::write(path, gltf.to_string()).unwrap();
        mean(&frame(&sim, 0), [0.52, 0.52, 0.56, 0.6]).map(|channel| channel / 255.0)
    };
    let light = [0.63, 0.38, 0.13];
    let blue = 100.0 / 255.0;
    let half_clear = json!({ "baseColorFactor": [1, 1, 1, 0.5] });
    for (material, colour) in [
        (json!({}), light),
        (json!({ "extensions": { "KHR_materials_unlit": {} } }), [1.0; 3]),
        (json!({ "emissiveFactor": [0, 1, 0] }), [0.63, 1.0, 0.13]),
        (json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }), [0.0, 0.0, 0.13 * blue]),
        // The factor is black unless it is given. Light adds up in linear colour.
        (json!({ "emissiveTexture": { "index": 0 } }), light),
        (json!({ "emissiveTexture": { "index": 0 }, "emissiveFactor": [1, 1, 1] }), [0.63, 0.38, 0.407]),
        (json!({ "pbrMetallicRoughness": half_clear, "alphaMode": "BLEND" }), light.map(|channel| channel / 2.0)),
        // The block's back face is lit by the ambients alone.
        (json!({ "extras": { "blend": "add" }, "doubleSided": true }), light.map(|channel| channel + 0.13)),
    ] {
        assert_near(seen(material), colour, 0.01);
    }
    assert!(seen(json!({ "extras": { "lines": true } }))[0] < 0.1);
    assert!(seen(json!({ "pbrMetallicRoughness": { "roughnessFactor": 0.1 } }))[2] > 0.135);
}

#[test]
fn depth_holds_a_unit_apart_at_100000_and_ten_million_from_the_origin() {
    // The far slab is tilted away from the sun, so any of it that shows through is darker.
    let slabs = || [Block("near", [0.0, 0.0, 100_000.0], [-30_000.0, -30_000.0, 0.0], [30_000.0, 30_000.0, 1.0])];
    let behind = json!({ "name": "far", "mesh": 0, "translation": [0, 0, 1000.02], "scale": [200, 200, 0.001] });
    let alone = frame(&studio(&slabs(), vec![], "[0, 0, 0]"), 0);
    for position in ["[0, 0, 0]", "[10000000, 10000000, -10000000]"] {
        let lamp = json!({ "name": "@lamp", "translation": [0, 0, 1000.01], "extras": { "colour": [0, 0, 1], "brightness": 1000, "range": 1000 } });
        assert_eq!(changed(&alone, &frame(&studio(&slabs(), vec![behind.clone(), lamp], position), 0), WHOLE), 0);
    }
}

#[test]
fn a_launch_far_from_the_origin_looks_the_same() {
    let picture = |keys| frame(&Sim::mission(launch("meridian", "petrel", 2, keys, "player = true")), 1300);
    assert!(changed(&picture(""), &picture("position = [10000000, 10000000, 10000000]"), WHOLE) < 50);
}

#[test]
fn bars_grow_a_thousandth_of_the_frame_a_tick_up_to_a_tenth() {
    let wall = [Block("wall", [0.0, 0.0, 1000.0], [-9000.0, -9000.0, 0.0], [9000.0, 9000.0, 10.0])];
    let sim = studio(&wall, vec![], "[0, 0, 0]");
    assert_near([0, 50, 100, 400].map(|tick| extent(&frame(&sim, tick))[1]), [1.0, 0.9, 0.8, 0.8], 0.006);
}

#[test]
fn each_cutaway_puts_the_camera_where_the_original_does() {
    for (view, carrier, tick, offset) in [
        ("reliant_bay", "meridian", 1042, [-750.0, -600.0, -300.0]),
        ("reliant_below", "meridian", 1647, [600.0, 10_000.0, 100.0]),
        ("reliant_aside", "meridian", 1445, [-1700.0, 6000.0, 0.0]),
        ("yamato_ahead", "sovereign", 1495, [0.0, -600.0, 40_000.0]),
        ("yamato_aside", "sovereign", 1495, [-800.0, 200.0, 5000.0]),
        ("yamato_beside", "sovereign", 1596, [1500.0, -600.0 + 900.0 * 0.0013 * 200.0, 500.0]),
    ] {
        let make = || watched(launch(carrier, "petrel", 2, "heading = 30", "player = true")).watch(&["@camera"]);
        let run = with_view(view, make).run_to(tick + 200);
        let vector =
            |key: &str| -> [f64; 3] { serde_json::from_value(run.all("camera").last().unwrap()[key].clone()).unwrap() };
        let then = run.ship("craft").at(tick);
        let now = run.ship("craft").at(tick + 200);
        assert_near(if view == "yamato_beside" { now } else { then }.sees(vector("position")), offset, 0.01);
        let toward = now.sees(vector("position")).map(|along| -along / length(now.sees(vector("position"))));
        let aim = match view {
            "reliant_bay" => [0.0, 54_f64.to_radians().sin(), 54_f64.to_radians().cos()],
            "yamato_ahead" => [0.0, 0.33_f64.sin(), -0.33_f64.cos()],
            _ => toward,
        };
        assert_near(now.sees_direction(vector("forward")), aim, 1e-6);
    }
}

#[test]
fn a_bays_doors_open_and_close_and_a_satellite_unfolds() {
    let shot = |on: &str, from: &str, aim: &str| format!("[[shot]]\non = '{on}'\nfrom = {from}\naim = {aim}");
    let bay = Sim::mission(launch("harbour", "petrel", 0, "", &shot("home", "[4600, 0, 18000]", "[4600, 0, 0]")));
    let [shut, open, shut_again] = [1040, 1440, 1660].map(|tick| frame(&bay, tick));
    let mouth = [0.4, 0.42, 0.6, 0.58];
    assert!(changed(&shut, &open, mouth) > 2000);
    assert!(changed(&shut, &shut_again, mouth) < 100);

    let stork = Sim::mission(format!(
        "sky = 'dark'\n{}",
        launch("courier", "satellite", 0, "", &shot("craft", "[0, 0, 3500]", "[0, 0, 0]"))
    ));
    let stork = stork.data("skies/dark.toml", "stars = 0");
    let blue = |tick| region(&frame(&stork, tick), WHOLE).filter(|pixel| pixel[2] > 2.0 * pixel[0] + 10.0).count();
    assert!(blue(1700) > blue(1444) + 1000);
}

#[test]
fn a_torpedo_leaves_a_trail_and_a_wreck_burns() {
    let difference =
        |sim: Sim, tick| changed(&frame(&sim, tick), &frame(&sim.set("effects.enabled=false"), tick), WHOLE);
    let keys = "[[shot]]\non = 'home'\nfrom = [6000, 0, 5000]\naim = [0, 0, 5000]";
    let make = |script| Sim::scripted(&launch("heron", "torpedo", 0, "", keys), script);
    assert_eq!(difference(make(""), 1040), 0);
    assert!(difference(make(""), 1200) > 1000);
    assert!(difference(make("destroy('craft')"), 40) > 300);
}

#[test]
fn f1_lists_the_controls_as_they_are_bound_and_a_first_flight_has_a_hint() {
    let make = || Sim::mission("[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true").inputs("50 show_controls");
    let flown_before = || make().file("home/replays/last.replay", "");
    assert!(changed(&frame(&make(), 10), &frame(&flown_before(), 10), [0.0, 0.1, 1.0, 0.3]) > 500);
    assert_eq!(changed(&frame(&make().set("hud.hints=false"), 10), &frame(&flown_before(), 10), WHOLE), 0);
    let list = frame(&flown_before(), 60);
    assert!(changed(&list, &frame(&flown_before(), 10), WHOLE) > 10_000);
    assert!(changed(&list, &frame(&flown_before().set("input.bindings=classic"), 60), WHOLE) > 50);
}
