//! Each of a ship's systems while it is working, damaged and offline, and what mends them.

use crate::bridge::*;

/// Measures something with a system in each of its three states.
fn in_each_state<T>(system: &str, others: &[String], script: &str, measure: impl Fn(Sim) -> T) -> [T; 3] {
    STATES.map(|health| measure(bridge("", others, &format!("set_system('flag', '{system}', {health})\n{script}"))))
}

fn last_answer(sim: Sim, lines: &[&str]) -> String {
    let run = sim.inputs(&orders(10, lines)).run_to(90);
    answers(&run).last().map(ToString::to_string).unwrap_or_default()
}

/// A tick that falls a little before a whole second, or within that second, as that second.
fn as_seconds(tick: u64) -> u64 {
    (tick + 20) / 100
}

#[test]
fn engines_give_all_half_or_none_of_the_speed() {
    let speeds =
        in_each_state("engines", &[], "", |sim| sim.inputs("1 throttle_full").run_to(40).ship("flag").speed_at(40));
    assert_near(speeds, [300.0, 150.0, 0.0], 1e-3);
}

#[test]
fn navigation_gives_all_half_or_none_of_the_turn() {
    let [whole, half, none] = in_each_state("navigation", &[], "", |sim| {
        let [_, y, z] = sim.inputs("4 pitch 1").run_to(60).ship("flag").at(60).forward;
        libm::atan2(y, z).abs()
    });
    assert!(whole > 0.1, "{whole}");
    assert_near([half, none], [whole / 2.0, 0.0], 1e-6);
}

#[test]
fn lasers_recharge_at_their_full_rate_at_half_or_never_fire() {
    // A shot takes the whole charge, which comes back in 400 ticks.
    let shots = in_each_state("lasers", &[], "", |sim| sim.inputs("8 fire_guns 1").run_to(1700).all("fired").count());
    assert_eq!(shots, [5, 3, 0]);
}

#[test]
fn shields_recharge_at_their_full_rate_at_half_or_are_down() {
    let gunner = [ship("other", "dummy", [0.0, 0.0, 3000.0], "heading = 180")];
    let runs = in_each_state("shields", &gunner, "fire('other', 'slap')", |sim| {
        sim.munition("slap", "damage = { shield = 100 }").run_to(300)
    });
    let fore = |run: &Run, tick| run.ship("flag").at(tick).shields[0];
    // 59 in ten seconds.
    assert_near(runs.each_ref().map(|run| fore(run, 300) - fore(run, 100)), [11.8, 5.9, 0.0], 0.05);
    let [_, _, offline] = &runs;
    assert_eq!(fore(offline, 300), 0.0);
}

#[test]
fn launchers_lock_in_their_time_in_twice_that_or_not_at_all() {
    let runs = in_each_state("launchers", &[enemy("mark", 20_000.0)], "", |sim| {
        sim.inputs("1 target_nearest\n300 launch_missile").run_to(320)
    });
    let seconds_to_lock = |run: &Run| {
        let tick = (0..300).find(|&tick| run.ship("flag").at(tick).lock >= 1.0)?;
        Some(as_seconds(tick.into()))
    };
    assert_eq!(runs.each_ref().map(seconds_to_lock), [Some(1), Some(2), None]);
    assert_eq!(runs.each_ref().map(|run| run.ship("flag").at(320).racks[0]), [1, 1, 2]);
}

#[test]
fn the_hold_reloads_in_six_seconds_in_twelve_or_never() {
    let reloads = in_each_state("torpedo_hold", &[enemy("mark", 40_000.0)], "", |sim| {
        let run = sim.inputs("1 target_nearest\n200 launch_missile").run_to(1600);
        assert_eq!(run.ship("flag").at(210).racks[..2], [1, 0]);
        (210..1600).find(|&tick| run.ship("flag").at(tick).racks[0] == 2).map(|tick| (tick - 190) / 100)
    });
    assert_eq!(reloads, [Some(6), Some(12), None]);
}

#[test]
fn the_sector_scanner_loses_range_and_then_every_target() {
    // Halfway through being damaged it has 0.575 of 230,000.
    let seen = |z: f64, fades: bool| {
        in_each_state("sector_scanner", &[enemy("mark", z)], "", |sim| {
            let sim = sim.set(&format!("ship_systems.scanners_fade={fades}"));
            sim.inputs("5 target_nearest").run_to(20).ship("flag").at(20).target.is_some()
        })
    };
    assert_eq!(seen(130_000.0, true), [true, true, false]);
    assert_eq!(seen(135_000.0, true), [true, false, false]);
    assert_eq!(seen(135_000.0, false), [true, true, false]);
}

