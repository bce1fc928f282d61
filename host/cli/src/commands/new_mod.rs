//! `mod new`: copies a template and the SDK's source into a folder.

use super::reference;
use sortie_files::{
    LARGEST_FILE, entries, output, read_text,
    report::{self, cannot, printable},
};
use sortie_host::{
    mods::{self, layout},
    session::Context,
};
use sortie_sdk::{prelude::*, words};
use std::{fs, path::Path};
use toml_edit::DocumentMut;

/// A name as a plugin's id.
fn id_from(folder: &Path) -> Result<String> {
    let name = std::path::absolute(folder)
        .unwrap_or_default()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let refusal =
        || Error::new(format_args!("no id can be made from the name {name:?}")).help("use some letters from a to z.");
    (!words.is_empty()).then(|| words.join("_").chars().take(48).collect()).ok_or_else(refusal)
}

fn files_under(folder: &Path) -> impl Iterator<Item = (String, std::path::PathBuf)> {
    let walk = walkdir::WalkDir::new(folder)
        .into_iter()
        .filter_entry(|entry| entry.file_name() != "target" || entry.depth() == 0);
    walk.flatten().filter(|entry| entry.file_type().is_file()).map(move |entry| {
        (
            entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/"),
            entry.into_path(),
        )
    })
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result {
    fs::create_dir_all(sortie_files::folder_of(path))
        .and_then(|()| fs::write(path, bytes))
        .map_err(cannot("write", path))
}

/// The SDK's crates take their versions from the game's workspace, so they get a workspace with only themselves in it.
fn copy_sdk(source: &Path, to: &Path) -> Result {
    for (name, real) in files_under(&source.join("abi")) {
        let copy = to.join("abi").join(name);
        write(&copy, sortie_files::read(&real, LARGEST_FILE)?)?;
        // With the same times, mods that share a target folder share one build of it.
        let _ = sortie_files::stamp(&real)
            .map(|stamp| fs::File::options().write(true).open(&copy)?.set_modified(stamp.modified));
    }
    let manifest = source.join("Cargo.toml");
    let mut workspace: DocumentMut = read_text(&manifest)?.parse().map_err(cannot("read", &manifest))?;
    workspace.remove("profile");
    if let Some(keys) = workspace.get_mut("workspace").and_then(|table| table.as_table_mut()) {
        ["default-members", "exclude"].into_iter().for_each(|key| drop(keys.remove(key)));
        keys["members"] = toml_edit::value(toml_edit::Array::from_iter(["abi", "abi/sdk", "abi/testkit"]));
        if let Some(all) = keys["dependencies"].as_table_mut() {
            all.retain(|_, dependency| {
                dependency.get("path").and_then(|path| path.as_str()).is_none_or(|path| !path.starts_with("host"))
            });
        }
    }
    write(&to.join("Cargo.toml"), workspace.to_string())
}

pub fn make(context: &Context, folder: &Path, kind: &str) -> Result {
    let (game, id) = (&context.setup.game, id_from(folder)?);
    let (kit, source) = (game.join("kit"), Some(game.join("sdk")).filter(|sdk| sdk.is_dir()).unwrap_or(game.clone()));
    let kinds: Vec<String> =
        entries(&kit.join("templates")).iter().filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect();
    let known = kinds.iter().find(|known| Name::new(known) == Name::new(kind));
    let kind = known.ok_or_else(|| words::unknown(format_args!("there is no kind of mod {kind:?}"), kind, &kinds))?;
    if folder.is_file() || entries(folder).iter().any(|entry| !entry.ends_with(".git")) {
        return Err(Error::new(format_args!("{} is already in use", folder.display())).help("name a new folder."));
    }
    let is_taken =
        context.setup.libraries.iter().any(|library| library.id == id) || sortie_config::HOST_SECTIONS.contains(&&*id);
    let tree = sortie_files::Tree::new(vec![game.join("data")]);
    let is_taken = is_taken
        || ["missions", "ships", "munitions"].iter().any(|kind| tree.exists(&format!("{kind}/{id}.toml")) == Ok(true));
    let id = if is_taken || ["abi", "sdk", "testkit", "sortie"].contains(&&*id) { format!("{id}_mod") } else { id };

    // Each template is a working mod, whose id stands for the new one's.
    let (staged, placeholder) =
        (mods::staging(sortie_files::folder_of(folder))?, format!("my_{}", kind.replace('-', "_")));
    let (to, template) = (staged.path(), kit.join("templates").join(kind));
    let fill = |text: &str| text.replace(&placeholder, &id).replace("my_mod", &id);
    for (name, real) in files_under(&kit.join("common")).chain(files_under(&template)) {
        let bytes = sortie_files::read(&real, LARGEST_FILE)?;
        write(&to.join(fill(&name)), str::from_utf8(&bytes).map_or(bytes.clone(), |text| fill(text).into()))?;
    }
    let shared = read_text(&kit.join("Cargo.toml"))?;
    let shared = shared
        .split_once("[workspace.package]")
        .map_or("", |(_, rest)| rest)
        .replace("\"../sdk/", "\"../")
        .replace("\"../", "\"sdk/");
    let own = read_text(&to.join("Cargo.toml"))?;
    write(&to.join("Cargo.toml"), format!("{own}\n[workspace]\nexclude = [\"sdk\"]\n\n[workspace.package]{shared}"))?;
    write(&to.join("Cargo.lock"), read_text(&kit.join("Cargo.lock"))?)?;
    write(&to.join("clippy.toml"), read_text(&kit.join("clippy.toml"))?)?;
    copy_sdk(&source, &to.join("sdk"))?;
    write(&to.join("sdk/sortie.d.luau"), read_text(&game.join("docs/sortie.d.luau"))?)?;
    for (name, schema) in reference::schemas(&context.setup.schema) {
        write(&to.join(format!("sdk/schemas/{name}.json")), format!("{schema:#}\n"))?;
    }
    let program = toml_edit::Value::from(std::env::current_exe().unwrap_or_default().to_string_lossy().as_ref());
    let config = format!("# The game that this mod's tests run.\n[env]\nSORTIE = {program}\n");
    output::replace(&to.join(".cargo/config.toml"), config.as_bytes())?;

    fs::create_dir_all(folder).map_err(cannot("write", folder))?;
    for entry in entries(to) {
        fs::rename(&entry, folder.join(entry.file_name().unwrap_or_default())).map_err(cannot("write", folder))?;
    }
    let build = if layout::crate_name(folder).is_some() { "    cargo build --release\n" } else { "" };
    let place = printable(&folder.display().to_string());
    report::tell(format_args!(
        "The mod {id} is in {place}. To fly it, go there and run:\n{build}    sortie play {id} --mod . --dev"
    ));
    Ok(())
}
