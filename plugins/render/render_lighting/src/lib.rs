//! Replaces the host's pass `meshes`. The sums are in `shaders/lit.glsl`.

mod sky;

use sortie_sdk::{
    export::Provide,
    prelude::*,
    render::{Job, JobFlags, MESHES, Pass, job, rows},
};

sortie_sdk::plugin! {
    id: "render_lighting",
    description: "Lights each pixel, in linear colour, with material maps and reflections of the sky.",
    presentation: true,
    settings: [Settings::KEYS],
    start: start,
}

sortie_sdk::choice! {
    pub enum Filter {
        /// Within the nearest mip level.
        Bilinear = "bilinear",
        /// Between mip levels, and on a GPU sixteen times anisotropic.
        Trilinear = "trilinear",
    }
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether light is worked out at each pixel, for 64 lights. Shadows and the next three need it.
        #[switch(improvement, original = false, improved = true)]
        pixel_lighting: bool,
        /// Whether light adds up as it does in nature, and can be brighter than white.
        #[switch(improvement, original = false, improved = true)]
        linear_light: bool,
        /// Whether surfaces have bumps, gloss and metal, from their normal and finish maps.
        #[switch(improvement, original = false, improved = true)]
        materials: bool,
        /// Whether hulls mirror the sky, and are lit by its planets and clouds.
        #[switch(improvement, original = false, improved = true)]
        sky_reflection: bool,
        /// How the textures of meshes are sampled.
        #[switch(improvement, original = Filter::Bilinear, improved = Filter::Trilinear)]
        texture_filter: Filter,
    }
}

/// The most lights on one mesh, when light is worked out at each pixel and at each vertex.
const MOST_PIXEL_LIGHTS: u32 = 64;
const MOST_VERTEX_LIGHTS: u32 = 24;

fn mesh_job(settings: &Settings) -> Job {
    let mut meshes = if settings.pixel_lighting {
        let defines = [("LINEAR", settings.linear_light), ("MATERIALS", settings.materials)];
        Job { most_lights: MOST_PIXEL_LIGHTS, ..job("world", "lit.glsl", &defines) }
    } else {
        Job { most_lights: MOST_VERTEX_LIGHTS, ..job("world", "mesh.glsl", &[]) }
    };
    meshes.flags.set(JobFlags::FINE_TEXTURES, settings.texture_filter == Filter::Trilinear);
    meshes
}

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    if settings.pixel_lighting && settings.sky_reflection {
        sky::pass().provide(host)?;
    }

    let meshes = mesh_job(&settings);
    let pass = Pass::new("meshes", MESHES, move |gpu, _, scene| {
        let to_world = rows(&scene.camera.pose.rotation.na().to_homogeneous());
        gpu.set("to_world".into(), to_world.as_slice().into())?;
        gpu.draw_meshes(&meshes, scene)
    });
    pass.uses(&["sky", "sky_glow", "shadows", "cockpit_shadows", "air"]).writes(&["world"]).provide(host)
}
