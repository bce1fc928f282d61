//! Reads a condition from its text.

use super::{Comparison, Condition, Operand, Term, Word, word::Kind};
use crate::flight::DIFFICULTIES;
use sortie_sdk::{prelude::*, words};

/// How many brackets and `not`s may be within one another.
const DEEPEST: usize = 32;
const QUOTES: [char; 2] = ['\'', '"'];
const EXAMPLE: &str = "a condition is like `won and not lost.tinker` or `kills >= 5 or fact.route == 'north'`.";

pub fn parse(text: &str) -> Result<Condition> {
    let mut parser = Parser { rest: text.trim_start() };
    let condition = parser.any(0)?;
    if !parser.rest.is_empty() {
        return Err(parser.unexpected());
    }
    Ok(condition)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_-.#".contains(letter)
}

fn is_in_sign(letter: char) -> bool {
    "=!<>~".contains(letter)
}

struct Parser<'a> {
    /// What has not been read yet. It never starts with a space.
    rest: &'a str,
}

impl<'a> Parser<'a> {
    /// The next word, sign, or other single letter. It is empty at the end.
    fn peek(&self) -> &'a str {
        let Some(first) = self.rest.chars().next() else { return "" };
        let length = if is_in_word(first) {
            self.rest.find(|letter| !is_in_word(letter))
        } else if is_in_sign(first) {
            self.rest.find(|letter| !is_in_sign(letter))
        } else {
            Some(first.len_utf8())
        };
        &self.rest[..length.unwrap_or(self.rest.len())]
    }

    fn advance(&mut self) {
        self.rest = self.rest[self.peek().len()..].trim_start();
    }

    /// Goes past a token, if it is next.
    fn takes(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    fn unexpected(&self) -> Error {
        match self.peek() {
            "" => Error::new("this condition stops too soon").help(EXAMPLE),
            token => Error::new(format_args!("this condition cannot have {token:?} there")).help(EXAMPLE),
        }
    }

    fn any(&mut self, depth: usize) -> Result<Condition> {
        let mut parts = vec![self.all(depth)?];
        while self.takes("or") {
            parts.push(self.all(depth)?);
        }
        Ok(Condition::Any(parts))
    }

    fn all(&mut self, depth: usize) -> Result<Condition> {
        let mut parts = vec![self.single(depth)?];
        while self.takes("and") {
            parts.push(self.single(depth)?);
        }
        Ok(Condition::All(parts))
    }

    fn single(&mut self, depth: usize) -> Result<Condition> {
        if depth > DEEPEST {
            return Err(Error::new(format_args!("this condition is more than {DEEPEST} deep")).help("simplify it."));
        }
        if self.takes("not") {
            return Ok(Condition::Not(Box::new(self.single(depth + 1)?)));
        }
        if !self.takes("(") {
            return self.test();
        }
        let inner = self.any(depth + 1)?;
        if self.rest.is_empty() {
            return Err(Error::new("a bracket of this condition is never closed").help("add a `)`."));
        }
        if !self.takes(")") {
            return Err(self.unexpected());
        }
        Ok(inner)
    }

    /// A word, or a comparison.
    fn test(&mut self) -> Result<Condition> {
        let left = self.operand()?;
        let comparison = match self.peek() {
            "==" => Comparison::Equal,
            "!=" | "~=" => Comparison::Unequal,
            "<" => Comparison::Less,
            "<=" => Comparison::AtMost,
            ">" => Comparison::Greater,
            ">=" => Comparison::AtLeast,
            _ => {
                return match left {
                    Operand::Word(word) if word.kind() != Kind::Text => Ok(Condition::Is(word)),
                    _ => Err(Error::new("a text or a number is no condition alone").help(EXAMPLE)),
                };
            }
        };
        self.advance();
        let right = self.operand()?;
        check_comparison(&left, comparison, &right)?;
        check_comparison(&right, comparison, &left)?;
        Ok(Condition::Compares { left, comparison, right })
    }

    fn operand(&mut self) -> Result<Operand> {
        let token = self.peek();
        if token.starts_with(QUOTES) {
            let Some((text, rest)) = self.rest[1..].split_once(token) else {
                return Err(Error::new("a quote of this condition is never closed").help(EXAMPLE));
            };
            self.rest = rest.trim_start();
            return Ok(Operand::Literal(Term::Text(text.into())));
        }
        if !token.starts_with(is_in_word) {
            return Err(self.unexpected());
        }
        self.advance();
        match token.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Operand::Literal(Term::Number(number))),
            _ => Ok(Operand::Word(Word::parse(token)?)),
        }
    }
}

fn kind_of(operand: &Operand) -> Kind {
    match operand {
        Operand::Word(word) => word.kind(),
        Operand::Literal(Term::Text(_)) => Kind::Text,
        Operand::Literal(_) => Kind::Number,
    }
}

/// Refuses a comparison that could not mean what its author hoped.
fn check_comparison(one: &Operand, comparison: Comparison, other: &Operand) -> Result {
    let refusal = |what: &str, help: &str| Err(Error::new(format_args!("{what} cannot be compared so")).help(help));
    match (kind_of(one), kind_of(other)) {
        (Kind::Truth, _) => return refusal("a word that is true or false", "write it alone, or after `not`."),
        (Kind::Text, Kind::Number) => return refusal("a number and a text", "take the quotes off the number."),
        (Kind::Text, _) if !comparison.is_of_equality() => return refusal("a text", "use `==` or `!=`."),
        _ => {}
    }
    if let (Operand::Word(Word::Difficulty), Operand::Literal(Term::Text(text))) = (one, other)
        && !DIFFICULTIES.contains(&text.as_str())
    {
        return Err(words::unknown(format_args!("there is no difficulty {text:?}"), text, &DIFFICULTIES));
    }
    Ok(())
}
