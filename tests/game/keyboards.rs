//! Keyboards of other countries, text input, pasting, and keys that have two uses.

use crate::{
    bridge::bridge,
    session::{Owned, Session},
    support::*,
};
use std::process::{Command, Stdio};

const FREE: &str = "[[ship]]\nname = 'alpha1'\ntype = 'petrel'\nplayer = true";
/// X's numbers for the keys that a US keyboard marks Q, W and A.
const US_Q: u32 = 24;
const US_W: u32 = 25;
const US_A: u32 = 38;

fn set_layout(session: &Session, layout: &str) {
    assert!(Command::new("setxkbmap").arg(layout).env("DISPLAY", &session.display).status().unwrap().success());
}

/// The text is on the clipboard for as long as the result is kept.
fn copy(session: &Session, text: &str) -> Owned {
    let file = session.sim.path("clipboard.txt");
    std::fs::write(&file, text).unwrap();
    let xclip = |flags: &[&str]| {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard"]).args(flags).env("DISPLAY", &session.display).stderr(Stdio::null());
        xclip
    };
    let mut owner = Owned(xclip(&["-quiet"]).arg(file).stdout(Stdio::null()).spawn().unwrap());
    while xclip(&["-out"]).output().unwrap().stdout != text.as_bytes() {
        assert!(owner.0.try_wait().unwrap().is_none(), "xclip has ended");
    }
    owner
}

#[test]
fn keys_keep_their_places_and_take_the_layouts_names_and_quit_follows_its_letter() {
    let hint = "[gadgets]\nhint = '[throttle_up] [target_torpedo] [spectral] [power_even] [view_left] [quit]'";
    let sim = Sim::mission(FREE).plugin(&library("fixture_gadgets")).file("home/config.toml", hint);
    let mut session = Session::start(sim.watch(&["alpha1"]), "--size 160x90");
    session.hears("hint: W Ctrl+Y ; [ 2 Ctrl+Q");
    session.focus();
    // X tells a window of a new layout with the next key.
    set_layout(&session, "de");
    session.keys("Shift_R", "hint: W Ctrl+Z Ö Ü 2 Ctrl+Q");
    set_layout(&session, "fr");
    session.keys("Shift_R", "hint: Z Ctrl+Y M [ (US) 2 Ctrl+Q");

    // This is Ctrl+A there, and then Z.
    session.act(&format!("keydown ctrl key {US_Q} keyup ctrl keydown {US_W}"));
    session.xdotool(&format!("keyup {US_W} keydown ctrl key {US_A} keyup ctrl"));
    let run = session.finish();
    assert_eq!(run.ship("alpha1").at(session.tick().unwrap() as u32).throttle, 1.0);
}

#[test]
fn the_console_takes_one_pasted_line_as_typing_and_its_recording_verifies() {
    let mut session = Session::start(bridge("", &[], ""), "--size 160x90");
    session.focus();
    let _clipboard = copy(&session, "speed \nfull\n");
    session.keys("ctrl+v slash", "text input is on");
    session.xdotool("key ctrl+v h a l f Return");
    session.until(|session| session.read("flight.replay").contains("\\n"));
    session.xdotool("key ctrl+q");
    let run = session.finish();
    let ordered: Vec<&str> = run.texts("ordered", "text").into_iter().map(|(_, text)| text).collect();
    assert_eq!(ordered, ["speed half"]);
}

#[test]
fn the_menus_only_take_text_in_a_field_where_both_keys_paste() {
    let mut session = Session::menu(Sim::shipped(""));
    assert!(!session.log().contains("text input is on"));
    let _clipboard = copy(&session, "Zoë");
    session.keys("Return", "text input is on");
    session.xdotool("key Return ctrl+a ctrl+v shift+Insert Return");
    session.keys("Down", "text input is off");
    // Round the top to the last row, which enlists.
    session.xdotool("key Up Up Return");
    session.until(|session| session.sim.path("home/saves").exists());
    let mut saves = std::fs::read_dir(session.sim.path("home/saves")).unwrap().flatten();
    assert!(saves.any(|save| std::fs::read_to_string(save.path()).unwrap_or_default().contains("\"ZoëZoë\"")));
}

#[test]
fn the_key_that_skips_does_not_fire_until_it_has_been_pressed_again() {
    let sim = Sim::shipped("launch-reliant").set("bindings.fast_forward=K").set("bindings.fire_guns=K");
    let mut session = Session::start(sim, "--size 160x90");
    session.focus();
    session.xdotool("keydown k");
    session.hears("skipped to tick");
    session.wait_for_tick(session.tick().unwrap() + 200);
    let let_go = session.tick().unwrap() as u32;
    session.act("keyup k sleep 0.2 keydown k");
    session.xdotool("keyup k key ctrl+q");
    let fired = session.finish().ship("alpha1").ticks_of("fired");
    assert!(fired.first().is_some_and(|&first| first > let_go), "{fired:?}, {let_go}");
}

#[test]
fn a_key_that_the_player_gives_to_two_actions_of_one_layer_is_a_warning() {
    let said = |setting: &str| Sim::mission(FREE).set(setting).run("sim mission.toml --ticks 1").exits(0).stderr;
    assert!(said("bindings.cloak=g").contains("\"g\" is bound to both cloak and next_guns"));
    // Another layer has these keys; Space skips as the game comes; and an axis has two ways.
    for harmless in ["bindings.comms_1=G", "bindings.fire_guns=Space,Ctrl+K", "bindings.throttle_down=pad/righty"] {
        assert_eq!(said(harmless), "", "{harmless}");
    }
}

#[test]
fn the_banner_follows_the_players_own_side() {
    let ship = |side: &str, x: u32| {
        format!("[[ship]]\nname = '{side}'\ntype = 'petrel'\nplayer = true\nside = '{side}'\nposition = [{x}, 0, 0]\n")
    };
    for (loser, banner) in [("team1", "MISSION FAILED"), ("team2", "MISSION COMPLETE")] {
        let mission = format!("script = 's.luau'\n{}{}", ship("team1", 0), ship("team2", 9000));
        let sim = Sim::mission(&mission).file("s.luau", format!("destroy('{loser}') wait(100) end_mission('success')"));
        let mut session = Session::start(sim, "--size 160x90 --seats 2");
        session.hears("the banner says");
        assert!(session.log().contains(&format!("the banner says {banner}")), "{}", session.log());
    }
}
