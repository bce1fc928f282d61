//! Has the world drawn into an image of its own, and develops that into the frame.

mod bloom;
mod sun_flare;

use sortie_sdk::{
    export::Provide,
    paint::Frame,
    prelude::*,
    render::{CANVAS, Format, GpuRef, Image, Job, JobFlags, MESHES, Pass, SceneList, image, job},
};

sortie_sdk::plugin! {
    id: "render_post",
    description: "Develops the picture: bloom, tone mapping, smooth edges, the sun's flare and brightness.",
    presentation: true,
    settings: [Settings::KEYS],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether the picture holds light that is brighter than white, and eases it into range.
        #[switch(improvement, original = false, improved = true)]
        hdr: bool,
        /// Whether bright things glow.
        #[switch(improvement, original = false, improved = true)]
        bloom: bool,
        /// Whether the sun flares in the lens, unless something hides it.
        #[switch(improvement, original = false, improved = true)]
        sun_flare: bool,
        /// Whether a fine grain hides the steps between dark shades.
        #[switch(improvement, original = false, improved = true)]
        dither: bool,
        /// Samples for each pixel, which smooth edges. A driver that has fewer uses its most.
        #[setting(range = 1..=8)]
        #[switch(improvement, original = 1, improved = 4)]
        msaa: u32,
        /// Whether edges are smoothed afterwards, which is quicker than msaa and blurs a little.
        #[setting(default = false)]
        fxaa: bool,
        /// The world is drawn at this many times the window's size. The display is not.
        #[setting(default = 1.0, range = 0.25..=2.0)]
        scale: f64,
        /// Above 1 lightens the dark parts of the picture.
        #[setting(default = 1.0, range = 0.5..=2.0)]
        brightness: f64,
        /// How strong the bloom and the flare are.
        #[setting(default = 1.0, range = 0.0..=2.0)]
        glare: f64,
    }
}

/// The ranks of the passes: before anything draws the world, under the display, and over the display.
const FILM_RANK: i32 = MESHES - 300;
const DEVELOP_RANK: i32 = CANVAS - 100;
const BRIGHTNESS_RANK: i32 = CANVAS + 100;
/// The longest side that the world is drawn at, in pixels.
const LONGEST_SIDE: f64 = 8192.0;

/// A job whose sampler `source` reads this image.
fn reading(source: &'static str, job: Job) -> Job {
    Job { source: source.into(), ..job }
}

/// The size of an image that is a multiple of the frame's.
fn scaled_size(frame: &Frame, scale: f64) -> [u32; 2] {
    [frame.width, frame.height].map(|side| (f64::from(side) * scale).round().clamp(1.0, LONGEST_SIDE) as u32)
}

impl Settings {
    /// Whether the world needs an image of its own. If not, it is drawn straight into the frame.
    fn needs_developing(&self) -> bool {
        self.hdr || self.bloom || self.sun_flare || self.dither || self.msaa > 1 || self.fxaa || self.scale != 1.0
    }

    /// The world's size and format, with one sample for each pixel and no depth.
    fn resolved_image(&self, frame: &Frame) -> Image {
        let format = if self.hdr { Format::FLOATS } else { Format::BYTES };
        image(scaled_size(frame, self.scale), format)
    }
}

/// Makes the image that the world is drawn into.
fn make_world(settings: &Settings, gpu: &GpuRef, frame: &Frame) -> Result {
    gpu.make("world".into(), &Image { has_depth: 1, samples: settings.msaa, ..settings.resolved_image(frame) })?;
    Ok(())
}

/// Turns the world's image into the frame.
fn develop(settings: &Settings, gpu: &GpuRef, frame: &Frame, scene: &SceneList<'_>) -> Result {
    let is_new = gpu.make("resolved".into(), &settings.resolved_image(frame))?;
    if is_new && settings.sun_flare {
        prepare_flare(settings, gpu)?;
    }
    gpu.copy("world".into(), "resolved".into())?;
    if settings.bloom {
        bloom::draw(gpu, frame)?;
    }
    let sun = if settings.sun_flare { sun_flare::find_sun(frame, scene) } else { None };
    if let Some(sun) = &sun {
        sun_flare::measure(gpu, frame, sun)?;
    }

    let bloom_strength = (bloom::STRENGTH * settings.glare) as f32;
    let flare_strength = settings.glare as f32;
    gpu.set("glare".into(), [[bloom_strength, flare_strength, 0.0, 0.0]].as_slice().into())?;
    if settings.fxaa {
        gpu.make("developed".into(), &image(scaled_size(frame, 1.0), Format::BYTES))?;
    }
    gpu.draw_screen(&developing_job(settings, sun.is_some()))?;
    if settings.fxaa {
        gpu.draw_screen(&reading("developed", job("frame", "fxaa.glsl", &[])))?;
    }
    Ok(())
}

fn developing_job(settings: &Settings, has_flare: bool) -> Job {
    let defines =
        [("BLOOM", settings.bloom), ("FLARE", has_flare), ("TONE_MAP", settings.hdr), ("DITHER", settings.dither)];
    reading("resolved", job(if settings.fxaa { "developed" } else { "frame" }, "develop.glsl", &defines))
}

/// Has the shaders compiled that are needed when the sun comes into view, and when it leaves.
fn prepare_flare(settings: &Settings, gpu: &GpuRef) -> Result {
    for job in [sun_flare::measuring_job(), developing_job(settings, true), developing_job(settings, false)] {
        gpu.draw_screen(&Job { flags: JobFlags::PREPARES, ..job })?;
    }
    Ok(())
}

/// Lightens or darkens the whole frame, with the display on it.
fn brighten(brightness: f64, gpu: &GpuRef, frame: &Frame) -> Result {
    gpu.make("dim".into(), &image(scaled_size(frame, 1.0), Format::BYTES))?;
    gpu.copy("frame".into(), "dim".into())?;
    gpu.set("gamma".into(), [[brightness as f32; 4]].as_slice().into())?;
    gpu.draw_screen(&reading("dim", job("frame", "brightness.glsl", &[])))
}

fn film_pass(settings: Settings) -> Pass {
    Pass::new("film", FILM_RANK, move |gpu, frame, _| make_world(&settings, gpu, frame)).writes(&["world"])
}

fn develop_pass(settings: Settings) -> Pass {
    Pass::new("develop", DEVELOP_RANK, move |gpu, frame, scene| develop(&settings, gpu, frame, scene))
        .needs(&["world"])
        .writes(&["frame", "resolved", "developed"])
        .writes(&sun_flare::IMAGES)
        .writes(&bloom::IMAGES)
}

fn brightness_pass(brightness: f64) -> Pass {
    Pass::new("brightness", BRIGHTNESS_RANK, move |gpu, frame, _| brighten(brightness, gpu, frame))
        .writes(&["frame", "dim"])
}

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    if settings.needs_developing() {
        film_pass(settings.clone()).provide(host)?;
        develop_pass(settings.clone()).provide(host)?;
    }
    if settings.brightness != 1.0 {
        brightness_pass(settings.brightness).provide(host)?;
    }
    Ok(())
}
