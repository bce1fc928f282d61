//! The settings, made from what the host and each plugin declare.

use super::guest::widget;
use crate::{
    app::{App, Screen, file_stem, texts},
    page::{DIM, Nudge, Page, WARNING},
};
use sortie_sdk::{
    abi::{
        game::screen::{Widget, WidgetKind},
        host::shell::{Key, Origin},
        root::{Form, Kind},
    },
    prelude::*,
    words::spoken,
};

/// A number with a wider range than this is typed.
const WIDEST_SLIDER: f64 = 10_000.0;

fn section(key: &Key) -> &str {
    key.path.split_once('.').map_or("", |(section, _)| section)
}

/// Other screens have the bindings, the plugins and the profile.
fn is_listed(key: &Key) -> bool {
    let is_elsewhere = ["enabled", "profile", "mods_off"].contains(&&*key.setting.key) || section(key) == "bindings";
    !is_elsewhere && (section(key).is_empty() || !["behaviour", "fixes"].contains(&&*key.setting.key))
}

pub fn to_toml(value: &Value) -> Option<toml::Value> {
    Some(match value {
        Value::Bool(truth) => (*truth).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::List(items) => toml::Value::Array(items.iter().filter_map(to_toml).collect()),
        other => other.text()?.into(),
    })
}

fn written(value: &Value) -> String {
    match value {
        Value::List(items) => items.iter().map(written).collect::<Vec<_>>().join(", "),
        Value::Bool(truth) => if *truth { "on" } else { "off" }.into(),
        other => other.text().map(String::from).or(other.number().map(|number| number.to_string())).unwrap_or_default(),
    }
}

/// What has been typed for a key. Nothing takes it out of the player's file.
fn typed(key: &Key, text: &str) -> Value {
    let word = |word: &str| match key.setting.form {
        Form::TEXT => word.trim().to_owned().into(),
        _ => word
            .trim()
            .parse()
            .map(Value::Int)
            .or(word.trim().parse::<f64>().map(Into::into))
            .unwrap_or(word.to_owned().into()),
    };
    match () {
        () if text.trim().is_empty() => Value::None,
        () if key.setting.list || key.setting.form == Form::VECTOR => Value::List(text.split(',').map(word).collect()),
        () => word(text),
    }
}

fn row(page: &mut Page, key: &Key, label: String) -> Result {
    let setting = &key.setting;
    let kind = match setting.form {
        _ if setting.list => WidgetKind::FIELD,
        Form::BOOL => WidgetKind::TOGGLE,
        Form::INT | Form::NUMBER if setting.max - setting.min <= WIDEST_SLIDER => WidgetKind::SLIDER,
        _ if !setting.choices.is_empty() => WidgetKind::CHOICE,
        _ => WidgetKind::FIELD,
    };
    let value = if kind == WidgetKind::FIELD { written(&key.value).into() } else { key.value.clone() };
    let changed = widget(
        page,
        &Widget {
            kind,
            text: label.clone().into(),
            value,
            min: setting.min,
            max: setting.max,
            choices: setting.choices.clone(),
            ..Widget::default()
        },
    );
    if page.is_current() {
        let sort = match setting.kind {
            Kind::FIX => page.fill("A fix. The original has it {}.", &[&written(&setting.original)]),
            Kind::IMPROVEMENT => page.fill("An improvement. The original has it {}.", &[&written(&setting.original)]),
            _ => String::new(),
        };
        let file = key.source.rsplit(['/', '\\']).next().unwrap_or_default();
        let source = if key.origin == Origin::PLAYER {
            "You have set this. Delete, or Y on a gamepad, resets it.".into()
        } else {
            page.fill("Set by: {}", &[&file])
        };
        let when = if key.applies_at_once { "It applies at once." } else { "It applies from the next mission." };
        page.about(&[&label, &*setting.help, &sort, when, &source, &key.path]);
    }
    let changed = changed
        .map(|value| if kind == WidgetKind::FIELD { typed(key, value.text().unwrap_or_default()) } else { value });
    let Some(value) = changed.or((page.is_nudged(Nudge::Clear) && key.origin == Origin::PLAYER).then_some(Value::None))
    else {
        return Ok(());
    };
    page.app.set(&key.path, &value)?;
    if key.origin > Origin::PLAYER {
        page.app.tell(page.fill("It is saved, but for now this overrides it: {}", &[&key.source]));
    }
    Ok(())
}

/// Takes keys out of the player's file, with any that speaks for their whole section.
fn reset<'a>(app: &App, all: &[Key], keys: impl Iterator<Item = &'a Key>) -> Result {
    for key in keys.filter(|key| key.origin == Origin::PLAYER) {
        let groups = all.iter().filter(|other| {
            other.origin == Origin::PLAYER
                && ["behaviour", "fixes"].contains(&&*other.setting.key)
                && other.source == key.source
        });
        groups.chain([key]).try_for_each(|key| app.set(&key.path, &Value::None))?;
    }
    Ok(())
}

