//! `mod pack`, `mod install`, `mod list` and `mod remove`. None of them opens a mod's library.

use serde_json::{Value as Json, json};
use sortie_files::{
    entries,
    report::{self, cannot, printable},
};
use sortie_host::{
    mods::{
        self, Mod, State,
        archive::{self, Archive},
        layout,
        manifest::is_same,
        trust::{Trust, TrustRecord},
    },
    session::Context,
};
use sortie_sdk::{prelude::*, words};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// What goes in a mod's zip. Each library is in the folder of its platform.
fn parts(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let placed = |(platform, file): (String, PathBuf)| {
        (format!("plugins/{platform}/{}", file.file_name().unwrap_or_default().display()), file)
    };
    let libraries: BTreeMap<String, PathBuf> = layout::libraries(folder, true).into_iter().map(placed).collect();
    if libraries.is_empty() && layout::crate_name(folder).is_some() {
        let error = Error::new(format_args!("the library of {} has not been built", folder.display()));
        return Err(error.help("run `cargo build --release` there."));
    }
    Ok(layout::contents(folder)?.into_iter().chain(libraries).collect())
}

fn manifest_of(folder: &Path) -> Result<mods::manifest::Manifest> {
    let whole = folder.canonicalize().unwrap_or_default();
    mods::manifest::Manifest::read(folder, &whole.file_name().unwrap_or_default().to_string_lossy())
}

pub fn pack(folder: &Path, out: Option<PathBuf>) -> Result {
    let (manifest, files) = (manifest_of(folder)?, parts(folder)?);
    let out = out.unwrap_or_else(|| folder.join("dist").join(format!("{}-{}.zip", manifest.id, manifest.version)));
    // The top folder names a mod that does not name itself.
    let files = files.into_iter().filter(|(_, real)| real.canonicalize().ok() != out.canonicalize().ok());
    let files: Vec<_> = files.map(|(name, real)| (format!("{}/{name}", manifest.id), real)).collect();
    archive::write(&out, &files)?;
    report::print(std::path::absolute(&out).unwrap_or(out).display());
    Ok(())
}

/// Moves a mod to `removed/`, in case the player had changed it. Only the last of each name is kept.
fn set_aside(home: &Path, source: &Path) -> Result<PathBuf> {
    let aside = home.join("removed").join(source.file_name().unwrap_or_default());
    let _ = fs::remove_dir_all(&aside).or_else(|_| fs::remove_file(&aside));
    fs::create_dir_all(home.join("removed"))
        .and_then(|()| fs::rename(source, &aside))
        .map_err(cannot("move", source))?;
    Ok(aside)
}

pub fn install(context: &Context, source: &Path) -> Result {
    let (home, mods_folder) = (&context.setup.home, context.setup.home.join("mods"));
    let is_in_place =
        source.canonicalize().is_ok_and(|real| real.parent() == mods_folder.canonicalize().ok().as_deref());
    let place = if is_in_place { source.into() } else { copy_in(home, source)? };
    let installed = Mod::read(home, &place, false);
    for seal in &installed.libraries {
        seal.allow(true).and_then(|()| seal.clear(Trust::Crashed))?;
    }
    report::tell(printable(&format!(
        "{} {} is installed in {}",
        installed.id(),
        installed.manifest.version,
        place.display()
    )));
    let all = mods::find(home, &Default::default(), context.setup.mod_lists.clone());
    if let Some(found) = all.iter().find(|found| is_same(found.id(), installed.id()) && !found.is_loaded()) {
        let why = found.status().1;
        report::warning(&Error { message: format!("it will not load yet: {why}").into(), ..why });
    }
    Ok(())
}

