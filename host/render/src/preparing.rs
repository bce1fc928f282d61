//! Compiles shaders and reads maps before they are first drawn with, so that no frame of a flight waits for one.

use crate::{features::Features, meshes::ModelMeshes, renderer::Renderer};
use sortie_sdk::{
    prelude::*,
    render::{Job, JobFlags},
};
use std::collections::BTreeSet;

/// What decides which programs a job of meshes needs, besides the meshes.
#[derive(PartialEq, Eq, Hash)]
pub struct MeshJob {
    shader: String,
    defines: Vec<String>,
    is_shapes_only: bool,
}

impl Renderer {
    /// Compiles the program of a job that is not drawn yet.
    pub(crate) fn prepare(&self, job: &Job) -> Result {
        if self.prepares {
            self.program(job, &[])?;
        }
        Ok(())
    }

    /// Compiles a job's program for each surface of each model, whether or not it is in view.
    pub(crate) fn prepare_meshes(&self, job: &Job) {
        let is_shapes_only = job.flags.has(JobFlags::SHAPES);
        let key = MeshJob { shader: job.shader.to_string(), defines: self.defines(job, &[]), is_shapes_only };
        if !self.prepares || !self.prepared.borrow_mut().insert(key) {
            return;
        }
        let models = self.models.borrow();
        let surfaces = || models.values().flatten().flat_map(ModelMeshes::all_surfaces);
        let wanted: BTreeSet<Features> = surfaces().map(Features::of).chain(Features::usual()).collect();

        let mut reads_normal_maps = false;
        let mut reads_finish_maps = false;
        for features in wanted {
            let features = if is_shapes_only { features.for_shape() } else { features };
            // Any ship may be cut by a cloak, and any door by its doorway.
            for is_clipped in [false, true] {
                // One that fails is reported if it is ever drawn with, as it would be without this.
                let Ok(program) = self.program(job, &Features { is_clipped, ..features }.defines()) else { continue };
                reads_normal_maps |= program.has_uniform(Name::new("normal_map"));
                reads_finish_maps |= program.has_uniform(Name::new("finish_map"));
            }
        }
        if reads_normal_maps {
            self.textures.load(surfaces().map(|surface| surface.maps.normal));
        }
        if reads_finish_maps {
            self.textures.load(surfaces().map(|surface| surface.maps.finish));
        }
    }
}
