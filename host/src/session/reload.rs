//! Hot reload: the mission is loaded afresh, and simulated up to where it was with the player's own actions.

use super::{Context, run::Run};
use crate::{
    loader::order::Status,
    mission::{Mission, Start},
    mods::warnings::tell_of_mods,
    profiler::Profiler,
    screen::Screen,
    setup::Setup,
};
use sortie_files::{Watcher, report};
use sortie_sdk::{
    abi::host::{readers::ModelReaderRef, shell::FrontRef},
    host::call,
    options,
    prelude::*,
};
use std::{path::PathBuf, rc::Rc, time::Instant};

/// Watches one run of a mission for files that are saved, and keeps the overlay's times up to date.
pub struct DevWatch {
    watcher: Rc<Watcher>,
    profiler: Profiler,
}

impl DevWatch {
    /// There is none without `--dev`.
    pub fn start(context: &Context, run: &Run) -> Option<Self> {
        let watcher = context.watcher.clone()?;
        let setup = &run.mission.store.setup;
        for library in &setup.libraries {
            watcher.watch(&library.path);
        }
        for path in &setup.declared.real_paths {
            watcher.watch(path);
        }
        for found in setup.loaded_mods() {
            watcher.watch(&sortie_files::within(&found.folder, "mod.toml"));
            watcher.watch(&sortie_files::within(&found.folder, "config.toml"));
        }
        Some(Self { watcher, profiler: Profiler::start(&run.mission.store.activity, setup.libraries.len()) })
    }

    /// Sets the option `times`, and returns the files that have been saved.
    pub fn poll(&self, run: &Run) -> Vec<PathBuf> {
        let mut times = Fields::default();
        for (library, milliseconds) in run.mission.store.setup.libraries.iter().zip(self.profiler.milliseconds()) {
            if milliseconds > 0.0 {
                times = times.with(library.id.clone(), milliseconds);
            }
        }
        run.mission.registry.set(options::TIMES, times);
        self.watcher.take_saved()
    }
}

/// Whether the models that have been loaded are still good once these files have been saved.
fn are_models_unchanged(old: &Run, saved: &[PathBuf]) -> bool {
    let libraries = &old.mission.store.setup.libraries;
    let readers = old.mission.registry.all::<ModelReaderRef>();
    saved.iter().all(|path| match libraries.iter().find(|library| library.path == *path) {
        Some(library) => !readers.iter().any(|reader| reader.link().guard().id == library.id.as_str()),
        None => path.extension().is_some_and(|ending| ending == "toml" || ending == "luau"),
    })
}

/// Starts the plugins as the old run's were started, but with the config and the files as they are now.
fn start_like(old: &Run, context: &Context, screen: &Rc<Screen>) -> Result<(Mission, Start)> {
    tell_of_mods(&context.setup.mods, &context.setup.startup, &context.setup.notices)?;
    let mut start = context.start(context.shell.config(&old.get(options::CARRIED))?);
    start.options = old.start.options.clone();
    start.seed = old.start.seed;
    start.seats = old.start.seats.clone();
    start.tree.outside = old.start.tree.outside.clone();
    start.tree.embedded = old.start.tree.embedded.clone();
    let keepsake = old.mission.present(|| call(&old.mission.registry.all::<FrontRef>().pop()?, FrontRef::keepsake));
    let mission = Mission::start(&context.setup, start.clone(), Some(screen))?;
    mission.registry.set(options::KEEPSAKE, keepsake.unwrap_or_default());
    mission.registry.set(options::FLIGHT, old.mission.registry.get(options::FLIGHT));
    Ok((mission, start))
}

/// The same mission from the files as they are now, at its start.
fn rebuild(context: &Context, screen: &Rc<Screen>, old: &Run, saved: &[PathBuf]) -> Result<(Context, Run)> {
    let mut setup = Setup::new(&context.setup.startup);
    if let Some(refusal) = setup.declared.refusals.get(context.setup.declared.refusals.len()) {
        return Err(refusal.cause.clone());
    }
    if are_models_unchanged(old, saved) {
        setup.models = context.setup.models.clone();
    }
    let fresh = context.with_setup(setup);
    // What is wrong with the files that have not been saved has been told already.
    let (mission, start) = fresh.setup.notices.silently(|| start_like(old, &fresh, screen))?;
    for (library, status) in fresh.setup.libraries.iter().zip(&*mission.registry.statuses.borrow()) {
        if let Status::Failed(cause) = status
            && saved.contains(&library.path)
        {
            return Err(Error { message: format!("{}: {cause}", library.path.display()).into(), ..cause.clone() });
        }
    }
    Ok((fresh, Run::load(mission, old.path.clone(), start, Vec::new())?))
}

/// Gives the new run, or after a broken save the old one. `catch_up` runs the new one up to a tick.
pub fn swap(
    context: Context,
    screen: &Rc<Screen>,
    mut old: Run,
    saved: &[PathBuf],
    catch_up: impl FnOnce(&Context, &mut Run, u32) -> Result,
) -> Result<(Context, Run)> {
    let began = Instant::now();
    let ticks_run = old.mission.ticks_run;
    let name = saved.first().and_then(|path| path.file_name()).unwrap_or_default().display().to_string();
    let (context, mut run) = match rebuild(&context, screen, &old, saved) {
        Ok(rebuilt) => rebuilt,
        Err(problem) => {
            report::error(&problem);
            report::tell(format_args!("{name} is not reloaded, and the old version keeps running"));
            old.mission.registry.set(options::RELOAD_PROBLEM, Some(report::in_full(&problem)));
            old.carry_on(ticks_run);
            return Ok((context, old));
        }
    };
    run.take_over_from(old)?;
    catch_up(&context, &mut run, ticks_run.saturating_sub(1))?;

    let seconds = began.elapsed().as_secs_f64();
    let mut news = format!("{name} is reloaded to tick {} in {seconds:.2} s", run.mission.tick());
    if run.has_diverged() {
        news += ", and paused where the player's flight changes";
    }
    report::tell(report::printable(&news));
    run.mission.registry.set(options::RELOADED, Some(news));
    run.mission.registry.set(options::PARTED, run.has_diverged());
    run.carry_on(ticks_run);
    Ok((context, run))
}
