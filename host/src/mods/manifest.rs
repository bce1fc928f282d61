//! `mod.toml`: what a mod is, and which others it needs or cannot live with.

use semver::{Comparator, Op, Version, VersionReq};
use sortie_files::{find_ignoring_case, read_toml};
use sortie_sdk::prelude::*;
use std::path::Path;

const LONGEST_ID: usize = 64;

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
        /// The mods that it cannot load beside, written likewise.
        conflicts: Option<Node>,
    }
}

/// Some versions of another mod.
#[derive(Clone)]
pub struct Want {
    pub id: String,
    range: VersionReq,
}

impl Want {
    pub fn is_met_by(&self, id: &str, version: &Version) -> bool {
        is_same(&self.id, id) && (self.range == VersionReq::STAR || self.range.matches(version))
    }

    /// Whether it asks for this game or an earlier one. What works in one release works in every later one.
    pub fn is_met_by_game(&self, game: &Version) -> bool {
        let is_reached = |bound: &Comparator| match bound.op {
            Op::Less | Op::LessEq => true,
            Op::Greater => bound.matches(game),
            _ => Comparator { op: Op::GreaterEq, ..bound.clone() }.matches(game),
        };
        is_same(&self.id, "sortie") && self.range.comparators.iter().all(is_reached)
    }
}

impl std::fmt::Display for Want {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", self.id)?;
        if self.range == VersionReq::STAR { Ok(()) } else { write!(f, " {}", self.range) }
    }
}

#[derive(Clone)]
pub struct Manifest {
    pub id: String,
    pub version: Version,
    pub description: String,
    pub needs: Vec<Want>,
    pub conflicts: Vec<Want>,
}

pub fn is_same(one: &str, other: &str) -> bool {
    Name::new(&one.to_lowercase()) == Name::new(&other.to_lowercase())
}

fn wants(node: Option<Node>) -> Result<Vec<Want>> {
    let want = |node: &Node| {
        let text = |node: Option<&Node>| Some(node?.value.text()?.trim().to_owned());
        let (id, range) = match (text(Some(node)), &*node.key) {
            (Some(both), "") => {
                let is_range = |&(at, letter): &(usize, char)| {
                    "<>=^~*@".contains(letter) || (letter.is_ascii_digit() && both[..at].ends_with(' '))
                };
                let (id, range) = both.split_at(both.char_indices().find(is_range).map_or(both.len(), |(at, _)| at));
                (id.trim().to_owned(), range.trim_start_matches('@').to_owned())
            }
            (Some(range), id) => (id.into(), range),
            (None, _) => (text(node.get("id")).unwrap_or_default(), text(node.get("version")).unwrap_or_default()),
        };
        let range = VersionReq::parse(if range.is_empty() { "*" } else { &range }).ok().filter(|_| !id.is_empty());
        let help = r#"write needs = { other_mod = ">=1.2, <2" }, with "*" for any version."#;
        let refusal = || Error::new("this is not a mod's id with a range of versions").help(help).at(node.span);
        range.map(|range| Want { id, range }).ok_or_else(refusal)
    };
    match node {
        Some(all) if all.is_list() || all.is_table() => all.children.iter().map(want).collect(),
        one => one.into_iter().map(|one| want(&Node { key: Default::default(), ..one })).collect(),
    }
}

/// People write `1.2` and `v1.2.0` too.
fn version(text: Located<String>) -> Result<Version> {
    let bare = text.value.trim().trim_start_matches(['v', 'V']);
    ["", ".0", ".0.0"].iter().find_map(|rest| Version::parse(&format!("{bare}{rest}")).ok()).ok_or_else(|| {
        Error::new(format_args!("{:?} is not a version", text.value)).help("write it as \"1.2.0\".").at(text.span)
    })
}

impl Manifest {
    /// One that says nothing but its id.
    pub fn blank(id: &str) -> Self {
        let (description, needs, conflicts) = Default::default();
        Self { id: id.into(), version: Version::new(0, 0, 0), description, needs, conflicts }
    }

    /// `name` is its id unless it gives one.
    pub fn read(folder: &Path, name: &str) -> Result<Self> {
        let Some(file) = find_ignoring_case(folder, "mod.toml")? else {
            let cause = if folder.is_dir() { "it has no mod.toml" } else { "there is no such folder or zip" };
            let error = Error::new(format_args!("{} is not a mod: {cause}", folder.display()));
            return Err(error.help("a mod is a folder or a zip with a mod.toml in it, which may be empty."));
        };
        let file = ModFile::read(&read_toml(&file)?)?;
        // An id becomes a folder's name.
        let is_plain = |id: &str| {
            id.starts_with(char::is_alphanumeric)
                && id.len() <= LONGEST_ID
                && id.chars().all(|letter| letter.is_alphanumeric() || "-_. ".contains(letter))
        };
        if let Some(id) = file.id.as_ref().filter(|id| !is_plain(&id.value)) {
            let help = format!("use up to {LONGEST_ID} letters, digits, - and _.");
            return Err(Error::new(format_args!("{:?} cannot be a mod's id", id.value)).help(help).at(id.span));
        }
        Ok(Self {
            id: file.id.map_or(name.into(), |id| id.value),
            version: file.version.map_or(Ok(Version::new(0, 0, 0)), version)?,
            description: file.description.unwrap_or_default(),
            needs: wants(file.needs)?,
            conflicts: wants(file.conflicts)?,
        })
    }
}
