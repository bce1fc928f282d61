//! Ship types: files in `ships/`, each merged over its base.

use crate::{file::SideWord, overlay::get_mut};
use sortie_sdk::{prelude::*, words};
use std::{
    cell::{OnceCell, RefCell},
    collections::HashMap,
    path::Path,
};

/// How many bases a type may stand on.
const MOST_BASES: usize = 32;

sortie_sdk::settings! {
    pub struct TypeFile in "ship" {
        /// What players call it.
        title: Option<String>,
        /// Another type, whose keys this one takes unless it gives its own.
        base: Option<Located<String>>,
        /// The name of a file in models/. It is the type's own name unless given or inherited.
        model: Option<Located<String>>,
        /// What sort of ship it is, such as "fighter", "bomber", "capital" or "scenery".
        #[setting(default = "fighter".into())]
        class: String,
        /// Whose side it is on, unless its mission says.
        #[setting(default = SideWord::Friendly)]
        side: SideWord,
        /// Whether it can ever be targeted.
        #[setting(default = true)]
        targetable: bool,
    }
}

pub struct Types {
    host: Host,
    /// Each type that has been read, with its base merged in.
    cache: RefCell<HashMap<Name, RArc<Node>>>,
    /// The stem of each file in `ships/`, by the name that it answers to.
    stems: OnceCell<Result<HashMap<Name, String>>>,
}

impl Types {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, cache: RefCell::default(), stems: OnceCell::new() }
    }

    pub fn get(&self, name: &str) -> Result<RArc<Node>> {
        self.resolve(name, &[])
    }

    /// As [`get`](Self::get), for a name that is written in a file.
    pub fn get_at(&self, name: &Located<String>) -> Result<RArc<Node>> {
        self.get(&name.value).map_err(|error| error.at(name.span))
    }

    pub fn check_exists(&self, name: &str) -> Result {
        self.path_of(name)?;
        Ok(())
    }

    /// Reads a file from anywhere as the type with this name.
    pub fn read_as(&self, name: &str, path: &str) -> Result {
        self.read(name, path, &[])?;
        Ok(())
    }

    /// `derived` are the types that are waiting for this one as their base.
    fn resolve(&self, name: &str, derived: &[&str]) -> Result<RArc<Node>> {
        if let Some(known) = self.cache.borrow().get(&Name::new(name)) {
            return Ok(known.clone());
        }
        let is_own_base = derived.iter().any(|other| Name::new(other) == Name::new(name));
        if is_own_base || derived.len() > MOST_BASES {
            let message = format!("the type {name:?} is its own base, or stands on more than {MOST_BASES}");
            return Err(Error::new(message).help("name another base."));
        }
        self.read(name, &self.path_of(name)?, derived)
    }

    fn list_stems(&self) -> Result<HashMap<Name, String>> {
        let mut stems = HashMap::new();
        for path in self.host.files.list("ships".into())? {
            if let Some(stem) = path.strip_prefix("ships/").and_then(|file| file.strip_suffix(".toml")) {
                stems.entry(Name::new(stem)).or_insert_with(|| stem.to_owned());
            }
        }
        Ok(stems)
    }

    fn path_of(&self, name: &str) -> Result<String> {
        let stems = self.stems.get_or_init(|| self.list_stems()).as_ref().map_err(Error::clone)?;
        if let Some(stem) = stems.get(&Name::new(&name.to_lowercase())) {
            return Ok(format!("ships/{stem}.toml"));
        }
        let mut known: Vec<&String> = stems.values().collect();
        known.sort_unstable();
        Err(words::unknown(format_args!("there is no ship type {name:?}"), name, &known))
    }

    fn read(&self, name: &str, path: &str, derived: &[&str]) -> Result<RArc<Node>> {
        let mut file = self.host.files.document(path.into(), "ship".into())?;
        let keys = TypeFile::read(&file)?;
        if let Some(written) = file.get("class") {
            check_class(&keys.class).map_err(|error| error.at(written.span))?;
        }
        if let Some(base) = &keys.base {
            let derived = [derived, &[name]].concat();
            let base_file = self.resolve(&base.value, &derived).map_err(|error| error.at(base.span))?;
            inherit(&mut file, &base_file);
        } else if keys.model.is_none() {
            let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            file.children.push(Node { span: file.span, ..Node::from_value("model", &stem.into()) });
        }
        let mut cache = self.cache.borrow_mut();
        Ok(cache.entry(Name::new(name)).or_insert(RArc::new(file)).clone())
    }
}

/// Any word is a class, so a stray mark would make another without a sign.
fn check_class(class: &str) -> Result {
    if class.chars().all(|letter| letter.is_ascii_alphanumeric() || "_- ".contains(letter)) {
        return Ok(());
    }
    let error = Error::new(format_args!("the class {class:?} is not a plain word"));
    Err(error.help("use English letters, digits and _, as in \"fighter\"."))
}

/// Gives a table each key of its base that it lacks, and does the same within tables.
fn inherit(table: &mut Node, base: &Node) {
    for inherited in &base.children {
        match get_mut(table, &inherited.key) {
            Some(own) if own.is_table() && inherited.is_table() => inherit(own, inherited),
            Some(_) => {}
            None => table.children.push(inherited.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_flight(flight: Fields) -> Node {
        Node::from_value("", &Fields::default().with("flight", flight).into())
    }

    #[test]
    fn a_table_keeps_its_own_keys_and_takes_the_rest_from_its_base() {
        let mut own = with_flight(Fields::default().with("max_speed", 600));
        inherit(&mut own, &with_flight(Fields::default().with("Max-Speed", 300).with("inertia", 0.9)));
        assert_eq!(own, with_flight(Fields::default().with("max_speed", 600).with("inertia", 0.9)));
    }
}
