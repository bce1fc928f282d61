//! Arenas: the missions that have a table `[arena]`, the terms of a round, and the screen that flies one alone.

use super::{
    Screen,
    loadout::{Loadout, LoadoutScreen},
};
use crate::{
    app::{App, text_at},
    page::{AMBER, Page, TEXT},
};
use serde::{Deserialize, Serialize};
use sortie_sdk::{events::requests::Fly, prelude::*, words::joined};

/// The most pilots in a round, with the bots.
pub const MOST_PILOTS: usize = 8;
/// It has the simplest rule, so it is offered first.
const FIRST_ARENA: &str = "arena-rubble";
const MINUTES: [u32; 8] = [0, 2, 3, 5, 10, 15, 20, 30];
const KILLS: [u32; 8] = [0, 5, 10, 15, 20, 30, 50, 100];
const BOTS: [u32; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
const TEAMS: [u32; 4] = [0, 2, 3, 4];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Skill {
    Novice,
    #[default]
    Regular,
    Ace,
}

impl Skill {
    const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Ace];
    const TITLES: [&str; 3] = [tr!("Green"), tr!("Regular"), tr!("Ace")];
    const WORDS: [&str; 3] = ["novice", "regular", "ace"];
}

/// The terms of a round. A limit of 0 is none.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ArenaRules {
    minutes: u32,
    kills: u32,
    /// How many pilots there are beyond the players.
    bots: u32,
    /// With 0, each pilot is alone.
    pub teams: u32,
    skill: Skill,
}

pub fn team_title(team: u32) -> String {
    tr!("Team {number}", number = team)
}

/// Makes the row that chooses one of so many teams, from 1, or with 0 leaves that to the arena.
pub fn team_row(page: &mut Page, team: &mut u32, teams: u32) {
    let numbers: Vec<u32> = (0..=teams.min(MOST_PILOTS as u32)).collect();
    if *team > teams {
        *team = 0;
    }
    number_row(page, tr!("Team"), team, &numbers, |team| if team == 0 { tr!("Any").into() } else { team_title(team) });
}

/// Makes a row that chooses among some numbers, and the one that it has now.
fn number_row(page: &mut Page, label: &str, number: &mut u32, usual: &[u32], title: impl Fn(u32) -> String) {
    let mut numbers = usual.to_vec();
    numbers.push(*number);
    numbers.sort_unstable();
    numbers.dedup();
    let mut chosen = numbers.partition_point(|other| other < number);
    let titles: Vec<String> = numbers.iter().map(|&number| title(number)).collect();
    page.choice(label, &mut chosen, &titles);
    *number = numbers[chosen];
}

fn minutes_title(minutes: u32) -> String {
    if minutes == 0 {
        tr!("No time limit").into()
    } else {
        tr_plural!("{count} minute", "{count} minutes", count = minutes)
    }
}

fn kills_title(kills: u32) -> String {
    if kills == 0 { tr!("No score limit").into() } else { tr!("First to {score}", score = kills) }
}

fn bots_title(bots: u32) -> String {
    if bots == 0 { tr!("No bots").into() } else { tr_plural!("{count} bot", "{count} bots", count = bots) }
}

fn teams_title(teams: u32) -> String {
    if teams == 0 { tr!("No teams").into() } else { tr_plural!("{count} team", "{count} teams", count = teams) }
}

impl ArenaRules {
    pub fn rows(&mut self, page: &mut Page, arena: &Arena) {
        let minutes = [MINUTES.as_slice(), &[arena.defaults.minutes]].concat();
        let kills = [KILLS.as_slice(), &[arena.defaults.kills]].concat();
        number_row(page, tr!("Time limit"), &mut self.minutes, &minutes, minutes_title);
        number_row(page, tr!("Score limit"), &mut self.kills, &kills, kills_title);
        if arena.allows_teams {
            number_row(page, tr!("Teams"), &mut self.teams, &TEAMS, teams_title);
        }
        number_row(page, tr!("Bots"), &mut self.bots, &BOTS, bots_title);
        let mut skill = self.skill as usize;
        page.choice(tr!("Bots' skill"), &mut skill, &Skill::TITLES);
        self.skill = Skill::ALL[skill];
    }

