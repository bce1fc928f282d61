//! Several seats: what each player's camera, display and menus show.

use crate::{
    display::{camera, difference, extent, picture},
    range::*,
    session::Session,
};
use std::fs;

const SIZE: &str = "800x600";

/// A player's dummy, at rest and facing along Z.
fn player(name: &str, position: [f64; 3], keys: &str) -> String {
    ship(name, "dummy", position, format!("player = true, {keys}").trim_end_matches(", "))
}

fn game(ships: &[String], seats: usize, script: &str) -> Sim {
    range(ships, script).seats(seats).flags("--profile low").set("hud.hints=false")
}

/// Players `p0`, `p1`… side by side, 100,000 apart.
fn abreast(sides: &[&str], script: &str) -> Sim {
    let mut ships = Vec::new();
    for (seat, side) in sides.iter().enumerate() {
        ships.push(player(&format!("p{seat}"), [seat as f64 * 1e5, 0.0, 0.0], &format!("side = '{side}'")));
    }
    game(&ships, sides.len(), script)
}

/// The seat whose ship the camera is at on a tick, among players who are [`abreast`].
fn seat_in_view(run: &Run, tick: u32) -> f64 {
    (camera(run, tick).position[0] / 1e5).round()
}

#[test]
fn each_of_eight_seats_has_its_own_camera_and_view_keys() {
    let mut inputs = [""; 8];
    inputs[5] = "10 view_rear";
    for (seat, forward) in [(0, 1.0), (5, -1.0), (7, 1.0)] {
        let run = abreast(&["friendly"; 8], "").seat_inputs(&inputs).seen_from(seat).watch(&["@camera"]).run_to(20);
        assert_eq!(seat_in_view(&run, 15), seat as f64);
        assert_near(camera(&run, 15).forward, [0.0, 0.0, forward], 1e-6);
    }
}

#[test]
fn a_ship_is_red_to_its_enemy_and_green_to_its_friend() {
    // Both players look at the third ship from the same distance. They are too far apart to see each other.
    let ships = [
        player("one", [0.0, 0.0, -30_000.0], "side = 'team1'"),
        player("two", [30_000.0, 0.0, 0.0], "side = 'team2', heading = -90"),
        ship("mate_of_two", "dummy", [0.0; 3], "side = 'team2'"),
    ];
    let above_reticle = [0.47, 0.46, 0.53, 0.485];
    let colours = |seat: usize| {
        let sim = game(&ships, 2, "").seen_from(seat).set("targeting.smart=false");
        let picture = picture(&sim.data("hud/plain.toml", "element = [{ name = 'reticle', hidden = true }]"), 9, SIZE);
        let has_red = region(&picture, above_reticle).any(|[red, green, _]| red > green + 60.0);
        let has_green = region(&picture, above_reticle).any(|[red, green, _]| green > red + 60.0);
        [has_red, has_green]
    };
    assert_eq!(colours(0), [true, false]);
    assert_eq!(colours(1), [false, true]);
}

#[test]
fn another_players_ship_is_tagged_and_a_wingmans_is_not() {
    let ships = [player("one", [0.0; 3], "group = 'wing'"), player("two", [5000.0, 0.0, 20_000.0], "group = 'wing'")];
    // A slope of 1 is 480 pixels, so the other ship is 120 right of the middle.
    let tag = extent("players", 4, SIZE, || game(&ships, 2, "")).unwrap();
    assert_near([tag.middle_x()], [520.0], 2.0);
    assert!(tag.bottom < 300.0, "{tag:?}");
    assert!(extent("players", 4, SIZE, || game(&ships, 1, "")).is_none());
}

#[test]
fn an_enemy_player_is_only_tagged_within_the_sensors_range() {
    let is_tagged = |side: &str, distance: f64| {
        let ships = [player("one", [0.0; 3], "side = 'team1'"), player("two", [0.0, 0.0, distance], side)];
        extent("players", 4, "400x300", || game(&ships, 2, "")).is_some()
    };
    assert!(is_tagged("side = 'team2'", 140_000.0));
    assert!(!is_tagged("side = 'team2'", 160_000.0));
    assert!(is_tagged("side = 'team1'", 160_000.0));
}

