//! Programs from `shaders/`, built when first asked for, and with `--dev` again when a file of theirs changes.

use crate::{
    Output, Resources,
    opengl::{Gl, Program},
    shader_source::ShaderSource,
};
use sortie_sdk::prelude::*;
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    time::{Duration, Instant},
};

const BETWEEN_CHECKS: Duration = Duration::from_millis(500);

/// The programs that have been made from one file.
struct Shader {
    /// The last source that compiled.
    source: Rc<ShaderSource>,
    /// What the files held when they were last checked, if they could be read. A fault is only warned of once.
    last_read: Option<Rc<ShaderSource>>,
    /// By what is defined for each.
    programs: HashMap<Vec<String>, Rc<Program>>,
}

/// Every program that has been compiled for a window, by its text. It outlasts a mission, so the next compiles none.
pub struct Compiler {
    gl: Gl,
    programs: RefCell<HashMap<String, Rc<Program>>>,
}

impl Compiler {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), programs: RefCell::default() }
    }

    fn build(&self, name: &str, source: &ShaderSource, defines: &[String]) -> Result<Rc<Program>> {
        let vertex_stage = source.stage("VERTEX", defines);
        if let Some(program) = self.programs.borrow().get(&vertex_stage) {
            return Ok(program.clone());
        }
        tracing::debug!("compiling the shader {name} with {defines:?}");
        let built = Program::new(&self.gl, &vertex_stage, &source.stage("FRAGMENT", defines));
        let program = Rc::new(built.map_err(|failure| source.explain(&failure, defines))?);
        self.programs.borrow_mut().insert(vertex_stage, program.clone());
        Ok(program)
    }
}

impl Shader {
    fn program(&mut self, compiler: &Compiler, name: &str, defines: Vec<String>) -> Result<Rc<Program>> {
        if let Some(program) = self.programs.get(&defines) {
            return Ok(program.clone());
        }
        let program = compiler.build(name, &self.source, &defines)?;
        self.programs.insert(defines, program.clone());
        Ok(program)
    }

    /// Builds all of its programs again, if its files have changed. If any fails, it keeps all of the old ones.
    fn reload(&mut self, compiler: &Compiler, name: &str, read: Result<Rc<ShaderSource>>) -> Result {
        if read.as_ref().ok() == self.last_read.as_ref() {
            return Ok(());
        }
        self.last_read = read.clone().ok();
        let source = read?;
        let mut programs = HashMap::new();
        for defines in self.programs.keys() {
            programs.insert(defines.clone(), compiler.build(name, &source, defines)?);
        }
        self.programs = programs;
        self.source = source;
        Ok(())
    }
}

pub struct Shaders {
    compiler: Rc<Compiler>,
    resources: Rc<dyn Resources>,
    /// By the name of the file.
    shaders: RefCell<HashMap<String, Shader>>,
    last_checked: Cell<Instant>,
}

impl Shaders {
    pub fn new(output: &Output, resources: &Rc<dyn Resources>) -> Self {
        Self {
            compiler: output.compiler.clone(),
            resources: resources.clone(),
            shaders: RefCell::default(),
            last_checked: Cell::new(Instant::now()),
        }
    }

    fn read(&self, name: &str) -> Result<Rc<ShaderSource>> {
        tracing::debug!("reading the shader {name}");
        ShaderSource::read(&*self.resources, name).map(Rc::new)
    }

    /// The program of `shaders/NAME`, with these names defined.
    pub fn program(&self, name: &str, defines: Vec<String>) -> Result<Rc<Program>> {
        let mut shaders = self.shaders.borrow_mut();
        if let Some(shader) = shaders.get_mut(name) {
            return shader.program(&self.compiler, name, defines);
        }
        let source = self.read(name)?;
        let shader = Shader { last_read: Some(source.clone()), source, programs: HashMap::new() };
        shaders.entry(name.into()).or_insert(shader).program(&self.compiler, name, defines)
    }

    /// With `--dev`, builds again whatever has been saved. One that fails is a warning, and the last good one stays.
    pub fn reload_changed(&self) {
        let is_watching = self.resources.tree().watcher.is_some();
        if !is_watching || self.last_checked.get().elapsed() < BETWEEN_CHECKS {
            return;
        }
        self.last_checked.set(Instant::now());
        for (name, shader) in self.shaders.borrow_mut().iter_mut() {
            if let Err(problem) = shader.reload(&self.compiler, name, self.read(name)) {
                self.resources.warn(&problem.help("the last one that did is still in use."));
            }
        }
    }
}
