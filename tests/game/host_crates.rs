//! The shape of the project: which crates and modules may depend on which, and that the host knows no gameplay.

use crate::support::*;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Each crate of the host and the ABI, with all of the project's own crates that it may use.
const ALLOWED_DEPENDENCIES: [(&str, &[&str]); 10] = [
    ("sortie-abi", &[]),
    ("sortie-sdk", &["sortie-abi"]),
    ("sortie-egui", &["sortie-sdk"]),
    ("sortie-testkit", &[]),
    ("sortie-files", &["sortie-sdk"]),
    ("sortie-config", &["sortie-sdk", "sortie-files"]),
    ("sortie-render", &["sortie-sdk", "sortie-files"]),
    ("sortie-host", &["sortie-sdk", "sortie-files", "sortie-config", "sortie-render"]),
    ("sortie-cli", &["sortie-sdk", "sortie-files", "sortie-config", "sortie-render", "sortie-host"]),
    ("xtask", &[]),
];

/// The folders of `data/` whose files are named for things in the game.
const GAMEPLAY_FOLDERS: [&str; 5] = ["ships", "munitions", "missions", "terrains", "campaigns"];
/// The interfaces whose implementations are.
const GAMEPLAY_INTERFACES: [&str; 7] =
    ["order", "launch_style", "motion", "pilot", "hud_element", "camera_view", "munition_action"];
/// The one file that may speak of the game's interfaces. It only says which of them change the world.
const LIST_OF_INTERFACES: &str = "mission/registry/interfaces.rs";
/// Words that name something in the game, and that the host uses in another sense.
const HOMONYMS: [(&str, &str); 9] = [
    ("home", "the player's folder"),
    ("lights", "a shader's uniform"),
    ("log", "the ending of the log's file"),
    ("players", "the entry for each seat in what a flight carries"),
    ("relay", "a server that brings machines together"),
    ("release", "cargo's profile"),
    ("surface", "a shader's uniform"),
    ("target", "cargo's folder"),
    ("title", "a key of a JSON schema"),
];

struct Package {
    name: String,
    /// Its folder, from the project's root.
    folder: PathBuf,
    is_shared_library: bool,
    /// The project's own crates that it uses, tests aside.
    own_dependencies: Vec<String>,
    outside_dependencies: Vec<String>,
}

fn packages() -> Vec<Package> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version", "1", "--offline"]).current_dir(root());
    let metadata = finish(cargo).exits(0).json();
    let workspace = metadata["workspace_root"].as_str().unwrap();
    let mut packages = Vec::new();
    for described in metadata["packages"].as_array().unwrap() {
        let manifest = Path::new(described["manifest_path"].as_str().unwrap());
        let mut package = Package {
            name: described["name"].as_str().unwrap().into(),
            folder: manifest.parent().unwrap().strip_prefix(workspace).unwrap().into(),
            is_shared_library: described["targets"][0]["crate_types"][0] == "cdylib",
            own_dependencies: Vec::new(),
            outside_dependencies: Vec::new(),
        };
        for dependency in described["dependencies"].as_array().unwrap() {
            let name = dependency["name"].as_str().unwrap().into();
            if dependency["path"].is_null() {
                package.outside_dependencies.push(name);
            } else if dependency["kind"] != "dev" || dependency["name"] != "sortie-testkit" {
                package.own_dependencies.push(name);
            }
        }
        packages.push(package);
    }
    packages
}

/// Every Rust file under a folder.
fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            files.push(path);
        }
    }
    files
}

/// A file's code, without its lines of comment or its unit tests.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// What is between the quotes of each string in some code.
fn string_literals(code: &str) -> Vec<String> {
    let code = code.replace(r"'\\'", "").replace(r"\\", "").replace("\\\"", "").replace("'\"'", "");
    let pieces: Vec<&str> = code.split('"').collect();
    assert!(pieces.len() % 2 == 1, "the quotes do not pair up in:\n{code}");
    pieces.into_iter().skip(1).step_by(2).map(String::from).collect()
}

/// The first name of each path that starts with `prefix`, such as `a` and `b` in `crate::{a::{X, Y}, b}`.
fn names_after(prefix: &str, code: &str) -> BTreeSet<String> {
    let first_name = |path: &str| -> String {
        path.trim_start().chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        let mut depth = 0;
        for (offset, letter) in rest.char_indices() {
            match letter {
                '{' => depth += 1,
                '}' => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                break;
            }
            if depth == 1 && matches!(letter, '{' | ',') {
                names.insert(first_name(&rest[offset + 1..]));
            }
        }
        names.insert(first_name(rest));
    }
    names.remove("");
    names
}

#[test]
fn the_readers_of_code_that_these_tests_use_find_what_is_there() {
    let code = r#"use crate::{a::{X, Y}, b}; crate::c::d('"', "one \"two\"", '\\', "three")"#;
    assert_eq!(Vec::from_iter(names_after("crate::", code)), ["a", "b", "c"]);
    assert_eq!(string_literals(code), ["one two", "three"]);
}

#[test]
fn the_crates_of_the_host_and_the_abi_depend_on_each_other_one_way() {
    let allowed = BTreeMap::from(ALLOWED_DEPENDENCIES);
    let mut checked = 0;
    for package in packages() {
        let Some(allowed) = allowed.get(&*package.name) else {
            let is_core = package.folder.starts_with("host") || package.folder.starts_with("abi");
            assert!(!is_core, "say what {} may depend on", package.name);
            continue;
        };
        for dependency in &package.own_dependencies {
            assert!(allowed.contains(&&**dependency), "{} may not depend on {dependency}", package.name);
        }
        checked += 1;
    }
    assert_eq!(checked, allowed.len());
}

