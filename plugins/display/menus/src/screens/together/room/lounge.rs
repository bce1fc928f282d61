//! The room of a member of the party: the lobby, and the briefing that they all share.

use super::{confirm_leaving, defeat::Defeat, guest_pilot::GuestPilot, launching};
use crate::{
    app::App,
    options,
    page::{AMBER, DIM, GOOD, Page, WARNING},
    records::{Extension, field},
    screens::{
        arena::team_row,
        briefing::Stages,
        career,
        loadout::{Loadout, LoadoutScreen},
        together::{
            chat,
            members::{self, own_member, ship_keys},
            name_row,
            outing::Outing,
            plan::{Mode, Plan},
            preferences::Preferences,
            setup::SetupScreen,
        },
    },
};
use sortie_sdk::{
    abi::host::lobby::{LobbyRef, Room},
    prelude::*,
    words::verbatim,
};
use std::{cell::RefCell, rc::Rc};

/// With more members than this, the lobby has no room for a description.
const MOST_MEMBERS_WITH_DESCRIPTION: usize = 5;
const CHAT_LINES_IN_A_BRIEFING: usize = 2;

pub struct Lounge {
    lobby: LobbyRef,
    /// The host's own, which they change and send. A guest's is a copy of what was sent.
    plan: Rc<RefCell<Plan>>,
    /// The party's plan as it was when the outing was made.
    followed: Option<Fields>,
    pub outing: Outing,
    loadout: Loadout,
    /// From 1. With 0, the arena chooses.
    team: u32,
    guest_pilot: Option<GuestPilot>,
    briefing: Option<Stages>,
    /// The last flight, if the party lost it.
    defeat: Option<Defeat>,
    preferences: Preferences,
    /// The ids of the plugins that were made for one player.
    one_seat_plugins: Vec<String>,
    has_copied_invite: bool,
}

/// The host's plan. After a flight, a campaign's is at the pilot's next mission, unless the last was lost.
fn host_plan(app: &App, view: &View, room: &Room) -> Result<Plan> {
    let Some(mut plan) = Plan::read(&room.plan) else { return Plan::first(app, view) };
    let report = app.host.get(options::REPORT);
    if plan.choices.mode == Mode::Campaign && (report.is_won || field(&report.debrief, "starts_over")) {
        plan.choose_pilot(app, view, plan.choices.pilot)?;
    }
    Ok(plan)
}

impl Lounge {
    pub fn new(app: &App, view: &View, lobby: LobbyRef, room: &Room) -> Self {
        let mut plan = Plan::default();
        if room.is_host {
            plan = host_plan(app, view, room).inspect_err(|problem| app.show_error(problem)).unwrap_or_default();
        }
        let mut plugins = Extension::all(app).unwrap_or_default();
        plugins.retain(|plugin| plugin.is_for_one_seat);
        Self {
            lobby,
            plan: Rc::new(RefCell::new(plan)),
            followed: None,
            outing: Outing::default(),
            loadout: Loadout::default(),
            team: own_member(room).map_or(0, |member| field(&ship_keys(member), "team")),
            guest_pilot: None,
            briefing: None,
            defeat: Defeat::of_last_flight(app),
            preferences: Preferences::load(app, view),
            one_seat_plugins: plugins.into_iter().map(|plugin| plugin.id).collect(),
            has_copied_invite: false,
        }
    }

    pub fn is_briefing(&self) -> bool {
        self.briefing.is_some()
    }

    pub fn end_briefing(&self) {
        self.plan.borrow_mut().briefing = None;
    }

    /// Sends what this player has chosen, and takes up whatever has changed in the plan.
    pub fn follow(&mut self, app: &App, view: &View, room: &Room) -> Result {
        let fields = if room.is_host { self.plan.borrow().to_fields()? } else { room.plan.clone() };
        if self.followed.as_ref() != Some(&fields) {
            let before = self.followed.replace(fields.clone());
            if room.is_host {
                self.lobby.set_plan(&fields)?;
            }
            self.take_up(app, view, room, before.as_ref(), &fields)?;
        }
        let mut keys = self.loadout.ship_keys();
        if (1..=self.outing.teams).contains(&self.team) {
            keys.set("team", self.team);
        }
        // These have no row, but `sortie join` may have asked for them.
        for asked in own_member(room).map(ship_keys).unwrap_or_default().0 {
            let is_unoffered = match &*asked.key {
                "type" => room.is_dedicated && self.loadout.ship().is_none(),
                "team" => room.is_dedicated && self.outing.teams == 0,
                key => key == "autopilot",
            };
            if is_unoffered {
                keys.set(asked.key, asked.value);
            }
        }
        let badge = self.guest_pilot.as_ref().map(GuestPilot::badge).unwrap_or_default();
        self.lobby.set_profile(&Fields::default().with("ship", keys).with("badge", badge))
    }

