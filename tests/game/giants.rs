//! What a capital ship's flak, point defence and hangar do, what it leaves behind, and the enemies' special gear.

use crate::{beams::taken, range::*};

fn bastion() -> String {
    ship("giant", "bastion", [0.0; 3], "side = 'hostile'")
}

/// A script that destroys each of a ship's components whose name is this word and a number.
fn shoot_off(ship: &str, word: &str) -> String {
    format!(
        "local n = 0 while has_component('{ship}', '{word}*') do hurt('{ship}', 9999, '{word}' .. n) n += 1 wait(1) end"
    )
}

fn fired_count(run: &Run, munition: &str) -> usize {
    run.all("fired").filter(|fired| fired["munition"] == munition).count()
}

#[test]
fn flak_bursts_in_front_of_an_attacker_until_its_guns_are_shot_off() {
    let attack = |script: &str| {
        let attacker =
            ship("mark", "dummy", [70_000.0, -9000.0, 0.0], "heading = -90, throttle = 1, invulnerable = true");
        range(&[bastion(), attacker], script).watch(&["mark"]).run_to(700)
    };
    let run = attack("");
    let mut ahead = 0;
    for burst in run.all("burst") {
        let tick = burst["tick"].as_u64().unwrap() as u32;
        if (0.0..4000.0).contains(&run.ship("mark").at(tick).sees(vector(&burst["at"]))[2]) {
            ahead += 1;
        }
    }
    let bursts = run.all("burst").count();
    assert!(bursts >= 5 && ahead * 5 >= bursts * 4, "{ahead} of {bursts}");
    assert!(run.ship("mark").all("hit").any(|hit| hit["cause"] == "missile"));
    assert_eq!(attack(&shoot_off("giant", "flak")).all("burst").count(), 0);
}

#[test]
fn a_blast_for_enemies_only_spares_friends() {
    let blast =
        "{ trigger = 'time', after = 50, action = 'explode', radius = 4000, enemies_only = true, damage.shield = 9 }";
    let ships = [ship("friend", "dummy", [2000.0, 0.0, 5000.0], ""), enemy("foe", 7000.0)];
    let run = fired(&ships, &block(blast)).run_to(100);
    assert_eq!(taken(&run, "friend"), 0.0);
    assert!(taken(&run, "foe") > 0.0);
}

#[test]
fn a_giant_with_no_beams_left_cannot_hurt_another() {
    let duel = |script: &str| {
        let run = range(&[bastion(), ship("mark", "sovereign", [70_000.0, 0.0, 0.0], "")], script).run_to(900);
        run.ship("mark").all("hit").filter(|hit| hit["cause"] == "beam").count()
    };
    assert!(duel("") > 10);
    assert_eq!(duel(&shoot_off("giant", "beam")), 0);
}

#[test]
fn a_dead_hangar_launches_no_more() {
    let launched = |script: &str| {
        let waiting =
            ship("red", "shrike", [0.0; 3], "side = 'hostile', launch = { from = 'giant', gate = 0, start = 100 }");
        range(&[bastion(), waiting], script).run_to(600).ship("red").ticks_of("launched").len()
    };
    assert_eq!(launched(""), 1);
    assert_eq!(launched("wait(50) hurt('giant', 9999, 'hangar')"), 0);
}

/// A bomber, 50,000 off a Meridian's beam and a little above her, fires one torpedo after another.
fn torpedo_attack(count: u32, script: &str) -> Run {
    let bomber =
        ship("bomber", "dummy", [50_000.0, -12_000.0, 0.0], "side = 'hostile', heading = -90, invulnerable = true");
    let script = format!("{script}\nfor _ = 1, {count} do fire('bomber', 'strike_torpedo', 'mark') wait(100) end");
    range(&[ship("mark", "meridian", [0.0; 3], ""), bomber], &script).run_to(1500 + 100 * count)
}

fn torpedo_hits(run: &Run) -> usize {
    run.ship("mark").all("hit").filter(|hit| hit["cause"] == "torpedo" && hit["by"] == "bomber").count()
}

#[test]
fn point_defence_stops_some_torpedoes_and_without_it_they_all_arrive() {
    let defended = torpedo_attack(10, "");
    assert!(fired_count(&defended, "point_defence") > 0);
    assert!((1..=8).contains(&torpedo_hits(&defended)), "{}", torpedo_hits(&defended));
    assert_eq!(torpedo_hits(&torpedo_attack(4, &shoot_off("mark", "turret"))), 4);
}

#[test]
fn a_player_can_target_a_torpedo_and_shoot_it_down() {
    let ships = [
        ship("pilot", "petrel", [0.0; 3], "player = true"),
        ship("bomber", "dummy", [0.0, 0.0, 30_000.0], "side = 'hostile', heading = 180"),
    ];
    let sim = range(&ships, "fire('bomber', 'strike_torpedo', 'pilot')").watch(&["pilot"]);
    let run = sim.inputs("100 target_torpedo 1\n150 fire_guns 1").run_to(600);
    assert_eq!(run.ship("pilot").at(110).target.as_deref(), Some("strike_torpedo_1"));
    assert!(run.ship("strike_torpedo_1").all("destroyed").any(|lost| lost["by"] == "pilot"));
    assert_eq!(taken(&run, "pilot"), 0.0);
}

