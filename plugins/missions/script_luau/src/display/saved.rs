//! The declared settings as the player has saved them, which is what a page shows. A running mission keeps its own.

use crate::defined::settings;
use sortie_sdk::{
    abi::host::shell::{Key, ShellRef},
    declared::DeclaredSetting,
    host::HOST,
    prelude::*,
};
use std::cell::RefCell;

pub struct SavedSettings {
    shell: ShellRef,
    declared: Vec<DeclaredSetting>,
    /// Their keys of config, or nothing until one is asked for. The host reads every file of config to give them.
    keys: RefCell<Vec<Key>>,
}

impl SavedSettings {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self { shell: host.need(HOST)?, declared: DeclaredSetting::all(host), keys: RefCell::default() })
    }

    /// Has them read again when one is next asked for.
    pub fn forget(&self) {
        self.keys.take();
    }

    pub fn key(&self, path: &str) -> Result<Key> {
        settings::find(&self.declared, path)?;
        let mut keys = self.keys.borrow_mut();
        if keys.is_empty() {
            let is_declared = |key: &Key| self.declared.iter().any(|setting| setting.path == *key.path);
            keys.extend(self.shell.keys()?.into_iter().filter(is_declared));
        }
        let key = keys.iter().find(|key| *key.path == *path).cloned();
        key.ok_or_else(|| Error::new(format_args!("the config has no key {path}")))
    }

    /// A page can only change what some file declares, and so none of the game's own settings.
    pub fn set(&self, path: &str, value: &Value) -> Result {
        settings::find(&self.declared, path)?;
        self.forget();
        self.shell.set(path.into(), value)
    }
}
