//! Both sides of each of the launch's switches.

use crate::{recording::*, support::*};

/// With the fix, the ship launches with this warning. Without it, the mission ends with it, and the program does not.
#[track_caller]
fn assert_fixes(switch: &str, cause: &str, make: impl Fn() -> Sim) -> Run {
    for faulty in [make().set(switch), make().flags("--profile strict")] {
        let run = faulty.run_to(2400);
        assert_eq!(run.last["outcome"], "failure");
        run.output.says(&["the mission has ended", cause]);
    }
    let fixed = make().flags("--original").run_to(2400);
    fixed.assert_warned(cause);
    assert_eq!(fixed.last["outcome"], "running");
    assert_eq!(fixed.ship("craft").ticks_of("launched").len(), 1);
    assert!(fixed.ship("craft").at(2400).targetable);
    fixed
}

const ASIDE: &str = "position = [7000, 0, 0]";

#[test]
fn an_unknown_carrier_is_fatal_or_releases_or_serves_as_a_bay() {
    let make = || watched(launch("satellite", "petrel", 0, "throttle = 1", ASIDE));
    let released = assert_fixes("order_launch.unknown_carrier=fatal", "names no launch style", make);
    assert_eq!(released.ship("craft").launch_steps(), [(2, 1042)]);
    assert_near(
        released.ship("home").at(1041).sees(released.ship("craft").at(1041).position),
        [7000.0, 0.0, 0.0],
        0.01,
    );
    assert!(released.ship("craft").at(1042).passes_through.is_empty());

    let bay = make().set("order_launch.unknown_carrier=bay").run_to(1800);
    assert_eq!(bay.ship("craft").launch_steps(), [(2, 1042), (3, 1243), (4, 1444), (5, 1745)]);
    bay.assert_warned("it leaves from where it is");
}

#[test]
fn a_launch_without_a_target_is_fatal_or_ends_at_its_first_update() {
    let make = || {
        Sim::scripted("[[ship]]\nname = 'craft'\ntype = 'petrel'", "wait(7) setup_launch('craft')").watch(&["craft"])
    };
    let run = assert_fixes("order_launch.release_without_target=false", "has no carrier", make);
    assert_eq!(run.ship("craft").ticks_of("launched"), [7]);
}

#[test]
fn a_missing_node_is_fatal_or_leaves_the_ship_riding_nothing() {
    let make = || watched(launch("bastion", "shrike", 6, "throttle = 1", ASIDE));
    let run = assert_fixes("order_launch.tolerate_missing_node=false", "no launch point for gate 6", make);
    assert_eq!(run.ship("craft").at(1041).position, [7000.0, 0.0, 0.0]);
    assert_eq!(run.ship("craft").launch_steps(), [(2, 1042), (3, 1143)]);
}

#[test]
fn a_missing_tube_or_bay_is_fatal_or_leaves_the_ship_riding_the_root() {
    for (switch, cause, carrier, gate) in [
        ("launch_reliant.tolerate_missing_tube=false", "no tube for gate 6", "meridian", 6),
        ("launch_yamato.tolerate_missing_yamato_parts=false", "no bay for gate 16", "sovereign", 16),
        ("launch_badanov.tolerate_missing_badanov_bay=false", "no bay for gate 0", "rackless", 0),
    ] {
        let mission = launch(carrier, "petrel", gate, "throttle = 1", &format!("{ASIDE}\nplayer = true"));
        let run = assert_fixes(switch, cause, || {
            watched(mission.clone()).data("ships/rackless.toml", "base = 'harbour'\nlaunch.style = 'badanov'")
        });
        assert_near(run.ship("home").at(1041).sees(run.ship("craft").at(1041).position), [7000.0, 0.0, 0.0], 0.01);
        assert_eq!(run.all("particles").count(), 0, "there is no hangar");
    }
}

#[test]
fn a_missing_door_is_fatal_or_skipped() {
    let doorless =
        "model = 'harbour'\n[launch]\nstyle = 'bay'\ndoors = [{ first = 'port.upper_door', second = 'hatch' }]";
    let make = || watched(launch("loose", "petrel", 0, "", "")).data("ships/loose.toml", doorless);
    assert_eq!(
        assert_fixes("launch_bay.tolerate_missing_bay_door=false", "no door \"hatch\"", make).all("sound").count(),
        2
    );

    let bay = [Block("gate0.bay", [0.0; 3], [-100.0; 3], [100.0; 3])];
    let make =
        || with_type(watched(launch("open", "petrel", 0, "", "")), "open", "launch.style = 'yamato'", &bay, vec![]);
    assert_near(
        assert_fixes("launch_yamato.tolerate_missing_yamato_parts=false", "no door for gate 0", make)
            .ship("craft")
            .at(0)
            .position,
        [-100.0, 0.0, 0.0],
        0.01,
    );
}

