//! The host's row that starts a flight, once everyone is ready.

use crate::{
    app::App,
    campaign::file::Unlock,
    page::{DIM, Page},
    records::field,
    screens::together::{
        members::ship_keys,
        outing::{Entrant, Outing},
        plan::{Mode, Plan},
    },
};
use sortie_sdk::{
    abi::host::lobby::{LobbyRef, Member, Room},
    prelude::*,
    words::{joined, verbatim},
};
use std::cell::RefCell;

/// The guests who have not said that they are ready.
pub fn unready(room: &Room) -> Vec<&Member> {
    room.members.iter().filter(|member| !member.is_host && !member.is_ready).collect()
}

/// Makes a row that launches. Returns whether it has been pressed with everyone ready.
pub fn is_pressed(page: &mut Page, label: &str, room: &Room) -> bool {
    let unready = unready(room);
    if unready.is_empty() {
        return page.button(label);
    }
    if page.entry(label, &tr!("Waiting for {players}", players = unready.len()), DIM) {
        let names = joined(unready.iter().map(|member| verbatim(&member.name)));
        page.app.show_notice(tr!("Not ready yet: {names}.", names = names));
    }
    false
}

/// A guest's machine may ask for anything, so only what the outing offers is taken from it.
fn entrant(app: &App, view: &View, member: &Member, outing: &Outing) -> Result<Entrant> {
    let asked = ship_keys(member);
    let every_unlock: Vec<&Unlock> = outing.leader.iter().flat_map(|leader| &leader.awards.unlock).collect();
    let loadout = outing.loadout(&every_unlock);
    loadout.adopt(app, view, &asked)?;
    let mut keys = loadout.ship_keys();
    let team: u32 = field(&asked, "team");
    if (1..=outing.teams).contains(&team) {
        keys.set("team", team);
    }
    Ok(Entrant { keys, badge: field::<String>(&member.profile, "badge").into() })
}

fn launch(app: &App, view: &View, lobby: LobbyRef, room: &Room, plan: &mut Plan, outing: &Outing) -> Result {
    let players = room.members.len();
    if outing.seats > 0 && players > outing.seats {
        let problem = tr!(
            "There are {players} of you, and this has seats for {seats}. Choose something else to fly.",
            players = players,
            seats = outing.seats
        );
        return Err(Error::new(problem));
    }
    let mut entrants = Vec::new();
    for member in &room.members {
        let mut entrant = entrant(app, view, member, outing)?;
        if member.is_host && outing.leader.is_some() {
            entrant.badge = app.party(view)?.badge(plan.choices.pilot)?;
        }
        entrants.push(entrant);
    }
    let request = plan.request(app, view, outing, entrants)?;
    // Others may join an arena that is under way.
    let seats = if plan.choices.mode == Mode::Arena { outing.seats } else { players };
    let ids: RVec<u32> = room.members.iter().map(|member| member.id).collect();
    plan.briefing = None;
    lobby.set_plan(&plan.to_fields()?)?;
    lobby.launch(&request.into(), ids.as_rslice(), seats as u32)
}

pub fn row(page: &mut Page, lobby: LobbyRef, room: &Room, plan: &RefCell<Plan>, outing: &Outing) -> Result {
    if is_pressed(page, tr!("Launch"), room) {
        launch(page.app, page.view, lobby, room, &mut plan.borrow_mut(), outing)?;
    }
    Ok(())
}
