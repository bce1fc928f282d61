//! Ship types: files in `ships/`, each merged over its base.

use crate::file::SideWord;
use sortie_sdk::{prelude::*, words};
use std::{cell::RefCell, collections::HashMap};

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
    read: RefCell<HashMap<Name, RArc<Node>>>,
}

impl Types {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, read: RefCell::default() }
    }

    pub fn get(&self, name: &str) -> Result<RArc<Node>> {
        self.resolve(name, &[])
    }

    /// `above` are the types that are waiting for this one as their base.
    fn resolve(&self, name: &str, above: &[&str]) -> Result<RArc<Node>> {
        if let Some(known) = self.read.borrow().get(&Name::new(name)) {
            return Ok(known.clone());
        }
        if above.len() > MOST_BASES || above.iter().any(|above| Name::new(above) == Name::new(name)) {
            let message = format!("the type {name:?} is its own base, or stands on more than {MOST_BASES}");
            return Err(Error::new(message).help("name another base."));
        }
        let files = self.host.files.list("ships".into())?;
        let stems: Vec<&str> =
            files.iter().filter_map(|path| path.strip_prefix("ships/")?.strip_suffix(".toml")).collect();
        let stem = stems.iter().find(|stem| Name::new(stem) == Name::new(&name.to_lowercase()));
        let stem = stem.ok_or_else(|| words::unknown(format_args!("there is no ship type {name:?}"), name, &stems))?;
        self.read(name, &format!("ships/{stem}.toml"), above)
    }

    /// Reads a file from anywhere as the type with this name.
    pub fn read_as(&self, name: &str, path: &str) -> Result {
        self.read(name, path, &[]).map(drop)
    }

    fn read(&self, name: &str, path: &str, above: &[&str]) -> Result<RArc<Node>> {
        let mut file = self.host.files.document(path.into(), "ship".into())?;
        let stem = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        let TypeFile { base, class, .. } = TypeFile::read(&file)?;
        check_class(&class).map_err(|error| error.at(file.get("class").map(|class| class.span).unwrap_or_default()))?;
        match base {
            Some(base) => {
                let below =
                    self.resolve(&base.value, &[above, &[name]].concat()).map_err(|error| error.at(base.span))?;
                fill_from(&mut file, &below);
            }
            None => {
                let model = Node { span: file.span, ..Node::from_value("model", &stem.to_string().into()) };
                fill_from(&mut file, &Node { children: vec![model].into(), ..Node::default() });
            }
        }
        Ok(self.read.borrow_mut().entry(Name::new(name)).or_insert(RArc::new(file)).clone())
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
fn fill_from(table: &mut Node, base: &Node) {
    for inherited in &base.children {
        match table.children.iter_mut().find(|own| Name::new(&own.key) == Name::new(&inherited.key)) {
            Some(own) if own.is_table() && inherited.is_table() => fill_from(own, inherited),
            Some(_) => {}
            None => table.children.push(inherited.clone()),
        }
    }
}
