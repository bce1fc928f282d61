//! Runs a frame's passes, and does the drawing that they ask for.

use crate::{
    Output, Resources,
    images::Target,
    mesh_drawing::MeshDrawing,
    meshes::Meshes,
    opengl::{self, Handle, call},
    shaders::{Program, Shaders},
    sprite_drawing::draw_sprites,
    textures::{Textures, from_pixels},
};
use sortie_sdk::{
    abi::picture::gpu::Gpu,
    host,
    paint::{Blend, Camera, Frame, Layer},
    prelude::*,
    render::{Image, Job, JobFlags, Links, RenderPassRef, SceneList, Triangles},
};
use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, hash_map::Entry},
    rc::Rc,
    time::Instant,
};

const FRAME: Name = Name::new("frame");
const WORLD: Name = Name::new("world");
/// The units below this are a material's.
const FIRST_IMAGE_UNIT: u32 = 4;

/// A position, a place in the texture, a colour and a softness.
pub type FlatVertex = [f32; 10];

/// What a frame took.
#[derive(Clone, Default)]
pub struct Tally {
    pub draw_calls: u64,
    pub triangles: u64,
    /// Each pass's name and seconds, if they are being timed.
    pub passes: Vec<(&'static str, f64)>,
}

pub struct Renderer {
    pub resources: Rc<dyn Resources>,
    pub textures: Textures,
    pub models: RefCell<HashMap<Name, Meshes>>,
    /// For instances, for vertices, and for indices.
    pub buffers: [Handle; 3],
    pub tally: RefCell<Tally>,
    /// Timing each pass makes it wait for the driver.
    pub times_passes: Cell<bool>,
    shaders: Shaders,
    /// One for flat vertices, an empty one, and one for a plugin's triangles.
    arrays: [Handle; 3],
    /// This frame's, and the last frame's.
    images: [RefCell<HashMap<Name, Rc<Target>>>; 2],
    numbers: RefCell<HashMap<Name, Vec<[f32; 4]>>>,
    /// Those of the pass that is drawing.
    links: RefCell<Links>,
    is_checked: bool,
}

impl Renderer {
    pub fn new(resources: &Rc<dyn Resources>, output: &Output, is_checked: bool) -> Self {
        let (arrays, buffers) = ([(); 3].map(|()| Handle::vertex_array()), [(); 3].map(|()| Handle::buffer()));
        call!(BindVertexArray(arrays[0].0); BindBuffer(gl::ARRAY_BUFFER, buffers[1].0));
        opengl::attributes(0, size_of::<FlatVertex>(), 0, 0, &[3, 2, 4, 1].map(|count| (count, gl::FLOAT)));
        is_checked.then(opengl::describe_errors);
        let (textures, shaders) = (Textures::new(resources, output), Shaders::new(resources));
        let (models, tally, times_passes, images, numbers, links) = Default::default();
        Self {
            resources: resources.clone(),
            textures,
            models,
            buffers,
            tally,
            times_passes,
            shaders,
            arrays,
            images,
            numbers,
            links,
            is_checked,
        }
    }

    /// Uploads each model as soon as it is loaded, so that its first sight costs no frame.
    fn upload_new_models(&self) {
        let (mut models, mut textures) = (self.models.borrow_mut(), Vec::new());
        for model in self.resources.models() {
            if let Entry::Vacant(slot) = models.entry(model.name) {
                textures.extend(slot.insert(Meshes::new(model, &*self.resources)).textures());
            }
        }
        self.textures.load(textures);
    }

    pub fn run(&self, passes: &[RenderPassRef], output: &Output, frame: &Frame, scene: &SceneList<'_>) -> Result {
        let Some(target) = output.target() else { return Ok(()) };
        opengl::reset();
        self.shaders.reload();
        self.upload_new_models();
        self.tally.take();
        self.images[1].replace(self.images[0].replace([(FRAME, target.clone())].into()));
        target.bind([0; 4], true);
        for pass in passes {
            let is_met = |links: &Links| links.needs.iter().all(|name| self.image(name).is_some());
            let (Some(links), began) = (host::call(pass, RenderPassRef::links).filter(is_met), Instant::now()) else {
                continue;
            };
            links.writes.first().and_then(|name| self.image(name)).unwrap_or(target.clone()).bind([0; 4], false);
            self.links.replace(links);
            host::call(pass, |pass| pass.draw(frame, scene));
            opengl::reset();
            if let Some(complaint) = self.is_checked.then(opengl::complaint).flatten() {
                return Err(Error::new(format_args!("the pass {} caused {complaint}", pass.link().text())));
            }
            if self.times_passes.get() {
                call!(Finish());
                self.tally.borrow_mut().passes.push((pass.link().text(), began.elapsed().as_secs_f64()));
            }
        }
        self.links.take();
        Ok(())
    }

