//! The arguments of the commands that run a mission: `play`, `sim`, `shot` and `replay`.

use super::values::{size, tick};
use clap::{Args, builder::RangedU64ValueParser};
use sortie_host::session::{FlightOptions, SeatSetting};
use sortie_sdk::abi::host::world::SEATS;
use std::path::PathBuf;

/// What every way of running a mission takes.
#[derive(Args)]
pub struct FlightArguments {
    /// A name in missions/, or a path
    mission: PathBuf,
    /// Seeds the game's random numbers. It is 1 unless given, but random in `play`
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Has the computer fly each player's ship
    #[arg(long)]
    autopilot: bool,
    /// Seats this many players, from 1 to 8
    #[arg(long, value_name = "N", value_parser = seat_count())]
    seats: Option<usize>,
    /// The seat that is shown, heard and flown here, counted from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    seat: usize,
    /// Gives one seat its own value for a personal setting
    #[arg(long, value_name = "K:ID.KEY=VALUE", value_parser = seat_setting)]
    set_seat: Vec<SeatSetting>,
    /// Writes a recording, for `sortie replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Reads a player's actions from lines of TICK ACTION [VALUE]. With --seats, give it once for each seat in turn
    #[arg(long, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// A TOML file of what the flight carries in, as a campaign would give it
    #[arg(long, value_name = "FILE")]
    carry: Option<PathBuf>,
    /// Writes each event as a line of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Adds a ship's state on each tick to the trace
    #[arg(long, value_name = "SHIP")]
    watch: Vec<String>,
    /// Draws the picture this many ticks ahead by the file of inputs, as a networked game is drawn
    #[arg(long, value_name = "TICKS", default_value_t = 0, value_parser = predicted_ticks())]
    predict: u32,
}

impl FlightArguments {
    pub fn into_options(self) -> FlightOptions {
        FlightOptions {
            mission: self.mission,
            seed: self.seed,
            autopilot: self.autopilot,
            seats: self.seats,
            local_seat: self.seat,
            seat_settings: self.set_seat,
            record: self.record,
            inputs: self.inputs,
            carry: self.carry,
            trace: self.trace,
            watch: self.watch,
            predicted_ticks: self.predict,
        }
    }
}

pub fn seat_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=u64::from(SEATS))
}

fn predicted_ticks() -> RangedU64ValueParser<u32> {
    RangedU64ValueParser::new().range(0..=u64::from(sortie_host::mission::MOST_TICKS_AHEAD))
}

fn seat_setting(typed: &str) -> Result<SeatSetting, &'static str> {
    const FORM: &str = "write the seat's number, a colon and then ID.KEY=VALUE";
    let (seat, assignment) = typed.split_once(':').ok_or(FORM)?;
    let (path, text) = assignment.split_once('=').ok_or(FORM)?;
    Ok(SeatSetting { seat: seat.trim().parse().map_err(|_| FORM)?, path: path.trim().into(), text: text.into() })
}

#[derive(Args)]
pub struct PlayArguments {
    #[command(flatten)]
    pub flight: FlightArguments,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Quits after this tick
    #[arg(long, value_name = "N", value_parser = tick())]
    pub ticks: Option<u32>,
    /// Swaps in each file as it is saved, and shows the developer's overlay
    #[arg(long)]
    pub dev: bool,
}

#[derive(Args)]
pub struct SimArguments {
    #[command(flatten)]
    pub flight: FlightArguments,
    /// Stops after this tick, if the mission has not ended
    #[arg(long, value_name = "N", default_value_t = 180_000, value_parser = tick())]
    pub ticks: u32,
    /// Writes the mission's sound to a 16-bit stereo file
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Prints the hash of each part of the last state, as a line of JSON before the last
    #[arg(long)]
    pub state_parts: bool,
    /// Exits with 1 after any warning
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct ShotArguments {
    #[command(flatten)]
    pub flight: FlightArguments,
    /// The tick to show
    #[arg(long, value_name = "N", value_parser = tick())]
    pub tick: u32,
    /// The file to write: a PNG, unless its name ends in .jpg
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Writes this many frames from that tick on, with numbers after the file's name
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=999))]
    pub frames: u32,
    /// The ticks from each of those frames to the next
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub every: u32,
    /// The picture's size
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub size: [u32; 2],
}

#[derive(Args)]
pub struct ReplayArguments {
    /// A file that --record wrote
    pub file: PathBuf,
    /// The seat that is shown and heard, counted from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    pub seat: usize,
    /// Checks it against its state hashes, with no window
    #[arg(long)]
    pub verify: bool,
    /// Films it with its sound, through ffmpeg, with no window
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    pub video: Option<PathBuf>,
    /// The film's size
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720", requires = "video")]
    pub size: [u32; 2],
    /// The tick that it starts at
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = tick(), conflicts_with = "verify")]
    pub from: u32,
    /// The tick that the film ends at
    #[arg(long, value_name = "N", value_parser = tick(), requires = "video")]
    pub to: Option<u32>,
}
