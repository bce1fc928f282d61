//! `sortie check`, and what is said of a munition that cannot work.

use crate::range::*;

fn checked(keys: &str) -> Output {
    Sim::shipped("")
        .file("my bomb.toml", format!("speed = 1\nlife = 9\n{keys}"))
        .file("shard.toml", SHARD)
        .check("my bomb.toml")
}

const SHARD: &str =
    "speed = 1\nlife = 1\n[[block]]\nname = 'a'\non = [{ trigger = 'time', action = 'spawn', munition = 'My Bomb' }]";

#[test]
fn an_unknown_trigger_or_action_is_refused_with_its_line_and_the_nearest_name() {
    checked(&block("{ trigger = 'proximty', action = 'explode' }")).exits(1).says(&[
        "my bomb.toml:5:19",
        "the trigger \"proximty\"",
        "did you mean \"proximity\"",
    ]);
    checked(&block("{ trigger = 'time', action = 'explod' }"))
        .exits(1)
        .says(&["my bomb.toml:5:", "did you mean \"explode\""]);
    checked(&block("{ trigger = 'distance', action = 'unweld' }"))
        .exits(1)
        .says(&["my bomb.toml:5:", "beyond is missing"]);
    checked(&block("{ trigger = 'speed', action = 'unweld' }")).exits(1).says(&["my bomb.toml:5:", "no limit"]);
}

#[test]
fn a_block_that_spawns_itself_is_refused_however_long_the_way_round() {
    let spawning =
        |child: &str| checked(&block(&format!("{{ trigger = 'time', action = 'spawn', munition = '{child}' }}")));
    spawning("my bomb").exits(1).says(&["my bomb.toml:5:", "without end: my bomb, which spawns my bomb"]);
    spawning("shard").exits(1).says(&["shard.toml:5:", "my bomb, which spawns shard, which spawns My Bomb"]);
    spawning("lazer").exits(1).says(&["my bomb.toml:5:", "did you mean \"laser\""]);
    assert!(spawning("laser").exits(0).stdout.contains("usable munition"));
}

#[test]
fn blocks_must_be_named_apart_and_joined_and_not_too_many() {
    checked("block = [{ name = 'a' }, { name = 'A' }]").exits(1).says(&["toml:3:", "already a block"]);
    checked("block = [{ name = 'a' }, { name = 'b' }]")
        .exits(1)
        .says(&["nothing joins the block \"b\"", "welds = [\"a\"]"]);
    checked("block = [{ name = 'fuse' }, { name = 'b', welds = ['fuze'] }]").exits(1).says(&["did you mean \"fuse\""]);
    let chain =
        |count: u32| (1..count).map(|at| format!("{{ name = 'b{at}', welds = ['b{}'] }},", at - 1)).collect::<String>();
    checked(&format!("block = [{{ name = 'b0' }}, {}]", chain(64))).exits(0);
    checked(&format!("block = [{{ name = 'b0' }}, {}]", chain(65))).exits(1).says(&["may have 64 blocks"]);
    checked(&block(&"{ trigger = 'time', action = 'impulse' },".repeat(257)))
        .exits(1)
        .says(&["may have 256 reactions"]);
}

#[test]
fn a_ships_or_a_reserves_fault_is_found_and_a_strange_file_is_not_guessed_at() {
    let checked = |text: &str| Sim::shipped("").file("it.toml", text).check("it.toml").exits(1);
    checked("base = 'petrel'\n[weapons]\nracks = ['seker']").says(&["it.toml:3:", "did you mean \"seeker\""]);
    checked("[[ship]]\nname = 'a'\ntype = 'petrel'\nreserve = true\nracks = ['laser']")
        .says(&["it.toml:5:", "does not fit a rack"]);
    for class in ["fighter.", "ｆｉｇｈｔｅｒ"] {
        checked(&format!("base = 'petrel'\nclass = '{class}'")).says(&["it.toml:2:", "not a plain word"]);
    }
    checked("title = 'What?'").says(&["do not say what kind of file"]);
    Sim::shipped("").check("absent.toml").exits(1).says(&["cannot read absent.toml"]);
}

#[test]
fn a_munition_flies_the_same_however_its_file_was_saved() {
    let text = format!(
        "title = 'Éclat'\nspeed = 400\nlife = 90\n{}",
        block("{ Trigger = 'TIME', after = 9, action = 'Set-Speed', speed = 40 }")
    );
    for (way, bytes) in as_people_save(&text) {
        let run = range(&[gunner("")], "fire('gunner', 'Big_Shell')")
            .data("Munitions/BIG-shell.TOML", bytes)
            .watch(&["@rounds"])
            .run_to(19);
        assert_eq!(rounds(&run, 19, "position"), [[0.0, 0.0, 1000.0]], "{way}");
        if way == "Windows-1252" {
            run.output.says(&["BIG-shell.TOML is not Unicode"]);
        } else {
            assert_eq!(run.output.stderr, "", "{way}");
        }
    }
}
