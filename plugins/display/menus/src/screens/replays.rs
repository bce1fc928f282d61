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
        tr!("Replays").into()
    }

    fn load(&mut self, app: &App, _: &View) -> Result {
        self.flights = KeptFlight::all(app)?;
        Ok(())
    }

    fn rows(&mut self, page: &mut Page) -> Result {
        page.paragraph(tr!("Your last twenty flights are kept here, and any that a pilot can still resume."), DIM);
        for flight in &self.flights {
            let (outcome, colour) = match flight.outcome.as_deref() {
                Some("success") => (tr!("Won"), GOOD),
                Some("failure") => (tr!("Lost"), WARNING),
                _ => (tr!("Left early"), DIM),
            };
            let note = tr!("{outcome}   {time}", outcome = outcome, time = clock(flight.ticks));
            if page.entry(&flight.mission_title, &note, colour) {
                let watch = Watch { name: flight.name.clone().into() };
                page.app.request(watch.with_option(options::RETURNS_TO, Some("replays".into())))?;
            }
            let place = tr!("It is replays/{file} in your folder.", file = flight.name);
            page.help(&flight.mission_title, &[resume::needs(flight), place]);
        }
        Ok(())
    }
}
