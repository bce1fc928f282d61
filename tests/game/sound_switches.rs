//! Both sides of each of the sound's switches, heard through test tones.

use crate::{range::*, recording::*};
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

/// The tone's level at the effects volume of 80 in 127.
const FULL: f64 = 0.5 * FRAC_1_SQRT_2 * 80.0 / 127.0;

/// The player, with a silent engine, and a ship named `source`.
fn with_source(player: &str, at: [f64; 3], source: &str, script: &str) -> Sim {
    let keys = if player.is_empty() { "player = true".into() } else { format!("player = true, {player}") };
    let sim = range(&[gunner(&keys), ship("source", "dummy", at, source)], script);
    with_tone(plain(sim), "tone")
        .data("sounds/engine.toml", "volume = 0")
        .data("sounds/flyby.toml", "volume = 0")
        .data("sounds/tone.toml", "near = 1e5\nfar = 1e6")
}

fn sounding(at: [f64; 3]) -> Sim {
    with_source("", at, "", "play_sound('tone', 'source')")
}

fn both(switch: &str, last_tick: u32, make: impl Fn() -> Sim) -> [Recording; 2] {
    [false, true].map(|on| Recording::of(make().set(&format!("{switch}{on}")), last_tick))
}

fn hiss(sim: Sim) -> Sim {
    let mut chance = chances(1);
    sim.data("sounds/tone.wav", wav(1.0, |_| 0.3 * chance()))
}

#[test]
fn on_headphones_the_far_ear_hears_later_and_less() {
    let heard = |at: [f64; 3], hrtf: &str| Recording::of(hiss(sounding(at)).set(&format!("sound.hrtf={hrtf}")), 60);
    // A head of radius 8.75 cm delays a sound from the side by r(1 + π/2)/c, which is 656 µs.
    for (x, near, far) in [(9000.0, 1, 0), (-9000.0, 0, 1)] {
        let sound = heard([x, 0.0, 0.0], "on");
        assert_near([sound.delay(10..50)], [656.0 * x.signum()], 110.0);
        let difference = 20.0 * (sound.loudness(10..50)[near] / sound.loudness(10..50)[far]).log10();
        assert!((10.0..28.0).contains(&difference), "{difference} dB");
    }
    let [ahead, behind] = [9000.0, -9000.0].map(|z| heard([0.0, 0.0, z], "on"));
    assert_near(
        [ahead.delay(10..50), behind.delay(10..50), heard([9000.0, 0.0, 9000.0], "off").delay(10..50)],
        [0.0; 3],
        25.0,
    );
    assert!(ahead.level(10..50) > 1.1 * behind.level(10..50), "the ears' flaps shade what is behind");
}

#[test]
fn the_doppler_shift_is_ten_times_as_strong_and_counts_the_listener() {
    // 300 units a step are 3 metres a second.
    let [weak, strong] = both("sound.strong_doppler=", 200, || {
        with_source("", [0.0, 0.0, -60_000.0], "throttle = 1", "play_sound('tone', 'source')")
    });
    assert_near(
        [weak.pitch(20..170), strong.pitch(20..170)],
        [343.0 / 340.0, 343.0 / 313.0].map(|ratio| 1000.0 * ratio),
        1.5,
    );
    let flying = || {
        with_source("throttle = 1", [0.0, 0.0, -9000.0], "", "play_sound('tone', 'source')")
            .set("sound.strong_doppler=true")
    };
    let [resting, moving] = both("sound.moving_listener=", 200, flying);
    assert_near([resting.pitch(20..170), moving.pitch(20..170)], [1000.0, 1000.0 * 313.0 / 343.0], 1.5);
}

#[test]
fn a_flat_sound_is_shared_at_equal_power() {
    let [balance, equal] = both("sound.equal_power_pan=", 60, || with_source("", [9e5; 3], "", "play_sound('tone')"));
    assert_near([balance.loudness(10..50)[0], equal.loudness(10..50)[0]], [FULL, FULL * FRAC_1_SQRT_2], 0.002);
}

#[test]
fn inside_a_ships_radius_its_sound_reaches_both_ears() {
    let [point, spread] =
        both("sound.source_radius=", 60, || sounding([350.0, 0.0, 0.0]).set("collisions.enabled=false"));
    assert_near([point.loudness(10..50)[0], spread.loudness(10..50)[0]], [0.0, FULL * (3.0 * TAU / 16.0).cos()], 0.003);
}

#[test]
fn distance_dulls_and_sinc_keeps_the_highs() {
    let high = |sim: Sim| sim.data("sounds/tone.wav", wav(1.0, |time| 0.5 * (time * 12_000.0 * TAU + 0.7).sin()));
    let [clear, dull] = both("sound.air_absorption=", 60, || high(sounding([0.0, 0.0, 90_000.0])));
    assert!((clear.level(10..50) - FULL).abs() < 0.003);
    assert!(dull.level(10..50) < 0.6 * FULL);
    // Straight lines lose sinc² of a tone at a quarter of the rate.
    let [lines, sinc] = both("sound.sinc_resampling=", 60, || {
        high(with_source("", [0.0, 0.0, -60_000.0], "throttle = 1", "play_sound('tone', 'source')"))
    });
    assert_near([lines.level(10..50) / FULL, sinc.level(10..50) / FULL], [0.82, 1.0], 0.04);
}

