//! The kinds of file that a sound may be, and what is said of those that cannot be played.

use crate::{recording::*, support::*};
use std::{fs, process::Command};

/// The ticks from one sound to the next.
const TICKS_APART: usize = 50;
/// 0.3 seconds of 1,000 Hz, at a half of full scale on the left and a quarter on the right.
const TONE: &str = "aevalsrc=sin(2000*PI*t)/2|sin(2000*PI*t)/4:s=48000:d=0.3";
/// How ffmpeg is to write each file. No ending says what its file holds.
const PLAYED: [(&str, &str); 19] = [
    ("unsigned.ogg", "-c:a pcm_u8 -f wav"),
    ("deep.ogg", "-c:a pcm_s24le -f wav"),
    ("float.ogg", "-c:a pcm_f64le -f wav"),
    ("alaw.ogg", "-c:a pcm_alaw -f wav"),
    ("mulaw.ogg", "-c:a pcm_mulaw -ar 96000 -f wav"),
    ("ima.ogg", "-c:a adpcm_ima_wav -ar 96000 -f wav"),
    ("microsoft.ogg", "-c:a adpcm_ms -ar 22050 -f wav"),
    ("long.ogg", "-rf64 always -f wav"),
    ("piped.ogg", "-seekable 0 -f wav"),
    ("wrapped.ogg", "-c:a libmp3lame -f wav"),
    ("four.ogg", "-af channelmap=0|1|0|1:quad -f wav"),
    ("mpeg.flac", "-f mp3"),
    ("lossless.mp3", "-f flac"),
    ("oggflac.oga", "-c:a flac -f ogg"),
    ("apple.m4a", "-f aiff"),
    ("advanced.aiff", "-c:a aac -f mp4"),
    ("covered_mpeg.wav", "-map 0 -map 1 -c:v png -f mp3"),
    ("covered_flac.wav", "-map 0 -map 1 -c:v png -disposition:v attached_pic -f flac"),
    ("covered_ogg.wav", "-map 1 -map 0 -c:v libtheora -c:a libvorbis -f ogg"),
];

/// A mission that plays these sounds, one after another.
fn playing(names: &[&str]) -> Sim {
    let script: String = names.iter().map(|name| format!("play_sound('{name}') wait({TICKS_APART})\n")).collect();
    plain(Sim::scripted("", &script)).set("sound.effects=127")
}

/// Has ffmpeg write the tone into files of the mod's `sounds/`.
fn with_encoded(sim: Sim, files: &[(&str, &str)]) -> Sim {
    let sim = sim.file("home/mods/test/mod.toml", "");
    let folder = sim.path("home/mods/test/data/sounds");
    fs::create_dir_all(&folder).unwrap();
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.current_dir(folder).args(["-v", "error", "-f", "lavfi", "-i", TONE]);
    ffmpeg.args(["-f", "lavfi", "-i", "color=red:64x64:d=0.04"]);
    for (name, options) in files {
        if !options.contains("-map") {
            ffmpeg.arg("-vn");
        }
        ffmpeg.args(options.split(' ')).arg(name);
    }
    finish(ffmpeg).exits(0);
    sim
}

/// Checks that each sound is 0.3 seconds of 1,000 Hz at this peak. A codec may start up to 30 ms late.
fn assert_tones(sim: Sim, names: &[&str], peak: f64) {
    let sound = Recording::of(sim, (names.len() * TICKS_APART) as u32);
    for (index, name) in names.iter().enumerate() {
        let start = index * TICKS_APART;
        let [level, _] = sound.loudness(start + 5..start + 29);
        assert!((level * 2.0_f64.sqrt() / peak - 1.0).abs() < 0.07, "{name} has a level of {level}");
        assert!((sound.pitch(start + 5..start + 29) - 1000.0).abs() < 6.0, "{name} is out of tune");
        assert!(sound.level(start + 38..start + 48) < 0.005, "{name} goes on too long");
    }
}

#[test]
fn each_common_format_is_played_whatever_its_ending_and_mixed_down() {
    let names = PLAYED.map(|(file, _)| file.split_once('.').unwrap().0);
    let sim = with_encoded(playing(&names), &PLAYED);
    sim.check("home/mods/test").exits(0);
    assert_tones(sim, &names, (0.5 + 0.25) / 2.0);
}

