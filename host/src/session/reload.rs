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
    abi::host::{readers::ModelReaderRef, registry::Registry as _, shell::FrontRef},
    host::call,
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
        run.mission.registry.set_option("times", times);
        self.watcher.take_saved()
    }
}

/// The same mission from the files as they are now, at its start.
fn rebuild(context: &Context, screen: &Rc<Screen>, old: &Run, saved: &[PathBuf]) -> Result<(Context, Run)> {
    let mut setup = Setup::new(&context.setup.startup);
    let is_text = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "toml" || ending == "luau");
    let readers = old.mission.registry.all::<ModelReaderRef>();
    let reads_models = |path: &PathBuf| {
        readers.iter().any(|reader| *path == context.setup.libraries[reader.link().guard().plugin as usize - 1].path)
    };
    let is_library =
        |path: &PathBuf| context.setup.libraries.iter().any(|library| library.path == *path) && !reads_models(path);
    if saved.iter().all(|path| is_text(path) || is_library(path)) {
        setup.models = context.setup.models.clone();
    }
    let fresh = context.with_setup(setup);
    // What is wrong with the rest has been told already.
    let (mission, _) = fresh.setup.notices.capture(|| {
        tell_of_mods(&fresh.setup.mods, &fresh.setup.startup, &fresh.setup.notices)?;
        let mut start = Start {
            options: old.start.options.clone(),
            seed: old.start.seed,
            ..fresh.start(fresh.shell.config(old.option("carried"))?)
        };
        (start.tree.outside, start.tree.embedded) = (old.start.tree.outside.clone(), old.start.tree.embedded.clone());
        let keepsake = old.mission.registry.all::<FrontRef>().pop().and_then(|front| call(&front, FrontRef::keepsake));
        let mission = Mission::start(&fresh.setup, start.clone(), Some(screen))?;
        mission.registry.set_option("keepsake", keepsake.unwrap_or_default());
        mission.registry.set_option("flight", old.mission.registry.option("flight".into())?);
        Result::Ok((mission, start))
    });
    let (mission, start) = mission?;
    for (library, status) in fresh.setup.libraries.iter().zip(&*mission.registry.statuses.borrow()) {
        if let (Status::Failed(cause), true) = (status, saved.contains(&library.path)) {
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
    let (began, ticks) = (Instant::now(), old.mission.ticks_run);
    let name = saved.first().and_then(|path| path.file_name()).unwrap_or_default().display().to_string();
    let (context, mut run) = match rebuild(&context, screen, &old, saved) {
        Ok(rebuilt) => rebuilt,
        Err(problem) => {
            report::error(&problem);
            report::tell(format_args!("{name} is not reloaded, and the old version keeps running"));
            old.mission.registry.set_option("reload_problem", report::in_full(&problem));
            old.carry_on(ticks);
            return Ok((context, old));
        }
    };
    run.succeed(old)?;
    catch_up(&context, &mut run, ticks.saturating_sub(1))?;
    let (tick, seconds) = (run.mission.tick(), began.elapsed().as_secs_f64());
    let parted = if run.has_parted() { ", and paused where the player's flight changes" } else { "" };
    let news = format!("{name} is reloaded to tick {tick} in {seconds:.2} s{parted}");
    report::tell(report::printable(&news));
    run.mission.registry.set_option("reloaded", news);
    run.mission.registry.set_option("parted", run.has_parted());
    run.carry_on(ticks);
    Ok((context, run))
}
