//! Movies, retail and a mod's own. These need FFmpeg.

use super::{install::*, media_files::*};
use crate::{session::Session, support::*};
use std::fs;

const ALONE: &str = "script = 'script.luau'\nship = [{ name = 'me', type = 'sl_predator', player = true }]";
/// A part of a [`frame`] that is the movie's ground, and one that is beside the movie.
const GROUND: [f64; 4] = [0.15, 0.1, 0.3, 0.9];
const BAR: [f64; 4] = [0.0, 0.0, 0.1, 1.0];

fn playing(name: &str) -> Sim {
    cubes_for(ALONE).file("script.luau", format!("wait(5) play_movie('{name}') wait(20) log('after')"))
}

fn shot(sim: &Sim) -> Output {
    finish(sim.flight("shot", "--tick 5 --size 160x90 --out a.png --profile low")).exits(0)
}

#[test]
fn a_movie_on_a_disc_fills_the_frame_and_keeps_its_shape() {
    let sim = with_movies(playing("sl_new_m01"), members([("New_M01.bik", movie(1, MOVIE))]));
    let picture = frame(&sim, 5);
    assert_near(mean(&picture, GROUND), MOVIE.map(f64::from), 4.0);
    assert_eq!(mean(&picture, BAR), [0.0; 3]);
}

#[test]
fn a_movie_with_spaces_in_its_name_is_twice_as_wide_if_its_flags_say_so() {
    let mut wide = movie(1, MOVIE);
    wide[0x27] = 3 << 4;
    let picture = frame(&with_movies(playing("sl_new_a y trans"), members([("New_A Y Trans.bik", wide)])), 5);
    assert_near(mean(&picture, [0.0, 0.3, 0.1, 0.7]), MOVIE.map(f64::from), 4.0);
    assert_eq!(mean(&picture, [0.0, 0.0, 1.0, 0.15]), [0.0; 3]);
}

#[test]
fn loose_movies_are_found_in_the_games_folder_and_in_two_more() {
    let mut sim = cubes(alone());
    for path in ["New_nms.bik", "Interface/Main2Sin.bik", "INTER/A.BIK"] {
        sim = sim.file(&format!("game/{path}"), movie(1, MOVIE));
    }
    let report = sim.run("check").stdout;
    assert!(report.contains("movies: 3 found"), "{report}");
}

#[test]
fn a_mods_movie_may_have_a_name_that_looks_like_an_option() {
    let sim = playing("-version").data("movies/-version.bik", movie(1, MOVIE));
    assert_near(mean(&frame(&sim, 5), GROUND), MOVIE.map(f64::from), 4.0);
}

#[test]
fn a_playlist_is_refused_and_the_file_that_it_names_is_not_shown() {
    let sim = playing("list").file("secret.bik", movie(1, MOVIE));
    let secret = sim.path("secret.bik").display().to_string();
    let lists = [
        format!("ffconcat version 1.0\nfile '{secret}'\n"),
        format!("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\n{secret}\n#EXT-X-ENDLIST\n"),
    ];
    let mut sim = sim;
    for list in lists {
        sim = sim.data("movies/list.mp4", list);
        sim.check("home/mods/test").exits(1).says(&["cannot show", "list.mp4: FFmpeg says"]);
    }
    shot(&sim).says(&["cannot show movies/list.mp4"]);
}

#[test]
fn without_ffmpeg_one_line_says_how_to_get_it() {
    let sim = playing("a").data("movies/a.bik", movie(1, MOVIE)).env("PATH", "");
    let sim = sim.file("script.luau", "wait(5) play_movie('a') play_movie('a')");
    assert_eq!(shot(&sim).stderr.matches("install FFmpeg").count(), 1);
}

#[test]
fn in_a_window_the_mission_stands_still_until_each_movie_ends_or_is_skipped() {
    let script = "wait(5) play_movie('short') play_movie('long') wait(300) end_mission('success')";
    let sim = playing("").file("script.luau", script);
    let sim = sim.data("movies/short.bik", movie(8, MOVIE)).data("movies/long.mkv", long_movie());
    let mut session = Session::start(sim, "");
    session.hears("the movie short is over");
    session.hears("the movie long has begun");
    assert!(session.tick().is_none_or(|tick| tick < 300));
    session.keys("Escape", "the movie long is over");
    session.wait_for_tick(200);
}

/// Ten minutes of one small picture.
fn long_movie() -> Vec<u8> {
    let sim = Sim::shipped("");
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    ffmpeg.args("-loglevel error -f lavfi -i color=blue:size=16x16:rate=0.1:duration=600 -c:v ffv1".split(' '));
    assert!(ffmpeg.arg(sim.path("a.mkv")).status().unwrap().success());
    fs::read(sim.path("a.mkv")).unwrap()
}
