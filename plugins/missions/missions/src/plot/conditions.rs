//! The things that triggers, objectives and scripts wait for.

use super::nearness::{self, Crowd};
use crate::{
    roster::{Entry, Member, Members, Roster},
    seats::is_out,
};
use sortie_sdk::{
    abi::{data::Span, root::Setting},
    prelude::*,
};
use std::cell::LazyCell;

sortie_sdk::choice! {
    pub enum ConditionKind {
        /// The ships have been destroyed.
        Destroyed = "destroyed",
        /// They have been destroyed, or have left.
        Gone = "gone",
        /// One has been hurt.
        Attacked = "attacked",
        /// One is within a distance of something.
        Near = "near",
        /// One has come out of a jump, or to the end of its way.
        Arrived = "arrived",
        /// They have landed.
        Landed = "landed",
        /// Some ticks have passed.
        Timer = "timer",
        /// They have been scanned.
        Scanned = "scanned",
    }
}

impl ConditionKind {
    pub const WORDS: &[&str] = &["destroyed", "gone", "attacked", "near", "arrived", "landed", "timer", "scanned"];
}

sortie_sdk::settings! {
    pub struct ConditionRecord in "mission.trigger" {
        /// What is waited for: destroyed, gone, attacked, near, arrived, landed, scanned or timer, or any event.
        when: Option<Located<String>>,
        /// The ship, flight group or squad that it happens to, or `players`.
        who: Option<Located<String>>,
        /// How many of them it must happen to. It is all for destroyed, gone, landed and scanned, and otherwise one.
        /// For an event, it is how many times it must happen.
        #[setting(range = 1..=1_000_000)]
        count: Option<u32>,
        /// What they must be near.
        to: Option<Located<String>>,
        /// How near.
        #[setting(default = 10_000.0, range = 0.0..=1e12)]
        within: f64,
        /// How long a timer runs.
        #[setting(default = 0)]
        ticks: u32,
        /// What an event's fields must be, as in { by = "players" }.
        r#where: Option<Node>,
        /// Conditions that must all hold.
        all: Vec<Node>,
        /// Conditions of which one must hold.
        any: Vec<Node>,
        /// A condition that must not hold.
        not: Option<Node>,
    }
}

/// The keys of a condition, in each place that has one.
pub fn keys() -> Vec<Setting> {
    let mut keys = Vec::new();
    for scope in ["mission.trigger", "mission.objective.done", "mission.objective.failed"] {
        for key in (ConditionRecord::KEYS)() {
            keys.push(Setting { scope: scope.into(), ..key });
        }
    }
    keys
}

pub struct Condition {
    pub kind: ConditionKind,
    pub who: Members,
    /// What they must be near.
    pub to: Members,
    /// How many of `who` it must happen to, if not the usual number.
    pub count: Option<u32>,
    /// How near they must be, in units.
    pub within: f64,
    /// How long a timer runs.
    pub ticks: u32,
}

impl Condition {
    /// `span` is that of its table.
    pub fn new(kind: ConditionKind, span: Span, record: &ConditionRecord, roster: &mut Roster) -> Result<Self> {
        let members = |name: &Option<Located<String>>, key: &str, is_needed: bool| match name {
            Some(name) => roster.members_at(name),
            None if is_needed => {
                let error = Error::new(format_args!("this needs the key `{key}`"));
                Err(error.help("name a ship, a point or a group.").at(span))
            }
            None => Ok(Members::default()),
        };
        let condition = Self {
            kind,
            who: members(&record.who, "who", kind != ConditionKind::Timer)?,
            to: members(&record.to, "to", kind == ConditionKind::Near)?,
            count: record.count,
            within: record.within,
            ticks: record.ticks,
        };
        condition.ask_for_scans(roster);
        Ok(condition)
    }

    /// Lets the ships be scanned, if that is what it waits for.
    pub fn ask_for_scans(&self, roster: &mut Roster) {
        if self.kind != ConditionKind::Scanned {
            return;
        }
        for &member in self.who.iter() {
            if let Some(place) = roster.place_of(member) {
                roster.entries[place].is_scan_asked_for = true;
            }
        }
    }

