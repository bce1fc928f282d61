//! A mod's `sdk/`: the SDK's source, and what editors need. `mod new` makes it, and `mod sdk` makes it afresh.

use super::{
    new::{files_under, write},
    pack::manifest_of,
};
use crate::commands::{plugins::subcommand_output, reference::json_schemas};
use sortie_files::{
    LARGEST_FILE, entries, file_name, output, read_text,
    report::{self, cannot, printable},
};
use sortie_host::{
    mods::{staging_folder, warnings},
    session::Context,
    setup::Setup,
    startup::Purpose,
};
use sortie_sdk::prelude::*;
use std::{
    fs::{self, File},
    path::Path,
};
use toml_edit::{DocumentMut, Item};

/// The SDK's crates, by their folders.
const SDK_CRATES: [&str; 4] = ["abi", "abi/egui", "abi/sdk", "abi/testkit"];
/// The files that point editors at `sdk/`. A mod that has its own keeps them.
const EDITOR_SETTINGS: [&str; 2] = [".taplo.toml", ".vscode/settings.json"];

/// `mod sdk`. The mod is loaded, so that what it declares is included.
pub fn refresh_sdk(context: &Context, folder: &Path) -> Result {
    manifest_of(folder)?;
    let mut startup = context.setup.startup.clone();
    startup.purpose = Purpose::Command;
    startup.mods.push(folder.into());
    let context = context.with(&startup);
    let setup = &context.setup;
    warnings::tell_of_mods(&setup.mods, &setup.startup, &setup.notices)?;

    let staged = staging_folder(folder)?;
    write_definitions(setup, &subcommand_output(&context, "luau-types", Vec::new())?, staged.path())?;
    if folder.join("Cargo.toml").is_file() {
        copy_source(setup, staged.path())?;
    }
    let sdk = folder.join("sdk");
    fs::create_dir_all(&sdk).map_err(cannot("write", &sdk))?;
    // Whatever else the author keeps there stays.
    for fresh in entries(staged.path()) {
        let place = sdk.join(file_name(&fresh));
        let moved = if place.exists() { output::exchange(&fresh, &place) } else { output::rename(&fresh, &place) };
        moved.map_err(cannot("write", &place))?;
    }
    for name in EDITOR_SETTINGS {
        if !folder.join(name).exists() {
            write(&folder.join(name), read_text(&setup.game.join("kit/common").join(name))?)?;
        }
    }
    report::tell(printable(&format!("{} is up to date", sdk.display())));
    Ok(())
}

/// Writes the types of scripts, and the schemas of TOML files.
pub fn write_definitions(setup: &Setup, luau_types: &str, to: &Path) -> Result {
    write(&to.join("sortie.d.luau"), format!("{}\n", luau_types.trim_end()))?;
    for (kind, schema) in json_schemas(&setup.schema) {
        write(&to.join(format!("schemas/{kind}.json")), format!("{schema:#}\n"))?;
    }
    Ok(())
}

/// Copies the SDK's crates, as a workspace of their own.
pub fn copy_source(setup: &Setup, to: &Path) -> Result {
    let packed = setup.game.join("sdk");
    let source = if packed.is_dir() { &packed } else { &setup.game };
    for file in files_under(&source.join("abi")) {
        let copy = to.join("abi").join(file.name);
        write(&copy, sortie_files::read(&file.real, LARGEST_FILE)?)?;
        // With the same times, mods that share a target folder share one build of the SDK.
        if let Some(stamp) = sortie_files::stamp(&file.real)
            && let Ok(copy) = File::options().write(true).open(&copy)
        {
            let _ = copy.set_modified(stamp.modified);
        }
    }
    write(&to.join("Cargo.toml"), sdk_workspace(&source.join("Cargo.toml"))?)
}

/// The SDK's crates take their versions from the game's workspace, so they get that with only themselves in it.
fn sdk_workspace(games_manifest: &Path) -> Result<String> {
    let mut manifest: DocumentMut = read_text(games_manifest)?.parse().map_err(cannot("read", games_manifest))?;
    manifest.remove("profile");
    if let Some(workspace) = manifest.get_mut("workspace").and_then(Item::as_table_mut) {
        workspace.remove("default-members");
        workspace.remove("exclude");
        workspace["members"] = toml_edit::value(toml_edit::Array::from_iter(SDK_CRATES));
        if let Some(dependencies) = workspace.get_mut("dependencies").and_then(Item::as_table_mut) {
            dependencies.retain(|_, dependency| {
                let path = dependency.get("path").and_then(Item::as_str);
                path.is_none_or(|path| SDK_CRATES.contains(&path))
            });
        }
    }
    Ok(manifest.to_string())
}
