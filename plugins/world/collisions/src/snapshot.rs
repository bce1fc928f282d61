//! Every solid ship's way through one step, and the questions that can be asked of that.

use crate::{
    shapes::{Shape, Shapes, Touch},
    sieve::Sieve,
    tree::{Tree, boxed},
};
use parry3d::bounding_volume::Aabb;
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Misses, Sweep},
        space::TICKS_PER_STEP,
    },
    math::{between, locate, seen_from},
    parts::{lineage, place_in_model},
    prelude::*,
};
use std::sync::{Arc, OnceLock};

/// A round that was stopped late in the step before goes on from up to this share of a step ago.
const HINDSIGHT: f64 = 0.25;

/// If there are targets this near, further ones are not looked for.
const MELEE: f64 = 100_000.0;

/// A capital ship's faces, and the place in the model of each part that is there.
pub struct Faces {
    shape: Arc<Shape>,
    parts: Vec<(usize, Place)>,
}

pub struct Solid {
    pub object: Object,
    pub ship: Ship,
    pub now: Place,
    pub next: Place,
    /// A ship with none is a sphere.
    pub faces: Option<Box<Faces>>,
}

#[derive(Default)]
pub struct Snapshot {
    tick: f64,
    /// In slot order.
    pub solids: Vec<Solid>,
    /// The index of each slot's solid.
    indices: Vec<u32>,
    /// Their ways, by slot.
    tree: Tree,
    /// Those of each side's valid targets, sorted out when first asked for.
    targets: [OnceLock<Tree>; 3],
    /// Made for the first sweep.
    sieve: OnceLock<Sieve>,
}

/// The share of a way at which a point first comes within a radius of the origin. It is 0 if it starts there.
pub fn reaches(from: Vector, to: Vector, radius: f64) -> Option<f64> {
    let way = to - from;
    if from.norm_squared() <= radius * radius {
        return Some(0.0);
    }
    // Working from the nearest point keeps its precision on a very long way.
    let nearest = -from.dot(&way) / way.norm_squared();
    let inside = radius * radius - (from + way * nearest).norm_squared();
    Some(nearest - (inside / way.norm_squared()).sqrt()).filter(|share| (0.0..=1.0).contains(share))
}

impl Solid {
    /// Where its middle is, a share of the way through the step.
    pub fn position(&self, share: f64) -> Vector {
        self.now.translation.vector.lerp(&self.next.translation.vector, share)
    }

    pub fn place(&self, share: f64) -> Place {
        between(&self.now, &self.next, share)
    }

    fn contact(&self, frame: &Place, touch: &Touch) -> Contact {
        let (at, normal) = (touch.at.abi(), (frame.rotation * touch.normal).abi());
        Contact { object: self.object, sweep: 0, part: touch.part as u32, along: touch.along, at, normal }
    }

    fn on_sphere(&self, share: f64, offset: Vector, along: f64) -> Contact {
        let frame = self.place(share);
        let normal = frame.rotation.inverse() * offset.try_normalize(1e-9).unwrap_or(Vector::z());
        self.contact(&frame, &Touch { part: 0, along, at: normal * self.ship.radius, normal })
    }

    /// Where a ball first touches it, going between two points at two shares of the step.
    pub fn cast(&self, ends: [Vector; 2], shares: [f64; 2], radius: f64, misses: Misses) -> Option<Contact> {
        let [from, to] = [0, 1].map(|end| ends[end] - self.position(shares[end]));
        let along = reaches(from, to, self.ship.radius + radius)?;
        let share_at = |along: f64| shares[0] + (shares[1] - shares[0]) * along;
        let Some(faces) = &self.faces else {
            let is_missed = along == 0.0 && misses.has(Misses::INSIDE);
            return (!is_missed).then(|| self.on_sphere(share_at(along), from.lerp(&to, along), along));
        };
        let seen = [0, 1].map(|end| seen_from(&self.place(shares[end]), ends[end]));
        let touches = faces.parts.iter().filter_map(|(part, frame)| faces.shape.cast(*part, frame, seen, radius));
        let first = touches.min_by(|one, other| one.along.total_cmp(&other.along))?;
        Some(self.contact(&self.place(share_at(first.along)), &first))
    }

    /// Its nearest point to another, if that is within a distance.
    pub fn nearest(&self, point: Vector, share: f64, within: f64) -> Option<Contact> {
        let offset = point - self.position(share);
        let gap = Some((offset.norm() - self.ship.radius).max(0.0)).filter(|&gap| gap <= within)?;
        let Some(faces) = &self.faces else { return Some(self.on_sphere(share, offset, gap)) };
        let frame = self.place(share);
        let nearer = |best: Option<Touch>, (part, place): &(usize, Place)| {
            let within = best.as_ref().map_or(within, |best| best.along);
            faces.shape.nearest(*part, place, seen_from(&frame, point), within).or(best)
        };
        faces.parts.iter().fold(None, nearer).map(|touch| self.contact(&frame, &touch))
    }

    /// Where a point of its frame is in the world, a share of the way through the step.
    pub fn locate(&self, point: Vector, share: f64) -> Vector {
        locate(&self.place(share), point)
    }
}

