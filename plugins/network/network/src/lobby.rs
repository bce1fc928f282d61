//! The interface `lobby`.

use crate::{
    Network,
    client::Client,
    identity,
    listing::Browser,
    machine::{change_party, machine, with_party},
    party::Party,
    protocol::{
        self, Hello, Player,
        invite::Invite,
        limits::{LARGEST_PLAN, LARGEST_PROFILE, LONGEST_NAME},
        text,
    },
    server::{Server, ServerSettings},
    transport::Route,
};
use sortie_sdk::{
    abi::host::{
        lobby::{Contact, Hosting, Joining, ListedGame, Lobby, Reach, Room},
        lockstep::Departure,
        world::SEATS,
    },
    prelude::*,
};
use std::time::Instant;

impl Network {
    fn client(&self, hello: Hello, name: &str) -> Result<Client> {
        let personal = self.terms()?.personal()?.into();
        let player =
            Player { name: text::plain(name, LONGEST_NAME), profile: machine().profile.clone(), is_ready: false };
        Ok(Client::new(hello, player, personal, Instant::now()))
    }

    /// The player may have changed their settings since they joined.
    fn tell_of_personal_settings(&self) -> Result {
        let personal = self.terms()?.personal()?.into();
        change_party(|party| party.client.set_personal(personal));
        Ok(())
    }
}

/// Does something that only the machine that hosts may.
fn as_host(work: impl FnOnce(&mut Server)) -> Result {
    if !with_party(|party| party.server.is_some()) {
        return Err(Error::new(tr!("Only the host can do that.")));
    }
    change_party(|party| {
        if let Some(server) = &mut party.server {
            work(server);
        }
    });
    Ok(())
}

fn json_within(fields: &Fields, limit: usize, what: &str) -> Result<String> {
    let json = text::to_json(fields);
    if json.len() > limit {
        return Err(Error::new(format_args!("the {what} has {} bytes, and the limit is {limit}", json.len())));
    }
    Ok(json)
}

/// What a guest shows to be let in.
fn key_of(invite: &Invite, code: &str) -> Result<Vec<u8>> {
    let code: String = code.chars().filter(char::is_ascii_alphanumeric).take(LONGEST_NAME).collect();
    match invite.secret {
        Some(secret) => Ok(secret.into()),
        None if code.is_empty() => Err(Error::new(tr!("This game needs its code.")).help(tr!("Ask the host for it."))),
        None => Ok(code.to_ascii_uppercase().into()),
    }
}

impl Lobby for Network {
    fn contacts(&self, reach: &Reach, invite: RStr<'_>) -> Result<RVec<Contact>> {
        let invite: Option<Invite> = if invite.is_empty() { None } else { Some(invite.parse()?) };
        Ok(Route::new(reach, invite.as_ref())?.contacts().into())
    }

    fn host(&self, hosting: &Hosting) -> Result {
        let route = Route::new(&hosting.reach, None)?;
        let settings = ServerSettings {
            title: text::plain(&hosting.title, LONGEST_NAME),
            most: hosting.most.clamp(1, SEATS),
            is_dedicated: hosting.is_dedicated,
            is_listed: route.is_listed,
            terms: self.terms()?.describe()?.into(),
        };
        // Nobody is to be taken for the player at this machine.
        let token = identity::draw()[..16].try_into().unwrap_or_default();
        let client = self.client(Hello { version: protocol::VERSION, key: Vec::new(), token }, &hosting.name)?;
        let now = Instant::now();
        let mut machine = machine();
        machine.enter(Party::hosted(Server::new(settings, identity::draw, now), client, now), route);
        machine.joining = None;
        Ok(())
    }

