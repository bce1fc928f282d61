//! The settings, made from what the host and each plugin declare.

mod keys;
mod profiles;
mod row;

use super::confirm::Confirm;
use super::{Screen, controls::ControlsScreen};
use crate::{
    app::App,
    page::{DIM, Page},
};
use keys::{is_listed, is_set_by_player, reset, section_of};
use row::setting_row;
use sortie_sdk::{abi::host::shell::Key, prelude::*, words::spoken};

#[derive(Default)]
pub struct SettingsScreen {
    keys: Vec<Key>,
    profiles: Vec<String>,
    search: String,
}

impl SettingsScreen {
    fn listed_keys(&self) -> Vec<&Key> {
        self.keys.iter().filter(|key| is_listed(key)).collect()
    }

    /// The rows of the settings whose name or help has some text, which is in lower case.
    fn search_rows(&self, page: &mut Page, wanted: &str) -> Result {
        let mut found = self.listed_keys();
        found.retain(|key| {
            let words = format!("{} {} {}", key.path, spoken(&key.path), page.app.translate(&key.setting.help));
            words.to_lowercase().contains(wanted)
        });
        if found.is_empty() {
            page.paragraph("No setting mentions that.", DIM);
        }
        for key in found {
            setting_row(page, key, &spoken(&key.setting.key))?;
        }
        Ok(())
    }

    /// The rows of the settings that the catalogue puts first.
    fn common_rows(&self, page: &mut Page) -> Result {
        let listed = self.listed_keys();
        for entry in &page.app.catalogue()?.common {
            if let Some((label, path)) = entry.split_once(": ")
                && let Some(key) = listed.iter().find(|key| &*key.path == path)
            {
                setting_row(page, key, label)?;
            }
        }
        Ok(())
    }

    /// A row for each section, which opens it.
    fn section_rows(&self, page: &mut Page) {
        for keys in self.listed_keys().chunk_by(|one, other| section_of(one) == section_of(other)) {
            let section = SectionScreen { name: section_of(keys[0]).into(), keys: Vec::new() };
            let changed = keys.iter().filter(|key| is_set_by_player(key)).count();
            let note = if changed == 0 { String::new() } else { page.fill("{} changed", &[&changed]) };
            if page.entry(&section.title(), &note, DIM) {
                page.app.open(section);
            }
        }
    }
}

impl Screen for SettingsScreen {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = app.shell.keys()?.into();
        self.profiles = app.shell.profiles()?.into_iter().map(String::from).collect();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if let Some(typed) = page.field("Search", &self.search) {
            self.search = typed;
        }
        let wanted = self.search.trim().to_lowercase();
        if !wanted.is_empty() {
            return self.search_rows(page, &wanted);
        }

        profiles::profile_row(page, &self.keys, &self.profiles)?;
        profiles::overrides_row(page, &self.keys)?;
        if page.button("Controls") {
            page.app.open(ControlsScreen::default());
        }
        self.common_rows(page)?;
        page.heading("Every setting");
        self.section_rows(page);
        page.heading("Your own profile");
        if let Some(name) = page.field("Save all this as", "") {
            profiles::save_as(page.app, &self.keys, &self.profiles, &name)?;
        }
        Ok(())
    }
}

/// The settings of one plugin, or of one part of the host.
struct SectionScreen {
    name: String,
    /// Every key of config, of any section.
    keys: Vec<Key>,
}

fn listed_in<'a>(keys: &'a [Key], section: &str) -> Vec<&'a Key> {
    keys.iter().filter(|key| is_listed(key) && section_of(key) == section).collect()
}

impl Screen for SectionScreen {
    fn title(&self) -> String {
        if self.name.is_empty() { "General".into() } else { spoken(&self.name) }
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = app.shell.keys()?.into();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let own = listed_in(&self.keys, &self.name);
        for key in own {
            setting_row(page, key, &spoken(&key.setting.key))?;
        }
        if page.button("Reset these") {
            let keys = self.keys.clone();
            let name = self.name.clone();
            let story = "Your changes to every setting on this page are taken back.";
            page.app.open(Confirm::new("Reset these?", story, "Reset", move |app| {
                reset(app, &keys, &listed_in(&keys, &name))
            }));
        }
        Ok(())
    }
}
