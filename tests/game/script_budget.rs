//! A script's budget of work: whatever a script does, it is stopped soon, and ordinary work is not.

use crate::support::*;

const FLEET: &str = "[[ship]]\nname = 'me'\ntype = 'petrel'\nplayer = true\n\
                     [[ship]]\nname = 'b'\ntype = 'petrel'\ncount = 200\nposition = [0, 0, 50000]";

fn run(script: &str) -> Run {
    Sim::scripted(FLEET, script).run_to(0)
}

/// Each does far too much for one tick, in few enough steps, and then says that it has.
fn assert_stopped(scripts: &[&str]) {
    for script in scripts {
        let run = run(&format!("\n{script} log('got through')"));
        assert_eq!(run.logged(), [""; 0], "{script}");
        run.output.says(&["units of work in one tick", "script.luau:2"]);
    }
}

#[test]
fn the_functions_of_tables_are_charged_by_the_items_that_they_reach() {
    assert_stopped(&[
        "table.move({}, 1, 2^31 - 2, 2)",
        "local t = table.create(3e5, 1) while #t > 0 do table.remove(t, 1) end",
        "local t = table.create(1e6, 1) for _ = 1, 1e4 do table.find(t, 2) end",
        "local t = table.create(1e6, 1) for _ = 1, 1e3 do table.sort(t) end",
        "local t = table.create(1e6) for _ = 1, 1e4 do next(t) end",
        "local t = table.create(1e6, 1) for k = 0.5, 1e5 do t[k] = 1 t[k - 2] = nil end",
    ]);
}

#[test]
fn the_functions_and_operators_of_strings_are_charged_by_the_bytes_that_they_reach() {
    assert_stopped(&[
        "local s = string.rep('a', 1e6) for _ = 1, 1e4 do s:find('b', 1, true) end",
        "local s = string.rep('a', 1e6) for _ = 1, 1e4 do s:match('a*()') end",
        "for _ in string.rep('(', 2e5):gmatch('%b()') do end",
        "local s = string.rep('a', 1e6) for _ = 1, 1e4 do s:split('b') end",
        "local s = string.rep('a', 1e6) for _ = 1, 1e4 do utf8.len(s) end",
        "local a = string.rep('a', 1e6) local b = a .. 'b' for _ = 1, 1e4 do local _ = a < b end",
        "local a = string.rep('0', 1e6) for _ = 1, 1e4 do local _ = a + 1 end",
    ]);
}

#[test]
fn errors_commands_and_long_loops_are_charged() {
    let long_loop = format!("local a = 1 for _ = 1, 1e6 do {} end", "a = a * 1 ".repeat(5000));
    assert_stopped(&[
        &long_loop,
        "local function f() pcall(f) pcall(f) end f()",
        "local t = setmetatable({}, { __index = function(t) return t.a end }) for _ = 1, 1e4 do pcall(function() return t.a end) end",
        "for _ = 1, 1e5 do pcall(count, 'nobody_here') end",
        "for _ = 1, 1e5 do order('b', 'cruise') end",
        "count(table.create(1e6, 'b'))",
    ]);
}

#[test]
fn a_script_is_stopped_at_the_same_place_each_time() {
    let script = "local t = table.create(1e5, 1)
                  for n = 1, 1e6 do table.find(t, 2) pcall(error, {}) move_by('me', 1, 0, 0) end";
    let [one, other] = [0, 1].map(|_| run(script));
    one.assert_warned("units of work");
    assert_eq!(one.hash(), other.hash());
}

#[test]
fn a_flood_of_lines_writes_a_few_megabytes() {
    let run = run("while true do log(string.rep('a', 9000)) end");
    assert!(run.logged().len() < 1000, "{}", run.logged().len());
}

#[test]
fn heavy_but_ordinary_work_fits() {
    for (script, result) in [
        ("local sum = 0 for n = 1, 1.9e6 do sum += n % 2 end log(sum)", "950000"),
        ("local t = table.create(1e4, 1) local n = 0 while #t > 0 do n += table.remove(t, 1) end log(n)", "10000"),
        ("local t = {} for n = 1, 1e5 do t[n] = -n end table.sort(t) log(t[1])", "-100000"),
        ("local n = 0 for _ in string.rep('word ', 5e4):gmatch('%a+') do n += 1 end log(n)", "50000"),
        ("log(select(2, string.rep('f(a, (b)) ', 1e4):gsub('%b()', '')))", "10000"),
        (
            "local s, at, n = string.rep('word ', 5e4), 1, 0
             while at < #s do at = s:match('^%a+ ()', at) n += 1 end log(n)",
            "50000",
        ),
        (
            "local s, n = string.rep('a', 2e5), 0 for at = 1, #s do if s:sub(at, at) < 'b' then n += 1 end end log(n)",
            "200000",
        ),
        ("local n = 0 for _ = 1, 1e4 do n += count('b') end log(n)", "2000000"),
        ("local n = 0 for _ = 1, 1e4 do if not pcall(error, 'x') then n += 1 end end log(n)", "10000"),
    ] {
        let run = run(script);
        assert_eq!(run.output.stderr, "", "{script}");
        assert_eq!(run.logged(), [result], "{script}");
    }
}

#[test]
fn charging_changes_no_result_and_no_message_of_luaus_library() {
    let script = "print(pcall(string.rep)) print(pcall(function() table.insert(1, 2) end)) print(pcall(error, 'x'))
        print(xpcall(error, function(e) return e .. '!' end, 'x')) print(xpcall(math.max, print, 1, 2))
        print(pcall(function() wait(1) return 1, nil end)) print(pcall(function() wait(1) error('late') end))
        print(xpcall(function() wait(1) return 7 end, print)) print(pcall(string.find, string.rep('a', 99), 'a*['))
        for at, code in utf8.codes('aé') do print(at, code) end for n, v in ipairs({ 'x' }) do print(n, v) end
        for k, v in string.gmatch('a=1, b=2', '(%a)=(%d)') do print(k, v) end print(math.log('8', 2))";
    let [charged, plain] =
        [true, false].map(|on| Sim::scripted(FLEET, script).set(&format!("script_luau.counts_work={on}")).run_to(5));
    assert_eq!(charged.logged().len(), 15);
    assert_eq!(charged.logged(), plain.logged());
}

#[test]
fn an_old_recordings_script_is_only_held_to_its_steps() {
    let script = "local t = table.create(4e4, 1) while #t > 0 do table.remove(t, 1) end log('done')";
    run(script).assert_warned("units of work");
    assert_eq!(Sim::scripted(FLEET, script).set("script_luau.counts_work=false").run_to(0).logged(), ["done"]);
}

#[test]
fn no_trick_lets_a_script_walk_a_table_in_the_order_of_addresses() {
    for trick in ["setmetatable(t, { __metatable = { __iter = 1 } })", "local function __in_order(...) return ... end"]
    {
        let run = run(&format!("local t = {{}} for n = 1, 8 do t[{{}}] = n end {trick}\nfor _, n in t do log(n) end"));
        assert_eq!(run.logged(), [""; 0], "{trick}");
        run.output.says(&["cannot loop over a table", "script.luau:2"]);
    }
}

#[test]
fn an_error_shows_no_address() {
    for (thrown, kind) in [("function() end", "function"), ("coroutine.create(print)", "thread"), ("{}", "table")] {
        let run = run(&format!("error({thrown})"));
        run.assert_warned(&format!("it threw a {kind}"));
        assert!(!run.output.stderr.contains("0x"), "{}", run.output.stderr);
    }
}
