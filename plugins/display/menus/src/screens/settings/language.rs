//! The row that chooses the language.

use crate::{app::App, page::Page};
use sortie_sdk::{abi::host::shell::Key, prelude::*, words::verbatim};

const KEY: &str = "language";

pub struct Language {
    /// As its file is named.
    code: String,
    /// What it calls itself.
    name: String,
}

impl Language {
    /// English, and each language that has a file.
    pub fn all(app: &App) -> Result<Vec<Self>> {
        let mut languages = vec![Self { code: "en".into(), name: "English".into() }];
        for code in app.names_in("text")?.into_iter().filter(|code| code != "en") {
            let file: Node = app.host.document(&format!("text/{code}.toml"), "text").unwrap_or_default();
            let name = file.get("language_name").and_then(|name| name.value.text()).filter(|name| !name.is_empty());
            languages.push(Self { name: name.unwrap_or(&code).into(), code });
        }
        Ok(languages)
    }
}

pub fn language_row(page: &mut Page, keys: &[Key], languages: &[Language]) -> Result {
    let in_use = keys.iter().find(|key| &*key.path == KEY).and_then(|key| key.value.text());
    let index_in_use =
        in_use.and_then(|in_use| languages.iter().position(|language| language.code.eq_ignore_ascii_case(in_use)));
    let mut titles = vec![tr!("As the system").to_owned()];
    titles.extend(languages.iter().map(|language| verbatim(&language.name)));
    let mut chosen = index_in_use.map_or(0, |index| index + 1);
    if page.choice(tr!("Language"), &mut chosen, &titles) {
        match chosen.checked_sub(1) {
            Some(index) => page.app.set_config(KEY, languages[index].code.clone())?,
            None => page.app.reset_config(KEY)?,
        }
    }
    page.help(
        tr!("Language"),
        &[tr!("The language of what is written on screen. What has no translation stays English.")],
    );
    Ok(())
}
