//! Ranks, medals and ribbons.

use super::{IS_RESCUED, Sources};
use serde_json::{Value as Json, json};
use sortie_sdk::{prelude::*, words::spoken};

struct Rank {
    /// The kills of a whole career that earn it.
    kills: u32,
    /// The id of the string that names it.
    title: usize,
}

const RANKS: [Rank; 9] = [
    Rank { kills: 0, title: 0x55C },
    Rank { kills: 35, title: 0xED },
    Rank { kills: 72, title: 0xEE },
    Rank { kills: 115, title: 0x1BD },
    Rank { kills: 150, title: 0x1BE },
    Rank { kills: 200, title: 0x1BF },
    Rank { kills: 255, title: 0x1C0 },
    Rank { kills: 275, title: 0xF0 },
    Rank { kills: 300, title: 0x1C1 },
];

struct Medal {
    mission: usize,
    /// Its movie is named after it.
    name: &'static str,
    /// The colour of its ribbon here.
    colour: &'static str,
}

const MEDALS: [Medal; 6] = [
    Medal { mission: 6, name: "silver", colour: "#aab4c0" },
    Medal { mission: 11, name: "black eagle", colour: "#30343c" },
    Medal { mission: 16, name: "valour", colour: "#b03030" },
    Medal { mission: 21, name: "legion", colour: "#7a3fa0" },
    Medal { mission: 23, name: "navy_cross", colour: "#23407a" },
    Medal { mission: 27, name: "medal_of_honour", colour: "#5aa6d8" },
];

/// The missions that end the chapters. Each gives a ribbon.
pub const CHAPTER_ENDS: [usize; 5] = [7, 11, 19, 21, 25];

// The ids of the terminal's paragraphs on the first of each. Those on the others follow.
const FIRST_PROMOTION: usize = 230;
const FIRST_MEDAL: usize = 205;
const FIRST_RIBBON: usize = 211;

const WHITE: &str = "#f0e6c8";
const GREEN: &str = "#3f7a4a";

/// What saves call a rank, from 0.
pub fn rank_name(rank: usize) -> String {
    format!("rank{rank}")
}

/// What saves call the medal with an index.
pub fn medal_name(index: usize) -> String {
    format!("medal{}", index + 1)
}

impl Sources<'_> {
    pub(super) fn ranks(&self) -> Vec<Json> {
        let mut ranks = Vec::new();
        for (number, rank) in RANKS.iter().enumerate() {
            let promotion = number.checked_sub(1);
            ranks.push(json!({
                "name": rank_name(number),
                "title": self.string(rank.title).unwrap_or_else(|| tr!("Rank {number}", number = number + 1)),
                "if": format!("total_kills >= {}", rank.kills),
                "citation": promotion.and_then(|promotion| self.terminal_string(FIRST_PROMOTION + promotion)),
            }));
        }
        ranks
    }

    /// The medals, and then the ribbons.
    pub(super) fn medals(&self) -> Vec<Json> {
        let mut medals = Vec::new();
        for (index, medal) in MEDALS.iter().enumerate() {
            let Some(mission) = self.order.end_of(medal.mission) else { continue };
            medals.push(json!({
                "name": medal_name(index),
                "title": spoken(medal.name),
                "text": mission.title(),
                "if": format!("won and after.{} and fact.sl_rating == 4 and not {IS_RESCUED}", mission.name),
                "ribbon": [medal.colour, WHITE, medal.colour],
                "citation": self.terminal_string(FIRST_MEDAL + index),
                "movie": self.movie_name(&format!("new_{}", medal.name)),
            }));
        }
        for (index, number) in CHAPTER_ENDS.into_iter().enumerate() {
            let Some(mission) = self.order.end_of(number) else { continue };
            // It has as many white stripes as its number.
            let stripes: Vec<&str> = [GREEN, WHITE].into_iter().cycle().take(2 * index + 3).collect();
            medals.push(json!({
                "name": format!("ribbon{}", index + 1),
                "title": tr!("Campaign ribbon {number}", number = index + 1),
                "text": mission.title(),
                "if": format!("won.{}", mission.name),
                "ribbon": stripes,
                "citation": self.terminal_string(FIRST_RIBBON + index),
            }));
        }
        medals
    }
}
