//! The pilots by name, and what sets each apart.

use sortie_sdk::prelude::*;

/// The pilot of a ship that names none, unless the original's is wanted.
pub const DUELLIST: &str = "duellist";

/// How a pilot goes about a small target.
#[derive(Clone, Copy, PartialEq)]
pub enum Tactic {
    /// Turns with it, and gets on its tail.
    Duel,
    /// Dives through on afterburner, and is far away before turning back.
    Slash,
    /// Keeps the nose on it, whatever comes back.
    Brawl,
    /// Keeps the tail gun toward it.
    ShowTail,
    /// Sends missiles from far off, and runs when it comes near.
    Snipe,
    /// Hides behind a friend.
    Tend,
    /// Creeps up behind it under a cloak.
    Stalk,
    /// Circles it, so that the turrets bear.
    Orbit,
    /// Spirals in with the rest of the swarm.
    Swarm,
}

pub struct Style {
    pub name: &'static str,
    pub tactic: Tactic,
    /// How many ships fly together and share a target.
    pub wing_size: usize,
    /// Whether it breaks away from shots, missiles and beams.
    pub dodges: bool,
    /// How many times it runs for it when it is hurt.
    pub retreats: u32,
    /// Whether it leaves its own work for a player who comes after it.
    pub turns_on_players: bool,
}

const PLAIN: Style =
    Style { name: DUELLIST, tactic: Tactic::Duel, wing_size: 1, dodges: true, retreats: 1, turns_on_players: true };

pub const STYLES: [Style; 10] = [
    Style { wing_size: 2, ..PLAIN },
    Style { name: "slasher", tactic: Tactic::Slash, wing_size: 2, retreats: 0, ..PLAIN },
    Style { name: "brawler", tactic: Tactic::Brawl, dodges: false, retreats: 0, ..PLAIN },
    Style { name: "bomber", tactic: Tactic::ShowTail, retreats: 0, turns_on_players: false, ..PLAIN },
    Style { name: "sniper", tactic: Tactic::Snipe, ..PLAIN },
    Style { name: "tender", tactic: Tactic::Tend, retreats: 0, ..PLAIN },
    Style { name: "stalker", tactic: Tactic::Stalk, retreats: 0, ..PLAIN },
    Style { name: "gunboat", tactic: Tactic::Orbit, dodges: false, retreats: 0, ..PLAIN },
    Style { name: "swarmer", tactic: Tactic::Swarm, wing_size: 8, dodges: false, retreats: 0, ..PLAIN },
    // Every one of these pilots commands a capital ship alike, so a captain only differs in a small one.
    Style { name: "captain", tactic: Tactic::Brawl, dodges: false, retreats: 0, turns_on_players: false, ..PLAIN },
];

/// How the autopilot flies.
pub const PERSON: Style = Style { retreats: u32::MAX, ..PLAIN };

impl Style {
    pub fn cloaks(&self) -> bool {
        self.tactic == Tactic::Stalk
    }

    /// The style of the pilot with this name, if it is one of these.
    pub fn of(pilot: Name) -> Option<&'static Self> {
        const NAMES: [Name; STYLES.len()] = {
            let mut names = [Name::NONE; STYLES.len()];
            let mut index = 0;
            while index < names.len() {
                names[index] = Name::new(STYLES[index].name);
                index += 1;
            }
            names
        };
        NAMES.iter().position(|&name| name == pilot).map(|index| &STYLES[index])
    }
}
