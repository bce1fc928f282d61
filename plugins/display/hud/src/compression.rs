//! Time compression: in a lull, a key hurries the mission on until something needs the player.

use crate::{
    context::{Context, is_toggled},
    messages::Messages,
};
use sortie_sdk::{
    events::{self, Hit},
    options,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

pub const COMPRESS_TIME: &str = "compress_time";

/// How many times as fast the mission runs.
const PACE: u32 = 4;
/// It is not a lull while an enemy is within this distance.
const SAFE_DISTANCE: f64 = 100_000.0;
/// The key is offered once a lull has lasted this long.
const OFFER_DELAY: Ticks = Ticks(800);
/// While time is not compressed, it looks for a lull this often.
const LOOK_PERIOD: Ticks = Ticks(50);

sortie_sdk::events! {
    /// Time compression has begun or ended.
    pub struct TimeCompressed = "time_compressed" in Presentation {
        /// How many times as fast the mission now runs.
        pace: u32,
    }
}

pub struct TimeCompression {
    context: Rc<Context>,
    messages: Rc<Messages>,
    key: ActionId,
    is_on: Cell<bool>,
    lull_since: Cell<Option<u32>>,
}

impl TimeCompression {
    pub fn new(host: &Host, context: Rc<Context>, messages: Rc<Messages>) -> Result<Self> {
        let key = host.action(COMPRESS_TIME)?;
        Ok(Self { context, messages, key, is_on: Cell::default(), lull_since: Cell::default() })
    }

    /// How many times as fast the mission is to run.
    pub fn pace(&self) -> u32 {
        if self.is_on.get() { PACE } else { 1 }
    }

    /// Whether the lull has gone on long enough for the player to be told of the key.
    pub fn is_offered(&self, view: &View) -> bool {
        self.lull_since.get().is_some_and(|since| view.tick() >= since + OFFER_DELAY.0)
    }

    pub fn set(&self, view: &View, is_on: bool) {
        if self.is_on.replace(is_on) != is_on {
            view.announce(TimeCompressed { pace: self.pace() });
        }
    }

    /// Why time cannot be compressed now, if it cannot.
    fn obstacle(&self, view: &View, ship: Object) -> Option<&'static str> {
        let game = &self.context.game;
        if view.seat_count() > 1 {
            Some(tr!("Time cannot be sped up with other players"))
        } else if game.is_threatened(view, ship, SAFE_DISTANCE) {
            Some(tr!("Normal time: enemies are near"))
        } else if game.is_heading_into_something(view, ship) {
            Some(tr!("Normal time: there is something to hit"))
        } else {
            None
        }
    }

    /// Whether something has happened that the player should see at the usual pace.
    fn is_interrupted(&self, view: &View, events: &[Event], ship: Object) -> bool {
        let is_firing = self.context.game.aims.read(view, ship).triggers != Triggers::default();
        is_firing || Hit::all(events).any(|hit| hit.ship == ship) || events::Objective::all(events).next().is_some()
    }
}

impl Observer for TimeCompression {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        let game = &self.context.game;
        let seat = game.local_seat(view);
        let is_flying =
            game.is_intact(view, seat.ship) && seat.view == Name::NONE && view.outcome() == Outcome::RUNNING;
        let is_pressed = is_toggled(view, self.key) && !game.host.get(options::WATCHING);
        let is_wanted = is_pressed != self.is_on.get();
        if !is_flying {
            self.lull_since.set(None);
            self.set(view, false);
        } else if is_wanted {
            let obstacle = self.obstacle(view, seat.ship);
            if let Some(text) = obstacle {
                self.lull_since.set(None);
                self.messages.notify(view, text);
            }
            self.set(view, obstacle.is_none() && !self.is_interrupted(view, &events, seat.ship));
        } else {
            self.set(view, false);
            // Only a mission in a window has a device, and a clock to hurry.
            if view.tick().is_multiple_of(LOOK_PERIOD.0) && game.host.get(options::DEVICE) {
                let is_lull = self.obstacle(view, seat.ship).is_none() && !game.host.get(options::WATCHING);
                if !is_lull {
                    self.lull_since.set(None);
                } else if self.lull_since.get().is_none() {
                    self.lull_since.set(Some(view.tick()));
                }
            }
        }
        Ok(())
    }
}
