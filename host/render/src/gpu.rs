//! The interface through which passes draw.

use crate::{
    fog::Fog,
    images::Access,
    mesh_drawing::draw_meshes,
    meshes::MAP_UNITS,
    opengl::{Attribute, Rect, Vertex},
    pictures,
    projection::{PROJECTION, begin_layer},
    renderer::Renderer,
    sprite_drawing::draw_sprites,
};
use sortie_sdk::{
    abi::picture::gpu::Gpu,
    paint::{Blend, Camera, Layer},
    prelude::*,
    render::{Image, Job, JobFlags, SceneList, Triangles, material::Sampling},
};

/// The samplers that get the pictures of a plugin's own triangles.
const PICTURE_SAMPLERS: [Name; 4] =
    [Name::new("picture0"), Name::new("picture1"), Name::new("picture2"), Name::new("picture3")];

/// A vertex of a plugin's own triangles. What its numbers mean is up to the plugin's shader.
impl Vertex for [f32; 4] {
    const ATTRIBUTES: &[Attribute] = &[Attribute::Vec4];
}

/// The part of its target that a job draws in, unless it draws in all of it.
fn area(job: &Job) -> Option<Rect> {
    let [left, bottom, width, height] = job.area;
    (width != 0).then_some(Rect { left, bottom, width, height })
}

impl Renderer {
    /// Starts a job from OpenGL's default state, with its target bound.
    fn begin_job(&self, job: &Job) -> Result {
        let target = self.images.borrow().declared(&job.target, Access::Write)?;
        self.gl.reset();
        if job.flags.has(JobFlags::CLEARS) {
            target.bind_and_clear(area(job));
        } else {
            target.bind(area(job));
        }
        self.reset_sampling(job);
        Ok(())
    }

    /// Has pictures read as a job asks, whatever the last material wanted.
    pub(crate) fn reset_sampling(&self, job: &Job) {
        for unit in MAP_UNITS {
            self.textures.set_sampling(unit, Sampling::default(), job.flags.has(JobFlags::FINE_TEXTURES));
        }
    }
}

impl Gpu for Renderer {
    fn make(&self, name: RStr<'_>, image: &Image) -> Result<bool> {
        self.images.borrow_mut().make(&self.gl, &name, image)
    }

    fn describe(&self, name: RStr<'_>) -> Result<Image> {
        Ok(self.images.borrow().declared(&name, Access::Read)?.image)
    }

    fn set(&self, name: RStr<'_>, value: RSlice<'_, [f32; 4]>) -> Result {
        self.uniforms.borrow_mut().insert(Name::new(&name), value.to_vec());
        Ok(())
    }

    fn draw_meshes(&self, job: &Job, scene: &SceneList<'_>) -> Result {
        let mut job = job.clone();
        if Fog::of(scene).is_some() {
            job.defines.push("FOG".into());
        }
        self.prepare_meshes(&job);
        self.begin_job(&job)?;
        draw_meshes(self, &job, scene)
    }

    fn draw_sprites(&self, job: &Job, scene: &SceneList<'_>) -> Result {
        self.begin_job(job)?;
        draw_sprites(self, job, scene, Layer::WORLD)?;
        draw_sprites(self, job, scene, Layer::OVERLAY)
    }

    fn draw_triangles(&self, job: &Job, camera: &Camera, triangles: &Triangles<'_>) -> Result {
        self.plugin_triangles.borrow_mut().fill(&triangles.vertices, &triangles.indices)?;
        self.begin_job(job)?;
        let program = self.bind_program(job, &[])?;
        program.set_vectors(PROJECTION, &begin_layer(&self.gl, camera, triangles.layer));
        for (unit, (sampler, picture)) in MAP_UNITS.zip(PICTURE_SAMPLERS.into_iter().zip(triangles.pictures)) {
            self.bind_picture(&program, sampler, unit, picture);
        }
        let adds = job.flags.has(JobFlags::ADDS);
        if adds {
            self.set_blend(Blend::ADD);
            self.gl.set_depth_writing(false);
        }
        self.gl.set_culling(!adds);
        self.plugin_triangles.borrow().draw();
        self.count_draw(triangles.indices.len() / 3);
        Ok(())
    }

    fn set_texture(&self, name: Name, width: u32, pixels: RVec<[u8; 4]>) -> Result {
        self.textures.insert(name, pictures::from_pixels(width, pixels.into_vec())?);
        Ok(())
    }

    fn draw_screen(&self, job: &Job) -> Result {
        if job.flags.has(JobFlags::PREPARES) {
            return self.prepare(job);
        }
        self.begin_job(job)?;
        self.bind_program(job, &[])?;
        self.set_blend(if job.flags.has(JobFlags::ADDS) { Blend::ADD } else { Blend::OPAQUE });
        self.screen_triangle.draw_one_triangle();
        self.count_draw(1);
        Ok(())
    }

    fn copy(&self, from: RStr<'_>, to: RStr<'_>) -> Result {
        let images = self.images.borrow();
        let source = images.declared(&from, Access::Read)?;
        let destination = images.declared(&to, Access::Write)?;
        self.gl.reset();
        source.copy_to(&destination);
        Ok(())
    }
}
