//! Servers and guests that run while a test watches.

use super::*;
use std::{
    env,
    fs::{self, File},
    process::{Child, Command},
    thread::sleep,
    time::Instant,
};

/// Nothing that is waited for takes this long, even on a machine that is overloaded.
const PATIENCE: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// `explain` is for when it never comes.
#[track_caller]
pub fn wait_until(mut has_come: impl FnMut() -> bool, explain: impl Fn() -> String) {
    let began = Instant::now();
    while !has_come() {
        assert!(began.elapsed() < PATIENCE, "{}", explain());
        sleep(POLL_INTERVAL);
    }
}

/// A player's folder with no mission in it. Guest 0 may be another program.
pub fn guest(number: usize) -> Sim {
    match env::var_os("FIRST_GUEST") {
        Some(program) if number == 0 => Sim::shipped("").program(program.into()),
        _ => Sim::shipped(""),
    }
}

/// A run of the game, which is killed when this is dropped.
pub struct Process {
    pub sim: Sim,
    child: Child,
}

fn spawn(sim: &Sim, mut command: Command) -> Child {
    let file = |name: &str| File::create(sim.path(name)).unwrap();
    command.stdout(file("stdout")).stderr(file("stderr")).spawn().unwrap()
}

impl Process {
    pub fn start(sim: Sim, command: Command) -> Self {
        Self { child: spawn(&sim, command), sim }
    }

    /// Runs `sortie join --headless`.
    pub fn join(sim: Sim, invite: &str, flags: &str) -> Self {
        let command = join_command(&sim, invite, flags);
        Self::start(sim, command)
    }

    /// Kills it, and has the same player join again.
    pub fn join_again(&mut self, invite: &str, flags: &str) {
        self.kill();
        self.child = spawn(&self.sim, join_command(&self.sim, invite, flags));
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.sim.path(name)).unwrap_or_default()
    }

    #[track_caller]
    pub fn wait_to_say(&self, piece: &str) {
        wait_until(|| self.read("stderr").contains(piece), || format!("{piece:?} is not in:\n{}", self.read("stderr")));
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("kill").arg(format!("-{name}")).arg(self.child.id().to_string()).status().unwrap().success()
        );
    }

    pub fn kill(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Waits for it to end by itself.
    #[track_caller]
    pub fn finish(&mut self) -> Output {
        let stderr = self.sim.path("stderr");
        wait_until(|| self.has_ended(), || format!("it goes on:\n{}", fs::read_to_string(&stderr).unwrap()));
        Output { status: self.child.wait().unwrap().code(), stdout: self.read("stdout"), stderr: self.read("stderr") }
    }

    /// What a guest that has ended measured of its connection.
    pub fn figures(&mut self) -> Json {
        self.finish().lines()[0]["network"].clone()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn join_command(sim: &Sim, invite: &str, flags: &str) -> Command {
    sim.command(["join", invite, "--headless"].into_iter().chain(flags.split_whitespace()))
}

pub struct Server {
    pub process: Process,
    pub invite: String,
}

impl Server {
    /// Runs `sortie serve` on loopback, recording to `flight.replay`.
    pub fn start(sim: Sim, arguments: &str) -> Self {
        let command =
            sim.command(format!("serve {arguments} --listen 127.0.0.1:0 --record flight.replay").split_whitespace());
        Self::of(Process::start(sim, command))
    }

    /// Waits for a server's invite.
    pub fn of(process: Process) -> Self {
        wait_until(|| process.read("stdout").contains('\n'), || process.read("stderr"));
        let first_line: Json = serde_json::from_str(process.read("stdout").lines().next().unwrap()).unwrap();
        Self { invite: first_line["invite"].as_str().unwrap().into(), process }
    }

    /// Has a guest join, and waits until it has, so that seats go in the order of these calls.
    #[track_caller]
    pub fn admit(&self, sim: Sim, name: &str, flags: &str) -> Process {
        self.admit_by(&self.invite, sim, name, flags)
    }

    #[track_caller]
    pub fn admit_by(&self, invite: &str, sim: Sim, name: &str, flags: &str) -> Process {
        let guest = Process::join(sim, invite, &format!("--name {name} {flags}"));
        let has_joined = || self.process.read("stderr").contains(&format!("{name} has joined"));
        wait_until(has_joined, || guest.read("stderr"));
        guest
    }

    /// A bad connection to it, and the invite that leads through that.
    pub fn detour(&self, conditions: Conditions) -> (Detour, String) {
        let (keys, address) = self.invite.split_once('@').unwrap();
        let detour = Detour::open(address.parse().unwrap(), conditions).unwrap();
        let invite = format!("{keys}@{}", detour.address);
        (detour, invite)
    }

    /// The whole lines of its recording so far.
    pub fn recording(&self) -> Vec<Json> {
        self.process.read("flight.replay").lines().map_while(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The latest tick that its recording has.
    pub fn tick(&self) -> u64 {
        self.recording().last().and_then(|line| line["tick"].as_u64()).unwrap_or_default()
    }

    /// Waits until the clock has gone on for this many more ticks.
    #[track_caller]
    pub fn wait_for_ticks(&self, count: u64) {
        let wanted = self.tick() + count;
        wait_until(|| self.tick() >= wanted, || self.process.read("stderr"));
    }

    /// The entries of its recording for one seat's action.
    pub fn entries(&self, seat: u32, action: &str) -> Vec<Json> {
        self.recording().into_iter().filter(|line| line["seat"] == seat && line["action"] == action).collect()
    }

    /// The values that its recording has for one seat's action, in order.
    pub fn values(&self, seat: u32, action: &str) -> Vec<f64> {
        self.entries(seat, action).iter().filter_map(|line| line["value"].as_f64()).collect()
    }

    /// What its recording has of who came to a seat and went.
    pub fn seat_lines(&self, seat: u32) -> String {
        self.entries(seat, "seat").iter().filter_map(|line| line["text"].as_str()).collect()
    }

    /// Waits until the last of those is this line.
    #[track_caller]
    pub fn wait_for_seat_line(&self, seat: u32, line: &str) {
        let explain = || format!("{:?}\n{}", self.seat_lines(seat), self.process.read("stderr"));
        wait_until(|| self.seat_lines(seat).ends_with(&format!("{line}\n")), explain);
    }

    /// Stops its clock, on whichever tick it has got to.
    pub fn stop(&self) {
        self.process.signal("TERM");
    }
}
