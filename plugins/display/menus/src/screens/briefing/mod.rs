//! What a pilot is told before a mission: a map, and the words that go with it.

pub mod campaign;
mod map;
pub mod speech;

use super::{
    Screen,
    confirm::Confirm,
    difficulty::Difficulty,
    loadout::{Loadout, LoadoutScreen},
    resume,
};
use crate::{app::App, page::Page, records::KeptFlight};
use campaign::{CampaignMission, find_career, missions_of};
use sortie_sdk::{abi::game::campaign::Career, events::requests::Fly, prelude::*};
use speech::Speech;

#[derive(Default)]
pub struct Briefing {
    career: Career,
    missions: Vec<CampaignMission>,
    /// The titles of the missions that the pilot has reached.
    titles: Vec<String>,
    /// An index of `missions`, once they have been loaded.
    chosen: Option<usize>,
    speech: Speech,
    loadout: Loadout,
    /// The flight that this pilot has left, and can go back to.
    suspended: Option<KeptFlight>,
}

impl Briefing {
    /// The briefing for the next mission of the pilot with this number.
    pub fn new(number: u32) -> Self {
        Self { career: Career { number, ..Career::default() }, ..Self::default() }
    }

    fn choose(&mut self, app: &App, index: usize) -> Result {
        let mission = self.missions.get(index).ok_or_else(|| Error::new("This campaign has no missions."))?;
        self.speech = Speech::read(app, mission, "briefing")?;
        self.loadout = Loadout::new(mission.ships.clone(), mission.racks.clone()).with_guns(mission.guns.clone());
        self.chosen = Some(index);
        Ok(())
    }

    fn launch(&self, app: &App, view: &View, index: usize) -> Result {
        let carried = app.campaigns(view)?.carried(self.career.number, index as u32)?;
        let carried = carried.with("player", self.loadout.ship_keys()).into();
        let request = Fly { mission: self.missions[index].name.clone().into(), carried, ..Fly::default() };
        if self.suspended.is_none() {
            return app.request(request);
        }
        let story = "This pilot has left a flight before its end. After a new launch, it can no longer be resumed.";
        app.open(Confirm::new("Launch afresh?", story, "Launch", move |app| app.request(request.clone())));
        Ok(())
    }

    fn difficulty_row(&self, page: &mut Page) -> Result {
        let mut difficulty = Difficulty::from_settings(&self.career.settings);
        if difficulty.row(page) {
            let changed = Career { settings: difficulty.to_settings(), ..self.career.clone() };
            page.app.campaigns(page.view)?.enlist(&changed)?;
            page.app.refresh();
        }
        Ok(())
    }
}

impl Screen for Briefing {
    fn music(&self) -> Option<&'static str> {
        Some("briefing")
    }

    fn title(&self) -> String {
        match self.chosen.and_then(|index| self.titles.get(index)) {
            Some(title) => title.clone(),
            None => "Briefing".into(),
        }
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        self.career = find_career(app, view, self.career.number)?;
        self.suspended = KeptFlight::suspended_by(app, self.career.number)?;
        self.missions = missions_of(app, view, &self.career)?;
        let reached = self.missions.iter().take(self.career.stage as usize + 1);
        self.titles = reached.map(|mission| app.title_of("mission", &mission.name)).collect();
        app.show_notice(self.career.notice.as_str());
        if self.chosen.is_none() {
            self.choose(app, self.titles.len().saturating_sub(1))?;
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let Some(mut index) = self.chosen else { return Ok(()) };
        if let Some(flight) = &self.suspended {
            resume::row(page, "Resume flight", flight, None)?;
        }
        if page.button("Launch") {
            self.launch(app, page.view, index)?;
        }
        if !self.missions[index].ships.is_empty() && page.button("Ship and weapons") {
            app.open(LoadoutScreen::new(self.loadout.clone()));
        }
        self.difficulty_row(page)?;
        if self.titles.len() > 1 {
            if page.choice("Mission", &mut index, &self.titles) {
                self.choose(app, index)?;
            }
            let help = "You can fly any mission that you have won again. That changes nothing in your campaign.";
            page.help("Mission", &[help]);
        }
        self.speech.show(page);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some(index) = self.chosen else { return Ok(()) };
        let marks = &self.missions[index].map;
        if !marks.is_empty() {
            page.panel(|page| {
                page.heading(&page.fill("Mission {} of {}", &[&(index + 1), &self.missions.len()]));
                map::draw(page, marks);
            });
        }
        Ok(())
    }
}
