//! Draws the ground and the sky before the ships, and keeps the camera above the ground.
//!
//! It only reads the [`Terrain`]. What it keeps from frame to frame is its own.

mod altimeter;
mod chart;
mod clouds;
mod relief;
mod tiles;

use crate::{Settings, Terrain, height_field::MARGIN, land::Land};
use chart::Chart;
use relief::{PENUMBRA, TexelGrid};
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
use tiles::Mesh;

const SHADER: &str = "terrain.glsl";
/// The ground's pass comes before the ships'.
const PASS_RANK: i32 = MESHES - 10;
/// The camera is lifted as soon as it has been placed.
const PAINTER_RANK: i32 = painter::CAMERA + 1;

const PAINT: Name = Name::new("terrain paint");
const RELIEF: Name = Name::new("terrain relief");
const SHADOW_TOPS: Name = Name::new("terrain shadows");
const CLOUDS: Name = Name::new("terrain clouds");
const GRAIN: &str = "textures/rock.jpg";
const GRAIN_NORMALS: &str = "textures/rock_normals.jpg";

/// Every size at which the shader repeats the grain goes into this.
const GRAIN_PERIOD: f64 = 168_000.0;
/// Haze hides the ground wholly at this many times the visibility.
const HORIZON: f64 = 1.15;
/// The haze in one visibility. It lets e⁻³, or one part in twenty, through.
const HAZE_DEPTH: f64 = 3.0;
/// The plain's colour is this share of the way from the low colour to the high.
const PLAIN_COLOUR_SHARE: f64 = 0.6;
/// The camera's near plane would cut into ground that was any closer.
const CAMERA_CLEARANCE: f64 = 250.0;
/// The sky is one triangle, this far ahead of the camera.
const SKY_DISTANCE: f64 = 10.0;
/// Its corners, in frame widths and heights from the centre. It covers the whole frame.
const SKY_CORNERS: [[f64; 2]; 3] = [[-0.6, -0.6], [-0.6, 2.0], [2.0, -0.6]];
/// A triangle that covers a whole image, in clip space.
const COVERING_CORNERS: [[f32; 4]; 3] = [[-1.0, -1.0, 0.0, 1.0], [3.0, -1.0, 0.0, 1.0], [-1.0, 3.0, 0.0, 1.0]];
const ONE_TRIANGLE: [u32; 3] = [0, 1, 2];

/// What the textures were baked for, and their measurements.
#[derive(Clone, Copy)]
struct Baked {
    sun: Vector,
    chart: Chart,
    /// The side of a texel.
    texel: f64,
    /// The width and height of the picture of the shadows' tops.
    shadow_size: [u32; 2],
}

struct TerrainRenderer {
    terrain: Rc<Terrain>,
    scene: SceneRef,
    settings: Settings,
    baked: Cell<Option<Baked>>,
    /// Kept for its memory alone.
    mesh: RefCell<Mesh>,
}

pub fn provide(host: &Host, terrain: &Rc<Terrain>) -> Result {
    if let Some(scene) = host.find(HOST)? {
        let renderer = Rc::new(TerrainRenderer {
            terrain: terrain.clone(),
            scene,
            settings: host.settings()?,
            baked: Cell::new(None),
            mesh: RefCell::default(),
        });
        host.provide_ranked("terrain", PAINTER_RANK, PainterRef::of(renderer.clone()))?;
        let pass = Pass::new("terrain", PASS_RANK, move |gpu, _, scene| renderer.draw(gpu, scene));
        pass.uses(&["shadows"]).writes(&["world", "air"]).provide(host)?;
    }
    altimeter::provide(host, terrain)
}

impl Painter for TerrainRenderer {
    fn paint(&self, view: &View, _: &Frame) -> Result {
        let Some(land) = self.terrain.land.get() else { return Ok(()) };
        // The host finds a texture's file by the text of its name.
        view.intern(GRAIN);
        view.intern(GRAIN_NORMALS);
        let mut camera: Camera = self.scene.camera()?;
        if camera.inside == Object::NONE {
            let altitude = land.field.altitude(camera.pose.position.na());
            camera.pose.position.y -= (CAMERA_CLEARANCE - altitude).max(0.0);
        }
        self.scene.set_camera(&camera)
    }
}

impl TerrainRenderer {
    fn draw(&self, gpu: &GpuRef, scene: &SceneList<'_>) -> Result {
        let Some(land) = self.terrain.land.get() else { return Ok(()) };
        let camera = &scene.camera;
        let white_overhead = (-Vector::y(), [1.0; 3]);
        let (sun, sun_colour) = sun(scene).unwrap_or(white_overhead);
        let far = HORIZON * land.file.visibility;
        let chart = Chart::round(&land.field, camera.pose.position.na(), far);
        let still_good =
            self.baked.get().filter(|baked| baked.sun == sun && baked.chart.serves_for(&chart, &land.field, far));
        let baked = match still_good {
            Some(baked) => baked,
            None => self.bake(gpu, land, sun, chart)?,
        };
        // The image `air` is what meshes are shaded and hazed by.
        let is_air_new = gpu.make("air".into(), &image(baked.shadow_size, Format::BYTES))?;
        if is_air_new || still_good.is_none() {
            copy_shadows_to_air(gpu, camera)?;
        }
        gpu.set("terrain".into(), shader_values(land, &baked, camera, sun_colour)[..].into())?;
        let to_camera = camera.pose.rotation.na().inverse().to_homogeneous();
        gpu.set("to_camera".into(), rows(&to_camera)[..].into())?;
        self.draw_ground(gpu, land, camera)?;
        draw_sky(gpu, camera)
    }

