//! A ship that turns slowly in a part of the page, in front of the dimmed scene.

use crate::page::Page;
use sortie_sdk::{
    math::locate,
    paint::{Blend, Camera, Colour, Layer, MeshDraw, Sprite, glow, mask},
    parts::place_in_model,
    prelude::*,
};

/// How far from the camera the ship is shown.
const DISTANCE: f64 = 170.0;
/// The ship's radius, as a share of its area's width.
const RADIUS_SHARE: f64 = 0.34;
/// Radians.
const TILT: f64 = 0.45;
const START_YAW: f64 = 2.3;
const YAW_A_TICK: f64 = 0.004;
/// The veil that dims the scene is behind the ship, and wider than any view.
const VEIL_DISTANCE: f64 = 3.0 * DISTANCE;
const VEIL_HALF_SIZE: f64 = 20.0 * DISTANCE;
const VEIL_COLOUR: Colour = [0.0, 0.005, 0.015, 0.93];

pub fn draw(page: &Page, model: &Model, area: egui::Rect) -> Result {
    let camera = page.app.scene.camera()?;
    let eye = camera.pose.na();
    draw_veil(page, &camera)?;

    // The area's middle and width, as slopes from the camera.
    let [left, top, right, bottom] = page.to_pixels(area).map(f64::from);
    let width = f64::from(page.frame.width);
    let height = f64::from(page.frame.height);
    let across = ((left + right) / 2.0 / width - 0.5) / camera.across;
    let down = ((top + bottom) / 2.0 / height - 0.5) / camera.down;
    let breadth = (right - left) / width / camera.across;

    let position = locate(&eye, Vector::new(across, down, 1.0) * DISTANCE);
    let yaw = START_YAW + page.frame.time * YAW_A_TICK;
    let ship_place = place(position, eye.rotation * about_x(TILT) * about_y(yaw));
    let scale = RADIUS_SHARE * breadth * DISTANCE / model.radius;
    page.app.scene.add_meshes(meshes(model, &ship_place, scale).as_slice().into())
}

/// As [`draw`], in an area that may be wider than it is high.
pub fn draw_within(page: &Page, model: &Model, area: egui::Rect) -> Result {
    // A ship is seen from a little above, so it needs less height than width.
    const WIDEST: f32 = 2.2;
    let width = area.width().min(WIDEST * area.height());
    draw(page, model, egui::Rect::from_center_size(area.center(), egui::vec2(width, area.height())))
}

fn draw_veil(page: &Page, camera: &Camera) -> Result {
    let position = locate(&camera.pose.na(), Vector::z() * VEIL_DISTANCE);
    let veil = Sprite { blend: Blend::ALPHA, ..glow(camera, position, VEIL_HALF_SIZE, Name::NONE, VEIL_COLOUR) };
    page.app.scene.add_sprites([veil].as_slice().into())
}

fn meshes(model: &Model, ship_place: &Place, scale: f64) -> Vec<MeshDraw> {
    let mut meshes = Vec::new();
    for (index, part) in model.parts.iter().enumerate() {
        if part.hidden {
            continue;
        }
        let in_ship = place_in_model(model, &[], index, When::Now);
        meshes.push(MeshDraw {
            pose: (ship_place * place(in_ship.translation.vector * scale, in_ship.rotation)).abi(),
            model: model.name,
            part: index as u32,
            layer: Layer::OVERLAY,
            light_mask: mask::SMALL_SHIP,
            scale: scale as f32,
            tint: [1.0; 4],
            ..MeshDraw::default()
        });
    }
    meshes
}
