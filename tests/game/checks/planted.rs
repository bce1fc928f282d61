//! A small campaign that passes the check, and one mistake at a time planted in it.

use super::places;
use crate::support::*;

const CAMPAIGN: &str = "title = 'Claim'
carries = ['mule', 'raider2']
[[mission]]
name = 'claim'
lines = 'claim'
ships = ['mattock']
racks = ['slug']";

const MISSION: &str = "script = 'claim.luau'
sky = 'cinder'
music = ['calm']
controller = 'overwatch'
[[ship]]
name = 'you'
type = 'mattock'
player = true
[[ship]]
name = 'mule'
type = 'petrel'
speaker = 'claim'
[[ship]]
name = 'raider'
type = 'shrike'
count = 2
[[objective]]
name = 'scan'
text = 'Scan it'
[[point]]
name = 'cam1'
position = [0, 0, 0]
[[trigger]]
when = 'timer'
do = [['say', 'claim.briefing'],
    ['complete_objective', 'scan']]";

const SCRIPT: &str = "local held = 1
say('claim.start')
complete_objective('scan')
show_shot({ 'cam1' }, 100)
order('mule', 'fight')
wait(held)
wait_for_event('launched')";

const RADIO: &str = "speaker = 'Mule'
portrait = 'hauler'
[[line]]
on = 'start'
text = 'Go.'
voice = 'claim_start'
[[line]]
on = 'briefing'
text = 'Listen.'
by = 'wren'";

/// Each text file of the mod, by its path in `data/`.
const FILES: [(&str, &str); 10] = [
    ("campaigns/claim.toml", CAMPAIGN),
    ("missions/claim.toml", MISSION),
    ("missions/claim.luau", SCRIPT),
    ("radio/claim.toml", RADIO),
    ("ships/mattock.toml", "base = 'petrel'\nengine.sound = 'engine'"),
    ("munitions/slug.toml", "speed = 1\nlife = 1\nper_rack = 1\nsound = 'slug'\nlook.trail = 'dirt'"),
    ("effects/dirt.toml", "rate = 1\nlife = 1\nsize = [1, 1, 1]\nlevel = [1, 1, 1]\npicture = 'textures/puff.png'"),
    ("menus/claim.toml", "ships = ['mattock']"),
    ("hud/claim.toml", "[[element]]\nname = 'radar'"),
    ("text/ru.patch.toml", "Replays = 'Записи'\n'{} destroyed' = '{} сбит'"),
];

/// A tenth of a second of silence, as a 16-bit mono WAV at 8,000 samples a second.
fn silence() -> Vec<u8> {
    let samples = [0; 1600];
    let size = |extra: u32| (samples.len() as u32 + extra).to_le_bytes();
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data";
    [&b"RIFF"[..], &size(36), format, &size(0), &samples].concat()
}

fn good_mod() -> Sim {
    let mut sim = Sim::shipped("").file("m/mod.toml", "");
    for (path, text) in FILES {
        sim = sim.file(&format!("m/data/{path}"), text);
    }
    sim.file("m/data/voices/claim_start.wav", silence()).file("m/data/sounds/slug.wav", silence())
}

/// Writes `wrong` for `right` in one file, and expects one error, on that line, whose message has `says` in it.
#[track_caller]
fn assert_caught(path: &str, right: &str, wrong: &str, says: &str) {
    let (_, text) = FILES.iter().find(|(other, _)| *other == path).unwrap();
    let line = text[..text.find(right).unwrap()].matches('\n').count() + 1;
    let sim = good_mod().file(&format!("m/data/{path}"), text.replacen(right, wrong, 1));
    let output = sim.check("m");
    let place = format!("{}:{line}", path.rsplit('/').next().unwrap());
    assert_eq!(places(&output), [place], "with {wrong}:\n{}", output.stderr);
    output.exits(1).says(&[path, says, "m has a problem"]);
}

#[test]
fn the_mod_with_no_mistake_passes_a_strict_check() {
    assert_eq!(good_mod().check_strictly("m").exits(0).stderr, "");
}

#[test]
fn each_name_in_a_campaign_is_looked_up() {
    let path = "campaigns/claim.toml";
    assert_caught(path, "name = 'claim'", "name = 'clam'", "mean \"claim\"?");
    assert_caught(path, "'mattock'", "'matock'", "mean \"mattock\"?");
    assert_caught(path, "lines = 'claim'", "lines = 'clam'", "mean \"claim\"?");
    assert_caught(path, "'mule'", "'mull'", "mean \"mule\"?");
    assert_caught(path, "'raider2'", "'raider3'", "\"raider3\"");
    assert_caught(path, "'slug'", "'slog'", "mean \"slug\"?");
}

