//! The main menu's screen for StarLancer: its campaign, training, saved games and single missions. With no folder set,
//! it offers the copies that it finds.

use crate::{
    NOTICE, Retail, Settings,
    campaign::{self, import, order::Order},
    catalogue::PREFIX,
    install::{Install, typed_path},
    search,
};
use sortie_sdk::{
    abi::{
        game::screen::{Screen, Widget, WidgetKind},
        host::shell::ShellRef,
    },
    disk::find_ignoring_case,
    events::requests::{Fly, Home},
    host::HOST,
    prelude::*,
    words::{spoken, verbatim},
};
use std::{
    cell::{OnceCell, RefCell},
    path::{Path, PathBuf},
    rc::Rc,
};

pub const NAME: &str = "starlancer";
const FOLDER_SETTING: &str = "assets_starlancer.folder";

/// A mission that leaves no record.
struct Exercise {
    file: &'static str,
    title: &'static str,
}

const EXERCISES: [Exercise; 4] = [
    Exercise { file: "mission31.dte", title: tr!("Training: instruments") },
    Exercise { file: "mission30.dte", title: tr!("Training: flight") },
    Exercise { file: "mission32.dte", title: tr!("Training: weapons") },
    Exercise { file: "mission29.dte", title: tr!("Instant action") },
];
/// The number of the type that those are flown in.
const TRAINER: usize = 2;
/// How the name ends of the saved game that the original only keeps for its own retries.
const RESTART_POINT: &str = "game100.iff";

/// What a button does.
#[derive(Clone)]
enum Action {
    UseCopy(String),
    Enlist,
    Fly { file: String, ship: Option<String> },
    Import(PathBuf),
}

/// The rows that were made for a folder, or for none. A button's id is the index of its action.
#[derive(Default)]
struct Listing {
    folder: Option<String>,
    rows: RVec<Widget>,
    actions: Vec<Action>,
}

impl Listing {
    fn add(&mut self, kind: WidgetKind, text: &str) {
        self.rows.push(Widget { kind, text: text.to_owned().into(), ..Widget::default() });
    }

    fn button(&mut self, text: &str, help: &str, action: Action) {
        self.rows.push(Widget {
            kind: WidgetKind::BUTTON,
            id: self.actions.len().to_string().into(),
            text: text.to_owned().into(),
            help: help.to_owned().into(),
            ..Widget::default()
        });
        self.actions.push(action);
    }

    fn offer_copies(&mut self, folders: &[PathBuf]) {
        let offer =
            tr!("StarLancer is installed on this computer. Sortie can play from its files, and only reads them.");
        self.add(WidgetKind::TEXT, offer);
        self.add(WidgetKind::TEXT, NOTICE);
        for folder in folders {
            let folder = folder.to_string_lossy().into_owned();
            self.add(WidgetKind::TEXT, &verbatim(&folder));
            self.button(tr!("Use this copy"), "", Action::UseCopy(folder));
        }
    }

    fn list_folder(&mut self, folder: &str) {
        let install = match Install::open(&typed_path(folder), &[]) {
            Ok(install) => install,
            Err(problem) => {
                self.add(WidgetKind::TEXT, &format!("{problem}."));
                return self.add(WidgetKind::TEXT, &format!("In the settings, {}", problem.help));
            }
        };
        self.add(WidgetKind::TEXT, NOTICE);
        let order = Order::of(&install);
        if !order.missions.is_empty() {
            self.offer_campaign(&order);
        }
        let files = install.missions();
        let trainer = install.types().find(|kind| kind.number == TRAINER).map(|kind| format!("{PREFIX}{}", kind.name));
        for Exercise { file, title } in EXERCISES {
            if files.iter().any(|other| other == file) {
                self.button(
                    title,
                    tr!("It leaves no record."),
                    Action::Fly { file: file.into(), ship: trainer.clone() },
                );
            }
        }
        self.list_saves(&install);
        self.add(WidgetKind::HEADING, tr!("Single missions"));
        for file in files {
            let help = tr!("To see what a mission lacks, run: sortie check");
            self.button(&spoken(file.trim_end_matches(".dte")), help, Action::Fly { file, ship: None });
        }
    }

    fn offer_campaign(&mut self, order: &Order) {
        let help = match order.count_missing() {
            0 => tr!("Begin it with a new pilot. The main menu's Continue carries on afterwards.").into(),
            count => tr!("Missions that this copy lacks, which the campaign passes over: {count}.", count = count),
        };
        self.button(tr!("Campaign"), &help, Action::Enlist);
    }

