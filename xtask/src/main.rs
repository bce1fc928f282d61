//! `cargo play` and `cargo xtask`: sets up, builds, tests and packs Sortie.

mod checks;
mod dist;
mod docs;
mod goals;
mod licences;
mod outside;
mod platform;
mod slow;
mod system;
mod toolchain;
mod wine;

use platform::Platform;
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
cargo play [ARGS]            set up, build, and run `sortie ARGS`
cargo xtask test [--full]    set up, and run every check; --full adds the slow ones
cargo xtask test --only NAME run one of the slow ones, after that
cargo xtask test --named ... run only the game's tests that have one of these words
cargo xtask dist             leave a movable game in target/dist/sortie/, and its tar.gz
cargo xtask dist --windows   leave one for Windows in target/dist/sortie-windows/, and its zip
cargo xtask bench [ARGS]     measure each goal of speed, or run `sortie bench ARGS`
cargo xtask content [WORDS]  make the generated files of data/ again
cargo xtask past             keep the old bytes of each released file that has changed
cargo xtask docs             make the manual's generated pages and pictures again";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

/// The folder that cargo builds into, which is the one that holds this program.
fn output() -> Result<PathBuf> {
    Ok(env::current_exe()?.parent().ok_or("xtask is in no folder")?.into())
}

fn sortie() -> Result<Command> {
    Ok(Command::new(output()?.join(format!("sortie{}", env::consts::EXE_SUFFIX))))
}

/// Adds arguments that run the game as it ships, whatever this machine's player has changed.
fn as_shipped(mut game: Command, arguments: &str) -> Result<Command> {
    game.args(arguments.split(' ')).args(["--safe", "--home"]).arg(output()?.join("check-home"));
    Ok(game)
}

fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command
        .current_dir(root())
        .args(arguments.split_whitespace())
        .env("CARGO_TARGET_DIR", output().unwrap_or_default().join(".."));
    // Build scripts that see these change would take it as a reason to run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

fn run(command: &mut Command) -> Result {
    let words: Vec<_> = std::iter::once(command.get_program())
        .chain(command.get_args())
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let status = command.status().map_err(|cause| format!("cannot run {}: {cause}", words[0]))?;
    if status.success() { Ok(()) } else { Err(format!("`{}` failed", words.join(" ")).into()) }
}

fn build_game() -> Result {
    Platform::Here.build_game()
}

fn dist_for_windows() -> Result {
    Platform::windows().build_game()?;
    dist::pack_for_windows()?;
    Ok(())
}

/// Hands this process over to the game, so that signals and the exit status are the game's own.
fn become_game(arguments: impl IntoIterator<Item = OsString>) -> Result {
    build_game()?;
    let mut game = sortie()?;
    game.args(arguments);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut game).into());
    #[cfg(not(unix))]
    std::process::exit(game.status()?.code().unwrap_or(1))
}

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let task = arguments.next().unwrap_or_default();
    let rest: Vec<OsString> = arguments.collect();
    let done = match (task.to_str().unwrap_or_default(), &rest[..]) {
        ("play", _) => become_game(rest),
        ("bench", []) => build_game().and_then(|()| goals::measure()),
        ("bench", _) => become_game([task].into_iter().chain(rest)),
        ("test", []) => checks::quick(),
        ("test", [flag]) if flag == "--full" => checks::quick().and_then(|()| slow::run_all()),
        ("test", [flag, name]) if flag == "--only" => slow::run_one(&name.to_string_lossy()),
        ("test", [flag, words @ ..]) if flag == "--named" => checks::named(words),
        ("dist", []) => build_game().and_then(|()| dist::pack()),
        ("dist", [flag]) if flag == "--windows" => dist_for_windows(),
        // A build script has no terminal to ask for a password in.
        ("dist", [flag]) if flag == "--no-setup" => {
            Platform::Here.cargo("build", "").and_then(|mut build| run(&mut build)).and_then(|()| dist::pack())
        }
        ("content", _) => run(cargo("run --release --locked --package sortie-content --").args(rest)),
        ("past", _) => run(cargo("run --release --locked --package sortie-past --").args(rest)),
        ("docs", []) => build_game().and_then(|()| docs::write()),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = done {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
