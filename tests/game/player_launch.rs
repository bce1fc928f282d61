//! The player's own launches: hangars, cutaways, steam, the date, the radio and the bomber's trigger.

use crate::support::*;

const AT_10000: &str = "position = [0, 0, 10000]";
const PLAYER: &str = "player = true";

fn timeline_a() -> Sim {
    let door = |role, y| Block(role, [2000.0, y, 0.0], [-100.0; 3], [100.0; 3]);
    let doors = [door("gate2.lower_door", 0.0), door("gate2.upper_door.001", -500.0)];
    let keys = "[launch]\nstyle = 'reliant'\nhangar = 'meridian_hangar'\nradio = 'meridian_launch'";
    with_type(watched(launch("tubes", "petrel", 2, AT_10000, PLAYER)), "tubes", keys, &doors, vec![])
}

fn timeline_b() -> Sim {
    let bay = Block("gate0.bay", [1000.0, 0.0, 0.0], [-100.0, -200.0, -300.0], [400.0, 600.0, 700.0]);
    let parts =
        [bay, Block("gate0.door1", [0.0; 3], [0.0; 3], [9.0; 3]), Block("gate0.door2", [0.0; 3], [0.0; 3], [9.0; 3])];
    let keys = "[launch]\nstyle = 'yamato'\nhangar = 'sovereign_hangar'";
    with_type(watched(launch("bays", "petrel", 0, AT_10000, PLAYER)), "bays", keys, &parts, vec![])
}

#[test]
fn timeline_a_the_player_is_lowered_through_a_reliant_tube() {
    let run = with_view("reliant_below", timeline_a).run_to(2110);
    let craft = run.ship("craft");
    assert_near(craft.at(0).position, [2400.0, -250.0, 10000.0], 0.01);
    assert_near(craft.at(0).forward, [0.0, 0.0, 1.0], 1e-6);
    assert_eq!(
        craft.launch_steps(),
        (2..).zip([1042, 1143, 1394, 1445, 1596, 1647, 1798, 2099, 2100]).collect::<Vec<_>>()
    );
    assert_eq!(run.texts("radio", "speaker"), [(1000, "Meridian flight control")]);
    assert_eq!(run.texts("sound", "name"), [(1143, "retainer"), (1445, "hangar_door")]);
    assert_eq!(run.texts("view", "name"), [(0, "cockpit"), (1647, "reliant_below"), (2100, "cockpit")]);
    assert_eq!([1595, 1596, 2098, 2099].map(|tick| craft.at(tick).throttle), [0.0, 1.0, 1.0, 0.0]);
    assert_eq!(craft.ticks_of("launched"), [2100]);
    assert_eq!(craft.at(2100).order.as_deref(), Some("player"));

    assert_eq!(craft.at(1143).position, craft.at(0).position);
    assert!(craft.at(1394).position[1] > 100.0, "the retainer has lowered it");
    assert_eq!(craft.at(1595).position, craft.at(1400).position, "and gone back up without it");
}

