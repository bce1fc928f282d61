//! Makes an order of a line: `[WHO] COMMAND [ARGUMENT]...`. It knows nothing of the world but a [`Vocabulary`].

use crate::matching::{split_words, starting_with, take_choice};
use sortie_sdk::{console::Member, prelude::RString, tr, words::joined};

/// The most arguments that follow a command, however many more it offers.
const MOST_ARGUMENTS: usize = 16;

/// Gives the choices that can follow a command, which is known by its index, and its arguments so far.
type ChoicesAfter<'a> = Box<dyn Fn(usize, &[RString]) -> Vec<String> + 'a>;

/// The words that an order can be made of.
pub struct Vocabulary<'a> {
    pub commands: Vec<&'static str>,
    pub crew: Vec<Member>,
    pub choices_after: ChoicesAfter<'a>,
}

/// As much of a line as makes sense.
#[derive(Default)]
pub struct ParsedLine {
    /// Whom it is said to, if it names someone.
    pub addressee: Option<Member>,
    /// The command's name.
    pub command: Option<&'static str>,
    pub arguments: Vec<RString>,
    /// What could come next. A complete order has nothing.
    pub choices: Vec<String>,
    /// The words that were typed there, and are none of the choices.
    pub unparsed: Vec<String>,
}

/// What can follow a line's finished words, and fits what has been typed of the next.
pub struct Suggestions {
    /// The part of the line that they follow.
    pub stem: ParsedLine,
    pub words: Vec<String>,
}

impl Vocabulary<'_> {
    pub fn parse(&self, line: &str) -> ParsedLine {
        let mut parsed = ParsedLine { unparsed: split_words(line), ..ParsedLine::default() };
        if let Some(command) = self.take_command(&mut parsed) {
            parsed.command = Some(self.commands[command]);
            self.take_arguments(command, &mut parsed);
        }
        parsed
    }

    /// Takes the addressee, if there is one, and then the command. It gives the command's index.
    fn take_command(&self, parsed: &mut ParsedLine) -> Option<usize> {
        parsed.choices = self.commands.iter().map(ToString::to_string).collect();
        parsed.choices.extend(self.crew.iter().map(|member| member.name.to_lowercase()));
        let addressee = match self.take_post(parsed) {
            Some(member) => member,
            None => {
                let index = take_choice(&mut parsed.unparsed, &parsed.choices)?;
                if index < self.commands.len() {
                    return Some(index);
                }
                &self.crew[index - self.commands.len()]
            }
        };
        parsed.addressee = Some(addressee.clone());
        parsed.choices.truncate(self.commands.len());
        take_choice(&mut parsed.unparsed, &parsed.choices)
    }

    /// Takes a first word that is someone's post, unless it is also a command or a name.
    fn take_post(&self, parsed: &mut ParsedLine) -> Option<&Member> {
        let word = parsed.unparsed.first()?;
        if parsed.choices.contains(word) {
            return None;
        }
        let member = self.crew.iter().find(|member| *member.post == **word)?;
        parsed.unparsed.remove(0);
        Some(member)
    }

    fn take_arguments(&self, command: usize, parsed: &mut ParsedLine) {
        while parsed.arguments.len() < MOST_ARGUMENTS {
            parsed.choices = (self.choices_after)(command, &parsed.arguments);
            let next = if parsed.unparsed.is_empty() {
                // Whoever is told to do something is the one to do it.
                parsed.addressee_among_choices()
            } else {
                take_choice(&mut parsed.unparsed, &parsed.choices)
            };
            let Some(index) = next else { break };
            parsed.arguments.push(parsed.choices[index].as_str().into());
        }
    }

    pub fn suggest(&self, line: &str) -> Suggestions {
        let finished = line.trim_end_matches(char::is_alphanumeric);
        let begun = &line[finished.len()..];
        let stem = self.parse(finished);
        let mut typed = stem.unparsed.clone();
        typed.extend(split_words(begun));
        let words = starting_with(&typed, &stem.choices);
        if words.is_empty() && !begun.is_empty() {
            // The last word is a slip, or the end of a choice of several words.
            let stem = self.parse(line);
            return Suggestions { words: stem.choices.clone(), stem };
        }
        Suggestions { stem, words }
    }
}

impl ParsedLine {
    fn addressee_among_choices(&self) -> Option<usize> {
        let name = self.addressee.as_ref()?.name.to_lowercase();
        self.choices.iter().position(|choice| *choice == name)
    }

    /// The part that made sense, spelt right, with a space after each word.
    pub fn corrected(&self) -> String {
        let mut line = String::new();
        if let Some(member) = &self.addressee {
            line += &format!("{}, ", member.name);
        }
        for word in self.command.into_iter().chain(self.arguments.iter().map(RString::as_str)) {
            line += &word.replace('_', " ");
            line.push(' ');
        }
        line
    }

