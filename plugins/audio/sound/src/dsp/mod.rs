//! The arithmetic of sound. It runs on the audio thread, where it neither allocates nor waits.

mod compressor;
pub mod hrtf;
mod limiter;
mod master;
pub mod mixer;
pub mod music;
mod pacing;
pub mod resample;
pub mod reverb;
pub mod soundtrack;
pub mod speakers;
mod voice;

/// Frames in a second. A frame is one sample for each speaker.
pub const RATE: u32 = 48_000;
/// The frames of one tick.
pub const BLOCK: usize = 480;
pub const BLOCKS_PER_SECOND: u32 = RATE / BLOCK as u32;
/// Far too small to hear. Added to a filter's state, it keeps silence from decaying into denormals, which are slow.
const DENORMAL_GUARD: f32 = 1e-20;

/// One block of one channel.
pub type Channel = [f32; BLOCK];
pub const MOST_SPEAKERS: usize = 8;
/// A sample for each speaker, in the order that [`speakers`] gives. Those that a layout lacks are silent.
pub type Frame = [f32; MOST_SPEAKERS];
pub type Block = [Frame; BLOCK];
pub const SILENCE: Block = [[0.0; MOST_SPEAKERS]; BLOCK];

/// Adds samples to a channel, at a gain that glides from one value to another over the block.
fn add_with_ramp(sum: &mut Channel, samples: &[f32], from: f32, to: f32) {
    if from == 0.0 && to == 0.0 {
        return;
    }
    let rise_per_frame = (to - from) * (1.0 / BLOCK as f32);
    // The frame is counted in an `i32`, which the compiler can turn into floats several at a time.
    for (frame, (sum, sample)) in (0_i32..).zip(sum.iter_mut().zip(samples)) {
        *sum += sample * (from + rise_per_frame * frame as f32);
    }
}
