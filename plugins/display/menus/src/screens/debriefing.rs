//! How a mission went, and what the player can do next.

use super::{Screen, career, pause::list_objectives, record::insignia};
use crate::{
    app::App,
    campaign::{Pilot, file::Occasion, movies, speech::Speech, tally},
    page::{AMBER, DIM, GOOD, Page, WARNING},
    records::field,
    report::Report,
    scores,
    words::clock,
};
use sortie_sdk::{
    events::requests::{Again, Resume, Watch},
    prelude::*,
    words::joined,
};
use std::rc::Rc;

pub struct Debriefing {
    report: Report,
    /// The pilot of a campaign who flew the mission.
    pilot: Option<Rc<Pilot>>,
    /// What they are told of how it went.
    speech: Speech,
    /// The titles of the ships and munitions that they have unlocked.
    unlocked: Vec<String>,
    /// Whether the mission's briefing has a movie, which a pilot may want to see before they try again.
    has_filmed_briefing: bool,
}

fn warn_of_lost_save(page: &mut Page, problem: &str) {
    let warning = tr!("Your progress was not saved: {problem}. Your earlier save is as it was.", problem = problem);
    page.paragraph(&warning, WARNING);
}

impl Debriefing {
    pub fn new(report: Report) -> Self {
        Self { report, pilot: None, speech: Speech::default(), unlocked: Vec::new(), has_filmed_briefing: false }
    }

    fn rows_after_win(&self, page: &mut Page) -> Result {
        if let Some(pilot) = &self.pilot {
            let label = match pilot.next_stage() {
                None => tr!("The end"),
                Some(_) if pilot.room().is_some() => tr!("Carry on"),
                Some(_) => tr!("Next mission"),
            };
            if page.button(label) {
                page.app.back();
                career::open_next(page.app, page.view, pilot.career.number)?;
            }
        }
        if page.button(tr!("Fly it again")) {
            page.app.request(Again { name: self.report.flight.clone().into() })?;
        }
        Ok(())
    }

    fn rows_after_defeat(&self, page: &mut Page) -> Result {
        let app = page.app;
        let report = &self.report;
        let checkpoints = [
            (tr!("Retry from the last checkpoint"), report.checkpoint),
            (tr!("Retry from the checkpoint before"), report.earlier_checkpoint),
        ];
        // The flight of a later part of a mission cannot be tried again by itself.
        let starts_over: bool = field(&report.debrief, "starts_over");
        for (label, tick) in checkpoints {
            if tick.is_some() && !starts_over && page.button(label) {
                app.request(Resume { name: report.flight.clone().into(), tick })?;
            }
        }
        if !starts_over && page.button(tr!("Retry from the start")) {
            app.request(Again { name: report.flight.clone().into() })?;
        }
        if let Some(pilot) = self.pilot.as_ref().filter(|_| starts_over || self.has_filmed_briefing)
            && page.button(tr!("Retry from the briefing"))
        {
            app.back();
            career::open(app, page.view, pilot.career.number, "briefing")?;
        }
        if let Some(pilot) = self.pilot.as_ref().filter(|_| field(&report.debrief, "leads_on"))
            && let Some(story) = app.story(page.view)
        {
            if page.button(tr!("Accept it, and carry on")) {
                story.accept_defeat(&report.debrief)?;
                app.back();
                career::open_next(app, page.view, pilot.career.number)?;
            }
            let help =
                tr!("The story goes on from this defeat, with its losses. You cannot come back to this mission.");
            page.help(tr!("Carry on"), &[help]);
        }
        Ok(())
    }

    /// What comes next is for the party's room to offer.
    fn rows_in_party(&mut self, page: &mut Page) -> Result {
        if let Some(problem) = &self.report.save_problem {
            warn_of_lost_save(page, problem);
            // Saving a win that leads on is the same as carrying on from a defeat.
            if let Some(story) = page.app.story(page.view).filter(|_| field(&self.report.debrief, "leads_on"))
                && page.button(tr!("Try to save again"))
            {
                story.accept_defeat(&self.report.debrief)?;
                self.report.save_problem = None;
            }
        }
        if page.button(tr!("Back to the lobby")) {
            page.app.back();
        }
        self.speech.show(page);
        Ok(())
    }

    /// Shows the movies of what the pilot has been given, and adds its paragraphs.
    fn present_awards(&mut self, app: &App, pilot: &Pilot) -> Result {
        let debrief = &self.report.debrief;
        let mut citations = Vec::new();
        for medal in pilot.medals_in(debrief) {
            if let Some(movie) = &medal.movie {
                movies::show(app, movie, None)?;
            }
            citations.push(&medal.citation);
        }
        citations.extend(pilot.rank_in(debrief).map(|rank| &pilot.awards.rank[rank].citation));
        citations.extend(pilot.unlocks_in(debrief).into_iter().map(|unlock| &unlock.citation));
        for citation in citations.into_iter().flatten() {
            self.speech.add_text(citation);
        }
        Ok(())
    }

    fn show_awards(&self, page: &mut Page, pilot: &Pilot) {
        let debrief = &self.report.debrief;
        let rank = pilot.rank_in(debrief);
        let medals = pilot.medals_in(debrief);
        if rank.is_none() && medals.is_empty() && self.unlocked.is_empty() {
            return;
        }
        page.panel(|page| {
            page.ui.add_space(8.0);
            if let Some(rank) = rank {
                insignia::rank_row(page, pilot, rank, &pilot.awards.rank[rank].title, tr!("You have been promoted."));
            }
            for medal in medals {
                insignia::medal_row(page, medal);
            }
            if !self.unlocked.is_empty() {
                insignia::unlock_row(page, &joined(&self.unlocked), tr!("Now yours to choose."));
            }
        });
    }

