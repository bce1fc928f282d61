//! Layers, profiles, switches and saving.

use crate::support::*;
use serde_json::json;
use std::fs;

const STEAM: &str = "launch_yamato.steam";
const FIX: &str = "launch_reliant.tolerate_missing_tube";

fn player(config: impl AsRef<[u8]>) -> Sim {
    Sim::shipped("").file("home/config.toml", config)
}

#[track_caller]
fn shown(sim: &Sim, flags: &str) -> Json {
    sim.run(&format!("config show --json {flags}")).exits(0).json()
}

#[track_caller]
fn value(sim: &Sim, flags: &str, key: &str) -> Json {
    shown(sim, flags)[key]["value"].clone()
}

#[test]
fn each_layer_beats_the_one_below_and_is_named_as_the_source() {
    let check = |sim: &Sim, flags, value: u32, source: &str| {
        assert_eq!(shown(sim, flags)["sound.effects"], json!({ "value": value, "source": source, "kind": "setting" }));
    };
    let sim = Sim::shipped("");
    check(&sim, "", 80, "default");
    let sim = sim.file("home/mods/a/mod.toml", "").file("home/mods/a/config.toml", "sound.effects = 1");
    check(&sim, "", 1, "home/mods/a/config.toml:1");
    let sim =
        sim.file("home/profiles/quiet.toml", "[sound]\neffects = 2").file("home/config.toml", "profile = ['quiet']");
    check(&sim, "", 2, "home/profiles/quiet.toml:2");
    let sim = sim.file("home/config.toml", "profile = 'quiet'\n\n[sound]\neffects = 3");
    check(&sim, "", 3, "home/config.toml:4");
    check(&sim, "--safe", 80, "default");
    let sim = sim.env("SORTIE_SOUND__EFFECTS", "4");
    check(&sim, "", 4, "environment (SORTIE_SOUND__EFFECTS)");
    check(&sim, "--profile quiet", 2, "home/profiles/quiet.toml:2");
    check(&sim, "--set sound.effects=5 --profile quiet", 5, "command line (--set sound.effects)");
}

#[test]
fn for_a_switch_the_highest_layer_wins_and_within_one_the_most_specific() {
    for (config, flags, steam) in [
        ("", "", "soft"),
        ("", "--original", "original"),
        ("launch_yamato.steam = 'soft'", "--original", "original"),
        ("", "--original --launch-steam soft", "soft"),
        ("", "--launch-steam soft --original", "soft"),
        ("behaviour = 'original'\nlaunch_yamato.behaviour = 'improved'", "", "soft"),
        ("[launch_yamato]\nsteam = 'original'\nbehaviour = 'improved'", "", "original"),
        ("launch_yamato.steam = 'original'", "--set launch_yamato.behaviour=improved", "soft"),
        ("launch_reliant.behaviour = 'original'", "", "soft"),
        ("profile = ['original']\nbehaviour = 'improved'", "", "original"),
        ("profile = ['original']\nlaunch_yamato.behaviour = 'improved'", "", "soft"),
        ("profile = ['original', 'improved']", "", "soft"),
    ] {
        assert_eq!(value(&player(config), flags, STEAM), steam, "{config} {flags}");
    }
}

#[test]
fn flags_go_before_or_after_the_subcommand() {
    let both = shown(&Sim::shipped("").flags("--set sound.effects=1 --launch-steam original"), "--set sound.speech=2");
    assert_eq!(both["sound.effects"]["value"], 1);
    assert_eq!(both["sound.speech"]["value"], 2);
    assert_eq!(both[STEAM]["value"], "original");
}

#[test]
fn the_shipped_profiles_change_only_their_own_kinds_of_switch() {
    let usual = shown(&Sim::shipped(""), "");
    for (profile, improvements, fixes) in
        [("improved", false, false), ("original", true, false), ("strict", true, true)]
    {
        for (key, entry) in shown(&Sim::shipped(""), &format!("--profile {profile}")).as_object().unwrap() {
            let should_differ = (entry["kind"] == "improvement" && improvements) || (entry["kind"] == "fix" && fixes);
            assert_eq!(entry["value"] != usual[key]["value"], should_differ, "{profile}: {key}");
        }
    }
    assert_eq!(value(&Sim::shipped(""), "--profile low", "render_post.msaa"), 1);
    let hash = |flags| Sim::shipped("launch-reliant").flags(flags).run_to(900).hash().to_owned();
    assert_eq!(hash("--profile low"), hash(""));
}

