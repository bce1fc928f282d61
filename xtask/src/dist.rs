//! Packs what has been built into a folder that can be moved anywhere.

use crate::{Result, as_shipped, licences, output, root, run, sortie};
use std::{
    collections::BTreeSet,
    env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Every file under a folder, sorted, but for what has been built there.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| format!("cannot read {}: {cause}", folder.display()))? {
        let path = entry?.path();
        match path.is_dir() {
            true if path.ends_with("target") || path.ends_with("dist") => {}
            true => files.extend(files_under(&path)?),
            false => files.push(path),
        }
    }
    files.sort();
    Ok(files)
}

/// A plugin's id is the name of its crate's folder.
fn plugin_files() -> Result<Vec<String>> {
    let manifests = files_under(&root().join("plugins"))?.into_iter().filter(|file| file.ends_with("Cargo.toml"));
    let library = |manifest: PathBuf| {
        Some(format!("{DLL_PREFIX}sortie_{}{DLL_SUFFIX}", manifest.parent()?.file_name()?.display()))
    };
    Ok(manifests.filter_map(library).collect())
}

/// A file that is copied into the game's folder.
struct Copied {
    from: PathBuf,
    /// Its path within that folder.
    to: PathBuf,
}

fn copies() -> Result<Vec<Copied>> {
    let built = output()?;
    let program = format!("sortie{EXE_SUFFIX}");
    let mut copies = vec![Copied { from: built.join(&program), to: program.into() }];
    for file in plugin_files()? {
        copies.push(Copied { from: built.join(&file), to: Path::new("plugins").join(file) });
    }
    // Windows has no SDL2 of its own, so a copy that has been put beside the build goes with it.
    for name in ["SDL2.dll", "SDL2.txt"] {
        if built.join(name).exists() {
            copies.push(Copied { from: built.join(name), to: name.into() });
        }
    }
    for name in ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "config", "data", "docs", "kit", "examples"] {
        copies.extend(copies_of(name, "")?);
    }
    for name in ["Cargo.toml", "abi"] {
        copies.extend(copies_of(name, "sdk")?);
    }
    if OS == "linux" {
        for (name, folder) in [("start.sh", ""), ("sortie.desktop", "share"), ("sortie.svg", "share")] {
            copies.push(Copied { from: root().join("packaging").join(name), to: Path::new(folder).join(name) });
        }
    }
    Ok(copies)
}

/// A file of the project, or each file under one of its folders, at the same path under `folder`.
fn copies_of(name: &str, folder: &str) -> Result<Vec<Copied>> {
    let source = root().join(name);
    let files = if source.is_dir() { files_under(&source)? } else { vec![source] };
    let mut copies = Vec::new();
    for from in files {
        copies.push(Copied { to: Path::new(folder).join(from.strip_prefix(root())?), from });
    }
    Ok(copies)
}

/// Each file that is made, and its bytes.
fn made() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let workspace = fs::read_to_string(root().join("kit/Cargo.toml"))?.replace("\"../abi/", "\"../sdk/abi/");
    let mut made =
        vec![("kit/Cargo.toml".into(), workspace.into()), ("THIRD-PARTY.txt".into(), licences::gather()?.into())];
    for (shell, name) in
        [("bash", "sortie.bash"), ("zsh", "_sortie"), ("fish", "sortie.fish"), ("powershell", "sortie.ps1")]
    {
        let script = as_shipped(sortie()?, &format!("completions {shell}"))?.output()?;
        if !script.status.success() {
            return Err(format!("the game does not start: {}", String::from_utf8_lossy(&script.stderr)).into());
        }
        made.push((Path::new("share/completions").join(name), script.stdout));
    }
    Ok(made)
}

fn archive() -> Result<PathBuf> {
    Ok(output()?.with_file_name("dist").join(format!("sortie-{}-{OS}-{ARCH}.tar.gz", env!("CARGO_PKG_VERSION"))))
}

pub fn pack() -> Result {
    let copies = copies()?;
    let made = made()?;
    let folder = output()?.with_file_name("dist");
    let dist = folder.join("sortie");
    let list = folder.join("packed.txt");
    // What a player has added stays, but not a shipped file that no longer exists.
    for old in fs::read_to_string(&list).unwrap_or_default().lines() {
        let _ = fs::remove_file(folder.join(old));
    }
    let names: BTreeSet<&PathBuf> = copies.iter().map(|copy| &copy.to).chain(made.iter().map(|(to, _)| to)).collect();
    let mut listing = String::new();
    for name in names {
        fs::create_dir_all(dist.join(name).parent().unwrap_or(&dist))?;
        listing += &format!("sortie/{}\n", name.display()).replace('\\', "/");
    }
    for Copied { from, to } in &copies {
        fs::copy(from, dist.join(to)).map_err(|cause| format!("cannot copy {}: {cause}", from.display()))?;
        fs::File::options().write(true).open(dist.join(to))?.set_modified(from.metadata()?.modified()?)?;
    }
    for (to, bytes) in &made {
        fs::write(dist.join(to), bytes)?;
    }
    fs::write(&list, listing)?;
    // Only what is listed is packed, and never what a player has added.
    run(Command::new("tar").current_dir(&folder).args(["-czf", "draft.tar.gz", "-T", "packed.txt"]))?;
    fs::rename(folder.join("draft.tar.gz"), archive()?)?;
    eprintln!("The game is in {}, and packed as {}", dist.display(), archive()?.display());
    Ok(())
}
