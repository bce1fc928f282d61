//! Scripts of more than one piece: handlers, modules, the scripts that missions share, and what a failure leaves.

use crate::support::*;

const CAST: &str = "ship = [
    { name = 'me', type = 'petrel', player = true },
    { name = 'raider', type = 'shrike', count = 2, position = [30000, 0, 0] },
    { name = 'late', type = 'shrike', group = 'second', position = [0, 0, 30000], reserve = true },
]
squad = [{ name = 'enemy', members = ['raider2', 'second'] }]
";

fn scripted(script: &str) -> Sim {
    Sim::scripted(CAST, script)
}

fn with_drones(script: &str, drone_script: &str) -> Sim {
    let mission = "ship = [{ name = 'bee', type = 'bee', count = 2 }]";
    Sim::scripted(mission, script)
        .data("ships/bee.toml", "base = 'shrike'\nscript = 'scripts/bee.luau'")
        .data("scripts/bee.luau", drone_script)
}

#[test]
fn each_handler_hears_each_event_on_the_next_tick_and_may_wait() {
    let script = "on('destroyed', function(event) log(`a {event.ship}`) wait(5) log(`later {event.ship}`) end)
        local stop
        stop = on('destroyed', function(event) log(`once {event.ship} {position_of(event.ship).x}`) stop() end)
        wait(10) destroy('raider')";
    let expected = [
        (11, "a raider1"),
        (11, "once raider1 30000"),
        (11, "a raider2"),
        (16, "later raider1"),
        (16, "later raider2"),
    ];
    assert_eq!(scripted(script).run_to(30).texts("log", "text"), expected);
}

#[test]
fn a_handler_for_a_ship_a_group_or_the_players_hears_only_theirs_even_of_ships_made_later() {
    let script = "for _, who in { 'raider1', 'enemy', 'players' } do
            on_ship(who, 'hit', function(event) print(who, event.ship, event.at:length()) end)
        end
        wait(1) create('late') hurt({ 'raider', 'late', 'me' }, 1)";
    assert_eq!(
        scripted(script).run_to(5).logged(),
        ["raider1 raider1 1", "enemy raider2 1", "enemy late 1", "players me 1"]
    );
}

#[test]
fn wait_until_asks_on_each_tick_and_can_give_up() {
    let script = "log(wait_until(function() return now() >= 7 end)) log(wait_until(function() return false end, 5))";
    assert_eq!(scripted(script).run_to(20).texts("log", "text"), [(7, "true"), (12, "false")]);
}

#[test]
fn a_module_runs_once_however_its_path_is_written() {
    let sim =
        scripted("local a = require('scripts/lib/a') print(a.b == require('Scripts/lib/b.luau'), require('./own'))")
            .file("own.luau", "return 'beside'")
            .data("scripts/lib/a.luau", "return { b = require('../lib/b') }")
            .data("scripts/lib/b.luau", "log('b runs') return {}");
    assert_eq!(sim.run_to(0).logged(), ["b runs", "true beside"]);
}

#[test]
fn a_mistake_in_or_about_a_module_is_told_at_its_own_line_by_a_flight_and_by_a_check() {
    for (module, place, cause) in [
        ("\n\ndestroy('raidre')", "a.luau:3", "did you mean \"raider\"?"),
        ("\nif then", "a.luau:2", "not valid Luau"),
        ("\nrequire('./a')", "a.luau:2", "requires"),
        ("\nrequire('../../a')", "a.luau:2", "leads out"),
        ("\nrequire('/a')", "a.luau:2", "leads out"),
        ("\nrequire('./b')", "a.luau:2", "there is no file"),
    ] {
        let sim = scripted("require('scripts/a')").data("scripts/a.luau", module);
        sim.run_to(0).output.says(&[place, cause]);
        sim.check("mission.toml").exits(1).says(&[place, cause]);
    }
}

