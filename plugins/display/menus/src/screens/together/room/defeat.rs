//! What the lobby offers after a lost flight: to try again from a checkpoint, or to let the story go on from it.

use super::launching;
use crate::{
    app::App,
    options,
    page::Page,
    records::field,
    report::Report,
    screens::together::plan::{Mode, Plan},
};
use sortie_sdk::{
    abi::host::lobby::{LobbyRef, Room},
    events::requests::Resume,
    prelude::*,
};

pub struct Defeat {
    report: Report,
}

/// The ids of the members in the order of their seats, if they are just those who were in the last flight.
fn same_crew(room: &Room, seats: usize) -> Option<RVec<u32>> {
    if room.members.len() != seats {
        return None;
    }
    let in_seat = |seat: u32| room.members.iter().find(|member| member.seat.into_option() == Some(seat));
    (0..seats as u32).map(|seat| Some(in_seat(seat)?.id)).collect()
}

impl Defeat {
    /// There is one if the last flight was a party's, of a campaign, and was lost.
    pub fn of_last_flight(app: &App) -> Option<Self> {
        let report = app.host.get(options::REPORT);
        if report.party().is_some() && !report.is_won { Some(Self { report }) } else { None }
    }

    fn flight_id(&self) -> String {
        field(&self.report.party().unwrap_or_default(), "id")
    }

    fn checkpoint_row(&self, page: &mut Page, lobby: LobbyRef, room: &Room) -> Result {
        let seats = self.report.carried.get("players").items().len();
        if self.report.checkpoint.is_some()
            && !field::<bool>(&self.report.debrief, "starts_over")
            && let Some(crew) = same_crew(room, seats)
            && launching::is_pressed(page, tr!("Retry from the last checkpoint"), room)
        {
            let request = Resume { name: self.report.flight.clone().into(), tick: self.report.checkpoint };
            lobby.launch(&request.into(), crew.as_rslice(), seats as u32)?;
        }
        Ok(())
    }

    /// Makes its rows. Returns whether this player's pilot has carried on from it.
    pub fn rows(&self, page: &mut Page, lobby: LobbyRef, room: &Room, plan: &mut Plan) -> Result<bool> {
        let Page { app, view, .. } = *page;
        let debrief = &self.report.debrief;
        if room.is_host {
            let choices = &plan.choices;
            let is_still_planned = choices.mode == Mode::Campaign
                && choices.pilot == field::<u32>(debrief, "pilot")
                && (choices.stage == field(debrief, "stage") || field(debrief, "starts_over"));
            if !is_still_planned {
                return Ok(false);
            }
            self.checkpoint_row(page, lobby, room)?;
        } else if plan.accepted_defeat != self.flight_id() {
            return Ok(false);
        }

        let Some(story) = app.story(view).filter(|_| field(debrief, "leads_on")) else { return Ok(false) };
        let label = if room.is_host { tr!("Accept it, and carry on") } else { tr!("Carry on with the host") };
        let is_accepted = page.button(label);
        let help = tr!("The story goes on from this defeat, with its losses. You cannot come back to this mission.");
        page.help(tr!("Carry on"), &[help]);
        if is_accepted {
            story.accept_defeat(debrief)?;
            if room.is_host {
                plan.accepted_defeat = self.flight_id();
                plan.choose_pilot(app, view, plan.choices.pilot)?;
            }
        }
        Ok(is_accepted)
    }
}