    /// The command's name, if nothing more has to follow.
    pub fn complete_command(&self) -> Option<&'static str> {
        if self.choices.is_empty() { self.command } else { None }
    }

    /// Tells the player why a line is not a complete order.
    pub fn problem(&self) -> String {
        let Some(word) = self.unparsed.first() else { return tr!("The order is not whole.").into() };
        let meanings = starting_with(std::slice::from_ref(word), &self.choices);
        if meanings.is_empty() {
            return tr!("{word} means nothing here.", word = format_args!("{word:?}"));
        }
        tr!("{word} could be {meanings}.", word = format_args!("{word:?}"), meanings = alternatives(&meanings))
    }

    /// Drops the unparsed words, or else the last thing that made sense. It gives false if there was nothing to drop.
    pub fn remove_last(&mut self) -> bool {
        if !self.unparsed.is_empty() {
            self.unparsed.clear();
        } else if !self.arguments.is_empty() {
            self.arguments.pop();
        } else if self.command.is_some() {
            self.command = None;
        } else if self.addressee.is_some() {
            self.addressee = None;
        } else {
            return false;
        }
        true
    }
}

impl Suggestions {
    /// The index of the word that is highlighted. A highlight past the last word wraps round.
    pub fn wrap(&self, highlighted: usize) -> usize {
        highlighted % self.words.len().max(1)
    }

    /// The highlighted word, which is empty if there are no words.
    pub fn word(&self, highlighted: usize) -> &str {
        self.words.get(self.wrap(highlighted)).map_or("", String::as_str)
    }
}

/// Some words in quotes, as a list in prose. A long list is cut short.
fn alternatives(words: &[String]) -> String {
    const MOST: usize = 16;
    let mut quoted: Vec<String> = words.iter().take(MOST).map(|word| format!("{word:?}")).collect();
    let last = if words.len() > MOST { tr!("another").into() } else { quoted.pop().unwrap_or_default() };
    if quoted.is_empty() { last } else { tr!("{others} or {last}", others = joined(quoted), last = last) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use sortie_sdk::words::english;

    const COMMANDS: [&str; 4] = ["endless", "repair", "scan", "speed"];

    fn vocabulary() -> Vocabulary<'static> {
        let member =
            |name: &str, post: &'static str| Member { name: name.into(), post: post.into(), ..Member::default() };
        let choices_after = |command: usize, arguments: &[RString]| {
            let choices: &[&str] = match (COMMANDS[command], arguments.len()) {
                ("repair", 0) => &["long_range_scanner", "lasers"],
                ("repair", 1) => &["everyone", "ada", "bo"],
                ("speed", 0) => &["full", "slow", "stop"],
                ("endless", _) => &["ada"],
                _ => &[],
            };
            choices.iter().map(ToString::to_string).collect()
        };
        Vocabulary {
            commands: COMMANDS.to_vec(),
            crew: vec![member("Ada", "helm"), member("Bo", "engineering"), member("Cy", "scan")],
            choices_after: Box::new(choices_after),
        }
    }

    fn parse(line: &str) -> ParsedLine {
        vocabulary().parse(line)
    }

    #[test]
    fn the_manuals_short_form_is_a_complete_order() {
        let parsed = parse("rep long bo");
        assert_eq!(parsed.complete_command(), Some("repair"));
        assert_eq!(parsed.arguments, ["long_range_scanner", "bo"]);
        assert_eq!(parsed.corrected(), "repair long range scanner bo ");
    }

    #[test]
    fn someone_is_addressed_by_name_or_by_post_but_a_command_comes_before_a_post() {
        assert_eq!(parse("bo speed full").corrected(), "Bo, speed full ");
        assert_eq!(parse("Helm: speed full").corrected(), "Ada, speed full ");
        assert_eq!(parse("scan").corrected(), "scan ");
        assert_eq!(parse("ada bo").unparsed, ["bo"]);
    }

    #[test]
    fn whoever_is_addressed_does_a_repair_unless_another_is_named() {
        assert_eq!(parse("ada repair lasers").arguments, ["lasers", "ada"]);
        assert_eq!(parse("ada repair lasers bo").arguments, ["lasers", "bo"]);
        assert_eq!(parse("repair lasers").complete_command(), None);
    }

    #[test]
    fn an_incomplete_order_says_what_is_wrong() {
        assert_eq!(english(&parse("xyzzy").problem()), "\"xyzzy\" means nothing here.");
        assert_eq!(parse("speed").problem(), "The order is not whole.");
        assert_eq!(english(&parse("speed s").problem()), "\"s\" could be \"slow\" or \"stop\".");
    }

    #[test]
    fn a_command_that_always_wants_more_is_cut_off_and_is_never_complete() {
        let parsed = parse("ada endless");
        assert_eq!(parsed.arguments.len(), MOST_ARGUMENTS);
        assert_eq!(parsed.complete_command(), None);
    }

    #[test]
    fn suggestions_fit_what_has_been_begun() {
        let suggest = |line| vocabulary().suggest(line).words;
        assert_eq!(suggest(""), ["endless", "repair", "scan", "speed", "ada", "bo", "cy"]);
        assert_eq!(suggest("s"), ["scan", "speed"]);
        assert_eq!(suggest("speed s"), ["slow", "stop"]);
        assert_eq!(suggest("repair long range"), ["everyone", "ada", "bo"]);
        assert_eq!(suggest("sepde"), ["full", "slow", "stop"]);
        assert!(suggest("speed full ").is_empty());
    }

    #[test]
    fn taking_back_removes_one_part_at_a_time_from_the_end() {
        let mut parsed = parse("bo speed full xyzzy");
        let mut lines = Vec::new();
        while parsed.remove_last() {
            lines.push(parsed.corrected());
        }
        assert_eq!(lines, ["Bo, speed full ", "Bo, speed ", "Bo, ", ""]);
    }
}
