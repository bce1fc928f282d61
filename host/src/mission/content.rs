//! The file tree as plugins see it. It notes what the simulation reads, for recordings.

use super::{Registry, Start, Store, names};
use crate::{
    fingerprint::{self, ReadAs},
    models::Models,
    past::Past,
    problems::Problems,
    reads::Reads,
    scaling,
    setup::Setup,
};
use base64::prelude::{BASE64_STANDARD, Engine};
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
    collections::{BTreeSet, HashSet},
    path::Path,
    rc::Rc,
};

pub struct Content {
    pub setup: Rc<Setup>,
    registry: Rc<Registry>,
    pub tree: Tree,
    past: Rc<Past>,
    pub(super) models: Rc<Models>,
    /// What the simulation has read so far.
    pub(crate) reads: RefCell<Reads>,
    reads_while_loading: RefCell<Reads>,
    /// Where each of those files is on disk.
    real_paths: RefCell<BTreeSet<String>>,
    /// The models whose files are among them.
    noted_models: RefCell<HashSet<Name>>,
    /// What is read now goes unnoted: it is only to be shown, or a model's reader is at work for whoever asked for the model.
    is_unnoted: Cell<bool>,
    /// While files are being checked, it sees each before its reader does.
    pub problems: RefCell<Option<Rc<Problems>>>,
}

/// A path as recordings write it.
fn recorded_path(path: &str) -> Result<String> {
    Ok(Tree::tidy(path)?.to_lowercase())
}

impl Content {
    pub fn new(store: &Store, registry: &Rc<Registry>, start: &Start) -> Self {
        let providers = registry.clone();
        let mut tree = start.tree.clone();
        tree.volumes = Some(Rc::new(move || providers.all()));
        Self {
            setup: store.setup.clone(),
            registry: registry.clone(),
            tree,
            past: start.past.clone(),
            models: store.models.clone(),
            reads: RefCell::default(),
            reads_while_loading: RefCell::default(),
            real_paths: RefCell::default(),
            noted_models: RefCell::default(),
            is_unnoted: Cell::new(false),
            problems: RefCell::default(),
        }
    }

    /// Notes that the mission has loaded.
    pub(super) fn finish_loading(&self) {
        self.reads_while_loading.replace(self.reads.borrow().clone());
    }

    pub(crate) fn reads_while_loading(&self) -> Reads {
        self.reads_while_loading.borrow().clone()
    }

    /// Whether the simulation has read any file from under this folder of the disk.
    pub(crate) fn has_read_from(&self, folder: &Path) -> bool {
        self.real_paths.borrow().iter().any(|path| Path::new(path).starts_with(folder))
    }

    /// A file and its patches as the simulation would get them, without that counting as a read.
    pub(crate) fn peek(&self, path: &str) -> Result<Vec<TreeFile>> {
        self.past.layers(path, self.tree.layers(path, LARGEST_FILE))
    }

    /// A simulation plugin may keep what it reads while it draws, and simulate with it later, so that counts too.
    fn is_for_simulation(&self) -> bool {
        !self.is_unnoted.get() && self.registry.caller().is_some_and(|library| !library.is_presentation())
    }

    fn unnoted<T>(&self, read: impl FnOnce(&Self) -> T) -> T {
        let was_unnoted = self.is_unnoted.replace(true);
        let result = read(self);
        self.is_unnoted.set(was_unnoted);
        result
    }

    fn read(&self, path: &str, read_as: ReadAs) -> Result<TreeFile> {
        Ok(self.layers(path, read_as)?.swap_remove(0))
    }

    fn layers(&self, path: &str, read_as: ReadAs) -> Result<Vec<TreeFile>> {
        let limit = if read_as == ReadAs::Text { LARGEST_TEXT } else { LARGEST_FILE };
        let recorded_path = recorded_path(path)?;
        let layers = self.past.layers(&recorded_path, self.tree.layers(path, limit))?;
        if let Some(problems) = &*self.problems.borrow() {
            problems.note_read(&recorded_path);
        }
        if self.is_for_simulation() {
            self.note_read(recorded_path, &layers, read_as)?;
        }
        Ok(layers)
    }

    fn note_read(&self, path: String, layers: &[TreeFile], read_as: ReadAs) -> Result {
        let mut reads = self.reads.borrow_mut();
        // What is only in memory is nowhere else for a recording to find.
        let is_kept_as_text =
            if path.starts_with(OUTSIDE) { read_as == ReadAs::Text } else { self.tree.embedded.contains_key(&path) };
        if is_kept_as_text {
            reads.files.insert(path, layers[0].text()?);
        } else if path.starts_with(OUTSIDE) {
            reads.binary_files.insert(path, BASE64_STANDARD.encode(&layers[0].bytes));
        } else {
            reads.content.entry(path).or_insert_with(|| fingerprint::of_layers(layers, read_as));
            self.real_paths.borrow_mut().extend(layers.iter().map(|file| file.name.clone()));
        }
        Ok(())
    }

