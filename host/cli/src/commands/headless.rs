//! The commands that run a mission with no window: `sim`, `shot` and `replay --verify`.

use crate::arguments::flight::{ShotArguments, SimArguments};
use sortie_files::report::{self, cannot};
use sortie_host::{
    journal::{LAST_TICK, Recording},
    screen::Screen,
    session::{Context, Run, protect_inputs},
    window::Window,
};
use sortie_sdk::{options, prelude::*};
use std::path::{Path, PathBuf};

pub fn sim(context: &Context, arguments: SimArguments) -> Result {
    let flight = &arguments.flight.into_options();
    let wav = arguments.wav.as_deref();
    protect_inputs(flight, wav)?;
    let mut start = context.start(context.config()?);
    options::WAV.write(&mut start.options, wav.map(|wav| wav.to_string_lossy().into_owned()));
    let mut run = Run::fly(context, flight, start, None)?;
    let seconds = run.rush(arguments.ticks)?;
    run.finish()?;
    if arguments.state_parts {
        let parts = run.mission.state_parts();
        let hashes = parts.names().map(|name| (name, format!("{:016x}", parts.get(name))));
        report::print(serde_json::Value::from_iter(hashes));
    }
    report::print(run.summary(seconds));
    match wav.filter(|wav| !wav.exists()) {
        Some(wav) => {
            Err(cannot("write", wav)("no plugin that makes sound is running").help("see `sortie plugins list`."))
        }
        None => Ok(()),
    }
}

pub fn shot(context: &Context, arguments: ShotArguments) -> Result {
    let ShotArguments { flight, tick, out, size, frames, every } = arguments;
    let flight = &flight.into_options();
    protect_inputs(flight, Some(&out))?;
    let start = context.start(context.config()?);
    let screen = Screen::new(Window::unseen()?);
    screen.output.is_for_one_frame.set(true);
    let mut run = Run::fly(context, flight, start, Some(&screen))?;
    let mut saved = Ok(());
    for frame in 0..frames {
        let wanted = tick.saturating_add(frame * every).min(LAST_TICK);
        run.rush(wanted)?;
        let has_stopped = run.mission.tick() < wanted;
        if has_stopped {
            let message = format!("the mission stopped at tick {}, so that is the one shown", run.mission.tick());
            report::warning(&Error::new(message));
        }
        run.mission.draw(&screen, size, 1.0, &[], &[])?;
        saved = screen.output.save(&if frames == 1 { out.clone() } else { numbered(&out, frame + 1) });
        if has_stopped || saved.is_err() {
            break;
        }
    }
    saved.and(run.finish())
}

/// `a.png` as `a-001.png`.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:03}"));
    if let Some(ending) = path.extension() {
        name.push(".");
        name.push(ending);
    }
    path.with_file_name(name)
}

pub fn verify(context: &Context, file: &Path) -> Result {
    let recording = Recording::read(file, &context.setup.schema)?;
    if !recording.has_hashes() {
        return Err(cannot("verify", file)("it stops before its first state hash").help("record it again."));
    }
    let last_tick = recording.last_tick();
    let mut run = Run::replay(context, recording, context.start(context.config()?), None)?;
    let seconds = run.rush(last_tick)?;
    run.finish()?;
    report::print(run.summary(seconds));
    if let Some(departure) = run.departure.take() {
        return Err(departure);
    }
    if !run.is_done(last_tick) {
        return Err(Error::new("the check was stopped before its end"));
    }
    Ok(())
}