    /// How many of `who` there are, less those of waves that will never come.
    fn expected(&self, roster: &Roster) -> usize {
        if roster.called_off == 0 {
            return self.who.len();
        }
        self.who.len() - roster.entries_of(&self.who).filter(|entry| entry.is_called_off).count()
    }

    /// The work of asking whether it holds, beyond that of listing its ships.
    pub fn work(&self) -> u64 {
        nearness::work(self.who.len(), self.to.len())
    }

    /// Whether it holds now. What happened before the tick `since` counts only if it lasts.
    pub fn is_met(&self, game: &Combat, view: &View, roster: &Roster, since: u32) -> bool {
        let needed = match (self.kind, self.count) {
            (ConditionKind::Timer, _) => return view.tick() - since >= self.ticks,
            (ConditionKind::Landed, None) => return self.have_all_landed(game, view, roster),
            (_, Some(count)) => count as usize,
            (ConditionKind::Destroyed | ConditionKind::Gone | ConditionKind::Scanned, None) => self.expected(roster),
            (ConditionKind::Attacked | ConditionKind::Near | ConditionKind::Arrived, None) => 1,
        };
        let crowd = LazyCell::new(|| Crowd::new(view, roster, &self.to, &self.who, self.within));
        let holds_for = |entry: &Entry| match self.kind {
            ConditionKind::Destroyed => entry.is_destroyed,
            ConditionKind::Gone => entry.object != Object::NONE && !entry.is_present(view),
            ConditionKind::Landed => entry.has_landed,
            ConditionKind::Arrived => entry.arrived_on > since,
            ConditionKind::Attacked => was_attacked(game, view, entry.object, since),
            ConditionKind::Near => entry.is_present(view) && crowd.is_near(view, entry.object),
            ConditionKind::Scanned => entry.is_scanned,
            ConditionKind::Timer => false,
        };
        let mut still_needed = needed;
        for (asked, entry) in roster.entries_of(&self.who).enumerate() {
            if still_needed == 0 || still_needed > self.who.len() - asked {
                break;
            }
            if holds_for(entry) {
                still_needed -= 1;
            }
        }
        still_needed == 0
    }

    /// Of `players`, those who are out of the mission are not waited for, so long as somebody has landed.
    fn have_all_landed(&self, game: &Game, view: &View, roster: &Roster) -> bool {
        let has_landed = |member: Member| roster.place_of(member).is_some_and(|place| roster.entries[place].has_landed);
        let is_excused = |member: Member| matches!(member, Member::Seat(seat) if is_out(game, view, seat));
        let mut members = self.who.iter().copied();
        let has_anyone_landed = members.clone().any(has_landed);
        members.all(|member| has_landed(member) || (has_anyone_landed && is_excused(member)))
    }

    /// The nearest thing that a player should make for, to bring it about.
    pub fn goal(&self, view: &View, roster: &Roster, player: Object) -> Option<Object> {
        let members = match self.kind {
            ConditionKind::Near => &self.to,
            ConditionKind::Destroyed | ConditionKind::Gone | ConditionKind::Arrived | ConditionKind::Scanned => {
                &self.who
            }
            ConditionKind::Attacked | ConditionKind::Landed | ConditionKind::Timer => return None,
        };
        let is_seen_to = |entry: &Entry| self.kind == ConditionKind::Scanned && entry.is_scanned;
        let present = roster.entries_of(members).filter(|entry| entry.is_present(view) && !is_seen_to(entry));
        let candidates = present.map(|entry| entry.object).filter(|&object| object != player);
        candidates.min_by(|&one, &other| distance(view, one, player).total_cmp(&distance(view, other, player)))
    }
}

fn was_attacked(game: &Combat, view: &View, ship: Object, since: u32) -> bool {
    game.hulls.get(view, ship).is_some_and(|hull| hull.attacker != Object::NONE && hull.attacked_on >= since)
}

fn distance(view: &View, one: Object, other: Object) -> f64 {
    (view.position(one) - view.position(other)).norm()
}