#[test]
fn a_check_knows_a_modules_globals_and_the_names_that_a_script_makes() {
    let module = "function wave(name) spawn_ship({ name = name, type = 'shrike', count = 2 }) end";
    let script = "require('./waves') wave('red') destroy('red2') on_ship('red', 'hit', print)
        for n = 1, 2 do wave(`blue_{n}`) end destroy('blue_1')";
    scripted(script).file("waves.luau", module).check_strictly("mission.toml").exits(0);
    for (mistake, cause) in [
        ("destroy('rde')", "\"rde\""),
        ("on('destoyed', print)", "did you mean \"destroyed\"?"),
        ("on_ship('raidre', 'hit', print)", "did you mean \"raider\"?"),
        ("spawn_ship({ name = 'x', type = 'shirke' })", "did you mean \"shrike\"?"),
        ("spawn_ship({ name = 'x', type = 'shrike', sied = 'hostile' })", "did you mean \"side\"?"),
        ("oclock('me', 'raidre')", "did you mean \"raider\"?"),
    ] {
        let sim = scripted(&format!("{script}\n{mistake}")).file("waves.luau", module);
        sim.check("mission.toml").exits(1).says(&["script.luau:3", cause]);
    }
}

#[test]
fn a_recording_verifies_until_a_module_that_it_required_changes() {
    let script = "wait(20) require('scripts/a') on('hit', function() end) wait(1000)";
    let sim = scripted(script).data("scripts/a.luau", "return 1");
    sim.run("sim mission.toml --ticks 200 --record flight.replay").exits(0);
    sim.run("replay flight.replay --verify").exits(0);
    sim.data("scripts/a.luau", "return 2").run("replay flight.replay --verify").exits(1).says(&["scripts/a.luau"]);
}

#[test]
fn every_mods_script_and_the_campaigns_run_before_the_missions_and_none_can_stop_another() {
    let sim = scripted("log('mission') wait(2) log(tostring(shared))")
        .data("scripts/every_mission/a.luau", "log('first mod') shared = 1 while true do end")
        .data("scripts/every_mission/b.luau", "if then")
        .file("home/mods/other/mod.toml", "")
        .file("home/mods/other/data/scripts/every_mission/c.luau", "log('second mod')")
        .data("scripts/story.luau", "log('campaign')")
        .file("carry.toml", "scripts = ['scripts/story.luau']")
        .flight_flags("--carry carry.toml");
    let run = sim.run_to(5);
    assert_eq!(run.logged(), ["first mod", "second mod", "campaign", "mission", "nil"]);
    run.output.says(&["a.luau:1", "over its budget", "b.luau:1"]);
    assert_eq!(sim.set("script_luau.shared_scripts=false").run_to(5).logged(), ["mission", "nil"]);
}

#[test]
fn a_types_script_runs_for_each_ship_and_ends_with_it() {
    let drone = "local ship = ...
        on_ship(ship, 'destroyed', function() wait(1) log(`{ship} is mourned`) end)
        on('signal', function() log(`{ship} hears`) end)
        spawn(function() while true do log(ship) wait(10) end end)";
    let script =
        "wait(5) destroy('bee1') wait(2) spawn_ship({ name = 'queen', type = 'bee', position = { 0, 0, 9000 } })
        wait(5) signal('hello')";
    let expected = [
        (0, "bee1"),
        (0, "bee2"),
        (7, "bee1 is mourned"),
        (7, "queen"),
        (10, "bee2"),
        (13, "bee2 hears"),
        (13, "queen hears"),
    ];
    assert_eq!(with_drones(script, drone).run_to(15).texts("log", "text"), expected);
}

#[test]
fn a_types_script_can_spawn_ships_of_its_own_type() {
    let drone = "local ship = ... log(ship)
        if ship == 'bee1' then spawn_ship({ name = 'child', type = 'bee', position = point_from(ship, 9000) }) end";
    assert_eq!(with_drones("", drone).run_to(0).logged(), ["bee1", "bee2", "child"]);
}

#[test]
fn the_hash_covers_handlers_modules_and_every_script() {
    let differs = |make: &dyn Fn(u32) -> Sim| assert_ne!(make(1).run_to(3).hash(), make(2).run_to(3).hash());
    differs(&|n| scripted(&format!("local n = vec(0, 0, {n}) on('hit', function() print(n) end)")));
    differs(&|n| scripted("require('./a')").file("a.luau", format!("return {n}")));
    differs(&|n| with_drones("", &format!("local n = {n} wait(9)")));
    differs(&|n| scripted("").data("scripts/every_mission/a.luau", format!("n = {n} wait(9)")));
    differs(&|n| scripted(&format!("protect('me', 'all', 0.{n})")));
}

