//! MicroTalk, the codec of the speech. Each frame is a buzz of pulses and of its own past, put through a filter that
//! stands for the shape of the mouth. Any bits decode to something.

use super::bits::Bits;
use std::ops::Range;

/// Samples in a frame, and in each quarter of one.
pub const FRAME: usize = 432;
const QUARTER: usize = FRAME / 4;
/// How many past samples the filter takes in.
const ORDER: usize = 12;

// The places in `Decoder::memory`. A long lag reaches back out of the past buzz and into what the original keeps
// before it, so the order matters.
const GAINS: Range<usize> = 0..64;
const REFLECTIONS: Range<usize> = GAINS.end..GAINS.end + ORDER;
/// The filter's last samples, newest first.
const HEARD: Range<usize> = REFLECTIONS.end..REFLECTIONS.end + ORDER;
const PAST_BUZZ: Range<usize> = HEARD.end..HEARD.end + 3 * QUARTER;
const BUZZ: Range<usize> = PAST_BUZZ.end..PAST_BUZZ.end + FRAME;

/// The sizes that a reflection coefficient can have, either side of zero.
const LEVELS: [f32; 32] = [
    0.0, 0.051587, 0.103175, 0.154762, 0.206349, 0.257937, 0.309524, 0.361111, 0.412698, 0.464286, 0.515873, 0.56746,
    0.619048, 0.670635, 0.698611, 0.724405, 0.750198, 0.775992, 0.801786, 0.827579, 0.853373, 0.879167, 0.90496,
    0.930754, 0.951637, 0.958085, 0.964534, 0.970982, 0.977431, 0.983879, 0.990327, 0.996776,
];
/// How a sample between pulses is made from those that are 1, 3 and 5 away on each side.
const FILL: [(usize, f32); 3] = [(1, 0.597_385_94), (3, -0.114_591_56), (5, 0.018_032_68)];
/// The least run of zeros, and the least pulse, that have an escape of their own.
const LEAST_ESCAPED: usize = 7;

/// The reflection coefficient with a number from 0 to 63.
fn reflection(number: usize) -> f32 {
    match number {
        0 => 0.0,
        1..32 => -LEVELS[32 - number],
        _ => LEVELS[number - 32],
    }
}

/// What a filter with these reflection coefficients multiplies its past samples by, newest first.
fn weights(reflections: &[f32]) -> [f32; ORDER] {
    let mut weights = [0.0; ORDER];
    for (stage, &reflection) in reflections.iter().enumerate() {
        let reflection = f64::from(reflection);
        let before = weights;
        for tap in 0..stage {
            weights[tap] += reflection * before[stage - 1 - tap];
        }
        weights[stage] = -reflection;
    }
    weights.map(|weight| weight as f32)
}

/// One word of the code for sparse pulses.
enum Word {
    Pulse(f32),
    Zeros(usize),
}

fn signed_pulse(bits: &mut Bits, size: usize) -> Word {
    Word::Pulse(if bits.flag() { size as f32 } else { -(size as f32) })
}

/// A word starts with a run of ones. After a large pulse, the words for large pulses are a bit shorter.
fn read_word(bits: &mut Bits, is_after_large: bool) -> Word {
    let longest = if is_after_large { 7 } else { 8 };
    let ones = bits.ones(longest);
    if ones == longest {
        return Word::Zeros(LEAST_ESCAPED + bits.number(6));
    }
    if ones == longest - 1 {
        let size = LEAST_ESCAPED + bits.ones(usize::MAX / 2);
        return signed_pulse(bits, size);
    }
    if ones == 0 && !bits.flag() {
        return Word::Pulse(0.0);
    }
    match ones {
        _ if is_after_large => signed_pulse(bits, ones + 1),
        0 => Word::Pulse(-1.0),
        1 => Word::Pulse(1.0),
        _ => signed_pulse(bits, ones),
    }
}

fn read_sparse_pulses(bits: &mut Bits, count: usize) -> Vec<f32> {
    let mut pulses = Vec::with_capacity(count);
    while pulses.len() < count {
        let is_after_large = pulses.last().is_some_and(|last: &f32| last.abs() >= 2.0);
        match read_word(bits, is_after_large) {
            Word::Pulse(pulse) => pulses.push(pulse),
            Word::Zeros(run) => pulses.resize(count.min(pulses.len() + run), 0.0),
        }
    }
    pulses
}

fn read_plain_pulse(bits: &mut Bits) -> f32 {
    match bits.ones(2) {
        0 => 0.0,
        1 => -2.0,
        _ => 2.0,
    }
}

