//! Holds peaks under full scale. It delays the sound, so that the gain is down by the time that a peak comes out.

use super::{Frame, RATE};

/// The delay in frames, which is 3 ms.
const LOOK_AHEAD: usize = 144;
/// The highest level that comes out, which is -0.3 dB.
const CEILING: f32 = 0.966;
const RELEASE_SECONDS: f32 = 0.1;

#[derive(Clone, Copy)]
struct DelayedFrame {
    frame: Frame,
    /// The most gain that keeps it under the ceiling.
    most_gain: f32,
}

pub struct Limiter {
    /// A ring, whose oldest frame is at `next`.
    delayed: [DelayedFrame; LOOK_AHEAD],
    next: usize,
    gain: f32,
    /// How much the gain falls in a frame, until it is at `lowest_gain`.
    fall_per_frame: f32,
    lowest_gain: f32,
    /// For how many more frames the gain must not rise.
    frames_to_hold: usize,
}

impl Limiter {
    pub fn new() -> Self {
        Self {
            delayed: [DelayedFrame { frame: Frame::default(), most_gain: 1.0 }; LOOK_AHEAD],
            next: 0,
            gain: 1.0,
            fall_per_frame: 0.0,
            lowest_gain: 1.0,
            frames_to_hold: 0,
        }
    }

    /// Takes a frame, and gives the one that has waited longest.
    pub fn process(&mut self, frame: Frame) -> Frame {
        let peak = frame.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        let most_gain = (CEILING / peak).min(1.0);
        if most_gain < 1.0 {
            self.fall_per_frame = self.fall_per_frame.max((self.gain - most_gain) / LOOK_AHEAD as f32);
            self.lowest_gain = self.lowest_gain.min(most_gain);
            self.frames_to_hold = LOOK_AHEAD;
        } else {
            self.frames_to_hold = self.frames_to_hold.saturating_sub(1);
        }

        if self.frames_to_hold > 0 {
            self.gain = (self.gain - self.fall_per_frame).max(self.lowest_gain.min(self.gain));
        } else {
            self.gain += (1.0 - self.gain) / (RELEASE_SECONDS * RATE as f32);
            self.fall_per_frame = 0.0;
            self.lowest_gain = 1.0;
        }

        let due = std::mem::replace(&mut self.delayed[self.next], DelayedFrame { frame, most_gain });
        self.next = (self.next + 1) % LOOK_AHEAD;
        let gain = self.gain.min(due.most_gain);
        due.frame.map(|sample| sample * gain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quiet_frame_comes_out_whole_3_ms_later_and_a_loud_one_at_the_ceiling() {
        let silence = Frame::default();
        for ([left, right], expected) in [([0.5, -0.25], [0.5, -0.25]), ([4.0, -2.0], [0.966, -0.483])] {
            let mut limiter = Limiter::new();
            assert_eq!(limiter.process([left, right, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]), silence);
            for _ in 1..144 {
                assert_eq!(limiter.process(silence), silence);
            }
            let [left, right, ..] = limiter.process(silence);
            assert!((left - expected[0]).abs() < 1e-4 && (right - expected[1]).abs() < 1e-4, "{left} {right}");
        }
    }
}