    fn take_up(&mut self, app: &App, view: &View, room: &Room, before: Option<&Fields>, fields: &Fields) -> Result {
        let plan = Plan::read(fields);
        let plan_before = before.and_then(Plan::read);
        let is_same_outing = plan
            .as_ref()
            .zip(plan_before.as_ref())
            .is_some_and(|(plan, before)| plan.choices == before.choices && plan.story == before.story);
        if !is_same_outing {
            self.briefing = None;
            self.outing = Outing::default();
            self.outing = match &plan {
                Some(plan) => Outing::of_plan(app, view, plan)?,
                None if room.is_dedicated => Outing::of_server(app, fields)?,
                None => Outing::default(),
            };
            let leader = self.outing.leader.as_ref().filter(|_| !room.is_host);
            self.guest_pilot = leader.map(|leader| GuestPilot::new(app, view, leader, own_member(room)));
            self.offer_loadout(app, view, room)?;
            if before.is_some() {
                self.lobby.set_ready(false)?;
            }
            sortie_sdk::tracing::debug!("the plan is {}", sortie_sdk::words::english(&self.outing.title));
        }
        self.plan.replace(plan.unwrap_or_default());
        self.follow_briefing(app, view)
    }

    /// Offers what the outing does, and keeps as much as it can of what the player had chosen.
    fn offer_loadout(&mut self, app: &App, view: &View, room: &Room) -> Result {
        let mut unlocks = Vec::new();
        if let Some(leader) = &self.outing.leader {
            let own = self.guest_pilot.as_ref().and_then(GuestPilot::career);
            unlocks = leader.unlocks_in(&own.unwrap_or(&leader.career).extras);
        }
        self.loadout = self.outing.loadout(&unlocks);
        self.loadout.adopt(app, view, &own_member(room).map(ship_keys).unwrap_or_default())
    }

    fn follow_briefing(&mut self, app: &App, view: &View) -> Result {
        let (Some(index), Some(leader), Some(stage)) =
            (self.plan.borrow().briefing, &self.outing.leader, self.outing.stage)
        else {
            self.briefing = None;
            return Ok(());
        };
        let stages = match &mut self.briefing {
            Some(stages) => stages,
            none => {
                leader.file.mission[stage].show_first_movies(app)?;
                none.insert(Stages::new(app, view, leader, &leader.file.mission[stage])?)
            }
        };
        stages.follow(view, index);
        Ok(())
    }

    fn ready_row(&mut self, page: &mut Page, room: &Room) -> Result {
        let is_ready = own_member(room).is_some_and(|member| member.is_ready);
        let (note, colour) = if is_ready { (tr!("Yes"), GOOD) } else { (tr!("Not yet"), DIM) };
        if !page.entry(tr!("Ready"), note, colour) {
            return Ok(());
        }
        if let Some(pilot) = self.guest_pilot.as_mut().filter(|_| !is_ready) {
            let name = own_member(room).map_or(&*self.preferences.name, |member| &member.name);
            pilot.sign_on(page.app, page.view, name, &self.plan.borrow().story)?;
            // The host must have the badge by the time that it may launch.
            self.follow(page.app, page.view, room)?;
        }
        self.lobby.set_ready(!is_ready)
    }

    /// The rows in which a player makes ready: the one that says so, and the choices that come before it.
    fn own_rows(&mut self, page: &mut Page, room: &Room) -> Result {
        let app = page.app;
        if let Some(ship) = self.loadout.ship()
            && page.entry(tr!("Ship and weapons"), &app.ship_title(&ship), AMBER)
        {
            self.lobby.set_ready(false)?;
            app.open(LoadoutScreen::new(self.loadout.clone()));
        }
        if self.outing.teams > 0 {
            team_row(page, &mut self.team, self.outing.teams);
        }
        if self.guest_pilot.as_mut().is_some_and(|pilot| pilot.row(page, self.outing.stage)) {
            self.lobby.set_ready(false)?;
            self.offer_loadout(app, page.view, room)?;
        }
        chat::row(page, self.lobby)
    }

