//! Each style's steps, thrust and ending, from a still carrier and from a moving, turning one.

use crate::support::*;
use nalgebra::Vector3;

#[derive(Clone, Copy)]
struct Style {
    name: &'static str,
    carrier: &'static str,
    craft: &'static str,
    gate: i32,
    /// The tick of each step, from step 2.
    steps: &'static [u32],
    /// The tick on which it stops riding.
    released: u32,
    /// The tick on which it is given its throttle.
    thrust_on: u32,
    /// The least and the most that the throttle may be.
    throttle: [f64; 2],
    motion: &'static str,
    /// The top speed that it leaves with.
    speed: f64,
    /// The inertia that it leaves with.
    inertia: f64,
    takes_velocity: bool,
    last_throttle: f64,
    keeps_pass_through: bool,
}

const ZAKOV: Style = Style {
    name: "zakov",
    carrier: "bastion",
    craft: "shrike",
    gate: 0,
    steps: &[1042, 1143],
    released: 1042,
    thrust_on: 1042,
    throttle: [2.0; 2],
    motion: "plain",
    // Every fighter borrows these, though the shrike's own are 320 and 0.88.
    speed: 300.0,
    inertia: 0.9,
    takes_velocity: false,
    last_throttle: 0.0,
    keeps_pass_through: true,
};
const CLEARING: Style = Style { keeps_pass_through: false, ..ZAKOV };

#[test]
fn a_reliant_launch_drops_the_ship() {
    check(Style {
        name: "reliant",
        carrier: "meridian",
        craft: "petrel",
        gate: 3,
        steps: &[1042, 1143, 1394, 1445, 1596, 1647, 1798, 2099, 2300],
        released: 1394,
        thrust_on: 1596,
        throttle: [1.0; 2],
        motion: "downward",
        ..CLEARING
    });
}

#[test]
fn a_yamato_launch_shoots_the_ship_out() {
    check(Style {
        name: "yamato",
        carrier: "sovereign",
        craft: "petrel",
        gate: 11,
        steps: &[1042, 1143, 1444, 1495, 1646, 1947],
        thrust_on: 1444,
        throttle: [2.0; 2],
        ..CLEARING
    });
}

#[test]
fn a_bay_launch_waits_for_the_doors() {
    check(Style {
        name: "bay",
        carrier: "harbour",
        craft: "petrel",
        gate: 2,
        steps: &[1042, 1243, 1444, 1745],
        released: 1243,
        thrust_on: 1243,
        throttle: [2.0; 2],
        takes_velocity: true,
        ..CLEARING
    });
}

#[test]
fn a_badanov_launch_waits_a_second_draw() {
    check(Style {
        name: "badanov",
        carrier: "anvil",
        gate: 6,
        steps: &[1042, 1310, 1611],
        released: 1310,
        thrust_on: 1310,
        throttle: [2.0; 2],
        takes_velocity: true,
        ..CLEARING
    });
}

#[test]
fn a_torpedo_launch_ends_on_its_due_tick_at_full_boost() {
    check(Style {
        name: "torpedo",
        carrier: "heron",
        craft: "torpedo",
        gate: 1,
        steps: &[1042, 1242],
        speed: 180.0,
        inertia: 0.92,
        takes_velocity: true,
        last_throttle: 2.0,
        ..ZAKOV
    });
}

#[test]
fn a_pod_launch_draws_its_throttle() {
    check(Style {
        name: "pod",
        carrier: "liner",
        craft: "escape_pod",
        gate: 9,
        steps: &[1042, 1243],
        thrust_on: 1042,
        throttle: [2.0, 2.5],
        speed: 55.0,
        inertia: 0.95,
        ..ZAKOV
    });
}

#[test]
fn the_other_pod_leaves_a_tick_after_its_sound() {
    check(Style {
        name: "pod_other",
        carrier: "liner",
        craft: "lifeboat",
        steps: &[1042, 1043, 1244],
        released: 1043,
        thrust_on: 1043,
        throttle: [2.0; 2],
        speed: 60.0,
        inertia: 0.95,
        ..ZAKOV
    });
}

#[test]
fn a_rogue_base_launch_rises() {
    check(Style {
        name: "rogue_base",
        carrier: "rookery",
        gate: 5,
        thrust_on: 1042,
        throttle: [-2.0; 2],
        motion: "downward",
        ..CLEARING
    });
}

#[test]
fn a_stork_launch_ignores_its_last_wait() {
    check(Style {
        name: "stork",
        carrier: "courier",
        craft: "satellite",
        gate: 3,
        steps: &[1042, 1443, 1444],
        speed: 18.0,
        inertia: 0.9,
        ..CLEARING
    });
}

#[test]
fn a_zakov_launch_ends_101_ticks_after_release_and_keeps_pass_through() {
    check(ZAKOV);
}

