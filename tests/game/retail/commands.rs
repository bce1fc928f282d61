//! What a DTE script's commands do to ships, against their descriptions.

use super::{install::*, mission::*, props::*};
use crate::support::*;

/// A player (0) and a wingman (1), an enemy (2), and two points (3 and 4), with a script after they are all made.
pub fn scene(script: &str) -> Mission {
    alone()
        .ship("Two", FIGHTER, 0, [5000.0, 0.0, 0.0])
        .group("Them")
        .ship("Raider", ENEMY, 1, [0.0, 0.0, 900_000.0])
        .ship("Near", 0x3E4, NO_GROUP, [5000.0, 0.0, 30_000.0])
        .ship("Far", 999, NO_GROUP, [0.0, 0.0, 5e6])
        .with(0x3A, &[30, 0])
        .part(0, &format!("g0 CreateFlightGroup g1 CreateFlightGroup {script}"))
}

#[track_caller]
pub fn flown(script: &str, ticks: u32) -> Run {
    quietly(cubes(scene(script)).watch(&["Player", "Two", "Raider"]), ticks)
}

/// Covers: CreateFlightGroup, SnapToPoint, PositionRelative, DarrensNaughtyBlag, ResetToSpawnPositions
#[test]
fn a_ship_is_hidden_moved_turned_and_taken_away() {
    let script = "s2 0 SetTargetable 1 Wait s2 1 SetTargetable s2 1 DisableObject 0 Wait s2 0 DisableObject \
        s1 s4 SnapToPoint s2 s1 PositionRelative s0 s3 SnapToPoint s0 s2 DarrensNaughtyBlag \
        0 Wait g1 DestroyFlightGroup ResetToSpawnPositions";
    let run = flown(script, 401);
    let [first, second, third] = [150, 250, 350].map(|tick| run.ship("Raider").at(tick));
    assert_eq!([first.targetable, second.targetable], [false, true]);
    assert_eq!([first.collides, second.collides, third.collides], [true, false, true]);
    assert_near(run.ship("Two").at(350).forward, [0.0, -0.5, 0.75_f64.sqrt()], 1e-6);
    assert_near(third.position, [-5000.0, 0.0, 5_900_000.0], 0.1);
    assert_near(run.ship("Player").at(350).sees(third.position), [0.0, 0.0, 5_870_008.5], 1.0);
    assert_near(run.ship("Player").at(401).position, [0.0; 3], 1e-6);
    assert_eq!(run.last["ships"], 2);
}

#[test]
fn a_group_leaves_the_player_out_when_the_commands_flag_is_clear() {
    let targetable = |skips_player: Vec<&'static str>| {
        let mut mission = scene("g0 0 SetTargetable");
        mission.skips_player = skips_player;
        let run = cubes(mission).watch(&["Wing"]).run_to(1);
        ["Player", "Two"].map(|ship| run.ship(ship).at(1).targetable)
    };
    assert_eq!([targetable(vec![]), targetable(vec!["SetTargetable"])], [[false, false], [true, false]]);
}

#[test]
fn a_ready_jump_raises_its_event_and_the_script_takes_the_wing_there() {
    let mission = alone()
        .on(8, 1, &[], "$26 $00 =0 g0 20 1 s2 SetAI g0 WaitForJumpOrLaunch WhenPlayerLastJumped $4c 5 $04 =1")
        .on(9, 0, &[], "'in PrintDebugMessage")
        .ship("Two", FIGHTER, 0, [5000.0, 0.0, 0.0])
        .ship("Far", 999, NO_GROUP, [0.0, 0.0, 5e6]);
    let start = format!("g0 CreateFlightGroup 1 Wait {} 5 SetEnvironmentFXNebula", set(0, 1));
    let run = cubes(mission.part(0, &start)).inputs("50 jump 1\n51 jump 0\n250 jump 1").watch(&["Two"]).run_to(1400);
    assert_eq!((run.logged(), run.ship("Player").ticks_of("jump_requested")), (vec!["ok", "in", "ok"], vec![250]));
    assert!(run.ship("Two").at(1400).position[2] > 4.9e6);
    assert_eq!(run.texts("sky", "name"), [(run.ship("Player").ticks_of("jumped_in")[0], "sl_nebula5")]);
}