#[test]
fn only_the_runtime_has_a_window_and_only_the_command_line_has_a_parser() {
    let packages = packages();
    let users_of = |outside_crate: &str| -> Vec<&str> {
        let shipped = packages.iter().filter(|package| !package.folder.starts_with("tests"));
        let users = shipped.filter(|package| package.outside_dependencies.iter().any(|name| name == outside_crate));
        users.map(|package| &*package.name).collect()
    };
    assert_eq!(users_of("sdl2"), ["sortie-host"]);
    assert_eq!(users_of("clap"), ["sortie-cli"]);
    // It has to build in a moment, before anything is set up.
    let xtask = packages.iter().find(|package| package.name == "xtask").unwrap();
    assert_eq!(xtask.outside_dependencies, [""; 0]);
}

#[test]
fn a_plugin_depends_on_the_sdk_and_outside_crates_alone() {
    let mut count = 0;
    for package in packages().iter().filter(|package| package.folder.starts_with("plugins")) {
        // That crate is a part of the SDK which only some plugins need.
        let used = Vec::from_iter(package.own_dependencies.iter().filter(|name| *name != "sortie-egui"));
        assert_eq!(used, ["sortie-sdk"], "{}", package.name);
        assert!(package.is_shared_library, "{}", package.name);
        count += 1;
    }
    assert_eq!(count, plugins().len());
}

#[test]
fn no_modules_of_the_runtime_import_one_another_in_a_cycle() {
    let source = root().join("host/src");
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in rust_files(&source) {
        let path = file.strip_prefix(&source).unwrap();
        let module = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        let code = code_of(&file);
        let imported = imports.entry(module.into()).or_default();
        imported.extend(names_after("crate::", &code));
        let is_top_level = path.iter().count() == 1 || (path.iter().count() == 2 && path.ends_with("mod.rs"));
        if is_top_level {
            imported.extend(names_after("super::", &code));
        }
        imported.remove(module);
    }
    assert!(imports["session"].contains("mission"));

    // Take away each module that imports none of those that are left. Only a cycle stops that.
    let imports_none = |imports: &BTreeMap<String, BTreeSet<String>>, module: &String| {
        !imports[module].iter().any(|imported| imports.contains_key(imported))
    };
    while let Some(free) = imports.keys().find(|module| imports_none(&imports, module)).cloned() {
        imports.remove(&free);
    }
    assert!(imports.is_empty(), "these are in a cycle, or import one: {imports:#?}");
}

/// The name of every ship, munition, mission, order, launch style, element of the display and so on that ships.
fn gameplay_names() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for folder in GAMEPLAY_FOLDERS {
        for entry in fs::read_dir(root().join("data").join(folder)).unwrap() {
            names.insert(entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned());
        }
    }
    let mut interfaces = BTreeSet::new();
    let list = Sim::shipped("").run("plugins list --json").exits(0).json();
    for plugin in list.as_array().unwrap() {
        for provided in plugin["provides"].as_array().unwrap() {
            let (interface, name) = provided.as_str().unwrap().split_once(':').unwrap();
            if GAMEPLAY_INTERFACES.contains(&interface) {
                interfaces.insert(interface);
                names.insert(name.to_owned());
            }
        }
    }
    assert_eq!(interfaces, BTreeSet::from(GAMEPLAY_INTERFACES));
    names
}

#[test]
fn the_host_names_nothing_of_the_game() {
    let names = gameplay_names();
    assert!(["petrel", "seeker", "skirmish", "fight", "reliant", "reticle"].iter().all(|name| names.contains(*name)));
    let mut named: BTreeMap<String, PathBuf> = BTreeMap::new();
    for package in packages().iter().filter(|package| package.folder.starts_with("host")) {
        for file in rust_files(&root().join(&package.folder).join("src")) {
            let code = code_of(&file);
            let uses_the_games_abi = code.contains("game::") && !file.ends_with(LIST_OF_INTERFACES);
            assert!(!uses_the_games_abi, "{} uses the game's part of the ABI", file.display());
            // A sentence may use any word. A name is a whole string, or a piece of a path or a key.
            for literal in string_literals(&code).iter().filter(|literal| !literal.contains(' ')) {
                for word in literal.to_lowercase().split(['/', '.', ':']).filter(|word| names.contains(*word)) {
                    named.insert(word.into(), file.clone());
                }
            }
        }
    }
    for (word, sense) in HOMONYMS {
        assert!(named.remove(word).is_some(), "the host no longer has {word:?} as {sense}, so take it off the list");
    }
    assert!(named.is_empty(), "the host names {named:#?}");
}

#[test]
fn the_host_runs_with_no_plugins_at_all() {
    let sim = Sim::shipped("");
    let shipped = plugins();
    let program = without_plugins(&sim, &shipped.iter().map(String::as_str).collect::<Vec<_>>());
    let sim = sim.program(program);

    assert_eq!(sim.run("plugins list --json").exits(0).json(), serde_json::json!([]));
    let config = sim.run("config show --json").exits(0).json();
    let keys = config.as_object().unwrap().keys();
    let sections: BTreeSet<&str> = keys.map(|key| key.split_once('.').unwrap().0).collect();
    assert_eq!(Vec::from_iter(sections), ["bindings", "input", "render", "window"]);
    assert!(sim.run("doctor").exits(0).stdout.contains("0 loaded"));
    sim.run("sim skirmish").exits(1).says(&["no plugin that reads missions is running"]);
}
