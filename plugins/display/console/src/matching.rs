//! Finds which of some choices typed words mean, forgiving case, punctuation, small words, short forms and slips.

use sortie_sdk::words::nearest;

/// These are passed over, unless one is exactly a choice.
const SMALL_WORDS: [&str; 10] = ["to", "the", "on", "for", "a", "at", "me", "us", "please", "now"];
/// The most typed words that make one choice. "Long range scanner" is three.
const MOST_WORDS_IN_A_CHOICE: usize = 4;
/// Text of fewer bytes than this is not corrected.
const SHORTEST_CORRECTED: usize = 3;

/// A choice that the first of some typed words stand for.
struct Match {
    /// Its index among the choices.
    choice: usize,
    words_used: usize,
}

/// A line's words in lower case, with its punctuation left out.
pub fn split_words(line: &str) -> Vec<String> {
    let words = line.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The form in which choices and typed words are compared: `long_range_scanner`.
fn snake_case(text: &str) -> String {
    split_words(text).join("_")
}

/// The choices that start with some words.
pub fn starting_with(words: &[String], choices: &[String]) -> Vec<String> {
    let start = words.join("_");
    choices.iter().filter(|choice| snake_case(choice).starts_with(&start)).cloned().collect()
}

/// The index of the one choice that passes a test, if exactly one does.
fn only_one(choices: &[String], test: impl Fn(&str) -> bool) -> Option<usize> {
    let mut passing = (0..choices.len()).filter(|&index| test(&choices[index]));
    let first = passing.next()?;
    if passing.next().is_none() { Some(first) } else { None }
}

fn find_exact(text: &str, choices: &[String]) -> Option<usize> {
    choices.iter().position(|choice| choice == text)
}

fn find_misspelt(text: &str, choices: &[String]) -> Option<usize> {
    let is_ambiguous_start = choices.iter().any(|choice| choice.starts_with(text));
    if text.len() < SHORTEST_CORRECTED || is_ambiguous_start {
        return None;
    }
    // Only choices of as many words count, so that a slip does not swallow the short word after it.
    let word_count = |text: &str| text.split('_').count();
    let candidates = choices.iter().map(String::as_str).filter(|choice| word_count(choice) == word_count(text));
    find_exact(nearest(text, candidates)?, choices)
}

/// The choice that some text is, or else starts, or else is one word of, or else is a slip for.
fn find_loosely(text: &str, choices: &[String]) -> Option<usize> {
    find_exact(text, choices)
        .or_else(|| only_one(choices, |choice| choice.starts_with(text)))
        .or_else(|| only_one(choices, |choice| choice.split('_').any(|word| word == text)))
        .or_else(|| find_misspelt(text, choices))
}

pub fn is_small_word(word: &str) -> bool {
    SMALL_WORDS.contains(&word)
}

fn starts_with_small_word(words: &[String]) -> bool {
    words.first().is_some_and(|word| is_small_word(word))
}

/// The choice that uses the most of the first words. The choices are in snake case.
fn longest_match(words: &[String], choices: &[String]) -> Option<Match> {
    for words_used in (1..=words.len().min(MOST_WORDS_IN_A_CHOICE)).rev() {
        let text = words[..words_used].join("_");
        let found =
            if starts_with_small_word(words) { find_exact(&text, choices) } else { find_loosely(&text, choices) };
        if let Some(choice) = found {
            return Some(Match { choice, words_used });
        }
    }
    None
}

/// Takes the next choice off the front of some words, with any small words before it, and gives its index.
pub fn take_choice(words: &mut Vec<String>, choices: &[String]) -> Option<usize> {
    let choices: Vec<String> = choices.iter().map(|choice| snake_case(choice)).collect();
    loop {
        if let Some(found) = longest_match(words, &choices) {
            words.drain(..found.words_used);
            return Some(found.choice);
        }
        if !starts_with_small_word(words) {
            return None;
        }
        words.remove(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The choice that a line starts with, and what is left of the line.
    fn take<'a>(line: &str, choices: &[&'a str]) -> (Option<&'a str>, String) {
        let owned: Vec<String> = choices.iter().map(ToString::to_string).collect();
        let mut words = split_words(line);
        let index = take_choice(&mut words, &owned);
        (index.map(|index| choices[index]), words.join(" "))
    }

    const SCANNERS: [&str; 3] = ["long_range_scanner", "sector_scanner", "lasers"];

    #[test]
    fn case_and_punctuation_are_dropped_in_any_alphabet() {
        assert_eq!(split_words("  REPAIR, the long_range!"), ["repair", "the", "long", "range"]);
        assert_eq!(split_words("Élan: ВАРП"), ["élan", "варп"]);
        assert!(split_words(" ?! ").is_empty());
    }

    #[test]
    fn a_choice_of_several_words_uses_them_all_and_no_more() {
        assert_eq!(take("long range scanner bo", &SCANNERS), (Some("long_range_scanner"), "bo".into()));
        assert_eq!(take("long ra bo", &SCANNERS), (Some("long_range_scanner"), "bo".into()));
    }

    #[test]
    fn a_start_or_one_word_will_do_only_if_it_fits_one_choice() {
        assert_eq!(take("sec", &SCANNERS).0, Some("sector_scanner"));
        assert_eq!(take("range", &SCANNERS).0, Some("long_range_scanner"));
        assert_eq!(take("l", &SCANNERS), (None, "l".into()));
        assert_eq!(take("scanner", &SCANNERS), (None, "scanner".into()));
    }

    #[test]
    fn a_whole_choice_beats_a_longer_one_that_it_starts() {
        assert_eq!(take("swift1", &["swift10", "swift1"]).0, Some("swift1"));
    }

    #[test]
    fn a_slip_is_corrected_but_not_in_a_very_short_word_or_an_ambiguous_start() {
        assert_eq!(take("lsaers", &SCANNERS).0, Some("lasers"));
        assert_eq!(take("xo", &["bo"]).0, None);
        assert_eq!(take("sho", &["shot", "show"]).0, None);
    }

    #[test]
    fn a_slip_does_not_swallow_the_short_word_after_it() {
        assert_eq!(take("navigaton bo", &["navigation"]), (Some("navigation"), "bo".into()));
    }

    #[test]
    fn a_small_word_is_passed_over_unless_it_is_exactly_a_choice() {
        assert_eq!(take("to the ember", &["tollgate", "ember"]), (Some("ember"), String::new()));
        assert_eq!(take("a", &["attack", "a"]).0, Some("a"));
        assert_eq!(take("please", &["pleasant"]), (None, String::new()));
    }
}
