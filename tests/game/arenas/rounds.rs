//! Coming back, scores, teams, limits, and players who come and go.

use super::*;
use crate::support::length;

fn outcomes(run: &Run) -> Vec<&str> {
    run.texts("seat_judged", "outcome").into_iter().map(|(_, outcome)| outcome).collect()
}

#[test]
fn a_lost_pilot_comes_back_at_a_marker_with_half_fuel_no_stores_and_their_power() {
    let test = "at(400) kill(P[1]) at(1000)
                log(`{countermeasures_of('pilot1')} {math.round(power_of('pilot1').guns * 100)}`)";
    let sim = plain(&open_space(""), 1, test).inputs("320 power_guns\n350 eject").watch(&["pilot1"]);
    let run = play(&sim, 1000);
    let ship = run.ship("pilot1");
    assert_eq!(ship.ticks_of("destroyed"), [400]);
    assert!(ship.ticks_of("exploded")[0] > 500, "the wreck spins first");
    assert_eq!(run.all("ejected").count(), 0);

    let back = ship.at(ship.ticks_of("seated")[1] + 1);
    let [x, y, z] = back.position;
    assert_eq!([(x + 45_000.0) % 10_000.0, y, z], [0.0, 0.0, -80_000.0]);
    // A petrel's tank is 90 seconds of 100, and a key moves a sixth of the power.
    assert_eq!(back.fuel, 4500);
    assert!(back.racks.is_empty());
    assert_eq!(run.logged(), ["0 50"]);
    assert_eq!(run.last["outcome"], "running");
}

#[test]
fn for_300_ticks_a_new_ship_can_be_targeted_but_cannot_be_hurt_collide_or_steer() {
    let sim = plain(&open_space(""), 1, "at(290) hurt('pilot1', 1e6)").inputs("0 yaw_left 1").watch(&["pilot1"]);
    let run = play(&sim, 340);
    let ship = run.ship("pilot1");
    let held = ship.at(ARRIVAL - 1);
    assert!(held.targetable && !held.collides);
    assert_eq!(held.forward, ship.at(1).forward);
    assert_eq!(held.armour, ship.at(1).armour);
    assert!(ship.at(1).cloak > 0.99 && (ship.at(150).cloak - 0.5).abs() < 0.01, "it is revealed from end to end");

    assert!(ship.at(ARRIVAL).collides);
    assert_ne!(ship.at(340).forward, held.forward);
    assert_eq!(run.texts("view", "name"), [(0, "swing"), (ARRIVAL, "cockpit")]);
}

#[test]
fn a_pilot_waits_until_nobody_is_within_1_2_times_both_radii_of_a_marker() {
    let mission = open_space("").replace("group = 'spawns'", "group = 'others'").replacen("others", "spawns", 1);
    let test = "local function put(radii) place_at('pilot1', position_of('spawn1') + vec(0, radii * radius_of('pilot1'), 0)) end
                at(98) put(2.35) at(198) put(2.45)";
    let run = play(&plain(&mission, 2, test), 210);
    assert_eq!(run.texts("seated", "ship"), [(0, "pilot1"), (200, "pilot2")]);
}

#[test]
fn a_kill_by_gunfire_is_1_and_reaching_the_limit_wins_for_that_seat_alone() {
    let test = "at(400) place_at('pilot2', point_from('pilot1', 5000))";
    let sim = plain(&open_space(""), 3, test).set("arena.kills=1");
    let run = play(&sim.seat_inputs(&["0 throttle_down 1\n400 fire_guns 1", "0 throttle_down 1", ""]), 3000);
    assert_eq!(run.texts("destroyed", "by").len(), 1);
    let table: Vec<_> = final_rows(&run).iter().map(|row| [&row["seat"], &row["score"], &row["deaths"]]).collect();
    assert_eq!(table, [[0, 1, 0], [2, 0, 0], [1, 0, 1]], "by score, and then by fewest deaths");
    assert_eq!(outcomes(&run), ["success", "failure", "failure"]);
    assert_eq!(run.last["outcome"], "success");
}

