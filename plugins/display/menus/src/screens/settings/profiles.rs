//! Choosing a profile, and saving the settings as a new one.

use super::keys::{is_choosable, is_listed, reset, section_of};
use crate::{
    app::{App, text_list},
    page::{Page, WARNING},
    words::{file_stem, is_same_name},
};
use sortie_sdk::{
    abi::{host::shell::Key, root::Kind},
    prelude::*,
    words::spoken,
};
use toml::{Table, toml};

/// The key of config that lists the profiles in use.
const PROFILE: &str = "profile";
const HELP: [&str; 2] = [
    tr!("A whole set of settings at once. Your own changes lie over it."),
    tr!(
        "Original plays and looks as the original did, and strict has its faults too. Low is for slow machines. Calm has \
        less flashing and no shaking."
    ),
];

/// The row that chooses one of the profiles, or none.
pub fn profile_row(page: &mut Page, keys: &[Key], profiles: &[String]) -> Result {
    let in_use = keys.iter().find(|key| &*key.path == PROFILE).and_then(|key| key.value.items().last()?.text());
    let index_in_use = in_use.and_then(|in_use| profiles.iter().position(|name| is_same_name(name, in_use)));
    let mut titles = vec![tr!("Automatic").to_owned()];
    titles.extend(profiles.iter().map(|name| spoken(name)));
    let mut chosen = index_in_use.map_or(0, |index| index + 1);
    if page.choice(tr!("Profile"), &mut chosen, &titles) {
        match chosen.checked_sub(1) {
            Some(index) => page.app.set_config(PROFILE, text_list([profiles[index].clone()]))?,
            None => page.app.reset_config(PROFILE)?,
        }
    }
    page.help(tr!("Profile"), &HELP);
    Ok(())
}

/// If the player's own settings hide any of the profile's, this says so and offers to clear them.
pub fn overrides_row(page: &mut Page, keys: &[Key]) -> Result {
    let overrides: Vec<&Key> = keys.iter().filter(|key| key.hides_profile && is_listed(key)).collect();
    if overrides.is_empty() {
        return Ok(());
    }
    if page.entry(tr!("Clear my overrides"), &overrides.len().to_string(), WARNING) {
        reset(page.app, keys, &overrides)?;
    }
    let paths: Vec<&str> = overrides.iter().map(|key| &*key.path).collect();
    page.paragraph(&tr!("Your own settings override the profile's: {settings}", settings = paths.join(", ")), WARNING);
    Ok(())
}

fn to_toml(value: &Value) -> Option<toml::Value> {
    match value {
        Value::Bool(truth) => Some((*truth).into()),
        Value::Int(whole) => Some((*whole).into()),
        Value::Number(number) => Some((*number).into()),
        Value::Text(text) => Some(text.to_string().into()),
        Value::List(items) => Some(toml::Value::Array(items.iter().filter_map(to_toml).collect())),
        _ => None,
    }
}

/// Every switch is saved, so that it holds over whatever lies below the profile. Other keys are if they have changed.
fn belongs_in_profile(key: &Key) -> bool {
    let is_switch = matches!(key.setting.kind, Kind::FIX | Kind::IMPROVEMENT);
    is_choosable(key) && !section_of(key).is_empty() && (is_switch || key.value != key.setting.default)
}

fn profile_file(keys: &[Key]) -> Table {
    let mut file = toml! { format = 1 };
    for key in keys.iter().filter(|key| belongs_in_profile(key)) {
        let Some(value) = to_toml(&key.value) else { continue };
        let section = file.entry(section_of(key)).or_insert(Table::new().into());
        if let Some(section) = section.as_table_mut() {
            section.insert(key.setting.key.to_string(), value);
        }
    }
    file
}

/// Saves the settings as a profile of the player's, under a name that they have typed, and chooses it.
pub fn save_as(app: &App, keys: &[Key], profiles: &[String], typed_name: &str) -> Result {
    let name = file_stem(typed_name)?;
    if profiles.contains(&name) {
        return Err(Error::new(tr!("There is a profile of that name already.")));
    }
    let path = format!("profiles/{name}.toml");
    app.shell.store(path.as_str().into(), profile_file(keys).to_string().as_str().into())?;
    app.set_config(PROFILE, text_list([name]))
}
