//! The rule of each shipped arena.

use super::*;

/// Puts a pilot on a pickup, and says whether it is still there to be taken.
const TRY_PICKUP: &str = "local function try_pickup(pilot)
                              place_at(pilot.ship, 'power_up2') wait(8)
                              log(`left: {arena.power_ups.pickups[2].is_out}`)
                          end";
/// Has seat 0 take some of the beacons.
const GATHER: &str = "local function gather(first, last)
                          for number = first, last do place_at('pilot1', `beacon{number}`) wait(4) end
                      end";

#[test]
fn rubble_has_30_rocks_and_9_pickups_and_gatecrash_no_pickups() {
    let census = "at(4) local rocks = 0
                  for _, ship in all_ships() do rocks += if class_of(ship) == 'scenery' then 1 else 0 end
                  log(`{rocks} {#arena.power_ups.pickups} {#members('spawns')}`)";
    assert_eq!(play(&shipped("rubble", 1, census), 4).logged(), ["30 9 8"]);
    assert_eq!(play(&shipped("beacons", 1, census), 4).logged(), ["0 0 8"]);
}

#[test]
fn six_beacons_within_2500_of_the_gate_set_off_a_blast_whose_kills_are_the_carriers() {
    let test = format!(
        "{GATHER} at(398) gather(1, 5) place_at('pilot1', vec(0, 0, 0))
         at(450) gather(6, 6) place_at('pilot1', vec(0, 2550, 0))
         place_at('pilot2', vec(0, 0, 22000)) place_at('pilot3', vec(0, 0, 66000))
         at(498) place_at('pilot1', vec(0, 2450, 0))
         at(510) log(`{{distance('beacon1', 'marker1') // 100}} {{distance('beacon6', 'marker6') // 100}} {{P[1].badge}}`)
         at(1600) scores()"
    );
    let run = play(&shipped("beacons", 3, &test), 1600);
    assert_eq!(signalled(&run, "blast"), [(500, "pilot1")]);
    // From 300 ticks to 1,000, it spreads to five times 22% of the wall's 70,000, which is 110 a tick.
    let lost = run.texts("destroyed", "ship");
    assert_eq!(
        lost.iter().map(|&(tick, ship)| (tick / 10, ship)).collect::<Vec<_>>(),
        [(100, "pilot2"), (140, "pilot3")]
    );
    assert_eq!(run.logged(), ["0 0 nil", "2 0 0"]);
}

#[test]
fn a_pilot_who_dies_drops_their_beacons_for_another_to_take() {
    let test = format!(
        "{GATHER} at(398) gather(1, 3) place_at('pilot1', vec(0, -40000, 0)) wait(4) kill(P[1])
         at(700) place_at('pilot2', vec(0, -40000, 0))"
    );
    let run = play(&shipped("beacons", 2, &test), 710);
    let takers: Vec<_> = signalled(&run, "beacon_taken").into_iter().map(|(_, ship)| ship).collect();
    assert_eq!(takers, ["pilot1", "pilot1", "pilot1", "pilot2", "pilot2", "pilot2"]);
}

/// Clears the rocks away, and has seat 0 take the relay.
const TAKE_RELAY: &str = "for _, ship in all_ships() do if class_of(ship) == 'scenery' then remove(ship) end end
                          at(302) place_at('pilot1', 'relay')";

#[test]
fn the_gun_starts_1000_ticks_after_it_picks_spares_the_holders_team_and_gives_the_holder_its_kills() {
    let sim = shipped("siege", 3, &format!("{TAKE_RELAY} at(6000) scores()")).set("arena.teams=2");
    let run = play(&sim, 6000);
    let picks = signalled(&run, "gun_picked");
    assert!(picks.iter().filter(|&&(tick, _)| tick >= 304).all(|&(_, ship)| ship == "pilot2"), "{picks:?}");

    let locked = run.ship("gun").ticks_of("cannon_locked")[0];
    let (picked, _) = picks.iter().rfind(|&&(tick, _)| tick < locked).unwrap();
    // It has to turn before it locks on.
    assert!((1000..1300).contains(&(locked - picked)), "{locked} after {picked}");
    let lost = run.texts("destroyed", "ship");
    assert!(lost.len() >= 2 && lost.iter().all(|&(_, ship)| ship == "pilot2"), "{lost:?}");
    assert_eq!(run.logged(), [format!("{} 0 0", lost.len())]);
}

