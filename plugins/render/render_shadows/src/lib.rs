//! Draws what the sun sees, for `shaders/shadows.glsl` to read.

mod cascade;

use cascade::{Cascade, CascadeUniforms, SunView};
use sortie_sdk::{
    abi::host::model::Part,
    export::Provide,
    host::HOST,
    paint::{Camera, Frame, Layer, MeshDraw, MeshFlags, Painter, PainterRef, SceneRef, mask, painter},
    prelude::*,
    render::{self, Format, GpuRef, Job, JobFlags, MESHES, Pass, SceneList, image, job},
};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

sortie_sdk::plugin! {
    id: "render_shadows",
    description: "Casts the sun's shadows, in four cascades and in the cockpit.",
    presentation: true,
    settings: [Settings::KEYS],
    start: start,
}

sortie_sdk::choice! {
    pub enum Quality {
        Off = "off",
        /// Out to 60,000, in an image of 1024 with 4 taps.
        Low = "low",
        /// Out to 120,000, in an image of 4096 with 16 taps.
        High = "high",
    }
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether ships shade each other and themselves.
        #[switch(improvement, original = Quality::Off, improved = Quality::High)]
        shadows: Quality,
        /// Whether the cockpit's frame shades the dashboard.
        #[switch(improvement, original = false, improved = true)]
        cockpit_shadows: bool,
        /// Whether a hangar, which the sun does not light, leaves the ship in it lit too.
        #[switch(improvement, original = false, improved = true)]
        hangar_casts_no_shadow: bool,
    }
}

const RANK: i32 = MESHES - 200;
const WORLD_IMAGE: &str = "shadows";
const COCKPIT_IMAGE: &str = "cockpit_shadows";
/// The world's cascades share one image, in a square of this many a side.
const GRID: u32 = 2;
const WORLD_CASCADES: usize = (GRID * GRID) as usize;
/// A cascade of the world sees this much further toward the sun than it reaches.
const CASTER_DISTANCE: f64 = 100_000.0;
const COCKPIT_REACH: f64 = 260.0;
const COCKPIT_CASCADE: Cascade = Cascade {
    target: COCKPIT_IMAGE,
    layer: Layer::OVERLAY,
    reach: COCKPIT_REACH,
    depth: 4.0 * COCKPIT_REACH,
    column: 0,
    row: 0,
    grid: 1,
    side: 1024,
};

/// What a quality comes to.
struct Detail {
    /// How far from the camera each of the world's cascades is used, the nearest first.
    reaches: [f64; WORLD_CASCADES],
    /// The side of each, in texels.
    side: u32,
    /// The taps along a side of the filter that softens edges.
    taps: f32,
}

impl Quality {
    /// With no shadows in the world, the cockpit's are filtered as low ones are.
    fn detail(self) -> Detail {
        match self {
            Quality::High => Detail { reaches: [2500.0, 10_000.0, 35_000.0, 120_000.0], side: 2048, taps: 4.0 },
            Quality::Low | Quality::Off => {
                Detail { reaches: [1500.0, 6000.0, 20_000.0, 60_000.0], side: 512, taps: 2.0 }
            }
        }
    }
}

struct Shadows {
    settings: Settings,
    scene: SceneRef,
    /// How far each part reaches from its origin, for each model that has been in the world.
    part_radii: RefCell<HashMap<Name, Vec<f64>>>,
}

fn part_radius(part: &Part) -> f64 {
    let bounds = part.bounds.na();
    let farthest_corner = bounds.min.abs().sup(&bounds.max.abs());
    farthest_corner.norm()
}

/// The same mesh with nothing but its shape, so that all of its instances are drawn together.
fn bare_shape(mesh: &MeshDraw) -> MeshDraw {
    MeshDraw { layer: Layer::WORLD, light_mask: 0, flags: MeshFlags(mesh.flags.0 & MeshFlags::CLIPPED.0), ..*mesh }
}

impl Shadows {
    /// The shapes of the meshes that cast a shadow in a cascade.
    fn casters(&self, scene: &SceneList<'_>, layer: Layer, sun_view: &SunView) -> Vec<MeshDraw> {
        let part_radii = self.part_radii.borrow();
        let mut casters = Vec::new();
        for mesh in scene.meshes.iter().filter(|mesh| mesh.layer == layer) {
            let is_hangar = mesh.light_mask & mask::KEYS == mask::KEYS;
            if is_hangar && self.settings.hangar_casts_no_shadow {
                continue;
            }
            let measured = part_radii.get(&mesh.model).and_then(|radii| radii.get(mesh.part as usize));
            let radius = measured.map_or(f64::MAX, |radius| radius * f64::from(mesh.scale));
            if sun_view.sees(mesh.pose.position.na(), radius) {
                casters.push(bare_shape(mesh));
            }
        }
        casters
    }

