//! Unpacks the game into the system's cache folder, unless it is there already, and becomes it.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::{self, Command, ExitCode},
};

static GAME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/game.tar.gz"));

/// Each unpacked game's folder is named this, and then the hash of its archive.
const FOLDER_PREFIX: &str = "game-";

/// Returns the path of the game's program. Its folder only gets its name once it is whole.
fn unpack(cache: &Path) -> io::Result<PathBuf> {
    let folder = cache.join(format!("{FOLDER_PREFIX}{}", env!("GAME_HASH")));
    let program = folder.join(format!("sortie/sortie{}", env::consts::EXE_SUFFIX));
    if program.exists() {
        return Ok(program);
    }
    let draft = cache.join(format!("draft-{}", process::id()));
    let unpacked = tar::Archive::new(flate2::read::GzDecoder::new(GAME)).unpack(&draft);
    for entry in cache.read_dir()?.flatten() {
        let is_a_game = entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX);
        // Another run may finish unpacking this very game at any moment.
        if is_a_game && !program.exists() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    let renamed = unpacked.and_then(|()| fs::rename(&draft, &folder));
    let _ = fs::remove_dir_all(&draft);
    // A failure does not matter if another run has got there first.
    if !program.exists() {
        renamed?;
    }
    Ok(program)
}

fn become_game(program: PathBuf) -> io::Result<ExitCode> {
    let mut game = Command::new(program);
    game.args(env::args_os().skip(1));
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut game));
    #[cfg(not(unix))]
    Ok(ExitCode::from(game.status()?.code().unwrap_or(1) as u8))
}

fn main() -> ExitCode {
    let cache = directories::BaseDirs::new().map(|dirs| dirs.cache_dir().join("sortie/installed"));
    let started = match &cache {
        Some(cache) => unpack(cache).and_then(become_game),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    match started {
        Ok(status) => status,
        Err(cause) => {
            eprintln!("error: cannot start the game from {}: {cause}", cache.unwrap_or_default().display());
            eprintln!(
                "help: check that the disk has room, or set XDG_CACHE_HOME to a folder that programs may run from."
            );
            ExitCode::FAILURE
        }
    }
}
