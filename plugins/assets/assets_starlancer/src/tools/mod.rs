//! `sortie starlancer`: looks into one retail file.

mod dump;
mod gltf;
mod open;
mod output;

use crate::{
    Retail,
    assembly::Assembly,
    campaign::import,
    contents::{self, Item, png},
    formats::{File, Palette, greys},
    install::{Install, typed_path},
    model,
};
use open::{Opened, open};
use sortie_sdk::{abi::host::tools::Subcommand, prelude::*};
use std::{path::Path, rc::Rc};

pub const VERBS: [(&str, &str); 6] = [
    ("starlancer", "Reads StarLancer's own files. A file in an archive is given as ARCHIVE/NAME"),
    (
        "starlancer list FILE",
        "Lists what an archive, texture cache, set of sprites, font, film or bank of sounds holds",
    ),
    ("starlancer extract FILE DIR", "Writes all that in a folder, with pictures as PNG and sounds as WAV"),
    ("starlancer dump FILE", "Prints any of its files as JSON"),
    ("starlancer convert FILE OUT", "Writes an SHP model as a .glb file"),
    ("starlancer import FILE", "Makes a new pilot from one of its saved games"),
];

pub struct Tools {
    pub retail: Rc<Retail>,
}

/// Text with no control codes, which a terminal would obey.
fn printable(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter }).collect()
}

/// The names of some files, one on each line.
fn listing(items: &[Item]) -> String {
    items.iter().map(|item| printable(&item.name) + "\n").collect()
}

/// The install that a file is in, either loose or as a member of one of its archives.
fn install_around(file: &Path) -> Option<Install> {
    for folder in file.ancestors().skip(1).take(2) {
        let folder = if folder == Path::new("") { Path::new(".") } else { folder };
        if let Ok(install) = Install::open(folder, &[]) {
            return Some(install);
        }
    }
    None
}

/// A model as a `.glb` file. With no install it has no textures, and nothing mounted on it.
fn to_glb(stem: &str, file: &File, install: Option<&Install>) -> Result<Vec<u8>> {
    let Some(install) = install else {
        let assembly = Assembly::read(stem, &file.bytes(), &|_| Ok(None))?;
        let model = model::build(&assembly, &|_| None)?;
        return gltf::write(&assembly, &model, &|_| Ok(None));
    };
    let assembly = install.assemble(stem, file)?;
    let model = model::build(&assembly, &|name| install.cache.find(name).map(|_| name.into()))?;
    gltf::write(&assembly, &model, &|name| {
        let Some(texture) = install.cache.find(name) else { return Ok(None) };
        let picture = install.cache.picture(texture, install.palette()?)?;
        Ok(Some(png(&picture)?))
    })
}

impl Tools {
    /// The install that the settings name.
    fn set_install(&self) -> Option<&Install> {
        self.retail.tree().map(|tree| &tree.install)
    }

    /// The palette for the texture cache at a path.
    fn palette_for(&self, cache: &Path) -> Result<Palette> {
        let around = install_around(cache);
        if let Some(install) = around.as_ref().or(self.set_install()) {
            return install.palette().copied();
        }
        self.retail.host.warn(Error::new("with no palette, indexed textures are grey").help("give --game-dir."));
        Ok(greys())
    }

    /// Does some work on the files that the file at a path holds.
    fn with_items(&self, path: &Path, work: impl FnOnce(&[Item]) -> Result<String>) -> Result<String> {
        match open(path)? {
            Opened::Archive(archive) => work(&contents::of_archive(&archive)),
            Opened::Cache(cache) => work(&contents::of_cache(&cache, &self.palette_for(path)?)),
            Opened::Other { ending, file } => {
                let Some(items) = contents::of_file(&ending, &file.bytes())? else {
                    let error = Error::new(format_args!("{} holds no other files", path.display()));
                    return Err(error.help("try `sortie starlancer dump`."));
                };
                work(&items)
            }
        }
    }

    fn extract(&self, path: &Path, folder: &Path) -> Result<String> {
        let title = path.display().to_string();
        self.with_items(path, |items| output::extract(&title, items, folder))
    }

    fn dump(&self, path: &Path) -> Result<String> {
        let json = dump::describe(&self.retail.host, &open(path)?)?;
        Ok(format!("{json:#}"))
    }

    fn convert(&self, path: &Path, out: &Path) -> Result<String> {
        let Opened::Other { file, .. } = open(path)? else {
            let error = Error::new(format_args!("{} is not a model", path.display()));
            return Err(error.help("name one in it, as ARCHIVE/NAME.shp."));
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let around = install_around(path);
        let glb = to_glb(&stem, &file, around.as_ref().or(self.set_install()))?;
        output::write(out, &glb)?;
        Ok(out.display().to_string())
    }

    fn import(&self, path: &Path) -> Result<String> {
        let save = import::read(path)?;
        let Some(install) = self.retail.install()? else {
            return Err(Error::new("a pilot of StarLancer needs its files").help("give --game-dir."));
        };
        let number = import::enlist(&self.retail.host, install, &save)?;
        Ok(format!("{} is now pilot {number}. Choose Continue in the main menu.", import::pilot_name(&save)))
    }
}

impl Subcommand for Tools {
    fn run(&self, words: RSlice<'_, RString>) -> Result<RString> {
        let words: Vec<&str> = words.iter().map(|word| word.as_str()).collect();
        let text = match words[..] {
            ["list", file] => self.with_items(&typed_path(file), |items| Ok(listing(items)))?,
            ["extract", file, folder] => self.extract(&typed_path(file), Path::new(folder))?,
            ["dump", file] => self.dump(&typed_path(file))?,
            ["convert", file, out] => self.convert(&typed_path(file), Path::new(out))?,
            ["import", file] => self.import(&typed_path(file))?,
            _ => return Err(Error::new("that is not one of its verbs").help("see `sortie starlancer --help`.")),
        };
        Ok(text.into())
    }
}
