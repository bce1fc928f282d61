//! The radio's queue, its chatter and the comms menu.

use crate::range::*;

/// A line that came on the air.
#[derive(Debug, PartialEq)]
pub struct Heard<'a> {
    pub tick: u64,
    pub speaker: &'a str,
    pub on: &'a str,
}

impl<'a> Heard<'a> {
    pub fn new(tick: u64, speaker: &'a str, on: &'a str) -> Self {
        Self { tick, speaker, on }
    }

    pub fn from_event(event: &'a Json) -> Self {
        Self::new(event["tick"].as_u64().unwrap(), event["speaker"].as_str().unwrap(), event["on"].as_str().unwrap())
    }
}

/// A munition that destroys a dummy with one hit.
pub const LETHAL: &str = "speed = 4000\n[damage]\nshield = 5000\nhull = 5000";

fn heard(run: &Run) -> Vec<Heard<'_>> {
    run.all("radio").map(Heard::from_event).collect()
}

fn occasions(run: &Run) -> Vec<&str> {
    heard(run).into_iter().map(|line| line.on).collect()
}

/// Adds `radio/test.toml`, with one line of 100 ticks on each occasion from `a` to `g`.
pub fn with_lines(sim: Sim) -> Sim {
    let line = |on| format!("{{ on = '{on}', text = 'Words', ticks = 100, voice = 'none' }},");
    let lines: String = "abcdefg".chars().map(line).collect();
    sim.data("radio/test.toml", format!("speaker = 'Tester'\nline = [{lines}]"))
}

/// Inputs that open the menu on a tick, and choose one row by its number on each tick after.
pub fn menu(tick: u32, rows: &[u32]) -> String {
    let mut inputs = format!("{tick} comms\n");
    for (tick, row) in (tick + 1..).zip(rows) {
        inputs += &format!("{tick} comms_{row}\n");
    }
    inputs
}

/// The player, two wingmen, a carrier, and two enemies out of everyone's way. The nearer is the target.
fn wing(script: &str, inputs: &str) -> Sim {
    let mate = |name: &str, x: f64| ship(name, "petrel", [x, 0.0, 0.0], "group = 'wing', order = 'stop'");
    let foe = |name: &str, z: f64| ship(name, "shrike", [0.0, 0.0, z], "side = 'hostile', order = 'stop'");
    let ships = [
        gunner("player = true, group = 'wing'"),
        mate("one", 3000.0),
        mate("two", -9000.0),
        foe("near", 120_000.0),
        foe("far", -140_000.0),
        ship("home", "meridian", [0.0, 3e5, 0.0], ""),
    ];
    range(&ships, &format!("allow_landing(false, 'home')\n{script}")).inputs(inputs).watch(&["one", "two", "near"])
}

/// A ship's order on a tick, followed by its target if it has one.
pub fn doing(run: &Run, ship: &str, tick: u32) -> String {
    let state = run.ship(ship).at(tick);
    let order = state.order.clone().unwrap_or_default();
    match &state.target {
        Some(target) => format!("{order} {target}"),
        None => order,
    }
}

#[test]
fn five_lines_wait_a_sixth_is_dropped_and_an_urgent_one_cuts_in() {
    let script = "for _, on in {'a', 'b', 'c', 'd', 'e', 'f'} do log(tostring(say('test.' .. on))) end \
        log(tostring(say_if_free('test.g'))) wait(200) say_now('test.g') wait_for_radio() log('free')";
    let run = with_lines(range(&[gunner("")], script)).run_to(1000);
    assert_eq!(run.logged(), ["true", "true", "true", "true", "true", "false", "false", "free"]);
    assert_eq!(run.texts("radio", "on"), [(0, "a"), (192, "b"), (200, "g"), (301, "c"), (493, "d"), (685, "e")]);
    assert_eq!(ticks(&run, "speech"), [92, 201, 393, 585, 777]);
}

#[test]
fn a_lost_ship_says_nothing_and_a_misspelt_line_is_named() {
    let run = with_lines(range(&[gunner("")], "say('test.a') say('test.b', 'gunner') destroy('gunner')")).run_to(500);
    assert_eq!(occasions(&run), ["a"]);
    let output = range(&[gunner("")], "say('overwatch.kil')").try_to(5);
    output.says(&["radio/overwatch.toml has no line on \"kil\"", "\"kill\""]);
    range(&[gunner("speaker = 'nobody'")], "").try_to(5).exits(1).says(&["radio/nobody.toml", "mission.toml:3"]);
}

