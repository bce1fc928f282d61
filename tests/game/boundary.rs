//! Loading plugins, and living with those that go wrong.

use crate::support::*;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

const LONE: &str = "[[ship]]\nname = 'craft'\ntype = 'petrel'\nthrottle = 1";

fn listed(sim: &Sim) -> Vec<Json> {
    sim.run("plugins list --json").exits(0).json().as_array().unwrap().clone()
}

fn entry<'a>(list: &'a [Json], file: &str) -> &'a Json {
    list.iter().find(|entry| entry["path"].as_str().unwrap().ends_with(file)).unwrap()
}

#[test]
fn each_library_loads_as_itself() {
    let list = listed(&Sim::shipped(""));
    assert!(list.len() >= 23);
    for entry in &list {
        assert_eq!(entry["status"], "loaded");
        assert!(entry["path"].as_str().unwrap().ends_with(&format!("libsortie_{}.so", entry["id"].as_str().unwrap())));
    }
    assert_eq!(entry(&list, "_launch_zakov.so")["provides"], serde_json::json!(["launch_style:zakov"]));
}

#[test]
fn each_bad_library_gets_one_sentence_and_the_others_load() {
    let zakov = library("sortie_launch_zakov");
    let whole = fs::read(&zakov).unwrap();
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let system_library = maps.split_whitespace().find(|word| word.contains("libgcc_s")).unwrap();
    let mut other_machine = whole.clone();
    other_machine[18] ^= 0x3e ^ 0xb7;
    let cases = [
        ("half.so", whole[..whole.len() / 2].to_vec(), "cut short"),
        ("nearly.so", whole[..whole.len() - 100].to_vec(), "cut short"),
        ("empty.so", Vec::new(), "no library"),
        ("stranger.so", fs::read(system_library).unwrap(), "not a Sortie plugin"),
        ("foreign.so", other_machine, "processors"),
        ("future.so", patched(&zakov, b"1.1.0", b"2.0.0"), "incompatible ABI (2.0.0)"),
        ("twin_b.so", misfit_as("twin", "missions"), "duplicate"),
        ("orphan.so", misfit_as("orphan", "nobody"), "needs the plugin nobody, which is missing"),
        ("hen.so", misfit_as("hen", "egg"), "cycle: hen needs egg needs hen"),
        ("egg.so", misfit_as("egg", "hen"), "cycle: egg needs hen needs egg"),
        ("chick.so", misfit_as("chick", "hen"), "needs the plugin hen, which has failed"),
        ("shouting.so", misfit_as("LOUD", "missions"), "cannot be a plugin's id"),
    ];
    let sim = Sim::shipped("launch-reliant").file("home/plugins/twin_a.so", misfit_as("twin", "missions"));
    let sim = cases.iter().fold(sim, |sim, (file, bytes, _)| sim.file(&format!("home/plugins/{file}"), bytes));
    let (list, run) = (listed(&sim), sim.run_to(1500));
    for (file, _, cause) in &cases {
        let error = entry(&list, &format!("/{file}"))["error"].as_str().unwrap();
        assert!(error.contains(cause) && error.len() < 140 && !error.contains('\n'), "{file}: {error}");
        assert!(run.output.stderr.contains(&format!("playing without home/plugins/{file}: {error}")));
    }
    assert_eq!(list.iter().filter(|entry| entry["status"] != "loaded").count(), cases.len());
    assert_eq!(run.all("launched").count(), 4);
}

#[test]
fn a_plugin_built_against_shorter_or_longer_tables_loads_and_is_called() {
    let run = Sim::mission(LONE).plugin(&library("fixture_older")).run_to(0);
    assert_eq!(run.output.stderr, "");
    assert_eq!(run.logged(), ["a long table calls both: 42 and 7", "a short table calls a long one: true"]);
}

