//! Starts a run as the command line asks.

use super::{Context, Run};
use crate::{
    input::{TimedChange, script},
    mission::{Mission, Seats, Start},
    quit,
    screen::Screen,
};
use sortie_config::Schema;
use sortie_files::{OUTSIDE, folder_of, output, read_toml};
use sortie_sdk::{events::requests::Fly, options, prelude::*, words};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

/// What the command line asks of a flight.
#[derive(Default)]
pub struct FlightOptions {
    /// A name in `missions/`, or a path.
    pub mission: PathBuf,
    pub seed: Option<u32>,
    /// Whether the computer flies the players' ships.
    pub autopilot: bool,
    /// How many players there are, if that was said.
    pub seats: Option<usize>,
    /// The seat that is shown and heard.
    pub local_seat: usize,
    pub seat_settings: Vec<SeatSetting>,
    /// The recording to write.
    pub record: Option<PathBuf>,
    /// A file of actions for each seat in turn.
    pub inputs: Vec<PathBuf>,
    /// A TOML file of what the flight carries in.
    pub carry: Option<PathBuf>,
    /// The trace to write.
    pub trace: Option<PathBuf>,
    /// The ships whose state the trace has on each tick.
    pub watch: Vec<String>,
    /// How many ticks ahead the picture is drawn, by the file of inputs.
    pub predicted_ticks: u32,
}

/// One seat's own value for a personal key, as it was typed.
#[derive(Clone)]
pub struct SeatSetting {
    pub seat: usize,
    pub path: String,
    pub text: String,
}

impl FlightOptions {
    fn seats(&self, schema: &Schema) -> Result<Seats> {
        let mut seats = Seats { count: self.seats.unwrap_or(1), local: self.local_seat, ..Seats::default() };
        for SeatSetting { seat, path, text } in &self.seat_settings {
            seats.check(*seat)?;
            let key = schema.key(path)?;
            if !key.setting.is_personal() {
                let personal = schema.keys.iter().filter(|key| key.setting.is_personal()).map(|key| &*key.path);
                let help = format!("use --set for it. A seat can have its own {}.", words::one_of(personal));
                return Err(Error::new(format_args!("{path} is the same for every seat")).help(help));
            }
            let value = key.accept(&key.parse_typed("command line", &format!("--set-seat {seat}:{path}="), text))?;
            seats.settings.entry(*seat).or_default().insert(key.path.clone(), value);
        }
        Ok(seats)
    }

    /// Every seat's actions, in order of time.
    fn read_inputs(&self, schema: &Schema) -> Result<Vec<TimedChange>> {
        let files = match self.seats {
            // Without --seats, the last file counts, as it does for any flag that is given twice.
            None => self.inputs.last().map(std::slice::from_ref).unwrap_or_default(),
            Some(count) if self.inputs.len() > count => {
                let error =
                    Error::new(format_args!("there are {} files of inputs for --seats {count}", self.inputs.len()));
                return Err(error.help("give --inputs once for each seat, from seat 0 on."));
            }
            Some(_) => &self.inputs,
        };
        let mut changes = Vec::new();
        for (seat, path) in (0..).zip(files) {
            changes.extend(script::read(path, seat, schema)?);
        }
        changes.sort_by_key(|timed| timed.tick);
        Ok(changes)
    }

    /// The mission's file, if it was given by its path.
    fn mission_file(&self) -> Option<PathBuf> {
        let with_slashes = self.mission.to_string_lossy().replace('\\', "/");
        [self.mission.clone(), with_slashes.into()].into_iter().find(|file| file.exists() && !file.is_dir())
    }
}

/// Refuses to write over a file that the run reads, or to write two things to one file.
pub fn protect_inputs(flight: &FlightOptions, output: Option<&Path>) -> Result {
    let inputs = flight.inputs.iter().chain(&flight.carry).map(PathBuf::as_path);
    let mission = flight.mission_file();
    let outputs = [output, flight.record.as_deref(), flight.trace.as_deref()];
    output::check_distinct(inputs.chain(mission.as_deref()), outputs.into_iter().flatten())
}

/// A piece of a TOML file, without its places.
pub fn value_of(node: &Node) -> Value {
    match &node.value {
        Value::List(_) => Value::List(node.children.iter().map(value_of).collect()),
        Value::Table(_) => {
            let mut fields = Fields::default();
            for child in &node.children {
                fields = fields.with(child.key.clone(), value_of(child));
            }
            fields.into()
        }
        scalar => scalar.clone(),
    }
}

/// The path of the shipped or modded mission with this name.
pub fn find_by_name(mission: &Mission, given: &Path) -> Result<String> {
    let name = given.to_string_lossy();
    let wanted = Name::new(&name.to_lowercase());
    for path in mission.content.tree.list("missions")? {
        let file = path.trim_start_matches("missions/");
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        if (Name::new(stem) == wanted || Name::new(file) == wanted) && mission.reader_of(ending).is_some() {
            return Ok(path);
        }
    }
    if given.components().count() > 1 {
        return Err(Error::new(format_args!("there is no mission file {}", given.display())).help("check the path."));
    }
    mission.content.tree.refuse_hidden("missions", &name)?;
    Err(words::unknown(format_args!("there is no mission {name:?}"), &name, &mission.content.stems("missions")?))
}

impl Run {
    /// Loads a mission by its name, or from its text, as a menu asks.
    pub fn requested(context: &Context, request: &Fly, mut start: Start, screen: Option<&Rc<Screen>>) -> Result<Self> {
        let path_of_text = format!("{OUTSIDE}{}.toml", request.mission.to_lowercase());
        if let Some(text) = &request.text {
            start.tree.embedded.insert(path_of_text.clone(), text.to_string());
        }
        let mission = Mission::start(&context.setup, start.clone(), screen)?;
        let path =
            if request.text.is_some() { path_of_text } else { find_by_name(&mission, Path::new(&*request.mission))? };
        Self::load(mission, path, start, Vec::new())
    }

    /// Loads a mission as the command line asks.
    pub fn fly(
        context: &Context,
        flight: &FlightOptions,
        mut start: Start,
        screen: Option<&Rc<Screen>>,
    ) -> Result<Self> {
        quit::listen();
        protect_inputs(flight, None)?;
        let schema = &context.setup.schema;
        options::AUTOPILOT.write(&mut start.options, flight.autopilot);
        options::WATCH.write(&mut start.options, flight.watch.clone());
        if let Some(path) = &flight.carry {
            let carried = value_of(&read_toml(path)?);
            start.config = context.shell.config(&carried)?;
            options::CARRIED.write(&mut start.options, carried);
        }
        if let Some(seed) = flight.seed {
            start.seed = seed;
        }
        // A party has seated its players already.
        if !options::NETWORKED.read(&start.options) {
            start.seats = flight.seats(schema)?;
        }
        let scripted = flight.read_inputs(schema)?;

        let file = flight.mission_file();
        start.tree.outside = file.as_deref().map(|file| folder_of(file).into());
        let mission = Mission::start(&context.setup, start.clone(), screen)?;
        mission.usual_reader()?;
        let path = match file.as_deref().and_then(Path::file_name) {
            Some(name) => format!("{OUTSIDE}{}", name.display()),
            None => find_by_name(&mission, &flight.mission)?,
        };

        let mut run = Self::load(mission, path, start, scripted)?;
        run.predicted_ticks = flight.predicted_ticks;
        if let Some(path) = &flight.trace {
            run.trace_to(path)?;
        }
        if let Some(path) = &flight.record {
            run.record(path, &[], true)?;
        }
        Ok(run)
    }
}