#[derive(Default)]
pub struct Settings {
    keys: Vec<Key>,
    profiles: Vec<String>,
    search: String,
}

impl Settings {
    fn profile_rows(&self, page: &mut Page) -> Result {
        let current =
            self.keys.iter().find(|key| *key.path == *"profile").and_then(|key| key.value.items().last()?.text());
        let mut chosen = self
            .profiles
            .iter()
            .position(|name| Some(Name::new(name)) == current.map(Name::new))
            .map_or(0, |index| index + 1);
        let titles: Vec<String> =
            ["Automatic".into()].into_iter().chain(self.profiles.iter().map(|name| spoken(name))).collect();
        if page.choice("Profile", &mut chosen, &titles) {
            page.app.set(
                "profile",
                &chosen.checked_sub(1).map_or(Value::None, |index| texts(&self.profiles[index..=index])),
            )?;
        }
        page.about(&["Profile", "A whole set of settings at once. Your own changes lie over it.", "Original plays and looks as the original did, and strict has its faults too. Low is for slow machines. Calm has less flashing and no shaking."]);
        let hiding: Vec<&Key> = self.keys.iter().filter(|key| key.hides_profile && is_listed(key)).collect();
        if !hiding.is_empty() {
            if page.entry("Clear my overrides", &hiding.len().to_string(), WARNING) {
                reset(page.app, &self.keys, hiding.iter().copied())?;
            }
            let paths: Vec<&str> = hiding.iter().map(|key| &*key.path).collect();
            page.words(&page.fill("Your own settings override the profile's: {}", &[&paths.join(", ")]), WARNING);
        }
        Ok(())
    }

    fn save_profile(&self, app: &App, name: &str) -> Result {
        let (stem, mut file) = (file_stem(name)?, toml::Table::from_iter([("format".into(), 1.into())]));
        if self.profiles.contains(&stem) {
            return Err(Error::new("There is a profile of that name already."));
        }
        for (key, value) in self
            .keys
            .iter()
            .filter(|key| is_listed(key) && !section(key).is_empty())
            .filter_map(|key| Some((key, to_toml(&key.value)?)))
        {
            // Every switch is written, so that it holds over whatever lies below the profile.
            if key.setting.kind == Kind::FIX
                || key.setting.kind == Kind::IMPROVEMENT
                || key.value != key.setting.default
            {
                file.entry(section(key))
                    .or_insert(toml::Table::new().into())
                    .as_table_mut()
                    .map(|table| table.insert(key.setting.key.to_string(), value));
            }
        }
        app.shell.store(format!("profiles/{stem}.toml").as_str().into(), file.to_string().as_str().into())?;
        app.set("profile", &texts(&[stem]))
    }
}

impl Screen for Settings {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        (self.keys, self.profiles) =
            (app.shell.keys()?.into(), app.shell.profiles()?.into_iter().map(Into::into).collect());
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        self.search = page.field("Search", &self.search).unwrap_or_else(|| std::mem::take(&mut self.search));
        let (wanted, listed) = (self.search.trim().to_lowercase(), || self.keys.iter().filter(|key| is_listed(key)));
        if !wanted.is_empty() {
            let found: Vec<&Key> = listed()
                .filter(|key| {
                    format!("{} {} {}", key.path, spoken(&key.path), page.translated(&key.setting.help))
                        .to_lowercase()
                        .contains(&wanted)
                })
                .collect();
            found.is_empty().then(|| page.words("No setting mentions that.", DIM));
            return found.into_iter().try_for_each(|key| row(page, key, spoken(&key.setting.key)));
        }
        self.profile_rows(page)?;
        page.button("Controls").then(|| super::open(page.app, page.view, "controls")).transpose()?;
        for (label, path) in page.app.catalogue()?.common.iter().filter_map(|entry| entry.split_once(": ")) {
            listed().find(|key| *key.path == *path).map(|key| row(page, key, label.into())).transpose()?;
        }
        page.heading("Every setting");
        for keys in listed().collect::<Vec<_>>().chunk_by(|one, other| section(one) == section(other)) {
            let own = keys.iter().filter(|key| key.origin == Origin::PLAYER).count();
            let part = Section { name: section(keys[0]).into(), keys: Vec::new() };
            page.entry(&part.title(), &if own == 0 { String::new() } else { page.fill("{} changed", &[&own]) }, DIM)
                .then(|| page.app.open(part));
        }
        page.heading("Your own profile");
        page.field("Save all this as", "").map_or(Ok(()), |name| self.save_profile(page.app, &name))
    }
}

struct Section {
    name: String,
    keys: Vec<Key>,
}

impl Screen for Section {
    fn title(&self) -> String {
        if self.name.is_empty() { "General".into() } else { spoken(&self.name) }
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.keys = app.shell.keys()?.into();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let own = || self.keys.iter().filter(|key| is_listed(key) && section(key) == self.name);
        own().try_for_each(|key| row(page, key, spoken(&key.setting.key)))?;
        if page.button("Reset these") { reset(page.app, &self.keys, own()) } else { Ok(()) }
    }
}
