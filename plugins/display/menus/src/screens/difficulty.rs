//! The row that chooses how hard a flight is.

use crate::page::Page;
use serde::{Deserialize, Serialize};
use sortie_sdk::{prelude::*, words::spoken};

const SETTING: &str = "damage.difficulty";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

impl Difficulty {
    const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    /// The setting's value.
    fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    pub fn title(self) -> String {
        spoken(self.word())
    }

    fn help(self) -> &'static str {
        match self {
            Self::Easy => tr!("Your shots hit harder, and you take a quarter less. A good place to learn."),
            Self::Medium => tr!("The fight as it was meant to be."),
            Self::Hard => tr!("Your shots are weaker, and you take half as much again."),
        }
    }

    /// The difficulty that some settings hold. Where they have none, it is medium.
    pub fn from_settings(settings: &Fields) -> Self {
        let word = settings.get(SETTING).text();
        Self::ALL.into_iter().find(|difficulty| Some(difficulty.word()) == word).unwrap_or_default()
    }

    /// Settings that hold only this difficulty.
    pub fn to_settings(self) -> Fields {
        Fields::default().with(SETTING, self.word())
    }

    /// Makes its row. Returns whether it has changed.
    pub fn row(&mut self, page: &mut Page) -> bool {
        let mut chosen = *self as usize;
        let has_changed = page.choice(tr!("Difficulty"), &mut chosen, &Self::ALL.map(Self::title));
        *self = Self::ALL[chosen];
        page.help(tr!("Difficulty"), &[self.help()]);
        has_changed
    }
}
