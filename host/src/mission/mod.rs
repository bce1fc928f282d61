//! One mission: its plugins' instances, its world, and the order of things in a tick.

mod columns;
mod content;
mod drawing;
mod glide;
pub mod names;
mod registry;
mod store;

pub use content::{Content, fingerprint};
pub use registry::Registry;
pub use store::Store;

use crate::{input::Actions, screen::Screen, setup::Setup, shell::Shell, watchdog};
use sortie_config::Config;
use sortie_files::Tree;
use sortie_render::{RenderSettings, Renderer, Resources, Stage};
use sortie_sdk::{
    abi::{
        host::{
            files::{FilesRef, VolumeRef},
            readers::MissionReaderRef,
            shell::ShellRef,
            systems::HiddenStateRef,
            world::{WorldReaderRef, WorldWriterRef},
        },
        space::TICKS_PER_STEP,
    },
    host::{HOST, call},
    prelude::*,
};
use std::rc::Rc;

/// All that a mission starts from, but for its file.
#[derive(Clone)]
pub struct Start {
    pub config: Config,
    pub tree: Tree,
    pub seed: u32,
    /// How the game was started, for plugins that ask.
    pub options: Fields,
    pub shell: Rc<Shell>,
}

/// The implementations that each tick calls, as of one revision of the registry.
#[derive(Default)]
struct Schedule {
    revision: Option<u32>,
    systems: Vec<(Phase, SystemRef)>,
    listeners: Vec<ListenerRef>,
    observers: Vec<ObserverRef>,
}

pub struct Mission {
    pub registry: Rc<Registry>,
    pub store: Rc<Store>,
    pub content: Rc<Content>,
    pub stage: Rc<Stage>,
    pub renderer: Option<Rc<Renderer>>,
    pub actions: Actions,
    /// The events of the last tick.
    pub events: Vec<Event>,
    /// How many ticks have run. The first is tick 0.
    pub ticks_run: u32,
    pub world: World,
    reader: Option<MissionReaderRef>,
    schedule: Schedule,
}

impl Mission {
    /// Starts the plugins on an empty world. Nothing can be drawn without a `screen`.
    pub fn start(setup: &Rc<Setup>, start: Start, screen: Option<&Rc<Screen>>) -> Result<Self> {
        let store = Rc::new(Store::new(setup, start.seed));
        let registry = Registry::new(setup, &store, start.config.clone(), start.options, screen.cloned());
        let content = Rc::new(Content::new(setup, &registry, start.tree));
        let resources: Rc<dyn Resources> = content.clone();
        let stage = Rc::new(Stage::new(&resources, start.config.get("language").as_str().filter(|_| screen.is_some())));
        registry.offer(HOST, 0, FilesRef::of(content.clone()))?;
        registry.offer(HOST, 0, ShellRef::of(start.shell))?;
        let reader = registry.keep(WorldReaderRef::of(store.clone()));
        let world = store.token(reader, registry.keep(WorldWriterRef::of(store.clone())));
        let render_settings: RenderSettings = start.config.read("render")?;
        if let Some(screen) = screen {
            screen.smooth_motion.set(render_settings.smooth_motion);
        }
        let output = screen.map(|screen| &screen.output);
        let renderer = sortie_render::provide(&*registry, &stage, &resources, &render_settings, output)?;
        watchdog::watch(&store.activity, setup.libraries.iter().map(|library| library.id.clone()).collect());
        crate::crash::watch(&store.activity, setup.libraries.iter().map(|library| library.suspect.clone()).collect());
        registry.start_plugins();
        let actions = Actions::new(setup.schema.actions.len());
        let (events, schedule) = Default::default();
        let mission = Self {
            registry,
            store,
            content,
            stage,
            renderer,
            actions,
            events,
            ticks_run: 0,
            world,
            reader: None,
            schedule,
        };
        let refusal = |volume: &VolumeRef| volume.mount().err().filter(|error| !error.switched_off);
        mission.content.tree.volumes().iter().find_map(refusal).map_or(Ok(mission), Err)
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
        let reader = self.reader_of(ending).map_or_else(|| self.usual_reader(), Ok)?;
        reader.load(&mut self.world, path.into())?;
        self.reader = Some(reader);
        self.end_phase();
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

    /// Runs one tick.
    pub fn advance(&mut self) {
        let tick = self.ticks_run;
        self.ticks_run += 1;
        self.store.begin_tick(tick);
        self.store.activity.tick.store(tick, std::sync::atomic::Ordering::Relaxed);
        self.actions.publish(&self.store.actions, tick.is_multiple_of(TICKS_PER_STEP));
        for ((seat, action), text) in std::mem::take(&mut self.actions.typed) {
            let action = self.store.setup.schema.actions[action].name.to_string();
            self.world.emit(Event::new("typed").with("seat", seat).with("action", action).with("text", text));
        }
        glide::advance(&self.store, tick);
        self.refresh_schedule();

        let schedule = std::mem::take(&mut self.schedule);
        for phase in schedule.systems.chunk_by(|one, other| one.0 == other.0) {
            for (_, system) in phase {
                call(system, |system| system.run(&mut self.world));
            }
            self.end_phase();
        }
        self.events = self.store.events.take();
        if !self.events.is_empty() {
            for listener in &schedule.listeners {
                call(listener, |listener| listener.hear(&mut self.world, self.events.as_slice().into()));
            }
            self.end_phase();
        }
        self.events.extend(self.store.announcements.take());
        self.events.extend(self.store.setup.notices.take_events());
        self.stage.note(tick, &self.events);
        for observer in &schedule.observers {
            call(observer, |observer| observer.observe(&self.world, self.events.as_slice().into()));
        }
        // The observers' own announcements reach the trace, and are heard by nothing.
        self.events.extend(self.store.announcements.take());
        self.schedule = schedule;
    }

    fn end_phase(&self) {
        self.store.restore_broken_bodies();
        self.store.carry_out_removals();
    }

    fn refresh_schedule(&mut self) {
        let revision = Some(self.world.revision());
        if self.schedule.revision != revision {
            let phased = |system: SystemRef| Some((call(&system, SystemRef::phase)?, system));
            let mut systems: Vec<_> = self.registry.all().into_iter().filter_map(phased).collect();
            systems.sort_by_key(|&(phase, _)| phase);
            self.schedule =
                Schedule { revision, systems, listeners: self.registry.all(), observers: self.registry.all() };
        }
    }

    /// A hash of the whole simulation, as 16 hexadecimal digits.
    pub fn state_hash(&self) -> String {
        let mut hasher = self.store.hash();
        for state in self.registry.all::<HiddenStateRef>() {
            hasher.update(&call(&state, HiddenStateRef::bytes).unwrap_or_default());
        }
        format!("{:016x}", hasher.digest())
    }

    /// The reader's figures for the last line of `sim`.
    pub fn summary(&self) -> Fields {
        self.reader.and_then(|reader| reader.summary(&self.world).ok()).unwrap_or_default()
    }

    /// Stands for what the player's actions depend on.
    pub fn bearing(&self) -> u64 {
        self.reader.and_then(|reader| reader.bearing(&self.world).ok()).unwrap_or_default()
    }

    /// Lets presentation finish its files.
    pub fn finish(&self) -> Result {
        let finished: Vec<Result> =
            self.registry.all().iter().map(|observer: &ObserverRef| observer.finish(&self.world)).collect();
        finished.into_iter().filter(|result| !result.as_ref().is_err_and(|error| error.switched_off)).collect()
    }
}

impl Drop for Mission {
    fn drop(&mut self) {
        self.registry.close();
    }
}
