//! Lines of the radio that are said one after another, and written under their speaker's face.

use super::{Pilot, movies};
use crate::{
    app::{App, text_at},
    page::{AMBER, DIM, Page, TEXT},
    words::is_same_name,
};
use egui::{Align2, Rect, Vec2, vec2};
use sortie_sdk::{
    events,
    portrait::{Portrait, Saying},
    prelude::*,
};

/// A line whose file does not say how long it is takes the first of these, and the second for each letter.
const TIME_TO_NOTICE: Ticks = Ticks(150);
const TIME_A_LETTER: Ticks = Ticks(6);
const PAUSE_BETWEEN_LINES: Ticks = Ticks(40);
const HEADER_HEIGHT: f32 = 68.0;
const PORTRAIT_SIZE: f32 = 56.0;

#[derive(Clone, Default)]
pub struct Speaker {
    /// It is empty for a text that nobody says.
    pub name: String,
    pub portrait: Option<Portrait>,
}

impl Speaker {
    fn of_file(app: &App, file: &Node) -> Self {
        Self {
            name: text_at(file, "speaker").unwrap_or_default().into(),
            portrait: text_at(file, "portrait").and_then(|name| Portrait::find(&app.host.files, name)),
        }
    }

    fn show(&self, page: &mut Page, saying: Option<Saying>) {
        if self.name.is_empty() {
            return page.ui.add_space(12.0);
        }
        let header = page.strip(HEADER_HEIGHT);
        let portrait_area = Rect::from_min_size(header.min + vec2(0.0, 8.0), Vec2::splat(PORTRAIT_SIZE));
        page.portrait(self.portrait.as_ref(), saying, portrait_area);
        let name_area = header.with_min_x(portrait_area.right() + 14.0);
        page.write(&page.app.translate(&self.name).to_uppercase(), name_area, Align2::LEFT_CENTER, 15.0, AMBER);
    }
}

#[derive(Clone)]
pub struct Line {
    pub speaker: Speaker,
    pub text: String,
    /// The name of its recording.
    voice: Option<String>,
    ticks: u32,
}

impl Line {
    fn unspoken(speaker: Speaker, text: &str) -> Self {
        let ticks = TIME_TO_NOTICE.0 + TIME_A_LETTER.0 * text.chars().count() as u32;
        Self { speaker, text: text.into(), voice: None, ticks }
    }

    fn read(speaker: Speaker, node: &Node) -> Self {
        let mut line = Self::unspoken(speaker, text_at(node, "text").unwrap_or_default());
        line.voice = text_at(node, "voice").map(String::from);
        if let Some(ticks) = node.get("ticks").and_then(|ticks| ticks.value.number()) {
            line.ticks = ticks as u32;
        }
        line
    }
}

#[derive(Clone, Default)]
pub struct Speech {
    lines: Vec<Line>,
    lines_begun: usize,
    /// The tick on which the last of those began.
    line_began: u32,
    /// The tick on which the next line begins.
    next_line_at: u32,
    /// The lines before this one have made room for the one that is being said.
    first_shown: usize,
}

fn radio_file(app: &App, name: &str) -> Result<Node> {
    app.host.files.document(format!("radio/{name}.toml").as_str().into(), "radio".into())
}

impl Speech {
    /// The lines of a file in `radio/` that are on an occasion, and whose conditions hold.
    pub fn on(app: &App, pilot: &Pilot, file_name: Option<&str>, occasion: &str) -> Result<Self> {
        let Some(file_name) = file_name else { return Ok(Self::default()) };
        let file = pilot.filter(radio_file(app, file_name)?)?;
        let mut lines = Vec::new();
        for line in file.get("line").iter().flat_map(|lines| &lines.children) {
            if !is_same_name(text_at(line, "on").unwrap_or_default(), occasion) {
                continue;
            }
            let speaker = match text_at(line, "by") {
                Some(other) => Speaker::of_file(app, &radio_file(app, other)?),
                None => Speaker::of_file(app, &file),
            };
            sortie_sdk::tracing::debug!("to be said: {}", text_at(line, "text").unwrap_or_default());
            lines.push(Line::read(speaker, line));
        }
        Ok(Self { lines, ..Self::default() })
    }

    /// The lines that `FILE.OCCASION` names.
    pub fn named(app: &App, pilot: &Pilot, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else { return Ok(Self::default()) };
        let (file_name, occasion) = name.split_once('.').unwrap_or((name, ""));
        Self::on(app, pilot, Some(file_name), occasion)
    }

    /// Adds a text with no voice.
    pub fn add_text(&mut self, text: &str) {
        sortie_sdk::tracing::debug!("to be read: {}", sortie_sdk::words::english(text));
        self.lines.push(Line::unspoken(Speaker::default(), text));
    }

    pub fn has_more(&self) -> bool {
        self.lines_begun < self.lines.len()
    }

    pub fn is_over(&self, view: &View) -> bool {
        !self.has_more() && view.tick() >= self.next_line_at
    }

    /// The line that was begun last.
    pub fn current(&self) -> Option<&Line> {
        self.lines.get(self.lines_begun.checked_sub(1)?)
    }

    /// How far that line has got, if it is this speaker's.
    pub fn saying(&self, speaker: &Speaker, time: f64) -> Option<Saying<'_>> {
        let line = self.current().filter(|line| line.speaker.name == speaker.name)?;
        Some(Saying { text: &line.text, age: time - f64::from(self.line_began), length: line.ticks.into() })
    }

    /// Has the next line begin at once.
    pub fn skip_line(&mut self) {
        self.next_line_at = 0;
    }

    /// Begins the next line, if it is due.
    pub fn advance(&mut self, view: &View) {
        if view.tick() >= self.next_line_at
            && let Some(line) = self.lines.get(self.lines_begun)
        {
            view.announce(events::Speech { name: line.voice.clone().map(Into::into), seat: None });
            self.lines_begun += 1;
            self.line_began = view.tick();
            self.next_line_at = view.tick().saturating_add(line.ticks).saturating_add(PAUSE_BETWEEN_LINES.0);
        }
    }

    /// Writes it all, and has each line said in its turn. While one is being said, the others are dim.
    pub fn show(&mut self, page: &mut Page) {
        if !movies::is_coming(page.app) {
            self.advance(page.view);
        }
        self.write(page, self.lines.len());
    }

    /// Writes the lines that have been begun.
    pub fn show_so_far(&mut self, page: &mut Page) {
        self.advance(page.view);
        self.write(page, self.lines_begun);
    }

    fn write(&mut self, page: &mut Page, count: usize) {
        let is_over = self.is_over(page.view);
        let first = if is_over { 0 } else { self.first_shown };
        let mut last_speaker = None;
        for (index, line) in self.lines.iter().enumerate().take(count).skip(first) {
            if last_speaker != Some(&line.speaker.name) {
                line.speaker.show(page, self.saying(&line.speaker, page.frame.time));
                last_speaker = Some(&line.speaker.name);
            }
            let is_being_said = !is_over && index + 1 == self.lines_begun;
            page.paragraph(&line.text, if is_being_said || is_over { TEXT } else { DIM });
            if is_being_said && index > first && page.ui.cursor().top() > page.ui.clip_rect().bottom() {
                self.first_shown += 1;
            }
        }
    }
}
