//! Warns of the files and folders that nothing reads, and says where each may belong.

use super::{
    checker::Checker,
    file_kind::{folder_for, kind_of},
    reader::{Reader, Subject, TEXT, ending_of},
};
use sortie_files::{Tree, entries, file_name};
use sortie_host::mods::{archive::ModEntry, layout};
use sortie_sdk::{prelude::*, words};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

/// The folder of what is for people to read.
const DOCS: &str = "docs";
/// The game's folder of old files, which only recordings read.
const PAST: &str = "past";
const MISSIONS: &str = "missions";
const NOTE_ENDINGS: [&str; 3] = ["md", "txt", "pdf"];
const LICENCE_NAMES: [&str; 3] = ["license", "licence", "copying"];
/// The TOML files at a mod's top that the game reads.
const TOP_FILES: [&str; 2] = ["mod.toml", "config.toml"];

/// Whether a path of the tree is that of a manual, a note or a licence.
pub fn is_for_people(path: &str) -> bool {
    let name = file_name(Path::new(path));
    // An editor may have added its own ending, as in `a.toml.txt`.
    let is_note = NOTE_ENDINGS.contains(&&*ending_of(&name)) && name.matches('.').count() == 1;
    let is_in_docs = path.split('/').next() == Some(DOCS);
    let is_licence = !name.contains('.') && LICENCE_NAMES.iter().any(|start| name.starts_with(start));
    is_note || is_in_docs || is_licence
}

/// Warns of each of a folder's files that nothing reads. `untaken` are those that no inspector took.
pub fn warn_of(checker: &Checker, root: &Path, untaken: &[Subject]) -> Result {
    let known = known_folders(checker)?;
    let has_errors = !checker.problems.errors().is_empty();
    // The folders that nothing knows, and the files in each.
    let mut strange: BTreeMap<&str, Vec<&Subject>> = BTreeMap::new();
    for subject in untaken {
        if is_read(checker, root, subject, &known)? {
            continue;
        }
        if !subject.folder.is_empty() && !known.contains(&subject.folder) {
            strange.entry(&subject.folder).or_default().push(subject);
        } else if !has_errors {
            // After an error, what would have read the file may not have got so far.
            checker.problems.add_warning(unread_file(checker, subject)?);
        }
    }
    for (folder, files) in strange {
        checker.problems.add_warning(unread_folder(folder, &files, &known));
    }
    warn_of_top_files(checker, root)
}

/// The folders that the game has, or that a plugin looks over.
fn known_folders(checker: &Checker) -> Result<BTreeSet<String>> {
    let mut folders = BTreeSet::from_iter(checker.inspected_folders()?);
    folders.insert(TEXT.into());
    for entry in entries(&checker.context.setup.data()) {
        if entry.is_dir() {
            folders.insert(file_name(&entry));
        }
    }
    Ok(folders)
}

fn is_read(checker: &Checker, root: &Path, subject: &Subject, known: &BTreeSet<String>) -> Result<bool> {
    let idle = checker.idle()?;
    if subject.folder == PAST || checker.problems.is_read_by_another(&subject.path) {
        return Ok(true);
    }
    if replaces_a_file(checker, root, &subject.path)? {
        return Ok(true);
    }
    let Some(reader) = Reader::of(idle, subject) else { return Ok(false) };
    let ending = ending_of(&subject.path);
    let data_keys = &checker.context.setup.schema.data_keys;
    let is_for_this_kind = |folder: &String| data_keys.kind_in(folder) == Some(&subject.kind);
    Ok(match reader.own_folder() {
        Some(folder) => subject.folder == folder,
        // A kind that has no known folder is a mod's own, which may be in any that is named for it.
        None if ending == "toml" => known.contains(&subject.folder) || !known.iter().any(is_for_this_kind),
        // What is beside the missions, and is not one, is only read by a mission that names it.
        None if subject.folder == MISSIONS => idle.reader_of(&ending).is_some(),
        None => known.contains(&subject.folder),
    })
}

/// Whether the game, a volume or another mod has a file at the same path.
fn replaces_a_file(checker: &Checker, root: &Path, path: &str) -> Result<bool> {
    let setup = &checker.context.setup;
    let mut roots = vec![setup.data()];
    roots.extend(setup.loaded_mods().filter(|found| found.folder != root).flat_map(|found| found.roots()));
    roots.retain(|other| other != root);
    let volumes = checker.idle()?.content.tree.volumes();
    let is_in_volume = volumes.iter().any(|volume| volume.exists(path.into()) == Ok(true));
    Ok(is_in_volume || (!roots.is_empty() && Tree::new(roots).exists(path)?))
}

fn unread_file(checker: &Checker, subject: &Subject) -> Result<Error> {
    let idle = checker.idle()?;
    let Subject { path, folder, .. } = subject;
    let reader = Reader::of(idle, subject);
    let help = if let Some(own_folder) = reader.and_then(Reader::own_folder) {
        format!("move it to {own_folder}/.")
    } else if folder.is_empty() {
        "move it into the folder for its kind of file, such as missions/.".into()
    } else if folder == MISSIONS && reader.is_some() {
        "name it in a mission, or delete it.".into()
    } else {
        let games_files = entries(&checker.context.setup.data().join(folder));
        let endings: BTreeSet<String> = games_files.iter().map(|file| ending_of(&file_name(file))).collect();
        if endings.is_empty() {
            "check its ending, or delete it.".into()
        } else {
            format!("the game's own files in {folder}/ end in {}.", words::one_of(endings.iter().map(String::as_str)))
        }
    };
    Ok(Error::new(format_args!("nothing reads {path}")).help(help))
}

fn unread_folder(folder: &str, files: &[&Subject], known: &BTreeSet<String>) -> Error {
    let what = match files {
        [only] => only.path.clone(),
        _ => format!("{} and {} more in {folder}/", files[0].path, files.len() - 1),
    };
    let help = match words::nearest(folder, known.iter().map(String::as_str)) {
        Some(near) => format!("did you mean the folder {near:?}?"),
        None => {
            format!("what is for people goes in {DOCS}/. A plugin that reads {folder}/ should provide an inspector.")
        }
    };
    Error::new(format_args!("nothing reads {what}")).help(help)
}

/// Warns of each data file that lies beside `mod.toml`, outside any folder.
fn warn_of_top_files(checker: &Checker, root: &Path) -> Result {
    for ModEntry { name, real } in layout::contents(root)? {
        let is_stray = !name.contains('/') && ending_of(&name) == "toml" && !TOP_FILES.contains(&&*name.to_lowercase());
        // The files of other tools have none of the game's keys.
        if is_stray
            && let Ok(kind) = kind_of(checker, &real, "")
            && kind != "mod"
        {
            let help = format!("move it to data/{}/.", folder_for(checker, &kind));
            checker.problems.add_warning(Error::new(format_args!("nothing reads {name}")).help(help));
        }
    }
    Ok(())
}
