//! Sound: it hears the game's events, places them round the camera, and mixes them for the sound
//! device or for a file. The rules: `docs/sound.md`.
//!
//! On each tick `observer` asks `event_sounds`, `engines`, `warnings` and the rest what should be heard. They give
//! `voices` a `Cue` for each sound, and `voices` tells the mixer in `dsp` how it sounds from the camera.

mod bank;
mod beams;
mod bench;
mod check;
mod clip;
mod cue;
mod deaths;
mod decode;
mod device;
mod dsp;
mod engines;
mod event_sounds;
mod flybys;
mod moment;
mod music;
mod observer;
mod output;
mod passers;
mod placement;
mod pool;
mod voices;
mod warnings;
mod wav;

use sortie_sdk::{
    abi::{
        data::Span,
        host::tools::{CheckupRef, ScenarioRef},
    },
    prelude::*,
    read::Located,
};

sortie_sdk::plugin! {
    id: "sound",
    description: "Plays the game's sounds where they happen, and its music, on the sound device or into a file.",
    needs: ["missions"],
    presentation: true,
    settings: [
        Settings::KEYS,
        clip::SoundFile::KEYS,
        event_sounds::MunitionKeys::KEYS,
        engines::EngineTable::KEYS,
        music::MissionKeys::KEYS,
        music::score::ScoreFile::KEYS,
        music::score::PieceTable::KEYS,
    ],
    start: start,
}

sortie_sdk::choice! {
    pub enum Headphones {
        /// When the system says that headphones are in use.
        Auto = "auto",
        On = "on",
        Off = "off",
    }
}

sortie_sdk::choice! {
    pub enum Surround {
        /// As many speakers as the system says that there are.
        Auto = "auto",
        Stereo = "stereo",
        Quad = "4.0",
        FiveOne = "5.1",
        SevenOne = "7.1",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The volume of everything.
        #[setting(default = 127, range = 0..=127)]
        master: u32,
        /// The volume of all but speech and music.
        #[setting(default = 80, range = 0..=127)]
        effects: u32,
        /// The volume of the radio.
        #[setting(default = 127, range = 0..=127)]
        speech: u32,
        /// The volume of the music.
        #[setting(default = 80, range = 0..=127)]
        music: u32,
        /// Whether sounds are placed all round the head, for headphones, and not only panned.
        #[switch(improvement, original = Headphones::Off, improved = Headphones::Auto)]
        hrtf: Headphones,
        /// The speakers among which sounds are placed.
        #[switch(improvement, original = Surround::Stereo, improved = Surround::Auto)]
        surround: Surround,
        /// Whether the bass of sounds in the world goes to the subwoofer of 5.1 or 7.1 too.
        #[switch(improvement, original = false, improved = true)]
        subwoofer: bool,
        /// Whether there are 160 voices, of which the quietest gives way. The original has 64 in classes, and 10 more.
        #[switch(improvement, original = false, improved = true)]
        large_pool: bool,
        /// Whether a sound's pitch is changed with a sinc filter, and not along straight lines.
        #[switch(improvement, original = false, improved = true)]
        sinc_resampling: bool,
        /// Whether a sound in the cockpit is shared between the ears at equal power, and not played in full to both.
        #[switch(improvement, original = false, improved = true)]
        equal_power_pan: bool,
        /// Whether the listener has the player's velocity.
        #[switch(improvement, original = false, improved = true)]
        moving_listener: bool,
        /// Whether the Doppler shift is ten times as strong.
        #[switch(improvement, original = false, improved = true)]
        strong_doppler: bool,
        /// Whether a ship's sound spreads round a listener who is within its radius.
        #[switch(improvement, original = false, improved = true)]
        source_radius: bool,
        /// Whether far sounds are duller.
        #[switch(improvement, original = false, improved = true)]
        air_absorption: bool,
        /// Whether sounds echo: a little in space, and much in a hangar.
        #[switch(improvement, original = false, improved = true)]
        reverb: bool,
        /// Whether loud passages are turned down.
        #[switch(improvement, original = false, improved = true)]
        compressor: bool,
        /// Whether peaks are held under full scale, and not clipped.
        #[switch(improvement, original = false, improved = true)]
        limiter: bool,
        /// Whether a missile's sound goes with it.
        #[switch(improvement, original = false, improved = true)]
        missile_sound_follows: bool,
        /// Whether loud speech is eased toward full scale, and not clipped.
        #[switch(improvement, original = false, improved = true)]
        speech_soft_clip: bool,
        /// Whether the radio and the warnings ring a little in the cockpit.
        #[switch(improvement, original = false, improved = true)]
        speech_cabin: bool,
        /// Whether the music drops under speech.
        #[switch(improvement, original = false, improved = true)]
        music_ducking: bool,
        /// Whether ships of five sizes each blow up with sounds of their own. The original has one for capital ships, and one for the rest.
        #[switch(improvement, original = false, improved = true)]
        deaths_by_size: bool,
        /// Whether the engines of other ships are heard as they pass.
        #[switch(improvement, original = false, improved = true)]
        passing_engines: bool,
        /// Whether the player hears their own ship come out of a jump.
        #[switch(improvement, original = false, improved = true)]
        audible_jump_in: bool,
        /// Whether a hit on armour is heard where it lands, and not near the world's origin.
        #[switch(fix, original = false, improved = true)]
        hit_sound_place: bool,
        /// Whether the tone of an enemy's lock stops when the view changes.
        #[switch(fix, original = false, improved = true)]
        lock_tone: bool,
        /// Whether gaining a lock leaves the other sounds of the cockpit alone.
        #[switch(fix, original = false, improved = true)]
        lock_sound: bool,
        /// Whether a power key beeps once, and not for as long as it is held.
        #[switch(fix, original = false, improved = true)]
        power_key_beep: bool,
    }
}

/// Volumes in settings and files are out of this, as the original's are.
const FULL_VOLUME: f64 = 127.0;

/// The name of a sound that is not written in any file.
fn built_in(name: &str) -> Located<String> {
    Located { value: name.into(), span: Span::default() }
}

/// Turns a failure into a warning, so that the game plays on without that sound.
fn or_warn<T>(host: &Host, result: Result<T>) -> Option<T> {
    match result {
        Ok(value) => Some(value),
        Err(problem) => {
            host.warn(problem);
            None
        }
    }
}

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    check::provide(host)?;
    host.provide("sound", CheckupRef::of(device::DeviceCheckup { choices: device::Choices::new(&settings) }))?;
    host.provide("mixer", ScenarioRef::of(bench::MixerScenario { host: *host }))?;
    if let Some(output) = output::Output::open(host, &settings) {
        host.provide("sound", ObserverRef::of(observer::SoundObserver::new(host, settings, output)?))?;
    }
    Ok(())
}
