//! What the tests share: small models with exact measurements, and ways to measure pictures.

use image::RgbImage;
use serde_json::json;
pub use sortie_testkit::*;
use std::path::{Path, PathBuf};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The first, or the second under `cargo xtask test --full`.
pub fn quick_or_full<T>(quick: T, full: T) -> T {
    if std::env::var_os("THOROUGH").is_some() { full } else { quick }
}

#[track_caller]
pub fn assert_near<const N: usize>(got: [f64; N], wanted: [f64; N], slack: f64) {
    assert!(got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= slack), "{got:?} is not {wanted:?}");
}

pub fn length(vector: [f64; 3]) -> f64 {
    nalgebra::Vector3::from(vector).norm()
}

/// The draws of the original's generator from a state.
pub fn draws(mut state: u32) -> impl Iterator<Item = u32> {
    std::iter::repeat_with(move || {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        state >> 16 & 0x7fff
    })
}

/// A carrier `home`, and a `craft` that is started at tick 1000 with its own generator at 1. Its start
/// delay is then 41, and its step 2 runs at 1042. The last two are more keys for each of them.
pub fn launch(carrier: &str, craft: &str, gate: i32, carrier_keys: &str, craft_keys: &str) -> String {
    format!(
        "date = '4 May of 2231'\n[[ship]]\nname = 'home'\ntype = '{carrier}'\n{carrier_keys}\n\
         [[ship]]\nname = 'craft'\ntype = '{craft}'\nrandom_state = 1\n\
         launch = {{ from = 'home', gate = {gate}, start = 1000 }}\n{craft_keys}\n"
    )
}

pub fn watched(mission: String) -> Sim {
    Sim::mission(mission).watch(&["home", "craft"])
}

/// A point of the game's in glTF's axes and units.
pub fn metres([x, y, z]: [f64; 3]) -> Json {
    json!([-x / 100.0, -y / 100.0, z / 100.0])
}

/// A node that is a part at `origin`, filling the box between two corners of its own frame.
pub struct Block(pub &'static str, pub [f64; 3], pub [f64; 3], pub [f64; 3]);

/// Adds a ship type, whose model is made of blocks and of other nodes. Mesh 0 is a cube of one metre.
pub fn with_type(sim: Sim, name: &str, keys: &str, blocks: &[Block], mut nodes: Vec<Json>) -> Sim {
    let mut roots: Vec<usize> = (0..nodes.len())
        .filter(|at| !nodes.iter().any(|node| node["children"].as_array().is_some_and(|all| all.contains(&json!(at)))))
        .collect();
    for Block(role, origin, min, max) in blocks {
        let [middle, size] = [|low: f64, high: f64| (low + high) / 2.0, |low: f64, high: f64| (high - low) / 100.0]
            .map(|of| [0, 1, 2].map(|axis| of(min[axis], max[axis])));
        nodes.push(json!({ "name": "lod0", "mesh": 0, "translation": metres(middle), "scale": size }));
        nodes.push(json!({ "name": role, "translation": metres(*origin), "children": [nodes.len() - 1] }));
        roots.push(nodes.len() - 1);
    }
    let corner = |at: usize| [0, 1, 2].map(|axis| (at >> axis & 1) as f32 - 0.5);
    let triangles =
        [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5];
    let cube: Vec<u8> = triangles.into_iter().flat_map(corner).flat_map(f32::to_le_bytes).collect();
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": roots }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": corner(0), "max": corner(7) }],
        "bufferViews": [{ "buffer": 0, "byteLength": cube.len() }],
        "buffers": [{ "uri": "unit%20cube.bin", "byteLength": cube.len() }],
    });
    sim.data("models/Unit Cube.bin", cube)
        .data(&format!("models/{name}.gltf"), gltf.to_string())
        .data(&format!("ships/{name}.toml"), keys)
}

pub fn hull() -> Block {
    Block("hull", [0.0; 3], [-500.0; 3], [500.0; 3])
}

pub fn marker(name: &str, at: [f64; 3]) -> Json {
    json!({ "name": name, "translation": metres(at) })
}

/// A frame as the base renderer draws it.
pub fn frame(sim: &Sim, tick: u32) -> RgbImage {
    let without =
        ["lighting", "shadows", "post"].map(|plugin| format!("--set render_{plugin}.enabled=false")).join(" ");
    finish(sim.flight("shot", &format!("--tick {tick} --size 480x270 --out shot.png {without}"))).exits(0);
    image::open(sim.path("shot.png")).unwrap().into_rgb8()
}

