//! One mission: its plugins' instances, its world, and the order of things in a tick.

mod columns;
mod content;
mod drawing;
mod forecast;
mod glide;
pub mod names;
mod pages;
mod registry;
mod seats;
mod state_hash;
mod store;
mod tick;

pub use content::Content;
pub use forecast::{MOST_TICKS_AHEAD, Outlook};
pub use registry::{Provided, Registry};
pub use seats::Seats;
pub use state_hash::StateParts;
pub use store::Store;

use crate::{
    declarations::files,
    input::{Actions, WatchersActions},
    past::Past,
    screen::Screen,
    setup::Setup,
    shell::{Shell, Workbench},
    terms::GameTerms,
    watchdog,
};
use registry::Started;
use sortie_config::Config;
use sortie_files::Tree;
use sortie_render::{DrawLists, RenderSettings, Renderer, Resources};
use sortie_sdk::{
    abi::host::{
        files::FilesRef,
        lockstep::TermsRef,
        playback::PlaybackRef,
        readers::MissionReaderRef,
        shell::ShellRef,
        workbench::WorkbenchRef,
        world::{WorldReaderRef, WorldWriterRef},
    },
    check::InspectorRef,
    events,
    host::{HOST, SHOWN_FILES},
    prelude::*,
};
use std::{borrow::Cow, rc::Rc};
use tick::Schedule;

/// All that a mission starts from, but for its file.
#[derive(Clone)]
pub struct Start {
    pub config: Config,
    pub tree: Tree,
    /// For a recording, the files as they were when it was made.
    pub(crate) past: Rc<Past>,
    pub seed: u32,
    pub seats: Seats,
    /// How the game was started, for plugins that ask.
    pub options: Fields,
    pub shell: Rc<Shell>,
}

pub struct Mission {
    pub registry: Rc<Registry>,
    pub store: Rc<Store>,
    pub content: Rc<Content>,
    pub draw_lists: DrawLists,
    pub renderer: Option<Rc<Renderer>>,
    pub actions: Actions,
    pub watchers_actions: WatchersActions,
    /// The events of the last tick, for every seat.
    pub events: Vec<Event>,
    /// How many ticks have run. The first is tick 0.
    pub ticks_run: u32,
    pub world: World,
    local_seat: usize,
    /// There is one while a networked game is being predicted.
    outlook: Option<Outlook>,
    reader: Option<MissionReaderRef>,
    schedule: Schedule,
}

impl Mission {
    /// Starts the plugins on an empty world. Nothing can be drawn without a `screen`.
    pub fn start(setup: &Rc<Setup>, start: Start, screen: Option<&Rc<Screen>>) -> Result<Self> {
        start.seats.check(start.seats.local)?;
        // Each failed try sets one replacement aside, so this ends.
        let mission = loop {
            let mission = Self::without_plugins(setup, &start, screen)?;
            if mission.registry.start_plugins() == Started::All {
                break mission;
            }
        };
        for volume in mission.content.tree.volumes() {
            match mission.store.activity.long_work(|| volume.mount()) {
                Err(error) if !error.switched_off => return Err(error),
                _ => {}
            }
        }
        crate::input::warn_of_clashes(&setup.config_layers(), &start.config);
        if start.seats.count > 1 {
            mission.warn_of_one_seat_plugins();
        }
        Ok(mission)
    }

    /// The empty world, and all that the host itself provides.
    fn without_plugins(setup: &Rc<Setup>, start: &Start, screen: Option<&Rc<Screen>>) -> Result<Self> {
        let store = Rc::new(Store::new(setup, start));
        let registry = Registry::new(setup, &store, start, screen.cloned());
        let content = Rc::new(Content::new(&store, &registry, start));
        let resources: Rc<dyn Resources> = content.clone();
        let draw_lists = DrawLists::new(&resources);
        registry.offer(HOST, 0, FilesRef::of(content.clone()))?;
        registry.offer(SHOWN_FILES, 0, FilesRef::of(content::ShownFiles(content.clone())))?;
        registry.offer(files::FOLDER, 0, InspectorRef::of(files::Refusals(setup.declared.refusals.clone())))?;
        registry.offer(HOST, 0, ShellRef::of(start.shell.clone()))?;
        registry.offer(HOST, 0, WorkbenchRef::of(Workbench::new(&start.shell, screen)))?;
        registry.offer(HOST, 0, PlaybackRef::of(start.shell.playback.clone()))?;
        registry.offer(HOST, 0, TermsRef::of(GameTerms { setup: setup.clone(), shell: start.shell.clone() }))?;
        let reader = registry.keep(WorldReaderRef::of(store.clone()));
        let world = store.token(reader, registry.keep(WorldWriterRef::of(store.clone())));
        let render_settings: RenderSettings = start.config.read("render")?;
        if let Some(screen) = screen {
            screen.smooth_motion.set(render_settings.smooth_motion);
            draw_lists.set_language(&resources, start.config.get("language").as_str(), &render_settings);
        }
        let output = screen.map(|screen| &screen.output);
        let renderer = sortie_render::provide(&*registry, &draw_lists, &resources, &render_settings, output)?;
        watchdog::watch(&store.activity, &setup.libraries);
        crate::crash::watch(&store.activity, setup.libraries.iter().map(|library| library.suspect.clone()).collect());
        Ok(Self {
            registry,
            store,
            content,
            draw_lists,
            renderer,
            actions: Actions::new(setup.schema.actions.len(), start.seats.count),
            watchers_actions: WatchersActions::default(),
            events: Vec::new(),
            ticks_run: 0,
            world,
            local_seat: start.seats.local,
            outlook: None,
            reader: None,
            schedule: Schedule::default(),
        })
    }

