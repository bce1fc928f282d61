//! The checks that `cargo xtask test --full` adds.

use crate::{
    Result, cargo,
    checks::{files_ending, game_tests},
    output, outside, root, run, sortie,
    system::{self, Purpose},
    toolchain, wine,
};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

type Check = fn() -> Result;

const CHECKS: &[(&str, Check)] = &[
    ("rustdoc", rustdoc),
    ("thorough", thorough),
    ("loader", loader),
    ("missions", missions),
    ("soak", soak),
    ("later", later),
    ("network", network),
    ("editor", editor),
    ("install", outside::install),
    ("windows", wine::test),
    ("systems", systems),
];

pub fn run_all() -> Result {
    for (name, _) in CHECKS {
        run_one(name)?;
    }
    Ok(())
}

pub fn run_one(wanted: &str) -> Result {
    let unknown = || format!("the slow checks are {}", Vec::from_iter(CHECKS.iter().map(|(name, _)| *name)).join(", "));
    let (_, check) = CHECKS.iter().find(|(name, _)| *name == wanted).ok_or_else(unknown)?;
    system::provide(Purpose::SlowChecks)?;
    check()
}

/// Type-checks the game without the features that only its tests ask for, and for the two toolchains that cannot be run here.
fn systems() -> Result {
    run(&mut cargo("check --release --locked --workspace"))?;
    toolchain::lint_all_for(toolchain::MSVC)?;
    toolchain::lint_all_for(toolchain::MACOS)
}

fn rustdoc() -> Result {
    let mut doc = cargo("doc --release --locked --no-deps -p sortie-abi -p sortie-sdk -p sortie-testkit");
    run(doc.env("RUSTDOCFLAGS", "-D warnings"))
}

/// The tests that do more when asked: more seeds, longer flights, 200 restarts and every switch stuck.
fn thorough() -> Result {
    let tests = "together::windows::after_a_defeat hardiness:: properties:: campaign:: limits:: switches::each_switch seats::attendance::every_mission retail::set_pieces::each";
    run(game_tests(tests)?.arg("--include-ignored").env("THOROUGH", "1"))
}

/// Builds, flies and packs a mission in the editor's window, with its other long tests.
fn editor() -> Result {
    run(&mut game_tests("editor:: --ignored")?)
}

/// Runs the tests of loading, failing and overriding plugins with the game under valgrind.
fn loader() -> Result {
    let wrapper = output()?.join("sortie-under-valgrind");
    fs::write(&wrapper, "#!/bin/sh\nexec valgrind --quiet --error-exitcode=3 \"${0%/*}/sortie\" \"$@\"\n")?;
    run(Command::new("chmod").arg("+x").arg(&wrapper))?;
    // The others go by the clock, or draw.
    run(game_tests("boundary:: --skip watchdog --skip a_dist --skip on_screen")?.env("SORTIE", wrapper))
}

fn state_hash(mut game: Command, mission: &Path, ticks: &str) -> Result<String> {
    game.arg("sim").arg(mission).args(["--ticks", ticks, "--autopilot", "--home"]).arg(output()?.join("check-home"));
    let result = game.output()?;
    if !result.status.success() || !result.stderr.is_empty() {
        let said = String::from_utf8_lossy(&result.stderr);
        return Err(format!("{} did not run cleanly:\n{said}", mission.display()).into());
    }
    let line = String::from_utf8(result.stdout)?;
    let hash = line.split("\"state_hash\":\"").nth(1).and_then(|rest| rest.split('"').next());
    Ok(hash.ok_or("sim printed no hash")?.into())
}

/// Each mission in a debug build and under valgrind against the release, and then for up to an hour of game time.
fn missions() -> Result {
    let debug = Copy::of_tree()?.build()?;
    for mission in files_ending("data/missions", "toml")? {
        // The battle is a hundred times the work of any other.
        let [short, long] = if mission.ends_with("battle.toml") { ["100", "6000"] } else { ["2500", "360000"] };
        let release = state_hash(sortie()?, &mission, short)?;
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--error-exitcode=3"]).arg(sortie()?.get_program());
        for (name, game) in [("a debug build", Command::new(&debug)), ("valgrind", valgrind)] {
            if state_hash(game, &mission, short)? != release {
                return Err(format!("{} has another state hash under {name}", mission.display()).into());
            }
        }
        state_hash(sortie()?, &mission, long)?;
        let name = mission.file_name().unwrap_or_default().display();
        println!("{name}: the same in debug and under valgrind, and clean for {long} ticks");
    }
    Ok(())
}

