//! Writes a language's file, for a translator to fill.

use super::catalogue::Line;
use sortie_render::{Translation, TranslationTable, Wording, plural_forms};

const INTRODUCTION: &str = "\
# Write each translation between the quotes. One that is left empty stays English.
# Keep what is in {braces} or [square brackets], in any order. The manual's page translating.md says more.
format = 1
";

/// A text as a TOML string on one line, which can also be a key.
fn quoted(text: &str) -> String {
    // JSON's escapes are all TOML's too, but it leaves this one character bare.
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007F")
}

fn entry(english: &str, wording: &Wording) -> String {
    let value = match wording {
        Wording::Plain(text) => quoted(text),
        Wording::Plural(forms) => {
            let forms: Vec<String> = forms.iter().map(|(name, text)| format!("{name} = {}", quoted(text))).collect();
            format!("{{ {} }}", forms.join(", "))
        }
    };
    format!("{} = {value}\n", quoted(english))
}

/// What is written for a string that has no translation yet.
fn empty_wording(language: &str, line: &Line) -> Wording {
    let forms = plural_forms(language);
    if line.singular.is_none() || forms.len() == 1 {
        return Wording::Plain(String::new());
    }
    Wording::Plural(forms.into_iter().map(|name| (name.into(), String::new())).collect())
}

/// `kept` are the translations that are of none of the lines.
pub fn language_file(
    language: &str,
    table: &TranslationTable,
    lines: &[&Line],
    kept: &[(&str, &Translation)],
) -> String {
    let mut file = INTRODUCTION.to_owned();
    let header = |key: &str, value: &Option<String>| format!("{key} = {}\n", quoted(value.as_deref().unwrap_or("")));
    file += "\n# What the language calls itself, and what it writes for the point of 2.5.\n";
    file += &header(TranslationTable::LANGUAGE_NAME, &table.language_name);
    file += &header(TranslationTable::DECIMAL_SIGN, &table.decimal_sign);

    for part in lines.chunk_by(|one, other| one.origin.part == other.origin.part) {
        file += &format!("\n# ======== {} ========\n", part[0].origin.part.escape_debug());
        for lines in part.chunk_by(|one, other| one.origin.place == other.origin.place) {
            file += &format!("\n# {}\n", lines[0].origin.place.replace(char::is_control, " "));
            for line in lines {
                if let Some(singular) = &line.singular {
                    file += &format!("# For a count of one: {}\n", quoted(singular));
                }
                match table.wording(&line.english) {
                    Some(wording) => file += &entry(&line.english, &wording),
                    None => file += &entry(&line.english, &empty_wording(language, line)),
                }
            }
        }
    }
    if !kept.is_empty() {
        file += "\n# ======== Of other parts, or no longer used ========\n\n";
    }
    for (english, translation) in kept {
        file += &entry(english, &translation.wording);
    }
    file
}
