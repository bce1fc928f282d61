//! Tells plugins the values of the settings that files declare.

use super::Seats;
use crate::setup::Setup;
use sortie_config::{Config, from_json};
use sortie_sdk::{declared::DeclaredSetting, prelude::*};

/// Each as it stands, for the option `declared_settings`.
pub fn settings(setup: &Setup, config: &Config, seats: &Seats) -> Vec<Fields> {
    let mut settings = Vec::new();
    for key in &setup.schema.keys {
        if !setup.declared.has_section(&key.section) || key.is_group_switch() {
            continue;
        }
        let shared = config.get(&key.path);
        let own = |seat: usize| seats.settings.get(&seat).and_then(|own| own.get(&key.path));
        let setting = DeclaredSetting {
            path: key.path.clone(),
            is_presentation: key.setting.presentation,
            is_personal: key.setting.is_personal(),
            values: (0..seats.count).map(|seat| from_json(own(seat).unwrap_or(&shared))).collect(),
        };
        settings.push(setting.into_fields());
    }
    settings
}