    fn join(&self, joining: &Joining) -> Result {
        let invite: Invite = joining.invite.parse()?;
        let route = Route::new(&joining.reach, Some(&invite))?;
        if route.host.as_ref().is_some_and(|host| host.is_empty()) {
            let error = Error::new(tr!("This invite is for a game over the internet."));
            return Err(error.help(tr!("Choose to join through its relay.")));
        }
        let key = key_of(&invite, &joining.code)?;
        let token = identity::token_for(&self.host, &invite.host);
        let client = self.client(Hello { version: protocol::VERSION, key, token }, &joining.name)?;
        let mut machine = machine();
        machine.enter(Party::joined(client, invite), route);
        machine.joining = Some(joining.clone());
        Ok(())
    }

    fn rejoin(&self) -> Result {
        let Some(joining) = machine().joining.clone() else {
            return Err(Error::new(tr!("There is no game to join again.")));
        };
        let accepted_terms = with_party(|party| party.client.accepted_terms.clone());
        self.join(&joining)?;
        with_party(|party| party.client.accepted_terms = accepted_terms);
        Ok(())
    }

    fn agree(&self) -> Result {
        change_party(|party| party.client.agree());
        Ok(())
    }

    fn leave(&self) -> Result {
        machine().leave();
        Ok(())
    }

    fn browse(&self, is_on: bool) -> Result {
        let mut machine = machine();
        if !is_on {
            machine.browser = None;
        } else if machine.browser.is_none() {
            machine.browser = Some(Browser::new()?);
        }
        Ok(())
    }

    fn games(&self) -> Result<RVec<ListedGame>> {
        Ok(machine().browser.as_mut().map(Browser::games).unwrap_or_default().into())
    }

    fn room(&self) -> Result<Room> {
        Ok(with_party(|party| party.room()))
    }

    fn set_name(&self, name: RStr<'_>) -> Result {
        with_party(|party| party.client.player.name = text::plain(&name, LONGEST_NAME));
        if let Some(joining) = &mut machine().joining {
            joining.name = name.to_string().into();
        }
        Ok(())
    }

    fn set_profile(&self, profile: &Fields) -> Result {
        let json = json_within(profile, LARGEST_PROFILE, "profile")?;
        with_party(|party| party.client.player.profile.clone_from(&json));
        machine().profile = json;
        Ok(())
    }

    fn set_ready(&self, is_ready: bool) -> Result {
        self.tell_of_personal_settings()?;
        change_party(|party| party.client.player.is_ready = is_ready);
        Ok(())
    }

    fn say(&self, line: RStr<'_>) -> Result {
        change_party(|party| party.client.say(&line));
        Ok(())
    }

    fn set_plan(&self, plan: &Fields) -> Result {
        let json = json_within(plan, LARGEST_PLAN, "plan")?;
        as_host(|server| server.set_plan(json))
    }

    fn kick(&self, member: u32) -> Result {
        as_host(|server| server.kick(member))
    }

    fn launch(&self, request: &Event, members: RSlice<'_, u32>, seats: u32) -> Result {
        let is_twice = (1..members.len()).any(|index| members[..index].contains(&members[index]));
        if is_twice || !(members.len().max(1)..=SEATS as usize).contains(&(seats as usize)) {
            return Err(Error::new(format_args!("the members {members:?} cannot have one each of {seats} seats")));
        }
        self.tell_of_personal_settings()?;
        let mut personal = Vec::new();
        as_host(|server| personal = server.prepare(&members, seats as usize))?;
        with_party(|party| {
            let own = party.room().own.into_option();
            party.departure = Some(Departure {
                request: Some(request.clone()).into(),
                personal: personal.into_iter().map(Into::into).collect(),
                seat: members.iter().position(|&member| Some(member) == own).map(|seat| seat as u32).into(),
                extras: Fields::default()
                    .with("members", members.iter().map(|&member| member.into()).collect::<Vec<Value>>()),
                ..Departure::default()
            });
        });
        Ok(())
    }

    fn recall(&self) -> Result {
        with_party(|party| party.departure = None);
        as_host(Server::stop)
    }
}
