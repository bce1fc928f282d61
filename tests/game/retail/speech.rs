//! Retail speech and face films: against outside decoders, and on the radio.

use super::{install::*, media_files::*, write::Record};
use crate::{recording::Recording, support::*};
use std::io::Cursor;

const WING: &str = "own_voice_prefix = 'sl_'\ncontroller = ''\nmusic = []\nship = [
    { name = 'me', type = 'sl_predator', group = 'wing', player = true },
    { name = 'two', type = 'sl_predator', group = 'wing', speaker = 'sl_pilot85', position = [4000, 0, 0] },
    { name = 'guest', type = 'sl_predator', player = true, position = [-4000, 0, 0] },
    { name = 'foe', type = 'sl_sabre', side = 'hostile', speaker = '', position = [0, 0, 90000] },
]";
/// The middle of the speaker's picture in a [`frame`].
const PORTRAIT: [f64; 4] = [0.035, 0.06, 0.08, 0.14];

fn scripted(script: &str) -> Sim {
    with_media(cubes_for(&format!("script = 'script.luau'\n{WING}"))).file("script.luau", script)
}

fn samples(wav: &[u8]) -> Vec<i16> {
    hound::WavReader::new(Cursor::new(wav)).unwrap().into_samples().map(Result::unwrap).collect()
}

/// The three are coded at half and at full bandwidth with sparse pulses, and with plain pulses.
#[test]
fn speech_decodes_as_utkdecode_has_it() {
    let lines: [(&[u8], &[u8]); 3] = [
        (HELLO, include_bytes!("samples/hello.wav")),
        (include_bytes!("samples/full.utk"), include_bytes!("samples/full.wav")),
        (include_bytes!("samples/plain.utk"), include_bytes!("samples/plain.wav")),
    ];
    for (coded, expected) in lines {
        let sim = Sim::shipped("").file("line", speech_of(coded));
        sim.run("starlancer extract line out").exits(0);
        let (got, expected) = (samples(&std::fs::read(sim.path("out/0.wav")).unwrap()), samples(expected));
        assert_eq!(got.len(), expected.len());
        // The two round differently on the way.
        assert!(got.iter().zip(expected).all(|(got, expected)| got.abs_diff(expected) <= 4));
    }
}

#[test]
fn a_film_decodes_to_the_byte_as_ffmpeg_has_it() {
    let sim = Sim::shipped("").file("a.fm8", FACE);
    sim.run("starlancer extract a.fm8 out").exits(0);
    let frame = |index: usize| image::open(sim.path(&format!("out/{index}.png"))).unwrap().into_rgb8().into_raw();
    let expected = image::load_from_memory(include_bytes!("samples/face.png")).unwrap().into_rgb8();
    assert!((0..6).flat_map(frame).eq(expected.into_raw()));
}

#[test]
fn a_film_from_the_earlier_tool_has_its_numbers_in_another_order() {
    let key = Record::new(12 + 6).half(0, 8).half(2, 4).half(6, 2).at(15, [9, 8, 7]).0;
    // No moves, one plain block, no patterns, and entries of one bit.
    let changes = Record::new(12 + 16 + 4).half(2, 1).half(6, 1).at(12, [1; 16]).0;
    let key = film_chunk("fYEK", &[key, super::write::packed(&[0; 32])].concat());
    let sim = Sim::shipped("").file("a.fm8", [key, film_chunk("fLED", &changes), film_chunk("fDNE", &[])].concat());
    sim.run("starlancer extract a.fm8 out").exits(0);
    let second = image::open(sim.path("out/1.png")).unwrap().into_rgb8();
    assert_eq!((second.dimensions(), second.into_raw()), ((8, 4), [9, 8, 7].repeat(32)));
}

#[test]
fn a_script_waits_for_the_window_and_the_line_whether_or_not_it_is_heard() {
    let script = "wait(10) transmit('sl_line_hello', { from = 'two' }) wait_for_speech() log('opening')
        wait_for_face() log('shut') transmit('sl_line_long', { window = false }) wait_for_face() log('no face')
        wait_for_speech() log('said')";
    for seats in [1, 2] {
        let sim = scripted(script).seats(seats);
        let run = sim.run_to(600);
        // The window takes 92 ticks. A bare voice starts on the next tick, and a script hears of an end a tick later.
        let ticks = [(10, "opening"), (10 + 92 + 60 + 1, "shut"), (163, "no face"), (163 + 1 + 300 + 1, "said")];
        assert_eq!((run.texts("log", "text"), &*run.output.stderr), (ticks.into(), ""));
        assert_eq!(run.texts("radio", "speaker")[0], (10, "Text 32"));
        let heard = finish(sim.flight("sim", "--ticks 600 --wav a.wav")).exits(0).json();
        assert_eq!(heard["state_hash"], run.hash());
    }
}

