//! What a sound device is given. The devices are ALSA's own, set up to write into a pipe.
#![cfg(target_os = "linux")]

use crate::{recording::*, retail::media_files, session::*, support::*};
use std::{
    env,
    fs::{self, File},
    io::Read,
    os::unix::fs::PermissionsExt,
    process::Command,
    sync::mpsc,
    thread,
    time::Duration,
};

/// A device that takes any number of channels.
const ANY: &str = "pcm.default pipe";
/// What the sound server says of an output.
const STEREO_SINK: &str = "Channel Map: front-left,front-right\n\tActive Port: analog-output-speaker";
const FIVE_ONE_SINK: &str = "Channel Map: front-left,front-right,rear-left,rear-right,front-center,lfe";
/// The level of a tone at half of full scale.
const FULL: f64 = 0.5 * std::f64::consts::FRAC_1_SQRT_2;
const FRAMES_A_BLOCK: usize = 480;

/// A device that takes only this many channels.
fn fixed(channel_count: usize) -> String {
    let bindings: String =
        (0..channel_count).map(|channel| format!("bindings.{channel} {{ slave a channel {channel} }} ")).collect();
    format!("pcm.default {{ type multi slaves.a {{ pcm pipe channels {channel_count} }} {bindings} }}")
}

/// Gives the game these ALSA devices and no others, and a `pactl` whose default output is as `sink` says.
fn with_system(sim: Sim, devices: &str, sink: &str) -> Sim {
    let pipe = "pcm.pipe { type file slave.pcm { type null } file pipe.raw format raw }";
    let sinks = format!(
        "Sink #0\n\tName: other\n\tActive Port: analog-output-headphones\n\n\
         Sink #1\n\tName: card\n\t{sink}\n\tPorts:\n\t\tanalog-output-headphones: Headphones (not available)"
    );
    let pactl = format!("#!/bin/sh\nif [ $1 = info ]; then echo 'Default Sink: card'; else echo '{sinks}'; fi");
    let sim = sim.file("alsa.conf", format!("{pipe}\n{devices}")).file("bin/pactl", pactl);
    fs::set_permissions(sim.path("bin/pactl"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", sim.path("bin").display(), env::var("PATH").unwrap());
    let config = sim.path("alsa.conf");
    sim.env("ALSA_CONFIG_PATH", config.to_str().unwrap()).env("PATH", &path)
}

/// A tone that comes from this many degrees clockwise from ahead, with nothing else to be heard.
fn tone_from(degrees: f64, hertz: f64) -> Sim {
    let (right, ahead) = degrees.to_radians().sin_cos();
    let mission = format!(
        "[[ship]]\nname = 'ear'\ntype = 'crate'\n[[ship]]\nname = 'horn'\ntype = 'crate'\nposition = [{}, 0, {}]\n\
         [[shot]]\non = 'ear'\nfrom = [0, 0, 0]\naim = [0, 0, 1]",
        4000.0 * right,
        4000.0 * ahead
    );
    Sim::scripted(&mission, "wait(5) while true do play_sound('tone', 'horn') wait(300) end")
        .data("sounds/tone.wav", wav(2.0, |time| 0.5 * (time * hertz * std::f64::consts::TAU).sin()))
        .flags("--profile low --set sound.music=0 --set sound.effects=127")
        .flags("--set sound.reverb=false --set sound.compressor=false")
}

/// Plays the mission, and gives each channel's level in the loudest block of the first that are not silent.
fn levels<const CHANNELS: usize>(sim: Sim) -> [f64; CHANNELS] {
    let path = sim.path("pipe.raw");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    // As it is open for writing too, it does not end when the game closes a device.
    let mut pipe = File::options().read(true).write(true).open(path).unwrap();
    let (sender, blocks) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = vec![0; FRAMES_A_BLOCK * CHANNELS * size_of::<f32>()];
        while pipe.read_exact(&mut bytes).is_ok() {
            let mut powers = [0.0; CHANNELS];
            for (index, sample) in bytes.as_chunks().0.iter().enumerate() {
                powers[index % CHANNELS] += f64::from(f32::from_ne_bytes(*sample)).powi(2) / FRAMES_A_BLOCK as f64;
            }
            if powers.iter().sum::<f64>() > 1e-4 && sender.send(powers).is_err() {
                return;
            }
            // The device takes sound no faster than it is read.
            thread::sleep(Duration::from_millis(10));
        }
    });
    let session = Session::start(sim, "--size 64x36 --set window.pause_when_unfocused=false");
    let next = |_| blocks.recv_timeout(Duration::from_secs(60)).unwrap_or_else(|_| panic!("{}", session.log()));
    let total = |powers: &[f64; CHANNELS]| powers.iter().sum::<f64>();
    (0..20).map(next).skip(10).max_by(|one, other| total(one).total_cmp(&total(other))).unwrap().map(f64::sqrt)
}

