//! The main menu.

use super::{
    Screen, career, open_by_name,
    pilots::{Enlist, Pilots, show_career_help},
    provided::ProvidedScreen,
    resume,
};
use crate::{
    app::App,
    options,
    page::{Page, WARNING},
    records::KeptFlight,
};
use sortie_sdk::{
    abi::game::{campaign::Career, screen::ScreenRef},
    events::requests::Quit,
    prelude::*,
};

const TITLE_SETTING: &str = "window.title";

/// The rows that only open a screen: each one's label, and its screen's name.
const LINKS: [(&str, &str); 7] = [
    (tr!("Instant action"), "instant"),
    (tr!("Workshop"), "workshop"),
    (tr!("Gallery"), "gallery"),
    (tr!("Replays"), "replays"),
    (tr!("Settings"), "settings"),
    (tr!("Mods"), "mods"),
    (tr!("Credits"), "credits"),
];

/// A row for a screen that another plugin provides.
struct ProvidedLink {
    label: String,
    screen: ProvidedScreen,
}

#[derive(Default)]
pub struct MainMenu {
    /// The game's title.
    title: String,
    /// The flights that can be resumed from here, the newest first.
    unfinished: Vec<KeptFlight>,
    /// The last to fly is first.
    careers: Vec<Career>,
    provided: Vec<ProvidedLink>,
    /// Why the player is here, and not in the flight that they asked for. It stays until they open another screen.
    problem: Option<String>,
    has_been_loaded: bool,
}

impl MainMenu {
    pub fn new(problem: Option<String>) -> Self {
        if let Some(problem) = &problem {
            sortie_sdk::tracing::info!("the main menu says: {problem}");
        }
        Self { problem, ..Self::default() }
    }

    fn pilot_of(&self, flight: &KeptFlight) -> Option<&Career> {
        self.careers.iter().find(|career| Some(career.number) == flight.pilot)
    }

    /// The very last flight, if it was no campaign's and never ended, and the campaign flight that was suspended last.
    fn find_unfinished(&self, app: &App) -> Result<Vec<KeptFlight>> {
        let mut flights = KeptFlight::all(app)?.into_iter().peekable();
        let other = flights.next_if(|flight| flight.pilot.is_none() && flight.outcome.is_none());
        let of_campaign = flights.find(|flight| flight.is_suspended && self.pilot_of(flight).is_some());
        Ok(other.into_iter().chain(of_campaign).collect())
    }

    fn campaign_rows(&self, page: &mut Page) -> Result {
        let Some(last) = self.careers.first() else {
            if page.button(tr!("Campaign")) {
                page.app.open(Enlist::default());
            }
            return Ok(());
        };
        if !last.is_refused {
            if page.button(tr!("Continue")) {
                career::open(page.app, page.view, last.number, "briefing")?;
            }
            show_career_help(page, last);
        }
        if page.button(tr!("Pilots")) {
            page.app.open(Pilots::default());
        }
        Ok(())
    }
}

impl Screen for MainMenu {
    fn music(&self) -> Option<&str> {
        Some("menu")
    }

    fn title(&self) -> String {
        self.title.clone()
    }

    fn has_large_title(&self) -> bool {
        true
    }

    fn load(&mut self, app: &App, view: &View) -> Result {
        let title = app.shell.keys()?.into_iter().find(|key| *key.path == *TITLE_SETTING);
        self.title = title.as_ref().and_then(|key| key.value.text()).unwrap_or_default().into();
        if app.host.get(options::BACKDROP).is_some() {
            app.request(career::menus_at("main", None))?;
        }
        if self.has_been_loaded {
            self.problem = None;
        }
        self.has_been_loaded = true;
        self.provided.clear();
        for screen in app.host.find_all::<ScreenRef>()? {
            let screen = ProvidedScreen(screen);
            let label = screen.title();
            if !label.is_empty() {
                self.provided.push(ProvidedLink { label, screen });
            }
        }
        self.careers = match app.campaigns(view) {
            Ok(campaigns) => campaigns.careers()?.into(),
            Err(_) => Vec::new(),
        };
        self.unfinished = self.find_unfinished(app)?;
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        let app = page.app;
        for flight in &self.unfinished {
            match self.pilot_of(flight) {
                Some(career) => resume::row(page, tr!("Resume campaign flight"), flight, Some(&career.name))?,
                None => resume::row(page, tr!("Resume flight"), flight, None)?,
            }
        }
        self.campaign_rows(page)?;
        for (label, name) in LINKS {
            if page.button(label) {
                open_by_name(app, page.view, name)?;
            }
        }
        for link in &self.provided {
            if page.button(&link.label) {
                app.open(link.screen);
            }
        }
        if page.button(tr!("Quit")) {
            app.request(Quit {})?;
        }
        if self.problem.is_some() {
            // The problem has the space beside the rows, whichever row is current.
            page.output.help = None;
        }
        Ok(())
    }

    fn side(&mut self, page: &mut Page) -> Result {
        if let Some(problem) = &self.problem {
            page.panel(|page| {
                page.heading(tr!("Something went wrong"));
                page.paragraph(problem, WARNING);
            });
        }
        Ok(())
    }
}
