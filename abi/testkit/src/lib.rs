//! Runs the real game on a mission, for tests of plugins and content.
//!
//! Each [`Sim`] has a folder of its own, with its own player's folder, so tests can run side by side.
//! Anything that goes wrong is a panic that shows the game's messages.
//!
//! ```no_run
//! use sortie_testkit::Sim;
//!
//! let run = Sim::shipped("my_mission").this_mod().watch(&["red1"]).run_to(500);
//! assert_eq!(run.ship("red1").ticks_of("launched").len(), 1);
//! assert!(run.ship("red1").at(500).throttle > 0.5);
//! ```
//!
//! The game is the program that the variable `SORTIE` names, or one that cargo has built beside the test, or `sortie`
//! on the path.

#![warn(missing_docs)]

mod trace;

pub use serde_json::Value as Json;
pub use trace::{Run, ShipTrace, State};

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// The folder that cargo builds into, which holds `sortie` and each library.
pub fn built() -> PathBuf {
    let test = env::current_exe().expect("a test has a path");
    test.ancestors().nth(2).expect("a test is in target/PROFILE/deps").into()
}

fn game() -> PathBuf {
    let beside = Some(built().join(format!("sortie{}", env::consts::EXE_SUFFIX))).filter(|game| game.exists());
    env::var_os("SORTIE").map(Into::into).or(beside).unwrap_or("sortie".into())
}

/// The path of a library that cargo has built, by its crate's name with `_` for `-`.
pub fn library(name: &str) -> PathBuf {
    built().join(format!("{}{name}{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX))
}

/// What came of running the game.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Output {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Checks the exit status.
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        self
    }

    /// Checks that its messages have each of these.
    #[track_caller]
    pub fn says(self, pieces: &[&str]) -> Self {
        for piece in pieces {
            assert!(self.stderr.contains(piece), "{piece:?} is not in:\n{}", self.stderr);
        }
        self
    }

    /// What it printed, as JSON.
    #[track_caller]
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("this is not JSON: {}\n{}", self.stdout, self.stderr))
    }
}

/// A run of the game that is being set up.
pub struct Sim {
    folder: TempDir,
    program: PathBuf,
    mission: OsString,
    /// The flags of every command.
    flags: Vec<OsString>,
    /// The further flags of the commands that run a mission.
    flight_flags: Vec<OsString>,
    environment: Vec<(String, String)>,
}

impl Sim {
    /// A shipped mission.
    pub fn shipped(mission: &str) -> Self {
        Self {
            folder: TempDir::new().expect("there is a folder for temporary files"),
            program: game(),
            mission: mission.into(),
            flags: Vec::new(),
            flight_flags: Vec::new(),
            environment: Vec::new(),
        }
    }

    /// A mission with this text, in `mission.toml`.
    pub fn mission(text: impl AsRef<[u8]>) -> Self {
        Self::shipped("mission.toml").file("mission.toml", text)
    }

    /// A mission with this text and this script, in `script.luau`.
    pub fn scripted(mission: &str, script: &str) -> Self {
        Self::mission(format!("script = 'script.luau'\n{mission}")).file("script.luau", script)
    }