#[test]
fn a_squad_that_holds_itself_or_a_stranger_is_fatal_or_passed_over() {
    for (member, cause) in [("ring", "contains itself"), ("nobody", "does not exist")] {
        let mission = format!(
            "[[ship]]\nname = 'home'\ntype = 'bastion'\n[[ship]]\nname = 'craft'\ntype = 'shrike'\nlaunch.from = 'ring'\n[[squad]]\nname = 'ring'\nmembers = ['{member}', 'home']"
        );
        let safe = Sim::mission(&mission).run_to(10);
        assert_eq!(safe.texts("launch_placed", "carrier"), [(0, "home")]);
        assert_eq!(safe.last["outcome"], "running");
        let faulty = Sim::mission(&mission).set("missions.safe_squad_walk=false").run_to(10);
        assert_eq!(faulty.last["outcome"], "failure");
        faulty.output.says(&[cause, "mission.toml:10"]);
    }
}

#[test]
fn a_second_order_in_mid_launch_is_fatal_or_refused() {
    let make = || {
        Sim::scripted(&launch("bastion", "shrike", 0, "", ""), "wait(1050) order('craft', 'cruise')").watch(&["craft"])
    };
    let run = assert_fixes("orders.order_conflict=false", "in the middle of \"launch\"", make);
    assert_eq!(run.ship("craft").ticks_of("launched"), [1143]);
    assert_eq!(run.ship("craft").at(1200).order, None);
}

#[test]
fn the_player_trails_the_retainer_by_a_tick_only_in_the_original() {
    let fly = |lagless: bool| {
        watched(launch("meridian", "petrel", 2, "", "player = true"))
            .set(&format!("order_launch.ride_without_lag={lagless}"))
            .run_to(1300)
    };
    let improved = fly(true);
    let original = fly(false);
    assert!(improved.ship("craft").at(1250).position[1] > improved.ship("craft").at(1249).position[1]);
    assert_near(original.ship("craft").at(1250).position, improved.ship("craft").at(1249).position, 1e-6);
}

#[test]
fn a_rider_made_before_its_carrier_trails_it_only_in_the_original() {
    let mission = "[[ship]]\nname = 'craft'\ntype = 'torpedo'\nlaunch = { from = 'home', gate = 0 }\n[[ship]]\nname = 'home'\ntype = 'heron'\nthrottle = 1";
    let offset = |flags| {
        let run = watched(mission.into()).flags(flags).run_to(900);
        run.ship("home").at(900).sees(run.ship("craft").at(900).position)[2]
    };
    // The bomber covers a quarter of its 210 units a step in each tick.
    assert_near([offset("") - offset("--original")], [52.5], 0.01);
}

#[test]
fn only_a_carrier_with_a_hangar_becomes_home_in_the_original() {
    for (carrier, fixed, homes) in
        [("harbour", true, 1), ("harbour", false, 0), ("meridian", false, 1), ("sovereign", false, 1)]
    {
        let sim = Sim::mission(launch(carrier, "petrel", 0, "", "player = true"))
            .set(&format!("order_launch.home_any_carrier={fixed}"));
        assert_eq!(sim.run_to(0).all("home").count(), homes, "{carrier}");
    }
}

#[test]
fn only_a_launch_from_a_hangar_starts_the_engine_in_the_original() {
    let loudness = |mission: &str, fixed: bool, ticks| {
        Recording::of(plain(Sim::mission(mission)).set(&format!("order_launch.engine_sound_always={fixed}")), 1100)
            .loudness(ticks)[0]
    };
    let zakov = launch("bastion", "petrel", 0, "", "player = true");
    let free = "[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true";
    assert!(loudness(&zakov, true, 1050..1100) > 0.005);
    assert!(loudness(free, true, 5..50) > 0.005);
    assert_eq!(
        [loudness(&zakov, true, 0..1042), loudness(&zakov, false, 0..1100), loudness(free, false, 0..1100)],
        [0.0; 3]
    );
}

