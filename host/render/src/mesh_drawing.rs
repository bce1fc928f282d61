//! Draws a scene's meshes, with one call for all the instances of each surface.

use crate::{
    lighting::{Lights, MOST_LIGHTS},
    meshes::Run,
    opengl::{self, call},
    renderer::Renderer,
    shaders::Program,
    sprite_drawing::{draw_sprites, frame_of},
};
use sortie_sdk::{
    abi::host::model::Finish,
    paint::{Blend, Layer, MeshDraw, MeshFlags},
    prelude::*,
    render::{self, Job, JobFlags, SceneList},
};
use std::rc::Rc;

/// Three rows of a matrix into the camera's frame, and a tint.
type Instance = [[f32; 4]; 4];

/// A material's samplers, and what is defined for a shader if it has that picture.
const MAPS: [(&str, &str); 4] =
    [("picture", "PICTURE"), ("light_map", "LIGHT_MAP"), ("normal_map", "NORMAL_MAP"), ("finish_map", "FINISH_MAP")];

/// Instances of one mesh that are drawn alike.
struct Group<'a> {
    draw: &'a MeshDraw,
    first: usize,
    count: usize,
    depth: f32,
    /// The ambient light, and then a place and a colour for each other.
    lights: Vec<[f32; 4]>,
}

pub struct MeshDrawing<'a> {
    renderer: &'a Renderer,
    job: &'a Job,
    scene: &'a SceneList<'a>,
    /// The nearest first.
    groups: Vec<Group<'a>>,
    /// The program that is bound, by the features that it was made for.
    bound: Option<([bool; 6], Rc<Program>)>,
}

impl<'a> MeshDrawing<'a> {
    pub fn new(renderer: &'a Renderer, job: &'a Job, scene: &'a SceneList<'a>) -> Self {
        let (lights, models) =
            (Lights::new(&scene.lights, &frame_of(&scene.camera, Layer::WORLD)), renderer.models.borrow());
        let key = |draw: &MeshDraw| {
            (draw.layer, draw.light_mask, draw.flags, draw.model, draw.part, draw.level, draw.tint[3] < 1.0)
        };
        let mut draws: Vec<&MeshDraw> = scene
            .meshes
            .iter()
            .filter(|draw| !draw.flags.has(MeshFlags::UNSEEN) && models.contains_key(&draw.model))
            .collect();
        draws.sort_by_key(|draw| (draw.layer != Layer::BACKGROUND).then(|| key(draw)));
        let (mut instances, mut groups) = (Vec::<Instance>::with_capacity(draws.len()), Vec::new());
        for alike in draws.chunk_by(|one, other| key(one) == key(other) && one.clip == other.clip) {
            let (first, draw, frame) = (instances.len(), alike[0], frame_of(&scene.camera, alike[0].layer));
            instances.extend(alike.iter().map(|draw| {
                let [x, y, z] =
                    render::rows(&(frame * draw.pose.na()).to_matrix().prepend_scaling(f64::from(draw.scale)));
                [x, y, z, draw.tint]
            }));
            instances[first..].sort_by(|one, other| one[2][3].total_cmp(&other[2][3]));
            let depth = if draw.layer == Layer::BACKGROUND { f32::MAX } else { instances[first][2][3] };
            let radius = models[&draw.model].radii.get(draw.part as usize).unwrap_or(&0.0)
                * alike.iter().fold(0.0, |most, draw| draw.scale.max(most));
            let places = instances[first..].iter().map(|rows| [rows[0][3], rows[1][3], rows[2][3]]);
            let lights = lights.reaching(draw.light_mask, places, radius, (job.most_lights as usize).min(MOST_LIGHTS));
            groups.push(Group { draw, first, count: alike.len(), depth, lights });
        }
        groups.sort_by(|one, other| one.depth.total_cmp(&other.depth));
        renderer.buffers[0].fill(gl::ARRAY_BUFFER, &instances, gl::STREAM_DRAW);
        Self { renderer, job, scene, groups, bound: None }
    }

    pub fn draw(mut self) -> Result {
        // Each layer has its own band of depth, so the nearest can go first and hide the others' pixels.
        [Layer::OVERLAY, Layer::WORLD].into_iter().try_for_each(|layer| self.layer(layer, true))?;
        if self.job.flags.has(JobFlags::SHAPES) {
            return Ok(());
        }
        call!(DepthMask(gl::FALSE));
        [true, false].into_iter().try_for_each(|opaque| self.layer(Layer::BACKGROUND, opaque))?;
        draw_sprites(self.renderer, &render::job("", "flat.glsl", &[]), self.scene, Layer::BACKGROUND)?;
        [Layer::WORLD, Layer::OVERLAY].into_iter().try_for_each(|layer| self.layer(layer, false))
    }

