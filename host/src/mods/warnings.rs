//! Tells the player of the mods that are left out, and of the plugins that have crashed.

use super::{
    Mod, State,
    trust::{Trust, TrustRecord},
};
use crate::startup::StartupOptions;
use sortie_files::{Notices, report};
use sortie_sdk::prelude::*;

/// Warns of each mod that is left out. That is an error for one that the command line asked for.
pub fn tell_of_mods(mods: &[Mod], startup: &StartupOptions, notices: &Notices) -> Result {
    for found in mods {
        if found.is_given
            && found.is_loaded()
            && let Some(warning) = &found.manifest.odd_id
        {
            notices.warn(warning);
        }
        let is_worth_telling = match found.state {
            State::Broken(_) => true,
            // The menu asks about it.
            State::Held(Trust::Unknown) => !startup.is_menu(),
            _ => false,
        };
        if !is_worth_telling {
            continue;
        }
        let reason = found.explanation();
        if found.is_given {
            return Err(report::in_context(format_args!("cannot load the mod {:?}", found.id()), &reason));
        }
        notices.warn(&report::in_context(format_args!("playing without the mod {:?}", found.id()), &reason));
    }
    Ok(())
}

/// Where no menu will ask, says once how to go on without a plugin if it has crashed.
pub fn tell_of_crash(id: &str, record: &TrustRecord, notices: &Notices) {
    if record.trust() != Trust::Crashed {
        return;
    }
    let message = format!("the plugin {id} crashed the game last time: {}", record.crash_report());
    let help = format!("to go on without it, add --set {id}.enabled=false, or --safe for only the game's own plugins.");
    notices.warn(&Error::new(message).help(help));
    let _ = record.forget_crash();
}
