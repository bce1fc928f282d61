//! Checks what builds outside the workspace: the templates, the examples, the installer and each release's plugin.

use crate::{Result, cargo, output, root, run};
use std::{fs, process::Command};

/// They share one target folder, with the tests' own mods too, and are not optimised.
fn outside(arguments: &str) -> Result<Command> {
    let mut command = cargo(arguments);
    command.env("CARGO_TARGET_DIR", output()?.with_file_name("outside")).env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    command.env("SORTIE", crate::sortie()?.get_program());
    // The installer is only linted, before the game is packed, so any file will do for its archive.
    command.env("PACKED_SORTIE", root().join("Cargo.toml"));
    Ok(command)
}

/// The folder of each release that has a plugin to build, from the root.
fn releases() -> Result<Vec<String>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(root().join("released"))? {
        let entry = entry?;
        if entry.path().join("Cargo.toml").exists() {
            folders.push(format!("released/{}", entry.file_name().display()));
        }
    }
    Ok(folders)
}

/// Builds each release's plugin with that release's own ABI and SDK, for the tests to load.
pub fn build_released() -> Result {
    for folder in releases()? {
        run(&mut outside(&format!("build --release --locked --manifest-path {folder}/Cargo.toml"))?)?;
    }
    Ok(())
}

pub fn lint() -> Result {
    for folder in ["kit".into(), "install".into()].into_iter().chain(releases()?) {
        let manifest = format!("--manifest-path {folder}/Cargo.toml");
        run(&mut outside(&format!("fmt {manifest} --all --check"))?)?;
        run(&mut outside(&format!("clippy {manifest} --release --locked --workspace --all-targets -- -D warnings"))?)?;
    }
    Ok(())
}

pub fn test() -> Result {
    run(&mut outside("test --manifest-path kit/Cargo.toml --release --locked --workspace --no-fail-fast")?)
}

/// Installs the last commit as a player would, and flies a launch.
pub fn install() -> Result {
    let place = output()?.with_file_name("installed");
    let _ = fs::remove_dir_all(&place);
    let mut install = cargo("install --locked sortie --git");
    install.arg(format!("file://{}", root().display())).arg("--root").arg(&place);
    run(install.env("CARGO_TARGET_DIR", output()?.with_file_name("installing")))?;
    let mut game = Command::new(place.join("bin/sortie"));
    game.args(["sim", "launch-reliant", "--ticks", "1500", "--trace", "/dev/stdout"]);
    let flown = game.env("XDG_CACHE_HOME", place.join("cache")).env("XDG_DATA_HOME", place.join("data")).output()?;
    if !flown.stderr.is_empty() || !String::from_utf8(flown.stdout)?.contains("\"launched\"") {
        return Err(format!("the installed game does not launch: {}", String::from_utf8_lossy(&flown.stderr)).into());
    }
    println!("cargo install gives a game that launches");
    Ok(())
}
