//! `play --dev`: hot reload, holding and stepping.

use crate::{session::Session, support::*};
use std::fs;

const FLIGHT: &str = "[[ship]]\nname = 'you'\ntype = 'petrel'\nplayer = true\nthrottle = 1\n\
    [[ship]]\nname = 'other'\ntype = 'odd'\nthrottle = 1\nposition = [90000, 0, 0]";

fn mission() -> Sim {
    Sim::scripted(FLIGHT, "log('first')").data("ships/odd.toml", "base = 'shrike'").watch(&["you", "other"])
}

fn flying(sim: Sim) -> Session {
    let mut session = Session::start(sim, "--dev --size 160x90");
    session.focus();
    session
}

fn save(session: &mut Session, path: &str, bytes: impl AsRef<[u8]>, heard: &str) {
    let path = session.sim.path(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    session.hears(heard);
}

#[test]
fn a_saved_script_or_ship_is_swapped_in_with_the_flight_as_it_was_and_a_broken_one_is_not() {
    let mut session = flying(mission());
    session.act("keydown d");
    session.act("keyup d");
    save(&mut session, "script.luau", "log('second')", "script.luau is reloaded to tick");
    save(&mut session, "script.luau", "log('third'", "the old version keeps running");
    save(&mut session, "mission.toml", "[[ship", "the old version keeps running");
    fs::write(session.sim.path("mission.toml"), format!("script = 'script.luau'\n{FLIGHT}")).unwrap();
    save(&mut session, "script.luau", "log('fourth')", "is reloaded");
    save(
        &mut session,
        "home/mods/test/data/ships/odd.toml",
        "base = 'shrike'\nflight.max_speed = 50",
        "odd.toml is reloaded",
    );
    session.act("key x");
    assert!(!session.log().contains("paused where"));
    session.xdotool("key ctrl+q");
    let run = session.finish();
    assert_eq!(run.logged(), ["fourth"]);
    assert!((200..600).any(|tick| run.ship("you").at(tick).steering[2] == 1.0));
    assert_near([run.ship("other").speed_at(600)], [50.0], 1.0);
}

#[test]
fn a_new_patch_in_a_new_folder_is_swapped_in() {
    let mut session = flying(mission());
    save(&mut session, "home/data/Ships/odd.patch.toml", "title = 'Odd'", "odd.patch.toml is reloaded");
    session.xdotool("key ctrl+q");
    session.finish();
}

#[test]
fn a_change_to_the_players_flight_holds_the_mission_where_it_begins_and_a_key_steps_it() {
    let mut session = flying(mission());
    save(&mut session, "script.luau", "wait(120) move_by('you', 5000, 0, 0)", "reloaded to tick 120");
    session.hears("paused where the player's flight changes");
    session.xdotool("sleep 0.5 key backslash backslash backslash sleep 1 key ctrl+q");
    assert_eq!(session.finish().last["ticks"], 123);
}

#[test]
fn a_rebuilt_plugin_or_model_is_swapped_in_and_one_that_is_cut_short_is_not() {
    let model = |name: &str| fs::read(root().join(format!("data/models/{name}.glb"))).unwrap();
    let mut session = flying(mission().file("home/plugins/libm.so", misfit_as("before", "missions")));
    save(
        &mut session,
        "home/plugins/libm.so",
        &misfit_as("after", "missions")[..9000],
        "the old version keeps running",
    );
    save(&mut session, "home/plugins/libm.so", misfit_as("after", "missions"), "libm.so is reloaded");
    let header = session.journal().swap_remove(0);
    assert!(header["plugins"]["after"].is_string() && header["plugins"]["before"].is_null());
    save(&mut session, "home/mods/test/data/models/shrike.glb", "glTF", "not a usable model");
    save(&mut session, "home/mods/test/data/models/shrike.glb", model("heron"), "shrike.glb is reloaded");
    assert_ne!(session.journal()[0]["content"]["models/shrike.glb"], header["content"]["models/shrike.glb"]);
    session.xdotool("key ctrl+q");
    session.finish();
}

#[test]
fn the_overlay_hides_and_the_free_camera_flies_while_the_mission_is_held() {
    let mut session = flying(mission());
    let mut taken = 0;
    let mut after = |keys: &str| {
        session.xdotool(&format!("{keys} sleep 1 key F9"));
        taken += 1;
        session.hears(&format!("sortie-000{taken}.png"));
        image::open(session.sim.path(&format!("home/screenshots/sortie-000{taken}.png"))).unwrap().into_rgb8()
    };
    let shown = after("key apostrophe");
    let hidden = after("key F10");
    let still = after("sleep 0.1");
    let freed = after("key 0");
    let turned = after("keydown Right sleep 1 keyup Right");
    assert_eq!(changed(&hidden, &still, WHOLE), 0);
    assert!(changed(&shown, &hidden, WHOLE) > 300);
    assert!(changed(&freed, &turned, WHOLE) > 300);
}
