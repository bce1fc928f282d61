//! Runs everything that makes a sound, once a tick.

use crate::{
    Settings,
    beams::BeamSounds,
    cue::{Cue, Source},
    engines::EngineSounds,
    event_sounds::EventSounds,
    flybys::Flybys,
    moment::Moment,
    music::Music,
    output::Output,
    passers::Passers,
    pool::{self, Class},
    voices::Voices,
    warnings::Warnings,
};
use sortie_sdk::{events, game::is_hurried, paint::Eye, prelude::*};
use std::cell::RefCell;

pub struct SoundObserver {
    game: Combat,
    settings: Settings,
    eye: Eye,
    state: RefCell<SoundState>,
}

struct SoundState {
    voices: Voices,
    event_sounds: EventSounds,
    engines: EngineSounds,
    warnings: Warnings,
    flybys: Flybys,
    passers: Passers,
    beams: BeamSounds,
    music: Music,
}

impl SoundObserver {
    pub fn new(host: &Host, settings: Settings, output: Output) -> Result<Self> {
        let state = SoundState {
            voices: Voices::new(host, output),
            event_sounds: EventSounds::default(),
            engines: EngineSounds::default(),
            warnings: Warnings::new(host),
            flybys: Flybys::default(),
            passers: Passers::default(),
            beams: BeamSounds::default(),
            music: Music::new(host)?,
        };
        Ok(Self { game: Combat::new(host)?, settings, eye: Eye::new(host), state: RefCell::new(state) })
    }
}

fn update_hangar_hum(voices: &mut Voices, moment: &Moment) {
    if moment.microphone.is_in_hangar {
        voices.keep_looping(moment, pool::HANGAR, "hangar", Cue::new(Source::AllRound, Class::Other));
    } else {
        voices.stop(pool::HANGAR);
    }
}

impl Observer for SoundObserver {
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        // With no word of a tick, the mixer holds each voice where it is.
        if is_hurried(&self.game.host) {
            // What is heard afterwards is the music that was last asked for.
            for change in events::Music::all(&events) {
                self.state.borrow_mut().music.change_to(&change.name);
            }
            return Ok(());
        }
        let moment = &Moment::new(&self.game, view, &self.settings, &self.eye);
        let SoundState { voices, event_sounds, engines, warnings, flybys, passers, beams, music } =
            &mut *self.state.borrow_mut();

        for event in events {
            if let Some(change) = events::Music::from_event(event) {
                music.change_to(&change.name);
            } else {
                event_sounds.play(voices, moment, event);
            }
        }
        beams.update(voices, event_sounds, moment);
        engines.update(voices, moment);
        update_hangar_hum(voices, moment);
        warnings.update(voices, moment);
        flybys.update(voices, moment);
        passers.update(voices, engines, moment);
        voices.update(moment);
        let is_speaking = voices.is_speaking();
        music.update(&mut voices.output, moment, &events, is_speaking);

        if let Err(problem) = voices.output.end_tick() {
            self.game.host.warn(problem);
        }
        Ok(())
    }

    fn finish(&self, _: &View) -> Result {
        self.state.borrow_mut().voices.output.finish()
    }
}
