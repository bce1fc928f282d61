//! Plugins as DLLs: a modder's own, and broken ones.

use super::*;
use crate::session::Session;
use std::fs;

const LONE: &str = "[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true";

fn with_misfit_dll(fault: &str) -> Sim {
    let sim = on_windows(Sim::mission(LONE)).plugin(&built_for_windows("fixture_misfit.dll"));
    sim.set(&format!("misfit.fault={fault}"))
}

/// Runs commands in a run's folder, where `sortie` is this system's packed game.
fn as_a_modder(sim: &Sim, commands: &str) {
    let mut shell = Command::new("sh");
    let game = built().with_file_name("dist").join("sortie/sortie");
    shell.arg("-euc").arg(format!("sortie() {{ \"$GAME\" \"$@\"; }}\n{commands}")).env("GAME", game);
    shell.current_dir(sim.path("")).env("XDG_DATA_HOME", sim.path("modder"));
    shell.env("CARGO_TARGET_DIR", built().with_file_name("outside")).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    finish(shell).exits(0);
}

/// The manual's command for a DLL. A toolchain that rustup cannot add to takes some variables too.
fn command_for_a_dll() -> String {
    let page = fs::read_to_string(root().join("docs/windows.md")).unwrap();
    let command = page.lines().find(|line| line.starts_with("cargo build")).unwrap();
    let mut line = String::new();
    for (name, _) in env::vars() {
        if let Some(variable) = name.strip_prefix("FOR_MINGW_") {
            line += &format!("{variable}=\"${name}\" ");
        }
    }
    line + command
}

#[test]
#[ignore = "it needs Wine"]
fn the_tutorials_mod_is_packed_for_both_systems_and_flies_alike_on_each() {
    let sim = Sim::shipped("slingshot");
    let making = "sortie mod new slingshot --kind launch-style && cd slingshot && cargo build --release";
    as_a_modder(&sim, &[making, &command_for_a_dll(), "sortie mod pack . --out ../slingshot.zip"].join("\n"));
    let zip = fs::read(sim.path("slingshot.zip")).unwrap();
    let runs = [Sim::shipped("slingshot"), on_windows(Sim::shipped("slingshot"))].map(|player| {
        let player = player.file("slingshot.zip", &zip);
        player.run("mod install slingshot.zip").exits(0);
        player.run_to(900)
    });
    for run in &runs {
        assert!(run.all("launch_step").any(|step| step["style"] == "slingshot" && step["step"] == 4));
        assert_eq!(run.output.stderr, "");
    }
    assert_eq!(runs[0].hash(), runs[1].hash());
}

#[test]
#[ignore = "it needs Wine"]
fn a_mods_helper_dll_is_found_and_is_not_taken_for_a_plugin() {
    let plugin = "#[link(name = \"adder\", kind = \"raw-dylib\")] unsafe extern \"C\" { safe fn sum() -> i32; }\n\
        sortie_sdk::plugin! { id: \"helped\", description: format!(\"The sum is {}.\", sum()).leak(), }";
    let sim = Sim::shipped("").file("adder.c", "int sum(void) { return 42; }").file("lib.rs", plugin);
    let making = "sortie mod new helped --kind order && cd helped && cp ../lib.rs src/ && rm -r data && mkdir plugins
        x86_64-w64-mingw32-gcc -shared ../adder.c -o plugins/adder.dll";
    as_a_modder(&sim, &[making, &command_for_a_dll(), "sortie mod pack . --out ../helped.zip"].join("\n"));
    let sim = on_windows(sim);
    sim.run("mod install helped.zip").exits(0);
    // It is not beside a plugin that cargo has just built, or that `--dev` has copied.
    let places =
        ["plugins/windows-x86_64/adder.dll", "adder.dll"].map(|place| sim.path("home/mods/helped").join(place));
    for place in &places {
        fs::rename(&places[0], place).unwrap();
        let listed = sim.run("plugins list --json").exits(0);
        assert!(
            listed.stdout.contains("sortie_helped.dll") && !listed.stdout.contains("adder.dll"),
            "{}",
            listed.stdout
        );
        assert!(listed.json().as_array().unwrap().iter().all(|plugin| plugin["status"] != "failed"));
    }
    fs::remove_file(&places[1]).unwrap();
    sim.run("sim launch-pod --ticks 1").exits(0).says(&["sortie_helped.dll", "ask its author what it needs"]);
}

#[test]
#[ignore = "it needs Wine"]
fn a_dll_that_panics_or_is_cut_short_is_named_and_the_game_plays_on() {
    let run = with_misfit_dll("system").run_to(200);
    assert_eq!(run.texts("plugin_failed", "plugin"), [(50, "misfit")]);
    assert_eq!(run.last["ticks"], 200);

    let whole = fs::read(in_game("plugins/sortie_launch_zakov.dll")).unwrap();
    for length in [0, 300, whole.len() / 2] {
        let sim = on_windows(Sim::mission(LONE)).file("home/plugins/half.dll", &whole[..length]);
        sim.try_to(10).exits(0).says(&["half.dll", "cut short"]);
    }
}

#[test]
#[ignore = "it needs Wine"]
fn an_error_in_a_script_is_caught_inside_its_dll() {
    let sim = on_windows(Sim::scripted(LONE, "log(tostring(pcall(error, 'caught')))\nerror('not caught')"));
    sim.try_to(10).says(&["script.luau:2", "not caught"]);
    assert!(fs::read_to_string(sim.path("trace.jsonl")).unwrap().contains("\"text\":\"false\""));
}

#[test]
#[ignore = "it needs Wine"]
fn a_crash_leaves_a_report_that_names_the_plugin_even_from_a_thread_of_its_own() {
    // After a stack has overflowed, Wine leaves a handler too little of it, whatever the game has asked for.
    for fault in ["segfault", "thread"] {
        let sim = with_misfit_dll(fault);
        assert_ne!(finish(sim.flight("sim", "")).says(&["Sortie crashed in the plugin misfit"]).status, Some(0));
        let report = fs::read_dir(sim.path("home/crashes")).unwrap().next().unwrap().unwrap().path();
        assert!(fs::read_to_string(report).unwrap().contains("plugin: misfit"), "{fault}");
        sim.try_to(10).exits(0).says(&["crashed the game last time"]);
    }
}

#[test]
#[ignore = "it needs Wine"]
fn a_loaded_dll_can_be_rebuilt_and_is_swapped_in() {
    let misfit = built_for_windows("fixture_misfit.dll");
    let sim = on_windows(Sim::mission(LONE)).file("home/plugins/m.dll", fs::read(&misfit).unwrap());
    fs::write(sim.path("new.dll"), patched(&misfit, b"WHO:misfit", b"WHO:newfit")).unwrap();
    restart_wine();
    let mut session = Session::start(sim, "--dev --size 160x90 --profile low");
    session.focus();
    // A program of Windows's own, which is refused a file that is loaded.
    let mut copy = Command::new("wine");
    copy.args(["cmd", "/c", "copy", "/y", "new.dll", "home\\plugins\\m.dll"]).current_dir(session.sim.path(""));
    finish(copy).exits(0);
    session.hears("m.dll is reloaded");
    assert!(session.journal()[0]["plugins"]["newfit"].is_string());
    session.xdotool("key ctrl+q");
    session.finish();
    restart_wine();
}
