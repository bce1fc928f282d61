//! Shaders from `shaders/`, built when first used and again when a file of theirs changes.

use crate::{Resources, opengl::call};
use gl::types::{GLint, GLuint};
use sortie_files::{LARGEST_TEXT, sources};
use sortie_sdk::{abi::data::Span, prelude::*};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    ffi::CString,
    rc::Rc,
    time::{Duration, Instant},
};

/// The base renderer's, which need no files. A file of the same name replaces one.
const BUILT_IN: [(&str, &str); 5] = [
    ("air.glsl", include_str!("air.glsl")),
    ("flat.glsl", include_str!("flat.glsl")),
    ("mesh.glsl", include_str!("mesh.glsl")),
    ("mesh_inputs.glsl", include_str!("mesh_inputs.glsl")),
    ("screen.glsl", include_str!("screen.glsl")),
];
/// The most files that one shader is made of, counting each time that one is included.
const MOST_FILES: usize = 64;
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

/// A shader's text with what it includes.
#[derive(Default, PartialEq)]
struct Listing {
    text: String,
    /// Each file's name and text.
    files: Vec<(String, String)>,
    /// For each line, its file and where in that it starts.
    lines: Vec<(usize, usize)>,
}

impl Listing {
    fn add(&mut self, resources: &dyn Resources, name: &str) -> Result {
        let (path, file) = (format!("shaders/{name}"), self.files.len());
        let (title, text) = match BUILT_IN.iter().find(|(known, _)| *known == name) {
            _ if file == MOST_FILES => {
                return Err(Error::new(format_args!("a shader includes over {MOST_FILES} files"))
                    .help("does one include itself?"));
            }
            Some((_, text)) if !resources.tree().exists(&path)? => (path, text.to_string()),
            _ => {
                let file = resources.tree().read(&path, LARGEST_TEXT)?;
                (file.name.clone(), file.text()?)
            }
        };
        self.files.push((title, text.clone()));
        let mut start = 0;
        for line in text.split('\n') {
            match line.trim().strip_prefix("#include").and_then(|rest| rest.split('"').nth(1)) {
                Some(other) => self.add(resources, other).map_err(|error| error.at(self.span((file, start))))?,
                None => {
                    self.text.extend([line, "\n"]);
                    self.lines.push((file, start));
                }
            }
            start += line.len() + 1;
        }
        Ok(())
    }

    fn span(&self, (file, start): (usize, usize)) -> Span {
        let (title, text) = &self.files[file];
        let length = text[start..].find('\n').unwrap_or(text.len() - start);
        Span { source: sources::add(title, text), start: start as u32, end: (start + length) as u32 }
    }

    /// Drivers start a complaint with `0:LINE` or `0(LINE)`.
    fn refusal(&self, log: &str, lines_before: usize) -> Error {
        let complaint = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(log);
        let line = complaint.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty()).nth(1);
        let place = line.and_then(|line| self.lines.get(line.parse::<usize>().ok()?.checked_sub(lines_before + 1)?));
        let cause = complaint.split_once("error").map_or(complaint, |(_, cause)| cause.trim_start_matches([':', ' ']));
        Error::new(format_args!("a shader does not compile: {cause}")).at(self.span(*place.unwrap_or(&self.lines[0])))
    }
}

pub struct Program {
    name: GLuint,
    uniforms: HashMap<Name, GLint>,
}