/// The player (0) and a computer pilot (1) each face a raider (2 and 3), which logs its loss and its being 90% hurt.
fn firing_range(script: &str) -> Run {
    let mut mission = alone().ship("Two", FIGHTER, 0, [50_000.0, 0.0, 0.0]).group("Them");
    for (name, x) in [("A", 0.0), ("B", 50_000.0)] {
        mission = mission
            .ship(name, ENEMY, 1, [x, 0.0, 6000.0])
            .on(0, 1, &[], &format!("$30 $02 90 $04 ?end 'hurt_{name} PrintDebugMessage InterruptTriggerCode :end"))
            .on(1, 1, &[], &format!("'lost_{name} PrintDebugMessage"));
    }
    let script = format!("g0 CreateFlightGroup g1 CreateFlightGroup g1 1 DoNotDisturb g1 1 DisableEngines {script}");
    quietly(cubes(mission.part(0, &script)), 1200)
}

/// Covers: SetInvulnerability, Fire, DoNotDisturb, condition 0x00, condition 0x01
#[test]
fn an_invulnerable_ship_is_hurt_but_only_lost_as_its_level_allows() {
    let lost = |level: u32| {
        let run = firing_range(&format!("g1 {level} SetInvulnerability s0 1200 Fire s1 1200 Fire"));
        assert!(level == 0 || level == 3 || run.logged().contains(&"hurt B"), "{level}: {:?}", run.logged());
        (["lost A", "lost B"].map(|text| run.logged().contains(&text)), run.all("ejected").count())
    };
    assert_eq!([0, 1, 2, 3].map(lost), [([true; 2], 0), ([true, false], 0), ([false; 2], 0), ([true; 2], 2)]);
}

#[test]
fn a_player_is_only_made_invulnerable_in_training() {
    let is_lost = |number: u32| {
        let mission = alone().ship("Raider", ENEMY, 0, [0.0, 0.0, -6000.0]);
        let run =
            numbered(number, mission.part(0, "g0 CreateFlightGroup s0 2 SetInvulnerability s1 9000 Fire")).run_to(4000);
        run.all("doomed").count() > 0
    };
    assert_eq!([29, 30].map(is_lost), [true, false]);
}

/// Covers: WillsBlag
#[test]
fn a_ship_that_is_revived_can_be_lost_again_and_never_ejects() {
    let run = firing_range("s3 11 1 $48 SetAI MultiPlayerSync MultiPlayerSync s3 WillsBlag 1 Wait s3 108 1 $48 SetAI");
    assert_eq!((run.logged(), run.all("ejected").count()), (vec!["lost B"; 2], 0));
}

/// Covers: DisableGuns, DisableEngines, ResetAfterBurners, ReplenishWeapons
#[test]
fn guns_missiles_and_engines_are_separate_and_fuel_comes_back_without_missiles() {
    let script = "s0 1 DisableGuns s1 1 DisableEngines s1 $48 0 Fly s1 100 Fire 1 Wait s1 1 DisableGuns s1 2 1 s2 SetAI ResetAfterBurners \
        0 Wait s1 ReplenishWeapons";
    let sim = cubes(scene(script)).inputs("1 afterburner 1\n1 fire_guns 1\n150 afterburner 0").watch(&["Wing"]);
    let run = quietly(sim, 301);
    let [player, two] = ["Player", "Two"].map(|ship| run.ship(ship));
    assert!(player.ticks_of("fired").is_empty());
    let (shots, later): (Vec<u32>, Vec<u32>) = two.ticks_of("fired").into_iter().partition(|&tick| tick < 100);
    assert_eq!((shots.len() > 3, later), (true, vec![200]));
    assert_eq!(two.speed_at(300), 0.0);
    assert_eq!([199, 201].map(|tick| player.at(tick).fuel < 9000), [true, false]);
    assert_eq!([201, 301].map(|tick| two.at(tick).racks == two.at(0).racks), [false, true]);
}

/// Covers: SetShipAvoidance, SetActionCentre
#[test]
fn a_heedless_pilot_flies_into_what_another_goes_round_and_a_fight_keeps_to_its_centre() {
    let bumps = |script: &str| {
        let mission = scene(&format!("{script} s1 s3 0 Fly")).ship("Rock", CRUISER, 0, [5000.0, 0.0, 16_000.0]);
        cubes(mission).run_to(600).all("collided").count()
    };
    assert_eq!((bumps(""), bumps("s1 1 SetShipAvoidance") > 0), (0, true));
    let chase = |script: &str| flown(&format!("{script} s2 105 1 s1 SetAI"), 1500).ship("Raider").at(1500).position[2];
    assert!(chase("") < 850_000.0 && chase("s4 1000 SetActionCentre") > 950_000.0);
}

