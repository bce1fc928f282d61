//! `sortie edit`, which opens the plugin `editor` over an empty mission.

use super::game_window::GameWindow;
use sortie_files::{file_name, report::cannot};
use sortie_host::session::Context;
use sortie_sdk::{abi::host::shell::FrontRef, events::requests::Fly, options, prelude::*};
use std::path::Path;

/// The name of the editor's front, and the option that tells it what to open.
const EDITOR: &str = "editor";
const EDITING: &str = "editing";

pub fn edit(context: &Context, mission: Option<&Path>) -> Result {
    let editing = mission.map(|mission| name_for_editor(context, mission)).transpose()?.unwrap_or_default();
    let window = GameWindow::open(context, None)?;
    let mut start_options = Fields::default().with(EDITING, editing);
    options::FROM_MENU.write(&mut start_options, true);
    let stage = Fly { mission: EDITOR.into(), text: Some("".into()), unrecorded: true, ..Fly::default() };
    let loaded = window.fly(stage, start_options)?;
    if loaded.run.mission.registry.named::<FrontRef>(EDITOR).is_none() {
        return Err(Error::new("the plugin editor is not running").help("`sortie plugins list` says why."));
    }
    window.show(loaded)
}

/// A file is edited where it is, as `given/FILE`. One of the game's or the player's missions goes by its name, so that
/// the editor copies the one and finds the other's radio lines.
fn name_for_editor(context: &Context, mission: &Path) -> Result<String> {
    let is_toml = mission.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if !is_toml && mission.components().count() == 1 {
        return Ok(mission.to_string_lossy().into());
    }
    if !is_toml {
        return Err(
            Error::new(format_args!("{} is no mission", mission.display())).help("give a name, or a .toml file.")
        );
    }
    let parent = mission.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let folder = parent.canonicalize().map_err(cannot("open", parent))?;
    let is_missions_of = |root: &Path| root.join("data/missions").canonicalize().is_ok_and(|own| own == folder);
    if is_missions_of(&context.setup.game) || is_missions_of(&context.setup.home) {
        return Ok(mission.file_stem().unwrap_or_default().to_string_lossy().into());
    }
    context.shell.given_folder.replace(Some(folder));
    Ok(format!("given/{}", file_name(mission)))
}
