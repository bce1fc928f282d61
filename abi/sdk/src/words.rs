//! Help with messages for players.

mod controls;
mod controls_list;
mod phrase;
mod spelling;

pub use controls::{control_phrase, spoken_control, spoken_control_on, without_tuning};
pub use controls_list::rank_of_action;
pub use phrase::{COUNT, Language, PhraseFields, english, fill_blanks, in_language, joined, phrase, plural, verbatim};
#[allow(deprecated)]
pub use spelling::suggestion;
pub use spelling::{did_you_mean, nearest, unknown};

/// A name from a file, as a player would write it: `turret_bolt2` is "Turret bolt 2".
pub fn spoken(name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = &name[stem.len()..];
    let words = capitalised(&stem.replace('_', " "));
    format!("{} {number}", words.trim_end()).trim().into()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// The words in quotes, as a list in prose: `"a", "b" or "c"`. A long list is cut short.
pub fn one_of<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 16;
    let mut quoted: Vec<String> = words.into_iter().take(MOST + 1).map(|word| format!("{word:?}")).collect();
    if let Some(one_too_many) = quoted.get_mut(MOST) {
        *one_too_many = "another".into();
    }
    match quoted.split_last() {
        None => "nothing".into(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_spoken_with_spaces_and_a_capital() {
        assert_eq!(spoken("turret_bolt2"), "Turret bolt 2");
        assert_eq!(spoken("gate_12"), "Gate 12");
        assert_eq!(spoken("7"), "7");
    }

    #[test]
    fn a_list_reads_as_prose_and_a_long_one_is_cut_short() {
        assert_eq!(one_of([]), "nothing");
        assert_eq!(one_of(["a", "b", "c"]), r#""a", "b" or "c""#);
        assert!(one_of(["a"; 40]).ends_with(r#""a" or another"#));
    }
}
