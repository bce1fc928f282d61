//! The host's choice of what the party flies.

use super::{
    outing::{Outing, count_seats},
    plan::{LaunchSignal, Mode, Plan},
};
use crate::{
    app::{App, Titled},
    campaign::Pilot,
    page::{DIM, Page},
    screens::{
        Screen,
        arena::Arena,
        briefing::{self, Offer},
        difficulty::Difficulty,
        gallery,
        instant::{self, FightChoices},
        pilots::Enlist,
    },
    words::is_same_name,
};
use sortie_sdk::{
    abi::{game::campaign::Career, host::lobby::LobbyRef},
    prelude::*,
    words::verbatim,
};
use std::{cell::RefCell, rc::Rc};

const SIGNALS: [(LaunchSignal, &str); 3] = [
    (LaunchSignal::Script, tr!("The mission")),
    (LaunchSignal::Ready, tr!("All being ready")),
    (LaunchSignal::Player, tr!("Each pilot")),
];

impl Plan {
    /// What a new game offers: the campaign of the last pilot to fly, if there is one.
    pub fn first(app: &App, view: &View) -> Result<Self> {
        let mut plan = Self::default();
        plan.choices.fight = FightChoices::first(&instant::skies(app)?);
        if let Some(career) = app.usable_careers(view).first().filter(|_| app.party(view).is_ok()) {
            plan.choices.mode = Mode::Campaign;
            plan.choose_pilot(app, view, career.number)?;
        }
        Ok(plan)
    }

    /// Takes a pilot's story as it now stands, and their next mission.
    pub fn choose_pilot(&mut self, app: &App, view: &View, number: u32) -> Result {
        let pilot = Pilot::load(app, view, number)?;
        self.story = app.party(view)?.share(number)?;
        self.choices.pilot = number;
        self.choices.stage = pilot.next_stage();
        self.choices.difficulty = Difficulty::from_settings(&pilot.career.settings);
        Ok(())
    }
}

/// The missions for two or more that are in no other list: not a campaign's, the gallery's or an arena.
fn whole_missions(app: &App, view: &View, arenas: &[Arena]) -> Result<Vec<Titled>> {
    let mut taken: Vec<String> = arenas.iter().map(|arena| arena.name.clone()).collect();
    for campaign in app.names_in("campaigns")? {
        let Ok(file) = app.campaigns(view).and_then(|campaigns| campaigns.file(campaign.as_str().into())) else {
            continue;
        };
        for mission in file.get("mission").iter().flat_map(|missions| &missions.children) {
            taken.extend(crate::app::text_at(mission, "name").map(String::from));
        }
    }
    let mut names = app.catalogue()?.missions.clone();
    for name in app.names_in("missions")? {
        let is_listed = names.iter().chain(&taken).any(|other| is_same_name(other, &name));
        if !is_listed && !gallery::shows(&name) {
            names.push(name);
        }
    }
    names.retain(|name| count_seats(app, name) > Some(1));
    Ok(app.titled("mission", &names))
}

/// What there is to choose from.
#[derive(Default)]
struct Lists {
    modes: Vec<Mode>,
    skies: Vec<String>,
    arenas: Vec<Arena>,
    missions: Vec<Titled>,
}

impl Lists {
    fn read(app: &App, view: &View) -> Result<Self> {
        let arenas = Arena::all(app)?;
        let missions = whole_missions(app, view, &arenas)?;
        let has_fights = instant::is_offered(app);
        let modes = [
            (Mode::Campaign, app.party(view).is_ok() && !app.names_in("campaigns")?.is_empty()),
            (Mode::InstantAction, has_fights),
            (Mode::EndlessWaves, has_fights),
            (Mode::Arena, !arenas.is_empty()),
            (Mode::Mission, !missions.is_empty()),
        ];
        let modes = modes.into_iter().filter(|&(_, is_offered)| is_offered).map(|(mode, _)| mode).collect();
        Ok(Self { modes, skies: instant::skies(app)?, arenas, missions })
    }
}

pub struct SetupScreen {
    lobby: LobbyRef,
    /// It is the room's too.
    plan: Rc<RefCell<Plan>>,
    lists: Lists,
    careers: Vec<Career>,
    /// The chosen pilot's missions.
    offers: Vec<Offer>,
    outing: Outing,
}

impl SetupScreen {
    pub fn new(app: &App, view: &View, lobby: LobbyRef, plan: Rc<RefCell<Plan>>) -> Result<Self> {
        let careers = app.usable_careers(view);
        Ok(Self { lobby, plan, lists: Lists::read(app, view)?, careers, offers: Vec::new(), outing: Outing::default() })
    }

