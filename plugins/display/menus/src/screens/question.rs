//! What the player is asked before the main menu: whether a new mod may run, and what to do after a crash.

use super::Screen;
use crate::{
    app::App,
    page::{DIM, Page, TEXT},
    records::{Extension, ExtensionKind, Question, Status},
};
use sortie_sdk::{events::requests::Reload, prelude::*};

/// The words of one sort of question.
struct Wording {
    title: &'static str,
    /// `{}` stands for the id of the mod or plugin.
    story: &'static str,
    refuse: &'static str,
    allow: &'static str,
}

const AFTER_CRASH: Wording = Wording {
    title: tr!("Sortie crashed"),
    story: tr!("The game crashed last time, while {name} was running."),
    refuse: tr!("Go on without it"),
    allow: tr!("Try it again"),
};

const NEW_MOD: Wording = Wording {
    title: tr!("A new mod"),
    story: tr!(
        "The mod {name} has a plugin. That is a program which runs with your rights, so only allow it if you trust its \
        author."
    ),
    refuse: tr!("Do not run it"),
    allow: tr!("Allow it"),
};

pub struct Questions {
    /// The first is being asked about.
    waiting: Vec<Extension>,
    needs_restart: bool,
}

impl Questions {
    pub fn open_if_any(app: &App) -> Result {
        let mut waiting = Extension::all(app)?;
        waiting.retain(|extension| extension.question.is_some());
        if !waiting.is_empty() {
            app.open(Self { waiting, needs_restart: false });
        }
        Ok(())
    }

    fn wording(&self) -> &'static Wording {
        match self.waiting.first() {
            Some(Extension { question: Some(Question::Crashed { .. }), .. }) => &AFTER_CRASH,
            _ => &NEW_MOD,
        }
    }

    /// Records the answer to the first question, and goes on to the next.
    fn answer(&mut self, app: &App, is_allowed: bool) -> Result {
        app.shell.allow(self.waiting[0].path.as_str().into(), is_allowed)?;
        let is_running = self.waiting.remove(0).status == Status::Loaded;
        self.needs_restart |= is_allowed != is_running;
        if !self.waiting.is_empty() {
            app.refresh();
        } else if self.needs_restart {
            app.request(Reload {})?;
        } else {
            app.back();
        }
        Ok(())
    }
}

impl Screen for Questions {
    fn title(&self) -> String {
        self.wording().title.into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let Some(extension) = self.waiting.first() else { return Ok(()) };
        let wording = self.wording();
        page.paragraph(&sortie_sdk::words::phrase(wording.story, &[("name", &extension.id)]), TEXT);
        let is_indispensable = extension.kind == ExtensionKind::ShippedPlugin && extension.has_indispensable_id();
        let is_refused = !is_indispensable && page.button(wording.refuse);
        let is_allowed = page.button(wording.allow);
        page.paragraph(tr!("You can change your mind under Mods."), DIM);
        page.paragraph(&extension.path, DIM);
        if let Some(Question::Crashed { report }) = &extension.question {
            page.paragraph(&tr!("The report for its author: {file}", file = report), DIM);
        }
        if is_refused || is_allowed {
            self.answer(page.app, is_allowed)?;
        }
        Ok(())
    }
}
