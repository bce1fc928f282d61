//! The credits.

use super::Screen;
use crate::{
    app::App,
    page::{DIM, Page, TEXT},
};
use sortie_sdk::prelude::*;

const LICENCE: &str =
    tr!("Sortie is free software, made by its contributors. You may use and share it under the MIT or \
    the Apache 2.0 licence.");
const CONTENT: &str =
    tr!("Its ships, skies, sounds, music and story are its own. It flies as StarLancer did, and is not \
    affiliated with that game's makers.");
const THANKS: &str =
    tr!("Thanks to OpenReliant, whose documentation describes that game, and to the makers of Rust, SDL, \
    egui, Luau, rodio, parry and Piper.");
const TRANSLATIONS: &str = tr!("A language model translated the German, French and Spanish. Corrections are welcome.");

#[derive(Default)]
pub struct Credits {
    /// One for each row of the table in `CREDITS.md`.
    paragraphs: Vec<String>,
}

/// Each row of a Markdown table, with a sentence for each cell but the first, which only names files.
fn table_as_paragraphs(markdown: &str) -> Vec<String> {
    const HEADER_ROWS: usize = 2;
    let mut paragraphs = Vec::new();
    for row in markdown.lines().filter(|line| line.starts_with('|')).skip(HEADER_ROWS) {
        let cells = row.trim_matches('|').split('|').skip(1);
        let sentences: Vec<String> = cells.map(|cell| format!("{}.", cell.trim().replace('`', ""))).collect();
        paragraphs.push(sentences.join(" "));
    }
    paragraphs
}

impl Screen for Credits {
    fn title(&self) -> String {
        tr!("Credits").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.paragraphs = table_as_paragraphs(&app.host.files.text("CREDITS.md".into())?.text);
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if page.button(tr!("Back")) {
            page.app.back();
        }
        page.blank_line();
        page.paragraph(LICENCE, TEXT);
        page.paragraph(CONTENT, DIM);
        page.paragraph(THANKS, DIM);
        page.paragraph(TRANSLATIONS, DIM);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        page.panel(|page| {
            page.heading(tr!("With thanks to"));
            for paragraph in &self.paragraphs {
                page.paragraph(paragraph, TEXT);
            }
        });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_of_the_table_becomes_sentences() {
        let markdown = "# Credits\n\n| File | By | Licence |\n|---|---|---|\n| `a.otf` | The `Foundry` | OFL |\n";
        assert_eq!(table_as_paragraphs(markdown), ["The Foundry. OFL."]);
    }
}
