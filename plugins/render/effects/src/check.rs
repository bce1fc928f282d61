//! What `sortie check` does with a file in `effects/`.

use crate::template::Template;
use sortie_sdk::{
    check::{Inspector, InspectorRef},
    prelude::*,
};

pub fn provide(host: &Host) -> Result {
    host.provide("effects", InspectorRef::of(TemplateInspector { host: *host }))
}

struct TemplateInspector {
    host: Host,
}

impl Inspector for TemplateInspector {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        if !path.to_lowercase().ends_with(".toml") {
            return Ok(false);
        }
        self.host.document::<Template>(&path, "effect")?;
        Ok(true)
    }
}
