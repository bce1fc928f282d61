//! What `sortie check` warns of in scripts that would load and run, but not do what was meant.
//!
//! Invariant: where a script works a name out as it runs, anything is possible, and nothing is said.

mod spelling;
mod survey;
mod winning;

use crate::scripts::EVERY_MISSION;
use sortie_sdk::{
    check::{Inspector, InspectorRef},
    prelude::*,
    words,
};
use std::{cell::OnceCell, rc::Rc};
use survey::Survey;

struct Adviser {
    host: Host,
    survey: Rc<OnceCell<Result<Survey>>>,
    advise: fn(&Survey, &str) -> Result<Vec<Error>>,
}

pub fn provide(host: &Host) -> Result {
    let survey = Rc::new(OnceCell::new());
    host.provide("advice/luau", InspectorRef::of(Adviser { host: *host, survey: survey.clone(), advise: on_script }))?;
    host.provide("advice/mission", InspectorRef::of(Adviser { host: *host, survey, advise: winning::problems }))
}

impl Inspector for Adviser {
    fn inspect(&self, _: &View, path: RStr<'_>) -> Result<bool> {
        let survey = self.survey.get_or_init(|| Survey::new(&self.host)).as_ref().map_err(Error::clone)?;
        for problem in (self.advise)(survey, &path)? {
            self.host.warn(problem);
        }
        Ok(true)
    }
}

fn on_script(survey: &Survey, path: &str) -> Result<Vec<Error>> {
    let mut problems = spelling::problems(survey, path);
    if path.starts_with("scripts/") && !survey.may_run(path) {
        problems.push(never_run(path));
    }
    Ok(problems)
}

fn never_run(path: &str) -> Error {
    let (folder, _) = path.rsplit_once('/').unwrap_or_default();
    let help = match words::nearest(folder, [EVERY_MISSION]) {
        Some(near) => format!("did you mean the folder {near:?}?"),
        None => format!("move it to {EVERY_MISSION}/, name it in a campaign or a ship type, or `require` it."),
    };
    Error::new(format_args!("nothing runs or requires {path}")).help(help)
}
