//! A plan as this machine's own files spell it out: what it is called, how many it seats, and what they may fly.

use super::plan::{Choices, LaunchSignal, Mode, Plan};
use crate::{
    app::App,
    campaign::{Pilot, file::Unlock},
    page::{AMBER, DIM, Page},
    records::field,
    screens::{
        arena::{Arena, MOST_PILOTS},
        briefing,
        instant::{self, MOST_PLAYERS},
        loadout::Loadout,
    },
};
use sortie_sdk::{events::requests::Fly, prelude::*, words::joined};
use std::rc::Rc;

/// The most pilots who fly a campaign together.
const CAMPAIGN_SEATS: usize = 4;

#[derive(Default)]
pub struct Outing {
    /// What sort of game it is.
    pub kind: String,
    pub title: String,
    /// Its terms, in a line.
    pub terms: String,
    pub description: String,
    /// The most players that it takes. With 0, there is nothing to fly.
    pub seats: usize,
    /// How many teams a player may choose among.
    pub teams: u32,
    /// What is offered, but for a campaign, where that depends on the pilot.
    loadout: Loadout,
    /// The pilot whose campaign it is, if it is a campaign.
    pub leader: Option<Rc<Pilot>>,
    /// The index of that campaign's mission.
    pub stage: Option<usize>,
}

/// How many players a mission has ships for. It is none for a mission that is not a TOML file.
pub fn count_seats(app: &App, mission: &str) -> Option<usize> {
    let file = app.document("mission", mission).ok()?;
    let mut seats = 0;
    for ship in file.get("ship").iter().flat_map(|ships| &ships.children) {
        if ship.get("player").is_some_and(|player| player.value.is_true()) {
            seats += ship.get("count").and_then(|count| count.value.number()).map_or(1, |count| count as usize);
        }
    }
    Some(seats.min(MOST_PILOTS))
}

impl Mode {
    pub fn title(self) -> &'static str {
        match self {
            Self::Campaign => tr!("Campaign"),
            Self::InstantAction => tr!("Instant action"),
            Self::EndlessWaves => tr!("Endless waves"),
            Self::Arena => tr!("Arena"),
            Self::Mission => tr!("Mission"),
        }
    }
}

impl Outing {
    pub fn of_plan(app: &App, view: &View, plan: &Plan) -> Result<Self> {
        let choices = &plan.choices;
        let outing = match choices.mode {
            Mode::Campaign => Self::of_campaign(app, view, plan)?,
            Mode::InstantAction | Mode::EndlessWaves => Self::of_fight(app, choices)?,
            Mode::Arena => {
                let arena = Arena::load(app, &choices.arena)?;
                Self { terms: choices.rules.terms(), teams: choices.rules.teams, ..Self::of_arena(app, &arena) }
            }
            Mode::Mission => Self { terms: choices.difficulty.title(), ..Self::of_mission(app, &choices.mission) },
        };
        Ok(Self { kind: choices.mode.title().into(), ..outing })
    }

    /// What a dedicated server says that it flies next.
    pub fn of_server(app: &App, plan: &Fields) -> Result<Self> {
        let mission: String = field(plan, "mission");
        let mut outing = match Arena::load(app, &mission) {
            Ok(arena) => {
                let rules: Fields = field(&field(plan, "carried"), "arena");
                Self {
                    teams: if arena.allows_teams { field(&rules, "teams") } else { 0 },
                    ..Self::of_arena(app, &arena)
                }
            }
            Err(_) => Self::of_mission(app, &mission),
        };
        if let Some(ships) = field::<Option<Vec<String>>>(plan, "ships") {
            outing.loadout = outing.loadout.with_ships(ships);
        }
        outing.kind = tr!("Dedicated server").into();
        let players: u32 = field(plan, "seats");
        outing.terms = if field(plan, "waits_for_ready") {
            tr_plural!(
                "It starts when {count} player is ready.",
                "It starts when {count} players are ready.",
                count = players
            )
        } else {
            tr_plural!(
                "It starts when {count} player has joined.",
                "It starts when {count} players have joined.",
                count = players
            )
        };
        let rotation = app.titled("mission", &field::<Vec<String>>(plan, "rotation"));
        if rotation.len() > 1 {
            let titles = joined(rotation.iter().map(|mission| &mission.title));
            let in_turn = tr!("It flies these in turn: {missions}.", missions = titles);
            outing.terms = tr!("{first} {second}", first = outing.terms, second = in_turn);
        }
        Ok(outing)
    }

