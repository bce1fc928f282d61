//! The jobs `survey` and `film`, which go through the flight that is being watched.

use super::{Meter, send_result};
use crate::commands::video;
use sortie_files::within;
use sortie_host::{
    journal::Recording,
    quit,
    session::{Context, WatchedRun},
    shell::playback::Watched,
};
use sortie_sdk::{
    abi::host::playback::SurveyorRef,
    events::jobs::{Film, Filmed, Survey, Surveyed},
    prelude::*,
};

pub fn survey(context: &Context, watched: &Watched, job: &Survey) -> Result {
    let seeds = if job.seeds.is_empty() { vec![None] } else { job.seeds.iter().copied().map(Some).collect() };
    let mut meter = Meter::default();
    for (index, seed) in seeds.iter().enumerate() {
        let mut recording = Recording::read(&watched.recording, &context.setup.schema)?;
        if let Some(seed) = *seed {
            recording.header.seed = seed;
        }
        let start = context.start(context.config()?);
        let flight = WatchedRun::load(context, watched, recording, start, None, 0)?;
        let tell = |share: f64| meter.set((index as f64 + share) / seeds.len() as f64);
        send_result(survey_flight(flight, &job.surveyor, tell)?);
    }
    Ok(())
}

/// With no surveyor's name, it only finds how and when the flight ends.
fn survey_flight(flight: WatchedRun, name: &str, mut tell: impl FnMut(f64)) -> Result<Surveyed> {
    let WatchedRun { mut run, last_tick } = flight;
    let surveyor = run.mission.registry.named::<SurveyorRef>(name);
    if surveyor.is_none() && !name.is_empty() {
        return Err(Error::new(format_args!("no plugin provides the surveyor {name:?}")));
    }
    while !run.is_done(last_tick) {
        if quit::is_asked() {
            return Err(Error::new("the survey was stopped before its end"));
        }
        run.advance([])?;
        let mission = &run.mission;
        if let Some(surveyor) = &surveyor {
            mission.present(|| surveyor.watch(&mission.world, mission.events.as_slice().into()))?;
        }
        tell(f64::from(mission.tick()) / f64::from(last_tick.max(1)));
    }
    let mission = &run.mission;
    let findings = match surveyor {
        Some(surveyor) => mission.present(|| surveyor.findings(&mission.world))?,
        None => Fields::default(),
    };
    Ok(Surveyed { seed: run.start.seed, ticks: mission.tick(), outcome: mission.outcome().into(), findings })
}

pub fn film(context: &Context, watched: &Watched, job: Film) -> Result {
    let real = |path: &str| within(&context.setup.home, path);
    let mut paths = (1..).map(|number: u32| format!("videos/sortie-{number:04}.mp4"));
    let path = paths.find(|path| !real(path).exists()).unwrap_or_default();
    let mut meter = Meter::default();
    video::shoot(context, watched, job, &real(&path), |share| meter.set(share))?;
    send_result(Filmed { path: path.into() });
    Ok(())
}
