//! Draws a scene's meshes, and the sprites of its background.

use crate::{
    features::Features,
    fog::{FOG, Fog},
    lighting::mask_as_float,
    mesh_groups::{Group, Groups, is_translucent},
    meshes::{MAP_UNITS, Surface},
    opengl::Program,
    projection::{PROJECTION, Projection, begin_layer},
    renderer::Renderer,
    sprite_drawing::draw_sprites,
};
use sortie_sdk::{
    abi::host::model::Finish,
    paint::{Blend, Layer, MeshDraw, MeshFlags},
    prelude::*,
    render::{
        self, Job, JobFlags, SceneList,
        material::{MaterialExtras, Sampling},
    },
};
use std::rc::Rc;

// The uniforms of `mesh_inputs.glsl` and `material.glsl`.
const SURFACE: Name = Name::new("surface");
const MATERIAL: Name = Name::new("material");
const LIGHTS: Name = Name::new("lights");
const CLIP: Name = Name::new("clip");
const PICTURE: Name = Name::new("picture");
const LIGHT_MAP: Name = Name::new("light_map");
const NORMAL_MAP: Name = Name::new("normal_map");
const FINISH_MAP: Name = Name::new("finish_map");

/// Which of a layer's surfaces are being drawn.
#[derive(Clone, Copy, PartialEq)]
enum Surfaces {
    Opaque,
    Blended,
}

struct BoundProgram {
    features: Features,
    program: Rc<Program>,
}

pub fn draw_meshes(renderer: &Renderer, job: &Job, scene: &SceneList<'_>) -> Result {
    let models = renderer.models.borrow();
    let Groups { groups, instances } = Groups::new(scene, &models, job.most_lights);
    renderer.instances.borrow_mut().fill(&instances)?;
    let draw =
        |layer: Layer, surfaces: Surfaces| LayerDrawing::begin(renderer, job, scene, layer).draw(&groups, surfaces);

    // Each layer has its own band of depth, so the nearest can go first and hide the others' pixels.
    draw(Layer::OVERLAY, Surfaces::Opaque)?;
    draw(Layer::WORLD, Surfaces::Opaque)?;
    if job.flags.has(JobFlags::SHAPES) {
        return Ok(());
    }
    renderer.gl.set_depth_writing(false);
    draw(Layer::BACKGROUND, Surfaces::Opaque)?;
    draw(Layer::BACKGROUND, Surfaces::Blended)?;
    draw_sprites(renderer, &render::job("", "flat.glsl", &[]), scene, Layer::BACKGROUND)?;
    draw(Layer::WORLD, Surfaces::Blended)?;
    draw(Layer::OVERLAY, Surfaces::Blended)
}

fn blend_of(mesh: &MeshDraw, surface: &Surface) -> Blend {
    if mesh.flags.has(MeshFlags::GLOWING) {
        Blend::ADD
    } else if surface.material.blend == Blend::OPAQUE && is_translucent(mesh) {
        Blend::ALPHA
    } else {
        surface.material.blend
    }
}

/// One sweep over a layer's groups.
struct LayerDrawing<'a> {
    renderer: &'a Renderer,
    job: &'a Job,
    layer: Layer,
    projection: Projection,
    fog: Option<Fog>,
    /// Whether only shapes are wanted, with no materials, as for a shadow.
    is_shapes_only: bool,
    bound: Option<BoundProgram>,
    /// How each of the maps' units is reading.
    samplings: [Sampling; 4],
}

impl<'a> LayerDrawing<'a> {
    fn begin(renderer: &'a Renderer, job: &'a Job, scene: &SceneList<'_>, layer: Layer) -> Self {
        let projection = begin_layer(&renderer.gl, &scene.camera, layer);
        let fog = Fog::of(scene);
        let is_shapes_only = job.flags.has(JobFlags::SHAPES);
        Self { renderer, job, layer, projection, fog, is_shapes_only, bound: None, samplings: Default::default() }
    }

    /// Draws opaque surfaces from near to far, and blended ones from far to near. The background keeps its order.
    fn draw(mut self, all_groups: &[Group], surfaces: Surfaces) -> Result {
        let mut groups: Vec<&Group> = all_groups.iter().filter(|group| group.mesh.layer == self.layer).collect();
        if surfaces == Surfaces::Blended && self.layer != Layer::BACKGROUND {
            groups.reverse();
        }
        for group in groups {
            self.draw_group(group, surfaces)?;
        }
        self.renderer.gl.set_box_clipping(false);
        self.renderer.gl.set_wireframe(false);
        self.renderer.reset_sampling(self.job);
        Ok(())
    }

