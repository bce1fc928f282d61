//! The flight model, the player's controls, and the orders that fly wingmen.

use crate::support::*;

/// The ship of the flight model's worked example.
const EXAMPLE: &str = "model = 'petrel'\n[flight]\nmax_speed = 300\ninertia = 0.9\nmax_rates = [0.06, 0.06, 0.06]\nrate_inertia = [0.8, 0.8, 0.8]";

fn example(keys: &str) -> Sim {
    Sim::mission(format!("[[ship]]\nname = 'craft'\ntype = 'example'\n{keys}"))
        .data("ships/example.toml", EXAMPLE)
        .watch(&["craft"])
}

#[test]
fn speed_builds_from_rest_as_in_the_worked_example() {
    let run = example("throttle = 1").run_to(100);
    assert_near(
        [0, 4, 8, 96].map(|tick| run.ship("craft").at(tick).velocity[2]),
        [94.87, 130.77, 156.17, 289.03],
        0.005,
    );
}

#[test]
fn a_turn_builds_as_in_the_worked_example() {
    let run = example("throttle = 0.5\nsteering = [0, 1, 0]").run_to(204);
    let heading = |tick| run.ship("craft").at(tick).forward[0].atan2(run.ship("craft").at(tick).forward[2]);
    assert_near([heading(4), heading(8) - heading(4), heading(204) - heading(200)], [0.006, 0.0108, 0.03], 1e-6);
}

fn with_fuel(keys: &str, inputs: &str) -> Run {
    example("player = true\nthrottle = 1")
        .data("ships/example.toml", format!("{EXAMPLE}\n{keys}"))
        .inputs(inputs)
        .run_to(2400)
}

#[test]
fn the_afterburner_doubles_the_throttle_for_as_long_as_the_fuel_lasts() {
    for inputs in ["1000 afterburner 1", "1000 afterburner_lock"] {
        let run = with_fuel("afterburner_seconds = 10", inputs);
        let speed = |tick| run.ship("craft").at(tick).velocity[2];
        assert_near([999, 1000, 1996, 2400].map(speed), [300.0, 342.05, 600.0, 300.0], 0.02);
        assert!(speed(2000) < 590.0, "its 250th step was its last");
    }
    let speed = |keys, inputs| [with_fuel(keys, inputs).ship("craft").at(1900).velocity[2]];
    assert_near(speed("", "1000 afterburner 1"), [300.0], 0.01);
    assert_near(speed("afterburner_seconds = 10", "1000 afterburner_lock\n1100 afterburner_lock"), [300.0], 0.01);
}

#[test]
fn reverse_thrust_needs_the_fitting_and_a_strafe_is_a_quarter_of_top_speed() {
    let velocity = |keys, inputs| with_fuel(keys, inputs).ship("craft").at(1000).velocity;
    assert_near(velocity("afterburner_seconds = 20\nreverse_thrust = true", "0 reverse 1"), [0.0, 0.0, -300.0], 0.01);
    assert_near(velocity("afterburner_seconds = 20", "0 reverse 1"), [0.0, 0.0, 300.0], 0.01);
    assert_near(velocity("", "0 strafe_left 1"), [-75.0, 0.0, 300.0], 0.01);
}

#[test]
fn wingmen_burn_to_keep_up_with_a_leader_who_does() {
    let sim = Sim::shipped("launch-reliant").watch(&["alpha"]);
    let run = sim.inputs("1500 throttle_full\n1500 afterburner 1").run_to(4000);
    assert!(length(run.ship("alpha1").at(4000).sees(run.ship("alpha2").at(4000).position)) < 10_000.0);
}

#[test]
fn places_move_a_quarter_step_on_each_tick() {
    let run = example("throttle = 1").run_to(8);
    let craft = run.ship("craft");
    let first = 90_000_f64.sqrt() * 0.1_f64.sqrt();
    assert_near(
        [0, 1, 2, 3, 4].map(|tick| craft.at(tick).position[2]),
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| share * first),
        1e-9,
    );
}