    /// The rows that lead on from the lobby.
    fn first_rows(&mut self, page: &mut Page, room: &Room) -> Result {
        let app = page.app;
        if let Some(leader) = self.outing.leader.as_ref().filter(|_| self.outing.stage.is_none()) {
            if page.button(tr!("The end")) {
                career::open_ending(app, leader.clone())?;
            }
        } else if !room.is_host {
            self.ready_row(page, room)?;
        } else if self.outing.leader.is_none() {
            launching::row(page, self.lobby, room, &self.plan, &self.outing)?;
        } else if page.button(tr!("Begin the briefing")) {
            self.plan.borrow_mut().briefing = Some(0);
        }
        if let Some(defeat) = &self.defeat
            && defeat.rows(page, self.lobby, room, &mut self.plan.borrow_mut())?
        {
            self.defeat = None;
            // A guest's pilot has moved on, so the list of them is read again.
            self.followed = None;
        }
        Ok(())
    }

    fn invite_rows(&mut self, page: &mut Page, room: &Room) -> Result {
        if room.invite.is_empty() {
            return Ok(());
        }
        if page.entry(tr!("Copy the invite"), if self.has_copied_invite { tr!("Copied") } else { "" }, GOOD) {
            page.app.workbench()?.copy((&*room.invite).into())?;
            self.has_copied_invite = true;
            sortie_sdk::tracing::debug!("the invite is copied");
        }
        if !room.code.is_empty() {
            page.figure(tr!("Code for this network"), &verbatim(&room.code), AMBER);
        }
        Ok(())
    }

    pub fn rows(&mut self, page: &mut Page, room: &Room) -> Result {
        let app = page.app;
        self.first_rows(page, room)?;
        if room.is_host && page.entry(tr!("What to fly"), &self.outing.kind, AMBER) {
            app.open(SetupScreen::new(app, page.view, self.lobby, self.plan.clone())?);
        }
        self.own_rows(page, room)?;
        self.invite_rows(page, room)?;
        if let Some(member) = own_member(room) {
            self.preferences.name = member.name.to_string();
        }
        if name_row(page, &mut self.preferences)? {
            self.lobby.set_name(self.preferences.name.as_str().into())?;
        }
        members::removal_row(page, self.lobby, room);
        if page.button(tr!("Leave the game")) {
            confirm_leaving(app, self.lobby, room);
        }
        self.notes(page, room);
        Ok(())
    }

    fn notes(&self, page: &mut Page, room: &Room) {
        page.blank_line();
        if members::is_flight_under_way(room) {
            page.paragraph(tr!("The others are in a flight. Once you are ready, you join it if it has a seat to spare, and otherwise fly in the next."), AMBER);
        } else if room.is_host && room.members.len() == 1 {
            page.paragraph(tr!("Copy the invite, and send it to your friends. Anyone who has it can join."), DIM);
        }
        for id in &self.one_seat_plugins {
            let warning =
                tr!("The plugin {id} was made for one player, so it may only see the first seat.", id = verbatim(id));
            page.paragraph(&warning, WARNING);
        }
    }

    pub fn briefing_rows(&mut self, page: &mut Page, room: &Room) -> Result {
        if room.is_host {
            launching::row(page, self.lobby, room, &self.plan, &self.outing)?;
        } else {
            self.ready_row(page, room)?;
        }
        self.own_rows(page, room)?;
        let Some(stages) = &mut self.briefing else { return Ok(()) };
        if !room.is_host {
            stages.speak_only(page);
            return Ok(());
        }
        stages.row(page);
        let is_left = page.button(tr!("Back to the lobby"));
        stages.speak(page);
        let briefing = &mut self.plan.borrow_mut().briefing;
        *briefing = briefing.filter(|_| !is_left).map(|_| stages.current());
        Ok(())
    }

    pub fn side(&self, page: &mut Page, room: &Room) -> Result {
        let Some(stages) = &self.briefing else {
            self.outing.show(page, room.members.len() <= MOST_MEMBERS_WITH_DESCRIPTION);
            members::panel(page, room);
            chat::panel(page, &room.chat);
            return Ok(());
        };
        page.panel(|page| {
            page.ui.add_space(4.0);
            members::strip(page, room);
            chat::latest_lines(page, &room.chat, CHAT_LINES_IN_A_BRIEFING);
        });
        stages.show(page, &self.outing.title)
    }
}
