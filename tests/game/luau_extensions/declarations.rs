//! Settings, switches and actions that a file declares, and the values that scripts publish.

use super::*;

const FILE: &str = "declarations/trial.toml";

fn setting(keys: &str) -> String {
    format!("[[setting]]\nname = 'level'\nhelp = 'A level.'\n{keys}\n")
}

fn declaring(keys: &str, script: &str) -> Sim {
    Sim::scripted(TWO_PLAYERS, script).data(FILE, setting(keys))
}

fn reading(keys: &str) -> Sim {
    declaring(keys, "log(setting('trial.level'))")
}

#[test]
fn a_profile_the_environment_and_a_flag_each_lie_over_the_last() {
    let sim = reading("default = 1\nmin = 0\nmax = 9");
    assert_eq!(sim.run_to(1).logged(), ["1"]);
    let sim = sim.file("home/profiles/mine.toml", "trial.level = 2.5").flags("--profile mine");
    assert_eq!(sim.run_to(1).logged(), ["2.5"]);
    let sim = reading("default = 1\nmin = 0\nmax = 9").env("SORTIE_TRIAL__LEVEL", "3");
    assert_eq!(sim.run_to(1).logged(), ["3"]);
    let sim = sim.set("trial.level=4");
    assert_eq!(sim.run_to(1).logged(), ["4"]);
    sim.set("trial.level=10").try_to(1).exits(1).says(&["10 is out of range for trial.level"]);
}

#[test]
fn a_fix_follows_fixes_and_an_improvement_follows_behaviour() {
    for (is_fix, flag, level) in
        [(true, "fixes=false", "old"), (false, "fixes=false", "new"), (false, "behaviour=original", "old")]
    {
        let sim = reading(&format!("default = 'new'\noriginal = 'old'\nchoices = ['old', 'new']\nfix = {is_fix}"));
        assert_eq!(sim.set(flag).run_to(1).logged(), [level], "{is_fix} {flag}");
    }
}

#[test]
fn a_recording_keeps_its_value_and_gives_a_newer_setting_its_former_one() {
    let script = "move_by('a1', setting('trial.level'), 0, 0)";
    let (sim, _) = recorded(declaring("default = 1", script).file("home/config.toml", "trial.level = 700"), 5);
    let sim = sim.file("home/config.toml", "trial.level = 9");
    sim.run("replay flight.replay --verify").exits(0);

    let text = std::fs::read_to_string(sim.path("flight.replay")).unwrap();
    let (header, rest) = text.split_once('\n').unwrap();
    let mut header: Json = serde_json::from_str(header).unwrap();
    assert_eq!(header["settings"].as_object_mut().unwrap().remove("trial.level"), Some(700.0.into()));
    let sim = sim.file("flight.replay", format!("{header}\n{rest}"));
    sim.run("replay flight.replay --verify").exits(1);
    sim.data(FILE, setting("default = 1\nformerly = 700")).run("replay flight.replay --verify").exits(0);
}

#[test]
fn each_seat_has_its_own_value_of_a_personal_setting() {
    let script = "for _, ship in members('players') do log(setting('trial.level', ship)) end";
    let sim = declaring("default = 1\npersonal = true", script).seats(2).flight_flags("--set-seat 1:trial.level=5");
    assert_eq!(recorded(sim, 1).1.logged(), ["1", "5"]);
    reading("default = 1\npersonal = true").run_to(1).assert_warned("each player has a trial.level of their own");
}

#[test]
fn the_simulation_cannot_read_a_setting_that_recordings_leave_out() {
    let run = reading("default = 1\npresentation = true").run_to(1);
    run.assert_warned("the simulation cannot read it");
    assert!(run.logged().is_empty());
}