impl Program {
    fn new(listing: &Listing, defines: &[String]) -> Result<Self> {
        let mut program = Self { name: call!(CreateProgram()), uniforms: HashMap::new() };
        let (mut log, mut length, mut number) = (vec![0_u8; 4096], 0, 0);
        for (stage, word) in [(gl::VERTEX_SHADER, "VERTEX"), (gl::FRAGMENT_SHADER, "FRAGMENT")] {
            let head: String =
                defines.iter().map(String::as_str).chain([word]).map(|name| format!("#define {name}\n")).collect();
            let text = CString::new(format!("#version 330 core\n{head}{}", listing.text).replace('\0', " "))
                .map_err(Error::new)?;
            let shader = call!(CreateShader(stage));
            call! {
                ShaderSource(shader, 1, &text.as_ptr(), std::ptr::null()); CompileShader(shader);
                GetShaderiv(shader, gl::COMPILE_STATUS, &mut number);
                GetShaderInfoLog(shader, log.len() as i32, &mut length, log.as_mut_ptr().cast());
                AttachShader(program.name, shader); DeleteShader(shader);
            }
            if number == 0 {
                return Err(listing.refusal(&String::from_utf8_lossy(&log[..length as usize]), defines.len() + 2));
            }
        }
        call! {
            LinkProgram(program.name); GetProgramiv(program.name, gl::LINK_STATUS, &mut number);
            GetProgramInfoLog(program.name, log.len() as i32, &mut length, log.as_mut_ptr().cast());
        }
        if number == 0 {
            return Err(listing.refusal(&String::from_utf8_lossy(&log[..length as usize]), usize::MAX - 1));
        }
        call!(GetProgramiv(program.name, gl::ACTIVE_UNIFORMS, &mut number));
        for index in 0..number as u32 {
            call!(GetActiveUniformName(program.name, index, log.len() as i32, &mut length, log.as_mut_ptr().cast()));
            let name = String::from_utf8_lossy(&log[..length as usize]);
            program.uniforms.insert(
                Name::new(name.trim_end_matches("[0]")),
                call!(GetUniformLocation(program.name, log.as_ptr().cast())),
            );
        }
        Ok(program)
    }

    pub fn bind(&self) {
        call!(UseProgram(self.name));
    }

    pub fn has(&self, name: &str) -> bool {
        self.uniforms.contains_key(&Name::new(name))
    }

    /// Sets a `vec4`, or an array of them, if it has one of that name. It must be bound.
    pub fn set(&self, name: Name, vectors: &[[f32; 4]]) {
        self.uniforms.get(&name).inspect(|&&at| call!(Uniform4fv(at, vectors.len() as i32, vectors.as_ptr().cast())));
    }

    /// Has a sampler read a unit, and makes that the active one. Returns false if it has no such sampler.
    pub fn sample(&self, name: &str, unit: u32) -> bool {
        self.uniforms
            .get(&Name::new(name))
            .inspect(|&&at| call!(Uniform1i(at, unit as i32); ActiveTexture(gl::TEXTURE0 + unit)))
            .is_some()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        call!(DeleteProgram(self.name));
    }
}

/// The programs made from one file, by what is defined for each.
struct Family {
    /// The last listing that compiled, and the last that was read.
    good: Rc<Listing>,
    seen: Option<Rc<Listing>>,
    programs: HashMap<Vec<String>, Rc<Program>>,
}

pub struct Shaders {
    resources: Rc<dyn Resources>,
    families: RefCell<HashMap<String, Family>>,
    looked: Cell<Instant>,
}

impl Shaders {
    pub fn new(resources: &Rc<dyn Resources>) -> Self {
        Self { resources: resources.clone(), families: RefCell::default(), looked: Cell::new(Instant::now()) }
    }

    fn read(&self, name: &str) -> Result<Rc<Listing>> {
        let mut listing = Listing::default();
        listing.add(&*self.resources, name).map(|()| Rc::new(listing))
    }

    pub fn program(&self, name: &str, defines: Vec<String>) -> Result<Rc<Program>> {
        let mut families = self.families.borrow_mut();
        if !families.contains_key(name) {
            let good = self.read(name)?;
            families.insert(name.into(), Family { seen: Some(good.clone()), good, programs: HashMap::new() });
        }
        if let Some(program) = families[name].programs.get(&defines) {
            return Ok(program.clone());
        }
        let program = Rc::new(Program::new(&families[name].good, &defines)?);
        families.get_mut(name).map(|family| family.programs.insert(defines, program.clone()));
        Ok(program)
    }

    /// Builds again whatever has been saved. One that fails is a warning, and the last good one stays.
    pub fn reload(&self) {
        if self.looked.get().elapsed() < BETWEEN_LOOKS {
            return;
        }
        self.looked.set(Instant::now());
        for (name, family) in self.families.borrow_mut().iter_mut() {
            let listing = self.read(name);
            if std::mem::replace(&mut family.seen, listing.clone().ok()) == family.seen {
                continue;
            }
            let rebuild = |listing: Rc<Listing>| {
                let built = family
                    .programs
                    .keys()
                    .map(|defines| Ok((defines.clone(), Rc::new(Program::new(&listing, defines)?))));
                Ok((built.collect::<Result<_>>()?, listing.clone()))
            };
            match listing.and_then(rebuild) {
                Ok(built) => (family.programs, family.good) = built,
                Err(problem) => self.resources.warn(&problem.help("the last one that did is still in use.")),
            }
        }
    }
}
