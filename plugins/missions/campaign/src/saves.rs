//! Each pilot's file, `saves/pilot-NUMBER.json`, and the one before it.

use crate::record::Record;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use sortie_sdk::{abi::host::shell::ShellRef, prelude::*, words::verbatim};
use std::collections::BTreeSet;

/// The format that is written, and the newest that can be read.
const FORMAT: u64 = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Save {
    /// The format.
    pub sortie_save: u64,
    pub name: String,
    pub campaign: String,
    /// How many of the campaign's missions have been won.
    pub stage: u32,
    #[serde(default)]
    pub kills: u32,
    /// The save with the highest was written last.
    #[serde(default)]
    pub turn: u32,
    #[serde(default)]
    pub settings: Map<String, Json>,
    #[serde(default)]
    pub lost: BTreeSet<String>,
    #[serde(default)]
    pub facts: Map<String, Json>,
    /// Format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sortie_record: Option<Record>,
    /// Every mod that it has been played with.
    #[serde(default)]
    pub mods: BTreeSet<String>,
    /// What others have put in it, which is kept as it is.
    #[serde(flatten)]
    pub rest: Map<String, Json>,
}

/// A save that has been read.
pub struct Opened {
    pub save: Save,
    /// What its pilot should be told of it.
    pub notices: Vec<String>,
}

impl Opened {
    /// Adds a notice for each mod that it was played with, and that is not among these.
    pub fn note_missing_mods(&mut self, loaded: &BTreeSet<String>) {
        for id in self.save.mods.difference(loaded) {
            let notice = tr!(
                "It was played with the mod {id}, which is not loaded. That mod's data is kept.",
                id = verbatim(id)
            );
            self.notices.push(notice);
        }
    }
}

/// What is at a save's path.
enum Found {
    Nothing,
    Damaged { cause: String },
    Newer { format: u64 },
    Whole { save: Box<Save>, text: String },
}

impl Found {
    fn parse(text: String) -> Self {
        let json: Json = serde_json::from_str(&text).unwrap_or_default();
        if let Some(format) = json["sortie_save"].as_u64()
            && format > FORMAT
        {
            return Self::Newer { format };
        }
        match serde_json::from_str(&text) {
            Ok(save) => Self::Whole { save, text },
            Err(cause) => Self::Damaged { cause: cause.to_string() },
        }
    }
}

fn path_of(number: u32) -> String {
    format!("saves/pilot-{number}.json")
}

fn path_of_previous(number: u32) -> String {
    format!("saves/pilot-{number}.previous.json")
}

/// The number of the pilot whose save, or previous save, has this name.
fn number_in(file_name: &str) -> Option<u32> {
    let name = file_name.to_lowercase();
    let middle = name.strip_prefix("pilot-")?.strip_suffix(".json")?;
    middle.split('.').next()?.parse().ok()
}

fn too_new(path: &str, format: u64) -> Error {
    Error::new(tr!(
        "A newer Sortie wrote {path}, in format {format}. Update Sortie to use it.",
        path = path,
        format = format
    ))
}

pub struct Saves {
    pub shell: ShellRef,
}

impl Saves {
    /// The number of each pilot that has a file.
    pub fn numbers(&self) -> Result<BTreeSet<u32>> {
        let names = self.shell.list("saves".into())?;
        Ok(names.iter().filter_map(|name| number_in(name)).collect())
    }

    /// The number for a new pilot.
    pub fn next_number(&self) -> Result<u32> {
        Ok(self.numbers()?.last().map_or(1, |last| last.saturating_add(1)))
    }

