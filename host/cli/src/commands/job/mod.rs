//! `job`: does what a running game has been asked for through its `Workbench`, and reports on stdout.

mod checking;
mod flights;

use sortie_files::report;
use sortie_host::{
    input::Change,
    quit,
    session::Context,
    shell::{
        jobs::{Brief, FORMAT, PlainEvent, Report},
        playback::Watched,
    },
};
use sortie_sdk::{
    events::{
        jobs::{Check, Film, Pack, Survey},
        requests::Trial,
    },
    prelude::*,
};
use std::{io, path::PathBuf, thread};

/// The game is told of progress in steps of this share.
const PROGRESS_STEP: f64 = 0.01;

fn send(message: &Report) {
    report::print(serde_json::json!(message));
}

fn send_result(result: impl Into<Event>) {
    send(&Report::Result(PlainEvent::of(result)));
}

/// Tells the game how far the job has got, but not too often.
#[derive(Default)]
struct Meter {
    told: f64,
}

impl Meter {
    fn set(&mut self, share: f64) {
        if share >= self.told + PROGRESS_STEP {
            self.told = share;
            send(&Report::Share(share));
        }
    }
}

pub fn run(context: &Context, given: Option<PathBuf>, recording: Option<PathBuf>) -> Result {
    context.shell.given_folder.replace(given);
    let outcome = read_brief().and_then(|brief| dispatch(context, &brief, recording));
    send(&match &outcome {
        Ok(()) => Report::Done,
        Err(error) => Report::Failed { message: report::with_location(error), help: error.help.to_string() },
    });
    outcome
}

/// Reads the first line of the input. When the input is closed, the job is no longer wanted.
fn read_brief() -> Result<Brief> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).map_err(Error::new)?;
    let brief = serde_json::from_str::<Brief>(&line).ok().filter(|brief| brief.format == FORMAT);
    let brief =
        brief.ok_or_else(|| Error::new("this job is from another version of Sortie").help("start it again."))?;
    quit::listen();
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        quit::ask();
    });
    Ok(brief)
}

fn dispatch(context: &Context, brief: &Brief, recording: Option<PathBuf>) -> Result {
    let job = brief.job.to_event();
    if let Some(check) = Check::from_event(&job) {
        checking::check(context, &check)
    } else if let Some(pack) = Pack::from_event(&job) {
        checking::pack(context, &pack)
    } else if let Some(survey) = Survey::from_event(&job) {
        flights::survey(context, &watched(context, brief, recording)?, &survey)
    } else if let Some(film) = Film::from_event(&job) {
        flights::film(context, &watched(context, brief, recording)?, film)
    } else {
        let error = Error::new(format_args!("there is no job {:?}", &*job.name));
        Err(error.help("`sortie reference events` lists them."))
    }
}

/// The flight that the game is showing.
fn watched(context: &Context, brief: &Brief, recording: Option<PathBuf>) -> Result<Watched> {
    let recording = recording.ok_or_else(|| Error::new("this job needs a flight that is being watched"))?;
    let preview_of = brief.preview_of.as_ref().and_then(|trial| Trial::from_event(&trial.to_event()));
    let mut view_changes = Vec::new();
    for change in &brief.view_changes {
        if let Some(action) = context.setup.schema.action(&change.action) {
            view_changes.push(Change { action, value: change.value, ..Change::default() });
        }
    }
    Ok(Watched { recording, preview_of, view_changes })
}
