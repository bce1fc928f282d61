//! The game in a real window, on an X server of the test's own.

use crate::support::*;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

/// A test waits for something by looking this often, and gives up after so many looks.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
const MOST_POLLS: u32 = 1500;

/// A process that is ended when the test is, however that ends.
pub struct Owned(pub Child);

impl Owned {
    /// Ends it at once, if it has not ended.
    fn kill(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Session {
    pub game: Owned,
    pub display: String,
    pub sim: Sim,
    /// How many bytes of the log [`hears`](Self::hears) has gone past.
    log_read: usize,
    /// There is none for a game that is on the X server of another session.
    _server: Option<Owned>,
}

/// Starts the game, with its messages going to the file `stderr`.
fn spawn(sim: &Sim, mut game: Command) -> Owned {
    let stderr = fs::File::create(sim.path("stderr")).unwrap();
    Owned(game.stderr(stderr).spawn().unwrap())
}

/// The game with no command, in a small window.
fn bare(sim: &Sim) -> Command {
    let mut game = sim.command(["--set", "window.width=440", "--set", "window.height=288"]);
    game.args(["--set", "window.frame_cap=30", "--set", "window.pause_when_unfocused=false"]);
    game
}

fn over_empty_scene(sim: Sim) -> Sim {
    sim.file("home/data/missions/title.toml", "title = 'Empty'")
}

impl Session {
    /// Plays the mission, recording it in `flight.replay` and tracing it in `trace.jsonl`.
    pub fn start(sim: Sim, flags: &str) -> Self {
        let flags = format!("--record flight.replay --trace trace.jsonl --set window.frame_cap=30 {flags}");
        Self::with(sim, |sim| sim.flight("play", &flags))
    }

    /// Starts `sortie` alone, over an empty scene.
    pub fn bare(sim: Sim) -> Self {
        Self::with(over_empty_scene(sim), bare)
    }

    /// As `bare`, and waits for the main menu.
    pub fn menu(sim: Sim) -> Self {
        let mut session = Self::bare(sim);
        session.greet();
        session
    }

    /// Waits for the main menu, and gives it the keyboard.
    pub fn greet(&mut self) {
        self.wait_for_screen("Sortie");
    }

    /// Waits for a screen of the menus, and gives it the keyboard. The mouse is put where it picks no row.
    pub fn wait_for_screen(&mut self, title: &str) {
        self.hears(&format!("showing {title}"));
        self.xdotool("mousemove 1279 719 search --sync --name ^Sortie$ windowfocus --sync");
    }

    /// Ends the game as a power cut would, if it has not ended, and starts it again.
    pub fn restart(&mut self) {
        self.restart_at("Sortie");
    }

    /// As `restart`, for a game whose config has it open at a screen.
    pub fn restart_at(&mut self, title: &str) {
        self.game.kill();
        self.log_read = self.log().len();
        self.game = spawn(&self.sim, bare(&self.sim));
        self.wait_for_screen(title);
    }

    pub fn log(&self) -> String {
        self.read("home/logs/sortie.log")
    }

    /// A file of the run's folder, or nothing if it is not there yet.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.sim.path(path)).unwrap_or_default()
    }

    /// Waits, for as long as the game runs, until something is so.
    #[track_caller]
    pub fn until(&mut self, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..MOST_POLLS {
            let has_ended = self.game.0.try_wait().unwrap().is_some();
            if is_so(self) {
                return;
            }
            assert!(!has_ended, "the game has ended:\n{}", self.log());
            sleep(POLL_INTERVAL);
        }
        panic!("it never happened:\n{}", self.log());
    }

    /// Waits until the log goes on to say something.
    #[track_caller]
    pub fn hears(&mut self, text: &str) {
        self.until(|session| session.log()[session.log_read..].contains(text));
        self.log_read += self.log()[self.log_read..].find(text).unwrap() + text.len();
    }

    /// Presses keys, and waits for the log.
    #[track_caller]
    pub fn keys(&mut self, keys: &str, heard: &str) {
        self.xdotool(&format!("key {keys}"));
        self.hears(heard);
    }

    /// Starts an X server, and in it the game that a function sets up.
    pub fn with(sim: Sim, game: impl FnOnce(&Sim) -> Command) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '));
        let mut server = Owned(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        // It picks a free display, and prints the number once it is ready.
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let sim = sim.env("DISPLAY", &display);
        Self { game: spawn(&sim, game(&sim)), display, sim, log_read: 0, _server: Some(server) }
    }

    /// As `bare`, in a second window on this session's X server.
    pub fn beside(&self, sim: Sim) -> Self {
        let sim = over_empty_scene(sim).env("DISPLAY", &self.display);
        Self { game: spawn(&sim, bare(&sim)), display: self.display.clone(), sim, log_read: 0, _server: None }
    }

    /// Runs xdotool with these arguments, separated by spaces.
    pub fn xdotool(&self, words: &str) {
        let mut xdotool = Command::new("timeout");
        xdotool.args(["60", "xdotool"]).args(words.split(' ')).env("DISPLAY", &self.display);
        assert!(xdotool.status().unwrap().success(), "xdotool {words}");
    }

    /// The whole lines of the recording so far.
    pub fn journal(&self) -> Vec<Json> {
        self.read("flight.replay").lines().flat_map(serde_json::from_str).collect()
    }

    /// The last tick that the recording has got to. It is written out once a second.
    pub fn tick(&self) -> Option<u64> {
        self.journal().last()?["tick"].as_u64()
    }

    pub fn wait_for_tick(&mut self, tick: u64) {
        self.until(|session| session.tick() >= Some(tick));
    }

    /// Does something with xdotool, and gives the game a second or more to see it.
    pub fn act(&mut self, words: &str) {
        self.xdotool(words);
        self.wait_for_tick(self.tick().unwrap() + 200);
    }

    /// Gives a flight the keyboard, once it has begun.
    pub fn focus(&mut self) {
        self.wait_for_tick(100);
        self.xdotool("search --sync --name ^Sortie$ windowfocus --sync");
        self.wait_for_tick(200);
    }

    /// Waits for a clean end, checks the recording with no window, and gives the trace.
    pub fn finish(&mut self) -> Run {
        let status = self.game.0.wait().unwrap().code();
        let output = Output { status, stdout: String::new(), stderr: self.read("stderr") }.exits(0);

        let mut verify = self.sim.command(["replay", "flight.replay", "--verify"]);
        verify.env_remove("DISPLAY");
        let verified = finish(verify).exits(0).json();
        assert_eq!(verified["state_hash"], self.journal().last().unwrap()["hash"]);
        assert_eq!(verified["ticks"].as_u64(), self.tick());

        let mut run = Run::new(output, &self.sim.path("trace.jsonl"));
        run.last = verified;
        run
    }
}
