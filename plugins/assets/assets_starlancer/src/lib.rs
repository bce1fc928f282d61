//! Lays a player's own StarLancer files over the free content, as models, ship types, munitions and sounds like any
//! other. The manual: `docs/starlancer.md`.

mod assembly;
mod catalogue;
mod contents;
mod formats;
mod install;
mod model;
mod munitions;
mod screen;
mod ships;
mod sounds;
mod survey;
mod tools;
mod tree;

use assembly::Assembly;
use catalogue::PREFIX;
use install::Install;
use sortie_sdk::{
    abi::{
        game::screen::ScreenRef,
        host::{
            files::{Survey, Volume, VolumeRef},
            readers::{ModelReader, ModelReaderRef},
            shell::ShellRef,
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
    "This is made from published descriptions of the formats, and has not been run on a retail copy.";

sortie_sdk::plugin! {
    id: "assets_starlancer",
    description: "Reads a player's own StarLancer files.",
    settings: [Settings::KEYS],
    subcommands: tools::VERBS,
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// The folder that your own StarLancer is installed in. Reading it has not been tried on a retail copy.
        #[setting(flag = "game-dir", placeholder = "DIR", presentation)]
        folder: Option<String>,
        /// Whether its sounds take the place of Sortie's own, in every mission.
        #[setting(default = true, presentation)]
        sounds: bool,
    }
}

impl Settings {
    fn folder(&self) -> Option<String> {
        self.folder.clone().filter(|folder| !folder.trim().is_empty())
    }
}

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
    host.provide(screen::NAME, ScreenRef::of(screen::Missions { host: *host, seen: Default::default() }))?;
    host.provide("starlancer", SubcommandRef::of(tools::Tools(retail)))
}

impl Retail {
    fn tree(&self) -> Option<&Tree> {
        self.tree.get()?.as_ref().ok()
    }

    fn install(&self) -> Result<Option<&Install>> {
        self.tree.get().map(|tree| tree.as_ref().map(|tree| &tree.install).map_err(Clone::clone)).transpose()
    }
}

impl Volume for Retail {
    /// A folder that was saved in the settings may be on a drive that is not there today, so that only warns.
    fn mount(&self) -> Result {
        let Some(folder) = self.settings.folder() else { return Ok(()) };
        let open = || Ok(Tree { install: Install::open(&install::typed(&folder))?, stand_ins: self.settings.sounds });
        match self.tree.get_or_init(open) {
            Ok(tree) => tree.install.problems.iter().for_each(|problem| self.host.warn(problem.clone())),
            Err(problem) => {
                let keys = self.host.need::<ShellRef>(HOST)?.keys()?;
                if keys.iter().any(|key| {
                    *key.path == *"assets_starlancer.folder"
                        && key.origin == sortie_sdk::abi::host::shell::Origin::COMMAND_LINE
                }) {
                    return Err(problem.clone());
                }
                self.host.warn(problem.clone());
            }
        }
        Ok(())
    }

    fn exists(&self, path: RStr<'_>) -> Result<bool> {
        Ok(self.tree().is_some_and(|tree| tree.find(&path).is_some()))
    }

    fn list(&self, folder: RStr<'_>) -> Result<RVec<RString>> {
        Ok(self.tree().into_iter().flat_map(|tree| tree.list(&folder)).map(Into::into).collect())
    }

    fn read(&self, path: RStr<'_>) -> Result<RVec<u8>> {
        let make = self
            .tree()
            .and_then(|tree| tree.find(&path))
            .ok_or_else(|| Error::new(format_args!("there is no file {path:?}")))?;
        make().map(Into::into)
    }

    fn survey(&self) -> Result<Survey> {
        self.install()?.map_or(Ok(Survey::default()), |install| survey::take(&self.host, install))
    }
}

impl Checkup for Retail {
    fn examine(&self) -> Result<RString> {
        let found =
            |install: &Install| format!("{}, with {} missions", install.folder.display(), install.missions().len());
        Ok(self.install()?.map_or("no folder is set".into(), found).into())
    }
}

impl ModelReader for Retail {
    fn read(&self, path: RStr<'_>) -> Result<Model> {
        let files = self.host.files;
        let existing = |path: String| (files.exists(path.as_str().into()) == Ok(true)).then_some(path);
        let mounted = |stem: &str| {
            let read = |path: String| Ok((path.clone(), files.bytes(path.as_str().into())?.into_vec()));
            existing(format!("models/{PREFIX}{stem}.shp")).map(read).transpose()
        };
        let stem = Path::new(path.as_str()).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let bytes = formats::packing::unpack(&path, files.bytes(path)?.into_vec())?;
        let assembly = Assembly::read(stem.trim_start_matches(PREFIX), &Bytes::new(&path, &bytes), &mounted)?;
        model::build(&assembly, &|texture| existing(format!("textures/{PREFIX}{texture}.png")))
    }
}
