//! Runs a frame's passes, and keeps what they draw with.

use crate::{
    Output, Resources,
    flat::FlatVertex,
    images::{Access, Images},
    meshes::{Instance, MAP_UNITS, ModelMeshes},
    opengl::{
        Blending, EmptyVertexArray, Framebuffer, Gl, IndexedTriangles, InstanceBuffer, Program, TEXTURE_UNITS,
        TriangleList,
    },
    preparing::MeshJob,
    shaders::Shaders,
    textures::Textures,
};
use sortie_sdk::{
    host,
    paint::{Blend, Frame},
    prelude::*,
    render::{Job, RenderPassRef, SceneList},
};
use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    ops::Range,
    rc::Rc,
    time::Instant,
};

/// The texture units for a pass's images. Those below are a material's.
const IMAGE_UNITS: Range<u32> = MAP_UNITS.end..TEXTURE_UNITS;

/// What a frame took.
#[derive(Clone, Default)]
pub struct FrameStats {
    pub draw_calls: u64,
    pub triangles: u64,
    /// Each pass in order, if they are being timed.
    pub passes: Vec<PassTime>,
}

#[derive(Clone)]
pub struct PassTime {
    pub name: &'static str,
    pub seconds: f64,
}

pub struct Renderer {
    /// Those of the last frame.
    pub stats: RefCell<FrameStats>,
    /// Timing each pass makes it wait for the driver.
    pub times_passes: Cell<bool>,
    /// Whether an OpenGL error in a pass stops the game.
    checks_errors: bool,
    resources: Rc<dyn Resources>,
    shaders: Shaders,
    has_drawn: Cell<bool>,
    /// Whether shaders are compiled ahead of their first use.
    pub(crate) prepares: bool,
    /// The jobs that are ready for every model that has been uploaded.
    pub(crate) prepared: RefCell<HashSet<MeshJob>>,
    pub(crate) gl: Gl,
    pub(crate) textures: Textures,
    /// One that could not be uploaded is none, so that it is warned of only once.
    pub(crate) models: RefCell<HashMap<Name, Option<ModelMeshes>>>,
    pub(crate) images: RefCell<Images>,
    /// What passes have set, for every shader that has a uniform of the same name.
    pub(crate) uniforms: RefCell<HashMap<Name, Vec<[f32; 4]>>>,
    pub(crate) instances: RefCell<InstanceBuffer<Instance>>,
    pub(crate) flat_triangles: RefCell<TriangleList<FlatVertex>>,
    /// The triangles that a plugin has worked out.
    pub(crate) plugin_triangles: RefCell<IndexedTriangles<[f32; 4]>>,
    pub(crate) screen_triangle: EmptyVertexArray,
}

impl Renderer {
    pub fn new(resources: &Rc<dyn Resources>, output: &Output, checks_errors: bool) -> Self {
        let gl = &output.gl;
        if checks_errors {
            gl.describe_errors();
        }
        Self {
            stats: RefCell::default(),
            times_passes: Cell::new(false),
            checks_errors,
            resources: resources.clone(),
            shaders: Shaders::new(output, resources),
            has_drawn: Cell::new(false),
            prepares: !output.is_for_one_frame.get(),
            prepared: RefCell::default(),
            gl: gl.clone(),
            textures: Textures::new(resources, output),
            models: RefCell::default(),
            images: RefCell::default(),
            uniforms: RefCell::default(),
            instances: RefCell::new(InstanceBuffer::new(gl)),
            flat_triangles: RefCell::new(TriangleList::new(gl)),
            plugin_triangles: RefCell::new(IndexedTriangles::new(gl)),
            screen_triangle: EmptyVertexArray::new(gl),
        }
    }

    /// Draws a frame into the output, with each pass in turn.
    pub fn run(&self, passes: &[RenderPassRef], output: &Output, frame: &Frame, scene: &SceneList<'_>) -> Result {
        let Some(target) = output.framebuffer() else { return Ok(()) };
        self.gl.reset();
        self.shaders.reload_changed();
        self.upload_new_models();
        self.stats.take();
        self.images.borrow_mut().begin_frame(&target);
        target.bind_and_clear(None);
        for pass in passes {
            self.run_pass(pass, &target, frame, scene)?;
        }
        if !self.has_drawn.replace(true) {
            tracing::debug!("the first frame is drawn");
        }
        Ok(())
    }

