//! Where each retail file appears in the game's tree, and as what. The map: `docs/starlancer.md`.

use crate::{
    campaign::{self, order::Order},
    catalogue::{self, PREFIX},
    contents::{self, png},
    formats::{stats::PilotStats, wave::Wave},
    install::Install,
    media, munitions, ships,
    sounds::{self, Entry},
    tiers::{self, Variant},
};
use serde_json::{Value as Json, json};
use sortie_sdk::prelude::*;

/// The folder that has the archives' members as they are.
const RAW: &str = "starlancer";
const TABLES: &str = "tables.toml";

/// A number past the last gun and the last missile.
const MUNITIONS: usize = 16;
/// A pilot's skill is from 0 to this.
const BEST_SKILL: u32 = 2;
/// What any other skill counts as.
const USUAL_SKILL: u32 = 1;

/// Makes a file's bytes when they are wanted.
pub type Recipe<'a> = Box<dyn FnOnce() -> Result<Vec<u8>> + 'a>;

pub struct Tree {
    pub install: Install,
    /// Whether retail sounds take the place of the game's own.
    pub stand_ins: bool,
}

fn remove_nulls(json: &mut Json) {
    match json {
        Json::Object(table) => {
            table.retain(|_, value| !value.is_null());
            for value in table.values_mut() {
                remove_nulls(value);
            }
        }
        Json::Array(items) => {
            for item in items {
                remove_nulls(item);
            }
        }
        _ => {}
    }
}

/// A TOML file, without the keys that have no value.
pub fn toml_file(mut table: Json) -> Result<Vec<u8>> {
    remove_nulls(&mut table);
    let text = toml::to_string(&table).map_err(Error::new)?;
    Ok(text.into_bytes())
}

pub fn recipe<'a>(make: impl FnOnce() -> Result<Vec<u8>> + 'a) -> Option<Recipe<'a>> {
    Some(Box::new(make))
}

/// The number in a name such as `sl_gun3`, for the kind `gun`.
pub fn number_in(stem: &str, kind: &str) -> Option<usize> {
    stem.strip_prefix(PREFIX)?.strip_prefix(kind)?.parse().ok()
}

/// The names of the first TOML files of a kind: `sl_gun0.toml`, `sl_gun1.toml` and so on.
fn numbered_files(kind: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{PREFIX}{kind}{number}.toml")).collect()
}

impl Tree {
    /// How to make the file at a path of the game's tree, if the install gives one.
    pub fn find<'a>(&'a self, path: &'a str) -> Option<Recipe<'a>> {
        let install = &self.install;
        let (folder, name) = path.split_once('/')?;
        if folder == RAW {
            return self.raw_file(name);
        }
        if name.contains('/') {
            return None;
        }
        let (stem, ending) = name.rsplit_once('.')?;
        match (folder, ending) {
            ("missions", "dte") if install.missions().iter().any(|mission| mission == name) => {
                recipe(move || Ok(install.file(path)?.contents))
            }
            ("campaigns", "toml") if stem == campaign::NAME && self.has_campaign() => {
                recipe(|| toml_file(campaign::file(install)))
            }
            ("models", "shp") => {
                let member = name.strip_prefix(PREFIX).filter(|member| install.has(member))?;
                recipe(move || Ok(install.file(member)?.contents))
            }
            ("textures", "png") => {
                let texture = install.cache.find(stem.strip_prefix(PREFIX)?)?;
                recipe(|| png(&install.cache.picture(texture, install.palette()?)?))
            }
            ("ships", "toml") => self.ship_file(stem),
            ("munitions", "toml") => {
                let table = match number_in(stem, "gun") {
                    Some(number) => munitions::gun(install, number)?,
                    None => munitions::missile(install, number_in(stem, "missile")?)?,
                };
                recipe(|| toml_file(table))
            }
            ("sounds", "toml") => {
                let table = Entry::named(stem)?.carry()?;
                recipe(|| toml_file(table))
            }
            ("sounds", "wav") => {
                let stand_in = if self.stand_ins { Entry::standing_in_for(stem) } else { None };
                let entry = stand_in.or(Entry::named(stem)).filter(|entry| entry.is_in(install))?;
                recipe(move || entry.read(install))
            }
            ("music", "wav") if install.loose("music", ".wav").contains(name) => {
                recipe(move || Wave::read(&install.file(path)?.bytes())?.to_pcm())
            }
            _ => media::find(install, folder, stem, ending),
        }
    }