#[test]
fn the_long_range_scanner_loses_the_far_sectors_and_then_all() {
    let maps = in_each_state("long_range_scanner", &[enemy("mark", -5e6)], "", |sim| last_answer(sim, &["map"]));
    let map = |sectors, enemies| format!("Sectors in range: {sectors} of 3. Enemies seen: {enemies}.");
    assert_eq!(maps, [map(3, 1), map(2, 0), map(0, 0)]);
}

#[test]
fn the_viewscreen_dims_and_then_goes_dark() {
    let light =
        in_each_state("viewscreen", &[], "", |sim| mean(&frame(&sim, 30), [0.6, 0.25, 0.8, 0.45]).iter().sum::<f64>());
    assert!(light[1] < 0.9 * light[0] && light[2] < 0.7 * light[1], "{light:?}");
}

#[test]
fn failing_life_support_downs_one_of_the_crew_every_thirty_seconds_or_every_ten() {
    let falls = in_each_state("life_support", &[], "wait(1)", |sim| {
        ticks(&sim.run_to(3500), "crew").into_iter().filter(|&tick| tick > 0).collect::<Vec<_>>()
    });
    assert_eq!(falls, [vec![], vec![3000], vec![1000, 2000, 3000]]);
}

#[test]
fn the_doctor_brings_one_round_in_forty_seconds() {
    let run = bridge("", &[], "set_crew_down('flag', 'Ada', true)").run_to(4200);
    let back = run.all("crew").find(|event| event["down"] == false).unwrap();
    assert!(back["name"] == "Ada" && (3900..=4000).contains(&back["tick"].as_u64().unwrap()), "{back}");
}

#[test]
fn the_computer_stops_aiming_and_then_stops_locking_and_answering() {
    let off_centre = [ship("mark", "dummy", [900.0, 0.0, 20_000.0], "side = 'hostile'")];
    let runs = in_each_state("computer", &off_centre, "", |sim| {
        let sim = sim.data("ships/flagship.patch.toml", "weapons.blind_fire = true");
        let inputs = format!("1 target_nearest\n20 fire_guns 1\n{}", orders(200, &["cargo"]));
        sim.inputs(&inputs).watch(&["@rounds"]).run_to(230)
    });
    let aims = |run: &Run| rounds(run, 24, "velocity")[0][0] > 1.0;
    let locks = |run: &Run| run.ship("flag").at(190).lock == 1.0;
    let responds = |run: &Run| !answers(run).contains(&"Computer does not respond.");
    assert_eq!(runs.each_ref().map(aims), [true, false, false]);
    assert_eq!(runs.each_ref().map(locks), [true, true, false]);
    assert_eq!(runs.each_ref().map(responds), [true, true, false]);
}

#[test]
fn a_warp_costs_150_for_each_million_or_twice_that_or_cannot_be_had() {
    let answer = |health: f64, keys: &str| {
        let script = format!("set_system('flag', 'warp_drive', {health})");
        last_answer(bridge(&format!("capacitor = 250\n{keys}"), &[], &script), &["warp near"])
    };
    let short = |fare| format!("Near takes {fare} energy, and we have 250.");
    assert_eq!(STATES.map(|health| answer(health, "")), [short(300), short(600), "The warp drive is offline.".into()]);
}

#[test]
fn a_warp_takes_the_ship_to_the_sector_and_gives_it_that_sky() {
    let run = bridge("capacitor = 400\nrecharge = 3", &[], "wait(20)\nlog(`{math.round(energy('flag'))}`)")
        .inputs(&orders(10, &["warp near"]))
        .run_to(1600);
    assert!(distance(run.ship("flag").at(1600).position, [0.0, 0.0, 2e6]) < 100_000.0);
    assert_eq!(run.all("sector").next().unwrap()["name"], "near");
    assert_eq!(run.all("sky").next().unwrap()["name"], "ember");
    assert_near([run.logged()[0].parse().unwrap()], [100.0], 1.0);
}

#[test]
fn an_emergency_warp_flees_to_a_quiet_sector_at_the_cost_of_the_drive_and_all_power() {
    let script =
        "wait(20)\nlog(`{math.round(100 * system_health('flag', 'warp_drive'))} {math.round(energy('flag'))}`)";
    let sim = bridge("capacitor = 50\nrecharge = 0", &[enemy("mark", 2e6)], script);
    let run = sim.inputs("10 emergency_warp").run_to(1600);
    assert_eq!(run.logged(), ["60 0"]);
    assert_eq!(run.all("sector").next().unwrap()["name"], "far");
}

