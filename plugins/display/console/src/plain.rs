//! Makes orders of plain words, such as "attack the cruiser", by the tables of `phrases.rs`.

use crate::{
    matching::{is_small_word, split_words},
    parser::{ParsedLine, Vocabulary},
    phrases::{DENIALS, JOINERS, PHRASES, Phrase, SYNONYMS},
};
use sortie_sdk::words::nearest;

/// A word of fewer bytes than this is not taken for a slip.
const SHORTEST_CORRECTED: usize = 5;

/// Something that a line can name.
pub struct Nameable {
    /// What an order calls it.
    pub choice: String,
    /// The words that fit it, such as those of a ship's title and type.
    pub words: Vec<String>,
}

/// Understands a commander.
pub struct Interpreter<'a> {
    pub vocabulary: Vocabulary<'a>,
    /// The ships that can be named. Of two that fit equally well, the earlier is meant.
    pub ships: Vec<Nameable>,
}

impl Nameable {
    fn is_called(&self, word: &str) -> bool {
        let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_owned();
        let is_alike = |own: &&str| own.len().abs_diff(word.len()) <= 1 && own.chars().next() == word.chars().next();
        let alike = self.words.iter().map(String::as_str).filter(is_alike);
        let is_slip = word.len() >= SHORTEST_CORRECTED && nearest(word, alike).is_some();
        let is_synonym = |own: &str| SYNONYMS.contains(&(word, own));
        is_slip || self.words.iter().any(|own| singular(own) == singular(word) || is_synonym(own))
    }
}

/// The thing that the most of some words fit, if any fits.
fn best_named<'a>(words: &[String], things: &'a [Nameable]) -> Option<&'a str> {
    let fit = |thing: &Nameable| words.iter().filter(|word| thing.is_called(word)).count();
    let best = things.iter().rev().max_by_key(|thing| fit(thing))?;
    if fit(best) > 0 { Some(&best.choice) } else { None }
}

impl Phrase {
    /// If some words have this phrase in them, the others that could name something.
    fn rest_of(&self, words: &[String]) -> Option<Vec<String>> {
        let mut wanted = self.says.split(' ').peekable();
        let mut rest = Vec::new();
        for word in words {
            let is_wanted = wanted.next_if(|any| any.split('|').any(|one| one == word)).is_some();
            if !is_wanted && !is_small_word(word) {
                rest.push(word.clone());
            }
        }
        if wanted.peek().is_none() { Some(rest) } else { None }
    }
}

impl Interpreter<'_> {
    /// The complete orders that a line stands for. There are none unless all of it is understood.
    pub fn orders_in(&self, line: &str) -> Vec<ParsedLine> {
        let words = split_words(line);
        if let Some(order) = self.as_written(&words) {
            return vec![order];
        }
        let mut orders = Vec::new();
        for clause in words.split(|word| JOINERS.contains(&word.as_str())).filter(|clause| !clause.is_empty()) {
            match self.as_written(clause).map(|order| vec![order]).or_else(|| self.reworded(clause)) {
                Some(more) => orders.extend(more),
                None => return Vec::new(),
            }
        }
        orders
    }

    /// The order, if the words are one as they stand, with none left over and no slip in the command.
    fn as_written(&self, words: &[String]) -> Option<ParsedLine> {
        let order = self.vocabulary.parse(&words.join(" "));
        let command = order.complete_command()?;
        let is_named = words.iter().any(|word| command.starts_with(word.as_str()));
        if is_named && order.unparsed.iter().all(|word| is_small_word(word)) { Some(order) } else { None }
    }

    fn reworded(&self, words: &[String]) -> Option<Vec<ParsedLine>> {
        if words.iter().any(|word| DENIALS.contains(&word.as_str())) {
            return None;
        }
        let first = words.first()?;
        let crew = &self.vocabulary.crew;
        let addressee = crew.iter().find(|member| member.name.to_lowercase() == *first || *member.post == **first);
        let addressee = addressee.map_or("", |member| member.name.as_str());
        PHRASES.iter().find_map(|phrase| {
            let rest = phrase.rest_of(words)?;
            // A ship with no hangar can still attack, so an order that it is never given is left out.
            let offered = phrase.means.iter().filter(|order| self.is_offered(order));
            let orders: Vec<ParsedLine> =
                offered.map(|order| self.fill(addressee, order, &rest)).collect::<Option<_>>()?;
            if orders.is_empty() { None } else { Some(orders) }
        })
    }

    fn is_offered(&self, order: &str) -> bool {
        order.split(' ').next().is_some_and(|command| self.vocabulary.commands.contains(&command))
    }

    /// Makes a complete order of one of a phrase's, with what the rest of the line names in place of its signs.
    fn fill(&self, addressee: &str, order: &str, rest: &[String]) -> Option<ParsedLine> {
        let mut line = String::new();
        for part in order.split(' ') {
            let word = match part {
                "@" => best_named(rest, &self.ships)?.to_owned(),
                "?" | "*" => {
                    let choices = self.choices_after(&line);
                    let usual = choices.first().filter(|_| part == "*").map(|first| first.choice.as_str());
                    best_named(rest, &choices).or(usual)?.to_owned()
                }
                word => word.to_owned(),
            };
            line += &format!(" {word}");
        }
        let order = self.vocabulary.parse(&format!("{addressee}{line}"));
        order.complete_command().and(Some(order))
    }

    fn choices_after(&self, line: &str) -> Vec<Nameable> {
        let choices = self.vocabulary.parse(line).choices;
        choices.into_iter().map(|choice| Nameable { words: split_words(&choice), choice }).collect()
    }
}
