//! The commands that read and change what files in `declarations/` declare.

use sortie_sdk::{
    check::provide_names,
    command::{Command, OBJECTS, Query, Sort},
    declared::DeclaredSetting,
    export::Provide,
    prelude::*,
    words,
};
use std::rc::Rc;

pub const READ: &str = "setting";
pub const CHANGE: &str = "set_setting";
/// The kind of name that `sortie check` looks a setting up as.
const NAMES: &str = "declared_settings";

pub fn provide(host: &Host) -> Result {
    let settings: Rc<[DeclaredSetting]> = DeclaredSetting::all(host).into();
    let known = settings.clone();
    provide_names(host, NAMES, move |_, path| find(&known, path).map(drop))?;

    let help = "The value of a setting that a file in declarations/ declares, such as \"gun_heat.scale\".\n\
                For a personal one, name a player's ship.";
    Command::query(READ, help, move |query| value_for_simulation(&settings, *query))
        .takes("path", Sort::TEXT)
        .naming(NAMES)
        .may_take("player", Sort::TEXT)
        .naming(OBJECTS)
        .gives(Sort::ANY)
        .provide(host)?;

    // Pages have a function of this name in its place. The command gives it its types and its checks.
    let help = "Saves a new value for such a setting, or with nil its default. Only a page in pages/ can call it.";
    let refusal =
        || Error::new("only a page can change a setting").help("use `publish` for a value that changes in flight.");
    Command::new(CHANGE, help, move |_| Err(refusal()))
        .takes("path", Sort::TEXT)
        .naming(NAMES)
        .may_take("value", Sort::ANY)
        .provide(host)
}

pub fn find<'a>(settings: &'a [DeclaredSetting], path: &str) -> Result<&'a DeclaredSetting> {
    if let Some(setting) = settings.iter().find(|setting| setting.path == path) {
        return Ok(setting);
    }
    Err(unknown(path, settings))
}

fn unknown(path: &str, settings: &[DeclaredSetting]) -> Error {
    let known: Vec<&str> = settings.iter().map(|setting| setting.path.as_str()).collect();
    let error = format!("no file in declarations/ declares the setting {path:?}");
    if known.is_empty() {
        return Error::new(error).help("declare it in declarations/SECTION.toml, and call it \"SECTION.name\".");
    }
    words::unknown(error, path, &known)
}

fn value_for_simulation(settings: &[DeclaredSetting], query: Query) -> Result<Value> {
    let setting = find(settings, query.text(0))?;
    let path = &setting.path;
    if setting.is_presentation {
        let error = Error::new(format_args!("{path} is only presentation, so the simulation cannot read it"));
        return Err(error.help("take `presentation = true` out of its declaration, and recordings will hold it."));
    }
    if !setting.is_personal {
        return Ok(setting.values[0].clone());
    }
    match query.game.seat_of(query.view, query.first(1)?) {
        Some(seat) => Ok(setting.values[seat].clone()),
        None => {
            let error = Error::new(format_args!("each player has a {path} of their own"));
            Err(error.help(format_args!("name a ship that a player flies, as in setting({path:?}, ship).")))
        }
    }
}
