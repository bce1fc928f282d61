//! The whole game under abuse: lost plugins, random play, long runs, and a folder that is full or shared.

use crate::{session::Session, support::*};
use std::{fs, process::Command};

/// A launch, a script, a fight and the radio, in a few seconds.
fn busy(plugin: &str) -> Sim {
    let foe = "[[ship]]\nname = 'foe'\ntype = 'shrike'\nside = 'hostile'\nposition = [0, 9000, 60000]\norder = 'fight'";
    let mission =
        launch("bastion", "petrel", 0, "", &format!("player = true\n{foe}")).replace("start = 1000", "start = 0");
    // Some plugins provide nothing unless they are asked for.
    let wanted = match plugin {
        "dev" => "--set dev.always=true",
        _ if plugin.starts_with("render_") => "",
        _ => "--profile low",
    };
    Sim::scripted(&mission, "wait(100) log('going on')").flight_flags(&format!("--autopilot {wanted}"))
}

fn lived_through(sim: &Sim) -> Output {
    finish(sim.flight("shot", "--tick 400 --size 96x54 --out a.png"))
}

/// The plugins without which that mission cannot be loaded, each with what the error must say. Without any other, the
/// game must go on.
const NEEDED_TO_LOAD: [(&str, &str); 2] =
    [("missions", "no plugin that reads missions"), ("assets_gltf", "no running plugin reads the model")];

/// The plugins whose failure ends a mission. After any other's, it must go on.
const ESSENTIAL: [&str; 4] = ["flight", "missions", "orders", "performance"];

#[test]
fn without_any_one_plugin_the_game_runs_or_says_what_it_needs() {
    for id in plugins() {
        let sim = busy(&id);
        let program = without_plugins(&sim, &[&id]);
        let output = lived_through(&sim.program(program));
        assert!(!output.stderr.contains("panicked"), "without {id}: {output:?}");
        match NEEDED_TO_LOAD.iter().find(|(needed, _)| *needed == id) {
            Some((_, cause)) => {
                assert!(output.status == Some(1) && output.stderr.contains(cause), "without {id}: {output:?}")
            }
            None => assert!(output.status == Some(0) && !has_stopped_early(&output), "without {id}: {output:?}"),
        }
    }
}

fn has_stopped_early(output: &Output) -> bool {
    output.stderr.contains("the mission stopped at tick")
}

#[test]
fn a_panic_in_any_one_plugin_is_told_and_only_an_essential_ones_ends_the_mission() {
    for id in plugins() {
        let output = lived_through(&with_misfit(busy(&id), "sabotage").set(&format!("misfit.victim={id}")));
        assert_eq!(output.status, Some(0), "{id}: {output:?}");
        assert!(
            output.stderr.contains(&format!("the plugin {id} is switched off: it panicked: sabotage")),
            "{id}: {output:?}"
        );
        assert_eq!(output.stderr.matches("panicked").count(), 1, "{id}: {}", output.stderr);
        assert_eq!(has_stopped_early(&output), ESSENTIAL.contains(&id.as_str()), "{id}: {}", output.stderr);
    }
}

/// Flies a mission with each switch set at random, and keys pressed at random.
fn survives_chance(mission: &str, seed: u32, ticks: u32) {
    let (mut draw, sim) = (draws(seed), Sim::shipped(mission));
    let mut below = move |count: usize| draw.next().unwrap() as usize % count;
    let [usual, strict] = ["", " --profile strict"].map(|flag| sim.run(&format!("config show --json{flag}")).json());
    let keys = usual.as_object().unwrap();
    let switches = keys.iter().filter(|(_, key)| key["kind"] != "setting").map(|(path, _)| path);
    let config: String =
        switches.map(|path| format!("{path} = {}\n", [&usual, &strict][below(2)][path]["value"])).collect();
    let actions: Vec<&str> = keys
        .keys()
        .filter_map(|path| path.strip_prefix("bindings."))
        .filter(|name| !["preset", "eject"].contains(name))
        .collect();
    let mut input = || {
        let value = ["", "", "1", "0", "-0.6", "0.3", "\"warp e\\n\"", "\"launch w\\n\""][below(8)];
        format!("{} {} {value}\n", below(ticks as usize), actions[below(actions.len())])
    };
    let inputs: String = (0..ticks / 6).map(|_| input()).collect();
    let sim =
        sim.file("home/config.toml", config).inputs(&inputs).flight_flags(&format!("--seed {seed} --record a.replay"));
    let (run, label) = (sim.run_to(ticks), format!("{mission} with seed {seed}"));
    let is_clean = !["panicked", "not finite", "switched off", "script stops"]
        .iter()
        .any(|fault| run.output.stderr.contains(fault));
    assert!(is_clean, "{label}: {}", run.output.stderr);
    for (tick, ship) in run.texts("launch_started", "ship") {
        let has_ended = ["launched", "destroyed", "left"]
            .iter()
            .any(|end| run.ship(ship).ticks_of(end).iter().any(|&when| when >= tick));
        assert!(has_ended || u64::from(tick) + 2000 > run.last["ticks"].as_u64().unwrap(), "{label}: {ship} is stuck");
    }
    assert_eq!(sim.run("replay a.replay --verify").exits(0).json()["state_hash"], run.hash(), "{label}");
}

