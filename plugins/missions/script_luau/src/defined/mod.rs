//! What a mod defines in Luau for the simulation, and what it shares with the display. The manual: `docs/luau-extensions.md`.

pub mod file;
mod keys;
mod munition_action;
mod order;
mod prompt;
mod published;
pub mod settings;
mod steering;
pub mod table;

pub use keys::ActionPressed;
pub use munition_action::ReactionKeys;
pub use prompt::action as prompt_action;

use crate::scripts::Scripts;
use sortie_sdk::prelude::*;
use std::rc::Rc;

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    settings::provide(host)?;
    keys::provide(host)?;
    published::provide(host)?;
    order::provide(host, scripts)?;
    munition_action::provide(host, scripts)?;
    prompt::provide(host, scripts)
}
