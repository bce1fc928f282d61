//! What `check` only warns of, and `--strict`.

use crate::support::*;

const SHIP: &str = "base = 'petrel'";
const PLAYER: &str = "[[ship]]\nname = 'you'\ntype = 'petrel'\nplayer = true";

fn empty_mod() -> Sim {
    Sim::shipped("").file("m/mod.toml", "")
}

#[test]
fn a_file_or_folder_that_nothing_reads_is_a_warning_that_says_where_it_belongs() {
    let cases = [
        ("data/campaign/a.toml", "title = 'A'", "did you mean the folder \"campaigns\"?"),
        ("data/sound/a.wav", "", "did you mean the folder \"sounds\"?"),
        ("data/ships/a.toml.txt", SHIP, "end in \"toml\""),
        ("data/sounds/a.mid", "", "nothing reads sounds/a.mid"),
        ("data/missions/forgotten.luau", "wait(1)", "name it in a mission"),
        ("data/a.toml", SHIP, "move it into the folder"),
        ("a.toml", SHIP, "move it to data/ships/"),
    ];
    for (path, text, says) in cases {
        let sim = empty_mod().file(&format!("m/{path}"), text);
        sim.check("m").exits(0).says(&["warning: nothing reads", says]);
        sim.check_strictly("m").exits(1).says(&["there was a warning"]);
    }
}

#[test]
fn notes_other_tools_files_and_what_another_file_leads_to_are_not_warned_of() {
    let effect = "rate = 1\nlife = 1\nsize = [1, 1, 1]\nlevel = [1, 1, 1]\npicture = 'art/Dot.png'";
    let sim = empty_mod()
        .file("m/README.md", "")
        .file("m/rust-toolchain.toml", "[toolchain]\nchannel = 'stable'")
        .file("m/docs/plan.svg", "")
        .file("m/data/fonts/OFL.txt", "")
        .file("m/data/missions/convoy.luau", "wait(1)")
        .file("m/data/effects/a.toml", effect)
        .file("m/data/art/LICENSE", "");
    image::RgbImage::new(2, 2).save(sim.path("m/data/art/dot.png")).unwrap();
    sim.check_strictly("m").exits(0);
}

#[test]
fn strict_fails_a_check_or_a_flight_after_any_warning() {
    let not_unicode = Sim::mission(b"date = 'f\xe9vrier'");
    not_unicode.check("mission.toml").exits(0).says(&["not Unicode"]);
    not_unicode.check_strictly("mission.toml").exits(1);
    for sim in [not_unicode, Sim::mission("titel = 'A'"), Sim::scripted("", "wait(2) error('oh')")] {
        sim.run("sim mission.toml --ticks 5").exits(0);
        let strict = sim.run("sim mission.toml --ticks 5 --strict").exits(1).says(&["--strict"]);
        assert_eq!(strict.json()["ticks"], 5);
    }
    Sim::mission("title = 'A'").run("sim mission.toml --ticks 5 --strict").exits(0);
}

#[test]
fn a_letter_that_the_font_lacks_is_a_warning_of_the_check_and_of_the_game() {
    let mission =
        |text: &str| Sim::mission(format!("{PLAYER}\n[[objective]]\nname = 'a'\ntext = '{text}'\nbonus = true"));
    let shot = |sim: &Sim| finish(sim.flight("shot", "--tick 5 --size 320x240 --out a.png")).exits(0);
    let hebrew = mission("שלום").set("render.system_fonts=false");
    hebrew.check("mission.toml").exits(0).says(&["ש", "fonts/display.otf", "mission.toml:7"]);
    shot(&hebrew).says(&["ש", "fonts/display.otf"]);
    let promised = mission("Détruit, сбит");
    promised.check_strictly("mission.toml").exits(0);
    assert_eq!(shot(&promised).stderr, "");
}

#[test]
fn a_word_that_is_longer_than_a_line_is_broken() {
    let picture =
        |text: String| Sim::mission(format!("{PLAYER}\n[[objective]]\nname = 'a'\ntext = '{text}'")).picture(5);
    // Unbroken, the end of so long a word is off the screen, where changing it shows nothing.
    let word = "M".repeat(90);
    assert!(picture(format!("{word}A")) != picture(format!("{word}O")));
}

#[test]
fn translation_patches_need_no_base_and_a_bad_entry_does_not_cost_the_rest() {
    let mission = || Sim::mission(format!("{PLAYER}\n[[objective]]\nname = 'a'\ntext = 'Go'")).set("language=fr");
    let whole = mission().data("text/fr.toml", "Go = 'Allez'").picture(5);
    assert!(mission().data("text/fr.toml", "").picture(5) != whole);
    let patched = mission()
        .data("text/fr.patch.toml", "Go = 'Allez'")
        .file("home/mods/z/mod.toml", "")
        .file("home/mods/z/data/text/fr.patch.toml", "Replays = 'Vols'");
    assert!(patched.picture(5) == whole);
    let with_table = |text: &str| mission().data("text/fr.toml", text).picture(5);
    assert!(with_table("Replays = 3\nGo = 'Allez'") != with_table("Replays = 3\nGo = 'Partez'"));
}
