//! Both sides of each switch of the renderer's plugins, measured where it should show.

use crate::{
    picture::{square, studio},
    range::*,
};
use image::RgbImage;
use serde_json::json;

const MIDDLE: [f64; 4] = [0.48, 0.48, 0.52, 0.52];

/// A frame with the original's look, but for these settings.
fn with(mut sim: Sim, settings: &str, tick: u32) -> RgbImage {
    for plugin in ["render_lighting", "render_shadows", "render_post"] {
        sim = sim.set(&format!("{plugin}.behaviour=original"));
    }
    for setting in settings.split_whitespace() {
        sim = sim.set(setting);
    }
    let sim = sim.set("hud.enabled=false");
    image::open(sim.shot(tick, "480x270")).unwrap().into_rgb8()
}

/// Frames with a switch off and on, over some other settings.
fn both(switch: &str, others: &str, tick: u32, make: impl Fn() -> Sim) -> [RgbImage; 2] {
    [false, true].map(|on| with(make(), &format!("{others} {switch}{on}"), tick))
}

const PIXELS: &str = "render_lighting.pixel_lighting=true";

fn sunlit(sun: &str, blocks: &[Block], nodes: Vec<Json>) -> Sim {
    studio(blocks, nodes, "[0, 0, 0]").data(
        "skies/dark.toml",
        format!("stars = 0\nsun = {sun}\nsun_colour = [0.8, 0.8, 0.8]\nfill_colour = [0, 0, 0]"),
    )
}

/// Gives the studio's blocks a material. Its texture 0 is all of one colour.
fn painted(sim: Sim, material: Json, colour: [u8; 3]) -> Sim {
    let path = sim.path("home/mods/test/data/models/blank.gltf");
    RgbImage::from_pixel(2, 2, image::Rgb(colour)).save(path.with_file_name("map.png")).unwrap();
    let mut gltf: Json = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    gltf["materials"] = json!([material]);
    gltf["images"] = json!([{ "uri": "map.png" }]);
    gltf["textures"] = json!([{ "source": 0 }]);
    gltf["meshes"][0]["primitives"][0]["material"] = json!(0);
    // Each corner's place in the texture is its X and Y.
    gltf["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC2" }));
    gltf["bufferViews"][0]["byteStride"] = json!(12);
    gltf["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = json!(1);
    std::fs::write(path, gltf.to_string()).unwrap();
    sim
}

fn level(picture: &RgbImage, part: [f64; 4]) -> f64 {
    mean(picture, part).iter().sum::<f64>() / 3.0 / 255.0
}

#[test]
fn with_every_switch_original_the_plugins_change_no_pixel_and_no_switch_changes_the_game() {
    let make = || Sim::shipped("launch-reliant");
    assert_eq!(changed(&with(make(), "", 838), &frame(&make().set("hud.enabled=false"), 838), WHOLE), 0);
    let hash = |flags: &str| {
        let sim = Sim::shipped("skirmish").flags(flags).flight_flags("--autopilot --record a.replay");
        sim.shot(3000, "64x36");
        sim.run("replay a.replay --verify").exits(0).json()["state_hash"].clone()
    };
    let simulated = Sim::shipped("skirmish").flight_flags("--autopilot").run_to(3000);
    for flags in ["", "--profile low", "--profile calm"] {
        assert_eq!(hash(flags), simulated.hash(), "{flags}");
    }
}

#[test]
fn a_lamp_between_a_faces_corners_shows_only_with_light_at_each_pixel() {
    let lamp = json!({ "name": "@lamp", "translation": metres([0.0, 0.0, 3700.0]), "extras": { "colour": [1, 1, 1], "brightness": 1, "range": 6, "flare": 0, "on": 1000, "off": 1 } });
    let [corners, pixels] =
        both("render_lighting.pixel_lighting=", "", 0, || sunlit("[0, 0, 1]", &square(), vec![lamp.clone()]));
    // The ambients, and then a lamp that is half of its reach away.
    assert_near(
        [corners, pixels].map(|picture| level(&picture, [0.498, 0.496, 0.502, 0.504])),
        [0.8 * 0.13, 0.8 * (0.13 + 0.25)],
        0.025,
    );
}

