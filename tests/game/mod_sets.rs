//! A player's named sets of mods: in config, on the command line and in the Mods screen.

use crate::{properties, session::Session, support::*};
use proptest::prelude::*;
use serde_json::json;
use std::fs;

const CONFIG: &str = "home/config.toml";

fn with_three_mods(config: &str) -> Sim {
    let mut sim = Sim::shipped("").file(CONFIG, config);
    for id in ["ash", "birch", "cedar"] {
        sim = sim.file(&format!("home/mods/{id}/mod.toml"), "");
    }
    sim
}

/// The ids of the mods that load, in order.
fn loaded(sim: &Sim, flags: &str) -> Vec<String> {
    let list = sim.run(format!("mod list --json {flags}").trim()).exits(0).json();
    let mods = list.as_array().unwrap().iter().filter(|found| found["status"] == "loaded");
    mods.map(|found| found["id"].as_str().unwrap().into()).collect()
}

#[test]
fn only_the_chosen_sets_mods_load_and_in_its_order() {
    let sim = with_three_mods("mods_off = ['cedar']\nmod_set = 'Two'\n[mod_sets]\ntwo = ['cedar', 'Ash']\nbare = []");
    assert_eq!(loaded(&sim, ""), ["cedar", "ash"]);
    assert!(loaded(&sim, "--mod-set bare").is_empty());
    assert_eq!(loaded(&sim, "--mod-set="), ["ash", "birch"]);
    assert_eq!(loaded(&sim, "--mod-set bare --mod home/mods/birch"), ["birch"]);
    assert!(sim.run("mod list").stdout.contains("it is not in the set \"two\""));
}

#[test]
fn sets_are_saved_chosen_and_removed_and_the_configs_comments_stay() {
    let config = "# mine\nmods_off = ['ash']\n\n[mod_sets]\n# the best\nold = [\"ash\"] # truly\n";
    let sim = with_three_mods(config);
    sim.run("mod set save now").exits(0);
    finish(sim.command(["mod", "set", "save", "v1.2 \"beta\"", "cedar", "ASH"])).exits(0);
    finish(sim.command(["mod", "set", "use", "V1.2 \"beta\""])).exits(0);
    assert_eq!(loaded(&sim, ""), ["cedar", "ash"]);
    let wanted = json!([
        { "name": "now", "mods": ["birch", "cedar"], "in_use": false },
        { "name": "old", "mods": ["ash"], "in_use": false },
        { "name": "v1.2 \"beta\"", "mods": ["cedar", "ash"], "in_use": true },
    ]);
    assert_eq!(sim.run("mod set list --json").exits(0).json(), wanted);

    finish(sim.command(["mod", "set", "remove", "v1.2 \"beta\""])).exits(0);
    sim.run("mod set remove now").exits(0);
    assert_eq!(loaded(&sim, ""), ["birch", "cedar"]);
    assert_eq!(fs::read_to_string(sim.path(CONFIG)).unwrap(), config);
}

#[test]
fn a_set_or_a_mod_that_does_not_exist_is_told_of() {
    let sim = with_three_mods("mod_set = 'gone'\n[mod_sets]\nwoods = ['ash', 'oak']");
    sim.run("sim launch-pod --ticks 1 --mod-set wood").exits(1).says(&["no set of mods \"wood\"", "woods"]);
    sim.run("sim launch-pod --ticks 1 --mod-set woods").exits(0).says(&["\"oak\", which is not installed"]);
    sim.run("mod list").exits(0).says(&["playing without mods: there is no set of mods \"gone\""]);
    assert!(loaded(&sim, "").is_empty());
    sim.run("mod set save more brich").exits(1).says(&["no mod \"brich\" is installed", "birch"]);
    sim.run("mod set use wood").exits(1);
    sim.run("mod set use").exits(0);
    assert_eq!(loaded(&sim, "").len(), 3);

    let bad = with_three_mods("[mod_sets]\nwoods = 'ash'");
    bad.run("mod set list").exits(1).says(&["should be a list", "config.toml:2"]);
}

#[test]
fn the_mods_screen_saves_a_set_changes_it_and_deletes_it() {
    let sim = with_three_mods("mods_off = ['birch']\n").set("menus.screen=mods");
    let mut session = Session::bare(sim);
    session.wait_for_screen("Mods");
    session.xdotool("key Down Down Return type quiet");
    session.xdotool("key Return");
    session.until(|session| session.read(CONFIG).contains("mod_set = \"quiet\""));
    assert_eq!(loaded(&session.sim, ""), ["ash", "cedar"]);

    // Below the set's three rows, the first mod is ash.
    session.xdotool("key Down Down Return");
    session.until(|session| session.read(CONFIG).contains("quiet = [\"cedar\"]"));
    assert_eq!(loaded(&session.sim, ""), ["cedar"]);

    session.keys("Up Return", "showing Delete this set?");
    session.xdotool("key Down Return");
    session.until(|session| !session.read(CONFIG).contains("quiet"));
    assert_eq!(loaded(&session.sim, ""), ["ash", "cedar"]);
}

proptest! {
    #![proptest_config(properties::config())]

    #[test]
    fn a_set_may_have_any_name(name in r#"[a-zé字][a-z0-9 .,="'\\#\[\]{}é字]{0,8}[a-z"'\\.]"#) {
        let sim = with_three_mods("");
        finish(sim.command(["mod", "set", "save", &name, "birch"])).exits(0);
        finish(sim.command(["mod", "set", "use", &name])).exits(0);
        prop_assert_eq!(loaded(&sim, ""), ["birch"]);
    }
}
