//! `sortie text extract` and `sortie text check`.

use super::*;

const FILE: &str = "m/data/text/pl.toml";
const MISSION: &str = r#"
title = "The toll"
script = "toll.luau"
ship = [{ name = "ore_barge2", type = "petrel", player = true }]
objective = [{ name = "pay", text = "Pay at [jump]" }]
"#;
const SCRIPT: &str = r#"
print("For the author")
show_message("Say \"when\"")
show_message(tr_plural("{count} coin", "{count} coins", { count = 2 }))
order("ore_barge2", "jump_out")
"#;

fn with_mod() -> Sim {
    Sim::shipped("")
        .file("m/mod.toml", "id = 'toll'")
        .file("m/data/missions/toll.toml", MISSION)
        .file("m/data/missions/toll.luau", SCRIPT)
        .flags("--mod m")
}

fn table(text: &str) -> toml::Table {
    text.parse().unwrap()
}

#[test]
fn a_mods_strings_are_listed_with_their_files_and_the_languages_plural_forms() {
    let listing = with_mod().run("text extract pl --only toll").exits(0).stdout;
    let wanted = r#"
        format = 1
        language_name = ""
        decimal_sign = ""
        'Say "when"' = ""
        "{count} coins" = { one = "", few = "", many = "", other = "" }
        "The toll" = ""
        "Ore barge" = ""
        "Pay at [jump]" = ""
    "#;
    assert_eq!(table(&listing), table(wanted));
    assert!(listing.contains("# missions/toll.luau\n") && listing.contains("\"{count} coin\"\n"));
}

#[test]
fn the_interface_is_listed_from_the_libraries_apart_from_the_story() {
    let sim = Sim::shipped("");
    let part = |name: &str| table(&sim.run(&format!("text extract xx --part {name}")).exits(0).stdout);
    let [interface, story] = ["interface", "halcyon"].map(part);
    for english in ["PAUSED", "Instant action", "Destroyed by {ship}", "Whether the game fills the screen."] {
        assert!(interface.contains_key(english) && !story.contains_key(english), "{english}");
    }
    assert!(story.contains_key("The Halcyon Reach") && !interface.contains_key("The Halcyon Reach"));
    sim.run("text extract xx --part story").exits(1).says(&["no part \"story\"", "\"halcyon\""]);
    sim.run("text check xx --only toll").exits(1).says(&["no mod with the id \"toll\""]);
}

#[test]
fn extracting_again_keeps_every_translation_and_names_the_blanks_of_an_old_one() {
    let sim = with_mod().file(FILE, "'The toll' = \"My\\\"to\\n\"\nGone = 'Nie ma'\n'{} coins' = 'Monet: {}'");
    let extract = || {
        sim.run(&format!("text extract pl --only toll --out {FILE}")).exits(0);
        fs::read_to_string(sim.path(FILE)).unwrap()
    };
    let once = extract();
    let kept = ["The toll", "Gone", "{count} coins"].map(|english| table(&once)[english].as_str().unwrap().to_owned());
    assert_eq!(kept, ["My\"to\n", "Nie ma", "Monet: {count}"]);
    assert_eq!(extract(), once);
}

#[test]
fn a_file_with_an_entry_that_cannot_be_read_is_not_overwritten() {
    for broken in ["'The toll' = 3", "'The toll' = 'Myto"] {
        let sim = with_mod().file("pl.toml", broken);
        sim.run("text extract pl --out pl.toml").exits(1).says(&["pl.toml:1"]);
        assert_eq!(fs::read_to_string(sim.path("pl.toml")).unwrap(), broken);
    }
}

#[test]
fn the_check_passes_a_whole_file_and_names_each_kind_of_fault() {
    let whole = r#"
        'Say "when"' = "a"
        "{count} coins" = { one = "moneta", few = "{count} b", many = "{count} c", other = "{count} d" }
        "The toll" = "e"
        "Ore barge" = "f"
        "Pay at [jump]" = "[jump] g"
    "#;
    let check = |text: &str| with_mod().file(FILE, text).run("text check pl --only toll");
    check(whole).exits(0);
    for (right, wrong, report) in [
        ("\"Ore barge\" = \"f\"", "", "missing: \"Ore barge\" (missions/toll.toml)"),
        ("\"e\"", "\"e\"\nGone = 'h'", "stale: \"Gone\""),
        ("{count} d", "d", "lacks {count}"),
        ("{count} b", "{ile} b", "has {ile}"),
        ("[jump] g", "[skok] g", "lacks [jump]"),
        ("few = \"{count} b\",", "", "no form `few`"),
        ("few =", "several =", "\"several\" is not a plural form"),
    ] {
        let stdout = check(&whole.replace(right, wrong)).exits(1).stdout;
        assert!(stdout.contains(report), "{stdout}");
    }
}

#[test]
fn german_french_and_spanish_translate_the_whole_interface() {
    let sim = Sim::shipped("");
    for language in ["de", "fr", "es"] {
        sim.run(&format!("text check {language} --part interface")).exits(0);
    }
}
