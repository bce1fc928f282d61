//! Luau: commands, errors, budgets, the sandbox and determinism.

use crate::support::*;

const WING: &str = "[[ship]]\nname = 'a'\ntype = 'petrel'\ngroup = 'wing'\n[[ship]]\nname = 'b'\ntype = 'petrel'\ngroup = 'wing'\n[[ship]]\nname = 'c'\ntype = 'petrel'";

fn run(script: &str) -> Run {
    Sim::scripted(WING, script).run_to(300)
}

#[test]
fn wait_holds_one_thread_for_that_many_ticks() {
    let run = run(
        "spawn(function() wait(15) log('other') end) log('start') wait(10) log(now()) wait(0) wait(10) print('end', 1, true)",
    );
    assert_eq!(run.texts("log", "text"), [(0, "start"), (10, "10"), (15, "other"), (20, "end 1 true")]);
}

#[test]
fn a_wait_inside_a_scripts_own_coroutine_holds_its_thread() {
    let run = run(
        "local next_one = coroutine.wrap(function() wait(5) coroutine.yield('x') wait(5) return 'y' end) log(next_one()) log(next_one())",
    );
    assert_eq!(run.texts("log", "text"), [(5, "x"), (10, "y")]);
}

#[test]
fn commands_take_a_ship_a_group_or_a_list() {
    let run = run(
        "log(count({ 'wing', 'c' })) destroy('wing') log(count('wing')) wait(100) destroy('a') log(count('a')) end_mission('failure')",
    );
    assert_eq!(run.logged(), ["3", "0", "0"]);
    assert_eq!(run.texts("destroyed", "ship"), [(0, "a"), (0, "b")]);
    assert_eq!(run.last["outcome"], "failure");
    assert_eq!(run.last["ticks"], 100);
    assert_eq!(run.last["ships"], 1);
}

#[test]
fn a_plugin_adds_a_command_and_its_type_definition() {
    let sim = with_misfit(Sim::scripted(WING, "log(double(21))"), "none");
    assert_eq!(sim.run_to(0).logged(), ["42"]);
    assert!(
        sim.run("luau-types")
            .exits(0)
            .stdout
            .contains("-- Doubles a number.\ndeclare function double(number: number): number")
    );
}

#[test]
fn a_script_that_does_not_compile_stops_the_mission_loading() {
    Sim::scripted(WING, "log('a')\n\nif true log('b') end").try_to(0).exits(1).says(&[
        "script.luau:3",
        "not valid Luau",
        "then",
    ]);
}

#[test]
fn an_error_names_its_line_and_ends_only_its_own_thread() {
    for (mistake, cause) in [
        ("destroy('wnig')", "did you mean \"wing\"?"),
        ("start_lanch('a')", "did you mean start_launch?"),
        ("wait('soon')", "wait needs a finite number as its ticks, and was given \"soon\""),
        ("wait(0/0)", "a finite number"),
        ("wait(-1)", "0 or more"),
        ("setup_launch('a', 'b', 1.5)", "a whole number"),
        ("end_mission('draw')", "\"success\" or \"failure\""),
        ("destroy('a', 'b')", "too many arguments"),
        ("error('my own')", "my own"),
        ("error({})", "threw a table"),
        ("local x = nil + 1", "arithmetic"),
        ("local function f() return f() + 1 end f()", "stack overflow"),
    ] {
        let run = run(&format!("spawn(function() wait(20) log('alive') end)\nwait(10)\n{mistake}\nlog('never')"));
        assert_eq!(run.logged(), ["alive"], "{mistake}");
        assert_eq!(run.all("plugin_failed").count(), 0, "{mistake}");
        assert_eq!(run.last["ticks"], 300, "{mistake}");
        run.assert_warned("script.luau:3");
        run.output.says(&[cause]);
    }
}

#[test]
fn a_runaway_script_is_stopped_at_the_same_place_each_time() {
    for runaway in [
        "while true do end",
        "while true do wait(0) end",
        "while true do pcall(function() while true do end end) end",
        "local all = {} while true do table.insert(all, {}) end",
        "local text = 'x' while true do text ..= text end",
        "local text = '' while true do text ..= 'x' end",
        "local all = {} while true do table.insert(all, string.rep('x', 1e6) .. #all) wait(1) end",
        "string.find(string.rep('a', 60), string.rep('a*', 30) .. 'b')",
    ] {
        let [one, other] = [0, 1].map(|_| run(&format!("wait(5)\n{runaway}")));
        one.assert_warned("went over its budget");
        one.assert_warned("script.luau:2");
        assert_eq!(one.events, other.events, "{runaway}");
        assert_eq!(one.hash(), other.hash(), "{runaway}");
        assert_eq!(one.last["ticks"], 300, "{runaway}");
    }
    run("local function breed() spawn(breed) spawn(breed) wait(1000) end breed()").assert_warned("10000 threads");
}

#[test]
fn honest_work_fits_in_the_budget() {
    let run = run(
        "local all = {} for n = 1, 100000 do all[n] = n end local sum = 0 for _, n in all do sum += n end log(sum)",
    );
    assert_eq!(run.logged(), ["5000050000"]);
    assert_eq!(run.output.stderr, "");
}

#[test]
fn garbage_is_collected_between_ticks() {
    let run = run("for n = 1, 250 do local _ = string.rep('x', 4e6) .. n wait(1) end log('done')");
    assert_eq!(run.logged(), ["done"]);
    assert_eq!(run.output.stderr, "");
}

