//! The tools of a mod's author: `mod voices`, `mod sdk`, and the order in which systems run.

use crate::support::*;
use std::fs;

const LINES: &str = "m/data/radio/kay.toml";
/// A speech engine. It notes its voice and its text, and gives the recording that the test has left for it.
const ENGINE: &str = "printf '%s: ' \"$2\" >> said.txt; cat >> said.txt; cp take.wav \"$1\"";

/// A silent WAV file of 16-bit mono sound, at 8,000 frames a second.
fn wav(frames: u32) -> Vec<u8> {
    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for _ in 0..frames {
        writer.write_sample(0_i16).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn studio(lines: &str) -> Sim {
    Sim::shipped("")
        .file("m/mod.toml", "[voices]\nkay = 'alto'\ndefault = 'bass'")
        .file(LINES, lines)
        .file("engine.sh", ENGINE)
        .file("take.wav", wav(12_001))
}

fn try_recording(sim: &Sim) -> Output {
    let _ = fs::remove_file(sim.path("said.txt"));
    sim.run("mod voices m -- sh engine.sh {out} {voice}")
}

/// Records the mod's lines, and gives what the engine was asked to say.
fn record(sim: &Sim) -> String {
    try_recording(sim).exits(0);
    read(sim, "said.txt")
}

fn read(sim: &Sim, path: &str) -> String {
    fs::read_to_string(sim.path(path)).unwrap_or_default()
}

fn edit(sim: &Sim, path: &str, from: &str, to: &str) {
    fs::write(sim.path(path), read(sim, path).replace(from, to)).unwrap();
}

/// A file's text with each synthesised recording's name as `NAME`.
fn without_hashes(text: &str) -> String {
    let mut pieces = text.split("speech_");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| format!("{text}NAME{}", &piece[16..]))
}

#[test]
fn lines_get_a_voice_and_a_length_and_all_else_in_their_file_stays() {
    let sim = studio(
        "# Kay\r\nspeaker = 'Kay'\r\nline = [\r\n    { on = 'a', text = '-v; $(touch x) `touch x` é' }, # odd\r\n    \
         { on = 'b', by = 'wren', ticks = 9, text = 'Hello.' },\r\n]\r\n",
    )
    .file("m/data/radio/lo.toml", "speaker = 'Lo'\n[[line]] # first\ntext = \"Two\\nlines.\" # said\n");
    assert_eq!(record(&sim), "alto: -v; $(touch x) `touch x` é\nbass: Hello.\nbass: Two lines.\n");
    assert!(!sim.path("x").exists());
    // 12,001 frames are just over a second and a half.
    assert_eq!(
        without_hashes(&read(&sim, LINES)),
        "# Kay\r\nspeaker = 'Kay'\r\nline = [\r\n    \
         { on = 'a', text = '-v; $(touch x) `touch x` é', voice = \"NAME\", ticks = 151 }, # odd\r\n    \
         { on = 'b', by = 'wren', ticks = 151, text = 'Hello.', voice = \"NAME\" },\r\n]\r\n"
    );
    assert_eq!(
        without_hashes(&read(&sim, "m/data/radio/lo.toml")),
        "speaker = 'Lo'\n[[line]] # first\ntext = \"Two\\nlines.\" # said\nvoice = \"NAME\"\nticks = 151\n"
    );
    sim.check_strictly("m").exits(0);
}

#[test]
fn only_a_line_whose_text_or_voice_has_changed_is_recorded_again() {
    let sim =
        studio("speaker = 'Kay'\nline = [{ text = 'One.' }, { text = 'Two.' }, { by = 'wren', text = 'Three.' }]");
    record(&sim);
    edit(&sim, LINES, "151", "200");
    assert_eq!(record(&sim), "");
    edit(&sim, LINES, "Two.", "Too.");
    assert_eq!(record(&sim), "alto: Too.\n");
    assert_eq!(read(&sim, LINES).matches("ticks = 200").count(), 2, "lengths set by hand stay with their recordings");
    edit(&sim, "m/mod.toml", "bass", "tenor");
    assert_eq!(record(&sim), "tenor: Three.\n");
    assert_eq!(fs::read_dir(sim.path("m/data/voices")).unwrap().count(), 3);
}

#[test]
fn an_actors_recording_is_kept_and_measured() {
    let sim = studio("speaker = 'Kay'\nline = [{ text = 'Mine.', voice = 'kay_1' }]")
        .file("m/data/voices/kay_1.wav", wav(4000))
        .file("m/data/voices/speech_notes.wav", wav(1));
    assert_eq!(record(&sim), "");
    assert!(read(&sim, LINES).contains("voice = 'kay_1', ticks = 50 }"));
    assert_eq!(fs::read_dir(sim.path("m/data/voices")).unwrap().count(), 2);
}

#[test]
fn an_engine_that_fails_is_told_of_and_changes_nothing() {
    let lines = "speaker = 'Kay'\nline = [{ text = 'One.' }]";
    for (file, text, cause) in [
        ("engine.sh", "echo 'no such voice' >&2; exit 3", "it said: no such voice"),
        ("engine.sh", "true", "made no recording"),
        ("take.wav", "junk", "not a usable WAV file"),
        ("m/mod.toml", "", "\"kay\" has no voice"),
        ("m/mod.toml", "voices = { kay = '--help' }", "not the name of a voice"),
    ] {
        let sim = studio(lines).file(file, text);
        try_recording(&sim).exits(1).says(&[cause]);
        assert_eq!(read(&sim, LINES), lines);
        assert!(!sim.path("m/data/voices").exists());
    }
    let sim = studio(lines);
    sim.run("mod voices m -- no-such-engine {out}").exits(1).says(&["no-such-engine", "PATH"]);
    sim.run("mod voices m -- sh engine.sh").exits(1).says(&["has no {out}"]);
    sim.run("mod voices m").exits(2);
}

#[test]
fn a_mods_sdk_gains_its_own_keys_and_keeps_the_authors_files() {
    let sim = Sim::shipped("")
        .file("m/mod.toml", "")
        .file("m/plugins/libsortie_gadgets.so", fs::read(library("fixture_gadgets")).unwrap())
        .file("m/sdk/notes.txt", "mine")
        .file("m/sdk/schemas/stale.json", "")
        .file("m/.taplo.toml", "# mine");
    sim.run("mod sdk m").exits(0);
    let config: Json = serde_json::from_str(&read(&sim, "m/sdk/schemas/config.json")).unwrap();
    assert_eq!(config["properties"]["gadgets"]["properties"]["whistles"]["type"], "boolean");
    assert!(read(&sim, "m/sdk/sortie.d.luau").contains("declare function wait("));
    assert_eq!([read(&sim, "m/sdk/notes.txt"), read(&sim, "m/.taplo.toml")], ["mine", "# mine"]);
    assert!(sim.path("m/.vscode/settings.json").exists() && !sim.path("m/sdk/schemas/stale.json").exists());

    assert!(!sim.path("m/sdk/abi").exists(), "a mod with no Rust needs no source");
    let sim = sim.file("m/Cargo.toml", "");
    sim.run("mod sdk m").exits(0);
    assert!(sim.path("m/sdk/abi/sdk/src/lib.rs").exists());
    sim.run("mod sdk nowhere").exits(1).says(&["is not a mod"]);
    assert!(!sim.path("nowhere").exists());
}

#[test]
fn each_systems_phase_and_rank_are_listed_and_the_page_has_them_in_the_order_of_a_tick() {
    let sim = Sim::shipped("");
    let list = sim.run("plugins list --json").exits(0).json();
    let weapons = list.as_array().unwrap().iter().find(|plugin| plugin["id"] == "weapons").unwrap();
    let wanted = serde_json::json!({ "name": "weapons", "phase": "collisions", "rank": 10 });
    assert!(weapons["schedule"].as_array().unwrap().contains(&wanted), "{weapons}");

    let page = sim.run("reference systems").exits(0).stdout;
    let in_order =
        ["weapon_keys", "script", "orders", "flight", "collisions", "weapons", "munitions", "damage", "riding"];
    assert!(in_order.map(|name| page.find(&format!("`{name}`")).unwrap()).is_sorted(), "{page}");
}
