//! One reaction of a block: a trigger, and the action that answers it.

use super::{
    design::{Design, blocks_mut, reactions_mut},
    editor::draw_diagram,
};
use crate::{
    catalogue::{Catalogue, ReactionPart},
    page::{DIM, Page},
    screens::Screen,
};
use sortie_sdk::{prelude::Result, tr, words::spoken};
use toml::{Table, Value};

/// The two halves of a reaction.
#[derive(Clone, Copy)]
pub enum Role {
    Trigger,
    Action,
}

impl Role {
    /// The key of a reaction that names this half.
    fn key(self) -> &'static str {
        match self {
            Self::Trigger => "trigger",
            Self::Action => "action",
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Trigger => tr!("When"),
            Self::Action => tr!("Do"),
        }
    }

    /// What the workshop offers for it.
    fn offered(self, catalogue: &Catalogue) -> &[ReactionPart] {
        match self {
            Self::Trigger => &catalogue.trigger,
            Self::Action => &catalogue.action,
        }
    }

    fn name_in(self, reaction: &Table) -> &str {
        reaction.get(self.key()).and_then(Value::as_str).unwrap_or_default()
    }

    /// The part that a reaction has in this role, if it is one that is offered.
    fn part_in<'a>(self, reaction: &Table, catalogue: &'a Catalogue) -> Option<&'a ReactionPart> {
        self.offered(catalogue).iter().find(|part| part.name == self.name_in(reaction))
    }

    pub fn title_in(self, reaction: &Table, catalogue: &Catalogue) -> String {
        match self.part_in(reaction, catalogue) {
            Some(part) => part.title.clone(),
            None => spoken(self.name_in(reaction)),
        }
    }

    /// Gives a reaction another part in this role, with that one's keys in place of the old one's.
    fn replace_in(self, reaction: &mut Table, catalogue: &Catalogue, new: &ReactionPart) {
        if let Some(old) = self.part_in(reaction, catalogue) {
            for parameter in &old.dials {
                reaction.remove(parameter.outer_key());
            }
        }
        reaction.insert(self.key().into(), new.name.as_str().into());
        for parameter in &new.dials {
            parameter.value_in(reaction);
        }
    }

    /// Makes the row that chooses its part, and those of the part's keys. Returns whether they changed the reaction.
    fn rows(self, page: &mut Page, reaction: &mut Table, catalogue: &Catalogue) -> bool {
        let offered = self.offered(catalogue);
        let titles: Vec<&String> = offered.iter().map(|part| &part.title).collect();
        let mut chosen = offered.iter().position(|part| part.name == self.name_in(reaction)).unwrap_or(0);
        let mut has_changed = page.choice(self.label(), &mut chosen, &titles);
        if has_changed {
            self.replace_in(reaction, catalogue, &offered[chosen]);
        }
        if let Some(part) = self.part_in(reaction, catalogue) {
            page.paragraph(&part.help, DIM);
            for parameter in &part.dials {
                has_changed |= parameter.row(page, reaction);
            }
        }
        has_changed
    }
}

/// A reaction of the first trigger and the first action that are offered, if any are.
pub fn new_reaction(catalogue: &Catalogue) -> Option<Table> {
    let mut reaction = Table::new();
    for role in [Role::Trigger, Role::Action] {
        role.replace_in(&mut reaction, catalogue, role.offered(catalogue).first()?);
    }
    Some(reaction)
}

pub struct ReactionEditor {
    pub design: Design,
    /// The index of the reaction's block.
    pub block: usize,
    /// Its index in that block.
    pub reaction: usize,
}

impl ReactionEditor {
    /// Makes the rows. Returns whether they changed the file.
    fn edit(&self, page: &mut Page, catalogue: &Catalogue) -> bool {
        let mut file = self.design.file.borrow_mut();
        let Some(block) = blocks_mut(&mut file).and_then(|blocks| blocks.get_mut(self.block)) else { return false };
        let Some(reactions) = reactions_mut(block) else { return false };
        let Some(reaction) = reactions.get_mut(self.reaction).and_then(Value::as_table_mut) else { return false };

        let mut has_changed = Role::Trigger.rows(page, reaction, catalogue);
        has_changed |= Role::Action.rows(page, reaction, catalogue);
        if page.button(tr!("Done")) {
            page.app.back();
        }
        if page.button(tr!("Remove it")) {
            reactions.remove(self.reaction);
            page.app.back();
            has_changed = true;
        }
        has_changed
    }
}

impl Screen for ReactionEditor {
    fn title(&self) -> String {
        tr!("Trigger and action").into()
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if self.edit(page, page.app.catalogue()?) {
            self.design.save(page.app)?;
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        draw_diagram(page, &self.design)
    }
}
