//! A gun-heat rule with its key, switch, setting, gauge and page, in the mod beside this file.

use super::*;
use crate::session::Session;

fn with_gun_heat(sim: Sim) -> Sim {
    let folder = root().join("tests/game/luau_extensions/gun_heat");
    let files = [
        "declarations/gun_heat.toml",
        "scripts/every_mission/gun_heat.luau",
        "hud/heat.luau",
        "hud/gun_heat.toml",
        "pages/gun_heat.luau",
    ];
    files.into_iter().fold(sim, |sim, path| sim.data(path, std::fs::read(folder.join("data").join(path)).unwrap()))
}

fn firing() -> Sim {
    with_gun_heat(Sim::mission(PAIR)).inputs("10 fire_guns 1")
}

/// The length of the first silence of over 40 ticks between a ship's shots, and how many shots came before it.
fn first_jam(run: &Run, ship: &str) -> Option<(u32, usize)> {
    let ticks = run.ship(ship).ticks_of("fired");
    let before = ticks.windows(2).position(|pair| pair[1] - pair[0] > 40)?;
    Some((ticks[before + 1] - ticks[before], before + 1))
}

#[test]
fn the_mod_passes_a_strict_check() {
    Sim::shipped("").check_strictly(root().join("tests/game/luau_extensions/gun_heat").to_str().unwrap()).exits(0);
}

#[test]
fn guns_jam_for_400_ticks_after_about_16_shots_or_after_4_at_four_times_the_heat() {
    let (_, run) = recorded(firing(), 600);
    let (silence, shots) = first_jam(&run, "you").unwrap();
    // The rule hears a shot on the next tick, guns fire on every fourth, and they cool a little meanwhile.
    assert!((401..=404).contains(&silence) && (16..=20).contains(&shots), "{silence} {shots}");
    assert_eq!(first_jam(&firing().set("gun_heat.scale=4").run_to(600), "you").unwrap().1, 4);
}

#[test]
fn the_switch_and_original_each_turn_the_rule_off() {
    for flags in ["--set gun_heat.overheats=false", "--set gun_heat.behaviour=original"] {
        let run = firing().flags(flags).run_to(250);
        assert!(run.ship("you").ticks_of("fired").iter().any(|&tick| tick > 200), "{flags}");
    }
    assert!(firing().run_to(250).ship("you").ticks_of("fired").iter().all(|&tick| tick < 200));
    assert_eq!(firing().run("--original config show --json").json()["gun_heat.overheats"]["value"], false);
}

#[test]
fn a_players_key_vents_their_own_guns_alone() {
    let inputs = ["10 fire_guns 1", "10 fire_guns 1\n200 vent_guns"];
    let (_, run) = recorded(with_gun_heat(Sim::mission(TWO_PLAYERS)).seats(2).seat_inputs(&inputs), 300);
    let first_after_jam = |ship: &str| run.ship(ship).ticks_of("fired").into_iter().find(|&tick| tick > 200);
    // The press is heard on tick 201, and venting takes 50 ticks.
    assert_eq!([first_after_jam("a1"), first_after_jam("a2")], [None, Some(252)]);
}

#[test]
fn the_gauge_shows_the_heat_of_the_player_at_this_machine() {
    let seen = |seat: usize, look: &str| {
        let sim = with_gun_heat(Sim::mission(TWO_PLAYERS)).seats(2).seat_inputs(&["", "10 fire_guns 1"]);
        frame(&sim.seen_from(seat).set(&format!("gun_heat.gauge={look}")), 150)
    };
    // The left half of the bar, which is 80 units below the middle of a frame 600 high.
    let bar = [0.47, 0.635, 0.5, 0.643];
    let [cool, jammed] = [0, 1].map(|seat| mean(&seen(seat, "bar"), bar));
    assert!(jammed[0] > 200.0 && cool[0] < 100.0, "{cool:?} {jammed:?}");
    assert!(mean(&seen(1, "none"), bar)[0] < 150.0);
}

#[test]
fn the_page_changes_a_setting_with_its_row_and_with_its_button() {
    let mut session = Session::bare(with_gun_heat(Sim::shipped("")).set("menus.screen=gun_heat"));
    session.wait_for_screen("Gun heat");
    session.xdotool("key Right");
    session.until(|session| session.read("home/config.toml").contains("overheats = false"));
    session.xdotool("key Right");
    session.until(|session| session.read("home/config.toml").contains("overheats = true"));
    session.xdotool("key Down Down Down Return");
    session.until(|session| session.read("home/config.toml").contains("scale = 2"));
}

#[test]
fn the_settings_screen_has_the_switch() {
    let mut session = Session::bare(with_gun_heat(Sim::shipped("")).set("menus.screen=settings"));
    session.wait_for_screen("Settings");
    session.xdotool("key Return type overheats");
    session.xdotool("key Return Down Right");
    session.until(|session| session.read("home/config.toml").contains("overheats = false"));
}

#[test]
fn the_key_works_in_the_window_once_it_is_bound_to_another() {
    let sim = with_gun_heat(Sim::mission(PAIR)).set("bindings.vent_guns=Ctrl+U");
    let mut session = Session::start(sim, "--size 160x90");
    session.focus();
    session.act("key ctrl+u");
    session.xdotool("key ctrl+q");
    assert_eq!(session.finish().ship("you").all("action_pressed").count(), 1);
}
