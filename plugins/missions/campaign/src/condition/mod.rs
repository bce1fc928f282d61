//! The conditions that a campaign's files write after `if`. Their words: `docs/campaigns.md`.

mod parse;
mod word;

pub use word::Word;

use sortie_sdk::{abi::root::Setting, prelude::*};
use std::cmp::Ordering;

/// The key that holds a condition.
pub const IF: &str = "if";

/// What a word or a literal stands for.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Truth(bool),
    Number(f64),
    Text(String),
}

impl Term {
    fn is_true(&self) -> bool {
        match self {
            Self::Truth(truth) => *truth,
            Self::Number(number) => *number != 0.0,
            Self::Text(text) => !matches!(text.as_str(), "" | "false" | "0"),
        }
    }

    /// A text that is no number counts as 0, as does a fact that was never set.
    fn number(&self) -> f64 {
        match self {
            Self::Truth(truth) => f64::from(*truth),
            Self::Number(number) => *number,
            Self::Text(text) => text.trim().parse().unwrap_or_default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Word(Word),
    Literal(Term),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    fn is_of_equality(self) -> bool {
        matches!(self, Self::Equal | Self::Unequal)
    }

    fn holds(self, left: &Term, right: &Term) -> bool {
        let order = match (left, right) {
            (Term::Text(left), Term::Text(right)) if self.is_of_equality() => left.cmp(right),
            _ => left.number().partial_cmp(&right.number()).unwrap_or(Ordering::Less),
        };
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Any(Vec<Condition>),
    All(Vec<Condition>),
    Not(Box<Condition>),
    Is(Word),
    Compares { left: Operand, comparison: Comparison, right: Operand },
}

impl Condition {
    pub fn holds(&self, meaning: &impl Fn(&Word) -> Term) -> bool {
        let term = |operand: &Operand| match operand {
            Operand::Word(word) => meaning(word),
            Operand::Literal(term) => term.clone(),
        };
        match self {
            Self::Any(parts) => parts.iter().any(|part| part.holds(meaning)),
            Self::All(parts) => parts.iter().all(|part| part.holds(meaning)),
            Self::Not(inner) => !inner.holds(meaning),
            Self::Is(word) => meaning(word).is_true(),
            Self::Compares { left, comparison, right } => comparison.holds(&term(left), &term(right)),
        }
    }

    /// Each word in it, in the order in which they are written.
    pub fn words(&self) -> Vec<&Word> {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::words).collect(),
            Self::Not(inner) => inner.words(),
            Self::Is(word) => vec![word],
            Self::Compares { left, right, .. } => [left, right].into_iter().filter_map(Operand::word).collect(),
        }
    }
}

impl Operand {
    fn word(&self) -> Option<&Word> {
        match self {
            Self::Word(word) => Some(word),
            Self::Literal(_) => None,
        }
    }
}

impl Read for Condition {
    fn describe(setting: &mut Setting) {
        String::describe(setting);
    }

    fn read(node: &Node) -> Result<Self> {
        parse::parse(node.value.text().unwrap_or_default()).map_err(|problem| problem.at(node.span))
    }
}

#[cfg(test)]
mod tests {
    use super::{parse::parse, *};
    use proptest::{prelude::*, test_runner::RngSeed};

    /// It is a win with seven kills, and each fact's text is its name.
    fn holds(text: &str) -> bool {
        parse(text).unwrap().holds(&|word| match word {
            Word::Won(None) => Term::Truth(true),
            Word::Kills(None) => Term::Number(7.0),
            Word::Fact(name) => Term::Text(name.clone()),
            _ => Term::Truth(false),
        })
    }

    #[test]
    fn not_binds_tighter_than_and_which_binds_tighter_than_or() {
        assert!(holds("won or failed and failed"));
        assert!(!holds("(won or failed) and failed"));
        assert!(!holds("not won and failed"));
        assert!(holds("not kills > 7"));
    }

    #[test]
    fn each_comparison_is_right_on_both_sides_of_its_boundary() {
        let table = [("==", "010"), ("!=", "101"), ("<", "001"), ("<=", "011"), (">", "100"), (">=", "110")];
        for (sign, expected) in table {
            let found = [6, 7, 8].map(|number| u8::from(holds(&format!("kills{sign}{number}"))).to_string());
            assert_eq!(found.concat(), expected, "{sign}");
        }
    }

    #[test]
    fn a_fact_is_a_truth_a_text_or_a_number() {
        assert!(holds("fact.yes and not fact.false and not fact.0"));
        assert!(holds("fact.north == 'north' and fact.north != \"south\""));
        assert!(holds("fact.10 > 9 and fact.10 > fact.9 and fact.north == 0"));
    }

    #[test]
    fn a_bad_condition_says_what_is_wrong() {
        let cases = [
            ("", "stops too soon"),
            ("won and", "stops too soon"),
            ("(won", "bracket"),
            ("won failed", "\"failed\""),
            ("kills = 3", "\"=\""),
            ("fact.a == 'b", "quote"),
            ("wno", "\"wno\""),
            ("lost", "lost.SHIP"),
            ("won > 3", "cannot be compared"),
            ("kills == 'many'", "cannot be compared"),
            ("difficulty == 'insane'", "\"insane\""),
            ("3", "alone"),
            (&"(".repeat(100_000), "deep"),
            (&"not ".repeat(100_000), "deep"),
        ];
        for (text, says) in cases {
            let problem = parse(text).unwrap_err();
            assert!(format!("{problem} {}", problem.help).contains(says), "{problem}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_refused_or_is_the_opposite_of_its_negation(
            text in "(won|kills|fact\\.é| and | or |not |[()'<>=!.]|==|7| ){0,7}",
        ) {
            if parse(&text).is_ok() {
                prop_assert_ne!(holds(&text), holds(&format!("not ({text})")));
            }
        }
    }
}
