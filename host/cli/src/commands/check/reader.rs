//! What reads each kind of file for a check.

use super::checker::Checker;
use sortie_files::report::in_context;
use sortie_host::{mission::Mission, problems::Problems};
use sortie_render::{FONT_ENDINGS, PICTURE_ENDINGS, TranslationTable};
use sortie_sdk::{
    abi::host::{files::Files, readers::ModelReaderRef, tools::CheckerRef},
    prelude::*,
};
use std::{collections::BTreeSet, path::Path};

/// The folder of translations.
pub const TEXT: &str = "text";

/// A file that is to be checked.
#[derive(Clone)]
pub struct Subject {
    /// Its path in the tree.
    pub path: String,
    /// The folder at the top of the tree that it is in, or that it is meant for.
    pub folder: String,
    /// The scope of its keys if it is TOML of a known kind, and otherwise its ending.
    pub kind: String,
}

/// A file's ending, in lower case.
pub fn ending_of(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Subject {
    /// The file at a path of the tree.
    pub fn in_tree(checker: &Checker, path: &str) -> Self {
        let (folder, _) = path.split_once('/').unwrap_or_default();
        let ending = ending_of(path);
        let kind = match checker.context.setup.schema.data_keys.kind_in(folder) {
            Some(kind) if ending == "toml" => kind.into(),
            _ => ending,
        };
        Self { path: path.into(), folder: folder.into(), kind }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// A plugin's `Checker`, which may change the world.
    Plugin,
    /// Only the keys that are declared for it.
    DeclaredKeys,
    Translation,
    Model,
    Picture,
    Font,
    Shader,
}

impl Reader {
    /// What reads a file before any inspector does.
    pub fn of(mission: &Mission, subject: &Subject) -> Option<Self> {
        let kind = subject.kind.as_str();
        // A file such as `a.ship` is not a ship type.
        let is_scope = mission.content.setup.schema.data_keys.has_scope(kind);
        if is_scope && kind == ending_of(&subject.path) {
            None
        } else if mission.registry.named::<CheckerRef>(kind).is_some() {
            Some(Self::Plugin)
        } else if is_scope {
            Some(Self::DeclaredKeys)
        } else if kind == "toml" && subject.folder == TEXT {
            Some(Self::Translation)
        } else if mission.registry.named::<ModelReaderRef>(kind).is_some() {
            Some(Self::Model)
        } else if PICTURE_ENDINGS.contains(&kind) {
            Some(Self::Picture)
        } else if FONT_ENDINGS.contains(&kind) {
            Some(Self::Font)
        } else if kind == "glsl" {
            Some(Self::Shader)
        } else {
            None
        }
    }

    /// The one folder in which the game looks for its files, if there is only one.
    pub fn own_folder(self) -> Option<&'static str> {
        match self {
            Self::Model => Some("models"),
            Self::Font => Some("fonts"),
            Self::Shader => Some("shaders"),
            _ => None,
        }
    }

    /// Reads a file once, as far as its first problem.
    pub fn read(self, checker: &Checker, mission: &mut Mission, subject: &Subject) -> Result {
        let path = subject.path.as_str();
        let kind = subject.kind.as_str();
        match self {
            Self::Plugin => {
                if let Some(plugin) = mission.registry.named::<CheckerRef>(kind) {
                    plugin.check(&mut mission.world, path.into())?;
                }
            }
            Self::DeclaredKeys => {
                mission.content.document(path.into(), kind.into())?;
            }
            Self::Translation => {
                // This shows the checker its texts, whose letters the fonts must have.
                mission.content.document(path.into(), TEXT.into())?;
                let mut table = TranslationTable::default();
                table.add_path(&mission.content.tree, path)?;
                for problem in table.problems() {
                    mission.content.setup.notices.warn(problem);
                }
            }
            Self::Model => {
                if let Some(model_reader) = mission.registry.named::<ModelReaderRef>(kind) {
                    let model = mission.content.read_model(path, path, model_reader)?;
                    check_pictures_of(model, path, mission, &checker.problems);
                }
            }
            Self::Picture => {
                sortie_render::decode(path, &mission.content.bytes(path.into())?)?;
            }
            Self::Font => sortie_render::check_font(mission.content.clone(), path)?,
            Self::Shader => checker.shaders.check(mission, path)?,
        }
        Ok(())
    }
}

fn check_pictures_of(model: &Model, path: &str, mission: &Mission, problems: &Problems) {
    let mut names = BTreeSet::new();
    for material in &model.materials {
        names.extend([&material.texture, &material.light_map, &material.normal_map, &material.finish_map]);
    }
    for name in names.into_iter().filter(|name| !name.is_empty()) {
        let bytes = match model.images.iter().find(|image| image.name == *name) {
            Some(embedded) => Ok(embedded.bytes.clone()),
            None => mission.content.bytes(name.as_rstr()),
        };
        if let Err(cause) = bytes.and_then(|bytes| sortie_render::decode(name, &bytes)) {
            problems.add_error(in_context(path, &cause));
        }
    }
}
