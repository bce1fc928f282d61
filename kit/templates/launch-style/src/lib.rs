//! A launch style: the doors open, and the ship is thrown out.

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "my_launch_style",
    description: "Throws ships out of a carrier.",
    needs: ["order_launch"],
    // It serves every player of a game of several, and not only the first.
    seats: true,
    settings: [Settings::KEYS],
    provides: [LaunchStyle::new("my_launch_style", |launch| launch.stand_at_gate(), STEPS)],
}

sortie_sdk::settings! {
    struct Settings {
        /// How hard the ship is thrown. 1 is its full throttle.
        #[setting(default = 4.0, range = 0.5..=10.0)]
        throttle: f64,
    }
}

/// Steps 0 and 1 are the game's own: the wait for the signal, and a short delay.
const STEPS: &[Step<Settings>] =
    &[Step::first(2, open), Step::past_due(3, throw), Step::past_due(4, |launch| launch.hand_over())];

fn open(launch: &mut Launch<Settings>) -> Next {
    // The model has two gates behind each pair of doors.
    let side = if launch.gate < 2 { "starboard" } else { "port" };
    for door in ["upper_door", "lower_door"] {
        launch.play(launch.carrier, &format!("{side}.{door}"), Play::onward("opendoor", 4.0));
    }
    // Only the player who flies this ship hears it, if any does.
    launch.sound_for_player("door_open");
    Next::Wait(Ticks(200))
}

fn throw(launch: &mut Launch<Settings>) -> Next {
    launch.fly_off(launch.settings.throttle as f32);
    launch.sound_for_player("torpedo_away");
    Next::Wait(Ticks(100))
}
