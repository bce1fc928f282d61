//! The rounds' part of the state hash. It is in two pieces that do not overlap, so that each round is hashed once:
//! what recordings of format 1 hash, and the rest.

use crate::RoundSystem;
use sortie_sdk::{
    abi::host::systems::{HiddenState, HiddenStateRef},
    munition::Round,
    prelude::*,
    state::{StateWriter, provide_state},
};
use std::rc::Rc;

pub fn provide(host: &Host, system: &Rc<RoundSystem>) -> Result {
    host.provide("munitions", HiddenStateRef::of(system.clone()))?;
    let shared = system.clone();
    provide_state(host, "sortie.beams_and_craft", move |state| {
        state.list(shared.beams.borrow().iter(), |state, live| live.write_state(state));
        state.slice(&shared.craft_firings.borrow()).slice(&shared.craft.borrow());
    })?;
    let system = system.clone();
    provide_state(host, "sortie.munitions", move |state| write_other_state(&system, state))
}

fn write_other_state(system: &RoundSystem, state: &mut StateWriter) {
    state.plain(&system.last_id.get()).slice(&system.signals.borrow()).count(system.firings.borrow().len());
    let list = system.in_flight.borrow();
    state.slice(&list.due);
    for live in &list.rounds {
        state.plain(&live.munition.stats.kind).plain(&live.swept_to).plain(&live.last_struck.generation);
        state.flag(live.impact.is_some());
        if let Some(impact) = &live.impact {
            state.plain(&impact.contact).plain(&impact.time);
        }
        state.flag(live.blocks.is_some());
        if let Some(blocks) = &live.blocks {
            blocks.write_other_state(state);
        }
    }
}

/// These are the bytes that recordings of format 1 hash, so they never change.
impl HiddenState for RoundSystem {
    fn bytes(&self) -> Result<RVec<u8>> {
        const BYTES_A_SHOT: usize = size_of::<Round>() + size_of::<[u32; 3]>();
        let rounds = &self.in_flight.borrow().rounds;
        let mut bytes = Vec::with_capacity(rounds.len() * BYTES_A_SHOT);
        bytes.extend_from_slice(bytemuck::cast_slice(&self.firings.borrow()));
        for live in rounds {
            bytes.extend_from_slice(bytemuck::bytes_of(&live.round));
            for number in [live.due(), live.bounces, live.last_struck.slot] {
                bytes.extend_from_slice(&number.to_le_bytes());
            }
            if let Some(blocks) = &live.blocks {
                blocks.write_format_1_state(&mut bytes);
            }
        }
        Ok(bytes.into())
    }
}
