//! How a retail mission ends, what it takes from a campaign and gives back, and the rules that go by its number.

use super::{commands::scene, install::*, mission::*, props::*};
use crate::support::*;

const OVER: u8 = 9;
const RATING: u8 = 14;

fn carrying(sim: Sim, facts: &str) -> Sim {
    sim.file("carry.toml", format!("facts = {{ {facts} }}")).flight_flags("--carry carry.toml")
}

/// Covers: TerminateMission
#[test]
fn alone_a_win_takes_a_rating_of_2_and_in_a_campaign_any_from_0() {
    let outcome = |number: u32, facts: &str, rating: i32, end: &str| {
        let sim = numbered(number, scene(&(set(RATING, rating) + end)));
        carrying(sim, facts).run_to(3).last["outcome"] == "success"
    };
    let over = set(OVER, 1);
    let campaign = "sl_campaign = 'true'";
    assert_eq!([1, 2].map(|rating| outcome(2, "", rating, &over)), [false, true]);
    assert_eq!([-1, 0].map(|rating| outcome(2, campaign, rating, &over)), [false, true]);
    assert_eq!([27, 28].map(|number| outcome(number, campaign, 3, "TerminateMission")), [false, true]);
}

/// Covers: SetRescueProbabilities, DisableEject
#[test]
fn a_pilot_who_ejects_goes_on_unless_they_are_captured_or_rescued_a_third_time() {
    let ending = |script: &str, rescues: u32| {
        let facts = format!("sl_campaign = 'true', sl_rescues = '{rescues}'");
        let run = carrying(cubes(scene(script)), &facts).inputs("5 eject 1").run_to(800);
        let ending = run.texts("retail_ending", "ending").first().map_or("", |(_, ending)| ending).to_owned();
        format!("{ending} {}", run.last["outcome"].as_str().unwrap())
    };
    assert_eq!([ending("", 1), ending("", 2)], ["rescued success", "rescued failure"]);
    assert_eq!(ending("0 100 0 SetRescueProbabilities", 0), "captured failure");
    assert_eq!(ending("s0 1 DisableEject", 0), " running");
}

/// The first mission clears a flag, and loses a wingman and an enemy. The second reads what is left.
#[test]
fn variables_the_rating_kills_and_the_dead_go_through_an_ordinary_campaign() {
    let first = format!(
        "g0 CreateFlightGroup g1 CreateFlightGroup s1 11 1 $48 SetAI s2 1 DoNotDisturb s2 1 DisableEngines s0 2000 Fire {}",
        set(30, 0)
    );
    let ended = [set(RATING, 0), set(28, 1), set(OVER, 1)].concat();
    let first = Mission::default()
        .wing("Wing")
        .ship("Player", FIGHTER, 0, [0.0; 3])
        .ship("Two", FIGHTER, 0, [9000.0, 0.0, 0.0])
        .group("Them")
        .ship("Raider", ENEMY, 1, [0.0, 0.0, 6000.0])
        .on(1, 0, &[], &ended)
        .part(0, &first);
    let second = format!("g0 CreateFlightGroup $26 $1e =0 $26 $20 =1 $26 $1c =0 $26 $1b =0 {}", set(OVER, 1));
    let campaign = "title = 'Two'\nfacts = { sl_campaign = 'true', sl_wing = '85', sl_v27 = '3' }\n\
        [[mission]]\nname = 'mission2'\n\
        next = [{ if = \"fact.sl_kills == 1 and fact.sl_dead == 85 and fact.sl_ending == 'over' and fact.sl_objectives_met\", \
        to = 'mission3' }, { to = 'wrong' }]\n\
        [[mission]]\nname = 'mission3'\nnext = 'right'\n\
        [[ending]]\nname = 'right'\ntitle = 'Right'\n[[ending]]\nname = 'wrong'\ntitle = 'Wrong'\n";
    let sim = with_props(first)
        .file("game/missions/mission3.dte", alone().part(0, &second).bytes())
        .data("campaigns/two.toml", campaign)
        .file("still.txt", "");
    let printed = sim.run("campaign two --inputs mission2=still.txt --ticks 3000 --traces traces").exits(0).stdout;
    assert!(printed.lines().last().unwrap().contains("\"right\""), "{printed}");
    let trace = std::fs::read_to_string(sim.path("traces/02-mission3.jsonl")).unwrap();
    assert_eq!((trace.matches("\"ok\"").count(), trace.matches("\"not ").count()), (4, 0));
}

#[test]
fn the_wing_flies_twins_from_mission_14_and_kamovs_in_25() {
    // Only the first of the three types has racks.
    let wing = |number: u32| {
        let mission = Mission::default().wing("Wing").ship("Player", FIGHTER, 0, [0.0; 3]);
        let run = quietly(
            numbered(number, mission.part(0, "g0 CreateFlightGroup s0 $48 SetNavPoint"))
                .inputs("1 throttle_full 1")
                .watch(&["Player"]),
            400,
        );
        (run.ship("Player").at(1).racks.is_empty(), run.ship("Player").speed_at(400).round())
    };
    assert_eq!([13, 14, 25].map(wing), [(false, TOP_SPEED), (true, 40.0), (true, 40.0)]);
}

#[test]
fn the_owners_report_flies_each_mission_and_names_what_is_stuck_or_unknown() {
    let stuck = alone()
        .on(0x12, 0, &[], "")
        .group("Them")
        .ship("Carrier", RELIANT, 1, [0.0, 0.0, 9e6])
        .ship("Sabre", FIGHTER, 1, [0.0; 3])
        .with(0x28, &[RELIANT as u8, 0, 0, 1])
        .part(0, "g0 CreateFlightGroup g1 CreateFlightGroup s1 34 1 $48 SetAI g1 WaitForJumpOrLaunch");
    let won = alone().part(0, &format!("g0 CreateFlightGroup 4 Wait {}{}", set(RATING, 3), set(OVER, 1)));
    let report = cubes(won).file("game/missions/mission7.dte", stuck.bytes()).run("check").exits(0).stdout;
    for line in [
        "flown: missions/mission1.dte for 5 s, won\n",
        "mission7.dte lacks: order 34, condition 0x12\n",
        "flown: missions/mission7.dte for 180 s, still running\n  stuck: WaitForJumpOrLaunch(Sabre in launch) at offset 0x",
        "  warned: nobody has described SetAI's order 34",
        "  warned: nobody has described the condition 0x12",
    ] {
        assert!(report.contains(line), "{line:?} is not in:\n{report}");
    }
}
