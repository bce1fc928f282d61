//! The arguments of `sortie campaign`.

use super::{flight::seat_count, values::tick};
use clap::Args;
use std::path::PathBuf;

/// What is on each side of an equals sign.
#[derive(Clone)]
pub struct NamedText {
    pub name: String,
    pub text: String,
}

#[derive(Args)]
pub struct CampaignArguments {
    /// A name in campaigns/
    pub name: String,
    /// Takes a mission as won, without flying it. `all` stands for every mission that is not named
    #[arg(long, value_name = "M")]
    pub win: Vec<String>,
    /// Takes a mission as lost, in the same way
    #[arg(long, value_name = "M")]
    pub lose: Vec<String>,
    /// Flies a mission from a file of inputs, and not by the autopilot
    #[arg(long, value_name = "M=FILE", value_parser = named_text)]
    pub inputs: Vec<NamedText>,
    /// Sets a fact at the start
    #[arg(long, value_name = "NAME=TEXT", value_parser = named_text)]
    pub fact: Vec<NamedText>,
    /// Stops once this many missions have counted
    #[arg(long, value_name = "N")]
    pub missions: Option<u32>,
    /// Stops before this mission
    #[arg(long, value_name = "M")]
    pub until: Option<String>,
    /// Flies a mission that has to be won up to this many times, each with the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub tries: u32,
    /// Carries on from this pilot's save, or makes one, and saves. Without it, nothing is saved
    #[arg(long, value_name = "NAME")]
    pub pilot: Option<String>,
    /// Gives the next seat to this pilot, who is saved as a guest in co-op is. One with no save joins the story
    #[arg(long, value_name = "NAME", requires = "pilot", conflicts_with = "seats")]
    pub guest: Vec<String>,
    /// Writes each flight's trace in this folder
    #[arg(long, value_name = "FOLDER")]
    pub traces: Option<PathBuf>,
    /// Seeds the game's random numbers, for each mission's first try
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u32,
    /// Seats this many players, from 1 to 8
    #[arg(long, value_name = "N", value_parser = seat_count())]
    pub seats: Option<usize>,
    /// Gives up a flight that has not ended by this tick
    #[arg(long, value_name = "N", default_value_t = 180_000, value_parser = tick())]
    pub ticks: u32,
    /// Exits with 1 after any warning
    #[arg(long)]
    pub strict: bool,
}

fn named_text(typed: &str) -> Result<NamedText, &'static str> {
    let (name, text) = typed.split_once('=').ok_or("write a name, an equals sign, and then the rest")?;
    Ok(NamedText { name: name.into(), text: text.into() })
}
