//! Flies each recipe of `docs/recipes.md`, alone in a mod.

use super::listings_of;
use crate::support::*;

/// A run of a mission with one recipe's files, which have passed the check.
fn recipe(heading: &str, sim: Sim) -> Sim {
    let mut listings = listings_of("recipes.md");
    listings.retain(|listing| listing.heading == heading);
    assert!(!listings.is_empty(), "there is no recipe {heading:?}");
    let sim = listings.iter().fold(sim.file("m/mod.toml", ""), |sim, listing| listing.save(sim));
    sim.check_strictly("m").exits(0);
    sim.flags("--mod m").flight_flags("--seed 1")
}

fn by_autopilot(sim: Sim) -> Run {
    sim.flight_flags("--autopilot --strict").run_to(30_000)
}

fn messages(run: &Run) -> Vec<(u32, &str)> {
    run.texts("message", "text")
}

const DUEL: &str = "ship = [{ name = 'you', type = 'petrel', player = true }, \
    { name = 'foe', type = 'shrike', side = 'hostile', position = [0, 0, 20000], throttle = 1 }]\n";

#[test]
fn the_page_has_the_twelve_recipes_that_are_flown_here() {
    let mut headings: Vec<String> = listings_of("recipes.md").into_iter().map(|listing| listing.heading).collect();
    headings.dedup();
    assert_eq!(headings.len(), 12);
    for heading in headings {
        assert!(include_str!("recipes.rs").contains(&format!("recipe({heading:?}")), "{heading}");
    }
}

#[test]
fn a_player_launches_and_wins_by_landing() {
    let run = by_autopilot(recipe("Launch from a carrier, and land again", Sim::shipped("circuit")));
    assert!(run.ship("alpha").ticks_of("launched")[0] < run.ship("alpha").ticks_of("landed")[0]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn an_escort_is_won_when_the_freighter_arrives_and_the_raider_goes_for_that() {
    let run = recipe("Escort a ship", Sim::shipped("escort")).run_to(30_000);
    assert!(run.ship("tug").all("hit").any(|hit| hit["by"] == "raider"));
    assert_eq!(run.ship("tug").ticks_of("arrived").len(), 1);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn a_time_limit_warns_and_then_fails_an_idle_player_only() {
    let sim = recipe("Set a time limit", Sim::shipped("deadline"));
    let idle = sim.run_to(7000);
    assert!(messages(&idle).contains(&(5000, "Ten seconds!")));
    assert_eq!(idle.last["outcome"], "failure");
    assert_eq!(by_autopilot(sim).last["outcome"], "success");
}

#[test]
fn an_ambush_comes_from_behind() {
    let spy =
        "wait_until(function() return #all_ships('hostile') > 0 end) log(`{oclock('alpha', all_ships('hostile')[1])}`)";
    let run = recipe("Spring an ambush", Sim::shipped("ambush"))
        .file("m/data/scripts/every_mission/spy.luau", spy)
        .run_to(1000);
    assert_eq!(run.logged(), ["6"]);
    assert_eq!(run.all("created").filter(|created| created["tick"] != 0).count(), 2);
}

#[test]
fn a_villain_is_hurt_and_gets_away() {
    let run = by_autopilot(recipe("Have a villain get away", Sim::shipped("villain")));
    assert!(messages(&run).iter().any(|(_, text)| *text == "Rook is running."));
    assert!(run.ship("rook").ticks_of("destroyed").is_empty());
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn a_big_event_happens_during_its_cutscene() {
    let run = recipe("Show a big event", Sim::shipped("blast")).run_to(2000);
    assert!(run.texts("view", "name").ends_with(&[(200, "cutscene"), (800, "cockpit")]));
    assert_eq!(run.ship("cruiser").ticks_of("destroyed"), [320]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn a_pilot_who_was_picked_up_comes_back_in_the_next_mission() {
    let sim = recipe("Carry a choice into a later mission", Sim::shipped("")).file("idle.txt", "");
    for (flags, has_friend) in [("--inputs rescue=idle.txt", true), ("--win rescue", false)] {
        let output = sim.run(&format!("campaign favour {flags} --traces {has_friend}")).exits(0);
        assert!(output.stdout.contains("repaid"));
        let traces = std::fs::read_dir(sim.path(&has_friend.to_string())).unwrap();
        let all: String = traces.map(|trace| std::fs::read_to_string(trace.unwrap().path()).unwrap()).collect();
        assert_eq!(all.contains("I owe you one."), has_friend);
    }
}

#[test]
fn a_new_ship_flies_at_its_own_speed_and_fires_its_own_gun() {
    let mission = "ship = [{ name = 'you', type = 'kestrel', player = true, throttle = 1 }]";
    let run =
        recipe("Make a ship and a gun", Sim::mission(mission)).watch(&["you"]).inputs("0 fire_guns 1").run_to(600);
    assert_near([run.ship("you").speed_at(600)], [400.0], 1.0);
    assert_eq!(run.all("fired").next().unwrap()["munition"], "needler");
}

#[test]
fn a_patch_slows_a_shipped_ship() {
    let run = recipe("Change one of the game's ships", Sim::mission(DUEL)).watch(&["foe"]).run_to(600);
    assert_near([run.ship("foe").speed_at(600)], [200.0], 1.0);
}

#[test]
fn a_new_key_refills_the_shields_once() {
    let script = "for _ = 1, 2 do set_shields('you', 0) wait(20) log(tostring(shields_of('you') > 0.9)) end";
    let presses = "10 use_battery 1\n12 use_battery 0\n30 use_battery 1";
    let run = recipe("Add a key", Sim::scripted(DUEL, script)).inputs(presses).run_to(100);
    assert_eq!(run.logged(), ["true", "false"]);
}

#[test]
fn a_new_gauge_is_drawn_only_while_there_is_a_target() {
    let sim = || {
        Sim::scripted(
            DUEL,
            "set_targetable('foe', false) wait(20) set_targetable('foe', true) set_target('you', 'foe')",
        )
    };
    let (with, without) = (recipe("Add a gauge", sim()), sim());
    assert_eq!([10, 40].map(|tick| changed(&frame(&with, tick), &frame(&without, tick), WHOLE) > 30), [false, true]);
}

#[test]
fn a_translation_has_every_text_of_the_mission_that_it_is_for() {
    let sim = recipe("Translate your mod", recipe("Set a time limit", Sim::shipped("")));
    let extracted = sim.run("text extract de --only m").exits(0).stdout;
    assert!(extracted.contains("\"Ten seconds!\" = \"Noch zehn Sekunden!\""), "{extracted}");
    assert!(extracted.contains("Erreiche die Bake"), "{extracted}");
}
