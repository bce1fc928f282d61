//! The sounds of a beam: its charge, the blow with which it lights, and its roar. Each ends with what it stands for.

use crate::{
    cue::{Cue, Source},
    event_sounds::EventSounds,
    moment::Moment,
    placement::Emitter,
    pool::Class,
    voices::Voices,
};
use sortie_sdk::{
    munition::{Beam, beam_ends},
    prelude::*,
};
use std::collections::HashMap;

/// How long `beam_charge` is. It is played faster or slower, to last as long as the charge does.
const RECORDED_CHARGE_TICKS: f64 = 300.0;
const LEAST_CHARGE_PITCH: f64 = 0.5;
const MOST_CHARGE_PITCH: f64 = 4.0;
/// A beam of this width charges and lights at full volume, and a thinner one more quietly.
const HEAVY_WIDTH: f64 = 900.0;
/// A beam's roar dies away over the last of its life.
const FADE_TICKS: f64 = 25.0;

#[derive(Default)]
pub struct BeamSounds {
    /// Whether each live beam was lit on the last tick.
    were_lit: HashMap<u64, bool>,
}

impl BeamSounds {
    /// Starts the sounds of the beams that have begun to charge, or have lit.
    pub fn update(&mut self, voices: &mut Voices, munitions: &mut EventSounds, moment: &Moment) {
        self.were_lit.retain(|&id, _| moment.beams.iter().any(|beam| beam.id == id));
        for beam in &moment.beams {
            let is_lit = beam.is_lit(moment.view.tick());
            if self.were_lit.insert(beam.id, is_lit) == Some(is_lit) {
                continue;
            }
            if is_lit {
                play_burning(voices, munitions, moment, beam);
            } else {
                play_charge(voices, moment, beam);
            }
        }
    }
}

fn weight(beam: &Beam) -> f64 {
    (beam.width / HEAVY_WIDTH).min(1.0)
}

fn play_charge(voices: &mut Voices, moment: &Moment, beam: &Beam) {
    let pitch = RECORDED_CHARGE_TICKS / f64::from(beam.lit_on - beam.began_on);
    let cue = Cue {
        volume: weight(beam).sqrt(),
        pitch: pitch.clamp(LEAST_CHARGE_PITCH, MOST_CHARGE_PITCH),
        ..Cue::new(Source::Beam(beam.id), Class::Other)
    };
    voices.play(moment, "beam_charge", cue);
}

fn play_burning(voices: &mut Voices, munitions: &mut EventSounds, moment: &Moment, beam: &Beam) {
    let [start, _] = beam_ends(moment.view, beam, When::Now);
    voices.play(moment, "beam_fire", Cue { volume: weight(beam), ..Cue::new(Source::At(start), Class::Explosion) });
    let keys = munitions.keys_of(moment, moment.view.text_of(beam.kind));
    if let Some(name) = keys.and_then(|keys| keys.sound.as_ref()) {
        let roar = Cue { named_at: name.span, ..Cue::new(Source::Beam(beam.id), Class::Guaranteed) };
        voices.play_looping(moment, &name.value, roar);
    }
}

/// Where a beam is heard from, and what share of its volume is left. There is none once it has ended.
///
/// While it charges that is its emitter, and then it is whichever of its points is nearest to the camera.
pub fn emitter(moment: &Moment, id: u64) -> Option<(Emitter, f64)> {
    let beam = moment.beams.iter().find(|beam| beam.id == id)?;
    let now = moment.view.tick();
    let [start, end] = beam_ends(moment.view, beam, When::Now);
    let length = if beam.is_lit(now) { end - start } else { Vector::zeros() };
    let along = (moment.microphone.position() - start).dot(&length) / length.norm_squared().max(1.0);
    let emitter =
        Emitter { position: start + length * along.clamp(0.0, 1.0), radius: beam.width, ..Emitter::default() };
    Some((emitter, (f64::from(beam.ends_on.saturating_sub(now)) / FADE_TICKS).min(1.0)))
}
