//! The options that the menus pass from one mission to the next, as fields of a request, beside the host's own.

use crate::report::Report;
pub use sortie_sdk::options::*;
use sortie_sdk::{events::FieldValue, prelude::*};

sortie_sdk::options! {
    /// The declaration of each option of the menus' own.
    pub fn declarations();

    /// The screen that the menus open at.
    pub const SCREEN: Option<String> = "screen";
    /// The screen that leaving this mission goes back to.
    pub const RETURNS_TO: Option<String> = "returns_to";
    /// What that screen was showing: the workshop's munition, or the gallery's behaviour.
    pub const SUBJECT: Option<String> = "subject";
    /// The number of the pilot whom the screen is about. With none, it is the last to fly.
    pub const PILOT: Option<u32> = "shown_pilot";
    /// The campaign that a new pilot is offered first, in place of the setting's.
    pub const OFFERED_CAMPAIGN: Option<String> = "offered_campaign";
    /// The campaign's own mission that is running behind the menus, if one is.
    pub const BACKDROP: Option<String> = "backdrop";
    /// The tick on which the menus leave this mission.
    pub const UNTIL: Option<u32> = "until";
    /// How the last flight went, for its debriefing.
    pub const REPORT: Report = "report";
    /// The flight is not kept, so it has no debriefing.
    pub const UNRECORDED: bool = "unrecorded";
}

/// Adds options to a request.
pub trait WithOption: Into<Event> {
    /// The same request, which also sets an option of the mission that it leads to.
    fn with_option<T: FieldValue>(self, option: HostOption<T>, value: T) -> Event {
        let mut request = self.into();
        option.write(&mut request.fields, value);
        request
    }
}

impl<Request: Into<Event>> WithOption for Request {}
