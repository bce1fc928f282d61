//! Launches that go wrong. No ship is left stuck or untargetable, and no script waits unannounced.

use crate::support::*;

fn scripted(carrier: &str, craft: &str, keys: &str, script: &str) -> Run {
    Sim::scripted(&launch(carrier, craft, 0, "", keys), script).watch(&["home", "craft"]).run_to(2400)
}

#[track_caller]
fn assert_free(run: &Run, ship: &str) {
    let state = run.ship(ship).at(2400);
    assert!(state.targetable, "{state:?}");
    assert!(state.collides, "{state:?}");
    assert_eq!(state.motion.as_deref(), Some("normal"), "{state:?}");
    assert_ne!(state.order.as_deref(), Some("launch"), "{state:?}");
}

#[test]
fn a_waiting_ship_is_lost_with_its_carrier_whether_that_explodes_or_leaves() {
    for (loss, tick) in [("destroy", 500), ("remove", 500), ("destroy", 1042)] {
        let run = scripted(
            "harbour",
            "petrel",
            "",
            &format!("wait({tick}) {loss}('home') wait_for_jump_or_launch('craft') log('on')"),
        );
        assert_eq!(run.ship("craft").ticks_of("destroyed"), [tick]);
        assert_eq!(run.all("launched").count(), 0);
        assert_eq!(run.logged(), ["on"]);
        assert_eq!(run.last["ships"], run.all("wrecked").count());
    }
}

#[test]
fn from_step_two_on_a_ship_outlives_its_carrier() {
    for (carrier, craft) in [
        ("meridian", "petrel"),
        ("sovereign", "petrel"),
        ("harbour", "petrel"),
        ("anvil", "shrike"),
        ("heron", "torpedo"),
    ] {
        let run = scripted(
            carrier,
            craft,
            if craft == "petrel" { "player = true" } else { "" },
            "wait(1043) destroy('home')",
        );
        assert_eq!(run.ship("craft").ticks_of("launched").len(), 1, "{carrier}");
        assert_eq!(run.output.stderr, "", "{carrier}");
        assert_free(&run, "craft");
    }
}

#[test]
fn only_the_styles_that_a_carrier_names_as_survivors_outlive_it() {
    let launched = |carrier, craft| {
        let sim = Sim::scripted(&launch(carrier, craft, 0, "", ""), "destroy('home')");
        sim.data("ships/doomed.toml", "base = 'liner'\nlaunch.survivors = ['pod']")
            .run_to(1300)
            .ship("craft")
            .ticks_of("launched")
    };
    assert_eq!(
        [launched("doomed", "escape_pod"), launched("doomed", "lifeboat"), launched("liner", "escape_pod")],
        [vec![1243], vec![], vec![]]
    );
}

#[test]
fn a_player_lost_with_the_carrier_loses_the_mission() {
    let run = scripted("meridian", "petrel", "player = true", "wait(300) destroy('home')");
    assert_eq!(run.last["outcome"], "failure");
    assert_eq!(run.ship("craft").ticks_of("destroyed"), [300]);
}

#[test]
fn riders_go_with_a_carrier_that_jumps_elsewhere() {
    let run = scripted("meridian", "petrel", "player = true", "wait(501) move_by('home', 900000, 0, 0)");
    assert_near(
        run.ship("home").at(501).sees(run.ship("craft").at(501).position),
        run.ship("craft").at(0).position,
        1e-6,
    );
    assert_free(&run, "craft");
}

#[test]
fn torpedoes_stay_on_a_bomber_that_is_itself_launching() {
    let mission = "[[ship]]\nname = 'fish'\ntype = 'torpedo'\nlaunch = { from = 'craft', gate = 0, start = 2000 }\n"
        .to_owned()
        + &launch("harbour", "heron", 0, "throttle = 1\nsteering = [0, 1, 0]", "").replace("date =", "#");
    let run = watched(mission).watch(&["fish"]).run_to(2400);
    let rack = |tick| run.ship("craft").at(tick).sees(run.ship("fish").at(tick).position);
    for tick in 0..2000 {
        assert_near(rack(tick), [700.0, 90.0, -100.0], 0.01);
    }
    assert_free(&run, "fish");
}

#[test]
fn a_rider_destroyed_in_mid_launch_frees_its_script_and_its_doors() {
    let other = "[[ship]]\nname = 'other'\ntype = 'petrel'\nrandom_state = 1\nlaunch = { from = 'home', gate = 1, start = 990 }";
    let run = scripted(
        "harbour",
        "petrel",
        other,
        "spawn(function() wait(1300) destroy('craft') end) wait_for_jump_or_launch('craft') log('on')",
    );
    assert_eq!(run.texts("log", "text"), [(1301, "on")]);
    assert!(run.ship("craft").ticks_of("launched").is_empty());
    assert_eq!(run.texts("sound", "name").last(), Some(&(1434, "door_close")));
}

#[test]
fn a_launch_that_is_cleared_gives_the_ship_and_the_camera_back() {
    for (carrier, craft, keys, tick) in [
        ("meridian", "petrel", "player = true", 1620),
        ("sovereign", "petrel", "player = true", 1500),
        ("heron", "torpedo", "", 300),
    ] {
        let run = scripted(carrier, craft, keys, &format!("wait({tick}) clear_orders('craft')"));
        assert_free(&run, "craft");
        assert_eq!(run.ship("craft").at(tick).passes_through, ["home"], "it may still be inside");
        assert_eq!(run.ship("craft").at(2400).order.is_some(), !keys.is_empty());
        assert!(run.texts("view", "name").last().is_none_or(|(_, view)| *view == "cockpit"));
    }
}

