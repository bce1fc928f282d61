//! For plugins that predict a networked game's picture. Presentation that only draws the world needs none of this,
//! as its `View` already has the predicted bodies.

use crate::{
    host::ActionId,
    math::{ToAbi, ToNalgebra, between},
    world::ViewExt,
};
use sortie_abi::{
    abi_stable::std_types::RVec,
    game::munition::Round,
    host::world::{ActionState, Body, View},
    space::TICKS_PER_STEP,
};

pub use sortie_abi::picture::forecast::*;

/// How one player is using every action on one tick.
#[derive(Clone, Copy)]
pub struct TickActions<'a> {
    /// The tick.
    pub tick: u32,
    states: &'a [ActionState],
}

impl<'a> TickActions<'a> {
    /// A seat's actions on the tick that is being run.
    pub fn now(view: &'a View, seat: usize) -> Self {
        Self { tick: view.tick(), states: view.actions(seat) }
    }

    /// The local seat's actions on each tick of a forecast.
    pub fn ahead(view: &View, forecast: &'a Forecast) -> impl Iterator<Item = Self> + use<'a> {
        let action_count = view.actions(0).len().max(1);
        (view.tick() + 1..).zip(forecast.actions.chunks(action_count)).map(|(tick, states)| Self { tick, states })
    }

    /// How the player is using an action.
    pub fn get(self, action: ActionId) -> ActionState {
        self.states.get(action.0 as usize).copied().unwrap_or_default()
    }

    /// Whether the player is holding an action down.
    pub fn is_held(self, action: ActionId) -> bool {
        self.get(action).value != 0.0
    }

    /// Whether motion advances on this tick.
    pub fn is_step(self) -> bool {
        self.tick.is_multiple_of(TICKS_PER_STEP)
    }
}

/// Carries a body toward its next step, as the host does at the start of each tick.
#[inline]
pub fn glide(body: &mut Body, tick: u32) {
    let ticks_to_go = (TICKS_PER_STEP - tick % TICKS_PER_STEP) % TICKS_PER_STEP;
    // The share of what is left: a quarter, a third, a half, and then all of it.
    let share = 1.0 / f64::from(ticks_to_go + 1);
    body.before = body.pose;
    let arrives = ticks_to_go == 0 || body.pose == body.next;
    body.pose = if arrives { body.next } else { between(&body.pose.na(), &body.next.na(), share).abi() };
}

/// Carries rounds on to the moment that is being shown. Unless `only_lit`, it adds those that the player has fired and
/// that are not yet confirmed. It changes nothing for the simulation, or in a game that is not predicted.
pub fn carry_rounds(view: &View, rounds: &mut RVec<Round>, only_lit: bool) {
    let Some(forecast) = view.forecast().filter(|forecast| forecast.lead > 0.0) else { return };
    if !only_lit {
        let shown = f64::from(view.tick()) + forecast.lead;
        rounds.extend(forecast.rounds.iter().filter(|round| f64::from(round.born) <= shown).copied());
    }
    for round in rounds {
        round.since -= forecast.lead;
        // The sound of a lit round finds it by the tick of its birth.
        if !only_lit {
            round.born = (f64::from(round.born) - forecast.lead).ceil() as u32;
        }
    }
}