#[test]
fn a_script_cannot_reach_files_the_clock_or_the_collector() {
    let run = run(
        "print(os, io, debug, loadfile, loadstring, getfenv, collectgarbage, gcinfo, newproxy, dofile)\nprint((pcall(setmetatable, {}, { __mode = 'k' })), (pcall(function() math.sin = nil end)))",
    );
    assert_eq!(run.logged(), ["nil nil nil nil nil nil nil nil nil nil", "false false"]);
}

#[test]
fn tables_are_walked_in_the_order_of_their_keys() {
    let table = "local t = { zeta = 1, [true] = 1, alpha = 1, [10] = 1, [2] = 1, mid = 1 } local seen = {}";
    for walk in [
        "for k in t do",
        "for k in pairs(t) do",
        "for k in next, t do",
        "local k = nil while true do k = next(t, k) if k == nil then break end",
    ] {
        let run = run(&format!("{table} {walk} table.insert(seen, tostring(k)) end log(table.concat(seen, ' '))"));
        assert_eq!(run.logged(), ["2 10 alpha mid zeta true"], "{walk}");
    }
    let others = "for _, word in ipairs({ 'for x in y do' }) do log(word) end -- in\nfor word in string.gmatch('é in', '%S+') do log(`{word} do`) end";
    assert_eq!(run(others).logged(), ["for x in y do", "é do", "in do"]);
}

#[test]
fn walking_a_table_keyed_by_tables_is_an_error() {
    for walk in [
        "for _ in t do end",
        "for _ in pairs(t) do end",
        "next(t)",
        "log(`{(function() for _ in t do end return 1 end)()}`)",
    ] {
        let run = run(&format!("local t = {{ [{{}}] = 1 }}\n{walk}"));
        run.assert_warned("has a table as a key");
        run.assert_warned("script.luau:2");
    }
}

#[test]
fn two_processes_give_a_script_the_same_numbers_text_and_state() {
    let script = "print({}, print, `{ {} }`, string.format('%*', coroutine.create(print)), math.sin(1e10), math.pow(2.5, 0.3))
                  for n = 1, 20 do print(math.random(), math.random(6)) wait(math.random(3)) move_by('a', math.exp(math.random()), 0, 0) end";
    let [one, other] = [0, 1].map(|_| run(script));
    assert_eq!(one.events, other.events);
    assert_eq!(one.hash(), other.hash());
    assert_eq!(one.logged().len(), 21);
    assert!(one.logged()[0].starts_with("table function table thread -0.48750602508"), "{}", one.logged()[0]);
    assert_ne!(Sim::scripted(WING, script).flight_flags("--seed 2").run_to(300).logged(), one.logged());
}

#[test]
fn a_script_is_read_however_it_was_saved() {
    for (way, bytes) in as_people_save("-- Début\nlog('é')\nerror('x')\n") {
        let run = Sim::scripted(WING, "").file("script.luau", bytes).run_to(0);
        assert_eq!(run.logged(), ["é"], "{way}");
        run.assert_warned("script.luau:3");
    }
}

#[test]
fn two_runs_that_differ_only_in_a_scripts_local_variable_have_different_hashes() {
    let hash = |secret: u32| run(&format!("local secret = {secret} wait(1000) log(secret)")).hash().to_owned();
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}

#[test]
fn what_a_command_leaves_behind_is_hashed_after_the_script_has_ended() {
    for script in [
        "remember('word', 'WHO')",
        "lead_to('WHO')",
        "show_shot('c', 1000, 'WHO')",
        "wait_for_event(if 'WHO' == 'a' then 'hit' else 'fired', 0)",
    ] {
        let [one, other] = ["a", "b"].map(|who| run(&script.replace("WHO", who)));
        assert_eq!(one.events, other.events, "{script}");
        assert_ne!(one.hash(), other.hash(), "{script}");
    }
}

#[test]
fn a_script_is_given_the_fields_of_each_event_that_it_waited_for() {
    let run = run("spawn(function() wait(10) destroy('wing') end)
        for _, destroyed in next_events('destroyed') do log(`{destroyed.ship} by '{destroyed.by}'`) end
        log(#next_events('destroyed', 5))");
    assert_eq!(run.texts("log", "text"), [(11, "a by ''"), (11, "b by ''"), (16, "0")]);
    assert_eq!(run.output.stderr, "");
}

#[test]
fn a_wait_for_an_event_that_nobody_declares_is_a_warning_with_a_suggestion() {
    let sim = Sim::scripted(WING, "\nlog(wait_for_event('destoyed', 5))");
    let run = sim.run_to(10);
    assert_eq!(run.logged(), ["false"]);
    run.output.says(&["\"destoyed\", which no plugin declares", "did you mean \"destroyed\"?"]);
    sim.check("mission.toml").says(&["script.luau:2", "did you mean \"destroyed\"?"]);
}

#[test]
fn a_mods_events_are_heard_whether_it_declares_them_or_not_and_typed_if_it_does() {
    let script =
        "spawn(function() log(wait_for_event('mutter')) end) destroy('c') log(next_events('whistle')[1].blasts)";
    let sim = Sim::scripted(WING, script).plugin(&library("fixture_referee"));
    let run = sim.run_to(10);
    assert_eq!(run.logged(), ["3", "true"]);
    assert_eq!(run.all("warning").count(), 1);
    run.assert_warned("\"mutter\"");

    let types = sim.run("luau-types").exits(0).stdout;
    for piece in [
        "export type WhistleEvent = {\n\tblasts: number,",
        "\t[\"whistle\"]: WhistleEvent,\n",
        "\t| \"hit\"\n",
        "declare function wait_for_event(name: EventName, ticks: number?): boolean",
    ] {
        assert!(types.contains(piece), "{piece}");
    }
}
