//! Mission and ship files, good and bad.

use crate::support::*;

const PATROL: &str = "title = 'Patrouille à deux'\n[[ship]]\nname = 'home'\ntype = 'meridian'\n\
                      [[ship]]\nname = 'Zoé'\ntype = 'petrel'\nplayer = true\nlaunch = { from = 'home', gate = 0, start = 0 }\n";

#[test]
fn a_bad_mission_names_its_file_line_and_cause() {
    for (from, to, pieces) in [
        ("'petrel'", "'petrol'", ["mission.toml:7", "no ship type \"petrol\"", "did you mean \"petrel\"?"]),
        (
            "from = 'home'",
            "from = 'hmoe'",
            ["mission.toml:9", "no ship or group is named \"hmoe\"", "did you mean \"home\"?"],
        ),
        ("'Zoé'", "'HOME'", ["mission.toml:6", "already a ship named \"home\"", "its own name"]),
        (
            "player = true",
            "position = [0, nan, 0]",
            ["mission.toml:8", "position is not a finite number", "three numbers"],
        ),
        ("player = true", "position = [0, 1e300, 0]", ["mission.toml:8", "out of range", "three numbers"]),
        ("player = true", "position = [0, 0]", ["mission.toml:8", "a list of 2", "three numbers"]),
        ("player = true", "side = 'enemy'", ["mission.toml:8", "not a choice", "\"hostile\""]),
        ("player = true", "group = 'home'", ["mission.toml:8", "already a ship named", "its own name"]),
        ("player = true", "min_seats = 9", ["mission.toml:8", "out of range", "from 1 to 8"]),
        ("type = 'petrel'", "", ["mission.toml:5", "type is missing", "add `type"]),
        ("start = 0", "start = -5", ["mission.toml:9", "out of range", "whole number"]),
        ("gate = 0", "gate = 0.5", ["mission.toml:9", "cannot be 0.5", "whole number"]),
        (
            "'Patrouille à deux'",
            "'x'\nscript = 'gone.luau'",
            ["mission.toml:2", "no file \"gone.luau\" beside the mission", "help"],
        ),
        ("'Patrouille à deux'", "'x'\nscript = '../../secret.luau'", ["mission.toml:2", "leads out", "help"]),
    ] {
        let sim = Sim::mission(PATROL.replace(from, to));
        assert_eq!(sim.try_to(10).exits(1).says(&pieces).stdout, "");
        assert!(!sim.path("trace.jsonl").exists());
    }
}

#[test]
fn a_key_that_nothing_reads_is_a_warning() {
    let run = Sim::mission(PATROL.replace("gate", "gaet")).run_to(0);
    run.assert_warned("mission.toml:9");
    run.output.says(&["did you mean \"gate\"?"]);
}

#[test]
fn an_empty_mission_just_runs() {
    let run = Sim::mission("").run_to(25);
    assert_eq!(
        run.last.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["ticks", "outcome", "state_hash", "ships", "seconds"]
    );
    assert_eq!(run.last["ticks"], 25);
    assert_eq!(run.last["outcome"], "running");
    assert_eq!(run.last["ships"], 0);
}

#[test]
fn a_mission_is_read_however_it_was_saved_or_spelt() {
    let clean = Sim::mission(PATROL).run_to(300);
    let shouted = PATROL.replace("type = 'meridian'", "TYPE = 'Meridian'").replace("from = 'home'", "From = 'HOME'");
    for (way, bytes) in as_people_save(PATROL).into_iter().chain([("other letter case", shouted.into())]) {
        let run = Sim::mission(bytes).run_to(300);
        assert_eq!(run.hash(), clean.hash(), "{way}");
        assert_eq!(run.texts("launch_started", "ship"), [(0, "Zoé")], "{way}");
        if way == "Windows-1252" {
            run.output.says(&["mission.toml is not Unicode", "save it as UTF-8"]);
        } else {
            assert_eq!(run.output.stderr, "", "{way}");
        }
    }
}

#[test]
fn paths_may_have_spaces_accents_backslashes_and_other_letter_case() {
    let mission = "script = 'Scripts\\DÉBUT.luau'";
    for given in ["Mes missions/Été 1.TOML", "Mes missions\\Été 1.TOML"] {
        let sim = Sim::shipped(given)
            .file("Mes missions/Été 1.TOML", mission)
            .file("Mes missions/scripts/début.luau", "log('found')");
        assert_eq!(sim.run_to(0).logged(), ["found"]);
    }
    assert_eq!(Sim::shipped("Launch_Rogue_Base").run_to(0).last["ships"], 12);
    let twins = Sim::mission("script = 'go.luau'").file("Go.luau", "").file("GO.luau", "");
    twins.try_to(0).exits(1).says(&["could be", "Go.luau", "GO.luau"]);
}

#[test]
fn a_type_takes_what_it_leaves_out_from_its_base() {
    let sim = Sim::mission("[[ship]]\nname = 'craft'\ntype = 'racer'\nthrottle = 1\nheading = 90").watch(&["craft"]);
    let run = sim.data("Ships/Racer.toml", "base = 'petrel'\nflight.max_speed = 600").run_to(0);
    // The petrel's inertia, and twice its speed.
    assert_near(run.ship("craft").at(0).velocity, [2.0 * 94.868, 0.0, 0.0], 0.01);
}

#[test]
fn a_bad_type_names_its_own_file_and_line() {
    for (keys, pieces) in [
        ("\nbase = 'odd'", ["odd.toml:2", "its own base"]),
        ("\nmodel = 'petrle'", ["odd.toml:2", "did you mean \"petrel\"?"]),
        ("base = 'petrel'\n[flight]\ninertia = 3", ["odd.toml:3", "from 0 to 1"]),
        ("base = 'petrel'\n[launch]\nstyle = 7", ["odd.toml:3", "text in quotes"]),
    ] {
        Sim::mission("[[ship]]\nname = 'a'\ntype = 'odd'")
            .data("ships/odd.toml", keys)
            .try_to(0)
            .exits(1)
            .says(&pieces);
    }
}

#[test]
fn a_players_text_stays_text_in_messages_and_the_trace() {
    let name = "\u{1b}[2J\"\n}";
    let ship =
        format!("[[ship]]\nname = {}\ntype = 'petrel'\nlaunch = {{ from = 'home', gate = 9 }}", Json::from(name));
    let run = Sim::mission(format!("[[ship]]\nname = 'home'\ntype = 'meridian'\n{ship}")).run_to(0);
    assert_eq!(run.texts("launch_placed", "ship"), [(0, name)]);
    assert!(!run.output.stderr.contains('\u{1b}'));
    assert_eq!(run.output.stderr.lines().count(), 2);
}