#[test]
fn the_voice_is_heard_from_when_the_window_has_opened() {
    let sim = scripted("wait(10) transmit('sl_line_hello', { speaker = 'sl_pilot2' })").set("sound.effects=0");
    let sound = Recording::of(sim, 260);
    // The radio clicks as its window opens.
    let [before, during, after] = [70..100, 102..162, 200..260].map(|ticks| sound.level(ticks));
    assert!(before < 0.01 && during > 0.05 && after < 0.001, "{before} {during} {after}");
}

#[test]
fn a_missing_line_warns_and_a_ship_with_no_pilot_is_silent_but_neither_holds_a_script_up() {
    let script = "for _ = 1, 2 do assert(not transmit('sl_line_nothing')) end
        assert(not transmit('sl_line_hello', { from = 'foe' })) wait_for_face() wait_for_speech()
        set_speaker('foe', 'sl_enemy66') assert(transmit('sl_line_hello', { from = 'foe' })) log('on')";
    let run = scripted(script).run_to(5);
    assert_eq!((run.texts("log", "text"), run.texts("radio", "speaker")), (vec![(0, "on")], vec![(0, "Text 81")]));
    assert_eq!(run.output.stderr.matches("warning").count(), 1, "{}", run.output.stderr);
}

#[test]
fn a_film_runs_at_15_frames_a_second_and_goes_round_or_gives_way_to_static() {
    let shown = |once: bool, tick: u32| {
        let sim = scripted(&format!("transmit('sl_line_long', {{ portrait = 'sl_flash', once = {once} }})"));
        mean(&frame(&sim, tick), PORTRAIT).map(|level| level > 190.0)
    };
    // The film starts with the speech, on tick 92, and has a red frame, a green and a blue.
    assert_eq!(shown(false, 92 + 10), [false, true, false]);
    assert_eq!(shown(false, 92 + 24), [true, false, false]);
    assert_eq!(shown(true, 92 + 24), [false; 3]);
}

#[test]
fn the_player_and_a_wingman_speak_in_their_retail_voices() {
    let lines = members([("MPhud_001", speech(40)), ("FRE_amt_005", speech(50)), ("RUS_amt_005", speech(50))]);
    let sim = with_speech(scripted("set_target('me', 'foe')"), lines);
    let run = sim.inputs("10 wing_attack 1\n11 wing_attack 0").run_to(500);
    let voices: Vec<&str> = run.texts("speech", "name").into_iter().map(|(_, name)| name).collect();
    assert_eq!((voices, &*run.output.stderr), (vec!["sl_mphud_001", "sl_fre_amt_005"], ""));
}

#[test]
fn the_survey_decodes_each_line_and_film_and_names_a_bad_one() {
    let sim = with_films(with_media(cubes(alone())), members([("cut.fm8", FACE[..9000].into())]));
    let output = sim.run("check").exits(1);
    for piece in
        ["lines of speech: 2 of 2", "face films: 7 of 8", "nebulae: 1 of 1", "movies: 1", "cut.fm8, offset 0x8"]
    {
        assert!(output.stdout.contains(piece), "{piece}: {}", output.stdout);
    }
}

#[test]
fn the_russian_releases_speech_is_a_byte_for_two_samples_on_a_curve() {
    let stream = [b"DDeM", &[0, 43, 44, 45, 46, 119, 44_u8.wrapping_neg()][..]].concat();
    let header = Record::new(12).words(0, &[stream.len() + 8]).at(4, "CB00").words(8, &[28]);
    let sim = Sim::shipped("").file("line", [header.0, stream].concat());
    sim.run("starlancer extract line out").exits(0);
    let expected = [0, 43, 47, 51, 56, 32_589, -47].map(|sample| [sample; 2]).concat();
    assert_eq!(samples(&std::fs::read(sim.path("out/0.wav")).unwrap()), expected);
}

#[test]
fn the_russian_releases_strings_are_in_a_library_of_another_name() {
    let sim = scripted("transmit('sl_line_hello', { from = 'two' })");
    std::fs::rename(sim.path("game/LANGUAGE.DLL"), sim.path("game/Ranguage.dll")).unwrap();
    assert_eq!(sim.run_to(5).texts("radio", "speaker"), [(0, "Text 32")]);
}
