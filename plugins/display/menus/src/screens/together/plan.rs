//! What the host has chosen to fly. The party holds it for everyone, so it also lasts from one mission to the next.

use crate::{
    records::field,
    screens::{arena::ArenaRules, difficulty::Difficulty, instant::FightChoices},
};
use serde::{Deserialize, Serialize};
use sortie_sdk::prelude::*;

/// The key of the party's plan that holds a [`Plan`], as TOML. Only games of one version can meet.
const KEY: &str = "menus";

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    Campaign,
    #[default]
    InstantAction,
    EndlessWaves,
    Arena,
    Mission,
}

/// What starts the players' launches.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum LaunchSignal {
    #[default]
    Script,
    Ready,
    Player,
}

/// A player who was ready is no longer so when any of these changes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub mode: Mode,
    /// The number of the host's pilot whose campaign is flown, or 0 if they have none.
    pub pilot: u32,
    /// An index of that campaign's missions. There is none once it is over.
    pub stage: Option<usize>,
    pub fight: FightChoices,
    /// The name of the mission that is the arena.
    pub arena: String,
    pub rules: ArenaRules,
    /// The name of the mission that is flown whole.
    pub mission: String,
    pub difficulty: Difficulty,
    pub launch_signal: LaunchSignal,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub choices: Choices,
    /// While a campaign's mission is being briefed, the index of the stage that the briefing is at.
    pub briefing: Option<usize>,
    /// The id of the last lost flight that the host has carried on from.
    pub accepted_defeat: String,
    /// The host's pilot's story so far.
    #[serde(skip)]
    pub story: Fields,
}

impl Plan {
    /// There is none until the host's menus have made one, and none on a dedicated server.
    pub fn read(fields: &Fields) -> Option<Self> {
        let plan: Self = toml::from_str(fields.get(KEY).text()?).ok()?;
        Some(Self { story: field(fields, "story"), ..plan })
    }

    pub fn to_fields(&self) -> Result<Fields> {
        let mut fields = Fields::default().with(KEY, toml::to_string(self).map_err(Error::new)?);
        // Only an arena checks the ship that a late joiner asks for. Elsewhere they keep their seat's.
        if self.choices.mode != Mode::Arena {
            fields.set("ships", Vec::<Value>::new());
        }
        Ok(fields.with("story", self.story.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_comes_back_whole_and_anything_else_is_none() {
        let choices = Choices { mode: Mode::Arena, stage: Some(3), arena: "a\"\n".into(), ..Choices::default() };
        let plan = Plan { choices, briefing: Some(1), story: Fields::default().with("story", "x"), ..Plan::default() };
        assert!(Plan::read(&plan.to_fields().unwrap()) == Some(plan));
        assert!(Plan::read(&Fields::default().with(KEY, "choices.mode = 'Chess'")).is_none());
        assert!(Plan::read(&Fields::default().with("mission", "arena-rubble")).is_none());
    }

    #[test]
    fn only_an_arena_lets_a_late_joiner_ask_for_a_ship() {
        let ships = |mode: Mode| {
            let plan = Plan { choices: Choices { mode, ..Choices::default() }, ..Plan::default() };
            plan.to_fields().unwrap().get("ships").clone()
        };
        assert!(ships(Mode::Campaign) == Vec::<Value>::new().into() && ships(Mode::Arena) == Value::None);
    }
}
