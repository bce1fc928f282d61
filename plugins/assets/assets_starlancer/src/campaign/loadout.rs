//! What a pilot may fly and carry, which goes by their rank and by the campaign's tier.

use super::{Sources, awards::rank_name, order::Mission};
use crate::{
    catalogue::{self, FIRST_TWIN, FLYABLE, PREFIX},
    munitions,
};
use serde_json::{Value as Json, json};

pub const RELIANT: &str = "reliant";
pub const YAMATO: &str = "yamato";

/// From this mission on, the squadron flies the twins of its types.
const FIRST_OF_TWINS: usize = 14;
/// The mission that only offers one type, and that type.
const STEALTH_MISSION: usize = 23;
const SHROUD: usize = 10;
const JACK_HAMMER: usize = 3;
const MOST_JACK_HAMMERS: usize = 3;

pub struct Tier {
    /// The mission at whose end it begins.
    after: usize,
    /// The id of the string that names it.
    pub title: usize,
    /// The id of the terminal's paragraph on it.
    citation: usize,
    /// How many of the types it offers.
    ships: usize,
    /// The missiles that it adds.
    missiles: &'static [usize],
}

const TIERS: [Tier; 4] = [
    Tier { after: 0, title: 0xFA, citation: 0, ships: 4, missiles: &[0, 2, JACK_HAMMER, 4, 10] },
    Tier { after: 11, title: 0xF9, citation: 238, ships: 7, missiles: &[1, 5, 7] },
    Tier { after: 19, title: 0xF8, citation: 239, ships: 10, missiles: &[8] },
    Tier { after: 21, title: 0xFB, citation: 240, ships: 12, missiles: &[6] },
];

/// The tier that a pilot has once a mission is over.
pub fn tier_after(number: usize) -> &'static Tier {
    TIERS.iter().rfind(|tier| tier.after <= number).unwrap_or(&TIERS[0])
}

impl Sources<'_> {
    /// What the game calls the type with a name or a number, if the install has it.
    pub(super) fn ship(&self, word: impl ToString) -> Option<String> {
        let kind = catalogue::find(&word.to_string()).filter(|kind| self.install.has(&kind.model_file()))?;
        Some(format!("{PREFIX}{}", kind.name))
    }

    fn missile(&self, id: usize) -> Option<String> {
        if munitions::has_missile(self.install, id) { Some(format!("{PREFIX}missile{id}")) } else { None }
    }

    fn missiles(&self, tier: &Tier) -> Vec<String> {
        tier.missiles.iter().filter_map(|&id| self.missile(id)).collect()
    }

    /// Gives a mission's table the keys that say what it offers.
    pub(super) fn add_loadout(&self, table: &mut Json, mission: &Mission) {
        if mission.is_in_kamovs() {
            return;
        }
        let twin = |kind: usize| self.ship(FIRST_TWIN + kind).filter(|_| mission.number >= FIRST_OF_TWINS);
        let kinds = if mission.number == STEALTH_MISSION { SHROUD..SHROUD + 1 } else { 0..TIERS[0].ships };
        table["ships"] = kinds.filter_map(|kind| twin(kind).or(self.ship(kind))).collect();
        table["unlocks"] = json!(mission.number != STEALTH_MISSION);
        let swap = |kind: usize| Some(json!({ "from": self.ship(kind)?, "to": twin(kind)? }));
        table["swaps"] = (0..FLYABLE.len()).filter_map(swap).collect();

        let reached = TIERS.iter().filter(|tier| tier.after < mission.number);
        table["racks"] = reached.flat_map(|tier| self.missiles(tier)).collect();
        let ration = |munition: String| json!({ "munition": munition, "racks": MOST_JACK_HAMMERS });
        table["rations"] = self.missile(JACK_HAMMER).map(ration).into_iter().collect();
    }

    /// Each type past the first tier's comes with a rank, or with its tier if that is sooner.
    pub(super) fn unlocks(&self) -> Vec<Json> {
        let mut unlocks = Vec::new();
        for (number, tier) in TIERS.iter().enumerate().skip(1) {
            let is_reached = self.order.once_past(tier.after);
            for kind in TIERS[number - 1].ships..tier.ships {
                let Some(ship) = self.ship(kind) else { continue };
                let mut ways = vec![format!("rank.{}", rank_name(kind + 1 - TIERS[0].ships))];
                ways.extend(is_reached.clone());
                unlocks.push(json!({ "name": format!("ship{kind}"), "if": ways.join(" or "), "ships": [ship] }));
            }
            if let Some(is_reached) = is_reached {
                unlocks.push(json!({
                    "name": format!("tier{number}"),
                    "if": is_reached,
                    "racks": self.missiles(tier),
                    "citation": self.terminal_string(tier.citation),
                }));
            }
        }
        unlocks
    }
}
