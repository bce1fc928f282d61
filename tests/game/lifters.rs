//! The cargo lifter.

use crate::range::*;

/// A moving hauler with `pod1` and `pod2` aboard, a lifter, and a second hauler.
fn yard(script: &str) -> Sim {
    let ships = [
        ship("dray", "hauler", [0.0; 3], "throttle = 0.3, heading = 30"),
        ship("pod", "cargo_pod", [0.0; 3], "count = 2, stowed_on = 'dray'"),
        ship("crane", "lifter", [0.0, -9000.0, -4000.0], ""),
        ship("fence", "hauler", [30_000.0, 0.0, 30_000.0], "throttle = 0.2, heading = -40"),
    ];
    range(&ships, script).watch(&["dray", "pod1", "crane", "fence"])
}

const LIFT: &str = "order('crane', 'lift', 'pod1') wait_for_event('pod_lifted')\n";
const HALF_LIFT: &str = "order('crane', 'lift', 'pod1') wait_for_event('pod_grabbed') wait(600)\n";

#[track_caller]
fn once(run: &Run, event: &str) -> u32 {
    let ticks = ticks(run, event);
    assert_eq!(ticks.len(), 1, "{event} came at {ticks:?}\n{}", run.output.stderr);
    ticks[0] as u32
}

fn pod_seen_from(run: &Run, holder: &str, tick: u32) -> [f64; 3] {
    run.ship(holder).at(tick).sees(run.ship("pod1").at(tick).position)
}

#[test]
fn a_grab_is_150_ticks_of_beams_300_pulling_500_turning_300_pulling_and_650_making_fast() {
    let run = yard(&format!("{LIFT} log(holder_of('pod1')) order('crane', 'cruise')")).run_to(5000);
    let grabbed = once(&run, "pod_grabbed");
    assert_eq!(once(&run, "pod_lifted"), grabbed + 1900);
    assert_near(pod_seen_from(&run, "dray", grabbed - 4), [-1100.0, -440.0, 2700.0], 0.01);
    // It hovers 2,500 above, and its hold is 520 beneath its middle.
    for (age, depth) in [(148, 2500.0), (452, 1510.0), (948, 1510.0), (1252, 520.0)] {
        assert_near(pod_seen_from(&run, "crane", grabbed + age), [0.0, depth, 0.0], 5.0);
    }
    assert!(run.ship("crane").speed_at(5000) > 50.0);
    assert_near(pod_seen_from(&run, "crane", 5000), [0.0, 520.0, 0.0], 0.01);
    assert_eq!(run.logged(), ["crane"]);
    assert_eq!(ticks(&run, "collided"), [0; 0]);
}

#[test]
fn a_loose_pod_is_turned_to_match_and_by_default_is_protected_meanwhile() {
    let lifted = |keys: &str, script: &str| {
        let ships = [ship("crane", "own", [0.0; 3], ""), ship("pod1", "crate", [0.0, 0.0, 20_000.0], "heading = 70")];
        let sim =
            with_type(range(&ships, script), "own", &format!("base = 'dummy'\n[lifter]\n{keys}"), &[hull()], vec![]);
        sim.watch(&["crane", "pod1"]).run_to(4000)
    };
    let script = format!("spawn(function() wait(50) hurt('pod1', 100) end) {LIFT} hurt('pod1', 7)");
    let run = lifted("hold = [0, 900, 0]", &script);
    let pod = run.ship("pod1").at(4000);
    assert_near(pod.forward, run.ship("crane").at(4000).forward, 1e-6);
    let lost = |run: &Run| run.ship("pod1").at(4000).armour.iter().map(|left| 359.0 - left).sum::<f64>();
    assert_eq!(lost(&run), 7.0);
    assert_eq!(lost(&lifted("hold = [0, 900, 0]\nprotects_pod = false", &script)), 107.0);
}

