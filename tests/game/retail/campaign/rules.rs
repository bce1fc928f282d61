//! The campaign's rules, with no window.

use super::*;
use crate::branches::read_json;
use serde_json::json;

/// The missions after which something is given, each with its names.
fn given(flights: &[Json], key: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for flight in flights.iter().filter(|flight| flight["mission"].is_string()) {
        let names: Vec<&str> = flight[key].as_array().into_iter().flatten().filter_map(Json::as_str).collect();
        if !names.is_empty() {
            lines.push(format!("{} {}", &flight["mission"].as_str().unwrap()["mission".len()..], names.join(" ")));
        }
    }
    lines
}

fn import(sim: Sim, campaign: write::Record) -> Sim {
    let sim = sim.file("a.iff", saves::form(&[("MISS", &campaign.0)]));
    sim.run("starlancer import a.iff").exits(0);
    sim
}

/// What a flight's script has logged.
fn logged(sim: &Sim, trace: &str) -> String {
    let trace = std::fs::read_to_string(sim.path(&format!("traces/{trace}.jsonl"))).unwrap();
    let events = trace.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    let texts = events.filter(|event| event["event"] == "log").map(|event| event["text"].as_str().unwrap().to_owned());
    texts.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_missions_come_in_their_order_with_their_medals_ribbons_and_tiers() {
    let flights = fly(&whole(), "--fact sl_v2=4");
    let (last, flown) = flights.split_last().unwrap();
    assert_eq!(
        Vec::from_iter(flown.iter().map(|flight| &flight["mission"])),
        ORDER.map(|number| json!(format!("mission{number}"))).each_ref()
    );
    assert_eq!(json!([last["ending"], last["wins"]]), json!(["victory", 24]));
    let medals = [
        "6 medal1",
        "7 ribbon1",
        "11 medal2 ribbon2",
        "16 medal3",
        "19 ribbon3",
        "21 medal4 ribbon4",
        "23 medal5",
        "251 ribbon5",
        "27 medal6",
    ];
    assert_eq!(given(flown, "medals"), medals);
    let unlocks = ["11 ship4 ship5 ship6 tier1", "19 ship7 ship8 ship9 tier2", "21 ship10 ship11 tier3"];
    assert_eq!(given(flown, "unlocks"), unlocks);
}

#[test]
fn any_rating_from_0_goes_on_a_medal_takes_4_and_a_total_failure_ends_the_career() {
    let after = |rating: i32| {
        let flights =
            fly(&import(whole(), saves::campaign(6)), &format!("--pilot Moth --missions 1 --fact sl_v2={rating}"));
        json!([flights[1]["next"], flights[1]["ending"], flights[1]["medals"]])
    };
    assert_eq!([0, 3].map(after), [0, 3].map(|_| json!(["mission7", null, []])));
    assert_eq!(after(-1), json!([null, "transfer", []]));
}

#[test]
fn a_rescue_costs_the_medal_and_the_third_the_career_and_a_capture_is_tried_again() {
    let after = |rescues: usize, script: &str| {
        let sim = with_mission(whole(), 6, brief(&(set(RATING, 4) + script))).file("eject.txt", "5 eject 1");
        let sim = import(sim, saves::campaign(6).half(0x10C, rescues));
        sim.run("campaign starlancer --pilot Moth --missions 1 --inputs mission6=eject.txt");
        let record = &read_json(&sim, "home/saves/pilot-1.json")["sortie_record"];
        json!([record["next"], record["medals"]])
    };
    assert_eq!([after(1, ""), after(2, "")], [json!(["mission7", []]), json!(["transfer", []])]);
    assert_eq!(after(0, "0 100 0 SetRescueProbabilities"), json!(["mission6", []]));
}

#[test]
fn rank_goes_by_the_careers_kills_and_each_adds_a_ship() {
    let mut sim = whole();
    for (rank, kills) in (1..).zip([35, 72, 115, 150, 200, 255, 275, 300]) {
        for (kills, rank) in [(kills - 1, rank - 1), (kills, rank)] {
            sim = import(sim, saves::campaign(1).words(0x2C, &[kills]));
            let record = &read_json(&sim, "home/saves/pilot-1.json")["sortie_record"];
            assert_eq!(record["ranks"].as_array().unwrap().last().unwrap(), &json!(format!("rank{rank}")));
            assert_eq!(record["unlocks"].as_array().unwrap().len(), rank);
            std::fs::remove_file(sim.path("home/saves/pilot-1.json")).unwrap();
        }
    }
}

/// The second seat shoots a fighter, and the first a pod, which the original does not count.
#[test]
fn each_pilot_of_a_party_has_their_own_kills_by_the_originals_rule() {
    let script = "g0 CreateFlightGroup g1 CreateFlightGroup g1 1 SetHostile g1 1 DisableEngines g0 2000 Fire 15 Wait";
    let mission = with_second(pair())
        .group("Them")
        .ship("Pod", CARGO_POD, 1, [484.0, 0.0, 6000.0])
        .ship("Raider", ENEMY, 1, [2500.0, -300.0, 9000.0])
        .part(0, &format!("{script} {}", rated(2)));
    let sim = with_props(alone()).file("still.txt", "");
    let flight =
        &fly(&with_mission(sim, 1, mission), "--pilot Ada --guest Bo --missions 1 --inputs mission1=still.txt")[0];
    assert_eq!([&flight["kills"], &flight["guests"][0]["kills"]], [0, 1]);
}

#[test]
fn the_two_parts_of_25_count_together_and_a_defeat_in_the_second_goes_back_to_the_first() {
    let sim = with_mission(whole(), 25, brief(&(set(FLAG, 0) + &rated(3))));
    let sim =
        import(with_mission(sim, 251, brief(&format!("$26 ${FLAG:02x} =0 TerminateMission"))), saves::campaign(25));
    let standing = |sim: &Sim| {
        let standing = &fly(sim, "--pilot Moth --missions 0")[0];
        json!([standing["next"], standing["wins"], standing["facts"]["sl_v30"]])
    };
    fly(&sim, "--pilot Moth --missions 1");
    assert_eq!(standing(&sim), json!(["mission251", 20, null]));
    sim.run("campaign starlancer --pilot Moth --traces traces").exits(1);
    assert_eq!((logged(&sim, "01-mission251"), standing(&sim)), ("ok".into(), json!(["mission25", 20, null])));

    let sim = with_mission(sim, 251, brief(&rated(2)));
    fly(&sim, "--pilot Moth --guest Bo --missions 2");
    assert_eq!(standing(&sim), json!(["mission26", 21, "0"]));
    assert_eq!(read_json(&sim, "home/saves/pilot-2.json")["sortie_record"]["next"], "mission26");
}

#[test]
fn a_dead_wingmans_place_goes_to_the_first_spare_and_the_story_fills_the_last_two() {
    let wing = |script: &str| {
        let mut mission = pair();
        for place in 1..6 {
            mission = mission.ship(&format!("Alpha{place}"), FIGHTER, 0, [9000.0 * f64::from(place), 0.0, 0.0]);
        }
        mission.part(0, &format!("g0 CreateFlightGroup {script} 1 Wait {}", rated(2)))
    };
    for (number, dead) in [(5, "108,172,7"), (6, "108,120,6"), (14, "108,120,0"), (23, "108,95,1")] {
        let deaths = [2, 4, 5].map(|ship| format!("s{ship} 1 DisableEject s{ship} 11 1 $48 SetAI")).join(" ");
        let sim = import(with_mission(whole(), number, wing(&format!("{deaths} 5 Wait"))), saves::campaign(number));
        let facts = &fly(&sim, "--pilot Moth --missions 1")[1]["facts"];
        assert_eq!([&facts["sl_dead"], &facts["sl_wing"]], [dead, "85,119,86"]);
        assert!(facts["sl_spares"].as_str().unwrap().starts_with("87,88,"));
    }
}

#[test]
fn three_missions_of_set_pieces_are_flown_to_the_ending_alone_and_with_two_seats() {
    let still = "--inputs mission1=still.txt --inputs mission3=still.txt --inputs mission6=still.txt --traces traces";
    for (flags, file) in [("", "alone"), (" --seats 2", "together"), (" --pilot Ada --guest Bo", "together")] {
        let sim = short().file("still.txt", "");
        let last = fly(&sim, &format!("{still}{flags}")).pop().unwrap();
        assert_eq!(json!([last["ending"], last["medals"]]), json!(["victory", ["medal1"]]));
        let logs = ["01-mission1", "02-mission3", "03-mission6"].map(|trace| logged(&sim, trace));
        assert_eq!(logs, ["docked docked", &format!("{file} lifted fitted lifted fitted"), "through"]);
    }
    // Without the first mission, the flag is never cleared.
    let flights = fly(&short().file("still.txt", ""), "--win mission1 --win mission3 --inputs mission6=still.txt");
    assert_eq!(flights[3]["medals"], json!([]));
}

#[test]
fn a_fighter_has_the_missiles_of_the_campaigns_tier_unless_its_record_asks_for_another() {
    // One hardpoint, which holds 20 Screamers, 3 Raptors, 4 Solomons and a Havoc in the four tiers.
    let hardpoint = write::attachment(0, 0, [0.0; 3]).words(0x38, &[1, 6, 2]);
    let body = write::Part {
        attachments: vec![hardpoint, write::muzzle(1, [0.0; 3])],
        ..write::cube("Body", [0.0; 3], 500.0)
    };
    let model = members([("jlf_nagi.shp", write::shp(&[body], [0.0; 3], false))]);
    let racks = |number: u32| {
        let mut mission = alone();
        for (name, tier) in [("Usual", 0), ("Third", 2), ("First", 4)] {
            mission = mission.ship(name, 1, 0, [9000.0, 9000.0 * f64::from(tier), 0.0]).with(0x3D, &[tier]);
        }
        let sim = numbered(number, mission.part(0, "g0 CreateFlightGroup"));
        let sim = media_files::with_members(sim, "Resource.HOG", model.clone());
        let sim = sim.file("carry.toml", "facts.sl_campaign = 'true'").flight_flags("--carry carry.toml");
        let run = quietly(sim.watch(&["Usual", "Third", "First"]), 2);
        ["Usual", "Third", "First"].map(|ship| run.ship(ship).at(1).racks[0])
    };
    assert_eq!([11, 14, 20, 23].map(racks), [[20, 4, 20], [3, 4, 20], [4, 4, 20], [1, 4, 20]]);
}

#[test]
fn the_owners_report_counts_the_campaigns_missions() {
    let sim = with_texts(with_mission(numbered(1, brief(&rated(2))), 28, brief(&rated(2))));
    let report = sim.run("check --strict").exits(0).stdout;
    assert!(report.contains("the campaign: 2 of its 24 missions are here"), "{report}");
    assert!(report.contains("libraries of text: 2 of 2 read"), "{report}");
}

#[test]
fn a_mod_may_use_the_keys_that_it_does_and_is_told_of_its_mistakes() {
    let campaign = "title = 'Own'
retakes = true
keeps_loadout = true
ending = [{ name = 'end', title = 'End', movie = [{ name = 'a' }], credits = [{ title = 'Story', names = ['Ada'] }] }]
medal = [{ name = 'star', title = 'Star', citation = 'Well done.', movie = 'a' }]
[[mission]]
name = 'one'
title = 'Raid'
with_several = 'one'
swaps = [{ from = 'petrel', to = 'heron' }]
rations = [{ munition = 'seeker', racks = 2 }]
movie = [{ on = 'lost', if = 'not survived', name = 'a', sound = 'key' }]
debriefing = [{ if = 'won', text = 'Good.' }]
[[mission]]
name = 'one'
continues = true
next = 'end'";
    let checked = |campaign: &str| {
        let sim = Sim::shipped("").data("movies/a.bik", media_files::movie(1, [0; 3]));
        let sim =
            sim.data("missions/one.toml", "title = 'One'\nship = [{ name = 'me', type = 'petrel', player = true }]");
        sim.data("campaigns/own.toml", campaign).check_strictly("home/mods/test")
    };
    checked(campaign).exits(0);
    let wrong = campaign.replace("name = 'a', sound", "name = 'b', sound").replace("title = 'Raid'", "next = 'end'");
    checked(&wrong.replace("'not survived'", "'wno'")).exits(1).says(&[
        "no \"b\" in movies/",
        "`continues`",
        "\"wno\"",
    ]);
}
