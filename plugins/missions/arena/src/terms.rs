//! The terms that an arena is played on: what the lobby asks for, or else the config, or else the mission's `[arena]`.

use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    command::{Command, Sort},
    export::Provide,
    options,
    prelude::*,
    read::table,
};
use std::rc::Rc;

/// The key of the table in a mission's file, and in what a flight carries.
const TABLE: &str = "arena";
const MOST_MINUTES: f64 = 600.0;
const MOST_KILLS: u32 = 10_000;
const MOST_BOTS: u32 = 8;
const MOST_TEAMS: u32 = 4;
const TICKS_A_MINUTE: f64 = 60.0 * TICKS_PER_SECOND as f64;

sortie_sdk::choice! {
    pub enum Skill {
        Novice = "novice",
        Regular = "regular",
        Ace = "ace",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// How many ticks an arena's round lasts, whatever the lobby or the arena says. With 0 it has no limit.
        #[setting(hidden)]
        ticks: Option<u32>,
        /// The score that wins an arena's round, unless the lobby says. With 0 it has no limit.
        #[setting(range = 0..=MOST_KILLS, hidden)]
        kills: Option<u32>,
        /// How many bots fly in an arena, unless the lobby says.
        #[setting(range = 0..=MOST_BOTS, hidden)]
        bots: Option<u32>,
        /// How many teams an arena has, unless the lobby says. With fewer than 2, each pilot is alone.
        #[setting(range = 0..=MOST_TEAMS, hidden)]
        teams: Option<u32>,
        /// How well an arena's bots fly, unless the lobby says.
        #[setting(hidden)]
        skill: Option<Skill>,
    }

    pub struct ArenaTable in "mission.arena" {
        /// The rule, in a sentence or two for players. The menus list a mission that has this table as an arena.
        #[setting(default = String::new())]
        rule: String,
        /// Whether it may be played in teams.
        #[setting(default = false)]
        teams: bool,
        /// How long a round lasts, unless the players choose. With 0 it has no limit.
        #[setting(default = 6.0, range = 0.0..=MOST_MINUTES)]
        minutes: f64,
        /// The score that wins a round, unless the players choose. With 0 it has no limit.
        #[setting(default = 0, range = 0..=MOST_KILLS)]
        kills: u32,
        /// How many bots fly beside the players, unless they choose. There are never more than eight pilots.
        #[setting(default = 7, range = 0..=MOST_BOTS)]
        bots: u32,
        /// The types of ship that are offered. The first is for a player who chooses none, and bots take each in turn.
        #[setting(default = vec!["petrel".into()], names = "ships")]
        ships: Vec<String>,
    }

    struct Asked in "carried.arena" {
        /// How long the round lasts.
        #[setting(range = 0.0..=MOST_MINUTES)]
        minutes: Option<f64>,
        /// The score that wins it.
        #[setting(range = 0..=MOST_KILLS)]
        kills: Option<u32>,
        /// How many bots fly.
        #[setting(range = 0..=MOST_BOTS)]
        bots: Option<u32>,
        /// How many teams there are.
        #[setting(range = 0..=MOST_TEAMS)]
        teams: Option<u32>,
        /// How well the bots fly.
        skill: Option<Skill>,
    }
}

struct Terms {
    game: Game,
    settings: Settings,
    carried: Node,
}

pub fn provide(host: &Host) -> Result {
    let carried = Node::from_value("", &host.get(options::CARRIED));
    let terms = Rc::new(Terms { game: Game::new(host)?, settings: host.settings()?, carried });
    host.provide("arena", FitterRef::of(terms.clone()))?;

    let help = "The terms that an arena is played on. A limit of 0 is none, and with 0 teams each pilot is alone.";
    let luau_type = "{ title: string, rule: string, ticks: number, kills: number, bots: number, teams: number, \
                     skill: string, ships: { string } }";
    Command::query("arena_terms", help, move |query| terms.settle(query.view))
        .gives_typed(Sort::TABLE, luau_type)
        .provide(host)
}

impl Terms {
    fn settle(&self, view: &View) -> Result<Value> {
        let mission = self.game.shipyard(view)?.mission()?;
        let own: ArenaTable = table(&mission, TABLE)?;
        let asked: Asked = table(&self.carried, TABLE)?;
        let settings = &self.settings;
        if own.ships.is_empty() {
            let span = mission.get(TABLE).map(|node| node.span).unwrap_or_default();
            return Err(Error::new("this arena offers no ship").help("name a type in its `ships`.").at(span));
        }

        let minutes = asked.minutes.unwrap_or(own.minutes);
        let teams = asked.teams.or(settings.teams).filter(|&teams| own.teams && teams >= 2);
        let title = mission.get("title").and_then(|title| title.value.text()).unwrap_or_default();
        let terms = Fields::default()
            .with("title", title.to_owned())
            .with("rule", own.rule)
            .with("ticks", settings.ticks.unwrap_or((minutes * TICKS_A_MINUTE).ceil() as u32))
            .with("kills", asked.kills.or(settings.kills).unwrap_or(own.kills))
            .with("bots", asked.bots.or(settings.bots).unwrap_or(own.bots))
            .with("teams", teams.unwrap_or(0))
            .with("skill", asked.skill.or(settings.skill).unwrap_or(Skill::Regular).value())
            .with("ships", own.ships.value());
        Ok(terms.into())
    }
}

/// Terms that make no sense keep an arena from loading, as its round would never end.
impl Fitter for Terms {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        if self.game.shipyard(world)?.mission()?.get(TABLE).is_some() {
            self.settle(world)?;
        }
        Ok(())
    }
}