#[test]
fn a_pod_is_fitted_to_the_place_that_is_asked_for_and_leaves_with_its_ship() {
    let script = format!(
        "{LIFT} fit_pod('crane', 'fence', 3) wait_for_event('pod_fitted') wait(200) order('fence', 'jump_out')"
    );
    let run = yard(&script).run_to(11_000);
    let fitted = once(&run, "pod_fitted");
    assert_eq!(run.all("pod_fitted").next().unwrap()["place"], 3);
    // The beams take 150 ticks, the pod eases in over 1,000, and the arms fold in 400.
    assert_near(pod_seen_from(&run, "fence", fitted - 1404), [1100.0, -2420.0, 0.0], 25.0);
    assert_near(pod_seen_from(&run, "fence", fitted - 900), [1100.0, -1430.0, 0.0], 25.0);
    assert_near(pod_seen_from(&run, "fence", fitted + 100), [1100.0, -440.0, 0.0], 0.01);
    assert_eq!(run.texts("pod_taken", "ship"), [(once(&run, "left"), "fence")]);
}

#[test]
fn a_place_may_show_a_part_in_its_pods_stead_and_is_then_full() {
    let ships = [
        ship("barge", "barge", [0.0, 0.0, 20_000.0], ""),
        ship("pod", "cargo_pod", [0.0, 0.0, 6000.0], "count = 2"),
        ship("crane", "lifter", [0.0; 3], ""),
    ];
    let script = "for _ = 1, 2 do order('crane', 'lift', 'pod') wait_for_event('pod_lifted')\n\
                  order('crane', 'drop_pod', 'barge') wait_for_event('pod_fitted', 4500) wait(1) log(`{count('pod')}`) end";
    let part = serde_json::json!({ "name": "load", "mesh": 0, "extras": { "hidden": true } });
    let keys = "pod_place = [{ at = [0, -1000, 0], shows = 'load' }]";
    let run = with_type(range(&ships, script), "barge", keys, &[hull()], vec![part]).run_to(14_000);
    assert_eq!(run.logged(), ["1", "1"]);
    run.assert_warned("finds no free place");
}

#[test]
fn a_dropped_pod_stays_where_it_was_let_go() {
    let run = yard(&format!("{LIFT} order('crane', 'drop_pod') wait_for_event('pod_dropped') log(holder_of('pod1'))"));
    let run = run.run_to(5000);
    let dropped = once(&run, "pod_dropped");
    assert_eq!(run.texts("pod_dropped", "cause")[0].1, "ordered");
    assert_near(run.ship("pod1").at(5000).position, run.ship("pod1").at(dropped - 400).position, 1.0);
    assert_near(pod_seen_from(&run, "crane", dropped), [0.0, 3020.0, 0.0], 1.0);
    assert_eq!(run.logged(), [""]);
}

#[test]
fn a_pod_outlives_its_lifter_or_its_order_and_floats_free() {
    for (start, then, cause) in [
        (HALF_LIFT, "destroy('crane')", "destroyed"),
        (LIFT, "destroy('crane')", "destroyed"),
        (HALF_LIFT, "order('crane', 'cruise')", "interrupted"),
    ] {
        let run = yard(&format!("{start} {then} wait(10) log(`{{count('pod1')}} {{holder_of('pod1')}}`)")).run_to(4000);
        assert_eq!(run.texts("pod_dropped", "cause").iter().map(|(_, cause)| *cause).collect::<Vec<_>>(), [cause]);
        assert_eq!(run.logged(), ["1 "]);
        assert_eq!(run.ship("pod1").at(4000).motion.as_deref(), Some("normal"));
    }
}

#[test]
fn a_lifter_whose_pod_is_destroyed_goes_for_the_next_of_the_group() {
    let script = "order('crane', 'lift', 'pod')\n\
                  for _, grabbed in next_events('pod_grabbed') do wait(600) destroy(grabbed.pod) end";
    let run = yard(script).run_to(7000);
    let [lost, lifted] = ["pod_lost", "pod_lifted"].map(|event| run.texts(event, "pod"));
    assert_eq!((lost.len(), lifted.len()), (1, 1));
    assert_ne!(lost[0].1, lifted[0].1);
}

