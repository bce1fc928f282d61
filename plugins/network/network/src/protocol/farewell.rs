//! Why a connection is closed. Only the code is sent, so each machine words it in its own player's language.

use serde::{Deserialize, Serialize};
use sortie_sdk::{
    abi::host::lobby::{Cause, Problem},
    tr,
};

/// New ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Farewell {
    Left,
    Closed,
    Secret,
    Version,
    Full,
    Kicked,
    Replaced,
    TooLarge,
    TooFast,
    TooSlow,
    Nonsense,
    NotOwnAction,
    Content,
    Desync,
    Lost,
    Unreachable,
}

impl Farewell {
    /// What the others are told of a member who has gone for this reason.
    pub fn for_others(self) -> &'static str {
        match self {
            Self::TooLarge => tr!("Their game sent a message that is over the limit of size."),
            Self::TooFast => tr!("Their game sent more than the limit allows in a second."),
            Self::TooSlow => tr!("Their game has stopped taking messages."),
            Self::Nonsense => tr!("Their game sent a message that makes no sense."),
            Self::NotOwnAction => tr!("Their game sent an action that is not a player's to send."),
            Self::Content => tr!("Their game could not load the mission as the host has it."),
            Self::Desync => tr!("Their game has departed from the host's."),
            _ => tr!("The connection was lost."),
        }
    }

    /// What a guest is told whose own connection has ended for this reason.
    pub fn problem(self) -> Problem {
        let problem = |cause: Cause, message: &'static str, help: &'static str| Problem {
            cause,
            message: message.into(),
            help: help.into(),
            ..Problem::default()
        };
        let join_again = tr!("Join again to take your seat back.");
        let limit = |message: &'static str| problem(Cause::LIMIT, message, join_again);
        match self {
            Self::Left | Self::Closed => problem(Cause::CLOSED, tr!("The host has closed the game."), ""),
            Self::Secret => {
                problem(Cause::SECRET, tr!("The invite or the code is wrong."), tr!("Ask the host for a new one."))
            }
            Self::Version => problem(
                Cause::VERSION,
                tr!("The host has another version of the plugin network."),
                tr!("Both of you need the same version."),
            ),
            Self::Full => problem(Cause::FULL, tr!("The game is full."), tr!("Try again when someone has left.")),
            Self::Kicked => problem(Cause::KICKED, tr!("The host has put you out of the game."), ""),
            Self::Replaced => problem(Cause::LOST, tr!("You have joined this game from another window."), ""),
            Self::TooLarge => limit(tr!("You were dropped, as a message was over the limit of size.")),
            Self::TooFast => limit(tr!("You were dropped, as more was sent than the limit allows in a second.")),
            Self::TooSlow => limit(tr!("You were dropped, as messages were not taken in time.")),
            Self::Nonsense => limit(tr!("You were dropped, as a message made no sense.")),
            Self::NotOwnAction => limit(tr!("You were dropped, as you sent an action that is not a player's to send.")),
            Self::Content => problem(Cause::CONTENT, tr!("The mission cannot be loaded as the host has it."), ""),
            Self::Desync => problem(Cause::DESYNC, tr!("Your game has departed from the host's."), join_again),
            Self::Lost => problem(Cause::LOST, tr!("The host has stopped answering."), join_again),
            Self::Unreachable => problem(
                Cause::UNREACHABLE,
                tr!("The host does not answer."),
                tr!("Check that the game is still open. Over the internet, both of you must choose a relay."),
            ),
        }
    }
}
