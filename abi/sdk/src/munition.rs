//! Declares triggers and actions, which every munition file can then use.

use crate::{export::Provide, math::locate, prelude::*};
pub use sortie_abi::game::munition::{
    Beam, BeamFiring, Conduct, Deeds, Firing, Hook, HookRef, NEVER, Nature, Round, Stats, Verdict,
};
use sortie_abi::{
    game::munition::{Action, ActionRef, Trigger, TriggerRef},
    space::TICKS_PER_STEP,
};
use std::{cell::RefCell, rc::Rc};

/// Where a round is at a time in ticks.
#[inline]
pub fn position_at(round: &Round, time: f64) -> Vector {
    let steps = (time - round.since) / f64::from(TICKS_PER_STEP);
    round.position.na() + round.velocity.na() * steps
}

/// Where a beam starts and where it ends, in the world, with each end carried by the ship that it is on.
pub fn beam_ends(view: &View, beam: &Beam, when: When) -> [Vector; 2] {
    let start = locate(&view.place_at(beam.owner, when), beam.muzzle.na());
    if view.is_alive(beam.touching) {
        [start, locate(&view.place_at(beam.touching, when), beam.at.na())]
    } else {
        [start, beam.end.na()]
    }
}

/// A trigger or an action, to list under a plugin's `provides`. Its keys are a
/// [`settings!`](crate::settings!) struct `in "munition.block.on"`.
///
/// ```
/// use sortie_sdk::{munition::Instruction, prelude::*};
///
/// // It fires once the round's target is gone, and looks every 20 ticks.
/// let orphaned = Instruction::trigger::<()>("orphaned", |_, _, view, round| Ok(if view.is_alive(round.tracer) { 20 } else { 0 }));
/// ```
pub struct Instruction(Box<dyn FnOnce(&Host) -> Result>);

impl Instruction {
    /// A trigger. `wait` gives 0 when it fires, and otherwise the ticks before it might, or [`NEVER`].
    pub fn trigger<K: Read + 'static>(name: &'static str, wait: fn(&K, &Combat, &View, &Round) -> Result<u32>) -> Self {
        Self(Box::new(move |host| host.provide(name, TriggerRef::of(Prepared::new(host, wait)?))))
    }

    /// An action.
    pub fn action<K: Read + 'static>(
        name: &'static str,
        act: impl Fn(&K, &Combat, &mut World, &mut Round) -> Result<Deeds> + 'static,
    ) -> Self {
        let act: Act<K> = Box::new(act);
        Self(Box::new(move |host| host.provide(name, ActionRef::of(Prepared::new(host, act)?))))
    }
}

impl Provide for Instruction {
    fn provide(self, host: &Host) -> Result {
        (self.0)(host)
    }
}

/// A trigger's function.
type Wait<K> = fn(&K, &Combat, &View, &Round) -> Result<u32>;
/// An action's function.
type Act<K> = Box<dyn Fn(&K, &Combat, &mut World, &mut Round) -> Result<Deeds>>;

/// A trigger or an action behind the ABI's interface, with the keys of each reaction that uses it.
struct Prepared<K, F> {
    combat: Combat,
    keys: RefCell<Vec<Rc<K>>>,
    body: F,
}

impl<K: Read, F> Prepared<K, F> {
    fn new(host: &Host, body: F) -> Result<Self> {
        Ok(Self { combat: Combat::new(host)?, keys: RefCell::default(), body })
    }

    /// Reads the keys of a reaction, and returns the number by which they are found again.
    fn add(&self, reaction: &Node) -> Result<u32> {
        let mut keys = self.keys.borrow_mut();
        keys.push(Rc::new(K::read(reaction)?));
        Ok(keys.len() as u32 - 1)
    }

    fn keys(&self, prepared: u32) -> Result<Rc<K>> {
        match self.keys.borrow().get(prepared as usize) {
            Some(keys) => Ok(Rc::clone(keys)),
            None => Err(Error::new("that reaction was never prepared")),
        }
    }
}

impl<K: Read + 'static> Trigger for Prepared<K, Wait<K>> {
    fn prepare(&self, reaction: &Node) -> Result<u32> {
        self.add(reaction)
    }

    fn wait(&self, view: &View, prepared: u32, round: &Round) -> Result<u32> {
        let keys = self.keys(prepared)?;
        (self.body)(&keys, &self.combat, view, round)
    }
}

impl<K: Read + 'static> Action for Prepared<K, Act<K>> {
    fn prepare(&self, reaction: &Node) -> Result<u32> {
        self.add(reaction)
    }

    fn act(&self, world: &mut World, prepared: u32, round: &mut Round) -> Result<Deeds> {
        let keys = self.keys(prepared)?;
        (self.body)(&keys, &self.combat, world, round)
    }
}
