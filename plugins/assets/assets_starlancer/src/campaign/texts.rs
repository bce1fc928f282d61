//! Debriefings, news and the credits. The tables here only have the ids of their texts, which are the owner's.

use super::{
    IS_LAST_RESCUE, IS_RESCUED, Sources, is_career_over, loadout,
    order::{Mission, Part},
};
use crate::formats::spr;
use serde_json::{Value as Json, json};
use sortie_sdk::prelude::*;

// The ids of the terminal's paragraphs for a pilot who has been rescued. The last is for the first of three times.
const OBJECTIVES_MET: usize = 0x720;
const OBJECTIVES_MISSED: usize = 0x721;
const FIRST_RESCUE: usize = 227;
/// The id of the game's word for a tier.
const TIER_LABEL: usize = 0xE9;
const NEWS_PICTURES: &str = "newsrep.spr";

/// The cells of each row of a table, after its headings.
fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|row| row.split(',').collect())
}

/// The ids in a cell such as `378 380-382`.
fn ids(cell: &str) -> impl Iterator<Item = usize> {
    let range = |word: &str| {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        Some(first.parse().ok()?..=last.parse().ok()?)
    };
    cell.split(' ').filter_map(range).flatten()
}

impl Sources<'_> {
    pub(super) fn terminal_string(&self, id: usize) -> Option<String> {
        self.terminal_strings.get(id).cloned()
    }

    fn terminal_texts(&self, cell: &str) -> Vec<String> {
        ids(cell).filter_map(|id| self.terminal_string(id)).collect()
    }

    pub(super) fn debriefing(&self, mission: &Mission) -> Vec<Json> {
        let mut paragraphs = Vec::new();
        let mut add = |condition: &str, text: Option<String>| {
            if let Some(text) = text {
                paragraphs.push(json!({ "if": condition, "text": text }));
            }
        };
        let own_row = rows(include_str!("debriefings.csv")).find(|row| row[0].parse() == Ok(mission.number));
        if let Some(row) = own_row.filter(|_| mission.part != Part::First) {
            for (rating, cell) in row[1..].iter().enumerate() {
                for text in self.terminal_texts(cell) {
                    add(&format!("won and fact.sl_rating == {rating} and not {IS_RESCUED}"), Some(text));
                }
            }
        }
        let is_picked_up = format!("(won and {IS_RESCUED} or {IS_LAST_RESCUE})");
        add(&format!("{is_picked_up} and fact.sl_objectives_met"), self.terminal_string(OBJECTIVES_MET));
        add(&format!("{is_picked_up} and not fact.sl_objectives_met"), self.terminal_string(OBJECTIVES_MISSED));
        for earlier in 0..3 {
            let condition = format!("{is_picked_up} and fact.sl_rescues == {}", earlier + 1);
            add(&condition, self.terminal_string(FIRST_RESCUE + earlier));
        }
        let tier = self.string(TIER_LABEL).zip(self.string(loadout::tier_after(mission.number).title));
        add("won", tier.map(|(label, title)| format!("{}: {title}", label.trim_end_matches([':', ' ']))));
        let warning = tr!("If you accept this, your career is over.");
        add(&format!("failed and {}", is_career_over()), Some(warning.into()));
        paragraphs
    }

    fn news_pictures(&self) -> Vec<usize> {
        let Ok(Some(file)) = self.install.member(NEWS_PICTURES) else { return Vec::new() };
        spr::Set::read(&file.bytes()).map(|set| set.shapes().collect()).unwrap_or_default()
    }

    pub(super) fn news(&self) -> Vec<Json> {
        let pictures = self.news_pictures();
        let story = |row: Vec<&str>| {
            let [mission, title, paragraphs, picture, movie] = row[..] else { return None };
            let picture = picture.parse().ok().filter(|shape| pictures.contains(shape));
            Some(json!({
                "if": self.order.once_past(mission.parse().ok()?)?,
                "title": self.terminal_texts(title).pop()?,
                "text": self.terminal_texts(paragraphs).join("\n\n"),
                "picture": picture.map(|shape| format!("starlancer/{NEWS_PICTURES}/{shape}.png")),
                "movie": self.movie_name(movie),
            }))
        };
        rows(include_str!("news.csv")).filter_map(story).collect()
    }

    pub(super) fn credits(&self) -> Vec<Json> {
        let texts = |cell: &str| ids(cell).filter_map(|id| self.string(id)).collect::<Vec<_>>();
        let mut credits = Vec::new();
        for row in rows(include_str!("credits.csv")) {
            let names = texts(row[1]);
            if !names.is_empty() {
                credits.push(json!({ "title": texts(row[0]).join(" "), "names": names }));
            }
        }
        credits
    }
}