    fn image(&self, name: &str) -> Option<Rc<Target>> {
        let (images, name) = (self.images[0].borrow(), Name::new(name));
        images.get(&name).or(images.get(&FRAME).filter(|_| name == WORLD)).cloned()
    }

    fn check_declared(&self, name: &str, is_written: bool) -> Result {
        let links = self.links.borrow();
        let mut declared = links.writes.iter().chain(links.needs.iter().chain(&links.uses).filter(|_| !is_written));
        let refusal = || {
            Error::new(format_args!(
                "the pass does not say that it {} the image {name:?}",
                if is_written { "writes" } else { "reads" }
            ))
        };
        declared.any(|known| **known == *name).then_some(()).ok_or_else(refusal)
    }

    fn declared(&self, name: &str, is_written: bool) -> Result<Rc<Target>> {
        self.check_declared(name, is_written)?;
        self.image(name).ok_or_else(|| Error::new(format_args!("no pass has made the image {name:?} in this frame")))
    }

    fn begin(&self, job: &Job) -> Result {
        opengl::reset();
        self.declared(&job.target, true)?.bind(job.area, job.flags.has(JobFlags::CLEARS));
        self.textures.sample_finely(job.flags.has(JobFlags::FINE_TEXTURES), FIRST_IMAGE_UNIT);
        Ok(())
    }

    /// Binds a job's program, with more names defined, and gives it the pass's images and every number.
    pub fn program(&self, job: &Job, more: impl IntoIterator<Item = String>) -> Result<Rc<Program>> {
        let links = self.links.borrow();
        let inputs = links.needs.iter().chain(&links.uses).filter(|name| self.image(name).is_some());
        let defines = job
            .defines
            .iter()
            .map(ToString::to_string)
            .chain(more)
            .chain(inputs.clone().map(|name| format!("HAS_{}", name.to_uppercase())));
        let program = self.shaders.program(&job.shader, defines.collect())?;
        program.bind();
        let samplers = inputs.chain(&links.writes).map(|name| (&**name, &**name)).chain([("source", &*job.source)]);
        for (unit, (sampler, image)) in
            (FIRST_IMAGE_UNIT..opengl::TEXTURE_UNITS).zip(samplers.filter(|(sampler, _)| program.has(sampler)))
        {
            program.sample(sampler, unit);
            self.declared(image, false)?.read()?;
        }
        self.numbers.borrow().iter().for_each(|(name, value)| program.set(*name, value));
        call!(ActiveTexture(gl::TEXTURE0));
        Ok(program)
    }

    /// Picks a layer's band of depth, and returns the columns of its projection.
    pub fn enter(camera: &Camera, layer: Layer) -> [[f32; 4]; 4] {
        let (near, far_depth, near_depth) = match layer {
            Layer::BACKGROUND => (1.0, 0.0, 0.0),
            Layer::OVERLAY => (5.0, 0.5, 1.0),
            _ => (100.0, 0.0, 0.5),
        };
        call!(Enable(gl::DEPTH_TEST); DepthFunc(gl::GEQUAL); DepthRange(far_depth, near_depth));
        // Depth and w, each as a multiple of z and a constant. With perspective, depth is `near / z`.
        let (depth, w) = if camera.flat_depth > 0.0 {
            ([-0.5 / camera.flat_depth as f32, 0.5], [0.0, 1.0])
        } else {
            ([0.0, near], [1.0, 0.0])
        };
        let depth =
            if opengl::set_depth_from_zero(true) { depth } else { [0, 1].map(|term| 2.0 * depth[term] - w[term]) };
        let (across, down) = (2.0 * camera.across as f32, -2.0 * camera.down as f32);
        [[across, 0.0, 0.0, 0.0], [0.0, down, 0.0, 0.0], [0.0, 0.0, depth[0], w[0]], [0.0, 0.0, depth[1], w[1]]]
    }