    fn show_figures(&self, page: &mut Page) {
        let report = &self.report;
        page.heading(&report.title);
        if let Some(loss) = &report.loss {
            page.paragraph(&sortie_sdk::words::phrase(&loss.pattern, &[("ship", &loss.attacker)]), WARNING);
        }
        page.figure(tr!("Kills"), &report.kills.to_string(), GOOD);
        page.figure(tr!("Shots fired"), &report.shots.to_string(), AMBER);
        page.figure(tr!("Accuracy"), &format!("{:.0}%", report.accuracy()), AMBER);
        page.figure(tr!("Time"), &clock(report.ticks), AMBER);
        if let Some(score) = field::<Option<u32>>(&report.debrief, "score").filter(|_| report.is_won) {
            let label = match field::<u32>(&report.debrief, "best") {
                0 => tr!("Score").into(),
                best if score > best => tr!("Score: a new best, after {best}", best = best),
                best => tr!("Score: your best is {best}", best = best),
            };
            page.figure(&label, &score.to_string(), GOOD);
        }
        let mut tallies = Vec::new();
        for wingman in self.pilot.iter().flat_map(|pilot| &pilot.file.wingman) {
            let kills = tally(&report.debrief, &wingman.name);
            if kills > 0 {
                tallies.push(tr!("{name} {kills}", name = wingman.title(), kills = kills));
            }
        }
        if !tallies.is_empty() {
            page.paragraph(&tr!("The wing's kills: {tallies}", tallies = joined(&tallies)), DIM);
        }
        if !report.scores.is_empty() {
            scores::show(page, &report.scores, report.seat);
        }
        if !report.objectives.is_empty() {
            list_objectives(page, &report.objectives);
        }
    }
}

impl Screen for Debriefing {
    fn music(&self) -> Option<&str> {
        Some(if self.report.is_won { "won" } else { "lost" })
    }

    fn title(&self) -> String {
        let title = match (scores::are_ranked(&self.report.scores), self.report.is_won) {
            (true, true) => tr!("You have won"),
            (true, false) => tr!("The round is over"),
            (false, true) => tr!("Mission complete"),
            (false, false) => tr!("Mission failed"),
        };
        title.into()
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        // Loading it again would start the speech again.
        if self.pilot.is_some() {
            return Ok(());
        }
        let Report { carried, debrief, is_won, .. } = &self.report;
        let pilot = match (self.report.party(), field::<Option<u32>>(carried, "pilot")) {
            (Some(story), _) => Pilot::of_party(app, view, &story, debrief)?,
            (None, Some(number)) => Pilot::after(app, view, number, debrief)?,
            (None, None) => return Ok(()),
        };
        let is_won = *is_won;
        self.pilot = Some(pilot.clone());
        for unlock in pilot.unlocks_in(debrief) {
            self.unlocked.extend(unlock.ships.iter().map(|name| app.title_of("ship", name)));
            self.unlocked.extend(unlock.guns.iter().chain(&unlock.racks).map(|name| app.title_of("munition", name)));
        }
        let stage = field::<Option<usize>>(debrief, "stage").or(field(carried, "stage"));
        // The campaign may count kills in its own way.
        self.report.kills = field::<Option<u32>>(debrief, "kills").unwrap_or(self.report.kills);
        let Some(mission) = stage.and_then(|stage| pilot.file.mission.get(stage)) else { return Ok(()) };
        if let Some(title) = &mission.title {
            self.report.title = title.clone();
        }
        self.has_filmed_briefing = mission.has_movies(Occasion::Briefing);
        self.speech = Speech::on(app, &pilot, mission.lines.as_deref(), if is_won { "won" } else { "lost" })?;
        for paragraph in &mission.debriefing {
            self.speech.add_text(&paragraph.text);
        }
        mission.show_movies(app, if is_won { Occasion::Won } else { Occasion::Lost })?;
        if is_won {
            self.present_awards(app, &pilot)?;
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if self.report.is_shared {
            return self.rows_in_party(page);
        }
        let app = page.app;
        let flight = || self.report.flight.clone().into();
        if let Some(problem) = &self.report.save_problem {
            warn_of_lost_save(page, problem);
            // The flight is simulated to its end again, which saves it again.
            if page.button(tr!("Try to save again")) {
                app.request(Resume { name: flight(), tick: None })?;
            }
        }
        if self.report.is_won || scores::are_ranked(&self.report.scores) {
            self.rows_after_win(page)?;
        } else {
            self.rows_after_defeat(page)?;
        }
        if page.button(tr!("Watch the replay")) {
            app.request(Watch { name: flight() })?;
        }
        if page.button(tr!("Main menu")) {
            app.back();
        }
        self.speech.show(page);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        page.scrolling(|page| {
            // What a defeat would earn is not theirs until they accept it.
            if let Some(pilot) = self.pilot.as_ref().filter(|_| self.report.is_won) {
                self.show_awards(page, pilot);
            }
            page.panel(|page| self.show_figures(page));
        });
        Ok(())
    }
}