#[test]
fn teams_win_together_and_killing_a_teammate_scores_nothing() {
    let test = "at(400) kill(P[3], P[1]) kill(P[1], P[2]) at(404) scores()
                for _, pilot in P do log(pilot.side) end";
    let carried = "arena = { teams = 2, minutes = 0.1 }\nplayers = [{ team = 2 }, { team = 1 }, { team = 2 }, {}]";
    let run = play(&carrying(plain(&open_space(""), 4, test), carried), 3000);
    assert_eq!(run.logged(), ["0 1 0 0", "team2", "team1", "team2", "team1"]);
    assert_eq!(tick_of(signals(&run, "arena_result").next().unwrap()), 600);
    assert_eq!(outcomes(&run), ["failure", "success", "failure", "success"]);
}

#[test]
fn a_player_who_shoots_a_teammate_down_is_not_recalled_and_targets_only_enemies() {
    let test = "at(400) place_at('pilot3', point_from('pilot1', 5000)) at(412) log(target_of('pilot1'))";
    let sim = plain(&open_space(""), 3, test).set("arena.teams=2");
    let shooter = "0 throttle_down 1\n404 target_nearest\n420 fire_guns 1";
    let run = play(&sim.seat_inputs(&[shooter, "", "0 throttle_down 1"]), 900);
    assert_eq!(run.logged(), ["pilot2"]);
    assert_eq!(run.ship("pilot3").all("destroyed").next().unwrap()["by"], "pilot1");
    assert_eq!(run.all("recalled").count(), 0);
}

#[test]
fn a_bot_and_a_player_hurt_each_other_alike_whatever_the_difficulty() {
    let test = "at(300) hurt({ 'pilot1', 'bot1' }, 20)";
    let run = play(&plain(&open_space(""), 1, test).set("arena.bots=1").flags("--difficulty easy"), 310);
    let costs: Vec<_> = run.all("hit").map(|hit| &hit["shield"]).collect();
    assert_eq!(costs, [20.0, 20.0]);
}

#[test]
fn nobody_wins_without_scoring() {
    let run = play(&plain(&open_space(""), 2, "").set("arena.ticks=100"), 3000);
    assert_eq!(outcomes(&run), ["failure", "failure"]);
    assert_eq!(run.last["outcome"], "failure");
}

#[test]
fn an_arena_without_teams_has_none_whatever_is_asked() {
    let run = play(&shipped("vampires", 4, "at(4) log(`{P[1].side} {P[3].side}`)").set("arena.teams=2"), 4);
    assert_eq!(run.logged(), ["team1 team3"]);
}

#[test]
fn terms_that_make_no_sense_are_refused() {
    carrying(plain(&open_space(""), 1, ""), "arena = { teams = 9 }").try_to(1).exits(1).says(&["9", "teams"]);
}

#[test]
fn a_late_joiner_takes_a_bots_place_in_the_smallest_team_and_the_autopilot_stands_in_when_they_drop() {
    let test = "local function list()
                    local all = {}
                    for index, pilot in P do all[index] = `{pilot.ship}:{pilot.team}` end
                    log(table.concat(all, ' '))
                end
                at(50) list() at(150) list() log(`{count('bot3')} {type_of('pilot2')} {type_of('pilot1')}`)";
    let carried = "arena = { teams = 2, bots = 3 }\nplayers = [{ type = 'leviathan' }, { empty = true }]";
    let joiner = "100 seat \"join type=tern name=Ann\"\n600 seat \"leave\"";
    let sim = carrying(plain(&open_space(""), 2, test), carried).seat_inputs(&["", joiner]).watch(&["pilot2"]);
    let run = play(&sim, 700);
    let lists = ["pilot1:1 bot1:2 bot2:1 bot3:2", "pilot1:1 bot1:2 bot2:1 pilot2:2", "0 tern petrel"];
    assert_eq!(run.logged(), lists);
    assert_eq!(length(run.ship("pilot2").at(599).steering), 0.0);
    assert!((601..700).any(|tick| length(run.ship("pilot2").at(tick).steering) > 0.5));
}
