//! The jobs that the theatre has the host do meanwhile: the survey, a preview's ten seeds, and a video.

use crate::{NAME, findings::Findings, viewing::JobNumbers};
use sortie_sdk::{
    abi::host::workbench::WorkbenchRef,
    events::jobs::{Film, Filmed, Survey, Surveyed},
    host::HOST,
    options,
    prelude::*,
    tracing, words,
};

/// A preview is flown with each seed from 1 to this.
pub const SEEDS: u32 = 10;

pub struct Errands {
    bench: WorkbenchRef,
    is_preview: bool,
    /// Nothing is found until the survey is over.
    pub findings: Findings,
    /// The flight's last tick, once the survey has found it.
    pub last_tick: Option<u32>,
    pub is_surveying: bool,
    /// How each of the seeds that have been flown has ended.
    pub trials: Vec<Surveyed>,
    is_trying_seeds: bool,
    /// The share of the video that has been made, while one is being made.
    pub film_share: Option<f64>,
}

fn sentence(problem: &Error) -> String {
    tr!("{problem} {help}", problem = format_args!("{problem}."), help = problem.help)
}

impl Errands {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            bench: host.need(HOST)?,
            is_preview: host.get(options::PREVIEW),
            findings: Findings::default(),
            last_tick: None,
            is_surveying: true,
            trials: Vec::new(),
            is_trying_seeds: false,
            film_share: None,
        })
    }

    /// Starts what is due, and takes what has come. Returns any news for the watcher.
    pub fn update(&mut self, jobs: &mut JobNumbers) -> Option<String> {
        let news =
            self.follow_survey(jobs).and_then(|()| self.follow_seeds(jobs)).and_then(|()| self.follow_film(jobs));
        news.unwrap_or_else(|problem| Some(sentence(&problem)))
    }

    /// The number of a job, which is started if it has none yet.
    fn number(&self, number: &mut Option<u32>, job: Survey) -> Result<u32> {
        if let Some(number) = *number {
            return Ok(number);
        }
        Ok(*number.insert(self.bench.start(&job.into())?))
    }

    // Each of these is followed no further once it has failed, so that it only says so once.
    fn follow_survey(&mut self, jobs: &mut JobNumbers) -> Result {
        if !std::mem::take(&mut self.is_surveying) {
            return Ok(());
        }
        let number = self.number(&mut jobs.survey, Survey { surveyor: NAME.into(), seeds: Vec::new() })?;
        let progress = self.bench.progress(number, 0)?;
        if let Some(surveyed) = Surveyed::all(&progress.results).next() {
            self.findings = Findings::from_fields(&surveyed.findings);
            self.last_tick = Some(surveyed.ticks);
            self.is_trying_seeds = self.is_preview;
            let Findings { marks, paths, lulls, .. } = &self.findings;
            tracing::debug!("surveyed: {} marks, {} paths, {} lulls", marks.len(), paths.len(), lulls.len());
            return Ok(());
        }
        self.is_surveying = !progress.is_done;
        progress.problem.into_option().map_or(Ok(()), Err)
    }

    fn follow_seeds(&mut self, jobs: &mut JobNumbers) -> Result {
        if !std::mem::take(&mut self.is_trying_seeds) {
            return Ok(());
        }
        let number = self.number(&mut jobs.seeds, Survey { seeds: (1..=SEEDS).collect(), ..Survey::default() })?;
        let progress = self.bench.progress(number, self.trials.len() as u32)?;
        self.trials.extend(Surveyed::all(&progress.results));
        self.is_trying_seeds = !progress.is_done;
        if progress.is_done {
            tracing::debug!("won {} of {}", self.wins(), self.trials.len());
        }
        progress.problem.into_option().map_or(Ok(()), Err)
    }

    pub fn wins(&self) -> usize {
        self.trials.iter().filter(|trial| &*trial.outcome == "success").count()
    }

    fn follow_film(&mut self, jobs: &mut JobNumbers) -> Result<Option<String>> {
        let Some(number) = jobs.film else { return Ok(None) };
        let progress = self.bench.progress(number, 0)?;
        self.film_share = Some(progress.share);
        if !progress.is_done {
            return Ok(None);
        }
        self.stop_film(jobs)?;
        if let Some(problem) = progress.problem.into_option() {
            return Err(problem);
        }
        let filmed = Filmed::all(&progress.results).next();
        Ok(filmed.map(|filmed| tr!("The video is {file} in your folder.", file = words::verbatim(&filmed.path))))
    }

    pub fn start_film(&mut self, jobs: &mut JobNumbers, film: Film) -> Result {
        jobs.film = Some(self.bench.start(&film.into())?);
        self.film_share = Some(0.0);
        Ok(())
    }

    /// What has been filmed so far is kept as a shorter video.
    pub fn stop_film(&mut self, jobs: &mut JobNumbers) -> Result {
        self.film_share = None;
        jobs.film.take().map_or(Ok(()), |number| self.bench.forget(number))
    }
}