    /// Has a reader read a file, and keeps the model under a name.
    pub fn read_model(&self, name: &str, path: &str, reader: ModelReaderRef) -> Result<&'static Model> {
        let read = self.unnoted(|_| self.call_model_reader(path, reader));
        let kept = read.and_then(|model| self.models.keep(Model { name: names::intern(name), ..model }));
        let shown = path.trim_start_matches(OUTSIDE);
        kept.map_err(|error| Error { message: format!("{shown} is not a usable model: {error}").into(), ..error })
    }

    /// A reader only warns of what it leaves out of a model that can still be used, so that does not fail a check.
    fn call_model_reader(&self, path: &str, reader: ModelReaderRef) -> Result<Model> {
        let Some(problems) = self.problems.borrow().clone() else { return reader.read(path.into()) };
        let (model, warnings) = self.setup.notices.capture(|| reader.read(path.into()));
        for warning in warnings {
            problems.add_warning(warning);
        }
        model
    }

    /// The path of the model with this name, and the reader of its kind.
    /// Of several kinds of file with one name, it takes a recording's own, and otherwise a mod's before the game's.
    fn find_model(&self, name: &str) -> Result<(String, ModelReaderRef)> {
        let readers = self.registry.all::<ModelReaderRef>();
        let mut best = None;
        for &reader in &readers {
            let path = format!("models/{name}.{}", reader.link().text());
            let recorded = recorded_path(&path)?;
            if !self.past.exists(&self.tree, &recorded)? {
                continue;
            }
            let merit = [self.past.was_read(&recorded), self.tree.is_from_mod(&path)?];
            if best.as_ref().is_none_or(|(best_merit, _)| merit > *best_merit) {
                best = Some((merit, (path, reader)));
            }
        }
        if let Some((_, found)) = best {
            return Ok(found);
        }
        self.tree.refuse_hidden("models", name)?;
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
        let stem = |path: String| Some(Path::new(&path).file_stem()?.to_string_lossy().into_owned());
        let mut stems: Vec<String> = self.tree.list(folder)?.into_iter().filter_map(stem).collect();
        stems.dedup();
        Ok(stems)
    }
}

impl Files for Content {
    fn exists(&self, path: RStr<'_>) -> Result<bool> {
        if !self.is_for_simulation() {
            return self.tree.exists(&path);
        }
        let path = recorded_path(&path)?;
        let exists = self.past.exists(&self.tree, &path)?;
        self.reads.borrow_mut().exists.entry(path).or_insert(exists);
        Ok(exists)
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        if !self.is_for_simulation() {
            return Ok(self.tree.list(&folder)?.into_iter().map(Into::into).collect());
        }
        let folder = recorded_path(&folder)?;
        let paths = self.past.list(&self.tree, &folder)?;
        let names = paths.iter().map(|path| path[folder.len() + 1..].to_owned()).collect();
        self.reads.borrow_mut().listings.entry(folder).or_insert(names);
        Ok(paths.into_iter().map(Into::into).collect())
    }

    fn bytes(&self, path: RStr<'_>) -> Result<RVec<u8>> {
        Ok(self.read(&path, ReadAs::Bytes)?.bytes.into())
    }

    fn text(&self, path: RStr<'_>) -> Result<Source> {
        let file = self.read(&path, ReadAs::Text)?;
        let text = file.text()?;
        Ok(Source { id: sources::add(&file.name, &text), text: text.into() })
    }

    fn document(&self, path: RStr<'_>, scope: RStr<'_>) -> Result<Node> {
        let parse = if scope == "text" { toml::parse_translation } else { toml::parse };
        let mut layers = Vec::new();
        for file in self.layers(&path, ReadAs::Text)? {
            layers.push(parse(&file.name, &file.text()?)?);
        }
        let mut document = Node::default();
        toml::merge(&mut document, layers);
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

    fn have_one_source(&self, one: RStr<'_>, other: RStr<'_>) -> Result<bool> {
        let folder = self.tree.real_folder(&one)?;
        Ok(folder.is_some() && folder == self.tree.real_folder(&other)?)
    }

    fn unknown_keys(&self, table: &Node, scope: RStr<'_>) -> Result<RVec<Error>> {
        Ok(self.setup.schema.data_keys.unknown_keys(&scope, table).into())
    }

    fn model(&self, name: RStr<'_>) -> Result<&'static Model> {
        if let Some((original, factor)) = scaling::split(&name) {
            let original = self.model(original.into())?;
            return match self.models.get(Name::new(&name)) {
                Some(model) => Ok(model),
                None => self.models.keep(Model { name: names::intern(&name), ..scaling::scaled(original, factor) }),
            };
        }
        // An earlier mission may have loaded it, and this one's recording still needs its fingerprint.
        if self.is_for_simulation() && self.noted_models.borrow_mut().insert(Name::new(&name)) {
            let (path, _) = self.find_model(&name)?;
            self.read(&path, ReadAs::Bytes)?;
        }
        if let Some(model) = self.models.get(Name::new(&name)) {
            return Ok(model);
        }
        let (path, reader) = self.find_model(&name)?;
        self.read_model(&name, &path, reader)
    }
}

/// The same tree, for what a plugin of the simulation only shows.
pub struct ShownFiles(pub Rc<Content>);

impl Files for ShownFiles {
    fn exists(&self, path: RStr<'_>) -> Result<bool> {
        self.0.unnoted(|content| content.exists(path))
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        self.0.unnoted(|content| content.list(folder))
    }

    fn bytes(&self, path: RStr<'_>) -> Result<RVec<u8>> {
        self.0.unnoted(|content| content.bytes(path))
    }

    fn text(&self, path: RStr<'_>) -> Result<Source> {
        self.0.unnoted(|content| content.text(path))
    }

    fn document(&self, path: RStr<'_>, scope: RStr<'_>) -> Result<Node> {
        self.0.unnoted(|content| content.document(path, scope))
    }

    fn model(&self, name: RStr<'_>) -> Result<&'static Model> {
        self.0.unnoted(|content| content.model(name))
    }
}
