//! Suggestions for misspelt words.

use super::one_of;
use sortie_abi::call::Error;

/// What comes before a suggested word, which is in double quotes.
const SUGGESTION_PREFIX: &str = "did you mean ";
/// Only this many letters of a word are compared.
const LONGEST_WORD: usize = 200;
/// A misspelling has one slip, and one more for each run of this many letters.
const LETTERS_A_SLIP: usize = 3;

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let length = word.chars().count();
    let most_slips = 1 + length / LETTERS_A_SLIP;
    let slips = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    // Comparing takes the product of the two lengths, and each letter of difference between them is a slip.
    let is_near_in_length = |candidate: &&str| candidate.chars().count().abs_diff(length) <= most_slips;
    let best = candidates.into_iter().filter(is_near_in_length).min_by_key(|candidate| slips(candidate))?;
    if slips(best) <= most_slips { Some(best) } else { None }
}

/// An error about a word that is none of the `known` ones, with the nearest as its help.
pub fn unknown<S: AsRef<str>>(message: impl std::fmt::Display, word: &str, known: &[S]) -> Error {
    let known_words = || known.iter().map(AsRef::as_ref);
    let help = match nearest(word, known_words()) {
        Some(near) => did_you_mean(near),
        None if known.is_empty() => "there are none to choose from.".into(),
        None => format!("write {}.", one_of(known_words())),
    };
    Error::new(message).help(help)
}

/// The sentence that starts an error's help to offer a word in place of the one at fault.
pub fn did_you_mean(word: &str) -> String {
    format!("{SUGGESTION_PREFIX}{word:?}?")
}

/// The word that an error offers through [`did_you_mean`], if it does.
#[deprecated = "this reads a message, which may be reworded: ask `nearest` for the word"]
pub fn suggestion(error: &Error) -> Option<String> {
    let quoted = error.help.strip_prefix(SUGGESTION_PREFIX)?.strip_prefix('"')?;
    let (word, _) = quoted.split_once('"')?;
    Some(word.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_recognised_and_another_word_is_not() {
        assert_eq!(nearest("SFOT", ["original", "soft"]), Some("soft"));
        assert_eq!(nearest("bright", ["original", "soft"]), None);
    }

    #[test]
    fn an_error_carries_its_suggestion() {
        let error = unknown("no such ship", "petrol", &["shrike", "petrel"]);
        assert_eq!(error.help, r#"did you mean "petrel"?"#);
        assert_eq!(error.help.as_str(), "did you mean \"petrel\"?");
        assert_eq!(unknown("no such ship", "zzzzzz", &["petrel"]).help.as_str(), "write \"petrel\".");
    }
}
