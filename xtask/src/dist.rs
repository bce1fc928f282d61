//! Packs what has been built into a folder that can be moved anywhere.

use crate::{Result, as_shipped, licences, output, root, run, sortie};
use std::{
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

/// Each file that is copied, and its path in the game's folder.
fn copies() -> Result<Vec<(PathBuf, PathBuf)>> {
    let (built, program) = (output()?, format!("sortie{EXE_SUFFIX}"));
    let mut copies = vec![(built.join(&program), PathBuf::from(&program))];
    copies.extend(plugin_files()?.into_iter().map(|file| (built.join(&file), Path::new("plugins").join(file))));
    // Windows has no SDL2 of its own, so a copy that has been put beside the build goes with it.
    copies.extend(
        ["SDL2.dll", "SDL2.txt"]
            .map(|name| (built.join(name), name.into()))
            .into_iter()
            .filter(|(file, _)| file.exists()),
    );
    let sets: [(&str, &[&str]); 2] = [
        ("", &["README.md", "LICENSE-MIT", "LICENSE-APACHE", "config", "data", "docs", "kit", "examples"]),
        ("sdk", &["Cargo.toml", "abi"]),
    ];
    for (folder, source) in
        sets.into_iter().flat_map(|(folder, names)| names.iter().map(move |name| (folder, root().join(name))))
    {
        for file in if source.is_dir() { files_under(&source)? } else { vec![source] } {
            copies.push((file.clone(), Path::new(folder).join(file.strip_prefix(root())?)));
        }
    }
    let desktop =
        [("start.sh", "start.sh"), ("sortie.desktop", "share/sortie.desktop"), ("sortie.svg", "share/sortie.svg")];
    copies.extend(
        desktop
            .into_iter()
            .filter(|_| OS == "linux")
            .map(|(from, to)| (root().join("packaging").join(from), to.into())),
    );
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
    let (copies, made, folder) = (copies()?, made()?, output()?.with_file_name("dist"));
    let (dist, list) = (folder.join("sortie"), folder.join("packed.txt"));
    // What a player has added stays, but not a shipped file that no longer exists.
    for old in fs::read_to_string(&list).unwrap_or_default().lines() {
        let _ = fs::remove_file(folder.join(old));
    }
    let names: std::collections::BTreeSet<&PathBuf> =
        copies.iter().map(|(_, to)| to).chain(made.iter().map(|(to, _)| to)).collect();
    names.iter().try_for_each(|name| fs::create_dir_all(dist.join(name).parent().unwrap_or(&dist)))?;
    for (from, to) in &copies {
        fs::copy(from, dist.join(to)).map_err(|cause| format!("cannot copy {}: {cause}", from.display()))?;
        fs::File::options().write(true).open(dist.join(to))?.set_modified(from.metadata()?.modified()?)?;
    }
    made.iter().try_for_each(|(to, bytes)| fs::write(dist.join(to), bytes))?;
    fs::write(
        &list,
        names.iter().map(|name| format!("sortie/{}\n", name.display()).replace('\\', "/")).collect::<String>(),
    )?;
    // Only what is listed is packed, and never what a player has added.
    run(Command::new("tar").current_dir(&folder).args(["-czf", "draft.tar.gz", "-T", "packed.txt"]))?;
    fs::rename(folder.join("draft.tar.gz"), archive()?)?;
    eprintln!("The game is in {}, and packed as {}", dist.display(), archive()?.display());
    Ok(())
}
