//! Lines of the radio that are said one after another, and written under their speaker's face.

use super::campaign::CampaignMission;
use crate::{
    app::{App, text_at},
    page::{AMBER, DIM, Page, Picture, TEXT},
};
use egui::{Align2, Rect, Vec2, vec2};
use sortie_sdk::{events, prelude::*};

/// How long a line takes if its file does not say.
const USUAL_LENGTH: Ticks = Ticks(400);
const PAUSE_BETWEEN_LINES: Ticks = Ticks(40);
const HEADER_HEIGHT: f32 = 76.0;
const PORTRAIT_SIZE: f32 = 64.0;

struct Line {
    text: String,
    /// The name of its recording.
    voice: Option<String>,
    ticks: u32,
}

impl Line {
    fn read(line: &Node) -> Self {
        let ticks = line.get("ticks").and_then(|ticks| ticks.value.number());
        Self {
            text: text_at(line, "text").unwrap_or_default().into(),
            voice: text_at(line, "voice").map(String::from),
            ticks: ticks.map_or(USUAL_LENGTH.0, |ticks| ticks as u32),
        }
    }
}

#[derive(Default)]
pub struct Speech {
    speaker: String,
    /// The path of the speaker's picture.
    portrait: Option<String>,
    lines: Vec<Line>,
    lines_begun: usize,
    /// The tick on which the next line begins.
    next_line_at: u32,
}

fn radio_file(app: &App, name: &str) -> Result<Node> {
    app.host.files.document(format!("radio/{name}.toml").as_str().into(), "radio".into())
}

fn find_portrait(app: &App, name: &str) -> Option<String> {
    let paths = ["png", "jpg"].map(|ending| format!("portraits/{name}.{ending}"));
    paths.into_iter().find(|path| app.host.files.exists(path.as_str().into()).unwrap_or(false))
}

impl Speech {
    /// A mission's lines on an occasion: `briefing`, `won` or `lost`.
    pub fn read(app: &App, mission: &CampaignMission, occasion: &str) -> Result<Self> {
        let Some(file_name) = &mission.lines else { return Ok(Self::default()) };
        let file = radio_file(app, file_name)?;
        let all_lines = file.get("line").map_or(&[][..], |lines| &lines.children);
        let lines: Vec<&Node> = all_lines.iter().filter(|line| text_at(line, "on") == Some(occasion)).collect();

        // The first line may name another file, whose speaker says them all.
        let speaker_file = match lines.first().and_then(|line| text_at(line, "by")) {
            Some(other) => &radio_file(app, other)?,
            None => &file,
        };
        Ok(Self {
            speaker: text_at(speaker_file, "speaker").unwrap_or_default().into(),
            portrait: text_at(speaker_file, "portrait").and_then(|name| find_portrait(app, name)),
            lines: lines.into_iter().map(Line::read).collect(),
            ..Self::default()
        })
    }

    /// Writes it, and has each line said in its turn. While one is being said, the others are dim.
    pub fn show(&mut self, page: &mut Page) {
        if self.lines.is_empty() {
            return;
        }
        self.begin_due_line(page.view);
        self.show_speaker(page);
        let is_over = page.view.tick() >= self.next_line_at;
        for (index, line) in self.lines.iter().enumerate() {
            let is_being_said = index + 1 == self.lines_begun;
            page.paragraph(&line.text, if is_being_said || is_over { TEXT } else { DIM });
        }
    }

    fn begin_due_line(&mut self, view: &View) {
        if view.tick() >= self.next_line_at
            && let Some(line) = self.lines.get(self.lines_begun)
        {
            view.announce(events::Speech { name: line.voice.clone().map(Into::into), seat: None });
            self.lines_begun += 1;
            self.next_line_at = view.tick() + line.ticks + PAUSE_BETWEEN_LINES.0;
        }
    }

    fn show_speaker(&self, page: &mut Page) {
        let header = page.strip(HEADER_HEIGHT);
        let portrait_area = Rect::from_min_size(header.min + vec2(0.0, 8.0), Vec2::splat(PORTRAIT_SIZE));
        let name_area = header.with_min_x(portrait_area.right() + 14.0);
        page.write(&page.app.translate(&self.speaker).to_uppercase(), name_area, Align2::LEFT_CENTER, 15.0, AMBER);
        // A picture is not clipped, so it is left out once it scrolls past the edge.
        if let Some(path) = &self.portrait
            && page.ui.clip_rect().contains_rect(header.shrink(4.0))
        {
            let picture = Picture { texture: page.view.intern(path), area: page.to_pixels(portrait_area) };
            page.output.pictures.push(picture);
        }
    }
}