#[test]
fn a_kill_is_remarked_on_once_in_600_ticks_unless_remarks_are_silenced() {
    let ships = [gunner("player = true"), enemy("a", 3000.0), enemy("b", 6000.0)];
    let two_kills = |first: &str| {
        let script = format!("{first} fire('gunner', 'test') wait(580) fire('gunner', 'test')");
        range(&ships, &script).munition("test", LETHAL).set("radio.rationed_remarks=false").run_to(1500)
    };
    let run = two_kills("");
    let speakers: Vec<&str> = heard(&run).iter().map(|line| line.speaker).collect();
    assert_eq!(run.all("destroyed").count(), 2);
    assert_eq!(speakers, ["Raider", "Lantern"]);
    assert_eq!(occasions(&run), ["dying", "kill"]);
    assert!(heard(&two_kills("generic_comms(false)")).is_empty());
}

#[test]
fn an_enemy_taunts_once_in_2000_ticks_unless_taunts_are_silenced() {
    let ships = [gunner("player = true"), enemy("foe", -3000.0)];
    let under_fire = |first: &str| {
        let script = format!("{first} for i = 1, 25 do fire('foe', 'test') wait(100) end");
        range(&ships, &script).munition("test", "[damage]\nshield = 1").set("radio.rationed_remarks=false")
    };
    let run = under_fire("").run_to(2600);
    let ticks = ticks(&run, "radio");
    assert_eq!(occasions(&run), ["taunt", "taunt"]);
    assert_eq!(ticks[1] - ticks[0], 2000);
    assert!(heard(&under_fire("taunts(false)").run_to(600)).is_empty());
}

#[test]
fn a_missile_brings_a_warning() {
    let ships = [gunner("player = true"), enemy("foe", -50_000.0)];
    let run = range(&ships, "fire('foe', 'seeker', 'gunner')").run_to(200);
    assert_eq!(occasions(&run), ["missile"]);
}

#[test]
fn a_jump_is_called_five_times_and_a_landing_every_4500_ticks() {
    let run = wing("offer_jump('home')", "").run_to(8200);
    assert_eq!(ticks(&run, "radio"), [0, 2000, 4000, 6000, 8000]);
    let run = wing("allow_landing(true)", "").run_to(4600);
    assert_eq!(heard(&run), [Heard::new(0, "Lantern", "land"), Heard::new(4500, "Lantern", "land")]);
}

#[test]
fn the_whole_wing_attacks_or_in_the_original_one_of_it() {
    for (setting, attackers) in [("radio.whole_wing=true", 2), ("radio.whole_wing=false", 1)] {
        let run = wing("", "10 comms\n20 comms_1\n30 comms_1\n40 comms_1").set(setting).run_to(400);
        let attacking = ["one", "two"].into_iter().filter(|ship| doing(&run, ship, 60) == "fight near");
        assert_eq!(attacking.count(), attackers);
        assert_eq!(run.texts("radio", "on"), [(40, "attack"), (341, "attack")]);
        assert_eq!(ticks(&run, "input_layer"), [10, 40]);
    }
}

#[test]
fn wingmen_back_off_cover_the_player_and_form_up() {
    let inputs = "10 wing_attack\n100 wing_back_off\n300 wing_help\n400 wing_form_up";
    let run = wing("wait(250) set_target('far', 'gunner')", inputs).run_to(500);
    let orders = [50, 150, 350, 450].map(|tick| doing(&run, "one", tick));
    assert_eq!(orders, ["fight near", "stop", "fight far", "formation"]);
}

#[test]
fn a_named_wingman_reports_and_one_who_is_busy_or_already_at_it_only_answers() {
    let run = wing("", &(menu(10, &[1, 3, 6]) + &menu(700, &[1, 3, 5]))).run_to(1100);
    let expected = [
        Heard::new(13, "You", "status"),
        Heard::new(264, "Wren", "status_good"),
        Heard::new(703, "You", "back_off"),
        Heard::new(1004, "Wren", "already"),
    ];
    assert_eq!(heard(&run), expected);

    let run = wing("do_not_disturb('two', true)", &menu(10, &[1, 3, 1])).run_to(400);
    assert_eq!(occasions(&run), ["attack", "busy"]);
    assert_eq!(doing(&run, "two", 100), "stop");
}

#[test]
fn the_carrier_answers_requests_to_land_and_for_backup() {
    // The carrier's page is reached by the gamepad's keys.
    let request = |tick: u32, row: u32| {
        format!("{tick} comms\n{} comms_next\n{} comms_choose\n{} comms_{row}\n", tick + 1, tick + 2, tick + 3)
    };
    let script = "generic_comms(false) offer_backup(true) wait(3000) allow_landing(true)";
    let inputs = [request(10, 1), request(1000, 2), request(2000, 2), request(3100, 1)];
    let run = wing(script, &inputs.concat()).run_to(3500);
    assert_eq!(
        occasions(&run),
        ["land", "landing_refused", "backup", "backup", "backup", "backup_refused", "land", "landing_good"]
    );
    assert_eq!(ticks(&run, "backup"), [1003]);
    assert_eq!(heard(&run)[1], Heard::new(314, "Meridian flight control", "landing_refused"));
}

