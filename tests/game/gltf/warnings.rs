//! What is left out of a model is named, and does not cost the model.

use super::plate::*;
use crate::support::*;
use serde_json::json;

const MODEL: &str = "home/mods/test/data/models/plate.gltf";

#[test]
fn each_thing_that_is_not_drawn_is_named_in_a_warning() {
    let mut plate = Plate::new();
    plate.json["extensionsUsed"] = json!(["KHR_materials_transmission", "KHR_materials_variants", "ACME_sparkle"]);
    plate.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "directional" }] } });
    plate.json["cameras"] = json!([{ "type": "perspective", "perspective": { "yfov": 1, "znear": 1 } }]);
    plate.material()["occlusionTexture"] = json!({ "index": 0 });
    plate.material()["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] = 2.into();
    plate.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 1 }] }));
    plate.json["nodes"] = json!([
        { "name": "plate", "mesh": 0, "children": [1, 2, 3] },
        { "name": "lod1", "mesh": 0 },
        { "mesh": 1, "camera": 0, "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "name": "@eye", "children": [4] },
        { "name": "hat", "mesh": 0 },
    ]);
    let sim = plate.sim();
    sim.check_strictly(MODEL).exits(1);
    sim.check(MODEL).exits(0).says(&[
        "plate.gltf: the extension KHR_materials_transmission is ignored",
        "make glass with",
        "KHR_materials_variants is ignored",
        "ACME_sparkle is ignored",
        "a light that is not a point or a spot",
        "cameras are ignored",
        "occlusion textures are ignored",
        "has no TEXCOORD_2",
        "points and lines are not drawn",
        "a level of detail of the part \"plate\" is never shown",
        "what hangs from the marker \"@eye\"",
    ]);
}

#[test]
fn an_animation_that_cannot_be_used_is_a_warning_and_the_model_is_drawn() {
    let mut plate = Plate::new();
    let of_plate = |path: &str| json!({ "node": 0, "path": path });
    let two_keys = [1.0, 1.0, 1.0, 2.0, 2.0, 2.0];
    plate.animate("early", of_plate("translation"), &[-1.0, 1.0], "VEC3", &two_keys);
    plate.animate("endless", of_plate("translation"), &[0.0, f32::INFINITY], "VEC3", &two_keys);
    plate.animate("short", of_plate("translation"), &[0.0, 1.0, 2.0], "VEC3", &two_keys);
    plate.animate("nothing", of_plate("rotation"), &[0.0], "VEC4", &[0.0; 4]);
    plate.animate("grow", of_plate("scale"), &[0.0, 1.0], "VEC3", &two_keys);
    plate.animate("smile", of_plate("weights"), &[0.0, 1.0], "SCALAR", &[0.0, 1.0]);
    plate.animate("pulse", json!({ "path": "pointer" }), &[0.0, 1.0], "SCALAR", &[0.0, 1.0]);
    plate.push("animations", json!({ "name": "lost", "channels": [{ "sampler": 7, "target": of_plate("rotation") }] }));
    plate.sim().check(MODEL).exits(0).says(&[
        "\"early\" is left out, as its keys start before 0",
        "\"endless\" is left out",
        "\"short\" is left out",
        "\"nothing\" is left out",
        "\"grow\" changes the scale",
        "\"smile\" changes the weights",
        "\"pulse\" changes something that is not a node",
        "\"lost\" is left out",
    ]);
    // The warnings are written over the top of the picture.
    assert_near(colour_at(&base_picture(plate.sim()), 0.25, 0.75), BLUE, 3.0);
}

#[test]
fn a_scale_that_holds_still_as_blender_writes_it_is_no_warning() {
    let mut plate = Plate::new();
    plate.animate("open", json!({ "node": 0, "path": "scale" }), &[0.0, 1.0], "VEC3", &[1.0; 6]);
    plate.sim().check_strictly(MODEL).exits(0);
}

#[test]
fn data_that_is_cut_short_or_damaged_is_an_error() {
    let mut plate = Plate::new();
    plate.json["accessors"][1]["byteOffset"] = 8.into();
    plate.sim().check(MODEL).exits(1).says(&["reaches past the end of its data"]);

    let mut plate = Plate::new();
    let packing = json!({ "buffer": 0, "byteLength": 48, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES" });
    plate.json["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": packing });
    plate.sim().check(MODEL).exits(1).says(&["its compressed data is damaged"]);
}