#[test]
fn a_plugin_built_against_a_reordered_table_is_refused() {
    let sim = Sim::mission(LONE).plugin(&library("fixture_reordered"));
    let refused = entry(&listed(&sim), "reordered.so").clone();
    assert_eq!(
        (&refused["status"], &refused["error"]),
        (&"failed".into(), &"it was built for an incompatible version of the interface \"order\"".into())
    );
    assert!(fs::read_to_string(sim.path("home/logs/sortie.log")).unwrap().contains("layouts differ"));
}

#[test]
fn a_plugin_that_panics_is_switched_off_with_those_that_need_it_and_the_game_goes_on() {
    for (fault, tick, cause) in [("start", 0, "no start"), ("system", 50, "out of cheese")] {
        let run = with_misfit(Sim::mission(LONE), fault)
            .file("home/plugins/friend.so", misfit_as("friend", "misfit"))
            .run_to(100);
        assert_eq!(run.texts("plugin_failed", "plugin"), [(tick, "misfit"), (tick, "friend")]);
        assert!(run.texts("plugin_failed", "text")[0].1.contains(cause));
        assert_eq!((run.hash(), &run.last["outcome"]), (Sim::mission(LONE).run_to(100).hash(), &"running".into()));
        assert!(!run.output.stderr.contains("lib.rs"), "where it panicked is for the log");
    }
}

#[test]
fn a_failure_puts_a_line_on_screen_for_ten_seconds() {
    let (sound, broken) = (Sim::mission(LONE), with_misfit(Sim::mission(LONE), "system"));
    let differences =
        [40, 60, 1100].map(|tick| changed(&frame(&sound, tick), &frame(&broken, tick), [0.0, 0.0, 1.0, 0.2]));
    assert!(differences[0] == 0 && differences[1] > 300 && differences[2] == 0, "{differences:?}");
    assert_eq!(changed(&frame(&sound, 60), &frame(&with_misfit(Sim::mission(LONE), "painter"), 60), WHOLE), 0);
}

#[test]
fn an_override_can_call_what_it_replaces_which_takes_over_when_it_fails() {
    let sim = with_misfit(Sim::mission(launch("bastion", "shrike", 0, "", "")), "override").set("misfit.tick=1100");
    assert_eq!(
        entry(&listed(&sim), "misfit.so")["overrides"],
        serde_json::json!({ "launch_style:zakov": "launch_zakov" })
    );
    assert!(sim.run("plugins list").stdout.contains("overrides launch_zakov's launch_style:zakov"));
    let run = sim.run_to(1200);
    assert_eq!(
        (run.logged(), run.texts("plugin_failed", "plugin")),
        (vec!["the misfit places a ship"], vec![(1100, "misfit")])
    );
    assert_eq!(run.ship("craft").launch_steps(), [(2, 1042), (3, 1143)]);
}

#[test]
fn a_mods_plugin_replaces_the_shipped_one_of_its_id_unless_the_game_is_safe() {
    let sim = Sim::mission(LONE)
        .file("home/mods/Mine/Mod.toml", "")
        .file("home/mods/Mine/Plugins/x.so", misfit_as("hud", "missions"));
    sim.run("mod install home/mods/Mine").exits(0);
    let list = listed(&sim);
    assert_eq!([&entry(&list, "sortie_hud.so")["status"], &entry(&list, "x.so")["status"]], ["disabled", "loaded"]);
    assert_eq!(entry(&listed(&sim.flags("--safe")), "sortie_hud.so")["status"], "loaded");
}

#[test]
fn disabling_a_plugin_disables_those_that_need_it_without_a_fuss() {
    let output = Sim::shipped("").run("plugins list --json --set order_launch.enabled=false").exits(0);
    assert_eq!(
        (&entry(output.json().as_array().unwrap(), "launch_bay.so")["status"], &*output.stderr),
        (&"disabled".into(), "")
    );
    Sim::mission(LONE).set("missions.enabled=false").try_to(0).exits(1).says(&["no plugin that reads missions"]);
}

