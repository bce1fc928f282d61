//! What is found once for each run of the program: folders, mods, plugins and their settings.

use crate::{
    crash,
    declarations::{self, files::DeclarationFiles},
    loader::{self, Group, Library, Owner},
    log,
    models::Models,
    mods::{self, Mod, ModLists, trust::TrustRecord},
    startup::{Purpose, StartupOptions},
};
use sortie_config::{Flags, Layers, Schema};
use sortie_files::{Index, Notices, Tree, Watcher, all_within, within};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

#[derive(Default)]
pub struct Setup {
    /// The folder that holds the game's `config/` and `data/`.
    pub game: PathBuf,
    /// The folder of the shipped plugins.
    pub shipped_plugins: PathBuf,
    /// The player's folder.
    pub home: PathBuf,
    /// Whether the player's config, mods and plugins are left out.
    pub safe: bool,
    pub startup: StartupOptions,
    /// What the config says of mods, unless it cannot be read.
    pub mod_lists: Option<ModLists>,
    /// Every mod, whether or not it has loaded.
    pub mods: Vec<Mod>,
    /// What is in `data/`, then each mod that has loaded, and the player's own `data/`.
    pub index: Rc<Index>,
    pub libraries: Vec<Library>,
    /// What the files in `declarations/` declare.
    pub declared: DeclarationFiles,
    pub schema: Schema,
    pub notices: Notices,
    pub models: Rc<Models>,
}

/// The game's folder, and that of its plugins.
fn folders(beside: &Path) -> (PathBuf, PathBuf) {
    if beside.join("data").is_dir() || beside.join("plugins").is_dir() {
        return (beside.into(), beside.join("plugins"));
    }
    // A build that has not been packed uses its source tree, and cargo's output folder.
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(beside);
    let output = if beside.ends_with("deps") { beside.parent().unwrap_or(beside) } else { beside };
    (source.into(), output.into())
}

impl Setup {
    pub fn new(startup: &StartupOptions) -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        let beside = program.parent().unwrap_or(Path::new("."));
        let (game, shipped_plugins) = folders(beside);
        let usual_home = || directories::BaseDirs::new().map(|dirs| dirs.data_dir().join("sortie"));
        let home: PathBuf = startup.home.clone().or_else(usual_home).unwrap_or_else(|| beside.join("home"));
        log::open(&within(&home, "logs/sortie.log"));
        crash::prepare(&home);
        let safe = startup.safe;
        let startup = startup.clone();
        let schema = declarations::schema(&[], &DeclarationFiles::default());
        let mut setup = Self { game, shipped_plugins, home, safe, startup, schema, ..Self::default() };
        if !safe {
            setup.mod_lists = setup.mod_lists();
            setup.mods = mods::find(&setup.home, &setup.startup, setup.mod_lists.clone());
        }
        setup.index = Rc::new(Index::new(setup.roots()));
        let own_copies = setup.copies().join(std::process::id().to_string());
        let copies = if setup.startup.is_dev { Some(&*own_copies) } else { None };
        setup.libraries = loader::open_all(setup.groups(), copies, setup.startup.is_menu());
        setup.declared = DeclarationFiles::read(&setup.tree(None), &setup.libraries, &setup.schema.data_keys);
        Self { schema: declarations::schema(&setup.libraries, &setup.declared), ..setup }
    }

    /// The game's own `data/`.
    pub fn data(&self) -> PathBuf {
        self.game.join("data")
    }

    /// Where `--dev` keeps the copies of libraries that it has loaded.
    fn copies(&self) -> PathBuf {
        within(&self.home, "cache/libraries")
    }

    /// Windows will not delete a library that is loaded, so there each run deletes the copies of those before it.
    pub fn remove_copies(&self) {
        for one_runs_copies in sortie_files::entries(&self.copies()) {
            let _ = std::fs::remove_dir_all(one_runs_copies);
        }
        let _ = std::fs::remove_dir(self.copies());
    }

    /// They must be known before any plugin is. Whatever is wrong with the config is told when it is read in full.
    fn mod_lists(&self) -> Option<ModLists> {
        let flags = Flags { assignments: self.startup.assignments.clone(), ..Flags::default() };
        let config = self.notices.silently(|| self.config_layers().resolve(&flags)).ok()?;
        Some(ModLists::read(&config))
    }

    /// The libraries to open: the game's, each mod's, the player's own, and one that is being checked.
    fn groups(&self) -> Vec<Group> {
        let is_cargos_folder = !self.shipped_plugins.ends_with("plugins");
        let shipped = loader::offered(&self.shipped_plugins, is_cargos_folder);
        let shipped = shipped.map(|path| TrustRecord::shipped(&self.home, &path)).collect();
        let mut groups = vec![Group { owner: Owner::Game, libraries: shipped }];
        // The tools for mods must work however broken one is.
        if !self.safe && self.startup.purpose != Purpose::ModTools {
            for found in self.loaded_mods() {
                groups.push(Group { owner: Owner::Mod(found.id().into()), libraries: found.libraries.clone() });
            }
            let mut own = Vec::new();
            for folder in all_within(&self.home, "plugins") {
                own.extend(loader::offered(&folder, false).map(|path| TrustRecord::of(&self.home, &path)));
            }
            groups.push(Group { owner: Owner::Player, libraries: own });
        }
        if let Some(path) = &self.startup.plugin {
            groups.push(Group { owner: Owner::Player, libraries: vec![TrustRecord::of(&self.home, path)] });
        }
        groups
    }

    pub fn loaded_mods(&self) -> impl Iterator<Item = &Mod> {
        self.mods.iter().filter(|found| found.is_loaded())
    }

    /// Where the layers of config are to be found.
    pub fn config_layers(&self) -> Layers<'_> {
        Layers {
            schema: &self.schema,
            notices: &self.notices,
            game: &self.game,
            home: &self.home,
            mod_files: self.loaded_mods().map(|found| within(&found.folder, "config.toml")).collect(),
            reads_player_file: !self.safe,
        }
    }

    /// The folders of the virtual file tree, the lowest first.
    fn roots(&self) -> Vec<PathBuf> {
        let mut roots = vec![self.data()];
        roots.extend(self.loaded_mods().flat_map(Mod::roots));
        if !self.safe {
            roots.extend(all_within(&self.home, "data"));
        }
        roots
    }

    /// The virtual file tree, as it is now.
    pub fn tree(&self, watcher: Option<Rc<Watcher>>) -> Tree {
        self.index.refresh();
        let mut tree = Tree::of(self.index.clone());
        tree.watcher = watcher;
        tree.hidings = self.loaded_mods().filter_map(|found| found.hiding(&self.index)).collect();
        tree
    }

    /// The recording of the last flight.
    pub fn last_flight(&self) -> PathBuf {
        within(&self.home, "replays/last.replay")
    }
}
