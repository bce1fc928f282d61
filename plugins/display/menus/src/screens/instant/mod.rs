//! Instant action: a fight that is made from a few choices, or a mission that is offered whole.

mod choices;
mod mission;
mod whole;

pub use choices::{FightChoices, skies};
pub use mission::{Fight, MOST_PLAYERS, WAVES_SCRIPT, finite_sizes};

use super::{
    Screen,
    arena::{Arena, ArenaScreen},
    difficulty::Difficulty,
    loadout::{Loadout, LoadoutScreen},
    workshop,
};
use crate::{
    app::App,
    page::{AMBER, Page},
};
use mission::SIZES;
use sortie_sdk::{events::requests::Fly, prelude::*};
use whole::WholeMissions;

/// How many racks a munition from the workshop is put in.
const WORKSHOP_RACKS: usize = 3;

/// Whether the game has what instant action needs, which a mod may have hidden.
pub fn is_offered(app: &App) -> bool {
    app.host.files.list("missions".into()).is_ok_and(|paths| paths.iter().any(|path| path == WAVES_SCRIPT))
}

#[derive(Default)]
pub struct InstantAction {
    /// There is none until the screen has been loaded.
    loadout: Option<Loadout>,
    /// What the racks start with, if not the ship's own.
    munition: Option<String>,
    chosen: FightChoices,
    difficulty: Difficulty,
    /// What the loadout's screen calls the chosen ship.
    ship_title: String,
    skies: Vec<String>,
    arena_count: usize,
}

impl InstantAction {
    /// Starts with a munition in the player's racks.
    pub fn armed_with(munition: &str) -> Self {
        Self { munition: Some(munition.into()), ..Self::default() }
    }

    /// Reads what there is to choose from, and makes the first choices.
    fn set_up(&mut self, app: &App) -> Result {
        let catalogue = app.catalogue()?;
        let mut munitions = catalogue.racks.clone();
        munitions.extend(workshop::design_names(app)?);
        let loadout = Loadout::new(catalogue.ships.clone(), munitions).with_guns(catalogue.guns.clone());
        if let Some(munition) = &self.munition {
            loadout.set_racks(vec![munition.clone(); WORKSHOP_RACKS]);
        }
        self.loadout = Some(loadout);
        self.skies = skies(app)?;
        self.chosen = FightChoices::first(&self.skies);
        self.arena_count = Arena::all(app)?.len();
        Ok(())
    }

    fn launch(&self, app: &App, fight: &Fight, loadout: &Loadout) -> Result {
        let carried =
            Fields::default().with("player", loadout.ship_keys()).with("settings", self.difficulty.to_settings());
        app.request(Fly { carried: carried.into(), ..fight.request() })
    }
}

impl Screen for InstantAction {
    fn title(&self) -> String {
        tr!("Instant action").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        // Coming back from another screen keeps the player's choices.
        if self.loadout.is_none() {
            self.set_up(app)?;
        }
        let ship = self.loadout.as_ref().and_then(Loadout::ship);
        self.ship_title = app.title_of("ship", &ship.unwrap_or_default());
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let catalogue = app.catalogue()?;
        let Some(loadout) = self.loadout.clone() else { return Ok(()) };
        if let Some(fight) = self.chosen.fight(catalogue)
            && page.button(tr!("Launch"))
        {
            self.launch(app, &fight, &loadout)?;
        }
        if page.entry(tr!("Ship and weapons"), &self.ship_title, AMBER) {
            app.open(LoadoutScreen::new(loadout));
        }

        self.chosen.rows(page, &self.skies, &SIZES)?;
        self.difficulty.row(page);
        if self.arena_count > 0 && page.entry(tr!("Arenas"), &self.arena_count.to_string(), AMBER) {
            app.open(ArenaScreen::default());
        }
        if page.entry(tr!("Ready-made fights"), &catalogue.missions.len().to_string(), AMBER) {
            app.open(WholeMissions::new(self.difficulty));
        }
        Ok(())
    }
}
