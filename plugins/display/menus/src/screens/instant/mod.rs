//! Instant action: a fight that is made from a few choices, or a mission that is offered whole.

mod mission;
mod whole;

pub use mission::WAVES_SCRIPT;

use super::{
    Screen,
    difficulty::Difficulty,
    loadout::{Loadout, LoadoutScreen},
    workshop,
};
use crate::{
    app::{App, text_at},
    catalogue::Catalogue,
    page::{AMBER, Page},
};
use mission::{Fight, SIZES};
use sortie_sdk::{events::requests::Fly, prelude::*, words::spoken};
use whole::WholeMissions;

/// The index of the size that is chosen at first: a skirmish.
const FIRST_SIZE: usize = 1;
const FIRST_SKY: &str = "halcyon";
const SKILLS: [&str; 3] = [tr!("Green"), tr!("Regular"), tr!("Ace")];
/// How many racks a munition from the workshop is put in.
const WORKSHOP_RACKS: usize = 3;

/// The index of what is chosen in each row.
#[derive(Default)]
struct Chosen {
    carrier: usize,
    enemy: usize,
    size: usize,
    sky: usize,
    place: usize,
    skill: usize,
}

pub struct InstantAction {
    /// There is none until the screen has been loaded.
    loadout: Option<Loadout>,
    /// What the racks start with, if not the ship's own.
    munition: Option<String>,
    chosen: Chosen,
    difficulty: Difficulty,
    /// What the loadout's screen calls the chosen ship.
    ship_title: String,
    skies: Vec<String>,
}

impl Default for InstantAction {
    fn default() -> Self {
        Self {
            loadout: None,
            munition: None,
            chosen: Chosen { size: FIRST_SIZE, ..Chosen::default() },
            difficulty: Difficulty::Medium,
            ship_title: String::new(),
            skies: Vec::new(),
        }
    }
}

fn spoken_all(names: &[String]) -> Vec<String> {
    names.iter().map(|name| spoken(name)).collect()
}

/// Whether a sky has a dome or stars. One with neither is for a terrain, which draws the air, and is black in space.
fn shows_in_space(app: &App, sky: &str) -> bool {
    let path = format!("skies/{sky}.toml");
    let Ok(file) = app.host.files.document(path.as_str().into(), "sky".into()) else { return false };
    let has_stars = file.get("stars").and_then(|stars| stars.value.number()) != Some(0.0);
    has_stars || text_at(&file, "dome").is_some()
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
        self.skies = app.names_in("skies")?;
        self.skies.retain(|sky| shows_in_space(app, sky));
        self.chosen.sky = self.skies.iter().position(|sky| sky == FIRST_SKY).unwrap_or(0);
        Ok(())
    }

    /// The fight that the rows describe, unless the catalogue has no carrier or no enemy.
    fn fight<'a>(&'a self, catalogue: &'a Catalogue) -> Option<Fight<'a>> {
        Some(Fight {
            size: &SIZES[self.chosen.size],
            carrier: catalogue.carriers.get(self.chosen.carrier)?,
            enemy: catalogue.enemy.get(self.chosen.enemy)?,
            place: catalogue.place.get(self.chosen.place),
            skill: self.chosen.skill as u32,
            sky: self.skies.get(self.chosen.sky).map_or("", String::as_str),
        })
    }

    fn launch(&self, app: &App, fight: &Fight, loadout: &Loadout) -> Result {
        let carried =
            Fields::default().with("player", loadout.ship_keys()).with("settings", self.difficulty.to_settings());
        app.request(Fly {
            mission: "instant-action".into(),
            text: Some(fight.to_table().to_string().into()),
            carried: carried.into(),
            unrecorded: false,
        })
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
        if let Some(fight) = self.fight(catalogue)
            && page.button(tr!("Launch"))
        {
            self.launch(app, &fight, &loadout)?;
        }
        if page.entry(tr!("Ship and weapons"), &self.ship_title, AMBER) {
            app.open(LoadoutScreen::new(loadout));
        }

        let enemies: Vec<&String> = catalogue.enemy.iter().map(|enemy| &enemy.title).collect();
        page.choice(tr!("Carrier"), &mut self.chosen.carrier, &spoken_all(&catalogue.carriers));
        page.choice(tr!("Enemy"), &mut self.chosen.enemy, &enemies);
        page.choice(tr!("Size"), &mut self.chosen.size, &SIZES.map(|size| size.title));
        page.choice(tr!("Sky"), &mut self.chosen.sky, &spoken_all(&self.skies));
        let places: Vec<&String> = catalogue.place.iter().map(|place| &place.title).collect();
        page.choice(tr!("Place"), &mut self.chosen.place, &places);
        page.choice(tr!("Enemy skill"), &mut self.chosen.skill, &SKILLS);
        self.difficulty.row(page);
        if page.entry(tr!("Ready-made fights"), &catalogue.missions.len().to_string(), AMBER) {
            app.open(WholeMissions::new(self.difficulty));
        }
        Ok(())
    }
}
