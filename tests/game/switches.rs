//! Each switch has a test that shows both of its sides. The proof is that the test fails when the switch is stuck.

use crate::support::*;
use std::{env, fs, path::Path, process::Command};

/// The text of each file of tests, with the path of its module.
fn modules(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let module = format!("{prefix}{}::", path.file_stem().unwrap().display());
        if path.is_dir() {
            found.extend(modules(&path, &module));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            found.push((module, fs::read_to_string(path).unwrap()));
        }
    }
    found.sort();
    found
}

/// The names of the tests that set a key. Where only a helper or a table sets it, that is all of the module's tests.
/// Those that give it several values come first, as a test that only needs it changed may wait for ever if it is not.
fn tests_that_set(key: &str, modules: &[(String, String)]) -> Vec<String> {
    let assignment = format!("{key}=");
    let mut direct = Vec::new();
    let mut whole_modules = Vec::new();
    for (module, text) in modules.iter().filter(|(_, text)| text.contains(&assignment)) {
        let count_before = direct.len();
        for test in text.split("#[test]\nfn ").skip(1) {
            let (body, _) = test.split_once("\n}\n").unwrap();
            let name = format!("{module}{}", &test[..test.find('(').unwrap()]);
            match body.split(&assignment).collect::<Vec<_>>()[..] {
                [_] => {}
                [_, value] if !value.starts_with(['{', '"']) => direct.push(name),
                _ => direct.insert(0, name),
            }
        }
        if direct.len() == count_before {
            whole_modules.push(module.clone());
        }
    }
    [direct, whole_modules].concat()
}

/// Runs some tests on a game in which a setting cannot be changed.
fn passes_when_stuck(filter: &str, assignment: &str) -> bool {
    let mut tests = Command::new(env::current_exe().unwrap());
    tests.args([filter, "--skip", "switches::each_switch"]);
    tests.env_remove("THOROUGH").env("SORTIE", root().join("tests/pinned.sh"));
    tests.env("PINNED_GAME", built().join("sortie")).env("PINNED_SETTING", assignment);
    finish(tests).status == Some(0)
}

#[test]
fn each_switch_has_a_test_that_fails_when_the_switch_is_stuck() {
    let modules = modules(&root().join("tests/game"), "");
    let keys = Sim::shipped("").run("config show --json").json();
    let switches: Vec<_> = keys.as_object().unwrap().iter().filter(|(_, key)| key["kind"] != "setting").collect();
    assert!(switches.len() > 40);
    let mut untested = Vec::new();
    for (index, (path, key)) in switches.into_iter().enumerate() {
        let tests = tests_that_set(path, &modules);
        // The proof takes several seconds for each, so the quick run asks of most only that a test sets them.
        let is_proved = (index + 1).is_multiple_of(quick_or_full(16, 1));
        let stuck = format!("{path}={}", key["value"]);
        if tests.is_empty() || is_proved && tests.iter().all(|filter| passes_when_stuck(filter, &stuck)) {
            eprintln!("{path} is not shown by {tests:?}");
            untested.push(path);
        }
    }
    assert!(untested.is_empty(), "no test shows the original side of {untested:?}");
}

#[test]
fn a_stuck_switch_fails_no_test_that_has_nothing_to_do_with_it() {
    assert!(passes_when_stuck("determinism::the_hash_follows", "launch_yamato.steam=\"soft\""));
}
