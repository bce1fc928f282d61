//! Every solid ship's path through one step, and the questions that can be asked of that.

use crate::{
    box_tree::{BoxTree, NumberedBox, swept_box},
    occupancy::Occupancy,
    shapes::ShapeCache,
    solid::{MovingBall, Solid},
};
use parry3d::bounding_volume::Aabb;
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Misses, Sweep},
        space::TICKS_PER_STEP,
    },
    prelude::*,
    state::StateWriter,
};
use std::{
    collections::BTreeMap,
    sync::{Mutex, OnceLock, PoisonError},
};

/// If there are targets within this distance, further ones are not looked for.
const MELEE_RANGE: f64 = 100_000.0;

/// Which valid targets a search is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Targets {
    OnSide(Side),
    EnemiesOf(Side),
}

impl Targets {
    #[inline]
    fn include(self, ship: &Ship) -> bool {
        let is_on_wanted_side = match self {
            Self::OnSide(side) => ship.side == side,
            Self::EnemiesOf(side) => side.fights(ship.side),
        };
        is_on_wanted_side && ship.is_valid_target()
    }
}

#[derive(Default)]
pub struct Snapshot {
    /// The tick on which the step began.
    tick: u32,
    /// In slot order.
    pub solids: Vec<Solid>,
    /// For each slot, the index of its solid.
    index_of_slot: Vec<u32>,
    /// The boxes round the solids' paths, numbered by slot.
    paths: BoxTree,
    /// Trees of some targets' paths alone, each made when it is first needed.
    target_paths: Mutex<BTreeMap<Targets, BoxTree>>,
    /// Made for the step's first sweep.
    occupancy: OnceLock<Occupancy>,
}

fn numbered_path(solid: &Solid) -> NumberedBox {
    NumberedBox { number: solid.object.slot, bounds: solid.path_box() }
}

impl Snapshot {
    /// Becomes the snapshot of the step that begins on this tick.
    pub fn retake(&mut self, game: &Game, view: &View, shapes: &mut ShapeCache) {
        self.tick = view.tick();
        self.solids.clear();
        for (object, ship) in game.ships.iter(view) {
            if ship.kind != Name::NONE && !ship.flags.has(ShipFlags::INTANGIBLE) {
                self.solids.push(Solid::new(view, object, ship, shapes));
            }
        }
        self.index_solids(view.slots());
    }

    fn index_solids(&mut self, slots: usize) {
        self.index_of_slot.resize(slots, 0);
        for (index, solid) in self.solids.iter().enumerate() {
            self.index_of_slot[solid.object.slot as usize] = index as u32;
        }
        self.paths.renew(self.solids.iter().map(numbered_path).collect());
        self.target_paths = Mutex::default();
        self.occupancy = OnceLock::new();
    }

    /// Sends a solid somewhere else for the rest of the step.
    pub fn redirect(&mut self, index: usize, to: Vector) {
        let solid = &mut self.solids[index];
        solid.next.translation.vector = to;
        self.paths.set(numbered_path(solid));
        self.occupancy = OnceLock::new();
    }

    /// Writes all that its answers depend on. What it makes when first asked follows from this.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.tick).list(&self.solids, |state, solid| solid.write_state(state));
        self.paths.write_state(state);
    }

    #[inline]
    fn solid_in_slot(&self, slot: u32) -> &Solid {
        &self.solids[self.index_of_slot[slot as usize] as usize]
    }

    /// The share of the step that has passed at a time in ticks.
    fn step_share(&self, time: f64) -> f64 {
        (time - f64::from(self.tick)) / f64::from(TICKS_PER_STEP)
    }

    /// The indices of the solids whose paths come into a box, in no order.
    pub fn overlapping<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = usize> + 'a {
        self.paths.overlapping(bounds).map(|slot| self.index_of_slot[slot as usize] as usize)
    }

    /// The first contact of each sweep that has one. The sweeps are numbered from `first`.
    pub fn sweep_all(&self, first: usize, sweeps: &[Sweep]) -> Vec<Contact> {
        let occupancy = self.occupancy.get_or_init(|| Occupancy::of(self.solids.iter().map(numbered_path)));
        let mut contacts = Vec::new();
        for (index, sweep) in sweeps.iter().enumerate() {
            let bounds = swept_box(sweep.from.na(), sweep.to.na(), sweep.radius);
            if let Some(tree) = occupancy.tree_for(&bounds, &self.paths)
                && let Some(contact) = self.first_contact(sweep, &bounds, tree)
            {
                contacts.push(Contact { sweep: (first + index) as u32, ..contact });
            }
        }
        contacts
    }

    /// What a sweep meets first among the solids of a tree. Of two at once, it is the one in the lower slot.
    fn first_contact(&self, sweep: &Sweep, bounds: &Aabb, tree: &BoxTree) -> Option<Contact> {
        let [from_time, to_time] = sweep.times;
        let ball = MovingBall {
            from: sweep.from.na(),
            to: sweep.to.na(),
            from_share: self.step_share(from_time),
            to_share: self.step_share(to_time),
            radius: sweep.radius,
        };
        let candidates = tree.overlapping(bounds).map(|slot| self.solid_in_slot(slot));
        let obstacles = candidates.filter(|solid| !passes_through(sweep, solid));
        let contacts = obstacles.filter_map(|solid| solid.cast(&ball, sweep.misses));
        contacts.min_by(|one, other| one.along.total_cmp(&other.along).then(one.object.cmp(&other.object)))
    }

    /// The nearest point of each solid that has one within a radius at a time in ticks, in slot order.
    pub fn within(&self, centre: Vector, radius: f64, time: f64) -> Vec<Contact> {
        let bounds = swept_box(centre, centre, radius);
        let share = self.step_share(time);
        let candidates = self.overlapping(&bounds).map(|index| &self.solids[index]);
        let mut contacts: Vec<Contact> = candidates.filter_map(|solid| solid.nearest(centre, share, radius)).collect();
        contacts.sort_unstable_by_key(|contact| contact.object);
        contacts
    }

    /// Up to `most` targets, nearest first. If some are in melee range, those beyond it are left out.
    pub fn nearest(&self, point: Vector, targets: Targets, most: usize) -> Vec<Object> {
        let in_melee = self.nearest_in_tree(&self.paths, point, MELEE_RANGE, targets, most);
        if !in_melee.is_empty() {
            return in_melee;
        }
        // Among all the ships, a search for far enemies would pass every near friend.
        let mut trees = self.target_paths.lock().unwrap_or_else(PoisonError::into_inner);
        let tree = trees.entry(targets).or_insert_with(|| {
            let wanted = self.solids.iter().filter(|solid| targets.include(&solid.ship));
            BoxTree::of(wanted.map(numbered_path).collect())
        });
        self.nearest_in_tree(tree, point, f64::MAX, targets, most)
    }

    fn nearest_in_tree(&self, tree: &BoxTree, point: Vector, range: f64, targets: Targets, most: usize) -> Vec<Object> {
        let mut found: Vec<Object> = Vec::new();
        while found.len() < most {
            let distance = |slot: u32| {
                let solid = self.solid_in_slot(slot);
                if !targets.include(&solid.ship) || found.contains(&solid.object) {
                    return None;
                }
                Some((solid.now.translation.vector - point).norm())
            };
            let Some(slot) = tree.nearest(point, range, distance) else { break };
            found.push(self.solid_in_slot(slot).object);
        }
        found
    }
}

