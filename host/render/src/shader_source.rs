//! A shader's text with what it includes, and the way back from a driver's complaint to a file and a line.

use crate::{Resources, opengl::BuildFailure};
use sortie_files::{LARGEST_TEXT, sources};
use sortie_sdk::{abi::data::Span, prelude::*};
use std::collections::BTreeSet;

/// The most files that one shader is made of, counting each time that one is included.
const MOST_FILES: usize = 64;

/// The base renderer's shaders, which need no files. A file of the same name replaces one.
pub const BUILT_IN: [(&str, &str); 7] = [
    ("air.glsl", include_str!("../shaders/air.glsl")),
    ("flat.glsl", include_str!("../shaders/flat.glsl")),
    ("fog.glsl", include_str!("../shaders/fog.glsl")),
    ("material.glsl", include_str!("../shaders/material.glsl")),
    ("mesh.glsl", include_str!("../shaders/mesh.glsl")),
    ("mesh_inputs.glsl", include_str!("../shaders/mesh_inputs.glsl")),
    ("screen.glsl", include_str!("../shaders/screen.glsl")),
];

fn built_in(path: &str) -> Option<&'static str> {
    let wanted = path.strip_prefix("shaders/")?;
    BUILT_IN.into_iter().find(|(name, _)| *name == wanted).map(|(_, text)| text)
}

#[derive(PartialEq)]
struct ShaderFile {
    /// Its path in the tree.
    path: String,
    /// What messages call it.
    title: String,
    text: String,
}

impl ShaderFile {
    fn read(resources: &dyn Resources, path: &str) -> Result<Self> {
        if let Some(text) = built_in(path)
            && !resources.tree().exists(path)?
        {
            return Ok(Self { path: path.into(), title: path.into(), text: text.into() });
        }
        let file = resources.tree().read(path, LARGEST_TEXT)?;
        Ok(Self { path: path.into(), text: file.text()?, title: file.name })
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

/// The names and numbers in a line, up to any comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split("//").next().unwrap_or_default();
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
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
        Self::read_path(resources, &format!("shaders/{name}"))
    }

    /// Reads any file of the tree, and what that includes from `shaders/`.
    pub fn read_path(resources: &dyn Resources, path: &str) -> Result<Self> {
        let mut source = Self::default();
        source.append_file(resources, path)?;
        Ok(source)
    }

    fn append_file(&mut self, resources: &dyn Resources, path: &str) -> Result {
        let file = self.files.len();
        if file == MOST_FILES {
            let problem = Error::new(format_args!("a shader includes over {MOST_FILES} files"));
            return Err(problem.help("does one include itself?"));
        }
        self.files.push(ShaderFile::read(resources, path)?);

        let text = self.files[file].text.clone();
        let mut start = 0;
        for line in text.split('\n') {
            let origin = LineOrigin { file, start, end: start + line.len() };
            if let Some(included) = included_name(line) {
                self.append_file(resources, &format!("shaders/{included}"))
                    .map_err(|error| error.at(self.span(origin)))?;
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

    pub fn includes(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path.eq_ignore_ascii_case(path))
    }

    /// Whether it is a whole shader, and not only a file for others to include.
    pub fn has_main(&self) -> bool {
        // The vertex stage's `main` in `screen.glsl` does not make that a whole shader.
        let own_files = self.files.iter().filter(|file| file.path != "shaders/screen.glsl");
        own_files.flat_map(|file| file.text.lines()).any(|line| words(line).take(2).eq(["void", "main"]))
    }

    /// The names that it tests with `#ifdef` or `defined`, but for those of its stages.
    pub fn tested_names(&self) -> Vec<String> {
        let mut names = BTreeSet::new();
        for line in self.text.lines().filter(|line| line.trim_start().starts_with('#')) {
            for (word, next) in words(line).zip(words(line).skip(1)) {
                if matches!(word, "ifdef" | "defined") && !matches!(next, "VERTEX" | "FRAGMENT") {
                    names.insert(next.to_owned());
                }
            }
        }
        names.into_iter().collect()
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
