//! Which of their own pilots a guest flies the host's campaign as.

use crate::{app::App, campaign::Pilot, page::Page, records::field, words::is_same_name};
use sortie_sdk::{
    abi::{game::campaign::Career, host::lobby::Member},
    prelude::*,
    words::verbatim,
};

pub struct GuestPilot {
    /// Their pilots in this campaign, the last to fly first.
    careers: Vec<Career>,
    /// An index of those. One past the last is a new pilot, who joins the host's story where it stands.
    chosen: usize,
}

fn badge_of(career: &Career) -> String {
    field(&career.extras, "badge")
}

impl GuestPilot {
    /// The pilot that they flew as last in this party, or else one who has come just as far as the leader.
    pub fn new(app: &App, view: &View, leader: &Pilot, member: Option<&Member>) -> Self {
        let mut careers = app.usable_careers(view);
        careers.retain(|career| is_same_name(&career.campaign, &leader.career.campaign));
        let badge: String = member.map(|member| field(&member.profile, "badge")).unwrap_or_default();
        let last = careers.iter().position(|career| !badge.is_empty() && badge_of(career) == badge);
        let level = careers.iter().position(|career| career.stage == leader.career.stage);
        Self { chosen: last.or(level).unwrap_or(careers.len()), careers }
    }

    /// There is none while a new pilot is chosen, until they sign on.
    pub fn career(&self) -> Option<&Career> {
        self.careers.get(self.chosen)
    }

    /// It may be empty until they sign on.
    pub fn badge(&self) -> String {
        self.career().map(badge_of).unwrap_or_default()
    }

    /// Saves the pilot if they are new, and gives them a badge if they have none.
    pub fn sign_on(&mut self, app: &App, view: &View, name: &str, story: &Fields) -> Result {
        let party = app.party(view)?;
        let number = match self.career() {
            Some(career) => career.number,
            None => party.enlist(name.into(), story)?,
        };
        party.badge(number)?;
        let saved = app.usable_careers(view).into_iter().find(|career| career.number == number);
        let saved = saved.ok_or_else(|| Error::new(tr!("There is no such pilot.")))?;
        match self.careers.get_mut(self.chosen) {
            Some(career) => *career = saved,
            None => self.careers.push(saved),
        }
        Ok(())
    }

    /// Makes its row, whose help says what the mission at this stage means for the pilot. Returns whether it has changed.
    pub fn row(&mut self, page: &mut Page, stage: Option<usize>) -> bool {
        let mut names: Vec<String> = self.careers.iter().map(|career| verbatim(&career.name)).collect();
        names.push(tr!("New pilot").into());
        let has_changed = page.choice(tr!("Fly as"), &mut self.chosen, &names);
        let help = match self.career() {
            None => tr!(
                "A new pilot joins the host's story where it stands, and is saved on your machine. You can carry on \
                with them alone."
            ),
            Some(career) if Some(career.stage as usize) == stage => {
                tr!("This is this pilot's next mission, so a win takes their own campaign on too.")
            }
            Some(_) => tr!(
                "This is not this pilot's next mission. A win gives them its kills and medals, and their own story \
                stays where it is."
            ),
        };
        page.help(tr!("Fly as"), &[help]);
        has_changed
    }
}
