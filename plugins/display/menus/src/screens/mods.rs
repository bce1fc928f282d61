//! The list of mods and plugins, where each is turned on and off.

use super::Screen;
use crate::{
    app::{App, text_list},
    page::{DIM, GOOD, Page, WARNING},
    records::{Extension, ExtensionKind, Status},
    words::is_same_name,
};
use sortie_sdk::{
    events::{FieldValue, requests::Reload},
    prelude::*,
};

/// The key of config that lists the mods that are left out.
const MODS_OFF: &str = "mods_off";
const INTRODUCTION: &str = "Put a mod in the folder mods, beside your saves. A mod's plugin is a program that runs \
    with your rights, so only install those that you trust.";
const GROUPS: [(ExtensionKind, &str); 3] = [
    (ExtensionKind::Mod, "Mods"),
    (ExtensionKind::AddedPlugin, "Added plugins"),
    (ExtensionKind::ShippedPlugin, "The game's own plugins"),
];

#[derive(Default)]
pub struct Mods {
    extensions: Vec<Extension>,
    /// The ids of the mods that are to be left out.
    mods_off: Vec<String>,
    needs_restart: bool,
}

impl Mods {
    /// Whether it is to run from the next start.
    fn is_on(&self, extension: &Extension) -> bool {
        if extension.is_held_back() {
            false
        } else if extension.kind == ExtensionKind::Mod {
            !self.mods_off.iter().any(|id| is_same_name(id, &extension.id))
        } else {
            extension.status != Status::Disabled
        }
    }

    /// Returns whether the row has been pressed.
    fn row(&self, page: &mut Page, extension: &Extension) -> bool {
        let is_pressed = if !self.is_on(extension) {
            page.entry(&extension.id, "Off", DIM)
        } else if extension.status == Status::Failed {
            page.entry(&extension.id, "Failed", WARNING)
        } else {
            page.entry(&extension.id, "On", GOOD)
        };
        page.help(&format!("{} {}", extension.id, extension.version), &[&extension.about, &extension.path]);
        is_pressed
    }

    fn toggle(&self, app: &App, extension: &Extension) -> Result {
        if extension.is_held_back() {
            app.refresh();
            return app.shell.allow(extension.path.as_str().into(), true);
        }
        if extension.kind == ExtensionKind::Mod {
            let mut mods_off = self.mods_off.clone();
            mods_off.retain(|id| !is_same_name(id, &extension.id));
            if self.is_on(extension) {
                mods_off.push(extension.id.clone());
            }
            return app.set_config(MODS_OFF, text_list(mods_off));
        }
        if extension.has_indispensable_id() {
            return Err(Error::new("There would be no menus to turn it on again with."));
        }
        app.set_config(&format!("{}.enabled", extension.id), !self.is_on(extension))
    }
}

impl Screen for Mods {
    fn title(&self) -> String {
        "Mods".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        let keys = app.shell.keys()?;
        let mods_off = keys.iter().find(|key| &*key.path == MODS_OFF);
        self.mods_off = mods_off.map(|key| Vec::from_value(&key.value)).unwrap_or_default();
        self.extensions = Extension::all(app)?;
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        page.paragraph(INTRODUCTION, DIM);
        let (why, colour) =
            if self.needs_restart { ("To apply your changes", WARNING) } else { ("To look for mods", DIM) };
        if page.entry("Restart the game", why, colour) {
            page.app.request(Reload {})?;
        }
        for (kind, heading) in GROUPS {
            let group: Vec<&Extension> = self.extensions.iter().filter(|extension| extension.kind == kind).collect();
            if !group.is_empty() {
                page.heading(heading);
            }
            for extension in group {
                if self.row(page, extension) {
                    self.toggle(page.app, extension)?;
                    self.needs_restart = true;
                }
            }
        }
        Ok(())
    }
}