#[test]
fn in_linear_light_half_of_the_sun_is_nearly_three_quarters_as_bright() {
    let levels = |sun: &str| {
        both("render_lighting.linear_light=", PIXELS, 0, || sunlit(sun, &square(), vec![]))
            .map(|picture| level(&picture, MIDDLE))
    };
    let [[full, full_linear], [half, half_linear]] = ["[0, 0, -1]", "[0.866, 0, -0.5]"].map(levels);
    assert_near([half / full, half_linear / full_linear], [0.53 / 0.93, 0.5_f64.powf(1.0 / 2.2)], 0.02);
}

#[test]
fn a_normal_map_turns_a_face_to_the_sun_and_a_finish_map_makes_it_gleam() {
    let tilted = |sun: &'static str, colour| {
        let material = json!({ "normalTexture": { "index": 0 }, "pbrMetallicRoughness": { "metallicFactor": 0 } });
        let [flat, bumped] = both("render_lighting.materials=", PIXELS, 0, || {
            painted(sunlit(sun, &square(), vec![]), material.clone(), colour)
        });
        level(&bumped, MIDDLE) / level(&flat, MIDDLE)
    };
    // glTF's X is the game's -X. Green is up the texture, which here is toward the game's +Y.
    assert!(tilted("[-1, 0, -1]", [218, 128, 218]) > 1.25);
    assert!(tilted("[1, 0, -1]", [218, 128, 218]) < 0.3);
    assert!(tilted("[0, 1, -1]", [128, 218, 218]) > 1.25);
    let gleam = |roughness: u8| {
        let finish = json!({ "baseColorFactor": [0.1, 0.1, 0.1, 1], "metallicRoughnessTexture": { "index": 0 } });
        let sim = painted(
            sunlit("[0, 0, -1]", &square(), vec![]),
            json!({ "pbrMetallicRoughness": finish }),
            [0, roughness, 0],
        );
        let picture = with(sim, &format!("{PIXELS} render_lighting.materials=true"), 0);
        level(&picture, MIDDLE) / level(&picture, [0.58, 0.62, 0.6, 0.66])
    };
    assert!(gleam(60) > 2.0, "{} {}", gleam(60), gleam(255));
    assert!(gleam(255) < 1.05, "{} {}", gleam(60), gleam(255));
}

#[test]
fn a_mirror_shows_the_planet_that_is_behind_the_camera() {
    let [plain, mirror] = both(
        "render_lighting.sky_reflection=",
        &format!("{PIXELS} render_lighting.materials=true"),
        0,
        || {
            let sky = "stars = 0\nsun = [0, 0, 1]\nfill_colour = [0, 0, 0]\nplanet = [{ picture = 'models/map.png', direction = [0.2, -0.2, -1], size = 18 }]";
            painted(
                studio(&square(), vec![], "[0, 0, 0]"),
                json!({ "pbrMetallicRoughness": { "roughnessFactor": 0 } }),
                [0, 200, 0],
            )
            .data("skies/dark.toml", sky)
        },
    );
    let green = |picture: &RgbImage, [x, y]: [f64; 2]| mean(picture, [x, y, x + 0.02, y + 0.03])[1];
    assert!(green(&mirror, [0.57, 0.34]) > 150.0);
    assert!(green(&plain, [0.57, 0.34]) < 90.0);
    assert!(green(&mirror, [0.41, 0.34]) < 90.0);
    assert!(green(&mirror, [0.57, 0.63]) < 90.0);
}

#[test]
fn the_texture_filter_changes_slanting_surfaces() {
    let [one, other] = ["bilinear", "trilinear"]
        .map(|filter| with(Sim::shipped("launch-yamato"), &format!("render_lighting.texture_filter={filter}"), 0));
    assert!(changed(&one, &other, WHOLE) > 1000);
}

