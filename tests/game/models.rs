//! The glTF convention.

use crate::support::*;
use serde_json::json;

fn stand(gate: i32, nodes: Vec<Json>) -> Run {
    with_type(watched(launch("pad", "satellite", gate, "", "")), "pad", "launch.style = 'stork'", &[hull()], nodes)
        .run_to(0)
}

#[test]
fn a_model_is_turned_half_about_z_at_100_units_a_metre() {
    // A quarter turn about glTF's Y points the nose at its +X, which is the game's -X.
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let run = stand(0, vec![json!({ "name": "@launch", "translation": [1, 2, 3], "rotation": [0, half, 0, half] })]);
    assert_near(run.ship("craft").at(0).position, [-100.0, -200.0, 300.0], 0.01);
    assert_near(run.ship("craft").at(0).forward, [-1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn markers_are_numbered_in_the_natural_order_of_their_names() {
    let nodes = || {
        vec![
            marker("@launch.10", [3.0, 0.0, 0.0]),
            marker("@Launch.002", [2.0, 0.0, 0.0]),
            marker("@launch", [1.0, 0.0, 0.0]),
        ]
    };
    assert_near([0, 1, 2].map(|gate| stand(gate, nodes()).ship("craft").at(0).position[0]), [1.0, 2.0, 3.0], 1e-3);
}

#[test]
fn a_parents_scale_reaches_what_hangs_from_it() {
    let nodes = vec![
        marker("@launch", [0.0, 0.0, 100.0]),
        json!({ "name": "arm", "scale": [3, 3, 3], "translation": [0, 0, 1], "children": [0] }),
    ];
    assert_near(stand(0, nodes).ship("craft").at(0).position, [0.0, 0.0, 400.0], 0.01);
}

#[test]
fn a_broken_model_is_an_error_that_names_it_and_costs_no_plugin() {
    let whole = std::fs::read(root().join("data/models/petrel.glb")).unwrap();
    let ring = json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "children": [1] }, { "children": [0] }] });
    for bytes in [whole[..whole.len() / 2].to_vec(), Vec::new(), b"solid cube".to_vec(), ring.to_string().into()] {
        let output = Sim::mission(launch("meridian", "petrel", 0, "", "")).data("models/petrel.glb", bytes).try_to(0);
        assert!(!output.exits(1).says(&["models/petrel.glb is not a usable model"]).stderr.contains("switched off"));
    }
}

#[test]
fn a_missing_hangar_or_texture_is_a_warning() {
    let sim = Sim::mission(launch("odd", "petrel", 0, "", "player = true"))
        .data("ships/odd.toml", "base = 'meridian'\nlaunch.hangar = 'shed'");
    let run = sim.run_to(2200);
    run.assert_warned("no model \"shed\"");
    assert_eq!(run.ship("craft").ticks_of("launched"), [2100]);
    let sim = Sim::shipped("launch-reliant").data("textures/panels.jpg", "not a picture");
    finish(sim.flight("shot", "--tick 0 --out a.png --size 64x36"))
        .exits(0)
        .says(&["panels.jpg is not a usable picture"]);
}

/// A red square of two triangles with no normals, scaled to fill the middle of the picture.
fn square(index_bytes: usize, texture: Option<&str>, is_binary: bool) -> Sim {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, [255, 0, 0].into()).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let points = [-1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, -1.0, 0.0_f32].map(f32::to_le_bytes).concat();
    let indices = [0, 1, 2, 0, 2, 3_u32].map(|index| index.to_le_bytes()[..index_bytes].to_vec()).concat();
    let mut buffer = [&points[..], &indices, png.get_ref()].concat();
    buffer.resize(buffer.len().next_multiple_of(4), 0);
    let view = |start: usize, length: usize| json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
    let mut gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0, "scale": [10, 10, 10] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0] },
            { "bufferView": 1, "componentType": if index_bytes == 2 { 5123 } else { 5125 }, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [view(0, 48), view(48, indices.len()), view(48 + indices.len(), png.get_ref().len())],
        "buffers": [{ "byteLength": buffer.len() }],
    });
    if let Some(uri) = texture {
        gltf["images"] = json!([if uri.is_empty() {
            json!({ "bufferView": 2, "mimeType": "image/png" })
        } else {
            json!({ "uri": uri })
        }]);
        gltf["textures"] = json!([{ "source": 0 }]);
        gltf["extensionsRequired"] = json!(["KHR_materials_unlit"]);
        gltf["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } }, "extensions": { "KHR_materials_unlit": {} } }]);
        gltf["meshes"][0]["primitives"][0]["material"] = 0.into();
    }
    let sim = Sim::mission("ship = [{ name = 'a', type = 'square' }]\nshot = [{ on = 'a', from = [0, 0, -3000] }]");
    let sim = sim.data("ships/square.toml", "").data("models/skins/rouge vif.png", png.get_ref());
    if !is_binary {
        gltf["buffers"][0]["uri"] = "square.bin".into();
        return sim.data("models/square.gltf", gltf.to_string()).data("models/square.bin", buffer);
    }
    let text = format!("{:1$}", gltf.to_string(), gltf.to_string().len().next_multiple_of(4));
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let head = [*b"glTF", length(2), length(28 + text.len() + buffer.len()), length(text.len()), *b"JSON"].concat();
    sim.data("models/square.glb", [&head[..], text.as_bytes(), &length(buffer.len()), b"BIN\0", &buffer].concat())
}

#[test]
fn ordinary_gltf_is_drawn_in_each_of_its_forms() {
    let middle = |sim: Sim| mean(&frame(&sim, 0), [0.4, 0.35, 0.6, 0.65]);
    for (index_bytes, texture, is_binary) in
        [(2, "", true), (4, "", false), (4, "skins/rouge%20vif.png", true), (2, "skins/rouge vif.png", false)]
    {
        assert_near(middle(square(index_bytes, Some(texture), is_binary)), [255.0, 0.0, 0.0], 3.0);
    }
    // With no material it is a plain grey, in whatever light there is.
    let grey = frame(&square(2, None, true), 0);
    assert_near(mean(&grey, [0.4, 0.35, 0.5, 0.5]), mean(&grey, [0.5, 0.5, 0.6, 0.65]), 1.0);
}