/// Makes every other sample, from `first`, out of its neighbours. That doubles the strength, so all are halved.
fn fill_between(pulses: &mut [f32; QUARTER], first: usize) {
    let given = *pulses;
    let at = |index: Option<usize>| index.and_then(|index| given.get(index)).copied().unwrap_or(0.0);
    for index in (first..QUARTER).step_by(2) {
        let shares = FILL.map(|(away, share)| share * (at(index.checked_sub(away)) + at(Some(index + away))));
        pulses[index] = shares.iter().sum();
    }
    *pulses = pulses.map(|pulse| pulse / 2.0);
}

struct Decoder<'a> {
    bits: Bits<'a>,
    /// Only every other sample has a pulse.
    is_halved: bool,
    /// A frame whose first reflection has a lower number than this has sparse pulses.
    sparse_below: usize,
    memory: [f32; BUZZ.end],
}

impl<'a> Decoder<'a> {
    fn new(stream: &'a [u8]) -> Self {
        let mut bits = Bits::new(stream);
        let is_halved = bits.flag();
        let sparse_below = 32 - bits.number(4);
        let mut gain = 8.0 * (1 + bits.number(4)) as f32;
        let ratio = 1.04 + 0.001 * bits.number(6) as f32;
        let mut memory = [0.0; BUZZ.end];
        for slot in &mut memory[GAINS] {
            *slot = gain;
            gain *= ratio;
        }
        Self { bits, is_halved, sparse_below, memory }
    }

    fn read_pulses(&mut self, is_sparse: bool) -> [f32; QUARTER] {
        let bits = &mut self.bits;
        let step = if self.is_halved { 2 } else { 1 };
        let first = usize::from(self.is_halved && bits.flag());
        let is_filled = self.is_halved && !bits.flag();
        let given = if is_sparse {
            read_sparse_pulses(bits, QUARTER / step)
        } else {
            (0..QUARTER / step).map(|_| read_plain_pulse(bits)).collect()
        };
        let mut pulses = [0.0; QUARTER];
        for (index, pulse) in given.into_iter().enumerate() {
            pulses[first + step * index] = pulse;
        }
        if is_filled {
            fill_between(&mut pulses, 1 - first);
        }
        pulses
    }

    /// Makes the quarter of the buzz that starts at a place in the memory.
    fn read_quarter(&mut self, start: usize, is_sparse: bool) {
        let lag = QUARTER + self.bits.number(8);
        let echo = self.bits.number(4) as f32 / 15.0;
        let gain = self.memory[GAINS][self.bits.number(6)];
        for (at, pulse) in (start..).zip(self.read_pulses(is_sparse)) {
            self.memory[at] = gain * pulse + echo * self.memory[at - lag];
        }
    }

    /// Puts a run of the memory through the filter as it now is.
    fn filter(&mut self, run: Range<usize>, samples: &mut Vec<i16>) {
        let weights = weights(&self.memory[REFLECTIONS]);
        for at in run {
            let mut sample = self.memory[at];
            let heard = &mut self.memory[HEARD];
            for (weight, earlier) in weights.iter().zip(&*heard) {
                sample += weight * earlier;
            }
            heard.rotate_right(1);
            heard[0] = sample;
            samples.push(sample.round_ties_even() as i16);
        }
    }

    fn read_frame(&mut self, samples: &mut Vec<i16>) {
        let numbers: [usize; ORDER] =
            std::array::from_fn(|stage| if stage < 4 { self.bits.number(6) } else { 16 + self.bits.number(5) });
        for start in BUZZ.step_by(QUARTER) {
            self.read_quarter(start, numbers[0] < self.sparse_below);
        }

        // The filter moves to its new shape in four steps, over the first samples of the frame.
        let steps: [f32; ORDER] =
            std::array::from_fn(|stage| (reflection(numbers[stage]) - self.memory[REFLECTIONS][stage]) / 4.0);
        let edges = [0, ORDER, 2 * ORDER, 3 * ORDER, FRAME].map(|edge| BUZZ.start + edge);
        for run in edges.windows(2) {
            for (reflection, step) in self.memory[REFLECTIONS].iter_mut().zip(steps) {
                *reflection += step;
            }
            self.filter(run[0]..run[1], samples);
        }
        self.memory.copy_within(BUZZ.start + QUARTER.., PAST_BUZZ.start);
    }
}

/// The first so many samples of a stream.
pub fn decode(stream: &[u8], count: usize) -> Vec<i16> {
    let mut decoder = Decoder::new(stream);
    let mut samples = Vec::with_capacity(count + FRAME);
    while samples.len() < count {
        decoder.read_frame(&mut samples);
    }
    samples.truncate(count);
    samples
}