/// Puts a zip's or a folder's files in `mods/`, in place of any mod with its id. A failure changes nothing.
fn copy_in(home: &Path, source: &Path) -> Result<PathBuf> {
    let (staged, name);
    if source.is_dir() {
        let files = manifest_of(source).and_then(|manifest| Ok((manifest.id, parts(source)?)))?;
        (staged, name) = (mods::staging(home)?, files.0);
        for (inside, real) in files.1 {
            let to = staged.path().join(inside);
            fs::create_dir_all(to.parent().unwrap_or(home))
                .and_then(|()| fs::copy(&real, &to))
                .map_err(cannot("copy", &real))?;
        }
    } else {
        let mut archive = Archive::open(source)?;
        (staged, name) = (mods::staging(home)?, archive.name.clone());
        archive.unpack(staged.path())?;
    }
    let id = mods::manifest::Manifest::read(staged.path(), &name)?.id;
    let (place, others) = (home.join("mods").join(&id), mods::installed(home));
    if let Some(other) = others.iter().find(|other| other.source == place && !is_same(other.id(), &id)) {
        let error = Error::new(format_args!("{} already holds the mod {:?}", place.display(), other.id()));
        return Err(error.help("give that folder another name."));
    }
    for old in others.iter().filter(|other| is_same(other.id(), &id)) {
        let aside = set_aside(home, &old.source)?;
        report::tell(printable(&format!(
            "the {} that was installed is now in {}",
            old.manifest.version,
            aside.display()
        )));
    }
    fs::create_dir_all(home.join("mods"))
        .and_then(|()| fs::rename(staged.path(), &place))
        .map_err(cannot("write", &place))?;
    Ok(place)
}

pub fn remove(context: &Context, id: &str) -> Result {
    let (home, installed) = (&context.setup.home, mods::installed(&context.setup.home));
    let named: Vec<&Mod> = installed.iter().filter(|found| is_same(found.id(), id)).collect();
    if named.is_empty() {
        let ids: Vec<&str> = installed.iter().map(Mod::id).collect();
        return Err(words::unknown(format_args!("no mod {id:?} is installed"), id, &ids));
    }
    for found in named {
        let aside = set_aside(home, &found.source)?;
        found.libraries.iter().try_for_each(|seal: &TrustRecord| seal.clear(Trust::Approved))?;
        report::tell(printable(&format!("{} is removed. Its files are in {}", found.id(), aside.display())));
    }
    for needy in installed.iter().filter(|other| other.manifest.needs.iter().any(|need| is_same(&need.id, id))) {
        report::warning(&Error::new(format_args!("the mod {:?} needs it, and will not load", needy.id())));
    }
    Ok(())
}

/// The paths that a mod adds to the game's tree. Patches add up, so they replace nothing.
fn supplied(found: &Mod) -> Vec<String> {
    let names = layout::contents(&found.folder).unwrap_or_default().into_iter().map(|(name, _)| name.to_lowercase());
    let names = names.filter(|name| name.contains('/') && !name.ends_with(".patch.toml"));
    names.map(|name| name.strip_prefix("data/").unwrap_or(&name).into()).collect()
}

pub fn list(context: &Context, as_json: bool) -> Result {
    let (mut suppliers, mut listed) = (BTreeMap::<String, &str>::new(), Vec::new());
    let game = sortie_files::Tree::new(vec![context.setup.game.join("data")]);
    for found in &context.setup.mods {
        let mut replaces = serde_json::Map::new();
        for path in if matches!(found.state, State::Loaded) { supplied(found) } else { Vec::new() } {
            let below = suppliers.insert(path.clone(), found.id()).or(game.exists(&path)?.then_some("the game"));
            replaces.extend(below.map(|below| (path, below.into())));
        }
        let ((status, why), version) = (found.status(), found.manifest.version.to_string());
        if !as_json {
            report::print(printable(format!("{:<24} {version:<9} {status:<11} {why}", found.id()).trim_end()));
            for (path, below) in &replaces {
                report::print(printable(&format!(
                    "    {path} replaces the one from {}",
                    below.as_str().unwrap_or_default()
                )));
            }
        }
        let path = found.source.to_string_lossy();
        listed.push(json!({ "id": found.id(), "version": version, "status": status, "about": *why.message, "path": path, "replaces": replaces }));
    }
    if as_json {
        report::print(format_args!("{:#}", Json::from(listed)));
    } else if listed.is_empty() {
        let folder = context.setup.home.join("mods");
        report::tell(format_args!(
            "no mods are {} {}",
            if entries(&folder).is_empty() { "in" } else { "loaded from" },
            folder.display()
        ));
    }
    Ok(())
}
