//! Phrases: sentences that carry their English pattern and their fields inside a string, until the canvas puts them
//! in the player's language. They are the same in every language, so the simulation may make them.
//!
//! A phrase is written with Unicode's three annotation characters: `OPEN pattern (FIELD name=value)* CLOSE`.

use std::{borrow::Cow, fmt::Display};

const OPEN: char = '\u{FFF9}';
const FIELD: char = '\u{FFFA}';
const CLOSE: char = '\u{FFFB}';
/// The field that chooses among a pattern's plural forms.
pub const COUNT: &str = "count";
/// The field that holds the English pattern for a count of one.
const SINGULAR: &str = "#one";
/// The only field of a phrase that is never translated.
const VERBATIM: &str = "#verbatim";
/// Phrases that lie deeper than this within each other are left out.
const DEEPEST: usize = 8;
/// Once a sentence has this many bytes, no more of its blanks are filled.
const LONGEST: usize = 1 << 16;

/// Named values for the blanks of a pattern.
pub type PhraseFields<'a> = [(&'a str, &'a dyn Display)];

/// A phrase from an English pattern, in which each `{name}` stands for a field. [`tr!`](crate::tr) makes one from a
/// literal.
pub fn phrase(pattern: &str, fields: &PhraseFields) -> String {
    let mut text = format!("{OPEN}{pattern}");
    for (name, value) in fields {
        text += &format!("{FIELD}{name}={value}");
    }
    text.push(CLOSE);
    text
}

/// A phrase whose wording depends on its field `count`. Translations are filed under `other`.
pub fn plural(one: &str, other: &str, fields: &PhraseFields) -> String {
    phrase(other, &[&[(SINGULAR, &one as &dyn Display)], fields].concat())
}

/// A text that is shown as it is in every language, such as one that a player has typed.
pub fn verbatim(text: &str) -> String {
    phrase("", &[(VERBATIM, &text.replace([OPEN, FIELD, CLOSE], ""))])
}

/// Some texts with commas between them. Each is translated by itself.
pub fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| phrase("{item}", &[("item", &item)])).collect();
    items.join(&phrase(crate::tr!(", "), &[]))
}

/// A text with each of its phrases written out in English.
pub fn english(text: &str) -> Cow<'_, str> {
    in_language(text, &English)
}

/// What puts phrases into words.
pub trait Language {
    /// A text that has no phrase in it.
    fn text<'a>(&'a self, english: &'a str) -> Cow<'a, str>;
    /// The wording of a pattern for a count, if the language has one.
    fn pattern(&self, english: &str, count: Option<&str>) -> Option<Cow<'_, str>>;
}

struct English;

impl Language for English {
    fn text<'a>(&'a self, english: &'a str) -> Cow<'a, str> {
        english.into()
    }

    fn pattern(&self, _: &str, _: Option<&str>) -> Option<Cow<'_, str>> {
        None
    }
}

/// A text in a language. What lies between its phrases is left as it is.
pub fn in_language<'a>(text: &'a str, language: &'a dyn Language) -> Cow<'a, str> {
    write_out(text, language, DEEPEST)
}

fn write_out<'a>(text: &'a str, language: &'a dyn Language, depth_left: usize) -> Cow<'a, str> {
    if !text.contains(OPEN) {
        return language.text(text);
    }
    let mut written = String::new();
    let mut rest = text;
    while let Some((before, inside)) = rest.split_once(OPEN) {
        let (phrase, after) = Phrase::parse(inside);
        written += before;
        if depth_left > 0 {
            written += &phrase.write_out(language, depth_left - 1);
        }
        rest = after;
    }
    (written + rest).into()
}