#[test]
fn a_sound_echoes_in_space_and_for_longer_in_a_hangar() {
    let [dry, wet] = both("sound.reverb=", 300, || hiss(sounding([0.0, 0.0, 9000.0])));
    let fall = |sound: &Recording| sound.level(180..200) / sound.level(120..140);
    assert_eq!(dry.level(120..140), 0.0);
    assert!(wet.level(120..140) > 0.0005);
    let hangar = Sim::scripted(&launch("meridian", "petrel", 2, "", "player = true"), "play_sound('tone', 'craft')");
    let hangar =
        Recording::of(hiss(plain(hangar)).data("sounds/hangar.toml", "volume = 0").set("sound.reverb=true"), 300);
    // Decays of 1.49 and 3.89 seconds leave 6% and 34% after 0.6, and less of the highs.
    assert!(fall(&wet) < 0.08, "{} {}", fall(&wet), fall(&hangar));
    assert!(fall(&hangar) > 0.12, "{} {}", fall(&wet), fall(&hangar));
}

#[test]
fn the_compressor_halves_the_rise_in_decibels_and_the_limiter_holds_the_peaks() {
    let many = |count: u32| {
        move || {
            with_source("", [9000.0, 0.0, 0.0], "", &format!("for i = 1, {count} do play_sound('tone', 'source') end"))
        }
    };
    let [[one, one_pressed], [three, three_pressed]] = [1, 3].map(|count| both("sound.compressor=", 150, many(count)));
    assert_near(
        [three.level(100..150) / one.level(100..150), three_pressed.level(100..150) / one_pressed.level(100..150)],
        [3.0, 3.0_f64.sqrt()],
        0.1,
    );
    let [clipped, limited] = both("sound.limiter=", 60, many(9));
    assert!(clipped.peak() >= 1.0);
    assert!((0.9..=0.9662).contains(&limited.peak()));
    assert_near([limited.level(20..60) / limited.peak()], [FRAC_1_SQRT_2], 0.02);
}

#[test]
fn the_original_has_57_voices_for_any_sound_and_the_large_pool_160() {
    let make = || {
        with_source("", [9000.0, 0.0, 0.0], "", "for i = 1, 200 do play_sound('tone', 'source') end")
            .data("sounds/tone.toml", "near = 1e5\nvolume = 0.01")
    };
    assert_near(
        both("sound.large_pool=", 60, make).map(|sound| sound.level(10..50) / FULL * 100.0),
        [57.0, 160.0],
        0.5,
    );
}

#[test]
fn a_sound_starts_and_is_cut_off_without_a_click() {
    let sim = with_source("", [9000.0, 0.0, 0.0], "", "wait(5) play_sound('tone', 'source') wait(30) remove('source')");
    let sound = Recording::of(sim.data("sounds/tone.wav", wav(2.0, |_| 0.5)), 60);
    let steepest = sound.frames.windows(2).map(|pair| (pair[1][1] - pair[0][1]).abs()).fold(0.0, f64::max);
    assert!(sound.peak() > 0.3, "{steepest}");
    assert_eq!(sound.level(45..60), 0.0, "{steepest}");
    assert!(steepest < 0.01, "{steepest}");
}

#[test]
fn a_missiles_sound_goes_with_it() {
    let make = || {
        let sim =
            with_source("", [9000.0, 0.0, 0.0], "", "fire('gunner', 'test')").data("sounds/tone.toml", "near = 2000");
        sim.munition(
            "test",
            &format!("sound = 'tone'\n{}", block("{ trigger = 'time', after = 0, action = 'thrust', speed = 400 }")),
        )
    };
    let [left, follows] = both("sound.missile_sound_follows=", 160, make).map(|sound| sound.level(140..160) / FULL);
    assert!((left - 1.0).abs() < 0.02, "{left} {follows}");
    assert!(follows < 0.5, "{left} {follows}");
}

fn speaking(script: &str) -> Sim {
    let sim = with_source("", [9e5; 3], "", script)
        .data("radio/test.toml", "speaker = 'A'\nline = [{ text = 'B', voice = 'test', ticks = 200 }]");
    sim.data("voices/test.wav", wav(1.0, |time| 0.99 * (time * 1000.0 * TAU).sin()))
}

