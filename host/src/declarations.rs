//! Gathers what the parts of the host declare, and what plugins and mods' files do, into one schema.

pub mod files;

use crate::{
    input::{self, InputSettings},
    loader::Library,
    mods::manifest::ModFile,
    window::WindowSettings,
};
use files::DeclarationFiles;
use sortie_config::{HostDeclarations, Schema};
use sortie_render::RenderSettings;

pub fn schema(libraries: &[Library], declared: &DeclarationFiles) -> Schema {
    let host = HostDeclarations {
        window: (WindowSettings::KEYS)(),
        render: (RenderSettings::KEYS)(),
        input: (InputSettings::KEYS)(),
        data_keys: [(ModFile::KEYS)(), files::keys()].concat(),
        actions: input::host_actions(),
        check_control: input::check_control,
    };
    Schema::new(host, libraries.iter().filter_map(Library::manifest).collect(), &declared.sections)
}
