//! The menus in the real window, by keyboard, mouse and gamepad.

use crate::{session::Session, support::*, watching::screenshot};
use image::RgbImage;
use std::fs;

const CONFIG: &str = "home/config.toml";

/// Starts at a screen, from which the main menu is one step back.
fn at(sim: Sim, screen: &str, title: &str) -> Session {
    let mut session = Session::bare(sim.set(&format!("menus.screen={screen}")));
    session.wait_for_screen(title);
    session
}

fn value(session: &Session, key: &str) -> Json {
    session.sim.run("config show --json").exits(0).json()[key]["value"].clone()
}

fn header(session: &Session) -> Json {
    serde_json::from_str(session.read("home/replays/last.replay").lines().next().unwrap()).unwrap()
}

fn with_gadgets() -> Sim {
    Sim::shipped("").plugin(&library("fixture_gadgets"))
}

#[test]
fn a_mods_setting_is_found_changed_at_once_and_reset_and_comments_are_kept() {
    let mut session = at(with_gadgets().file(CONFIG, "# mine\n[hud]\nhints = false\n"), "settings", "Settings");
    session.xdotool("key Return type whistle");
    session.keys("Return Down Right", "the gadgets whistle");
    assert_eq!(value(&session, "gadgets.whistles"), true);
    session.xdotool("key Delete");
    session.until(|session| !session.read(CONFIG).contains("whistles"));
    assert!(session.read(CONFIG).starts_with("# mine\n[hud]\nhints = false\n"));
}

#[test]
fn a_hidden_setting_has_no_row() {
    // Both of the gadgets' whistles match. Up from the search goes to the last row, which the hidden one would be.
    let mut session = at(with_gadgets(), "settings", "Settings");
    session.xdotool("key Return type whistle");
    session.xdotool("key Return Up Right");
    session.until(|session| session.read(CONFIG).contains("whistles"));
    assert_eq!(value(&session, "gadgets.whistles"), true);
    assert_eq!(value(&session, "gadgets.dog_whistles"), false);
}

#[test]
fn a_front_that_calls_the_developers_overlay_back_still_reaches_the_menus() {
    let mut session = Session::menu(with_gadgets().set("gadgets.chains=true").set("dev.always=true"));
    session.keys("Down Return", "showing Instant action");
    assert!(session.log().contains("the gadgets are in front"));
}

#[test]
fn resuming_or_watching_a_flight_whose_mod_is_gone_names_the_mod_and_its_version() {
    let sim = Sim::shipped("alley")
        .file("home/mods/flak/mod.toml", "id = 'flak'\nversion = '1.2.0'")
        .file("home/mods/flak/data/missions/alley.toml", "ship = [{ name = 'a', type = 'petrel', player = true }]");
    fs::create_dir(sim.path("home/replays")).unwrap();
    finish(sim.flight("sim", "--ticks 200 --record home/replays/000001-alley.replay")).exits(0);
    fs::remove_dir_all(sim.path("home/mods/flak")).unwrap();

    let mut session = Session::menu(sim);
    let plain = screenshot(&mut session);
    let message = "the main menu says: this flight was made with the mod \"flak\" 1.2.0";
    session.keys("Return", message);
    session.greet();
    // It stays while the player moves among the rows.
    session.xdotool("key Down Down Down Down Down Down");
    assert!(warning_pixels(&plain, FIRST_ROW) > 10, "the row says that it needs a mod before it is pressed");
    assert_eq!(warning_pixels(&plain, SIDE_PANEL), 0);
    assert!(warning_pixels(&screenshot(&mut session), SIDE_PANEL) > 30);

    session.keys("Return", "showing Replays");
    session.keys("Return", message);
}

const FIRST_ROW: [f64; 4] = [0.3, 0.26, 0.47, 0.32];
const SIDE_PANEL: [f64; 4] = [0.5, 0.15, 0.96, 0.35];

/// How many pixels of a part of the picture are of the red that warnings are written in.
fn warning_pixels(picture: &RgbImage, part: [f64; 4]) -> usize {
    let is_red = |&[red, green, blue]: &[f64; 3]| red > 90.0 && red > 1.7 * green && blue > 0.7 * green;
    region(picture, part).filter(is_red).count()
}

#[test]
fn a_profile_offers_to_clear_the_keys_that_hide_it_and_the_player_saves_their_own() {
    let config = "profile = ['low']\n[launch_yamato]\nsteam = 'soft'\n[sound]\nmusic = 17\n";
    let mut session = at(Sim::shipped("").file(CONFIG, config), "settings", "Settings");
    session.xdotool("key Down Right");
    session.until(|session| session.read(CONFIG).contains("original"));
    assert_eq!(value(&session, "launch_yamato.steam"), "soft");
    session.xdotool("key Down Return");
    session.until(|session| !session.read(CONFIG).contains("steam"));
    assert_eq!(value(&session, "launch_yamato.steam"), "original");

    session.xdotool("key Up Up Up Return type Mine/1");
    session.xdotool("key Return");
    session.until(|session| session.read(CONFIG).contains("mine_1"));
    fs::write(session.sim.path(CONFIG), "profile = ['mine_1']").unwrap();
    assert_eq!(value(&session, "launch_yamato.steam"), "original");
    assert_eq!(value(&session, "sound.music"), 17);
}