#[test]
fn a_tube_is_400_to_the_left_of_an_odd_gates_doors() {
    let doors =
        ["gate1.lower_door", "gate1.upper_door"].map(|role| Block(role, [2000.0, 0.0, 0.0], [-100.0; 3], [100.0; 3]));
    let keys = "[launch]\nstyle = 'reliant'\nhangar = 'meridian_hangar'";
    let run = with_type(watched(launch("tubes", "petrel", 1, "heading = 90", PLAYER)), "tubes", keys, &doors, vec![])
        .run_to(0);
    assert_near(run.ship("craft").at(0).position, [0.0, 0.0, -1600.0], 0.01);
    assert_near(run.ship("craft").at(0).forward, [1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn timeline_b_the_player_is_shot_out_of_a_yamato_bay() {
    let run = with_view("yamato_beside", timeline_b).run_to(1950);
    let craft = run.ship("craft");
    assert_near(craft.at(0).position, [900.0, 200.0, 10200.0], 0.01);
    assert_near(craft.at(0).forward, [1.0, 0.0, 0.0], 1e-6);
    assert_eq!(craft.launch_steps(), (2..).zip([1042, 1143, 1444, 1495, 1646, 1947]).collect::<Vec<_>>());
    assert_eq!(run.texts("view", "name"), [(0, "cockpit"), (1596, "yamato_beside"), (1947, "cockpit")]);
    let doors: Vec<_> = run.texts("sound", "name").into_iter().filter(|(_, name)| *name != "steam").collect();
    assert_eq!(doors, [(1143, "door_open"), (1444, "door_close")]);
    let marker: [f64; 3] = serde_json::from_value(run.all("camera_marker").next().unwrap()["at"].clone()).unwrap();
    assert_near(marker, [2400.0, -1200.0, 9700.0], 0.01);
}

#[test]
fn each_other_cutaway_starts_at_its_own_step() {
    for (view, make, tick) in [
        ("reliant_bay", timeline_a as fn() -> Sim, 1042),
        ("reliant_aside", timeline_a, 1445),
        ("yamato_ahead", timeline_b, 1495),
        ("yamato_aside", timeline_b, 1495),
    ] {
        assert_eq!(with_view(view, make).run_to(1700).texts("view", "name"), [(0, "cockpit"), (tick, view)]);
    }
}

#[test]
fn the_shared_generator_picks_the_radio_line_and_then_the_cutaway() {
    for seed in 1..6 {
        let run = timeline_a().flight_flags(&format!("--seed {seed}")).run_to(1700);
        // The two ships and the hangar took the first three draws.
        let picks: Vec<u32> = draws(seed).skip(3).take(2).collect();
        assert_eq!(run.texts("speech", "name"), [(1092, &*format!("meridian_launch_{}", picks[0] % 6 + 1))]);
        assert_eq!(
            run.texts("view", "name")[1].1,
            ["reliant_bay", "reliant_below", "reliant_aside"][picks[1] as usize % 3]
        );
    }
}

#[test]
fn hull_vents_burst_by_the_shared_generator_until_the_hangar_goes() {
    let run = timeline_b().run_to(1950);
    let mut shared = draws(1).skip(3);
    let mut next = [0, 1].map(|_| shared.next().unwrap() % 100);
    let mut wanted = Vec::new();
    for now in 0..1495 {
        if now == 1042 {
            wanted.extend([-370.0, -370.0, 370.0, 370.0].map(|x| (now, x, 200)));
        }
        for (next, x) in next.iter_mut().zip([-779.0, 935.0]).filter(|(next, _)| now > **next) {
            let burst = 20 + shared.next().unwrap() % 80;
            *next = now + burst + 20 + shared.next().unwrap() % 100;
            wanted.push((now, x, burst));
        }
    }
    let whole = |value: &Json| value.as_u64().unwrap() as u32;
    let bursts: Vec<_> = run
        .all("particles")
        .map(|event| (whole(&event["tick"]), event["at"][0].as_f64().unwrap(), whole(&event["ticks"])))
        .collect();
    assert_eq!(bursts, wanted);
}

#[test]
fn the_date_is_typed_a_letter_every_nine_ticks_from_step_six_to_the_end() {
    let sim = timeline_a().set("scene.enabled=false").set("camera.enabled=false").set("effects.enabled=false");
    let ink = |tick| region(&frame(&sim, tick), [0.0, 0.85, 0.5, 1.0]).map(|pixel| pixel[0]).sum::<f64>();
    assert_eq!([ink(1595), ink(2100)], [0.0; 2]);
    let [cursor, first, still_first, second, twelfth, last, last_with_cursor, done, later] =
        [1596, 1597, 1605, 1606, 1704, 1705, 1713, 1714, 2099].map(ink);
    assert!(0.0 < cursor);
    assert!(cursor < first);
    assert_eq!(first, still_first);
    // The second letter is a space, which moves the cursor and adds no ink.
    assert_eq!(second, first);
    assert!(twelfth < last);
    assert_eq!(last, last_with_cursor);
    assert_eq!(done, later);
    assert_eq!(last - done, cursor);
}

#[test]
fn the_launch_line_needs_a_player_a_bridge_with_lines_and_generic_comms() {
    let speakers = |sim: Sim| {
        sim.run_to(1010)
            .texts("radio", "speaker")
            .into_iter()
            .map(|(_, speaker)| speaker.to_owned())
            .collect::<Vec<_>>()
    };
    let mission = |carrier, keys| launch(carrier, "petrel", 0, "", keys);
    assert_eq!(speakers(Sim::mission(mission("sovereign", PLAYER))), ["Sovereign flight control"]);
    assert_eq!(
        speakers(Sim::mission(format!("training = true\n{}", mission("harbour", PLAYER)))),
        ["Flight instructor"]
    );
    for silent in [
        Sim::mission(mission("harbour", PLAYER)),
        Sim::mission(mission("meridian", "")),
        Sim::scripted(&mission("meridian", PLAYER), "generic_comms(false)"),
    ] {
        assert_eq!(speakers(silent), [""; 0]);
    }
}

#[test]
fn the_view_is_locked_in_the_cockpit_and_then_returns_to_the_players_choice() {
    let sim = |mode: &str| {
        Sim::mission(launch("meridian", "petrel", 2, "", PLAYER)).set(&format!("camera.cockpit_mode={mode}"))
    };
    let [cockpit, chase] = [sim("cockpit"), sim("chase")];
    assert_eq!(changed(&frame(&cockpit, 500), &frame(&chase, 500), WHOLE), 0);
    assert!(changed(&frame(&cockpit, 2100), &frame(&chase, 2100), [0.0, 0.8, 1.0, 1.0]) > 10_000);
    let views = sim("cockpit").inputs("500 next_view\n2200 next_view").run_to(2300);
    assert_eq!(views.texts("view", "name")[2..], [(2100, "cockpit"), (2200, "chase")]);
}

#[test]
fn a_hangar_keeps_its_place_in_a_moving_carrier() {
    let picture = |keys| frame(&Sim::mission(launch("meridian", "petrel", 2, keys, PLAYER)), 800);
    assert!(changed(&picture(""), &picture("throttle = 1"), WHOLE) < 200);
}

#[test]
fn the_trigger_lets_a_bombers_torpedoes_go_one_at_a_time() {
    let run = Sim::shipped("launch-torpedo")
        .inputs("700 launch_missile\n701 launch_missile\n900 launch_missile\n950 launch_missile\n990 launch_missile")
        .run_to(1500);
    let own: Vec<_> =
        run.texts("launch_started", "ship").into_iter().filter(|(_, ship)| ship.starts_with("own")).collect();
    assert_eq!(own, [(700, "own1"), (701, "own2"), (900, "own3"), (950, "own4")]);
}

#[test]
fn the_display_counts_the_torpedoes_that_are_left() {
    let picture = |inputs| {
        frame(
            &Sim::shipped("launch-torpedo").set("scene.enabled=false").set("effects.enabled=false").inputs(inputs),
            700,
        )
    };
    let four = picture("");
    let three = picture("700 launch_missile");
    assert!(changed(&four, &three, [0.4, 0.6, 0.6, 0.7]) > 0);
}

#[test]
fn home_passes_to_the_first_sovereign_when_it_is_destroyed() {
    let others =
        "player = true\n[[ship]]\nname = 'escort'\ntype = 'harbour'\n[[ship]]\nname = 'flagship'\ntype = 'sovereign'";
    let run = Sim::scripted(&launch("meridian", "petrel", 0, "", others), "wait(2200) destroy('home')").run_to(2300);
    assert_eq!(run.texts("home", "carrier"), [(0, "home"), (2201, "flagship")]);
}