    /// The path of something in its folder. The player's folder is `home`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file in its folder.
    pub fn file(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).expect("its folder can be written");
        }
        fs::write(path, bytes).expect("its folder can be written");
        self
    }

    /// Adds a file to the game's tree, by way of a mod.
    pub fn data(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.file("home/mods/test/mod.toml", "").file(&format!("home/mods/test/data/{name}"), bytes)
    }

    /// Builds the mod whose test this is, and loads it.
    pub fn this_mod(mut self) -> Self {
        static BUILT: std::sync::Once = std::sync::Once::new();
        let folder = env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the test");
        // `cargo test` leaves a plugin's library unbuilt.
        BUILT.call_once(|| {
            let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
            cargo.args(["build", "--release"]).current_dir(&folder);
            finish(cargo).exits(0);
        });
        self.flags.extend(["--mod".into(), folder]);
        self
    }

    /// Installs a library in the player's `plugins/`.
    pub fn plugin(self, library: &Path) -> Self {
        let bytes = fs::read(library).unwrap_or_else(|_| panic!("{} has not been built", library.display()));
        self.file(&format!("home/plugins/{}", library.file_name().unwrap_or_default().display()), bytes)
    }

    /// Uses another copy of the game.
    pub fn program(self, program: PathBuf) -> Self {
        Self { program, ..self }
    }

    /// Adds flags that every command takes, separated by spaces.
    pub fn flags(mut self, flags: &str) -> Self {
        self.flags.extend(flags.split_whitespace().map(Into::into));
        self
    }

    /// Adds flags that only the commands that run a mission take.
    pub fn flight_flags(mut self, flags: &str) -> Self {
        self.flight_flags.extend(flags.split_whitespace().map(Into::into));
        self
    }

    /// Changes a setting: `id.key=value`.
    pub fn set(mut self, assignment: &str) -> Self {
        self.flags.extend(["--set".into(), assignment.into()]);
        self
    }

    /// Sets a variable of the environment.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Traces the state of these ships on each tick.
    pub fn watch(self, ships: &[&str]) -> Self {
        ships.iter().fold(self, |sim, ship| sim.flight_flags(&format!("--watch {ship}")))
    }

    /// Gives the player's actions, as lines of `TICK ACTION [VALUE]`.
    pub fn inputs(self, lines: &str) -> Self {
        self.file("inputs.txt", lines).flight_flags("--inputs inputs.txt")
    }

    /// Seats this many players.
    pub fn seats(self, count: usize) -> Self {
        self.flight_flags(&format!("--seats {count}"))
    }

    /// Gives each seat's actions, from seat 0 on. It goes with [`seats`](Self::seats).
    pub fn seat_inputs(mut self, inputs: &[&str]) -> Self {
        for (seat, lines) in inputs.iter().enumerate() {
            let name = format!("inputs{seat}.txt");
            self = self.file(&name, lines).flight_flags(&format!("--inputs {name}"));
        }
        self
    }

    /// Makes pictures and sound those of this seat.
    pub fn seen_from(self, seat: usize) -> Self {
        self.flight_flags(&format!("--seat {seat}"))
    }

    /// The game with these arguments, ready to start in its folder with no display.
    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(&self.program);
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("SORTIE_")) {
            command.env_remove(name);
        }
        // The game speaks the system's language, and this variable comes before all others.
        command.env("LANGUAGE", "en");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").envs(self.environment.iter().cloned());
        command.current_dir(self.folder.path()).args(["--home", "home"]).args(&self.flags).args(arguments);
        command
    }

    /// As [`command`](Self::command), for a verb that runs the mission.
    pub fn flight(&self, verb: &str, more: &str) -> Command {
        let mut command = self.command([verb.as_ref(), &*self.mission]);
        if verb != "sim" {
            command.args(["--set", "render.debug=true"]);
        }
        command.args(&self.flight_flags).args(more.split_whitespace());
        command
    }

    /// Runs the game with these arguments, separated by spaces.
    pub fn run(&self, arguments: &str) -> Output {
        finish(self.command(arguments.split_whitespace()))
    }

    /// Runs `sortie check` on a path.
    pub fn check(&self, path: &str) -> Output {
        finish(self.command(["check", path]))
    }

    /// Runs `sortie check --strict` on a path, which fails after any warning too.
    pub fn check_strictly(&self, path: &str) -> Output {
        finish(self.command(["check", "--strict", path]))
    }

    /// Simulates to a tick, whatever comes of it.
    pub fn try_to(&self, tick: u32) -> Output {
        finish(self.flight("sim", &format!("--ticks {tick} --trace trace.jsonl")))
    }

    /// Simulates to a tick, and reads the trace.
    #[track_caller]
    pub fn run_to(&self, tick: u32) -> Run {
        Run::new(self.try_to(tick).exits(0), &self.path("trace.jsonl"))
    }

    /// The bytes of a small picture of a tick, to compare with another's.
    #[track_caller]
    pub fn picture(&self, tick: u32) -> Vec<u8> {
        fs::read(self.shot(tick, "480x270")).expect("the picture was written")
    }

    /// Takes a picture of a tick, and returns its path. `size` is as `640x360`.
    #[track_caller]
    pub fn shot(&self, tick: u32, size: &str) -> PathBuf {
        finish(self.flight("shot", &format!("--tick {tick} --size {size} --out shot.png"))).exits(0);
        self.path("shot.png")
    }
}

/// Runs a command to its end.
pub fn finish(mut command: Command) -> Output {
    let output = command.output();
    let output = output
        .unwrap_or_else(|cause| panic!("cannot run {:?}: {cause}. Build it, or set SORTIE.", command.get_program()));
    Output {
        status: output.status.code(),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
    }
}
