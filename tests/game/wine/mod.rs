//! The zip for Windows, under Wine. `cargo xtask test --only windows` builds and unpacks it, and runs these tests.

mod files;
mod libraries;
mod recordings;
mod window;

use crate::support::*;
use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

fn folder_in(variable: &str) -> PathBuf {
    env::var_os(variable).expect("run `cargo xtask test --only windows`").into()
}

/// A file of the unpacked game.
fn in_game(path: &str) -> PathBuf {
    folder_in("WINDOWS_GAME").join(path)
}

/// A plugin or program of the tests' own, built for Windows.
fn built_for_windows(file: &str) -> PathBuf {
    folder_in("WINDOWS_BUILT").join(file)
}

/// The program that runs the Windows game in place of this system's.
pub fn windows_game() -> PathBuf {
    root().join("tests/under-wine.sh")
}

fn on_windows(sim: Sim) -> Sim {
    sim.program(windows_game())
}

/// Runs `tests/fixtures/probe` in a run's folder, with the run's display.
fn probe(sim: &Sim, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
    let mut wine = Command::new("wine");
    for (name, value) in sim.command([""; 0]).get_envs() {
        match value {
            Some(value) => wine.env(name, value),
            None => wine.env_remove(name),
        };
    }
    wine.current_dir(sim.path("")).arg(built_for_windows("probe.exe")).args(arguments);
    wine
}

/// Has the probe run one of the game's programs with a verb, and with these arguments, separated by spaces.
fn probe_game(sim: &Sim, verb: &str, program: &str, arguments: &str) -> Command {
    let mut probe = probe(sim, [verb]);
    probe.arg(as_windows_has_it(&in_game(program))).args(arguments.split_whitespace());
    probe
}

/// Wine's drive Z is this system's root.
fn as_windows_has_it(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

/// Ends all of Wine's programs, as its desktop keeps the display that the first of them had.
fn restart_wine() {
    for flag in ["--kill", "--wait"] {
        Command::new("wineserver").arg(flag).status().unwrap();
    }
}
