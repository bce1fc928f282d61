//! Packs what has been built into a folder that can be moved anywhere.

use crate::{Result, as_shipped, licences, output, platform::Platform, root, run, sortie};
use std::{
    collections::BTreeSet,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The names of the game's folder in `target/dist`.
const FOLDER: &str = "sortie";
pub const WINDOWS_FOLDER: &str = "sortie-windows";
/// Each shell, and the file of its completions.
const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "sortie.bash"), ("zsh", "_sortie"), ("fish", "sortie.fish"), ("powershell", "sortie.ps1")];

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
fn plugin_files(platform: Platform) -> Result<Vec<String>> {
    let manifests = files_under(&root().join("plugins"))?.into_iter().filter(|file| file.ends_with("Cargo.toml"));
    let library = |manifest: PathBuf| {
        Some(platform.library_file(&format!("sortie_{}", manifest.parent()?.file_name()?.display())))
    };
    Ok(manifests.filter_map(library).collect())
}

/// A file that is copied into the game's folder.
struct Copied {
    from: PathBuf,
    /// Its path within that folder.
    to: PathBuf,
}

fn copies(platform: Platform) -> Result<Vec<Copied>> {
    let built = platform.output()?;
    let program = |from: &str, to: &str| Copied { from: built.join(from), to: to.into() };
    let mut copies = if platform.is_windows() {
        vec![program("sortie.exe", "sortie.exe"), program("sortie-terminal.exe", "sortie.com")]
    } else {
        vec![program("sortie", "sortie")]
    };
    for file in plugin_files(platform)? {
        copies.push(Copied { from: built.join(&file), to: Path::new("plugins").join(file) });
    }
    for name in ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "config", "data", "docs", "kit", "examples"] {
        copies.extend(copies_of(name, "")?);
    }
    for name in ["Cargo.toml", "abi"] {
        copies.extend(copies_of(name, "sdk")?);
    }
    if platform == Platform::Here && cfg!(target_os = "linux") {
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

/// A file that is made for the game's folder.
struct Made {
    to: PathBuf,
    bytes: Vec<u8>,
}

fn made(platform: Platform) -> Result<Vec<Made>> {
    let workspace = fs::read_to_string(root().join("kit/Cargo.toml"))?.replace("\"../abi/", "\"../sdk/abi/");
    let mut made = vec![
        Made { to: "kit/Cargo.toml".into(), bytes: workspace.into() },
        Made { to: "THIRD-PARTY.txt".into(), bytes: licences::gather(platform)?.into() },
    ];
    // It takes the game itself to write these.
    if platform == Platform::Here {
        for (shell, name) in COMPLETIONS {
            let script = as_shipped(sortie()?, &format!("completions {shell}"))?.output()?;
            if !script.status.success() {
                return Err(format!("the game does not start: {}", String::from_utf8_lossy(&script.stderr)).into());
            }
            made.push(Made { to: Path::new("share/completions").join(name), bytes: script.stdout });
        }
    }
    Ok(made)
}

fn dist_folder() -> Result<PathBuf> {
    Ok(output()?.with_file_name("dist"))
}

/// Lays the game out in a folder of `target/dist`, and returns the file that lists what it put there.
/// An archive holds only what is listed, and never what a player has added.
fn lay_out(platform: Platform, name: &str) -> Result<PathBuf> {
    let copies = copies(platform)?;
    let made = made(platform)?;
    let folder = dist_folder()?;
    let game = folder.join(name);
    let list = folder.join(if name == FOLDER { "packed.txt" } else { "packed-for-windows.txt" });
    // What a player has added stays, but not a shipped file that no longer exists.
    for old in fs::read_to_string(&list).unwrap_or_default().lines() {
        let _ = fs::remove_file(folder.join(old));
    }
    let paths: BTreeSet<&PathBuf> =
        copies.iter().map(|copy| &copy.to).chain(made.iter().map(|made| &made.to)).collect();
    let mut listing = String::new();
    for path in paths {
        fs::create_dir_all(game.join(path).parent().unwrap_or(&game))?;
        listing += &format!("{name}/{}\n", path.display()).replace('\\', "/");
    }
    for Copied { from, to } in &copies {
        fs::copy(from, game.join(to)).map_err(|cause| format!("cannot copy {}: {cause}", from.display()))?;
        fs::File::options().write(true).open(game.join(to))?.set_modified(from.metadata()?.modified()?)?;
    }
    if platform == Platform::WindowsFromElsewhere {
        // MinGW leaves a table of symbols in each, which is two fifths of its size and which Windows never reads.
        let is_code =
            |path: &&PathBuf| path.extension().is_some_and(|end| end == "exe" || end == "com" || end == "dll");
        let code = copies.iter().map(|copy| &copy.to).filter(is_code);
        run(Command::new("x86_64-w64-mingw32-strip").current_dir(&game).args(code))?;
    }
    for Made { to, bytes } in &made {
        fs::write(game.join(to), bytes)?;
    }
    fs::write(&list, listing)?;
    Ok(list)
}

/// Gives an archive that is whole its name.
fn publish(platform: Platform, name: &str, ending: &str) -> Result<PathBuf> {
    let folder = dist_folder()?;
    let archive = folder.join(format!("sortie-{}-{}.{ending}", env!("CARGO_PKG_VERSION"), platform.name()));
    fs::rename(folder.join(format!("draft.{ending}")), &archive)?;
    eprintln!("The game is in {}, and packed as {}", folder.join(name).display(), archive.display());
    Ok(archive)
}

pub fn pack() -> Result {
    let list = lay_out(Platform::Here, FOLDER)?;
    run(Command::new("tar").current_dir(dist_folder()?).args(["-czf", "draft.tar.gz", "-T"]).arg(list))?;
    publish(Platform::Here, FOLDER, "tar.gz")?;
    Ok(())
}

/// Returns the zip.
pub fn pack_for_windows() -> Result<PathBuf> {
    let list = lay_out(Platform::windows(), WINDOWS_FOLDER)?;
    let folder = dist_folder()?;
    let _ = fs::remove_file(folder.join("draft.zip"));
    if let Some(windows) = env::var_os("SystemRoot") {
        // Windows's own tar writes zips. Git's, which may come first on the path, does not.
        let mut tar = Command::new(Path::new(&windows).join("System32/tar.exe"));
        run(tar.current_dir(folder).args(["-caf", "draft.zip", "-T"]).arg(list))?;
    } else {
        run(Command::new("zip").current_dir(folder).args(["-qX", "draft.zip", "-@"]).stdin(fs::File::open(list)?))?;
    }
    publish(Platform::windows(), WINDOWS_FOLDER, "zip")
}
