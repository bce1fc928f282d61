//! What `--wav` hears.

use crate::{recording::*, support::*};

/// A door that opens at tick 1042, heard from a camera with the carrier at this place in its frame.
fn door_heard_at([x, z]: [f64; 2]) -> [f64; 2] {
    let keys = format!(
        "[[ship]]\nname = 'ear'\ntype = 'torpedo'\nposition = [{}, 0, {}]\n[[shot]]\non = 'ear'\nfrom = [0, 0, 0]\naim = [0, 0, 1]",
        -x, -z
    );
    let doors = [Block("door", [0.0; 3], [-10.0; 3], [10.0; 3])];
    let carrier = "[launch]\nstyle = 'bay'\ndoors = [{ first = 'door' }]";
    let sim = with_type(
        Sim::mission(launch("shed", "petrel", 0, "", &keys)),
        "shed",
        carrier,
        &doors,
        vec![marker("@launch", [0.0; 3])],
    );
    Recording::of(with_tone(plain(sim), "door_open"), 1150).loudness(1050..1150)
}

#[test]
fn a_sound_in_the_world_is_panned_and_falls_off_with_distance() {
    // The tone's level, at the effects volume of 80 in 127.
    let full = 0.5 * 0.5_f64.sqrt() * 80.0 / 127.0;
    assert_near(door_heard_at([0.0, 9000.0]), [full * 0.5_f64.sqrt(); 2], 0.002);
    assert_near(door_heard_at([9000.0, 0.0]), [0.0, full], 0.002);
    assert_near(door_heard_at([-60_000.0, 0.0]), [full * 15_000.0 / 60_000.0, 0.0], 0.002);
    assert_eq!(door_heard_at([0.0, 156_000.0]), [0.0; 2]);
}

#[test]
fn the_engine_rises_with_the_throttle() {
    let sim = Sim::mission("[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true").inputs("300 throttle_full");
    let sound = Recording::of(with_tone(plain(sim), "engine"), 700);
    // It is heard from ahead, at up to 3 metres a second.
    assert_near(
        [sound.pitch(100..300), sound.pitch(500..700)],
        [1000.0 * 15_000.0 / 22_050.0, 1000.0 * 30_000.0 / 22_050.0],
        14.0,
    );
    assert_near([sound.loudness(500..700)[0] / sound.loudness(100..300)[0]], [50.0 / 30.0], 0.02);
}

#[test]
fn the_afterburner_swells_and_then_fades_in_a_quarter_of_a_second() {
    let sim = Sim::mission("[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true")
        .inputs("100 afterburner 1\n400 afterburner 0");
    let sound = Recording::of(with_tone(plain(sim).set("order_launch.engine_sound_always=false"), "afterburner"), 500);
    assert_near([sound.pitch(200..400)], [1000.0 * (12_000.0 + 90.0 * 70.0) / 22_050.0], 16.0);
    let share = |ticks| sound.loudness(ticks)[0] / sound.loudness(200..400)[0];
    assert_near([0..100, 139..143, 411..414, 427..500].map(share), [0.0, (5.0 + 0.8 * 40.0) / 70.0, 0.5, 0.0], 0.04);
}

#[test]
fn a_launch_is_heard_from_start_to_end_without_clipping() {
    for mission in ["launch-reliant", "launch-yamato"] {
        let sound = Recording::of(Sim::shipped(mission), 1500);
        assert_eq!(sound.frames.len(), 1501 * sound.frames_a_tick);
        assert!(sound.frames.as_flattened().iter().all(|sample| sample.abs() < 0.999));
        assert!(
            (0..15).all(|second| sound.loudness(second * 100..second * 100 + 100)[0] > 0.001),
            "{mission} has a silent second"
        );
    }
}

#[test]
fn speech_begins_92_ticks_after_its_line_is_taken_and_ends_with_its_subtitle() {
    let make = || Sim::mission(launch("meridian", "petrel", 2, "", "player = true"));
    let sound = Recording::of(plain(make()).set("sound.effects=0"), 1900);
    assert_eq!([sound.loudness(0..1000), sound.loudness(1087..1092), sound.loudness(1700..1900)], [[0.0; 2]; 3]);
    assert!(sound.loudness(1092..1300)[0] > 0.03);
    assert_eq!(
        Recording::of(plain(make()).set("sound.effects=0").set("sound.speech=0"), 1300).loudness(0..1300),
        [0.0; 2]
    );

    let subtitle =
        |tick| changed(&frame(&make(), tick), &frame(&make().set("radio.subtitles=false"), tick), [0.0, 0.1, 0.5, 0.4]);
    assert!(subtitle(1200) > 100);
    assert_eq!(subtitle(1800), 0);
}

#[test]
fn a_sound_that_cannot_be_read_is_a_warning_and_a_file_that_cannot_be_written_an_error() {
    let sim = Sim::shipped("launch-reliant").data("sounds/retainer.ogg", "OggS and no more");
    finish(sim.flight("sim", "--ticks 500 --wav a.wav")).exits(0).says(&["sounds/retainer.ogg is not a usable sound"]);
    finish(sim.flight("sim", "--ticks 5 --wav a.wav/b.wav")).exits(1).says(&["cannot write a.wav/b.wav"]);
}

#[test]
fn a_fight_of_a_hundred_ships_is_loud_and_never_clips() {
    let side = |name: &str, z: i32, keys: &str| {
        format!(
            "[[ship]]\nname = '{name}'\ntype = 'shrike'\ncount = 50\nscatter = [15000, 15000, 5000]\nposition = [0, 0, {z}]\norder = 'fight'\n{keys}\n"
        )
    };
    let mission = format!(
        "[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true\n{}{}",
        side("blue", -12_000, ""),
        side("red", 12_000, "side = 'hostile'\nheading = 180")
    );
    for hrtf in ["on", "off"] {
        let sound =
            Recording::of(Sim::mission(&mission).set(&format!("sound.hrtf={hrtf}")).set("sound.effects=127"), 1500);
        // The limiter's ceiling is 0.3 dB under full scale.
        assert!(sound.level(300..900) > 0.15, "{} {}", sound.level(300..900), sound.peak());
        assert!(sound.peak() <= 0.9662, "{} {}", sound.level(300..900), sound.peak());
    }
}

#[test]
fn a_replay_is_filmed_with_sound_and_without_ffmpeg_it_says_what_to_install() {
    let sim = Sim::shipped("launch-reliant");
    finish(sim.flight("sim", "--ticks 99 --record a.replay")).exits(0);
    sim.run("replay a.replay --video film.mp4 --size 161x90").exits(0);
    let mut probe = std::process::Command::new("ffprobe");
    probe.args("-v error -show_entries stream=codec_type,width,duration -of json".split(' ')).arg(sim.path("film.mp4"));
    let streams = &finish(probe).json()["streams"];
    assert_eq!(streams[0]["width"], 162);
    assert_eq!(streams[1]["codec_type"], "audio");
    assert_near([0, 1].map(|stream| streams[stream]["duration"].as_str().unwrap().parse().unwrap()), [1.0; 2], 0.05);
    sim.env("PATH", "").run("replay a.replay --video other.mp4").exits(1).says(&["install ffmpeg"]);
}
