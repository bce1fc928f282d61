//! Mistakes that the game would load without a word, and what is like them but is no mistake.

use crate::support::*;

const PLAYER: &str = "[[ship]]\nname = 'you'\ntype = 'petrel'\nplayer = true\n";
const RULE: &str = "scripts/every_mission/rule.luau";
const CAMPAIGN: &str = "title = 'C'\n[[mission]]\nname = 'a'\n";

fn action(key: &str) -> String {
    format!("[[action]]\nname = 'vent_guns'\nhelp = 'Vent the guns'\nkeys = ['{key}']")
}

fn mod_with(files: &[(&str, &str)]) -> Sim {
    let mut sim = Sim::shipped("").file("m/mod.toml", "").file("m/data/declarations/heat.toml", action("Ctrl+K"));
    for (path, text) in files {
        sim = sim.file(&format!("m/data/{path}"), text);
    }
    sim
}

#[track_caller]
fn assert_warns(files: &[(&str, &str)], pieces: &[&str]) {
    mod_with(files).check("m").exits(0).says(pieces);
}

#[track_caller]
fn assert_passes(files: &[(&str, &str)]) {
    mod_with(files).check_strictly("m").exits(0);
}

#[test]
fn a_script_that_nothing_runs_is_told_of() {
    let files = [("scripts/every_misson/x.luau", "wait(1)"), ("scripts/y.luau", "return 1")];
    assert_warns(&files, &["requires scripts/every_misson/x.luau", "\"scripts/every_mission\"?", "scripts/y.luau"]);
    assert_passes(&[
        (RULE, "require('../lib/a')"),
        ("scripts/lib/a.luau", "return require('./b')"),
        ("scripts/lib/b.luau", "return 1"),
        ("ships/drone.toml", "base = 'petrel'\nscript = 'scripts/drone.luau'"),
        ("scripts/drone.luau", "wait(1)"),
    ]);
    assert_passes(&[(RULE, "require('scripts/' .. 'y')"), ("scripts/y.luau", "return 1")]);
}

#[test]
fn misspelt_words_in_rules_gauges_and_texts_are_told_of() {
    let rule = "on('action_pressed', function(p) if p.action == 'vent_gun' then publish('heat', 1) end end)
        on_ship('players', 'fired', function(e) if 'guns' ~= e.from then show_message('Press [vent_gums]') end end)";
    let gauge = "return { draw = function(canvas, ship)
        canvas.barr(0, 0, 9, 9, published('haet', ship))
        canvas.box(0, 0, 9, 9, { color = 'white' })
        canvas.text('A', 0, 0, { colour = 'green' }) end }";
    let files = [(RULE, rule), ("hud/g.luau", gauge), ("missions/a.toml", "title = 'Use [vent_gunz]'")];
    let wrong = ["never \"vent_gun\"", "never \"guns\"", "action \"vent_gums\"", "action \"vent_gunz\""];
    assert_warns(&files, &[&wrong[..], &["\"heat\"?", "\"bar\"?", "\"colour\"?", "colour must be"]].concat());

    let sound = "on('fired', function(e)
            for _, e in { { from = 'me' } } do log(tostring(e.from == 'me')) end
            if e.from == 'gun' then show_message('[static] [vent_guns] [900 units]') end
        end)
        on('fired', function(e) e = { from = 'me' } log(tostring(e.from == 'me')) end)
        publish('heat', published('of_another_mod'))";
    assert_passes(&[(RULE, sound)]);
}

#[test]
fn a_key_that_is_taken_is_told_of_with_one_that_is_free() {
    let output = mod_with(&[("declarations/heat.toml", &action("V"))]).check("m").exits(0).says(&["both vent_guns"]);
    let offered = output.stderr.split("such as \"").nth(1).unwrap().split('"').next().unwrap();
    assert_passes(&[("declarations/heat.toml", &action(offered))]);
}