#[test]
fn keys_add_to_the_controls_on_each_tick_and_again_on_each_step() {
    let run = example("player = true")
        .inputs("1 throttle_up 1\n9 throttle_up 0\n1 pitch_up 1\n9 pitch_up 0\n20 throttle_zero\n30 throttle_full")
        .run_to(40);
    let craft = run.ship("craft");
    assert_near([1, 2, 3, 4, 9].map(|tick| craft.at(tick).steering[0]), [0.3, 0.6, 0.9, 1.0, 0.0], 1e-6);
    assert_near(
        [1, 3, 4, 8, 19, 20, 30].map(|tick| craft.at(tick).throttle),
        [0.02, 0.06, 0.1, 0.2, 0.2, 0.0, 1.0],
        1e-6,
    );
    assert!(craft.at(40).forward[1] < 0.0, "the nose has risen");
}

#[test]
fn half_the_yaw_is_added_to_the_roll() {
    let fly = |sim: Sim| sim.inputs("0 yaw 0.8").run_to(40);
    let run = fly(example("player = true"));
    assert_near(run.ship("craft").at(40).steering, [0.0, 0.8, 0.4], 1e-6);
    assert!(run.ship("craft").at(40).forward[0] > 0.0, "it turns and banks to the right");
    assert!(run.ship("craft").at(40).down[0] < 0.0, "it turns and banks to the right");
    assert_eq!(fly(example("player = true").set("flight.bank=0")).ship("craft").at(40).steering[2], 0.0);
}

#[test]
fn a_tap_between_two_steps_still_turns_the_ship() {
    assert!(example("player = true").inputs("1 yaw_right").run_to(20).ship("craft").at(20).forward[0] > 0.001);
}

#[test]
fn the_autopilot_flies_the_players_ship_and_ignores_their_keys() {
    let run = example("player = true").inputs("0 yaw 1").flight_flags("--autopilot").run_to(400);
    assert!(run.ship("craft").at(400).position[2] > 10_000.0);
    assert_eq!(run.ship("craft").at(400).position[0], 0.0);
}

#[test]
fn a_bad_line_of_inputs_is_an_error() {
    for (lines, cause) in [
        ("5 throtle_up", "did you mean \"throttle_up\"?"),
        ("soon yaw", "not a tick"),
        ("5 yaw 2", "from -1 to 1"),
        ("5", "not an input"),
    ] {
        example("player = true").inputs(&format!("# mine\n{lines}")).try_to(9).exits(1).says(&["inputs.txt:2", cause]);
    }
}

#[test]
fn the_wing_forms_up_and_stays_with_a_leader_who_flies_turns_and_stops() {
    let sim = Sim::shipped("launch-reliant").watch(&["alpha"]);
    let run = sim
        .inputs("1500 throttle_up 1\n1525 throttle_up 0\n2500 pitch 0.4\n2800 pitch 0\n4500 throttle_zero")
        .run_to(6500);
    for (tick, wingman) in
        [2400, 4400, 6500].into_iter().flat_map(|tick| ["alpha2", "alpha3", "alpha4"].map(|wingman| (tick, wingman)))
    {
        let leader = run.ship("alpha1").at(tick);
        let state = run.ship(wingman).at(tick);
        let distance = length(leader.sees(state.position));
        assert!((1500.0..14_000.0).contains(&distance), "{wingman} at {tick}: {state:?}");
        assert!(leader.sees_direction(state.forward)[2] > 0.9, "{wingman} at {tick}: {state:?}");
    }
}

#[test]
fn a_mod_can_replace_the_rules_for_power_and_fuel() {
    let run = example("player = true\nthrottle = 1")
        .data("ships/example.toml", format!("{EXAMPLE}\nafterburner_seconds = 10"))
        .plugin(&library("fixture_slower"))
        .inputs("1000 afterburner 1")
        .run_to(1400);
    let craft = run.ship("craft");
    // The shipped rule for cruising speed builds on the mod's power.
    assert_near([craft.speed_at(999)], [150.0], 0.01);
    // A burn takes no notice of power, but each of its 100 steps takes 8 of the tank's 1000.
    assert_near([craft.speed_at(1399)], [600.0], 0.02);
    assert_eq!(craft.at(1399).fuel, 200);
}
