//! Between the host's terms and its welcome: comparing the games, asking the player, and fetching mods.

use super::{Chore, Client, Standing};
use crate::protocol::{Farewell, ToHost, limits};
use sortie_sdk::{
    abi::host::{lobby::Problem, lockstep::Parcel},
    prelude::*,
};

/// The mods that are being fetched.
pub struct Fetching {
    /// The ids of those that are not whole yet. The last is on its way.
    wanted: Vec<String>,
    parcels: Vec<Parcel>,
    /// What has come of the one that is on its way.
    bytes: Vec<u8>,
    /// That one's length, once a piece of it has come.
    total: usize,
}

impl Fetching {
    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let done = self.parcels.len() as f64 + self.bytes.len() as f64 / self.total.max(1) as f64;
        done / (self.parcels.len() + self.wanted.len()).max(1) as f64
    }
}

impl Client {
    pub(super) fn receive_terms(&mut self, terms: String) {
        if self.accepted_terms.as_ref() == Some(&terms) {
            self.enter();
        } else {
            self.chores.push_back(Chore::Compare(terms.clone()));
            self.standing = Standing::Comparing;
        }
        self.terms = terms;
    }

    /// Takes what has come of [`Chore::Compare`] or [`Chore::Adopt`].
    pub fn judge_terms(&mut self, problem: Option<Problem>) {
        if !matches!(self.standing, Standing::Comparing) {
            return;
        }
        match problem {
            None => {
                self.accepted_terms = Some(self.terms.clone());
                self.enter();
            }
            Some(problem) if problem.can_agree => self.standing = Standing::Asking(problem),
            Some(problem) => self.end(Farewell::Left, problem),
        }
    }

    fn enter(&mut self) {
        self.standing = Standing::Entering;
        self.told_player = self.player.clone();
        self.send(&ToHost::Enter { personal: self.personal.clone(), player: self.player.clone() });
    }

    /// The player takes the host's mods and settings.
    pub fn agree(&mut self) {
        if let Standing::Asking(problem) = &self.standing {
            let wanted = problem.mods.iter().map(|wanted| wanted.id.to_string()).collect();
            self.fetch_next(Fetching { wanted, parcels: Vec::new(), bytes: Vec::new(), total: 0 });
        }
    }

    fn fetch_next(&mut self, fetching: Fetching) {
        if let Some(id) = fetching.wanted.last() {
            self.send(&ToHost::Fetch { id: id.clone(), offset: fetching.bytes.len() as u32 });
            self.standing = Standing::Fetching(fetching);
        } else {
            self.chores.push_back(Chore::Adopt { terms: self.terms.clone(), parcels: fetching.parcels });
            self.standing = Standing::Comparing;
        }
    }

    pub(super) fn receive_piece(&mut self, id: String, total: u32, piece: &[u8]) -> std::result::Result<(), Farewell> {
        let Standing::Fetching(mut fetching) = std::mem::replace(&mut self.standing, Standing::Comparing) else {
            return Err(Farewell::Nonsense);
        };
        fetching.total = total as usize;
        let others: usize = fetching.parcels.iter().map(|parcel| parcel.bytes.len()).sum();
        limits::check_size(others + fetching.total, limits::LARGEST_FETCH)?;
        fetching.bytes.extend(piece);
        if fetching.wanted.last() != Some(&id) || piece.is_empty() || fetching.bytes.len() > fetching.total {
            return Err(Farewell::Nonsense);
        }
        if fetching.bytes.len() == fetching.total {
            fetching.wanted.pop();
            fetching.parcels.push(Parcel { id: id.into(), bytes: RVec::from(std::mem::take(&mut fetching.bytes)) });
        }
        self.fetch_next(fetching);
        Ok(())
    }
}
