//! The settings screen: a search, the profiles, and the way to each page.

mod keys;
mod language;
mod pages;
mod profiles;
mod row;

use super::{Screen, controls::ControlsScreen};
use crate::{
    app::App,
    catalogue::SettingsPage,
    page::{DIM, Page},
};
use keys::is_listed;
use language::{Language, language_row};
use pages::{AdvancedScreen, Listed, entry_of, labelled};
use row::setting_row;
use sortie_sdk::{abi::host::shell::Key, prelude::*, words::spoken};

#[derive(Default)]
pub struct SettingsScreen {
    keys: Vec<Key>,
    profiles: Vec<String>,
    languages: Vec<Language>,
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
            let [label, help] = [&spoken(&key.setting.key), &*key.setting.help].map(|text| page.app.translate(text));
            let words = format!("{} {} {label} {help}", key.path, spoken(&key.path));
            words.to_lowercase().contains(wanted)
        });
        if found.is_empty() {
            page.paragraph(tr!("No setting mentions that."), DIM);
        }
        for key in found {
            setting_row(page, key, &spoken(&key.setting.key))?;
        }
        Ok(())
    }

    /// A row for each of the catalogue's pages, which opens it.
    fn page_rows(&self, page: &mut Page) -> Result {
        for SettingsPage { title, rows } in &page.app.catalogue()?.page {
            let listed = Listed::Rows { title: title.clone(), rows: rows.clone() };
            entry_of(page, listed, &self.keys);
        }
        Ok(())
    }
}

impl Screen for SettingsScreen {
    fn title(&self) -> String {
        tr!("Settings").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = app.shell.keys()?.into();
        self.profiles = app.shell.profiles()?.into_iter().map(String::from).collect();
        if self.languages.is_empty() {
            self.languages = Language::all(app)?;
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        if let Some(typed) = page.field(tr!("Search"), &self.search) {
            self.search = typed;
        }
        let wanted = self.search.trim().to_lowercase();
        if !wanted.is_empty() {
            return self.search_rows(page, &wanted);
        }

        profiles::profile_row(page, &self.keys, &self.profiles)?;
        profiles::overrides_row(page, &self.keys)?;
        if page.button(tr!("Controls")) {
            page.app.open(ControlsScreen::default());
        }
        language_row(page, &self.keys, &self.languages)?;
        self.page_rows(page)?;
        for row in labelled(&page.app.catalogue()?.common, &self.keys) {
            setting_row(page, row.key, &row.label)?;
        }
        if page.button(tr!("Advanced")) {
            page.app.open(AdvancedScreen::default());
        }
        page.heading(tr!("Your own profile"));
        if let Some(name) = page.field(tr!("Save all this as"), "") {
            profiles::save_as(page.app, &self.keys, &self.profiles, &name)?;
        }
        Ok(())
    }
}