    /// Draws a layer's opaque surfaces from near to far, or its blended ones from far to near.
    fn layer(&mut self, layer: Layer, opaque: bool) -> Result {
        let (projection, models, groups) = (
            Renderer::enter(&self.scene.camera, layer),
            self.renderer.models.borrow(),
            std::mem::take(&mut self.groups),
        );
        let mut own: Vec<&Group> = groups.iter().filter(|group| group.draw.layer == layer).collect();
        if !opaque && layer != Layer::BACKGROUND {
            own.reverse();
        }
        self.bound = None;
        for group in own {
            let (draw, meshes) = (group.draw, &models[&group.draw.model]);
            let blend = |run: &Run| match run.material.blend {
                _ if draw.flags.has(MeshFlags::GLOWING) => Blend::ADD,
                Blend::OPAQUE if draw.tint[3] < 1.0 => Blend::ALPHA,
                blend => blend,
            };
            let runs = meshes.runs.get(draw.part as usize).and_then(|levels| levels.get(draw.level as usize));
            let runs: Vec<&Run> =
                runs.into_iter().flatten().filter(|run| (blend(run) == Blend::OPAQUE) == opaque).collect();
            // Shapes have no materials, so neighbours are drawn as one.
            let are_one =
                |one: &&Run, other: &&Run| self.job.flags.has(JobFlags::SHAPES) && one.first + one.count == other.first;
            for runs in runs.chunk_by(are_one).collect::<Vec<_>>() {
                call!(BindVertexArray(meshes.array.0); BindBuffer(gl::ARRAY_BUFFER, self.renderer.buffers[0].0));
                opengl::attributes(
                    6,
                    size_of::<Instance>(),
                    group.first * size_of::<Instance>(),
                    1,
                    &[(4, gl::FLOAT); 4],
                );
                opengl::set_blend(blend(runs[0]));
                self.prepare(group, runs[0], &projection)?;
                let (first, count) =
                    (runs[0].first * size_of::<u32>(), runs.iter().map(|run| run.count).sum::<usize>());
                call!(DrawElementsInstanced(
                    gl::TRIANGLES,
                    count as i32,
                    gl::UNSIGNED_INT,
                    std::ptr::without_provenance(first),
                    group.count as i32
                ));
                self.renderer.count(count / 3 * group.count);
            }
        }
        (0..6).for_each(|plane| opengl::set(gl::CLIP_DISTANCE0 + plane, false));
        call!(PolygonMode(gl::FRONT_AND_BACK, gl::FILL));
        self.groups = groups;
        Ok(())
    }

    /// Binds a surface's program and pictures, and sets its numbers.
    fn prepare(&mut self, group: &Group, run: &Run, projection: &[[f32; 4]; 4]) -> Result {
        let (draw, material, is_shape) = (group.draw, run.material, self.job.flags.has(JobFlags::SHAPES));
        let (is_glowing, is_clipped) = (draw.flags.has(MeshFlags::GLOWING), draw.flags.has(MeshFlags::CLIPPED));
        let maps = if is_shape || is_glowing { [Name::NONE; 4] } else { run.maps };
        let (is_lit, [a, b, c, d]) =
            (!is_shape && !is_glowing && !material.finish.has(Finish::UNLIT), maps.map(|map| map != Name::NONE));
        let features = [a, b, c, d, is_lit, is_clipped];
        let program = match self.bound.take().filter(|(bound, _)| *bound == features) {
            Some((_, program)) => program,
            None => {
                let names = MAPS
                    .map(|(_, name)| name)
                    .into_iter()
                    .chain(["LIT", "CLIPPED"])
                    .zip(features)
                    .filter(|(_, is_on)| *is_on);
                let program = self.renderer.program(self.job, names.map(|(name, _)| name.into()))?;
                program.set(const { Name::new("projection") }, projection);
                program
            }
        };
        let is_baked = !draw.flags.has(MeshFlags::LIVE_LAMPS);
        let finish =
            [1.0 - material.gloss, material.metal, material.finish.has(Finish::HIGHLIGHT).into(), is_glowing.into()];
        let lighting =
            [(group.lights.len() / 2) as f32, (draw.light_mask & 0xffff) as f32, is_baked.into(), draw.layer.0 as f32];
        program.set(const { Name::new("surface") }, &[material.colour, finish, lighting]);
        program.set(const { Name::new("lights") }, &group.lights);
        program.set(const { Name::new("clip") }, &draw.clip.map(|[x, y, z]| [x, y, z, 0.0]));
        for (unit, ((sampler, _), map)) in (0..).zip(MAPS.into_iter().zip(maps)) {
            program.sample(sampler, unit).then(|| self.renderer.textures.bind(map));
        }
        opengl::set(gl::CULL_FACE, !is_shape && !material.finish.has(Finish::TWO_SIDED));
        (0..6).for_each(|plane| opengl::set(gl::CLIP_DISTANCE0 + plane, is_clipped));
        call!(PolygonMode(gl::FRONT_AND_BACK, if material.finish.has(Finish::LINES) { gl::LINE } else { gl::FILL }));
        self.bound = Some((features, program));
        Ok(())
    }
}