fn doctors_line(sim: &Sim) -> String {
    sim.run("doctor").stdout.lines().find(|line| line.starts_with("sound")).unwrap().into()
}

#[test]
fn a_sound_comes_from_the_speaker_that_stands_in_its_direction() {
    // ALSA's order is front left and right, rear left and right, centre, subwoofer, and side left and right.
    let quad = with_system(tone_from(225.0, 3000.0), &fixed(4), STEREO_SINK);
    assert_near(levels(quad), [0.0, 0.0, FULL, 0.0], 0.005);
    let seven_one = with_system(tone_from(90.0, 3000.0).set("sound.surround=7.1"), ANY, STEREO_SINK);
    assert_near(levels(seven_one), [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, FULL], 0.005);
}

#[test]
fn a_movies_sound_reaches_the_device() {
    let sim = Sim::scripted("", "wait(5) play_movie('tone')")
        .flags("--profile low --set sound.music=0 --set sound.effects=0");
    let sim = sim.data("movies/tone.bik", media_files::movie(30, media_files::MOVIE));
    assert_near(levels(with_system(sim, ANY, STEREO_SINK)), [0.124; 2], 0.01);
}

#[test]
fn the_music_stays_on_the_front_speakers() {
    let sim = tone_from(225.0, 3000.0)
        .data("sounds/tone.toml", "volume = 0")
        .data("music/calm.wav", wav(1.0, |time| 0.5 * (time * 3000.0 * std::f64::consts::TAU).sin()))
        .set("sound.music=127");
    let level = FULL * 80.0 / 127.0;
    assert_near(levels(with_system(sim, &fixed(4), STEREO_SINK)), [level, level, 0.0, 0.0], 0.005);
}

#[test]
fn surround_follows_the_sound_server_unless_it_is_the_originals_stereo() {
    let five_one = with_system(tone_from(110.0, 3000.0), ANY, FIVE_ONE_SINK);
    assert_near(levels(five_one), [0.0, 0.0, 0.0, FULL, 0.0, 0.0], 0.005);
    let stereo = with_system(tone_from(90.0, 3000.0).set("sound.surround=stereo"), &fixed(6), FIVE_ONE_SINK);
    assert_near(levels(stereo), [0.0, FULL, 0.0, 0.0, 0.0, 0.0], 0.005);
}

#[test]
fn the_subwoofer_gets_half_of_a_deep_sound_unless_it_is_off() {
    // A block is half of a wave of 50 Hz.
    for (switch, bass) in [("sound.subwoofer=true", FULL / 2.0), ("sound.subwoofer=false", 0.0)] {
        let sim = with_system(tone_from(0.0, 50.0).set(switch), ANY, FIVE_ONE_SINK);
        assert_near(levels(sim), [0.0, 0.0, 0.0, 0.0, FULL, bass], 0.006);
    }
}

#[test]
fn a_mono_device_plays_what_is_on_the_right_too() {
    assert_near(levels(with_system(tone_from(90.0, 3000.0), &fixed(1), STEREO_SINK)), [FULL / 2.0], 0.005);
}

#[test]
fn another_device_plays_when_the_default_cannot_be_opened() {
    let devices = "pcm.default missing\npcm.null { type null hint.show on }\n\
                   pcm.spare { type empty slave.pcm pipe hint { show on description Spare } }";
    let line = doctors_line(&with_system(Sim::shipped(""), devices, STEREO_SINK));
    assert!(line.contains("on Spare"), "{line}");
    assert_near(levels(with_system(tone_from(90.0, 3000.0), devices, STEREO_SINK)), [0.0, FULL], 0.005);
}

#[test]
fn a_device_is_asked_for_one_tick_at_a_time_and_headphones_are_found_by_their_port() {
    let speakers = doctors_line(&with_system(Sim::shipped(""), ANY, STEREO_SINK));
    assert!(speakers.ends_with("2 channels at 48000 Hz, 10 ms at a time"), "{speakers}");
    let headphones = doctors_line(&with_system(Sim::shipped(""), ANY, "Active Port: analog-output-headphones"));
    assert!(headphones.ends_with("for headphones"), "{headphones}");
}
