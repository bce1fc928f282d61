//! Puts the channels into the state hash. Released recordings depend on these bytes.
//!
//! The words of lines are left out, so that a translation plays the same.

use crate::{
    channel::{Channel, Memory, Transmission},
    network::{MissionSwitches, RadioNetwork},
};
use sortie_sdk::{
    abi::host::{
        systems::{HiddenState, HiddenStateRef},
        world::SEATS,
    },
    prelude::*,
    state::{StateWriter, provide_state},
};
use std::rc::Rc;

pub fn provide(host: &Host, radio: &Rc<RadioNetwork>) -> Result {
    host.provide("radio", HiddenStateRef::of(Format1State { radio: radio.clone() }))?;
    let remembering = radio.clone();
    provide_state(host, "sortie.radio_memory", move |state| {
        for seat in 0..SEATS as usize {
            write_memory(state, &remembering.channel(seat).memory);
        }
    })?;
    let radio = radio.clone();
    provide_state(host, "sortie.radio", move |state| {
        for switch in switch_values(&radio.switches) {
            state.flag(switch);
        }
        for seat in 0..SEATS as usize {
            write_channel(state, &radio.channel(seat));
        }
    })
}

fn switch_values(switches: &MissionSwitches) -> [bool; 3] {
    let MissionSwitches { remarks_silenced, taunts_silenced, backup_offered } = switches;
    [remarks_silenced.get(), taunts_silenced.get(), backup_offered.get()]
}

fn write_channel(state: &mut StateWriter, channel: &Channel) {
    let Channel { on_air, waiting, replies, last_picked, memory: _ } = channel;
    state.list(on_air, |state, on_air| {
        write_transmission(state, &on_air.transmission);
        state.plain(&on_air.opened).plain(&on_air.speech_starts);
    });
    state.list(waiting, write_transmission);
    state.list(replies, |state, reply| {
        write_transmission(state, &reply.transmission);
        state.plain(&reply.delayed_until);
    });
    state.list(last_picked, |state, (set, &index)| {
        state.plain(&set.file).plain(&set.occasion).count(index);
    });
}

fn write_memory(state: &mut StateWriter, memory: &Memory) {
    let Memory { picked, small_talk_from, advice_from, calls_from } = memory;
    state.list(picked, |state, (set, indices)| {
        state.plain(&set.file).plain(&set.occasion).list(indices, |state, &index| {
            state.count(index);
        });
    });
    state.plain(small_talk_from).plain(advice_from);
    state.list(calls_from, |state, (set, tick)| {
        state.plain(&set.file).plain(&set.occasion).plain(tick);
    });
}

fn write_transmission(state: &mut StateWriter, transmission: &Transmission) {
    state.plain(&transmission.source).count(transmission.index).plain(&transmission.duration());
    state.plain(&transmission.from).plain(&(transmission.manner as u8));
    state.plain(&transmission.expires).flag(transmission.is_broadcast);
}

/// What recordings of format 1 hash: a part of the first seat's channel, and the switches.
struct Format1State {
    radio: Rc<RadioNetwork>,
}

impl HiddenState for Format1State {
    fn bytes(&self) -> Result<RVec<u8>> {
        let channel = self.radio.channel(0);
        let mut numbers = Vec::new();
        let mut add = |tick: u32, transmission: &Transmission| {
            numbers.extend([tick, transmission.duration(), transmission.from.slot]);
        };
        if let Some(on_air) = &channel.on_air {
            add(on_air.speech_starts, &on_air.transmission);
        }
        for transmission in &channel.waiting {
            add(transmission.expires, transmission);
        }
        for reply in &channel.replies {
            add(reply.delayed_until, &reply.transmission);
        }
        numbers.extend(switch_values(&self.radio.switches).map(u32::from));
        Ok(numbers.into_iter().flat_map(u32::to_le_bytes).collect())
    }
}
