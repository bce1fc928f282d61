//! Work that would stall the window, done by `sortie job` in a second process.
//!
//! That process reads one line of JSON, which is its [`Brief`], and writes a line for each [`Report`]. It stops when its
//! input is closed, so it never outlives the game for long.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use sortie_config::{from_json, plain_json};
use sortie_sdk::{abi::host::workbench::Progress, events::FieldValue, prelude::*};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, Sender, TryRecvError},
    thread,
};

/// The version of these lines. The program may have been updated since the game started.
pub const FORMAT: u32 = 1;

/// An event that holds no objects or vectors.
#[derive(Serialize, Deserialize)]
pub struct PlainEvent {
    name: String,
    fields: Json,
}

impl PlainEvent {
    pub fn of(event: impl Into<Event>) -> Self {
        let event = event.into();
        Self { name: event.name.to_string(), fields: plain_json(&event.fields.into()) }
    }

    pub fn to_event(&self) -> Event {
        Event { name: self.name.clone().into(), fields: Fields::from_value(&from_json(&self.fields)) }
    }
}

/// One of the watcher's presses or releases.
#[derive(Serialize, Deserialize)]
pub struct ViewChange {
    pub action: String,
    pub value: f32,
}

/// What the second process is to do.
#[derive(Serialize, Deserialize)]
pub struct Brief {
    pub format: u32,
    pub job: PlainEvent,
    /// The trial that is being previewed, if one is.
    pub preview_of: Option<PlainEvent>,
    pub view_changes: Vec<ViewChange>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    /// The share that is done.
    Share(f64),
    Result(PlainEvent),
    Done,
    Failed {
        message: String,
        help: String,
    },
}

struct Job {
    name: String,
    reports: Receiver<Report>,
    progress: Progress,
    /// The process's input stays open for as long as this is kept.
    _keep_open: Sender<()>,
}

impl Job {
    fn start(mut command: Command, brief: &Brief) -> Result<Self> {
        let line = serde_json::to_string(brief).map_err(Error::new)?;
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = spawned.map_err(sortie_files::report::cannot("run", command.get_program().as_ref()))?;
        let (keep_open, dropped) = mpsc::channel();
        if let Some(mut input) = child.stdin.take() {
            thread::spawn(move || {
                // A process that cannot be written to has ended, which its reader finds.
                let _ = writeln!(input, "{line}");
                let _ = dropped.recv();
            });
        }
        let (sender, reports) = mpsc::channel();
        thread::spawn(move || read_reports(child, &sender));
        Ok(Self { name: brief.job.name.clone(), reports, progress: Progress::default(), _keep_open: keep_open })
    }

    /// Takes the reports that have come.
    fn update(&mut self) {
        while !self.progress.is_done {
            match self.reports.try_recv() {
                Ok(Report::Share(share)) => self.progress.share = share,
                Ok(Report::Result(result)) => self.progress.results.push(result.to_event()),
                Ok(Report::Done) => self.end(None),
                Ok(Report::Failed { message, help }) => self.end(Some(Error::new(message).help(help))),
                Err(TryRecvError::Disconnected) => {
                    let error = Error::new(format_args!("the job {} has stopped before its end", self.name));
                    self.end(Some(error.help("logs/sortie.log and crashes/ in your folder may say why.")));
                }
                Err(TryRecvError::Empty) => return,
            }
        }
    }

    fn end(&mut self, problem: Option<Error>) {
        self.progress.share = 1.0;
        self.progress.is_done = true;
        self.progress.problem = problem.into();
    }
}

/// Passes on each report until the process ends. Whatever else it prints, as a plugin might, is left out.
fn read_reports(mut child: Child, sender: &Sender<Report>) {
    if let Some(output) = child.stdout.take() {
        for line in BufReader::new(output).split(b'\n').map_while(std::io::Result::ok) {
            if let Ok(report) = serde_json::from_slice(&line) {
                // Nobody listens to a job that has been forgotten.
                let _ = sender.send(report);
            }
        }
    }
    let _ = child.wait();
}

#[derive(Default)]
pub struct Jobs {
    by_number: RefCell<BTreeMap<u32, Job>>,
    last_number: Cell<u32>,
}

impl Jobs {
    /// Runs a command that does a job, and returns the job's number.
    pub fn start(&self, command: Command, brief: &Brief) -> Result<u32> {
        let job = Job::start(command, brief)?;
        let number = self.last_number.get() + 1;
        self.last_number.set(number);
        self.by_number.borrow_mut().insert(number, job);
        Ok(number)
    }

    /// How far a job has got, with its results from an index on.
    pub fn progress(&self, number: u32, from: usize) -> Result<Progress> {
        let mut jobs = self.by_number.borrow_mut();
        let job = jobs.get_mut(&number).ok_or_else(|| Error::new(format_args!("there is no job {number}")))?;
        job.update();
        let Progress { share, results, is_done, problem, .. } = &job.progress;
        let results = results.iter().skip(from).cloned().collect();
        Ok(Progress { share: *share, results, is_done: *is_done, problem: problem.clone(), ..Progress::default() })
    }

    pub fn forget(&self, number: u32) {
        self.by_number.borrow_mut().remove(&number);
    }

    /// Forgets each job of one kind.
    pub fn forget_all(&self, name: &str) {
        self.by_number.borrow_mut().retain(|_, job| job.name != name);
    }
}
