//! The main menu's list of retail missions.

use crate::{
    NOTICE, Settings,
    install::{Install, typed_path},
};
use sortie_sdk::{
    abi::{
        game::screen::{Screen, Widget, WidgetKind},
        host::shell::ShellRef,
    },
    events::requests::Fly,
    host::HOST,
    prelude::*,
    words::spoken,
};
use std::cell::RefCell;

pub const NAME: &str = "starlancer";

pub struct MissionList {
    host: Host,
    last_listing: RefCell<Listing>,
}

/// The rows that were made for a folder.
#[derive(Default)]
struct Listing {
    folder: String,
    rows: RVec<Widget>,
}

impl MissionList {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, last_listing: RefCell::default() }
    }

    /// The settings screen may have changed it since the game started.
    fn folder(&self) -> Result<Option<String>> {
        Ok(self.host.settings::<Settings>()?.folder())
    }
}

fn text_row(text: String) -> Widget {
    Widget { kind: WidgetKind::TEXT, text: text.into(), ..Widget::default() }
}

fn rows(folder: &str) -> Vec<Widget> {
    let install = match Install::open(&typed_path(folder)) {
        Ok(install) => install,
        Err(problem) => {
            return vec![text_row(format!("{problem}.")), text_row(format!("In the settings, {}", problem.help))];
        }
    };
    let mut rows = vec![text_row(NOTICE.into())];
    for file in install.missions() {
        rows.push(Widget {
            kind: WidgetKind::BUTTON,
            text: spoken(file.trim_end_matches(".dte")).into(),
            help: "Speech and films are skipped. To see what a mission lacks, run: sortie check".into(),
            id: file.into(),
            ..Widget::default()
        });
    }
    rows
}

impl Screen for MissionList {
    /// With no folder it has no title, and the menu leaves it out.
    fn title(&self) -> Result<RString> {
        let title = if self.folder()?.is_some() { "StarLancer" } else { "" };
        Ok(title.into())
    }

    fn widgets(&self) -> Result<RVec<Widget>> {
        let folder = self.folder()?.unwrap_or_default();
        let mut listing = self.last_listing.borrow_mut();
        if listing.folder != folder {
            listing.rows = rows(&folder).into();
            listing.folder = folder;
        }
        Ok(listing.rows.clone())
    }

    fn change(&self, mission: RStr<'_>, _: &Value) -> Result {
        let fly = Fly { mission: mission.to_string().into(), ..Fly::default() };
        // The menus show this screen again afterwards.
        let request = Event::from(fly).with("returns_to", NAME);
        self.host.need::<ShellRef>(HOST)?.go(&request)
    }
}
