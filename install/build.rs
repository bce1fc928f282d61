//! Builds and packs the game, as `cargo install` would only install its host.

use std::{
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs `cargo xtask dist`, and returns the archive that it makes.
fn pack(root: &Path, target: &Path) -> Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["xtask", "dist", "--no-setup"]).current_dir(root).env("CARGO_TARGET_DIR", target);
    // These describe this package, and would mislead the build scripts of the game's.
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_CFG_")) {
        cargo.env_remove(name);
    }
    if !cargo.status()?.success() {
        return Err("the game did not build. It needs SDL2, ALSA and a C++ compiler: see docs/installing.md".into());
    }
    for entry in fs::read_dir(target.join("dist"))? {
        let file = entry?.path();
        if file.extension().is_some_and(|ending| ending == "gz") {
            return Ok(file);
        }
    }
    Err("nothing was packed".into())
}

fn main() -> Result {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    println!("cargo::rerun-if-env-changed=PACKED_SORTIE");
    for source in ["abi", "host", "plugins", "data", "config", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(source).display());
    }
    // A packager may have the archive already.
    let archive = match env::var_os("PACKED_SORTIE") {
        Some(path) => path.into(),
        None => pack(&root, &out.join("target"))?,
    };
    let bytes = fs::read(archive)?;
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    println!("cargo::rustc-env=GAME_HASH={:016x}", hasher.finish());
    Ok(fs::write(out.join("game.tar.gz"), bytes)?)
}
