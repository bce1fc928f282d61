//! The broad phase: parry's tree of boxes. They are in f32 and rounded outward, so they serve at any distance.

use parry3d::{
    bounding_volume::Aabb,
    math::Vector as VectorF32,
    partitioning::{Bvh, BvhBuildStrategy, BvhNode, BvhWorkspace},
};
use sortie_sdk::{prelude::*, state::StateWriter};

/// A tree is built afresh after this many renewals. Between, its boxes are only moved.
const RENEWALS_A_REBUILD: u32 = 8;
/// A tree with fewer boxes than this is built afresh each time.
const FEWEST_TO_REFIT: usize = 8;
/// A tree that grows by more than one box in this many is built afresh.
const GROWTH_TO_REBUILD: usize = 8;

pub fn to_f32(vector: Vector) -> VectorF32 {
    VectorF32::from_array(vector.cast::<f32>().into())
}

pub fn to_f64(vector: VectorF32) -> Vector {
    Vector::from(vector.to_array().map(f64::from))
}

/// The box round a ball's path.
#[inline]
pub fn swept_box(from: Vector, to: Vector, radius: f64) -> Aabb {
    // `next_down` and `next_up` branch on the sign, which cannot be foreseen, and take several times as long.
    let margin = |axis: usize| radius + (from[axis].abs() + to[axis].abs() + radius) * f64::from(f32::EPSILON);
    let low = |axis: usize| (from[axis].min(to[axis]) - margin(axis)) as f32;
    let high = |axis: usize| (from[axis].max(to[axis]) + margin(axis)) as f32;
    Aabb { mins: VectorF32::new(low(0), low(1), low(2)), maxs: VectorF32::new(high(0), high(1), high(2)) }
}

/// A box, and the number that searches give for it.
#[derive(Clone, Copy)]
pub struct NumberedBox {
    pub number: u32,
    pub bounds: Aabb,
}

/// Numbered boxes, arranged for searching.
#[derive(Default)]
pub struct BoxTree {
    bvh: Bvh,
    /// The boxes' numbers, in order.
    numbers: Vec<u32>,
    renewals: u32,
    workspace: BvhWorkspace,
}

impl BoxTree {
    /// A tree of boxes that are given in the order of their numbers.
    pub fn of(boxes: Vec<NumberedBox>) -> Self {
        let mut tree = Self::default();
        tree.renew(boxes);
        tree
    }

    /// Takes a new set of boxes, in the order of their numbers.
    pub fn renew(&mut self, boxes: Vec<NumberedBox>) {
        let numbers = boxes.iter().map(|numbered| numbered.number).collect();
        let old_numbers = std::mem::replace(&mut self.numbers, numbers);
        // Many that are added one by one would make a poor tree.
        let has_grown = boxes.len() > old_numbers.len() + old_numbers.len() / GROWTH_TO_REBUILD;
        if has_grown || boxes.len() < FEWEST_TO_REFIT || self.renewals.is_multiple_of(RENEWALS_A_REBUILD) {
            self.rebuild(boxes);
        } else {
            self.refit(boxes, &old_numbers);
        }
        self.renewals += 1;
    }

    fn rebuild(&mut self, boxes: Vec<NumberedBox>) {
        // Parry builds a tree of one or two wrongly unless they are numbered from 0.
        if boxes.len() <= 2 {
            self.bvh = Bvh::new();
            for numbered in boxes {
                self.set(numbered);
            }
            return;
        }
        let leaves = boxes.into_iter().map(|numbered| (numbered.number as usize, numbered.bounds));
        self.bvh = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
    }

    fn refit(&mut self, boxes: Vec<NumberedBox>, old_numbers: &[u32]) {
        // Both lists are in order, so one pass finds those that are gone.
        let mut kept = self.numbers.iter().peekable();
        for old in old_numbers {
            while kept.next_if(|&number| number < old).is_some() {}
            if kept.peek() != Some(&old) {
                self.bvh.remove(*old);
            }
        }
        for NumberedBox { number, bounds } in boxes {
            self.bvh.insert_or_update_partially(bounds, number, 0.0);
        }
        self.bvh.refit(&mut self.workspace);
    }

    /// A search that stops early finds boxes in the tree's own order, which comes of all its renewals.
    pub fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.renewals).list(self.bvh.leaves(|_| true), |state, number| {
            state.plain(&number);
        });
    }

    /// Adds a box, or moves the one with its number.
    pub fn set(&mut self, numbered: NumberedBox) {
        self.bvh.insert(numbered.bounds, numbered.number);
    }

    /// The numbers of the boxes that meet one, in no order.
    #[inline]
    pub fn overlapping<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = u32> + 'a {
        self.bvh.leaves(move |node: &BvhNode| {
            let low = node.mins();
            let high = node.maxs();
            // With `&`, there is one branch and not six.
            (low.x <= bounds.maxs.x)
                & (low.y <= bounds.maxs.y)
                & (low.z <= bounds.maxs.z)
                & (high.x >= bounds.mins.x)
                & (high.y >= bounds.mins.y)
                & (high.z >= bounds.mins.z)
        })
    }

    /// The number with the least `distance` within a range. No distance may be less than that of its box.
    pub fn nearest(&self, point: Vector, range: f64, distance: impl Fn(u32) -> Option<f64>) -> Option<u32> {
        let to_box = |node: &BvhNode, _| {
            let nearest_point = point.sup(&to_f64(node.mins())).inf(&to_f64(node.maxs()));
            (nearest_point - point).norm() as f32
        };
        let to_leaf = |number: u32, _| {
            let distance = distance(number)?;
            (distance <= range).then_some(distance as f32)
        };
        let (number, _) = self.bvh.find_best(range.min(f32::MAX.into()) as f32, to_box, to_leaf)?;
        Some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Boxes of radius 1, each at a hundred times its number along X.
    fn row(numbers: impl IntoIterator<Item = u32>) -> Vec<NumberedBox> {
        let numbered = |number: u32| {
            let middle = Vector::x() * 100.0 * f64::from(number);
            NumberedBox { number, bounds: swept_box(middle, middle, 1.0) }
        };
        numbers.into_iter().map(numbered).collect()
    }

    fn numbers_between(tree: &BoxTree, low_x: f64, high_x: f64) -> Vec<u32> {
        let bounds = swept_box(Vector::x() * low_x, Vector::x() * high_x, 0.0);
        let mut numbers: Vec<u32> = tree.overlapping(&bounds).collect();
        numbers.sort_unstable();
        numbers
    }

    #[test]
    fn a_box_holds_its_ball_even_where_f32_cannot_tell_units_apart() {
        for x in [0.0, 16_777_217.0, -1e11 - 1.0] {
            let bounds = swept_box(Vector::x() * x, Vector::x() * x, 0.5);
            assert!(f64::from(bounds.mins.x) <= x - 0.5 && x + 0.5 <= f64::from(bounds.maxs.x), "{x}");
        }
    }

    #[test]
    fn a_tree_of_one_or_two_keeps_their_numbers() {
        assert_eq!(numbers_between(&BoxTree::of(row([7])), 0.0, 1000.0), [7]);
        assert_eq!(numbers_between(&BoxTree::of(row([3, 9])), 500.0, 1000.0), [9]);
    }

    #[test]
    fn a_renewed_tree_loses_the_boxes_that_are_gone_and_gains_the_new() {
        let mut tree = BoxTree::of(row(0..12));
        let survivors = [1, 2, 3, 4, 6, 7, 8, 9, 10, 20];
        tree.renew(row(survivors));
        assert_eq!(numbers_between(&tree, -100.0, 5000.0), survivors);
    }
}
