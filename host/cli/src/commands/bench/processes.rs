//! Starts this program as a server or a player on the loopback address, each with a player's folder of its own.

use serde_json::Value as Json;
use sortie_files::{Tree, output, report::cannot};
use sortie_host::lockstep::{Conditions, Detour};
use sortie_sdk::{prelude::*, process::unseen};
use std::{
    io::{BufRead, BufReader, Lines},
    net::SocketAddr,
    process::{Child, ChildStdout, Stdio},
};
use tempfile::TempDir;

/// Where a server listens, and a player who joins it directly.
pub const DIRECT: &str = "127.0.0.1:0";
/// Where a player listens who joins through a detour.
pub const BEHIND_DETOUR: &str = "[::1]:0";
const MESSAGES: &str = "stderr.txt";

/// A player's folder whose `data` has these files.
pub fn home_with(files: &Fields) -> Result<TempDir> {
    let home = tempfile::tempdir().map_err(cannot("write", &std::env::temp_dir()))?;
    for file in &files.0 {
        let path = home.path().join("data").join(Tree::tidy(&file.key)?);
        output::make_folder_of(&path)?;
        std::fs::write(&path, file.value.text().unwrap_or_default()).map_err(cannot("write", &path))?;
    }
    Ok(home)
}

/// It is killed when it is dropped.
pub struct Process {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    home: TempDir,
}

impl Process {
    /// It runs in its player's folder.
    pub fn start(files: &Fields, arguments: &[&str]) -> Result<Self> {
        let home = home_with(files)?;
        let program = std::env::current_exe().map_err(Error::new)?;
        let messages = home.path().join(MESSAGES);
        let mut command = unseen(&program);
        command.current_dir(home.path()).arg("--home").arg(home.path()).args(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        command.stderr(std::fs::File::create(&messages).map_err(cannot("write", &messages))?);
        let mut child = command.spawn().map_err(cannot("run", &program))?;
        let stdout = child.stdout.take().ok_or_else(|| Error::new("a process has no output"))?;
        Ok(Self { child, lines: BufReader::new(stdout).lines(), home })
    }

    /// Waits for the line of JSON that has this key, and gives its value.
    pub fn read(&mut self, key: &str) -> Result<Json> {
        for line in self.lines.by_ref().map_while(std::io::Result::ok) {
            if let Some(value) = serde_json::from_str::<Json>(&line).unwrap_or_default().get(key) {
                return Ok(value.clone());
            }
        }
        let messages = std::fs::read_to_string(self.home.path().join(MESSAGES)).unwrap_or_default();
        Err(Error::new(format_args!("a game on the loopback address has stopped: {}", messages.trim())))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It has usually ended by now.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Server {
    _process: Process,
    pub invite: String,
}

impl Server {
    /// `arguments` follow `sortie serve`.
    pub fn start(files: &Fields, arguments: &[&str]) -> Result<Self> {
        let mut process = Process::start(files, &[&["serve", "--listen", DIRECT], arguments].concat())?;
        let invite = process.read("invite")?.as_str().unwrap_or_default().into();
        Ok(Self { _process: process, invite })
    }

    /// A bad connection to it, with the invite that leads through that.
    pub fn detour(&self, conditions: Conditions) -> Result<(Detour, String)> {
        let (secret, address) = self.invite.rsplit_once('@').unwrap_or_default();
        let address: SocketAddr = address.parse().map_err(Error::new)?;
        let detour = Detour::open(address, conditions).map_err(Error::new)?;
        let invite = format!("{secret}@{}", detour.address);
        Ok((detour, invite))
    }
}