#[test]
fn an_added_type_launches_as_its_base_or_with_its_own_model_as_a_doorless_bay() {
    let fly = |keys: &str, fixed: bool| {
        let sim = Sim::mission(launch("refit", "petrel", 0, "", "")).data("ships/refit.toml", keys);
        sim.data("ships/climber.toml", "base = 'harbour'\nlaunch.climb = true")
            .set(&format!("order_launch.mod_carrier_styles={fixed}"))
            .run_to(1800)
    };
    assert_eq!(fly("base = 'meridian'", true).texts("launch_placed", "style"), [(0, "reliant")]);
    for base in ["meridian", "climber"] {
        let remodelled = fly(&format!("base = '{base}'\nmodel = 'bastion'"), true);
        assert_eq!(remodelled.ship("craft").launch_steps(), [(2, 1042), (3, 1243), (4, 1444), (5, 1745)]);
        assert_eq!(remodelled.output.stderr, "");
        assert_eq!(remodelled.all("sound").count(), 0);
    }
    fly("base = 'meridian'", false).assert_warned("names no launch style");
}

#[test]
fn soft_steam_adds_about_a_third_of_the_light_and_changes_nothing_else() {
    let make = |flags: &str| Sim::mission(launch("sovereign", "petrel", 3, "", "player = true")).flags(flags);
    let [none, soft, original] = ["--set effects.enabled=false", "", "--set launch_yamato.steam=original"]
        .map(|flags| frame(&make(flags), 1100));
    // Only where the original's steam has not burnt out to white can the two be compared.
    let pixels = region(&none, WHOLE)
        .zip(region(&soft, WHOLE))
        .zip(region(&original, WHOLE))
        .filter(|(_, original)| original[2] < 230.0);
    let mut soft_light = 0.0;
    let mut original_light = 0.0;
    for ((none, soft), original) in pixels {
        soft_light += soft[2] - none[2];
        original_light += original[2] - none[2];
    }
    assert!(original_light > 5000.0);
    assert_near([soft_light / original_light], [0.35], 0.06);
    assert_eq!(make("").run_to(1500).hash(), make("--set launch_yamato.steam=original").run_to(1500).hash());
}

#[test]
fn the_beacons_flash_on_the_cockpit_only_when_improved() {
    let dashboard = [0.0, 0.82, 1.0, 1.0];
    let flash = |glow: bool| {
        let sim = Sim::mission(launch("meridian", "petrel", 2, "", "player = true"))
            .set(&format!("launch_reliant.hangar_beacon_glow={glow}"));
        // They are lit for 10 ticks in each 90, and fade over 20 more.
        let reds = [110, 140, 170].map(|tick| mean(&frame(&sim, tick), dashboard)[0]);
        reds.into_iter().fold(f64::MIN, f64::max) - reds.into_iter().fold(f64::MAX, f64::min)
    };
    assert!(flash(true) > 1.0);
    assert!(flash(false) < 0.2);
}

#[test]
fn the_hangars_steady_lamps_light_the_ship_only_when_they_are_real() {
    let picture = |real: bool| {
        let make = || {
            Sim::mission(launch("meridian", "petrel", 2, "", "player = true"))
                .set("launch_reliant.hangar_beacon_glow=false")
        };
        frame(&with_view("reliant_bay", make).set(&format!("scene.real_steady_lights={real}")), 1130)
    };
    let real = picture(true);
    let baked = picture(false);
    assert!(changed(&real, &baked, [0.55, 0.3, 1.0, 0.9]) > 100);
    assert!(mean(&real, WHOLE)[0] > mean(&baked, WHOLE)[0]);
    assert_eq!(changed(&real, &baked, [0.0, 0.1, 0.4, 0.9]), 0, "the walls look the same either way");
}

#[test]
fn the_exact_bay_pitch_turns_the_camera_by_a_fifth_of_a_microradian() {
    let pitch = |exact: bool| {
        let make =
            || Sim::mission(launch("meridian", "petrel", 2, "", "player = true")).flight_flags("--watch @camera");
        let run = with_view("reliant_bay", make).set(&format!("launch_reliant.exact_bay_pitch={exact}")).run_to(1100);
        run.all("camera").last().unwrap()["forward"][1].as_f64().unwrap().asin()
    };
    assert_near([pitch(true), pitch(false)], [54_f64.to_radians(), 0.942_478], 1e-9);
}
