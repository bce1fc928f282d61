//! The screen of one munition: its own keys, and its blocks.

use super::{
    design::{Design, block_name, blocks, blocks_mut, reactions, reactions_mut},
    reaction::{ReactionEditor, Role, new_reaction},
};
use crate::{
    app::{App, text_list},
    catalogue::{Catalogue, Parameter},
    options::{self, WithOption},
    page::{AMBER, DIM, Page, SliderRange, TEXT},
    screens::{Screen, instant::InstantAction},
};
use sortie_sdk::{
    events::requests::Fly,
    prelude::{Fields, Result},
    tr,
    words::spoken,
};
use toml::{Value, toml};

const MOST_BLOCKS: usize = 8;
const MOST_REACTIONS: usize = 6;
/// How many racks of it the player takes to the range.
const TEST_RACKS: usize = 8;

/// The keys of the round as a whole.
fn round_parameters() -> [Parameter; 5] {
    let damage = SliderRange { min: 0.0, max: 400.0, step: 10.0, unit: "" };
    [
        Parameter::number(
            "speed",
            tr!("Launch speed"),
            500.0,
            SliderRange { min: 0.0, max: 2000.0, step: 50.0, unit: "" },
        ),
        Parameter::number(
            "life",
            tr!("Life, in ticks"),
            600.0,
            SliderRange { min: 50.0, max: 3000.0, step: 50.0, unit: "" },
        ),
        Parameter::number(
            "per_rack",
            tr!("In each rack"),
            8.0,
            SliderRange { min: 1.0, max: 30.0, step: 1.0, unit: "" },
        ),
        Parameter::number("damage.shield", tr!("Impact on shields"), 40.0, damage),
        Parameter::number("damage.hull", tr!("Impact on armour"), 40.0, damage),
    ]
}

/// A block with a name of its own, welded to the last one.
fn new_block(blocks: &[Value]) -> Value {
    let mut names = (blocks.len() + 1..).map(|number| format!("block{number}"));
    let name = names.find(|name| blocks.iter().all(|block| block_name(block) != name)).unwrap_or_default();
    let welds: Vec<&str> = blocks.last().map(block_name).into_iter().collect();
    let block = toml! {
        name = name
        welds = welds
    };
    block.into()
}

/// Lists each block of a munition beside a bar, with what it does.
pub fn draw_diagram(page: &mut Page, design: &Design) -> Result {
    let catalogue = page.app.catalogue()?;
    let file = design.file.borrow();
    page.panel(|page| {
        page.heading(tr!("From the nose back"));
        for block in blocks(&file) {
            let top = page.ui.cursor().left_top();
            page.paragraph(&spoken(block_name(block)), AMBER);
            for reaction in reactions(block).iter().filter_map(Value::as_table) {
                let trigger = Role::Trigger.title_in(reaction, catalogue);
                let action = Role::Action.title_in(reaction, catalogue);
                page.paragraph(
                    &format!("    {}", tr!("{trigger}: {action}", trigger = trigger, action = action)),
                    TEXT,
                );
            }
            let bottom = page.ui.cursor().top();
            page.ui.painter().vline(top.x + 4.0, top.y + 6.0..=bottom - 6.0, (3.0, AMBER.gamma_multiply(0.6)));
        }
    });
    Ok(())
}

pub struct DesignEditor {
    design: Design,
}

impl DesignEditor {
    pub fn new(design: Design) -> Self {
        Self { design }
    }

    fn test_fire(&self, app: &App) -> Result {
        let name = &self.design.name;
        let player = Fields::default().with("racks", text_list(vec![name.clone(); TEST_RACKS]));
        let carried = Fields::default().with("player", player).into();
        let request = Fly { mission: "range".into(), text: None, carried, unrecorded: true }
            .with_option(options::RETURNS_TO, Some("workshop".into()))
            .with_option(options::SUBJECT, Some(name.clone()));
        app.request(request)
    }

    /// Makes the rows that change the file. Returns whether they have.
    fn file_rows(&self, page: &mut Page, catalogue: &Catalogue) -> bool {
        let mut file = self.design.file.borrow_mut();
        let mut has_changed = false;
        for parameter in round_parameters() {
            has_changed |= parameter.row(page, &mut file);
        }
        let Some(blocks) = blocks_mut(&mut file) else { return has_changed };
        for (index, block) in blocks.iter_mut().enumerate() {
            has_changed |= self.block_rows(page, catalogue, index, block);
        }

        page.heading(tr!("Blocks"));
        if blocks.len() < MOST_BLOCKS && page.entry(tr!("Add a block"), "", DIM) {
            blocks.push(new_block(blocks));
            return true;
        }
        if blocks.len() > 1 && page.entry(tr!("Remove the last block"), "", DIM) {
            blocks.pop();
            return true;
        }
        has_changed
    }

    /// Makes a row for each reaction of a block, and one that adds another. Returns whether it has.
    fn block_rows(&self, page: &mut Page, catalogue: &Catalogue, block_index: usize, block: &mut Value) -> bool {
        let editor_of = |reaction: usize| ReactionEditor { design: self.design.clone(), block: block_index, reaction };
        page.heading(block_name(block));
        let Some(reactions) = reactions_mut(block) else { return false };
        for (index, reaction) in reactions.iter().enumerate() {
            let Some(reaction) = reaction.as_table() else { continue };
            let trigger = Role::Trigger.title_in(reaction, catalogue);
            let action = Role::Action.title_in(reaction, catalogue);
            if page.entry(&trigger, &action, AMBER) {
                page.app.open(editor_of(index));
            }
        }
        if reactions.len() < MOST_REACTIONS
            && let Some(reaction) = new_reaction(catalogue)
            && page.entry(tr!("Add a trigger"), "", DIM)
        {
            page.app.open(editor_of(reactions.len()));
            reactions.push(reaction.into());
            return true;
        }
        false
    }
}

impl Screen for DesignEditor {
    fn title(&self) -> String {
        self.design.title()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        if page.button(tr!("Test fire")) {
            self.test_fire(app)?;
        }
        if page.button(tr!("Take it into instant action")) {
            app.open(InstantAction::armed_with(&self.design.name));
        }
        if let Some(title) = page.field(tr!("Name"), &self.design.title()) {
            self.design.rename(app, &title)?;
        }
        if self.file_rows(page, app.catalogue()?) {
            self.design.save(app)?;
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        draw_diagram(page, &self.design)
    }
}
