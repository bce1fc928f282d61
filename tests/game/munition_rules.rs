//! What every round does: whom it credits, what it passes through, and how it homes, bounces and gains speed.

use crate::range::*;

const SHOT: &str = "damage = { shield = 10, hull = 10 }\n";

/// The tick of each impact, and what was struck.
fn struck(run: &Run) -> Vec<(u32, &str)> {
    run.texts("impact", "ship")
}

#[test]
fn the_owner_gets_the_credit_and_is_never_hit_by_its_own_round() {
    let blast =
        block("{ trigger = 'time', action = 'explode', radius = 5000, damage = { shield = 1000, hull = 1000 } }");
    let run = fired(&[enemy("mark", 3200.0)], &blast).run_to(10);
    assert_eq!(run.texts("hit", "ship"), [(0, "mark")]);
    assert_eq!(run.texts("destroyed", "by"), [(0, "gunner")]);
    // Its hull is 2500 away, so it takes half, of which the shield stops 59.
    assert_near([run.all("hit").next().unwrap()["armour"].as_f64().unwrap()], [441.0], 0.01);

    let back = block("{ trigger = 'time', after = 30, action = 'push', by = [0, 0, -800] }");
    let run = fired(&[], &format!("{SHOT}{back}")).run_to(100);
    assert_eq!(struck(&run), []);
    assert_eq!(rounds(&run, 100, "position"), [[0.0, 0.0, -4000.0]]);
}

#[test]
fn children_inherit_the_owner_and_the_tracer() {
    let parent =
        block("{ trigger = 'time', after = 20, action = 'spawn', munition = 'child', count = 2, spread = 90 }");
    let child = format!("{SHOT}{}", block("{ trigger = 'time', action = 'steer' }"));
    let run = fired(&[enemy("mark", -8050.0)], &parent).munition("child", &child).run_to(150);
    // From 2000 ahead they turn about, pass through the gunner, and cover 9350.
    assert_eq!(run.texts("hit", "by"), [(114, "gunner"); 2]);
    assert_eq!(struck(&run), [(114, "mark"); 2]);
}

#[test]
fn a_ripper_hurts_each_ship_once_and_stops_at_scenery() {
    let ships = [
        enemy("one", 5050.0),
        enemy("two", 10_050.0),
        ship("wall", "wall", [0.0, 0.0, 15_050.0], ""),
        enemy("three", 20_000.0),
    ];
    assert_eq!(struck(&fired(&ships, SHOT).run_to(250)), [(44, "one")]);
    let run = fired(&ships, &format!("rips = true\n{SHOT}")).run_to(250);
    assert_eq!(struck(&run), [(44, "one"), (94, "two"), (151, "wall")]);
    assert_eq!(run.texts("hit", "ship"), [(44, "one"), (94, "two")]);
}

fn between_walls() -> Sim {
    let walls = [ship("ahead", "wall", [0.0, 0.0, 2051.0], ""), ship("astern", "wall", [0.0, 0.0, -2001.0], "")];
    fired(&walls, "bounces = 1\nbounce_speed = 0.5")
}