    fn list_saves(&mut self, install: &Install) {
        let mut names = install.loose("saves", ".iff");
        names.retain(|name| !name.ends_with(RESTART_POINT));
        if !names.is_empty() {
            self.add(WidgetKind::HEADING, tr!("Import a saved game"));
        }
        for name in names {
            let Ok(Some(path)) = find_ignoring_case(&install.folder, &format!("saves/{name}")) else { continue };
            match import::read(&path) {
                Ok(save) => {
                    let label = verbatim(&format!("{}: {}", import::pilot_name(&save), save.name));
                    let help = tr!("This makes a new pilot who has come as far. The saved game is only read.");
                    self.button(&label, help, Action::Import(path));
                }
                Err(problem) => self.add(WidgetKind::TEXT, &verbatim(&problem.to_string())),
            }
        }
    }
}

pub struct RetailScreen {
    retail: Rc<Retail>,
    listing: RefCell<Option<Listing>>,
    found: OnceCell<Vec<PathBuf>>,
}

/// The request for one of the menus' screens.
fn menus_at(screen: &'static str) -> Event {
    Event::from(Home {}).with("screen", screen)
}

impl RetailScreen {
    pub fn new(retail: Rc<Retail>) -> Self {
        Self { retail, listing: RefCell::default(), found: OnceCell::new() }
    }

    /// The copies that are on this computer.
    fn found(&self) -> &[PathBuf] {
        self.found.get_or_init(search::installs)
    }

    /// The settings screen may have changed it since the game started.
    fn folder(&self) -> Result<Option<String>> {
        Ok(self.retail.host.settings::<Settings>()?.folder())
    }

    /// Returns the request that follows.
    fn import(&self, path: &Path) -> Result<Event> {
        // A folder that has only just been set is not in the game's tree until the menus are loaded again.
        let is_mounted = self.retail.settings.folder() == self.folder()?;
        let Some(install) = self.retail.install()?.filter(|_| is_mounted) else { return Ok(menus_at(NAME)) };
        import::enlist(&self.retail.host, install, &import::read(path)?)?;
        Ok(menus_at("briefing"))
    }

    /// Returns the request that follows.
    fn act(&self, action: Action, shell: &ShellRef) -> Result<Event> {
        match action {
            Action::UseCopy(folder) => {
                shell.set(FOLDER_SETTING.into(), &folder.into())?;
                Ok(menus_at(NAME))
            }
            Action::Enlist => Ok(menus_at("enlist").with("offered_campaign", campaign::NAME)),
            Action::Import(path) => self.import(&path),
            Action::Fly { file, ship } => {
                let mut fly = Fly { mission: file.into(), ..Fly::default() };
                if let Some(ship) = ship {
                    fly.carried = Fields::default().with("player", Fields::default().with("type", ship)).into();
                }
                Ok(Event::from(fly).with("returns_to", NAME))
            }
        }
    }
}

impl Screen for RetailScreen {
    /// With no folder set or found it has no title, and the menu leaves it out.
    fn title(&self) -> Result<RString> {
        let title = if self.folder()?.is_some() || !self.found().is_empty() { campaign::TITLE } else { "" };
        Ok(title.into())
    }

    fn widgets(&self) -> Result<RVec<Widget>> {
        let folder = self.folder()?;
        let mut kept = self.listing.borrow_mut();
        kept.take_if(|listing| listing.folder != folder);
        let listing = kept.get_or_insert_with(|| {
            let mut listing = Listing { folder: folder.clone(), ..Listing::default() };
            match &folder {
                Some(folder) => listing.list_folder(folder),
                None => listing.offer_copies(self.found()),
            }
            listing
        });
        Ok(listing.rows.clone())
    }

    fn change(&self, id: RStr<'_>, _: &Value) -> Result {
        let mut kept = self.listing.borrow_mut();
        let Some(listing) = kept.as_mut() else { return Ok(()) };
        let Some(action) = id.parse().ok().and_then(|index: usize| listing.actions.get(index)) else { return Ok(()) };
        let shell = self.retail.host.need::<ShellRef>(HOST)?;
        match self.act(action.clone(), &shell) {
            Ok(request) => shell.go(&request),
            Err(problem) => {
                // It takes the place of the first row, which is never a button.
                listing.rows[0].text = problem.to_string().into();
                Ok(())
            }
        }
    }
}
