//! Choosing a pilot, and making one.

use super::{Screen, briefing::Briefing, difficulty::Difficulty};
use crate::{
    app::{App, Titled},
    page::{DIM, Page, WARNING},
};
use sortie_sdk::{abi::game::campaign::Career, prelude::*, words::spoken};

const DEFAULT_NAME: &str = "Kestrel";
const VOICE_SETTING: &str = "radio.own_voice";

struct Voice {
    /// The setting's value.
    name: &'static str,
    title: &'static str,
}

const VOICES: [Voice; 2] =
    [Voice { name: "pilot_male", title: "Male" }, Voice { name: "pilot_female", title: "Female" }];

/// Gives the row that was made last a pilot's record as its help.
pub fn show_career_help(page: &mut Page, career: &Career) {
    if !page.is_current() {
        return;
    }
    let mut paragraphs = Vec::new();
    if !career.is_refused {
        paragraphs.push(page.fill("Missions won: {}. Kills: {}.", &[&career.stage, &career.kills]));
    }
    if !career.lost.is_empty() {
        let lost: Vec<String> = career.lost.iter().map(|name| page.app.translate(&spoken(name))).collect();
        paragraphs.push(page.fill("Destroyed: {}.", &[&lost.join(", ")]));
    }
    paragraphs.push(career.notice.to_string());
    page.help(&career.name, &paragraphs);
}

#[derive(Default)]
pub struct Pilots {
    careers: Vec<Career>,
}

impl Screen for Pilots {
    fn title(&self) -> String {
        "Pilots".into()
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        self.careers = app.campaigns(view)?.careers()?.into();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for career in &self.careers {
            let note = if career.is_refused {
                "Cannot be used".into()
            } else {
                page.fill("Missions won: {}", &[&career.stage])
            };
            let colour = if career.notice.is_empty() { DIM } else { WARNING };
            if page.entry(&career.name, &note, colour) {
                if career.is_refused {
                    page.app.show_notice(career.notice.as_str());
                } else {
                    page.app.open(Briefing::new(career.number));
                }
            }
            show_career_help(page, career);
        }
        if page.button("New pilot") {
            page.app.open(Enlist::default());
        }
        Ok(())
    }
}

pub struct Enlist {
    /// It is empty until the screen is first loaded.
    name: String,
    difficulty: Difficulty,
    /// An index of [`VOICES`].
    voice: usize,
    campaigns: Vec<Titled>,
    chosen_campaign: usize,
}

impl Default for Enlist {
    fn default() -> Self {
        Self { name: String::new(), difficulty: Difficulty::Easy, voice: 0, campaigns: Vec::new(), chosen_campaign: 0 }
    }
}

impl Enlist {
    /// Saves the new pilot, and goes to their first briefing.
    fn enlist(&self, app: &App, view: &View, campaign: &str) -> Result {
        let career = Career {
            name: self.name.as_str().into(),
            campaign: campaign.into(),
            settings: self.difficulty.to_settings().with(VOICE_SETTING, VOICES[self.voice].name),
            ..Career::default()
        };
        let number = app.campaigns(view)?.enlist(&career)?;
        app.back();
        app.open(Briefing::new(number));
        Ok(())
    }
}

impl Screen for Enlist {
    fn title(&self) -> String {
        "New pilot".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        if self.name.is_empty() {
            self.name = app.translate(DEFAULT_NAME);
        }
        self.campaigns = app.titled("campaign", &app.names_in("campaigns")?);
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if let Some(typed) = page.field("Name", &self.name)
            && !typed.trim().is_empty()
        {
            self.name = typed;
        }
        page.help("Name", &["Type your name. Your progress is saved under it after each mission."]);
        page.choice("Voice", &mut self.voice, &VOICES.map(|voice| voice.title));
        self.difficulty.row(page);
        page.choice("Campaign", &mut self.chosen_campaign, &self.campaigns);
        if let Some(campaign) = self.campaigns.get(self.chosen_campaign)
            && page.button("Enlist")
        {
            self.enlist(page.app, page.view, &campaign.name)?;
        }
        Ok(())
    }
}