#[test]
fn dying_drops_the_relay() {
    let test = format!(
        "{TAKE_RELAY} at(400) place_at('pilot1', vec(0, -40000, 0)) wait(4) kill(P[1])
         at(702) place_at('pilot2', vec(0, -40000, 0))"
    );
    let run = play(&shipped("siege", 2, &test), 710);
    assert_eq!(signalled(&run, "relay_taken"), [(304, "pilot1"), (704, "pilot2")]);
}

#[test]
fn the_first_to_die_comes_back_with_the_bomb_whose_fuse_is_4400_ticks_and_gives_its_passer_3() {
    let run = play(&shipped("bomb", 3, "at(400) kill(P[2], P[1]) at(500) kill(P[3]) at(5500) scores()"), 5500);
    assert_eq!(signalled(&run, "bomb_passed"), [(401, "pilot2")]);
    let flies_on = run.ship("pilot2").ticks_of("seated")[1] + ARRIVAL;
    assert_eq!(signalled(&run, "bomb_went_off"), [(flies_on + 4400, "pilot2")]);
    assert_eq!(run.ship("pilot2").ticks_of("destroyed"), [400, flies_on + 4400]);
    assert_eq!(run.logged(), ["4 0 0"]);
}

#[test]
fn a_gun_hit_passes_the_bomb_and_each_fuse_burns_only_while_it_is_held() {
    let test = "local function shoot(one, other)
                    place_at(one, vec(0, -50000, 235000), vec(0, -50000, 300000))
                    place_at(other, vec(0, -50000, 238000))
                    fire(one, 'laser')
                end
                at(400) kill(P[1]) at(2000) shoot('pilot1', 'pilot2') at(3000) shoot('pilot2', 'pilot1') at(6500) scores()";
    let run = play(&shipped("bomb", 2, test), 6500);
    let passes = signalled(&run, "bomb_passed");
    let [_, (away, "pilot2"), (back, "pilot1")] = passes[..] else { panic!("{passes:?}") };
    let flies_on = run.ship("pilot1").ticks_of("seated")[1] + ARRIVAL;
    let (went_off, _) = signalled(&run, "bomb_went_off")[0];
    assert!((went_off - flies_on - (back - away)).abs_diff(4400) < 4);
    assert_eq!(run.logged(), ["0 3"]);
}

#[test]
fn the_first_killer_is_the_ghost_who_is_cloaked_unshielded_and_takes_no_pickups() {
    let test = format!(
        "{TRY_PICKUP} at(400) kill(P[2], P[1]) at(600) try_pickup(P[1]) log(`{{target_of('pilot3') == 'pilot1'}}`)
         place_at('pilot1', vec(0, -45000, 0)) try_pickup(P[3])"
    );
    let run = play(&shipped("shadow", 3, &test).watch(&["pilot1"]), 1000);
    assert_eq!(signalled(&run, "ghost"), [(401, "pilot1")]);
    let ghost = run.ship("pilot1").at(1000);
    assert_eq!((ghost.cloak, ghost.shields), (1.0, [0.0; 4]));
    assert_eq!(run.logged(), ["left: true", "false", "left: false"]);
}

#[test]
fn killing_the_ghost_takes_the_role_and_5_more_and_a_death_with_no_killer_frees_it() {
    let test = "at(400) kill(P[2], P[1]) at(420) kill(P[4], P[3]) at(440) kill(P[1], P[3]) at(460) kill(P[3])
                at(1100) kill(P[1], P[2]) at(1104) scores()";
    let run = play(&shipped("shadow", 4, test), 1104);
    assert_eq!(signalled(&run, "ghost"), [(401, "pilot1"), (441, "pilot3"), (1101, "pilot2")]);
    assert_eq!(run.logged(), ["1 1 7 0"]);
}

#[test]
fn vampires_are_the_first_to_die_and_their_victims_until_the_last_human_gets_5() {
    let test = format!(
        "{TRY_PICKUP} at(400) kill(P[1]) at(420) kill(P[2], P[3])
         at(1100) try_pickup(P[1]) place_at('pilot1', vec(0, -50000, 0))
         at(1200) kill(P[2], P[1]) at(1500) log(`{{are_enemies('pilot1', 'pilot2')}}`)
         at(1800) kill(P[3], P[1]) at(1804) scores() log(`{{are_enemies('pilot1', 'pilot2')}}`)"
    );
    let run = play(&shipped("vampires", 3, &test), 1804);
    assert_eq!(signalled(&run, "bitten"), [(401, "pilot1"), (1201, "pilot2")]);
    assert_eq!(signalled(&run, "cured"), [(1801, "")]);
    assert_eq!(run.logged(), ["left: true", "false", "2 0 6", "true"]);
}
