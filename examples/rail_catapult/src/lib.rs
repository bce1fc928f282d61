//! The rail catapult: the coils charge, and the ship is shot along the deck.

use sortie_sdk::{events::Sound, launch::prelude::*};

sortie_sdk::plugin! {
    id: "rail_catapult",
    description: "Shoots ships along a rail.",
    needs: ["order_launch"],
    // It serves every player of a game of several, and not only the first.
    seats: true,
    settings: [Settings::KEYS],
    provides: [LaunchStyle::new("rail", |launch| launch.stand_at_gate(), STEPS).each_update(drive)],
}

sortie_sdk::choice! {
    enum Stroke {
        /// Full speed from the first moment.
        Instant = "instant",
        /// The speed builds up along the rail.
        Gradual = "gradual",
    }
}

sortie_sdk::settings! {
    struct Settings {
        /// How a ship gains its speed.
        #[switch(improvement, original = Stroke::Instant, improved = Stroke::Gradual)]
        stroke: Stroke,
    }
}

type Rail<'a> = Launch<'a, Settings>;

const CHARGING: Ticks = Ticks(250);
const STROKE: Ticks = Ticks(170);
/// Units a step at the rail's end, which is three times a fighter's own speed.
const SPEED: f64 = 900.0;

/// The step that a ship waits for while it is on the rail.
const LET_GO: u32 = 4;

const STEPS: &[Step<Settings>] = &[Step::first(2, charge), Step::past_due(3, fire), Step::past_due(LET_GO, let_go)];

fn charge(launch: &mut Rail) -> Next {
    // It names no seat, so every player who is near enough hears it.
    launch.world.emit(Sound { name: "jump_charge".into(), on: Some(launch.ship), ..Sound::default() });
    Next::Wait(CHARGING)
}

fn fire(launch: &mut Rail) -> Next {
    launch.world.emit(Sound { name: "torpedo_away".into(), on: Some(launch.ship), ..Sound::default() });
    launch.fly_off(1.0);
    Next::Wait(STROKE)
}

/// While the ship is on the rail, the rail decides its velocity.
fn drive(launch: &mut Rail) {
    let state = *launch.state();
    if state.step == LET_GO {
        let share = match launch.settings.stroke {
            Stroke::Instant => 1.0,
            Stroke::Gradual => 1.0 - f64::from(state.due.saturating_sub(launch.now())) / f64::from(STROKE.0),
        };
        let along = launch.world.place(launch.ship).rotation * Vector::z() * SPEED * share;
        let velocity = launch.world.velocity(launch.carrier) + along;
        launch.ship().set_velocity(velocity);
    }
}

fn let_go(launch: &mut Rail) -> Next {
    let next = launch.hand_over();
    launch.ship().set_throttle(1.0);
    next
}
