//! Reads glTF models. Only this plugin knows glTF's axes and units. The convention: `docs/models.md`.

mod accessors;
mod attributes;
mod curves;
mod document;
mod extensions;
mod lamps;
mod levels;
mod materials;
mod meshes;
mod meshopt;
mod nodes;
mod skins;
mod source;
mod tracks;
mod transforms;

use sortie_sdk::{
    abi::{
        call::catch,
        host::readers::{ModelReader, ModelReaderRef},
    },
    prelude::*,
};

sortie_sdk::plugin! {
    id: "assets_gltf",
    description: "Reads glTF models, with their parts, markers, lamps and animations.",
    seats: true,
    start: start,
}

fn start(host: &Host) -> Result {
    for ending in ["glb", "gltf"] {
        host.provide(ending, ModelReaderRef::of(GltfReader { host: *host }))?;
    }
    Ok(())
}

struct GltfReader {
    host: Host,
}

impl ModelReader for GltfReader {
    fn read(&self, path: RStr<'_>) -> Result<Model> {
        let read = || {
            let source = source::Source::open(&self.host, &path)?;
            extensions::warn_of_ignored(&source);
            let model = nodes::model(&source)?;
            for warning in source.into_warnings() {
                self.host.warn(warning);
            }
            Ok(model)
        };
        // The gltf crate panics on some broken files. That is the file's fault, and not this plugin's.
        catch(read).unwrap_or_else(|_| Err(source::broken("its data does not fit its description")))
    }
}
