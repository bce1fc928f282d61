//! The pass that draws the canvas over the picture.

use crate::{
    Stage,
    glyphs::ATLAS_SIDE,
    opengl::{self, Handle, call},
    renderer::{FlatVertex, Renderer},
    stage::GLYPHS,
};
use sortie_sdk::{
    abi::picture::render_pass::{RenderPass, SceneList},
    paint::{Blend, Corner, Frame},
    prelude::*,
};
use std::rc::Rc;

pub struct CanvasPass {
    stage: Rc<Stage>,
    renderer: Rc<Renderer>,
    atlas: Handle,
    /// The textures that plugins have made, whose colours are multiplied by their opacity.
    made: std::cell::RefCell<std::collections::HashSet<Name>>,
}

impl CanvasPass {
    pub fn new(stage: &Rc<Stage>, renderer: &Rc<Renderer>) -> Self {
        let atlas = Handle::texture();
        let white_with_coverage = [gl::ONE, gl::ONE, gl::ONE, gl::RED].map(|channel| channel as i32);
        call! {
            BindTexture(gl::TEXTURE_2D, atlas.0);
            TexParameteriv(gl::TEXTURE_2D, gl::TEXTURE_SWIZZLE_RGBA, white_with_coverage.as_ptr());
            TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
            TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MAG_FILTER, gl::NEAREST as i32);
        }
        Self { stage: stage.clone(), renderer: renderer.clone(), atlas, made: Default::default() }
    }

    fn bind_atlas(&self) {
        call!(BindTexture(gl::TEXTURE_2D, self.atlas.0));
        let (glyphs, side) = (&mut *self.stage.glyphs.borrow_mut(), ATLAS_SIDE as i32);
        if std::mem::take(&mut glyphs.changed) {
            call!(TexImage2D(
                gl::TEXTURE_2D,
                0,
                gl::R8 as i32,
                side,
                side,
                0,
                gl::RED,
                gl::UNSIGNED_BYTE,
                glyphs.atlas.as_ptr().cast()
            ));
        }
    }
}

impl RenderPass for CanvasPass {
    fn draw(&self, frame: &Frame, _: &SceneList<'_>) -> Result {
        for (name, picture) in self.stage.made.take() {
            self.renderer.textures.keep(name, picture);
            self.made.borrow_mut().insert(name);
        }
        let vertex = |&Corner { position: [x, y], uv: [u, v], colour: [r, g, b, a] }: &Corner| {
            [x, y, 0.0, u, v, r, g, b, a, 0.0]
        };
        let vertices: Vec<FlatVertex> = self.stage.corners.borrow().iter().map(vertex).collect();
        let (across, down) = (2.0 / frame.width, -2.0 / frame.height);
        self.renderer.begin_flat(
            &sortie_sdk::render::job("frame", "flat.glsl", &[]),
            &[[across, 0.0, 0.0, 0.0], [0.0, down, 0.0, 0.0], [0.0; 4], [-1.0, 1.0, 0.0, 1.0]],
            &vertices,
        )?;
        opengl::set_blend(Blend::ALPHA);
        opengl::set(gl::SCISSOR_TEST, true);
        let mut first = 0;
        for batch in self.stage.batches.borrow().iter() {
            let [left, top, right, bottom] = batch.clip.map(|edge| edge.clamp(0.0, 1e5).round() as i32);
            let bottom = bottom.min(frame.height as i32);
            call!(Scissor(left, frame.height as i32 - bottom, (right - left).max(0), (bottom - top).max(0)));
            call!(BlendFunc(
                if self.made.borrow().contains(&batch.texture) { gl::ONE } else { gl::SRC_ALPHA },
                gl::ONE_MINUS_SRC_ALPHA
            ));
            if batch.texture == GLYPHS {
                self.bind_atlas()
            } else {
                self.renderer.textures.bind(batch.texture)
            }
            self.renderer.draw_flat(first, batch.count);
            first += batch.count;
        }
        Ok(())
    }
}