#[test]
fn a_message_for_one_player_is_on_that_players_display_alone() {
    let shows_it = |seat: usize| {
        let with_script = |script: &str| picture(&abreast(&["friendly"; 2], script).seen_from(seat), 9, "400x300");
        difference(&with_script("show_message('Break left', 100, 'p1')"), &with_script("")).is_some()
    };
    assert_eq!([shows_it(0), shows_it(1)], [false, true]);
}

#[test]
fn a_player_who_is_lost_watches_their_own_side_and_a_key_goes_to_the_next() {
    let sides = ["team1", "team2", "team1", "team2", "team1", "team2", "team1", "team2"];
    let make = || {
        abreast(&sides, "destroy('p2') wait(1300) destroy('p0')")
            .seat_inputs(&["", "", "1100 next_view\n1200 next_view"])
            .seen_from(2)
    };
    let run = make().watch(&["@camera"]).run_to(2400);
    assert_eq!([50, 1050, 1150, 1250, 2390].map(|tick| seat_in_view(&run, tick)), [2.0, 4.0, 6.0, 0.0, 4.0]);
    // The usual chase view is 750 above a ship and 1,800 behind it.
    assert_near(camera(&run, 1050).position, [4e5, -750.0, -1800.0], 1.0);

    assert!(extent("spectator", 1050, "400x300", make).is_some());
    assert!(extent("spectator", 1050, "400x300", || make().seen_from(4)).is_none());
}

#[test]
fn a_player_who_has_landed_watches_one_who_has_not() {
    let ships = [
        ship("home", "meridian", [0.0; 3], ""),
        ship("early", "petrel", [60_000.0, 0.0, 0.0], "player = true"),
        player("late", [5e5, 0.0, 0.0], ""),
    ];
    let sim = game(&ships, 2, "allow_landing(true, 'home')").seat_inputs(&["100 request_landing"]);
    let run = sim.watch(&["@camera"]).run_to(3000);
    let landed = ticks(&run, "landed")[0] as u32;
    assert_eq!(run.last["outcome"], "running");
    assert!(length(camera(&run, landed).position) < 1e5);
    assert_near(camera(&run, landed + 200).position, [5e5, -750.0, -1800.0], 1.0);
}

#[test]
fn the_debriefing_fails_a_side_that_is_lost_though_another_side_wins() {
    let sim = abreast(&["team1", "team2"], "destroy('p0') wait(900) end_mission('success')");
    assert_eq!(sim.run_to(1000).last["outcome"], "success");
    fs::create_dir_all(sim.path("home/replays")).unwrap();
    finish(sim.flight("sim", "--ticks 850 --record home/replays/000001-duel.replay")).exits(0);

    let mut session = Session::menu(sim);
    session.keys("Return", "showing Paused");
    session.keys("Return", "showing Mission ");
    assert!(session.log().contains("showing Mission failed"), "{}", session.log());
}

/// Two players in a window, of whom the first waits to launch. The second has these keys.
fn launching(second_keys: &str) -> Session {
    let ships = [
        ship("home", "meridian", [0.0; 3], ""),
        ship("one", "petrel", [0.0; 3], "player = true, launch = { from = 'home', gate = 0, start = 2000 }"),
        ship("two", "petrel", [1e5, 0.0, 0.0], second_keys),
    ];
    let mut session = Session::start(game(&ships, 2, ""), "--size 320x200");
    session.focus();
    session
}

#[test]
fn a_launch_is_skipped_only_while_every_player_is_in_one() {
    let mut both = launching("player = true, launch = { from = 'home', gate = 1, start = 2000 }");
    both.keys("space", "skipped to tick");
    drop(both);

    // Had the key been taken, the launch would have been skipped to its end within these seconds.
    let mut alone = launching("player = true");
    alone.xdotool("key space sleep 5");
    alone.wait_for_tick(400);
    assert!(alone.tick() < Some(2000), "{:?}", alone.tick());
    assert!(!alone.log().contains("skipped to tick"));
}
