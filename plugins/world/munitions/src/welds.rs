//! How a munition's blocks are joined, and the pieces that they fall into.

use crate::file::BlockRecord;
use sortie_sdk::{prelude::*, words};

/// A [`BlockSet`] has a bit for each.
const MOST_BLOCKS: usize = u64::BITS as usize;

/// Some of a munition's blocks, by their indices in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BlockSet(pub u64);

impl BlockSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn only(block: usize) -> Self {
        Self(1 << block)
    }

    /// The first so many blocks.
    pub fn first_few(count: usize) -> Self {
        let mut set = Self::NONE;
        for block in 0..count {
            set.insert(block);
        }
        set
    }

    pub fn insert(&mut self, block: usize) {
        self.0 |= 1 << block;
    }

    pub fn contains(self, block: usize) -> bool {
        self.0 & (1 << block) != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The one that is nearest the nose.
    pub fn foremost(self) -> Option<usize> {
        if self.is_empty() { None } else { Some(self.0.trailing_zeros() as usize) }
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// One block of a munition.
pub struct Block {
    /// The blocks that it is welded to.
    pub neighbours: BlockSet,
    /// The velocity that it gains when it comes free, in the round's frame.
    pub kick: Vector,
}

/// Makes the blocks of a file, and checks that they are named apart and all joined.
pub fn weld(records: &[BlockRecord]) -> Result<Vec<Block>> {
    if let Some(extra) = records.get(MOST_BLOCKS) {
        let error = Error::new(format_args!("a munition may have {MOST_BLOCKS} blocks"));
        return Err(error.help("use fewer.").at(extra.name.span));
    }
    let names: Vec<&str> = records.iter().map(|record| record.name.value.as_str()).collect();
    let index_of = |name: &str| names.iter().position(|known| Name::new(known) == Name::new(name));
    let mut blocks: Vec<Block> =
        records.iter().map(|record| Block { neighbours: BlockSet::NONE, kick: record.kick }).collect();
    for (index, record) in records.iter().enumerate() {
        if index_of(&record.name.value) != Some(index) {
            let error = Error::new(format_args!("there is already a block named {:?}", record.name.value));
            return Err(error.help("give each its own name.").at(record.name.span));
        }
        for Located { value: name, span } in &record.welds {
            let Some(other) = index_of(name).filter(|&other| other != index) else {
                return Err(words::unknown(format_args!("no other block is named {name:?}"), name, &names).at(*span));
            };
            blocks[index].neighbours.insert(other);
            blocks[other].neighbours.insert(index);
        }
    }
    let joined = joined_to(&blocks, 0, BlockSet::ALL);
    for (index, record) in records.iter().enumerate() {
        if !joined.contains(index) {
            let nose = names[0];
            let error = Error::new(format_args!("nothing joins the block {:?} to {nose:?}", record.name.value));
            let help = format_args!("give it `welds = [{nose:?}]`, or weld it to another.");
            return Err(error.help(help).at(record.name.span));
        }
    }
    Ok(blocks)
}

/// A block, and those among some that are joined to it by any chain of welds.
fn joined_to(blocks: &[Block], first: usize, among: BlockSet) -> BlockSet {
    let mut joined = BlockSet::only(first);
    loop {
        let before = joined;
        for (index, block) in blocks.iter().enumerate() {
            if joined.contains(index) {
                joined = joined.union(block.neighbours.intersection(among));
            }
        }
        if joined == before {
            return joined;
        }
    }
}

/// The pieces that the blocks that are `left` fall into, from the nose back, once those that are `cut` have lost their
/// welds. There are none if they hold together.
pub fn pieces(blocks: &[Block], left: BlockSet, cut: BlockSet) -> Vec<BlockSet> {
    let mut pieces = Vec::new();
    let mut unsorted = left;
    while let Some(first) = unsorted.foremost() {
        let piece =
            if cut.contains(first) { BlockSet::only(first) } else { joined_to(blocks, first, left.without(cut)) };
        if piece == left {
            break;
        }
        pieces.push(piece);
        unsorted = unsorted.without(piece);
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(name: &str, welds: &[&str]) -> BlockRecord {
        let located = |text: &str| Located { value: text.to_owned(), ..Located::default() };
        let welds = welds.iter().map(|weld| located(weld)).collect();
        BlockRecord { name: located(name), welds, kick: Vector::zeros(), on: Vec::new() }
    }

    fn row_of_four() -> Vec<Block> {
        weld(&[record("a", &[]), record("b", &["a"]), record("c", &["B", "d"]), record("d", &[])]).unwrap()
    }

    #[test]
    fn a_weld_that_is_named_at_one_end_joins_both() {
        let neighbours: Vec<u64> = row_of_four().iter().map(|block| block.neighbours.0).collect();
        assert_eq!(neighbours, [0b0010, 0b0101, 0b1010, 0b0100]);
    }

    #[test]
    fn a_block_cannot_be_loose_welded_to_itself_or_named_twice() {
        assert!(weld(&[record("a", &[]), record("b", &[])]).is_err());
        assert!(weld(&[record("a", &["a"])]).is_err());
        assert!(weld(&[record("a", &[]), record("A", &["a"])]).is_err());
    }

    #[test]
    fn a_block_that_is_cut_out_of_a_row_leaves_a_piece_on_each_side() {
        let pieces = pieces(&row_of_four(), BlockSet(0b1111), BlockSet::only(1));
        assert_eq!(pieces, [BlockSet(0b0001), BlockSet(0b0010), BlockSet(0b1100)]);
    }

    #[test]
    fn a_row_holds_together_without_its_end_but_not_without_its_middle() {
        assert_eq!(pieces(&row_of_four(), BlockSet(0b1110), BlockSet::NONE), []);
        assert_eq!(pieces(&row_of_four(), BlockSet(0b1011), BlockSet::NONE), [BlockSet(0b0011), BlockSet(0b1000)]);
    }
}