#[test]
fn speech_is_eased_toward_full_scale_and_rings_in_the_cabin() {
    assert_near(
        both("sound.speech_soft_clip=", 200, || speaking("say('test')")).map(|sound| sound.peak()),
        [0.99, 0.8 + 0.2 * 0.95_f64.tanh()],
        0.003,
    );
    let [dry, cabin] = both("sound.speech_cabin=", 220, || speaking("say('test')")).map(|sound| sound.level(195..198));
    assert_eq!(dry, 0.0, "{dry} {cabin}");
    assert!(cabin > 0.001, "{dry} {cabin}");
}

fn with_music(sim: Sim) -> Sim {
    let piece = |pitch: f64| wav(1.0, |time| 0.5 * (time * pitch * TAU).sin());
    sim.set("sound.music=127").data("music/calm.wav", piece(400.0)).data("music/combat.wav", piece(900.0))
}

#[test]
fn the_music_drops_under_speech_and_turns_to_the_fight_and_back() {
    let [level, ducked] =
        both("sound.music_ducking=", 400, || with_music(speaking("say('test')")).set("sound.speech=0"));
    assert_near([&level, &ducked].map(|sound| sound.level(150..190) / sound.level(350..400)), [1.0, 0.35], 0.02);
    let sound = Recording::of(
        with_music(with_source(
            "",
            [0.0, 0.0, 50_000.0],
            "side = 'hostile', reserve = true",
            "wait(100) create('source') wait(400) remove('source')",
        )),
        1300,
    );
    assert_near([20..100, 350..450, 1200..1300].map(|ticks| sound.pitch(ticks)), [400.0, 900.0, 400.0], 2.0);
    assert_near([sound.level(190..210) / sound.level(50..100)], [1.0], 0.03);
}

#[test]
fn the_player_hears_their_own_arrival() {
    let make = || with_tone(with_source("jump_in = true", [9e5; 3], "", ""), "jump");
    let [silent, heard] = both("sound.audible_jump_in=", 400, make).map(|sound| sound.peak());
    assert_eq!(silent, 0.0);
    assert!(heard > 0.05);
}

#[test]
fn a_hit_on_armour_is_heard_where_it_lands() {
    let ships = [
        ship("gunner", "dummy", [5e5, 0.0, 0.0], "player = true"),
        ship("mark", "bare", [5e5, 0.0, 3000.0], "side = 'hostile'"),
    ];
    let make = || {
        let sim = range(&ships, "fire('gunner', 'test')")
            .munition("test", "[damage]\nhull = 1")
            .variant("bare", "[hull]\nshield_power = 0");
        with_tone(plain(sim), "armour_hit").data("sounds/engine.toml", "volume = 0").set("targeting.smart=false")
    };
    let [lost, heard] = both("sound.hit_sound_place=", 100, make).map(|sound| sound.level(50..100));
    assert_eq!(lost, 0.0, "{lost} {heard}");
    assert!(heard > 0.03, "{lost} {heard}");
}

/// A ship with seekers, and only this sound to be heard.
fn with_seekers(ships: &[String], script: &str, heard: &str) -> Sim {
    let sim = range(ships, script).variant("armed", "[weapons]\nracks = ['seeker']").set("sound.speech=0");
    let mut sim = plain(sim);
    for name in ["engine", "seeking", "locked", "key", "missile", "missile_alarm", "flyby_hostile"] {
        if name != heard {
            sim = sim.data(&format!("sounds/{name}.toml"), "volume = 0");
        }
    }
    with_tone(sim, heard)
}

#[test]
fn the_tone_of_an_enemys_lock_stops_with_the_display() {
    let ships = [gunner("player = true"), ship("foe", "armed", [0.0, 0.0, -40_000.0], "side = 'hostile'")];
    let make = || with_seekers(&ships, "set_target('foe', 'gunner')", "enemy_lock").inputs("500 view_external");
    let [stuck, stopped] = both("sound.lock_tone=", 600, make);
    assert!(stuck.level(550..600) > 0.1);
    assert!(stopped.level(450..500) > 0.1);
    assert_eq!(stopped.level(550..600), 0.0);
}

#[test]
fn gaining_a_lock_no_longer_cuts_off_another_sound() {
    let ships = [ship("gunner", "armed", [0.0; 3], "player = true"), enemy("foe", 40_000.0)];
    let make = || with_seekers(&ships, "", "key").data("sounds/key.wav", wav(9.0, |time| 0.5 * (time * 6000.0).sin()));
    let [cut, whole] = both("sound.lock_sound=", 600, make);
    assert!(cut.level(20..50) > 0.1);
    assert_eq!(cut.level(550..600), 0.0);
    assert!(whole.level(550..600) > 0.1);
}

#[test]
fn a_power_key_beeps_once() {
    let [held, once] =
        both("sound.power_key_beep=", 200, || with_source("", [9e5; 3], "", "").inputs("10 power_guns 1"));
    assert!(held.level(100..200) > 0.01);
    assert!(once.level(10..20) > 0.01);
    assert_eq!(once.level(100..200), 0.0);
}