#[test]
fn the_mission_ends_with_the_reason_when_a_plugin_that_it_cannot_do_without_fails() {
    let sim =
        Sim::mission(LONE).file("home/plugins/orders.so", misfit_as("orders", "missions")).set("orders.fault=system");
    let run = sim.run_to(100);
    assert_eq!((&run.last["outcome"], &run.last["ticks"]), (&"failure".into(), &50.into()));
    run.output.says(&["the mission cannot go on without the plugin flight"]);
}

#[test]
fn a_position_that_is_not_finite_is_restored_and_blamed_on_its_writer() {
    let run = with_misfit(Sim::mission(LONE), "nan").watch(&["craft"]).run_to(100);
    run.assert_warned("the plugin misfit gave \"craft\" a position or velocity that is not finite");
    let clean = Sim::mission(LONE).watch(&["craft"]).run_to(100);
    assert_eq!(run.ship("craft").at(50).position, clean.ship("craft").at(49).position);
    assert_near(run.ship("craft").at(100).position, clean.ship("craft").at(100).position, 1e-6);
}

#[test]
fn events_raised_during_delivery_wait_a_tick_and_a_flood_is_capped() {
    let echoes = with_misfit(Sim::mission(LONE), "echo").run_to(53);
    assert_eq!(echoes.texts("echo", "").iter().map(|(tick, _)| *tick).collect::<Vec<_>>(), [50, 51, 52, 53]);
    let flood = with_misfit(Sim::mission(LONE), "flood").run_to(51);
    flood.assert_warned("more than 100000 events");
    assert_eq!(flood.all("noise").count(), 100_000);
}

#[test]
fn the_watchdog_names_a_plugin_that_hangs_and_ctrl_c_still_quits() {
    let sim = with_misfit(Sim::mission(LONE), "hang");
    let mut game = sim.flight("sim", "").stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(game.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", game.id())]).status().unwrap();
    assert_eq!(
        (&*first_line, game.wait().unwrap().code()),
        ("warning: the plugin misfit has not returned in 5 s", Some(1))
    );
}

#[test]
fn one_signal_ends_a_hung_game_before_the_watchdog_speaks_and_its_recording_verifies() {
    let sim = with_misfit(Sim::mission(LONE), "hang");
    let mut game = sim.flight("sim", "--record flight.replay");
    let game = game.stderr(Stdio::piped()).spawn().unwrap();
    while !fs::read_to_string(sim.path("flight.replay")).is_ok_and(|text| text.contains("\"hash\"")) {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("sleep 0.5; kill -TERM {}", game.id())]).status().unwrap();
    let output = game.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &[][..]));
    sim.run("replay flight.replay --verify").exits(0);
}

#[test]
fn a_dist_can_be_moved_and_loses_and_regains_a_style_with_its_file() {
    let sim = Sim::shipped("launch-reliant");
    let moved = sim.path("Mes jeux à moi");
    assert!(
        Command::new("cp")
            .arg("-R")
            .arg(built().with_file_name("dist").join("sortie"))
            .arg(&moved)
            .status()
            .unwrap()
            .success()
    );
    let (sim, plugin) = (sim.program(moved.join("sortie")), moved.join("plugins/libsortie_launch_reliant.so"));
    assert!(listed(&sim).iter().all(|entry| entry["path"].as_str().unwrap().starts_with(moved.to_str().unwrap())));
    let whole = sim.run_to(1500);

    fs::rename(&plugin, sim.path("aside")).unwrap();
    let without = sim.run_to(1500);
    without.assert_warned("the launch style \"reliant\" is missing");
    assert_eq!(without.all("launched").count(), 4);

    fs::rename(sim.path("aside"), &plugin).unwrap();
    let again = sim.run_to(1500);
    assert_eq!((again.hash(), &*again.output.stderr), (whole.hash(), ""));
}
