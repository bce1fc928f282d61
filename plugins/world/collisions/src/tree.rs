//! The broad phase: parry's tree of boxes. They are in f32 and rounded outward, so they serve at any distance.

use parry3d::{
    bounding_volume::Aabb,
    math::Vector as Near,
    partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace},
};
use sortie_sdk::prelude::*;

/// A tree is built afresh after this many renewals. Between, its boxes are only moved.
const RENEWALS: u32 = 8;

/// The box round a ball's way.
#[inline]
pub fn boxed(from: Vector, to: Vector, radius: f64) -> Aabb {
    // `next_down` and `next_up` branch on the sign, which cannot be foreseen, and take several times as long.
    let slack = |axis: usize| radius + (from[axis].abs() + to[axis].abs() + radius) * f64::from(f32::EPSILON);
    let low = |axis: usize| (from[axis].min(to[axis]) - slack(axis)) as f32;
    let high = |axis: usize| (from[axis].max(to[axis]) + slack(axis)) as f32;
    Aabb { mins: Near::new(low(0), low(1), low(2)), maxs: Near::new(high(0), high(1), high(2)) }
}

/// Boxes, each under a number.
#[derive(Default)]
pub struct Tree {
    boxes: Bvh,
    /// In order.
    numbers: Vec<u32>,
    renewals: u32,
    workspace: BvhWorkspace,
}

impl Tree {
    pub fn of(boxes: impl Iterator<Item = (u32, Aabb)>) -> Self {
        let mut tree = Self::default();
        tree.renew(boxes);
        tree
    }

    /// Takes a new set of boxes, in the order of their numbers.
    pub fn renew(&mut self, boxes: impl Iterator<Item = (u32, Aabb)>) {
        let boxes: Vec<(u32, Aabb)> = boxes.collect();
        let before = std::mem::replace(&mut self.numbers, boxes.iter().map(|&(number, _)| number).collect());
        // Parry builds a tree of one or two wrongly unless they are numbered from 0.
        if boxes.len() <= 2 {
            self.boxes = Bvh::new();
            boxes.into_iter().for_each(|(number, bounds)| self.set(number, bounds));
        // Many that are added one by one would make a poor tree.
        } else if self.renewals.is_multiple_of(RENEWALS)
            || boxes.len() > before.len() + before.len() / 8
            || boxes.len() < 8
        {
            self.boxes = Bvh::from_iter(
                BvhBuildStrategy::Binned,
                boxes.into_iter().map(|(number, bounds)| (number as usize, bounds)),
            );
        } else {
            before
                .iter()
                .filter(|number| self.numbers.binary_search(number).is_err())
                .for_each(|&gone| self.boxes.remove(gone));
            boxes.into_iter().for_each(|(number, bounds)| {
                self.boxes.insert_or_update_partially(bounds, number, 0.0);
            });
            self.boxes.refit(&mut self.workspace);
        }
        self.renewals += 1;
    }

    pub fn set(&mut self, number: u32, bounds: Aabb) {
        self.boxes.insert(bounds, number);
    }

    /// The numbers of the boxes that meet one, in no order.
    #[inline]
    pub fn meeting<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = u32> + 'a {
        self.boxes.leaves(move |node: &BvhNode| {
            let (low, high) = (node.mins(), node.maxs());
            (low.x <= bounds.maxs.x)
                & (low.y <= bounds.maxs.y)
                & (low.z <= bounds.maxs.z)
                & (high.x >= bounds.mins.x)
                & (high.y >= bounds.mins.y)
                & (high.z >= bounds.mins.z)
        })
    }

    /// The number with the least `gap`, which is never less than its box's distance from the point.
    pub fn nearest(&self, point: Vector, within: f64, gap: impl Fn(u32) -> Option<f64>) -> Option<u32> {
        let to_box = |node: &BvhNode, _| {
            let [low, high] = [node.mins(), node.maxs()].map(|corner| Vector::from(corner.to_array().map(f64::from)));
            (point.sup(&low).inf(&high) - point).norm() as f32
        };
        let to_leaf = |number: u32, _| gap(number).filter(|&gap| gap <= within).map(|gap| gap as f32);
        self.boxes.find_best(within.min(f32::MAX.into()) as f32, to_box, to_leaf).map(|(number, _)| number)
    }
}
