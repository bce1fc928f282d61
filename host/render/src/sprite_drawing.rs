//! Draws a scene's sprites.

use crate::{
    opengl::{self, call},
    renderer::{FlatVertex, Renderer},
};
use sortie_sdk::{
    math::locate,
    nalgebra::Vector3,
    paint::{Blend, Camera, Layer, Sprite},
    prelude::*,
    render::{Job, SceneList},
};

/// What takes a layer's places into the camera's frame.
pub fn frame_of(camera: &Camera, layer: Layer) -> Place {
    let to_camera = camera.pose.na().inverse();
    if layer == Layer::BACKGROUND { place(Vector::zeros(), to_camera.rotation) } else { to_camera }
}

/// The background's are drawn as given, and others from far to near, but for the added ones, whose order makes no difference.
pub fn draw_sprites(renderer: &Renderer, job: &Job, scene: &SceneList<'_>, layer: Layer) -> Result {
    let (frame, own) = (frame_of(&scene.camera, layer), scene.sprites.iter().filter(|sprite| sprite.layer == layer));
    let mut sprites: Vec<_> = own.map(|sprite| (sprite, locate(&frame, sprite.position.na()).cast::<f32>())).collect();
    if sprites.is_empty() {
        return Ok(());
    }
    if layer != Layer::BACKGROUND {
        let order = |sprite: &Sprite| (sprite.blend == Blend::ADD).then_some(sprite.texture);
        sprites.sort_by(|(one, here), (other, there)| order(one).cmp(&order(other)).then(there.z.total_cmp(&here.z)));
    }
    let turn = frame.rotation.cast::<f32>().to_rotation_matrix();
    let mut vertices: Vec<FlatVertex> = Vec::with_capacity(sprites.len() * 6);
    for (sprite, centre) in &sprites {
        let ([across, down], [red, green, blue, alpha]) =
            ([sprite.across, sprite.down].map(|axis| turn * Vector3::from(axis)), sprite.colour);
        let vertex = |[u, v]: [f32; 2]| {
            let corner = centre + across * (2.0 * u - 1.0) + down * (2.0 * v - 1.0);
            [corner.x, corner.y, corner.z, u, v, red, green, blue, alpha, sprite.softness]
        };
        vertices.extend([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(vertex));
    }
    let runs = sprites.chunk_by(|(one, _), (other, _)| (one.texture, one.blend) == (other.texture, other.blend));
    renderer.textures.load(runs.clone().map(|alike| alike[0].0.texture));
    renderer.begin_flat(job, &Renderer::enter(&scene.camera, layer), &vertices)?;
    call!(DepthMask(gl::FALSE));
    let mut first = 0;
    for alike in runs {
        renderer.textures.bind(alike[0].0.texture);
        opengl::set_blend(alike[0].0.blend);
        renderer.draw_flat(first, alike.len() * 6);
        first += alike.len() * 6;
    }
    Ok(())
}
