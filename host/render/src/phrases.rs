//! The table that translates what is written on screen: `text/LANGUAGE.toml`, with English keys.

use crate::Resources;
use sortie_sdk::prelude::*;
use std::collections::HashMap;

#[derive(Default)]
pub struct Phrases(HashMap<String, String>);

impl Phrases {
    pub fn read(resources: &dyn Resources, language: &str) -> Result<Self> {
        let file = resources.read_document(&format!("text/{language}.toml"), "text")?;
        let phrase = |entry: &Node| match entry.value.text() {
            Some(text) => Ok((entry.key.to_string(), text.to_owned())),
            None => {
                Err(Error::new("a translation must be text").help(r#"write it as "SPEED" = "VITESSE"."#).at(entry.span))
            }
        };
        file.children.iter().filter(|entry| entry.key != "format").map(phrase).collect::<Result<_>>().map(Self)
    }

    pub fn get<'a>(&'a self, text: &'a str) -> &'a str {
        self.0.get(text).map_or(text, String::as_str)
    }
}
