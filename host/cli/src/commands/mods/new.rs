//! `mod new`: copies a template and the SDK's source into a folder.

use super::sdk;
use sortie_config::HOST_SECTIONS;
use sortie_files::{
    LARGEST_FILE, Tree, entries, file_name, folder_of, output,
    portable::is_device_name,
    read_text,
    report::{self, cannot, printable},
};
use sortie_host::{
    mods::{archive::ModEntry, layout, staging_folder},
    session::Context,
    setup::Setup,
};
use sortie_sdk::{prelude::*, words};
use std::{fs, path::Path};
use walkdir::WalkDir;

/// In letters.
const LONGEST_ID: usize = 48;
/// A mod's crate is named for its id, so these would clash with the SDK's.
const RESERVED_IDS: [&str; 4] = ["abi", "sdk", "testkit", "sortie"];

pub fn new(context: &Context, folder: &Path, kind: &str) -> Result {
    let setup = &context.setup;
    let mut id = id_from(folder)?;
    let kit = setup.game.join("kit");
    let kind = find_kind(&kit, kind)?;
    if folder.is_file() || entries(folder).iter().any(|entry| !entry.ends_with(".git")) {
        return Err(Error::new(format_args!("{} is already in use", folder.display())).help("name a new folder."));
    }
    if is_taken(setup, &id) {
        id += "_mod";
    }

    let staged = staging_folder(folder_of(folder))?;
    copy_template(&kit, &kind, &id, staged.path())?;
    make_workspace(&kit, staged.path())?;
    let sdk_folder = staged.path().join("sdk");
    sdk::copy_source(setup, &sdk_folder)?;
    sdk::write_definitions(setup, &read_text(&setup.game.join("docs/sortie.d.luau"))?, &sdk_folder)?;
    point_tests_at_this_game(staged.path())?;
    fs::create_dir_all(folder).map_err(cannot("write", folder))?;
    for entry in entries(staged.path()) {
        fs::rename(&entry, folder.join(file_name(&entry))).map_err(cannot("write", folder))?;
    }

    let place = printable(&folder.display().to_string());
    let build = if layout::crate_name(folder).is_some() { "    cargo build --release\n" } else { "" };
    report::tell(format_args!(
        "The mod {id} is in {place}. To fly it, go there and run:\n{build}    sortie play {id} --mod . --dev"
    ));
    Ok(())
}

/// A folder's name as a plugin's id.
fn id_from(folder: &Path) -> Result<String> {
    let name = file_name(&std::path::absolute(folder).unwrap_or_default()).to_lowercase();
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || name.chars().any(|letter| letter.is_alphanumeric() && !letter.is_ascii()) {
        let error = Error::new(format_args!("no id can be made from the name {name:?}"));
        return Err(error.help("use letters from a to z, digits, - and _. You can rename the folder afterwards."));
    }
    let id: String = words.join("_").chars().take(LONGEST_ID).collect();
    if is_device_name(&name) || is_device_name(&id) {
        let error = Error::new(format_args!("Windows keeps the name {name:?} for a device, so no mod can have it"));
        return Err(error.help("choose another name."));
    }
    Ok(id)
}

/// The name of the template of a kind of mod.
fn find_kind(kit: &Path, wanted: &str) -> Result<String> {
    let kinds: Vec<String> = entries(&kit.join("templates")).iter().map(|path| file_name(path)).collect();
    match kinds.iter().find(|kind| Name::new(kind) == Name::new(wanted)) {
        Some(kind) => Ok(kind.clone()),
        None => Err(words::unknown(format_args!("there is no kind of mod {wanted:?}"), wanted, &kinds)),
    }
}

/// A template's plugin and data files are named for the mod's id, and must not replace any of the game's.
fn is_taken(setup: &Setup, id: &str) -> bool {
    let data = setup.game.join("data");
    let tree = Tree::new(vec![data.clone()]);
    let has_file_for_id = |folder: &Path| tree.exists(&format!("{}/{id}.toml", file_name(folder))) == Ok(true);
    RESERVED_IDS.contains(&id)
        || HOST_SECTIONS.contains(&id)
        || setup.libraries.iter().any(|library| library.id == id)
        || entries(&data).iter().any(|folder| has_file_for_id(folder))
}

/// Every file under a folder, but for what cargo has built there.
pub fn files_under(folder: &Path) -> Vec<ModEntry> {
    let mut files = Vec::new();
    let walk =
        WalkDir::new(folder).into_iter().filter_entry(|entry| entry.depth() == 0 || entry.file_name() != "target");
    for entry in walk.flatten() {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            files.push(ModEntry { name, real: entry.into_path() });
        }
    }
    files
}

pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result {
    output::make_folder_of(path)?;
    fs::write(path, bytes).map_err(cannot("write", path))
}

/// Each template is a working mod, whose own id is replaced by the new one.
fn copy_template(kit: &Path, kind: &str, id: &str, to: &Path) -> Result {
    let templates_id = format!("my_{}", kind.replace('-', "_"));
    let with_new_id = |text: &str| text.replace(&templates_id, id).replace("my_mod", id);
    for folder in [kit.join("common"), kit.join("templates").join(kind)] {
        for file in files_under(&folder) {
            let copy = to.join(with_new_id(&file.name));
            let bytes = sortie_files::read(&file.real, LARGEST_FILE)?;
            match str::from_utf8(&bytes) {
                Ok(text) => write(&copy, with_new_id(text))?,
                Err(_) => write(&copy, &bytes)?,
            }
        }
    }
    Ok(())
}

/// A template is a member of the kit's workspace. The mod becomes a workspace of its own, with the same settings.
fn make_workspace(kit: &Path, to: &Path) -> Result {
    let kits_manifest = read_text(&kit.join("Cargo.toml"))?;
    let shared = kits_manifest.split_once("[workspace.package]").map_or("", |(_, rest)| rest);
    // The SDK is at `../abi` from the kit in the source tree, and at `../sdk/abi` in a packed game.
    let shared = shared.replace("\"../sdk/", "\"../").replace("\"../", "\"sdk/");
    let own = read_text(&to.join("Cargo.toml"))?;
    write(&to.join("Cargo.toml"), format!("{own}\n[workspace]\nexclude = [\"sdk\"]\n\n[workspace.package]{shared}"))?;
    for name in ["Cargo.lock", "clippy.toml"] {
        write(&to.join(name), read_text(&kit.join(name))?)?;
    }
    Ok(())
}

fn point_tests_at_this_game(to: &Path) -> Result {
    let program = std::env::current_exe().unwrap_or_default();
    let quoted = toml_edit::Value::from(program.to_string_lossy().as_ref());
    write(&to.join(".cargo/config.toml"), format!("# The game that this mod's tests run.\n[env]\nSORTIE = {quoted}\n"))
}