/// A warship (5), which is hostile and whose engine logs its loss, with the wingman above its turret.
fn with_warship(script: &str, ticks: u32) -> Run {
    let mission = scene(script)
        .ship("Warship", WARSHIP, 0, [5000.0, 9000.0, -9000.0])
        .on(1, 1, &[(0x15, &[1])], "'engine PrintDebugMessage")
        .ship("Pod", CARGO_POD, 0, [1e6, 0.0, 0.0]);
    quietly(with_props(mission).watch(&["Warship", "Pod"]), ticks)
}

/// Covers: TurretSetTarget, SetHostile
#[test]
fn a_turret_keeps_to_the_ship_that_it_is_given_and_rests_with_the_guns() {
    let hit = |script: &str| {
        let run = with_warship(script, 600);
        let mut ships: Vec<String> = run.texts("hit", "ship").into_iter().map(|(_, ship)| ship.into()).collect();
        ships.dedup();
        ships.concat()
    };
    let aim = "s5 0 SetHostile s5.2 s0 TurretSetTarget";
    assert!(!hit("").is_empty());
    assert_eq!([hit("s5 0 SetHostile"), hit(aim), hit(&format!("{aim} s5 1 DisableGuns"))], ["", "Player", ""]);
}

/// Covers: DestroySubObject, ReplaceSubObject
#[test]
fn a_component_goes_quietly_with_its_engine_or_is_replaced_by_a_pod() {
    let flown = |script: &str| with_warship(&format!("s5 0 SetHostile s5 $48 0 Fly {script}"), 300);
    let removed = flown("s5.1 1 DestroySubObject");
    assert!(removed.logged().is_empty() && removed.ship("Warship").speed_at(300) == 0.0);

    let replaced = flown("s5.1 s6 ReplaceSubObject");
    assert!(replaced.ship("Warship").speed_at(300) > 30.0);
    assert_near(replaced.ship("Pod").at(0).position, [5000.0, 9000.0, -12_000.0], 50.0);
    // Half a turn about Y and then a quarter back about X leave its nose pointing down.
    assert_near(replaced.ship("Pod").at(0).forward, [0.0, 1.0, 0.0], 1e-6);
}

/// Covers: DisableListing
#[test]
fn a_torpedo_makes_a_capital_ship_lurch_unless_that_is_disabled() {
    const TORPEDO: usize = 0x4A;
    let lurches = |script: &str| {
        let mission = scene(&format!("s5 2 SetInvulnerability {script} s6 103 1 s5 SetAI"))
            .ship("Hull", CRUISER, 0, [0.0, 0.0, 100_000.0])
            .ship("Fish", TORPEDO, 1, [0.0, 0.0, 93_000.0]);
        quietly(cubes(mission), 1300).all("lurched").count()
    };
    assert_eq!(["", "s5 1 DisableListing"].map(lurches), [1, 0]);
}

/// Covers: StartShipAnimation, StartShipAnimationReverse, StopShipAnimation
#[test]
fn a_track_plays_at_4_a_step_and_stops_or_runs_back_from_where_it_is() {
    // The engine's track moves it 1,000 along X in 50 units of time, and the pod is put wherever it is.
    let offset = |script: &str| {
        let run = with_warship(
            &format!("s5 0 SetHostile s5 'opendoor StartShipAnimation {script} s5.1 s6 ReplaceSubObject"),
            400,
        );
        run.ship("Pod").at(400).position[0] - 5000.0
    };
    let steps = |count: usize| "MultiPlayerSync ".repeat(4 * count);
    assert_near([offset(&steps(6))], [6.0 * 4.0 * 20.0], 90.0);
    assert_near([offset(&format!("{} s5 'opendoor StopShipAnimation 1 Wait", steps(6)))], [480.0], 90.0);
    assert_near([offset(&format!("1 Wait s5 'opendoor StartShipAnimationReverse {}", steps(6)))], [520.0], 90.0);
}

/// Covers: DisableTaunts, DisableGenericComms
#[test]
fn the_radios_own_remarks_can_be_silenced() {
    let lines = |script: &str| firing_range(&format!("{script} s0 1200 Fire s1 1200 Fire")).all("radio").count();
    assert_eq!((lines("") > 0, lines("1 DisableTaunts 1 DisableGenericComms")), (true, 0));
}
