//! Reads what is typed into the action `seat`.

use sortie_sdk::prelude::*;

const FORM: &str = "write `leave`, or `join [autopilot] [type=TYPE] [team=NUMBER] [name=NAME]`.";

pub enum Line<'a> {
    Join(Joining<'a>),
    Leave,
}

/// What a player brings. Whatever is left out stays as it was.
#[derive(Default)]
pub struct Joining<'a> {
    pub name: Option<&'a str>,
    /// The type of ship.
    pub kind: Option<&'a str>,
    pub team: Option<u32>,
    pub wants_autopilot: bool,
}

pub fn read(line: &str) -> Result<Line<'_>> {
    // A name has the rest of the line, so nothing in it is taken for a key.
    let (start, name) = match line.split_once(" name=") {
        Some((start, name)) => (start, Some(name.trim())),
        None => (line, None),
    };
    let words: Vec<&str> = start.split_whitespace().collect();
    match words[..] {
        ["leave"] if name.is_none() => Ok(Line::Leave),
        ["join", ref keys @ ..] => Ok(Line::Join(Joining { name, ..read_keys(keys)? })),
        _ => Err(Error::new(format_args!("{line:?} says neither that a player joins nor that one leaves")).help(FORM)),
    }
}

fn read_keys<'a>(words: &[&'a str]) -> Result<Joining<'a>> {
    let mut joining = Joining::default();
    for &word in words {
        match word.split_once('=') {
            None if word == "autopilot" => joining.wants_autopilot = true,
            Some(("type", kind)) => joining.kind = Some(kind),
            Some(("team", number)) => joining.team = Some(read_team(number)?),
            _ => return Err(Error::new(format_args!("{word:?} says nothing of a player who joins")).help(FORM)),
        }
    }
    Ok(joining)
}

fn read_team(word: &str) -> Result<u32> {
    match word.parse() {
        Ok(number) if number <= Side::TEAMS => Ok(number),
        _ => Err(Error::new(format_args!("there is no team {word:?}"))
            .help(format_args!("give 1 to {}, or 0 for none.", Side::TEAMS))),
    }
}
