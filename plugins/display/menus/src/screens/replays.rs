//! The list of kept flights.

use super::{Screen, resume};
use crate::{
    app::App,
    options::{self, WithOption},
    page::{DIM, GOOD, Page, WARNING},
    records::KeptFlight,
    words::clock,
};
use sortie_sdk::{events::requests::Watch, prelude::*};

#[derive(Default)]
pub struct Replays {
    flights: Vec<KeptFlight>,
}

impl Screen for Replays {
    fn title(&self) -> String {
        "Replays".into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.flights = KeptFlight::all(app)?;
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        page.paragraph("Your last twenty flights are kept here, and any that a pilot can still resume.", DIM);
        for flight in &self.flights {
            let (outcome, colour) = match flight.outcome.as_deref() {
                Some("success") => ("Won", GOOD),
                Some("failure") => ("Lost", WARNING),
                _ => ("Left", DIM),
            };
            let note = page.fill("{}   {}", &[&outcome, &clock(flight.ticks)]);
            if page.entry(&flight.mission_title, &note, colour) {
                let watch = Watch { name: flight.name.clone().into() };
                page.app.request(watch.with_option(options::RETURNS_TO, Some("replays".into())))?;
            }
            let place = page.fill("It is replays/{} in your folder.", &[&flight.name]);
            page.help(&flight.mission_title, &[resume::needs(page, flight), place]);
        }
        Ok(())
    }
}
