//! Choosing a pilot, and making one.

use super::{Screen, career, difficulty::Difficulty};
use crate::{
    Settings,
    app::{App, Titled},
    campaign::count_wins,
    options,
    page::{DIM, Page, WARNING},
    words::is_same_name,
};
use sortie_sdk::{
    abi::game::campaign::Career,
    prelude::*,
    words::{joined, spoken, verbatim},
};

const DEFAULT_NAME: &str = tr!("Kestrel");
const VOICE_SETTING: &str = "radio.own_voice";

struct Voice {
    /// The setting's value.
    name: &'static str,
    title: &'static str,
}

const VOICES: [Voice; 2] =
    [Voice { name: "pilot_male", title: tr!("Male") }, Voice { name: "pilot_female", title: tr!("Female") }];

/// Gives the row that was made last a pilot's record as its help.
pub fn show_career_help(page: &mut Page, career: &Career) {
    if !page.is_current() {
        return;
    }
    let mut paragraphs = Vec::new();
    if !career.is_refused {
        paragraphs.push(tr!("Missions won: {wins}. Kills: {kills}.", wins = count_wins(career), kills = career.kills));
    }
    if !career.lost.is_empty() {
        paragraphs.push(tr!("Destroyed: {ships}.", ships = joined(career.lost.iter().map(|name| spoken(name)))));
    }
    paragraphs.push(career.notice.to_string());
    page.help(&verbatim(&career.name), &paragraphs);
}

#[derive(Default)]
pub struct Pilots {
    careers: Vec<Career>,
}

impl Screen for Pilots {
    fn title(&self) -> String {
        tr!("Pilots").into()
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        self.careers = app.campaigns(view)?.careers()?.into();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for career in &self.careers {
            let note = if career.is_refused {
                tr!("Cannot be used").into()
            } else {
                tr!("Missions won: {wins}", wins = count_wins(career))
            };
            let colour = if career.notice.is_empty() { DIM } else { WARNING };
            if page.entry(&verbatim(&career.name), &note, colour) {
                if career.is_refused {
                    page.app.show_notice(career.notice.as_str());
                } else {
                    career::open(page.app, page.view, career.number, "briefing")?;
                }
            }
            show_career_help(page, career);
        }
        if page.button(tr!("New pilot")) {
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
    leads_to_briefing: bool,
}

impl Default for Enlist {
    fn default() -> Self {
        Self {
            name: String::new(),
            difficulty: Difficulty::Easy,
            voice: 0,
            campaigns: Vec::new(),
            chosen_campaign: 0,
            leads_to_briefing: true,
        }
    }
}

impl Enlist {
    /// It goes back to the screen that opened it.
    pub fn with_no_briefing() -> Self {
        Self { leads_to_briefing: false, ..Self::default() }
    }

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
        if self.leads_to_briefing {
            career::open(app, view, number, "briefing")?;
        }
        Ok(())
    }
}

impl Screen for Enlist {
    fn title(&self) -> String {
        tr!("New pilot").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        if self.name.is_empty() {
            self.name = app.translate(DEFAULT_NAME);
        }
        self.campaigns = app.titled("campaign", &app.names_in("campaigns")?);
        let first = app.host.get(options::OFFERED_CAMPAIGN).unwrap_or(app.host.settings::<Settings>()?.campaign);
        self.campaigns.sort_by_key(|campaign| !is_same_name(&campaign.name, &first));
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if let Some(typed) = page.field(tr!("Name"), &self.name)
            && !typed.trim().is_empty()
        {
            self.name = typed;
        }
        page.help(tr!("Name"), &[tr!("Type your name. Your progress is saved under it after each mission.")]);
        page.choice(tr!("Voice"), &mut self.voice, &VOICES.map(|voice| voice.title));
        self.difficulty.row(page);
        page.choice(tr!("Campaign"), &mut self.chosen_campaign, &self.campaigns);
        if let Some(campaign) = self.campaigns.get(self.chosen_campaign)
            && page.button(tr!("Enlist"))
        {
            self.enlist(page.app, page.view, &campaign.name)?;
        }
        Ok(())
    }
}
