//! Whole rounds, which bots and the autopilot play by the rules.

use super::*;
use crate::support::{length, quick_or_full};

/// Each arena, with a signal that its rule raises soon, and one that takes most of a round.
const ARENAS: [[&str; 3]; 6] = [
    ["rubble", "power_up", "power_up_ended"],
    ["beacons", "beacon_taken", "blast"],
    ["siege", "relay_taken", "gun_picked"],
    ["bomb", "bomb_passed", "bomb_went_off"],
    ["shadow", "ghost", "power_up"],
    ["vampires", "bitten", "cured"],
];

#[test]
fn eight_autopilots_play_each_rule_in_silence_and_the_round_ends_by_itself() {
    for [name, early, late] in ARENAS {
        let sim = Sim::shipped(&format!("arena-{name}")).seats(8).flight_flags("--autopilot");
        let run = play(&if quick_or_full(true, false) { sim.set("arena.ticks=4000") } else { sim }, 100_000);
        assert_ne!(run.last["outcome"], "running", "{name}");
        assert_eq!(final_rows(&run).len(), 8);
        assert_eq!(run.all("seat_judged").count(), 8);
        assert_eq!(run.texts("radio", "text"), [], "{name}");
        for signal in quick_or_full(vec![early], vec![early, late]) {
            assert!(signals(&run, signal).count() > 0, "{name} has no {signal}");
        }
    }
}

#[test]
fn a_bot_fetches_all_six_beacons_and_takes_them_through_the_gate() {
    let test = "at(4) set_absent('pilot1', true) P[1].is_elusive = true";
    let run = play(&shipped("beacons", 1, test).set("arena.bots=1"), 8000);
    assert_eq!(signalled(&run, "blast").first().map(|&(_, ship)| ship), Some("bot1"));
}

#[test]
fn a_bot_passes_the_bomb_on() {
    let run = play(&shipped("bomb", 1, "at(400) kill(P[2])").set("arena.bots=1"), 4000);
    let holders: Vec<_> = signalled(&run, "bomb_passed").into_iter().map(|(_, ship)| ship).collect();
    assert_eq!(holders, ["bot1", "pilot1"]);
}

#[test]
fn a_hurt_bot_flees_a_vampire_that_a_whole_one_turns_on() {
    let distance_after = |health: f64| {
        let test = format!(
            "for _, pickup in arena.power_ups.pickups do arena.take_in(pickup) end
             at(400) kill(P[1]) at(1000) place_at('pilot1', vec(0, -45000, 0))
             place_at('bot1', vec(0, -45000, 14000), vec(9000, -45000, 14000)) set_health('bot1', {health})
             at(1240) log(`{{distance('bot1', 'pilot1')}}`)"
        );
        play(&shipped("vampires", 1, &test).set("arena.bots=1"), 1240).logged()[0].parse::<f64>().unwrap()
    };
    let [hurt, whole] = [0.5, 1.0].map(distance_after);
    assert!(hurt > 18_000.0 && whole < 14_000.0, "{hurt} and {whole}");
}

#[test]
fn a_bot_fires_the_missile_that_it_finds() {
    let test = "at(400) set_invulnerable('pilot1', true) arena.power_ups.give(P[2], arena.power_ups.effects[2])";
    let run = play(&parked(plain(&open_space(""), 1, test), 1).set("arena.bots=1"), 3000);
    assert!(run.ship("bot1").all("fired").any(|shot| shot["munition"] == "arena_missile"));
}

#[test]
fn a_player_at_the_controls_takes_no_notice_of_an_errand() {
    let run = play(&plain(&open_space(""), 2, "").watch(&["pilot1"]), 500);
    assert_eq!(length(run.ship("pilot1").at(500).steering), 0.0);
}

#[test]
fn a_round_replays_to_the_same_hash() {
    let sim =
        Sim::shipped("arena-shadow").seats(2).set("arena.teams=2").flight_flags("--autopilot --record round.jsonl");
    let run = play(&sim, 3000);
    assert_eq!(sim.run("replay round.jsonl --verify").exits(0).json()["state_hash"], run.hash());
}

#[test]
fn the_manuals_seventh_arena_passes_its_check_and_is_won_on_the_hill() {
    let page = fs::read_to_string(root().join("docs/arenas.md")).unwrap();
    let block = |start: &str| {
        let text = &page[page.find(start).unwrap()..];
        text[..text.find("```").unwrap()].to_owned()
    };
    let sim = Sim::shipped("arena-hill")
        .data("missions/arena-hill.toml", block("# missions/arena-hill.toml"))
        .data("missions/arena-hill.luau", block("-- missions/arena-hill.luau"))
        .flight_flags("--autopilot")
        .set("arena.kills=8");
    sim.check_strictly("home/mods/test").exits(0);
    let run = play(&sim, 40_000);
    let winner = &final_rows(&run)[0];
    assert_eq!(winner["has_won"], true);
    assert!(winner["score"].as_u64() > winner["kills"].as_u64());
}
