//! An invite: the host's public key, the party's secret, and after an `@` where the host is to be found.
//!
//! The places are left readable, so that a player can see who will be contacted, and a host can write in another.

use iroh_tickets::{ParseError, Ticket};
use serde::{Deserialize, Serialize};
use sortie_sdk::prelude::*;
use std::{fmt, net::SocketAddr, str::FromStr};

/// The version of an invite's first part.
const FORMAT: u8 = 1;
const MOST_PLACES: usize = 16;
/// The keys may have the word that they start with among their own letters.
const MOST_STARTS: usize = 3;
/// What a page may put in a long word, so that it can be wrapped.
const INVISIBLE: [char; 4] = ['\u{AD}', '\u{200B}', '\u{2060}', '\u{FEFF}'];

pub type Secret = [u8; 16];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invite {
    pub host: [u8; 32],
    /// A listed game's has none.
    pub secret: Option<Secret>,
    pub addresses: Vec<SocketAddr>,
    pub relay: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Keys {
    format: u8,
    host: [u8; 32],
    secret: Option<Secret>,
}

impl Ticket for Keys {
    const KIND: &'static str = "sortie";

    fn encode_bytes(&self) -> Vec<u8> {
        super::encode(self)
    }

    fn decode_bytes(bytes: &[u8]) -> std::result::Result<Self, ParseError> {
        super::decode(bytes).map_err(|_| ParseError::verification_failed("it is damaged"))
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = Keys { format: FORMAT, host: self.host, secret: self.secret };
        let places: Vec<String> = self.addresses.iter().map(ToString::to_string).chain(self.relay.clone()).collect();
        write!(f, "{}@{}", keys.encode_string(), places.join(","))
    }
}

pub fn damaged() -> Error {
    Error::new(tr!("This is not a whole invite.")).help(tr!("Copy all of it, from the word sortie to the end."))
}

/// The keys that a text ends with. Whatever is not a letter or a digit was put there by something else.
fn keys_ending(text: &str) -> Option<Keys> {
    let letters: String = text.to_ascii_lowercase().chars().filter(char::is_ascii_alphanumeric).collect();
    let mut starts = letters.rmatch_indices(Keys::KIND).take(MOST_STARTS);
    starts.find_map(|(start, _)| Keys::decode_string(&letters[start..]).ok())
}

/// The places that a text starts with, on one line.
fn places_starting(text: &str) -> String {
    let mut places = String::new();
    for line in text.replace(INVISIBLE, "").replace(", ", ",").lines() {
        // Mail marks each line that it quotes.
        let line = line.trim_start_matches(['>', ' ', '\t']).trim_end();
        let end = line.find(|letter: char| !letter.is_ascii_alphanumeric() && !":/.-_[]%,".contains(letter));
        places += &line[..end.unwrap_or(line.len())];
        let is_after_relay = places.ends_with('/') && !places.ends_with(":/") && !places.ends_with("://");
        if end.is_some() || is_after_relay || (line.is_empty() && !places.is_empty()) {
            break;
        }
    }
    places.trim_end_matches(['.', ',']).into()
}

impl FromStr for Invite {
    type Err = Error;

    /// It may have been broken into lines, and have quotes or a sentence round it.
    fn from_str(text: &str) -> Result<Self> {
        let mut pieces = text.split('@').zip(text.split('@').skip(1));
        let found = pieces.find_map(|(before, after)| Some((keys_ending(before)?, places_starting(after))));
        let (keys, places) = found.ok_or_else(damaged)?;
        if keys.format != FORMAT {
            let error = Error::new(tr!("This invite is from another version of Sortie."));
            return Err(error.help(tr!("Both of you need the same version.")));
        }
        let mut invite = Self { host: keys.host, secret: keys.secret, ..Self::default() };
        for (index, place) in places.split(',').enumerate() {
            let is_relay = place.starts_with("https://") || place.starts_with("http://");
            match place.parse() {
                Ok(address) if index < MOST_PLACES => invite.addresses.push(address),
                Err(_) if is_relay && !place.contains('%') && invite.relay.is_none() => {
                    invite.relay = Some(place.into())
                }
                _ => return Err(damaged()),
            }
        }
        Ok(invite)
    }
}
