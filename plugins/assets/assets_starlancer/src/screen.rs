//! The main menu's list of retail missions. With no folder set, it offers the copies that it finds.

use crate::{
    NOTICE, Settings,
    install::{Install, typed_path},
    search,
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
use std::{
    cell::{OnceCell, RefCell},
    path::PathBuf,
};

pub const NAME: &str = "starlancer";
const FOLDER_SETTING: &str = "assets_starlancer.folder";

pub struct MissionList {
    host: Host,
    last_listing: RefCell<Listing>,
    found: OnceCell<Vec<PathBuf>>,
}

/// The rows that were made for a folder.
#[derive(Default)]
struct Listing {
    folder: String,
    rows: RVec<Widget>,
}

impl MissionList {
    pub fn new(host: &Host) -> Self {
        Self { host: *host, last_listing: RefCell::default(), found: OnceCell::new() }
    }

    /// The copies that are on this computer.
    fn found(&self) -> &[PathBuf] {
        self.found.get_or_init(search::installs)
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
    let install = match Install::open(&typed_path(folder), &[]) {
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
            help: tr!("To see what a mission lacks, run: sortie check").into(),
            id: file.into(),
            ..Widget::default()
        });
    }
    rows
}

/// A button for each copy, whose id is its folder.
fn offers(folders: &[PathBuf]) -> Vec<Widget> {
    let mut rows = vec![text_row(
        tr!("StarLancer is installed on this computer. Sortie can play from its files, and only reads them.").into(),
    )];
    rows.push(text_row(NOTICE.into()));
    for folder in folders {
        let folder = folder.to_string_lossy().into_owned();
        rows.push(text_row(folder.clone()));
        rows.push(Widget {
            kind: WidgetKind::BUTTON,
            text: tr!("Use this copy").into(),
            id: folder.into(),
            ..Widget::default()
        });
    }
    rows
}

impl Screen for MissionList {
    /// With no folder set or found it has no title, and the menu leaves it out.
    fn title(&self) -> Result<RString> {
        let title = if self.folder()?.is_some() || !self.found().is_empty() { "StarLancer" } else { "" };
        Ok(title.into())
    }

    fn widgets(&self) -> Result<RVec<Widget>> {
        let Some(folder) = self.folder()? else { return Ok(offers(self.found()).into()) };
        let mut listing = self.last_listing.borrow_mut();
        if listing.folder != folder {
            listing.rows = rows(&folder).into();
            listing.folder = folder;
        }
        Ok(listing.rows.clone())
    }

    fn change(&self, id: RStr<'_>, _: &Value) -> Result {
        let shell = self.host.need::<ShellRef>(HOST)?;
        if self.folder()?.is_none() {
            return shell.set(FOLDER_SETTING.into(), &id.to_string().into());
        }
        let fly = Fly { mission: id.to_string().into(), ..Fly::default() };
        // The menus show this screen again afterwards.
        shell.go(&Event::from(fly).with("returns_to", NAME))
    }
}
