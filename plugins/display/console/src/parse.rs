//! Makes an order of a line, forgiving letter case, punctuation, small words, short forms and slips.

use crate::Console;
use sortie_sdk::{
    console::{ConsoleCommandRef, Member},
    host::call,
    prelude::*,
    words::nearest,
};

/// These are passed over, unless one is just what is wanted.
const SMALL_WORDS: [&str; 10] = ["to", "the", "on", "for", "a", "at", "me", "us", "please", "now"];
/// The most typed words that make one choice, as in "long range scanner".
const LONGEST_CHOICE: usize = 4;
/// Shorter words than this are not corrected.
const SHORTEST_SLIP: usize = 3;
/// The most choices that follow a command.
const MOST_WORDS: usize = 16;

/// As much of a line as makes sense.
#[derive(Default)]
pub struct Reading {
    /// Whom it is said to, if it names someone.
    pub to: Option<Member>,
    pub command: Option<ConsoleCommandRef>,
    pub words: Vec<RString>,
    /// What could come next. A whole order has nothing.
    pub choices: Vec<String>,
    /// What was typed there, and is none of them.
    pub rest: Vec<String>,
}

pub fn words_of(line: &str) -> Vec<String> {
    let words = line.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// The choices that start with some words.
pub fn starting<'a>(typed: &[String], choices: &'a [String]) -> Vec<&'a String> {
    let start = typed.join("_");
    choices.iter().filter(|choice| words_of(choice).join("_").starts_with(&start)).collect()
}

/// The choice that the first of some words mean, and how many of them it takes.
fn pick(typed: &[String], choices: &[String]) -> Option<(usize, usize)> {
    let plain: Vec<String> = choices.iter().map(|choice| words_of(choice).join("_")).collect();
    let only = |test: &dyn Fn(&String) -> bool| {
        let mut passing = (0..plain.len()).filter(|&index| test(&plain[index]));
        passing.next().filter(|_| passing.next().is_none())
    };
    let exactly = |text: &str| plain.iter().position(|choice| choice == text);
    let shortened = |text: &str| only(&|choice| choice.starts_with(text));
    let in_part = |text: &str| only(&|choice| choice.split('_').any(|word| word == text));
    let misspelt = |text: &str| {
        let is_clear = text.len() >= SHORTEST_SLIP && !plain.iter().any(|choice| choice.starts_with(text));
        // A slip must not swallow the short word after it.
        let near = plain.iter().filter(|choice| is_clear && choice.matches('_').count() == text.matches('_').count());
        exactly(nearest(text, near.map(String::as_str))?)
    };
    let ways = [&exactly as &dyn Fn(&str) -> Option<usize>, &shortened, &in_part, &misspelt];
    let is_small = typed.first().is_some_and(|word| SMALL_WORDS.contains(&word.as_str()));
    let lengths = || (1..=typed.len().min(LONGEST_CHOICE)).rev();
    let by_length = |length: usize| {
        let text = typed[..length].join("_");
        Some((ways[..if is_small { 1 } else { ways.len() }].iter().find_map(|way| way(&text))?, length))
    };
    lengths().find_map(by_length)
}

/// Takes the next choice off the front of some words.
fn take(typed: &mut Vec<String>, choices: &[String]) -> Option<usize> {
    loop {
        if let Some((index, length)) = pick(typed, choices) {
            typed.drain(..length);
            return Some(index);
        }
        typed.first().filter(|word| SMALL_WORDS.contains(&word.as_str()))?;
        typed.remove(0);
    }
}

impl Console {
    pub fn read(&self, view: &View, line: &str) -> Reading {
        let (offered, crew) = (self.offered(view), self.crew(view));
        let mut reading = Reading { rest: words_of(line), ..Reading::default() };
        reading.choices = offered.iter().map(|command| command.link().text().into()).collect();
        reading.choices.extend(crew.iter().map(|member| member.name.to_lowercase()));
        // Someone can be called by their post too.
        let by_post = reading.rest.first().filter(|word| !reading.choices.contains(word));
        let by_post = by_post.and_then(|word| crew.iter().position(|member| *member.post == **word));
        let mut first = match by_post {
            Some(index) => Some(offered.len() + index).inspect(|_| _ = reading.rest.remove(0)),
            None => take(&mut reading.rest, &reading.choices),
        };
        if let Some(index) = first.and_then(|index| index.checked_sub(offered.len())) {
            reading.to = Some(crew[index].clone());
            reading.choices.truncate(offered.len());
            first = take(&mut reading.rest, &reading.choices);
        }
        let Some(command) = first.map(|index| offered[index]) else { return reading };
        while reading.words.len() < MOST_WORDS {
            let choices = call(&command, |it| it.choices(view, self.ship(view), reading.words[..].into()));
            reading.choices = choices.into_iter().flatten().map(Into::into).collect();
            // Whoever is told to do something is the one to do it.
            let own = reading.to.as_ref().filter(|_| reading.rest.is_empty()).map(|member| member.name.to_lowercase());
            let own = own.and_then(|name| reading.choices.iter().position(|choice| *choice == name));
            let Some(index) = take(&mut reading.rest, &reading.choices).or(own) else { break };
            reading.words.push(reading.choices[index].as_str().into());
        }
        Reading { command: Some(command), ..reading }
    }
}

impl Reading {
    /// The part that made sense, spelt right.
    pub fn line(&self) -> String {
        let to = self.to.iter().map(|member| format!("{}, ", member.name));
        let words =
            self.command.iter().map(|command| command.link().text()).chain(self.words.iter().map(RString::as_str));
        to.chain(words.map(|word| word.replace('_', " ") + " ")).collect()
    }

    pub fn is_whole(&self) -> bool {
        self.command.is_some() && self.choices.is_empty()
    }
}