#[test]
fn the_target_scanner_takes_three_seconds_six_or_for_ever() {
    let cargo = [ship("mark", "box", [0.0, 0.0, 9000.0], "side = 'hostile', holds = ['jump_drive']")];
    let runs = in_each_state("target_scanner", &cargo, "", |sim| {
        sim.inputs(&format!("1 target_nearest\n{}", orders(700, &["scan"]))).run_to(720)
    });
    let seconds = runs.each_ref().map(|run| ticks(run, "scanned").first().copied().map(as_seconds));
    let reports = runs.each_ref().map(|run| *answers(run).last().unwrap());
    let found = "Mark: hull 100%, shields 100%, holds jump drive.";
    assert_eq!(seconds, [Some(3), Some(6), None]);
    assert_eq!(reports, [found, found, "The target scanner is offline."]);
}

#[test]
fn the_tractor_beam_pulls_at_320_at_160_or_not_at_all() {
    let cargo = |z: f64| [ship("cargo", "box", [0.0, 0.0, z], "side = 'neutral'")];
    let stowed = |z: f64| {
        in_each_state("tractor_beam", &cargo(z), "", |sim| {
            let run = sim.inputs("4 tractor").run_to(1000);
            ticks(&run, "stowed").first().copied().map(as_seconds)
        })
    };
    assert_eq!(stowed(32_000.0), [Some(4), Some(8), None]);
    // A damaged beam reaches half as far.
    assert_eq!(stowed(48_000.0), [Some(6), None, None]);
}

#[test]
fn the_cloak_draws_24_a_second_or_48_or_will_not_rise() {
    let log_two_seconds_drain = "wait(100)\nlocal before = energy('flag')\nwait(200)\nlog(`{before - energy('flag')}`)";
    let runs = STATES.map(|health| {
        let script = format!("set_system('flag', 'cloak', {health})\n{log_two_seconds_drain}");
        bridge("capacitor = 500\nrecharge = 3", &[], &script).inputs(&orders(10, &["cloak"])).run_to(320)
    });
    assert_near(runs.each_ref().map(|run| run.logged()[0].parse().unwrap()), [48.0, 96.0, 0.0], 0.1);
    assert_near(runs.each_ref().map(|run| run.ship("flag").at(320).cloak), [1.0, 1.0, 0.0], 0.0);
}

#[test]
fn a_flat_capacitor_drops_the_shields_until_it_has_fifteen_per_cent() {
    // The cloak leaves a loss of 20 a second. Once it is flat, the eleven systems still up leave a gain of 4.8.
    let run = bridge("capacitor = 100\nrecharge = 7", &[], "").inputs(&orders(0, &["cloak"])).run_to(1000);
    let shield = |tick| run.ship("flag").at(tick).shields[0];
    assert_near([480, 530, 790].map(shield), [59.0, 0.0, 0.0], 0.0);
    assert!(shield(860) > 0.0);
}

#[test]
fn every_system_mends_by_itself_and_four_times_as_fast_with_one_hand_on_it() {
    let script = format!("for _, system in {{ '{}' }} do set_system('flag', system, 0) end", SYSTEMS.join("', '"));
    let run = bridge("repair_seconds = 10", &[], &format!("wait(4)\n{script}")).run_to(800);
    for system in SYSTEMS {
        let states: Vec<_> = run.all("system").filter(|event| event["name"] == system).collect();
        assert_eq!(states.iter().map(|event| &event["state"]).collect::<Vec<_>>(), ["offline", "damaged", "working"]);
        assert_near([1, 2].map(|index| states[index]["tick"].as_f64().unwrap()), [254.0, 704.0], 5.0);
    }
    let mended = |who: &str| {
        let sim = bridge("repair_seconds = 100", &[], "set_system('flag', 'engines', 0)");
        let run = sim.inputs(&orders(0, &[&format!("repair engines {who}")])).run_to(1900);
        *ticks(&run, "system").last().unwrap() as f64
    };
    assert_near([mended("ada"), mended("everyone")], [7000.0 / 4.0, 7000.0 / 13.0], 8.0);
}