    /// A pilot's save, or the one before it if that cannot be read.
    pub fn read(&self, number: u32) -> Result<Opened> {
        let path = path_of(number);
        let damage = match self.look_at(&path) {
            Found::Whole { save, .. } => return Ok(Opened { save: *save, notices: Vec::new() }),
            Found::Newer { format } => return Err(too_new(&path, format)),
            Found::Damaged { cause } => Some(cause),
            Found::Nothing => None,
        };
        let problem = match &damage {
            Some(cause) => tr!("{path} is damaged ({cause})", path = path, cause = cause),
            None => tr!("{path} is gone", path = path),
        };
        match self.look_at(&path_of_previous(number)) {
            Found::Whole { save, .. } => Ok(Opened {
                save: *save,
                notices: vec![tr!("{problem}, so this is the save before it.", problem = problem)],
            }),
            _ if damage.is_some() => {
                Err(Error::new(tr!("{problem}, and there is no save before it.", problem = problem)))
            }
            _ => Err(Error::new(tr!("{problem}.", problem = problem))),
        }
    }

    /// The file that it replaces becomes the one before, or if that is damaged is set aside.
    pub fn write(&self, number: u32, mut save: Save) -> Result {
        save.sortie_save = FORMAT;
        save.turn = self.latest_turn()?.saturating_add(1);
        save.mods.extend(self.loaded_mods()?);
        let new_text = serde_json::to_string_pretty(&save).map_err(Error::new)?;

        let path = path_of(number);
        match self.look_at(&path) {
            Found::Whole { text, .. } => self.store(&path_of_previous(number), &text)?,
            Found::Damaged { .. } => {
                let aside = format!("{path}.damaged-{}", save.turn);
                self.shell.rename(path.as_str().into(), aside.as_str().into())?;
            }
            Found::Newer { format } => return Err(too_new(&path, format)),
            Found::Nothing => {}
        }
        self.store(&path, &new_text)
    }

    /// The highest `turn` of any save that can be read, or 0.
    fn latest_turn(&self) -> Result<u32> {
        let readable = self.numbers()?.into_iter().filter_map(|number| self.read(number).ok());
        Ok(readable.map(|opened| opened.save.turn).max().unwrap_or(0))
    }

    fn look_at(&self, path: &str) -> Found {
        match self.shell.load(path.into()).map(|text| text.into_option()) {
            Ok(Some(text)) => Found::parse(text.into()),
            Ok(None) => Found::Nothing,
            Err(problem) => Found::Damaged { cause: problem.to_string() },
        }
    }

    fn store(&self, path: &str, text: &str) -> Result {
        self.shell.store(path.into(), text.into())
    }

    /// The ids of the mods that are loaded now.
    pub fn loaded_mods(&self) -> Result<BTreeSet<String>> {
        let mut ids = BTreeSet::new();
        for extension in self.shell.extensions()? {
            if extension.get("kind").text() == Some("mod")
                && extension.get("status").text() == Some("loaded")
                && let Some(id) = extension.get("id").text()
            {
                ids.insert(id.to_owned());
            }
        }
        Ok(ids)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: &str = include_str!("../../../../released/0.1.0-flights/home/saves/pilot-1.json");

    #[test]
    fn a_save_of_the_first_release_opens_whole_and_is_written_back_the_same() {
        let Found::Whole { save, .. } = Found::parse(RELEASED.into()) else {
            panic!("it does not open");
        };
        assert_eq!((save.name.as_str(), save.stage, save.kills), ("Kestrel", 1, 5));
        assert!(save.rest.is_empty());
        assert_eq!(serde_json::to_string_pretty(&save).unwrap(), RELEASED.trim_end());
    }

    #[test]
    fn a_newer_format_is_told_from_damage_whatever_its_keys() {
        assert!(matches!(Found::parse(r#"{ "sortie_save": 3 }"#.into()), Found::Newer { format: 3 }));
        assert!(matches!(Found::parse(r#"{ "sortie_save": 1 }"#.into()), Found::Damaged { .. }));
    }

    #[test]
    fn only_a_save_or_the_one_before_it_has_a_number() {
        assert_eq!(number_in("Pilot-12.JSON"), Some(12));
        assert_eq!(number_in("pilot-3.previous.json"), Some(3));
        assert_eq!(number_in("pilot-3.json.damaged-1"), None);
        assert_eq!(number_in("pilot-.json"), None);
    }
}
