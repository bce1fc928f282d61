//! What a battle sounds like: its loudness, its deaths, its engines and its beams.

use crate::{range::*, recording::*};
use std::f64::consts::TAU;

fn tone(pitch: f64, seconds: f64) -> Vec<u8> {
    wav(seconds, |time| 0.3 * (time * pitch * TAU).sin())
}

fn watching(other: String, script: &str) -> Sim {
    plain(range(&[gunner("player = true"), other], script)).data("sounds/engine.toml", "volume = 0")
}

#[test]
fn a_fight_is_at_least_eight_decibels_louder_than_cruising_and_never_clips() {
    let mission = "ship = [
        { name = 'me', type = 'petrel', player = true, throttle = 1 },
        { name = 'wing', type = 'petrel', count = 2, position = [3000, 0, 0], order = 'fight' },
        { name = 'raider', type = 'shrike', side = 'hostile', count = 4, position = [0, 0, 190000], heading = 180, order = 'fight', reserve = true },
    ]";
    let sim = Sim::scripted(mission, "wait(2000) create('raider')").set("sound.speech=0").flight_flags("--autopilot");
    let sound = Recording::of(sim, 5000);
    let decibels = 20.0 * (sound.level(3200..5000) / sound.level(200..2000)).log10();
    assert!(decibels >= 8.0, "{decibels} dB");
    assert!(sound.peak() < 0.999);
}

#[test]
fn ships_of_five_sizes_die_differently_and_in_the_original_all_small_ones_alike() {
    let sizes = [("drone_", 300.0), ("", 900.0), ("heavy_", 2000.0), ("corvette_", 8000.0), ("capital_", 25_000.0)];
    let pitch_of = |size: usize, variant: usize| 500.0 + 300.0 * size as f64 + 100.0 * variant as f64;
    let heard = |size: usize, by_size: bool| {
        let victims = ship("victim", "sized", [0.0, 0.0, 70_000.0], "count = 3");
        let half = sizes[size].1;
        let hull = Block("hull", [0.0; 3], [-10.0, -10.0, -half], [10.0, 10.0, half]);
        let mut sim = with_type(watching(victims, "destroy('victim')"), "sized", "", &[hull], Vec::new());
        for (size, (prefix, _)) in sizes.iter().enumerate() {
            for (variant, suffix) in ["", "_2", "_3"].iter().enumerate() {
                let stem = format!("sounds/{prefix}explosion{suffix}");
                sim = sim.data(&format!("{stem}.wav"), tone(pitch_of(size, variant), 0.5));
                sim = sim.data(&format!("{stem}.toml"), "near = 1e6\nfar = 1e6");
            }
        }
        let sim = sim.data("sounds/burst.toml", "volume = 0").set(&format!("sound.deaths_by_size={by_size}"));
        let sound = Recording::of(sim, 700);
        let is_heard = |&pitch: &f64| (0..35).any(|part| sound.amplitude_at(pitch, 20 * part..20 * part + 20) > 0.05);
        (0..15).map(|index| pitch_of(index / 3, index % 3)).filter(is_heard).collect::<Vec<_>>()
    };
    for size in 0..5 {
        assert_eq!(heard(size, true), [0, 1, 2].map(|variant| pitch_of(size, variant)));
    }
    assert_eq!(heard(0, false), [pitch_of(1, 0)]);
}

#[test]
fn a_ship_with_an_engine_of_its_own_is_heard_until_it_has_gone_by() {
    let [silent, heard] = [false, true].map(|on| {
        let sim = watching(ship("passer", "droner", [3000.0, 0.0, 0.0], "throttle = 1"), "");
        let sim = sim.variant("droner", "[engine]\nsound = 'drone'").data("sounds/drone.wav", tone(1000.0, 1.0));
        Recording::of(sim.set(&format!("sound.passing_engines={on}")), 450)
    });
    assert_eq!(silent.peak(), 0.0);
    assert!(heard.level(20..60) > 0.05);
    // At 75 units a tick it is 24,000 away after 320.
    assert_eq!(heard.level(400..450), 0.0);
}

#[test]
fn a_beam_is_heard_to_charge_and_then_to_burn_for_as_long_as_it_does() {
    let ships = [gunner("player = true"), ship("fort", "fort", [-5000.0, 0.0, 0.0], ""), enemy("mark", 20_000.0)];
    let parts =
        [Block("hull", [0.0, 1500.0, 0.0], [-500.0; 3], [500.0; 3]), Block("beam0", [0.0; 3], [-1.0; 3], [1.0; 3])];
    let turret = "component = [{ part = 'beam0', role = 'beam', armour = 10 }]\n\
        [weapons]\nturrets = [{ part = 'beam0', munition = 'test' }]";
    let beam = "life = 350\nfire_rate = 0.01\ndamage = { shield = 1, hull = 1 }\nsound = 'beam_heavy'\n\
        [beam]\nrange = 30000\ncharge = 250\nwidth = 900";
    let sim = with_type(plain(range(&ships, "")), "fort", turret, &parts, Vec::new())
        .data("munitions/test.toml", beam)
        .data("sounds/beam_charge.wav", tone(500.0, 3.0))
        .data("sounds/beam_heavy.wav", tone(2000.0, 0.1))
        .data("sounds/beam_fire.toml", "volume = 0")
        .data("sounds/engine.toml", "volume = 0");
    // The turret takes a moment to aim. The three seconds of the charge's sound are played 1.2 times as fast.
    let sound = Recording::of(sim, 700);
    let is_heard = |pitch: f64| [20, 220, 270, 540, 620].map(|tick| sound.amplitude_at(pitch, tick..tick + 20) > 0.02);
    assert_eq!(is_heard(600.0), [true, true, false, false, false]);
    assert_eq!(is_heard(2000.0), [false, false, true, true, false]);
}
