//! The workshop, where the player builds munitions. Each is an ordinary file in `data/munitions/` in their folder.

mod design;
mod editor;
mod parameter;
mod reaction;

pub use design::design_names;

use super::Screen;
use crate::{
    app::{App, Titled},
    page::{DIM, Page},
};
use design::Design;
use editor::DesignEditor;
use sortie_sdk::prelude::*;

const INTRODUCTION: &str =
    tr!("A munition is a row of blocks. Each block waits for triggers, and answers each with an \
    action. Build one, try it on the range, and take it into a fight.");

/// Opens the list of the player's munitions, and over it the one with this name.
pub fn open(app: &App, design: Option<&str>) -> Result {
    app.open(DesignList::default());
    if let Some(name) = design {
        app.open(DesignEditor::new(Design::read(app, name)?));
    }
    Ok(())
}

#[derive(Default)]
struct DesignList {
    designs: Vec<Titled>,
}

impl Screen for DesignList {
    fn title(&self) -> String {
        tr!("Workshop").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.designs = app.titled("munition", &design_names(app)?);
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        page.paragraph(INTRODUCTION, DIM);
        if page.button(tr!("New munition")) {
            app.open(DesignEditor::new(Design::create(app)?));
        }
        for design in &self.designs {
            if page.button(&design.title) {
                app.open(DesignEditor::new(Design::read(app, &design.name)?));
            }
        }
        Ok(())
    }
}
