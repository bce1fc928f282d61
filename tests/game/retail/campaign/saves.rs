//! Importing a retail saved game.

use super::{fly, whole};
use crate::{branches::read_json, retail::write::Record, support::*};
use serde_json::json;

/// The chunk `MISS` of a pilot who is called Moth.
pub fn campaign(next_mission: usize) -> Record {
    Record::new(0x17C).words(0, &[next_mission]).at(4, "Moth")
}

pub fn form(chunks: &[(&str, &[u8])]) -> Vec<u8> {
    let chunk = |id: &str, data: &[u8]| {
        [id.as_bytes(), &(data.len() as u32).to_be_bytes(), data, &vec![0; data.len() % 2]].concat()
    };
    let body: Vec<u8> = chunks.iter().flat_map(|(id, data)| chunk(id, data)).collect();
    chunk("FORM", &[b"SAVE", &body[..]].concat())
}

/// A female pilot on hard, before mission 14, with 80 kills, rank 3, the second medal and one rescue. Each variable
/// is 100 more than its place. The first spare has died, and the second is in the wing.
pub fn sample() -> Vec<u8> {
    let campaign = campaign(14).words(0x24, &[3, 1, 80]).words(0x38, &[1]).half(0x10C, 1).half(0x14C, 2).half(0x14E, 1);
    let variables = Record::new(0x78).words(0, &Vec::from_iter(100..125));
    let wing = [-1_i16, 85, 87, 86, 120, 0].map(i16::to_le_bytes).concat();
    form(&[
        ("NAME", b"Late\0"),
        ("MISS", &campaign.0),
        ("VERS", &[1, 0, 0, 0]),
        ("VARS", &variables.0),
        ("PILO", &[119, 0, 0, 0]),
        ("ALPH", &wing),
    ])
}

#[test]
fn an_imported_pilot_has_what_the_saved_game_had_and_flies_on_from_there() {
    let sim = whole().file("a.iff", sample());
    assert!(sim.run("starlancer import a.iff").exits(0).stdout.contains("Moth is now pilot 1"));
    let save = read_json(&sim, "home/saves/pilot-1.json");
    assert_eq!(save["settings"], json!({ "damage.difficulty": "hard", "radio.own_voice": "pilot_female" }));

    let standing = &fly(&sim, "--pilot Moth --missions 0")[0];
    let figures = ["next", "wins", "kills", "rank", "medals"].map(|key| &standing[key]);
    assert_eq!(json!(figures), json!(["mission14", 11, 80, "rank3", ["medal2", "ribbon1", "ribbon2"]]));
    assert_eq!(standing["unlocks"], json!(["ship4", "ship5", "ship6", "tier1"]));
    let facts = ["sl_v16", "sl_v5", "sl_v6", "sl_v36", "sl_rescues", "sl_wing"].map(|name| &standing["facts"][name]);
    assert_eq!(facts, ["100", "106", "109", "124", "1", "85,87,86"]);
    assert!(standing["facts"]["sl_spares"].as_str().unwrap().starts_with("88,89,"));
    assert_eq!(fly(&sim, "--pilot Moth --missions 1")[1]["next"], "mission15");
    assert_eq!(std::fs::read(sim.path("a.iff")).unwrap(), sample());
}

#[test]
fn a_bad_saved_game_is_refused_with_its_offset_and_makes_no_pilot() {
    let mut sim = Sim::shipped("");
    for (bytes, offset, cause) in [
        (b"RIFF0000WAVE".to_vec(), "0x0", "does not start as a saved game does"),
        (Record(sample()).at(8, "ILBM").0, "0x8", "not a saved game"),
        (sample()[..300].to_vec(), "0x8", "the form would run past the end"),
        (form(&[("NAME", b"a\0")]), "0xc", "no chunk MISS"),
        (form(&[("MISS", &[1; 8])]), "0x14", "the campaign's record would run past the end"),
        (form(&[("MISS", &campaign(29).0)]), "0x14", "its next mission is 29"),
    ] {
        sim = sim.file("a.iff", bytes);
        sim.run("starlancer import a.iff").exits(1).says(&[&format!("a.iff, offset {offset}: "), cause, "help: "]);
    }
    let sim = sim.file("a.iff", sample());
    sim.run("starlancer import a.iff").exits(1).says(&["give --game-dir"]);
    assert!(!sim.path("home/saves/pilot-1.json").exists());
}