struct Phrase<'a> {
    pattern: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Phrase<'a> {
    /// Reads what follows an `OPEN`, and returns what follows the phrase too. One that is not closed ends with the text.
    fn parse(text: &'a str) -> (Self, &'a str) {
        let mut pieces = Vec::new();
        let mut start = 0;
        let mut end = text.len();
        let mut depth = 0;
        for (index, letter) in text.char_indices() {
            match letter {
                OPEN => depth += 1,
                CLOSE if depth > 0 => depth -= 1,
                CLOSE => {
                    end = index;
                    break;
                }
                FIELD if depth == 0 => {
                    pieces.push(&text[start..index]);
                    start = index + FIELD.len_utf8();
                }
                _ => {}
            }
        }
        pieces.push(&text[start..end]);
        let fields = pieces[1..].iter().filter_map(|piece| piece.split_once('=')).collect();
        (Self { pattern: pieces[0], fields }, text.get(end + CLOSE.len_utf8()..).unwrap_or_default())
    }

    fn field(&self, name: &str) -> Option<&'a str> {
        self.fields.iter().find(|(own, _)| *own == name).map(|(_, value)| *value)
    }

    fn write_out(&self, language: &dyn Language, depth_left: usize) -> String {
        if let Some(text) = self.field(VERBATIM) {
            return text.into();
        }
        if self.pattern.contains(OPEN) {
            return write_out(self.pattern, language, depth_left).into_owned();
        }
        let count = self.field(COUNT);
        let in_english = self.field(SINGULAR).filter(|_| count == Some("1")).unwrap_or(self.pattern);
        let pattern = language.pattern(self.pattern, count).unwrap_or(in_english.into());
        let values: Vec<_> =
            self.fields.iter().map(|(name, value)| (*name, write_out(value, language, depth_left))).collect();
        fill_blanks(&pattern, |blank| values.iter().find(|(name, _)| *name == blank).map(|(_, value)| &**value))
    }
}

/// A pattern with something in place of each blank. `value_of` is given the blank's name, which is empty for `{}`.
/// A blank for which it has nothing stays.
pub fn fill_blanks<S: AsRef<str>>(pattern: &str, mut value_of: impl FnMut(&str) -> Option<S>) -> String {
    let mut pieces = pattern.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((name, rest)) = piece.split_once('}')
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            && text.len() < LONGEST
            && let Some(value) = value_of(name)
        {
            text += value.as_ref();
            text += rest;
        } else {
            text += "{";
            text += piece;
        }
    }
    text
}

/// Marks English that a player will read, so that `sortie text extract` finds it in the plugin's library.
///
/// With no fields it is the literal itself. With fields it is a phrase: a `String` that can go wherever text goes, in
/// an event too, and that the canvas translates as it draws it.
///
/// ```
/// use sortie_sdk::{tr, words::english};
///
/// const TITLE: &str = tr!("Gun heat");
/// let line = tr!("{gauge} is at {percent}%.", gauge = TITLE, percent = 80);
/// assert_eq!(english(&line), "Gun heat is at 80%.");
/// ```
#[macro_export]
macro_rules! tr {
    ($text:literal $(,)?) => {
        $crate::list_text!("", $text)
    };
    ($pattern:literal, $($name:ident = $value:expr),+ $(,)?) => {
        $crate::words::phrase($crate::tr!($pattern), &[$((stringify!($name), &$value)),+])
    };
}

/// As [`tr!`], for a phrase whose wording depends on a number.
///
/// ```
/// let line = sortie_sdk::tr_plural!("{count} wave is left", "{count} waves are left", count = 1);
/// assert_eq!(sortie_sdk::words::english(&line), "1 wave is left");
/// ```
#[macro_export]
macro_rules! tr_plural {
    ($one:literal, $other:literal, count = $count:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::plural(
            $one,
            $crate::list_text!($one, $other),
            &[($crate::words::COUNT, &$count) $(, (stringify!($name), &$value))*],
        )
    };
}

/// Leaves a record in the library: a mark, the source file, the singular and the text, each ended by a zero byte.
#[doc(hidden)]
#[macro_export]
macro_rules! list_text {
    ($one:literal, $text:literal) => {{
        #[used]
        static LISTED: &str = concat!("\u{1}sortie.text\0", file!(), "\0", $one, "\0", $text, "\0");
        $text
    }};
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_nest_and_can_be_put_side_by_side() {
        let waves = |count: u32| tr_plural!("{count} wave", "{count} waves", count = count);
        let line = tr!("{name}: {list} {other}", name = verbatim("a=b {list}"), list = joined([waves(1), waves(2)]));
        assert_eq!(english(&format!("> {line}!")), "> a=b {list}: 1 wave, 2 waves {other}!");
    }

    #[test]
    fn a_phrase_that_is_cut_anywhere_is_still_text() {
        let line = tr!("{a} é {b}", a = tr!("{c}", c = 1), b = 2);
        for (index, _) in line.char_indices() {
            assert!(!english(&line[..index]).contains(OPEN));
            assert!(!english(&line[index..]).contains(OPEN));
        }
    }

    #[test]
    fn a_phrase_that_doubles_itself_stays_short() {
        let mut line = "x".repeat(100);
        for _ in 0..100 {
            line = phrase(&"{a}".repeat(100), &[("a", &line)]);
        }
        assert!(english(&line).len() < 100 * LONGEST);
    }
}
