//! The table that translates what is written on screen: `text/LANGUAGE.toml`, with English keys.

use crate::Resources;
use sortie_sdk::prelude::*;
use std::collections::HashMap;

/// What stands in a text for a number or a name that is filled in later.
const BLANK: &str = "{}";

#[derive(Default)]
pub struct Translations(HashMap<String, String>);

impl Translations {
    pub fn read(resources: &dyn Resources, language: &str) -> Result<Self> {
        Self::read_file(resources, &format!("text/{language}.toml"))
    }

    /// Reads a file of the tree. A fault in one entry is a warning, and does not cost the rest.
    pub fn read_file(resources: &dyn Resources, path: &str) -> Result<Self> {
        let file = resources.read_document(path, "text")?;
        let mut table = HashMap::new();
        // Every data file may have the key `format`.
        for entry in file.children.iter().filter(|entry| entry.key != "format") {
            let Some(translation) = entry.value.text() else {
                let problem = Error::new("a translation must be text").help(r#"write it as "SPEED" = "VITESSE"."#);
                resources.warn(&problem.at(entry.span));
                continue;
            };
            if let Err(problem) = check_blanks(&entry.key, translation) {
                resources.warn(&problem.at(entry.span));
            }
            table.insert(entry.key.to_string(), translation.to_owned());
        }
        Ok(Self(table))
    }

    /// A text in the player's language, or as it is if the table lacks it.
    pub fn get<'a>(&'a self, text: &'a str) -> &'a str {
        self.0.get(text).map_or(text, String::as_str)
    }
}

fn check_blanks(english: &str, translation: &str) -> Result {
    let wanted = english.matches(BLANK).count();
    let found = translation.matches(BLANK).count();
    if found == wanted {
        return Ok(());
    }
    let error = Error::new(format_args!("this translation has {found} of {BLANK}, and its English has {wanted}"));
    Err(error.help(format_args!("keep each {BLANK}, which is where a number or a name goes.")))
}
