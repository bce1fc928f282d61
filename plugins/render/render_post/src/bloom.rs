//! The glow round bright things: they are shrunk step by step, and the steps are added up again.

use crate::{reading, scaled_size};
use sortie_sdk::{
    paint::Frame,
    prelude::*,
    render::{Format, GpuRef, Job, JobFlags, image, job},
};

/// Each is half the size of the one before. The first ends up holding their sum.
pub const IMAGES: [&str; 6] = ["bloom", "bloom_2", "bloom_3", "bloom_4", "bloom_5", "bloom_6"];
/// The share of that sum that is added to the picture.
pub const STRENGTH: f64 = 0.13;
/// The first image's height in pixels, so that the glow covers the same share of a frame of any size.
const FIRST_HEIGHT: f64 = 360.0;

/// Fills the image `bloom` from the image `resolved`.
pub fn draw(gpu: &GpuRef, frame: &Frame) -> Result {
    let mut scale = (FIRST_HEIGHT / f64::from(frame.height)).min(1.0);
    let mut source = "resolved";
    for (step, name) in IMAGES.into_iter().enumerate() {
        gpu.make(name.into(), &image(scaled_size(frame, scale), Format::FLOATS))?;
        gpu.draw_screen(&reading(source, job(name, "bloom.glsl", &[("FIRST", step == 0)])))?;
        source = name;
        scale /= 2.0;
    }

    for step in (1..IMAGES.len()).rev() {
        let smaller = IMAGES[step];
        let larger = IMAGES[step - 1];
        let spread = reading(smaller, job(larger, "bloom.glsl", &[("SPREAD", true)]));
        gpu.draw_screen(&Job { flags: JobFlags::ADDS, ..spread })?;
    }
    Ok(())
}
