//! The action `wave`: a shell that spreads from a burst, and strikes each ship of another side once.

use sortie_sdk::{
    abi::host::systems::{HiddenState, HiddenStateRef},
    events,
    export::Provide,
    munition::{Deeds, Instruction, Round},
    prelude::*,
    state::{StateWriter, provide_state},
};
use std::{cell::RefCell, collections::BTreeSet, rc::Rc};

/// Within the collision phase, waves spread after the rounds that start them have moved.
const SYSTEM_RANK: i32 = 30;

sortie_sdk::choice! {
    /// What a wave does to the ships that it reaches.
    pub enum Effect {
        /// Small ships tumble without power.
        Disrupt = "disrupt",
        /// Shields are emptied.
        Drain = "drain",
    }
}

sortie_sdk::settings! {
    pub struct WaveKeys in "munition.block.on" {
        /// For explode and wave: how far it reaches.
        #[setting(range = 0.0..=1e7)]
        radius: f64,
        /// For wave: how long it takes to get there.
        #[setting(default = 500, range = 1..=6000)]
        ticks: u32,
        /// For wave: what it does.
        effect: Effect,
    }
}

/// A wave that is spreading.
struct Wave {
    keys: WaveKeys,
    /// The round, as it burst.
    source: Round,
    /// The tick on which it did.
    began: u32,
    /// The ships that it has reached.
    struck: BTreeSet<Object>,
}

impl Wave {
    fn radius_at(&self, tick: u32) -> f64 {
        self.keys.radius * (f64::from(tick - self.began) / f64::from(self.keys.ticks)).min(1.0)
    }

    fn cause(&self) -> Cause {
        match self.keys.effect {
            Effect::Disrupt => Cause::DISRUPTION,
            Effect::Drain => Cause::DRAIN,
        }
    }

    fn write_state(&self, state: &mut StateWriter) {
        state.plain(&self.keys.radius).plain(&self.keys.ticks).plain(&self.cause());
        state.plain(&self.source).plain(&self.began);
        state.list(&self.struck, |state, ship| {
            state.plain(ship);
        });
    }

    /// Adds a blow for each ship that it has newly reached.
    fn spread(&mut self, game: &Combat, view: &View, blows: &mut Vec<Blow>) -> Result {
        for contact in game.space(view)?.within(view, self.source.position, self.radius_at(view.tick()))? {
            if game.ships.read(view, contact.object).side == self.source.side {
                continue;
            }
            let is_new = self.struck.insert(contact.object);
            if is_new {
                blows.push(Blow {
                    victim: contact.object,
                    by: self.source.owner,
                    munition: self.source.kind,
                    at: contact.at,
                    cause: self.cause(),
                    ..Blow::default()
                });
            }
        }
        Ok(())
    }
}

struct WaveSystem {
    game: Combat,
    waves: RefCell<Vec<Wave>>,
}

pub fn provide(host: &Host) -> Result {
    let system = Rc::new(WaveSystem { game: Combat::new(host)?, waves: RefCell::default() });
    host.provide_ranked("waves", SYSTEM_RANK, SystemRef::of(system.clone()))?;
    host.provide("waves", HiddenStateRef::of(system.clone()))?;
    let hashed = system.clone();
    provide_state(host, "sortie.munitions.waves", move |state| {
        state.list(hashed.waves.borrow().iter(), |state, wave| wave.write_state(state));
    })?;
    let action = Instruction::action("wave", move |keys: &WaveKeys, _, world, round| {
        system.start_wave(world, keys, round);
        Ok(Deeds::SHATTER)
    });
    action.provide(host)
}

impl WaveSystem {
    fn start_wave(&self, world: &mut World, keys: &WaveKeys, round: &Round) {
        let wave = Wave { keys: keys.clone(), source: *round, began: world.tick(), struck: BTreeSet::new() };
        self.waves.borrow_mut().push(wave);
        let munition = world.text_of(round.kind).into();
        world.emit(events::Wave {
            munition,
            by: round.owner,
            at: round.position,
            radius: keys.radius,
            ticks: keys.ticks,
        });
    }
}

impl System for WaveSystem {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        let waves = &mut *self.waves.borrow_mut();
        let mut blows = Vec::new();
        for wave in waves.iter_mut() {
            wave.spread(&self.game, world, &mut blows)?;
        }
        waves.retain(|wave| world.tick() - wave.began < wave.keys.ticks);
        self.game.strike(world, &blows)
    }
}

/// These are the bytes that recordings of format 1 hash, so they never change.
impl HiddenState for WaveSystem {
    fn bytes(&self) -> Result<RVec<u8>> {
        let mut bytes = RVec::new();
        for wave in self.waves.borrow().iter() {
            for number in [wave.source.id, wave.began.into(), wave.struck.len() as u64] {
                bytes.extend_from_copy_slice(&number.to_le_bytes());
            }
        }
        Ok(bytes)
    }
}
