//! `cargo xtask test`.

use crate::{
    Result, cargo,
    dist::{self, files_under},
    licences, output, outside,
    platform::Platform,
    root, run,
    system::{self, Purpose},
    toolchain,
};
use std::{ffi::OsString, path::PathBuf, process::Command, thread};

/// All that the tests need. The two tools are only linted.
pub const TESTED: &str = "--workspace --exclude sortie-content --exclude luau-check";

pub fn files_ending(folder: &str, ending: &str) -> Result<Vec<PathBuf>> {
    Ok(files_under(&root().join(folder))?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|own| own == ending))
        .collect())
}

pub fn quick() -> Result {
    system::provide(Purpose::Testing)?;
    run(&mut cargo("fmt --all --check"))?;
    licences::check()?;
    beside(|| outside::lint().and_then(|()| outside::build_released()), lint)?;
    build()?;
    dist::pack()?;
    // The tests in a window spend most of their time waiting for the game's clock.
    let threads = thread::available_parallelism()?.get() + 1;
    beside(outside::test, || {
        let mut tests = Platform::Here.cargo("test", &format!("{TESTED} --no-fail-fast"))?;
        run(tests.env("RUST_TEST_THREADS", threads.to_string()))
    })
}

/// `cargo test` does not build another package's library, and the tests load them all.
pub fn build() -> Result {
    run(&mut Platform::Here.cargo("build", &format!("{TESTED} --lib --bins --tests"))?)
}

pub fn game_tests(filters: &str) -> Result<Command> {
    Platform::Here.cargo("test", &format!("{TESTED} --test game -- {filters}"))
}

/// The game's tests that have one of these words in their names. Any other choice of packages would build all afresh.
pub fn named(words: &[OsString]) -> Result {
    build()?;
    run(game_tests("")?.args(words))
}

/// Does two jobs at once. They must build in different folders.
fn beside(one: fn() -> Result, other: impl FnOnce() -> Result) -> Result {
    let one = thread::spawn(move || one().map_err(|error| error.to_string()));
    let other = other();
    one.join().map_err(|_| "a check has panicked")??;
    other
}

fn lint() -> Result {
    run(&mut cargo(
        "clippy --release --locked --workspace --all-targets --features sortie-fuzz/targets -- -D warnings",
    ))?;
    if cfg!(unix) {
        toolchain::lint_for(toolchain::MSVC, "--package sortie-cli --package xtask")?;
        lint_python()?;
    }
    let scripts = ["data", "plugins", "kit", "examples"].map(|folder| files_ending(folder, "luau"));
    let scripts = scripts.into_iter().collect::<Result<Vec<_>>>()?.concat();
    run(cargo("run --release --locked --package luau-check -- docs/sortie.d.luau").args(scripts))
}

fn lint_python() -> Result {
    // The speech libraries are only installed to record lines.
    let mut mypy = Command::new("mypy");
    mypy.args(["--disallow-untyped-defs", "--ignore-missing-imports", "--no-site-packages", "--cache-dir"]);
    run(mypy.arg(output()?.join("mypy")).args(files_ending("xtask", "py")?))
}
