//! The files of one language: `text/LANGUAGE.toml` of the game and of each mod, with English keys.

use super::language::PLURAL_FORMS;
use sortie_files::{LARGEST_TEXT, Tree, toml};
use sortie_sdk::{
    abi::data::Span,
    prelude::*,
    words::{COUNT, fill_blanks},
};
use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
};

/// What stands in a text for a number or a name that is filled in by its position.
const BLANK: &str = "{}";

#[derive(Clone, PartialEq)]
pub enum Wording {
    Plain(String),
    /// Each plural form's name and text. One of them is `other`.
    Plural(Vec<(String, String)>),
}

impl Wording {
    /// Its text for a plural form.
    pub fn form(&self, wanted: &str) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Plural(forms) => {
                let named = |name: &str| forms.iter().find(|(own, _)| own == name);
                named(wanted).or(named("other")).map_or("", |(_, text)| text)
            }
        }
    }
}

#[derive(Clone)]
pub struct Translation {
    pub wording: Wording,
    pub span: Span,
    /// The name of the file that it is from.
    pub file: String,
}

#[derive(Default)]
pub struct TranslationTable {
    /// By their English.
    pub entries: HashMap<String, Translation>,
    /// What the language calls itself.
    pub language_name: Option<String>,
    /// What it writes between a whole number and its fraction.
    pub decimal_sign: Option<String>,
    /// Why each entry that is left out could not be read.
    pub unread: Vec<Error>,
    /// What is wrong with entries that are used all the same.
    pub faults: Vec<Error>,
}

impl TranslationTable {
    pub const LANGUAGE_NAME: &str = "language_name";
    pub const DECIMAL_SIGN: &str = "decimal_sign";

    /// The path of a language's file in the tree.
    pub fn path_of(language: &str) -> String {
        format!("text/{language}.toml")
    }

    /// Lays every file and patch at a path of the tree over what it has.
    pub fn add_path(&mut self, tree: &Tree, path: &str) -> Result {
        for file in tree.every_layer(path, LARGEST_TEXT)? {
            self.add_file(&file.name, &file.text()?)?;
        }
        Ok(())
    }

    pub fn add_file(&mut self, name: &str, text: &str) -> Result {
        let file = toml::parse_translation(name, text)?;
        // `text extract` writes the name, and leaves empty what is still to do. In a file without it, empty is meant.
        let skips_empty = file.get(Self::LANGUAGE_NAME).is_some();
        for entry in &file.children {
            let wording = match read_wording(entry) {
                Ok(wording) => wording,
                Err(problem) => {
                    self.unread.push(problem.at(entry.span));
                    continue;
                }
            };
            let other = wording.form("other");
            if other.is_empty() && skips_empty {
                continue;
            }
            match &*entry.key {
                Self::LANGUAGE_NAME => self.language_name = Some(other.into()),
                Self::DECIMAL_SIGN => self.decimal_sign = Some(other.into()),
                english => {
                    if let Err(problem) = check_wording(english, &wording) {
                        self.faults.push(problem.at(entry.span));
                    }
                    self.entries.insert(english.into(), Translation { wording, span: entry.span, file: name.into() });
                }
            }
        }
        Ok(())
    }

    pub fn problems(&self) -> impl Iterator<Item = &Error> {
        self.unread.iter().chain(&self.faults)
    }

    /// The wording of some English. A pattern with named blanks may also be filed with a `{}` for each.
    pub fn wording(&self, english: &str) -> Option<Cow<'_, Wording>> {
        if let Some(translation) = self.entries.get(english) {
            return Some(Cow::Borrowed(&translation.wording));
        }
        let by_position = self.entries.get(&Self::without_names(english))?;
        let mut names = blanks(english).into_iter();
        let named = fill_blanks(by_position.wording.form("other"), |_| Some(format!("{{{}}}", names.next()?)));
        Some(Cow::Owned(Wording::Plain(named)))
    }

    /// A pattern with `{}` in place of each named blank.
    pub fn without_names(pattern: &str) -> String {
        fill_blanks(pattern, |_| Some(BLANK))
    }
}

fn read_wording(entry: &Node) -> Result<Wording> {
    let not_text = || Error::new("a translation must be text").help(r#"write it as "SPEED" = "VITESSE"."#);
    if let Some(text) = entry.value.text() {
        return Ok(Wording::Plain(text.into()));
    }
    if !entry.is_table() || !blanks(&entry.key).iter().any(|name| name == COUNT) {
        return Err(not_text());
    }
    let mut forms = Vec::new();
    for form in &entry.children {
        if !PLURAL_FORMS.contains(&&*form.key) {
            let error = Error::new(format_args!("{:?} is not a plural form", &*form.key));
            return Err(error.help(format_args!("write {}.", sortie_sdk::words::one_of(PLURAL_FORMS))));
        }
        let text = form.value.text().ok_or_else(not_text)?;
        if !text.is_empty() {
            forms.push((form.key.to_string(), text.to_owned()));
        }
    }
    if forms.is_empty() {
        return Ok(Wording::Plain(String::new()));
    }
    if !forms.iter().any(|(name, _)| name == "other") {
        return Err(Error::new("this translation has no form `other`").help("add it: every language has that one."));
    }
    Ok(Wording::Plural(forms))
}

/// The name of each blank, in order. That of `{}` is empty.
fn blanks(pattern: &str) -> Vec<String> {
    let mut names = Vec::new();
    fill_blanks(pattern, |name| {
        names.push(name.to_owned());
        Some("")
    });
    names
}

/// What the game fills in between square brackets: an action's name, or a distance such as `9000 units`.
fn bracketed(text: &str) -> BTreeSet<&str> {
    let is_code = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
    let insides = text.split('[').skip(1).filter_map(|piece| Some(piece.split_once(']')?.0));
    insides.filter(|inside| inside.trim_end_matches(" units").chars().all(is_code)).collect()
}

fn check_wording(english: &str, wording: &Wording) -> Result {
    match wording {
        Wording::Plain(text) => check_text(english, text, false),
        Wording::Plural(forms) => {
            for (name, text) in forms {
                check_text(english, text, name != "other")?;
            }
            Ok(())
        }
    }
}

/// A form for few numbers may spell its count out, as in "one torpedo".
fn check_text(english: &str, translation: &str, may_drop_count: bool) -> Result {
    let wanted = english.matches(BLANK).count();
    let found = translation.matches(BLANK).count();
    if found != wanted {
        let error = Error::new(format_args!("this translation has {found} of {BLANK}, and its English has {wanted}"));
        return Err(error.help(format_args!("keep each {BLANK}, which is where a number or a name goes.")));
    }
    let wanted = blanks(english);
    let found = blanks(translation);
    let help = "keep each name in braces as it is in the English, in any order.";
    if let Some(name) = found.iter().find(|name| !wanted.contains(name)) {
        return Err(Error::new(format_args!("this translation has {{{name}}}, which its English lacks")).help(help));
    }
    let is_needed = |name: &&String| !may_drop_count || *name != COUNT;
    if let Some(name) = wanted.iter().filter(is_needed).find(|name| !found.contains(name)) {
        return Err(Error::new(format_args!("this translation lacks {{{name}}}")).help(help));
    }
    if let Some(inside) = bracketed(english).difference(&bracketed(translation)).next() {
        let error = Error::new(format_args!("this translation lacks [{inside}]"));
        return Err(error.help("keep it in English: the game puts a key or a distance there."));
    }
    Ok(())
}
