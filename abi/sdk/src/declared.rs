//! The settings and actions that mods declare in `declarations/`, with no plugin. Script runners give them a meaning.

use crate::{host::Host, options};
use sortie_abi::data::{Fields, Value};

/// One such setting, as it stands.
#[derive(Clone, Debug)]
pub struct DeclaredSetting {
    /// `section.key`.
    pub path: String,
    /// Recordings leave it out, so the simulation must not read it.
    pub is_presentation: bool,
    /// Whether seats may differ in it.
    pub is_personal: bool,
    /// Its value for each seat that is played.
    pub values: Vec<Value>,
}

impl DeclaredSetting {
    /// Every one. Only those that are presentation change while a mission runs.
    pub fn all(host: &Host) -> Vec<Self> {
        host.get(options::DECLARED_SETTINGS).iter().map(Self::from_fields).collect()
    }

    fn from_fields(fields: &Fields) -> Self {
        Self {
            path: fields.get("path").text().unwrap_or_default().into(),
            is_presentation: fields.get("presentation").is_true(),
            is_personal: fields.get("personal").is_true(),
            values: fields.get("values").items().to_vec(),
        }
    }

    /// As the host lists it in [`options::DECLARED_SETTINGS`].
    pub fn into_fields(self) -> Fields {
        Fields::default()
            .with("path", self.path)
            .with("presentation", self.is_presentation)
            .with("personal", self.is_personal)
            .with("values", self.values)
    }
}