/// The systems that a rain of hits on the armour has harmed.
fn harmed_by_hits(setting: &str) -> Vec<String> {
    let script = "for _ = 1, 400 do set_system('flag', 'shields', 0) fire('other', 'pin') wait(4) end";
    let sim = bridge("fragility = 1000", &[ship("other", "dummy", [0.0, 0.0, 3000.0], "heading = 180")], script);
    let run = sim.munition("pin", "damage = { shield = 0.1, hull = 0.1 }").set(setting).run_to(1700);
    let harmed: std::collections::BTreeSet<_> =
        run.texts("system", "name").into_iter().map(|(_, name)| name.to_owned()).collect();
    harmed.into_iter().collect()
}

#[test]
fn hits_reach_every_system_but_classic_spares_the_bridge_and_the_original_has_none_in_a_fighter() {
    assert_eq!(harmed_by_hits("ship_systems.fragile_bridge=true").len(), SYSTEMS.len());
    let classic = harmed_by_hits("ship_systems.fragile_bridge=false");
    assert_eq!(classic.len(), SYSTEMS.len() - 2);
    assert!(!classic.iter().any(|name| name == "viewscreen" || name == "navigation"));
    assert_eq!(harmed_by_hits("ship_systems.fighters=false").len(), 0);
}

#[test]
fn the_classic_profile_loads_torpedoes_that_follow_their_ship() {
    let fired = |flags: &str| {
        let sim =
            bridge("", &[enemy("mark", 40_000.0)], "").flags(flags).inputs("1 target_nearest\n400 launch_missile");
        sim.run_to(420).texts("fired", "munition")[0].1.to_owned()
    };
    assert_eq!([fired(""), fired("--profile classic")], ["fish", "stable_torpedo"]);
}

#[test]
fn each_upgrade_does_what_it_says_once_it_is_aboard() {
    let with = |upgrade: &str, inputs: &str| {
        let others = [
            ship("cargo", "box", [2000.0, 0.0, 0.0], &format!("side = 'neutral', holds = ['{upgrade}']")),
            enemy("mark", 9000.0),
        ];
        bridge("capacitor = 90\nrecharge = 50", &others, "")
            .inputs(&format!("4 tractor\n{inputs}"))
            .watch(&["mark"])
            .run_to(1300)
    };
    assert_answered(&with("jump_drive", &orders(100, &["warp near"])), "Near takes 100 energy, and we have 90.");
    assert_eq!(ticks(&with("laser_couplings", "100 fire_guns 1"), "fired")[..2], [100, 368]);
    let dealt = |upgrade| 59.0 - with(upgrade, "100 fire_guns 1\n104 fire_guns 0").ship("mark").at(200).shields[2];
    assert_near([dealt("phased_lasers") / dealt("jump_drive")], [1.5], 1e-3);
    assert_near(with("layered_shields", "").ship("flag").at(1300).shields, [88.5; 4], 1e-3);
    assert_eq!(with("antimatter_torpedoes", "").ship("flag").at(100).racks[..2], [2, 2]);
}

#[test]
fn a_base_within_70_km_mends_heals_supplies_and_relieves() {
    let hailed = |z: f64, lines: &[&str]| {
        let script = "set_system('flag', 'engines', 0)\nset_crew_down('flag', 'Ada', true)\n\
            wait(200)\nlog(`{system_health('flag', 'engines')}`)";
        let sim = bridge("", &[ship("haven", "station", [0.0, 0.0, z], "")], script);
        sim.inputs(&orders(10, lines)).run_to(210)
    };
    let run = hailed(80_000.0, &["hail repairs", "hail medical", "hail supplies", "hail repairs", "hail crew"]);
    for answer in [
        "Haven has made us whole.",
        "Ada is back on duty.",
        "Haven has filled the capacitor, the hold and the hangar.",
        "Haven needs 90 seconds more.",
        "Aboard from Haven: Eve.",
    ] {
        assert_answered(&run, answer);
    }
    assert_eq!(run.logged(), ["1"]);
    let run = hailed(80_000.0, &["hail crew", "speed half"]);
    assert_eq!(run.texts("answered", "by").last().unwrap().1, "Eve");
    let run = hailed(200_000.0, &["hail repairs"]);
    assert!(answers(&run).last().unwrap().ends_with("units] too far off."));
    assert_ne!(run.logged(), ["1"]);
}

#[test]
fn a_mistake_in_the_systems_or_the_sectors_names_its_place() {
    bridge("services = ['repiars']", &[], "").try_to(0).exits(1).says(&["flagship.toml", "repiars", "repairs"]);
    range_with("sector = [{ name = 'lost' }]", &[gunner("")], "")
        .try_to(0)
        .exits(1)
        .says(&["mission.toml", "no point is called \"lost\""]);
}