/// A camera, a wall this far ahead, and a ship out of view that is between the wall and the sun.
fn shaded(depth: f64, camera: &str) -> Sim {
    let ships = [
        gunner(""),
        ship("wall", "slab", [0.0, 0.0, depth], ""),
        ship("shade", "shade", [-2.0 * depth, 0.0, -depth], ""),
    ];
    let sim = range_with(&format!("sky = 'dark'\n[[shot]]\non = 'gunner'\n{camera}"), &ships, "");
    let slab = |half: f64| [Block("hull", [0.0; 3], [-half, -half, 0.0], [half, half, 10.0])];
    let sim = with_type(with_type(sim, "slab", "", &slab(depth), vec![]), "shade", "", &slab(0.2 * depth), vec![]);
    sim.data("skies/dark.toml", "stars = 0\nsun = [-1, 0, -1]\nfill_colour = [0, 0, 0]").set("collisions.enabled=false")
}

#[test]
fn a_ship_out_of_view_casts_its_shadow_in_each_cascade() {
    for (quality, depth, is_shaded) in [
        ("off", 5000.0, false),
        ("low", 5000.0, true),
        ("high", 2000.0, true),
        ("high", 8000.0, true),
        ("high", 25_000.0, true),
        ("high", 45_000.0, true),
    ] {
        let picture = with(
            shaded(depth, "from = [0, 0, 700]\naim = [0, 0, 1e6]"),
            &format!("{PIXELS} render_shadows.shadows={quality}"),
            0,
        );
        let lit = level(&picture, [0.7, 0.48, 0.72, 0.52]);
        let middle = level(&picture, MIDDLE);
        // The walls are grey, and the sun is white but for a fifth of its blue.
        let full = 0.8 * (0.13 + 0.707 * 2.8 / 3.0);
        assert_near([lit, middle], [full, if is_shaded { 0.8 * 0.13 } else { full }], 0.02);
    }
}

#[test]
fn a_shadows_edge_holds_still_as_the_camera_moves_a_fraction_of_a_texel() {
    // Moving and turning leave the edge's point, at x = 1000, in the middle of a close view.
    let edge = |x: f64| {
        let camera = format!("from = [{x:?}, 0, 700]\naim = [1000, 0, 5000]\nzoom = 20");
        with(shaded(5000.0, &camera), &format!("{PIXELS} render_shadows.shadows=low"), 0)
    };
    let still = edge(0.0);
    assert!(
        region(&still, [0.0, 0.5, 1.0, 0.503]).filter(|pixel| (50.0..150.0).contains(&pixel[0])).count() > 10,
        "the edge is soft"
    );
    // A texel is 25 pixels wide here, and moving the edge by one pixel changes the row's level by 0.001.
    let row = |picture: &RgbImage| level(picture, [0.0, 0.5, 1.0, 0.503]);
    assert_near([5.0, 11.0, 17.0, 40.0].map(|x| row(&edge(x))), [row(&still); 4], 0.001);
}

#[test]
fn the_canopy_shades_the_cockpit_and_a_hangar_leaves_the_ship_lit() {
    let make = || Sim::mission("[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true");
    let [open, shaded] = both("render_shadows.cockpit_shadows=", PIXELS, 0, make);
    let dashboard = [0.1, 0.7, 0.9, 1.0];
    assert!(changed(&open, &shaded, WHOLE) > 100);
    assert!(level(&shaded, WHOLE) < level(&open, WHOLE));
    assert_eq!(changed(&open, &shaded, [0.3, 0.2, 0.7, 0.6]), 0);
    let [dark, lit] =
        both("render_shadows.hangar_casts_no_shadow=", &format!("{PIXELS} render_shadows.shadows=low"), 200, || {
            Sim::shipped("launch-reliant")
        });
    assert!(level(&dark, dashboard) < 0.98 * level(&lit, dashboard));
    assert_eq!(changed(&dark, &lit, [0.3, 0.2, 0.7, 0.6]), 0);
}

fn lamp() -> Sim {
    let blocks = [Block("lamp", [0.0, 0.0, 4000.0], [-150.0, -150.0, 0.0], [150.0, 150.0, 10.0])];
    painted(sunlit("[0, 0, -1]", &blocks, vec![]), json!({ "extensions": { "KHR_materials_unlit": {} } }), [0; 3])
}