    fn draw_group(&mut self, group: &Group, wanted: Surfaces) -> Result {
        let mesh = group.mesh;
        let is_wanted = |surface: &&Surface| (blend_of(mesh, surface) == Blend::OPAQUE) == (wanted == Surfaces::Opaque);
        let surfaces: Vec<&Surface> = group.model.surfaces(mesh.part, mesh.level).iter().filter(is_wanted).collect();
        // Shapes have no materials but their masks, so neighbours with none are drawn as one.
        let is_shapes_only = self.is_shapes_only;
        let is_bare = |surface: &Surface| is_shapes_only && surface.extras.cutoff.is_none();
        for run in surfaces.chunk_by(|one, next| is_bare(one) && is_bare(next) && one.indices.end == next.indices.start)
        {
            let first = run[0];
            let indices = first.indices.start..run[run.len() - 1].indices.end;
            self.set_up_shader(group, first)?;
            self.set_up_state(mesh, first);
            self.renderer.count_draw(indices.len() / 3 * group.instances.len());
            group.model.triangles.draw(indices, &self.renderer.instances.borrow(), group.instances.clone())?;
        }
        Ok(())
    }

    /// The program for some features, which is bound if it is not already.
    fn bind_program(&mut self, features: Features) -> Result<Rc<Program>> {
        if let Some(bound) = &self.bound
            && bound.features == features
        {
            return Ok(bound.program.clone());
        }
        let program = self.renderer.bind_program(self.job, &features.defines())?;
        program.set_vectors(PROJECTION, &self.projection);
        self.bound = Some(BoundProgram { features, program: program.clone() });
        Ok(program)
    }

    /// Binds a surface's program and pictures, and sets its uniforms.
    fn set_up_shader(&mut self, group: &Group, surface: &Surface) -> Result {
        let mesh = group.mesh;
        let mut features = if mesh.flags.has(MeshFlags::GLOWING) { Features::default() } else { Features::of(surface) };
        features.is_clipped = mesh.flags.has(MeshFlags::CLIPPED);
        if mesh.flags.has(MeshFlags::BURNT_OUT) {
            features.has_light_map = false;
            features.is_emissive = false;
            features.is_lit = !mesh.flags.has(MeshFlags::GLOWING);
        }
        if self.is_shapes_only {
            features = features.for_shape();
        }
        let program = self.bind_program(features)?;

        program.set_vectors(MATERIAL, &material_uniform(&surface.extras));
        program.set_vectors(SURFACE, &surface_uniform(group, surface));
        program.set_vectors(LIGHTS, &group.lights.uniform);
        program.set_vectors(CLIP, &mesh.clip.map(|[x, y, z]| [x, y, z, 0.0]));
        if let Some(fog) = &self.fog {
            let radius = group.model.largest_radius() * mesh.scale;
            program.set_vectors(FOG, &fog.uniform(radius, blend_of(mesh, surface)));
        }
        let pictures = [
            (PICTURE, surface.maps.picture, features.has_picture),
            (LIGHT_MAP, surface.maps.light, features.has_light_map),
            (NORMAL_MAP, surface.maps.normal, features.has_normal_map),
            (FINISH_MAP, surface.maps.finish, features.has_finish_map),
        ];
        for (unit, (sampler, picture, is_used)) in MAP_UNITS.zip(pictures) {
            self.renderer.bind_picture(&program, sampler, unit, if is_used { picture } else { Name::NONE });
            self.set_sampling(unit, surface.extras.mappings[unit as usize].sampling);
        }
        Ok(())
    }

    fn set_sampling(&mut self, unit: u32, sampling: Sampling) {
        if self.samplings[unit as usize] != sampling {
            self.samplings[unit as usize] = sampling;
            self.renderer.textures.set_sampling(unit, sampling, self.job.flags.has(JobFlags::FINE_TEXTURES));
        }
    }

    fn set_up_state(&self, mesh: &MeshDraw, surface: &Surface) {
        let gl = &self.renderer.gl;
        let finish = surface.material.finish;
        self.renderer.set_blend(blend_of(mesh, surface));
        let is_two_sided = finish.has(Finish::TWO_SIDED) || mesh.flags.has(MeshFlags::BURNT_OUT);
        gl.set_culling(!self.is_shapes_only && !is_two_sided);
        gl.set_box_clipping(mesh.flags.has(MeshFlags::CLIPPED));
        gl.set_wireframe(finish.has(Finish::LINES));
    }
}

/// The shader's `surface`: the material's colour, its finish, and how it is lit.
fn surface_uniform(group: &Group, surface: &Surface) -> [[f32; 4]; 3] {
    let mesh = group.mesh;
    let material = surface.material;
    let roughness = 1.0 - material.gloss;
    let has_highlight = material.finish.has(Finish::HIGHLIGHT);
    let is_glowing = mesh.flags.has(MeshFlags::GLOWING);
    let has_baked_lamps = !mesh.flags.has(MeshFlags::LIVE_LAMPS);
    [
        material.colour,
        [roughness, material.metal, has_highlight.into(), is_glowing.into()],
        [group.lights.count as f32, mask_as_float(mesh.light_mask), has_baked_lamps.into(), mesh.layer.0 as f32],
    ]
}

/// The shader's `material`: its emission and its cutoff, and the scale of its bumps.
fn material_uniform(extras: &MaterialExtras) -> [[f32; 4]; 2] {
    let [red, green, blue] = extras.emission.unwrap_or_default();
    [[red, green, blue, extras.cutoff.unwrap_or_default()], [extras.bump_scale.unwrap_or(1.0), 0.0, 0.0, 0.0]]
}
