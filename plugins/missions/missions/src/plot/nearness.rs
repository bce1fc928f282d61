//! Whether a ship is near any of a crowd, without measuring the way to each.

use crate::roster::{Member, Roster};
use rstar::{RTree, primitives::GeomWithData};
use sortie_sdk::prelude::*;

/// With no more than this many on either side, measuring the way to each is quicker than sorting them into a tree.
const FEW: usize = 16;
/// The tree rounds in its own way, so it is asked for this many times the distance, and its answers are measured.
const SLACK: f64 = 1.0 + 1e-9;
/// The work of measuring one distance.
const WORK_A_DISTANCE: u64 = 6;
/// The work of putting one ship in the tree, or of looking for its neighbours there.
const WORK_IN_TREE: u64 = 400;

type Spot = GeomWithData<[f64; 3], Object>;

enum Spots {
    List(Vec<Spot>),
    Tree(RTree<Spot>),
}

/// The ships and points that others must be near.
pub struct Crowd {
    spots: Spots,
    within: f64,
}

/// The work of asking of so many ships whether they are near a crowd of so many.
pub fn work(seekers: usize, crowd: usize) -> u64 {
    if seekers.min(crowd) <= FEW {
        WORK_A_DISTANCE * (seekers * crowd) as u64
    } else {
        WORK_IN_TREE * (seekers + crowd) as u64
    }
}

fn present_spots(view: &View, roster: &Roster, members: &[Member]) -> Vec<Spot> {
    let present = roster.entries_of(members).filter(|entry| entry.is_present(view));
    present.map(|entry| Spot::new(view.position(entry.object).into(), entry.object)).collect()
}

impl Crowd {
    /// Those of `members` that any of `seekers` could be near.
    pub fn new(view: &View, roster: &Roster, members: &[Member], seekers: &[Member], within: f64) -> Self {
        let mut spots = present_spots(view, roster, members);
        if seekers.len().min(spots.len()) > FEW {
            keep_in_reach(&mut spots, &present_spots(view, roster, seekers), within * SLACK);
        }
        if seekers.len().min(spots.len()) > FEW {
            Self { spots: Spots::Tree(RTree::bulk_load(spots)), within }
        } else {
            Self { spots: Spots::List(spots), within }
        }
    }

    /// Whether a ship is near any of the crowd but itself.
    pub fn is_near(&self, view: &View, ship: Object) -> bool {
        let here = view.position(ship);
        let is_near = |spot: &Spot| spot.data != ship && (Vector::from(*spot.geom()) - here).norm() <= self.within;
        match &self.spots {
            Spots::List(spots) => spots.iter().any(is_near),
            Spots::Tree(tree) => {
                let reach = self.within * SLACK;
                tree.locate_within_distance(here.into(), reach * reach).any(is_near)
            }
        }
    }
}

/// Drops the spots that are out of reach of the box round the seekers. Two groups are mostly far apart, and that is all.
fn keep_in_reach(spots: &mut Vec<Spot>, seekers: &[Spot], reach: f64) {
    let mut least = Vector::repeat(f64::MAX);
    let mut most = Vector::repeat(f64::MIN);
    for seeker in seekers {
        least = least.inf(&Vector::from(*seeker.geom()));
        most = most.sup(&Vector::from(*seeker.geom()));
    }
    spots.retain(|spot| {
        let at = Vector::from(*spot.geom());
        (0..3).all(|axis| least[axis] - at[axis] <= reach && at[axis] - most[axis] <= reach)
    });
}
