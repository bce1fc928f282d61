//! Gamepads and joysticks, as SDL's virtual devices.

use crate::{range::*, session::Session};

/// Flies for 700 ticks while the controllers follow a script. Returns the run, and its stderr.
fn fly(sim: Sim, bindings: &str, script: &str) -> (Run, String) {
    let script: Vec<&str> = script.split(", ").collect();
    let sim = sim.file("home/config.toml", format!("[gadgets]\nscript = {script:?}\n[bindings]\n{bindings}"));
    let sim =
        sim.plugin(&library("fixture_gadgets")).env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1").watch(&["gunner"]);
    let mut session = Session::start(sim.set("flight.bank=0"), "--size 64x48 --ticks 700");
    let run = session.finish();
    (run, session.read("stderr"))
}

fn alone() -> Sim {
    range(&[gunner("player = true, throttle = 0.5")], "")
}

#[test]
fn two_sticks_of_one_model_and_a_throttle_fly_together_and_an_unplugged_one_lets_go() {
    let bindings = "pitch = ['Stick/axis1']\nyaw = ['-Stick#2/axis0']\nthrottle = ['Quadrant/lever2']";
    let script = "0 t plug Quadrant, 0 t axis 2 1, 0 a plug Stick, 0 b plug Stick, 100 a axis 1 1, 100 b axis 0 1, \
        200 t axis 2 -1, 300 a unplug, 400 t axis 2 1, 500 t unplug, 500 a plug Stick, 560 a axis 1 -1";
    let (run, _) = fly(alone(), bindings, script);
    let at = |tick: u32| run.ship("gunner").at(tick);
    // A lever that has not been moved leaves the throttle as the mission set it.
    assert_eq!(at(95).throttle, 0.5);
    assert_eq!(at(95).steering, [0.0; 3]);
    // Both sticks are pushed, and then the lever.
    assert_eq!(at(195).steering, [1.0, -1.0, 0.0]);
    assert_eq!(at(295).throttle, 1.0);
    // The first stick is unplugged, and then the lever is closed.
    assert_eq!(at(395).steering, [0.0, -1.0, 0.0]);
    assert_eq!(at(495).throttle, 0.0);
    // The first stick is back, and the lever is unplugged.
    assert_eq!(at(695).steering, [-1.0, -1.0, 0.0]);
    assert_eq!(at(695).throttle, 0.0);
}

#[test]
fn dead_zones_and_curves_shape_an_axis() {
    let script = "0 a plug Stick, 100 a axis 0 0.08, 100 a axis 1 0.6, 100 a axis 2 0.6";
    let bindings = "pitch = ['joy/axis1 dead=0.2 curve=2']\nroll = ['joy/axis2']";
    for (dead, small) in [(0.05, 0.03 / 0.95), (0.1, 0.0)] {
        let (run, _) = fly(alone().set(&format!("input.dead_zone={dead}")), bindings, script);
        assert_near(run.ship("gunner").at(300).steering, [0.25, small, (0.6 - dead) / (1.0 - dead)], 0.002);
    }
}

#[test]
fn a_gamepad_flies_as_it_comes_and_rumbles_on_a_hit() {
    for rumbles in [true, false] {
        let sim = range(
            &[gunner("player = true"), ship("foe", "dummy", [0.0, 0.0, -3000.0], "side = 'hostile'")],
            "wait(100) fire('foe', 'laser')",
        );
        let (run, said) = fly(
            sim.set(&format!("input.rumble={rumbles}")),
            "",
            "0 p plug pad, 0 p axis 4 -1, 0 p axis 5 -1, 200 p axis 0 1, 300 p button 2 1",
        );
        assert_eq!(run.ship("gunner").at(290).steering, [0.0, 1.0, 0.0]);
        assert_eq!(run.all("fired").count(), 1);
        assert_eq!(run.all("hit").count(), 1);
        assert_eq!(said.contains("rumble"), rumbles);
    }
}