#[test]
fn a_bombers_shots_pass_through_its_own_torpedo() {
    let script = "fire('gunner', 'strike_torpedo', 'mark') wait(200) fire('gunner', 'test')";
    let run = range(&[gunner(""), enemy("mark", 50_000.0)], script).munition("test", "speed = 4000").run_to(300);
    assert_eq!(run.texts("impact", "ship").iter().map(|&(_, ship)| ship).collect::<Vec<_>>(), ["mark"]);
}

#[test]
fn a_torpedo_that_finds_nothing_blows_up_at_the_end_of_its_life() {
    let run = fired(&[], "life = 300\nflies_as = 'torpedo'").run_to(400);
    assert_eq!(run.ship("test_1").ticks_of("destroyed"), [300]);
}

#[test]
fn a_vulture_carries_torpedoes_that_fly_as_ships() {
    let ships = [
        ship("mark", "meridian", [0.0; 3], ""),
        ship("bomber", "vulture", [0.0, -9000.0, -90_000.0], "order = 'fight', invulnerable = true"),
    ];
    let run = range(&ships, &shoot_off("mark", "turret")).run_to(4000);
    assert!(fired_count(&run, "strike_torpedo") > 0);
    assert!(torpedo_hits(&run) > 0);
}

/// A shot is fired through the place where a giant has blown up.
fn shot_through_grave() -> Sim {
    let ships = [gunner(""), ship("giant", "sovereign", [0.0, 0.0, 90_000.0], "heading = 90")];
    range(&ships, "destroy('giant') wait(700) fire('gunner', 'test')").munition("test", "speed = 4000")
}

#[test]
fn a_dead_giant_stays_as_a_solid_wreck_and_in_the_original_leaves_nothing() {
    let stays = shot_through_grave().set("damage.wrecks=true").run_to(900);
    assert_eq!(stays.ship("giant").ticks_of("wrecked").len(), 1);
    assert_eq!(stays.all("impact").map(|impact| &impact["with"]).collect::<Vec<_>>(), ["scenery"]);
    let original = shot_through_grave().set("damage.wrecks=false").run_to(900);
    assert_eq!(original.all("wrecked").count() + original.all("impact").count(), 0);
}

#[test]
fn no_more_wrecks_stay_than_the_setting_allows() {
    let fleet = ship("fleet", "anvil", [0.0; 3], "count = 5, spacing = [90000, 0, 0]");
    let run = range(&[fleet], "destroy('fleet')").set("damage.most_wrecks=3").run_to(700);
    assert_eq!(run.all("wrecked").count(), 3);
}

#[test]
fn a_tender_mends_its_nearest_friends_in_range_until_it_is_killed() {
    let ships = [
        ship("tender", "nurse", [0.0; 3], ""),
        ship("near", "dummy", [3000.0, 0.0, 0.0], ""),
        ship("next", "dummy", [6000.0, 0.0, 0.0], ""),
        ship("third", "dummy", [9000.0, 0.0, 0.0], ""),
        ship("foe", "dummy", [-2000.0, 0.0, 0.0], "side = 'hostile'"),
    ];
    let gained = |range_keys: &str, name: &str| {
        let sim = range(&ships, "hurt({ 'near', 'next', 'third', 'foe' }, 100) wait(300) destroy('tender')");
        let run = sim
            .variant("nurse", &format!("[tender]\nshield = 10\narmour = 4\n{range_keys}"))
            .watch(&[name])
            .run_to(600);
        let sums =
            |tick| [run.ship(name).at(tick).shields, run.ship(name).at(tick).armour].map(|all| all.iter().sum::<f64>());
        assert_near(sums(600), sums(310), 0.01);
        [0, 1].map(|which| sums(200)[which] - sums(100)[which])
    };
    assert_near(gained("links = 2", "next"), [10.0, 4.0], 0.01);
    assert_near(gained("links = 2", "third"), [0.0; 2], 0.01);
    assert_near(gained("links = 9\nrange = 5000", "next"), [0.0; 2], 0.01);
    assert_near(gained("links = 9", "foe"), [0.0; 2], 0.01);
}

#[test]
fn a_vultures_tail_gun_covers_astern_and_not_ahead_or_below() {
    let is_hit = |at: [f64; 3]| {
        let ships = [ship("bomber", "vulture", [0.0; 3], ""), ship("mark", "dummy", at, "")];
        taken(&range(&ships, "").run_to(400), "mark") > 0.0
    };
    assert!(is_hit([500.0, -2000.0, -9000.0]));
    assert!(!is_hit([500.0, -2000.0, 9000.0]));
    assert!(!is_hit([500.0, 6000.0, -6000.0]));
}

#[test]
fn a_computer_pilots_cloak_opens_before_it_fires() {
    let ships =
        [ship("ghost", "wraith", [0.0; 3], "pilot = 'chaser'"), ship("mark", "dummy", [0.0, 0.0, 40_000.0], "")];
    let script = "set_device('ghost', 'cloak', true) wait(300) order('ghost', 'fight', 'mark')";
    let run = range(&ships, script).watch(&["ghost"]).run_to(3000);
    let ghost = run.ship("ghost");
    assert_eq!(ghost.at(290).cloak, 1.0);
    assert_eq!(ghost.at(ghost.ticks_of("fired")[0]).cloak, 0.0);
}
