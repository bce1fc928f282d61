//! The ten power-ups, and their pickups.

use super::*;

const PICKUP: &str = "{ name = 'crate', group = 'pickups', position = [0, 0, 0] },
                      { name = 'spare', group = 'pickups', position = [0, 30000, 0] },";
/// Makes every pickup turn out to be one effect.
const ONLY: &str = "local function only(name)
                        for _, effect in arena.power_ups.effects do effect.weight = if effect.name == name then 1 else 0 end
                    end";
/// Raises a signal when the pickup has gone, and another when it has come back.
const LOOK_OUT: &str = "spawn(function()
                            local function is_there() return table.find(all_ships(), 'power_up1') ~= nil end
                            wait_until(function() return not is_there() end) signal('pickup')
                            wait_until(is_there) signal('pickup')
                        end)";
/// The pickup is taken on this tick.
const TAKEN: u32 = 400;

/// Seat 0 touches a pickup, and is then moved off it, to face along +Z from 20,000 ahead.
fn taking(effect: &str, before: &str, after: &str, inputs: &str) -> Sim {
    let test = format!(
        "{ONLY} {LOOK_OUT} only('{effect}') at(390) {before} at(398) place_at('pilot1', vec(0, 0, 0), vec(0, 0, 1))
         at(402) place_at('pilot1', vec(0, 0, 20000)) {after}"
    );
    let own_inputs = format!("0 throttle_down 1\n{inputs}");
    plain(&open_space(PICKUP), 2, &test).seat_inputs(&[&own_inputs, "0 throttle_down 1"]).watch(&["pilot1"])
}

/// Plays to a little after the effect should end, and checks that its pickup is away for just that long.
#[track_caller]
fn lasting(sim: &Sim, ticks: u32) -> Run {
    let run = play(sim, TAKEN + ticks + 200);
    assert_eq!(signalled(&run, "power_up"), [(TAKEN, "pilot1")]);
    assert_eq!(signalled(&run, "power_up_ended"), [(TAKEN + ticks, "pilot1")]);
    assert_eq!(signalled(&run, "pickup"), [(TAKEN, ""), (TAKEN + ticks, "")]);
    run
}

#[test]
fn effects_are_drawn_by_their_weights_out_of_890() {
    let test = "local counts = {}
                for draw = 1, 89000 do
                    local name = arena.power_ups.draw().name
                    counts[name] = (counts[name] or 0) + 1
                    if draw % 5000 == 0 then wait(1) end
                end
                signal('counts', counts)";
    let run = play(&plain(&open_space(""), 1, test), 30);
    let counts = &signals(&run, "counts").next().unwrap()["data"];
    assert_eq!(counts.as_object().unwrap().len(), 10);
    for (name, weight) in [
        ("fuel", 250.0),
        ("missile", 150.0),
        ("invulnerable", 100.0),
        ("cloak", 100.0),
        ("mine", 100.0),
        ("countermeasures", 100.0),
        ("repair", 30.0),
        ("half_throttle", 20.0),
        ("no_shields", 20.0),
        ("reversed", 20.0),
    ] {
        let expected: f64 = 100.0 * weight;
        assert!((counts[name].as_f64().unwrap() - expected).abs() < 4.0 * expected.sqrt(), "{name} in {counts}");
    }
}

#[test]
fn fuel_is_a_quarter_of_a_tank() {
    let run = lasting(&taking("fuel", "", "", ""), 200);
    assert_eq!([TAKEN - 1, TAKEN].map(|tick| run.ship("pilot1").at(tick).fuel), [4500, 6750]);
}

#[test]
fn countermeasures_come_in_threes() {
    let presses = "420 countermeasure\n440 countermeasure\n460 countermeasure\n480 countermeasure";
    let run = lasting(&taking("countermeasures", "", "", presses), 200);
    assert_eq!(run.ship("pilot1").ticks_of("fired").len(), 3);
}

#[test]
fn a_repair_fills_shields_and_armour() {
    let run = lasting(&taking("repair", "hurt('pilot1', 120)", "", ""), 200);
    let ship = run.ship("pilot1");
    assert!(ship.at(TAKEN - 1).armour[0] < 89.0);
    assert_eq!([ship.at(TAKEN).shields, ship.at(TAKEN).armour], [[83.0; 4], [89.0; 4]]);
}

#[test]
fn invulnerability_lasts_1500_ticks() {
    let run =
        lasting(&taking("invulnerable", "", "at(1898) hurt('pilot1', 1e6) at(1902) hurt('pilot1', 1e6)", ""), 1500);
    assert_eq!(run.ship("pilot1").ticks_of("destroyed"), [1902]);
}