    fn draw_cascade(
        &self,
        gpu: &GpuRef,
        scene: &SceneList<'_>,
        sun: Vector,
        cascade: &Cascade,
    ) -> Result<CascadeUniforms> {
        let eye = scene.camera.pose.na();
        let sun_view = SunView::new(cascade, eye.translation.vector, sun);
        let casters = self.casters(scene, cascade.layer, &sun_view);
        let job = Job {
            area: cascade.area(),
            flags: JobFlags(JobFlags::CLEARS.0 | JobFlags::SHAPES.0),
            ..job(cascade.target, "shadow_caster.glsl", &[])
        };
        let seen = SceneList {
            camera: sun_view.camera(),
            meshes: casters.as_slice().into(),
            sprites: RSlice::EMPTY,
            lights: RSlice::EMPTY,
        };
        gpu.draw_meshes(&job, &seen)?;
        Ok(sun_view.uniforms(&eye, self.settings.shadows.detail().taps))
    }

    fn draw(&self, gpu: &GpuRef, scene: &SceneList<'_>) -> Result {
        let Some((sun, _)) = render::sun(scene) else { return Ok(()) };

        let mut world = [CascadeUniforms::default(); WORLD_CASCADES];
        if self.settings.shadows != Quality::Off {
            let Detail { reaches, side, .. } = self.settings.shadows.detail();
            gpu.make(WORLD_IMAGE.into(), &image([GRID * side; 2], Format::SHADOW))?;
            for (index, reach) in (0..).zip(reaches) {
                let cascade = Cascade {
                    target: WORLD_IMAGE,
                    layer: Layer::WORLD,
                    reach,
                    depth: reach + CASTER_DISTANCE,
                    column: index % GRID,
                    row: index / GRID,
                    grid: GRID,
                    side,
                };
                world[index as usize] = self.draw_cascade(gpu, scene, sun, &cascade)?;
            }
        }

        let mut cockpit = CascadeUniforms::default();
        let has_cockpit = scene.meshes.iter().any(|mesh| mesh.layer == Layer::OVERLAY);
        if self.settings.cockpit_shadows {
            // It is made in every view, so that a change of view needs no other shaders.
            let is_new = gpu.make(COCKPIT_IMAGE.into(), &image([COCKPIT_CASCADE.side; 2], Format::SHADOW))?;
            if has_cockpit || is_new {
                cockpit = self.draw_cascade(gpu, scene, sun, &COCKPIT_CASCADE)?;
            }
        }

        let cascades = [world.as_flattened(), &cockpit].concat();
        gpu.set("cascades".into(), cascades.as_slice().into())
    }
}

/// Measures new models, and asks the later painters for what is out of view too.
impl Painter for Shadows {
    fn paint(&self, view: &View, _: &Frame) -> Result {
        let mut part_radii = self.part_radii.borrow_mut();
        for object in view.objects() {
            let name = view.figure(object).model;
            part_radii.entry(name).or_insert_with(|| match view.model_named(name) {
                Some(model) => model.parts.iter().map(part_radius).collect(),
                None => Vec::new(),
            });
        }

        let surroundings = match self.settings.shadows {
            Quality::Off => 0.0,
            quality => quality.detail().reaches[WORLD_CASCADES - 1],
        };
        self.scene.set_camera(&Camera { surroundings, ..self.scene.camera()? })
    }
}

fn start(host: &Host) -> Result {
    let settings: Settings = host.settings()?;
    if settings.shadows == Quality::Off && !settings.cockpit_shadows {
        return Ok(());
    }
    let shadows = Rc::new(Shadows { settings, scene: host.need(HOST)?, part_radii: RefCell::default() });
    host.provide_ranked("shadows", painter::CAMERA + 1, PainterRef::of(shadows.clone()))?;

    let pass = Pass::new("shadows", RANK, move |gpu, _, scene| shadows.draw(gpu, scene));
    pass.writes(&[WORLD_IMAGE, COCKPIT_IMAGE]).provide(host)
}