#[test]
fn keys_and_words_match_in_any_case_with_either_dash() {
    assert_eq!(value(&player("[Launch-Yamato]\nSTEAM = 'Original'"), "", STEAM), "original");
    assert_eq!(value(&player("Profile = ['STRICT']"), "", FIX), false);
    assert_eq!(value(&player(""), "--set Launch-Reliant.Tolerate-Missing-Tube=False", FIX), false);
    player("[sound]\neffects = 1\nEffects = 2").run("config show").exits(1).says(&["config.toml:3", "the same key"]);
}

#[test]
fn a_config_is_read_however_it_was_saved() {
    for (way, bytes) in as_people_save("# Réglages\n[launch_yamato]\nsteam = 'original'\n") {
        assert_eq!(shown(&player(bytes), "")[STEAM]["source"], "home/config.toml:3", "{way}");
    }
}

#[test]
fn a_file_that_is_not_unicode_is_read_with_one_warning_that_names_it() {
    let windows_1252 = (&b"scene.sky = 'na\xefve \x93sky\x94'"[..], "naïve “sky”", "windows-1252");
    let windows_1251 = (&b"scene.sky = '\xcd\xee\xf7\xed\xee\xe5 \xed\xe5\xe1\xee'"[..], "Ночное небо", "windows-1251");
    for (bytes, text, encoding) in [windows_1252, windows_1251] {
        let output = player(bytes).run("config show --json").exits(0);
        assert_eq!(output.json()["scene.sky"]["value"], text);
        let warning = format!("warning: home/config.toml is not Unicode, so it is read as {encoding}");
        assert_eq!(output.stderr.matches(&warning).count(), 1, "{}", output.stderr);
    }
    assert_eq!(player("scene.sky = 'naïve'").run("config show").exits(0).stderr, "");
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_with_how_to_save_it() {
    let bytes: Vec<u8> = "sound.effects = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    player(bytes).run("config show").exits(1).says(&["home/config.toml", "UTF-16", "save it as UTF-8"]);
}

#[test]
fn the_json_says_which_keys_are_personal_and_what_each_was_formerly() {
    let keys = shown(&Sim::shipped(""), "");
    assert_eq!(keys["flight.bank"]["personal"], true);
    assert_eq!(keys["sound.effects"].get("personal"), None);
    assert_eq!(keys["radio.fresh_lines"]["formerly"], false);
    assert_eq!(keys["sound.effects"].get("formerly"), None);
}

#[test]
fn an_unknown_key_warns_with_its_line_and_the_nearest_key() {
    player("\n[launch_yamato]\nsteem = 'soft'").run("config show").exits(0).says(&[
        "warning",
        "config.toml:3",
        "did you mean launch_yamato.steam?",
    ]);
    player("steam = 'soft'").run("config show").exits(0).says(&["did you mean launch_yamato.steam?"]);
    player("").run("config show --set sond.effects=1").exits(0).says(&["did you mean sound.effects?"]);
}

#[test]
fn a_bad_value_bad_toml_or_missing_profile_is_an_error_with_its_line() {
    for (config, pieces) in [
        (
            "[launch_yamato]\nsteam = 'sfot'",
            &["config.toml:2:9", "did you mean \"soft\"?", "\"original\" or \"soft\""][..],
        ),
        ("[sound]\neffects = 500", &["config.toml:2", "a whole number from 0 to 127"]),
        ("\n\nfixes = 'no'", &["config.toml:3", "true or false"]),
        ("camera.field_of_view = nan", &["config.toml:1", "not a finite number"]),
        ("[sound\neffects = 1", &["config.toml:1", "not valid TOML"]),
        ("behaviour = “original”", &["config.toml:1", "straight quotes"]),
        ("\nprofile = ['strikt']", &["config.toml:2", "did you mean \"strict\"?"]),
        ("bindings.pause = ['Escap']", &["config.toml:1", "did you mean \"Escape\"?"]),
        ("format = 2", &["config.toml:1", "update Sortie"]),
    ] {
        player(config).run("config show").exits(1).says(pieces);
    }
    player("")
        .env("SORTIE_LAUNCH_YAMATO__STEAM", "wet")
        .run("config show")
        .exits(1)
        .says(&["SORTIE_LAUNCH_YAMATO__STEAM=wet"]);
    player("")
        .file("home/profiles/me.toml", "profile = 'me'")
        .run("config show --profile me")
        .exits(1)
        .says(&["includes itself"]);
}

#[test]
fn set_keeps_the_players_comments_spelling_and_line_ends() {
    let sim = player("# Mine.\r\n[Launch-Yamato] # the big one\r\nSteam = 'sfot' # for now\r\n");
    for arguments in ["launch_yamato.steam Original", "behaviour original", "bindings.pause P,Escape"] {
        sim.run(&format!("config set {arguments}")).exits(0);
    }
    let saved = fs::read_to_string(sim.path("home/config.toml")).unwrap();
    assert!(
        saved.contains("# Mine.\r\n[Launch-Yamato] # the big one\r\nSteam = \"original\" # for now\r\n"),
        "{saved}"
    );
    assert_eq!(value(&sim, "", "bindings.pause"), json!(["P", "Escape"]));
    assert_eq!(value(&sim, "", "render_post.msaa"), 1);
}

#[test]
fn set_changes_nothing_when_the_key_the_value_or_the_file_is_bad() {
    for (config, arguments) in [
        ("# a", "sound.efects 1"),
        ("# a", "sound.effects loud"),
        ("# a", "profile nobody"),
        ("[broken", "sound.effects 1"),
        ("sound = 3", "sound.effects 1"),
    ] {
        let sim = player(config);
        sim.run(&format!("config set {arguments}")).exits(1);
        assert_eq!(fs::read_to_string(sim.path("home/config.toml")).unwrap(), config);
    }
}

#[test]
fn saves_at_the_same_time_all_count() {
    let sim = &Sim::shipped("");
    let keys = ["sound.effects", "sound.speech", "sound.master", "window.width", "window.height"];
    std::thread::scope(|scope| {
        for key in keys {
            scope.spawn(move || sim.run(&format!("config set {key} 9")).exits(0));
        }
    });
    assert!(keys.iter().all(|key| value(sim, "", key) == 9));
}

#[test]
fn classic_bindings_are_the_originals_keys_and_one_can_be_changed_over_them() {
    let keys = shown(&player("input.bindings = 'classic'\nbindings.roll_left = 'Q'"), "");
    assert_eq!(keys["bindings.throttle_up"]["value"], json!(["=", "-pad/righty dead=0.3"]));
    assert_eq!(keys["bindings.roll_left"]["value"], json!(["Q"]));
    assert_eq!(keys["bindings.roll_right"]["value"], json!(["PageUp"]));
    assert_eq!(value(&player(""), "", "bindings.throttle_up"), json!(["W", "-pad/righty dead=0.3"]));
}

#[test]
fn mods_load_by_their_needs_then_the_players_list_then_id() {
    let two_mods = |config: &str, needs_of_a: &str| {
        player(config)
            .file("home/mods/a/mod.toml", needs_of_a)
            .file("home/mods/a/config.toml", "scene.sky = 'a'")
            .file("home/mods/b/mod.toml", "")
            .file("home/mods/b/config.toml", "scene.sky = 'b'")
    };
    let last_loaded = |sim: Sim| value(&sim, "", "scene.sky");
    assert_eq!(last_loaded(two_mods("", "")), "b");
    assert_eq!(last_loaded(two_mods("mods = ['b', 'a']", "")), "a");
    assert_eq!(last_loaded(two_mods("mods = ['a', 'b']", "needs = ['b']")), "a");
    two_mods("", "needs = ['c']").run("config show").exits(0).says(&["playing without the mod \"a\""]);
}

#[test]
fn get_prints_a_value_unset_takes_it_out_and_show_takes_a_filter() {
    let file = "# Mine\n[Launch-Yamato]\nSteam = 'original'\n[window]\nwidth = 800 # wide\n[gone]\nkey = 1\n";
    let sim = Sim::shipped("").file("home/config.toml", file);
    assert_eq!(sim.run("config get launch_yamato.steam").exits(0).stdout, "original\n");
    assert_eq!(sim.run("config get window.width").exits(0).stdout, "800\n");
    sim.run("config get window.widht").exits(1).says(&["did you mean window.width?"]);

    sim.run("config unset launch_yamato.steam").exits(0).says(&["is taken out"]);
    sim.run("config unset gone.key").exits(0).says(&["is taken out"]);
    sim.run("config unset window.height").exits(0).says(&["nothing has changed"]);
    sim.run("config unset window").exits(1);
    let left = std::fs::read_to_string(sim.path("home/config.toml")).unwrap();
    assert_eq!(left, "# Mine\n[Launch-Yamato]\n[window]\nwidth = 800 # wide\n[gone]\n");

    let shown = sim.run("config show Launch-Yamato").exits(0).stdout;
    assert!(shown.contains("steam = \"soft\"") && shown.lines().all(|line| line.starts_with("launch_yamato.")));
    sim.run("config show nothing_has_this").exits(1);
}

#[test]
fn a_variable_with_one_underscore_is_offered_the_one_with_two() {
    let sim = Sim::shipped("").env("SORTIE_LAUNCH_YAMATO_STEAM", "original");
    sim.run("config show").exits(0).says(&["did you mean SORTIE_LAUNCH_YAMATO__STEAM?"]);
}

#[test]
fn saving_a_key_that_another_action_has_is_a_warning() {
    Sim::shipped("").run("config set bindings.reverse G").exits(0).says(&["bound to both reverse and next_guns"]);
}
