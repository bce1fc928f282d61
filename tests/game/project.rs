//! What must stay true of the project as a whole.

use crate::support::*;
use std::{collections::BTreeSet, fs, process::Command};

/// Each crate that some choice of packages builds, with its features.
fn crates_with_features(choice: &str) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--offline", "--prefix", "none", "--format", "{p} {f}"]).args(choice.split(' '));
    tree.current_dir(root());
    finish(tree).exits(0).stdout.lines().map(|line| line.replace(" (*)", "")).collect()
}

#[test]
fn playing_and_testing_build_each_crate_with_the_same_features() {
    let played = crates_with_features("--edges normal,build");
    let tested =
        crates_with_features("--edges normal,build,dev --workspace --exclude sortie-content --exclude luau-check");
    let built_twice: Vec<&String> = played.difference(&tested).collect();
    assert!(played.len() > 100 && built_twice.is_empty(), "the tests ask more features of {built_twice:?}");
}

#[test]
fn the_generated_pages_are_up_to_date() {
    for (page, command) in ["settings", "commands", "formats", "events", "systems"]
        .map(|name| (format!("{name}.md"), format!("reference {name}")))
        .into_iter()
        .chain([("sortie.d.luau".into(), "luau-types".into())])
    {
        let written = fs::read_to_string(root().join("docs").join(&page)).unwrap();
        assert!(
            written.ends_with(&Sim::shipped("").run(&command).exits(0).stdout),
            "run `cargo xtask docs` to rewrite docs/{page}"
        );
    }
}
