//! What a script can see of ships, and what it can do to them.

use crate::support::*;

/// `me` faces +X, so its right is -Z. Up is -Y.
const CAST: &str = "ship = [
    { name = 'me', type = 'petrel', player = true, position = [1000, 0, 0], heading = 90, group = 'alpha' },
    { name = 'raider', type = 'shrike', side = 'hostile', count = 2, position = [31000, 0, 0], spacing = [0, 0, 9000] },
    { name = 'fort', type = 'bastion', side = 'neutral', position = [0, 0, 400000] },
    { name = 'later', type = 'shrike', reserve = true },
]
point = [{ name = 'buoy', position = [1000, -3000, -4000] }]
";

/// A function that shows a vector in whole units.
const SHOW: &str =
    "local function show(v) return vec(math.round(v.x) + 0, math.round(v.y) + 0, math.round(v.z) + 0) end ";

fn run(script: &str) -> Run {
    Sim::scripted(CAST, &format!("{SHOW}{script}")).run_to(30)
}

/// The script must run with no warning, and log these lines.
fn assert_logs(script: &str, lines: &[&str]) {
    let run = run(script);
    assert_eq!(run.all("warning").count(), 0, "{}", run.output.stderr);
    assert_eq!(run.logged(), lines);
}

#[test]
fn vectors_add_scale_and_multiply_and_keep_every_unit_far_from_the_origin() {
    assert_logs(
        "local a, b = vec(1, 2, 3), vec(4, 6, 3)
         print(a + b, b - a, a * 2, 2 * a, b / 2, -a)
         print(a:dot(b), a:cross(b), (b - a):length(), a:distance(b), (b - a):unit(), a:lerp(b, 0.5))
         print(a == vec(1, 2, 3), a == b, vec(0, 0, 0):unit(), (pcall(function() a.x = 0 end)))
         place_at('buoy', vec(1e11 + 1, 0, 0)) print(position_of('buoy').x - 1e11)",
        &[
            "(5, 8, 6) (3, 4, 0) (2, 4, 6) (2, 4, 6) (2, 3, 1.5) (-1, -2, -3)",
            "25 (-12, 9, -2) 5 5 (0.6, 0.8, 0) (2.5, 4, 3)",
            "true false (0, 0, 0) false",
            "1",
        ],
    );
}

#[test]
fn a_script_reads_what_a_ship_is_and_what_it_is_doing() {
    assert_logs(
        "print(position_of('raider2'), show(forward_of('me')), type_of('raider'), class_of('fort'))
         print(side_of('raider1'), side_of('buoy'), group_of('me'), group_of('fort'), target_of('raider1'))
         order('raider1', 'fight', 'me') set_target('raider1', 'me') set_velocity('raider2', vec(0, 30, 40))
         print(order_of('raider1'), order_of('raider2'), target_of('raider1'), velocity_of('raider2'), speed_of('raider2'))
         print(is_player('me'), is_player('raider1'), is_player(''), are_enemies('me', 'raider1'), are_enemies('me', 'fort'))",
        &[
            "(31000, 0, 9000) (1, 0, 0) shrike capital",
            "hostile neutral alpha nil nil",
            "fight nil me (0, 30, 40) 50",
            "true false false true false",
        ],
    );
}

#[test]
fn a_script_works_in_a_ships_own_frame() {
    assert_logs(
        "print(show(point_from('me', 20000)), show(point_from('me', 0, 4000, 3000)))
         local seen = seen_from('me', 'buoy') print(show(vec(seen.ahead, seen.right, seen.above)), math.round(seen.distance))
         local hours = {}
         for _, at in { { 9, 0 }, { 0, 9 }, { -9, 0 }, { 0, -9 }, { 9, 5 }, { 9, -5 }, { 9, -1 } } do
             table.insert(hours, oclock('me', point_from('me', at[1], at[2])))
         end
         log(table.concat(hours, ' '))
         print(is_ahead('me', 'raider2'), is_ahead('me', 'raider2', 10), is_ahead('me', vec(0, 0, 0)))
         local turn = facing(vec(0, 0, 0), vec(-5, -5, 0)) print(math.round(turn.heading), math.round(turn.pitch))",
        &["(21000, 0, 0) (1000, -3000, -4000)", "(0, 4000, 3000) 5000", "12 3 6 9 1 11 12", "true false false", "-90 45"],
    );
}

