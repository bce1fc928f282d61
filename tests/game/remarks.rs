//! How the radio rations its remarks, what it tells of a battle, and who speaks.

use crate::{
    radio::{LETHAL, menu},
    range::*,
};
use std::collections::BTreeSet;

/// A file in which there is a line of 100 ticks for each of these occasions. An occasion may come several times.
fn speaker(name: &str, occasions: &[&str]) -> String {
    let line = |(index, on)| format!("{{ on = '{on}', text = '{name} {index}', ticks = 100 }},");
    format!("speaker = '{name}'\nline = [{}]", occasions.iter().enumerate().map(line).collect::<String>())
}

fn said<'a>(run: &'a Run, field: &str) -> Vec<&'a str> {
    run.all("radio").map(|line| line[field].as_str().unwrap()).collect()
}

fn distinct(texts: &[&str]) -> usize {
    BTreeSet::from_iter(texts).len()
}

/// The player destroys a row of enemies, one in so many ticks. They have two cries, and the controller three praises.
fn killing_spree(kills: u32, interval: u32, setting: &str) -> Run {
    let mut ships = vec![gunner("player = true")];
    ships.extend((1..=kills).map(|number| enemy(&format!("foe{number}"), 3000.0 * f64::from(number))));
    let script = format!("for i = 1, {kills} do fire('gunner', 'test') wait({interval}) end");
    let sim = range(&ships, &script)
        .munition("test", LETHAL)
        .data("radio/raider.toml", speaker("Foe", &["dying"; 2]))
        .data("radio/overwatch.toml", speaker("Control", &["kill"; 3]));
    let run = sim.set(setting).run_to(kills * interval);
    assert_eq!(run.all("destroyed").count(), kills as usize);
    run
}

#[test]
fn a_rationed_remark_is_made_once_and_then_there_is_silence() {
    let run = killing_spree(12, 2100, "radio.rationed_remarks=true");
    let texts = said(&run, "text");
    assert_eq!((texts.len(), distinct(&texts)), (5, 5), "{texts:?}");
    assert_eq!(said(&killing_spree(12, 2100, "radio.rationed_remarks=false"), "text").len(), 24);
}

#[test]
fn rationed_small_talk_is_one_line_in_2000_ticks() {
    // Of kills 700 apart, it is the first, the fourth and the seventh.
    let run = killing_spree(7, 700, "radio.rationed_remarks=true");
    let turns: Vec<u64> = ticks(&run, "radio").iter().map(|tick| tick / 700).collect();
    assert_eq!(turns, [0, 3, 6]);
}

#[test]
fn an_answer_and_a_warning_are_given_again_once_all_their_lines_are_used() {
    let ships = [
        gunner("player = true, group = 'wing'"),
        ship("mate", "dummy", [9000.0, 0.0, 0.0], "group = 'wing', speaker = 'mate'"),
    ];
    let inputs: String = (0..8).map(|count| menu(10 + 1000 * count, &[1, 2, 7])).collect();
    let sim = range(&ships, "").data("radio/mate.toml", speaker("Mate", &["praise"; 6]));
    let run = sim.inputs(&inputs).set("radio.rationed_remarks=true").run_to(8000);
    let answers: Vec<&str> = said(&run, "text").into_iter().filter(|text| text.starts_with("Mate")).collect();
    assert_eq!((answers.len(), distinct(&answers[..6])), (8, 6), "{answers:?}");

    let ships = [gunner("player = true"), enemy("foe", -50_000.0)];
    let sim = range(
        &ships,
        "set_invulnerable('gunner', true) for i = 1, 2 do fire('foe', 'seeker', 'gunner') wait(4100) end",
    );
    let run = sim.data("radio/overwatch.toml", speaker("Control", &["missile"])).run_to(4300);
    assert_eq!(said(&run, "on")[..2], ["missile", "missile"]);
}

/// A still enemy, so far ahead of the origin.
fn foe(name: &str, kind: &str, z: f64, keys: &str) -> String {
    ship(name, kind, [0.0, 0.0, z], &format!("side = 'hostile', order = 'stop', {keys}"))
}

#[test]
fn each_type_of_enemy_is_explained_once_when_it_is_first_near() {
    let ships = [
        gunner("player = true"),
        foe("first", "wasp", 50_000.0, "speaker = ''"),
        foe("second", "wasp", 60_000.0, "speaker = ''"),
        foe("heavy", "brute", 70_000.0, "speaker = ''"),
        foe("distant", "harrier", 200_000.0, "speaker = ''"),
        ship("ours", "vulture", [9000.0, 0.0, 0.0], "side = 'friendly', order = 'stop'"),
    ];
    let run = |script, setting| range(&ships, script).set(setting).run_to(3000);
    let explained = run("", "radio.battle_calls=true");
    assert_eq!(explained.texts("radio", "on"), [(300, "met_wasp"), (1800, "met_brute")]);
    assert!(said(&run("", "radio.battle_calls=false"), "on").is_empty());
    assert!(said(&run("generic_comms(false)", "radio.battle_calls=true"), "on").is_empty());
}

