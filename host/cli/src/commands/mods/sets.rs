//! `mod set`: the player's named sets of mods, which are kept in their config.

use crate::arguments::ModSetCommand;
use serde_json::{Value as Json, json};
use sortie_config::{player_file, save};
use sortie_files::report::{self, printable};
use sortie_host::{
    mods::{
        self,
        manifest::is_same_id,
        sets::{CHOSEN_KEY, ModSet, SETS_KEY},
    },
    session::Context,
    setup::Setup,
};
use sortie_sdk::{prelude::*, words};

pub fn set(context: &Context, command: ModSetCommand) -> Result {
    let setup = &context.setup;
    if setup.safe {
        return Err(Error::new("--safe leaves out the config that holds the sets").help("run it without --safe."));
    }
    let config = setup.notices.silently(|| context.config())?;
    let mut sets = ModSet::all(&config);
    let is_chosen = |name: &str| config.get(CHOSEN_KEY).as_str().is_some_and(|chosen| is_same_id(chosen, name));
    match command {
        ModSetCommand::List { json } => list(&sets, is_chosen, json),
        ModSetCommand::Save { name, ids } => {
            let new = new_set(setup, &name, &ids)?;
            let told = format!("the set {:?} is saved, with [{}]", new.name, new.ids.join(", "));
            match sets.iter_mut().find(|set| is_same_id(&set.name, &new.name)) {
                Some(old) => old.ids = new.ids,
                None => sets.push(new),
            }
            save_sets(setup, &sets)?;
            report::tell(printable(&told));
        }
        ModSetCommand::Use { name: Some(name) } => {
            let name = ModSet::named(&config, &name)?.name;
            save_key(setup, CHOSEN_KEY, Some(&json!(name)))?;
            report::tell(printable(&format!("only the mods of the set {name:?} will load")));
        }
        ModSetCommand::Use { name: None } => {
            save_key(setup, CHOSEN_KEY, None)?;
            report::tell("every mod will load that is not turned off");
        }
        ModSetCommand::Remove { name } => {
            let name = ModSet::named(&config, &name)?.name;
            if is_chosen(&name) {
                save_key(setup, CHOSEN_KEY, None)?;
            }
            sets.retain(|set| set.name != name);
            save_sets(setup, &sets)?;
            report::tell(printable(&format!("the set {name:?} is removed, and its mods are still installed")));
        }
    }
    Ok(())
}

fn list(sets: &[ModSet], is_chosen: impl Fn(&str) -> bool, as_json: bool) {
    if as_json {
        let entry = |set: &ModSet| json!({ "name": set.name, "mods": set.ids, "in_use": is_chosen(&set.name) });
        report::print(format_args!("{:#}", sets.iter().map(entry).collect::<Json>()));
        return;
    }
    for set in sets {
        let mark = if is_chosen(&set.name) { '*' } else { ' ' };
        report::print(printable(format!("{mark} {:<24} {}", set.name, set.ids.join(", ")).trim_end()));
    }
    if sets.is_empty() {
        report::tell("there are no sets of mods. `sortie mod set save NAME` makes one");
    }
}

/// A set of these installed mods, or with none named, of those that load now.
fn new_set(setup: &Setup, name: &str, wanted: &[String]) -> Result<ModSet> {
    let name = name.trim();
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Error::new(format_args!("{name:?} cannot be a set's name")).help("use a word or two."));
    }
    let installed: Vec<String> = mods::installed(&setup.home).iter().map(|found| found.id().into()).collect();
    let mut ids = Vec::new();
    for id in wanted {
        let Some(found) = installed.iter().find(|other| is_same_id(other, id)) else {
            return Err(words::unknown(format_args!("no mod {id:?} is installed"), id, &installed));
        };
        ids.push(found.clone());
    }
    if wanted.is_empty() {
        ids.extend(setup.loaded_mods().map(|found| found.id().into()));
    }
    Ok(ModSet { name: name.into(), ids })
}

fn save_sets(setup: &Setup, sets: &[ModSet]) -> Result {
    let table: serde_json::Map<String, Json> = sets.iter().map(|set| (set.name.clone(), json!(set.ids))).collect();
    save_key(setup, SETS_KEY, Some(&table.into()))
}

fn save_key(setup: &Setup, path: &str, value: Option<&Json>) -> Result {
    save(&player_file(&setup.home), setup.schema.key(path)?, value)
}