fn check(style: Style) {
    let end = *style.steps.last().unwrap();
    let fly = |carrier_keys| watched(launch(style.carrier, style.craft, style.gate, carrier_keys, "")).run_to(end + 5);
    let still = fly("");
    let moving = fly("throttle = 1\nsteering = [0.3, 1, 0.5]\nposition = [5000, -300, 70000]");
    let berth = still.ship("craft").at(0);
    assert!(moving.ship("home").at(1000).forward[2] < 0.99);
    assert!(length(moving.ship("home").at(1000).velocity) > 5.0);
    assert_eq!(still.ship("craft").at(style.released - 1).position, berth.position);

    for run in [&still, &moving] {
        let home = run.ship("home");
        let craft = run.ship("craft");
        assert_eq!(run.output.stderr, "");
        assert_eq!(run.texts("launch_placed", "style"), [(0, style.name)]);
        assert_eq!(craft.ticks_of("launch_started"), [1000]);
        assert_eq!(craft.launch_steps(), (2..).zip(style.steps.iter().copied()).collect::<Vec<_>>());
        assert_eq!(craft.ticks_of("launched"), [end]);

        for tick in 0..style.released {
            assert_near(home.at(tick).sees(craft.at(tick).position), berth.position, 0.01);
            assert_near(home.at(tick).sees_direction(craft.at(tick).forward), berth.forward, 1e-6);
        }
        for tick in 0..end {
            assert!(!craft.at(tick).targetable);
            assert_eq!(craft.at(tick).order.as_deref(), Some("launch"));
            assert_eq!(craft.at(tick).passes_through, ["home"]);
            assert_eq!(craft.at(tick).collides, style.name != "torpedo");
        }
        check_thrust(style, home, craft);

        let free = craft.at(end);
        assert!(free.targetable);
        assert!(free.collides);
        assert!(free.order.is_none());
        assert_eq!(free.throttle, style.last_throttle);
        assert_eq!(free.motion.as_deref(), Some("normal"));
        assert_eq!(craft.at(end + 5).passes_through.len(), usize::from(style.keeps_pass_through));
    }
    let home = moving.ship("home");
    let craft = moving.ship("craft");
    let strayed = Vector3::from(home.at(style.released + 20).sees(craft.at(style.released + 20).position))
        - Vector3::from(berth.position);
    assert!(strayed.norm() > 1.0, "it still rides after its release");
}

/// On each step, `velocity = inertia × velocity + (1 − inertia) × throttle × top speed × axis`.
fn check_thrust(style: Style, home: ShipTrace, craft: ShipTrace) {
    let Style { thrust_on: start, throttle: [least, most], speed, inertia, .. } = style;
    assert_eq!(craft.at(start - 1).throttle, 0.0);
    assert_eq!(craft.at(start - 1).velocity, [0.0; 3]);
    let mut velocity = Vector3::from(if style.takes_velocity { home.at(start - 1).velocity } else { [0.0; 3] });
    for tick in start..start + 100 {
        let state = craft.at(tick);
        assert!((least..=most).contains(&state.throttle));
        assert_eq!(state.motion.as_deref(), Some(style.motion));
        if tick % 4 == 0 {
            let axis = Vector3::from(if style.motion == "plain" { state.forward } else { state.down });
            velocity = inertia * velocity + (1.0 - inertia) * state.throttle * speed * axis;
        }
        assert_near(state.velocity, velocity.into(), 1e-3);
    }
}

#[test]
fn timeline_d_a_badanov_ship_hangs_nose_down_and_fans_out() {
    let bay = [Block("bay", [0.0; 3], [-100.0, -100.0, -300.0], [100.0, 100.0, 300.0])];
    let fly = |gate| {
        with_type(
            watched(launch("rack", "shrike", gate, "position = [0, 0, 10000]", "")),
            "rack",
            "launch.style = 'badanov'",
            &bay,
            vec![],
        )
        .run_to(1400)
    };
    for (gate, position, side, yaw) in [
        (1, [100.0, 40.0, 9880.0], 1.0, 0.3),
        (9, [-100.0, 40.0, 10240.0], -1.0, 0.3),
        (-1, [100.0, 40.0, 9640.0], 1.0, 0.7),
    ] {
        let run = fly(gate);
        assert_near(run.ship("craft").at(0).position, position, 0.01);
        assert_near(run.ship("craft").at(0).forward, [side * 0.9298, 0.3681, 0.0], 1e-4);
        assert_near(run.ship("craft").at(1310).steering, [0.0, yaw, 0.0], 1e-6);
    }
}

#[test]
fn a_badanov_ship_does_not_restart_doors_that_are_moving() {
    let second = |start| {
        format!(
            "[[ship]]\nname = 'other'\ntype = 'shrike'\nrandom_state = 1\nlaunch = {{ from = 'home', gate = 2, start = {start} }}"
        )
    };
    let sounds = |start| {
        Sim::mission(launch("anvil", "shrike", 1, "", &second(start))).run_to(1600).texts("sound", "name").len()
    };
    assert_eq!([sounds(1100), sounds(1300)], [1, 2]);
}

