//! The rules in a campaign's file. The menus declare and read the keys that are only shown.

use crate::condition::Condition;
use sortie_sdk::{
    abi::root::{Form, Setting},
    prelude::*,
    settings::Keys,
};
use std::collections::{BTreeMap, HashMap};

sortie_sdk::settings! {
    pub struct CampaignFile in "campaign" {
        /// Its name for players.
        title: String,
        /// The names of the ships that, once destroyed, are left out of every later mission.
        carries: Vec<Located<String>>,
        /// The paths of scripts that run in each of its missions.
        #[setting(names = "paths")]
        scripts: Vec<String>,
        /// Files in rooms/, whose news, talk and database are added to its own in this order.
        #[setting(names = "rooms")]
        rooms: Vec<String>,
        /// The text that each fact has until a script changes it.
        facts: Facts,
        /// A fact in which a script gives the player's kills in a flight, in place of the game's count. With several
        /// players it has each seat's, with commas between.
        kills: Option<String>,
        /// Whether winning the last mission again takes the place of the flight that counted.
        #[setting(default = false)]
        retakes: bool,
        /// What a pilot of Sortie 0.1.0 needs, if the campaign has changed since.
        former: Former,
        /// What a win is worth.
        score: Scoring,
        /// Its missions. The first is flown first.
        mission: Vec<MissionRecord>,
        /// The ways in which it can end.
        ending: Vec<Ending>,
        /// Its ranks, from the lowest to the highest.
        rank: Vec<Award>,
        /// Its medals.
        medal: Vec<Award>,
        /// The ships and munitions that have to be earned.
        unlock: Vec<Award>,
        /// The pilots whose kills are counted beside the player's.
        wingman: Vec<Wingman>,
    }

    pub struct Former in "campaign.former" {
        /// The missions, in the order that they had then.
        order: Vec<Located<String>>,
        /// The facts that such a pilot is given, unless they have them.
        facts: Facts,
    }

    pub struct Scoring in "campaign.score" {
        /// The points for winning.
        #[setting(default = 1000)]
        win: u32,
        /// The points for each of the player's kills.
        #[setting(default = 100)]
        kill: u32,
        /// The points for each objective that is done.
        #[setting(default = 250)]
        objective: u32,
        /// The points for each bonus objective that is done.
        #[setting(default = 500)]
        bonus: u32,
        /// The points for each second by which a flight beats its mission's `par`.
        #[setting(default = 5)]
        second: u32,
        /// The points that are taken off for each wingman who is destroyed.
        #[setting(default = 300)]
        loss: u32,
        /// What the sum is multiplied by on easy.
        #[setting(default = 0.75, range = 0.0..=100.0)]
        easy: f64,
        /// What the sum is multiplied by on hard.
        #[setting(default = 1.5, range = 0.0..=100.0)]
        hard: f64,
    }

    pub struct MissionRecord in "campaign.mission" {
        /// A file in missions/.
        #[setting(names = "missions")]
        name: Located<String>,
        /// The file in missions/ that several players fly in its place.
        #[setting(names = "missions")]
        with_several: Option<String>,
        /// Whether it is a later part of the mission before it. It is flown straight after that, they count together,
        /// and a defeat goes back to the first part.
        #[setting(default = false)]
        continues: bool,
        /// What `next` and conditions call it, if not its name.
        id: Option<Located<String>>,
        /// The mission or ending that a win leads to, or a list of which the first that holds is taken. With none, the
        /// next mission in the file follows.
        next: Routes,
        /// The same, for a defeat. With none, the mission has to be won.
        on_defeat: Routes,
        /// The file in briefings/ that has its `map` and its stages.
        #[setting(names = "briefings")]
        briefing: Option<String>,
        /// The seconds within which a win scores more.
        #[setting(default = 0)]
        par: u32,
    }

    pub struct Route in "campaign.mission.next" {
        /// The condition on which it is taken.
        r#if: Option<Condition>,
        /// A mission or an ending.
        to: Located<String>,
    }

    pub struct Ending in "campaign.ending" {
        /// What `next` and `on_defeat` call it.
        name: Located<String>,
    }

    pub struct Award in "campaign.rank" {
        /// What saves and conditions call it.
        name: Located<String>,
        /// The condition on which it is given. With none, every pilot has it.
        r#if: Option<Condition>,
    }

    pub struct Wingman in "campaign.wingman" {
        /// The name of their ship in the missions.
        name: Located<String>,
        /// The kills that they start with.
        #[setting(default = 0)]
        kills: u32,
    }

    pub struct Conditional in "radio.line" {
        /// A campaign's condition. Between missions, this is left out unless it holds.
        r#if: Option<Condition>,
    }
}

/// The tables of the menus' that may have an `if`.
const SHOWN_TABLES: [&str; 16] = [
    "briefing.map",
    "briefing.stage",
    "briefing.stage.map",
    "room.news",
    "room.talk",
    "campaign.mission.map",
    "campaign.mission.stage",
    "campaign.mission.stage.map",
    "campaign.mission.movie",
    "campaign.mission.debriefing",
    "campaign.ending.epilogue",
    "campaign.ending.movie",
    "campaign.ending.credits",
    "campaign.wingman",
    "campaign.news",
    "campaign.talk",
];

