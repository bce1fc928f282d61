//! The commands that run a mission with no window: `sim`, `shot` and `replay --verify`.

use crate::arguments::flight::{ShotArguments, SimArguments};
use sortie_files::report::{self, cannot};
use sortie_host::{
    journal::Recording,
    screen::Screen,
    session::{Context, Run, protect_inputs},
    window::Window,
};
use sortie_sdk::prelude::*;
use std::path::Path;

pub fn sim(context: &Context, arguments: SimArguments) -> Result {
    let flight = &arguments.flight.into_options();
    let wav = arguments.wav.as_deref();
    protect_inputs(flight, wav)?;
    let mut start = context.start(context.config()?);
    if let Some(wav) = wav {
        start.options = start.options.with("wav", wav.to_string_lossy().into_owned());
    }
    let mut run = Run::fly(context, flight, start, None)?;
    let seconds = run.rush(arguments.ticks)?;
    run.finish()?;
    report::print(run.summary(seconds));
    match wav.filter(|wav| !wav.exists()) {
        Some(wav) => {
            Err(cannot("write", wav)("no plugin that makes sound is running").help("see `sortie plugins list`."))
        }
        None => Ok(()),
    }
}

pub fn shot(context: &Context, arguments: ShotArguments) -> Result {
    let ShotArguments { flight, tick, out, size } = arguments;
    let flight = &flight.into_options();
    protect_inputs(flight, Some(&out))?;
    let start = context.start(context.config()?);
    let screen = Screen::new(Window::unseen()?);
    let mut run = Run::fly(context, flight, start, Some(&screen))?;
    run.rush(tick)?;
    if run.mission.tick() < tick {
        report::warning(&Error::new(format_args!(
            "the mission stopped at tick {}, so that is the one shown",
            run.mission.tick()
        )));
    }
    run.mission.draw(&screen, size, 1.0, &[], &[])?;
    screen.output.save(&out).and(run.finish())
}

pub fn verify(context: &Context, file: &Path) -> Result {
    let recording = Recording::read(file, &context.setup.schema)?;
    if recording.hashes.is_empty() {
        return Err(cannot("verify", file)("it stops before its first state hash").help("record it again."));
    }
    let last_tick = recording.last_tick();
    let mut run = Run::replay(context, recording, context.start(context.config()?), None)?;
    let seconds = run.rush(last_tick)?;
    run.finish()?;
    report::print(run.summary(seconds));
    let interrupted = (!run.is_done(last_tick)).then(|| Error::new("the check was stopped before its end"));
    run.departure.or(interrupted).map_or(Ok(()), Err)
}
