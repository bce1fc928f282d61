//! The table that translates what is written on screen: `text/LANGUAGE.toml`, with English keys.

use crate::Resources;
use sortie_sdk::prelude::*;
use std::collections::HashMap;

#[derive(Default)]
pub struct Translations(HashMap<String, String>);

impl Translations {
    pub fn read(resources: &dyn Resources, language: &str) -> Result<Self> {
        let file = resources.read_document(&format!("text/{language}.toml"), "text")?;
        let mut table = HashMap::new();
        // Every data file may have the key `format`.
        for entry in file.children.iter().filter(|entry| entry.key != "format") {
            let Some(translation) = entry.value.text() else {
                let problem = Error::new("a translation must be text").help(r#"write it as "SPEED" = "VITESSE"."#);
                return Err(problem.at(entry.span));
            };
            table.insert(entry.key.to_string(), translation.to_owned());
        }
        Ok(Self(table))
    }

    /// A text in the player's language, or as it is if the table lacks it.
    pub fn get<'a>(&'a self, text: &'a str) -> &'a str {
        self.0.get(text).map_or(text, String::as_str)
    }
}
