//! Finding an installed copy, and the discs' archives.

use super::{install::*, media_files::*, write};
use crate::support::*;
use std::fs;

fn with_install_at(sim: Sim, folder: &str) -> Sim {
    let sim = unset(sim, alone());
    fs::create_dir_all(sim.path(folder).parent().unwrap()).unwrap();
    fs::rename(sim.path("game"), sim.path(folder)).unwrap();
    let home = sim.path("user");
    sim.env("HOME", home.to_str().unwrap()).env("WINEPREFIX", "")
}

#[test]
fn a_copy_is_found_in_wines_usual_folder_and_wherever_its_registry_says() {
    let usual = "user/.wine/drive_c/Program Files (x86)/Microsoft Games/StarLancer";
    let elsewhere = "user/Games/old/drive_c/Spiele/SL";
    let registry = r#"[Software\\Wow6432Node\\Microsoft\\Microsoft Games\\Starlancer\\1.0] 946684800
"InstallType"=dword:00000003
"Where"="C:\\SPIELE\\sl\\"
"#;
    let sim = with_install_at(with_install_at(Sim::shipped(""), usual), elsewhere);
    let report = sim.run("doctor").stdout;
    assert!(report.contains(usual) && !report.contains(elsewhere), "{report}");
    assert!(sim.file("user/Games/old/system.reg", registry).run("doctor").stdout.contains(elsewhere));
}

#[test]
fn the_discs_archives_are_read_from_a_folder_an_iso_or_whole_sectors() {
    // The scene starts in one block of the disc, and ends in another.
    let archive = write::hog(&members([("Scene.box", speech(100))]));
    let image = iso("CD2.HOG", &archive);
    for (file, bytes, named) in [
        ("drive/GAME/CD1.HOG", archive.clone(), "['drive']"),
        ("disc.iso", image.clone(), "['disc.iso']"),
        ("disc.bin", in_sectors(&image), "['disc.bin']"),
        ("game/two.iso", image, "[]"),
    ] {
        let sim = cubes_for("script = 'script.luau'").file("script.luau", "").file(file, bytes);
        let sim = sim.set(&format!("assets_starlancer.discs={named}"));
        let report = sim.run("check").stdout;
        assert!(report.contains("lines of speech: 1 of 1"), "{file}: {report}");
    }
}

#[test]
fn a_disc_that_is_missing_or_is_no_disc_is_a_warning() {
    let sim = cubes(alone()).file("a.iso", vec![1; 40_000]).set("assets_starlancer.discs=['a.iso','nowhere']");
    sim.try_to(1).exits(0).says(&["a.iso, offset 0x8000: it does not start as", "nowhere holds neither CD1.HOG nor"]);
}