#[test]
fn a_lamp_has_a_halo_and_white_is_eased_into_range() {
    let beside = [0.53, 0.48, 0.55, 0.52];
    let [sharp, glowing] = both("render_post.bloom=", "", 0, lamp);
    let faint = with(lamp(), "render_post.bloom=true render_post.glare=0.3", 0);
    assert_eq!(level(&sharp, beside), 0.0);
    assert!(level(&glowing, beside) > 0.03);
    assert!(level(&faint, beside) < 0.7 * level(&glowing, beside));
    let heart = [0.495, 0.49, 0.505, 0.51];
    assert_near(
        both("render_post.hdr=", "", 0, lamp).map(|picture| level(&picture, heart)),
        [1.0, 1.0 - 0.2 / 1.0_f64.exp()],
        0.006,
    );
    assert!(
        level(&with(lamp(), &format!("{PIXELS} render_lighting.linear_light=true render_post.hdr=true"), 0), heart)
            > 0.975
    );
}

#[test]
fn the_sun_flares_unless_a_ship_hides_it() {
    let ghost = [0.4, 0.56, 0.43, 0.62];
    let [plain, flared] = both("render_post.sun_flare=", "", 0, || {
        sunlit("[0.4, -0.2, 1]", &[Block("far", [0.0, 0.0, -900.0], [-9.0; 3], [9.0; 3])], vec![])
    });
    assert!(level(&flared, ghost) > level(&plain, ghost) + 0.03);
    let shield = [Block("shield", [1600.0, -800.0, 4000.0], [-200.0, -200.0, 0.0], [200.0, 200.0, 10.0])];
    let [plain, hidden] = both("render_post.sun_flare=", "", 0, || {
        painted(
            sunlit("[0.4, -0.2, 1]", &shield, vec![]),
            json!({ "extensions": { "KHR_materials_unlit": {} } }),
            [0; 3],
        )
    });
    assert_eq!(changed(&plain, &hidden, WHOLE), 0);
}

#[test]
fn msaa_fxaa_and_a_larger_world_each_soften_edges() {
    let shades = |setting: &str| {
        let tilted = json!({ "name": "tilted", "mesh": 0, "translation": [0, 0, 40], "rotation": [0, 0, 0.2, 0.98], "scale": [20, 20, 0.01] });
        region(&with(studio(&[], vec![tilted], "[0, 0, 0]"), setting, 0), WHOLE)
            .filter(|pixel| (20.0..110.0).contains(&pixel[0]))
            .count()
    };
    assert_eq!(shades("render_post.msaa=1"), 0);
    for setting in [
        "render_post.msaa=4",
        "render_post.msaa=8",
        "render_post.fxaa=true",
        "render_post.scale=2",
        "render_post.scale=0.5",
    ] {
        assert!(shades(setting) > 100, "{setting}");
    }
}

#[test]
fn dither_keeps_a_shades_mean_and_brightness_raises_it() {
    let make = || sunlit("[0, 0, 1]", &square(), vec![]);
    let shades = |picture: &RgbImage| {
        region(picture, MIDDLE).map(|pixel| pixel[0] as u8).collect::<std::collections::BTreeSet<_>>().len()
    };
    let [banded, dithered] = both("render_post.dither=", "render_post.hdr=true", 0, make);
    assert_eq!([shades(&banded), shades(&dithered)], [1, 2]);
    assert_near(
        [level(&dithered, MIDDLE), level(&with(make(), "render_post.brightness=2", 0), MIDDLE)],
        [0.104, 0.104_f64.sqrt()],
        0.006,
    );
}