#[test]
fn a_script_lists_a_group_a_side_and_what_is_near() {
    assert_logs(
        "local function list(names) log(table.concat(names, ' ')) end
         list(members({ 'raider', 'players' })) list(all_ships()) list(all_ships('hostile'))
         list(ships_near('raider2', 40000)) list(ships_near(vec(0, 0, 0), 1e6, 'neutral')) list(ships_near('me', 29999))",
        &["raider1 raider2 me", "me raider1 raider2 fort", "raider1 raider2", "raider1 me", "fort", ""],
    );
}

#[test]
fn many_searches_in_one_tick_each_find_what_measuring_every_ship_does() {
    let script = "local wrong, found = 0, 0
        for _, ship in members('rock') do
            local near = 0
            for _, other in members('rock') do
                if other ~= ship and distance(ship, other) <= 40000 then near += 1 end
            end
            found += near
            if near ~= #ships_near(ship, 40000) then wrong += 1 end
        end
        print(wrong, found > 60)";
    let mission = "ship = [{ name = 'rock', type = 'shrike', count = 60, scatter = [60000, 60000, 60000] }]";
    assert_eq!(Sim::scripted(mission, script).run_to(0).logged(), ["0 true"]);
}

#[test]
fn a_ship_that_has_gone_is_told_of_as_it_last_was_and_one_that_never_came_is_an_error() {
    let run = run("wait(8) remove('raider') wait(8)
         print(position_of('raider2'), type_of('raider'), side_of('raider1'), speed_of('raider1'), target_of('raider1'))
         position_of('later')");
    assert_eq!(run.logged(), ["(31000, 0, 9000) shrike hostile 0 nil"]);
    run.assert_warned("\"later\" has not come into the mission");
}

#[test]
fn a_script_spawns_a_group_from_a_table_and_moves_it_as_one() {
    assert_logs(
        "local made = spawn_ship({ name = 'wave', type = 'shrike', side = 'hostile', count = 2,
             position = point_from('me', 50000), spacing = { 3000, 0, 0 }, order = 'fight' })
         print(table.concat(made, ' '), show(position_of('wave2')), side_of('wave'), order_of('wave1'))
         place_at('wave', vec(0, 0, 100), vec(9000, 0, 100))
         print(show(position_of('wave1')), show(position_of('wave2')), show(forward_of('wave2')))",
        &["wave1 wave2 (54000, 0, 0) hostile fight", "(0, 0, 100) (0, 0, -2900) (1, 0, 0)"],
    );
}

#[test]
fn a_mistake_in_a_spawned_ships_table_is_told_at_the_scripts_line() {
    for (keys, cause) in [
        ("name = 'x', type = 'shirke'", "did you mean \"shrike\"?"),
        ("name = 'x', type = 'shrike', postion = vec(0, 0, 0)", "did you mean \"position\"?"),
        ("name = 'x', type = 'shrike', heading = 'north'", "number"),
        ("name = 'me', type = 'shrike'", "already a ship named"),
        ("type = 'shrike'", "name"),
        ("name = 'x', type = 'shrike', position = vec(0 / 0, 0, 0)", "not finite"),
        ("name = 'x', type = print", "holds a function"),
        ("name = 'x', 'shrike'", "neither a list"),
        ("name = 'x', type = 'shrike', player = true", "cannot take the key \"player\""),
    ] {
        run(&format!("\nspawn_ship({{ {keys} }})")).output.says(&["script.luau:2", cause]);
    }
    run("local t = {} t.t = t\nspawn_ship(t)").output.says(&["script.luau:2", "holds itself"]);
}

