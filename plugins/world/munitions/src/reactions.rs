//! Works down a round's queue: asks its triggers, does its actions, and breaks it into pieces.

use crate::{
    RoundSystem,
    blocks::{Duty, Queued},
    catalogue::{Condition, Reaction},
    round::LiveRound,
    round_list::RoundList,
    triggers::FIRES,
    welds::{self, BlockSet},
};
use sortie_sdk::{
    host::call,
    munition::{Deeds, NEVER, Round},
    prelude::*,
};

impl RoundSystem {
    /// Does all that a round's blocks have to do by this tick.
    pub fn run_blocks(&self, world: &mut World, list: &mut RoundList, index: usize) {
        let now = world.tick();
        let mut unwelded = BlockSet::NONE;
        let mut is_nose_crushed = false;
        loop {
            let live = &mut list.rounds[index];
            let Some(blocks) = &mut live.blocks else { return };
            if live.is_over {
                return;
            }
            if let Some(queued) = blocks.take_next(&live.munition, now) {
                let deeds = react(world, live, queued);
                if deeds.has(Deeds::UNWELD) {
                    unwelded.insert(live.munition.reactions[queued.reaction()].block);
                }
                if deeds.has(Deeds::LURE) {
                    self.lure(world, list, index);
                }
            } else if blocks.is_stopped && !is_nose_crushed {
                // Once every block has answered the impact, the foremost is crushed by it.
                if let Some(foremost) = blocks.left.foremost() {
                    blocks.destroy(&live.munition, BlockSet::only(foremost), now);
                }
                is_nose_crushed = true;
            } else {
                let has_lost_every_block = blocks.left.is_empty() && !live.munition.blocks.is_empty();
                if blocks.is_stopped || has_lost_every_block {
                    live.is_over = true;
                } else {
                    self.split(world, list, index, unwelded);
                }
                return;
            }
        }
    }

    /// Makes a round of each set of blocks that is still joined. The foremost takes the place of the whole.
    fn split(&self, view: &View, list: &mut RoundList, index: usize, unwelded: BlockSet) {
        let whole = &list.rounds[index];
        let Some(blocks) = &whole.blocks else { return };
        let pieces = welds::pieces(&whole.munition.blocks, blocks.left, unwelded);
        let Some((&foremost, others)) = pieces.split_first() else { return };
        let foremost = whole.piece(foremost, view.tick());
        let whole = std::mem::replace(&mut list.rounds[index], foremost);
        for &blocks in others {
            if self.has_room(view, whole.round.owner, self.firings.borrow().len()) {
                let mut piece = whole.piece(blocks, view.tick());
                piece.round.id = self.new_id();
                self.count.set(self.count.get() + 1);
                list.add(piece);
            }
        }
    }
}

/// Asks a reaction's trigger, or does its action. One whose plugin has failed does nothing.
fn react(world: &mut World, live: &mut LiveRound, queued: Queued) -> Deeds {
    live.advance(world.tick().into());
    match queued.duty {
        Duty::AskTrigger => {
            ask_trigger(world, live, queued.reaction());
            Deeds::default()
        }
        Duty::DoAction => do_action(world, live, queued.reaction()),
    }
}

fn ask_trigger(view: &View, live: &mut LiveRound, reaction: usize) {
    let Some(blocks) = &mut live.blocks else { return };
    let Condition::Asked { trigger, prepared } = live.munition.reactions[reaction].condition else { return };
    let now = view.tick();
    match call(&trigger, |trigger| trigger.wait(view, prepared, &live.round)).unwrap_or(NEVER) {
        FIRES => blocks.fire(&live.munition, reaction, now),
        NEVER => {}
        ticks => blocks.enqueue(now.saturating_add(ticks), reaction, Duty::AskTrigger),
    }
}

fn do_action(world: &mut World, live: &mut LiveRound, reaction: usize) -> Deeds {
    let Some(blocks) = &mut live.blocks else { return Deeds::default() };
    let munition = &live.munition;
    let reaction = &munition.reactions[reaction];
    let now = world.tick();
    let deeds = call_action(world, reaction, &mut live.round);
    if deeds.has(Deeds::IMPULSE) {
        blocks.send_impulse(munition, reaction.block, now);
    }
    if deeds.has(Deeds::SHATTER) {
        blocks.destroy(munition, BlockSet::ALL, now);
    } else if deeds.has(Deeds::DESTROY) {
        blocks.destroy(munition, BlockSet::only(reaction.block), now);
    }
    if deeds.has(Deeds::MOVED) && !blocks.is_stopped {
        blocks.ask_triggers_again(munition, now);
        live.forget_path();
    }
    deeds
}

/// An action may change how a round moves, if that stays finite, but not where it is or how old.
fn call_action(world: &mut World, reaction: &Reaction, round: &mut Round) -> Deeds {
    let mut changed = *round;
    let deeds = call(&reaction.action, |action| action.act(world, reaction.prepared, &mut changed));
    let is_finite = (changed.velocity.na().sum() + changed.rotation.na().coords.sum()).is_finite();
    if is_finite {
        *round = Round { position: round.position, since: round.since, born: round.born, ..changed };
    }
    deeds.unwrap_or_default()
}
