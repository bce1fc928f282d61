//! What a party's flight does to the save of each of its pilots.

use super::border;
use crate::{branches::read_json, support::*};
use serde_json::json;

fn campaign() -> Sim {
    border("remember('word', 'ember') destroy('mate')")
}

/// The line that `sortie campaign` prints for each flight.
#[track_caller]
fn fly(sim: &Sim, arguments: &str) -> Vec<Json> {
    let output = sim.run(&format!("campaign border {arguments} --ticks 6000")).exits(0);
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn save(sim: &Sim, number: u32) -> Json {
    read_json(sim, &format!("home/saves/pilot-{number}.json"))
}

/// All of a save that says where its pilot is in their story.
fn story(save: &Json) -> Json {
    let record = &save["sortie_record"];
    let flown: Vec<&String> = record["missions"].as_object().unwrap().keys().collect();
    json!([save["stage"], record["next"], flown, save["facts"], save["lost"]])
}

#[test]
fn each_pilot_has_their_own_kills_and_medals_and_all_go_on_to_the_end() {
    let sim = campaign();
    let flights = fly(&sim, "--pilot Ada --guest Bo --guest Cy");
    assert_eq!([&flights[0]["kills"], &flights[0]["medals"]], [&json!(0), &json!(["opener"])]);
    assert_eq!(flights[0]["guests"][0]["medals"], json!(["brace", "opener"]));
    assert_eq!([&flights[1]["guests"][0]["rank"], &flights[1]["guests"][1]["rank"]], [&json!("captain"), &Json::Null]);

    let saves = [1, 2, 3].map(|number| save(&sim, number));
    assert_eq!(saves.each_ref().map(|save| save["name"].as_str().unwrap()), ["Ada", "Bo", "Cy"]);
    assert_eq!(saves.each_ref().map(|save| save["kills"].as_u64().unwrap()), [0, 6, 3]);
    assert_eq!(saves[2]["sortie_record"]["medals"], json!(["closer", "opener"]));
    for save in &saves {
        let facts = json!({ "word": "ember", "second": "yes" });
        assert_eq!(story(save), json!([3, "victory", ["one", "three", "two"], facts, ["mate"]]));
    }
}

#[test]
fn a_guest_who_is_further_on_is_never_rewound() {
    let sim = campaign();
    fly(&sim, "--pilot Bo --win all --missions 2 --fact word=own");
    let before = save(&sim, 1);
    fly(&sim, "--pilot Ada --guest Bo --missions 1");
    let after = save(&sim, 1);
    assert_eq!(story(&after), story(&before));
    assert_eq!(after["sortie_record"]["last"], before["sortie_record"]["last"]);
    assert_eq!([&after["kills"], &after["sortie_record"]["medals"]], [&json!(2), &json!(["brace", "opener"])]);
    // 1,000 for the win, and 100 for each kill.
    assert_eq!(after["sortie_record"]["missions"]["one"]["best"], 1200);
}

#[test]
fn a_guest_who_is_behind_skips_nothing_and_has_only_the_medals_of_what_they_flew() {
    let sim = campaign();
    fly(&sim, "--pilot Bo --missions 0");
    fly(&sim, "--pilot Ada --win all --missions 2");
    fly(&sim, "--pilot Ada --guest Bo");
    let guest = save(&sim, 1);
    assert_eq!(story(&guest), json!([0, null, [], {}, []]));
    assert_eq!([&guest["kills"], &guest["sortie_record"]["medals"]], [&json!(2), &json!(["brace", "closer"])]);
}

#[test]
fn a_guest_keeps_their_own_earlier_facts_and_losses() {
    let sim = campaign();
    fly(&sim, "--pilot Bo --win all --missions 1 --fact word=own");
    fly(&sim, "--pilot Ada --guest Cy --missions 1");
    fly(&sim, "--pilot Ada --guest Bo --missions 1");
    assert_eq!(story(&save(&sim, 1)), json!([2, "three", ["one", "two"], { "word": "own", "second": "yes" }, []]));
}

#[test]
fn a_new_pilot_joins_the_story_where_it_stands_with_nothing_of_the_leaders_own() {
    let sim = campaign();
    fly(&sim, "--pilot Ada --guest Bo --missions 1");
    fly(&sim, "--pilot Bo --guest Cy --missions 0");
    let [leader, newcomer] = [2, 3].map(|number| save(&sim, number));
    assert_eq!(story(&newcomer), story(&leader));
    assert_ne!(newcomer["sortie_record"]["badge"], leader["sortie_record"]["badge"]);

    let summary = fly(&sim, "--pilot Cy --missions 0").pop().unwrap();
    assert_eq!([&summary["kills"], &summary["total_score"], &summary["medals"]], [&json!(0), &json!(0), &json!([])]);
    assert_eq!(summary["next"], "two");
}

#[test]
fn a_defeat_that_leads_nowhere_saves_nothing_and_one_that_leads_on_takes_all_who_are_there() {
    let sim = campaign();
    sim.run("campaign border --pilot Ada --guest Bo --lose one").exits(1);
    assert_eq!(story(&save(&sim, 2)), json!([0, null, [], {}, []]));
    fly(&sim, "--pilot Ada --guest Bo --win one --lose two --missions 2");
    assert_eq!(story(&save(&sim, 2)), json!([1, "three", ["one", "two"], {}, []]));
}

#[test]
fn a_party_has_up_to_four_pilots_and_none_twice() {
    let sim = campaign();
    sim.run("campaign border --pilot Ada --guest Ada").exits(1).says(&["cannot have two seats"]);
    sim.run("campaign border --pilot A --guest B --guest C --guest D --guest E").exits(1).says(&["up to 4 pilots"]);
}