    fn has_campaign(&self) -> bool {
        !Order::of(&self.install).missions.is_empty()
    }

    /// A type's file by its name. The file by its number only refers to that.
    fn ship_file(&self, stem: &str) -> Option<Recipe<'_>> {
        if let Some(variant) = Variant::named(&self.install, stem) {
            return recipe(move || toml_file(variant.file(&self.install)?));
        }
        let kind = catalogue::find(stem.strip_prefix(PREFIX)?)?;
        if !self.install.has(&kind.model_file()) {
            None
        } else if number_in(stem, "").is_some() {
            recipe(|| toml_file(json!({ "base": format!("{PREFIX}{}", kind.name) })))
        } else {
            recipe(|| toml_file(ships::file(&self.install, kind)?))
        }
    }

    /// A file of the folder [`RAW`]: the tables, a member, or what a member holds, as `MEMBER/NAME`.
    fn raw_file<'a>(&'a self, path: &'a str) -> Option<Recipe<'a>> {
        if path == TABLES {
            recipe(|| toml_file(self.tables()))
        } else if let Some((member, name)) = path.split_once('/') {
            let file = self.install.member(member).ok()??;
            let ending = member.rsplit('.').next()?;
            let items = contents::of_file(ending, &file.bytes()).ok()??;
            let item = items.iter().find(|item| item.name == name)?;
            let bytes = (item.read)();
            recipe(|| bytes)
        } else if self.install.has(path) {
            recipe(move || Ok(self.install.member(path)?.map(|file| file.contents).unwrap_or_default()))
        } else {
            None
        }
    }

    /// The names of the files that the install gives a folder of the game's tree.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let install = &self.install;
        let mut names = Vec::new();
        match folder {
            RAW => {
                names.extend(install.members(""));
                names.push(TABLES.into());
            }
            "missions" => names = install.missions(),
            "campaigns" if self.has_campaign() => names.push(format!("{}.toml", campaign::NAME)),
            "models" => {
                for member in install.members(".shp") {
                    names.push(format!("{PREFIX}{member}"));
                }
            }
            "textures" => {
                for texture in &install.cache.textures {
                    names.push(format!("{PREFIX}{}.png", texture.name.to_lowercase()));
                }
            }
            "ships" => {
                for kind in install.types() {
                    names.push(format!("{PREFIX}{}.toml", kind.name));
                    names.push(format!("{PREFIX}{}.toml", kind.number));
                    names.extend(tiers::files(kind));
                }
            }
            "munitions" => {
                names.extend(numbered_files("gun", MUNITIONS));
                names.extend(numbered_files("missile", MUNITIONS));
                self.keep_existing(folder, &mut names);
            }
            "sounds" => {
                for member in install.members(".fat") {
                    let bank = member.trim_end_matches(".fat");
                    for index in 0..install.sounds_in(bank) {
                        names.push(Entry { bank, index }.name() + ".wav");
                    }
                }
                names.extend(sounds::stand_ins().map(|name| format!("{name}.wav")));
                self.keep_existing(folder, &mut names);
            }
            "music" => names.extend(install.loose("music", ".wav")),
            _ => {}
        }
        names.extend(media::list(install, folder));
        names
    }

    fn keep_existing(&self, folder: &str, names: &mut Vec<String>) {
        names.retain(|name| self.find(&format!("{folder}/{name}")).is_some());
    }

    /// What missions name by number.
    fn tables(&self) -> Json {
        let mut skills = Vec::new();
        for pilot in self.install.stats::<PilotStats>().unwrap_or_default() {
            let skill = pilot.skill & 0xFFFF;
            skills.push(if skill <= BEST_SKILL { skill } else { USUAL_SKILL });
        }
        json!({ "strings": self.install.strings().unwrap_or_default(), "skills": skills })
    }
}