fn faces(view: &View, object: Object, shapes: &mut Shapes) -> Option<Box<Faces>> {
    let (model, states) = (view.model(object)?, view.parts(object));
    let is_gone = |part: usize| states[part].flags.has(PartFlags::REMOVED);
    let is_solid = |&part: &usize| {
        !model.parts[part].levels.is_empty()
            && !states[part].flags.has(PartFlags::HIDDEN)
            && !lineage(model, part).any(is_gone)
    };
    let parts = (0..states.len()).filter(is_solid).map(|part| (part, place_in_model(model, states, part, When::Now)));
    Some(Box::new(Faces { shape: shapes.of(model), parts: parts.collect() }))
}

impl Snapshot {
    pub fn take(&mut self, game: &Game, view: &View, shapes: &mut Shapes) {
        let ships = game.ships.iter(view);
        self.solids.clear();
        self.solids.extend(
            ships.filter(|(_, ship)| ship.kind != Name::NONE && !ship.flags.has(ShipFlags::INTANGIBLE)).map(
                |(object, &ship)| Solid {
                    object,
                    ship,
                    now: view.place(object),
                    next: view.place_at(object, When::Next),
                    faces: ship.flags.has(ShipFlags::CAPITAL).then(|| faces(view, object, shapes)).flatten(),
                },
            ),
        );
        (self.tick, self.targets, self.sieve) = (view.tick().into(), Default::default(), OnceLock::new());
        self.indices.resize(view.slots(), 0);
        (0..).zip(&self.solids).for_each(|(index, solid)| self.indices[solid.object.slot as usize] = index);
        self.tree.renew(self.solids.iter().map(|solid| (solid.object.slot, Self::way(solid))));
    }

    fn index(&self, slot: u32) -> usize {
        self.indices[slot as usize] as usize
    }

    fn way(solid: &Solid) -> Aabb {
        boxed(solid.position(-HINDSIGHT), solid.position(1.0), solid.ship.radius)
    }

    /// Sends a solid somewhere else for the rest of the step.
    pub fn redirect(&mut self, index: usize, to: Vector) {
        self.solids[index].next.translation.vector = to;
        self.tree.set(self.solids[index].object.slot, Self::way(&self.solids[index]));
        self.sieve.take();
    }

    /// The indices of the solids whose ways come into a box, in no order.
    pub fn meeting<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = usize> + 'a {
        self.tree.meeting(bounds).map(|slot| self.index(slot))
    }

    fn share(&self, time: f64) -> f64 {
        (time - self.tick) / f64::from(TICKS_PER_STEP)
    }

    pub fn sweep(&self, sweep: &Sweep) -> Option<Contact> {
        let (ends, shares) = ([sweep.from.na(), sweep.to.na()], sweep.times.map(|time| self.share(time)));
        let is_bystander = |ship: &Ship| Some(ship.side) != sweep.side.enemy() || !ship.is_valid_target();
        let counts = |solid: &&Solid| {
            !(sweep.ignores.contains(&solid.object)
                || sweep.misses.has(Misses::BYSTANDERS) && is_bystander(&solid.ship))
        };
        let bounds = boxed(ends[0], ends[1], sweep.radius);
        let ways = || self.solids.iter().map(|solid| (solid.object.slot, Self::way(solid)));
        let tree = self.sieve.get_or_init(|| Sieve::of(ways())).tree_for(&bounds, &self.tree)?;
        let solids = tree.meeting(&bounds).map(|slot| &self.solids[self.index(slot)]).filter(counts);
        let contacts = solids.filter_map(|solid| solid.cast(ends, shares, sweep.radius, sweep.misses));
        contacts.min_by(|one, other| one.along.total_cmp(&other.along).then(one.object.cmp(&other.object)))
    }

    pub fn within(&self, centre: Vector, radius: f64, time: f64) -> Vec<Contact> {
        let bounds = boxed(centre, centre, radius);
        let near =
            self.meeting(&bounds).filter_map(|index| self.solids[index].nearest(centre, self.share(time), radius));
        let mut near: Vec<Contact> = near.collect();
        near.sort_by_key(|contact| contact.object);
        near
    }

    pub fn nearest(&self, point: Vector, side: Side, most: usize) -> Vec<Object> {
        let is_wanted = |solid: &Solid| solid.ship.side == side && solid.ship.is_valid_target();
        let search = |tree: &Tree, within: f64| {
            let mut found: Vec<Object> = Vec::new();
            while found.len() < most {
                let gap = |slot: u32| {
                    let solid = Some(&self.solids[self.index(slot)])
                        .filter(|solid| is_wanted(solid) && !found.contains(&solid.object))?;
                    Some((solid.now.translation.vector - point).norm())
                };
                let Some(slot) = tree.nearest(point, within, gap) else { break };
                found.push(self.solids[self.index(slot)].object);
            }
            found
        };
        // Among all the ships, a search for far enemies would pass every near friend.
        let near = search(&self.tree, MELEE);
        let own_tree = || {
            Tree::of(
                self.solids.iter().filter(|solid| is_wanted(solid)).map(|solid| (solid.object.slot, Self::way(solid))),
            )
        };
        match self.targets.get(side.0 as usize) {
            Some(targets) if near.is_empty() => search(targets.get_or_init(own_tree), f64::MAX),
            _ => near,
        }
    }
}