#[inline]
fn passes_through(sweep: &Sweep, solid: &Solid) -> bool {
    if sweep.ignores.contains(&solid.object) {
        return true;
    }
    sweep.misses.has(Misses::BYSTANDERS) && !Targets::EnemiesOf(sweep.side).include(&solid.ship)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solid::tests::sphere;

    /// Spheres at rest along Z, in slots from 0.
    fn spheres_at(places: &[(f64, Side)]) -> Snapshot {
        let mut snapshot = Snapshot::default();
        for (slot, &(z, side)) in (0..).zip(places) {
            let mut solid = sphere(slot, Vector::z() * z, Vector::z() * z);
            solid.ship.side = side;
            snapshot.solids.push(solid);
        }
        snapshot.index_solids(places.len());
        snapshot
    }

    fn nearest_slots(snapshot: &Snapshot, targets: Targets, most: usize) -> Vec<u32> {
        snapshot.nearest(Vector::zeros(), targets, most).iter().map(|object| object.slot).collect()
    }

    #[test]
    fn the_nearest_targets_come_first_and_far_ones_only_when_none_is_near() {
        let snapshot = spheres_at(&[
            (9000.0, Side::HOSTILE),
            (-3000.0, Side::HOSTILE),
            (500_000.0, Side::HOSTILE),
            (900_000.0, Side::FRIENDLY),
        ]);
        assert_eq!(nearest_slots(&snapshot, Targets::OnSide(Side::HOSTILE), 1), [1]);
        assert_eq!(nearest_slots(&snapshot, Targets::OnSide(Side::HOSTILE), 9), [1, 0]);
        assert_eq!(nearest_slots(&snapshot, Targets::OnSide(Side::FRIENDLY), 9), [3]);
    }

    #[test]
    fn a_teams_enemies_are_all_the_other_teams_near_or_far() {
        for scale in [1000.0, 1e6] {
            let sides = [Side::team(8), Side::NEUTRAL, Side::team(1), Side::team(2), Side::team(3)];
            let places: Vec<(f64, Side)> =
                [5.0, 1.0, 2.0, 3.0, -4.0].map(|z| z * scale).into_iter().zip(sides).collect();
            assert_eq!(nearest_slots(&spheres_at(&places), Targets::EnemiesOf(Side::team(1)), 9), [3, 4, 0]);
        }
    }

    #[test]
    fn a_sweep_that_misses_bystanders_passes_friends_and_neutrals() {
        let snapshot = spheres_at(&[(1000.0, Side::FRIENDLY), (2000.0, Side::NEUTRAL), (3000.0, Side::HOSTILE)]);
        let plain = Sweep { to: (Vector::z() * 5000.0).abi(), times: [0.0, 4.0], ..Sweep::default() };
        let fuse = Sweep { misses: Misses::BYSTANDERS, side: Side::FRIENDLY, ..plain };
        let contacts = snapshot.sweep_all(7, &[plain, fuse]);
        let met: Vec<(u32, u32)> = contacts.iter().map(|contact| (contact.sweep, contact.object.slot)).collect();
        assert_eq!(met, [(7, 0), (8, 2)]);
    }

    #[test]
    fn a_search_of_a_radius_measures_to_the_surface() {
        let snapshot = spheres_at(&[(1099.0, Side::HOSTILE), (-1101.0, Side::HOSTILE)]);
        let contacts = snapshot.within(Vector::zeros(), 1000.0, 0.0);
        assert_eq!(contacts.len(), 1);
        assert_eq!(contacts[0].along, 999.0);
    }
}
