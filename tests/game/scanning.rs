//! Titles, cargo and scanning. The figures are those of `docs/missions.md`.

use crate::range::*;

const OBJECTIVE: &str =
    "linger = 0\nobjective = [{ name = 'look', text = 'Look', done = { when = 'scanned', who = 'box' } }]";

/// A player at rest, who is aimed at a box from tick 0. The box's radius is 700.
fn aimed_at_box(position: [f64; 3], keys: &str, script: &str) -> Sim {
    let ships = [gunner("player = true"), ship("box", "dummy", position, keys)];
    range(&ships, &format!("set_target('gunner', 'box') {script}"))
}

#[test]
fn a_ship_with_cargo_is_scanned_in_250_ticks_if_it_is_near_and_ahead() {
    let cases = [
        ([0.0, 0.0, 20_600.0], "cargo = 'Ice'", vec![249]),
        ([0.0, 0.0, 20_800.0], "cargo = 'Ice'", vec![]),
        ([0.0, 0.0, 10_000.0], "", vec![]),
        // These are 17 and 22 degrees off the nose, and the box's edge is 4 degrees nearer.
        ([3000.0, 0.0, 10_000.0], "cargo = ''", vec![249]),
        ([4000.0, 0.0, 10_000.0], "cargo = ''", vec![]),
        ([0.0, 0.0, 50_000.0], "cargo = 'Ice', scan = { range = 60000, ticks = 40 }", vec![39]),
    ];
    for (position, keys, expected) in cases {
        let run = aimed_at_box(position, keys, "").run_to(600);
        assert_eq!(ticks(&run, "scanned"), expected, "{position:?} {keys}");
        let chimes = run.texts("sound", "name").into_iter().filter(|&(_, name)| name == "scan_done");
        assert_eq!(chimes.count(), expected.len());
    }
}

#[test]
fn an_interrupted_scan_runs_back_and_a_new_target_starts_it_again() {
    let away = "wait(100) move_by('box', 0, 0, 90000) wait(30) move_by('box', 0, 0, -90000)";
    let run = aimed_at_box([0.0, 0.0, 9000.0], "cargo = 'Ice'", away).run_to(600);
    assert_eq!(ticks(&run, "scanned"), [249 + 2 * 30]);

    let other = "wait(100) set_target('gunner', 'gunner') wait(1) set_target('gunner', 'box')";
    let run = aimed_at_box([0.0, 0.0, 9000.0], "cargo = 'Ice'", other).run_to(600);
    assert_eq!(ticks(&run, "scanned"), [249 + 101]);
}

#[test]
fn the_autopilot_scans_each_ship_that_an_objective_names_though_they_have_no_cargo() {
    let boxes =
        ship("box", "dummy", [-40_000.0, 0.0, 50_000.0], "count = 3, spacing = [50000, 9000, 0], side = 'hostile'");
    let run = range_with(OBJECTIVE, &[gunner("player = true"), boxes], "").flight_flags("--autopilot").run_to(9000);
    assert_eq!(run.last["outcome"], "success");
    assert_eq!(run.all("scanned").count(), 3);
    assert_eq!(run.all("fired").count(), 0);
}

#[test]
fn one_scan_serves_a_side_and_each_side_makes_its_own() {
    for (side, scans) in [("friendly", 1), ("team2", 2)] {
        let ships = [
            gunner("player = true"),
            ship("second", "dummy", [0.0, 0.0, -3000.0], &format!("player = true, side = '{side}'")),
            ship("box", "dummy", [0.0, 0.0, 9000.0], "cargo = 'Ice', side = 'neutral'"),
        ];
        let script = "set_target('gunner', 'box') wait(50) set_target('second', 'box')";
        let run = range(&ships, script).set("targeting.smart=false").seats(2).run_to(600);
        assert_eq!(run.all("scanned").count(), scans, "{side}");
    }
}

#[test]
fn scripts_read_and_change_titles_and_cargo() {
    let boxes = "count = 3, title = 'Box {number}', titles = ['GTT Hope'], cargo = 'Ice', cargoes = ['Tea', 'Guns']";
    let script = "
        for n = 1, 3 do log(title_of(`box{n}`) .. ': ' .. cargo_of(`box{n}`)) end
        log(title_of('gunner'))
        set_title('box', 'Decoy {number}') set_cargo('box2', 'Nothing')
        log(title_of('box2') .. ': ' .. cargo_of('box2'))
        set_target('gunner', 'box1')
        log(is_scanned('box1')) wait_until_scanned('box1') log(is_scanned('box1')) log(is_scanned('box'))";
    let run = range(&[gunner("player = true"), ship("box", "dummy", [0.0, 0.0, 9000.0], boxes)], script).run_to(300);
    let expected =
        ["GTT Hope: Tea", "Box 2: Guns", "Box 3: Ice", "Gunner", "Decoy 2: Nothing", "false", "true", "false"];
    assert_eq!(run.logged(), expected);
}

#[test]
fn the_display_shows_the_title_and_only_after_a_scan_the_cargo() {
    let picture = |keys: &str, tick| frame(&aimed_at_box([0.0, 0.0, 9000.0], keys, ""), tick);
    let whole = [0.0, 0.0, 1.0, 1.0];
    let scan = "scan = { ticks = 20 }";
    let ice = format!("cargo = 'Ice', {scan}");
    let guns = format!("cargo = 'Many guns', {scan}");
    let before = picture(&ice, 10);
    assert!(changed(&before, &picture(&format!("{ice}, title = 'GTT Hope'"), 10), whole) > 0);
    assert_eq!(changed(&before, &picture(&guns, 10), whole), 0);
    assert!(changed(&picture(&ice, 500), &picture(&guns, 500), whole) > 0);
}

#[test]
fn the_demonstration_is_won_by_scanning_and_then_fighting() {
    let run = Sim::shipped("demo-scan").flight_flags("--autopilot").run_to(30_000);
    assert_eq!(run.all("scanned").count(), 3);
    assert_eq!(run.last["outcome"], "success");
}
