//! The words that a condition can ask about.

use sortie_sdk::{prelude::*, words};

/// Each way to write a word, for errors.
const FORMS: [&str; 25] = [
    "won",
    "failed",
    "survived",
    "kills",
    "score",
    "seconds",
    "wins",
    "total_kills",
    "total_score",
    "difficulty",
    "fact.NAME",
    "lost.SHIP",
    "destroyed.SHIP",
    "done.OBJECTIVE",
    "done.MISSION.OBJECTIVE",
    "won.MISSION",
    "failed.MISSION",
    "flown.MISSION",
    "after.MISSION",
    "next.MISSION",
    "kills.WINGMAN",
    "rank.NAME",
    "medal.NAME",
    "unlock.NAME",
    "met.TYPE",
];

/// Where a mission is left out, the word is about the last flight. Where a wingman is, it is about the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Word {
    Won(Option<String>),
    Failed(Option<String>),
    Flown(String),
    After(String),
    Next(String),
    Survived,
    Done { mission: Option<String>, objective: String },
    Destroyed(String),
    Lost(String),
    Fact(String),
    Kills(Option<String>),
    TotalKills(Option<String>),
    Score,
    TotalScore,
    Seconds,
    Wins,
    Rank(String),
    Medal(String),
    Unlock(String),
    Met(String),
    Difficulty,
}

/// What a word can be compared with.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Truth,
    Number,
    Text,
    /// A text or a number.
    Fact,
}

impl Word {
    pub fn parse(text: &str) -> Result<Self> {
        let (head, name) = match text.split_once('.') {
            Some((head, name)) => (head, Some(name.to_owned())),
            None => (text, None),
        };
        Ok(match (head, name) {
            (_, Some(name)) if name.is_empty() => return Err(unknown(text, head)),
            ("won", mission) => Self::Won(mission),
            ("failed", mission) => Self::Failed(mission),
            ("flown", Some(mission)) => Self::Flown(mission),
            ("after", Some(mission)) => Self::After(mission),
            ("next", Some(mission)) => Self::Next(mission),
            ("survived", None) => Self::Survived,
            ("done", Some(name)) => match name.split_once('.') {
                Some((mission, objective)) => Self::Done { mission: Some(mission.into()), objective: objective.into() },
                None => Self::Done { mission: None, objective: name },
            },
            ("destroyed", Some(ship)) => Self::Destroyed(ship),
            ("lost", Some(ship)) => Self::Lost(ship),
            ("fact", Some(name)) => Self::Fact(name),
            ("kills", wingman) => Self::Kills(wingman),
            ("total_kills", wingman) => Self::TotalKills(wingman),
            ("score", None) => Self::Score,
            ("total_score", None) => Self::TotalScore,
            ("seconds", None) => Self::Seconds,
            ("wins", None) => Self::Wins,
            ("rank", Some(name)) => Self::Rank(name),
            ("medal", Some(name)) => Self::Medal(name),
            ("unlock", Some(name)) => Self::Unlock(name),
            ("met", Some(kind)) => Self::Met(kind),
            ("difficulty", None) => Self::Difficulty,
            _ => return Err(unknown(text, head)),
        })
    }

    pub(super) fn kind(&self) -> Kind {
        match self {
            Self::Fact(_) => Kind::Fact,
            Self::Difficulty => Kind::Text,
            Self::Kills(_) | Self::TotalKills(_) | Self::Score | Self::TotalScore | Self::Seconds | Self::Wins => {
                Kind::Number
            }
            _ => Kind::Truth,
        }
    }
}

fn head_of(form: &str) -> &str {
    form.split('.').next().unwrap_or_default()
}

fn unknown(text: &str, head: &str) -> Error {
    let problem = Error::new(format_args!("a condition has no word {text:?}"));
    match words::nearest(head, FORMS.map(head_of)) {
        Some(near) => {
            let forms = FORMS.into_iter().filter(|form| head_of(form) == near);
            problem.help(format_args!("write {}.", words::one_of(forms)))
        }
        None => problem.help(format_args!("put text in quotes, or write one of: {}.", FORMS.join(", "))),
    }
}
