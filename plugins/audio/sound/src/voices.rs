//! What each of the mixer's voices is playing, as the game's thread keeps track of it.

use crate::{
    bank::Bank,
    clip::{Clip, Playback},
    cue::{Cue, Source},
    dsp::mixer::{Message, VOICES, VoiceParams},
    moment::Moment,
    output::Output,
    pool::{self, Class},
};
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};
use std::sync::Arc;

/// The device runs a little behind the game, so a voice is left this long past its end.
const GRACE_SECONDS: f64 = 0.15;

struct PlayingSound {
    clip: Arc<Clip>,
    cue: Cue,
    gain: f32,
    /// For a loop it is infinite.
    seconds_left: f64,
}

impl PlayingSound {
    /// Most sounds die away, so an old one is missed less than a new one.
    fn loudness(&self) -> f32 {
        let share_left = self.seconds_left * self.clip.rate / self.clip.length() as f64;
        self.gain * share_left.clamp(0.0, 1.0) as f32
    }

    /// Has the next update stop it.
    fn cut_off(&mut self) {
        self.seconds_left = -GRACE_SECONDS;
    }
}

pub struct Voices {
    bank: Bank,
    pub output: Output,
    sounds: [Option<PlayingSound>; VOICES],
    /// For varying pitches. It is not the simulation's.
    random: Random,
}

impl Voices {
    pub fn new(host: &Host, output: Output) -> Self {
        Self { bank: Bank::new(host), output, sounds: [const { None }; VOICES], random: Random(1) }
    }

    /// What a voice is playing, unless that has run to its end.
    fn sound_on(&self, voice: usize) -> Option<&PlayingSound> {
        self.sounds[voice].as_ref().filter(|sound| sound.seconds_left > 0.0)
    }

    pub fn is_speaking(&self) -> bool {
        self.sound_on(pool::SPEECH).is_some()
    }

    fn start(&mut self, voice: usize, clip: Arc<Clip>, cue: Cue, params: VoiceParams, playback: Playback) {
        let looping = playback != Playback::Once;
        let seconds_left = if looping { f64::INFINITY } else { clip.length() as f64 / clip.rate };
        self.sounds[voice] = Some(PlayingSound { clip: clip.clone(), cue, gain: params.gain, seconds_left });
        self.output.send(Message::Start { voice, clip, looping, params });
    }

    /// Starts `sounds/NAME` on whichever voice the pool gives it. With none it is dropped.
    pub fn play(&mut self, moment: &Moment, name: &str, cue: Cue) {
        self.play_from_pool(moment, name, cue, Playback::Once);
    }

    /// Starts `sounds/NAME` as `play` does, to go round until its source is gone.
    pub fn play_looping(&mut self, moment: &Moment, name: &str, cue: Cue) {
        self.play_from_pool(moment, name, cue, Playback::Loop);
    }

    fn play_from_pool(&mut self, moment: &Moment, name: &str, mut cue: Cue, playback: Playback) {
        let Some(clip) = self.bank.get(format!("sounds/{name}"), playback, cue.named_at) else { return };
        cue.pitch *= 1.0 + clip.file.varies * self.random.signed();
        if matches!(cue.source, Source::AllRound | Source::Display) {
            cue.class = Class::Cockpit { priority: clip.file.priority };
        }
        let Some(params) = cue.params(moment, &clip).filter(|params| params.gain > 0.0) else { return };
        let voice = if moment.settings.large_pool {
            pool::by_loudness(params.gain, |voice| self.sound_on(voice).map(PlayingSound::loudness))
        } else {
            pool::by_class(cue.class, |voice| self.sound_on(voice).map(|sound| sound.cue.class))
        };
        if let Some(voice) = voice {
            self.start(voice, clip, cue, params, playback);
        }
    }

    /// Starts the sound at a path with no ending on the radio's voice, cutting off whatever is there.
    pub fn speak(&mut self, moment: &Moment, stem: String) {
        let cue = Cue::new(Source::Radio, Class::Other);
        if let Some(clip) = self.bank.get(stem, Playback::Once, cue.named_at)
            && let Some(params) = cue.params(moment, &clip)
        {
            self.start(pool::SPEECH, clip, cue, params, Playback::Once);
        }
    }

    /// Keeps `sounds/NAME` going round on a voice of its own, until that is stopped.
    pub fn keep_looping(&mut self, moment: &Moment, voice: usize, name: &str, cue: Cue) {
        if let Some(sound) = &mut self.sounds[voice] {
            sound.cue = cue;
        } else if let Some(clip) = self.bank.get(format!("sounds/{name}"), Playback::Loop, cue.named_at)
            && let Some(params) = cue.params(moment, &clip)
        {
            self.start(voice, clip, cue, params, Playback::Loop);
        }
    }

    pub fn stop(&mut self, voice: usize) {
        if let Some(sound) = &mut self.sounds[voice] {
            sound.cut_off();
        }
    }

    /// Stops the first sound of the display that is not a loop.
    pub fn stop_one_display_sound(&mut self) {
        for sound in self.sounds.iter_mut().flatten() {
            if matches!(sound.cue.source, Source::Display) && sound.seconds_left.is_finite() {
                sound.cut_off();
                return;
            }
        }
    }

    /// Tells the mixer how each voice sounds now, and frees those that are done.
    pub fn update(&mut self, moment: &Moment) {
        for (voice, slot) in self.sounds.iter_mut().enumerate() {
            let Some(sound) = slot else { continue };
            if sound.seconds_left > -GRACE_SECONDS
                && let Some(params) = sound.cue.params(moment, &sound.clip)
            {
                sound.seconds_left -= params.pitch / f64::from(TICKS_PER_SECOND);
                sound.gain = params.gain;
                self.output.send(Message::Change { voice, params });
            } else {
                *slot = None;
                self.output.send(Message::Stop { voice });
            }
        }
    }
}