#[test]
fn a_script_reads_and_sets_shields_hull_and_components() {
    assert_logs(
        "print(shields_of('me')) set_shields('me', 0.25) set_health('me', 0.5)
         print(shields_of('me'), health('me'), quadrants_of('me').aft.armour, quadrants_of('me').left.shield)
         set_health('fort', 0.75) set_health('fort', 0.5, 'engine*') hurt('fort', 1e6, 'turret*') wait(1)
         local by_role = {}
         for _, part in components_of('fort') do by_role[part.role] = by_role[part.role] or part end
         print(by_role.hull.name, by_role.hull.health, by_role.engine.health, by_role.engine.lost, by_role.turret.lost)
         print(by_role.engine.position.z < 400000, #components_of('me'))",
        &["1", "0.25 0.5 0.5 0.25", "hull 0.75 0.5 false true", "true 0"],
    );
}

#[test]
fn protection_holds_a_hull_or_a_component_at_its_share_until_it_is_ended() {
    assert_logs(
        "protect({ 'raider1', 'fort' }, 'all', 0.25) protect('fort', 'all', 0.5, 'engine*')
         hurt({ 'raider', 'fort' }, 1e6) hurt('fort', 1e6, 'engine*') wait(1)
         print(health('raider1'), count('raider2'), health('fort'), components_of('fort')[2].health)
         protect('raider1', 'nobody') hurt('raider1', 1e6) wait(1) print(count('raider1'))",
        &["0.25 0 0.25 0.5", "0"],
    );
}

#[test]
fn any_player_can_destroy_a_ship_that_is_protected_from_all_but_players() {
    let mission = "ship = [
        { name = 'first', type = 'petrel', player = true, position = [90000, 0, 0] },
        { name = 'second', type = 'petrel', player = true, position = [0, 0, 0] },
        { name = 'mate', type = 'petrel', position = [0, 0, 12000], heading = 180 },
        { name = 'villain', type = 'shrike', side = 'hostile', position = [0, 0, 6000] }]";
    let script = "protect('villain', 'all_but_players', 0.5)
        fire('mate', 'ray') wait(50) print(health('villain'))
        fire('second', 'ray') wait(50) print(count('villain'))";
    let ray = "speed = 1500\nlife = 40\ndamage = { shield = 900, hull = 900 }";
    let run = Sim::scripted(mission, script).data("munitions/ray.toml", ray).seats(2).run_to(110);
    assert_eq!(run.logged(), ["0.5", "0"]);
}

#[test]
fn wingmen_leave_a_ship_alone_once_a_script_says_so() {
    let mission = "ship = [
        { name = 'me', type = 'petrel', player = true, position = [90000, 0, 0] },
        { name = 'mate', type = 'petrel', order = 'fight' },
        { name = 'villain', type = 'shrike', side = 'hostile', position = [0, 0, 30000], invulnerable = true }]";
    let script =
        "wait(50) print(target_of('mate')) leave_to_players('villain', true) wait(300) print(target_of('mate'))";
    assert_eq!(Sim::scripted(mission, script).run_to(350).logged(), ["villain", "nil"]);
}

#[test]
fn a_trigger_passes_vectors_and_tables() {
    let steps =
        "[['spawn_ship', { name = 'x', type = 'shrike' }], ['place_at', 'x', [1, 2, 90000]], ['signal', 'made', [7]]]";
    let mission = format!("{CAST}[[trigger]]\nwhen = 'timer'\ndo = {steps}");
    let script = "on('signal', function(event) print(event.name, event.data[1], position_of('x')) end)";
    assert_eq!(Sim::scripted(&mission, script).run_to(5).logged(), ["made 7 (1, 2, 90000)"]);
}

#[test]
fn what_is_left_of_a_capital_ship_is_in_no_list() {
    let run = Sim::scripted(CAST, "destroy('fort') wait(2000) hold_fire(all_ships(), true) log(#all_ships('neutral'))");
    let run = run.run_to(2100);
    assert_eq!((run.all("wrecked").count(), run.logged()), (1, vec!["0"]));
}

#[test]
fn a_script_can_ask_for_the_difficulty() {
    for word in ["easy", "medium", "hard"] {
        let run = Sim::scripted(CAST, "log(difficulty())").set(&format!("damage.difficulty={word}")).run_to(1);
        assert_eq!(run.logged(), [word]);
    }
}
