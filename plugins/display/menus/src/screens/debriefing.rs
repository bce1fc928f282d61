//! How a mission went, and what the player can do next.

use super::{
    Screen,
    briefing::{
        Briefing,
        campaign::{find_career, missions_of},
        speech::Speech,
    },
    credits::Credits,
    pause::list_objectives,
};
use crate::{
    app::App,
    page::{AMBER, GOOD, Page, WARNING},
    records::field,
    report::Report,
    words::clock,
};
use sortie_sdk::{
    events::requests::{Again, Resume, Watch},
    prelude::*,
};

/// The pilot of a campaign who flew the mission.
struct Pilot {
    number: u32,
    has_won_campaign: bool,
    /// What they are told of how it went.
    speech: Option<Speech>,
}

pub struct Debriefing {
    report: Report,
    pilot: Option<Pilot>,
}

impl Debriefing {
    pub fn new(report: Report) -> Self {
        Self { report, pilot: None }
    }

    /// The row that goes on with the campaign.
    fn onward_row(&self, page: &mut Page, pilot: &Pilot) {
        if pilot.has_won_campaign {
            if page.button("The end") {
                page.app.back();
                page.app.open(Credits::default());
            }
        } else if page.button("Next mission") {
            page.app.back();
            page.app.open(Briefing::new(pilot.number));
        }
    }
}

impl Screen for Debriefing {
    fn music(&self) -> Option<&'static str> {
        Some(if self.report.is_won { "won" } else { "lost" })
    }

    fn title(&self) -> String {
        if self.report.is_won { "Mission complete".into() } else { "Mission failed".into() }
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        // Loading it again would start the speech again.
        if self.pilot.is_some() {
            return Ok(());
        }
        let Some(number) = field::<Option<u32>>(&self.report.carried, "pilot") else { return Ok(()) };
        let Some(index) = field::<Option<usize>>(&self.report.carried, "stage") else { return Ok(()) };
        let career = find_career(app, view, number)?;
        let missions = missions_of(app, view, &career)?;
        let has_won_campaign = career.stage as usize >= missions.len();
        let pilot = self.pilot.insert(Pilot { number, has_won_campaign, speech: None });
        if let Some(mission) = missions.get(index) {
            let occasion = if self.report.is_won { "won" } else { "lost" };
            pilot.speech = Some(Speech::read(app, mission, occasion)?);
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let report = &self.report;
        let flight = || report.flight.clone().into();
        if let Some(problem) = &report.save_problem {
            let warning = page.fill("Your progress was not saved: {}. Your earlier save is as it was.", &[problem]);
            page.paragraph(&warning, WARNING);
            // The flight is simulated to its end again, which saves it again.
            if page.button("Try to save again") {
                app.request(Resume { name: flight(), tick: None })?;
            }
        }
        if report.is_won {
            if let Some(pilot) = &self.pilot {
                self.onward_row(page, pilot);
            }
        } else if report.checkpoint.is_some() && page.button("Retry from the turn") {
            app.request(Resume { name: flight(), tick: report.checkpoint })?;
        }
        if page.button(if report.is_won { "Fly it again" } else { "Retry from the start" }) {
            app.request(Again { name: flight() })?;
        }
        if page.button("Watch the replay") {
            app.request(Watch { name: flight() })?;
        }
        if page.button("Main menu") {
            app.back();
        }
        if let Some(Pilot { speech: Some(speech), .. }) = &mut self.pilot {
            speech.show(page);
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let report = &self.report;
        page.panel(|page| {
            page.heading(&report.title);
            if let Some(loss) = &report.loss {
                page.paragraph(&page.fill(&loss.pattern, &[&loss.attacker]), WARNING);
            }
            page.figure("Kills", &report.kills.to_string(), GOOD);
            page.figure("Shots fired", &report.shots.to_string(), AMBER);
            page.figure("Accuracy", &format!("{:.0}%", report.accuracy()), AMBER);
            page.figure("Time", &clock(report.ticks), AMBER);
            if !report.objectives.is_empty() {
                list_objectives(page, &report.objectives);
            }
        });
        Ok(())
    }
}
