//! One file that was offered as a plugin, and what is known of it.

use super::Plugin;
use crate::{crash::Suspect, fingerprint, mods::trust::TrustRecord};
use sortie_sdk::{abi::root::Manifest, prelude::*};
use std::{cell::OnceCell, path::PathBuf};

/// Whose a library is.
#[derive(Clone, PartialEq)]
pub enum Owner {
    /// It ships with the game.
    Game,
    /// The mod with this id.
    Mod(String),
    /// It is in the player's own `plugins/`, or was named on the command line.
    Player,
}

pub struct Library {
    pub path: PathBuf,
    /// Its manifest's id, or failing that what its file's name suggests.
    pub id: String,
    pub owner: Owner,
    pub plugin: Result<Plugin>,
    /// The index of the earlier library of the same id, whose place it takes.
    pub replaces: Option<usize>,
    /// Whether a later library takes its place.
    pub is_replaced: bool,
    /// Why it has failed, if it replaces another, which is then used until the game is next started.
    pub gave_way: OnceCell<Error>,
    pub trust_record: TrustRecord,
    /// It has not been opened, because of a crash.
    pub is_held: bool,
    pub suspect: Suspect,
    pub(super) fingerprint: OnceCell<String>,
}

impl Library {
    /// Its manifest, if it is the one that declares the keys and actions of its id.
    pub fn manifest(&self) -> Option<&Manifest> {
        if self.is_replaced { None } else { self.own_manifest() }
    }

    fn own_manifest(&self) -> Option<&Manifest> {
        Some(&self.plugin.as_ref().ok()?.manifest)
    }

    pub fn version(&self) -> &str {
        self.own_manifest().map_or("", |manifest| &manifest.version)
    }

    /// The ids of the plugins that must start before it.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        self.own_manifest().into_iter().flat_map(|manifest| &manifest.needs).map(|id| &**id)
    }

    pub fn is_presentation(&self) -> bool {
        self.own_manifest().is_some_and(|manifest| manifest.presentation)
    }

    /// Whether a mission cannot go on without it.
    pub fn is_essential(&self) -> bool {
        self.own_manifest().is_some_and(|manifest| manifest.essential && !manifest.presentation)
    }

    pub fn knows_seats(&self) -> bool {
        self.own_manifest().is_some_and(Manifest::knows_seats)
    }

    pub fn is_shipped(&self) -> bool {
        self.owner == Owner::Game
    }

    pub fn mod_id(&self) -> Option<&str> {
        match &self.owner {
            Owner::Mod(id) => Some(id),
            _ => None,
        }
    }

    /// Words to put after its id in a message, if it is a mod's.
    pub fn of_its_mod(&self) -> String {
        self.mod_id().map(|id| format!(" of the mod {id:?}")).unwrap_or_default()
    }

    /// The fingerprint of its file.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| fingerprint::of_bytes(&std::fs::read(&self.path).unwrap_or_default()))
    }

    /// Whether there is a plugin to go back to if it fails.
    pub fn can_give_way(&self) -> bool {
        self.replaces.is_some() && self.gave_way.get().is_none()
    }

    /// Takes the place of the earlier library of the same id, which is at `index`.
    ///
    /// Keys and actions are declared once, before any plugin starts. So that the earlier one has its own if this one
    /// fails, this one declares them too. The settings screen does not show those keys.
    pub(super) fn replace(&mut self, index: usize, earlier: &mut Library) {
        self.replaces = Some(index);
        earlier.is_replaced = true;
        let (Ok(plugin), Some(theirs)) = (&mut self.plugin, earlier.own_manifest()) else { return };
        let ours = &mut plugin.manifest;
        for setting in &theirs.settings {
            if !ours.settings.iter().any(|own| own.scope == setting.scope && own.key == setting.key) {
                let mut inherited = setting.clone();
                inherited.extras.set("hidden", true);
                inherited.presentation |= theirs.presentation;
                ours.settings.push(inherited);
            }
        }
        // The schema takes the first of each name.
        ours.actions.extend(theirs.actions.iter().cloned());
    }
}