/// Two hours of endless waves, after which the game may hold a twentieth more memory than after twelve minutes.
fn soak() -> Result {
    let figures = crate::goals::bench("length --scale 10")?;
    let [ticks, early, late] = ["ticks", "early_megabytes", "late_megabytes"].map(|name| figures.get(name));
    println!("{early:.1} MB after twelve minutes, and {late:.1} MB after {ticks} ticks");
    if ticks >= 720_000.0 && late <= early * 1.05 { Ok(()) } else { Err("the soak ends early, or grows".into()) }
}

/// Long flights of several, and players in network namespaces who meet through iroh's own relay or on their local network.
fn network() -> Result {
    let mut install = cargo("install iroh-relay --version 1.4.1 --features server --debug --root");
    run(install.arg(output()?.with_file_name("outside").join("relay")))?;
    run(&mut game_tests("--ignored party::")?)
}

/// Plays a later release to the released plugins. Tables that have grown must load them, and a reordered one must not.
fn later() -> Result {
    let copy = Copy::of_tree()?;
    copy.edit("Cargo.toml", "\nversion = \"0.", "\nversion = \"0.2.0\" # ")?;
    copy.edit("abi/Cargo.toml", "\nversion = \"1.", "\nversion = \"1.99.0\" # ")?;
    // A table that plugins provide, one that they look up, and one that they are handed.
    for (file, last) in [
        ("abi/src/game/order.rs", "fn end(world: &mut World, ship: Object) -> () = ();"),
        ("abi/src/host/files.rs", "fn model(name: RStr<'_>) -> &'static Model;"),
        ("abi/src/host/registry.rs", "fn seat_settings(seat: u32) -> ROption<Node> = ROption::RNone;"),
    ] {
        copy.edit(file, last, &format!("{last}\n/// New.\nfn added() -> u32 = 0;"))?;
    }
    let passes = || -> Result<bool> {
        Ok(game_tests("released:: --skip its_source")?.env("SORTIE", copy.build()?).status()?.success())
    };
    if !passes()? {
        return Err("what was released does not work in a later game".into());
    }
    for (from, to) in [("fn begin(", "fn swapped("), ("fn end(", "fn begin("), ("fn swapped(", "fn end(")] {
        copy.edit("abi/src/game/order.rs", from, to)?;
    }
    println!("With two functions swapped, the released plugin's test should now fail.");
    if passes()? {
        return Err("a reordered table has gone unnoticed".into());
    }
    println!("Released plugins load when tables grow, and are refused when one is reordered.");
    Ok(())
}

/// A copy of the tracked files, which can be changed and built without optimisation in a folder of its own.
struct Copy(PathBuf);

impl Copy {
    fn of_tree() -> Result<Self> {
        let folder = output()?.with_file_name("copy");
        let listed = Command::new("git").args(["ls-files", "-z"]).current_dir(root()).output()?.stdout;
        for name in String::from_utf8(listed)?.split_terminator('\0') {
            let bytes = fs::read(root().join(name))?;
            let to = folder.join(name);
            // A file that is left alone is not built again.
            if fs::read(&to).ok().as_ref() != Some(&bytes) {
                fs::create_dir_all(to.parent().unwrap_or(&folder))?;
                fs::write(to, bytes)?;
            }
        }
        Ok(Self(folder))
    }

    fn edit(&self, file: &str, from: &str, to: &str) -> Result {
        let text = fs::read_to_string(self.0.join(file))?;
        if !text.contains(from) {
            return Err(format!("{file} no longer has {from:?}, which xtask/src/slow.rs changes").into());
        }
        Ok(fs::write(self.0.join(file), text.replacen(from, to, 1))?)
    }

    fn build(&self) -> Result<PathBuf> {
        let mut build = cargo("build --config profile.dev.debug=false");
        let target = self.0.join("target");
        run(build.current_dir(&self.0).env("CARGO_TARGET_DIR", &target))?;
        Ok(target.join("debug/sortie"))
    }
}
