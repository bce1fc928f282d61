//! `sortie starlancer`, and the report of `sortie check`.

use super::{install::*, media_files, playing::first_launch, write};
use crate::support::*;
use std::fs;

#[test]
fn the_report_says_what_was_read_what_is_missing_and_what_each_mission_lacks() {
    let speech = write::hog(&[("one".into(), media_files::speech(1)), ("two".into(), media_files::speech(2))]);
    let sim = cubes(first_launch()).file("game/MS_Speech/msspeech.hog", speech).file("game/intro.bik", "BIK");
    let sim = sim.file("game/missions/mission18.dte", alone().part(0, "s0 34 1 $48 SetAI s0 121 1 $48 SetAI").bytes());
    let report = sim.run("check").exits(0).stdout;
    for line in [
        "has not been run on a retail copy",
        "textures: 3 of 3 read",
        "models: 17 of 17 read",
        "sets of sprites: 1 of 1 read",
        "pieces of music: 1 of 1 read",
        "lines of speech: 2 of 2 read",
        "movies: 1 found",
        "mission1.dte lacks: nothing\nmission1.dte has in part: PlayMusic",
        "mission18.dte lacks: order 34, order 121",
        "loads: missions/mission18.dte",
    ] {
        assert!(report.contains(line), "{line:?} is not in:\n{report}");
    }
    Sim::shipped("").run("check").exits(1).says(&["nothing to check", "--game-dir"]);
}

#[test]
fn a_converted_carrier_launches_and_looks_as_the_retail_one_does() {
    let mission = |kind: &str| {
        format!(
            "ship = [{{ name = 'home', type = '{kind}' }}, {{ name = 'craft', type = 'petrel', launch = {{ from = 'home', gate = 3, start = 0 }} }}]"
        )
    };
    let sim = handsome(alone()).file("retail.toml", mission("sl_reliant")).file("converted.toml", mission("converted"));
    let sim = sim.data("ships/converted.toml", "base = 'sl_reliant'\nmodel = 'converted'\nlaunch.style = 'reliant'");
    sim.run("starlancer convert game/Resource.HOG/reliant.shp home/mods/test/data/models/converted.glb").exits(0);
    sim.check("home/mods/test/data/models/converted.glb").exits(0);
    let [(retail, was), (converted, is)] = ["retail", "converted"].map(|name| {
        sim.run(&format!(
            "shot {name}.toml --tick 700 --size 480x270 --out {name}.png --original --watch craft --trace trace"
        ))
        .exits(0);
        let run = Run::new(sim.run("sim launch-pod --ticks 0"), &sim.path("trace"));
        (image::open(sim.path(&format!("{name}.png"))).unwrap().into_rgb8(), run.ship("craft").at(700).position)
    });
    assert_near(is, was, 0.1);
    assert!(changed(&retail, &converted, WHOLE) < 200);
}

#[test]
fn extracting_never_writes_over_another_file_and_a_bad_verb_is_bad_usage() {
    let sim = Sim::shipped("")
        .file("a.hog", write::hog(&[("a".into(), vec![1]), ("a~2".into(), vec![2]), ("A".into(), vec![3])]));
    for _ in 0..2 {
        sim.run("starlancer extract a.hog out").exits(0);
    }
    assert_eq!(["a", "a~2", "A~3"].map(|name| fs::read(sim.path("out").join(name)).unwrap()[0]), [1, 2, 3]);
    let sim = sim.file("out/a", "mine");
    sim.run("starlancer extract a.hog out").exits(1).says(&["is there already"]);
    assert_eq!(fs::read(sim.path("out/a")).unwrap(), b"mine");
    for usage in ["starlancer", "starlancer burn a.hog", "starlancer extract a.hog"] {
        sim.run(usage).exits(2);
    }
}

#[test]
fn an_archive_of_4_gb_mounts_in_far_less_memory() {
    let sim = cubes_for("");
    let directory =
        write::Record(write::hog(&[("film.bik".into(), Vec::new())])).at(20, 4_000_000_000_u32.to_be_bytes());
    let sim = sim.file("game/CD1.HOG", directory.0);
    fs::File::options()
        .write(true)
        .open(sim.path("game/CD1.HOG"))
        .and_then(|file| file.set_len(4_000_000_100))
        .unwrap();
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "ulimit -v 3000000 && exec \"$0\" --home home --game-dir game check"])
        .arg(built().join("sortie"))
        .current_dir(sim.path(""));
    assert!(finish(limited).exits(0).stdout.contains("movies: 1 found"));
}