    /// Makes the first choices of a mode that has none yet.
    fn complete(&self, app: &App, view: &View, plan: &mut Plan) -> Result {
        let choices = &mut plan.choices;
        match choices.mode {
            Mode::Arena if choices.arena.is_empty() => {
                choices.arena = self.lists.arenas[0].name.clone();
                choices.rules = self.lists.arenas[0].defaults.clone();
            }
            Mode::Mission if choices.mission.is_empty() => choices.mission = self.lists.missions[0].name.clone(),
            Mode::Campaign => {
                let chosen = self.careers.iter().find(|career| career.number == choices.pilot);
                if let Some(career) = chosen.or(self.careers.first()) {
                    plan.choose_pilot(app, view, career.number)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn campaign_rows(&self, page: &mut Page, plan: &mut Plan) -> Result {
        let Page { app, view, .. } = *page;
        if let Some(mut chosen) = self.careers.iter().position(|career| career.number == plan.choices.pilot) {
            let names: Vec<String> = self.careers.iter().map(|career| verbatim(&career.name)).collect();
            if page.choice(tr!("Pilot"), &mut chosen, &names) {
                plan.choose_pilot(app, view, self.careers[chosen].number)?;
            }
            let current = self.offers.iter().position(|offer| Some(offer.stage) == plan.choices.stage);
            let mut offer = current.unwrap_or(self.offers.len());
            let mut titles: Vec<&str> = self.offers.iter().map(Offer::as_ref).collect();
            if self.outing.leader.as_ref().is_some_and(|leader| leader.next_stage().is_none()) {
                titles.push(tr!("The end"));
            }
            if page.choice(tr!("Mission"), &mut offer, &titles) {
                plan.choices.stage = self.offers.get(offer).map(|offer| offer.stage);
            }
            if plan.choices.difficulty.row(page) {
                let career = Career { settings: plan.choices.difficulty.to_settings(), ..self.careers[chosen].clone() };
                app.campaigns(view)?.enlist(&career)?;
                plan.story = app.party(view)?.share(career.number)?;
            }
        }
        if page.button(tr!("New pilot")) {
            app.open(Enlist::with_no_briefing());
        }
        Ok(())
    }

    fn mode_rows(&self, page: &mut Page, plan: &mut Plan) -> Result {
        let Lists { skies, arenas, missions, .. } = &self.lists;
        let choices = &mut plan.choices;
        match choices.mode {
            Mode::Campaign => self.campaign_rows(page, plan)?,
            Mode::InstantAction | Mode::EndlessWaves => {
                let sizes = if choices.mode == Mode::EndlessWaves { &[] } else { instant::finite_sizes() };
                choices.fight.rows(page, skies, sizes)?;
                choices.difficulty.row(page);
            }
            Mode::Arena => {
                let mut chosen = arenas.iter().position(|arena| arena.name == choices.arena).unwrap_or(0);
                if page.choice(tr!("Arena"), &mut chosen, arenas) {
                    choices.arena = arenas[chosen].name.clone();
                    choices.rules = arenas[chosen].defaults.clone();
                }
                choices.rules.rows(page, &arenas[chosen]);
                return Ok(());
            }
            Mode::Mission => {
                let mut chosen = missions.iter().position(|mission| mission.name == choices.mission).unwrap_or(0);
                if page.choice(tr!("Mission"), &mut chosen, missions) {
                    choices.mission = missions[chosen].name.clone();
                }
                choices.difficulty.row(page);
            }
        }
        signal_row(page, &mut plan.choices.launch_signal);
        Ok(())
    }
}

fn signal_row(page: &mut Page, signal: &mut LaunchSignal) {
    let mut chosen = SIGNALS.iter().position(|(other, _)| other == signal).unwrap_or(0);
    page.choice(tr!("Launch by"), &mut chosen, &SIGNALS.map(|(_, title)| title));
    *signal = SIGNALS[chosen].0;
    let help = tr!(
        "What sends you out of the hangar: the mission, in its own time; every pilot having pressed the key; or each \
        pilot's own press."
    );
    page.help(tr!("Launch by"), &[help]);
}

impl Screen for SetupScreen {
    fn title(&self) -> String {
        tr!("What to fly").into()
    }

    fn has_side_under_help(&self) -> bool {
        true
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        let mut plan = self.plan.borrow_mut();
        // The list keeps its order, though a pilot who is saved would go to its top.
        for career in app.usable_careers(view) {
            if !self.careers.iter().any(|known| known.number == career.number) {
                plan.choose_pilot(app, view, career.number)?;
                self.careers.push(career);
            }
        }
        self.lobby.set_plan(&plan.to_fields()?)?;
        self.outing = Outing::of_plan(app, view, &plan)?;
        self.offers = self.outing.leader.as_ref().map(|leader| briefing::offers(app, leader)).unwrap_or_default();
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let mut plan = self.plan.borrow().clone();
        let modes = &self.lists.modes;
        let mut chosen = modes.iter().position(|&mode| mode == plan.choices.mode).unwrap_or(0);
        let titles: Vec<&str> = modes.iter().map(|mode| mode.title()).collect();
        page.choice(tr!("Game"), &mut chosen, &titles);
        if let Some(&mode) = modes.get(chosen).filter(|&&mode| mode != plan.choices.mode) {
            plan.choices.mode = mode;
            self.complete(page.app, page.view, &mut plan)?;
        }
        self.mode_rows(page, &mut plan)?;
        if page.button(tr!("Done")) {
            page.app.back();
        }
        if plan != *self.plan.borrow() {
            self.plan.replace(plan);
            page.app.refresh();
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        self.outing.show(page, true);
        if self.outing.seats > 0 {
            page.panel(|page| {
                page.ui.add_space(8.0);
                let count = self.outing.seats;
                page.paragraph(
                    &tr_plural!("It seats {count} player.", "It seats {count} players.", count = count),
                    DIM,
                );
            });
        }
        Ok(())
    }
}
