//! `sortie campaign`: flies a series of missions with no window. A plugin says which follows which.

use crate::arguments::CampaignArguments;
use serde_json::json;
use sortie_config::plain_json;
use sortie_files::report;
use sortie_host::{
    mission::Mission,
    quit,
    session::{Context, FlightOptions, Run},
};
use sortie_sdk::{
    abi::host::tools::{Leg, SeriesRef},
    options,
    prelude::*,
};

/// What `--win` and `--lose` take for every mission that is not named.
const ALL: &str = "all";
/// Without `--missions`, a series that is longer than this is taken to go round for ever.
const MOST_MISSIONS: u32 = 200;

fn is_same(one: &str, other: &str) -> bool {
    Name::new(one) == Name::new(other)
}

fn series(mission: &Mission) -> Result<SeriesRef> {
    let missing = || Error::new("no plugin that runs campaigns is running").help("`sortie plugins list` says why.");
    mission.registry.named("campaign").ok_or_else(missing)
}

pub fn fly(context: &Context, arguments: &CampaignArguments) -> Result {
    let idle = context.idle()?;
    let mut leg = series(&idle)?.begin(&wishes(arguments))?;
    drop(idle);
    let mut flyer = Flyer { context, arguments, flights: 0, hindrance: None };
    let mut counted = 0;
    let is_until = |leg: &Leg| arguments.until.as_ref().is_some_and(|until| is_same(until, &leg.id));
    while !leg.id.is_empty() && !is_until(&leg) && arguments.missions != Some(counted) {
        if arguments.missions.is_none() && counted == MOST_MISSIONS {
            let problem = Error::new(format_args!("the campaign has not ended after {MOST_MISSIONS} missions"));
            return Err(problem.help("if it is meant to go on, give --missions."));
        }
        leg = flyer.get_past(&leg)?;
        counted += 1;
    }
    report::print(plain_json(&leg.summary.into()));
    Ok(())
}

fn wishes(arguments: &CampaignArguments) -> Fields {
    let mut facts = Fields::default();
    for fact in &arguments.fact {
        facts.set(fact.name.clone(), fact.text.clone());
    }
    let taken = arguments.win.iter().chain(&arguments.lose).filter(|id| *id != ALL);
    let named = taken.chain(arguments.inputs.iter().map(|inputs| &inputs.name)).chain(&arguments.until);
    let ids: Vec<Value> = named.cloned().map(Value::from).collect();
    let mut wishes = Fields::default().with("name", arguments.name.clone()).with("facts", facts).with("ids", ids);
    if let Some(pilot) = &arguments.pilot {
        wishes.set("pilot", pilot.clone());
    }
    wishes.set("seats", arguments.seats.unwrap_or(1) as u32);
    wishes.with("guests", arguments.guest.iter().cloned().map(Value::from).collect::<Vec<_>>())
}

struct Flyer<'a> {
    context: &'a Context,
    arguments: &'a CampaignArguments,
    /// How many flights there have been.
    flights: u32,
    /// What the last flight was waiting for, if it ran out of ticks.
    hindrance: Option<String>,
}

impl Flyer<'_> {
    /// The outcome that the command line gives a mission, in place of flying it.
    fn given_outcome(&self, id: &str) -> Option<Outcome> {
        let outcome_for = |id: &str| {
            let lists = [(&self.arguments.lose, Outcome::FAILURE), (&self.arguments.win, Outcome::SUCCESS)];
            lists.into_iter().find(|(ids, _)| ids.iter().any(|other| is_same(other, id))).map(|(_, outcome)| outcome)
        };
        let has_inputs = self.arguments.inputs.iter().any(|inputs| is_same(&inputs.name, id));
        if has_inputs { outcome_for(id) } else { outcome_for(id).or(outcome_for(ALL)) }
    }

    /// Flies a mission until the series moves on.
    fn get_past(&mut self, leg: &Leg) -> Result<Leg> {
        let tries = if self.given_outcome(&leg.id).is_some() { 1 } else { self.arguments.tries };
        for attempt in 0..tries {
            let next = self.try_once(leg, self.arguments.seed.wrapping_add(attempt))?;
            if quit::is_asked() {
                return Err(Error::new("the campaign was stopped before its end"));
            }
            if let Some(next) = next {
                return Ok(next);
            }
        }
        let problem = Error::new(format_args!("the campaign cannot go on, as {:?} was not won", &*leg.id));
        Err(problem.help(match &self.hindrance {
            Some(hindrance) => format!(
                "it ran out of ticks. {hindrance} Mend that, give it more --ticks, or take it as won with --win."
            ),
            None => "give it more --tries or --ticks, or take it as won with --win.".into(),
        }))
    }

    /// Flies a mission and prints what came of it. Returns the next leg, if the series moves on.
    fn try_once(&mut self, leg: &Leg, seed: u32) -> Result<Option<Leg>> {
        let mut run = self.load(leg, seed)?;
        let given = self.given_outcome(&leg.id);
        if given.is_none() {
            run.rush(self.arguments.ticks)?;
        }
        run.finish()?;
        let view: &View = &run.mission.world;
        let outcome = given.unwrap_or(view.outcome());
        let word = match outcome {
            Outcome::RUNNING => "running",
            Outcome::SUCCESS => "success",
            _ => "failure",
        };
        let mut line = json!({ "mission": *leg.id, "outcome": word, "seed": seed, "ticks": run.mission.tick() });
        let next = series(&run.mission)?.conclude(view, leg, outcome)?;
        self.hindrance = next.report.get("waiting_for").text().map(String::from);
        for field in &next.report.0 {
            line[&*field.key] = plain_json(&field.value);
        }
        report::print(line);
        Ok(Some(next).filter(|next| next.has_moved_on))
    }

    fn load(&mut self, leg: &Leg, seed: u32) -> Result<Run> {
        let arguments = self.arguments;
        self.flights += 1;
        let inputs = arguments.inputs.iter().rfind(|inputs| is_same(&inputs.name, &leg.id));
        // The name is an author's text, and must not lead out of the folder.
        let trace_name =
            format!("{:02}-{}.jsonl", self.flights, leg.id.replace(|letter: char| !letter.is_alphanumeric(), "_"));
        let flight = FlightOptions {
            mission: leg.mission.as_str().into(),
            seed: Some(seed),
            autopilot: inputs.is_none(),
            seats: if arguments.guest.is_empty() { arguments.seats } else { Some(1 + arguments.guest.len()) },
            inputs: inputs.iter().map(|inputs| inputs.text.as_str().into()).collect(),
            trace: arguments.traces.as_ref().map(|folder| folder.join(trace_name)),
            ..FlightOptions::default()
        };
        let carried = Value::from(leg.carried.clone());
        let mut start = self.context.start(self.context.shell.config(&carried)?);
        options::CARRIED.write(&mut start.options, carried);
        Run::fly(self.context, &flight, start, None)
    }
}