#[test]
fn each_name_in_a_script_is_looked_up() {
    let path = "missions/claim.luau";
    assert_caught(path, "claim.start", "claim.strat", "mean \"start\"?");
    assert_caught(path, "claim.start", "clam.start", "mean \"claim\"?");
    assert_caught(path, "'scan'", "'scna'", "mean \"scan\"?");
    assert_caught(path, "{ 'cam1' }", "{ 'cam1', 'cam3' }", "mean \"cam1\"?");
    assert_caught(path, "'fight'", "'figth'", "mean \"fight\"?");
    assert_caught(path, "(held)", "(hled)", "hled");
    assert_caught(path, "'launched'", "'lanched'", "mean \"launched\"?");
}

#[test]
fn each_name_in_a_mission_is_looked_up_and_what_is_suggested_can_be_typed() {
    let path = "missions/claim.toml";
    assert_caught(path, "claim.briefing", "claim.breifing", "mean \"briefing\"?");
    assert_caught(path, "'complete_objective', 'scan'", "'complete_objective', 'scna'", "mean \"scan\"?");
    assert_caught(path, "'cinder'", "'cindr'", "mean \"cinder\"?");
    assert_caught(path, "'calm'", "'clam'", "mean \"calm\"?");
    assert_caught(path, "'overwatch'", "'overwach'", "mean \"overwatch\"?");
    assert_caught(path, "speaker = 'claim'", "speaker = 'convy'", "mean \"convoy\"?");
}

#[test]
fn each_name_of_a_sound_a_picture_or_an_effect_is_looked_up() {
    assert_caught("radio/claim.toml", "'claim_start'", "'claim_strat'", "mean \"claim_start\"?");
    assert_caught("radio/claim.toml", "'hauler'", "'haulr'", "mean \"hauler\"?");
    assert_caught("radio/claim.toml", "'wren'", "'wern'", "mean \"wren\"?");
    assert_caught("munitions/slug.toml", "'slug'", "'slugg'", "mean \"slug\"?");
    assert_caught("munitions/slug.toml", "'dirt'", "'drit'", "mean \"dirt\"?");
    assert_caught("ships/mattock.toml", "'engine'", "'engin'", "mean \"engine\"?");
    assert_caught("effects/dirt.toml", "puff.png", "puf.png", "mean \"textures/puff.png\"?");
}

#[test]
fn menus_the_display_and_translations_are_checked() {
    assert_caught("menus/claim.toml", "'mattock'", "'matock'", "mean \"mattock\"?");
    assert_caught("hud/claim.toml", "'radar'", "'radr'", "mean \"radar\"?");
    assert_caught("text/ru.patch.toml", "'Записи'", "3", "must be text");
    assert_caught("text/ru.patch.toml", "'{} сбит'", "'сбит'", "keep each {}");
}

#[test]
fn a_file_that_cannot_be_decoded_is_named_in_its_mod_and_by_itself() {
    for path in ["voices/claim_start.wav", "sounds/slug.wav", "music/a.ogg", "portraits/a.png", "fonts/a.ttf"] {
        let name = path.rsplit('/').next().unwrap();
        let sim = good_mod().file(&format!("m/data/{path}"), "junk").file(name, "junk");
        sim.check("m").exits(1).says(&[path, "m has a problem"]);
        sim.check(name).exits(1).says(&[&format!("{name} has a problem")]);
    }
}

#[test]
fn a_shader_that_does_not_compile_is_caught_at_its_line() {
    let shader = "#ifdef VERTEX\nvoid main() { gl_Position = vec4(0); }\n#else\nvoid main() { nonsense(); }\n#endif";
    let output = Sim::shipped("").file("m/mod.toml", "").file("m/data/shaders/a.glsl", shader).check("m").exits(1);
    assert_eq!(places(&output), ["a.glsl:4"], "{}", output.stderr);
}

#[test]
fn a_name_that_the_game_finds_with_a_hyphen_for_an_underscore_passes() {
    let campaign = "title = 'A'\n[[mission]]\nname = 'torpedo_run'\nships = ['Petrel-Scout']\nracks = ['air-burst']";
    Sim::shipped("").file("campaigns/a.toml", campaign).check_strictly("campaigns/a.toml").exits(0);
}
