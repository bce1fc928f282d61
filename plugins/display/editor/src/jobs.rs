//! Work that the host does for the editor in a second process.

use sortie_sdk::{abi::host::workbench::WorkbenchRef, events::jobs::Problem, prelude::*};

/// A job that has been started. Dropping it stops it.
pub struct Job {
    workbench: WorkbenchRef,
    number: u32,
}

pub struct Finished {
    pub results: Vec<Event>,
    /// A job that has failed without saying of any problem has its failure here.
    pub problems: Vec<Problem>,
}

/// A job's own failure, as one more problem.
pub fn problem_of(Error { message, help, .. }: Error) -> Problem {
    Problem { is_error: true, message: message.into(), help: help.into(), ..Problem::default() }
}

impl Job {
    pub fn start(workbench: WorkbenchRef, job: impl Into<Event>) -> Result<Self> {
        Ok(Self { workbench, number: workbench.start(&job.into())? })
    }

    pub fn poll(&self) -> Result<Option<Finished>> {
        let progress = self.workbench.progress(self.number, 0)?;
        if !progress.is_done {
            return Ok(None);
        }
        let mut problems: Vec<Problem> = Problem::all(&progress.results).collect();
        if let Some(failure) = progress.problem.into_option().filter(|_| problems.is_empty()) {
            problems.push(problem_of(failure));
        }
        Ok(Some(Finished { results: progress.results.into(), problems }))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // A job that the host no longer knows needs no stopping.
        let _ = self.workbench.forget(self.number);
    }
}
