//! The examples of `docs/luau-extensions.md`, each saved at the path in its first line.

use super::*;

fn with_examples(mut sim: Sim) -> Sim {
    let page = std::fs::read_to_string(root().join("docs/luau-extensions.md")).unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(text) = block.strip_prefix("luau\n").or(block.strip_prefix("toml\n")) {
            let path = text.lines().next().unwrap().trim_start_matches(['-', '#', ' ']);
            sim = sim.data(path, text);
        }
    }
    sim
}

#[test]
fn the_examples_pass_a_strict_check() {
    with_examples(Sim::shipped("")).check_strictly(MOD).exits(0);
}

#[test]
fn each_kit_mends_the_hull_until_none_is_left() {
    let script = "for _ = 1, 3 do set_health('you', 0.5) wait(20) log(health('you')) end";
    let sim =
        with_examples(Sim::scripted(PAIR, script)).set("repair.count=2").inputs("10 use_kit\n30 use_kit\n50 use_kit");
    let (sim, run) = recorded(sim, 70);
    assert_eq!(run.logged(), ["1", "1", "0.5"]);
    let gauge = [0.87, 0.5, 1.0, 0.56];
    assert!(changed(&frame(&sim, 5), &frame(&sim, 70), gauge) > 50);
}

#[test]
fn the_picket_ends_where_it_began_and_the_pod_mends_a_friend() {
    let script =
        "order('other', 'picket', 'post') set_health('you', 0.5) fire('you', 'repair_pod') wait(110) log(health('you'))
        wait_until(function() return order_of('other') == nil end)
        log(position_of('other'):distance(vec(6000, 0, 20000)) < 3000)";
    let mission = format!("{PAIR}[[point]]\nname = 'post'\nposition = [6000, 0, 50000]");
    let (_, run) = recorded(with_examples(Sim::scripted(&mission, script)), 8000);
    assert_eq!(run.logged(), ["1", "true"]);
    assert!(run.texts("log", "text")[1].0 > 1000);
}
