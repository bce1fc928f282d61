//! Reads glTF models. Only this plugin knows glTF's axes and units. The convention: `docs/models.md`.

mod materials;
mod meshes;
mod nodes;
mod source;
mod tracks;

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
            nodes::model(&source)
        };
        // The gltf crate panics on some broken files. That is the file's fault, and not this plugin's.
        catch(read).unwrap_or_else(|_| Err(source::broken("its data does not fit its description")))
    }
}