#[test]
fn a_round_bounces_as_often_as_it_may_and_keeps_its_share_of_speed() {
    let run = between_walls().run_to(200);
    assert_eq!(run.texts("bounced", "ship"), [(21, "ahead")]);
    assert_near(rounds(&run, 30, "velocity")[0], [0.0, 0.0, -200.0], 1e-3);
    // 4050 more at 50 a tick, from tick 20.5.
    assert_eq!(struck(&run), [(102, "astern")]);

    let run = fired(&[ship("slope", "wall", [0.0, 0.0, 3000.0], "heading = 45")], "bounces = 3").run_to(60);
    assert_near(rounds(&run, 60, "velocity")[0], [-400.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_rocket_gains_speed_on_each_step_until_it_is_past_its_limit() {
    let run = fired(
        &[],
        &format!("speed = 50\n{}", block("{ trigger = 'time', action = 'accelerate', factor = 1.05, limit = 60 }")),
    )
    .run_to(40);
    assert_near(
        [3, 4, 12, 16, 40].map(|tick| rounds(&run, tick, "velocity")[0][2]),
        [50.0, 52.5, 57.881, 60.775, 60.775],
        0.001,
    );
}

#[test]
fn scenery_a_living_target_and_an_inert_one_each_have_their_own_outcome() {
    let outcome = |with: &str, radius: u32| {
        format!("{{ trigger = 'impact', with = '{with}', action = 'explode', radius = {radius} }},")
    };
    let keys = block(&[outcome("scenery", 1), outcome("living", 2), outcome("inert", 3)].concat());
    for (kind, with, radius) in [("wall", "scenery", 1.0), ("dummy", "living", 2.0), ("satellite", "inert", 3.0)] {
        let run = fired(&[ship("it", kind, [0.0, 0.0, 5000.0], "")], &keys).run_to(60);
        assert_eq!(run.all("burst").map(|burst| burst["radius"].as_f64()).collect::<Vec<_>>(), [Some(radius)]);
        assert_eq!(run.all("impact").next().unwrap()["with"], with);
    }
}

#[test]
fn hooks_have_their_say_in_hits_bounces_and_damage() {
    let hooked = |sim: Sim, setting: &str| sim.plugin(&library("fixture_armourer")).set(setting).run_to(120);
    let at_two = |keys: &str| fired(&[enemy("one", 5050.0), enemy("two", 10_050.0)], keys);
    let passed = hooked(at_two(SHOT), "armourer.hit=1");
    assert_eq!(struck(&passed), []);
    assert_eq!(rounds(&passed, 120, "position"), [[0.0, 0.0, 12_000.0]]);
    let vanished = hooked(at_two(SHOT), "armourer.hit=2");
    assert_eq!(struck(&vanished), []);
    assert!(rounds(&vanished, 44, "position").is_empty());
    assert_eq!(struck(&hooked(at_two("rips = true"), "armourer.hit=3")), [(44, "one")]);
    assert_eq!(struck(&hooked(between_walls(), "armourer.bounce=3")), [(21, "ahead")]);
    assert_eq!(hooked(at_two(SHOT), "armourer.damage=2.5").all("hit").next().unwrap()["shield"], 25.0);
}

const HOMING: &str = "{ trigger = 'time', action = 'home', speed = 400 }";

#[test]
fn a_missile_turns_by_the_originals_numbers_and_hits_a_crossing_target() {
    let mark = [ship("mark", "dummy", [30_000.0, 0.0, 0.0], "side = 'hostile', throttle = 0.5")];
    let run = fired(&mark, &format!("{SHOT}{}", block(HOMING))).run_to(800);
    // Full input gives 0.29 × 0.14 on the first step, and 0.71 of that plus as much again on the second.
    let heading = |tick| rounds(&run, tick, "forward")[0][0].asin();
    assert_near([heading(4), heading(8)], [0.0406, 0.0406 + 0.069_426], 1e-5);
    assert_eq!(run.texts("hit", "ship").len(), 1);
}

#[test]
fn a_missile_ends_when_its_target_cloaks_unless_it_sees_through_that_or_seeks_another() {
    let flown = |more: &str| {
        let ships = [
            gunner(""),
            ship("mark", "sneak", [3000.0, 0.0, 30_000.0], "side = 'hostile'"),
            ship("other", "dummy", [-9000.0, 0.0, 40_000.0], "side = 'hostile'"),
        ];
        let sim = range(&ships, "fire('gunner', 'test', 'mark') wait(50) set_device('mark', 'cloak', true)")
            .variant("sneak", "devices = ['cloak']");
        sim.munition("test", &block(&format!("{{ trigger = 'time', action = 'home', speed = 400{more} }}"))).run_to(900)
    };
    let plain = flown("");
    assert_eq!(ticks(&plain, "spent"), [52]);
    assert_eq!(struck(&plain), []);
    assert_eq!(struck(&flown(", sees_cloaked = true"))[0].1, "mark");
    assert_eq!(struck(&flown(", seeks = true"))[0].1, "other");
}

#[test]
fn a_round_steers_once_toward_where_its_target_was_at_firing() {
    let mark = [ship("mark", "dummy", [4000.0, 0.0, 5000.0], "throttle = 1")];
    let steered = |most: f64| {
        let keys = block(&format!("{{ trigger = 'distance', beyond = 1000, action = 'steer', most = {most} }}"));
        rounds(&fired(&mark, &keys).run_to(30), 30, "velocity")[0]
    };
    assert_near(steered(90.0), [282.843, 0.0, 282.843], 0.001);
    assert_near(steered(30.0), [200.0, 0.0, 346.41], 0.001);
}

#[test]
fn a_stable_torpedo_follows_its_ships_speed_and_an_inheriting_one_keeps_what_it_was_given() {
    let speeds = |mode: &str| {
        let sim = range(&[gunner("throttle = 1")], "wait(8) fire('gunner', 'test') wait(20) order('gunner', 'stop')");
        let run = sim.munition("test", &format!("velocity = '{mode}'")).watch(&["@rounds"]).run_to(60);
        [20, 60].map(|tick| rounds(&run, tick, "velocity")[0][2])
    };
    assert_eq!(["own", "inherited", "stable"].map(speeds), [[400.0, 400.0], [700.0, 700.0], [700.0, 400.0]]);
}

#[test]
fn a_countermeasure_draws_off_one_missile_at_its_chance_and_both_end() {
    let flown = |decoy: u32| {
        let ships =
            [gunner(""), ship("mark", "dummy", [0.0, 0.0, 40_000.0], "side = 'hostile', heading = 90, throttle = 0.5")];
        let sim = range(
            &ships,
            "fire('gunner', 'test', 'mark') fire('gunner', 'test', 'mark') wait(100) fire('mark', 'flare')",
        );
        let sim = sim.munition("flare", &format!("speed = 0\n{}", block("{ trigger = 'time', action = 'lure' }")));
        let run = sim.munition("test", &format!("decoy = {decoy}\n{}", block(HOMING))).watch(&["@rounds"]).run_to(800);
        (ticks(&run, "decoyed"), struck(&run).len(), rounds(&run, 800, "position").len())
    };
    assert_eq!(flown(100), (vec![100], 1, 0));
    assert_eq!(flown(0), (vec![], 2, 1));
}

#[test]
fn a_wave_reaches_the_other_side_as_it_spreads_and_disrupts_or_drains_them() {
    let waved = |effect: &str| {
        let ships = [enemy("near", 10_700.0), enemy("far", 30_000.0), ship("friend", "dummy", [5000.0, 0.0, 0.0], "")];
        let keys = block(&format!(
            "{{ trigger = 'time', action = 'wave', effect = '{effect}', radius = 25000, ticks = 500 }}"
        ));
        fired(&ships, &keys).watch(&["near"]).run_to(2400)
    };
    let drained = waved("drain");
    assert_eq!(drained.texts("hit", "ship"), [(200, "near")]);
    assert_eq!(drained.ship("near").at(200).shields, [0.0; 4]);
    assert_eq!(drained.ship("near").at(200).armour, [59.0; 4]);
    let disrupted = waved("disrupt");
    let is_tumbling =
        |tick: u32| distance(disrupted.ship("near").at(tick).down, disrupted.ship("near").at(tick + 8).down) > 1e-3;
    assert_eq!([150, 300, 2150, 2390].map(is_tumbling), [false, true, true, false]);
}

#[test]
fn past_the_limit_only_the_player_fires_and_there_is_one_warning() {
    let ships = [gunner("player = true"), ship("other", "dummy", [9000.0, 0.0, 0.0], "")];
    let script =
        "for _ = 1, 30 do fire('other', 'test') wait(1) end fire('gunner', 'test') wait(200) fire('other', 'test')";
    let run = range(&ships, script)
        .munition("test", "life = 100")
        .set("munitions.most_rounds=10")
        .watch(&["@rounds"])
        .run_to(240);
    assert_eq!([29, 30, 240].map(|tick| rounds(&run, tick, "position").len()), [10, 11, 1]);
    assert_eq!(run.all("warning").count(), 1);
    run.assert_warned("10 rounds are in flight");
}

#[test]
fn no_shot_tunnels_at_any_speed() {
    for seed in 1..=6 {
        let mut chance = chances(seed);
        let mut ships = Vec::new();
        let mut script = String::new();
        let mut speeds = Vec::new();
        for lane in 0..40_u32 {
            // From 100 to 1,000,000,000 units a step, at a sphere or a wall 2 thick, up to 10,000,000 from the origin.
            let speed = 10_f64.powf(5.5 + 3.5 * chance());
            let x = f64::from(lane) * 250_000.0;
            let mut z = 2000.0 + (speed * 10.0).min(1e7) * chance().abs();
            let mut kind = "dummy";
            let mut keys = "heading = 180, throttle = 0.02".to_owned();
            if !lane.is_multiple_of(2) {
                kind = "wall";
                keys = format!("heading = {}", 60.0 * chance());
                z += 9000.0;
            }
            ships.push(ship(&format!("gun{lane}"), "dummy", [x, 0.0, 0.0], ""));
            ships.push(ship(&format!("mark{lane}"), kind, [x + 480.0 * chance(), 480.0 * chance(), z], &keys));
            script += &format!("wait({}) fire('gun{lane}', 'shot{lane}')\n", lane % 3);
            speeds.push(speed);
        }
        let mut sim = range(&ships, &script);
        for (lane, speed) in speeds.iter().enumerate() {
            sim = sim.munition(&format!("shot{lane}"), &format!("speed = {speed}"));
        }
        let run = sim.run_to(700);
        for (lane, speed) in speeds.iter().enumerate() {
            assert_eq!(run.ship(&format!("mark{lane}")).ticks_of("impact").len(), 1, "seed {seed}, speed {speed}");
        }
    }
}

#[test]
fn each_shipped_weapon_hurts_what_it_is_fired_at() {
    for entry in std::fs::read_dir(root().join("data/munitions")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let distance = match &*name {
            // Each of these is made for one scene of the campaign, whose script stages it.
            _ if name.starts_with("reach_") => continue,
            // These are only what is seen of a blow that an arena's script deals.
            "arena_blast" | "arena_mine" | "arena_mine_burst" => continue,
            "mine" => 3000.0,
            "air_burst" => 40_000.0,
            _ => 12_000.0,
        };
        let ships = [gunner(""), ship("mark", "dummy", [0.0, 0.0, distance], "side = 'hostile'")];
        let ticks = if name == "siege_beam" { 1400 } else { 700 };
        let run = range(&ships, &format!("fire('gunner', '{name}', 'mark')")).run_to(ticks);
        let is_harmless = ["countermeasure", "fuel_pod"].contains(&&*name);
        assert_eq!(run.ship("mark").ticks_of("hit").is_empty(), is_harmless, "{name}");
        assert_eq!(run.output.stderr, "", "{name}");
    }
}

#[test]
fn a_shot_that_grazes_a_ship_or_a_wall_hits_it_wherever_they_are() {
    // A dummy's radius is 700, and a wall reaches 10,000 up and down. Half the runs have one of a million too.
    for (seed, middle, speed) in [(1, 0.0, 400), (2, -1e7, 2000), (3, 2.147e9, 1900), (4, -1e11, 2100)] {
        let mut chance = chances(seed);
        let mut ships = Vec::new();
        for number in 0..200 {
            let (kind, edge) = if number % 4 == 0 { ("wall", 9990.0) } else { ("dummy", 690.0) };
            let from = [f64::from(number - 100) * 60_000.0, 0.0, 0.0].map(|at| middle + at + 10_000.0 * chance());
            let heading = 180.0 * chance();
            let reach = 6000.0 + 2000.0 * chance();
            let [x, z] = [heading.to_radians().sin(), heading.to_radians().cos()].map(|share| share * reach);
            let to = [from[0] + x, from[1] + edge * chance().signum(), from[2] + z];
            let keys = format!("heading = {heading}");
            ships.push(ship(&format!("gunner{number}"), "dummy", from, &format!("{keys}, group = 'all'")));
            ships.push(ship(&format!("mark{number}"), kind, to, &keys));
        }
        ships.push(ship("giant", if seed % 2 == 0 { "giant" } else { "dummy" }, [middle, middle, middle + 5e6], ""));
        ships.push(ship("gunner", "dummy", [middle, middle, middle + 5e6 - 5000.0], "group = 'all'"));
        let sim = range(&ships, "fire('all', 'test')").munition("test", &format!("speed = {speed}"));
        let slab = Block("hull", [0.0; 3], [-5e5, -5e5, -1.0], [5e5, 5e5, 1.0]);
        let run = with_type(sim, "giant", "class = 'scenery'", &[slab], Vec::new()).run_to(120);
        assert_eq!(run.all("impact").count(), 201, "seed {seed}");
    }
}

#[test]
fn the_state_hash_has_what_a_round_is_about_to_hit_and_how_far_a_wave_will_reach() {
    // Each shot will hit between ticks 13 and 14, at another point. Format 1 cannot tell them apart.
    let about_to_hit = |z: f64, part: &str| state_part(&fired(&[enemy("one", z)], SHOT), 13, part);
    assert_eq!(about_to_hit(2020.0, "state munitions"), about_to_hit(2040.0, "state munitions"));
    assert_ne!(about_to_hit(2020.0, "state sortie.munitions"), about_to_hit(2040.0, "state sortie.munitions"));

    let wave = |radius: u32| {
        let keys = block(&format!("{{ trigger = 'time', action = 'wave', effect = 'drain', radius = {radius} }}"));
        state_part(&fired(&[], &keys), 1, "state sortie.munitions.waves")
    };
    assert_ne!(wave(1000), wave(2000));
}