#[test]
fn timeline_c_a_climbing_bay_runs_longer_and_pitches_up_at_the_end() {
    let pukov = "base = 'harbour'\n[launch]\nclimb = true\ndoors = [{}, {}, { first = 'port.upper_door' }]";
    let run = watched(launch("climber", "petrel", 2, "", "")).data("ships/climber.toml", pukov).run_to(1950);
    assert_eq!(run.ship("craft").launch_steps(), [(2, 1042), (3, 1243), (4, 1644), (5, 1945)]);
    assert_eq!([1543, 1544, 1643, 1644].map(|tick| run.ship("craft").at(tick).steering[0]), [0.0, 0.1, 0.1, 0.0]);
    assert!(run.ship("craft").at(1700).forward[1] < -0.05, "its nose has risen");
    assert_eq!(run.texts("sound", "name"), [(1042, "door_open"), (1644, "door_close")]);
}

#[test]
fn bay_doors_close_behind_the_last_ship_that_uses_them() {
    let closings = |gate, start: &str| {
        let other = format!(
            "[[ship]]\nname = 'other'\ntype = 'petrel'\nrandom_state = 1\nlaunch = {{ from = 'home', gate = {gate} {start} }}"
        );
        let run = Sim::mission(launch("harbour", "petrel", 0, "", &other)).run_to(1900);
        run.texts("sound", "name")
            .iter()
            .filter(|(_, name)| *name == "door_close")
            .map(|(tick, _)| *tick)
            .collect::<Vec<_>>()
    };
    assert_eq!(closings(1, ", start = 1100"), [1544], "gates 0 and 1 share doors");
    assert_eq!(closings(2, ", start = 1100"), [1444, 1544]);
    assert_eq!(closings(1, ""), [1444], "a ship that has not been started does not hold them");
}

#[test]
fn a_bay_with_only_a_second_door_is_silent() {
    let kiev = "base = 'harbour'\nlaunch.doors = [{ second = 'port.upper_door' }]";
    let run = Sim::mission(launch("quiet", "petrel", 0, "", "")).data("ships/quiet.toml", kiev).run_to(1800);
    assert_eq!(run.all("sound").count(), 0);
    assert_eq!(run.ship("craft").ticks_of("launched"), [1745]);
}

#[test]
fn a_pod_takes_its_throttle_from_the_shared_generator_and_its_yaw_from_its_gate() {
    for (gate, yaw) in [(0, -0.25), (6, 0.25), (7, 0.0), (13, 0.375)] {
        let run = watched(launch("liner", "escape_pod", gate, "", "")).run_to(1300);
        // The two ships took the first two draws.
        assert_near([run.ship("craft").at(1042).throttle], [2.0 + 0.5 * 6334.0 / 32767.0], 1e-6);
        assert_eq!([1042, 1300].map(|tick| run.ship("craft").at(tick).steering[1]), [yaw; 2]);
        assert_eq!(run.texts("sound", "name"), [(1042, "pod_away")]);
    }
}

#[test]
fn ships_stand_on_their_points_by_their_centres_of_mass_or_their_tails() {
    let stand = |style: &str| {
        let sim = with_type(
            watched(launch("pad", "dart", 0, "", "")),
            "pad",
            &format!("launch.style = '{style}'"),
            &[hull()],
            vec![marker("@launch", [10.0, 20.0, 3000.0])],
        );
        let dart = [Block("hull", [0.0; 3], [-50.0, -50.0, -300.0], [50.0, 50.0, 700.0])];
        with_type(sim, "dart", "", &dart, vec![marker("@centre_of_mass", [0.0, 5.0, 100.0])])
            .run_to(0)
            .ship("craft")
            .at(0)
            .position
    };
    assert_near(stand("stork"), [10.0, 25.0, 3100.0], 0.01);
    assert_near(stand("rogue_base"), [10.0, 25.0, 2600.0], 0.01);
    // Its tail is 400 behind its centre of mass.
    assert_near(stand("zakov"), [10.0, 25.0, 3500.0], 0.01);
}

#[test]
fn a_launch_ten_million_units_out_has_the_same_ticks_and_path() {
    let fly = |keys| watched(launch("meridian", "petrel", 2, keys, "player = true")).run_to(2110);
    let near = fly("");
    let far = fly("position = [10000000, -10000000, 10000000]");
    assert_eq!(near.ship("craft").launch_steps(), far.ship("craft").launch_steps());
    for tick in [0, 1300, 1700, 2110] {
        assert_near(
            far.ship("home").at(tick).sees(far.ship("craft").at(tick).position),
            near.ship("craft").at(tick).position,
            1e-4,
        );
    }
}