#[test]
fn any_mission_survives_random_switches_and_keys_and_its_replay_verifies() {
    let files = fs::read_dir(root().join("data/missions"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut missions: Vec<String> = files.filter_map(|file| Some(file.strip_suffix(".toml")?.into())).collect();
    missions.sort();
    for (mission, first) in missions.iter().zip((0..).step_by(100)) {
        let ticks = if mission == "battle" { 60 } else { quick_or_full(3000, 15_000) };
        for seed in first..first + quick_or_full(1, 8) {
            survives_chance(mission, seed, ticks);
        }
    }
}

#[test]
fn restarts_in_one_window_hold_no_more_memory_gl_objects_or_mixers() {
    let sim = Sim::shipped("skirmish").plugin(&library("fixture_gadgets")).set("gadgets.restarts=true");
    let mut session = Session::with(sim, |sim| {
        let mut game = sim.flight("play", "--size 320x200");
        // Left to itself, glibc keeps tens of megabytes that have been freed, and more on some restarts than on others.
        game.env("MALLOC_MMAP_THRESHOLD_", "32768").env("MALLOC_ARENA_MAX", "1");
        game
    });
    let count = quick_or_full(10, 200);
    for _ in 0..count {
        session.hears("holding ");
    }
    let log = session.log();
    let held = log.lines().filter_map(|line| {
        Some(line.split_once("holding ")?.1.split(' ').map(|number| number.parse().unwrap()).collect())
    });
    let held: Vec<Vec<u32>> = held.take(count).collect();
    // Each mission's voices live in its mixer, which has a thread.
    let least = |runs: &[Vec<u32>]| [0, 1, 2, 3].map(|figure| runs.iter().map(|run| run[figure]).min().unwrap());
    let (early, late) = (least(&held[count / 5..count / 2]), least(&held[count - count / 4..]));
    println!("GL objects, threads, files and megabytes: {early:?}, and after {count} restarts {late:?}");
    // The last mission's threads may still be ending, with their files. One lost on each restart would be six or more.
    assert!(early[0] > 20 && (0..4).all(|figure| late[figure] <= early[figure] + [0, 3, 3, 10][figure]), "{held:?}");
}

const LONE: &str = "ship = [{ name = 'a', type = 'petrel', player = true }]";

/// Runs the game where no file may grow past so many blocks of 512 bytes, as on a disk that fills. Its messages come through a pipe.
fn cramped(game: &Command, blocks: u32) -> Output {
    let mut shell = Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
    shell
        .args(["-c", &script, "sh"])
        .arg(game.get_program())
        .args(game.get_args())
        .current_dir(game.get_current_dir().unwrap());
    shell
        .envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .env("MESA_SHADER_CACHE_DISABLE", "true");
    finish(shell)
}

#[test]
fn a_full_folder_loses_nothing_and_the_flight_goes_on() {
    let wiggles: String = (0..600).map(|step| format!("{} yaw 0.{}\n", step / 4, 1 + step % 9)).collect();
    let sim = (1..=20).fold(Sim::mission(LONE).inputs(&wiggles), |sim, number| {
        sim.file(&format!("home/replays/{number:06}-old.replay"), "old")
    });
    let sim = sim.file("home/replays/last.replay", "old").file("home/config.toml", "# mine\n");
    let session = Session::with(sim, |_| Command::new("true"));
    let (sim, play) = (&session.sim, session.sim.flight("play", "--size 320x200 --ticks 170"));
    cramped(&sim.command(["config", "set", "hud.scale", "2"]), 0).exits(1).says(&["cannot write"]);
    cramped(&play, 0).exits(0).says(&["warning: cannot write"]);
    let kept = |folder: &str| {
        fs::read_dir(sim.path(folder)).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap_or_default())
    };
    assert_eq!(
        (kept("home/replays").collect::<Vec<_>>(), session.read("home/config.toml")),
        (vec![b"old".to_vec(); 21], "# mine\n".into())
    );
    // With room for a header, the recording is cut short and still plays.
    cramped(&play, 40).exits(0).says(&["warning: cannot write"]);
    sim.run("replay home/replays/last.replay --verify").exits(0);
}

#[test]
fn a_folder_that_cannot_be_written_to_still_lets_the_game_fly() {
    // Permissions do not bind the superuser, but nobody can make a folder inside a file.
    let session = Session::with(Sim::mission(LONE).file("home", "a file"), |_| Command::new("true"));
    finish(session.sim.flight("play", "--size 320x200 --ticks 30")).exits(0).says(&["warning: cannot write"]);
    session.sim.run("config set hud.scale 2").exits(1).says(&["cannot write"]);
    assert_eq!(session.read("home"), "a file");
}

#[test]
fn two_games_at_once_each_keep_a_whole_recording() {
    let session = Session::with(Sim::mission(LONE), |_| Command::new("true"));
    let games = [250, 300].map(|ticks| {
        session.sim.flight("play", &format!("--size 320x200 --ticks {ticks} --set window.pause_when_unfocused=false"))
    });
    std::thread::scope(|scope| {
        games.map(|game| scope.spawn(|| finish(game))).map(|game| game.join().unwrap().exits(0))
    });
    let length = |file: &str| {
        session.sim.run(&format!("replay home/replays/{file}.replay --verify")).exits(0).json()["ticks"].as_u64()
    };
    let mut lengths = ["000001-mission", "000002-mission"].map(length);
    lengths.sort();
    assert!(lengths == [Some(250), Some(300)] && lengths.contains(&length("last")));
}
