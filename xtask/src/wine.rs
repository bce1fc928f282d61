//! `cargo xtask test --only windows`: runs the zip for Windows under Wine, with the tests in `tests/game/wine`.

use crate::{
    Result, checks, dist, output,
    platform::Platform,
    root, run,
    system::{self, Purpose},
    toolchain,
};
use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Where the zip is unpacked, to try spaces and letters that no one code page has.
const PLAYERS_FOLDER: &str = "Käyttäjä/My Games 星";
/// The tests of a server and its guests, of whom the first is then on Windows.
const GAMES_OF_SEVERAL: &str = "party::flights::two_guests party::flights::eight_guests party::flights::four_guests";
/// Rust's library takes its random numbers from a DLL that Wine 8 lacks. This stands in for it, and is never packed.
const RANDOM_DLL: &str = "unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
";

fn folder() -> Result<PathBuf> {
    Ok(output()?.with_file_name("wine"))
}

/// The variables that keep Wine to a folder of its own, quiet, and from fetching anything or adding to the desktop.
fn settings() -> Result<Vec<(&'static str, OsString)>> {
    Ok(vec![
        ("WINEPREFIX", folder()?.join("prefix").into()),
        ("WINEDEBUG", "-all".into()),
        ("WINEDLLOVERRIDES", "mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=".into()),
        ("LC_ALL", "C.UTF-8".into()),
    ])
}

fn make_prefix() -> Result {
    let random_dll = folder()?.join("prefix/drive_c/windows/system32/bcryptprimitives.dll");
    if random_dll.exists() {
        return Ok(());
    }
    fs::create_dir_all(folder()?)?;
    run(Command::new("wineboot").arg("--init").envs(settings()?).env_remove("DISPLAY"))?;
    run(Command::new("wineserver").arg("--wait").envs(settings()?))?;
    if !random_dll.exists() {
        let source = folder()?.join("random.c");
        fs::write(&source, RANDOM_DLL)?;
        run(Command::new("x86_64-w64-mingw32-gcc").arg(source).args(["-shared", "-ladvapi32", "-o"]).arg(random_dll))?;
    }
    Ok(())
}

/// Unpacks the zip as a player would, and returns the game's folder.
fn unpack(zip: &Path) -> Result<PathBuf> {
    let place = folder()?.join(PLAYERS_FOLDER);
    let _ = fs::remove_dir_all(&place);
    fs::create_dir_all(&place)?;
    run(Command::new("unzip").arg("-q").arg(zip).arg("-d").arg(&place))?;
    Ok(place.join(dist::WINDOWS_FOLDER))
}

pub fn test() -> Result {
    let windows = Platform::WindowsFromElsewhere;
    system::provide(Purpose::RunningWine)?;
    checks::build()?;
    dist::pack()?;
    system::provide(Purpose::BuildingForWindows)?;
    // The tests' own plugins and programs are built with the game.
    run(&mut windows.cargo("build", checks::TESTED)?)?;
    let zip = dist::pack_for_windows()?;
    make_prefix()?;

    // Wine has one desktop for all of its programs, so only one test can have a display at a time.
    let mut tests = checks::game_tests(&format!("--include-ignored --test-threads 1 wine:: {GAMES_OF_SEVERAL}"))?;
    tests.env("FIRST_GUEST", root().join("tests/under-wine.sh"));
    tests.envs(settings()?).env("WINDOWS_GAME", unpack(&zip)?).env("WINDOWS_BUILT", windows.output()?);
    tests.env("WINDOWS_FRAMES", folder()?.join("frames"));
    for (name, value) in toolchain::settings_for_mingw()? {
        tests.env(format!("FOR_MINGW_{name}"), value);
    }
    let tested = run(&mut tests);
    // It fails if no program is left.
    let _ = Command::new("wineserver").arg("--kill").envs(settings()?).status();
    println!("The frames that were drawn under Wine are in {}", folder()?.join("frames").display());
    tested
}
