//! Every script that a mission runs, and where each comes from.

use crate::{
    MissionKeys, Settings, TypeKeys,
    lint::Linter,
    modules::File,
    own_names,
    script::{Role, Script, Setup},
};
use mlua::Function;
use sortie_sdk::{command::CommandRef, options, prelude::*, state::StateWriter};
use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::HashMap,
    rc::Rc,
};

/// The folder whose scripts every mission runs.
pub const EVERY_MISSION: &str = "scripts/every_mission";
/// The key of the carried table that lists the campaign's scripts.
const CARRIED_SCRIPTS: &str = "scripts";

/// A script with its first file compiled.
#[derive(Clone)]
struct Loaded {
    script: Rc<Script>,
    body: Function,
}

pub struct Scripts {
    pub game: Game,
    pub settings: Settings,
    commands: Lookup<CommandRef>,
    /// In the order in which they run.
    running: RefCell<Vec<Rc<Script>>>,
    missions_own: OnceCell<Rc<Script>>,
    /// The script of each ship type that has had a ship, or none if it has none.
    by_type: RefCell<HashMap<Name, Option<Loaded>>>,
    /// Types that name one file share one script.
    by_path: RefCell<HashMap<String, Loaded>>,
    has_begun: Cell<bool>,
}

impl Scripts {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            game: Game::new(host)?,
            settings: host.settings()?,
            commands: host.lookup(),
            running: RefCell::default(),
            missions_own: OnceCell::new(),
            by_type: RefCell::default(),
            by_path: RefCell::default(),
            has_begun: Cell::new(false),
        })
    }

    /// Has a script's threads and handlers run on each tick, after those of the others, and its state hashed.
    pub fn add(&self, script: Rc<Script>) {
        self.running.borrow_mut().push(script);
    }

    /// A script may be added while the others run, so each is looked up as its turn comes.
    pub fn all(&self) -> impl Iterator<Item = Rc<Script>> {
        (0..).map_while(|index| self.running.borrow().get(index).cloned())
    }

    pub fn missions_own(&self) -> Option<&Script> {
        self.missions_own.get().map(Rc::as_ref)
    }

    pub fn write_state(&self, state: &mut StateWriter) {
        for script in self.all() {
            script.write_state(state);
        }
    }

    /// Starts the mission's scripts once its first ships have been fitted, and those of new ships' types.
    pub fn fit(&self, view: &View, ships: &[NewShip]) -> Result {
        if !self.has_begun.replace(true) {
            self.start_shared(view)?;
            self.start_missions_own(view)?;
        }
        for ship in ships {
            if let Some(loaded) = self.script_of_type(view, ship)?
                && let Err(problem) = loaded.script.spawn_for(view, ship.object, &loaded.body)
            {
                self.game.host.warn(problem);
            }
        }
        Ok(())
    }

    /// Warns of each mistake that can be seen without running a file, and compiles it.
    pub fn check(&self, view: &View, path: &str) -> Result {
        let file = File::read(&self.game.host.files, path)?;
        self.lint(view, &file);
        self.load(view, file, Role::Extra)?;
        Ok(())
    }

    fn is_checking(&self) -> bool {
        self.game.host.get(options::CHECKING)
    }

    /// A check looks at these files by themselves, and not once with each mission.
    fn start_shared(&self, view: &View) -> Result {
        let host = &self.game.host;
        if self.is_checking() || !self.settings.shared_scripts {
            return Ok(());
        }
        for path in host.files.list(EVERY_MISSION.into())?.iter().filter(|path| path.ends_with(".luau")) {
            // One mod's mistake must not keep every mission from loading.
            if let Err(problem) = File::read(&host.files, path).and_then(|file| self.start(view, file, Role::Extra)) {
                host.warn(problem);
            }
        }
        if let Value::Table(carried) = host.get(options::CARRIED) {
            let listed = carried.get(CARRIED_SCRIPTS);
            for path in std::iter::once(listed).chain(listed.items()).filter_map(Value::text) {
                self.start(view, File::read(&host.files, path)?, Role::Story)?;
            }
        }
        Ok(())
    }

    fn start_missions_own(&self, view: &View) -> Result {
        let Some(path) = self.game.mission::<MissionKeys>(view)?.script else {
            return Ok(());
        };
        let shipyard = self.game.shipyard(view)?;
        let mission_path = shipyard.mission_path()?.as_str();
        let folder = mission_path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let file = File::read(&self.game.host.files, &format!("{folder}/{}", path.value));
        let file = file.map_err(|error| error.at(path.span))?;
        if self.is_checking() {
            self.lint(view, &file);
        }
        let script = self.start(view, file, Role::Story)?;
        self.missions_own.get_or_init(|| script);
        Ok(())
    }

    fn script_of_type(&self, view: &View, ship: &NewShip) -> Result<Option<Loaded>> {
        let kind = self.game.ships.read(view, ship.object).kind;
        if let Some(known) = self.by_type.borrow().get(&kind) {
            return Ok(known.clone());
        }
        let loaded = match TypeKeys::read(&ship.kind)?.script {
            Some(path) if !path.value.is_empty() && self.settings.shared_scripts => {
                Some(self.script_at(view, &path.value).map_err(|error| error.at(path.span))?)
            }
            _ => None,
        };
        self.by_type.borrow_mut().insert(kind, loaded.clone());
        Ok(loaded)
    }

    fn script_at(&self, view: &View, path: &str) -> Result<Loaded> {
        let key = path.to_lowercase();
        if let Some(known) = self.by_path.borrow().get(&key) {
            return Ok(known.clone());
        }
        let loaded = self.load(view, File::read(&self.game.host.files, path)?, Role::Extra)?;
        self.add(loaded.script.clone());
        self.by_path.borrow_mut().insert(key, loaded.clone());
        Ok(loaded)
    }

    /// Loads a script whose one thread is its first file.
    fn start(&self, view: &View, file: File, role: Role) -> Result<Rc<Script>> {
        let Loaded { script, body } = self.load(view, file, role)?;
        script.spawn(body, ()).map_err(|error| script.explain(&error, None))?;
        self.add(script.clone());
        Ok(script)
    }

    /// A script with every command, and no code yet.
    pub fn empty(&self, view: &View) -> Result<Rc<Script>> {
        Script::new(&self.setup(view, Role::Extra), |_, _| Ok(()))
    }

    fn setup(&self, view: &View, role: Role) -> Setup<'_> {
        let host = self.game.host;
        Setup { host, files: host.files, commands: self.commands.names(view), settings: &self.settings, role }
    }

    fn load(&self, view: &View, file: File, role: Role) -> Result<Loaded> {
        let setup = self.setup(view, role);
        let script = Script::new(&setup, |_, globals| own_names::make_room(&file.source.text, globals))?;
        Ok(Loaded { body: script.load(file)?, script })
    }

    fn lint(&self, view: &View, file: &File) {
        let linter = Linter { host: &self.game.host, view, commands: &self.commands.names(view), extra_globals: &[] };
        for problem in linter.problems(file) {
            self.game.host.warn(problem);
        }
    }
}
