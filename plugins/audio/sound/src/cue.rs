//! A request for a sound, and how it is heard on each tick.

use crate::{FULL_VOLUME, beams, clip::Clip, dsp::mixer::VoiceParams, moment::Moment, placement::Emitter, pool::Class};
use sortie_sdk::{
    abi::data::Span,
    math::{locate, nose},
    munition::position_at,
    prelude::*,
};

/// The display's share of the effects volume.
const DISPLAY_VOLUME: f64 = 60.0 / FULL_VOLUME;
/// A missile's sound that goes with it carries this share further.
const MISSILE_CARRY: f64 = 0.5;

/// Where a sound comes from.
#[derive(Clone, Copy)]
pub enum Source {
    /// From no one place, as a hangar's machinery does.
    AllRound,
    /// The cockpit's instruments.
    Display,
    /// The cockpit's radio.
    Radio,
    At(Vector),
    /// A point on an object's axis, this far ahead of its middle.
    On {
        object: Object,
        ahead: f64,
    },
    /// The round with this number.
    Missile(u64),
    /// The beam with this number.
    Beam(u64),
}

impl Source {
    /// An object's middle.
    pub fn on(object: Object) -> Self {
        Self::On { object, ahead: 0.0 }
    }
}

#[derive(Clone, Copy)]
pub struct Cue {
    pub source: Source,
    pub class: Class,
    /// Multiplies the clip's volume.
    pub volume: f64,
    /// Multiplies its rate of playing.
    pub pitch: f64,
    /// Where a file names the sound, if that is known.
    pub named_at: Span,
}

impl Cue {
    pub fn new(source: Source, class: Class) -> Self {
        Self { source, class, volume: 1.0, pitch: 1.0, named_at: Span::default() }
    }

    /// A sound of the cockpit's instruments.
    pub fn display() -> Self {
        Self { volume: DISPLAY_VOLUME, ..Self::new(Source::Display, Class::Other) }
    }

    /// How a clip sounds now. There is none once its source is gone or too far away.
    pub fn params(&self, moment: &Moment, clip: &Clip) -> Option<VoiceParams> {
        let settings = moment.settings;
        let microphone = &moment.microphone;
        let mut params = match self.source {
            Source::AllRound => microphone.hear_all_round(),
            Source::Display => microphone.hear_in_cabin(),
            Source::Radio => VoiceParams { soft_clips: settings.speech_soft_clip, ..microphone.hear_in_cabin() },
            Source::At(position) => microphone.hear(&Emitter { position, ..Emitter::default() }, &clip.file)?,
            Source::On { object, ahead } => microphone.hear(&object_emitter(moment, object, ahead)?, &clip.file)?,
            Source::Missile(id) => microphone.hear(&missile_emitter(moment, id)?, &clip.file)?,
            Source::Beam(id) => {
                let (emitter, share_left) = beams::emitter(moment, id)?;
                let params = microphone.hear(&emitter, &clip.file)?;
                VoiceParams { gain: params.gain * share_left as f32, ..params }
            }
        };

        let volume = if matches!(self.source, Source::Radio) { settings.speech } else { settings.effects };
        let chosen_gain = f64::from(settings.master) / FULL_VOLUME * f64::from(volume) / FULL_VOLUME;
        params.gain *= (chosen_gain * clip.file.volume * self.volume) as f32;
        params.pitch *= self.pitch;
        Some(params)
    }
}

fn object_emitter(moment: &Moment, object: Object, ahead: f64) -> Option<Emitter> {
    let view = moment.view;
    if !view.is_alive(object) {
        return None;
    }
    let place = view.place(object);
    Some(Emitter {
        position: locate(&place, Vector::z() * ahead),
        velocity: view.velocity(object),
        nose: Some(nose(&place)),
        radius: moment.game.ships.read(view, object).radius,
        extra_carry: 0.0,
    })
}

fn missile_emitter(moment: &Moment, id: u64) -> Option<Emitter> {
    let missile = moment.missiles.iter().find(|missile| missile.id == id)?;
    Some(Emitter {
        position: position_at(missile, moment.view.tick().into()),
        velocity: missile.velocity.na(),
        extra_carry: MISSILE_CARRY,
        ..Emitter::default()
    })
}
