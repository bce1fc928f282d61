//! The rows that describe a fight, and what is chosen in them.

use super::mission::{Fight, FightSize, SIZES};
use crate::{
    app::{App, text_at},
    catalogue::Catalogue,
    page::Page,
};
use serde::{Deserialize, Serialize};
use sortie_sdk::{prelude::*, words::spoken};

/// The index of the size that is chosen at first: a skirmish.
const FIRST_SIZE: usize = 1;
const FIRST_SKY: &str = "halcyon";
const SKILLS: [&str; 3] = [tr!("Green"), tr!("Regular"), tr!("Ace")];

/// Each number is an index of its row's choices.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightChoices {
    carrier: usize,
    enemy: usize,
    size: usize,
    sky: String,
    place: usize,
    skill: usize,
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

/// The names of the skies that are offered.
pub fn skies(app: &App) -> Result<Vec<String>> {
    let mut skies = app.names_in("skies")?;
    skies.retain(|sky| shows_in_space(app, sky));
    Ok(skies)
}

impl FightChoices {
    pub fn first(skies: &[String]) -> Self {
        let sky = skies.iter().find(|sky| *sky == FIRST_SKY).or(skies.first());
        Self { size: FIRST_SIZE, sky: sky.cloned().unwrap_or_default(), ..Self::default() }
    }

    /// The fight for one player that they describe, unless the catalogue has no carrier or no enemy.
    pub fn fight<'a>(&'a self, catalogue: &'a Catalogue) -> Option<Fight<'a>> {
        Some(Fight {
            size: SIZES.get(self.size)?,
            players: 1,
            carrier: catalogue.carriers.get(self.carrier)?,
            enemy: catalogue.enemy.get(self.enemy)?,
            place: catalogue.place.get(self.place),
            skill: self.skill as u32,
            sky: &self.sky,
        })
    }

    /// `sizes` are the first few of all the sizes. With none, there is no row for them.
    pub fn rows(&mut self, page: &mut Page, skies: &[String], sizes: &[FightSize]) -> Result {
        let catalogue = page.app.catalogue()?;
        page.choice(tr!("Carrier"), &mut self.carrier, &spoken_all(&catalogue.carriers));
        let enemies: Vec<&String> = catalogue.enemy.iter().map(|enemy| &enemy.title).collect();
        page.choice(tr!("Enemy"), &mut self.enemy, &enemies);
        if !sizes.is_empty() {
            let titles: Vec<&str> = sizes.iter().map(|size| size.title).collect();
            page.choice(tr!("Size"), &mut self.size, &titles);
        }
        let mut sky = skies.iter().position(|sky| *sky == self.sky).unwrap_or(0);
        if page.choice(tr!("Sky"), &mut sky, &spoken_all(skies)) {
            self.sky = skies[sky].clone();
        }
        let places: Vec<&String> = catalogue.place.iter().map(|place| &place.title).collect();
        page.choice(tr!("Place"), &mut self.place, &places);
        page.choice(tr!("Enemy skill"), &mut self.skill, &SKILLS);
        Ok(())
    }
}
