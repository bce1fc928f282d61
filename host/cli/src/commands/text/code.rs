//! The strings of the program and of its plugins: those that `tr!` has marked, and those that they declare.

use super::catalogue::{Catalogue, Origin};
use sortie_config::Declared;
use sortie_files::{LARGEST_FILE, report::cannot};
use sortie_host::{
    loader::{Library, Owner},
    mission::Mission,
    session::Context,
};
use sortie_sdk::{
    abi::root::Form, console::ConsoleCommandRef, paint::CameraViewRef, prelude::*, words::spoken_control,
};
use std::path::Path;

/// `tr!` leaves a record that starts with the byte 1 and this, and then has a source file, a singular and a text.
/// Each of the four ends with a zero byte.
const RECORD_MARK: &[u8] = b"sortie.text";

pub fn gather(context: &Context, catalogue: &mut Catalogue) -> Result {
    let setup = &context.setup;
    let program = std::env::current_exe().map_err(cannot("find", Path::new("sortie")))?;
    add_marked(catalogue, &program, None)?;
    let idle = context.idle()?;
    for (index, library) in setup.libraries.iter().enumerate() {
        if let Some(manifest) = library.manifest() {
            catalogue.add(
                &Origin::in_interface(mod_of(library), format!("the plugin {}", library.id)),
                &manifest.description,
                None,
            );
            add_marked(catalogue, &library.path, mod_of(library))?;
            add_provided(catalogue, &idle, index, mod_of(library))?;
        }
    }

    let owner_of = |is_own: &dyn Fn(&Library) -> bool| setup.libraries.iter().rfind(|own| is_own(own)).and_then(mod_of);
    for key in &setup.schema.keys {
        if key.section == "bindings" {
            let declares = |library: &Library| {
                library.manifest().is_some_and(|own| own.actions.iter().any(|action| action.name == key.setting.key))
            };
            let origin = Origin::in_interface(owner_of(&declares), "the actions under Controls");
            catalogue.add(&origin, &key.setting.help, None);
        } else {
            add_setting(catalogue, key, owner_of(&|library| library.id == *key.section));
        }
    }
    let profiles = Origin::in_interface(None, "the names of profiles");
    for profile in setup.config_layers().profile_files() {
        catalogue.add_spoken(&profiles, &profile.name);
    }
    add_controls(context, catalogue)
}

fn mod_of(library: &Library) -> Option<&str> {
    match &library.owner {
        Owner::Mod(id) => Some(id),
        Owner::Game | Owner::Player => None,
    }
}

/// Adds the records that a program or a library holds.
fn add_marked(catalogue: &mut Catalogue, path: &Path, mod_id: Option<&str>) -> Result {
    let bytes = sortie_files::read(path, LARGEST_FILE)?;
    let mut records = Vec::new();
    for (start, _) in bytes.iter().enumerate().filter(|(_, byte)| **byte == 1) {
        let Some([0, rest @ ..]) = bytes[start + 1..].strip_prefix(RECORD_MARK) else { continue };
        let fields: Vec<&str> = rest.split(|byte| *byte == 0).take(3).flat_map(str::from_utf8).collect();
        if let [file, singular, english] = fields[..] {
            records.push((file.replace('\\', "/"), english, singular));
        }
    }
    records.sort();
    for (file, english, singular) in records {
        // A mod's library has the SDK's strings too, which are the game's.
        let origin = Origin::in_interface(mod_id.filter(|_| !file.contains("sdk/src/")), file);
        catalogue.add(&origin, english, Some(singular).filter(|singular| !singular.is_empty()));
    }
    Ok(())
}

/// Adds the names of a plugin's views, and the help of its console commands.
fn add_provided(catalogue: &mut Catalogue, idle: &Mission, library: usize, mod_id: Option<&str>) -> Result {
    for provided in idle.registry.provided_by(library) {
        if provided.interface == CameraViewRef::ID {
            catalogue.add_spoken(&Origin::in_interface(mod_id, "the names of the camera's views"), &provided.name);
        } else if provided.interface == ConsoleCommandRef::ID
            && let Some(command) = idle.registry.named::<ConsoleCommandRef>(&provided.name)
        {
            let about = command.about()?;
            let origin = Origin::in_interface(mod_id, "the console's commands, whose words in quotes stay English");
            catalogue.add(&origin, &about.help, None);
            catalogue.add_spoken(&origin, &about.post);
        }
    }
    Ok(())
}

fn add_setting(catalogue: &mut Catalogue, key: &Declared, mod_id: Option<&str>) {
    let setting = &key.setting;
    if setting.is_hidden() || key.is_plugin_switch() || (key.is_group_switch() && !key.section.is_empty()) {
        return;
    }
    let origin = Origin::in_interface(mod_id, format!("the setting {}", key.path));
    catalogue.add_spoken(&origin, &key.section);
    catalogue.add_spoken(&origin, &setting.key);
    catalogue.add(&origin, &setting.help, None);
    if setting.form == Form::TEXT && !setting.list {
        for choice in &setting.choices {
            catalogue.add_spoken(&origin, choice);
        }
    }
}

/// Adds the name of each control that the game or a profile binds.
fn add_controls(context: &Context, catalogue: &mut Catalogue) -> Result {
    let mut controls: Vec<String> = Vec::new();
    for action in &context.setup.schema.actions {
        controls.extend(action.keys.iter().map(ToString::to_string));
    }
    for file in sortie_files::entries_within(&context.setup.game.join("config"), "bindings") {
        let file = sortie_files::read_toml(&file)?;
        for action in file.get("bindings").iter().flat_map(|bindings| &bindings.children) {
            controls.extend(action.children.iter().filter_map(|control| control.value.text()).map(String::from));
        }
    }
    let origin = Origin::in_interface(None, "the names of keys and buttons");
    let mut names: Vec<String> = controls.iter().map(|control| spoken_control(control)).collect();
    names.sort();
    for name in names {
        let key =
            name.split_once('+').map_or(&*name, |(modifier, key)| if modifier.contains(' ') { &name } else { key });
        catalogue.add_spoken(&origin, key);
    }
    Ok(())
}
