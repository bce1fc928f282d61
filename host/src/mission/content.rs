//! The file tree as plugins see it. It notes what the simulation reads, for recordings.

use super::{Registry, names};
use crate::{format_1_text::format_1_text, problems::Problems, setup::Setup};
use sortie_files::{LARGEST_FILE, LARGEST_TEXT, OUTSIDE, Tree, TreeFile, sources, toml};
use sortie_sdk::{
    abi::host::{
        files::{Files, Source},
        readers::ModelReaderRef,
    },
    prelude::*,
    words,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

pub struct Content {
    pub setup: Rc<Setup>,
    registry: Rc<Registry>,
    pub tree: Tree,
    /// The fingerprint of each file that the simulation has read, by its path.
    pub fingerprints: RefCell<BTreeMap<String, String>>,
    /// The text of each such file that is not in the game's own tree.
    pub outside_texts: RefCell<BTreeMap<String, String>>,
    /// A model's reader is at work, for whoever asked for the model.
    reading_model: Cell<bool>,
    /// While files are being checked, it sees each before its reader does.
    pub problems: RefCell<Option<Rc<Problems>>>,
}

/// Stands for a file and its patches. Text has the same one however it was saved.
pub fn fingerprint(layers: &[TreeFile]) -> String {
    layers.iter().map(|file| hash_of(&file.bytes)).collect::<Vec<_>>().join("+")
}

fn hash_of(bytes: &[u8]) -> String {
    // UTF-16 has zeros, but never three in a row. A PNG, a TGA and a GLB all do, and gzip has a mark of its own.
    let is_binary = bytes.len() as u64 > LARGEST_TEXT
        || bytes.starts_with(&[0x1f, 0x8b])
        || bytes.windows(3).take(64).any(|run| run == [0; 3]);
    let hash = xxhash_rust::xxh3::xxh3_64;
    format!("{:016x}", if is_binary { hash(bytes) } else { hash(format_1_text(bytes).as_bytes()) })
}

impl Content {
    pub fn new(setup: &Rc<Setup>, registry: &Rc<Registry>, mut tree: Tree) -> Self {
        let providers = registry.clone();
        tree.volumes = Some(Rc::new(move || providers.all()));
        let (fingerprints, outside_texts, reading_model, problems) = Default::default();
        Self {
            setup: setup.clone(),
            registry: registry.clone(),
            tree,
            fingerprints,
            outside_texts,
            reading_model,
            problems,
        }
    }

    fn is_for_simulation(&self) -> bool {
        !self.reading_model.get() && self.registry.caller().is_some_and(|manifest| !manifest.presentation)
    }

    fn read(&self, path: &str, limit: u64) -> Result<TreeFile> {
        self.layers(path, limit).map(|mut layers| layers.swap_remove(0))
    }

    fn layers(&self, path: &str, limit: u64) -> Result<Vec<TreeFile>> {
        let layers = self.tree.layers(path, limit)?;
        if self.is_for_simulation() {
            let path = Tree::tidy(path)?.to_lowercase();
            if path.starts_with(OUTSIDE) && limit == LARGEST_TEXT {
                self.outside_texts.borrow_mut().insert(path, layers[0].text()?);
            } else {
                self.fingerprints.borrow_mut().entry(path).or_insert_with(|| fingerprint(&layers));
            }
        }
        Ok(layers)
    }

    /// Has a reader read a file, and keeps the model under a name.
    pub fn read_model(&self, name: &str, path: &str, reader: ModelReaderRef) -> Result<&'static Model> {
        let was_reading = self.reading_model.replace(true);
        let read = reader.read(path.into());
        self.reading_model.set(was_reading);
        let shown = path.trim_start_matches(OUTSIDE);
        let in_file =
            |error: Error| Error { message: format!("{shown} is not a usable model: {error}").into(), ..error };
        read.and_then(|model| self.setup.models.keep(Model { name: names::intern(name), ..model })).map_err(in_file)
    }

    /// The path of the model with this name, and the reader of its kind.
    fn find_model(&self, name: &str) -> Result<(String, ModelReaderRef)> {
        let readers = self.registry.all::<ModelReaderRef>();
        for &reader in &readers {
            let path = format!("models/{name}.{}", reader.link().text());
            if self.tree.exists(&path)? {
                return Ok((path, reader));
            }
        }
        let stems = self.stems("models")?;
        if stems.iter().any(|stem| stem.eq_ignore_ascii_case(name)) {
            let kinds = words::one_of(readers.iter().map(|reader| reader.link().text()));
            let error = Error::new(format_args!("no running plugin reads the model {name:?}'s kind of file"));
            return Err(error.help(format_args!("save it as {kinds}, or see `sortie plugins list` for its reader.")));
        }
        Err(words::unknown(format_args!("there is no model {name:?}"), name, &stems))
    }

    /// The names of a folder's files, without their endings.
    pub fn stems(&self, folder: &str) -> Result<Vec<String>> {
        let stem = |path: String| Some(std::path::Path::new(&path).file_stem()?.to_string_lossy().into_owned());
        let mut stems: Vec<String> = self.tree.list(folder)?.into_iter().filter_map(stem).collect();
        stems.dedup();
        Ok(stems)
    }
}

impl Files for Content {
    fn exists(&self, path: RStr<'_>) -> Result<bool> {
        self.tree.exists(&path)
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        Ok(self.tree.list(&folder)?.into_iter().map(Into::into).collect())
    }

    fn bytes(&self, path: RStr<'_>) -> Result<RVec<u8>> {
        Ok(self.read(&path, LARGEST_FILE)?.bytes.into())
    }

    fn text(&self, path: RStr<'_>) -> Result<Source> {
        let file = self.read(&path, LARGEST_TEXT)?;
        let text = file.text()?;
        Ok(Source { id: sources::add(&file.name, &text), text: text.into() })
    }

    fn document(&self, path: RStr<'_>, scope: RStr<'_>) -> Result<Node> {
        let mut document = Node::default();
        for file in self.layers(&path, LARGEST_TEXT)? {
            toml::merge(&mut document, toml::parse(&file.name, &file.text()?)?);
        }
        let data_keys = &self.setup.schema.data_keys;
        match &*self.problems.borrow() {
            Some(problems) => problems.examine(data_keys, &scope, &mut document),
            None => {
                for warning in data_keys.unknown_keys(&scope, &document) {
                    self.setup.notices.warn(&warning);
                }
            }
        }
        Ok(document)
    }

    fn model(&self, name: RStr<'_>) -> Result<&'static Model> {
        if let Some(model) = self.setup.models.get(Name::new(&name)) {
            return Ok(model);
        }
        let (path, reader) = self.find_model(&name)?;
        if self.is_for_simulation() {
            self.read(&path, LARGEST_FILE)?;
        }
        self.read_model(&name, &path, reader)
    }
}
