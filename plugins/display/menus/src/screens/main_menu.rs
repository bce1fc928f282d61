//! The main menu.

use super::{
    Screen, career,
    instant::WAVES_SCRIPT,
    open_by_name,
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
/// The screen that needs the plugin `network`.
const MULTIPLAYER: &str = "multiplayer";

/// A row that only opens a screen.
struct Link {
    label: &'static str,
    screen: &'static str,
    /// It is left out unless the path of some file in `missions/` starts with one of these, as a mod may hide them.
    needs: &'static [&'static str],
}

const LINKS: [Link; 8] = [
    Link { label: tr!("Instant action"), screen: "instant", needs: &[WAVES_SCRIPT] },
    Link { label: tr!("Multiplayer"), screen: MULTIPLAYER, needs: &[] },
    Link { label: tr!("Workshop"), screen: "workshop", needs: &["missions/range."] },
    Link { label: tr!("Gallery"), screen: "gallery", needs: &["missions/launch-", "missions/demo-"] },
    Link { label: tr!("Replays"), screen: "replays", needs: &[] },
    Link { label: tr!("Settings"), screen: "settings", needs: &[] },
    Link { label: tr!("Mods"), screen: "mods", needs: &[] },
    Link { label: tr!("Credits"), screen: "credits", needs: &[] },
];

impl Link {
    fn is_offered(&self, missions: &[RString]) -> bool {
        self.needs.is_empty() || self.needs.iter().any(|start| missions.iter().any(|path| path.starts_with(start)))
    }
}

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
    has_campaigns: bool,
    links: Vec<&'static Link>,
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
        let other = flights.next_if(|flight| flight.pilot.is_none() && flight.outcome.is_none() && !flight.had_others);
        let of_campaign = flights.find(|flight| flight.is_suspended && self.pilot_of(flight).is_some());
        Ok(other.into_iter().chain(of_campaign).collect())
    }

    fn campaign_rows(&self, page: &mut Page) -> Result {
        let Some(last) = self.careers.first() else {
            if self.has_campaigns && page.button(tr!("Campaign")) {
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
        self.has_campaigns = !app.names_in("campaigns")?.is_empty();
        let missions = app.host.files.list("missions".into())?;
        self.links = LINKS.iter().filter(|link| link.is_offered(&missions)).collect();
        if app.lobby(view).is_err() {
            self.links.retain(|link| link.screen != MULTIPLAYER);
        }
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
        for link in &self.links {
            if page.button(link.label) {
                open_by_name(app, page.view, link.screen)?;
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
