//! What is drawn.

use super::plate::*;
use crate::support::*;
use image::ImageFormat;
use serde_json::json;

#[test]
fn a_strip_and_a_fan_are_triangles() {
    for (mode, indices) in [(5, [0, 1, 2, 3]), (6, [0, 1, 3, 2])] {
        let mut plate = Plate::new();
        plate.primitive()["indices"] = plate.bytes("SCALAR", &indices);
        plate.primitive()["mode"] = mode.into();
        assert_quarters(&base_picture(plate.sim()), QUARTERS, 3.0);
    }
}

#[test]
fn each_picture_has_its_own_set_of_coordinates() {
    let mut plate = Plate::new();
    // Set 1 is mirrored from left to right.
    plate.primitive()["attributes"]["TEXCOORD_1"] = plate.floats("VEC2", &[1.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
    plate.material()["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = 1.into();
    plate.assert_shows([GREEN, RED, WHITE, BLUE]);
    *plate.material() = json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "baseColorFactor": [0, 0, 0, 1] },
        "emissiveTexture": { "index": 0, "texCoord": 1 },
        "emissiveFactor": [1, 1, 1],
    });
    plate.assert_shows([GREEN, RED, WHITE, BLUE]);
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves() {
    let mut plate = Plate::new();
    // By the extension's matrix, (u, v) goes to (v, 1 - u / 2), which is the picture's lower half.
    let transform = json!({ "scale": [0.5, 1], "rotation": std::f64::consts::FRAC_PI_2, "offset": [0, 1] });
    let reference = &mut plate.material()["pbrMetallicRoughness"]["baseColorTexture"];
    reference["extensions"] = json!({ "KHR_texture_transform": transform });
    plate.json["extensionsRequired"] = json!(["KHR_texture_transform"]);
    assert_quarters(&base_picture(plate.sim()), [BLUE, BLUE, WHITE, WHITE], 3.0);
}

#[test]
fn a_sampler_repeats_clamps_or_mirrors_on_each_axis() {
    let (clamp, mirror, repeat) = (33071, 33648, 10497);
    for (across, down, wanted) in
        [(clamp, repeat, [GREEN, GREEN, WHITE, WHITE]), (repeat, mirror, [BLUE, WHITE, RED, GREEN])]
    {
        let mut plate = Plate::new();
        plate.primitive()["attributes"]["TEXCOORD_0"] = plate.floats("VEC2", &UVS.map(|number| number + 1.0));
        plate.json["samplers"] = json!([{ "wrapS": across, "wrapT": down }]);
        plate.json["textures"][0]["sampler"] = 0.into();
        plate.assert_shows(wanted);
    }
}

#[test]
fn the_nearest_filter_keeps_pixels_square() {
    let near_the_middle = |filter: u32| {
        let mut plate = Plate::new();
        plate.picture = encoded(quarters(1, 255), ImageFormat::Png);
        plate.json["samplers"] = json!([{ "magFilter": filter }]);
        plate.json["textures"][0]["sampler"] = 0.into();
        colour_at(&base_picture(plate.sim()), 0.45, 0.25)
    };
    assert_near(near_the_middle(9728), RED, 1.0);
    assert_near(near_the_middle(9729), [0.6 * 255.0, 0.4 * 255.0, 0.0], 12.0);
}

#[test]
fn a_mask_is_gone_under_its_cutoff_and_solid_over_it() {
    let mut plate = Plate::new();
    plate.picture = encoded(quarters(16, 100), ImageFormat::Png);
    plate.material()["alphaMode"] = "MASK".into();
    plate.assert_shows([BLACK, GREEN, BLACK, WHITE]);
    plate.material()["alphaCutoff"] = 0.3.into();
    assert_quarters(&base_picture(plate.sim()), QUARTERS, 3.0);
}

#[test]
fn the_sun_shines_through_the_holes_of_a_mask() {
    let mut plate = Plate::new();
    plate.picture = encoded(quarters(16, 0), ImageFormat::Png);
    plate.material()["alphaMode"] = "MASK".into();
    // The mask is out of view, 40 m nearer and on the way to the sun. A plain wall stands where the square did.
    plate.json["nodes"][0]["translation"] = json!([20, 0, -40]);
    plate.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 2 }] }));
    plate.push("nodes", json!({ "name": "wall", "mesh": 1 }));
    plate.json["scenes"][0]["nodes"] = json!([0, 1]);
    let picture = lit_picture(plate.sim());
    let [left, right] = [0.25, 0.75].map(|across| colour_at(&picture, across, 0.5)[0]);
    assert!(left > 180.0 && right < 60.0, "{left} and {right}");
}

