//! Spares most shots a search of the whole tree. Space is cut into cubes, and each cube is hashed to a bit that says
//! whether a short path that starts in it could meet anything. That takes the same time in a battle of any size.

use crate::box_tree::{BoxTree, NumberedBox};
use parry3d::{bounding_volume::Aabb, math::Vector as VectorF32};

/// The longest path, along any axis, that is short. Most shots go less far in a step.
const SHORT_PATH: f32 = 2048.0;
/// An odd number with well mixed bits: 2⁶⁴ over the golden ratio.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// The measurements of one grid of cubes.
#[derive(Clone, Copy)]
struct Scale {
    /// The side of a cube is two to this power.
    side_log2: u32,
    /// The most cubes that one box may take.
    most_cubes: i64,
    /// How many words of bits there are for each box.
    words_a_box: usize,
}

/// The grid for fighters.
const FINE: Scale = Scale { side_log2: 12, most_cubes: 64, words_a_box: 4 };
/// The grid for capital ships.
const COARSE: Scale = Scale { side_log2: 14, most_cubes: 2048, words_a_box: 64 };

#[derive(Clone, Copy)]
struct Cube {
    x: i32,
    y: i32,
    z: i32,
}

impl Cube {
    /// Its bit within a word. A word is a block of 4 by 4 by 4, so neighbours mostly share one.
    #[inline]
    fn mask(self) -> u64 {
        1 << (self.x & 3 | (self.y & 3) << 2 | (self.z & 3) << 4)
    }

    /// The hash of its block.
    #[inline]
    fn block_hash(self) -> usize {
        let mut hash = 0_u64;
        for coordinate in [self.x, self.y, self.z] {
            hash = (hash ^ (coordinate >> 2) as u64).wrapping_mul(HASH_MULTIPLIER);
        }
        (hash >> 32) as usize
    }
}

/// A bit for each cube. Cubes that are far apart may share one.
struct BitGrid {
    scale: Scale,
    /// Their number is a power of two.
    words: Vec<u64>,
}

impl BitGrid {
    fn new(scale: Scale, boxes: usize) -> Self {
        Self { scale, words: vec![0; (scale.words_a_box * boxes).next_power_of_two()] }
    }

    #[inline]
    fn cube_at(&self, point: VectorF32) -> Cube {
        let shift = self.scale.side_log2;
        Cube { x: point.x as i32 >> shift, y: point.y as i32 >> shift, z: point.z as i32 >> shift }
    }

    #[inline]
    fn word_index(&self, cube: Cube) -> usize {
        cube.block_hash() & (self.words.len() - 1)
    }

    /// Marks wherever the low corner of a short path that meets a box can be. Returns false, and marks nothing, if
    /// that takes too many cubes.
    fn try_mark(&mut self, bounds: &Aabb) -> bool {
        let low = self.cube_at(bounds.mins - SHORT_PATH);
        let high = self.cube_at(bounds.maxs);
        let count = |low: i32, high: i32| i64::from(high - low + 1).max(0);
        if count(low.x, high.x) * count(low.y, high.y) * count(low.z, high.z) > self.scale.most_cubes {
            return false;
        }
        for x in low.x..high.x + 1 {
            for y in low.y..high.y + 1 {
                for z in low.z..high.z + 1 {
                    let cube = Cube { x, y, z };
                    let index = self.word_index(cube);
                    self.words[index] |= cube.mask();
                }
            }
        }
        true
    }

    #[inline]
    fn is_marked(&self, point: VectorF32) -> bool {
        let cube = self.cube_at(point);
        self.words[self.word_index(cube)] & cube.mask() != 0
    }
}

/// Which parts of space have something in them.
pub struct Occupancy {
    fine: BitGrid,
    coarse: BitGrid,
    /// The boxes that are too large for the fine grid.
    large: BoxTree,
    /// Whether one of those is too large for the coarse grid too.
    has_huge: bool,
}

impl Occupancy {
    pub fn of(boxes: impl ExactSizeIterator<Item = NumberedBox>) -> Self {
        let mut fine = BitGrid::new(FINE, boxes.len());
        let mut large = Vec::new();
        for numbered in boxes {
            if !fine.try_mark(&numbered.bounds) {
                large.push(numbered);
            }
        }
        let mut coarse = BitGrid::new(COARSE, large.len());
        let mut has_huge = false;
        for numbered in &large {
            if !coarse.try_mark(&numbered.bounds) {
                has_huge = true;
                break;
            }
        }
        Self { fine, coarse, large: BoxTree::of(large), has_huge }
    }

    /// A tree that has every box that meets this one, or none if none does. `whole` has them all.
    #[inline]
    pub fn tree_for<'a>(&'a self, bounds: &Aabb, whole: &'a BoxTree) -> Option<&'a BoxTree> {
        let is_short = (bounds.maxs - SHORT_PATH).cmple(bounds.mins).all();
        if !is_short || self.fine.is_marked(bounds.mins) {
            Some(whole)
        } else if self.has_huge || self.coarse.is_marked(bounds.mins) {
            Some(&self.large)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::box_tree::swept_box;
    use parry3d::bounding_volume::BoundingVolume;
    use sortie_sdk::prelude::*;

    fn random_point(random: &mut Random, spread: f64) -> Vector {
        Vector::from_fn(|_, _| spread * random.signed())
    }

    /// Checks 5,000 short paths against boxes of these radii, and returns how many were spared any search.
    fn spared_paths(radii: &[f64]) -> usize {
        let mut random = Random(1);
        let mut boxes = Vec::new();
        for (number, &radius) in (0..).zip(radii) {
            let middle = random_point(&mut random, 60_000.0);
            boxes.push(NumberedBox { number, bounds: swept_box(middle, middle, radius) });
        }
        let occupancy = Occupancy::of(boxes.iter().copied());
        let whole = BoxTree::of(boxes.clone());
        let mut spared = 0;
        for _ in 0..5000 {
            let from = random_point(&mut random, 60_000.0);
            let path = swept_box(from, from + random_point(&mut random, 2000.0), 0.0);
            let mut found = Vec::new();
            match occupancy.tree_for(&path, &whole) {
                Some(tree) => found.extend(tree.overlapping(&path)),
                None => spared += 1,
            }
            found.sort_unstable();
            let met = boxes.iter().filter(|numbered| numbered.bounds.intersects(&path));
            assert_eq!(found, met.map(|numbered| numbered.number).collect::<Vec<_>>());
        }
        spared
    }

    #[test]
    fn no_box_of_any_size_is_missed() {
        spared_paths(&[700.0, 700.0, 3000.0, 15_000.0, 30_000.0]);
        assert_eq!(spared_paths(&[700.0, 15_000.0, 1e6]), 0);
    }

    #[test]
    fn most_paths_among_fighters_need_no_search() {
        assert!(spared_paths(&[700.0; 200]) > 4000);
    }
}
