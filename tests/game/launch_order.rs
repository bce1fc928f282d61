//! What every launch shares: the choice of style, the gate search and the start delay.

use crate::support::*;

/// Each placed ship's carrier and gate.
fn berths(run: &Run) -> Vec<String> {
    run.all("launch_placed").map(|event| format!("{} {}", event["carrier"].as_str().unwrap(), event["gate"])).collect()
}

fn fleet(fighters: u32) -> String {
    let mut mission = String::from(
        "[[ship]]\nname = 'first'\ntype = 'harbour'\ngroup = 'line'\n\
         [[ship]]\nname = 'second'\ntype = 'bastion'\ngroup = 'line'\n\
         [[ship]]\nname = 'third'\ntype = 'courier'\n\
         [[squad]]\nname = 'inner'\nmembers = ['line']\n\
         [[squad]]\nname = 'all'\nmembers = ['third', 'inner']\n",
    );
    for number in 0..fighters {
        mission += &format!("[[ship]]\nname = 'f{number}'\ntype = 'petrel'\ngroup = 'wing'\n");
    }
    mission
}

#[test]
fn a_ships_own_style_comes_before_its_carriers_and_a_later_gate_may_have_another() {
    for (carrier, craft, gate, style) in [
        ("meridian", "torpedo", 0, "torpedo"),
        ("harbour", "escape_pod", 0, "pod"),
        ("anvil", "lifeboat", 0, "pod_other"),
        ("rookery", "shrike", 5, "rogue_base"),
        ("rookery", "shrike", 6, "bay"),
    ] {
        assert_eq!(
            Sim::mission(launch(carrier, craft, gate, "", "")).run_to(0).texts("launch_placed", "style"),
            [(0, style)]
        );
    }
}

#[test]
fn a_modders_carrier_can_name_a_modders_style() {
    let sim = Sim::mission(launch("slinger", "shrike", 0, "", ""))
        .data("ships/slinger.toml", "base = 'bastion'\nlaunch.style = 'catapult'");
    let run = with_misfit(sim, "style").run_to(10);
    assert_eq!(run.texts("launch_placed", "style"), [(0, "catapult")]);
    assert_eq!(run.logged(), ["the misfit places a ship"]);
}

#[test]
fn setup_launch_from_a_ship_counts_gates_on_from_the_one_given() {
    let run = Sim::scripted(&fleet(3), "setup_launch('wing', 'second', 2)").run_to(0);
    assert_eq!(berths(&run), ["second 2", "second 3", "second 4"]);
}

#[test]
fn the_gate_search_walks_a_groups_launch_points_and_runs_one_past_the_last() {
    let run = Sim::scripted(&fleet(12), "setup_launch('wing', 'line', 3)").run_to(0);
    let wanted =
        (0..4).map(|gate| format!("first {gate}")).chain([0, 1, 2, 3, 4, 5, 6, 6].map(|gate| format!("second {gate}")));
    assert_eq!(berths(&run), wanted.collect::<Vec<_>>());
}

#[test]
fn the_gate_search_expands_nested_squads_and_serves_a_ship_with_no_gate() {
    let run = Sim::scripted(&fleet(9), "setup_launch('wing', 'all')").run_to(0);
    assert_eq!(berths(&run)[3..], ["third 3", "first 0", "first 1", "first 2", "first 3", "second 0"]);
    assert_eq!(berths(&Sim::scripted(&fleet(2), "setup_launch('wing', 'second')").run_to(0)), ["second 0", "second 1"]);
}

#[test]
fn records_with_no_gate_take_the_next_launch_point() {
    let record = |name| format!("[[ship]]\nname = '{name}'\ntype = 'petrel'\nlaunch.from = 'home'\n");
    let run =
        Sim::mission(format!("{}{}[[ship]]\nname = 'home'\ntype = 'meridian'", record("a"), record("b"))).run_to(3000);
    assert_eq!(berths(&run), ["home 0", "home 1"]);
    assert_eq!(run.all("launch_started").count(), 0, "with no start, they wait");
}

#[test]
fn a_record_may_name_its_carrier_by_type() {
    let mission = |kind| {
        format!(
            "{}[[ship]]\nname = 'late'\ntype = 'bastion'\n[[ship]]\nname = 'a'\ntype = 'shrike'\nlaunch = {{ from_type = '{kind}', gate = 1 }}",
            fleet(0)
        )
    };
    assert_eq!(berths(&Sim::mission(mission("bastion")).run_to(0)), ["second 1"]);
    Sim::mission(mission("anvil")).try_to(0).exits(1).says(&["no ship has the type \"anvil\""]);
}

#[test]
fn the_start_delay_is_the_second_draw_of_a_generator_seeded_from_the_shared_one() {
    assert_eq!(draws(1).take(4).collect::<Vec<_>>(), [41, 18467, 6334, 26500]);
    for seed in [1, 2, 77, 4_000_000_000] {
        let mission = launch("bastion", "shrike", 0, "", "").replace("random_state = 1", "");
        let run = Sim::mission(mission).flight_flags(&format!("--seed {seed}")).run_to(1300);
        let delay = draws(draws(seed).nth(1).unwrap()).nth(1).unwrap() % 200;
        assert_eq!(run.ship("craft").launch_steps()[0], (2, 1001 + delay));
    }
}

#[test]
fn a_script_waits_until_the_last_ship_is_out() {
    let script = "setup_launch('wing', 'second', 0) wait(100) start_launch('wing') wait_for_jump_or_launch('wing') log('out') end_mission('success')";
    let run = Sim::scripted(&fleet(4), script).run_to(2000);
    let last = run.texts("launched", "ship").last().unwrap().0;
    assert_eq!(run.all("launched").count(), 4);
    assert_eq!(run.texts("log", "text"), [(last + 1, "out")]);
    assert_eq!(run.last["outcome"], "success");
    assert_eq!(run.last["ticks"], last + 1);
}

#[test]
fn each_demo_shows_its_style_and_runs_clean() {
    for style in ["reliant", "yamato", "torpedo", "bay", "badanov", "pod", "pod_other", "rogue_base", "stork", "zakov"]
    {
        for behaviour in ["improved", "strict"] {
            let run = Sim::shipped(&format!("launch-{}", style.replace('_', "-")))
                .flags(&format!("--profile {behaviour}"))
                .run_to(2000);
            assert_eq!(run.output.stderr, "");
            assert_eq!(run.last["outcome"], "running");
            assert!(run.all("launch_step").any(|step| step["style"] == style), "{style}");
            assert!(run.all("launched").count() >= 4);
            assert_eq!(run.all("launched").count(), run.all("launch_started").count());
        }
    }
}

#[test]
fn the_launch_benchmark_launches_ten_ships_from_each_carrier() {
    let figures = Sim::shipped("").run("bench launch --scale 0.04 --json").exits(0);
    assert_eq!(figures.json()["launch"]["ships"], 44);
    assert_eq!(figures.stderr, "");
}

#[test]
fn the_state_hash_covers_a_start_that_is_still_to_come() {
    let hash = |start: &str| {
        let mission = launch("bastion", "shrike", 0, "", "").replace("start = 1000", start);
        Sim::mission(mission).run_to(10).hash().to_owned()
    };
    assert_ne!(hash("start = 1000"), hash("start = 1001"));
}