    /// Gets ready to draw runs of these vertices.
    pub fn begin_flat(&self, job: &Job, projection: &[[f32; 4]; 4], vertices: &[FlatVertex]) -> Result {
        let program = self.program(job, [])?;
        program.set(const { Name::new("projection") }, projection);
        program.sample("picture", 0);
        call!(BindVertexArray(self.arrays[0].0); Disable(gl::CULL_FACE));
        self.buffers[1].fill(gl::ARRAY_BUFFER, vertices, gl::STREAM_DRAW);
        Ok(())
    }

    pub fn draw_flat(&self, first: usize, count: usize) {
        call!(DrawArrays(gl::TRIANGLES, first as i32, count as i32));
        self.count(count / 3);
    }

    pub fn count(&self, triangles: usize) {
        let tally = &mut *self.tally.borrow_mut();
        (tally.draw_calls, tally.triangles) = (tally.draw_calls + 1, tally.triangles + triangles as u64);
    }
}

impl Gpu for Renderer {
    fn make(&self, name: RStr<'_>, image: &Image) -> Result<bool> {
        self.check_declared(&name, true)?;
        let name = Some(Name::new(&name))
            .filter(|&name| name != FRAME)
            .ok_or_else(|| Error::new("only the host makes the image \"frame\""))?;
        let kept = self.images[1].borrow_mut().remove(&name).filter(|kept| kept.image == *image);
        let is_new = kept.is_none();
        let target = kept.map_or_else(|| Target::new(image).map(Rc::new), Ok)?;
        if is_new || name == WORLD {
            target.bind([0; 4], true);
        }
        self.images[0].borrow_mut().insert(name, target);
        Ok(is_new)
    }

    fn describe(&self, name: RStr<'_>) -> Result<Image> {
        Ok(self.declared(&name, false)?.image)
    }

    fn set(&self, name: RStr<'_>, value: RSlice<'_, [f32; 4]>) -> Result {
        self.numbers.borrow_mut().insert(Name::new(&name), value.to_vec());
        Ok(())
    }

    fn draw_meshes(&self, job: &Job, scene: &SceneList<'_>) -> Result {
        self.begin(job)?;
        MeshDrawing::new(self, job, scene).draw()
    }

    fn draw_sprites(&self, job: &Job, scene: &SceneList<'_>) -> Result {
        self.begin(job)?;
        [Layer::WORLD, Layer::OVERLAY].into_iter().try_for_each(|layer| draw_sprites(self, job, scene, layer))
    }

    fn draw_triangles(&self, job: &Job, camera: &Camera, triangles: &Triangles<'_>) -> Result {
        let Triangles { vertices, indices, pictures, layer } = *triangles;
        if indices.iter().max().is_some_and(|&last| last as usize >= vertices.len()) {
            return Err(Error::new("a triangle has a corner that is not among the vertices"));
        }
        self.begin(job)?;
        let program = self.program(job, [])?;
        program.set(const { Name::new("projection") }, &Self::enter(camera, layer));
        for (unit, picture) in (0..).zip(pictures) {
            program.sample(&format!("picture{unit}"), unit).then(|| self.textures.bind(picture));
        }
        call!(BindVertexArray(self.arrays[2].0); Enable(gl::CULL_FACE));
        self.buffers[1].fill(gl::ARRAY_BUFFER, &vertices, gl::STREAM_DRAW);
        self.buffers[2].fill(gl::ELEMENT_ARRAY_BUFFER, &indices, gl::STREAM_DRAW);
        opengl::attributes(0, size_of::<[f32; 4]>(), 0, 0, &[(4, gl::FLOAT)]);
        call!(DrawElements(gl::TRIANGLES, indices.len() as i32, gl::UNSIGNED_INT, std::ptr::null()));
        self.count(indices.len() / 3);
        Ok(())
    }

    fn set_texture(&self, name: Name, width: u32, pixels: RVec<[u8; 4]>) -> Result {
        from_pixels(width, pixels.into_vec()).map(|picture| self.textures.keep(name, picture))
    }

    fn draw_screen(&self, job: &Job) -> Result {
        self.begin(job)?;
        self.program(job, [])?;
        opengl::set_blend(if job.flags.has(JobFlags::ADDS) { Blend::ADD } else { Blend::OPAQUE });
        call!(BindVertexArray(self.arrays[1].0));
        self.draw_flat(0, 3);
        Ok(())
    }

    fn copy(&self, from: RStr<'_>, to: RStr<'_>) -> Result {
        let (from, to) = (self.declared(&from, false)?, self.declared(&to, true)?);
        opengl::reset();
        from.copy_to(Some(&to));
        Ok(())
    }
}
