//! A shader's text with what it includes, and the way back from a driver's complaint to a file and a line.

use crate::{Resources, opengl::BuildFailure};
use sortie_files::{LARGEST_TEXT, sources};
use sortie_sdk::{abi::data::Span, prelude::*};

/// The most files that one shader is made of, counting each time that one is included.
const MOST_FILES: usize = 64;

/// The base renderer's shaders, which need no files. A file of the same name replaces one.
fn built_in(name: &str) -> Option<&'static str> {
    match name {
        "air.glsl" => Some(include_str!("../shaders/air.glsl")),
        "flat.glsl" => Some(include_str!("../shaders/flat.glsl")),
        "mesh.glsl" => Some(include_str!("../shaders/mesh.glsl")),
        "mesh_inputs.glsl" => Some(include_str!("../shaders/mesh_inputs.glsl")),
        "screen.glsl" => Some(include_str!("../shaders/screen.glsl")),
        _ => None,
    }
}

#[derive(PartialEq)]
struct ShaderFile {
    /// What messages call it.
    title: String,
    text: String,
}

impl ShaderFile {
    fn read(resources: &dyn Resources, name: &str) -> Result<Self> {
        let path = format!("shaders/{name}");
        if let Some(text) = built_in(name)
            && !resources.tree().exists(&path)?
        {
            return Ok(Self { title: path, text: text.into() });
        }
        let file = resources.tree().read(&path, LARGEST_TEXT)?;
        Ok(Self { text: file.text()?, title: file.name })
    }
}

/// Where a line came from.
#[derive(Clone, Copy, PartialEq)]
struct LineOrigin {
    /// An index into the files.
    file: usize,
    /// In bytes from the start of that file.
    start: usize,
    end: usize,
}

#[derive(Default, PartialEq)]
pub struct ShaderSource {
    /// Each `#include` has been replaced by its file.
    text: String,
    /// One for each line of that text.
    origins: Vec<LineOrigin>,
    files: Vec<ShaderFile>,
}

/// The name in a line such as `#include "screen.glsl"`.
fn included_name(line: &str) -> Option<&str> {
    line.trim().strip_prefix("#include")?.split('"').nth(1)
}

/// What goes before the text of one stage.
fn preamble(stage: &str, defines: &[String]) -> String {
    let mut text = String::from("#version 330 core\n");
    for define in defines {
        text += &format!("#define {define}\n");
    }
    text + &format!("#define {stage}\n")
}

/// The first error in a driver's log.
#[derive(Debug, PartialEq)]
struct Complaint<'a> {
    /// It counts from 1.
    line: Option<usize>,
    cause: &'a str,
}

impl<'a> Complaint<'a> {
    /// OpenGL gives these only as text. Drivers start each with `0:LINE` or `0(LINE)`.
    fn find(log: &'a str) -> Self {
        let entry = log.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(log);
        let mut numbers = entry.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let line = numbers.nth(1).and_then(|digits| digits.parse().ok());
        let cause = match entry.split_once("error") {
            Some((_, cause)) => cause.trim_start_matches([':', ' ']),
            None => entry,
        };
        Self { line, cause }
    }
}

impl ShaderSource {
    /// Reads `shaders/NAME`, and what that includes.
    pub fn read(resources: &dyn Resources, name: &str) -> Result<Self> {
        let mut source = Self::default();
        source.append_file(resources, name)?;
        Ok(source)
    }

    fn append_file(&mut self, resources: &dyn Resources, name: &str) -> Result {
        let file = self.files.len();
        if file == MOST_FILES {
            let problem = Error::new(format_args!("a shader includes over {MOST_FILES} files"));
            return Err(problem.help("does one include itself?"));
        }
        self.files.push(ShaderFile::read(resources, name)?);

        let text = self.files[file].text.clone();
        let mut start = 0;
        for line in text.split('\n') {
            let origin = LineOrigin { file, start, end: start + line.len() };
            if let Some(included) = included_name(line) {
                self.append_file(resources, included).map_err(|error| error.at(self.span(origin)))?;
            } else {
                self.text.push_str(line);
                self.text.push('\n');
                self.origins.push(origin);
            }
            start = origin.end + 1;
        }
        Ok(())
    }

    fn span(&self, origin: LineOrigin) -> Span {
        let file = &self.files[origin.file];
        Span { source: sources::add(&file.title, &file.text), start: origin.start as u32, end: origin.end as u32 }
    }

    /// The whole text of the stage `VERTEX` or `FRAGMENT`.
    pub fn stage(&self, stage: &str, defines: &[String]) -> String {
        preamble(stage, defines) + &self.text
    }

    /// An error that points at the line that the driver complains of, or else at the first.
    pub fn explain(&self, failure: &BuildFailure, defines: &[String]) -> Error {
        let complaint = match failure {
            BuildFailure::Compiling { log } => Complaint::find(log),
            BuildFailure::Linking { log } => Complaint { line: None, ..Complaint::find(log) },
        };
        let first_line = preamble("", defines).lines().count() + 1;
        let index = complaint.line.and_then(|line| line.checked_sub(first_line));
        let origin = index.and_then(|index| self.origins.get(index)).or(self.origins.first());

        let error = Error::new(format_args!("a shader does not compile: {}", complaint.cause));
        match origin {
            Some(&origin) => error.at(self.span(origin)),
            None => error,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_of_the_first_error_is_found_in_mesas_nvidias_and_amds_logs() {
        let mesa = "0:3(1): warning: unused\n0:12(5): error: `x' undeclared\n0:14(1): error: later";
        assert_eq!(Complaint::find(mesa), Complaint { line: Some(12), cause: "`x' undeclared" });
        assert_eq!(Complaint::find("0(12) : error C1008: undefined variable \"x\"").line, Some(12));
        assert_eq!(Complaint::find("ERROR: 0:12: 'x' : undeclared identifier").line, Some(12));
    }

    #[test]
    fn an_include_may_be_indented_and_commented_but_not_commented_out() {
        assert_eq!(included_name("  #include \"air.glsl\" // haze"), Some("air.glsl"));
        assert_eq!(included_name("// #include \"air.glsl\""), None);
    }
}