#[test]
fn an_ace_is_heard_arriving_hurt_and_dying_whoever_kills_them() {
    let ships = [gunner("player = true"), foe("ace", "dummy", 30_000.0, "speaker = 'tithe'")];
    // A dummy has 59 of shield and 59 of armour.
    let script =
        "wait(2000) hurt('ace', 70) wait(1000) hurt('ace', 35) wait(1000) hurt('ace', 1) wait(1000) destroy('ace')";
    let run = range(&ships, script).run_to(6000);
    assert_eq!(said(&run, "on"), ["arrive", "ace", "hurt", "dying", "ace_kill"]);
    assert_eq!(said(&run, "speaker"), ["Tithe", "Lantern", "Tithe", "Tithe", "Lantern"]);
    assert_eq!(ticks(&run, "radio")[2] / 1000, 3);
}

#[test]
fn a_giants_death_is_good_news_to_one_seat_and_bad_to_another() {
    let ships = [
        gunner("player = true"),
        ship("rival", "dummy", [0.0, 4e5, 0.0], "player = true, side = 'hostile'"),
        ship("giant", "marauder", [9e5, 0.0, 0.0], "side = 'hostile', order = 'stop'"),
    ];
    let run = range(&ships, "wait(100) destroy('giant')").seats(2).run_to(1000);
    let heard: Vec<_> = run.all("radio").map(|line| (line["seat"].as_u64(), line["on"].as_str())).collect();
    assert_eq!(heard, [(Some(0), Some("giant_kill")), (Some(1), Some("giant_lost"))]);
}

/// What is said when a silent ship of some side, behind the player, fires a munition at them.
fn calls_on(side: &str, munition: &str) -> Vec<String> {
    let shooter = ship("shooter", "dummy", [0.0, 0.0, -9000.0], &format!("side = '{side}', speaker = ''"));
    let script = format!("wait(10) fire('shooter', '{munition}', 'gunner')");
    let sim = range(&[gunner("player = true"), shooter], &script);
    let run = sim.data("radio/overwatch.toml", speaker("Control", &["torpedoes", "flak"])).run_to(300);
    said(&run, "on").into_iter().map(String::from).collect()
}

#[test]
fn an_enemys_torpedoes_and_flak_are_called_and_a_friends_are_not() {
    for (munition, call) in [("torpedo", "torpedoes"), ("flak", "flak")] {
        assert_eq!(calls_on("hostile", munition), [call]);
        assert!(calls_on("friendly", munition).is_empty(), "{munition}");
    }
    assert!(calls_on("hostile", "laser").is_empty());
}

#[test]
fn a_beam_that_charges_at_the_player_is_called_at_once() {
    // The player is above the giant, where its small beam bears.
    let giant = ship("giant", "marauder", [0.0, 15_000.0, 12_000.0], "side = 'hostile', order = 'stop'");
    let ships = [gunner("player = true"), giant];
    let sim = range(&ships, "set_invulnerable('gunner', true)");
    let run = sim.data("radio/overwatch.toml", speaker("Control", &["beam", "beam_on_you"])).run_to(1500);
    assert_eq!(said(&run, "on"), ["beam_on_you"]);
    assert!(ticks(&run, "radio")[0] - ticks(&run, "beam_charging")[0] <= 1);
}

#[test]
fn six_wingmen_and_six_raiders_each_have_words_of_their_own() {
    let mut ships = vec![gunner("player = true, group = 'wing'")];
    for number in 1..=6 {
        ships.push(ship(&format!("mate{number}"), "dummy", [9000.0 * f64::from(number), 0.0, 0.0], "group = 'wing'"));
    }
    let script = "for i = 1, 6 do destroy('mate' .. i) wait(1500) end";
    let run = range_with("controller = ''", &ships, script).run_to(9000);
    assert_eq!(said(&run, "speaker"), ["Tinker", "Wren", "Bishop", "Ledger", "Mule", "Sprat"]);

    let mut ships = vec![gunner("player = true")];
    ships.extend((1..=6).map(|number| enemy(&format!("foe{number}"), 3000.0 * f64::from(number))));
    let script = "for i = 1, 6 do fire('gunner', 'test') wait(2100) end";
    let mut sim = range_with("controller = ''", &ships, script).munition("test", LETHAL);
    for file in ["raider_2", "raider_3", "raider_4", "raider_5", "raider_6"] {
        sim = sim.data(&format!("radio/{file}.toml"), speaker(file, &["dying"]));
    }
    let run = sim.set("radio.rationed_remarks=false").run_to(12_600);
    assert_eq!(distinct(&said(&run, "speaker")), 6);
}

#[test]
fn a_cutscene_has_the_scripts_lines_and_no_others() {
    let heard = |cut: &str| {
        let script = format!("{cut} wait(10) fire('foe', 'seeker', 'gunner') wait(400) say('overwatch.story')");
        let sim = range(&[gunner("player = true"), enemy("foe", -50_000.0)], &script);
        let run = sim.data("radio/overwatch.toml", speaker("Control", &["missile", "story"])).run_to(900);
        said(&run, "on").join(" ")
    };
    assert_eq!([heard(""), heard("show_ship('foe', 800)")], ["missile story", "story"]);
}
