//! The pass that draws the canvas over the picture.

use crate::{
    canvas::{CanvasList, GLYPH_ATLAS},
    flat::{FlatVertex, PICTURE_UNIT},
    opengl::{Blending, Rect, Texture},
    projection,
    renderer::Renderer,
};
use sortie_sdk::{
    paint::{Corner, Frame},
    prelude::*,
    render::{RenderPass, SceneList, job},
};
use std::{cell::RefCell, collections::HashSet, rc::Rc};

pub struct CanvasPass {
    canvas: Rc<CanvasList>,
    renderer: Rc<Renderer>,
    atlas: Texture,
    /// The textures that plugins have made, whose colours are multiplied by their opacity.
    premultiplied: RefCell<HashSet<Name>>,
}

fn flat_vertex(corner: &Corner) -> FlatVertex {
    let [x, y] = corner.position;
    FlatVertex { position: [x, y, 0.0], uv: corner.uv, colour: corner.colour, softness: 0.0 }
}

/// Turns a clipping rectangle, whose edges are measured from the top left, into pixels from the lower left.
fn scissor(clip: [f32; 4], frame_height: u32) -> Rect {
    // An edge that is negative or not a number comes out as 0.
    let [left, top, right, bottom] = clip.map(|edge| edge.round() as u32);
    let bottom = bottom.min(frame_height);
    Rect { left, bottom: frame_height - bottom, width: right.saturating_sub(left), height: bottom.saturating_sub(top) }
}

impl CanvasPass {
    pub fn new(canvas: &Rc<CanvasList>, renderer: &Rc<Renderer>) -> Self {
        Self {
            canvas: canvas.clone(),
            renderer: renderer.clone(),
            atlas: Texture::for_coverage(&renderer.gl),
            premultiplied: RefCell::default(),
        }
    }

    fn upload_changes(&self) {
        for (name, picture) in self.canvas.new_textures.take() {
            self.renderer.textures.insert(name, picture);
            self.premultiplied.borrow_mut().insert(name);
        }
        if let Some(coverage) = self.canvas.atlas.borrow_mut().take_changed() {
            self.atlas.set_coverage(coverage);
        }
    }
}

impl RenderPass for CanvasPass {
    fn draw(&self, frame: &Frame, _: &SceneList<'_>) -> Result {
        let renderer = &self.renderer;
        self.upload_changes();
        let shapes = self.canvas.shapes.borrow();
        let vertices: Vec<FlatVertex> = shapes.corners.iter().map(flat_vertex).collect();
        renderer.begin_flat(&job("frame", "flat.glsl", &[]), &projection::from_pixels(frame), &vertices)?;

        for batch in &shapes.batches {
            let is_premultiplied = self.premultiplied.borrow().contains(&batch.texture);
            renderer.gl.set_blending(if is_premultiplied { Blending::Premultiplied } else { Blending::Alpha });
            renderer.gl.set_scissor(Some(scissor(batch.clip, frame.height as u32)));
            if batch.texture == GLYPH_ATLAS {
                self.atlas.bind(PICTURE_UNIT);
            } else {
                renderer.textures.bind(batch.texture, PICTURE_UNIT);
            }
            renderer.draw_flat(batch.corners.clone())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clipping_rectangle_is_turned_upside_down_and_a_senseless_one_is_empty() {
        assert_eq!(scissor([10.0, 20.0, 40.0, 70.0], 100), Rect { left: 10, bottom: 30, width: 30, height: 50 });
        let backward = scissor([40.0, 70.0, -10.0, f32::NAN], 100);
        assert_eq!([backward.width, backward.height], [0, 0]);
    }
}
