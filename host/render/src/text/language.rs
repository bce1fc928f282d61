//! The player's language: which it is, and how it words a text.

use super::table::{TranslationTable, Wording};
use crate::Resources;
use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use sortie_files::Tree;
use sortie_sdk::words::{self, Language};
use std::borrow::Cow;
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// The language of the keys, which needs no file.
const ENGLISH: &str = "en";
/// Unicode's names for the forms that a word may take after a number.
pub const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
/// An invisible letter, which is put before a finished text that would otherwise be taken for English again.
const WORD_JOINER: char = '\u{2060}';

pub struct Translations {
    /// As its file is named.
    pub language: String,
    pub is_right_to_left: bool,
    table: TranslationTable,
    plural_rules: Option<PluralRules>,
}

/// `pt` of `pt-br`.
fn without_region(language: &str) -> &str {
    language.split(['-', '_']).next().unwrap_or_default()
}

fn has_file(tree: &Tree, language: &str) -> bool {
    tree.exists(&TranslationTable::path_of(language)) == Ok(true)
}

/// The first of the system's languages that the game has.
fn system_language(tree: &Tree) -> String {
    for locale in sys_locale::get_locales() {
        let locale = locale.to_lowercase();
        for language in [&locale, without_region(&locale)] {
            // `C` is the locale of a system that has chosen none.
            if language == "c" {
                return ENGLISH.into();
            }
            if language == ENGLISH || has_file(tree, language) {
                return language.into();
            }
        }
    }
    ENGLISH.into()
}

/// A language that Unicode does not know counts as English does.
fn plural_rules(language: &str) -> Option<PluralRules> {
    let rules_of = |language: &str| {
        let identifier: LanguageIdentifier = language.parse().ok()?;
        PluralRules::create(identifier, PluralRuleType::CARDINAL).ok()
    };
    [language, without_region(language), ENGLISH].into_iter().find_map(rules_of)
}

fn plural_form(rules: Option<&PluralRules>, count: &str) -> &'static str {
    match rules.map(|rules| rules.select(count)) {
        Some(Ok(PluralCategory::ZERO)) => "zero",
        Some(Ok(PluralCategory::ONE)) => "one",
        Some(Ok(PluralCategory::TWO)) => "two",
        Some(Ok(PluralCategory::FEW)) => "few",
        Some(Ok(PluralCategory::MANY)) => "many",
        _ => "other",
    }
}

/// The plural forms that a language has for whole numbers, and `other`.
pub fn plural_forms(language: &str) -> Vec<&'static str> {
    let rules = plural_rules(language);
    let used: Vec<&str> = (0..=200).map(|count| plural_form(rules.as_ref(), &count.to_string())).collect();
    PLURAL_FORMS.into_iter().filter(|form| *form == "other" || used.contains(form)).collect()
}

impl Translations {
    pub fn english() -> Self {
        Self { language: ENGLISH.into(), is_right_to_left: false, table: Default::default(), plural_rules: None }
    }

    /// Reads the language that config names, or else the system's. What is wrong with its files is a warning.
    pub fn read(resources: &dyn Resources, chosen: Option<&str>) -> Self {
        let tree = resources.tree();
        let language = chosen.map_or_else(|| system_language(tree), str::to_lowercase);
        // A region's file need only have what differs.
        let mut files = vec![without_region(&language), &language];
        files.dedup();
        files.retain(|language| has_file(tree, language));
        if files.is_empty() && without_region(&language) != ENGLISH {
            files.push(&language);
        }
        let mut table = TranslationTable::default();
        for file in files {
            if let Err(problem) = table.add_path(tree, &TranslationTable::path_of(file)) {
                resources.warn(&problem);
            }
        }
        for problem in table.problems() {
            resources.warn(problem);
        }
        let direction = language.parse().map(|identifier: LanguageIdentifier| identifier.character_direction());
        let is_right_to_left = direction == Ok(CharacterDirection::RTL);
        Self { plural_rules: plural_rules(&language), language, is_right_to_left, table }
    }

    /// A text or a phrase in this language. Doing so twice changes nothing more.
    pub fn get<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        self.finished(words::in_language(text, self))
    }

    /// Keeps a text that is in this language already from being translated again.
    pub fn finished<'a>(&self, text: Cow<'a, str>) -> Cow<'a, str> {
        if self.text(&text) == text { text } else { format!("{WORD_JOINER}{text}").into() }
    }

    fn look_up(&self, english: &str) -> Option<&str> {
        Some(self.table.entries.get(english)?.wording.form("other"))
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Language for Translations {
    fn text<'a>(&'a self, english: &'a str) -> Cow<'a, str> {
        if let Some(translation) = self.look_up(english) {
            return translation.into();
        }
        // "Red 2" goes as "Red" does.
        if let Some((name, number)) = english.rsplit_once(' ')
            && is_digits(number)
            && let Some(name) = self.look_up(name)
        {
            return format!("{name} {number}").into();
        }
        if let Some(sign) = &self.table.decimal_sign
            && let Some((whole, fraction)) = english.split_once('.')
            && is_digits(whole.trim_start_matches('-'))
            && is_digits(fraction)
        {
            return format!("{whole}{sign}{fraction}").into();
        }
        english.into()
    }

    fn pattern(&self, english: &str, count: Option<&str>) -> Option<Cow<'_, str>> {
        let form = count.map_or("other", |count| plural_form(self.plural_rules.as_ref(), count));
        let wording: Cow<Wording> = self.table.wording(english)?;
        Some(wording.form(form).to_owned().into())
    }
}
