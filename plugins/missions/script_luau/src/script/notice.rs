//! What the players are told when a script fails.

use sortie_sdk::{events::Message, prelude::*};

/// How long the notice stays on the display.
const SHOWN_FOR: Ticks = Ticks(1500);
/// A player who missed it could wait for ever, so it is shown again this often.
const REPEATED_AFTER: Ticks = Ticks(6000);

/// How much a mission depends on a script.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is the mission's or the campaign's, and the mission may not end without it.
    Story,
    /// It adds something to missions that were written without it.
    Extra,
}

impl Role {
    pub(super) fn tell_players(self, view: &View) {
        let text = match self {
            Self::Story => tr!("This mission's script has failed, so it may be impossible to finish. \
                 Fly on, or press [pause] to restart or leave."),
            Self::Extra => tr!("A script has failed, so some things may not work. The log says why."),
        };
        view.announce(Message { text: text.into(), ticks: Some(SHOWN_FOR.0), seat: None });
    }

    pub(super) fn remind_players(self, view: &View, ticks_since_failure: u32) {
        if self == Self::Story && ticks_since_failure > 0 && ticks_since_failure.is_multiple_of(REPEATED_AFTER.0) {
            self.tell_players(view);
        }
    }
}