    fn bake(&self, gpu: &GpuRef, land: &Land, sun: Vector, chart: Chart) -> Result<Baked> {
        let host = &self.terrain.game.host;
        let mut tiled_colours = None;
        if let Some(tiles) = land.field.grid() {
            tiles.make_room_for(chart::cells_across(&land.field, HORIZON * land.file.visibility));
            tiled_colours = land.file.colours.as_ref().map(|pattern| chart.colours(host, tiles, pattern));
        }
        let colours = tiled_colours.as_ref().or(land.colours.as_ref());
        let grid = TexelGrid::new(&land.field, &chart);
        gpu.set_texture(PAINT, grid.columns as u32, grid.paint(host, &land.file, colours)?.into())?;
        let shade = grid.shade(sun);
        gpu.set_texture(RELIEF, grid.columns as u32, grid.relief(host, &shade)?.into())?;
        let shadows = grid.shadow_tops(&shade);
        gpu.set_texture(SHADOW_TOPS, shadows.width, shadows.texels.into())?;
        if self.baked.get().is_none() {
            gpu.set_texture(CLOUDS, clouds::SIDE as u32, clouds::bake(host, &land.file)?.into())?;
        }
        let shadow_size = [shadows.width, shadows.height];
        let baked = Baked { sun, chart, texel: grid.texel, shadow_size };
        self.baked.set(Some(baked));
        Ok(baked)
    }

    fn draw_ground(&self, gpu: &GpuRef, land: &Land, camera: &Camera) -> Result {
        let mesh = &mut *self.mesh.borrow_mut();
        mesh.rebuild(&land.field, camera, self.settings.detail, HORIZON * land.file.visibility);
        let triangles = Triangles {
            vertices: mesh.vertices[..].into(),
            indices: mesh.indices[..].into(),
            pictures: [PAINT, RELIEF, Name::new(GRAIN), Name::new(GRAIN_NORMALS)],
            layer: Layer::WORLD,
        };
        gpu.draw_triangles(&job("world", SHADER, &[("FINE", self.settings.fine_shading)]), camera, &triangles)
    }
}

fn copy_shadows_to_air(gpu: &GpuRef, camera: &Camera) -> Result {
    let triangles = Triangles {
        vertices: COVERING_CORNERS[..].into(),
        indices: ONE_TRIANGLE[..].into(),
        pictures: [SHADOW_TOPS; 4],
        layer: Layer::WORLD,
    };
    gpu.draw_triangles(&job("air", "copy_picture.glsl", &[]), camera, &triangles)
}

fn draw_sky(gpu: &GpuRef, camera: &Camera) -> Result {
    let corners = SKY_CORNERS.map(|[x, y]| {
        let direction = camera.pose.rotation.na() * Vector::new(x / camera.across, y / camera.down, 1.0);
        vec4(direction * SKY_DISTANCE, 0.0)
    });
    let triangles = Triangles {
        vertices: corners[..].into(),
        indices: ONE_TRIANGLE[..].into(),
        pictures: [CLOUDS; 4],
        layer: Layer::BACKGROUND,
    };
    gpu.draw_triangles(&job("world", SHADER, &[("SKY", true)]), camera, &triangles)
}

/// Four numbers for a shader.
fn vec4(first_three: Vector, fourth: f64) -> [f32; 4] {
    first_three.push(fourth).cast().into()
}

/// The uniform `terrain`, under the names that `shaders/planet.glsl` gives its rows.
fn shader_values(land: &Land, baked: &Baked, camera: &Camera, sun_colour: [f32; 3]) -> [[f32; 4]; 9] {
    let Land { file, field, .. } = land;
    let position = camera.pose.position.na();
    let from_corner = position - baked.chart.corner(field);
    let columns = baked.chart.across.texels as f64;
    let rows = baked.chart.along.texels as f64;
    let width = columns * baked.texel;
    let length = rows * baked.texel;
    // A sample lies in the middle of its texel.
    let across = from_corner.x / width + 0.5 / columns;
    let along = from_corner.z / length + 0.5 / rows;

    let chart = [across, along, 1.0 / width, 1.0 / length].map(|value| value as f32);
    let charts_across = (field.columns as f64 * field.cell / width).max(1.0);
    let eye = vec4(position.map(|place| place.rem_euclid(GRAIN_PERIOD)), MARGIN * charts_across);
    let sun = vec4(baked.sun, HAZE_DEPTH / file.visibility);
    let sunshine = vec4(sun_colour.map(f64::from).into(), HORIZON * file.visibility);
    let haze = vec4(file.haze_colour, 0.0);
    let zenith = vec4(file.sky_colour, 0.0);
    let is_plain_flooded = field.plain < field.sea;
    let plain = vec4(file.low_colour.lerp(&file.high_colour, PLAIN_COLOUR_SHARE), is_plain_flooded.into());
    let sea = vec4(file.sea_colour, 0.0);
    let heights = vec4(Vector::new(-position.y, field.highest, f64::from(PENUMBRA) * baked.texel), 0.0);
    [chart, eye, sun, sunshine, haze, zenith, plain, sea, heights]
}