#[test]
fn a_wav_file_is_played_whatever_is_odd_about_its_chunks() {
    let whole = wav(0.3, |time| 0.5 * (time * 1000.0 * std::f64::consts::TAU).sin());
    let (head, data) = whole.split_at(36);
    let samples = &data[8..];
    let files: [(&str, &[&[u8]]); 7] = [
        ("padded", &[head, b"note\x03\0\0\0abc\0", data]),
        ("unpadded", &[head, b"note\x03\0\0\0abc", data]),
        ("bad_tags", &[head, b"LIST\x0e\0\0\0INFOINAM\xff\xff\0\0ab", data]),
        ("tags_after", &[head, data, b"id3 \0\x40\0\0", &[0x55; 0x4000]]),
        ("no_sizes", &[b"RIFF\0\0\0\0", &head[8..], b"data\0\0\0\0", samples]),
        ("cut_short", &[head, b"data\0\0\x10\0", samples, b"\0"]),
        ("long_format", &[&head[..16], b"\x14\0\0\0", &head[20..], b"\x02\0\0\0", data]),
    ];
    let names = files.map(|(name, _)| name);
    let mut sim = playing(&names);
    for (name, pieces) in files {
        sim = sim.data(&format!("sounds/{name}.wav"), pieces.concat());
    }
    assert_tones(sim, &names, 0.5);
}

#[test]
fn two_mp3_files_that_are_joined_are_both_played() {
    let sim = with_encoded(playing(&["joined"]), &[("part.mp3", "-f mp3")]);
    let part = fs::read(sim.path("home/mods/test/data/sounds/part.mp3")).unwrap();
    let sound = Recording::of(sim.data("sounds/joined.mp3", part.repeat(2)), 70);
    assert_near([sound.pitch(40..60)], [1000.0], 6.0);
}

#[test]
fn a_mods_sound_replaces_the_games_though_its_ending_differs() {
    let sim = with_encoded(playing(&["key", "locked"]), &[("key.mp3", "-f mp3"), ("locked.flac", "-f flac")]);
    assert_tones(sim, &["key", "locked"], 0.375);
}

#[test]
fn a_codec_that_is_not_played_is_named_in_flight_and_by_the_check() {
    let files = [("a.ogg", "-c:a libopus"), ("b.opus", "-f opus"), ("c.wav", "-c:a adpcm_yamaha"), ("d.wma", "-f asf")];
    let sim = with_encoded(playing(&["a", "b", "c", "d"]), &files);
    let causes = [
        "sounds/a.ogg is not a usable sound: it is Opus",
        "sounds/b.opus is not a usable sound: it is Opus",
        "sounds/c.wav is not a usable sound: it is Yamaha ADPCM",
        "sounds/d.wma is not a usable sound: it is WMA",
        "save it as Ogg Vorbis",
    ];
    finish(sim.flight("sim", "--ticks 200 --wav a.wav")).exits(0).says(&causes);
    sim.check("home/mods/test").exits(1).says(&causes);
}

#[test]
fn the_check_decodes_sounds_music_voices_and_the_head_and_finds_keys_with_no_sound() {
    let sim = Sim::shipped("")
        .data("sounds/text.wav", "not a sound")
        .data("music/empty.ogg", "")
        .data("voices/cut.wav", &wav(0.1, |_| 0.0)[..30])
        .data("hrtf/head.wav", wav(0.1, |_| 0.0))
        .data("sounds/lazer.toml", "near = 100");
    sim.check("home/mods/test").exits(1).says(&[
        "sounds/text.wav is not a usable sound: it is in no known format",
        "music/empty.ogg is not a usable sound: it is empty",
        "voices/cut.wav is not a usable sound: its format chunk is missing or damaged",
        "hrtf/head.wav is not a usable head",
        "sounds/lazer.toml is for a sound that is missing",
        "\"laser\"",
    ]);
}

#[test]
fn a_missing_or_broken_sound_is_reported_where_it_is_named() {
    let sim = Sim::shipped("loud")
        .data("missions/loud.toml", "\n\nmusic = ['clam']\n[[ship]]\nname = 'a'\ntype = 'petrel'\nplayer = true")
        .data("ships/petrel.patch.toml", "[engine]\nsound = 'junk'")
        .data("munitions/laser.patch.toml", "sound = 'slug.ogg'")
        .data("munitions/pulse.patch.toml", "sound = 'slug.ogg'")
        .data("sounds/junk.wav", "not a sound")
        .inputs("1 fire_guns 1");
    let missing =
        ["loud.toml:3:", "there is no sound \"clam\" in music/", "\"calm\"", ".patch.toml:1:", "write \"slug\""];
    let flown = finish(sim.flight("sim", "--ticks 50 --wav a.wav")).exits(0).says(&missing);
    flown.says(&["sounds/junk.wav is not a usable sound", "petrel.patch.toml:2:"]);
    sim.check("home/mods/test").exits(1).says(&missing);
}
