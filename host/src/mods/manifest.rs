//! `mod.toml`: what a mod is, and which others it needs or cannot live with.

use semver::{Comparator, Op, Version, VersionReq};
use sortie_files::portable::is_device_name;
use sortie_files::{PathPattern, find_ignoring_case, read_toml};
use sortie_sdk::prelude::*;
use std::{fmt, path::Path, rc::Rc};

/// The id that stands for the game itself in a mod's needs.
pub const GAME_ID: &str = "sortie";
/// In bytes.
const LONGEST_ID: usize = 64;
/// The version of a mod that gives none.
const NO_VERSION: Version = Version::new(0, 0, 0);

sortie_sdk::settings! {
    pub struct ModFile in "mod" {
        /// The mod's id: letters, digits, - and _. Without one, it goes by its folder's name.
        id: Option<Located<String>>,
        /// Its version, such as "1.2.0".
        version: Option<Located<String>>,
        /// A sentence for players.
        description: Option<String>,
        /// The mods that must load before it, as `{ id = "range" }` or `["id range"]`. The id `sortie` is the game.
        needs: Option<Node>,
        /// The mods that it cannot load beside, written as `needs` is.
        conflicts: Option<Node>,
        /// The files of the game and of earlier mods that it takes away, such as "campaigns" or "missions/launch-*".
        hides: Vec<Located<String>>,
        /// For `sortie mod voices`: the speech engine's voice for each speaker, and under `default` for the rest.
        voices: Option<Node>,
    }
}

pub fn game_version() -> Version {
    env!("CARGO_PKG_VERSION").parse().unwrap_or(NO_VERSION)
}

/// What a mod's id is compared by. Letter case, `-` and `_` make no difference.
pub fn id_key(id: &str) -> Name {
    Name::new(&id.to_lowercase())
}

/// Whether two ids are the same mod's.
pub fn is_same_id(one: &str, other: &str) -> bool {
    id_key(one) == id_key(other)
}

#[derive(Clone)]
pub struct Manifest {
    pub id: String,
    /// A warning for its author, if the id that it gives loads but is not a plain one.
    pub odd_id: Option<Error>,
    pub version: Version,
    pub description: String,
    pub needs: Vec<Requirement>,
    pub conflicts: Vec<Requirement>,
    pub hides: Rc<[PathPattern]>,
    /// Its table `voices`, which only its author's tools read.
    pub voices: Option<Node>,
}

impl Manifest {
    /// One that says nothing but its id.
    pub fn blank(id: &str) -> Self {
        Self {
            id: id.into(),
            odd_id: None,
            version: NO_VERSION,
            description: String::new(),
            needs: Vec::new(),
            conflicts: Vec::new(),
            hides: Rc::default(),
            voices: None,
        }
    }

    /// Reads the `mod.toml` in a folder. `name` is the mod's id unless that gives one.
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let Some(path) = find_ignoring_case(folder, "mod.toml")? else {
            let cause = if folder.is_dir() { "it has no mod.toml" } else { "there is no such folder or zip" };
            let error = Error::new(format_args!("{} is not a mod: {cause}", folder.display()));
            return Err(error.help("a mod is a folder or a zip with a mod.toml in it, which may be empty."));
        };
        let file = ModFile::read(&read_toml(&path)?)?;
        let mut manifest = Self::blank(name);
        if let Some(id) = file.id {
            manifest.odd_id = warning_of_id(&id);
            manifest.id = checked_id(id)?;
        }
        if let Some(version) = file.version {
            manifest.version = parse_version(&version.value).map_err(|error| error.at(version.span))?;
        }
        manifest.description = file.description.unwrap_or_default();
        if let Some(needs) = file.needs {
            manifest.needs = read_requirements(needs)?;
        }
        if let Some(conflicts) = file.conflicts {
            manifest.conflicts = read_requirements(conflicts)?;
        }
        manifest.hides = file.hides.into_iter().map(PathPattern::new).collect::<Result<_>>()?;
        manifest.voices = file.voices;
        Ok(manifest)
    }
}

/// An id becomes a folder's name, so it must be a plain one.
fn checked_id(id: Located<String>) -> Result<String> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
    if id.value.starts_with(char::is_alphanumeric) && id.value.len() <= LONGEST_ID && id.value.chars().all(is_plain) {
        return Ok(id.value);
    }
    let help = format!("use up to {LONGEST_ID} letters, digits, - and _.");
    Err(Error::new(format_args!("{:?} cannot be a mod's id", id.value)).help(help).at(id.span))
}

/// Mods have been published with any letters, dots and spaces in their ids, so those still load.
fn warning_of_id(id: &Located<String>) -> Option<Error> {
    let cause = if is_device_name(&id.value) {
        "cannot be a folder's name on Windows"
    } else if !id.value.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter)) {
        "may be hard to type, or to keep as a folder's name"
    } else {
        return None;
    };
    let help = "choose another, of letters from a to z, digits, - and _.";
    Some(Error::new(format_args!("the id {:?} {cause}", id.value)).help(help).at(id.span))
}

