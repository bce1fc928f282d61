//! The list of mods and plugins, where each is turned on and off.

use super::{
    Screen,
    mod_sets::{ModSets, is_same_id},
};
use crate::{
    app::{App, text_list},
    page::{DIM, GOOD, Page, WARNING},
    records::{Extension, ExtensionKind, Status},
};
use sortie_sdk::{
    events::{FieldValue, requests::Reload},
    prelude::*,
    words,
};

/// The key of config that lists the mods that are left out.
const MODS_OFF: &str = "mods_off";
const INTRODUCTION: &str = tr!(
    "Put a mod in the folder mods, beside your saves. A mod's plugin is a program that runs with your rights, so only \
    install those that you trust."
);
const GROUPS: [(ExtensionKind, &str); 3] = [
    (ExtensionKind::Mod, tr!("Mods")),
    (ExtensionKind::AddedPlugin, tr!("Added plugins")),
    (ExtensionKind::ShippedPlugin, tr!("The game's own plugins")),
];

#[derive(Default)]
pub struct Mods {
    extensions: Vec<Extension>,
    /// The ids of the mods that are to be left out, unless a set is in use.
    mods_off: Vec<String>,
    sets: ModSets,
    needs_restart: bool,
}

/// A list of ids, with one put in or taken out.
fn with_id(ids: &[String], id: &str, is_wanted: bool) -> Vec<String> {
    let mut ids = ids.to_vec();
    ids.retain(|other| !is_same_id(other, id));
    if is_wanted {
        ids.push(id.into());
    }
    ids
}

impl Mods {
    /// Whether it is to run from the next start.
    fn is_on(&self, extension: &Extension) -> bool {
        let is_in = |ids: &[String]| ids.iter().any(|id| is_same_id(id, &extension.id));
        if extension.is_held_back() {
            false
        } else if extension.kind != ExtensionKind::Mod {
            extension.status != Status::Disabled
        } else if let Some(ids) = self.sets.chosen_ids() {
            is_in(ids)
        } else {
            !is_in(&self.mods_off)
        }
    }

    fn of_kind(&self, kind: ExtensionKind) -> Vec<&Extension> {
        self.extensions.iter().filter(|extension| extension.kind == kind).collect()
    }

    /// Returns whether the row has been pressed.
    fn row(&self, page: &mut Page, extension: &Extension) -> bool {
        let id = words::verbatim(&extension.id);
        let is_pressed = if !self.is_on(extension) {
            page.entry(&id, tr!("Off"), DIM)
        } else if extension.status == Status::Failed {
            page.entry(&id, tr!("Failed"), WARNING)
        } else {
            page.entry(&id, tr!("On"), GOOD)
        };
        let title = words::verbatim(&format!("{} {}", extension.id, extension.version));
        page.help(&title, &[&extension.about, &words::verbatim(&extension.path)]);
        is_pressed
    }

    fn toggle(&self, app: &App, extension: &Extension) -> Result {
        if extension.is_held_back() {
            app.refresh();
            return app.shell.allow(extension.path.as_str().into(), true);
        }
        let was_on = self.is_on(extension);
        if extension.kind == ExtensionKind::Mod {
            return match self.sets.chosen_ids() {
                Some(ids) => self.sets.set_chosen_ids(app, with_id(ids, &extension.id, !was_on)),
                None => app.set_config(MODS_OFF, text_list(with_id(&self.mods_off, &extension.id, was_on))),
            };
        }
        if extension.has_indispensable_id() {
            return Err(Error::new(tr!("There would be no menus to turn it on again with.")));
        }
        app.set_config(&format!("{}.enabled", extension.id), !was_on)
    }

    /// Returns whether other mods may now load.
    fn set_rows(&self, page: &mut Page) -> Result<bool> {
        let mods = self.of_kind(ExtensionKind::Mod);
        if mods.is_empty() && self.sets.is_empty() {
            return Ok(false);
        }
        let mods_on: Vec<String> =
            mods.iter().filter(|found| self.is_on(found)).map(|found| found.id.clone()).collect();
        page.heading(tr!("Sets of mods"));
        self.sets.rows(page, &mods_on)
    }
}

impl Screen for Mods {
    fn title(&self) -> String {
        tr!("Mods").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        let keys = app.shell.keys()?;
        let mods_off = keys.iter().find(|key| &*key.path == MODS_OFF);
        self.mods_off = mods_off.map(|key| Vec::from_value(&key.value)).unwrap_or_default();
        let sets = ModSets::read(&keys);
        // The set in use may have been deleted on another screen.
        self.needs_restart |= self.sets.chosen_ids().is_some() && sets.chosen_ids().is_none();
        self.sets = sets;
        self.extensions = Extension::all(app)?;
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        page.paragraph(INTRODUCTION, DIM);
        let (why, colour) =
            if self.needs_restart { (tr!("To apply your changes"), WARNING) } else { (tr!("To look for mods"), DIM) };
        if page.entry(tr!("Restart the game"), why, colour) {
            page.app.request(Reload {})?;
        }
        let mut has_changed = self.set_rows(page)?;
        for (kind, heading) in GROUPS {
            let group = self.of_kind(kind);
            if !group.is_empty() {
                page.heading(heading);
            }
            for extension in group {
                if self.row(page, extension) {
                    self.toggle(page.app, extension)?;
                    has_changed = true;
                }
            }
        }
        self.needs_restart |= has_changed;
        Ok(())
    }
}
