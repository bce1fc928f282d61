//! The licences of the crates that the game is built from.

use crate::{Result, cargo, platform::Platform};
use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs,
    path::{Path, PathBuf},
};

/// The terms that let the game be handed on under its own. MPL-2.0 only binds changes to that crate's files.
const ALLOWED: &str =
    "MIT Apache-2.0 BSD-2-Clause BSD-3-Clause BSL-1.0 bzip2-1.0.6 CDLA-Permissive-2.0 ISC MPL-2.0 Unicode-3.0 Zlib";

/// Where Debian, Fedora and Arch keep the terms of the runtime that MinGW links into a program.
const MINGW_LICENCES: [&str; 3] = [
    "/usr/share/doc/mingw-w64-common/copyright",
    "/usr/share/licenses/mingw64-crt/COPYING",
    "/usr/share/licenses/mingw-w64-crt/COPYING.MinGW-w64-runtime.txt",
];

/// A line for each crate: its name and version, its terms, and its repository.
fn tree(scope: &str) -> Result<String> {
    let format = "--edges normal,build --prefix none --format {p}|{l}|{r}";
    let tree = cargo(&format!("tree --locked {scope} {format}")).output()?;
    if tree.status.success() {
        Ok(String::from_utf8(tree.stdout)?)
    } else {
        Err(String::from_utf8(tree.stderr)?.into())
    }
}

/// Each part between `AND`s must offer an allowed choice. Brackets are dropped, which can only make it stricter.
fn is_allowed(terms: &str) -> bool {
    let terms = terms.replace(['(', ')'], "").replace(" / ", "/").replace('/', " OR ");
    terms.split(" AND ").all(|part| part.split(" OR ").any(|choice| ALLOWED.split(' ').any(|own| own == choice)))
}

/// Fails if any crate in the workspace, on any system, has other terms than those allowed.
pub fn check() -> Result {
    let tree = tree(
        "--workspace --target x86_64-unknown-linux-gnu --target x86_64-pc-windows-msvc --target aarch64-apple-darwin",
    )?;
    let refused: BTreeSet<&str> =
        tree.lines().filter(|line| line.split('|').nth(1).is_some_and(|terms| !is_allowed(terms))).collect();
    if refused.is_empty() {
        return Ok(());
    }
    Err(format!("these crates have none of the licences {ALLOWED}:\n{}", Vec::from_iter(refused).join("\n")).into())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// A crate's licence files, and those of the code that it carries in a folder.
fn texts(folder: &Path) -> impl Iterator<Item = String> {
    let is_licence = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "NOTICE", "UNLICENSE"].iter().any(|start| name.starts_with(start))
    };
    let files =
        entries(folder).into_iter().flat_map(|entry| if entry.is_dir() { entries(&entry) } else { vec![entry] });
    files.filter(is_licence).filter_map(|file| Some(fs::read_to_string(file).ok()?.replace('\r', "").trim().into()))
}

/// Each crate with its terms, and then each different text with the crates that have it.
pub fn gather(platform: Platform) -> Result<String> {
    let tree = tree(&platform.flags())?;
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let registries =
        entries(&home.or(env::home_dir().map(|home| home.join(".cargo"))).unwrap_or_default().join("registry/src"));
    let lines = tree.lines().map(|line| line.trim_end_matches(" (*)"));
    let crates: BTreeSet<&str> = lines.filter(|line| !line.is_empty() && !line.starts_with("sortie")).collect();
    let mut all =
        String::from("Sortie is built from these crates. Its fonts and voices are credited in data/CREDITS.md.\n\n");
    let mut holders: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for line in crates {
        all += &format!("{}\n", line.trim_end_matches('|').replace('|', "   "));
        let package = line.split(['|', '(']).next().unwrap_or_default().trim().replace(" v", "-");
        for text in registries.iter().flat_map(|registry| texts(&registry.join(&package)).collect::<Vec<_>>()) {
            holders.entry(text).or_default().insert(package.clone());
        }
    }
    if platform == Platform::WindowsFromElsewhere {
        all += "MinGW-w64's runtime   https://www.mingw-w64.org\n";
        for text in MINGW_LICENCES.iter().flat_map(fs::read_to_string) {
            holders.entry(text).or_default().insert("MinGW-w64".into());
        }
    }
    let rule = "=".repeat(80);
    all.extend(
        holders
            .into_iter()
            .map(|(text, crates)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", Vec::from_iter(crates).join(", "))),
    );
    Ok(all)
}

#[test]
fn a_crate_passes_only_if_each_of_its_parts_has_an_allowed_licence() {
    let passing = [
        "MIT",
        "Unlicense/MIT",
        "Apache-2.0 / MIT",
        "Apache-2.0 OR GPL-2.0-only",
        "(MIT OR Apache-2.0) AND Unicode-3.0",
    ];
    let failing = ["", "GPL-3.0-only", "MIT AND LGPL-2.1-or-later", "MIT-advertising"];
    assert_eq!((passing.map(is_allowed), failing.map(is_allowed)), ([true; 5], [false; 4]));
}
