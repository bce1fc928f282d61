//! The player's named sets of mods, and the rows of the Mods screen that choose, make and delete them.

use super::confirm::Confirm;
use crate::{
    app::{App, text_list},
    page::{DIM, Page},
};
use sortie_sdk::{abi::host::shell::Key, events::FieldValue, prelude::*, words};

/// The key of config that names the set in use.
const CHOSEN: &str = "mod_set";
/// The key whose table has each set.
const SETS: &str = "mod_sets";
const CHOICE_HELP: &str = tr!("With a set in use, only its mods load. Turning a mod on or off then changes that set.");
const NEW_SET_HELP: &str = tr!("Type a name. The mods that are on now are saved under it.");

/// Letter case makes no difference to a mod's id, or to a set's name.
pub fn is_same_id(one: &str, other: &str) -> bool {
    Name::new(&one.to_lowercase()) == Name::new(&other.to_lowercase())
}

#[derive(Clone)]
struct ModSet {
    name: String,
    ids: Vec<String>,
}

#[derive(Clone, Default)]
pub struct ModSets {
    sets: Vec<ModSet>,
    /// The index of the set in use.
    chosen: Option<usize>,
}

impl ModSets {
    pub fn read(keys: &[Key]) -> Self {
        let value_of = |path: &str| keys.iter().find(|key| &*key.path == path).map(|key| &key.value);
        let mut sets = Vec::new();
        if let Some(Value::Table(table)) = value_of(SETS) {
            for field in &table.0 {
                sets.push(ModSet { name: field.key.to_string(), ids: Vec::from_value(&field.value) });
            }
        }
        let name = value_of(CHOSEN).and_then(Value::text).filter(|name| !name.is_empty());
        let chosen = name.map(|name| index_or_add(&mut sets, name));
        Self { sets, chosen }
    }

    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// The ids in the set that is in use, if one is.
    pub fn chosen_ids(&self) -> Option<&[String]> {
        Some(&self.sets[self.chosen?].ids)
    }

    /// Gives the set that is in use these mods.
    pub fn set_chosen_ids(&self, app: &App, ids: Vec<String>) -> Result {
        let mut changed = self.clone();
        if let Some(index) = self.chosen {
            changed.sets[index].ids = ids;
        }
        changed.save(app)
    }

    /// `mods_on` are the mods that a new set would have. Returns whether other mods may now load.
    pub fn rows(&self, page: &mut Page, mods_on: &[String]) -> Result<bool> {
        let mut names = vec![tr!("None").to_owned()];
        names.extend(self.sets.iter().map(|set| words::verbatim(&set.name)));
        let mut row = self.chosen.map_or(0, |index| index + 1);
        let has_changed = page.choice(tr!("Set in use"), &mut row, &names);
        page.help(tr!("Set in use"), &[CHOICE_HELP]);
        if has_changed {
            Self { chosen: row.checked_sub(1), ..self.clone() }.save_choice(page.app)?;
        }

        let typed = page.field(tr!("Save as a new set"), "");
        page.help(tr!("Save as a new set"), &[NEW_SET_HELP]);
        if let Some(name) = typed.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            self.add(page.app, name, mods_on)?;
        }

        if let Some(index) = self.chosen
            && page.entry(tr!("Delete this set"), "", DIM)
        {
            page.app.open(self.confirm_deleting(index));
        }
        Ok(has_changed)
    }

    /// Makes a set, and puts it in use.
    fn add(&self, app: &App, name: &str, ids: &[String]) -> Result {
        if self.sets.iter().any(|set| is_same_id(&set.name, name)) {
            app.show_notice(tr!("There is already a set called {name}.", name = words::verbatim(name)));
            return Ok(());
        }
        let mut changed = Self { chosen: Some(self.sets.len()), ..self.clone() };
        changed.sets.push(ModSet { name: name.into(), ids: ids.into() });
        changed.save(app)?;
        changed.save_choice(app)
    }

    fn confirm_deleting(&self, index: usize) -> Confirm {
        let mut rest = Self { chosen: None, ..self.clone() };
        let name = words::verbatim(&rest.sets.remove(index).name);
        let story = tr!("The set {name} will be forgotten. Its mods stay installed.", name = name);
        Confirm::new(tr!("Delete this set?"), &story, tr!("Delete"), move |app| {
            rest.save_choice(app)?;
            rest.save(app)
        })
    }

    fn save_choice(&self, app: &App) -> Result {
        match self.chosen {
            Some(index) => app.set_config(CHOSEN, self.sets[index].name.clone()),
            None => app.reset_config(CHOSEN),
        }
    }

    fn save(&self, app: &App) -> Result {
        let mut table = Fields::default();
        for set in &self.sets {
            table = table.with(set.name.clone(), text_list(set.ids.clone()));
        }
        app.set_config(SETS, table)
    }
}

/// A set that is in use and does not exist loads no mod, so it is shown as an empty one.
fn index_or_add(sets: &mut Vec<ModSet>, name: &str) -> usize {
    if let Some(index) = sets.iter().position(|set| is_same_id(&set.name, name)) {
        return index;
    }
    sets.push(ModSet { name: name.into(), ids: Vec::new() });
    sets.len() - 1
}
