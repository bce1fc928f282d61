//! `mod install` and `mod remove`.

use super::pack::{distributed_files, manifest_of};
use sortie_files::{
    all_within, entries, file_name, folder_of,
    output::{self, UNFINISHED},
    report::{self, cannot, in_context, printable},
    within,
};
use sortie_host::{
    mods::{
        self, Mod,
        archive::{self, Archive},
        manifest::{Manifest, is_same_id},
    },
    session::Context,
    startup::StartupOptions,
};
use sortie_sdk::{prelude::*, words};
use std::{
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

pub fn install(context: &Context, source: &Path) -> Result {
    let home = &context.setup.home;
    let place = if is_in_mods_folder(home, source) { source.into() } else { copy_in(home, source)? };
    let installed = Mod::read(home, &place, false);
    for record in &installed.libraries {
        record.answer(true)?;
    }
    let Manifest { id, odd_id, version, .. } = &installed.manifest;
    if let Some(warning) = odd_id {
        report::warning(warning);
    }
    report::tell(printable(&format!("{id} {version} is installed in {}", place.display())));

    let at_next_start = mods::find(home, &StartupOptions::default(), context.setup.mod_lists.clone());
    if let Some(left_out) = at_next_start.iter().find(|found| is_same_id(found.id(), id) && !found.is_loaded()) {
        report::warning(&in_context("it will not load yet", &left_out.explanation()));
    }
    Ok(())
}

fn is_in_mods_folder(home: &Path, source: &Path) -> bool {
    let Ok(real) = source.canonicalize() else { return false };
    all_within(home, "mods").iter().any(|folder| folder.canonicalize().is_ok_and(|folder| folder == folder_of(&real)))
}

/// A mod's files in a folder of their own, ready to be moved into place.
struct StagedMod {
    folder: TempDir,
    /// What the mod is called, if it does not say.
    name: String,
}

fn stage_folder(home: &Path, source: &Path) -> Result<StagedMod> {
    let name = manifest_of(source)?.id;
    let files = distributed_files(source)?;
    archive::check_packable(source, &files)?;
    let folder = mods::staging_folder(home)?;
    for file in files {
        let copy = folder.path().join(file.name);
        fs::create_dir_all(folder_of(&copy)).map_err(cannot("copy", &file.real))?;
        fs::copy(&file.real, &copy).map_err(cannot("copy", &file.real))?;
    }
    Ok(StagedMod { folder, name })
}

fn stage_zip(home: &Path, source: &Path) -> Result<StagedMod> {
    let mut archive = Archive::open(source)?;
    let folder = mods::staging_folder(home)?;
    archive.unpack(folder.path())?;
    Ok(StagedMod { folder, name: archive.name })
}

/// Puts a zip's or a folder's files in `mods/`, in place of any mod with its id. A failure changes nothing,
/// and a kill leaves the old version or the new one there.
fn copy_in(home: &Path, source: &Path) -> Result<PathBuf> {
    let _lock = output::lock_folder(home);
    remove_unfinished_folders(home);
    let staged = if source.is_dir() { stage_folder(home, source)? } else { stage_zip(home, source)? };
    let id = Manifest::read(staged.folder.path(), &staged.name)?.id;
    let place = within(home, "mods").join(&id);
    let installed = mods::installed(home);
    if let Some(other) = installed.iter().find(|other| other.source == place && !is_same_id(other.id(), &id)) {
        let error = Error::new(format_args!("{} already holds the mod {:?}", place.display(), other.id()));
        return Err(error.help("give that folder another name."));
    }
    let old_versions: Vec<&Mod> = installed.iter().filter(|other| is_same_id(other.id(), &id)).collect();
    if let Some(old) = old_versions.iter().find(|old| old.source == place) {
        // The new version goes where the old one is to end up, and then the two change places in one step.
        let aside = make_room_aside(home, &place)?;
        output::rename(staged.folder.path(), &aside).map_err(cannot("write", &aside))?;
        output::exchange(&aside, &place).map_err(cannot("write", &place))?;
        tell_of_old_version(old, &aside);
    } else {
        output::make_folder_of(&place)?;
        output::rename(staged.folder.path(), &place).map_err(cannot("write", &place))?;
    }
    for old in old_versions.iter().filter(|old| old.source != place) {
        tell_of_old_version(old, &set_aside(home, &old.source)?);
    }
    Ok(place)
}

/// Deletes what an installation that was killed has left.
fn remove_unfinished_folders(home: &Path) {
    for entry in entries(home) {
        if file_name(&entry).starts_with(UNFINISHED) {
            let _ = fs::remove_dir_all(entry);
        }
    }
}

fn tell_of_old_version(old: &Mod, aside: &Path) {
    let version = &old.manifest.version;
    report::tell(printable(&format!("the {version} that was installed is now in {}", aside.display())));
}

/// A mod's place in `removed/`, with nothing there. Only the last of each name is kept.
fn make_room_aside(home: &Path, source: &Path) -> Result<PathBuf> {
    let removed = within(home, "removed");
    let aside = removed.join(source.file_name().unwrap_or_default());
    let _ = if aside.is_dir() { fs::remove_dir_all(&aside) } else { fs::remove_file(&aside) };
    fs::create_dir_all(removed).map_err(cannot("move", source))?;
    Ok(aside)
}

/// Moves a mod to `removed/`, in case the player had changed it.
fn set_aside(home: &Path, source: &Path) -> Result<PathBuf> {
    let aside = make_room_aside(home, source)?;
    output::rename(source, &aside).map_err(cannot("move", source))?;
    Ok(aside)
}

pub fn remove(context: &Context, id: &str) -> Result {
    let home = &context.setup.home;
    let installed = mods::installed(home);
    let named: Vec<&Mod> = installed.iter().filter(|found| is_same_id(found.id(), id)).collect();
    if named.is_empty() {
        let ids: Vec<&str> = installed.iter().map(Mod::id).collect();
        return Err(words::unknown(format_args!("no mod {id:?} is installed"), id, &ids));
    }
    for found in named {
        let aside = set_aside(home, &found.source)?;
        for record in &found.libraries {
            record.forget_approval()?;
        }
        report::tell(printable(&format!("{} is removed. Its files are in {}", found.id(), aside.display())));
    }
    for other in &installed {
        if other.manifest.needs.iter().any(|need| is_same_id(&need.id, id)) {
            report::warning(&Error::new(format_args!("the mod {:?} needs it, and will not load", other.id())));
        }
    }
    Ok(())
}
