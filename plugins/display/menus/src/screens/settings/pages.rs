//! Pages of settings: those that the catalogue makes up for players, and under Advanced, one for each plugin.

use super::{
    keys::{is_listed, is_set_by_player, reset, section_of},
    row::setting_row,
};
use crate::{
    app::App,
    page::{DIM, Page},
    screens::{Screen, confirm::Confirm},
};
use sortie_sdk::{abi::host::shell::Key, prelude::*, words::spoken};

/// Which settings a page has.
#[derive(Clone)]
pub enum Listed {
    /// Each row is written `Label: section.key`.
    Rows { title: String, rows: Vec<String> },
    /// All those of one plugin, or of one part of the host.
    Section(String),
}

pub struct Row<'a> {
    pub label: String,
    pub key: &'a Key,
}

/// The keys that some rows name. A row whose plugin is missing is left out.
pub fn labelled<'a>(rows: &[String], keys: &'a [Key]) -> Vec<Row<'a>> {
    let mut found = Vec::new();
    for row in rows {
        if let Some((label, path)) = row.rsplit_once(": ")
            && let Some(key) = keys.iter().find(|key| &*key.path == path && is_listed(key))
        {
            found.push(Row { label: label.into(), key });
        }
    }
    found
}

impl Listed {
    fn title(&self) -> String {
        match self {
            Self::Rows { title, .. } => title.clone(),
            Self::Section(name) if name.is_empty() => tr!("General").into(),
            Self::Section(name) => spoken(name),
        }
    }

    fn rows<'a>(&self, keys: &'a [Key]) -> Vec<Row<'a>> {
        match self {
            Self::Rows { rows, .. } => labelled(rows, keys),
            Self::Section(name) => {
                let own = keys.iter().filter(|key| is_listed(key) && section_of(key) == name);
                own.map(|key| Row { label: spoken(&key.setting.key), key }).collect()
            }
        }
    }
}

/// A row that opens a page, and says how many of its settings the player has changed.
pub fn entry_of(page: &mut Page, listed: Listed, keys: &[Key]) {
    let changed = listed.rows(keys).iter().filter(|row| is_set_by_player(row.key)).count();
    let note = if changed == 0 { String::new() } else { tr!("{count} changed", count = changed) };
    if page.entry(&listed.title(), &note, DIM) {
        page.app.open(PageScreen { listed, keys: Vec::new() });
    }
}

struct PageScreen {
    listed: Listed,
    /// Every key of config, of any page.
    keys: Vec<Key>,
}

impl Screen for PageScreen {
    fn title(&self) -> String {
        self.listed.title()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = app.shell.keys()?.into();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for row in self.listed.rows(&self.keys) {
            setting_row(page, row.key, &row.label)?;
        }
        if page.button(tr!("Reset these")) {
            let keys = self.keys.clone();
            let listed = self.listed.clone();
            let story = tr!("Your changes to every setting on this page are taken back.");
            page.app.open(Confirm::new(tr!("Reset these?"), story, tr!("Reset"), move |app| {
                let own: Vec<&Key> = listed.rows(&keys).iter().map(|row| row.key).collect();
                reset(app, &keys, &own)
            }));
        }
        Ok(())
    }
}

/// Every setting, plugin by plugin.
#[derive(Default)]
pub struct AdvancedScreen {
    /// Those that have a row, section by section.
    keys: Vec<Key>,
}

impl Screen for AdvancedScreen {
    fn title(&self) -> String {
        tr!("Advanced").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = app.shell.keys()?.into_iter().filter(is_listed).collect();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        for keys in self.keys.chunk_by(|one, other| section_of(one) == section_of(other)) {
            entry_of(page, Listed::Section(section_of(&keys[0]).into()), keys);
        }
        Ok(())
    }
}
