//! What the player typed and chose the last time, which is kept in `multiplayer.toml` in their folder.

use crate::app::App;
use serde::{Deserialize, Serialize};
use sortie_sdk::prelude::*;

const PATH: &str = "multiplayer.toml";
const FORMAT: u32 = 1;

/// How far a game that the player hosts reaches.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Distance {
    #[default]
    ThisMachine,
    Address,
    LocalNetwork,
    Internet,
    OwnRelay,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    format: u32,
    pub name: String,
    pub reach: Distance,
    /// The address of this machine's that is opened, for [`Distance::Address`].
    pub address: String,
    /// For [`Distance::OwnRelay`].
    pub relay: String,
    /// The file could not be read, so it is left as it is.
    #[serde(skip)]
    is_file_damaged: bool,
}

impl Preferences {
    /// A player who has never named themselves has the name of their last pilot.
    pub fn load(app: &App, view: &View) -> Self {
        let mut preferences = Self::read(app).unwrap_or_else(|problem| {
            app.show_notice(tr!(
                "{path} cannot be read, so your choices will not be kept: {problem}. Mend it or delete it.",
                path = PATH,
                problem = problem
            ));
            Self { is_file_damaged: true, ..Self::default() }
        });
        if preferences.name.is_empty() {
            let last = app.usable_careers(view).into_iter().next();
            preferences.name = last.map_or_else(|| app.translate(tr!("Pilot")), |career| career.name.to_string());
        }
        preferences
    }

    fn read(app: &App) -> Result<Self> {
        let text = app.shell.load(PATH.into())?.unwrap_or_default();
        let preferences: Self = toml::from_str(&text).map_err(|cause| Error::new(cause.message()))?;
        if preferences.format > FORMAT {
            return Err(Error::new(tr!("a newer Sortie wrote it")));
        }
        Ok(preferences)
    }

    pub fn save(&self, app: &App) -> Result {
        if self.is_file_damaged {
            return Ok(());
        }
        let text = toml::to_string(&Self { format: FORMAT, ..self.clone() }).map_err(Error::new)?;
        app.shell.store(PATH.into(), text.as_str().into())
    }
}