#[test]
fn stars_fade_near_the_sun_and_fine_detail_reaches_further() {
    let sky = |sim: Sim| sim.data("skies/dark.toml", "stars = 100000\nsun = [0, 0, 1]\nsun_colour = [0, 0, 0]");
    let [all, faded] = both("scene.sun_hides_stars=", "", 0, || {
        sky(studio(&[Block("far", [0.0, 0.0, -900.0], [-9.0; 3], [9.0; 3])], vec![], "[0, 0, 0]"))
    });
    assert_eq!(mean(&faded, MIDDLE)[0], 0.0);
    assert!(mean(&all, MIDDLE)[0] > 1.0);
    assert_eq!(changed(&all, &faded, [0.0, 0.0, 0.1, 1.0]), 0);
    let far = "[[ship]]\nname = 'a'\ntype = 'meridian'\n[[shot]]\non = 'a'\nfrom = [200000, -90000, 0]\nzoom = 8";
    let [coarse, fine] = both("scene.far_detail=", "", 0, || Sim::mission(far));
    assert!(changed(&coarse, &fine, [0.2, 0.2, 0.8, 0.8]) > 500);
    assert_eq!(changed(&coarse, &fine, [0.0, 0.0, 1.0, 0.1]), 0);
}

/// A ship blows up at the origin, in a fire that is all particles, in front of a wall or of nothing.
fn blast(distance: f64, wall: f64) -> Sim {
    let ships = [gunner(""), ship("stand", "wall", [0.0, 0.0, wall], "")];
    let shot = format!(
        "sky = 'dark'\n[[shot]]\non = 'stand'\nfrom = [0, 0, {:?}]\nzoom = {:?}",
        -distance - wall,
        distance / 9000.0
    );
    range_with(&shot, &ships, "destroy('gunner')")
        .data("skies/dark.toml", "stars = 0\nsun = [1, 0, 0]\nfill = [0, 0, -1]\nfill_colour = [0.2, 0.2, 0.2]")
        .set("effects.fuller_fireballs=false")
        .set("collisions.enabled=false")
}

#[test]
fn fire_fades_into_a_wall_thins_with_distance_and_its_smoke_varies() {
    let [hard, soft] = both("effects.soft_particles=", "", 50, || blast(9000.0, 100.0));
    assert!(changed(&hard, &soft, [0.3, 0.2, 0.7, 0.8]) > 500);
    assert!(level(&soft, WHOLE) < level(&hard, WHOLE));
    let [hard, soft] = both("effects.soft_particles=", "", 50, || blast(9000.0, 30_000.0));
    assert_eq!(changed(&hard, &soft, [0.0, 0.0, 0.3, 1.0]), 0);
    let [thin, full] = both("effects.full_particles=", "", 50, || blast(110_000.0, 2e6));
    assert!(changed(&thin, &full, WHOLE) > 100);
    assert!(level(&thin, WHOLE) < level(&full, WHOLE));
    let [even, varied] = both("effects.varied_smoke=", "", 140, || blast(9000.0, 9000.0));
    assert!(changed(&even, &varied, WHOLE) > 200);
}

#[test]
fn scraps_last_and_are_lit_as_ships_are() {
    let mission = "sky = 'dark'\n[[ship]]\nname = 'a'\ntype = 'meridian'\n[[ship]]\nname = 'eye'\ntype = 'torpedo'\nposition = [0, 0, -150000]\n[[shot]]\non = 'eye'\nfrom = [0, 0, 900]\naim = [0, 0, 1e6]";
    let make = || {
        Sim::scripted(mission, "destroy('a')")
            .data("skies/dark.toml", "stars = 0\nsun = [0, 0, -1]")
            .set("camera.field_of_view=90")
    };
    let [gone, lasting] = both("effects.lasting_debris=", "", 3200, make);
    assert!(changed(&gone, &lasting, WHOLE) > 30);
    assert!(level(&gone, WHOLE) < level(&lasting, WHOLE));
    let [doubled, single] = both("effects.debris_lights=", "", 3200, make);
    assert!(changed(&doubled, &single, WHOLE) > 10);
    assert!(level(&single, WHOLE) < level(&doubled, WHOLE));
}

#[test]
fn flashes_can_be_dimmed() {
    let [full, dim] = ["effects.flashing=1", "effects.flashing=0.25"].map(|setting| {
        level(&with(blast(9000.0, 3000.0).set("effects.varied_kills=false"), setting, 8), [0.4, 0.3, 0.6, 0.7])
    });
    assert!(dim < 0.9 * full, "{dim} {full}");
}
