//! The movies that a campaign shows between its missions. Without the plugin `movies`, there are none.

use super::file::{CampaignMission, Occasion};
use crate::app::App;
use sortie_sdk::{abi::game::movie::MoviesRef, prelude::*};

fn player(app: &App) -> Option<MoviesRef> {
    app.host.find("movies").ok()?
}

/// Queues a movie. The menus are not called again until it is over.
pub fn show(app: &App, name: &str, sound: Option<&str>) -> Result {
    match player(app) {
        Some(player) => player.play(name.into(), sound.unwrap_or_default().into()),
        None => Ok(()),
    }
}

/// Whether one has been queued in this frame.
pub fn is_coming(app: &App) -> bool {
    player(app).is_some_and(|player| player.is_playing() == Ok(true))
}

impl CampaignMission {
    pub fn has_movies(&self, occasion: Occasion) -> bool {
        self.movie.iter().any(|movie| movie.on == occasion)
    }

    pub fn show_movies(&self, app: &App, occasion: Occasion) -> Result {
        for movie in self.movie.iter().filter(|movie| movie.on == occasion) {
            show(app, &movie.name, movie.sound.as_deref())?;
        }
        Ok(())
    }

    /// Shows those that open its briefing.
    pub fn show_first_movies(&self, app: &App) -> Result {
        self.show_movies(app, Occasion::Opening)?;
        self.show_movies(app, Occasion::Briefing)
    }
}
