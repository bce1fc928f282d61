//! Lays a player's own StarLancer files over the free content, as models, ship types, munitions and sounds like any
//! other. The manual: `docs/starlancer.md`.

mod assembly;
mod campaign;
mod catalogue;
mod components;
mod contents;
mod discs;
mod formats;
mod install;
mod media;
mod model;
mod munitions;
mod nebula;
mod radio;
mod screen;
mod search;
mod set_pieces;
mod sheets;
mod ships;
mod sounds;
mod survey;
mod tiers;
mod tools;
mod tree;
mod turrets;

use assembly::Assembly;
use catalogue::PREFIX;
use formats::File;
use install::{Install, typed_path};
use sortie_sdk::{
    abi::{
        game::screen::ScreenRef,
        host::{
            files::{Survey, Volume, VolumeRef},
            readers::{ModelReader, ModelReaderRef},
            shell::{Origin, ShellRef},
            tools::{Checkup, CheckupRef, SubcommandRef},
        },
    },
    bytes::Bytes,
    host::HOST,
    prelude::*,
};
use std::{cell::OnceCell, path::Path, rc::Rc};
use tree::Tree;

pub const NOTICE: &str =
    tr!("This is made from published descriptions of the formats, and has not been run on a retail copy.");

sortie_sdk::plugin! {
    id: "assets_starlancer",
    description: "Reads a player's own StarLancer files.",
    seats: true,
    settings: [Settings::KEYS],
    subcommands: tools::VERBS,
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The folder that your own StarLancer is installed in. Reading it has not been tried on a retail copy.
        #[setting(flag = "game-dir", placeholder = "DIR", presentation)]
        folder: Option<String>,
        /// Where its two discs are, unless their archives are in that folder: drives, folders, or .iso or .bin images.
        #[setting(default = Vec::new(), presentation)]
        discs: Vec<String>,
        /// Whether its sounds take the place of Sortie's own, in every mission.
        #[setting(default = true, presentation)]
        sounds: bool,
    }
}

impl Settings {
    /// None if it is left out or blank.
    fn folder(&self) -> Option<String> {
        self.folder.clone().filter(|folder| !folder.trim().is_empty())
    }
}

/// The player's own copy of the game, as a volume of files and a reader of models.
struct Retail {
    host: Host,
    settings: Settings,
    /// Empty with no folder.
    tree: OnceCell<Result<Tree>>,
}

fn start(host: &Host) -> Result {
    let retail = Rc::new(Retail { host: *host, settings: host.settings()?, tree: OnceCell::new() });
    host.provide("starlancer", VolumeRef::of(retail.clone()))?;
    host.provide("StarLancer", CheckupRef::of(retail.clone()))?;
    host.provide("shp", ModelReaderRef::of(retail.clone()))?;
    host.provide(nebula::ENDING, ModelReaderRef::of(NebulaReader { host: *host }))?;
    host.provide(screen::NAME, ScreenRef::of(screen::RetailScreen::new(retail.clone())))?;
    host.provide("starlancer", SubcommandRef::of(tools::Tools { retail }))
}

impl Retail {
    fn tree(&self) -> Option<&Tree> {
        self.tree.get()?.as_ref().ok()
    }

    fn install(&self) -> Result<Option<&Install>> {
        match self.tree.get() {
            None => Ok(None),
            Some(Ok(tree)) => Ok(Some(&tree.install)),
            Some(Err(problem)) => Err(problem.clone()),
        }
    }

    fn is_folder_from_command_line(&self) -> Result<bool> {
        let keys = self.host.need::<ShellRef>(HOST)?.keys()?;
        Ok(keys.iter().any(|key| *key.path == *"assets_starlancer.folder" && key.origin == Origin::COMMAND_LINE))
    }

    /// The path, if the game's tree has such a file.
    fn existing(&self, path: String) -> Option<String> {
        if self.host.files.exists(path.as_str().into()) == Ok(true) { Some(path) } else { None }
    }
}

impl Volume for Retail {
    /// A folder that was saved in the settings may be on a drive that is not there today, so that only warns.
    fn mount(&self) -> Result {
        let Some(folder) = self.settings.folder() else { return Ok(()) };
        let discs: Vec<_> = self.settings.discs.iter().map(|place| typed_path(place)).collect();
        let open =
            || Ok(Tree { install: Install::open(&typed_path(&folder), &discs)?, stand_ins: self.settings.sounds });
        match self.tree.get_or_init(open) {
            Ok(tree) => {
                for problem in &tree.install.problems {
                    self.host.warn(problem.clone());
                }
            }
            Err(problem) if self.is_folder_from_command_line()? => return Err(problem.clone()),
            Err(problem) => self.host.warn(problem.clone()),
        }
        Ok(())
    }

    fn exists(&self, path: RStr<'_>) -> Result<bool> {
        Ok(self.tree().is_some_and(|tree| tree.find(&path).is_some()))
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        let Some(tree) = self.tree() else { return Ok(RVec::new()) };
        Ok(tree.list(&folder).into_iter().map(RString::from).collect())
    }

    fn read(&self, path: RStr<'_>) -> Result<RVec<u8>> {
        let Some(make) = self.tree().and_then(|tree| tree.find(&path)) else {
            return Err(Error::new(format_args!("there is no file {path:?}")));
        };
        Ok(make()?.into())
    }

    fn survey(&self) -> Result<Survey> {
        match self.install()? {
            Some(install) => survey::take(&self.host, install),
            None => Ok(Survey::default()),
        }
    }
}

impl Checkup for Retail {
    fn examine(&self) -> Result<RString> {
        let Some(install) = self.install()? else {
            let found: Vec<String> = search::installs().iter().map(|folder| folder.display().to_string()).collect();
            let offer = if found.is_empty() {
                String::new()
            } else {
                format!(", but there is a copy in {}", found.join(" and "))
            };
            return Ok(format!("no folder is set{offer}").into());
        };
        Ok(format!("{}, with {} missions", install.folder.display(), install.missions().len()).into())
    }
}

impl ModelReader for Retail {
    fn read(&self, path: RStr<'_>) -> Result<Model> {
        let files = self.host.files;
        let mounted = |stem: &str| {
            let Some(path) = self.existing(format!("models/{PREFIX}{stem}.shp")) else { return Ok(None) };
            let contents = files.bytes(path.as_str().into())?.into_vec();
            Ok(Some(File { title: path, contents }))
        };
        let stem = Path::new(path.as_str()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let bytes = formats::packing::unpack(&path, files.bytes(path)?.into_vec())?;
        let assembly = Assembly::read(stem.trim_start_matches(PREFIX), &Bytes::new(&path, &bytes), &mounted)?;
        model::build(&assembly, &|texture| self.existing(format!("textures/{PREFIX}{texture}.png")))
    }
}

/// Makes a sky's dome from the picture of its colours. The file's name says which nebula is on it.
struct NebulaReader {
    host: Host,
}

impl ModelReader for NebulaReader {
    fn read(&self, path: RStr<'_>) -> Result<Model> {
        let stem = Path::new(path.as_str()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let number = tree::number_in(&stem, "nebula").unwrap_or(0);
        nebula::model(number, &Bytes::new(&path, &self.host.files.bytes(path)?))
    }
}
