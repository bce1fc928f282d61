//! The state of one round's blocks: which are left, and the queue of what they will do.

use crate::{
    catalogue::{Condition, MOST_REACTIONS, Munition},
    file::Struck,
    welds::BlockSet,
};
use sortie_sdk::{prelude::*, state::StateWriter};

const WORD_BITS: usize = u64::BITS as usize;

/// What is to be done with a reaction when its turn comes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Duty {
    AskTrigger,
    DoAction,
}

/// One reaction that is waiting for a tick. They sort by that, and then by their order in the file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queued {
    due: u32,
    reaction: u16,
    pub duty: Duty,
}

impl Queued {
    /// The index of its reaction among the munition's.
    pub fn reaction(self) -> usize {
        usize::from(self.reaction)
    }
}

/// What a round with blocks has that a plain shot does not.
#[derive(Clone)]
pub struct BlockState {
    /// The blocks that are in this piece, and whole.
    pub left: BlockSet,
    /// A bit for each reaction whose condition has been met.
    fired: [u64; MOST_REACTIONS / WORD_BITS],
    /// Sorted so that the next is last.
    queue: Vec<Queued>,
    /// This piece's share of the munition's impact.
    pub impact_share: f32,
    /// It has hit something, and ends once its queue has been worked through.
    pub is_stopped: bool,
    /// Its owner's velocity, as last seen.
    pub owner_velocity: Vector,
    /// The id of the round that has drawn it off.
    pub decoy: Option<u64>,
    /// It has tried to draw off a missile.
    pub is_lure: bool,
}

impl BlockState {
    pub fn new(munition: &Munition, now: u32, owner_velocity: Vector) -> Self {
        let mut state = Self {
            left: BlockSet::first_few(munition.blocks.len()),
            fired: [0; _],
            queue: Vec::new(),
            impact_share: 1.0,
            is_stopped: false,
            owner_velocity,
            decoy: None,
            is_lure: false,
        };
        state.ask_triggers_again(munition, now);
        state
    }

    /// The next tick on which it has something to do.
    pub fn due(&self) -> u32 {
        self.queue.last().map_or(u32::MAX, |queued| queued.due)
    }

    pub fn enqueue(&mut self, due: u32, reaction: usize, duty: Duty) {
        let new = Queued { due, reaction: reaction as u16, duty };
        let position = self.queue.partition_point(|queued| *queued > new);
        self.queue.insert(position, new);
    }

    /// Takes the next reaction that is due, and that its block is still there for.
    pub fn take_next(&mut self, munition: &Munition, now: u32) -> Option<Queued> {
        while let Some(queued) = self.queue.pop_if(|queued| queued.due <= now) {
            let reaction = &munition.reactions[queued.reaction()];
            if self.left.contains(reaction.block) || matches!(reaction.condition, Condition::Destroyed) {
                return Some(queued);
            }
        }
        None
    }

    fn has_fired(&self, reaction: usize) -> bool {
        self.fired[reaction / WORD_BITS] & (1 << (reaction % WORD_BITS)) != 0
    }

    /// Queues a reaction's action, unless its condition has been met before.
    pub fn fire(&mut self, munition: &Munition, reaction: usize, now: u32) {
        if !self.has_fired(reaction) {
            self.fired[reaction / WORD_BITS] |= 1 << (reaction % WORD_BITS);
            self.enqueue(now + munition.reactions[reaction].delay, reaction, Duty::DoAction);
        }
    }

    /// Fires each reaction whose condition is met, of those among some blocks that are left.
    fn fire_where(&mut self, munition: &Munition, among: BlockSet, now: u32, is_met: impl Fn(Condition) -> bool) {
        let blocks = self.left.intersection(among);
        for (index, reaction) in munition.reactions.iter().enumerate() {
            if blocks.contains(reaction.block) && is_met(reaction.condition) {
                self.fire(munition, index, now);
            }
        }
    }

    fn stop_asking_triggers(&mut self) {
        self.queue.retain(|queued| queued.duty == Duty::DoAction);
    }

    /// The round's motion has changed, so what its triggers foresaw no longer holds.
    pub fn ask_triggers_again(&mut self, munition: &Munition, tick: u32) {
        self.stop_asking_triggers();
        for (index, reaction) in munition.reactions.iter().enumerate() {
            let is_asked = matches!(reaction.condition, Condition::Asked { .. });
            if is_asked && self.left.contains(reaction.block) && !self.has_fired(index) {
                self.enqueue(tick, index, Duty::AskTrigger);
            }
        }
    }

    /// Its owner has signalled.
    pub fn signal(&mut self, munition: &Munition, now: u32) {
        self.fire_where(munition, BlockSet::ALL, now, |condition| matches!(condition, Condition::Signal));
    }

    /// A block pulses those that are welded to it.
    pub fn send_impulse(&mut self, munition: &Munition, from_block: usize, now: u32) {
        let neighbours = munition.blocks[from_block].neighbours;
        self.fire_where(munition, neighbours, now, |condition| matches!(condition, Condition::Impulse));
    }

    /// The round has hit something, and flies no further.
    pub fn stop(&mut self, munition: &Munition, struck: Struck, now: u32) {
        self.stop_asking_triggers();
        self.is_stopped = true;
        self.fire_where(munition, BlockSet::ALL, now, |condition| match condition {
            Condition::Impact(Some(wanted)) => wanted == struck,
            Condition::Impact(None) => true,
            _ => false,
        });
    }

    pub fn destroy(&mut self, munition: &Munition, blocks: BlockSet, now: u32) {
        self.fire_where(munition, blocks, now, |condition| matches!(condition, Condition::Destroyed));
        self.left = self.left.without(blocks);
    }

    /// Becomes the state of one of the pieces that the round has fallen into.
    pub fn keep_only(&mut self, munition: &Munition, piece: BlockSet, now: u32) {
        self.impact_share *= piece.count() as f32 / self.left.count() as f32;
        self.left = piece;
        self.queue.retain(|queued| piece.contains(munition.reactions[queued.reaction()].block));
        self.ask_triggers_again(munition, now + 1);
    }

    /// Writes what [`write_format_1_state`](Self::write_format_1_state) leaves out.
    pub fn write_other_state(&self, state: &mut StateWriter) {
        state.plain(&self.impact_share).flag(self.is_stopped).vector(&self.owner_velocity).flag(self.is_lure);
        state.list(&self.queue, |state, queued| {
            state.flag(queued.duty == Duty::DoAction);
        });
    }

    /// Adds the bytes that recordings of format 1 hash, so they never change.
    pub fn write_format_1_state(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.left.0.to_le_bytes());
        bytes.extend_from_slice(&self.decoy.unwrap_or(0).to_le_bytes());
        for word in self.fired {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
        for queued in &self.queue {
            let packed = (u64::from(queued.due) << u16::BITS) | u64::from(queued.reaction);
            bytes.extend_from_slice(&packed.to_le_bytes());
        }
    }
}
