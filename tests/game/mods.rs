//! Packing, installing, approving and ordering mods.

use crate::{session::Session, support::*};
use std::{
    env::consts::ARCH,
    fs,
    io::{Cursor, Write},
    process::Stdio,
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// A text that starts with `->` makes a link.
fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        match bytes.strip_prefix(b"->") {
            Some(to) => zip.add_symlink(*name, str::from_utf8(to).unwrap(), SimpleFileOptions::default()).unwrap(),
            None => {
                zip.start_file(*name, SimpleFileOptions::default()).unwrap();
                zip.write_all(bytes).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn misfit() -> Vec<u8> {
    fs::read(library("fixture_misfit")).unwrap()
}

fn statuses(sim: &Sim) -> Vec<String> {
    let list = sim.run("mod list --json").exits(0).json();
    list.as_array().unwrap().iter().map(|each| format!("{} {}", each["id"], each["status"]).replace('"', "")).collect()
}

/// The names of what a run's folder holds, sorted.
fn names_in(sim: &Sim, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sim.path(folder)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Whether a run opens the misfit's library.
fn opens(sim: &Sim, arguments: &str) -> bool {
    let mut game = sim.command(arguments.split(' '));
    game.env("MISFIT_ON_OPEN", "opened");
    finish(game).exits(0);
    fs::remove_file(sim.path("opened")).is_ok()
}

fn dropped_in() -> Sim {
    Sim::shipped("").file("home/mods/odd.zip", zipped(&[("mod.toml", b"id = 'odd'"), ("plugins/libodd.so", &misfit())]))
}

#[test]
fn zips_as_people_make_them_install() {
    let layouts = [
        ["mod.toml", "data/missions/été.toml", "README"],
        ["My Mod-main/MOD.TOML", "My Mod-main/Data/Missions/Été.toml", "__MACOSX/My Mod-main/._mod.toml"],
        ["top\\mod.toml", "top\\missions\\été.toml", "read me.txt"],
        ["./mod.toml", "./data/missions/été.toml", ".DS_Store"],
    ];
    for [manifest, mission, litter] in layouts {
        let zip =
            zipped(&[(manifest, b"\xef\xbb\xbfid = 'summer'\r\nversion = '1.2'"), (mission, b""), (litter, b"x")]);
        let sim = Sim::shipped("").file("Summer.ZIP", zip);
        sim.run("sim été --ticks 1 --mod Summer.ZIP").exits(0);
        sim.run("mod install Summer.ZIP").exits(0).says(&["summer 1.2.0 is installed"]);
        assert_eq!(sim.run("sim été --ticks 1").exits(0).stderr, "");
    }
}

#[test]
fn an_unsafe_or_broken_zip_is_refused_with_nothing_written() {
    let with = |name: &str, bytes: &[u8]| zipped(&[("mod.toml", b""), ("data/a.txt", b"fine"), (name, bytes)]);
    // The size that the list of files gives for the last of them.
    let claiming = |size: u32| {
        let mut zip = with("big.bin", &[0; 5000]);
        let entry = zip.windows(4).rposition(|run| run == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    for (zip, cause) in [
        (with("../out.txt", b"x"), "leads outside"),
        (with("data/../../out.txt", b"x"), "leads outside"),
        (with("..\\out.txt", b"x"), "leads outside"),
        (with("/out.txt", b"x"), "leads outside"),
        (with("C:/out.txt", b"x"), "leads outside"),
        (with("data/b", b"->../../.."), "is a link"),
        (with("Data/A.txt", b"x"), "is there twice"),
        (claiming(3 << 29), "limit of 1024 MB"),
        (claiming(10), "cannot unpack"),
        (with("b", b"x")[..150].into(), "not a whole zip"),
        (zipped(&[("readme", b"")]), "no mod.toml"),
        (zipped(&[("a/mod.toml", b""), ("b/mod.toml", b"")]), "both a/ and b/"),
        (zipped(&[("mod.toml", b"id = '../../out.txt'")]), "cannot be a mod's id"),
        (zipped(&[("mod.toml", b"version = 'new'")]), "is not a version"),
    ] {
        let sim = Sim::shipped("").file("bad.zip", zip);
        sim.run("mod install bad.zip").exits(1).says(&[cause]);
        assert_eq!(names_in(&sim, ""), ["bad.zip", "home"], "{cause}");
        assert_eq!(names_in(&sim, "home"), ["logs"], "{cause}");
    }
}

/// A zip of a mod with one mission, `m`.
fn compressed_with(method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("mod.toml", "id = 'packed'"), ("missions/m.toml", "title = 'again and again and again'")] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A deflated zip that says it has another method. The numbers and offsets are those of PKWARE's APPNOTE.TXT.
fn claiming_method(method: u8) -> Vec<u8> {
    let mut zip = compressed_with(CompressionMethod::Deflated);
    for start in 0..zip.len() - 4 {
        match &zip[start..start + 4] {
            b"PK\x03\x04" => zip[start + 8] = method,
            b"PK\x01\x02" => zip[start + 10] = method,
            _ => {}
        }
    }
    zip
}

#[test]
fn each_usual_method_of_compression_installs_and_any_other_is_named() {
    // A short text is the same in Deflate64, which is 9, as it is in Deflate.
    for zip in [compressed_with(CompressionMethod::Bzip2), compressed_with(CompressionMethod::Xz), claiming_method(9)] {
        let sim = Sim::shipped("").file("a.zip", zip);
        sim.run("mod install a.zip").exits(0);
        sim.run("sim m --ticks 1").exits(0);
    }
    for (method, name) in [(98, "PPMd"), (93, "Zstandard")] {
        let sim = Sim::shipped("").file("a.zip", claiming_method(method));
        sim.run("mod install a.zip").exits(1).says(&[name, "zip it again"]);
    }
}

#[test]
fn a_zip_whose_two_copies_of_a_name_differ_is_refused() {
    let mut zip = compressed_with(CompressionMethod::Deflated);
    let listed_name = zip.windows(8).rposition(|run| run == b"missions").unwrap();
    zip[listed_name] ^= 1;
    Sim::shipped("").file("a.zip", zip).run("mod install a.zip").exits(1).says(&["lissions/m.toml", "is damaged"]);
}

#[test]
fn a_file_may_be_in_32_folders_of_a_mod_and_no_more() {
    for (folders, status) in [(32, 0), (33, 1)] {
        let sim = Sim::shipped("").file("m/mod.toml", "").file(&format!("m/{}b.txt", "a/".repeat(folders)), "");
        sim.run("mod install m").exits(status);
        sim.run("mod pack m --unchecked --out m.zip").exits(status);
        sim.run("mod install m.zip").exits(status);
    }
}

#[test]
fn an_update_never_leaves_the_mod_missing_and_clears_what_a_killed_one_left() {
    let sim = Sim::shipped("")
        .file("new/mod.toml", "id = 'm'")
        .file("home/mods/m/mod.toml", "")
        .file("home/.sortie-unfinished-abcdef/mod.toml", "");
    let manifest = sim.path("home/mods/m/mod.toml");
    for _ in 0..5 {
        let mut game = sim.command(["mod", "install", "new"]).stderr(Stdio::null()).spawn().unwrap();
        while game.try_wait().unwrap().is_none() {
            assert!(manifest.exists());
        }
        assert!(game.wait().unwrap().success());
    }
    assert_eq!(names_in(&sim, "home"), ["logs", "mods", "removed"]);
}

#[test]
fn an_odd_id_loads_with_a_warning_and_mod_new_makes_none() {
    for id in ["fleet.", "ｆｌｅｅｔ", "con"] {
        let sim = Sim::shipped("").file("m/mod.toml", format!("id = '{id}'"));
        sim.run("mod install m").exits(0).says(&["warning: the id", "mod.toml:1", "letters from a to z"]);
    }
    let sim = Sim::shipped("");
    sim.run("mod new ünï --kind ship").exits(1).says(&["no id can be made"]);
    sim.run("mod new con --kind ship").exits(1).says(&["Windows keeps the name"]);
}

#[test]
fn the_list_names_patches_and_replaced_plugins() {
    let sim = Sim::shipped("")
        .file("m/mod.toml", "")
        .file("m/data/ships/petrel.patch.toml", "")
        .file("m/plugins/libsortie_launch_zakov.so", fs::read(library("sortie_launch_zakov")).unwrap());
    sim.run("mod install m").exits(0);
    let list = sim.run("mod list").exits(0).stdout;
    assert!(list.contains("ships/petrel.toml is patched"), "{list}");
    assert!(list.contains("the plugin launch_zakov replaces the one from the game"), "{list}");
}

#[test]
fn a_library_is_never_opened_until_that_very_file_is_approved() {
    let sim = dropped_in();
    let said = sim.run("sim launch-bay --ticks 1").exits(0).says(&["playing without the mod \"odd\"", "not approved"]);
    assert_eq!(said.stderr.lines().count(), 1);
    assert_eq!(statuses(&sim), ["odd unapproved"]);
    for command in ["plugins list", "config show", "mod list", "mod install home/mods/odd.zip"] {
        assert!(!opens(&sim, command), "{command}");
    }
    // The last of those has approved it.
    assert!(opens(&sim, "plugins list"));
    assert!(!opens(&sim, "plugins list --safe"));
    assert!(!opens(&sim, "plugins list --set mods_off=odd"));

    let changed = zipped(&[("mod.toml", b"id = 'odd'"), ("plugins/libodd.so", &misfit_as("other", "missions"))]);
    let sim = sim.file("home/mods/odd.zip", changed);
    assert!(!opens(&sim, "plugins list"));
    for approval in ["check home/mods/odd.zip", "plugins list --mod home/mods/odd.zip"] {
        let sim = dropped_in();
        assert!(opens(&sim, approval) && opens(&sim, "plugins list"));
    }
}

#[test]
fn a_mod_that_is_off_is_not_opened_even_when_the_config_cannot_be_read() {
    for (config, status) in [("mods_off = 'Odd'", 0), ("mods_off = ['odd']\n[broken", 1)] {
        let sim = dropped_in().file("home/config.toml", config).env("MISFIT_ON_OPEN", "opened");
        sim.run("mod install home/mods/odd.zip").exits(0);
        sim.run("plugins list").exits(status);
        assert!(!sim.path("opened").exists());
    }
}

#[test]
fn the_menu_asks_once_about_a_new_library() {
    for (keys, status) in [("Return", "odd disabled"), ("Down Return", "odd loaded")] {
        let mut session = Session::bare(dropped_in().env("MISFIT_ON_OPEN", "opened"));
        session.hears("showing A new mod");
        assert!(!session.sim.path("opened").exists());
        session.xdotool("search --sync --name ^Sortie$ windowfocus --sync");
        session.keys(keys, "showing Sortie");
        session.restart();
        assert_eq!(statuses(&session.sim), [status]);
        assert_eq!(session.sim.path("opened").exists(), status == "odd loaded");
        assert_eq!(session.log().matches("showing A new mod").count(), 1);
    }
}

#[test]
fn needs_and_conflicts_go_by_ranges_of_versions() {
    for (keys, cause) in [
        ("needs = { base = '>=1.2, <2' }", ""),
        ("needs = ['base 1.4']", ""),
        ("needs = [{ id = 'base', version = '^1' }]\nconflicts = ['base <1']", ""),
        ("needs = { base = '2' }", "it needs \"base\" ^2, and 1.4.0 is installed"),
        ("needs = ['absent']", "it needs \"absent\", which is not installed"),
        ("needs = { sortie = '>=9' }", "update Sortie"),
        ("needs = { base = 'newest' }", "mod.toml:1:"),
        ("conflicts = ['base']", "it conflicts with the mod \"base\""),
    ] {
        let sim =
            Sim::shipped("").file("home/mods/base/mod.toml", "version = 'v1.4'").file("home/mods/top/mod.toml", keys);
        assert_eq!(
            statuses(&sim),
            ["base loaded", if cause.is_empty() { "top loaded" } else { "top failed" }],
            "{keys}"
        );
        assert_eq!(sim.run("sim launch-bay --ticks 1").exits(0).says(&[cause]).stderr.is_empty(), cause.is_empty());
    }
}

#[test]
fn a_pack_has_each_platforms_library_and_none_of_the_workshop() {
    let sim = Sim::shipped("")
        .file("m/mod.toml", "id = 'two'\nversion = '1.0.0'")
        .file("m/Cargo.toml", "[package]\nname = 'sortie-two'\n[lib]\ncrate-type = ['cdylib']")
        .file("m/src/lib.rs", "")
        .file("m/.git/HEAD", "")
        .file("m/data/missions/a.toml", "");
    sim.run("mod pack m").exits(1).says(&["has not been built"]);
    let sim = sim.file("m/target/x86_64-pc-windows-msvc/release/sortie_two.dll", "MZ");
    sim.run("plugins list --mod m").exits(1).says(&["no library for this platform", "only for windows"]);
    let sim = sim.file("m/target/release/libsortie_two.so", misfit());
    let path = sim.run("mod pack m").exits(0).stdout;
    let first = fs::read(path.trim()).unwrap();
    let mut names: Vec<String> =
        zip::ZipArchive::new(Cursor::new(&first)).unwrap().file_names().map(|name| name.unwrap().into()).collect();
    names.sort();
    let linux = format!("two/plugins/linux-{ARCH}/libsortie_two.so");
    let windows = format!("two/plugins/windows-{ARCH}/sortie_two.dll");
    assert_eq!(names, ["two/data/missions/a.toml", "two/mod.toml", &linux, &windows]);
    assert!(path.trim().ends_with("two-1.0.0.zip"));
    assert!(fs::read(sim.run("mod pack m").stdout.trim()).unwrap() == first);
}

#[test]
fn an_update_or_a_removal_sets_the_old_files_aside() {
    let version = |number: &str| zipped(&[("mod.toml", format!("id = 'm'\nversion = '{number}'").as_bytes())]);
    let sim = Sim::shipped("").file("1.zip", version("1")).file("2.zip", version("2"));
    sim.run("mod install 1.zip").exits(0);
    let sim = sim.file("home/mods/m/notes.txt", "mine");
    sim.run("mod install 2.zip").exits(0);
    assert!(sim.path("home/removed/m/notes.txt").exists() && sim.run("mod list").stdout.contains("2.0.0"));
    sim.run("mod remove n").exits(1).says(&["did you mean \"m\"?"]);
    sim.run("mod remove M").exits(0);
    assert!(statuses(&sim).is_empty() && sim.path("home/removed/m/mod.toml").exists());
}

#[test]
fn patches_add_up_over_the_file_below_and_the_list_names_files_that_two_supply() {
    let mission = "[[ship]]\nname = 'a'\ntype = 'petrel'\nthrottle = 1";
    let sim = Sim::shipped("pair")
        .file("home/mods/a/mod.toml", "")
        .file("home/mods/b/mod.toml", "")
        .file("home/mods/c/mod.toml", "")
        .file("home/mods/a/missions/pair.toml", "")
        .file("home/mods/a/missions/pair.patch.toml", "[[ship]]\nname = 'lost'\ntype = 'petrel'")
        .file("home/mods/a/ships/petrel.patch.toml", "flight.max_speed = 100\nhull.armour_class = 1")
        .file("home/mods/b/data/missions/pair.toml", mission)
        .file("home/mods/c/Ships/Petrel.Patch.toml", "flight.max_speed = 200")
        .file(
            "home/mods/c/missions/pair.patch.toml",
            "ship = [{ name = 'a', heading = 90 }, { name = 'b', type = 'shrike', position = [0, 9000, 0] }]",
        );
    let sim = sim.watch(&["a"]).flight_flags("--record a.replay");
    let run = sim.run_to(1000);
    assert_near(run.ship("a").at(1000).velocity, [200.0, 0.0, 0.0], 0.5);
    assert!(run.last["ships"] == 2 && run.ship("a").at(1000).armour[0] < 10.0);
    assert!(sim.run("mod list").stdout.contains("missions/pair.toml replaces the one from a"));
    sim.run("replay a.replay --verify").exits(0);
    let sim = sim.file("home/mods/a/ships/petrel.patch.toml", "hull.armour_class = 2");
    sim.run("replay a.replay --verify").exits(1).says(&["ships/petrel.toml has changed"]);
}

#[test]
fn a_library_beside_a_mods_plugin_is_its_helper_and_is_not_offered_as_a_plugin() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let helper = fs::read(maps.split_whitespace().find(|word| word.contains("libgcc_s")).unwrap()).unwrap();
    let alone =
        Sim::shipped("launch-pod").file("m/mod.toml", "").file("m/plugins/libhelper.so", helper).flags("--mod m");
    alone.try_to(1).exits(0).says(&["libhelper.so", "not a Sortie plugin"]);
    let helping = alone.file("m/plugins/libmisfit.so", misfit_as("helped", "missions"));
    assert_eq!(helping.try_to(1).exits(0).stderr, "");
}
