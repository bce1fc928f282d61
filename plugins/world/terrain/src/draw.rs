//! Draws the ground and the sky before the ships, and keeps the camera above the ground.

use crate::{
    Land, Settings, Terrain,
    field::MARGIN,
    relief::{self, CLOUDS_SIDE, Chart, PENUMBRA},
    tiles::Mesh,
};
use sortie_sdk::{
    export::Provide,
    host::HOST,
    paint::{Camera, Frame, Layer, Painter, PainterRef, SceneRef, painter},
    prelude::*,
    render::{Format, GpuRef, MESHES, Pass, SceneList, Triangles, image, job, rows, sun},
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

const PAINT: Name = Name::new("terrain paint");
const RELIEF: Name = Name::new("terrain relief");
const TOPS: Name = Name::new("terrain shadows");
const CLOUDS: Name = Name::new("terrain clouds");
const GRAIN: [&str; 2] = ["textures/rock.jpg", "textures/rock_normals.jpg"];
/// Every size at which the shader repeats the grain goes into this.
const GRAIN_PERIOD: f64 = 168_000.0;
/// Haze hides the ground wholly at this many times the visibility.
const HORIZON: f64 = 1.15;
/// The camera's near plane would cut into ground that was any closer.
const HEADROOM: f64 = 250.0;

/// What the textures were baked for.
#[derive(Clone, Copy)]
struct Baked {
    sun: Vector,
    /// Texels along X and Z, and the side of one.
    grid: Vector,
    /// The size of the picture of the shadows' tops.
    tops: [u32; 2],
}

struct Artist {
    terrain: Rc<Terrain>,
    scene: SceneRef,
    settings: Settings,
    baked: Cell<Option<Baked>>,
    mesh: RefCell<Mesh>,
}

pub fn provide(host: &Host, terrain: &Rc<Terrain>) -> Result {
    let Some(scene) = host.find(HOST)? else { return Ok(()) };
    let (baked, mesh) = Default::default();
    let artist = Rc::new(Artist { terrain: terrain.clone(), scene, settings: host.settings()?, baked, mesh });
    host.provide_ranked("terrain", painter::CAMERA + 1, PainterRef::of(artist.clone()))?;
    let pass = Pass::new("terrain", MESHES - 10, move |gpu, _, scene| {
        artist.terrain.land().map_or(Ok(()), |land| artist.draw(gpu, land, scene))
    });
    pass.uses(&["shadows"]).writes(&["world", "air"]).provide(host)
}

impl Artist {
    fn bake(&self, gpu: &GpuRef, land: &Land, sun: Vector) -> Result<Baked> {
        let host = &self.terrain.game.host;
        let chart = Chart::new(host, land)?;
        gpu.set_texture(PAINT, chart.columns as u32, chart.paint(host, land)?.into())?;
        let shade = chart.shade(sun);
        gpu.set_texture(RELIEF, chart.columns as u32, chart.relief(host, &shade)?.into())?;
        let (tops, texels) = chart.tops(&shade);
        gpu.set_texture(TOPS, tops[0], texels.into())?;
        gpu.set_texture(CLOUDS, CLOUDS_SIDE as u32, relief::clouds(host, land)?.into())?;
        let baked = Baked { sun, grid: Vector::new(chart.columns as f64, chart.rows as f64, chart.texel), tops };
        self.baked.set(Some(baked));
        Ok(baked)
    }

    /// Makes the image `air`, by which meshes are shaded and hazed.
    fn hang_air(gpu: &GpuRef, camera: &Camera, size: [u32; 2], is_stale: bool) -> Result {
        if !gpu.make("air".into(), &image(size, Format::BYTES))? && !is_stale {
            return Ok(());
        }
        let corners = [[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]];
        let (vertices, indices) = (corners[..].into(), [0, 1, 2][..].into());
        let cover = Triangles { vertices, indices, pictures: [TOPS; 4], layer: Layer::WORLD };
        gpu.draw_triangles(&job("air", "copy_picture.glsl", &[]), camera, &cover)
    }

    fn draw(&self, gpu: &GpuRef, land: &Land, scene: &SceneList<'_>) -> Result {
        let (Land { file, field, .. }, camera) = (land, &scene.camera);
        let (sun, sunlight) = sun(scene).unwrap_or((-Vector::y(), [1.0; 3]));
        let kept = self.baked.get().filter(|baked| baked.sun == sun);
        let Baked { grid, tops, .. } = kept.map_or_else(|| self.bake(gpu, land, sun), Ok)?;
        Self::hang_air(gpu, camera, tops, kept.is_none())?;
        let (eye, [left, near]) = (camera.pose.position.na(), field.corner());
        let (span, far) = (grid.xy() * grid.z, HORIZON * file.visibility);
        let values = [
            [
                (eye.x - left) / span.x + 0.5 / grid.x,
                (eye.z - near) / span.y + 0.5 / grid.y,
                1.0 / span.x,
                1.0 / span.y,
            ],
            eye.map(|place| place.rem_euclid(GRAIN_PERIOD)).push(MARGIN).into(),
            sun.push(3.0 / file.visibility).into(),
            Vector::from(sunlight.map(f64::from)).push(far).into(),
            file.haze_colour.push(0.0).into(),
            file.sky_colour.push(0.0).into(),
            file.low_colour.lerp(&file.high_colour, 0.6).push(f64::from(field.plain < field.sea)).into(),
            file.sea_colour.push(0.0).into(),
            [-eye.y, field.highest, f64::from(PENUMBRA) * grid.z, 0.0],
        ];
        gpu.set("terrain".into(), values.map(|four: [f64; 4]| four.map(|value| value as f32))[..].into())?;
        let facing = camera.pose.rotation.na();
        gpu.set("to_camera".into(), rows(&facing.inverse().to_homogeneous())[..].into())?;

        let mesh = &mut *self.mesh.borrow_mut();
        mesh.cover(field, camera, self.settings.detail, far);
        let (vertices, indices) = (mesh.vertices[..].into(), mesh.indices[..].into());
        let pictures = [PAINT, RELIEF, Name::new(GRAIN[0]), Name::new(GRAIN[1])];
        let ground = job("world", "terrain.glsl", &[("FINE", self.settings.fine_shading)]);
        gpu.draw_triangles(&ground, camera, &Triangles { vertices, indices, pictures, layer: Layer::WORLD })?;

        let corner =
            |[x, y]: [f64; 2]| (facing * Vector::new(x / camera.across, y / camera.down, 1.0) * 10.0).push(0.0);
        let corners = [[-0.6, -0.6], [-0.6, 2.0], [2.0, -0.6]].map(|at| <[f32; 4]>::from(corner(at).cast()));
        let (vertices, indices) = (corners[..].into(), [0, 1, 2][..].into());
        let sky = Triangles { vertices, indices, pictures: [CLOUDS; 4], layer: Layer::BACKGROUND };
        gpu.draw_triangles(&job("world", "terrain.glsl", &[("SKY", true)]), camera, &sky)
    }
}

impl Painter for Artist {
    fn paint(&self, view: &View, _: &Frame) -> Result {
        let Some(land) = self.terrain.land() else { return Ok(()) };
        GRAIN.iter().for_each(|path| _ = view.intern(path));
        let mut camera: Camera = self.scene.camera()?;
        if camera.inside == Object::NONE {
            camera.pose.position.y += (land.field.altitude(camera.pose.position.na()) - HEADROOM).min(0.0);
        }
        self.scene.set_camera(&camera)
    }
}