#[test]
fn emission_is_its_texture_times_its_factor_and_its_strength() {
    let mut plate = Plate::new();
    *plate.material() = json!({
        "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] },
        "emissiveTexture": { "index": 0 },
        "emissiveFactor": [0.25, 0.125, 0],
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
    });
    // Half of the light is 188 in sRGB.
    plate.assert_shows([RED, [0.0, 188.0, 0.0], BLACK, [255.0, 188.0, 0.0]]);
}

#[test]
fn a_faint_emission_leaves_the_base_colour_lit() {
    let mut plate = Plate::new();
    plate.material()["extensions"] = json!({});
    let plain = colour_at(&base_picture(plate.sim()), 0.75, 0.75);
    plate.material()["emissiveFactor"] = json!([0.01, 0.01, 0.01]);
    assert!(plain[0] > 150.0);
    assert_near(colour_at(&base_picture(plate.sim()), 0.75, 0.75), plain, 3.0);
}

/// The square at a tenth of its size, which is too small to cover the middle of any quarter.
fn small_plate() -> Plate {
    let mut plate = Plate::new();
    plate.primitive()["attributes"]["POSITION"] = plate.floats("VEC3", &CORNERS.map(|number| number / 10.0));
    plate
}

#[test]
fn morph_targets_have_the_weights_of_the_node_or_else_of_the_mesh() {
    let mut plate = small_plate();
    plate.primitive()["targets"] = json!([{ "POSITION": plate.floats("VEC3", &CORNERS.map(|number| number * 1.8)) }]);
    plate.json["meshes"][0]["weights"] = json!([0.5]);
    assert_quarters(&base_picture(plate.sim()), QUARTERS, 3.0);
    plate.json["nodes"][0]["weights"] = json!([0]);
    assert_quarters(&base_picture(plate.sim()), [BLACK; 4], 3.0);
}

#[test]
fn a_skin_is_placed_by_its_joints_and_not_by_its_node() {
    let mut plate = small_plate();
    plate.primitive()["attributes"]["JOINTS_0"] = plate.bytes("VEC4", &[0; 16]);
    plate.primitive()["attributes"]["WEIGHTS_0"] = plate.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(4));
    // It was bound 5 m to the left. The joint gives a half turn about Z, and makes it ten times as large.
    let unbind = nalgebra::Matrix4::new_translation(&[-5.0, 0.0, 0.0_f32].into());
    plate.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": plate.floats("MAT4", unbind.as_slice()) }]);
    plate.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [0, 70, 0], "rotation": [0, 1, 0, 0] },
        { "translation": [-50, 0, 0], "rotation": [0, 0, 1, 0], "scale": [10, 10, 10] },
    ]);
    plate.json["scenes"][0]["nodes"] = json!([0, 1]);
    assert_quarters(&base_picture(plate.sim()), [WHITE, BLUE, GREEN, RED], 3.0);
}

#[test]
fn all_that_hangs_from_an_empty_lod0_is_the_finest_level() {
    let mut plate = Plate::new();
    plate.json["nodes"] = json!([
        { "name": "LOD1", "mesh": 0, "scale": [0.1, 0.1, 0.1], "extras": { "distance": 9000 } },
        { "name": "LOD0", "children": [2, 3], "translation": [5, 0, 0], "extras": { "distance": 900 } },
        { "name": "top", "mesh": 0, "scale": [1, 0.2, 1], "translation": [-5, 6, 0] },
        { "name": "bottom", "mesh": 0, "scale": [1, 0.2, 1], "translation": [-5, -6, 0] },
    ]);
    plate.json["scenes"][0]["nodes"] = json!([0, 1]);
    assert_quarters(&base_picture(plate.sim()), [BLUE, WHITE, RED, GREEN], 3.0);
}

#[test]
fn each_instance_of_a_mesh_is_drawn() {
    let mut plate = small_plate();
    let moves = plate.floats("VEC3", &[4.5, 4.5, 0.0, -5.5, -5.5, 0.0]);
    plate.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": moves } } });
    assert_quarters(&base_picture(plate.sim()), [RED, BLACK, BLACK, RED], 40.0);
}