#[test]
fn every_player_is_told_when_the_missions_script_fails_and_again_each_minute() {
    let ticks_told = |sim: Sim| {
        let run = sim.run_to(6100);
        let told = run.all("message").filter(|message| message["text"].as_str().unwrap().contains("has failed"));
        told.map(|message| (message["tick"].as_u64().unwrap(), message["seat"].is_null())).collect::<Vec<_>>()
    };
    assert_eq!(ticks_told(scripted("wait(50) say('no.such_line') end_mission('success')")), [(50, true), (6050, true)]);
    assert_eq!(ticks_told(with_drones("", "wait(9) error('oh')")), [(9, true)]);
    assert_eq!(ticks_told(scripted("pcall(error) set_health('me', 7)")), []);
}

#[test]
fn a_power_has_the_bits_of_math_pow_however_it_is_written() {
    // With glibc, about one in ten of these differs in its last bit.
    let script = "local wrong = 0
        for n = 1, 500 do
            local base, exponent = n * 0.37, 1.3 + n / 101
            local wanted, compound, held = math.pow(base, exponent), base, { base }
            compound ^= exponent
            held[1] ^= exponent
            if base ^ exponent ~= wanted or compound ~= wanted or held[1] ~= wanted then wrong += 1 end
            if base ^ 1.7 ~= math.pow(base, 1.7) or `{base}` ^ exponent ~= wanted then wrong += 1 end
        end
        print(wrong, 2 ^ 3 ^ 2, -2 ^ 2, 1.85 ^ 1.3495 == math.pow(1.85, 1.3495))
        print(setmetatable({}, { __pow = function(_, n) return n + 1 end }) ^ 2)";
    assert_eq!(scripted(script).run_to(0).logged(), ["0 512 -4 true", "3"]);
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let former = scripted(script).set("script_luau.portable_powers=false").run_to(0);
        assert!(!former.logged()[0].starts_with("0 "));
    }
}

#[test]
fn an_old_script_keeps_its_own_use_of_a_new_name_and_can_still_wrap_an_old_one() {
    let script = "members = (members or 0) + 1
        if not on then on = 'set' end
        function facing() return 'own' end
        local plain_log = log
        function log(text) plain_log(`> {text}`) end
        log(`{members} {on} {facing()} {type_of('me')}`)";
    assert_eq!(scripted(script).run_to(0).logged(), ["> 1 set own petrel"]);
}

#[test]
fn a_table_that_was_once_huge_is_refused_though_it_is_empty_now() {
    let script = "local emptied = table.create(100000, 1) table.clear(emptied) signal('x', emptied)";
    scripted(script).run_to(0).assert_warned("once held");
}

#[test]
fn a_phrase_has_its_fields_and_its_plural() {
    let script = "show_message(tr('{ship} is {share} clean', { ship = 'Hope', share = 0.5 }))
        for count = 1, 2 do show_message(tr_plural('{count} wave', '{count} waves', { count = count })) end";
    let run = scripted(script).run_to(0);
    assert_eq!(run.texts("message", "text"), [(0, "Hope is 0.5 clean"), (0, "1 wave"), (0, "2 waves")]);
}

#[test]
fn a_wait_ends_on_the_first_whole_tick_that_is_long_enough_whether_threads_sleep_or_not() {
    let script = "spawn(function() wait(1e300) log('never') end)
        local sleeper
        spawn(function() sleeper = coroutine.running() wait(6) log('closed') end)
        wait(2.5) log('a') coroutine.close(sleeper) pcall(wait, 4) log('b') coroutine.yield() log('c')";
    for sleeps in [true, false] {
        let run = scripted(script).set(&format!("script_luau.threads_sleep={sleeps}")).run_to(20);
        assert_eq!(run.texts("log", "text"), [(3, "a"), (7, "b"), (8, "c")]);
        assert_eq!(run.all("warning").count(), 0);
    }
}
