//! What a campaign gives a mission and takes from it, all as facts. The manual: `docs/starlancer-missions.md`.

use crate::{
    executor::{Executor, values},
    rules::{self, kind},
    wing::{Wing, with_commas},
};
use sortie_sdk::{
    events::{Destroyed, Ejected},
    options,
    prelude::*,
    state::StateWriter,
};
use std::collections::{BTreeMap, BTreeSet};

/// The variables that the original and its missions use.
const USED_VARIABLES: usize = 38;
/// Those that each attempt starts afresh, or that the game keeps up to date.
const OF_ONE_ATTEMPT: [usize; 11] = [0, 1, 3, 4, 9, 10, 14, 15, 28, 34, 37];
const RATING: usize = 14;
const LAST_RATING: usize = 27;
const OBJECTIVES_MET: usize = 28;

/// The least rating that wins a mission by itself: a partial success. In a campaign any but a total failure does.
const PASS: i32 = 2;
const CAMPAIGNS_PASS: i32 = 0;
/// A pilot's career is over when they are rescued for this time.
const LAST_RESCUE: u32 = 3;

/// How a mission ended for the players. Of several players' endings, the first here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Landed,
    /// The script said that it was over.
    Over,
    Rescued,
    Captured,
    /// They were sent home for killing a friend.
    Recalled,
    Killed,
    /// The script cut it short.
    Terminated,
}

impl Ending {
    /// The ending of a seat that is lost for a cause.
    pub fn of_loss(cause: &str) -> Self {
        match cause {
            "rescued" => Self::Rescued,
            "captured" => Self::Captured,
            "recalled" => Self::Recalled,
            _ => Self::Killed,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Landed => "landed",
            Self::Over => "over",
            Self::Rescued => "rescued",
            Self::Captured => "captured",
            Self::Recalled => "recalled",
            Self::Killed => "killed",
            Self::Terminated => "terminated",
        }
    }
}

sortie_sdk::events! {
    /// A retail mission has ended.
    pub struct RetailEnding = "retail_ending" in Presentation {
        /// `landed`, `over`, `rescued`, `captured`, `recalled`, `killed` or `terminated`.
        ending: String,
        /// Its script's rating, from -1 for a total failure to 4 for a success with a bonus.
        rating: i32,
        /// The first seat's kills, as the original counts them.
        kills: u32,
        /// The numbers of the wing's pilots who died, with commas between.
        dead: String,
    }
}

/// The facts that the flight was given.
pub struct Carried {
    facts: Node,
    pub wing: Wing,
}

impl Carried {
    pub fn read(host: &Host) -> Self {
        let facts = Node::from_value("", &host.get(options::CARRIED)).get("facts").cloned().unwrap_or_default();
        let mut carried = Self { facts, wing: Wing::default() };
        carried.wing = Wing::read(carried.fact("sl_wing"), carried.fact("sl_spares"));
        carried
    }

    fn fact(&self, name: &str) -> &str {
        self.facts.get(name).and_then(|fact| fact.value.text()).unwrap_or_default()
    }

    pub fn is_campaign(&self) -> bool {
        self.fact("sl_campaign") == "true"
    }

    pub fn variable(&self, number: usize) -> Option<u32> {
        if number >= USED_VARIABLES || OF_ONE_ATTEMPT.contains(&number) {
            return None;
        }
        self.fact(&format!("sl_v{number}")).parse().ok().map(i32::cast_unsigned)
    }
}

/// What the campaign will be told of the fight.
#[derive(Default)]
pub struct Tally {
    /// The kills of each seat that has any.
    kills: BTreeMap<usize, u32>,
    /// The records of the wing's ships that were lost with their pilots.
    dead: BTreeSet<usize>,
}

impl Tally {
    pub fn write_state(&self, state: &mut StateWriter) {
        state.list(&self.kills, |state, (&seat, kills)| {
            state.count(seat).plain(kills);
        });
        state.list(&self.dead, |state, &record| {
            state.count(record);
        });
    }
}

impl Executor<'_> {
    /// It must hear of an ejection before the pod takes its ship's record.
    pub fn count_losses(&mut self, event: &Event) {
        if let Some(Destroyed { ship, by }) = Destroyed::from_event(event)
            && let Some(record) = self.record_of(ship)
        {
            let row = self.game.ships.read(self.world, ship);
            let is_worthy = row.class == Name::new("fighter") || kind::WORTH_A_KILL.contains(&self.roster.kind(record));
            if is_worthy
                && row.side == Side::HOSTILE
                && let Some(seat) = self.game.seat_of(self.world, by)
            {
                *self.state.tally.kills.entry(seat).or_default() += 1;
            }
            // A hulk whose pilot has left it is no longer its record's object.
            if self.roster.is_in_players_wing(record)
                && !self.roster.is_player(record)
                && self.object(record) == Some(ship)
            {
                self.state.tally.dead.insert(record);
            }
        } else if let Some(Ejected { ship, .. }) = Ejected::from_event(event)
            && let Some(record) = self.record_of(ship)
        {
            self.state.tally.dead.remove(&record);
        }
    }

    /// Tells the campaign how the mission went, and says whether it is a win.
    pub fn conclude(&mut self, ending: Ending, variables: &[u32]) -> bool {
        let carried = &self.roster.carried;
        let is_campaign = carried.is_campaign();
        let rescues =
            carried.fact("sl_rescues").parse::<u32>().unwrap_or(0).saturating_add((ending == Ending::Rescued).into());
        let rating = variables[RATING].cast_signed();
        let has_come_through = match ending {
            Ending::Landed | Ending::Over => true,
            Ending::Rescued => is_campaign && rescues < LAST_RESCUE,
            _ => false,
        };
        let is_won = has_come_through && rating >= if is_campaign { CAMPAIGNS_PASS } else { PASS };

        let kills_of = |seat: usize| self.state.tally.kills.get(&seat).copied().unwrap_or(0);
        let kills = kills_of(0);
        let all_kills = with_commas((0..self.world.seat_count().max(1)).map(kills_of));
        let pilots = self.state.tally.dead.iter().filter_map(|&record| self.state.cast.pilots[record]);
        let pilots: Vec<usize> = pilots.collect();
        let mut wing = carried.wing.clone();
        wing.replace(&pilots);
        let dead = with_commas(pilots);
        self.world.announce(RetailEnding { ending: ending.word().into(), rating, kills, dead: dead.clone() });

        self.remember("sl_ending", ending.word());
        self.remember("sl_rating", rating);
        self.remember("sl_objectives_met", variables[OBJECTIVES_MET] != 0);
        self.remember("sl_rescues", rescues);
        self.remember("sl_kills", all_kills);
        self.remember("sl_dead", dead);
        self.remember("sl_wing", with_commas(wing.pilots));
        self.remember("sl_spares", with_commas(wing.spares));
        let is_recorded = is_won && self.roster.number != rules::TWO_PART_MISSION;
        for number in (0..USED_VARIABLES).filter(|number| !OF_ONE_ATTEMPT.contains(number)) {
            let value = if number == LAST_RATING && is_recorded { rating } else { variables[number].cast_signed() };
            self.remember(&format!("sl_v{number}"), value);
        }
        is_won
    }

    fn remember(&mut self, name: &str, value: impl ToString) {
        if self.has_command("remember") {
            self.tell("remember", values![name.to_owned(), value.to_string()]);
        }
    }
}