#[test]
fn a_mesh_with_no_normals_is_flat_shaded() {
    // Its bottom right corner is bent far back, which must not shade the other triangle.
    let mut plate = Plate::new();
    let mut corners = CORNERS;
    corners[11] = 30.0;
    plate.primitive()["attributes"]["POSITION"] = plate.floats("VEC3", &corners);
    *plate.material() = json!({ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.5, 0.5, 1] } });
    let picture = base_picture(plate.sim());
    assert_near(colour_at(&picture, 0.1, 0.1), colour_at(&picture, 0.45, 0.45), 1.0);
}

#[test]
fn a_point_light_shines_all_round_and_a_spot_only_in_its_cone() {
    let lit_by = |light: Json| {
        let mut plate = Plate::new();
        *plate.material() = json!({ "pbrMetallicRoughness": { "metallicFactor": 0 } });
        plate.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [light] } });
        plate.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
        // A light shines along its -Z, so this one is turned to face the square.
        let extensions = json!({ "KHR_lights_punctual": { "light": 0 } });
        plate.push("nodes", json!({ "translation": [0, 0, -20], "rotation": [0, 1, 0, 0], "extensions": extensions }));
        plate.json["scenes"][0]["nodes"] = json!([0, 1]);
        let sim = plate.sim().data("skies/dark.toml", "sun_colour = [0, 0, 0]\nfill_colour = [0, 0, 0]\nstars = 0");
        let [red, green, _] = colour_at(&base_picture(sim), 0.5, 0.5);
        red - green
    };
    let light = |kind: &str, cone: f64| {
        let spot = json!({ "innerConeAngle": cone - 0.05, "outerConeAngle": cone });
        json!({ "type": kind, "color": [1, 0, 0], "intensity": 10_000, "spot": spot })
    };
    // It reaches 100 m. Each corner is 24.5 m away and 0.62 radians off its axis: 255 * 0.755² * 0.816.
    assert_near([light("point", 0.5), light("spot", 0.7), light("spot", 0.5)].map(lit_by), [119.0, 119.0, 0.0], 3.0);
}

/// A DDS file of 8 by 8 pixels. `format` is its pixel format's flags, code, bits and four masks.
fn dds(format: [u32; 7], pixels: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x1007, 8, 8][..], &[0; 14], &[32], &format, &[0x1000, 0, 0, 0, 0]].concat();
    let header: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
    [b"DDS ", &header[..], pixels].concat()
}

#[test]
fn a_texture_may_be_webp_tga_or_dds() {
    let blocks = [0xF800, 0x07E0, 0x001F, 0xFFFF_u64].map(u64::to_le_bytes).concat();
    let spare_bgr: Vec<u8> = quarters(4, 255).pixels().flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 0]).collect();
    let files = [
        ("skin.webp", encoded(quarters(4, 255), ImageFormat::WebP)),
        ("skin.TGA", encoded(quarters(4, 255), ImageFormat::Tga)),
        ("skin.dds", dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &blocks)),
        ("skin.dds", dds([0x40, 0, 32, 0xFF_0000, 0xFF00, 0xFF, 0], &spare_bgr)),
    ];
    for (name, bytes) in files {
        let mut plate = Plate::new();
        plate.picture = bytes;
        plate.json["images"][0]["uri"] = name.into();
        plate.material()["alphaMode"] = "BLEND".into();
        if name.ends_with("webp") {
            plate.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
            plate.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
        }
        assert_quarters(&base_picture(plate.sim()), QUARTERS, 3.0);
    }
    let cut_short = dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &blocks[..9]);
    Sim::shipped("").file("a.dds", cut_short).check("a.dds").exits(1).says(&["a.dds is not a usable picture"]);
}

/// These are the square, glowing with its picture, behind a hidden copy that is upside down. gltfpack 1.3 wrote them
/// with `-kn -ke`, and then with `-cc`, and with `-cz -ce khr`.
const PACKED: [&[u8]; 3] =
    [include_bytes!("quantised.glb"), include_bytes!("compressed.glb"), include_bytes!("compressed_khr.glb")];

#[test]
fn what_gltfpack_writes_is_drawn_and_keeps_its_parts() {
    for file in PACKED {
        assert_quarters(&base_picture(stage().data("models/plate.glb", file)), QUARTERS, 3.0);
    }
}