/// People write `1.2` and `v1.2.0` too.
fn parse_version(text: &str) -> Result<Version> {
    let numbers = text.trim().trim_start_matches(['v', 'V']);
    for missing in ["", ".0", ".0.0"] {
        if let Ok(version) = Version::parse(&format!("{numbers}{missing}")) {
            return Ok(version);
        }
    }
    Err(Error::new(format_args!("{text:?} is not a version")).help("write it as \"1.2.0\"."))
}

/// Some versions of another mod.
#[derive(Clone)]
pub struct Requirement {
    pub id: String,
    range: VersionReq,
}

impl Requirement {
    pub fn is_met_by(&self, id: &str, version: &Version) -> bool {
        is_same_id(&self.id, id) && (self.range == VersionReq::STAR || self.range.matches(version))
    }

    /// Whether it asks for this game or an earlier one. What works in one release works in every later one.
    pub fn is_met_by_game(&self, game: &Version) -> bool {
        let is_reached = |bound: &Comparator| match bound.op {
            Op::Less | Op::LessEq => true,
            Op::Greater => bound.matches(game),
            _ => Comparator { op: Op::GreaterEq, ..bound.clone() }.matches(game),
        };
        is_same_id(&self.id, GAME_ID) && self.range.comparators.iter().all(is_reached)
    }

    /// Reads `"id range"`, `id = "range"` or `{ id = "id", version = "range" }`.
    fn read(node: &Node) -> Result<Self> {
        let entry = |key: &str| node.get(key).and_then(|entry| entry.value.text()).unwrap_or_default();
        let (id, range) = match node.value.text() {
            Some(both) if node.key.is_empty() => split_id_from_range(both.trim()),
            Some(range) => (&*node.key, range),
            None => (entry("id"), entry("version")),
        };
        let range = if range.trim().is_empty() { "*" } else { range.trim() };
        match VersionReq::parse(range) {
            Ok(range) if !id.trim().is_empty() => Ok(Self { id: id.trim().into(), range }),
            _ => {
                let help = r#"write needs = { other_mod = ">=1.2, <2" }, with "*" for any version."#;
                Err(Error::new("this is not a mod's id with a range of versions").help(help).at(node.span))
            }
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.id)?;
        if self.range != VersionReq::STAR {
            write!(f, " {}", self.range)?;
        }
        Ok(())
    }
}

/// Reads a list or a table of requirements, or a lone one.
fn read_requirements(node: Node) -> Result<Vec<Requirement>> {
    if node.is_list() || node.is_table() {
        return node.children.iter().map(Requirement::read).collect();
    }
    Ok(vec![Requirement::read(&Node { key: RString::new(), ..node })?])
}

/// The range starts at an operator, an `@`, or a digit after a space.
fn split_id_from_range(text: &str) -> (&str, &str) {
    for (offset, letter) in text.char_indices() {
        let (id, range) = text.split_at(offset);
        if "<>=^~*@".contains(letter) || (letter.is_ascii_digit() && id.ends_with(' ')) {
            return (id, range.trim_start_matches('@'));
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needs(toml: &str) -> Result<Vec<Requirement>> {
        let file = sortie_files::toml::parse("mod.toml", &format!("needs = {toml}"))?;
        read_requirements(file.get("needs").unwrap().clone())
    }

    #[test]
    fn each_way_of_writing_a_need_means_the_same() {
        let ways = ["'pack2 ^1.2'", "['pack2 1.2']", "['pack2@1.2']", "{ pack2 = '1.2' }"];
        for way in ways.into_iter().chain(["[{ id = 'pack2', version = '1.2' }]"]) {
            let need = &needs(way).unwrap()[0];
            assert!(need.is_met_by("Pack2", &Version::new(1, 3, 0)), "{way}");
            assert!(!need.is_met_by("pack2", &Version::new(1, 1, 0)), "{way}");
            assert!(!need.is_met_by("pack", &Version::new(1, 3, 0)), "{way}");
        }
        assert!(needs("['>=1']").is_err());
    }

    #[test]
    fn a_need_of_the_game_is_met_by_every_later_release() {
        let need = &needs("{ sortie = '>=0.2, <0.3' }").unwrap()[0];
        assert!(!need.is_met_by_game(&Version::new(0, 1, 0)));
        assert!(need.is_met_by_game(&Version::new(4, 0, 0)));
    }

    #[test]
    fn a_version_may_be_short_or_start_with_v() {
        assert_eq!(parse_version("v1.2"), Ok(Version::new(1, 2, 0)));
        assert_eq!(parse_version(" 3 "), Ok(Version::new(3, 0, 0)));
        assert!(parse_version("one").is_err());
    }
}
