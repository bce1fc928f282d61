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

impl FromStr for Invite {
    type Err = Error;

    /// A chat program may have broken it into lines, or put quotes round it.
    fn from_str(text: &str) -> Result<Self> {
        let text: String = text.split_whitespace().collect();
        let text = text.trim_matches(['"', '\'', '`', '<', '>']);
        let (keys, places) = text.split_once('@').ok_or_else(damaged)?;
        let keys = Keys::decode_string(&keys.to_ascii_lowercase()).map_err(|_| damaged())?;
        if keys.format != FORMAT {
            let error = Error::new(tr!("This invite is from another version of Sortie."));
            return Err(error.help(tr!("Both of you need the same version.")));
        }
        let mut invite = Self { host: keys.host, secret: keys.secret, ..Self::default() };
        for (index, place) in places.split(',').enumerate() {
            let is_relay = place.starts_with("https://") || place.starts_with("http://");
            let is_plain = place.chars().all(|letter| letter.is_ascii_alphanumeric() || ":/.-_[]".contains(letter));
            match place.parse() {
                Ok(address) if index < MOST_PLACES => invite.addresses.push(address),
                Err(_) if is_relay && is_plain && invite.relay.is_none() => invite.relay = Some(place.into()),
                _ => return Err(damaged()),
            }
        }
        Ok(invite)
    }
}
