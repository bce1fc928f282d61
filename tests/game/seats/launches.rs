//! Several players launch at once, each from their own gate, with their own hangar, cutaways and sounds.

use crate::support::*;

/// The name of a seat's ship.
fn name(seat: usize) -> String {
    format!("p{seat}")
}

/// Players who each have a gate, on the carriers `c0`, `c1` and so on in turn. All are started at tick 1000, with a
/// start delay of 41.
fn fleet(carriers: &[&str], craft: &str, seats: usize) -> String {
    let mut mission = String::from("date = '4 May of 2231'\n");
    for seat in 0..seats {
        let carrier = seat % carriers.len();
        let gate = seat / carriers.len();
        mission += &format!(
            "[[ship]]\nname = 'p{seat}'\ntype = '{craft}'\nplayer = true\nrandom_state = 1\n\
             launch = {{ from = 'c{carrier}', gate = {gate}, start = 1000 }}\n"
        );
    }
    for (index, kind) in carriers.iter().enumerate() {
        mission += &format!("[[ship]]\nname = 'c{index}'\ntype = '{kind}'\nposition = [{}, 0, 0]\n", index * 300_000);
    }
    mission
}

fn launching(carriers: &[&str], seats: usize) -> Sim {
    Sim::mission(fleet(carriers, "petrel", seats)).seats(seats).watch(&["players"])
}

fn names_for_seat<'a>(run: &'a Run, seat: usize, event: &'a str) -> Vec<&'a str> {
    run.for_seat(seat, event).map(|event| event["name"].as_str().unwrap()).collect()
}

#[test]
fn two_and_eight_players_launch_at_once_in_each_style_as_one_would() {
    // Each is a carrier, a craft, and the tick on which a player's launch ends.
    let styles = [
        ("meridian", "petrel", 2100),
        ("sovereign", "petrel", 1947),
        ("harbour", "petrel", 1745),
        ("anvil", "petrel", 1611),
        ("bastion", "petrel", 1143),
        ("rookery", "petrel", 1143),
        ("courier", "petrel", 1444),
        ("liner", "escape_pod", 1243),
        ("liner", "lifeboat", 1244),
    ];
    for (carrier, craft, end) in styles {
        for (carriers, seats) in [(1, 2), (2, 8)] {
            let sim = Sim::mission(fleet(&vec![carrier; carriers], craft, seats)).seats(seats);
            let run = sim.watch(&["players"]).run_to(end);
            assert_eq!(run.output.stderr, "", "{carrier}");
            for seat in 0..seats {
                let name = name(seat);
                let player = run.ship(&name);
                assert_eq!(player.ticks_of("launched"), [end], "{carrier}, seat {seat}");
                assert_eq!(player.at(end).order.as_deref(), Some("player"));
                let home = run.for_seat(seat, "home").next().unwrap();
                assert_eq!(home["carrier"], format!("c{}", seat % carriers));
            }
        }
    }
}

#[test]
fn each_player_gets_their_own_line_sounds_and_cutaway_from_either_kind_of_hangar() {
    let run = launching(&["meridian", "sovereign"], 8).run_to(2100);
    for seat in 0..8 {
        let is_reliant = seat % 2 == 0;
        let views = names_for_seat(&run, seat, "view");
        assert_eq!(views.len(), 3, "{views:?}");
        assert!(views[1].starts_with(if is_reliant { "reliant_" } else { "yamato_" }));

        let mut sounds = names_for_seat(&run, seat, "sound");
        sounds.retain(|&name| name != "steam");
        assert_eq!(sounds, if is_reliant { ["retainer", "hangar_door"] } else { ["door_open", "door_close"] });

        let speakers: Vec<_> = run.for_seat(seat, "radio").map(|line| line["speaker"].clone()).collect();
        assert_eq!(speakers, [if is_reliant { "Meridian flight control" } else { "Sovereign flight control" }]);
        assert_eq!(run.for_seat(seat, "particles").count() == 0, is_reliant);
        assert_eq!(run.for_seat(seat, "camera_marker").count() == 0, is_reliant);
    }
    for event in ["view", "sound", "particles", "camera_marker", "radio"] {
        assert!(run.all(event).all(|event| event["seat"].is_u64()), "a {event} is for everybody");
    }
}

#[test]
fn a_players_path_out_is_the_same_however_many_launch_beside_them() {
    for (carrier, seats) in [("meridian", 6), ("sovereign", 8)] {
        let alone = launching(&[carrier], 1).run_to(1900);
        let among_others = launching(&[carrier], seats).run_to(1900);
        for tick in 0..=1900 {
            assert_eq!(among_others.ship("p0").at(tick).position, alone.ship("p0").at(tick).position, "{carrier}");
        }
    }
}

#[test]
fn a_player_who_still_waits_sees_nothing_of_anothers_launch() {
    // The first player is never started. The second is not either, or is being lowered, or has gone.
    let picture = |second_start: &str, tick: u32| {
        let mission = fleet(&["meridian"], "petrel", 2)
            .replace("gate = 0, start = 1000", "gate = 0")
            .replace("gate = 1, start = 1000", &format!("gate = 1{second_start}"));
        frame(&Sim::mission(mission).seats(2), tick)
    };
    for tick in [1300, 1700, 2200] {
        assert_eq!(changed(&picture(", start = 1000", tick), &picture("", tick), WHOLE), 0, "tick {tick}");
    }
}

#[test]
fn a_player_who_is_lost_in_mid_launch_leaves_the_other_to_finish() {
    let sim = Sim::scripted(&fleet(&["sovereign"], "petrel", 2), "wait(1200) destroy('p0')");
    let run = sim.seats(2).run_to(2600);
    assert_eq!(run.texts("launched", "ship"), [(1947, "p1")]);
    assert!(run.for_seat(1, "particles").any(|steam| steam["tick"].as_u64() > Some(1300)), "their hangar stays");
    assert!(run.for_seat(0, "particles").all(|steam| steam["tick"].as_u64() <= Some(1200)));
    assert_eq!(run.last["outcome"], "running");
}

#[test]
fn every_player_of_a_lost_carrier_gets_a_new_home_that_is_not_an_enemys() {
    let others = "[[ship]]\nname = 'theirs'\ntype = 'sovereign'\nside = 'hostile'\nposition = [0, 0, 1e7]\n\
                  [[ship]]\nname = 'ours'\ntype = 'sovereign'\nposition = [0, 0, -1e7]";
    let mission = fleet(&["meridian"], "petrel", 2) + others;
    let run = Sim::scripted(&mission, "wait(2200) destroy('c0')").seats(2).run_to(2300);
    assert_eq!(run.texts("home", "carrier"), [(0, "c0"), (0, "c0"), (2201, "ours"), (2201, "ours")]);
}

#[test]
fn each_bombers_trigger_lets_its_own_torpedoes_go() {
    let mut mission = String::new();
    for (seat, x) in [(0, 0), (1, 10_000)] {
        mission += &format!(
            "[[ship]]\nname = 'p{seat}'\ntype = 'heron'\nplayer = true\nposition = [{x}, 0, 0]\n\
             [[ship]]\nname = 'fish{seat}'\ntype = 'torpedo'\nlaunch = {{ from = 'p{seat}', gate = 0 }}\n"
        );
    }
    let run = Sim::mission(mission).seats(2).seat_inputs(&["20 launch_missile", "10 launch_missile"]).run_to(30);
    assert_eq!(run.texts("launch_started", "ship"), [(10, "fish1"), (20, "fish0")]);
}