#[test]
fn a_file_with_a_mistake_fails_a_check_at_its_line_and_is_left_out_of_a_flight() {
    let action = |keys: &str| format!("[[action]]\nname = 'go'\nhelp = 'Go'\n{keys}");
    for (text, said, line) in [
        (setting("default = 12\nmax = 9"), "12 is out of range", 4),
        (setting("default = 1.5\nwhole = true"), "level cannot be 1.5", 4),
        (setting("default = true\noriginal = 0"), "level cannot be 0", 5),
        (setting("default = 'c'\nchoices = ['a', 'b']"), "is not a choice", 4),
        (setting("default = [1]"), "cannot be a list", 4),
        (setting("default = true\nmin = 1"), "only for a setting whose default is a number", 2),
        (setting("default = 1\nmaxx = 1"), "did you mean \"max\"?", 5),
        (setting("default = 1") + &setting("default = 2"), "\"level\"", 6),
        (setting("default = 1").replace("'level'", "'enabled'"), "keeps the name", 2),
        (setting("default = 1").replace("'level'", "'a.b'"), "cannot be the name", 2),
        (action("keys = ['Ctrl+Nope']"), "Nope", 4),
    ] {
        let sim = Sim::mission(PAIR).data(FILE, text);
        sim.check(MOD).exits(1).says(&[said, &format!("trial.toml:{line}:")]);
        assert!(sim.run("config show --json").exits(0).says(&[said]).json().get("trial.level").is_none());
    }
    let of_a_plugin = Sim::mission(PAIR).data("declarations/hud.toml", setting("default = 1"));
    of_a_plugin.check(MOD).exits(1).says(&["the section hud"]);
}

#[test]
fn no_damage_to_a_file_keeps_the_game_from_starting() {
    let whole = setting("default = 2\noriginal = 1\nmin = 0\nmax = 9")
        + "[[action]]\nname = 'go'\nhelp = 'Go'\nkeys = ['Ctrl+K']";
    let mut chance = draws(19).map(|draw| draw as usize);
    let mut sim = Sim::shipped("");
    for number in 0..150 {
        let mut text = whole.clone().into_bytes();
        let [place, letter] = [(); 2].map(|()| chance.next().unwrap());
        text[place % whole.len()] = b"=[]'-.0 \n#e\xff"[letter % 12];
        sim = sim.data(&format!("declarations/trial{number}.toml"), text);
    }
    sim.run("--original config show --json").exits(0).json();
}

#[test]
fn a_check_finds_a_misspelt_setting_or_action() {
    let script = "log(setting('trial.levle'))\nlog(is_held('goo', 'players'))";
    let sim = Sim::shipped("").data(FILE, setting("default = 1") + "[[action]]\nname = 'go'\nhelp = 'Go'");
    let said = ["did you mean \"trial.level\"?", "rule.luau:1:", "declares the action \"goo\"", "rule.luau:2:"];
    sim.data("scripts/every_mission/rule.luau", script).check(MOD).exits(1).says(&said);
}

#[test]
fn a_key_that_another_action_has_is_warned_of() {
    let sim = Sim::mission(PAIR).data(FILE, "[[action]]\nname = 'go'\nhelp = 'Go'\nkeys = ['F1']");
    sim.run_to(1).assert_warned("\"F1\" is bound to both go and");
}

#[test]
fn a_key_is_held_for_its_own_seat_until_it_is_let_go() {
    let script = "for _ = 1, 3 do log(`{is_held('go', 'a1')} {is_held('go', 'a2')}`) wait(20) end";
    let sim = Sim::scripted(TWO_PLAYERS, script).data(FILE, "[[action]]\nname = 'go'\nhelp = 'Go'");
    let (_, run) = recorded(sim.seats(2).seat_inputs(&["", "10 go 1\n30 go 0"]), 50);
    assert_eq!(run.logged(), ["false false", "false true", "false false"]);
    assert_eq!(run.ship("a2").ticks_of("action_pressed"), [10]);
}

#[test]
fn a_published_value_belongs_to_its_ship_is_hashed_and_goes_with_the_ship() {
    let script = "publish('n', 1) publish('n', { 2, 3 }, 'other')
        print(published('n'), published('n', 'other')[2], published('n', 'you'))
        publish('n', nil) remove('other') wait(2)
        print(published('n'), published('n', 'other'))";
    assert_eq!(Sim::scripted(PAIR, script).run_to(5).logged(), ["1 3 nil", "nil nil"]);
    let hash = |value: u32| Sim::scripted(PAIR, &format!("publish('n', {value})")).run_to(5).hash().to_owned();
    assert_ne!(hash(1), hash(2));
}
