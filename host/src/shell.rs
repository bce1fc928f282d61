//! What lasts from one mission to the next: the flags, the player's folder, and what a front has asked for.

use crate::{
    flights,
    loader::order::{self, Status},
    mods::{
        Mod, State,
        trust::{Trust, TrustRecord},
    },
    setup::Setup,
};
use sortie_config::{Assignment, Config, Flags, from_json, plain_json, player_file, save};
use sortie_files::{
    Tree, entries, output,
    report::{self, cannot},
};
use sortie_sdk::{
    abi::host::shell::{self, Key, Origin},
    abi_stable::std_types::ROption,
    prelude::*,
};
use std::{
    cell::{Cell, RefCell},
    path::PathBuf,
    rc::Rc,
};

pub struct Shell {
    setup: Rc<Setup>,
    pub flags: RefCell<Flags>,
    pub request: RefCell<Option<Event>>,
    pub settings_changed: Cell<bool>,
    /// The status of each library in the latest mission.
    pub statuses: RefCell<Vec<Status>>,
}

impl Shell {
    pub fn new(setup: &Rc<Setup>, flags: Flags) -> Self {
        let (request, settings_changed, statuses) = Default::default();
        Self { setup: setup.clone(), flags: flags.into(), request, settings_changed, statuses }
    }

    /// The config, with the `settings` that a flight carries on top.
    pub fn config(&self, carried: &Value) -> Result<Config> {
        let mut flags = self.flags.borrow().clone();
        let settings = plain_json(carried)["settings"].as_object().cloned().unwrap_or_default();
        flags.assignments.extend(
            settings
                .into_iter()
                .map(|(path, value)| Assignment::new(format!("the flight's {path}="), path, value.to_string())),
        );
        self.setup.config_layers().resolve(&flags)
    }

    fn real(&self, path: &str) -> Result<PathBuf> {
        let path = Tree::tidy(path)?;
        path.split('/').try_fold(self.setup.home.clone(), |folder, name| {
            Ok(sortie_files::find_ignoring_case(&folder, name)?.unwrap_or_else(|| folder.join(name)))
        })
    }

    fn plugins(&self) -> Result<Vec<Fields>> {
        let config = self.config(&Value::None)?;
        let order::Plan { statuses: planned, .. } = order::plan(&self.setup.libraries, |id| config.get(&format!("{id}.enabled")) == true);
        let statuses = self.statuses.borrow();
        let entry = |(index, library): (usize, &crate::loader::Library)| {
            let (status, about) = match (statuses.get(index), &planned[index]) {
                (Some(Status::Failed(error)), _) | (_, Status::Failed(error)) => ("failed", report::in_full(error)),
                (_, Status::Disabled(reason)) => ("disabled", reason.clone()),
                _ => {
                    ("loaded", library.manifest().map(|manifest| manifest.description.to_string()).unwrap_or_default())
                }
            };
            let entry =
                extension("plugin", &library.id, status, about, &library.path).with("shipped", library.is_shipped());
            with_question(entry, std::slice::from_ref(&library.trust_record), false)
        };
        Ok(self.setup.libraries.iter().enumerate().map(entry).collect())
    }
}

fn extension(kind: &'static str, id: &str, status: &'static str, about: String, path: &std::path::Path) -> Fields {
    Fields::default()
        .with("kind", kind)
        .with("id", id.to_owned())
        .with("status", status)
        .with("about", about)
        .with("path", path.display().to_string())
}

/// Adds what the player has to say of some libraries. `is_new` if they have never approved them.
fn with_question(entry: Fields, seals: &[TrustRecord], is_new: bool) -> Fields {
    let entry = entry.with("refused", seals.iter().any(|seal| seal.trust() == Trust::Refused));
    match seals.iter().map(|seal| (seal.trust(), seal)).max_by_key(|(standing, _)| *standing) {
        Some((Trust::Crashed, seal)) => entry.with("question", "crashed").with("report", seal.crash_report()),
        Some((Trust::Unknown, _)) if is_new => entry.with("question", "approve"),
        _ => entry,
    }
}

