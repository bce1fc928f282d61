//! What stands between the player and the mission: it opens the menus, and leaves a mission that is over.

use crate::{
    Settings,
    app::App,
    campaign::Pilot,
    flight_log::FlightLog,
    options::{self, WithOption},
    records::field,
    screens::{self, briefing, career, main_menu::MainMenu, pause::PauseMenu, question::Questions, together},
    skipping::Skipping,
    stack::ScreenStack,
};
use sortie_sdk::{
    abi::host::shell::{Front, Wishes},
    events::front::Pause,
    paint::Frame,
    prelude::*,
    words,
};
use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

/// How long the outcome is shown before the debriefing.
const OUTCOME_TIME: Duration = Duration::from_millis(2500);

/// What is known of a mission that is over.
struct Ending {
    at: Instant,
    /// What came of it for its campaign, if it had one.
    debrief: Fields,
    /// Why the campaign could not be saved, if it could not.
    save_problem: Option<String>,
}

pub struct Menus {
    app: App,
    stack: RefCell<ScreenStack>,
    flight_log: Rc<FlightLog>,
    skipping: Skipping,
    has_begun: Cell<bool>,
    ending: OnceCell<Ending>,
}

impl Menus {
    pub fn new(host: &Host, flight_log: Rc<FlightLog>) -> Result<Self> {
        Ok(Self {
            app: App::new(host)?,
            stack: RefCell::default(),
            flight_log,
            skipping: Skipping::default(),
            has_begun: Cell::new(false),
            ending: OnceCell::new(),
        })
    }

    /// The screen that the last request asks for, or else the one that the setting does.
    fn first_screen(&self) -> Result<Option<String>> {
        let host = &self.app.host;
        if let Some(name) = host.get(options::SCREEN) {
            return Ok(Some(name));
        }
        // The setting does not open its screen over a flight that the menus have started.
        if host.get(options::FROM_MENU) && !self.app.is_at_main_menu() {
            return Ok(None);
        }
        Ok(host.settings::<Settings>()?.screen)
    }

    /// Opens whatever the mission was started for.
    fn begin(&self, view: &View) -> Result {
        let app = &self.app;
        let first_screen = self.first_screen()?;
        if app.is_at_main_menu() || first_screen.is_some() {
            app.open(MainMenu::new(app.host.get(options::PROBLEM)));
            if app.host.get(options::FIRST_SCREEN) {
                Questions::open_if_any(app)?;
            }
            if together::is_in_party(app, view) {
                app.open(together::RoomScreen::new(app.lobby(view)?));
                app.show_notice(app.host.get(options::PROBLEM).unwrap_or_default());
            }
        } else if app.host.get(options::RESUMED)
            && view.outcome() == Outcome::RUNNING
            && !app.host.get(options::NETWORKED)
        {
            app.open(PauseMenu);
        }
        if let Some(name) = first_screen
            && let Err(problem) = screens::open_by_name(app, view, &name)
        {
            app.host.warn(problem);
        }
        Ok(())
    }

    /// Opens the pause menu. From a trial such as the workshop's, which has nothing to lose, the key leads straight back.
    fn pause(&self, view: &View, pause: &Pause) -> Result {
        let app = &self.app;
        if app.host.get(options::NETWORKED) {
            // Nothing would stand still for a window that has lost the focus.
            if pause.unfocused != Some(true) {
                app.open(together::FlightMenu { lobby: app.lobby(view)? });
            }
            return Ok(());
        }
        let is_trial = app.host.get(options::UNRECORDED) && app.host.get(options::RETURNS_TO).is_some();
        if is_trial && pause.unfocused != Some(true) {
            return app.return_to_menus();
        }
        app.open(PauseMenu);
        Ok(())
    }