#[test]
fn a_lifter_takes_its_pod_back_from_a_ship_that_blows_up_as_it_is_fitted() {
    let fit = format!("{LIFT} order('crane', 'fit_pod', 'fence')");
    let fitted = once(&yard(&fit).run_to(10_000), "pod_fitted");
    let run = yard(&format!("{fit} wait({} - now()) destroy('fence')", fitted - 900)).run_to(fitted + 4000);
    assert_eq!(ticks(&run, "pod_fitted").len(), 0);
    assert_near(pod_seen_from(&run, "crane", fitted + 4000), [0.0, 520.0, 0.0], 0.01);
}

#[test]
fn mistakes_with_lifters_are_explained() {
    yard("order('dray', 'lift', 'pod1')").run_to(10).assert_warned("\"dray\" is no lifter");
    let ships =
        [ship("dray", "hauler", [0.0; 3], ""), ship("pod", "cargo_pod", [0.0; 3], "count = 7, stowed_on = 'dray'")];
    range(&ships, "").try_to(1).exits(1).says(&["has no free place for a pod", "mission.toml:4"]);
}

#[test]
fn a_pod_goes_through_a_jump_with_its_lifter() {
    let ships = [
        ship("crane", "lifter", [0.0; 3], ""),
        ship("pod1", "cargo_pod", [0.0, 2500.0, 0.0], ""),
        ship("home", "hauler", [900_000.0, 0.0, 900_000.0], ""),
    ];
    let run =
        range(&ships, &format!("{LIFT} order('crane', 'jump_out', 'home')")).watch(&["crane", "pod1"]).run_to(4500);
    assert!(once(&run, "jumped_in") < 4400);
    assert_near(pod_seen_from(&run, "crane", 4500), [0.0, 520.0, 0.0], 0.01);
    assert!(run.ship("pod1").at(4500).collides);
}

#[test]
fn a_lifter_reaches_a_loose_pod_within_half_a_minute_from_any_side() {
    let mut chance = chances(19);
    let mut ships = Vec::new();
    let mut script = String::new();
    for number in 0..24 {
        let x = f64::from(number) * 100_000.0;
        let offset = [chance(), chance(), chance()].map(|share| share * 12_000.0);
        let heading = format!("heading = {}", (chance() * 180.0).round());
        ships.push(ship(&format!("pod{number}"), "cargo_pod", [x, 0.0, 0.0], ""));
        ships.push(ship(&format!("crane{number}"), "lifter", [x + offset[0], offset[1], offset[2]], &heading));
        script += &format!("order('crane{number}', 'lift', 'pod{number}')\n");
    }
    assert_eq!(ticks(&range(&ships, &script).run_to(3000), "pod_grabbed").len(), 24);
}

#[test]
fn by_default_nothing_aims_at_a_pod_that_has_been_lifted() {
    let target_after_the_lift = |keys: &str| {
        let ships = [
            ship("crane", "own", [0.0; 3], ""),
            ship("pod1", "dummy", [0.0, 4500.0, 0.0], "side = 'hostile'"),
            ship("pilot", "petrel", [0.0, 0.0, -20_000.0], "player = true"),
        ];
        let kind = format!("model = 'lifter'\n[lifter]\nhold = [0, 900, 0]\n{keys}");
        let sim = range(&ships, LIFT).data("ships/own.toml", kind).inputs("2600 target_nearest");
        let run = sim.watch(&["pilot"]).run_to(2610);
        assert!(once(&run, "pod_lifted") < 2600);
        run.ship("pilot").at(2610).target.clone()
    };
    assert_eq!(target_after_the_lift(""), None);
    assert_eq!(target_after_the_lift("disables_pod = false").as_deref(), Some("pod1"));
}