impl shell::Shell for Shell {
    fn keys(&self) -> Result<RVec<Key>> {
        let config = self.config(&Value::None)?;
        let beneath =
            self.setup.config_layers().resolve(&Flags { skips_own_keys: true, ..self.flags.borrow().clone() })?;
        let key = |key: &sortie_config::Declared| {
            let (value, source) = (config.get(&key.path), config.source(&key.path));
            let is_own = source.origin == sortie_config::Origin::PlayerFile;
            let is_from_profile = beneath.source(&key.path).origin == sortie_config::Origin::Profile;
            Key {
                path: key.path.clone().into(),
                setting: key.setting.clone(),
                source: source.description.into(),
                origin: match source.origin {
                    _ if is_own => Origin::PLAYER,
                    sortie_config::Origin::Environment => Origin::ENVIRONMENT,
                    sortie_config::Origin::CommandLine => Origin::COMMAND_LINE,
                    _ => Origin::GAME,
                },
                hides_profile: is_own && is_from_profile && beneath.get(&key.path) != value,
                applies_at_once: key.setting.presentation && !key.section.is_empty() && &*key.setting.key != "enabled",
                value: from_json(&value),
                layer: self
                    .setup
                    .schema
                    .action(&key.setting.key)
                    .map_or(0, |action| self.setup.schema.actions[action].layer),
                ..Key::default()
            }
        };
        Ok(self.setup.schema.keys.iter().map(key).collect())
    }

    fn set(&self, path: RStr<'_>, value: &Value) -> Result {
        let key = self.setup.schema.key(&path)?;
        let value = (*value != Value::None).then(|| key.accept(&Node::from_value("", value))).transpose()?;
        if let Some(names) = value.as_ref().filter(|_| key.path == "profile") {
            self.setup.config_layers().check(Assignment::new("", &key.path, names.to_string()))?;
        }
        // Without the player's file a change only lasts until the game ends.
        if self.setup.safe {
            let assignments = &mut self.flags.borrow_mut().assignments;
            assignments.retain(|assignment| assignment.path != key.path);
            assignments
                .extend(value.map(|value| Assignment::new("this session ", key.path.clone(), value.to_string())));
        } else {
            save(&player_file(&self.setup.home), key, value.as_ref())?;
        }
        self.settings_changed.set(true);
        Ok(())
    }

    fn profiles(&self) -> Result<RVec<RString>> {
        let names: std::collections::BTreeSet<String> =
            self.setup.config_layers().profile_files().into_iter().map(|file| file.name).collect();
        Ok(names.into_iter().map(Into::into).collect())
    }

    fn extensions(&self) -> Result<RVec<Fields>> {
        let entry = |found: &Mod| {
            let (status, why) = found.status();
            let about =
                if matches!(found.state, State::Broken(_)) { report::in_full(&why) } else { why.message.into() };
            let entry = extension("mod", found.id(), status, about, &found.source)
                .with("version", found.manifest.version.to_string());
            with_question(entry, if matches!(found.state, State::Held(_)) { &found.libraries } else { &[] }, true)
        };
        Ok(self.setup.mods.iter().map(entry).chain(self.plugins()?).collect())
    }

    fn allow(&self, path: RStr<'_>, allowed: bool) -> Result {
        let is_it = |real: &PathBuf| real.display().to_string() == *path;
        let of_mods = self.setup.mods.iter().filter(|found| is_it(&found.source)).flat_map(|found| &found.libraries);
        let mut seals = of_mods.chain(
            self.setup.libraries.iter().map(|library| &library.trust_record).filter(|seal| is_it(&seal.library)),
        );
        seals.try_for_each(|seal| seal.allow(allowed).and_then(|()| seal.clear(Trust::Crashed)))
    }

    fn flights(&self) -> Result<RVec<Fields>> {
        Ok(flights::kept(&self.setup.home).iter().rev().filter_map(|path| flights::describe(path)).collect())
    }

    fn load(&self, path: RStr<'_>) -> Result<ROption<RString>> {
        let path = self.real(&path)?;
        Ok(path.exists().then(|| sortie_files::read_text(&path).map(Into::into)).transpose()?.into())
    }

    fn store(&self, path: RStr<'_>, text: RStr<'_>) -> Result {
        output::replace(&self.real(&path)?, text.as_bytes())
    }

    fn rename(&self, path: RStr<'_>, to: RStr<'_>) -> Result {
        let (path, to) = (self.real(&path)?, self.real(&to)?);
        if to.exists() {
            Err(cannot("write", &to)("it is already there"))
        } else {
            std::fs::rename(path, &to).map_err(cannot("write", &to))
        }
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        Ok(entries(&self.real(&folder)?).iter().filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect())
    }

    fn go(&self, request: &Event) -> Result {
        self.request.replace(Some(request.clone()));
        Ok(())
    }
}
