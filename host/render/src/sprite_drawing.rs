//! Draws a scene's sprites.

use crate::{
    flat::{FlatVertex, PICTURE_UNIT, QUAD},
    fog::Fog,
    projection::{begin_layer, to_camera},
    renderer::Renderer,
};
use sortie_sdk::{
    math::locate,
    nalgebra::{Rotation3, Vector3},
    paint::{Blend, Layer, Sprite, faded},
    prelude::*,
    render::{Job, SceneList},
};
use std::cmp::Ordering;

struct SeenSprite<'a> {
    sprite: &'a Sprite,
    /// In the camera's frame.
    centre: Vector3<f32>,
}

impl SeenSprite<'_> {
    /// Those that cover what is behind them come first, from far to near. The order of those that are added makes no
    /// difference, so they follow by texture.
    fn drawing_order(&self, other: &Self) -> Ordering {
        let added_texture = |sprite: &Sprite| (sprite.blend == Blend::ADD).then_some(sprite.texture);
        let by_texture = added_texture(self.sprite).cmp(&added_texture(other.sprite));
        by_texture.then(other.centre.z.total_cmp(&self.centre.z))
    }

    /// Whether one call can draw both.
    fn is_like(&self, other: &Self) -> bool {
        self.sprite.texture == other.sprite.texture && self.sprite.blend == other.sprite.blend
    }

    fn vertices(&self, to_camera: &Rotation3<f32>, fog: Option<&Fog>) -> [FlatVertex; QUAD.len()] {
        let Sprite { across, down, colour, softness, .. } = *self.sprite;
        let across = to_camera * Vector3::from(across);
        let down = to_camera * Vector3::from(down);
        QUAD.map(|[u, v]| {
            let corner = self.centre + across * (2.0 * u - 1.0) + down * (2.0 * v - 1.0);
            let colour = fog.map_or(colour, |fog| faded(colour, fog.share_seen(self.sprite, corner.norm())));
            FlatVertex { position: corner.into(), uv: [u, v], colour, softness }
        })
    }
}

/// Draws the sprites of one layer. The background's are drawn in the order that they were given.
pub fn draw_sprites(renderer: &Renderer, job: &Job, scene: &SceneList<'_>, layer: Layer) -> Result {
    let to_camera = to_camera(&scene.camera, layer);
    let mut sprites = Vec::new();
    for sprite in scene.sprites.iter().filter(|sprite| sprite.layer == layer) {
        sprites.push(SeenSprite { sprite, centre: locate(&to_camera, sprite.position.na()).cast() });
    }
    if sprites.is_empty() {
        return renderer.prepare(job);
    }
    if layer != Layer::BACKGROUND {
        sprites.sort_by(SeenSprite::drawing_order);
    }

    let rotation = to_camera.rotation.cast::<f32>().to_rotation_matrix();
    let fog = Fog::of(scene);
    let quads: Vec<_> = sprites.iter().map(|seen| seen.vertices(&rotation, fog.as_ref())).collect();
    let runs: Vec<&[SeenSprite]> = sprites.chunk_by(SeenSprite::is_like).collect();
    renderer.textures.load(runs.iter().map(|run| run[0].sprite.texture));
    renderer.begin_flat(job, &begin_layer(&renderer.gl, &scene.camera, layer), quads.as_flattened())?;
    renderer.gl.set_depth_writing(false);

    let mut start = 0;
    for run in runs {
        let end = start + run.len() * QUAD.len();
        renderer.textures.bind(run[0].sprite.texture, PICTURE_UNIT);
        renderer.set_blend(run[0].sprite.blend);
        renderer.draw_flat(start..end)?;
        start = end;
    }
    Ok(())
}
