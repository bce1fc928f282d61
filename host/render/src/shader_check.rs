//! Finds the faults in a shader's file, for `sortie check`.

use crate::{
    Output, Resources,
    opengl::Program,
    shader_source::{BUILT_IN, ShaderSource},
};
use sortie_sdk::prelude::*;
use std::collections::BTreeSet;

/// Follows a file's includes, and with an output compiles it. One that has no `main` is compiled as a part of each
/// shader that includes it.
pub fn check_shader(resources: &dyn Resources, output: Option<&Output>, path: &str) -> Result {
    let source = ShaderSource::read_path(resources, path)?;
    let Some(output) = output else { return Ok(()) };
    if source.has_main() {
        return compile_variants(output, &source);
    }
    let mut paths: BTreeSet<String> = resources.tree().list("shaders")?.into_iter().collect();
    paths.extend(BUILT_IN.map(|(name, _)| format!("shaders/{name}")));
    for other in paths {
        // One that cannot be read has a fault of its own, which is found when it is checked.
        if let Ok(whole) = ShaderSource::read_path(resources, &other)
            && whole.has_main()
            && whole.includes(path)
        {
            compile_variants(output, &whole)?;
        }
    }
    Ok(())
}

/// Compiles it with none of the names that it tests defined, and then with all of them.
fn compile_variants(output: &Output, source: &ShaderSource) -> Result {
    let compile = |defines: &[String]| {
        Program::new(&output.gl, &source.stage("VERTEX", defines), &source.stage("FRAGMENT", defines))
            .map_err(|failure| source.explain(&failure, defines))
    };
    compile(&[])?;
    let names = source.tested_names();
    if compile(&names).is_err() {
        // Some may not be meant to go together, so it is only a fault if one fails alone.
        for name in names {
            compile(&[name])?;
        }
    }
    Ok(())
}