pub const KEYS: Keys = || {
    let in_scope =
        |keys: Keys, scope: &'static str| keys().into_iter().map(move |key| Setting { scope: scope.into(), ..key });
    let own = [
        CampaignFile::KEYS,
        Former::KEYS,
        Scoring::KEYS,
        MissionRecord::KEYS,
        Route::KEYS,
        Ending::KEYS,
        Award::KEYS,
        Wingman::KEYS,
        Conditional::KEYS,
    ];
    let mut all: Vec<Setting> = own.iter().flat_map(|keys| keys()).collect();
    all.extend(in_scope(Route::KEYS, "campaign.mission.on_defeat"));
    all.extend(in_scope(Award::KEYS, "campaign.medal"));
    all.extend(in_scope(Award::KEYS, "campaign.unlock"));
    for scope in SHOWN_TABLES {
        all.extend(in_scope(Conditional::KEYS, scope));
    }
    all
};

/// A name as saves keep it. The game ignores letter case, and reads `-` as `_`.
pub fn key(name: &str) -> String {
    name.to_ascii_lowercase().replace('-', "_")
}

/// Texts by their names.
#[derive(Clone, Debug, Default)]
pub struct Facts(pub BTreeMap<String, String>);

impl Read for Facts {
    fn describe(setting: &mut Setting) {
        setting.form = Form::TABLE;
    }

    fn read(node: &Node) -> Result<Self> {
        let mut facts = BTreeMap::new();
        for fact in &node.children {
            let Some(text) = fact.value.text() else {
                return Err(Error::new("a fact is a text").help("put it in quotes.").at(fact.span));
            };
            facts.insert(fact.key.to_string(), text.to_owned());
        }
        Ok(Self(facts))
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}

/// Where a mission can lead. A bare name is one route with no condition.
#[derive(Clone, Debug, Default)]
pub struct Routes(pub Vec<Route>);

impl Read for Routes {
    fn describe(setting: &mut Setting) {
        setting.form = Form::ANY;
    }

    fn read(node: &Node) -> Result<Self> {
        if node.value.text().is_some() {
            return Ok(Self(vec![Route { r#if: None, to: Located::read(node)? }]));
        }
        if !node.is_list() || !node.children.iter().all(Node::is_table) {
            let help = "write a name in quotes, or a list such as [{ if = \"fact.a\", to = \"b\" }, { to = \"c\" }].";
            return Err(Error::new("this does not say where the mission leads").help(help).at(node.span));
        }
        Ok(Self(Vec::read(node)?))
    }

    fn absent() -> Option<Self> {
        Some(Self::default())
    }
}

/// Where a pilot can be in a campaign. Each holds an index of the file's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Mission(usize),
    Ending(usize),
    /// Past the last mission, with no ending of its own.
    Over,
}

/// A campaign's file, with its missions and endings found by their names.
pub struct Rules {
    pub file: CampaignFile,
    /// What each mission is called. Where one is flown twice and has no `id`, the second is `NAME#2`.
    pub ids: Vec<String>,
    steps: HashMap<String, Step>,
}

impl Rules {
    pub fn read(node: &Node) -> Result<Self> {
        let mut rules = Self { file: CampaignFile::read(node)?, ids: Vec::new(), steps: HashMap::new() };
        let mut uses: HashMap<String, u32> = HashMap::new();
        for (index, mission) in rules.file.mission.iter().enumerate() {
            let mut id = mission.id.as_ref().unwrap_or(&mission.name).clone();
            let count = uses.entry(key(&id.value)).or_default();
            *count += 1;
            if *count > 1 && mission.id.is_none() {
                id.value = format!("{}#{count}", id.value);
            }
            add_step(&mut rules.steps, &id, Step::Mission(index))?;
            rules.ids.push(id.value);
        }
        for (index, ending) in rules.file.ending.iter().enumerate() {
            add_step(&mut rules.steps, &ending.name, Step::Ending(index))?;
        }
        Ok(rules)
    }

    pub fn find(&self, name: &str) -> Option<Step> {
        self.steps.get(&key(name)).copied()
    }

    pub fn find_mission(&self, name: &str) -> Option<usize> {
        match self.find(name)? {
            Step::Mission(index) => Some(index),
            _ => None,
        }
    }

    pub fn name_of(&self, step: Step) -> Option<&str> {
        match step {
            Step::Mission(index) => Some(&self.ids[index]),
            Step::Ending(index) => Some(&self.file.ending[index].name.value),
            Step::Over => None,
        }
    }

    /// The names of all its missions and endings.
    pub fn step_names(&self) -> Vec<&str> {
        let endings = self.file.ending.iter().map(|ending| ending.name.value.as_str());
        self.ids.iter().map(String::as_str).chain(endings).collect()
    }

    /// The mission at an index, if the list is so long.
    pub fn step_at(&self, index: usize) -> Step {
        if index < self.ids.len() { Step::Mission(index) } else { Step::Over }
    }

    /// Whether a later part follows the mission at an index.
    pub fn is_continued(&self, index: usize) -> bool {
        self.file.mission.get(index + 1).is_some_and(|next| next.continues)
    }

    pub fn first_part_of(&self, index: usize) -> usize {
        self.file.mission[..=index].iter().rposition(|mission| !mission.continues).unwrap_or(0)
    }

    /// The ids of the missions, in the order that a count of wins goes by.
    pub fn former_order(&self) -> Vec<&str> {
        if self.file.former.order.is_empty() {
            return self.ids.iter().map(String::as_str).collect();
        }
        self.file.former.order.iter().map(|id| id.value.as_str()).collect()
    }
}

fn add_step(steps: &mut HashMap<String, Step>, name: &Located<String>, step: Step) -> Result {
    if steps.insert(key(&name.value), step).is_some() {
        let problem = Error::new(format_args!("another mission or ending is called {:?}", name.value));
        return Err(problem.help("give this one another name, or another `id`.").at(name.span));
    }
    Ok(())
}
