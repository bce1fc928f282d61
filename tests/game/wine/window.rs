//! The game in a window, started as a player starts it.

use super::*;
use crate::session::Session;
use image::RgbImage;
use std::fs;

const SMALL: &str = "profile = 'low'\n[window]\nwidth = 640\nheight = 360\nframe_cap = 30\n";

/// A run whose `home` is the game's folder under `%APPDATA%`, with nothing there but this config.
fn with_usual_home(config: &str) -> Sim {
    let users = folder_in("WINEPREFIX").join("drive_c/users");
    let mut folders = fs::read_dir(users).unwrap().map(|user| user.unwrap().path());
    let home = folders.find(|user| !user.ends_with("Public")).unwrap().join("AppData/Roaming/sortie");
    let _ = fs::remove_dir_all(&home);
    fs::create_dir_all(&home).unwrap();
    let sim = on_windows(Sim::shipped(""));
    std::os::unix::fs::symlink(home, sim.path("home")).unwrap();
    sim.file("home/config.toml", config)
}

fn double_click(sim: Sim, arguments: &str) -> Session {
    restart_wine();
    Session::with(sim, |sim| probe_game(sim, "double-click", "sortie.exe", arguments))
}

/// Takes a picture of the whole display, and keeps it for a person to look at.
fn keep_frame(session: &Session, name: &str) -> RgbImage {
    let file = folder_in("WINDOWS_FRAMES").join(format!("{name}.png"));
    fs::create_dir_all(folder_in("WINDOWS_FRAMES")).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-y", "-f", "x11grab", "-draw_mouse", "0", "-i", &session.display, "-frames:v", "1"]).arg(&file);
    finish(ffmpeg).exits(0);
    image::open(file).unwrap().into_rgb8()
}

/// The size of the picture that the game is drawing.
fn size_drawn(session: &mut Session) -> (u32, u32) {
    session.xdotool("sleep 1 key F9");
    session.hears("screenshots\\");
    let newest = fs::read_dir(session.sim.path("home/screenshots")).unwrap().map(|file| file.unwrap().path()).max();
    image::image_dimensions(newest.unwrap()).unwrap()
}

/// Closes a window by its cross, and returns the game's exit status.
fn close(session: &mut Session, title: &str) -> Option<i32> {
    finish(probe(&session.sim, ["close-window", title])).exits(0);
    let status = session.game.0.wait().unwrap().code();
    restart_wine();
    status
}

fn wait_for_box(session: &Session, title: &str) {
    session.xdotool(&format!(
        "search --sync --onlyvisible --name ^{}$ windowfocus --sync sleep 1",
        title.replace(' ', ".")
    ));
}

#[test]
#[ignore = "it needs Wine"]
fn a_double_click_leads_through_the_menu_and_a_launch_and_the_windows_cross_ends_it_cleanly() {
    let mut session = double_click(with_usual_home(SMALL), "");
    session.greet();
    session.xdotool("sleep 2");
    keep_frame(&session, "1-menu");
    session.keys("Down Return", "showing Instant action");
    session.xdotool("sleep 1");
    keep_frame(&session, "2-instant-action");
    session.xdotool("key Return");

    let mut frames = Vec::new();
    for tick in [200, 600, 1000, 1500] {
        session.until(|session| session.read("home/replays/last.replay").contains(&format!("\"tick\":{tick},")));
        frames.push(keep_frame(&session, &format!("3-tick-{tick:04}")));
    }
    assert!(frames.windows(2).all(|pair| changed(&pair[0], &pair[1], WHOLE) > 20_000));
    assert_eq!(size_drawn(&mut session), (640, 360));
    session.xdotool("key F11");
    assert_eq!(size_drawn(&mut session), (1280, 720));
    keep_frame(&session, "4-full-screen");
    assert_eq!(close(&mut session, "Sortie"), Some(0));

    let here = Sim::shipped("").file("a.replay", session.read("home/replays/last.replay"));
    assert!(here.run("replay a.replay --verify").exits(0).json()["ticks"].as_u64() > Some(1500));
}

#[test]
#[ignore = "it needs Wine"]
fn on_a_display_scaled_by_half_again_the_game_draws_every_pixel() {
    let set_dots_an_inch = |dots: &str| {
        let mut registry = Command::new("wine");
        registry.args([
            "reg",
            "add",
            r"HKCU\Control Panel\Desktop",
            "/f",
            "/v",
            "LogPixels",
            "/t",
            "REG_DWORD",
            "/d",
            dots,
        ]);
        finish(registry).exits(0);
    };
    set_dots_an_inch("144");
    let mut session = double_click(with_usual_home(SMALL), "");
    session.greet();
    set_dots_an_inch("96");
    assert_eq!(size_drawn(&mut session), (960, 540));
    assert_eq!(close(&mut session, "Sortie"), Some(0));
}

#[test]
#[ignore = "it needs Wine"]
fn with_no_console_a_broken_config_a_wrong_argument_and_a_crash_are_each_told_in_a_box() {
    let mut session = double_click(with_usual_home("[window\n"), "");
    wait_for_box(&session, "Sortie cannot start");
    keep_frame(&session, "5-broken-config");
    assert_eq!(close(&mut session, "Sortie cannot start"), Some(1));

    let mut session = double_click(with_usual_home(""), "play launch-pood");
    wait_for_box(&session, "Sortie has stopped");
    keep_frame(&session, "6-wrong-argument");
    assert_eq!(close(&mut session, "Sortie has stopped"), Some(1));

    let sim = with_usual_home("misfit.fault = 'segfault'").plugin(&built_for_windows("fixture_misfit.dll"));
    let mut session = double_click(sim, "sim launch-pod");
    wait_for_box(&session, "Sortie has crashed");
    keep_frame(&session, "7-crash");
    assert_ne!(close(&mut session, "Sortie has crashed"), Some(0));
}
