//! Cutscenes, and the command `show_ship`. The figures are those of `docs/cutscenes.md`.

use crate::range::*;

const SCENE: &str = "
    [[curve]]
    name = 'rail'
    on = 'base'
    points = [[0, -5000, 0], [0, -5000, 20000]]
    [[cutscene]]
    name = 'scene'
    hold = ['idler']
    shot = [{ ticks = 200, curve = 'rail' }, { ticks = 200, from = [0, 0, -9000], watch = 'late' }]";
const BLAST: &str =
    "[[block]]\nname = 'a'\non = [{ trigger = 'time', action = 'explode', radius = 1e6, damage = { shield = 1 } }]";

fn staged(script: &str) -> Sim {
    let ships = [
        gunner("player = true, count = 2, throttle = 1"),
        ship("base", "dummy", [50_000.0, 0.0, 0.0], "heading = 90, throttle = 1, side = 'neutral'"),
        ship("idler", "dummy", [-50_000.0, 0.0, 0.0], "throttle = 1, side = 'neutral'"),
        ship("late", "dummy", [0.0, 9000.0, -9000.0], "reserve = true, side = 'neutral'"),
    ];
    range_with(SCENE, &ships, script).munition("blast", BLAST).watch(&["gunner", "base", "idler", "@camera"])
}

fn camera(run: &Run, tick: u32, field: &str) -> [f64; 3] {
    vector(&run.all("camera").find(|camera| camera["tick"] == tick).unwrap()[field])
}

#[test]
fn the_camera_rides_its_curve_and_then_watches_a_ship_that_was_made_meanwhile() {
    let run = staged("wait(100) play_cutscene('scene') wait(150) create('late') wait(100) remove('late')").run_to(600);
    assert_near(run.ship("base").at(200).sees(camera(&run, 200, "position")), [0.0, -5000.0, 10_000.0], 1.0);
    assert_near(camera(&run, 200, "forward"), [1.0, 0.0, 0.0], 1e-6);
    for tick in [320, 450] {
        assert_near(camera(&run, tick, "position"), [0.0, 0.0, -9000.0], 1e-6);
        assert_near(camera(&run, tick, "forward"), [0.0, 1.0, 0.0], 1e-6);
    }
    assert_eq!(run.texts("view", "name"), [(100, "cutscene"), (500, "cockpit")]);
    assert_eq!(ticks(&run, "cutscene_ended"), [500]);
}

#[test]
fn watchers_and_held_ships_wait_without_firing_and_then_fly_on() {
    let run = staged("wait(100) play_cutscene('scene')").inputs("90 fire_guns 1").run_to(600);
    for name in ["gunner1", "idler"] {
        let ship = run.ship(name);
        assert_eq!(ship.at(104).position, ship.at(499).position, "{name}");
        assert_eq!(distance(ship.at(500).position, ship.at(600).position), 100.0 * 75.0, "{name}");
    }
    let armed =
        Sim::scripted("ship = [{ name = 'you', type = 'petrel', player = true }]", "wait(100) show_ship('you', 200)");
    let shots = ticks(&armed.inputs("0 fire_guns 1").run_to(400), "fired");
    assert!(shots.iter().any(|&tick| tick < 100) && shots.iter().any(|&tick| tick >= 300), "{shots:?}");
    assert!(!shots.iter().any(|tick| (100..300).contains(tick)), "{shots:?}");
}

#[test]
fn nothing_hurts_a_watcher_until_150_ticks_after_the_end() {
    let script = "show_ship('base', 200, 'gunner1') for _ = 1, 4 do wait(110) fire('base', 'blast') end";
    let run = staged(script).seats(2).run_to(500);
    assert_eq!(run.ship("gunner2").ticks_of("hit").len(), 4);
    let hits = run.ship("gunner1").ticks_of("hit");
    assert!(hits.len() == 1 && hits[0] >= 440, "{hits:?}");
}

#[test]
fn each_seat_skips_for_itself_but_not_in_the_first_second() {
    let script = "play_cutscene('scene') wait_for_cutscene(50) log('early') wait_for_cutscene() log('over')";
    let inputs = ["60 skip_cutscene 1\n70 skip_cutscene 0\n120 skip_cutscene 1", "250 skip_cutscene 1"];
    let run = staged(script).seats(2).seat_inputs(&inputs).run_to(500);
    let cuts = |seat| run.for_seat(seat, "view").map(|event| event["tick"].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!([cuts(0), cuts(1)], [[0, 120], [0, 250]]);
    assert_eq!(run.texts("log", "text"), [(50, "early"), (250, "over")]);
    assert_eq!(run.all("cutscene_ended").map(|event| event["skipped"].clone()).collect::<Vec<_>>(), [true]);
    assert!(run.ship("gunner1").at(240).position[2] > 8000.0 && run.ship("gunner2").at(240).position[2] < 400.0);
}

#[test]
fn a_ship_is_shown_from_the_players_side_and_the_camera_stays_when_it_has_gone() {
    let run = staged("show_ship('idler', 400) wait(200) remove('idler')").inputs("150 skip_cutscene 1").run_to(500);
    let subject = run.ship("idler").at(199).position;
    for tick in [199, 399] {
        let eye = camera(&run, tick, "position");
        let way = [0, 1, 2].map(|axis| (subject[axis] - eye[axis]) / distance(subject, eye));
        assert_near(camera(&run, tick, "forward"), way, 0.05);
        assert!(eye[0] > subject[0] && distance(subject, eye) < 3000.0, "{eye:?}");
    }
    assert_eq!(run.texts("view", "name"), [(0, "cutscene"), (400, "cockpit")]);
}

#[test]
fn a_launch_keeps_its_own_view_and_no_script_is_left_waiting() {
    let mission = "ship = [{ name = 'home', type = 'meridian' },
        { name = 'you', type = 'petrel', player = true, launch = { from = 'home', gate = 0, start = 0 } }]";
    let run = Sim::scripted(mission, "wait(50) show_ship('home') wait_for_cutscene() log('on')").run_to(100);
    assert_eq!(run.texts("log", "text"), [(50, "on")]);
    assert!(run.texts("view", "name").iter().all(|&(_, name)| name != "cutscene"));
}

#[test]
fn the_check_finds_bad_cutscenes() {
    let mistakes = [
        ("from = [0, 0, 0], watch = 'guner'", "", "did you mean \"gunner\""),
        ("curve = 'nowhere'", "", "no curve is named"),
        ("watch = 'gunner'", "", "either `curve` or `from`"),
        ("from = [0, 0, 0]", "play_cutscene('scnee')", "did you mean \"scene\""),
    ];
    for (keys, script, message) in mistakes {
        let cutscene = format!("cutscene = [{{ name = 'scene', shot = [{{ ticks = 100, {keys} }}] }}]");
        range_with(&cutscene, &[gunner("")], script).check_strictly("mission.toml").exits(1).says(&[message]);
    }
}

#[test]
fn the_demonstration_plays_through_for_one_seat_and_for_three() {
    for seats in [1, 3] {
        let run = Sim::shipped("demo-cutscene").seats(seats).run_to(4000);
        assert_eq!(run.last["outcome"], "success");
        assert_eq!(run.for_seat(seats - 1, "view").filter(|event| event["name"] == "cutscene").count(), 3);
    }
}
