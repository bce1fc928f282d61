//! What a plugin cannot do to the simulation, and what takes over when one fails.

use crate::{session::Session, support::*};

const LONE: &str = "ship = [{ name = 'craft', type = 'petrel', player = true, throttle = 1 }]";

#[test]
fn a_panic_in_an_instrument_leaves_its_plugins_simulation_running() {
    let sim = with_misfit(Sim::mission(LONE), "instrument");
    let mut session =
        Session::start(sim, "--size 320x200 --ticks 300 --seed 1 --set window.pause_when_unfocused=false");
    assert!(session.game.0.wait().unwrap().success());
    let said = session.read("stderr");
    assert!(said.contains("the plugin misfit still plays its part, but shows nothing: it panicked: the needle sticks"));
    assert_eq!(said.matches("the plugin").count(), 1, "{said}");

    // Its system draws a number on every tick, so the recording only verifies if that went on to the end.
    let verified = session.sim.run("replay flight.replay --verify").exits(0).json();
    assert_eq!(verified["ticks"], 300);
    assert_ne!(verified["state_hash"], Sim::mission(LONE).run_to(300).hash());
}

#[test]
fn a_presentation_plugin_may_provide_nothing_that_reaches_the_simulation() {
    let entry = |interface: &str| {
        let sim = Sim::shipped("").plugin(&library("fixture_gadgets")).set(&format!("gadgets.meddles={interface}"));
        let list = sim.run("plugins list --json").exits(0).json();
        list.as_array().unwrap().iter().find(|entry| entry["id"] == "gadgets").unwrap().clone()
    };
    for interface in ["fitter", "motion", "order", "command", "hidden_state", "gadgets.tractor"] {
        assert_eq!(
            entry(interface)["error"],
            format!("it says that it is only presentation, but provides a {interface}")
        );
    }
    assert_eq!(entry("gadgets.telescope")["status"], "loaded");
}

/// Installs a mod called "mine", whose plugin takes a shipped one's id.
fn replacing(sim: Sim, id: &str, need: &str) -> Sim {
    let sim =
        sim.file("mine/mod.toml", "id = 'mine'\nversion = '1.0.0'").file("mine/plugins/x.so", misfit_as(id, need));
    sim.run("mod install mine").exits(0);
    sim
}

#[test]
fn a_replacement_that_cannot_start_gives_way_to_the_shipped_plugin_with_its_keys() {
    let flown = || Sim::mission(LONE).inputs("10 yaw 1\n50 yaw 0");
    let shipped = flown().run_to(100);
    for (need, fault, cause) in
        [("orders", "start", "it panicked: no start"), ("nobody", "none", "it needs the plugin nobody")]
    {
        let run = replacing(flown(), "flight", need).set(&format!("flight.fault={fault}")).run_to(100);
        assert_eq!(run.hash(), shipped.hash());
        assert_eq!(run.texts("plugin_failed", "plugin"), [(0, "flight")]);
        run.output
            .says(&[&format!("the plugin flight of the mod \"mine\" has failed, so the game's own is used: {cause}")]);
    }
}

#[test]
fn a_replacement_that_fails_in_flight_gives_way_at_once() {
    let working = frame(&replacing(Sim::mission(LONE), "hud", "missions"), 1200);
    let failed = replacing(Sim::mission(LONE), "hud", "missions").set("hud.fault=system");
    failed.run_to(100).output.says(&["the plugin hud of the mod \"mine\" has failed, so the game's own is used"]);
    // By then the message has left the screen. The replacement draws no instruments.
    let shipped = frame(&Sim::mission(LONE), 1200);
    assert!(changed(&working, &shipped, WHOLE) > 1000);
    assert!(changed(&frame(&failed, 1200), &shipped, WHOLE) < changed(&working, &shipped, WHOLE) / 10);
}

#[test]
fn handles_that_are_kept_from_one_mission_into_the_next_do_no_harm() {
    let sim = with_misfit(Sim::mission(LONE), "hoard").set("misfit.tick=5");
    let sim = sim.plugin(&library("fixture_gadgets")).set("gadgets.restarts=true");
    let mut session = Session::with(sim, |sim| sim.flight("play", "--size 320x200"));
    // The third mission has the memory of a column that two before it have written to.
    let harmless = "old host refused: true, old style refused: true, mark: 0";
    session.until(|session| session.read("stderr").matches(harmless).count() >= 2);
}