#[test]
fn a_control_is_rebound_by_pressing_it() {
    let mut session = at(Sim::shipped(""), "controls", "Controls");
    session.xdotool("key Down Return Return shift+k");
    session.until(|session| session.read(CONFIG).contains("[\"Shift+K\""));
    session.xdotool("key Up Return");
    session.until(|session| !session.read(CONFIG).contains("Shift+K"));
}

#[test]
fn a_gamepad_works_the_menus_and_binds_an_axis() {
    let script = "5 p plug pad, 5 p axis 4 -1, 5 p axis 5 -1, 50 p button 12 1, 70 p button 12 0, \
        100 p button 0 1, 150 p button 0 0, 200 p button 0 1, \
        250 p button 0 0, 300 p axis 2 -1, 350 p axis 2 0, 400 p button 1 1";
    let config = format!("[gadgets]\nscript = {:?}\n", script.split(", ").collect::<Vec<_>>());
    let sim = with_gadgets().file(CONFIG, config).env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let mut session = at(sim, "controls", "Controls");
    session.until(|session| session.read(CONFIG).contains("[\"-pad/rightx\""));
    session.hears("showing Controls");
}

#[test]
fn a_mod_adds_a_screen_whose_button_the_mouse_presses() {
    let mut session = Session::menu(with_gadgets());
    session.keys("Up Up Return", "showing Gadgets");
    // The first row is 137 of 720 down, and the window is 288 high.
    session.xdotool("search --name ^Sortie$ mousemove --window %1 60 55 click 1");
    session.hears("the gadgets' bell was pressed");
}

#[test]
fn a_mod_is_turned_off_and_the_game_starts_again_without_it() {
    let sim = Sim::shipped("").data("missions/extra.toml", "");
    let mut session = at(sim, "mods", "Mods");
    session.hears("first frame after");
    session.sim.run("sim extra --ticks 1").exits(0);
    session.keys("Down Down Down Return Up Up Up Return", "first frame after");
    session.sim.run("sim extra --ticks 1").exits(1).says(&["there is no mission"]);
}

#[test]
fn instant_action_flies_what_was_chosen_and_a_key_skips_its_launch() {
    let mut session = at(Sim::shipped(""), "instant", "Instant action");
    session.keys(
        "Down Return Right Down Left Escape Down Right Down Down Left Down Down Right Down Down Right Down Down Down Return",
        "instant-action.toml after",
    );
    let header = header(&session);
    assert_eq!(header["carried"]["player"]["type"], "tern");
    assert_eq!(header["carried"]["player"]["guns"].as_array().unwrap().len(), 4);
    assert_eq!(header["settings"]["damage.difficulty"], "hard");
    let mission = header["files"]["mission/instant-action.toml"].as_str().unwrap();
    assert!(mission.contains("Duel") && mission.contains("sovereign") && mission.contains("asteroids"));
    session.until(|session| session.read("home/replays/last.replay").contains("\"tick\":100,"));
    session.keys("space", "skipped to tick");
    session.keys("Escape", "showing Paused");
    session.keys("Down Return", "showing Restart?");
    session.keys("Return", "showing Paused");
    assert!(!session.sim.path("home/replays/000002-instant-action.replay").exists());
    session.keys("Return Down Return", "instant-action.toml after");
    session.sim.run("replay home/replays/000001-instant-action.replay --verify").exits(0);
}

#[test]
fn the_workshop_saves_an_ordinary_munition_that_fires_on_the_range() {
    let mut session = at(Sim::shipped(""), "workshop", "Workshop");
    session.keys("Return Down Down Down Right Up Up Up Return", "range.toml after");
    assert!(session.read("home/data/munitions/design_1.toml").contains("speed = 550"));
    session.keys("Escape", "showing Design 1");
    let Session { sim, .. } = session;
    sim.check("home/data/munitions/design_1.toml").exits(0);
    let sim = sim.file("carry.toml", "player.racks = ['design_1']").file("inputs", "50 launch_missile");
    sim.run("sim range --ticks 500 --carry carry.toml --inputs inputs --trace trace.jsonl").exits(0);
    let trace = fs::read_to_string(sim.path("trace.jsonl")).unwrap();
    assert!(trace.lines().any(|line| line.contains("\"burst\"") && line.contains("design_1")));
}

