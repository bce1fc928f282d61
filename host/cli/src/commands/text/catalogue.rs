//! Every string that a player sees, with where each is from.

use super::{code, data};
use sortie_host::session::Context;
use sortie_sdk::{prelude::*, words::fill_blanks};

/// The part that has the menus, the instruments and the names of things.
pub const INTERFACE: &str = "interface";

#[derive(Clone)]
pub struct Origin {
    /// The interface, a campaign's name, or the folder of a story that is in no campaign.
    pub part: String,
    /// With none, it is the game's or the player's own.
    pub mod_id: Option<String>,
    /// The file or the declaration.
    pub place: String,
}

impl Origin {
    pub fn in_interface(mod_id: Option<&str>, place: impl Into<String>) -> Self {
        Self { part: INTERFACE.into(), mod_id: mod_id.map(String::from), place: place.into() }
    }
}

pub struct Line {
    pub english: String,
    /// The English for a count of one, if its wording depends on a count.
    pub singular: Option<String>,
    pub origin: Origin,
}

#[derive(Default)]
pub struct Catalogue {
    /// Part by part, the interface first. A string is here once for each place that has it.
    pub lines: Vec<Line>,
}

impl Catalogue {
    pub fn gather(context: &Context) -> Result<Self> {
        let mut catalogue = Self::default();
        code::gather(context, &mut catalogue)?;
        data::gather(context, &mut catalogue)?;
        catalogue.lines.sort_by_cached_key(|line| (line.origin.part != INTERFACE, line.origin.part.clone()));
        Ok(catalogue)
    }

    pub fn parts(&self) -> Vec<&str> {
        let mut parts: Vec<&str> = self.lines.iter().map(|line| line.origin.part.as_str()).collect();
        parts.dedup();
        parts
    }

    /// Adds a string, unless it is nothing but blanks.
    pub fn add(&mut self, origin: &Origin, english: &str, singular: Option<&str>) {
        if !fill_blanks(english, |_| Some("")).is_empty() {
            let singular = singular.map(String::from);
            self.lines.push(Line { english: english.into(), singular, origin: origin.clone() });
        }
    }

    /// Adds what a name from a file is shown as. One entry serves for each number that it may end with.
    pub fn add_spoken(&mut self, origin: &Origin, name: &str) {
        let spoken = sortie_sdk::words::spoken(name);
        let stem = spoken.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        if stem.chars().filter(|letter| letter.is_alphabetic()).count() > 1 {
            self.add(origin, stem, None);
        }
    }
}
