//! `cargo xtask past`: puts each released file that has since been changed or removed into `data/past/`, from its
//! release's commit. `cargo xtask past NAME COMMIT` first writes the index of a new release. See `docs/replays.md`.

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The folders of `data/` that are only shown or heard. Every other is taken to reach the simulation.
const PRESENTATION: [&str; 13] = [
    "effects",
    "fonts",
    "hrtf",
    "hud",
    "menus",
    "music",
    "portraits",
    "shaders",
    "skies",
    "sounds",
    "text",
    "textures",
    "voices",
];

/// `data/past/NAME.json`.
#[derive(Serialize, Deserialize)]
struct Release {
    format: u32,
    commit: String,
    /// The fingerprint of each file that its simulation could read, by its path in `data/`.
    files: BTreeMap<String, String>,
}

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data")
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}

/// Runs git in `data/`, and gives what it prints.
fn git(arguments: &[&str]) -> Result<Vec<u8>> {
    let output = Command::new("git").args(arguments).current_dir(data()).output().context("cannot run git")?;
    ensure!(output.status.success(), "git {}: {}", arguments.join(" "), String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

fn file_at(commit: &str, path: &str) -> Result<Vec<u8>> {
    git(&["cat-file", "blob", &format!("{commit}:data/{path}")])
}

fn write_index(name: &str, revision: &str) -> Result<()> {
    let index = data().join(format!("past/{name}.json"));
    ensure!(!index.exists(), "{name} has been released already, and its index never changes");
    let commit = String::from_utf8(git(&["rev-parse", "--verify", "--end-of-options", revision])?)?.trim().to_owned();
    let mut files = BTreeMap::new();
    for path in String::from_utf8(git(&["ls-tree", "-r", "-z", "--name-only", &commit])?)?.split('\0') {
        let Some((folder, _)) = path.split_once('/') else { continue };
        if folder != "past" && !PRESENTATION.contains(&folder) {
            files.insert(path.to_owned(), fingerprint(&file_at(&commit, path)?));
        }
    }
    fs::create_dir_all(data().join("past"))?;
    fs::write(index, serde_json::to_string_pretty(&Release { format: 1, commit, files })? + "\n")?;
    Ok(())
}

fn keep_old_files(release: &Release) -> Result<()> {
    for (path, released) in &release.files {
        let is_unchanged = fs::read(data().join(path)).is_ok_and(|bytes| fingerprint(&bytes) == *released);
        let old_file = data().join("past").join(released);
        if !is_unchanged && !old_file.exists() {
            fs::write(old_file, file_at(&release.commit, path)?)?;
            println!("data/past/{released} is the old {path}");
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => {}
        [name, commit] => write_index(name, commit)?,
        _ => bail!("write `cargo xtask past`, or for a new release `cargo xtask past NAME COMMIT`"),
    }
    for entry in fs::read_dir(data().join("past"))? {
        let index = entry?.path();
        if index.extension().is_some_and(|ending| ending == "json") {
            let release = serde_json::from_slice(&fs::read(&index)?).with_context(|| index.display().to_string())?;
            keep_old_files(&release)?;
        }
    }
    Ok(())
}
