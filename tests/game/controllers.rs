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

#[test]
fn each_kind_of_stick_rolls_by_its_twist_and_never_by_its_throttle() {
    // How many axes it has, the number of its throttle, and that of its twist. SDL's order is X, Y, Z, Rx, Ry, Rz.
    let sticks = [(3, 2, None), (4, 3, Some(2)), (5, 2, Some(3)), (7, 2, Some(5))];
    let mut script = Vec::new();
    for (turn, (axes, throttle, twist)) in sticks.into_iter().enumerate() {
        let start = 150 * turn;
        script.push(format!("{start} s plug Joy unknown {axes}, {start} s axis {throttle} 0.5"));
        script.push(format!("{} s axis {throttle} -1", start + 50));
        if let Some(twist) = twist {
            script.push(format!("{} s axis {twist} 1", start + 100));
        }
        script.push(format!("{} s unplug", start + 149));
    }
    let (run, _) = fly(alone().set("input.dead_zone=0"), "", &script.join(", "));
    for (turn, (axes, _, twist)) in sticks.into_iter().enumerate() {
        let at = |tick: u32| run.ship("gunner").at(150 * turn as u32 + tick);
        assert_eq!([at(48).steering, at(98).steering], [[0.0; 3]; 2], "{axes} axes");
        assert_eq!(at(98).throttle, 1.0, "{axes} axes");
        assert_eq!(at(148).steering[2], f64::from(twist.is_some()), "{axes} axes");
    }
}

#[test]
fn joy_is_the_stick_among_pedals_and_a_throttle_and_a_half_open_lever_steers_nothing() {
    let script = "0 p plug A-Pedals unknown 3, 0 t plug B throttle 3, 0 s plug C unknown 4, 0 s axis 2 0.4, \
        0 s axis 1 0.5, 100 p axis 0 1, 100 t axis 0 -1, 200 s axis 1 0, 200 s axis 2 0, 300 s axis 1 1, 300 s axis 2 1";
    let (run, _) = fly(alone(), "", script);
    let at = |tick: u32| run.ship("gunner").at(tick);
    assert_eq!([at(95).steering, at(195).steering], [[0.0; 3]; 2]);
    assert_eq!(at(195).throttle, 1.0);
    // The stick was only being held over, but what was taken for its twist is a lever.
    assert_eq!(at(395).steering, [1.0, 0.0, 0.0]);

    // A player who has numbered their devices keeps the order of names.
    let (run, _) = fly(alone(), "yaw = ['joy/axis0']\npitch = ['joy#3/axis2']", script);
    assert_eq!(run.ship("gunner").at(395).steering, [1.0, 1.0, 0.0]);
}

#[test]
fn a_gamepad_that_rests_8000_counts_from_its_middle_steers_nothing() {
    let rest = 8000.0 / 32767.0;
    let script = format!("0 p plug pad, 0 p axis 4 -1, 0 p axis 5 -1, 50 p axis 0 {rest}, 50 p axis 1 -{rest}");
    // A dead zone that the player has written holds.
    let (run, _) = fly(alone(), "roll = ['pad/leftx dead=0']", &script);
    assert_near(run.ship("gunner").at(300).steering, [0.0, 0.0, rest], 0.002);
    assert_eq!(run.ship("gunner").at(300).steering[..2], [0.0; 2]);
}

/// The calibration screen, while the controllers follow a script.
fn calibrate(script: &str) -> Session {
    let config = format!("[gadgets]\nscript = {:?}\n", script.split(", ").collect::<Vec<_>>());
    let sim = Sim::shipped("").plugin(&library("fixture_gadgets")).file("home/config.toml", config);
    let mut session =
        Session::bare(sim.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1").set("menus.screen=calibration"));
    session.wait_for_screen("Calibration");
    session
}

fn wait_for_binding(session: &mut Session, binding: &str) {
    session.until(|session| session.read("home/config.toml").contains(&format!("{binding:?}")));
}

#[test]
fn calibration_inverts_and_shapes_an_axis_by_keys_and_by_mouse() {
    let mut session = calibrate("1 s plug Stick");
    session.hears("plugged in: Stick");
    session.keys("Down Return", "showing Steer up and down");
    session.xdotool("key Return Down Right Right Down Left");
    wait_for_binding(&mut session, "-joy/y dead=0.07 curve=0.9");
    // The first row, in a window that is 0.4 of the menus' size.
    session.xdotool("search --name ^Sortie$ mousemove --window %1 180 69 sleep 0.2 click 1");
    wait_for_binding(&mut session, "joy/y dead=0.07 curve=0.9");
}

#[test]
fn a_gamepad_calibrates_itself_and_the_stick_that_is_tried_moves_no_cursor() {
    // Button 0 is A.
    let mut session = calibrate(
        "1 p plug pad, 1 p axis 4 -1, 1 p axis 5 -1, 50 p axis 1 1, 100 p button 0 1, 150 p button 0 0, 200 p button 0 1",
    );
    wait_for_binding(&mut session, "-pad/leftx curve=1.6");
}

#[test]
fn a_gamepads_button_that_skips_does_not_fire_until_it_has_been_pressed_again() {
    let script = ["0 p plug pad", "50 p button 0 1", "1600 p button 0 0", "1650 p button 0 1"];
    let config = format!("[gadgets]\nscript = {script:?}\n[bindings]\nfire_guns = ['pad/a']");
    let sim = Sim::shipped("launch-reliant").plugin(&library("fixture_gadgets")).file("home/config.toml", config);
    let run =
        Session::start(sim.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"), "--size 64x48 --ticks 1750").finish();
    let ship = run.ship("alpha1");
    assert!(ship.ticks_of("launched")[0] < 1500);
    assert!(ship.ticks_of("fired")[0] > 1650);
}