#[test]
fn a_cloak_lasts_1500_ticks_and_its_pilot_can_fire() {
    let look = "for _, tick in { 1890, 1910 } do at(tick) log(target_of('pilot2') or 'none') end";
    let run = lasting(&taking("cloak", "", look, "1000 fire_guns 1\n1020 fire_guns 0"), 1500);
    let ship = run.ship("pilot1");
    assert!(!ship.ticks_of("fired").is_empty());
    assert_eq!([600, 1899, 2050].map(|tick| ship.at(tick).cloak), [1.0, 1.0, 0.0]);
    assert_eq!(run.logged(), ["none", "pilot1"]);
}

#[test]
fn half_throttle_halves_the_speed_for_2500_ticks() {
    let turn_back = "at(2000) place_at('pilot1', vec(0, 0, 20000))";
    let run = lasting(&taking("half_throttle", "", turn_back, "404 throttle_down 0\n404 throttle_up 1"), 2500);
    // A petrel does 300.
    assert!((run.ship("pilot1").speed_at(2896) - 150.0).abs() < 0.1);
    assert!(run.ship("pilot1").speed_at(3100) > 295.0);
}

#[test]
fn shields_are_emptied_and_do_not_recharge_for_1500_ticks_even_after_a_hit() {
    let run = lasting(&taking("no_shields", "", "for _ = 1, 20 do wait(9) hurt('pilot1', 1) end", ""), 1500);
    assert_eq!(run.ship("pilot1").at(1899).shields, [0.0; 4]);
    assert!(run.ship("pilot1").at(2100).shields[1] > 0.0);
}

#[test]
fn controls_are_reversed_for_1000_ticks() {
    let run = lasting(&taking("reversed", "", "", "500 yaw_right 1"), 1000);
    let ship = run.ship("pilot1");
    let rightward = |tick: u32| ship.at(tick).sees_direction(ship.at(tick + 4).forward)[0];
    assert!(rightward(1392) < 0.0 && rightward(1500) > 0.0);
}

#[test]
fn the_missile_waits_for_its_key_and_needs_no_lock() {
    let sim = taking(
        "missile",
        "",
        "at(2990) place_at('pilot2', vec(0, 0, 35000))",
        "3000 launch_missile\n3020 launch_missile",
    );
    let run = play(&sim, 3200);
    assert_eq!(run.texts("fired", "munition"), [(3000, "arena_missile")]);
    assert_eq!(signalled(&run, "power_up_ended"), [(3001, "pilot1")]);
    assert_eq!(run.ship("pilot2").all("destroyed").next().unwrap()["by"], "pilot1");
}

#[test]
fn a_mine_is_left_astern_spares_its_layer_and_gives_them_its_kill() {
    let after = "at(510) log(`{oclock('pilot1', 'mine1')} {distance('pilot1', 'mine1') < 2000}`)
                 at(600) place_at('pilot2', position_of('mine1') + vec(3000, 0, 0)) at(610) scores()";
    let run = play(&taking("mine", "", after, "500 launch_missile"), 610);
    assert_eq!(run.logged(), ["6 true", "1 0"]);
    assert_eq!(run.texts("destroyed", "ship"), [(600, "pilot2")]);
}

#[test]
fn the_arena_uses_20_mines_in_turn() {
    let test = "at(400)
                for number = 1, 21 do
                    place_at('pilot1', vec(number * 1000, 0, 0), vec(number * 1000, 0, 1))
                    require('scripts/arena/mines').lay(P[1])
                end
                log(`{#all_ships('neutral')} {position_of('mine1').x} {position_of('mine2').x}`)";
    assert_eq!(play(&plain(&open_space(""), 2, test), 400).logged(), ["20 21000 2000"]);
}

#[test]
fn a_pilot_holds_one_at_a_time_and_their_death_brings_its_pickup_back() {
    let run = play(&taking("missile", "", "place_at('pilot1', vec(0, 30000, 0)) at(500) kill(P[1])", ""), 510);
    assert_eq!(signalled(&run, "power_up").len(), 1);
    assert_eq!(signalled(&run, "pickup"), [(TAKEN, ""), (501, "")]);
}

#[test]
fn a_pickup_is_taken_as_the_spheres_touch_but_not_by_a_new_ship_or_a_lone_pilot() {
    let test =
        "local function put(gap) place_at('pilot1', vec(0, 0, radius_of('pilot1') + radius_of('power_up1') + gap)) end
                at(10) put(-500) at(298) put(20) at(350) put(-20)";
    let taken =
        |seats| signalled(&play(&parked(plain(&open_space(PICKUP), seats, test), seats), 360), "power_up").len();
    assert_eq!(taken(1), 0);
    let run = play(&parked(plain(&open_space(PICKUP), 2, test), 2), 360);
    assert_eq!(signalled(&run, "power_up"), [(352, "pilot1")]);
}
