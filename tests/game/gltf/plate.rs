//! A model that a test can alter: a square of 20 m that faces the camera, with a picture of four colours.

use crate::support::*;
use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};
use serde_json::json;

pub type Colour = [f64; 3];
pub const RED: Colour = [255.0, 0.0, 0.0];
pub const GREEN: Colour = [0.0, 255.0, 0.0];
pub const BLUE: Colour = [0.0, 0.0, 255.0];
pub const WHITE: Colour = [255.0; 3];
pub const BLACK: Colour = [0.0; 3];
/// The picture's top left, top right, bottom left and bottom right.
pub const QUARTERS: [Colour; 4] = [RED, GREEN, BLUE, WHITE];

/// The square's top left, bottom left, top right and bottom right. glTF's +X is to the left.
pub const CORNERS: [f32; 12] = [10.0, 10.0, 0.0, 10.0, -10.0, 0.0, -10.0, 10.0, 0.0, -10.0, -10.0, 0.0];
pub const UVS: [f32; 8] = [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0];

const MISSION: &str = "sky = 'dark'\nship = [{ name = 'a', type = 'plate' }]\n\
                       shot = [{ on = 'a', from = [0, 0, -3000], bars = false }]";
/// Its sun is behind the camera, and a little to the left.
const SKY: &str = "sun = [-0.5, 0, -1]\nsun_colour = [1, 1, 1]\nfill_colour = [0, 0, 0]\nstars = 0";

/// The four colours in squares of this side, of which the two on the left have this opacity.
pub fn quarters(side: u32, left_opacity: u8) -> RgbaImage {
    RgbaImage::from_fn(2 * side, 2 * side, |x, y| {
        let [red, green, blue] = QUARTERS[(x / side + 2 * (y / side)) as usize].map(|channel| channel as u8);
        [red, green, blue, if x < side { left_opacity } else { 255 }].into()
    })
}

pub fn encoded(picture: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    DynamicImage::from(picture).write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub struct Plate {
    pub json: Json,
    buffer: Vec<u8>,
    /// The file that `images[0]` names.
    pub picture: Vec<u8>,
}

impl Plate {
    /// It is unlit.
    pub fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "plate", "mesh": 0 }],
            "accessors": [],
            "bufferViews": [],
            "images": [{ "uri": "skin.png" }],
            "textures": [{ "source": 0 }],
            "materials": [{
                "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } },
                "extensions": { "KHR_materials_unlit": {} },
            }],
        });
        let mut plate = Self { json, buffer: Vec::new(), picture: encoded(quarters(16, 255), ImageFormat::Png) };
        let attributes =
            json!({ "POSITION": plate.floats("VEC3", &CORNERS), "TEXCOORD_0": plate.floats("VEC2", &UVS) });
        let indices = plate.bytes("SCALAR", &[0, 1, 2, 2, 1, 3]);
        plate.json["meshes"] =
            json!([{ "primitives": [{ "attributes": attributes, "indices": indices, "material": 0 }] }]);
        plate
    }

    /// Adds an accessor of floats, and gives its index.
    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> Json {
        let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(kind, 5126, numbers.len(), &bytes)
    }

    /// Adds an accessor of unsigned bytes, and gives its index.
    pub fn bytes(&mut self, kind: &str, numbers: &[u8]) -> Json {
        self.accessor(kind, 5121, numbers.len(), numbers)
    }

    fn accessor(&mut self, kind: &str, component: u32, numbers: usize, bytes: &[u8]) -> Json {
        let width = match kind {
            "SCALAR" => 1,
            "MAT4" => 16,
            _ => kind["VEC".len()..].parse().unwrap(),
        };
        let index = self.json["accessors"].as_array().unwrap().len();
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() }));
        self.push(
            "accessors",
            json!({ "bufferView": index, "componentType": component, "count": numbers / width, "type": kind }),
        );
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        index.into()
    }

    pub fn push(&mut self, list: &str, item: Json) {
        self.json[list].as_array_mut().unwrap().push(item);
    }

    pub fn primitive(&mut self) -> &mut Json {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn material(&mut self) -> &mut Json {
        &mut self.json["materials"][0]
    }

    /// Adds an animation of one channel.
    pub fn animate(&mut self, name: &str, target: Json, seconds: &[f32], kind: &str, values: &[f32]) {
        let sampler = json!({ "input": self.floats("SCALAR", seconds), "output": self.floats(kind, values) });
        if self.json["animations"].is_null() {
            self.json["animations"] = json!([]);
        }
        self.push(
            "animations",
            json!({ "name": name, "channels": [{ "sampler": 0, "target": target }], "samplers": [sampler] }),
        );
    }

    /// Adds it to a run as `models/plate.gltf`.
    pub fn add_to(&self, sim: Sim) -> Sim {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "uri": "plate.bin", "byteLength": self.buffer.len() }]);
        let picture_path = format!("models/{}", json["images"][0]["uri"].as_str().unwrap());
        sim.data("models/plate.gltf", json.to_string())
            .data("models/plate.bin", &self.buffer)
            .data(&picture_path, &self.picture)
    }

    pub fn sim(&self) -> Sim {
        self.add_to(stage())
    }

    /// Checks that both the base renderer and the lighting of each pixel draw its quarters so.
    #[track_caller]
    pub fn assert_shows(&self, wanted: [Colour; 4]) {
        assert_quarters(&base_picture(self.sim()), wanted, 3.0);
        // Even black paint has a sheen there.
        assert_quarters(&lit_picture(self.sim().set("render_lighting.materials=false")), wanted, 12.0);
    }
}

/// A mission that looks at the model `plate`, which it lacks.
pub fn stage() -> Sim {
    Sim::mission(MISSION).data("skies/dark.toml", SKY).data("ships/plate.toml", "").set("hud.enabled=false")
}

pub fn base_picture(sim: Sim) -> RgbImage {
    frame(&sim, 0)
}

/// As `render_lighting` and `render_shadows` draw it.
pub fn lit_picture(sim: Sim) -> RgbImage {
    let sim = sim.set("render_post.enabled=false").set("render_shadows.shadows=low");
    let sim = sim.set("render_lighting.sky_reflection=false");
    image::open(sim.shot(0, "480x270")).unwrap().into_rgb8()
}

/// The colour at a place on the square, as shares of it from its top left.
pub fn colour_at(picture: &RgbImage, across: f64, down: f64) -> Colour {
    // The camera's `across` is 0.45 and its `down` 0.8, and the square is two thirds as wide as it is far.
    let x = 0.5 + (across - 0.5) * 0.45 * 2.0 / 3.0;
    let y = 0.5 + (down - 0.5) * 0.8 * 2.0 / 3.0;
    mean(picture, [x - 0.003, y - 0.005, x + 0.003, y + 0.005])
}

#[track_caller]
pub fn assert_quarters(picture: &RgbImage, wanted: [Colour; 4], slack: f64) {
    let got = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(|[x, y]| colour_at(picture, x, y));
    assert_near::<12>(got.concat().try_into().unwrap(), wanted.concat().try_into().unwrap(), slack);
}