#[test]
fn a_standing_order_takes_over_when_the_launch_ends() {
    let run = scripted("bastion", "shrike", "order = 'cruise'", "");
    assert_eq!([1142, 1143].map(|tick| run.ship("craft").at(tick).order.as_deref()), [Some("launch"), Some("cruise")]);
}

#[test]
fn two_ships_on_one_gate_both_leave_with_a_warning() {
    let run = scripted(
        "meridian",
        "petrel",
        "[[ship]]\nname = 'twin'\ntype = 'petrel'\nlaunch = { from = 'home', gate = 0, start = 0 }",
        "",
    );
    run.assert_warned("\"craft\" and \"twin\" both wait at gate 0");
    assert_eq!(run.all("launched").count(), 2);
}

#[test]
fn a_gate_that_no_carrier_has_still_launches_in_every_style() {
    for (carrier, craft) in [
        ("meridian", "petrel"),
        ("sovereign", "petrel"),
        ("harbour", "petrel"),
        ("anvil", "shrike"),
        ("bastion", "shrike"),
        ("rookery", "shrike"),
        ("courier", "satellite"),
        ("heron", "torpedo"),
        ("liner", "escape_pod"),
        ("liner", "lifeboat"),
    ] {
        for gate in [-1, 99, i32::MIN, i32::MAX] {
            let run = Sim::mission(launch(carrier, craft, gate, "", "")).run_to(2400);
            assert_eq!(run.all("launched").count(), 1, "{carrier} {gate}");
            assert_eq!(run.all("plugin_failed").count(), 0, "{carrier} {gate}");
            run.assert_warned(&format!("gate {gate}"));
        }
    }
}

#[test]
fn a_carrier_with_no_launch_points_lets_ships_go_from_where_they_are() {
    let mission = "[[ship]]\nname = 'home'\ntype = 'bare'\n[[ship]]\nname = 'craft'\ntype = 'petrel'\nposition = [0, 900, 0]\nlaunch = { from = 'home', start = 0 }";
    let run = with_type(watched(mission.into()), "bare", "launch.style = 'bay'", &[hull()], vec![]).run_to(2400);
    run.assert_warned("no launch point for gate 0");
    assert_eq!(run.ship("craft").at(0).position, [0.0, 900.0, 0.0]);
    assert_free(&run, "craft");
}

#[test]
fn starting_a_launch_twice_changes_nothing() {
    let run = scripted("bastion", "shrike", "", "wait(1010) start_launch('craft') wait(50) start_launch('craft')");
    assert_eq!(run.ship("craft").ticks_of("launch_started"), [1000]);
    assert_eq!(run.ship("craft").launch_steps(), [(2, 1042), (3, 1143)]);
}

const LOOSE: &str = "[[ship]]\nname = 'a'\ntype = 'heron'\n[[ship]]\nname = 'b'\ntype = 'heron'";

#[test]
fn a_start_before_the_set_up_does_nothing_and_the_wait_that_follows_is_announced() {
    let run =
        Sim::scripted(LOOSE, "start_launch('a') setup_launch('a', 'b', 0) wait_for_jump_or_launch('a') log('never')")
            .run_to(2400);
    run.assert_warned("start_launch did nothing for \"a\"");
    run.assert_warned("waiting for \"a\", whose launch nothing has started");
    assert_eq!(run.all("launch_started").count(), 0);
    assert_eq!(run.logged().len(), 0);
    assert_eq!(
        scripted("bastion", "shrike", "", "wait_for_jump_or_launch('craft')").output.stderr,
        "",
        "a start that is to come is no cause for alarm"
    );
}

#[test]
fn a_script_cannot_make_a_ship_ride_itself() {
    for script in ["setup_launch('a', 'a', 0)", "setup_launch('b', 'a', 0) setup_launch('a', 'b', 0) start_launch('b')"]
    {
        let run = Sim::scripted(LOOSE, script).watch(&["a", "b"]).run_to(2400);
        run.assert_warned("\"a\" would ride itself");
        assert_free(&run, "a");
        assert_free(&run, "b");
    }
}

#[test]
fn a_mission_file_cannot_make_a_ship_ride_itself() {
    let ship = |name, from| format!("[[ship]]\nname = '{name}'\ntype = 'heron'\nlaunch.from = '{from}'\n");
    for mission in [ship("a", "a"), ship("a", "b") + &ship("b", "a")] {
        Sim::mission(mission).try_to(0).exits(1).says(&["mission.toml:4", "would launch from itself"]);
    }
}

#[test]
fn a_ship_whose_style_is_missing_starts_clear_of_its_carrier() {
    let run = watched(launch("meridian", "petrel", 1, "", "player = true"))
        .set("launch_reliant.enabled=false")
        .flags("--profile strict")
        .run_to(2400);
    run.assert_warned("the launch style \"reliant\" is missing");
    assert!(run.ship("craft").at(0).position[1] > 6500.0, "it is below the keel");
    assert_eq!(run.ship("craft").ticks_of("launched"), [1042]);
    assert_free(&run, "craft");
}

#[test]
fn a_ship_whose_style_panics_is_let_go() {
    for (fault, tick, launched) in [("placing", 0, 1042), ("style", 500, 1042), ("style", 1100, 1102)] {
        let sim = watched(launch("slinger", "shrike", 0, "", ""))
            .data("ships/slinger.toml", "base = 'bastion'\nlaunch.style = 'catapult'");
        let run = with_misfit(sim, fault).set(&format!("misfit.tick={tick}")).run_to(2400);
        assert_eq!(run.texts("plugin_failed", "plugin"), [(tick, "misfit")]);
        assert_eq!(run.ship("craft").ticks_of("launched"), [launched]);
        assert_free(&run, "craft");
        assert!(run.ship("craft").at(2400).passes_through.is_empty());
    }
}