#[test]
fn every_trigger_and_action_that_the_workshop_offers_makes_a_usable_munition() {
    let mut session = at(Sim::shipped(""), "workshop", "Workshop");
    session.keys("Return Down Down Down Down Down Down Down Down Return", "showing Trigger and action");
    let offered = fs::read_to_string(root().join("data/menus/workshop.toml")).unwrap();
    for (role, way_there) in [("trigger", ""), ("action", "Down Down ")] {
        for step in 0..offered.matches(&format!("[[{role}]]")).count() {
            let before = session.read("home/data/munitions/design_1.toml");
            session.xdotool(&format!("key {}Right", if step == 0 { way_there } else { "" }));
            session.until(|session| session.read("home/data/munitions/design_1.toml") != before);
            assert_eq!(session.sim.check("home/data/munitions/design_1.toml").exits(0).stderr, "");
        }
    }
}

#[test]
fn the_gallery_shows_a_launch_and_comes_back() {
    let mut session = at(Sim::shipped(""), "gallery", "Gallery");
    session.keys("Right Down Return", "launch-badanov.toml after");
    session.keys("Escape", "showing Gallery");
    assert!(!session.sim.path("home/replays").exists());
}

#[test]
fn with_no_terminal_a_broken_config_is_shown_in_a_box_that_offers_the_defaults() {
    for (key, starts) in [("Return", true), ("Escape", false)] {
        let mut session = Session::bare(Sim::shipped("").file(CONFIG, "[hud\n"));
        session.hears("not valid TOML");
        // With no window manager, keys go to whatever is under the pointer.
        while session.game.0.try_wait().unwrap().is_none() && !session.log().contains("OpenGL") {
            session.xdotool(&format!("mousemove 640 260 key {key} sleep 0.2"));
        }
        if starts {
            session.hears("started without your settings and mods, because this is not valid TOML");
        }
        assert_eq!(session.log().contains("OpenGL"), starts);
        assert_eq!(session.read(CONFIG), "[hud\n");
    }
}

#[test]
fn instant_action_offers_no_sky_that_is_black_in_space() {
    let sim = Sim::shipped("").data("skies/a_day.toml", "stars = 0").data("skies/zenith.toml", "stars = 9");
    let mut session = at(sim, "instant", "Instant action");
    // Four of the game's own skies are for space. Going back from Halcyon, the third of them, comes round to the mod's.
    for (keys, sky) in [("", "halcyon"), ("Down Down Down Down Down Left Left Left Up Up Up Up Up ", "zenith")] {
        session.keys(&format!("{keys}Return"), "instant-action.toml after");
        let mission = header(&session)["files"]["mission/instant-action.toml"].to_string();
        assert!(mission.contains(sky), "{mission}");
        session.keys("Escape", "showing Paused");
        session.keys("Up Up Return", "showing Instant action");
    }
}

#[test]
fn typing_on_a_field_that_is_lit_fills_it_and_an_arrow_leaves_it() {
    let mut session = at(Sim::shipped(""), "enlist", "New pilot");
    session.xdotool("sleep 0.3 type Ada");
    session.keys("space B Up Return", "showing First flight");
    assert!(session.read("home/saves/pilot-1.json").contains("\"Ada B\""));
}

#[test]
fn a_volume_is_set_in_percent_on_the_page_of_sound() {
    let mut session = at(Sim::shipped(""), "settings", "Settings");
    session.keys("Down Down Down Down Down Return", "showing Sound");
    session.xdotool("key Left");
    session.until(|session| session.read(CONFIG).contains("master"));
    // One step is 5%, and 95% of 127 is 121.
    assert_eq!(value(&session, "sound.master"), 121);
}

#[test]
fn instant_action_offers_the_fleet_battle() {
    let mut session = at(Sim::shipped(""), "instant", "Instant action");
    session.keys("Up Return", "showing Ready-made fights");
    session.keys("Return", "missions/fleet-action.toml after");
}

#[test]
fn resetting_a_page_of_settings_asks_first() {
    let mut session = at(Sim::shipped("").file(CONFIG, "[weapons]\nlead_by_gun = false\n"), "settings", "Settings");
    session.keys("Up Up Return", "showing Advanced");
    session.keys("Up Return", "showing Weapons");
    session.keys("Up Return", "showing Reset these?");
    session.keys("Return", "showing Weapons");
    assert!(session.read(CONFIG).contains("lead_by_gun"));
    session.keys("Return Down Return", "showing Weapons");
    assert!(!session.read(CONFIG).contains("lead_by_gun"));
}

#[test]
fn a_white_ship_behind_the_rows_is_dimmed_as_far_as_their_right_edge() {
    let shot = |sim: Sim| {
        finish(sim.flight("shot", "--tick 1200 --size 640x360 --profile low --out a.png")).exits(0);
        image::open(sim.path("a.png")).unwrap().into_rgb8()
    };
    // The rows end 516 of 1280 across, and their text 14 before that.
    let brightest =
        |picture: &RgbImage| region(picture, [0.397, 0.23, 0.403, 0.8]).map(|[_, green, _]| green).fold(0.0, f64::max);
    assert!(brightest(&shot(Sim::shipped("title"))) > 150.0);
    // The dimmest text has 160 of green. Behind it, 55 leaves a contrast of 4.5 to 1.
    assert!(brightest(&shot(Sim::shipped("title").set("menus.screen=instant"))) < 55.0);
}