/// The pixels of part of a picture: left, top, right and bottom, as shares of it.
pub fn region(picture: &RgbImage, [left, top, right, bottom]: [f64; 4]) -> impl Iterator<Item = [f64; 3]> {
    let is_within =
        move |at: u32, side: u32, from: f64, to: f64| (from..to).contains(&(f64::from(at) / f64::from(side)));
    let (width, height) = picture.dimensions();
    let inside = picture
        .enumerate_pixels()
        .filter(move |(x, y, _)| is_within(*x, width, left, right) && is_within(*y, height, top, bottom));
    inside.map(|(_, _, pixel)| pixel.0.map(f64::from))
}

pub const WHOLE: [f64; 4] = [0.0, 0.0, 1.0, 1.0];

/// The mean red, green and blue of part of a picture.
pub fn mean(picture: &RgbImage, part: [f64; 4]) -> [f64; 3] {
    [0, 1, 2].map(|channel| {
        region(picture, part).map(|pixel| pixel[channel]).sum::<f64>() / region(picture, part).count() as f64
    })
}

/// How many pixels of part of two pictures differ by more than a shade or two.
pub fn changed(one: &RgbImage, other: &RgbImage, part: [f64; 4]) -> usize {
    region(one, part)
        .zip(region(other, part))
        .filter(|(one, other)| (0..3).any(|channel| (one[channel] - other[channel]).abs() > 3.0))
        .count()
}

/// Sets up a run for each of the seeds from 1, and gives the first whose trace has this view.
pub fn with_view(view: &str, make: impl Fn() -> Sim) -> Sim {
    let shows_it = |sim: &Sim| sim.run_to(1700).texts("view", "name").iter().any(|(_, name)| *name == view);
    (1..40)
        .map(|seed| make().flight_flags(&format!("--seed {seed}")))
        .find(shows_it)
        .expect("some seed picks each view")
}

/// A copy of the misfit plugin with another id and need.
pub fn misfit_as(id: &str, need: &str) -> Vec<u8> {
    let was = b"WHO:misfit   order_launch   ";
    patched(&library("fixture_misfit"), was, format!("{:<1$}", format!("WHO:{id} {need}"), was.len()).as_bytes())
}

/// A file's bytes, with each run of some replaced by as many others.
pub fn patched(file: &Path, from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut bytes = std::fs::read(file).unwrap();
    let found: Vec<usize> =
        bytes.windows(from.len()).enumerate().filter(|(_, run)| *run == from).map(|(at, _)| at).collect();
    assert!(!found.is_empty());
    for at in found {
        bytes[at..at + to.len()].copy_from_slice(to);
    }
    bytes
}

pub fn with_misfit(sim: Sim, fault: &str) -> Sim {
    sim.plugin(&library("fixture_misfit")).set(&format!("misfit.fault={fault}"))
}

/// Ways in which people's editors save a text.
pub fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 =
        |mark: &str, bytes: fn(u16) -> [u8; 2]| format!("{mark}{crlf}").encode_utf16().flat_map(bytes).collect();
    vec![
        ("a byte order mark", format!("\u{feff}{text}").into()),
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("UTF-16 LE", utf16("\u{feff}", u16::to_le_bytes)),
        ("UTF-16 BE", utf16("\u{feff}", u16::to_be_bytes)),
        ("Windows-1252", crlf.chars().map(|letter| letter as u8).collect()),
    ]
}

/// The ids of the game's own plugins.
pub fn plugins() -> Vec<String> {
    let list = Sim::shipped("").run("plugins list --json").json();
    list.as_array().unwrap().iter().map(|plugin| plugin["id"].as_str().unwrap().into()).collect()
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Lays the game out in a run's folder without some plugins' files, and gives its program.
#[cfg(target_os = "linux")]
pub fn without_plugins(sim: &Sim, ids: &[&str]) -> PathBuf {
    let game = sim.path("game");
    std::fs::create_dir_all(game.join("plugins")).unwrap();
    // The game looks beside its real file. A child makes the copy, as one that this process had open could not be run.
    assert!(std::process::Command::new("cp").arg(built().join("sortie")).arg(&game).status().unwrap().success());
    let link = |from: PathBuf, to: String| std::os::unix::fs::symlink(from, game.join(to)).unwrap();
    for name in ["data", "config"] {
        link(root().join(name), name.into());
    }
    for id in plugins().into_iter().filter(|id| !ids.contains(&id.as_str())) {
        link(library(&format!("sortie_{id}")), format!("plugins/libsortie_{id}.so"));
    }
    game.join("sortie")
}

/// Lays the game out in a run's folder with a `game/data` that the test may change, and uses it from then on.
/// Each file there is a link, so remove one before writing it.
#[cfg(target_os = "linux")]
pub fn with_own_data(sim: Sim) -> Sim {
    let program = without_plugins(&sim, &[]);
    let data = sim.path("game/data");
    std::fs::remove_file(&data).unwrap();
    let shipped = root().join("data").canonicalize().unwrap();
    assert!(std::process::Command::new("cp").arg("-Rs").arg(shipped).arg(data).status().unwrap().success());
    sim.program(program)
}