#[test]
fn a_mission_that_cannot_be_won_is_told_of_if_that_is_certain() {
    let mission = format!(
        "script = 'a.luau'\n{PLAYER}[[ship]]\nname = 'red'\ntype = 'shrike'\nreserve = true\ncount = 2
        [[objective]]\nname = 'look'\ntext = 'Look'
        [[objective]]\nname = 'kill'\ntext = 'Kill'\ndone = {{ when = 'destroyed', who = 'red' }}\n"
    );
    let with = |script| [("missions/a.toml", mission.as_str()), ("missions/a.luau", script)];
    assert_warns(&with("wait(1)"), &["nothing completes \"look\"", "\"red\" is in reserve"]);
    assert_warns(&with("create('players') complete_objective('look')"), &["\"red\" is in reserve"]);
    assert_passes(&with("create('red') complete_objective('look')"));
    assert_passes(&with("for _, name in { 'x' } do create(name) end spawn(complete_objective, 'look')"));
    assert_passes(&with("end_mission('success')"));
    let triggered =
        format!("{mission}[[trigger]]\nwhen = 'timer'\ndo = [['create', 'red'], ['complete_objective', 'look']]");
    assert_passes(&[("missions/a.toml", &triggered), ("missions/a.luau", "")]);
    assert_warns(&[("campaigns/c.toml", CAMPAIGN), ("missions/a.toml", "")], &["\"a\" has no player"]);
}

#[test]
fn a_campaign_that_runs_out_of_ticks_says_what_it_waits_for() {
    let fly = |mission: &str| {
        let sim = mod_with(&[("campaigns/c.toml", CAMPAIGN), ("missions/a.toml", mission)]);
        sim.run("campaign c --mod m --ticks 5 --tries 1").exits(1)
    };
    fly(&format!("{PLAYER}[[objective]]\nname = 'look'\ntext = 'Look'")).says(&["still open: \"look\""]);
    fly("").says(&["`player = true`"]);
}

#[test]
fn a_misspelt_fact_or_occasion_and_a_mod_that_is_not_loaded_are_told_of() {
    let campaign = format!("{CAMPAIGN}lines = 'a'\n[[mission.stage]]\nif = 'fact.rifles'\ntext = 'Rifles'");
    let lines = "speaker = 'A'\n[[line]]\non = 'win'\nif = 'won'\ntext = 'Good'";
    let sim = mod_with(&[("campaigns/c.toml", &campaign), ("missions/a.toml", PLAYER), ("radio/a.toml", lines)]);
    sim.check("m").exits(1).says(&["did you mean \"won\"?"]);
    sim.run("campaign c --mod m --win all --fact rifels=yes").exits(0).says(&["did you mean \"rifles\"?"]);
    assert_eq!(sim.run("campaign c --mod m --win all --fact rifles=yes").exits(0).stderr, "");

    assert!(!sim.run("sim a").exits(1).stderr.contains("--mod ."));
    let sim = sim.file("mod.toml", "");
    for command in ["sim a", "campaign c"] {
        sim.run(command).exits(1).says(&["--mod ."]);
    }
}

#[test]
fn a_translation_that_would_not_be_used_is_told_of() {
    let files = [("text/german.toml", "'Vent the guns' = 'Kühlen'"), ("text/de.toml", "'Vent the gun' = 'Kühlen'")];
    assert_warns(&files, &["german.toml is not named by", "did you mean \"Vent the guns\"?"]);
    assert_passes(&[("text/de.toml", "'Vent the guns' = 'Kühlen'")]);
}

#[test]
fn names_that_are_never_shown_are_not_extracted() {
    let campaign = format!("{CAMPAIGN}[[medal]]\nname = 'inner_name'\ntitle = 'Sharp Eye'");
    let sim = mod_with(&[("campaigns/c.toml", &campaign), ("missions/a.toml", PLAYER)]);
    let listed = sim.run("--mod m text extract de --part c").exits(0).stdout;
    assert!(listed.contains("Sharp Eye") && !listed.contains("Inner name"), "{listed}");
}