    /// Uploads each model as soon as it is loaded, so that its first sight costs no frame.
    fn upload_new_models(&self) {
        let mut textures = Vec::new();
        for model in self.resources.models() {
            if self.models.borrow().contains_key(&model.name) {
                continue;
            }
            let uploaded = ModelMeshes::new(&self.gl, model, &*self.resources);
            match &uploaded {
                Ok(meshes) => textures.extend(meshes.basic_textures()),
                Err(problem) => self.resources.warn(problem),
            }
            self.models.borrow_mut().insert(model.name, uploaded.ok());
            self.prepared.borrow_mut().clear();
        }
        self.textures.load(textures);
    }

    /// Runs a pass, unless an image that it needs has not been made. If it fails, its plugin is dealt with by `call`.
    fn run_pass(&self, pass: &RenderPassRef, target: &Framebuffer, frame: &Frame, scene: &SceneList<'_>) -> Result {
        let Some(links) = host::call(pass, RenderPassRef::links) else { return Ok(()) };
        let image = |name: &str| self.images.borrow().get(name);
        if links.needs.iter().any(|name| image(name).is_none()) {
            return Ok(());
        }
        let began = Instant::now();
        let first_written = links.writes.first().and_then(|name| image(name));
        first_written.as_deref().unwrap_or(target).bind(None);

        self.images.borrow_mut().links = links;
        host::call(pass, |pass| pass.draw(frame, scene));
        self.images.borrow_mut().links = Default::default();
        self.gl.reset();

        let name = pass.link().text();
        if self.checks_errors
            && let Some(error) = self.gl.take_error()
        {
            return Err(Error::new(format_args!("the pass {name} caused {error}")));
        }
        if self.times_passes.get() {
            self.gl.finish();
            self.stats.borrow_mut().passes.push(PassTime { name, seconds: began.elapsed().as_secs_f64() });
        }
        Ok(())
    }

    /// What a job defines, then these names, and then one for each of the pass's images.
    pub(crate) fn defines(&self, job: &Job, more_defines: &[&str]) -> Vec<String> {
        let mut defines: Vec<String> = job.defines.iter().map(ToString::to_string).collect();
        defines.extend(more_defines.iter().map(ToString::to_string));
        defines.extend(self.images.borrow().inputs().map(|name| format!("HAS_{}", name.to_uppercase())));
        defines
    }

    /// A job's program, with more names defined.
    pub(crate) fn program(&self, job: &Job, more_defines: &[&str]) -> Result<Rc<Program>> {
        self.shaders.program(&job.shader, self.defines(job, more_defines))
    }

    /// Binds that program, and gives it the pass's images and the uniforms of all passes.
    pub(crate) fn bind_program(&self, job: &Job, more_defines: &[&str]) -> Result<Rc<Program>> {
        let program = self.program(job, more_defines)?;
        program.bind();
        self.bind_images(job, &program)?;
        for (name, vectors) in self.uniforms.borrow().iter() {
            program.set_vectors(*name, vectors);
        }
        Ok(program)
    }

    /// Gives an image to each sampler that has the name of one of the pass's, and the job's own to `source`.
    fn bind_images(&self, job: &Job, program: &Program) -> Result {
        let images = self.images.borrow();
        let mut units = IMAGE_UNITS;
        let mut bind = |sampler: &str, image: &str| -> Result {
            let sampler = Name::new(sampler);
            if program.has_uniform(sampler)
                && let Some(unit) = units.next()
            {
                program.set_sampler(sampler, unit);
                images.declared(image, Access::Read)?.texture()?.bind(unit);
            }
            Ok(())
        };
        for name in images.inputs().chain(&images.links.writes) {
            bind(name, name)?;
        }
        bind("source", &job.source)
    }

    /// Gives a picture to a sampler, if the program has one of that name.
    pub(crate) fn bind_picture(&self, program: &Program, sampler: Name, unit: u32, picture: Name) {
        if program.has_uniform(sampler) {
            program.set_sampler(sampler, unit);
            self.textures.bind(picture, unit);
        }
    }

    pub(crate) fn set_blend(&self, blend: Blend) {
        self.gl.set_blending(match blend {
            Blend::OPAQUE => Blending::Off,
            Blend::ADD => Blending::Add,
            _ => Blending::Alpha,
        });
    }

    pub(crate) fn count_draw(&self, triangles: usize) {
        let mut stats = self.stats.borrow_mut();
        stats.draw_calls += 1;
        stats.triangles += triangles as u64;
    }
}
