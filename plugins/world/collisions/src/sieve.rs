//! Spares most shots a search of the whole tree. Space is cut into cubes, and each cube is hashed to a bit that says
//! whether a short way that starts in it could meet anything. That takes the same time in a battle of any size.

use crate::tree::Tree;
use parry3d::{bounding_volume::Aabb, math::Vector as Near};

/// The longest way, along any axis, that is short. Most shots go less far in a step.
const SHORT: f32 = 2048.0;
/// The side of a cube is two to these powers: for fighters, and for capital ships.
const FINE: u32 = 12;
const COARSE: u32 = 14;
/// The most cubes that one box may take.
const MOST_FINE: i64 = 64;
const MOST_COARSE: i64 = 2048;

/// A bit for each cube. Cubes that are far apart may share one.
struct Cubes {
    side: u32,
    words: Vec<u64>,
}

impl Cubes {
    fn new(side: u32, words: usize) -> Self {
        Self { side, words: vec![0; words.next_power_of_two()] }
    }

    #[inline]
    fn holding(&self, point: Near) -> [i32; 3] {
        [point.x as i32 >> self.side, point.y as i32 >> self.side, point.z as i32 >> self.side]
    }

    /// A word is a block of 4 by 4 by 4, so neighbours mostly share one.
    #[inline]
    fn bit(&self, [x, y, z]: [i32; 3]) -> (usize, u64) {
        let mix = |sum: u64, at: i32| (sum ^ (at >> 2) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (
            (mix(mix(mix(0, x), y), z) >> 32) as usize & (self.words.len() - 1),
            1 << (x & 3 | (y & 3) << 2 | (z & 3) << 4),
        )
    }

    /// Marks wherever the low corner of a short way that meets a box can be, unless that takes too many cubes.
    fn mark(&mut self, bounds: &Aabb, most: i64) -> bool {
        let (low, high) = (self.holding(bounds.mins - SHORT), self.holding(bounds.maxs));
        let [xs, ys, zs] = [0, 1, 2].map(|axis| low[axis]..high[axis] + 1);
        if [&xs, &ys, &zs].iter().map(|all| all.len() as i64).product::<i64>() > most {
            return false;
        }
        for x in xs {
            for y in ys.clone() {
                for z in zs.clone() {
                    let (word, bit) = self.bit([x, y, z]);
                    self.words[word] |= bit;
                }
            }
        }
        true
    }

    #[inline]
    fn is_marked(&self, point: Near) -> bool {
        let (word, bit) = self.bit(self.holding(point));
        self.words[word] & bit != 0
    }
}

pub struct Sieve {
    fine: Cubes,
    coarse: Cubes,
    /// The boxes that are too large for fine cubes, and whether any is for coarse ones too.
    large: Tree,
    has_huge: bool,
}

impl Sieve {
    pub fn of(boxes: impl ExactSizeIterator<Item = (u32, Aabb)>) -> Self {
        let mut fine = Cubes::new(FINE, 4 * boxes.len());
        let large: Vec<_> = boxes.filter(|(_, bounds)| !fine.mark(bounds, MOST_FINE)).collect();
        let mut coarse = Cubes::new(COARSE, 64 * large.len());
        let has_huge = !large.iter().all(|(_, bounds)| coarse.mark(bounds, MOST_COARSE));
        Self { fine, coarse, large: Tree::of(large.into_iter()), has_huge }
    }

    /// A tree that has every box that meets this one, or none if none does. `whole` has them all.
    #[inline]
    pub fn tree_for<'a>(&'a self, bounds: &Aabb, whole: &'a Tree) -> Option<&'a Tree> {
        let is_short = (bounds.maxs - SHORT).cmple(bounds.mins).all();
        if !is_short || self.fine.is_marked(bounds.mins) {
            return Some(whole);
        }
        (self.has_huge || self.coarse.is_marked(bounds.mins)).then_some(&self.large)
    }
}
