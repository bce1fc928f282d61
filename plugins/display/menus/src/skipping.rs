//! The key that hurries through whatever no player has a say in: a launch, a jump, a landing, or a recording.

use crate::{app::App, options};
use sortie_sdk::{
    abi::{data::Text, game::seat::Presence},
    events::front::Press,
    paint::{Align, Frame, WHITE, faded},
    prelude::*,
};
use std::cell::Cell;

pub const SKIP: &str = "fast_forward";

/// How many times as fast the mission runs.
const USUAL_PACE: u32 = 1;
const SKIPPING_PACE: u32 = 10;
/// The size of the hint, as a share of the frame's height.
const HINT_SIZE: f32 = 1.0 / 48.0;

#[derive(Default)]
pub struct Skipping {
    is_on: Cell<bool>,
}

/// Whether each player who is still in the mission is in a set piece. There is one clock for all of them.
fn is_everyone_in_a_set_piece(game: &Game, view: &View) -> bool {
    let mut ships = Vec::new();
    for (seat, ship) in game.players(view) {
        if game.standings.read(view, seat).presence == Presence::FLYING {
            ships.push(ship);
        }
    }
    let is_in_set_piece =
        |&ship: &Object| game.is_intact(view, ship) && game.order_has(view, ship, OrderProperties::SKIPPABLE);
    !ships.is_empty() && ships.iter().all(is_in_set_piece)
}

fn is_offered(app: &App, view: &View) -> bool {
    // Only a mission in a window has a device, and a clock to hurry.
    if view.outcome() != Outcome::RUNNING || !app.host.get(options::DEVICE) {
        return false;
    }
    // The clock of a flight over the network is its server's.
    if app.host.get(options::NETWORKED) {
        return false;
    }
    app.host.get(options::WATCHING) || is_everyone_in_a_set_piece(&app.game, view)
}

fn bound_controls(host: &Host) -> Result<RVec<Text>> {
    let binding = host.bindings()?.into_iter().find(|binding| &*binding.action == SKIP);
    Ok(binding.map(|binding| binding.keys).unwrap_or_default())
}

impl Skipping {
    /// Follows the key, draws its hint, and returns how many times as fast the mission is to run.
    pub fn frame(&self, app: &App, view: &View, frame: &Frame, inputs: &[Event]) -> Result<u32> {
        if !is_offered(app, view) {
            if self.is_on.take() {
                sortie_sdk::tracing::debug!("skipped to tick {}", view.tick());
            }
            return Ok(USUAL_PACE);
        }
        let controls = bound_controls(&app.host)?;
        for press in Press::all(inputs) {
            let is_bound = controls.iter().any(|control| Name::new(control) == Name::new(&press.control));
            if is_bound && press.repeat != Some(true) {
                self.is_on.set(!self.is_on.get());
            }
        }
        if let Some(control) = controls.first() {
            self.draw_hint(app, frame, control)?;
        }
        Ok(if self.is_on.get() { SKIPPING_PACE } else { USUAL_PACE })
    }

    fn draw_hint(&self, app: &App, frame: &Frame, control: &str) -> Result {
        let text = if self.is_on.get() {
            tr!("Skipping").into()
        } else {
            tr!("{key}: skip", key = app.pen.control_name(control)?)
        };
        let size = frame.height * HINT_SIZE;
        let lower_right = [frame.width - 2.0 * size, frame.height - 0.7 * size];
        app.pen.text(&text, lower_right, Align::Right, size, faded(WHITE, 0.7))
    }
}
