//! The arguments of `sortie text`. Each doc comment is a line of `--help`.

use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum TextCommand {
    /// Prints a language's file, with each string that a player sees and the translations that exist
    Extract {
        #[command(flatten)]
        scope: TextScope,
        /// Writes it to this file, and keeps the translations that are there
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Says which translations are missing, no longer used or malformed
    Check(TextScope),
}

#[derive(Args)]
pub struct TextScope {
    /// The language's code, such as de or pt-br
    #[arg(value_parser = language)]
    pub language: String,
    /// Only this part: interface, missions, radio, or a campaign's name. It may be given again
    #[arg(long = "part", value_name = "PART")]
    pub parts: Vec<String>,
    /// Only the strings of the mod with this id
    #[arg(long, value_name = "MOD")]
    pub only: Option<String>,
}

fn language(text: &str) -> Result<String, String> {
    if text.is_empty() || !text.chars().all(|letter| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')) {
        return Err("write a language's code, such as de or pt-br".into());
    }
    Ok(text.to_lowercase())
}
