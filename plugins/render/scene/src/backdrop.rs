//! What a sky's file is turned into: a dome, stars, the sun, planets and their lights.

use crate::{
    Settings,
    fog::Fog,
    haze,
    ice::{self, Lump},
    sky_file::{Planet, SkyFile},
    stars::{self, Star},
};
use sortie_sdk::{
    libm,
    paint::{Blend, Colour, Layer, Light, LightKind, MeshDraw, Sprite, faded, mask},
    parts::find_part,
    prelude::*,
};

/// How far away the backdrop's sprites are said to be. Only their directions matter.
pub const RADIUS: f64 = 5000.0;
/// Half the width of the sun's picture, as a share of its distance.
const SUN_HALF_WIDTH: f64 = 0.42;
/// The sun's picture has at least this much blue, whatever the colour of its light.
const SUN_LEAST_BLUE: f32 = 0.9;
/// The share of the fill light that small ships get.
const SECOND_FILL: f64 = 0.7;
/// The light that reaches everything, and what open space adds to it.
const FIRST_AMBIENT: f64 = 0.04;
const SECOND_AMBIENT: f64 = 0.09;
/// The shares of the sun's picture and of its light that get through fog.
const SUN_IN_FOG: f32 = 0.3;
const SUNLIGHT_IN_FOG: f64 = 0.7;
/// Fog lights everything with this share of its colour.
const FOG_AMBIENT: f64 = 0.4;

/// The parts of a sky that do not change from frame to frame.
#[derive(Default)]
pub struct Backdrop {
    pub dome: Vec<MeshDraw>,
    pub stars: Vec<Star>,
    /// The sun, and then the planets.
    pub bodies: Vec<Sprite>,
    pub ice: Vec<Lump>,
    pub lights: Vec<Light>,
    pub fog: Option<Fog>,
}

impl Backdrop {
    pub fn new(host: &Host, view: &View, file: &SkyFile, settings: &Settings) -> Self {
        let mut bodies = vec![sun(view, file, settings)];
        for each in &file.planet {
            bodies.push(planet(view, each));
            bodies.extend(haze::ring(each, file.sun, view.intern("textures/ribbon.png"), settings.planet_haze));
        }
        let mut stars = stars::scatter(file.stars);
        if settings.sun_hides_stars {
            for star in &mut stars {
                star.fade_near(&file.sun);
            }
        }
        Self { dome: dome(host, file), stars, bodies, ice: ice::scatter(file.ice), lights: lights(file), fog: None }
    }

    /// From inside fog, only the dome and a pale sun are seen.
    pub fn in_fog(host: &Host, view: &View, file: &SkyFile, settings: &Settings, fog: Fog) -> Self {
        let sun = sun(view, file, settings);
        let mut lights =
            lights(&SkyFile { sun_colour: file.sun_colour * SUNLIGHT_IN_FOG, fill_colour: fog.colour, ..file.clone() });
        let colour = (fog.colour * FOG_AMBIENT).cast().into();
        lights.push(Light { colour, kind: LightKind::AMBIENT, mask: mask::SECOND_AMBIENT, ..Light::default() });
        lights.push(fog.light());
        let bodies = vec![Sprite { colour: faded(sun.colour, SUN_IN_FOG), ..sun }];
        Self { dome: dome(host, file), bodies, lights, fog: Some(fog), ..Self::default() }
    }

    /// Turns the dome's part that is named `nebula`, if it has one, so that its +Z points a way.
    pub fn turn_nebula(&mut self, host: &Host, file: &SkyFile, ahead: Vector, down: Option<Vector>) {
        let model = file.dome.as_ref().and_then(|name| host.model(&name.value).ok());
        let Some(part) = model.and_then(|model| find_part(model, "nebula")) else { return };
        let rotation = match down.filter(|down| down.cross(&ahead).norm() > 1e-6) {
            Some(down) => Rotation::face_towards(&ahead, &down),
            None => look_at(Vector::zeros(), ahead, Rotation::identity()).rotation,
        };
        self.dome[part].pose = place(Vector::zeros(), rotation).abi();
    }
}

/// A dome that cannot be read is a warning, and is left out.
fn dome(host: &Host, file: &SkyFile) -> Vec<MeshDraw> {
    let Some(name) = &file.dome else { return Vec::new() };
    let model = match host.model(&name.value) {
        Ok(model) => model,
        Err(problem) => {
            host.warn(problem.at(name.span));
            return Vec::new();
        }
    };
    let mut meshes = Vec::new();
    for (index, part) in (0..).zip(&model.parts) {
        meshes.push(MeshDraw {
            pose: part.rest,
            model: model.name,
            part: index,
            layer: Layer::BACKGROUND,
            scale: 1.0,
            tint: [1.0; 4],
            ..MeshDraw::default()
        });
    }
    meshes
}

fn sun(view: &View, file: &SkyFile, settings: &Settings) -> Sprite {
    let [red, green, blue] = file.sun_colour.cast::<f32>().into();
    let colour = [red, green, blue.max(SUN_LEAST_BLUE), 1.0];
    let picture = if settings.smooth_sun { "textures/sun.png" } else { "textures/coarse_sun.png" };
    body(file.sun, SUN_HALF_WIDTH, view.intern(picture), colour, Blend::ADD)
}

fn planet(view: &View, planet: &Planet) -> Sprite {
    let half_width = libm::tan(planet.size.to_radians() / 2.0);
    body(planet.direction, half_width, view.intern(&planet.picture), [1.0; 4], Blend::ALPHA)
}

/// A sprite that faces the middle of the sky. Its half width is a share of its distance.
fn body(direction: Vector, half_width: f64, texture: Name, colour: Colour, blend: Blend) -> Sprite {
    let facing = look_at(Vector::zeros(), direction, Rotation::identity()).rotation;
    Sprite {
        position: (facing * Vector::z() * RADIUS).abi(),
        texture,
        across: (facing * Vector::x() * RADIUS * half_width).cast::<f32>().into(),
        down: (facing * Vector::y() * RADIUS * half_width).cast::<f32>().into(),
        colour,
        blend,
        layer: Layer::BACKGROUND,
        ..Sprite::default()
    }
}

fn lights(file: &SkyFile) -> Vec<Light> {
    let directional = |direction: Vector, colour: Vector, mask: u32| Light {
        position: direction.abi(),
        colour: colour.cast().into(),
        reach: 0.0,
        kind: LightKind::DIRECTIONAL,
        mask,
    };
    let ambient =
        |level: f64, mask: u32| Light { colour: [level as f32; 3], kind: LightKind::AMBIENT, mask, ..Light::default() };
    vec![
        directional(file.sun, file.sun_colour, mask::FIRST_KEY),
        directional(file.sun, file.sun_colour, mask::SECOND_KEY),
        directional(file.fill, file.fill_colour, mask::FIRST_FILL),
        directional(file.fill, file.fill_colour * SECOND_FILL, mask::SECOND_FILL),
        ambient(FIRST_AMBIENT, mask::FIRST_AMBIENT),
        ambient(SECOND_AMBIENT, mask::SECOND_AMBIENT),
    ]
}
