//! Where the speakers stand, and how a sound is shared among them.

use super::{Frame, MOST_SPEAKERS};
use sortie_sdk::libm;
use std::f32::consts::FRAC_PI_2;

/// Each speaker's place in a frame. It is ALSA's order, in which each layout adds to the one before.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const REAR_LEFT: usize = 2;
pub const REAR_RIGHT: usize = 3;
pub const CENTRE: usize = 4;
pub const SUBWOOFER: usize = 5;
pub const SIDE_LEFT: usize = 6;
pub const SIDE_RIGHT: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Stereo,
    Quad,
    FiveOne,
    SevenOne,
}

impl Layout {
    /// The layout of a device with this many channels. Where that is unclear, only its first two are used.
    pub fn of(channel_count: u16) -> Self {
        match channel_count {
            4 => Self::Quad,
            6 => Self::FiveOne,
            8 => Self::SevenOne,
            _ => Self::Stereo,
        }
    }

    pub fn speaker_count(self) -> usize {
        match self {
            Self::Stereo => 2,
            Self::Quad => 4,
            Self::FiveOne => 6,
            Self::SevenOne => 8,
        }
    }

    /// The speakers round the listener, each with its degrees clockwise from ahead, in that order.
    /// The angles of 5.1 and 7.1 are those of ITU-R BS.775.
    fn ring(self) -> &'static [(usize, f32)] {
        match self {
            Self::Stereo => &[(RIGHT, 90.0), (LEFT, 270.0)],
            Self::Quad => &[(RIGHT, 45.0), (REAR_RIGHT, 135.0), (REAR_LEFT, 225.0), (LEFT, 315.0)],
            Self::FiveOne => &[(CENTRE, 0.0), (RIGHT, 30.0), (REAR_RIGHT, 110.0), (REAR_LEFT, 250.0), (LEFT, 330.0)],
            Self::SevenOne => &[
                (CENTRE, 0.0),
                (RIGHT, 30.0),
                (SIDE_RIGHT, 90.0),
                (REAR_RIGHT, 150.0),
                (REAR_LEFT, 210.0),
                (SIDE_LEFT, 270.0),
                (LEFT, 330.0),
            ],
        }
    }

    /// Each speaker's gain for a direction of the listener's frame. Their powers add up to 1.
    ///
    /// A sound that is level with the ears goes to the speaker on each side of it. The further it is above or below,
    /// or the more that it is spread, the more of it goes to all alike.
    pub fn pan(self, [right, _, ahead]: [f32; 3], spread: f32) -> Frame {
        let ring = self.ring();
        let aimed_power = (libm::hypotf(right, ahead) * (1.0 - spread)).min(1.0);
        let mut powers = [0.0; MOST_SPEAKERS];
        for &(speaker, _) in ring {
            powers[speaker] = (1.0 - aimed_power) / ring.len() as f32;
        }

        let degrees = libm::atan2f(right, ahead).to_degrees().rem_euclid(360.0);
        let before = ring.iter().rposition(|&(_, angle)| angle <= degrees).unwrap_or(ring.len() - 1);
        let (first, first_angle) = ring[before];
        let (second, second_angle) = ring[(before + 1) % ring.len()];
        let share_passed = (degrees - first_angle).rem_euclid(360.0) / (second_angle - first_angle).rem_euclid(360.0);
        let (sine, cosine) = libm::sincosf(share_passed * FRAC_PI_2);
        powers[first] += aimed_power * cosine * cosine;
        powers[second] += aimed_power * sine * sine;
        powers.map(f32::sqrt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn toward(degrees: f32) -> [f32; 3] {
        let (right, ahead) = libm::sincosf(degrees.to_radians());
        [right, 0.0, ahead]
    }

    fn assert_powers(gains: Frame, expected: &[(usize, f32)]) {
        for (speaker, gain) in gains.iter().enumerate() {
            let power = expected.iter().find(|(other, _)| *other == speaker).map_or(0.0, |(_, power)| *power);
            assert!((gain * gain - power).abs() < 1e-4, "{gains:?} is not {expected:?}");
        }
    }

    #[test]
    fn a_sound_at_a_speaker_is_only_there_and_one_between_two_is_shared() {
        assert_powers(Layout::Quad.pan(toward(0.0), 0.0), &[(LEFT, 0.5), (RIGHT, 0.5)]);
        assert_powers(Layout::Quad.pan(toward(-135.0), 0.0), &[(REAR_LEFT, 1.0)]);
        assert_powers(Layout::FiveOne.pan(toward(0.0), 0.0), &[(CENTRE, 1.0)]);
        assert_powers(Layout::FiveOne.pan(toward(-15.0), 0.0), &[(LEFT, 0.5), (CENTRE, 0.5)]);
        assert_powers(Layout::FiveOne.pan(toward(110.0), 0.0), &[(REAR_RIGHT, 1.0)]);
        assert_powers(Layout::SevenOne.pan(toward(-90.0), 0.0), &[(SIDE_LEFT, 1.0)]);
        assert_powers(Layout::SevenOne.pan(toward(180.0), 0.0), &[(REAR_LEFT, 0.5), (REAR_RIGHT, 0.5)]);
    }

    #[test]
    fn a_sound_overhead_or_all_round_goes_to_every_speaker_alike() {
        let alike = [LEFT, RIGHT, REAR_LEFT, REAR_RIGHT, CENTRE].map(|speaker| (speaker, 0.2));
        assert_powers(Layout::FiveOne.pan([0.0, -1.0, 0.0], 0.0), &alike);
        assert_powers(Layout::FiveOne.pan(toward(40.0), 1.0), &alike);
    }

    #[test]
    fn a_sound_that_circles_keeps_its_power_and_never_jumps() {
        for layout in [Layout::Quad, Layout::FiveOne, Layout::SevenOne] {
            for degrees in -360..360 {
                let gains = layout.pan(toward(degrees as f32), 0.0);
                let next = layout.pan(toward(degrees as f32 + 1.0), 0.0);
                assert!((gains.iter().map(|gain| gain * gain).sum::<f32>() - 1.0).abs() < 1e-4);
                assert!(gains.iter().zip(next).all(|(gain, next)| (gain - next).abs() < 0.06));
            }
        }
    }
}
