//! How a sound is heard from the camera: distance, cone, direction, Doppler shift and echo.

use crate::{
    FULL_VOLUME, Settings,
    clip::SoundFile,
    dsp::{mixer::VoiceParams, reverb::Room},
};
use sortie_sdk::{libm, prelude::*};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4};

/// Metres a second for each unit a step, as the original's sound has it.
const METRES_A_SECOND: f64 = 0.01;
/// In metres a second.
const SPEED_OF_SOUND: f64 = 343.0;
/// How many times as fast things seem to move, with `strong_doppler`.
const STRONG_DOPPLER: f64 = 10.0;
/// The share of a sound that goes to its room's echo, and of the cockpit's to the cabin's.
const ROOM_SEND: f32 = 0.35;
const CABIN_SEND: f32 = 0.5;
/// A sound starts to dull beyond its `near`, or beyond this distance if that is less.
const DULLS_FROM: f64 = 15_000.0;
/// This much further on it is half as dull as it can get.
const HALF_DULLED_OVER: f64 = 60_000.0;
const DULLEST: f64 = 0.92;

/// Something in the world that makes a sound.
#[derive(Default)]
pub struct Emitter {
    pub position: Vector,
    /// In units a step.
    pub velocity: Vector,
    /// Which way its cone points, if it has a way.
    pub nose: Option<Vector>,
    pub radius: f64,
    /// The share by which it carries further than its file says.
    pub extra_carry: f64,
}

/// The ears, which are at the camera.
pub struct Microphone<'a> {
    pub settings: &'a Settings,
    pub place: Place,
    /// In units a step.
    pub velocity: Vector,
    pub is_in_hangar: bool,
}

impl Microphone<'_> {
    pub fn position(&self) -> Vector {
        self.place.translation.vector
    }

    fn centred(&self) -> VoiceParams {
        let share = if self.settings.equal_power_pan { FRAC_1_SQRT_2 as f32 } else { 1.0 };
        VoiceParams { gain: 1.0, pan: [share; 2], pitch: 1.0, ..VoiceParams::default() }
    }

    /// How a sound with no place is heard, such as a hangar's machinery.
    pub fn hear_all_round(&self) -> VoiceParams {
        let mut params = self.centred();
        if self.is_in_hangar && self.settings.reverb {
            params.sends = Room::Hangar.send(ROOM_SEND);
        }
        params
    }

    /// How the display and the radio are heard.
    pub fn hear_in_cabin(&self) -> VoiceParams {
        let mut params = self.centred();
        if self.settings.speech_cabin {
            params.sends = Room::Cabin.send(CABIN_SEND);
        }
        params
    }

    /// How a sound in the world is heard, unless it is too far away.
    pub fn hear(&self, emitter: &Emitter, file: &SoundFile) -> Option<VoiceParams> {
        let offset = self.position() - emitter.position;
        let distance = offset.norm();
        if distance > file.far {
            return None;
        }
        let near = file.near * (1.0 + emitter.extra_carry);
        // The way that the sound travels, and where it comes from in the listener's frame.
        let travel = offset / distance.max(1.0);
        let direction = self.place.rotation.inverse() * -travel;
        let spread =
            if self.settings.source_radius { (1.0 - distance / emitter.radius.max(1.0)).max(0.0) } else { 0.0 };

        let mut params = VoiceParams {
            gain: (cone_gain(file.cone, emitter.nose, travel) * near / distance.max(near)) as f32,
            pan: equal_power_pan(direction.x * (1.0 - spread)),
            direction: Some(direction.cast::<f32>().into()),
            spread: spread as f32,
            pitch: self.doppler_shift(emitter.velocity, travel),
            ..VoiceParams::default()
        };
        if self.settings.air_absorption {
            let dulled_over = (distance - near.min(DULLS_FROM)).max(0.0);
            params.dullness = (DULLEST * dulled_over / (dulled_over + HALF_DULLED_OVER)) as f32;
        }
        if self.settings.reverb {
            let room = if self.is_in_hangar { Room::Hangar } else { Room::Space };
            params.sends = room.send(ROOM_SEND);
        }
        Some(params)
    }

    /// What the motion of the emitter and the listener multiplies a pitch by.
    fn doppler_shift(&self, emitter_velocity: Vector, travel: Vector) -> f64 {
        let strength = if self.settings.strong_doppler { STRONG_DOPPLER } else { 1.0 };
        let speed_along = |velocity: Vector| {
            let speed = velocity.dot(&travel) * (METRES_A_SECOND * strength);
            speed.clamp(-SPEED_OF_SOUND / 2.0, SPEED_OF_SOUND / 2.0)
        };
        let listener_retreat = if self.settings.moving_listener { speed_along(self.velocity) } else { 0.0 };
        let emitter_approach = speed_along(emitter_velocity);
        (SPEED_OF_SOUND - listener_retreat) / (SPEED_OF_SOUND - emitter_approach)
    }
}

/// The share of a sound that its file's `cone` lets out in the direction `travel`.
fn cone_gain(cone: Vector, nose: Option<Vector>, travel: Vector) -> f64 {
    let Some(nose) = nose else { return 1.0 };
    let [inner_degrees, outer_degrees, volume_outside] = cone.into();
    // The cone's angles are measured from one side to the other.
    let degrees = 2.0 * libm::acos(nose.dot(&travel).clamp(-1.0, 1.0)).to_degrees();
    let share_outside = ((degrees - inner_degrees) / (outer_degrees - inner_degrees).max(1e-9)).clamp(0.0, 1.0);
    1.0 + (volume_outside / FULL_VOLUME - 1.0) * share_outside
}

/// The left share and the right, for a place from -1 on the left to 1 on the right.
fn equal_power_pan(rightward: f64) -> [f32; 2] {
    let (right, left) = libm::sincos((rightward + 1.0) * FRAC_PI_4);
    [left as f32, right as f32]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cone_is_whole_inside_its_inner_angle_and_falls_evenly_to_its_outer() {
        let gain = |travel: Vector| cone_gain(Vector::new(90.0, 270.0, 0.0), Some(Vector::z()), travel);
        assert_eq!(gain(Vector::z()), 1.0);
        assert!((gain(Vector::x()) - 0.5).abs() < 1e-12);
        assert_eq!(gain(-Vector::z()), 0.0);
    }
}
