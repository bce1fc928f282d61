//! Which keys of config the settings screens list, and how they are reset.

use crate::app::App;
use sortie_sdk::{
    abi::host::shell::{Key, Origin},
    prelude::*,
};

/// The section of a key. The host's general keys have none.
pub fn section_of(key: &Key) -> &str {
    key.path.split_once('.').map_or("", |(section, _)| section)
}

/// Whether it sets every switch of a kind at once.
fn is_group_switch(key: &Key) -> bool {
    matches!(&*key.setting.key, "behaviour" | "fixes")
}

/// Whether it is a player's to choose on some screen, or through a profile.
pub fn is_choosable(key: &Key) -> bool {
    let has_own_screen =
        matches!(&*key.setting.key, "enabled" | "profile" | "mods_off") || section_of(key) == "bindings";
    let is_sections_group = is_group_switch(key) && !section_of(key).is_empty();
    !has_own_screen && !is_sections_group
}

/// Whether it has a row.
pub fn is_listed(key: &Key) -> bool {
    is_choosable(key) && !key.setting.is_hidden()
}

pub fn is_set_by_player(key: &Key) -> bool {
    key.origin == Origin::PLAYER
}

/// Takes some keys out of the player's file, with any group switch there that gives one its value.
pub fn reset(app: &App, all: &[Key], keys: &[&Key]) -> Result {
    for key in keys.iter().filter(|key| is_set_by_player(key)) {
        for other in all {
            if is_set_by_player(other) && is_group_switch(other) && other.source == key.source {
                app.reset_config(&other.path)?;
            }
        }
        app.reset_config(&key.path)?;
    }
    Ok(())
}