    fn warn_of_one_seat_plugins(&self) {
        for library in self.registry.simulation_plugins() {
            if !library.knows_seats() {
                let cause = format!(
                    "the plugin {}{} was made for one player, so it may only see seat 0",
                    library.id,
                    library.of_its_mod()
                );
                self.store
                    .setup
                    .notices
                    .warn(&Error::new(cause).help("ask its author for a build that has `seats: true`."));
            }
        }
    }

    /// The reader of missions with this file ending.
    pub fn reader_of(&self, ending: &str) -> Option<MissionReaderRef> {
        self.registry.named(ending)
    }

    /// The first reader of missions by rank.
    pub fn usual_reader(&self) -> Result<MissionReaderRef> {
        self.registry.all().first().copied().ok_or_else(|| {
            Error::new("no plugin that reads missions is running").help("`sortie plugins list` says what is wrong.")
        })
    }

    /// Reads the mission at a path of the file tree.
    pub fn load(&mut self, path: &str) -> Result {
        let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
        // A file with no ending, or one that an editor added, is most likely of the usual kind.
        let reader = match self.reader_of(ending) {
            Some(reader) => reader,
            None => self.usual_reader()?,
        };
        self.store.activity.long_work(|| reader.load(&mut self.world, path.into()))?;
        self.reader = Some(reader);
        self.end_phase();
        self.content.finish_loading();
        Ok(())
    }

    /// The last tick that ran.
    pub fn tick(&self) -> u32 {
        self.ticks_run.saturating_sub(1)
    }

    pub fn is_over(&self) -> bool {
        self.store.outcome.get() != Outcome::RUNNING
    }

    pub fn outcome(&self) -> &'static str {
        match self.store.outcome.get() {
            Outcome::RUNNING => "running",
            Outcome::SUCCESS => "success",
            _ => "failure",
        }
    }

    /// The seat that this machine shows.
    pub fn local_seat(&self) -> usize {
        self.local_seat
    }

    /// The events of the last tick, less those that are for some other seat.
    pub fn local_events(&self) -> Cow<'_, [Event]> {
        let is_local = |event: &Event| events::seat_of(event).is_none_or(|seat| seat == self.local_seat);
        if self.world.seat_count() == 1 || self.events.iter().all(is_local) {
            return Cow::Borrowed(&self.events);
        }
        self.events.iter().filter(|event| is_local(event)).cloned().collect()
    }

    /// Does work that only shows the game. Plugins are told the local seat meanwhile, and a failure switches off no
    /// part of the simulation.
    pub fn present<T>(&self, work: impl FnOnce() -> T) -> T {
        self.store.set_shown_seat(Some(self.local_seat));
        let result = work();
        self.store.set_shown_seat(None);
        self.registry.start_stand_ins();
        result
    }

    /// Takes new settings for what is shown.
    pub fn reconfigure(&self, config: Config) {
        self.present(|| self.registry.reconfigure(config, &self.world));
    }

    /// The reader's figures for the last line of `sim`.
    pub fn summary(&self) -> Fields {
        self.reader.and_then(|reader| reader.summary(&self.world).ok()).unwrap_or_default()
    }

    /// A hash of what the players' actions depend on, such as where their ships are.
    pub fn flight_hash(&self) -> u64 {
        self.reader.and_then(|reader| reader.bearing(&self.world).ok()).unwrap_or_default()
    }

    /// Lets presentation finish its files.
    pub fn finish(&self) -> Result {
        self.present(|| {
            let mut outcome = Ok(());
            for observer in self.registry.all::<ObserverRef>() {
                match observer.finish(&self.world) {
                    Err(error) if !error.switched_off => outcome = outcome.and(Err(error)),
                    _ => {}
                }
            }
            outcome
        })
    }
}

impl Drop for Mission {
    fn drop(&mut self) {
        self.registry.close();
    }
}
