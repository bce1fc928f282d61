//! The zip's programs, and Windows's rules for files.

use super::*;
use crate::session::{Owned, Session};
use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

/// The DLLs that every Windows 10 has. Those whose names start with `api-ms-win-` are others.
const SYSTEM_LIBRARIES: &str = "advapi32 bcrypt bcryptprimitives combase crypt32 gdi32 imm32 iphlpapi kernel32 ktmw32 mmdevapi \
    msvcrt ntdll ole32 oleaut32 propsys rpcrt4 setupapi shell32 user32 userenv version winmm ws2_32";

fn headers(file: &Path) -> String {
    let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
    objdump.arg("--private-headers").arg(file);
    finish(objdump).exits(0).stdout
}

#[test]
#[ignore = "it needs Wine"]
fn the_zip_has_every_plugin_and_needs_only_what_windows_has() {
    let mut files = vec![in_game("sortie.exe"), in_game("sortie.com")];
    files.extend(plugins().iter().map(|id| in_game(&format!("plugins/sortie_{id}.dll"))));
    for file in files {
        let headers = headers(&file).to_lowercase();
        let needed: Vec<&str> = headers.lines().filter_map(|line| line.trim().strip_prefix("dll name: ")).collect();
        assert!(needed.contains(&"kernel32.dll"), "{}", file.display());
        for library in needed {
            let name = library.trim_end_matches(".dll");
            let is_the_systems = name.starts_with("api-ms-win-") || SYSTEM_LIBRARIES.split(' ').any(|own| own == name);
            assert!(is_the_systems, "{} needs {library}", file.display());
        }
    }
    assert!(!in_game("bcryptprimitives.dll").exists());
    let listed = on_windows(Sim::shipped("")).run("plugins list --json").exits(0).json();
    let loaded = listed.as_array().unwrap().iter().filter(|plugin| plugin["status"] == "loaded");
    assert_eq!(Vec::from_iter(loaded.map(|plugin| plugin["id"].as_str().unwrap())), plugins());
}

#[test]
#[ignore = "it needs Wine"]
fn the_program_is_a_windowed_one_with_an_icon_a_version_and_a_manifest() {
    let headers = headers(&in_game("sortie.exe"));
    assert!(headers.contains("(Windows GUI)"));
    // Windows's numbers for the kinds of resource.
    let [icons, version, manifest] = [14, 16, 24];
    for kind in [icons, version, manifest] {
        assert!(headers.contains(&format!("   Entry: ID: {kind:#08x},")), "it has no resource of kind {kind}");
    }
}

#[test]
#[ignore = "it needs Wine"]
fn commands_print_in_a_console_and_give_it_their_exit_status() {
    let shown = |arguments: &str, status: i32| {
        restart_wine();
        let line = format!("--home home {arguments}");
        let mut session = Session::with(Sim::shipped(""), |sim| probe_game(sim, "type", "sortie.com", &line));
        assert_eq!(session.game.0.wait().unwrap().code(), Some(status));
        restart_wine();
        session.read("console.txt")
    };
    assert!(shown("sim launch-pod --ticks 7", 0).contains("{\"ticks\":7,"));
    assert!(shown("sim launch-pood", 1).contains("did you mean \"launch-pod\"?"));
}

#[test]
#[ignore = "it needs Wine"]
fn closing_the_console_ends_the_game_with_its_recording_complete() {
    let sim = on_windows(Sim::shipped(""));
    let line = "--home home sim battle --record a.replay";
    let mut probe = probe_game(&sim, "close-console", "sortie.exe", line);
    let mut probe = Owned(probe.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    while !fs::read_to_string(sim.path("a.replay")).is_ok_and(|recording| recording.contains("\"tick\":100,")) {
        assert!(probe.0.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    assert_eq!(probe.0.wait().unwrap().code(), Some(0));
    let last_line = BufReader::new(probe.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let last: Json = serde_json::from_str(&last_line).unwrap();
    assert_eq!(sim.run("replay a.replay --verify").exits(0).json()["state_hash"], last["state_hash"]);
}

#[test]
#[ignore = "it needs Wine"]
fn a_file_that_another_program_has_open_is_replaced_once_it_lets_go_and_is_whole_until_then() {
    const BEFORE: &str = "# mine\n";
    let sim = on_windows(Sim::shipped("")).file("home/config.toml", BEFORE);
    let mut holder = probe(&sim, ["hold", "home/config.toml"]);
    let mut holder = Owned(holder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    BufReader::new(holder.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let unfinished_files = || {
        let names = fs::read_dir(sim.path("home")).unwrap().map(|entry| entry.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().contains("unfinished")).count()
    };

    sim.run("config set window.width 800").exits(1).says(&["config.toml", "open in another program"]);
    assert_eq!((&*fs::read_to_string(sim.path("home/config.toml")).unwrap(), unfinished_files()), (BEFORE, 0));

    let mut game = Owned(sim.command("config set window.width 800".split(' ')).spawn().unwrap());
    while unfinished_files() == 0 {
        assert!(game.0.try_wait().unwrap().is_none());
    }
    drop(holder.0.stdin.take());
    assert!(game.0.wait().unwrap().success());
    assert!(fs::read_to_string(sim.path("home/config.toml")).unwrap().contains("width = 800"));
}

#[test]
#[ignore = "it needs Wine"]
fn paths_may_be_long_and_have_backslashes_and_any_letters() {
    let deep = ["Käyttäjän 星 kansio"; 18].join("/");
    assert!(deep.chars().count() > 260);
    let sim = on_windows(Sim::shipped(""))
        .file(&format!("{deep}/home/plugins/misfit.dll"), fs::read(built_for_windows("fixture_misfit.dll")).unwrap())
        .file(&format!("{deep}/a.toml"), "script = 'Scripts\\a.luau'\r\n")
        .file(&format!("{deep}/scripts/a.luau"), "log(`twice 4 is {double(4)}`)\r\n");
    let typed = |name: &str| format!("{deep}/{name}").replace('/', "\\");
    let run = |words: &[&str]| finish(sim.command([&["--home", &*typed("home")], words].concat()));

    run(&["sim", &typed("a.toml"), "--ticks", "5", "--trace", &typed("trace")]).exits(0);
    assert!(fs::read_to_string(sim.path(&format!("{deep}/trace"))).unwrap().contains("twice 4 is 8"));
    run(&["config", "set", "misfit.fault", "segfault"]).exits(0);
    run(&["sim", &typed("a.toml")]).says(&["crashed in the plugin misfit"]);
    assert_eq!(fs::read_dir(sim.path(&format!("{deep}/home/crashes"))).unwrap().count(), 1);
}

#[test]
#[ignore = "it needs Wine"]
fn a_mod_with_a_name_that_windows_keeps_is_refused_there_by_that_name() {
    let sim = Sim::shipped("");
    let mut zip = zip::ZipWriter::new(fs::File::create(sim.path("m.zip")).unwrap());
    for name in ["m/mod.toml", "m/data/missions/aux.toml"] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"\n").unwrap();
    }
    zip.finish().unwrap();
    let sim = on_windows(sim);
    sim.run("mod install m.zip").exits(1).says(&["\"aux.toml\" for a device"]);
    assert!(!sim.path("home/mods/m").exists());
    sim.program(built().join("sortie")).run("mod install m.zip").exits(0);
}
