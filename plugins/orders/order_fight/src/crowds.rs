//! The ships that many pilots pick their targets from, gathered once for all of them.

use rstar::{RTree, primitives::GeomWithData};
use sortie_sdk::prelude::*;
use std::collections::{HashMap, hash_map::Entry};

/// The tree rounds in its own way, so a ship within this many times another's squared distance may be as near.
const SLACK: f64 = 1.0 + 1e-9;

/// Some ships, sorted by where they are.
pub struct Crowd {
    ships: Vec<Object>,
    /// Where each is, with its index.
    tree: RTree<GeomWithData<[f64; 3], usize>>,
}

impl Crowd {
    fn new(view: &View, ships: Vec<Object>) -> Self {
        let spots = ships.iter().enumerate().map(|(index, &ship)| GeomWithData::new(view.position(ship).into(), index));
        Self { tree: RTree::bulk_load(spots.collect()), ships }
    }

    /// So many of those that are wanted, nearest first. Of two that are as near, the earlier in the crowd is first.
    pub fn nearest(&self, view: &View, here: Vector, most: usize, is_wanted: impl Fn(Object) -> bool) -> Vec<Object> {
        let mut found = Vec::new();
        let mut furthest = f64::INFINITY;
        for (spot, squared_distance) in self.tree.nearest_neighbor_iter_with_distance_2(here.into()) {
            if squared_distance > furthest {
                break;
            }
            if is_wanted(self.ships[spot.data]) {
                found.push(spot.data);
                if found.len() == most {
                    furthest = squared_distance * SLACK;
                }
            }
        }
        let distance = |index: usize| (view.position(self.ships[index]) - here).norm();
        found.sort_by(|&one, &other| distance(one).total_cmp(&distance(other)).then(one.cmp(&other)));
        found.into_iter().take(most).map(|index| self.ships[index]).collect()
    }
}

/// What has been gathered so far. It holds only while no ship moves, comes or goes.
#[derive(Default)]
pub struct Crowds {
    is_gone: HashMap<Name, bool>,
    groups: HashMap<Name, Crowd>,
    /// By the number of the side that they fight.
    capitals: HashMap<u32, Crowd>,
}

impl Crowds {
    /// Whether a group has no member left.
    pub fn is_gone(&mut self, game: &Game, view: &View, group: Name) -> Result<bool> {
        match self.is_gone.entry(group) {
            Entry::Occupied(known) => Ok(*known.get()),
            Entry::Vacant(new) => Ok(*new.insert(game.first_named(view, view.text_of(group))? == Object::NONE)),
        }
    }

    /// The members of a group that can be fought.
    pub fn group(&mut self, game: &Game, view: &View, group: Name) -> Result<&Crowd> {
        match self.groups.entry(group) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(new) => {
                let mut members: Vec<Object> = game.shipyard(view)?.members(view, view.text_of(group).into())?.into();
                members.retain(|&member| game.is_valid_target(view, member));
                Ok(new.insert(Crowd::new(view, members)))
            }
        }
    }

    /// The capital ships that a ship's side fights.
    pub fn enemy_capitals(&mut self, game: &Game, view: &View, ship: Object) -> &Crowd {
        self.capitals.entry(game.side_of(view, ship).0).or_insert_with(|| {
            let mut capitals = game.ships.matching(view, |other| other.flags.has(ShipFlags::CAPITAL));
            capitals.retain(|&other| game.are_enemies(view, ship, other) && game.is_valid_target(view, other));
            Crowd::new(view, capitals)
        })
    }
}