    fn of_campaign(app: &App, view: &View, plan: &Plan) -> Result<Self> {
        if plan.choices.pilot == 0 {
            return Ok(Self { title: tr!("No pilot has been chosen").into(), ..Self::default() });
        }
        let leader = Pilot::of_party(app, view, &plan.story, &plan.story)?;
        let stage = plan.choices.stage.filter(|&stage| stage < leader.file.mission.len());
        let terms = joined([app.title_of("campaign", &leader.career.campaign), plan.choices.difficulty.title()]);
        let mut outing = Self { title: tr!("The end").into(), terms, stage, ..Self::default() };
        if let Some(stage) = stage {
            let mission = &leader.file.mission[stage];
            outing.title = mission.title(app);
            outing.seats = count_seats(app, mission.file_for(CAMPAIGN_SEATS))
                .map_or(CAMPAIGN_SEATS, |seats| seats.min(CAMPAIGN_SEATS));
        }
        Ok(Self { leader: Some(leader), ..outing })
    }

    fn of_fight(app: &App, choices: &Choices) -> Result<Self> {
        let catalogue = app.catalogue()?;
        let Some(fight) = choices.fight(app)? else { return Ok(Self::default()) };
        let mut terms = vec![fight.enemy.title.clone()];
        terms.extend(fight.place.map(|place| place.title.clone()));
        terms.push(choices.difficulty.title());
        Ok(Self {
            title: fight.size.title.into(),
            terms: joined(terms),
            seats: MOST_PLAYERS,
            loadout: Loadout::new(catalogue.ships.clone(), catalogue.racks.clone()).with_guns(catalogue.guns.clone()),
            ..Self::default()
        })
    }

    fn of_arena(app: &App, arena: &Arena) -> Self {
        Self { description: arena.rule.clone(), loadout: arena.loadout(), ..Self::of_mission(app, &arena.name) }
    }

    fn of_mission(app: &App, name: &str) -> Self {
        Self {
            title: app.title_of("mission", name),
            description: app.opening_comment("missions", name),
            seats: count_seats(app, name).unwrap_or(0),
            ..Self::default()
        }
    }

    /// A fresh choice of ship and weapons. In a campaign, it has what these unlocks add.
    pub fn loadout(&self, unlocks: &[&Unlock]) -> Loadout {
        match (&self.leader, self.stage) {
            (Some(leader), Some(stage)) => briefing::loadout(&leader.file.mission[stage], unlocks),
            _ => self.loadout.afresh(),
        }
    }

    pub fn show(&self, page: &mut Page, has_room_for_description: bool) {
        if self.title.is_empty() {
            return;
        }
        page.panel(|page| {
            if self.kind == self.title {
                page.heading(&self.title);
            } else {
                page.heading(&tr!("{kind}: {title}", kind = self.kind, title = self.title));
            }
            if !self.terms.is_empty() {
                page.paragraph(&self.terms, AMBER);
            }
            if has_room_for_description && !self.description.is_empty() {
                page.paragraph(&self.description, DIM);
            }
        });
    }
}

/// What one player takes into a flight.
pub struct Entrant {
    /// Their seat's entry of `players`.
    pub keys: Fields,
    /// The badge of their campaign's pilot, or nothing.
    pub badge: RString,
}

impl Choices {
    fn fight<'a>(&'a self, app: &'a App) -> Result<Option<instant::Fight<'a>>> {
        let fight = self.fight.fight(app.catalogue()?);
        Ok(if self.mode == Mode::EndlessWaves { fight.map(instant::Fight::endless) } else { fight })
    }
}

impl Plan {
    /// The request that flies it, with the entrants in the order of their seats.
    pub fn request(&self, app: &App, view: &View, outing: &Outing, entrants: Vec<Entrant>) -> Result<Fly> {
        let choices = &self.choices;
        let nothing_to_fly = || Error::new(tr!("Choose something to fly first."));
        let mut carried = Fields::default().with("settings", choices.difficulty.to_settings());
        let mut request = Fly::default();
        match choices.mode {
            Mode::Campaign => {
                let (leader, stage) = outing.leader.as_ref().zip(outing.stage).ok_or_else(nothing_to_fly)?;
                let badges: RVec<RString> = entrants.iter().map(|entrant| entrant.badge.clone()).collect();
                carried = app.party(view)?.carried(&self.story, stage as u32, badges.as_rslice())?;
                request.mission = leader.file.mission[stage].file_for(entrants.len()).to_owned().into();
            }
            Mode::InstantAction | Mode::EndlessWaves => {
                request = choices.fight(app)?.ok_or_else(nothing_to_fly)?.for_players(entrants.len()).request();
            }
            Mode::Arena => {
                carried = choices.rules.carried();
                request.mission = choices.arena.clone().into();
            }
            Mode::Mission => request.mission = choices.mission.clone().into(),
        }
        match choices.launch_signal {
            LaunchSignal::Script => {}
            LaunchSignal::Ready => carried.set("launch_by", "ready"),
            LaunchSignal::Player => carried.set("launch_by", "player"),
        }
        let players: Vec<Value> = entrants.into_iter().map(|entrant| entrant.keys.into()).collect();
        Ok(Fly { carried: carried.with("players", players).into(), ..request })
    }
}