#[test]
fn a_taunted_fighter_turns_on_the_player() {
    let run = wing("", &menu(10, &[3, 4])).run_to(400);
    assert_eq!(doing(&run, "near", 50), "fight gunner");
    assert_eq!(occasions(&run)[..2], ["taunt_4", "provoked"]);
}

#[test]
fn an_idle_menu_closes_after_1500_ticks() {
    let run = wing("", "500 comms").run_to(2100);
    assert_eq!(ticks(&run, "input_layer"), [500, 2000]);
}

#[test]
fn wingmen_call_their_kills_and_their_loss_is_mourned() {
    let ships = [
        gunner("player = true, group = 'wing'"),
        ship("mate", "dummy", [9000.0, 0.0, 0.0], "group = 'wing'"),
        ship("foe", "dummy", [9000.0, 0.0, 3000.0], "side = 'hostile'"),
    ];
    let run = |setting: &str| {
        let sim = range(&ships, "fire('mate', 'test') wait(600) destroy('mate')");
        sim.munition("test", LETHAL).set(setting).run_to(1200)
    };
    assert_eq!(occasions(&run("radio.wing_chatter=true")), ["kill", "dying", "wingman_lost"]);
    assert_eq!(occasions(&run("radio.wing_chatter=false")), ["dying", "wingman_lost"]);
}

/// How many times a wingman is praised.
const PRAISES: u32 = 24;

/// Praises a wingman who has these answers, and gives each answer that is heard.
fn answers_to_praise(answers: &[&str], setting: &str) -> Vec<String> {
    let line = |text: &&str| format!("{{ on = 'praise', text = '{text}', ticks = 10 }},");
    let lines: String = answers.iter().map(line).collect();
    let ships = [
        gunner("player = true, group = 'wing'"),
        ship("mate", "dummy", [9000.0, 0.0, 0.0], "group = 'wing', speaker = 'mate'"),
    ];
    let inputs: String = (0..PRAISES).map(|count| menu(10 + 500 * count, &[1, 2, 7])).collect();
    let sim = range(&ships, "").data("radio/mate.toml", format!("speaker = 'Mate'\nline = [{lines}]"));
    let run = sim.inputs(&inputs).set("radio.rationed_remarks=false").set(setting).run_to(500 * PRAISES);
    let said = run.all("radio").filter(|line| line["speaker"] == "Mate");
    let said: Vec<String> = said.map(|line| line["text"].as_str().unwrap().to_owned()).collect();
    assert_eq!(said.len(), PRAISES as usize);
    said
}

fn repeats(said: &[String]) -> usize {
    said.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

#[test]
fn with_fresh_lines_chatter_never_says_a_line_twice_in_a_row_and_without_them_it_does() {
    let answers = ["Thanks", "Cheers", "Noted"];
    let fresh = answers_to_praise(&answers, "radio.fresh_lines=true");
    assert_eq!(repeats(&fresh), 0, "{fresh:?}");
    for answer in answers {
        assert!(fresh.iter().any(|said| said == answer), "{fresh:?}");
    }
    // A fair pick of three would go 24 times without a repeat once in 11,000.
    assert!(repeats(&answers_to_praise(&answers, "radio.fresh_lines=false")) > 0);
}

#[test]
fn with_fresh_lines_a_pilots_only_line_is_still_said_every_time() {
    assert_eq!(repeats(&answers_to_praise(&["Thanks"], "radio.fresh_lines=true")), PRAISES as usize - 1);
}

#[test]
fn a_flight_from_before_fresh_lines_verifies_with_their_former_value_and_departs_with_them() {
    let recorded = std::fs::read_to_string(root().join("released/0.1.0-flights/replays/convoy.replay")).unwrap();
    let with_the_key = recorded.replacen("\"settings\":{", "\"settings\":{\"radio.fresh_lines\":true,", 1);
    assert!(!recorded.contains("fresh_lines"));
    let sim = Sim::shipped("").file("recorded.replay", recorded).file("altered.replay", with_the_key);

    assert_eq!(sim.run("config show --json").json()["radio.fresh_lines"]["value"], true);
    sim.run("replay recorded.replay --verify").exits(0);
    sim.run("replay altered.replay --verify").exits(1).says(&["departs from the recording"]);
}

#[test]
fn every_shipped_line_has_its_recording() {
    for file in std::fs::read_dir(root().join("data/radio")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let voices: Vec<&str> = text.split("voice = \"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert_eq!(voices.len(), text.matches("text = ").count());
        for voice in voices {
            assert!(root().join(format!("data/voices/{voice}.ogg")).exists(), "{voice}");
        }
    }
}
