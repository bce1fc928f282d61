//! Nobody flies into hulls, rocks or wrecks, whatever their order.

use crate::range::*;

const SMALL: [&str; 14] = [
    "petrel", "heron", "tern", "skua", "fulmar", "shrike", "wasp", "brute", "vulture", "harrier", "shepherd", "wraith",
    "jackal", "gnat",
];
/// The first three are the hardest to miss.
const BIG: [&str; 13] = [
    "station",
    "sovereign",
    "bastion",
    "meridian",
    "harbour",
    "marauder",
    "anvil",
    "leviathan",
    "rookery",
    "refinery",
    "liner",
    "freighter",
    "outpost",
];
const SCENERY: [&str; 5] = ["asteroid_3", "asteroid_6", "ice_4", "wreck_2", "wreck_4"];
/// Pairings are flown side by side, this far apart.
const LANE: f64 = 1e6;
/// Shots that are further apart than this many ticks belong to different runs.
const BETWEEN_RUNS: u32 = 300;

/// Each small type, named `small_TYPE`, starts 90,000 short of a `big_TYPE` that holds its fire and cannot be hurt.
/// `keys` gives a small ship's order from its type. The point `beyond_TYPE` lies as far on the other side.
fn lanes(big: &str, keys: impl Fn(&str) -> String) -> Sim {
    let mut ships = Vec::new();
    let mut points = String::new();
    for (lane, small) in (0..).zip(SMALL) {
        let x = f64::from(lane) * LANE;
        let hull = format!("group = 'hulls', invulnerable = true, heading = {}", lane * 25);
        ships.push(ship(&format!("big_{small}"), big, [x, 0.0, 0.0], &hull));
        let keys = format!("side = 'hostile', {}", keys(small));
        ships.push(ship(&format!("small_{small}"), small, [x, 0.0, -90_000.0], &keys));
        points += &format!("[[point]]\nname = 'beyond_{small}'\nposition = [{x}, 0, 90000]\n");
    }
    range_with(&points, &ships, "hold_fire('hulls', true)")
}

/// The small ships' collisions, after checking that all of them lived.
fn collisions(run: &Run) -> Vec<String> {
    let is_small = |name: &Json| name.as_str().is_some_and(|name| name.starts_with("small_"));
    assert_eq!(run.all("destroyed").find(|lost| is_small(&lost["ship"])), None);
    run.all("collided").filter(|hit| is_small(&hit["ship"]) || is_small(&hit["with"])).map(Json::to_string).collect()
}

fn attack_runs(run: &Run, small: &str) -> usize {
    run.ship(&format!("small_{small}")).ticks_of("fired").chunk_by(|one, next| next - one < BETWEEN_RUNS).count()
}

fn attack(small: &str) -> String {
    format!("order = 'fight', target = 'big_{small}'")
}

#[test]
fn across_all_pairings_at_most_one_attack_run_in_20_ends_in_a_collision_and_none_is_fatal() {
    for pilot in ["", ", pilot = 'veteran'"] {
        let mut runs = 0;
        let mut hits = Vec::new();
        for &big in quick_or_full(&BIG[..3], &BIG) {
            let run = lanes(big, |small| attack(small) + pilot).run_to(quick_or_full(4000, 20_000));
            for small in SMALL {
                assert!(attack_runs(&run, small) > 0 || !pilot.is_empty(), "{small} never fired at {big}");
                runs += attack_runs(&run, small);
            }
            hits.extend(collisions(&run));
        }
        println!("{} collisions in {runs} runs{pilot}", hits.len());
        assert!(runs >= 50 && 20 * hits.len() <= runs, "{runs} runs{pilot}: {hits:#?}");
    }
}

#[test]
fn every_small_ship_gets_past_every_hull_rock_and_wreck_in_good_time() {
    let mut hits = Vec::new();
    let bigs = quick_or_full(vec!["station", "wreck_4"], [&BIG[..], &SCENERY].concat());
    for &big in &bigs {
        // The slowest would take 4,800 ticks in a straight line.
        let run = lanes(big, |small| format!("order = 'fly', target = 'beyond_{small}'")).run_to(8000);
        let arrived = run.texts("arrived", "ship");
        assert_eq!(arrived.len(), SMALL.len(), "past {big}: {arrived:?}");
        hits.extend(collisions(&run));
    }
    assert!(20 * hits.len() <= SMALL.len() * bigs.len(), "{hits:#?}");
}

#[test]
fn a_dogfight_among_rocks_is_not_decided_by_the_rocks() {
    let ships = [
        ship("rock", "asteroid_3", [0.0; 3], "count = 60, scatter = [50000, 25000, 50000]"),
        ship("blue", "petrel", [0.0, 0.0, -70_000.0], "count = 6, order = 'fight', invulnerable = true"),
        ship(
            "red",
            "shrike",
            [0.0, 0.0, 70_000.0],
            "count = 6, order = 'fight', invulnerable = true, side = 'hostile'",
        ),
    ];
    let run = range(&ships, "").run_to(6000);
    let on_rocks = run.texts("collided", "with").iter().filter(|(_, with)| with.starts_with("rock")).count();
    assert!(on_rocks <= 2 && run.all("hit").count() > 50, "{on_rocks} on rocks");
}

#[test]
fn an_order_that_steers_round_nothing_is_overruled_by_a_switch_but_ramming_never_is() {
    let hits = |order: &str, setting: &str| {
        let ships = [
            ship("small", "petrel", [0.0, 0.0, -40_000.0], &format!("order = '{order}', target = 'beyond'")),
            ship("hull", "wall", [0.0; 3], ""),
            ship("beyond", "dummy", [0.0, 0.0, 20_000.0], "throttle = 1"),
        ];
        range(&ships, "").set(setting).run_to(1000).all("collided").count()
    };
    assert_eq!(hits("match_speed", "collisions.swerving=true"), 0);
    assert!(hits("match_speed", "collisions.swerving=false") > 0);
    assert!(hits("ram", "collisions.swerving=true") > 0);
}