    /// Saves what came of the mission, if it was flown for a campaign. Returns why that failed, if it did.
    fn save_campaign(&self, view: &View) -> Option<String> {
        if self.app.host.get(options::WATCHING) || self.app.host.get(options::PRACTICE) {
            return None;
        }
        let campaigns = self.app.campaigns(view).ok()?;
        let problem = campaigns.conclude(view).err()?;
        self.app
            .host
            .warn(Error::new(format_args!("the campaign was not saved: {}", words::english(&problem.message))));
        Some(problem.to_string())
    }

    fn ending(&self, view: &View) -> Ending {
        // A flight whose campaign cannot be read has a plain debriefing, and a win then says that it was not saved.
        let debrief = self.app.story(view).and_then(|story| story.debrief(view).ok()).unwrap_or_default();
        Ending { at: Instant::now(), debrief, save_problem: self.save_campaign(view) }
    }

    /// Saves a won mission at once, and a little later goes to its debriefing.
    fn conclude(&self, view: &View) -> Result {
        let app = &self.app;
        let ending = self.ending.get_or_init(|| self.ending(view));
        if ending.at.elapsed() < OUTCOME_TIME || !app.host.get(options::FROM_MENU) {
            return Ok(());
        }
        if [options::WATCHING, options::PRACTICE, options::UNRECORDED].into_iter().any(|option| app.host.get(option)) {
            return app.return_to_menus();
        }
        let mut report = self.flight_log.report(view)?;
        report.save_problem = ending.save_problem.clone();
        report.debrief = ending.debrief.clone();
        let pilot =
            field::<Option<u32>>(&report.carried, "pilot").and_then(|number| Pilot::load(app, view, number).ok());
        let goes_on = field(&report.debrief, "goes_on") && report.save_problem.is_none();
        if goes_on
            && let Some(pilot) = &pilot
            && let Some(stage) = pilot.next_stage()
        {
            let loadout = briefing::first_loadout(app, view, pilot, stage)?;
            return app.request(briefing::flight_request(app, view, pilot, stage, &loadout)?);
        }
        let backdrop = pilot.and_then(|pilot| pilot.backdrop(app));
        app.request(career::menus_at("debriefing", backdrop).with_option(options::REPORT, report))
    }
}

impl Front for Menus {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        let app = &self.app;
        if !self.has_begun.get() {
            // A resumed flight is still catching up. A shared one may never, so it must be possible to leave it.
            if app.host.get(options::HURRIED) && !app.host.get(options::NETWORKED) {
                return Ok(Wishes::default());
            }
            self.has_begun.set(true);
            self.begin(view)?;
        }
        if view.outcome() != Outcome::RUNNING && !app.is_at_main_menu() {
            self.conclude(view)?;
            return Ok(Wishes::default().with_outcome(self.flight_log.own_outcome(view)));
        }
        if let Some(request) = app.request_after_movies.take() {
            app.request(request)?;
        }
        if app.host.get(options::UNTIL).is_some_and(|until| frame.time >= f64::from(until)) {
            app.return_to_menus()?;
        }

        // The inputs go to whichever had them as the frame began, so the key that opens a menu does nothing in it.
        let mut stack = self.stack.borrow_mut();
        let mut flight_inputs: &[Event] = &inputs;
        if stack.is_open(app) {
            stack.frame(app, view, frame, &inputs)?;
            flight_inputs = &[];
        } else if let Some(pause) = Pause::all(&inputs).next() {
            self.pause(view, &pause)?;
            stack.frame(app, view, frame, &[])?;
        }

        if stack.is_open(app) {
            // The scene behind the main menu goes on moving, and so does a flight that others are in.
            let pauses = !app.is_at_main_menu() && !app.host.get(options::NETWORKED);
            let wishes = Wishes { pauses: pauses.into(), takes_input: 1, ..Wishes::default() };
            return Ok(wishes.with_typing(stack.wants_text()));
        }
        Ok(Wishes { pace: self.skipping.frame(app, view, frame, flight_inputs)?, ..Wishes::default() })
    }
}
