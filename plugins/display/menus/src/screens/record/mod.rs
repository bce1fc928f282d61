//! A pilot's service record: their rank, the kill board, their medals, the wing, and their best scores.

pub mod insignia;

use super::Screen;
use crate::{
    app::App,
    campaign::{Pilot, count_wins, tally},
    page::{AMBER, DIM, GOOD, Page, TEXT, WARNING},
    records::field,
};
use egui::{Align2, Rect, Vec2, vec2};
use sortie_sdk::{portrait::Portrait, prelude::*, words::verbatim};
use std::{cmp::Reverse, rc::Rc};

#[derive(Clone, Copy)]
enum Section {
    KillBoard,
    Medals,
    Wing,
    Scores,
}

/// The player, or one of their wing.
#[derive(Clone)]
struct Flyer {
    title: String,
    /// What the roster says of them.
    text: String,
    portrait: Option<Portrait>,
    kills: u32,
    is_player: bool,
    is_lost: bool,
}

struct BestScore {
    mission_title: String,
    score: u32,
}

pub struct ServiceRecord {
    pilot: Rc<Pilot>,
    wing: Vec<Flyer>,
    /// The wing and the player, with the most kills first.
    board: Vec<Flyer>,
    scores: Vec<BestScore>,
    /// The one whose row was current last.
    shown: Option<Section>,
}

impl ServiceRecord {
    pub fn new(app: &App, pilot: Rc<Pilot>) -> Self {
        let mut wing = Vec::new();
        for wingman in &pilot.file.wingman {
            wing.push(Flyer {
                title: wingman.title(),
                text: wingman.text.clone(),
                portrait: wingman.portrait.as_deref().and_then(|name| Portrait::find(&app.host.files, name)),
                kills: tally(&pilot.career.extras, &wingman.name),
                is_player: false,
                is_lost: pilot.has_lost(&wingman.name),
            });
        }
        let title = verbatim(&pilot.career.name);
        let player = Flyer {
            title,
            text: String::new(),
            portrait: None,
            kills: pilot.career.kills,
            is_player: true,
            is_lost: false,
        };
        let mut board = [&[player], &wing[..]].concat();
        board.sort_by_key(|flyer| Reverse(flyer.kills));

        let mut scores = Vec::new();
        for win in pilot.wins() {
            let mission_title = pilot.file.mission[win.stage].title(app);
            scores.push(BestScore { mission_title, score: win.best_score });
        }
        Self { pilot, wing, board, scores, shown: None }
    }

    fn section_row(&mut self, page: &mut Page, label: &str, section: Section) {
        page.button(label);
        if page.is_current() {
            self.shown = Some(section);
        }
    }

    fn kill_board(&self, page: &mut Page) {
        page.heading(tr!("Kill board"));
        let most = self.board.first().map_or(1, |flyer| flyer.kills.max(1));
        for (place, flyer) in (1..).zip(&self.board) {
            let row = page.strip(50.0).shrink2(vec2(0.0, 4.0));
            let colour = match flyer {
                Flyer { is_player: true, .. } => AMBER,
                Flyer { is_lost: true, .. } => DIM,
                _ => TEXT,
            };
            page.write(&place.to_string(), row, Align2::LEFT_CENTER, 17.0, DIM);
            let face = Rect::from_min_size(row.min + vec2(28.0, 0.0), Vec2::splat(row.height()));
            page.portrait(flyer.portrait.as_ref(), None, face);
            let middle = row.with_min_x(face.right() + 14.0).with_max_x(row.right() - 60.0);
            let (words, bar) = middle.split_top_bottom_at_fraction(0.68);
            page.write(&flyer.title, words, Align2::LEFT_CENTER, 18.0, colour);
            if flyer.is_lost {
                page.write(tr!("Killed in action"), words, Align2::RIGHT_CENTER, 14.0, WARNING);
            }
            let reach = bar.left() + bar.width() * flyer.kills as f32 / most as f32;
            page.ui.painter().hline(bar.x_range(), bar.center().y, (5.0, colour.gamma_multiply(0.12)));
            page.ui.painter().hline(bar.left()..=reach, bar.center().y, (5.0, colour.gamma_multiply(0.85)));
            page.write(&flyer.kills.to_string(), row, Align2::RIGHT_CENTER, 24.0, colour);
        }
    }

    fn medals(&self, page: &mut Page) {
        let medals = self.pilot.medals_in(&self.pilot.career.extras);
        page.heading(&tr!("Medals: {earned} of {count}", earned = medals.len(), count = self.pilot.awards.medal.len()));
        for medal in &medals {
            insignia::medal_row(page, medal);
        }
        if medals.is_empty() {
            page.paragraph(tr!("None yet."), DIM);
        }
    }

    fn roster(&self, page: &mut Page) {
        page.heading(tr!("The wing"));
        for flyer in &self.wing {
            let face = if flyer.is_lost {
                insignia::captioned(page, &tr!("{name}, killed in action", name = flyer.title), &flyer.text, WARNING)
            } else {
                insignia::captioned(page, &flyer.title, &flyer.text, TEXT)
            };
            page.portrait(flyer.portrait.as_ref(), None, face);
        }
    }

    fn best_scores(&self, page: &mut Page) {
        page.heading(tr!("Best scores"));
        for best in &self.scores {
            match best.score {
                0 => page.figure(&best.mission_title, "-", DIM),
                score => page.figure(&best.mission_title, &score.to_string(), AMBER),
            }
        }
        page.paragraph(tr!("To better a score, choose its mission in the briefing."), DIM);
    }
}

impl Screen for ServiceRecord {
    fn title(&self) -> String {
        tr!("Service record").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let pilot = self.pilot.clone();
        let career = &pilot.career;
        match pilot.rank_in(&career.extras) {
            Some(rank) => {
                insignia::rank_row(page, &pilot, rank, &verbatim(&career.name), &pilot.awards.rank[rank].title)
            }
            None => page.paragraph(&verbatim(&career.name), TEXT),
        }
        page.figure(tr!("Missions won"), &count_wins(career).to_string(), AMBER);
        page.figure(tr!("Kills"), &career.kills.to_string(), GOOD);
        page.figure(tr!("Score"), &field::<u32>(&career.extras, "total_score").to_string(), AMBER);
        page.blank_line();
        if !self.wing.is_empty() {
            self.section_row(page, tr!("Kill board"), Section::KillBoard);
            self.section_row(page, tr!("The wing"), Section::Wing);
        }
        if !pilot.awards.medal.is_empty() {
            self.section_row(page, tr!("Medals"), Section::Medals);
        }
        if !self.scores.is_empty() {
            self.section_row(page, tr!("Best scores"), Section::Scores);
        }
        if page.button(tr!("Back")) {
            page.app.back();
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        let Some(section) = self.shown else { return Ok(()) };
        page.scrolling(|page| {
            page.panel(|page| match section {
                Section::KillBoard => self.kill_board(page),
                Section::Medals => self.medals(page),
                Section::Wing => self.roster(page),
                Section::Scores => self.best_scores(page),
            });
        });
        Ok(())
    }
}
