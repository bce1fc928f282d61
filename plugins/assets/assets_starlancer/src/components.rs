//! Which pieces of a big ship can be shot off, and which go together.

use crate::{
    assembly::Assembly,
    formats::shp::{Part, class},
};
use sortie_sdk::{abi::game::hull::MOST_COMPONENTS, prelude::*};

/// What a component is given whose record has no armour. No hit counts on it.
const MOST_ARMOUR: u32 = 1_000_000_000;

/// A component, as a ship's file has it.
#[derive(serde::Serialize)]
pub struct Component<'a> {
    part: &'a str,
    role: &'static str,
    armour: u32,
    exposed: bool,
}

impl Assembly {
    pub fn part(&self, piece: usize) -> &Part {
        self.pieces[piece].part()
    }

    /// The pieces of a piece's own model that have the same number as it. One whose number is 0 is alone.
    fn sharing(&self, piece: usize, number: fn(&Part) -> u32) -> impl Iterator<Item = usize> {
        let own = number(self.part(piece));
        let shares = move |&other: &usize| other == piece || (own != 0 && number(self.part(other)) == own);
        self.model_of(piece).filter(shares)
    }

    /// A piece and those that are linked to it, such as a turret, its barrels and its wreckage.
    pub fn linked(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.sharing(piece, |part| part.link)
    }

    /// The piece whose armour a hit on a piece wears, if any does.
    fn counts_on(&self, piece: usize) -> Option<usize> {
        self.linked(piece).find(|&other| self.part(other).armour > 0 && !self.part(other).is_damaged)
    }

    /// The listed component that a mission is told of when a piece is hit.
    fn reports_as(&self, piece: usize) -> Option<usize> {
        let is_listed = |&other: &usize| self.part(other).is_component;
        match self.part(piece).group {
            0 => self.linked(piece).find(is_listed),
            _ => self.sharing(piece, |part| part.group).find(is_listed),
        }
    }

    fn role(&self, piece: usize) -> &'static str {
        let is_hull = |other: usize| self.part(other).class == class::HULL && !self.part(other).is_damaged;
        match self.part(piece).class {
            _ if self.part(piece).is_damaged => "fitting",
            _ if self.linked(piece).any(is_hull) => "hull",
            class::ENGINE => "engine",
            class::GENERATOR => "generator",
            _ if self.is_of_turret(piece) => "turret",
            _ => "fitting",
        }
    }

    /// Those that missions number, in that order. Then the other pieces that can be hurt, with the hull's first.
    pub fn components(&self) -> Vec<Component<'_>> {
        if !self.model.has_components {
            return Vec::new();
        }
        let (mut pieces, mut others): (Vec<usize>, Vec<usize>) =
            (0..self.pieces.len()).partition(|&piece| self.part(piece).is_component);
        others.retain(|&piece| self.counts_on(piece) == Some(piece));
        others.sort_by_key(|&piece| self.role(piece) != "hull");
        pieces.extend(others);
        pieces.into_iter().take(MOST_COMPONENTS).map(|piece| self.component(piece)).collect()
    }

    fn component(&self, piece: usize) -> Component<'_> {
        let part = self.part(piece);
        let armour = if part.armour == 0 { MOST_ARMOUR } else { part.armour.min(MOST_ARMOUR) };
        Component { part: &self.pieces[piece].name, role: self.role(piece), armour, exposed: part.is_exposed }
    }

    /// What a piece's part of the game's model says of all this. `docs/starlancer.md` has the keys.
    pub fn extras(&self, piece: usize) -> Fields {
        let part = self.part(piece);
        let mut extras = Fields::default()
            .with("class", part.class)
            .with("is_wreckage", part.is_damaged)
            .with("is_targetable", part.is_targetable);
        let assembly = self.linked(piece).next().filter(|_| part.link != 0);
        let indices =
            [("assembly", assembly), ("counts_on", self.counts_on(piece)), ("reports_as", self.reports_as(piece))];
        for (key, index) in indices {
            if let Some(index) = index {
                extras.set(key, index as u32);
            }
        }
        extras
    }
}
