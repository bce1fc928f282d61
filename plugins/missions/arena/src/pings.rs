//! The command `pings`. Its answer differs from one machine to another, so the simulation is refused it.

use sortie_sdk::{
    abi::{
        abi_stable::std_types::ROption,
        game::command::{self, Signature},
        host::lobby::LobbyRef,
    },
    command::{Answer, CommandRef, Sort},
    options,
    prelude::*,
};

const HELP: &str = "For a gauge in a networked game, each player's round trip to the host, in milliseconds.";

struct Pings {
    host: Host,
    lobbies: Lookup<LobbyRef>,
}

pub fn provide(host: &Host) -> Result {
    host.provide("pings", CommandRef::of(Pings { host: *host, lobbies: host.lookup() }))
}

impl command::Command for Pings {
    fn signature(&self) -> Result<Signature> {
        let extras = Fields::default().with("is_query", true).with("luau_type", "{ { seat: number, ping: number } }");
        Ok(Signature { help: HELP.into(), gives: Sort::LIST, extras, ..Signature::default() })
    }

    fn run(&self, _: &mut World, _: RSlice<'_, Value>, _: u32) -> Result<Answer> {
        let error = Error::new("pings differ from one machine to another, so only the display can ask for them");
        Err(error.help("call it from a file in hud/."))
    }

    fn read(&self, view: &View, _: RSlice<'_, Value>) -> Result<ROption<Value>> {
        let mut pings = Vec::new();
        if self.host.get(options::NETWORKED)
            && let Some(lobby) = self.lobbies.get(view, Name::new("network"))
        {
            for member in lobby.room()?.members {
                if let Some(seat) = member.seat.into_option().filter(|_| member.is_connected) {
                    pings.push(Value::from(Fields::default().with("seat", seat).with("ping", member.ping)));
                }
            }
        }
        Ok(ROption::RSome(pings.into()))
    }
}
