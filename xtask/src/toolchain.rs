//! Finds what building for another system takes, and type-checks the game for one.

use crate::{Result, cargo, output, platform::MINGW, run};
use std::{env, ffi::OsString, path::PathBuf, process::Command};

pub const MSVC: &str = "x86_64-pc-windows-msvc";
pub const MACOS: &str = "aarch64-apple-darwin";
/// Their build scripts compile C or C++, which takes a compiler for the other system.
const NEED_A_COMPILER: [&str; 4] = ["sortie-script-luau", "sortie-network", "sortie-content", "luau-check"];

/// Variables of the environment.
type Settings = Vec<(&'static str, OsString)>;

fn rustc(arguments: &[&str]) -> Result<String> {
    Ok(String::from_utf8(Command::new("rustc").args(arguments).output()?.stdout)?.trim().into())
}

fn own_sysroot() -> Result<PathBuf> {
    Ok(rustc(&["--print", "sysroot"])?.into())
}

/// The sysroot that has a part of Rust at `path`: the toolchain's own, to which rustup may add it. Where Rust did not
/// come from rustup, or rustup cannot, it is a folder with conda-forge's `package` of the same version.
fn sysroot_with(path: &str, rustup: &[&str], package: &str) -> Result<Option<PathBuf>> {
    let version = rustc(&["--version"])?.split(' ').nth(1).unwrap_or_default().to_owned();
    let own = own_sysroot()?;
    let fetched = output()?.with_file_name(format!("{package}-{version}"));
    let found = || [&own, &fetched].into_iter().find(|sysroot| sysroot.join(path).is_dir()).cloned();
    // Either program may be missing, and what counts is whether the part is there afterwards.
    if found().is_none() {
        let _ = Command::new("rustup").args(rustup).env("RUSTUP_MAX_RETRIES", "0").output();
    }
    if found().is_none() {
        let mut conda = Command::new("micromamba");
        conda.args(["create", "--yes", "--no-deps", "-c", "conda-forge", &format!("{package}={version}"), "-p"]);
        let _ = conda.arg(&fetched).output();
    }
    Ok(found())
}

/// The variables, if it takes any, with which cargo finds the standard library for a target.
fn settings_for(target: &str) -> Result<Settings> {
    const SOURCE: &str = "lib/rustlib/src/rust/library";
    let built =
        sysroot_with(&format!("lib/rustlib/{target}"), &["target", "add", target], &format!("rust-std-{target}"))?;
    match built {
        Some(sysroot) if sysroot == own_sysroot()? => return Ok(Vec::new()),
        Some(sysroot) => {
            return Ok(vec![("CARGO_ENCODED_RUSTFLAGS", format!("--sysroot={}", sysroot.display()).into())]);
        }
        None => {}
    }
    // With no build of it to be had, cargo builds it from its source.
    let Some(sysroot) = sysroot_with(SOURCE, &["component", "add", "rust-src"], "rust-src")? else {
        return Err(format!("Rust's standard library for {target} is missing. Run: rustup target add {target}").into());
    };
    Ok(vec![
        ("__CARGO_TESTS_ONLY_SRC_ROOT", sysroot.join(SOURCE).into()),
        ("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind".into()),
        ("RUSTC_BOOTSTRAP", "1".into()),
    ])
}

/// The variables with which cargo builds for Windows with MinGW.
pub fn settings_for_mingw() -> Result<Settings> {
    let mut settings = settings_for(MINGW)?;
    // Luau's plugin then needs no DLL of the C++ runtime beside it.
    settings.push(("CXXSTDLIB_x86_64_pc_windows_gnu", "static:-bundle=stdc++".into()));
    Ok(settings)
}

/// Visual Studio's C++ tools come with a CMake, which is not on the path.
pub fn cmake_of_visual_studio() -> Option<PathBuf> {
    let vswhere =
        PathBuf::from(env::var_os("ProgramFiles(x86)")?).join("Microsoft Visual Studio/Installer/vswhere.exe");
    let cmake = r"Common7\IDE\CommonExtensions\Microsoft\CMake\CMake\bin\cmake.exe";
    let found = Command::new(vswhere).args(["-latest", "-products", "*", "-utf8", "-find", cmake]).output().ok()?;
    Some(String::from_utf8(found.stdout).ok()?.lines().next()?.into())
}

/// Lints the whole workspace for another system, tests too, but for the crates that need its compiler.
pub fn lint_all_for(target: &str) -> Result {
    let packages = format!("--workspace --exclude {}", NEED_A_COMPILER.join(" --exclude "));
    lint_for(target, &format!("{packages} --all-targets"))
}

pub fn lint_for(target: &str, packages: &str) -> Result {
    let mut clippy = cargo(&format!("clippy --release --locked --target {target} {packages} -- -D warnings"));
    run(clippy.envs(settings_for(target)?))
}
