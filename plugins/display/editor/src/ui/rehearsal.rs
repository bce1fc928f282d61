//! The words of a briefing's stages, and its playing from first to last.

use super::{
    Editor,
    style::{AMBER, coloured},
};
use crate::{
    document::{Document, ItemExt, Path},
    project::{self, BRIEFING, RADIO},
};
use egui::{Key, Ui};
use sortie_sdk::prelude::*;
use std::time::Instant;

/// A stage is shown for this long, and for as long again as its words take to read.
const LEAST_SECONDS: f32 = 2.0;
const LETTERS_A_SECOND: f32 = 16.0;

#[derive(Default)]
pub struct Rehearsal {
    /// While it plays, when the stage began.
    since: Option<Instant>,
    words: Vec<String>,
    /// The stage and the project's revision that those are of.
    read: Option<(usize, u64)>,
}

impl Rehearsal {
    pub fn stop(&mut self) {
        self.since = None;
    }
}

impl Editor {
    fn radio_file(&self, name: &str) -> Option<Document> {
        let own = &self.work.project.files[RADIO];
        if Name::new(own.name()) == Name::new(name) {
            return Some(own.document.clone());
        }
        let path = format!("radio/{name}.toml");
        project::parse(&path, &self.app.host.files.bytes(path.as_str().into()).ok()?).ok()
    }

    /// The lines that a stage says, and then its text.
    fn words_of(&self, stage: &toml_edit::Item) -> Vec<String> {
        let mut words = Vec::new();
        if let Some((file, occasion)) = stage.text("say").and_then(|say| say.split_once('.'))
            && let Some(radio) = self.radio_file(file)
        {
            let lines = radio.root().list("line").into_iter();
            let said = lines.filter(|line| line.text("on").map(Name::new) == Some(Name::new(occasion)));
            words.extend(said.filter_map(|line| line.text("text")).map(String::from));
        }
        words.extend(stage.text("text").map(String::from));
        words
    }

    pub(super) fn stage_words(&mut self, ui: &mut Ui) {
        let Some(index) = self.briefing_stage else { return };
        let Some(stage) = self.work.project.document(BRIEFING).get(&Path::top("stage").at(index)) else { return };
        let wanted = Some((index, self.work.project.revision));
        if self.rehearsal.read != wanted {
            self.rehearsal.words = self.words_of(stage);
            self.rehearsal.read = wanted;
        }
        egui::Frame::NONE.inner_margin(16.0).show(ui, |ui| {
            ui.label(coloured(self.app.quote(stage.text("title").unwrap_or_default()), AMBER).heading());
            for words in &self.rehearsal.words {
                ui.label(self.app.quote(words));
            }
        });
    }

    /// The button that plays a briefing of so many stages. While that plays, this moves it on.
    pub(super) fn play_button(&mut self, ui: &mut Ui, count: usize) {
        let Some(since) = self.rehearsal.since else {
            if count > 0 && ui.button(self.app.say(tr!("Play"))).clicked() {
                self.briefing_stage = Some(0);
                self.rehearsal.since = Some(Instant::now());
            }
            return;
        };
        let letters: usize = self.rehearsal.words.iter().map(|words| words.chars().count()).sum();
        if ui.button(self.app.say(tr!("Stop"))).clicked() || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.rehearsal.stop();
        } else if since.elapsed().as_secs_f32() > LEAST_SECONDS + letters as f32 / LETTERS_A_SECOND {
            let next = self.briefing_stage.map(|stage| stage + 1).filter(|&next| next < count);
            self.briefing_stage = next.or(self.briefing_stage);
            self.rehearsal.since = next.map(|_| Instant::now());
        }
    }
}