    /// All of them, in a line.
    pub fn terms(&self) -> String {
        joined([minutes_title(self.minutes), kills_title(self.kills), teams_title(self.teams), bots_title(self.bots)])
    }

    /// What a flight carries for them.
    pub fn carried(&self) -> Fields {
        let rules = Fields::default()
            .with("minutes", self.minutes)
            .with("kills", self.kills)
            .with("bots", self.bots)
            .with("teams", self.teams)
            .with("skill", Skill::WORDS[self.skill as usize]);
        Fields::default().with("arena", rules)
    }
}

pub struct Arena {
    /// The name of its mission.
    pub name: String,
    pub title: String,
    /// How it is won.
    pub rule: String,
    pub allows_teams: bool,
    ships: Vec<String>,
    pub defaults: ArenaRules,
}

/// A choice's row shows the title.
impl AsRef<str> for Arena {
    fn as_ref(&self) -> &str {
        &self.title
    }
}

impl Arena {
    pub fn all(app: &App) -> Result<Vec<Self>> {
        let names = app.names_in("missions")?;
        let mut arenas: Vec<Self> = names.iter().filter_map(|name| Self::load(app, name).ok()).collect();
        arenas.sort_by_key(|arena| arena.name != FIRST_ARENA);
        Ok(arenas)
    }

    pub fn load(app: &App, name: &str) -> Result<Self> {
        let file = app.document("mission", name)?;
        let table = file.get("arena").ok_or_else(|| Error::new(tr!("This mission is no arena.")))?;
        let number = |key: &str| table.get(key).and_then(|node| node.value.number()).unwrap_or_default().ceil() as u32;
        Ok(Self {
            name: name.into(),
            title: app.title_of("mission", name),
            rule: text_at(table, "rule").unwrap_or_default().into(),
            allows_teams: table.get("teams").is_some_and(|teams| teams.value.is_true()),
            ships: table.get("ships").and_then(|ships| Vec::read(ships).ok()).unwrap_or_default(),
            defaults: ArenaRules {
                minutes: number("minutes"),
                kills: number("kills"),
                bots: number("bots"),
                ..ArenaRules::default()
            },
        })
    }

    /// Each ship has its own guns, and nobody starts with missiles.
    pub fn loadout(&self) -> Loadout {
        Loadout::new(self.ships.clone(), Vec::new()).without_racks()
    }
}

#[derive(Default)]
pub struct ArenaScreen {
    arenas: Vec<Arena>,
    chosen: usize,
    rules: ArenaRules,
    loadout: Loadout,
}

impl ArenaScreen {
    /// Takes the chosen arena's own terms, and keeps the player's ship if it is offered there.
    fn take_defaults(&mut self, app: &App, view: &View) -> Result {
        let arena = self.arenas.get(self.chosen).ok_or_else(|| Error::new(tr!("There are no arenas.")))?;
        self.rules = ArenaRules { skill: self.rules.skill, ..arena.defaults.clone() };
        let before = std::mem::replace(&mut self.loadout, arena.loadout());
        self.loadout.adopt(app, view, &before.ship_keys())
    }
}

impl Screen for ArenaScreen {
    fn title(&self) -> String {
        tr!("Arenas").into()
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        if self.arenas.is_empty() {
            self.arenas = Arena::all(app)?;
            self.take_defaults(app, view)?;
        }
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        let Some(arena) = self.arenas.get(self.chosen) else { return Ok(()) };
        if page.button(tr!("Launch")) {
            let carried = self.rules.carried().with("players", vec![Value::from(self.loadout.ship_keys())]).into();
            app.request(Fly { mission: arena.name.clone().into(), carried, ..Fly::default() })?;
        }
        if page.choice(tr!("Arena"), &mut self.chosen, &self.arenas) {
            self.take_defaults(app, page.view)?;
        }
        if let Some(ship) = self.loadout.ship()
            && page.entry(tr!("Ship and weapons"), &app.ship_title(&ship), AMBER)
        {
            app.open(LoadoutScreen::new(self.loadout.clone()));
        }
        self.rules.rows(page, &self.arenas[self.chosen]);
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        if let Some(arena) = self.arenas.get(self.chosen) {
            page.panel(|page| {
                page.heading(&arena.title);
                page.paragraph(&arena.rule, TEXT);
            });
        }
        Ok(())
    }
}
